#include "gui/charts/curve_settings.h"

#include "gui/look/display.h"
#include "gui/models/view_state.h"

namespace thresher::gui {

std::string Abscissa::key() const {
    return nameOf(kind) + "/" + series.group + "/" + (kind == Kind::Metric ? series.name : "");
}

Axis Abscissa::axis() const {
    switch (kind) {
    case Kind::Epoch:
        return {QCoreApplication::translate("Abscissa", "Epoch"), Axis::Kind::Epochs};
    case Kind::Time:
        return {QCoreApplication::translate("Abscissa", "Training time"), Axis::Kind::Milliseconds};
    case Kind::Metric:
        return {textOf(series.name)};
    case Kind::Count:
        return {QCoreApplication::translate("Abscissa", "Report"), Axis::Kind::Epochs};
    default:
        return {QCoreApplication::translate("Abscissa", "Step"), Axis::Kind::Whole};
    }
}

CurveSettings CurveSettings::in(const ViewState& view) {
    return view.get<CurveSettings>(viewKey);
}

ChartScale CurveSettings::scaleOf(const std::string& chart) const {
    const auto scale = scales.find(chart);
    return scale != scales.end() ? scale->second : ChartScale();
}

std::optional<Extent> CurveSettings::zoomOf(const Abscissa& along) const {
    const auto zoom = zooms.find(along.key());
    if (zoom == zooms.end() || zoom->second.size() != 2) {
        return {};
    }
    return Extent{zoom->second[0], zoom->second[1]};
}

double CurveSettings::smoothingShare() const {
    return smoothing > 0 ? std::pow(10, (std::min(smoothing, 100) / 50.0) - 3) : 0;
}

} // namespace thresher::gui
