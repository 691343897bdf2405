#include "gui/charts/curve_content.h"

#include "gui/look/display.h"

namespace thresher::gui {

Counters Counters::of(const api::TrialView& trial) {
    Counters counters{trial.axes};
    if (trial.state == TrialState::Completed && trial.last) {
        counters.end = {trial.reach, trial.last->step};
    }
    // The length that a plain script has reached is stored beside its objective, and so counts as that does.
    for (const char* length : {"epochs", "batches", "records", "length"}) {
        if (trial.axis != StepAxis::Step && summaryIn(trial.summary, {validationGroup, length}) != nullptr) {
            counters.axes.try_emplace(length, trial.axis);
        }
    }
    // Training's loss is likely to be the densest series, and the one that goes on to the end.
    std::map<StepAxis, std::pair<int, std::int64_t>> claims;
    for (const auto& [group, metrics] : trial.summary) {
        for (const auto& [name, summary] : metrics) {
            const StepAxis axis = axisOf(counters.axes, group, name);
            const std::pair claim((group == validationGroup ? 1 : 3) + (name.ends_with("loss") ? 1 : 0),
                                  summary.lastStep);
            if (axis <= StepAxis::Epoch && claim > claims[axis]) {
                claims[axis] = claim;
                (axis == StepAxis::Step ? counters.bySteps : counters.byEpochs) = {group, name};
            }
            if (name == "epoch" && axis == StepAxis::Step && counters.ofEpochs.group != validationGroup) {
                counters.ofEpochs = {group, name};
                if (group == validationGroup && summary.last > 0) {
                    counters.stepsPerEpoch = static_cast<double>(summary.lastStep) / summary.last;
                }
            }
        }
    }
    return counters;
}

std::optional<api::Ruler> Counters::rulerFor(const SeriesName& series, const Abscissa& x,
                                             const std::optional<SeriesName>& other) const {
    using enum api::Ruler::Kind;
    const StepAxis own = countedBy(series);
    if (x.kind == Abscissa::Kind::Time || x == abscissaOf(own, series)) {
        return {};
    }
    if (x.kind == Abscissa::Kind::Metric) {
        return api::Ruler{x.series, Values,
                          series == x.series || (own == countedBy(x.series) && own != StepAxis::Count)};
    }
    if (x.kind == Abscissa::Kind::Count) {
        return api::Ruler{countedBy(x.series) == StepAxis::Count ? x.series : SeriesName()};
    }
    // A name that the trial has not reported is not among its axes, and would pass for one that counts steps.
    if (other && axes.contains(other->name) && abscissaOf(countedBy(*other), *other) == x) {
        return api::Ruler{*other};
    }
    if (x.kind == Abscissa::Kind::Epoch && byEpochs.name.empty()) {
        return api::Ruler{ofEpochs, Epochs, own == StepAxis::Step};
    }
    return api::Ruler{x.kind == Abscissa::Kind::Epoch ? byEpochs : bySteps};
}

bool Counters::knows(Abscissa::Kind kind) const {
    return kind == Abscissa::Kind::Step ? !bySteps.name.empty() : !byEpochs.name.empty() || !ofEpochs.name.empty();
}

Abscissa abscissaOf(StepAxis axis, const SeriesName& series) {
    using enum Abscissa::Kind;
    return {std::array{Step, Epoch, Count, Time}.at(static_cast<std::size_t>(axis)),
            axis == StepAxis::Count ? series : SeriesName()};
}

CurveContent::Source sourceOf(const api::TrialView& trial, const QString& name) {
    return {.trials = {trial.id},
            .name = name.isEmpty() ? nameText(trial.id) : name,
            .colour = colourOf(trial.id),
            .counters = Counters::of(trial)};
}

} // namespace thresher::gui
