#pragma once

#include "searcher/analysis/preview.h"

#include <QWidget>

namespace thresher::gui {

/// What a search will do: its cost against full training, and a row of rungs for each bracket.
class PlanView : public QWidget {
    Q_OBJECT

public:
    PlanView();

    void setConfig(const ExperimentConfig& config);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    [[nodiscard]] int rowHeight() const { return (2 * fontMetrics().height()) + 24; }

    Preview m_preview;
    QString m_unit;
    QString m_summary;
};

} // namespace thresher::gui
