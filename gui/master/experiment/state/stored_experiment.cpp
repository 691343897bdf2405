#include "gui/master/experiment/state/stored_experiment.h"

#include "gui/master/store/store.h"

#include <algorithm>

namespace thresher {

void StoredExperiment::addSlotMillis(Millis millis) {
    m_record.slotMillis += millis;
    m_hasUnsavedSpending = true;
}

void StoredExperiment::saveIfChanged(Store& store) {
    if (m_hasChanged || m_hasUnsavedSpending) {
        m_hasChanged = m_hasUnsavedSpending = false;
        store.save(m_record);
    }
}

void StoredExperiment::warn(const Message& warning, int most) {
    const std::vector<Message>& given = m_record.warnings;
    if (std::ranges::count(given, warning.code, &Message::code) < most && std::ranges::count(given, warning) == 0) {
        edit().warnings.push_back(warning);
    }
}

void StoredExperiment::dropWarnings(std::string_view topic) {
    if (std::erase_if(m_record.warnings, [&](const Message& old) { return old.code.starts_with(topic); }) > 0) {
        markChanged();
    }
}

} // namespace thresher
