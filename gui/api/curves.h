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

/// The first, lowest, highest and last point in each of `width` columns of `range`, or of all steps without one.
struct GetCurves {
    using Reply = Curves;
    std::vector<TrialId> trials;
    SeriesName series;
    std::optional<StepRange> range;
    int width = 1000;
    /// Steps become the milliseconds for which the trial had run, here and in the reply.
    bool isByTime = false;
    /// For a `Smoother`; 0 for none.
    double smoothing = 0;
    std::vector<std::vector<TrialId>> groups;
    THRESHER_FIELDS(GetCurves, trials, series, range, width, isByTime, smoothing, groups)
};

struct GetRecords {
    using Reply = Records;
    ExperimentId experiment{};
    std::string metric;
    bool smallerIsBetter = true;
    THRESHER_FIELDS(GetRecords, experiment, metric, smallerIsBetter)
};

} // namespace thresher::api
