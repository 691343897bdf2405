#pragma once

#include "searcher/analysis/insight.h"

#include <QWidget>

namespace thresher::gui {

/// A line for each hyperparameter: its place, and its importance as a bar with its likely range.
class ImportanceChart : public QWidget {
    Q_OBJECT

public:
    ImportanceChart();

    void setInfluences(std::vector<Influence> influences);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    [[nodiscard]] int lineHeight() const { return fontMetrics().height() + 6; }
    [[nodiscard]] QString describe(const Influence& influence) const;

    std::vector<Influence> m_influences;
};

/// To the nearest whole percent.
QString roundedPercentText(double share);

} // namespace thresher::gui
