#pragma once

#include "gui/api/columns.h"
#include "gui/api/servers.h"

/// The part of the API that serves tables of trials, and keeps how people look at them.
namespace thresher::api {

/// Changes what is given, in all of the trials or in none.
struct MarkTrials {
    using Reply = Done;
    std::vector<TrialId> trials;
    std::optional<std::string> name;
    std::optional<std::string> notes;
    std::optional<bool> isStarred;
    std::optional<bool> isHidden;
    std::vector<std::string> addedTags;
    std::vector<std::string> removedTags;
    THRESHER_FIELDS(MarkTrials, trials, name, notes, isStarred, isHidden, addedTags, removedTags)
};

struct Values {
    /// One for each trial. Nothing for a curve that ends before the step, or starts after it.
    std::vector<std::optional<double>> values;
    THRESHER_FIELDS(Values, values)
};

/// Each trial's last value at or before a step, to compare trials at equal length.
struct GetValuesAt {
    using Reply = Values;
    std::vector<TrialId> trials;
    SeriesName series;
    std::int64_t step = 0;
    THRESHER_FIELDS(GetValuesAt, trials, series, step)
};

/// One column of many trials, as `Cells` reads and writes it.
struct PackedCells {
    Bytes numbers;
    std::vector<Json> others;
    THRESHER_FIELDS(PackedCells, numbers, others)
};

struct TrialColumns {
    /// The rows, by experiment and id.
    PackedCells trials;
    /// One for each column that was asked for.
    std::vector<PackedCells> columns;
    /// The hyperparameters, metrics and options that these experiments have.
    std::vector<TrialColumn> known;
    THRESHER_FIELDS(TrialColumns, trials, columns, known)
};

/// Some columns of all trials of many experiments. Unknown experiments have no trials.
struct GetTrialColumns {
    using Reply = TrialColumns;
    std::vector<ExperimentId> experiments;
    std::vector<TrialColumn> columns;
    bool listsKnown = false;
    THRESHER_FIELDS(GetTrialColumns, experiments, columns, listsKnown)
};

/// Whose looks a view describes.
struct ViewSubject {
    /// A page of the window.
    std::string page;
    /// The view goes when this experiment does.
    std::optional<ExperimentId> experiment;
    bool operator==(const ViewSubject&) const = default;
    THRESHER_FIELDS(ViewSubject, page, experiment)
};

struct Views {
    /// By name. The view without one is the page as it was left. Only the window reads them.
    std::map<std::string, Json> views;
    THRESHER_FIELDS(Views, views)
};

/// The sender's own.
struct ListViews {
    using Reply = Views;
    ViewSubject subject;
    THRESHER_FIELDS(ListViews, subject)
};

struct SaveView {
    using Reply = Done;
    ViewSubject subject;
    std::string name;
    /// Null removes the view.
    Json view;
    THRESHER_FIELDS(SaveView, subject, name, view)
};

} // namespace thresher::api
