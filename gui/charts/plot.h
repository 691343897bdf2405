#pragma once

#include "gui/charts/plot_readout.h"

#include <QPointer>
#include <QWidget>

namespace thresher::gui {

class PlotTip;

/// A figure to zoom, pan and read values from, by mouse or keyboard.
class Plot : public QWidget {
    Q_OBJECT

public:
    explicit Plot(const QString& name);
    ~Plot() override;

    /// For a plot under a heading that names it. Escape is then left to the page.
    void setCompact();
    /// The plain wheel is left to the page, and Ctrl with it zooms.
    void setWheelScrolls(bool scrolls) { m_wheelScrolls = scrolls; }
    /// What the tooltip adds of the nearest trial.
    void setDetails(std::function<QString(TrialId)> detailsOf) { m_detailsOf = std::move(detailsOf); }

    void setFigure(Figure figure);
    [[nodiscard]] const Figure& figure() const { return m_figure; }
    [[nodiscard]] Viewport view() const;
    [[nodiscard]] QRectF area() const { return frame().area(); }

    /// Nothing while all of x is shown.
    [[nodiscard]] const std::optional<Extent>& zoom() const { return m_xZoom; }
    void setZoom(const std::optional<Extent>& x);
    void showAll();
    [[nodiscard]] bool isZoomed() const { return m_xZoom || m_yZoom; }
    /// From a linked plot.
    void setCursorAt(std::optional<double> x);

    [[nodiscard]] std::vector<Reading> readings() const { return readoutAt(frame(), m_cursor, m_pointer).readings; }
    [[nodiscard]] std::optional<TrialId> trialAt(const QPointF& point) const { return trialUnder(frame(), point); }

Q_SIGNALS:
    void zoomChanged();
    /// The figure or the part of it in sight.
    void viewChanged();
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
    void hideEvent(QHideEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    struct Drag {
        QPointF from;
        Viewport view;
        bool drawsBox = false;
        bool hasMoved = false;
    };

    [[nodiscard]] FigureFrame frame() const;
    void zoomY(const Extent& y);
    void redraw();
    void showTip();
    void dropPointer();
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
    QPointer<PlotTip> m_tip;
    std::function<QString(TrialId)> m_detailsOf;
    bool m_isCompact = false;
    bool m_wheelScrolls = false;
};

} // namespace thresher::gui
