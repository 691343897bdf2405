#pragma once

#include "gui/charts/figure_painter.h"

#include <QWidget>

namespace thresher::gui {

/// A figure to zoom, pan and read values from, by mouse or keyboard.
class Plot : public QWidget {
    Q_OBJECT

public:
    explicit Plot(const QString& name);

    void setFigure(Figure figure);
    [[nodiscard]] const Figure& figure() const { return m_figure; }
    [[nodiscard]] Viewport view() const;
    [[nodiscard]] QRectF area() const { return painterFor().area(); }

    /// Nothing while all of x is shown.
    [[nodiscard]] const std::optional<Extent>& zoom() const { return m_xZoom; }
    void setZoom(const std::optional<Extent>& x);
    void showAll();
    /// From a linked plot.
    void setCursorAt(std::optional<double> x);

    struct Reading {
        std::optional<TrialId> trial;
        QColor colour;
        QString name;
        QString value;
        QPointF position;
    };
    /// What the cursor shows: the curves nearest to the pointer from the top down, or the dot under it.
    [[nodiscard]] std::vector<Reading> readings() const;

Q_SIGNALS:
    void zoomChanged();
    void cursorMoved(std::optional<double> x);
    void picked(std::optional<thresher::TrialId> trial, Qt::KeyboardModifiers modifiers);

protected:
    void paintEvent(QPaintEvent* event) override;
    void changeEvent(QEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    struct Drag {
        QPointF from;
        Viewport view;
        bool drawsBox = false;
        bool hasMoved = false;
    };

    [[nodiscard]] FigurePainter painterFor() const;
    void zoomY(const Extent& y);
    void redraw();
    void paintCursor(QPainter& painter) const;

    Figure m_figure;
    Viewport m_whole{{0, 1}, {0, 1}};
    std::optional<Extent> m_xZoom;
    std::optional<Extent> m_yZoom;
    /// The figure as last painted, so that moving the cursor does not paint the curves again.
    QPixmap m_canvas;
    bool m_isCanvasStale = true;
    std::optional<QPointF> m_pointer;
    std::optional<double> m_cursor;
    std::optional<Drag> m_drag;
};

} // namespace thresher::gui
