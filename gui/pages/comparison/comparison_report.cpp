#include "gui/pages/comparison/comparison_report.h"

#include "gui/look/display.h"
#include "gui/pages/comparison/side_by_side_panes.h"

namespace thresher::gui {
namespace {

struct ComparisonReport {
    Q_DECLARE_TR_FUNCTIONS(ComparisonReport)
};

/// Only where their results mean the same, and come from training of the same length.
std::optional<ComparedTrial> bestOfCompared(const std::vector<ComparedTrial>& trials) {
    const auto smallerIsBetter = smallerIsBetterFor(trials, {validationGroup, titlesOf(trials).objective});
    const auto isAlike = [&](const ComparedTrial& one) {
        const ComparedTrial& first = trials.front();
        return one.experiment.scoring == first.experiment.scoring && one.trial.axis == first.trial.axis &&
               one.trial.steps == first.trial.steps;
    };
    if (trials.size() < 2 || titlesOf(trials).objective.empty() || !smallerIsBetter ||
        !std::ranges::all_of(trials, isAlike)) {
        return std::nullopt;
    }
    const auto rank = [&](const ComparedTrial& one) {
        return TrialRank::of(one.trial.reach < 0 ? -1 : 0, one.trial.metric(), *smallerIsBetter);
    };
    const auto best = std::ranges::min_element(trials, {}, rank);
    return rank(*best).isRanked() ? std::optional(*best) : std::nullopt;
}

} // namespace

std::vector<CurveContent::Source> sourcesOf(const ComparedTrials& trials) {
    const std::vector<ComparedTrial>& all = trials.all();
    std::vector<CurveContent::Source> sources;
    for (const TrialGroup& group : trials.groups()) {
        const auto first =
            std::ranges::find(all, group.trials.front(), [](const ComparedTrial& one) { return one.trial.id; });
        sources.push_back({.trials = group.trials,
                           .isGroup = true,
                           .name = group.name,
                           .plainName = group.plainName,
                           .colour = group.colour,
                           .counters = Counters::of(first->trial)});
    }
    if (!sources.empty()) {
        return sources;
    }
    constexpr std::size_t mostDetails = 12;
    const ColumnTitles titles = titlesOf(all);
    std::vector<api::TrialColumn> differing;
    std::ranges::copy_if(titles.names.all(), std::back_inserter(differing), [&](const api::TrialColumn& column) {
        return differing.size() < mostDetails && column.kind == ColumnKind::Hyperparameter && differIn(all, column);
    });
    for (const ComparedTrial& one : all) {
        QStringList details;
        for (const api::TrialColumn& column : differing) {
            if (const Json value = api::TrialCells(one.trial).at(column); !value.is_null()) {
                details << titles.titleOf(column) + " = " + cellText(column, value);
            }
        }
        CurveContent::Source& source = sources.emplace_back(sourceOf(one.trial));
        source.name = one.name;
        source.colour = one.colour;
        source.details = details.join('\n');
    }
    return sources;
}

std::vector<api::ListSeries> seriesListsOf(const ComparedTrials& trials) {
    std::vector<api::ListSeries> lists;
    std::ranges::for_each(trials.all(), [&](const ComparedTrial& one) { lists.push_back({.trial = one.trial.id}); });
    return lists;
}

Report reportOf(const ComparedTrials& trials, const GroupsPane& groups, const ViewState& view) {
    Report report;
    report.charted = trials.all();
    for (const ComparedTrial& one : trials.all()) {
        report.trials.push_back(one.trial);
        if (std::ranges::count(report.experiments, one.experiment.id, &api::ExperimentView::id) == 0) {
            report.experiments.push_back(one.experiment);
        }
        if (!one.trial.marks.notes.empty()) {
            report.annotated.push_back(one);
        }
    }
    report.curves.content.sources = sourcesOf(trials);
    report.curves.content.objective = report.experiments.empty() ? "" : report.experiments.front().metric;
    report.curves.content.settings = CurveSettings::in(view);
    report.seriesLists = seriesListsOf(trials);
    if (trials.groups().empty()) {
        report.best = bestOfCompared(trials.all());
    } else {
        report.curves.remark = ComparisonReport::tr("Median and spread");
        report.groups = {{groups.plainTable()}, groups.caption()};
        report.groups.content.takeColoursFrom(trials.groups());
    }
    const SideBySideChoices choices = SideBySideChoices::ofValues(view);
    const QStringList remarks{
        SideBySidePane::titleOf(choices.statistic),
        choices.onlyDiffering ? SideBySidePane::tr("Only what differs") : QString(),
        choices.search.isEmpty() ? QString() : ComparisonReport::tr("Only rows with “%1”").arg(choices.search),
        SideBySidePane::lengthWarning(trials.all())};
    report.values = {SideBySide::ofValues(trials.all(), choices.statistic, QLocale::c())
                         .filtered(choices.search, choices.onlyDiffering),
                     remarkOf(remarks)};
    return report;
}

} // namespace thresher::gui
