#include "agentd/storage/store_claim.h"

#include "agentd/storage/checkpoint_store.h"

namespace thresher {

void StoreClaim::make(const Write& write) const {
    if (numberIn(noteName(), "epoch") < m_owner.epoch) {
        write(noteName(), toStrictJson(Json{{"epoch", m_owner.epoch}}));
    }
}

bool StoreClaim::forbidsDeleting(const std::string& uuid) const {
    // An epoch after the first is also the time at which it began.
    const std::int64_t claimed = numberIn(noteName(), "epoch");
    return claimed > m_owner.epoch && numberIn(CheckpointStore::manifestName(uuid), "time") <= claimed;
}

std::int64_t StoreClaim::numberIn(const std::string& name, const char* key) const {
    const Json fields = Json::parse(m_read(name), nullptr, false);
    return fields.contains(key) && fields[key].is_number_integer() ? fields[key].get<std::int64_t>() : 0;
}

} // namespace thresher
