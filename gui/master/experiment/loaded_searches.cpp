#include "gui/master/experiment/loaded_searches.h"

#include "common/messages/wording.h"
#include "common/os/log.h"
#include "gui/master/store/column_store.h"
#include "gui/master/store/store.h"

#include <algorithm>

namespace thresher {

ExperimentSummary summaryOf(const Search& search) {
    return {search.view(), search.experiment().local.environment, search.experiment().trashed};
}

api::ExperimentView LoadedSearches::add(const Experiment& experiment) {
    Search& search = m_searches.try_emplace(experiment.id, experiment, m_surroundings, m_checkpoints).first->second;
    moveToBackOfLine(search);
    try {
        return search.view();
    } catch (const std::exception&) {
        m_searches.erase(experiment.id);
        throw;
    }
}

Search* LoadedSearches::find(ExperimentId id) {
    if (const auto loaded = m_searches.find(id); loaded != m_searches.end()) {
        if (const auto resting = m_resting.find(id); resting != m_resting.end()) {
            resting->second = m_surroundings.now();
        }
        return &loaded->second;
    }
    if (isDamaged(id) || !m_surroundings.store.has(id)) {
        return nullptr;
    }
    try {
        const std::optional<Experiment> experiment = m_surroundings.store.experiment(id);
        if (!experiment) {
            fail("experiment.damaged", {{"id", id}});
        }
        add(*experiment);
        if (m_summaries.viewOf(id)) {
            m_resting[id] = m_surroundings.now();
        } else {
            m_summaries.remove(id);
            ColumnStore(m_surroundings.store.database()).remove(id);
        }
        return &m_searches.at(id);
    } catch (const StoreError&) {
        throw;
    } catch (const std::exception& error) {
        logWarning("Loading experiment " + displayText(id) + ": " + wording(messageOf(error)));
        m_damaged.insert(id);
        return nullptr;
    }
}

void LoadedSearches::drop(ExperimentId id) {
    m_searches.erase(id);
    m_resting.erase(id);
}

void LoadedSearches::flush() {
    for (auto& [id, search] : m_searches) {
        const bool hasChanged = search.flush();
        ColumnStore columns(m_surroundings.store.database());
        if (!search.isAtRest()) {
            if (m_resting.erase(id) > 0) {
                m_summaries.remove(id);
                columns.remove(id);
            }
        } else if (const bool isNew = m_resting.try_emplace(id, m_surroundings.now()).second; isNew || hasChanged) {
            m_summaries.save(summaryOf(search));
            // Changes at rest come in runs, as when trials are starred, so the columns then wait until it is dropped.
            columns.remove(id);
            if (isNew) {
                columns.save(id, search.trials());
            }
        }
    }
    dropUnused();
}

/// A client asks for a large experiment page by page, so the last few stay for a while.
void LoadedSearches::dropUnused() {
    constexpr std::size_t mostKept = 8;
    constexpr Millis longestKept = 60'000;
    std::set<std::pair<Millis, ExperimentId>> byUse;
    for (const auto& [id, used] : m_resting) {
        byUse.emplace(used, id);
    }
    for (const auto& [used, id] : byUse) {
        if (m_resting.size() > mostKept || std::abs(m_surroundings.now() - used) > longestKept) {
            ColumnStore(m_surroundings.store.database()).save(id, m_searches.at(id).trials());
            drop(id);
        }
    }
}

} // namespace thresher
