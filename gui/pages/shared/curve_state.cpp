#include "gui/pages/shared/curve_state.h"

namespace thresher::gui {

CurveState::CurveState(QObject* parent) : QObject(parent) {
    m_zoomRest.setSingleShot(true);
    m_zoomRest.setInterval(250);
    connect(&m_zoomRest, &QTimer::timeout, this, &CurveState::store);
}

void CurveState::setView(ViewState& view) {
    m_view = &view;
    const auto restore = [this] {
        m_zoomRest.stop();
        adopt(CurveSettings::in(*m_view));
    };
    connect(&view, &ViewState::replaced, this, restore);
    restore();
}

void CurveState::edit(const std::function<void(CurveContent&)>& editing) {
    editing(m_content);
    Q_EMIT changed();
}

void CurveState::change(const std::function<void(CurveSettings&)>& changing) {
    CurveSettings next = settings();
    changing(next);
    if (next != settings()) {
        adopt(std::move(next));
        store();
    }
}

void CurveState::changeScale(const std::string& chart, const std::function<void(ChartScale&)>& changing) {
    change([&](CurveSettings& next) {
        changing(next.scales[chart]);
        std::erase_if(next.scales, [](const auto& entry) { return entry.second == ChartScale(); });
    });
}

void CurveState::setZoom(const Abscissa& x, const std::optional<Extent>& zoom) {
    if (zoom == settings().zoomOf(x)) {
        return;
    }
    if (zoom) {
        m_content.settings.zooms[x.key()] = {zoom->low, zoom->high};
    } else {
        m_content.settings.zooms.erase(x.key());
    }
    m_zoomRest.start();
    Q_EMIT zoomChanged();
}

void CurveState::adopt(CurveSettings settings) {
    m_content.settings = std::move(settings);
    Q_EMIT settingsChanged();
    Q_EMIT changed();
}

void CurveState::store() {
    if (m_view) {
        m_view->set(CurveSettings::viewKey, settings() == CurveSettings() ? Json() : Json(settings()));
    }
}

} // namespace thresher::gui
