#include "gui/look/icons.h"

#include "common/os/places.h"

#include <QIconEngine>
#include <QPainter>
#include <QPixmapCache>
#include <QSvgRenderer>

namespace thresher::gui {
namespace {

class PaintedIcon : public QIconEngine {
public:
    /// Paints into a square of 24 by 24.
    using Paint = std::function<void(QPainter&)>;

    PaintedIcon(QString name, Paint paint, std::function<QColor()> colour)
        : m_name(std::move(name)), m_paint(std::move(paint)), m_colour(std::move(colour)) {}

    void paint(QPainter* painter, const QRect& area, QIcon::Mode mode, QIcon::State state) override {
        QRect square(QPoint(), QSize(1, 1).scaled(area.size(), Qt::KeepAspectRatio));
        square.moveCenter(area.center());
        painter->drawPixmap(square, scaledPixmap(square.size(), mode, state, painter->device()->devicePixelRatioF()));
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override {
        return scaledPixmap(size, mode, state, 1);
    }

    QPixmap scaledPixmap(const QSize& size, QIcon::Mode mode, QIcon::State /*state*/, qreal scale) override {
        const QColor colour = mode == QIcon::Disabled ? blend(theme().surface, theme().muted, 0.5) : m_colour();
        const int side = qRound(std::min(size.width(), size.height()) * scale);
        const QString key = QString("%1 %2 %3 %4").arg(m_name, colour.name()).arg(side).arg(scale);
        QPixmap pixmap;
        if (side > 0 && !QPixmapCache::find(key, &pixmap)) {
            pixmap = QPixmap(side, side);
            pixmap.fill(Qt::transparent);
            QPainter painter(&pixmap);
            painter.setRenderHint(QPainter::Antialiasing);
            painter.scale(side / 24.0, side / 24.0);
            m_paint(painter);
            painter.setCompositionMode(QPainter::CompositionMode_SourceIn);
            painter.fillRect(0, 0, 24, 24, colour);
            painter.end();
            pixmap.setDevicePixelRatio(scale);
            QPixmapCache::insert(key, pixmap);
        }
        return pixmap;
    }

    [[nodiscard]] QIconEngine* clone() const override { return new PaintedIcon(m_name, m_paint, m_colour); }

private:
    QString m_name;
    Paint m_paint;
    std::function<QColor()> m_colour;
};

} // namespace

QIcon icon(const QString& name, QColor Theme::* colour) {
    const auto paint = [name](QPainter& painter) {
        static QSvgRenderer symbols(QString::fromStdString(sharedDataFolder() / "icons/symbols.svg"));
        symbols.render(&painter, name, symbols.boundsOnElement(name));
    };
    return QIcon(new PaintedIcon(name, paint, [colour] { return theme().*colour; }));
}

QIcon dotIcon(const QColor& colour) {
    const auto paint = [](QPainter& painter) {
        painter.setPen(Qt::NoPen);
        painter.setBrush(Qt::black);
        painter.drawEllipse(QPointF(12, 12), 7, 7);
    };
    return QIcon(new PaintedIcon("dot", paint, [colour] { return colour; }));
}

} // namespace thresher::gui
