#pragma once

#include "gui/pages/media/content.h"

#include <QWidget>

namespace thresher::gui {

/// An image that fills the room it is given. Enlarged, its pixels stay sharp.
class PictureView : public QWidget {
    Q_OBJECT

public:
    /// One that zooms does so by the wheel, + and −, and pans by a drag. One that does not leaves the mouse to its
    /// parent.
    explicit PictureView(bool zooms);

    /// The zoom stays for a picture of the same size. A faint picture is the last one, while the next is on its way.
    void setPicture(const Picture& picture, bool isFaint);
    [[nodiscard]] const Picture& picture() const { return m_picture; }

protected:
    void paintEvent(QPaintEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    /// Where the whole picture lies.
    [[nodiscard]] QRectF place() const;
    void zoomAt(const QPointF& point, double factor);
    void moveBy(const QPointF& distance);

    Picture m_picture;
    bool m_isFaint = false;
    /// 1 shows all of it.
    double m_zoom = 1;
    /// From the view's middle to the picture's.
    QPointF m_shift;
    QPointF m_grip;
};

} // namespace thresher::gui
