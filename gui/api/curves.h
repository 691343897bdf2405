#pragma once

#include "common/series/reduce.h"
#include "gui/api/series.h"

/// The part of the API that serves charts.
namespace thresher::api {

struct SeriesList {
    std::vector<SeriesName> series;
    THRESHER_FIELDS(SeriesList, series)
};

struct Curves {
    std::vector<Curve> curves;
    /// One for each group that was asked for.
    std::vector<Band> bands;
    THRESHER_FIELDS(Curves, curves, bands)
};

/// Each point here has a trial's id for their step.
struct Records {
    /// Each validation that was the experiment's best when it came, by time.
    Points records;
    Points bestOfEachTrial;
    THRESHER_FIELDS(Records, records, bestOfEachTrial)
};

/// The series of one trial if it is given, else of the whole experiment.
struct ListSeries {
    using Reply = SeriesList;
    ExperimentId experiment{};
    std::optional<TrialId> trial;
    THRESHER_FIELDS(ListSeries, experiment, trial)
};

/// Another series of each trial, along which a curve is laid out.
struct Ruler {
    /// What gives the places: its steps, its values as a count of epochs, or its values as they are.
    enum class Kind : std::uint8_t { Steps, Epochs, Values };

    SeriesName series;
    Kind kind = Kind::Steps;
    /// If not, the times of the reports tell which steps of the two belong together.
    bool countsAlike = false;
    auto operator<=>(const Ruler&) const = default;
    THRESHER_FIELDS(Ruler, series, kind, countsAlike)
};
constexpr auto enumNames(Ruler::Kind /*kind*/) {
    return std::array{"steps", "epochs", "values"};
}

/// The first, lowest, highest and last point in each of `width` columns of `range`, or of all steps without one.
struct GetCurves {
    using Reply = Curves;
    std::vector<TrialId> trials;
    SeriesName series;
    std::optional<StepRange> range;
    int width = 1000;
    /// Steps become the milliseconds for which the trial had run, here and in the reply.
    bool isByTime = false;
    /// The share of each curve's points that its moving average remembers; 0 for none.
    double smoothing = 0;
    std::vector<std::vector<TrialId>> groups;
    /// Not together with `isByTime`. `range` stays in the steps of the reply.
    std::optional<Ruler> ruler;
    THRESHER_FIELDS(GetCurves, trials, series, range, width, isByTime, smoothing, groups, ruler)
};

struct GetRecords {
    using Reply = Records;
    ExperimentId experiment{};
    std::string metric;
    bool smallerIsBetter = true;
    THRESHER_FIELDS(GetRecords, experiment, metric, smallerIsBetter)
};

} // namespace thresher::api
