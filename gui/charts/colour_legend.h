#pragma once

#include "gui/models/leaderboard.h"

#include <QWidget>

namespace thresher::gui {

class ColumnBox;

/// On one line, as far as it fits.
void paintColourLegend(QPainter& painter, const QRectF& area, const ColourScale::Legend& legend, bool hasTitle,
                       const QColor& ink);

/// The choice of what the trials are coloured by, and beside it what the colours mean.
class ColourLegend : public QWidget {
    Q_OBJECT

public:
    explicit ColourLegend(Leaderboard& board);

    [[nodiscard]] QSize sizeHint() const override;

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    void follow();

    Leaderboard& m_board;
    ColumnBox* m_choice;
    ColourScale::Legend m_legend;
    QTimer m_rest;
};

} // namespace thresher::gui
