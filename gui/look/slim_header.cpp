#include "gui/look/slim_header.h"

#include "gui/look/theme.h"

#include <QPainter>
#include <QScopedValueRollback>

namespace thresher::gui {
namespace {

constexpr int headerPadding = 6;
constexpr int arrowRoom = 10;
constexpr int headerIconSide = 16;

QIcon iconOfSection(const QHeaderView& header, int section) {
    return header.model()->headerData(section, Qt::Horizontal, Qt::DecorationRole).value<QIcon>();
}

} // namespace

SlimHeader::SlimHeader() : QHeaderView(Qt::Horizontal) {
    setSectionsClickable(true);
    setMinimumSectionSize(32);
    setContextMenuPolicy(Qt::CustomContextMenu);
    connect(this, &QHeaderView::sectionResized, this, [this](int section) {
        if (m_isFollowingMouse && m_dragged < 0) {
            m_dragged = section;
        }
    });
}

void SlimHeader::paintSection(QPainter* painter, const QRect& area, int section) const {
    const bool isSorted = isSortIndicatorShown() && sortIndicatorSection() == section;
    const bool isFlushRight = model()
                                  ->headerData(section, Qt::Horizontal, Qt::TextAlignmentRole)
                                  .value<Qt::Alignment>()
                                  .testFlag(Qt::AlignRight);
    const QIcon mark = iconOfSection(*this, section);
    const int markRoom = mark.isNull() ? 0 : headerIconSide + 2;
    const int room = area.width() - headerPadding - arrowRoom - markRoom;
    const QString title =
        fontMetrics().elidedText(model()->headerData(section, Qt::Horizontal).toString(), Qt::ElideMiddle, room + 1);
    const int wide = markRoom + fontMetrics().horizontalAdvance(title);
    const int left = isFlushRight ? area.right() + 1 - headerPadding - wide : area.left() + headerPadding;
    painter->save();
    painter->fillRect(area, theme().surface);
    painter->fillRect(area.left(), area.bottom(), area.width(), 1, theme().line);
    painter->setFont(font());
    painter->setPen(isSorted ? theme().text : theme().muted);
    mark.paint(painter, QRect(left, area.top(), headerIconSide, area.height()));
    painter->drawText(QRect(left + markRoom, area.top(), wide + 2, area.height()), Qt::AlignVCenter, title);
    if (isSorted) {
        const QPointF centre(isFlushRight ? left - 6 : left + wide + 6, area.center().y() + 1);
        const double tip = sortIndicatorOrder() == Qt::AscendingOrder ? -2.5 : 2.5;
        painter->setRenderHint(QPainter::Antialiasing);
        painter->setPen(Qt::NoPen);
        painter->setBrush(theme().accent);
        painter->drawPolygon(
            QPolygonF{centre + QPointF(-3.5, -tip), centre + QPointF(3.5, -tip), centre + QPointF(0, tip)});
    }
    painter->restore();
}

QSize SlimHeader::sectionSizeFromContents(int section) const {
    const int title = fontMetrics().horizontalAdvance(model()->headerData(section, Qt::Horizontal).toString());
    return {std::min(title, fontMetrics().averageCharWidth() * 40) + headerPadding + arrowRoom +
                (iconOfSection(*this, section).isNull() ? 0 : headerIconSide + 2),
            fontMetrics().height() + 10};
}

void SlimHeader::mouseMoveEvent(QMouseEvent* event) {
    const QScopedValueRollback following(m_isFollowingMouse, true);
    QHeaderView::mouseMoveEvent(event);
}

void SlimHeader::mouseReleaseEvent(QMouseEvent* event) {
    QHeaderView::mouseReleaseEvent(event);
    if (const int section = std::exchange(m_dragged, -1); section >= 0) {
        Q_EMIT widthChosen(section, sectionSize(section));
    }
}

} // namespace thresher::gui
