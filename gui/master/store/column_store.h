#pragma once

#include "gui/api/analysis.h"
#include "gui/master/store/block_reader.h"

namespace thresher {

/// The trials of experiments at rest once more, by column, so that a table of all trials unpacks none of their records.
/// It is only a cache: an experiment whose columns are missing or damaged is read from its trials.
class ColumnStore {
public:
    explicit ColumnStore(Database& database, const ReadContext& /*context*/ = {}) : m_database(database) {}

    /// Does nothing if they are there, or if the trials are too few for it to pay.
    void save(ExperimentId experiment, const std::map<TrialId, Trial>& trials);
    void remove(ExperimentId experiment);

    api::TrialColumns read(const api::GetTrialColumns& request);

private:
    Database& m_database;
};

} // namespace thresher
