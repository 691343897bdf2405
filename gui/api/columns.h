#pragma once

#include "gui/api/trials.h"

#include <set>

/// What can be shown of a trial in one cell. Tables, filters, charts, the command line and CSV files share these.
namespace thresher::api {

struct TrialColumn {
    /// The names are stored in saved views.
    enum class Kind : std::uint8_t {
        Id,
        Name,
        Experiment,
        State,
        /// The trial's own score.
        Result,
        /// How far it has come, for ranking: see TrialView::reach.
        Reach,
        Steps,
        /// Over the seeds of its setting.
        Mean,
        Spread,
        Seeds,
        /// In seconds.
        Duration,
        /// In milliseconds since 1970.
        Started,
        Server,
        Starred,
        Hidden,
        Tags,
        Reason,
        Hyperparameter,
        /// The value that goes with the trial's score: the one at the best validation if that is the score, else the
        /// last.
        Metric,
        Last,
        Min,
        Max,
        AtBest,
        /// What the script's parser has parsed.
        Option,
    };

    Kind kind = Kind::Id;
    /// Of a metric, or the dotted name of a hyperparameter or an option.
    std::string name;
    /// Of a metric.
    std::string group;

    [[nodiscard]] bool isOfMetric() const { return kind >= Kind::Metric && kind <= Kind::AtBest; }
    auto operator<=>(const TrialColumn&) const = default;
    THRESHER_FIELDS(TrialColumn, kind, name, group)
};
constexpr auto enumNames(TrialColumn::Kind /*kind*/) {
    return std::array{"trial",  "name",           "experiment", "state",   "result", "reach",   "steps",   "mean",
                      "spread", "seeds",          "duration",   "started", "server", "starred", "hidden",  "tags",
                      "reason", "hyperparameter", "metric",     "last",    "min",    "max",     "at_best", "option"};
}

/// Takes a trial's cells out of its view. It refers to the view.
class TrialCells {
public:
    explicit TrialCells(const TrialView& trial) : m_trial(trial) {}

    /// Null for an empty cell. A state is its English name, a reason its English text, and tags are an array.
    [[nodiscard]] Json at(const TrialColumn& column) const;
    /// By dotted name. They are parsed at the first call.
    [[nodiscard]] const Json& options() const;
    /// Its hyperparameters, its options, and a column of the kind Metric for each series.
    [[nodiscard]] std::vector<TrialColumn> ownColumns() const;

private:
    const TrialView& m_trial;
    mutable std::optional<Json> m_options;
};

/// The columns that every trial has, and then these, with each metric's four statistics after it.
std::vector<TrialColumn> withCommonColumns(const std::vector<TrialColumn>& own);

/// The columns that some trials have, and the names by which users call them.
///
/// A hyperparameter is `lr`, a metric `val/acc`, `val/acc.max` and so on, and an option `option.lr`. A metric whose
/// name belongs to a hyperparameter, or to a validation metric, has its group in front: `training.lr`.
class ColumnNames {
public:
    /// These give whether any column is new.
    bool add(const TrialView& trial);
    bool add(const TrialColumn& column);

    /// Ours, the hyperparameters, five for each metric, and the options.
    [[nodiscard]] std::vector<TrialColumn> all() const;
    [[nodiscard]] const std::set<SeriesName>& series() const { return m_series; }
    [[nodiscard]] std::string nameOf(const TrialColumn& column) const;
    /// The user's names go before ours. The group may always be given.
    [[nodiscard]] std::optional<TrialColumn> find(const std::string& name) const;
    /// As a key of `summary` in JSON, where hyperparameters are no rivals.
    [[nodiscard]] std::string keyOf(const SeriesName& series) const;

private:
    [[nodiscard]] std::optional<SeriesName> findSeries(const std::string& name) const;

    std::set<std::string> m_hyperparameters;
    std::set<SeriesName> m_series;
    /// By a metric's name, the group that has the first claim to it.
    std::map<std::string, std::string> m_claims;
    std::set<std::string> m_options;
};

} // namespace thresher::api
