#pragma once

#include "gui/master/store/records/experiment.h"
#include "searcher/engine/trial_core.h"

namespace thresher {

class Store;

/// An experiment's record, and whether it has to be stored and sent to the agents again.
class StoredExperiment {
public:
    explicit StoredExperiment(Experiment record) : m_record(std::move(record)) {}

    const Experiment* operator->() const { return &m_record; }
    const Experiment& operator*() const { return m_record; }

    /// The only way to change the record, so that no change can go unstored.
    Experiment& edit() {
        m_hasChanged = true;
        return m_record;
    }
    /// For a change in what clients or agents see of the experiment, although its record is the same.
    void markChanged() { m_hasChanged = true; }
    [[nodiscard]] bool hasChanged() const { return m_hasChanged; }
    /// Stored with the next change of a trial. It happens after every run, so agents get no new terms for it.
    void addSlotMillis(Millis millis);
    void saveIfChanged(Store& store);

    /// Active or paused.
    [[nodiscard]] bool isSearching() const { return m_record.state <= ExperimentState::Paused; }
    [[nodiscard]] Doubts doubts() const {
        return {m_record.question.has_value(), m_record.direction != Direction::Known};
    }

    /// Adds the warning, unless the experiment has the same one already, or `most` with its code.
    void warn(const Message& warning, int most = 1);
    /// Removes the warnings whose code begins with `topic`.
    void dropWarnings(std::string_view topic);

private:
    Experiment m_record;
    bool m_hasChanged = false;
    bool m_hasUnsavedSpending = false;
};

} // namespace thresher
