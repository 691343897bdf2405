#include "gui/api/columns.h"

#include "common/config/experiment_config.h"

namespace thresher::api {
namespace {

using Kind = TrialColumn::Kind;

constexpr std::array statistics{Kind::Last, Kind::Min, Kind::Max, Kind::AtBest};
constexpr std::string_view optionPrefix = "option.";

Json metricCell(const TrialView& trial, const TrialColumn& column) {
    const MetricSummary* summary = summaryIn(trial.summary, {column.group, column.name});
    if (summary == nullptr) {
        return {};
    }
    switch (column.kind) {
    case Kind::Min:
        return summary->min;
    case Kind::Max:
        return summary->max;
    case Kind::AtBest:
        return summary->atBest;
    case Kind::Metric:
        return trial.recentScore ? summary->last : summary->atBest.value_or(summary->last);
    default:
        return summary->last;
    }
}

Json textCell(const std::string& text) {
    return text.empty() ? Json() : Json(text);
}

} // namespace

Json TrialCells::at(const TrialColumn& column) const {
    const TrialView& trial = m_trial;
    switch (column.kind) {
    case Kind::Id:
        return trial.id;
    case Kind::Name:
        return textCell(trial.marks.name);
    case Kind::Experiment:
        return trial.experiment;
    case Kind::State:
        return trial.state;
    case Kind::Result:
        return trial.metric();
    case Kind::Reach:
        return trial.reach;
    case Kind::Steps:
        return trial.steps;
    case Kind::Mean:
        return trial.seeds ? Json(trial.seeds->mean) : Json();
    case Kind::Spread:
        return trial.seeds ? Json(trial.seeds->spread) : Json();
    case Kind::Seeds:
        return trial.seeds ? Json(trial.seeds->count) : Json();
    case Kind::Duration:
        return trial.runTimes.started == 0 ? Json() : Json(static_cast<double>(trial.runTimes.duration) / 1000);
    case Kind::Started:
        return trial.runTimes.started == 0 ? Json() : Json(trial.runTimes.started);
    case Kind::Server:
        return textCell(trial.runTimes.server);
    case Kind::Starred:
        return trial.marks.isStarred;
    case Kind::Hidden:
        return trial.marks.isHidden;
    case Kind::Tags:
        return trial.marks.tags.empty() ? Json() : Json(trial.marks.tags);
    case Kind::Reason:
        return trial.reason ? Json(wording(trial.reason)) : Json();
    case Kind::Hyperparameter:
        return valueAt(trial.hparams, column.name);
    case Kind::Option:
        return options().value(column.name, Json());
    default:
        return metricCell(trial, column);
    }
}

const Json& TrialCells::options() const {
    if (!m_options) {
        const Json parsed = m_trial.options.empty() ? Json() : parseJson(m_trial.options);
        m_options = parsed.is_object() ? flattenMaps(parsed) : Json::object();
    }
    return *m_options;
}

std::vector<TrialColumn> TrialCells::ownColumns() const {
    std::vector<TrialColumn> columns;
    const Json hyperparameters = m_trial.hparams.is_object() ? flattenMaps(m_trial.hparams) : Json::object();
    for (const auto& [name, value] : hyperparameters.items()) {
        columns.push_back({Kind::Hyperparameter, name});
    }
    for (const auto& [group, summaries] : m_trial.summary) {
        for (const auto& [name, summary] : summaries) {
            columns.push_back({Kind::Metric, name, group});
        }
    }
    for (const auto& [name, value] : options().items()) {
        columns.push_back({Kind::Option, name});
    }
    return columns;
}

std::vector<TrialColumn> withCommonColumns(const std::vector<TrialColumn>& own) {
    std::vector<TrialColumn> columns;
    columns.reserve(static_cast<std::size_t>(Kind::Hyperparameter) + own.size());
    for (int kind = 0; kind < static_cast<int>(Kind::Hyperparameter); ++kind) {
        columns.push_back({static_cast<Kind>(kind)});
    }
    for (const TrialColumn& column : own) {
        columns.push_back(column);
        if (column.kind == Kind::Metric) {
            for (const Kind statistic : statistics) {
                columns.push_back({statistic, column.name, column.group});
            }
        }
    }
    return columns;
}

bool ColumnNames::add(const TrialView& trial) {
    bool isNew = false;
    for (const TrialColumn& column : TrialCells(trial).ownColumns()) {
        isNew = add(column) || isNew;
    }
    return isNew;
}

bool ColumnNames::add(const TrialColumn& column) {
    if (column.kind == Kind::Hyperparameter) {
        return m_hyperparameters.insert(column.name).second;
    }
    if (column.kind == Kind::Option) {
        return m_options.insert(column.name).second;
    }
    if (!column.isOfMetric() || !m_series.insert({column.group, column.name}).second) {
        return false;
    }
    const auto order = [](const std::string& group) {
        return std::tuple(group != validationGroup, group != "training", group);
    };
    std::string& claim = m_claims.try_emplace(column.name, column.group).first->second;
    if (order(column.group) < order(claim)) {
        claim = column.group;
    }
    return true;
}

std::vector<TrialColumn> ColumnNames::all() const {
    std::vector<TrialColumn> columns;
    columns.reserve(m_hyperparameters.size() + m_series.size() + m_options.size());
    for (const std::string& name : m_hyperparameters) {
        columns.push_back({Kind::Hyperparameter, name});
    }
    for (const SeriesName& series : m_series) {
        columns.push_back({Kind::Metric, series.name, series.group});
    }
    for (const std::string& name : m_options) {
        columns.push_back({Kind::Option, name});
    }
    return withCommonColumns(columns);
}

std::string ColumnNames::nameOf(const TrialColumn& column) const {
    if (column.kind == Kind::Hyperparameter) {
        return column.name;
    }
    if (column.kind == Kind::Option) {
        return std::string(optionPrefix) + column.name;
    }
    const std::string kind = thresher::nameOf(column.kind);
    if (!column.isOfMetric()) {
        const bool isTaken = m_hyperparameters.contains(kind) || m_claims.contains(kind);
        return isTaken ? "trial." + kind : kind;
    }
    const std::string base =
        m_hyperparameters.contains(column.name) ? column.group + "." + column.name : keyOf({column.group, column.name});
    return column.kind == Kind::Metric ? base : base + "." + kind;
}

std::optional<TrialColumn> ColumnNames::find(const std::string& name) const {
    if (m_hyperparameters.contains(name)) {
        return TrialColumn{Kind::Hyperparameter, name};
    }
    if (const auto series = findSeries(name)) {
        return TrialColumn{Kind::Metric, series->name, series->group};
    }
    for (const Kind statistic : statistics) {
        const std::string suffix = "." + std::string(thresher::nameOf(statistic));
        if (const auto series =
                name.ends_with(suffix) ? findSeries(name.substr(0, name.size() - suffix.size())) : std::nullopt) {
            return TrialColumn{statistic, series->name, series->group};
        }
    }
    for (int number = 0; number < static_cast<int>(Kind::Hyperparameter); ++number) {
        const auto kind = static_cast<Kind>(number);
        if (const std::string ours = thresher::nameOf(kind); name == ours || name == "trial." + ours) {
            return TrialColumn{kind};
        }
    }
    const std::string option = name.starts_with(optionPrefix) ? name.substr(optionPrefix.size()) : name;
    return m_options.contains(option) ? std::optional(TrialColumn{Kind::Option, option}) : std::nullopt;
}

std::string ColumnNames::keyOf(const SeriesName& series) const {
    const auto claim = m_claims.find(series.name);
    return claim == m_claims.end() || claim->second == series.group ? series.name : series.group + "." + series.name;
}

std::optional<SeriesName> ColumnNames::findSeries(const std::string& name) const {
    if (const auto claim = m_claims.find(name); claim != m_claims.end()) {
        return SeriesName{claim->second, name};
    }
    for (auto dot = name.find('.'); dot != std::string::npos; dot = name.find('.', dot + 1)) {
        if (SeriesName series{name.substr(0, dot), name.substr(dot + 1)}; m_series.contains(series)) {
            return series;
        }
    }
    return std::nullopt;
}

} // namespace thresher::api
