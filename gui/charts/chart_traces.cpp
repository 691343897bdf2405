#include "gui/charts/chart_traces.h"

#include "gui/look/display.h"

#include <QCoreApplication>

namespace thresher::gui {
namespace {

/// In steps, so that resizing does not load everything anew at each pixel. Hundreds of curves hide one another, and get
/// fewer columns each.
int columnsFor(int pixels, std::size_t curves) {
    constexpr int step = 100;
    constexpr int columnsInAll = 200'000;
    const int share = columnsInAll / std::max(1, static_cast<int>(curves));
    return (std::max(1, std::min(pixels, share)) + step - 1) / step * step;
}

/// As the first source has it that has said so.
std::optional<StepAxis> statedAxisOf(const CurveContent& content, const SeriesName& series) {
    const auto source = std::ranges::find_if(content.sources, [&](const CurveContent::Source& one) {
        return one.counters.axes.contains(series.name) || isOfMachine(series.group, series.name);
    });
    return source != content.sources.end() ? std::optional(source->counters.countedBy(series)) : std::nullopt;
}

} // namespace

void ChartTraces::Load::run(Client& client) {
    for (std::size_t index = 0; index < slots.size(); ++index) {
        loadTraces(client,
                   {query.chart.series[index], query.x.kind == Abscissa::Kind::Time, query.smoothing, query.isLog,
                    query.columns},
                   zoom, slots[index]);
    }
}

/// The finer counter of a pair, since that draws both series from their first point.
Abscissa ChartTraces::wantedX(const CurveContent& content, const ChartSpec& chart) const {
    using enum Abscissa::Kind;
    const Abscissa& chosen = content.settings.x;
    const auto knowsIt = [&](const CurveContent::Source& source) { return source.counters.knows(chosen.kind); };
    if (chosen.kind == Time || chosen.kind == Metric ||
        ((chosen.kind == Step || chosen.kind == Epoch) && std::ranges::any_of(content.sources, knowsIt))) {
        return chosen;
    }
    std::optional<StepAxis> finest;
    Abscissa x{Step};
    for (const SeriesName& series : std::span(chart.series).first(m_keepsToFirst ? 1 : chart.series.size())) {
        if (const auto axis = statedAxisOf(content, series); axis && (!finest || axis < finest)) {
            finest = axis;
            x = abscissaOf(*axis, series);
        }
    }
    return x;
}

std::optional<ChartTraces::Load> ChartTraces::plan(const CurveContent& content, const ChartSpec& chart, int pixels,
                                                   const std::optional<Extent>& zoom) {
    const std::vector<SeriesName>& series = chart.series;
    Load load{{chart, wantedX(content, chart), content.settings.smoothingShare(),
               content.settings.scaleOf(chart.key()).isLog, columnsFor(pixels, content.sources.size() * series.size())},
              zoom,
              std::vector<std::vector<TraceSlot>>(series.size())};
    const bool isSameQuery = load.query == m_query;
    std::map<Key, std::vector<TraceSlot>> inUse;
    for (const CurveContent::Source& source : content.sources) {
        const auto known = m_slots.find({source.isGroup, source.trials});
        bool isStale = known == m_slots.end() || !isSameQuery ||
                       std::ranges::any_of(source.trials, [&](TrialId trial) { return m_stale.contains(trial); });
        std::vector<TraceSlot> slots;
        for (std::size_t index = 0; index < series.size(); ++index) {
            const auto other = series.size() > 1 ? std::optional(series[1 - index]) : std::nullopt;
            slots.push_back({.trials = source.trials,
                             .isGroup = source.isGroup,
                             .ruler = source.counters.rulerFor(series[index], load.query.x, other)});
            isStale = isStale || known->second[index].ruler != slots.back().ruler;
        }
        for (std::size_t index = 0; index < series.size() && (isStale || zoom != m_zoom); ++index) {
            slots[index].whole = isStale ? nullptr : known->second[index].whole;
            load.slots[index].push_back(std::move(slots[index]));
        }
        if (known != m_slots.end()) {
            inUse.insert(*known);
        }
    }
    m_slots = std::move(inUse);
    m_stale.clear();
    return load.slots.front().empty() ? std::nullopt : std::optional(std::move(load));
}

bool ChartTraces::take(Load load) {
    if (load.query != m_query) {
        m_slots.clear();
    }
    m_query = std::move(load.query);
    m_zoom = load.zoom;
    for (std::size_t index = 0; index < load.slots.size(); ++index) {
        for (TraceSlot& slot : load.slots[index]) {
            std::vector<TraceSlot>& own = m_slots[{slot.isGroup, slot.trials}];
            own.resize(load.slots.size());
            own[index] = std::move(slot);
        }
    }
    const auto isUnplaced = [](const auto& entry) {
        return entry.second.front().whole->isUnplaced && !entry.second.back().whole->x.isEmpty();
    };
    const auto isDrawn = [](const auto& entry) { return !entry.second.front().whole->x.isEmpty(); };
    const bool lacksFirst = std::ranges::any_of(m_slots, isUnplaced) && std::ranges::none_of(m_slots, isDrawn);
    return lacksFirst && !std::exchange(m_keepsToFirst, true);
}

std::span<const TraceSlot> ChartTraces::slotsOf(const CurveContent::Source& source) const {
    const auto slots = m_slots.find({source.isGroup, source.trials});
    return slots != m_slots.end() ? std::span(slots->second) : std::span<const TraceSlot>();
}

bool ChartTraces::hasAll(const CurveContent& content) const {
    return std::ranges::all_of(content.sources,
                               [&](const CurveContent::Source& source) { return !slotsOf(source).empty(); });
}

Figure ChartTraces::figure(const CurveContent& content) const {
    if (m_slots.empty()) {
        return {};
    }
    const ChartSpec& chart = m_query.chart;
    const auto rules = content.rungLines.find(m_query.x.key());
    Figure figure{.x = m_query.x.axis(),
                  .y = {.title = m_query.smoothing > 0
                                     ? QCoreApplication::translate("ChartTraces", "%1, smoothed").arg(chart.title)
                                     : chart.title,
                        .isLog = m_query.isLog},
                  .rules = rules != content.rungLines.end() ? rules->second : std::vector<Tick>(),
                  .highlighted = content.highlighted,
                  .scale = content.settings.scaleOf(chart.key()),
                  .best = content.best,
                  .lineNames = chart.lineNames,
                  .isXMeasured = m_query.x.kind == Abscissa::Kind::Metric};
    for (const CurveContent::Source& source : content.sources) {
        const auto slots = slotsOf(source);
        if (std::ranges::any_of(slots, [](const TraceSlot& slot) { return !slot.shown->x.isEmpty(); })) {
            figure.series.push_back({source.isGroup ? std::nullopt : std::optional(source.trials.front()), source.name,
                                     source.plainName, source.colour, slots.front().shown,
                                     slots.size() > 1 ? slots.back().shown : nullptr});
        }
    }
    return figure;
}

QString ChartTraces::remarks(const CurveContent& content) const {
    QStringList sentences;
    int unplaced = 0;
    for (const CurveContent::Source& source : content.sources) {
        for (const TraceSlot& slot : slotsOf(source)) {
            unplaced += slot.whole->isUnplaced ? 1 : 0;
            std::ranges::for_each(slot.shown->losses, [&](const Message& loss) { sentences << textOf(loss); });
        }
    }
    if (unplaced > 0) {
        sentences << QCoreApplication::translate("ChartTraces", "No place on this axis for %n curve(s).", nullptr,
                                                 unplaced);
    }
    return sentences.join(' ');
}

} // namespace thresher::gui
