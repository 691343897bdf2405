#pragma once

#include "gui/look/widgets.h"
#include "gui/pages/shared/chart_grid.h"

#include <QStringListModel>

class QSlider;

namespace thresher::gui {

/// The row above a grid of charts, with what holds for all of them.
class CurveControls : public QWidget {
    Q_OBJECT

public:
    CurveControls(CurveState& state, const ChartGrid& grid);

    /// Each can be x.
    void setSeries(const std::set<SeriesName>& series);
    /// A page's own control.
    void add(QWidget* control) { m_others->addWidget(control); }

private:
    void fillMenu(QMenu& menu, const ChartGrid& grid);
    void showSettings();

    CurveState& m_state;
    QLineEdit* m_search;
    QComboBox* m_across;
    QStringListModel* m_names;
    /// For each row of `m_names`.
    std::vector<Abscissa> m_abscissas;
    QSlider* m_smoothing;
    QHBoxLayout* m_others;
};

} // namespace thresher::gui
