#include "gui/pages/media/picture_view.h"

#include <QPainter>
#include <QWheelEvent>

#include <cmath>

namespace thresher::gui {

PictureView::PictureView(bool zooms) {
    setAccessibleName(tr("Image"));
    setFocusPolicy(zooms ? Qt::StrongFocus : Qt::NoFocus);
    setAttribute(Qt::WA_TransparentForMouseEvents, !zooms);
}

void PictureView::setPicture(const Picture& picture, bool isFaint) {
    if (std::exchange(m_picture, picture).fullSize != picture.fullSize) {
        m_zoom = 1;
        m_shift = {};
    }
    m_isFaint = isFaint;
    update();
}

QRectF PictureView::place() const {
    QRectF area({}, QSizeF(m_picture.fullSize).scaled(size(), Qt::KeepAspectRatio) * m_zoom);
    area.moveCenter(QRectF(rect()).center() + m_shift);
    return area;
}

void PictureView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    const QRectF area = place();
    painter.setOpacity(m_isFaint ? 0.4 : 1);
    painter.setRenderHint(QPainter::SmoothPixmapTransform,
                          area.width() * devicePixelRatioF() < 2 * m_picture.image.width());
    if (m_picture.image.hasAlphaChannel()) {
        // A figure without a background has black lines, which the dark theme would swallow.
        painter.fillRect(area, Qt::white);
    }
    painter.drawImage(area, m_picture.image);
}

void PictureView::zoomAt(const QPointF& point, double factor) {
    const double before = std::exchange(m_zoom, std::clamp(m_zoom * factor, 1.0, 64.0));
    moveBy((QRectF(rect()).center() + m_shift - point) * ((m_zoom / before) - 1));
}

void PictureView::moveBy(const QPointF& distance) {
    const QSizeF slack = ((place().size() - size()) / 2).expandedTo({0, 0});
    m_shift = {std::clamp(m_shift.x() + distance.x(), -slack.width(), slack.width()),
               std::clamp(m_shift.y() + distance.y(), -slack.height(), slack.height())};
    update();
}

void PictureView::wheelEvent(QWheelEvent* event) {
    zoomAt(event->position(), std::pow(1.25, event->angleDelta().y() / 120.0));
}

void PictureView::mousePressEvent(QMouseEvent* event) {
    m_grip = event->position();
}

void PictureView::mouseMoveEvent(QMouseEvent* event) {
    moveBy(event->position() - std::exchange(m_grip, event->position()));
}

void PictureView::mouseDoubleClickEvent(QMouseEvent* event) {
    zoomAt(event->position(), m_zoom > 1 ? 0 : 3);
}

void PictureView::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Plus || event->key() == Qt::Key_Minus) {
        zoomAt(rect().center(), event->key() == Qt::Key_Plus ? 1.25 : 0.8);
    } else {
        QWidget::keyPressEvent(event);
    }
}

} // namespace thresher::gui
