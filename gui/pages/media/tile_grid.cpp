#include "gui/pages/media/tile_grid.h"

#include <QGridLayout>
#include <QScrollBar>

#include <bit>

namespace thresher::gui {
namespace {

/// In lines of text.
QSize smallestTileFor(MediaKind kind) {
    switch (kind) {
    case MediaKind::Image:
        return {10, 10};
    case MediaKind::Audio:
    case MediaKind::Video:
        return {12, 8};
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
}

void TileGrid::setSubjects(std::vector<MediaTile::Subject> subjects, MediaKind kind) {
    const bool isAlike = std::exchange(m_kind, kind) == kind && subjects.size() == m_tiles.size();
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
}

void TileGrid::arrange() {
    const int count = static_cast<int>(m_tiles.size());
    const int gap = m_grid->spacing();
    const QSize least = smallestTileFor(m_kind) * fontMetrics().height();
    const int heading = 3 * fontMetrics().height();
    // By the outer size, which the coming of the scroll bar does not change.
    const auto tileWith = [&](int columns) {
        const int rows = std::max(1, (count + columns - 1) / columns);
        return QSize(((width() + gap) / columns) - gap, ((height() + gap) / rows) - gap);
    };
    const double wantedShape = m_kind == MediaKind::Image ? 1 : 0.5;
    const auto roomIn = [&](const QSize& tile) {
        return std::min<double>(tile.width() * wantedShape, tile.height() - heading);
    };
    int columns = 1;
    for (int more = 2; more <= count && tileWith(more).width() >= least.width(); ++more) {
        if (tileWith(columns).height() < least.height() || roomIn(tileWith(more)) > roomIn(tileWith(columns))) {
            columns = more;
        }
    }
    QSize tile = tileWith(columns);
    if (m_kind == MediaKind::Audio || m_kind == MediaKind::Video || tile.height() < least.height()) {
        tile.setHeight(std::max(least.height(), m_kind == MediaKind::Image ? tile.width() + (heading / 2) : 0));
    }
    for (int place = 0; place < count; ++place) {
        m_grid->removeWidget(m_tiles[place]);
        m_grid->addWidget(m_tiles[place], place / columns, place % columns);
        m_tiles[place]->setFixedHeight(tile.height());
    }
    for (int place = 0; place < m_grid->columnCount(); ++place) {
        m_grid->setColumnStretch(place, place < columns ? 1 : 0);
    }
    m_side = static_cast<int>(
        std::bit_ceil(static_cast<unsigned>(std::max({tile.width(), tile.height(), 64}) * devicePixelRatioF())));
}

void TileGrid::resizeEvent(QResizeEvent* event) {
    QScrollArea::resizeEvent(event);
    const int before = m_side;
    arrange();
    if (m_side != before) {
        Q_EMIT sideChanged();
    }
}

} // namespace thresher::gui
