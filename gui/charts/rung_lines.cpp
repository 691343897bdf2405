#include "gui/charts/rung_lines.h"

#include "gui/charts/traces.h"
#include "gui/look/display.h"
#include "gui/look/length_text.h"

namespace thresher::gui {
namespace {

/// To within about the width of a label's letter.
bool isOnePlace(const Extent& places) {
    return !places.isEmpty() && places.span() <= 0.02 * std::max(std::abs(places.low), std::abs(places.high));
}

/// With other batch sizes, other trials end their epochs at other steps than the one that came first.
bool shareRungSteps(const CurveContent& content) {
    const Rungs& rungs = content.rungs;
    if (rungs.unit == "batches" || rungs.axis != StepAxis::Step) {
        return true;
    }
    Extent paces;
    for (const CurveContent::Source& source : content.sources) {
        paces.include(source.counters.stepsPerEpoch.value_or(NAN));
        if (const auto& end = source.counters.end;
            end && !source.counters.stepsPerEpoch && rungs.steps.contains(end->first)) {
            const auto [low, high] = std::minmax({end->second, rungs.steps.at(end->first)});
            if (!isOnePlace({static_cast<double>(low), static_cast<double>(high)})) {
                return false;
            }
        }
    }
    if (rungs.unit != "epochs" || paces.isEmpty()) {
        return true;
    }
    for (const auto& [length, step] : rungs.steps) {
        paces.include(static_cast<double>(step) / static_cast<double>(length));
    }
    return isOnePlace(paces);
}

/// For each rung's step, the places at which the trials had their objective there.
std::map<std::int64_t, Extent> rungPlacesOn(Client& client, const CurveContent& content, const Abscissa& x) {
    constexpr std::size_t mostTrials = 500;
    constexpr int columns = 4000;
    const SeriesName objective{validationGroup, content.objective};
    std::vector<TraceSlot> slots;
    for (const CurveContent::Source& source : content.sources) {
        const auto ruler = source.counters.rulerFor(objective, x);
        for (const TrialId trial : source.trials) {
            if (ruler && !ruler->series.name.empty() && slots.size() < mostTrials) {
                slots.push_back({.trials = {trial}, .ruler = ruler});
            }
        }
    }
    loadTraces(client, {.series = objective, .columns = columns}, {}, slots);
    std::map<std::int64_t, Extent> places;
    for (const auto& [length, step] : content.rungs.steps) {
        for (const TraceSlot& slot : slots) {
            const Line& steps = slot.whole->ownSteps;
            const auto point = std::ranges::find(steps, static_cast<double>(step), &QPointF::y);
            places[step].include(point != steps.end() ? point->x() : NAN);
        }
    }
    return places;
}

} // namespace

RungLines rungLinesOf(Client& client, const CurveContent& content) {
    using enum Abscissa::Kind;
    const Rungs& rungs = content.rungs;
    const Abscissa own = abscissaOf(rungs.axis, {validationGroup, content.objective});
    const bool areShared = shareRungSteps(content);
    RungLines lines;
    for (const Abscissa& x : {own, Abscissa{Step}, Abscissa{Epoch}, content.settings.x}) {
        if (rungs.steps.empty() || x.kind == Own || x.kind == Time || lines.contains(x.key())) {
            continue;
        }
        std::vector<Tick>& ticks = lines[x.key()];
        const bool isLength = x != own && x.kind == Epoch && rungs.unit == "epochs";
        auto places =
            x == own || isLength || !areShared ? std::map<std::int64_t, Extent>() : rungPlacesOn(client, content, x);
        for (const auto& [length, step] : rungs.steps) {
            if (isLength || (x == own && areShared)) {
                places[step] = {};
                places[step].include(static_cast<double>(isLength ? length : step));
            }
            if (isOnePlace(places[step])) {
                ticks.push_back({places[step].at(0.5), lengthText(QString::number(length), textOf(rungs.unit))});
            }
        }
        std::ranges::sort(ticks, {}, &Tick::position);
    }
    return lines;
}

} // namespace thresher::gui
