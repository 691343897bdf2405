#include "agentd/runs/state_files.h"

#include <fcntl.h>

namespace thresher {

void StateFiles::appendToPlan(std::string_view bytes) {
    const File plan(planFile(), O_WRONLY | O_APPEND);
    plan.write(bytes);
    plan.sync();
}

void StateFiles::replacePlan(std::string_view bytes) {
    if (!bytes.empty()) {
        writeFileDurably(planFile(), bytes);
    } else if (fs::exists(planFile())) {
        fs::remove(planFile());
        syncPath(m_state);
    }
}

std::optional<Owner> StateFiles::owner() const {
    const fs::path file = m_state / "owner.json";
    return fs::exists(file) ? std::optional(Json::parse(readFile(file)).get<Owner>()) : std::nullopt;
}

void StateFiles::setOwner(const Owner& owner) {
    writeFileDurably(m_state / "owner.json", toStrictJson(owner));
}

} // namespace thresher
