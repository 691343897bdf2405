#pragma once

#include "gui/charts/chart_catalog.h"
#include "gui/charts/curve_content.h"
#include "gui/charts/traces.h"

namespace thresher::gui {

/// The curves that one chart has loaded. It says what is missing or stale, and makes the figure of what it has.
class ChartTraces {
public:
    struct Query {
        ChartSpec chart;
        Abscissa x;
        double smoothing = 0;
        bool isLog = false;
        int columns = 0;
        bool operator==(const Query&) const = default;
    };

    struct Load {
        Query query;
        std::optional<Extent> zoom;
        /// For each of the chart's series.
        std::vector<std::vector<TraceSlot>> slots;

        /// It blocks, so it is for another thread.
        void run(Client& client);
    };

    /// Never `Own`.
    [[nodiscard]] Abscissa wantedX(const CurveContent& content, const ChartSpec& chart) const;
    /// Nothing if all is there. It forgets the curves that are no longer wanted.
    std::optional<Load> plan(const CurveContent& content, const ChartSpec& chart, int pixels,
                             const std::optional<Extent>& zoom);
    /// Gives whether it needs another load at once.
    bool take(Load load);
    /// These trials have new points.
    void markStale(const std::set<TrialId>& trials) { m_stale.insert(trials.begin(), trials.end()); }
    void markAllStale() { m_query.columns = 0; }

    /// Of the figure.
    [[nodiscard]] const Abscissa& x() const { return m_query.x; }
    [[nodiscard]] bool hasAll(const CurveContent& content) const;
    [[nodiscard]] Figure figure(const CurveContent& content) const;
    /// What the figure lacks, and why.
    [[nodiscard]] QString remarks(const CurveContent& content) const;

private:
    using Key = std::pair<bool, std::vector<TrialId>>;

    /// None until they are loaded.
    [[nodiscard]] std::span<const TraceSlot> slotsOf(const CurveContent::Source& source) const;

    Query m_query;
    std::optional<Extent> m_zoom;
    /// A slot for each of the query's series.
    std::map<Key, std::vector<TraceSlot>> m_slots;
    std::set<TrialId> m_stale;
    /// The first series has no place on the axis of the second, and so keeps its own.
    bool m_keepsToFirst = false;
};

} // namespace thresher::gui
