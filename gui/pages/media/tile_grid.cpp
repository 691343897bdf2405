#include "gui/pages/media/tile_grid.h"

#include "gui/pages/media/content_cache.h"

#include <QGridLayout>

#include <bit>
#include <cmath>

namespace thresher::gui {
namespace {

/// In lines of text.
QSizeF smallestTileFor(MediaKind kind, double shape) {
    switch (kind) {
    case MediaKind::Image:
        return {8.5 * std::sqrt(std::max(1.0, shape)), 4 + (6 / std::sqrt(shape))};
    case MediaKind::Audio:
    case MediaKind::Video:
        return {12, 8};
    case MediaKind::Histogram:
        return {16, 8.5};
    default:
        return {20, 11};
    }
}

} // namespace

TileGrid::TileGrid(ContentCache& cache) : m_cache(cache), m_grid(new QGridLayout) {
    m_grid->setSpacing(8);
    setFrameShape(QFrame::NoFrame);
    setFocusPolicy(Qt::NoFocus);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setWidgetResizable(true);
    setWidget(widgetOf(column({m_grid, {}}, 0)));
    // Later, so that the tiles have heard of it first.
    connect(&cache, &ContentCache::arrived, this, [this] { QTimer::singleShot(0, this, &TileGrid::adoptShape); });
}

void TileGrid::setSubjects(std::vector<MediaTile::Subject> subjects, const MediaName& name) {
    const bool isAlike = name == m_name && subjects.size() == m_tiles.size();
    m_shape = std::exchange(m_name, name) == name && !subjects.empty() ? m_shape : std::nullopt;
    for (; m_tiles.size() > subjects.size(); m_tiles.pop_back()) {
        m_grid->removeWidget(m_tiles.back());
        m_tiles.back()->hide();
        m_tiles.back()->deleteLater();
    }
    while (m_tiles.size() < subjects.size()) {
        Q_EMIT tileMade(m_tiles.emplace_back(new MediaTile(m_cache, false)));
        m_tiles.back()->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    }
    if (!isAlike) {
        arrange();
    }
    for (std::size_t place = 0; place < subjects.size(); ++place) {
        m_tiles[place]->setSubject(std::move(subjects[place]), m_side);
    }
    adoptShape();
}

void TileGrid::adoptShape() {
    for (const MediaTile* tile : m_tiles) {
        if (!m_shape && tile->shape()) {
            m_shape = std::clamp(*tile->shape(), 0.25, 8.0);
            arrange();
        }
    }
}

void TileGrid::arrange() {
    const bool isOfImages = m_name.kind == MediaKind::Image;
    const double shape = isOfImages ? m_shape.value_or(1) : 2;
    const int count = static_cast<int>(m_tiles.size());
    const int gap = m_grid->spacing();
    const QSize least = (smallestTileFor(m_name.kind, shape) * fontMetrics().height()).toSize();
    const int heading = 4 * fontMetrics().height();
    // By the outer size, which the coming of the scroll bar does not change.
    const auto tileWith = [&](int columns) {
        const int rows = std::max(1, (count + columns - 1) / columns);
        return QSize(((width() + gap) / columns) - gap, ((height() + gap) / rows) - gap);
    };
    const auto roomIn = [&](const QSize& tile) {
        return std::min<double>(tile.width() / shape, tile.height() - heading);
    };
    int columns = 1;
    for (int more = 2; more <= count && tileWith(more).width() >= least.width(); ++more) {
        if (tileWith(columns).height() < least.height() || roomIn(tileWith(more)) > roomIn(tileWith(columns))) {
            columns = more;
        }
    }
    QSize tile = tileWith(columns);
    const int filled = std::max(least.height(), static_cast<int>(tile.width() / shape) + heading);
    if (isOfImages) {
        tile.setHeight(tile.height() < least.height() ? filled : std::min(filled, tile.height()));
    } else if (m_name.kind <= MediaKind::Video || tile.height() < least.height()) {
        tile.setHeight(least.height());
    }
    for (int place = 0; place < count; ++place) {
        m_grid->removeWidget(m_tiles[place]);
        m_grid->addWidget(m_tiles[place], place / columns, place % columns);
        m_tiles[place]->setFixedHeight(tile.height());
    }
    for (int place = 0; place < m_grid->columnCount(); ++place) {
        m_grid->setColumnStretch(place, place < columns ? 1 : 0);
    }
    const auto side = static_cast<int>(
        std::bit_ceil(static_cast<unsigned>(std::max({tile.width(), tile.height(), 64}) * devicePixelRatioF())));
    if (std::exchange(m_side, side) != side) {
        Q_EMIT sideChanged();
    }
}

void TileGrid::resizeEvent(QResizeEvent* event) {
    QScrollArea::resizeEvent(event);
    arrange();
}

} // namespace thresher::gui
