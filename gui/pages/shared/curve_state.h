#pragma once

#include "gui/charts/curve_content.h"
#include "gui/models/view_state.h"

namespace thresher::gui {

/// What the parts of a pane of curves share. It keeps their settings in the page's view.
class CurveState : public QObject {
    Q_OBJECT

public:
    explicit CurveState(QObject* parent);

    [[nodiscard]] const CurveContent& content() const { return m_content; }
    [[nodiscard]] const CurveSettings& settings() const { return m_content.settings; }
    void setView(ViewState& view);

    /// For all but the settings.
    void edit(const std::function<void(CurveContent&)>& editing);
    void change(const std::function<void(CurveSettings&)>& changing);
    void changeScale(const std::string& chart, const std::function<void(ChartScale&)>& changing);
    void setZoom(const Abscissa& x, const std::optional<Extent>& zoom);

Q_SIGNALS:
    /// Any of the content, the settings too.
    void changed();
    void settingsChanged();
    void zoomChanged();
    /// Over a chart whose abscissa has that key.
    void cursorMoved(const std::string& key, std::optional<double> x);
    /// These trials have new points.
    void trialsChanged(const std::set<thresher::TrialId>& trials);

private:
    void adopt(CurveSettings settings);
    void store();

    CurveContent m_content;
    QPointer<ViewState> m_view;
    /// A zoom changes with each frame, and is stored once it rests.
    QTimer m_zoomRest;
};

} // namespace thresher::gui
