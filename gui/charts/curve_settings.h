#pragma once

#include "gui/api/series.h"
#include "gui/charts/figure.h"

namespace thresher::gui {

class ViewState;

/// What a chart has for x.
struct Abscissa {
    /// `Own` is whatever each chart's metrics count. `Count` is the number of a series' reports.
    enum class Kind : std::uint8_t { Own, Step, Epoch, Time, Metric, Count };

    Kind kind = Kind::Own;
    /// For a metric or a count.
    SeriesName series;

    /// Charts with the same key share their zoom, cursor and rung lines.
    [[nodiscard]] std::string key() const;
    [[nodiscard]] Axis axis() const;
    bool operator==(const Abscissa&) const = default;
    THRESHER_FIELDS(Abscissa, kind, series)
};
constexpr auto enumNames(Abscissa::Kind /*kind*/) {
    return std::array{"own", "step", "epoch", "time", "metric", "count"};
}

/// How the user has set up a grid of charts. Charts and sections go by their keys.
struct CurveSettings {
    static constexpr const char* viewKey = "charts";

    Abscissa x;
    /// From 0 to 100.
    int smoothing = 0;
    /// Training and validation share a chart.
    bool pairs = true;
    /// The least width of a chart, in pixels.
    int chartWidth = 280;
    std::string search;
    std::set<std::string> collapsed;
    std::string fullSize;
    std::map<std::string, ChartScale> scales;
    /// The two ends, by the key of an abscissa.
    std::map<std::string, std::vector<double>> zooms;

    static CurveSettings in(const ViewState& view);
    [[nodiscard]] ChartScale scaleOf(const std::string& chart) const;
    [[nodiscard]] std::optional<Extent> zoomOf(const Abscissa& along) const;
    /// The share of a curve's points that its moving average remembers: from a thousandth to a tenth.
    [[nodiscard]] double smoothingShare() const;
    bool operator==(const CurveSettings&) const = default;
    THRESHER_FIELDS(CurveSettings, x, smoothing, pairs, chartWidth, search, collapsed, fullSize, scales, zooms)
};

} // namespace thresher::gui
