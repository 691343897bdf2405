#pragma once

#include "gui/api/api.h"
#include "gui/master/store/database.h"
#include "gui/master/store/records/trial.h"

namespace thresher {

/// Reads metrics, logs, past runs and code. reader_curves.cpp has what charts ask for.
///
/// A trial has one true curve for each series. A later run supersedes an earlier run's points from the lowest step at
/// which it reports that series. Until it reports the series, it supersedes those beyond both its checkpoint and its
/// first report of anything. What a resumed run reports for steps before its checkpoint supersedes nothing that is
/// known already, and counts as superseded itself. So does all of a void run.
class Reader {
public:
    explicit Reader(Database& database) : m_database(database) {}

    api::SeriesList read(const api::ListSeries& request);
    api::Curves read(const api::GetCurves& request);
    api::PointPage read(const api::GetPoints& request);
    api::LogPage read(const api::GetLogs& request);
    api::Records read(const api::GetRecords& request);
    api::Runs read(const api::ListRuns& request);
    api::FileChunk read(const api::ReadCode& request);

    /// The whole true curve.
    Points trueCurve(TrialId trial, const SeriesName& series);
    /// All that one run has reported, superseded or not.
    Points pointsOf(const RunId& run, const SeriesName& series);

private:
    struct Block {
        std::int64_t id = 0;
        std::int64_t run = 0;
        std::int64_t count = 0;
        StepRange steps;
        std::int64_t bucketSpan = 0;
        /// Points from this step on are superseded.
        std::optional<std::int64_t> cut;

        /// For a chart against time, which changes `steps` and `bucketSpan` too: the time that counts as 0.
        std::optional<Millis> origin;
        /// Whether `cut` or `floor` divides it.
        bool isCut = false;
        bool followsFailure = false;

        /// Points before this step are superseded too.
        std::optional<std::int64_t> floor;

        [[nodiscard]] bool isTrueAt(std::int64_t step) const {
            return (!cut || step < *cut) && (!floor || step >= *floor);
        }
    };
    enum class Level : std::uint8_t { Coarse, Fine, All };

    std::vector<Block> blocksOf(TrialId trial, const SeriesName& series);
    Trial storedTrial(TrialId id);
    /// Sets the floors of a series' blocks, and gives the lowest step above its floor for each run that has one.
    std::map<std::int64_t, std::int64_t> setFloors(TrialId trial, std::vector<Block>& blocks);

    /// Adds to `points`.
    Points load(const Block& block, Level level, Points points = {});
    std::vector<Block> blocksToChart(TrialId trial, const api::GetCurves& request);
    Curve reduce(TrialId trial, const std::vector<Block>& blocks, StepRange range, const api::GetCurves& request);
    Band reduce(const std::vector<TrialId>& group, const api::GetCurves& request);

    Database& m_database;
};

template <class Request>
concept ReadRequest = requires(Reader reader, const Request& request) { reader.read(request); };

} // namespace thresher
