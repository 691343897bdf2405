#include "gui/look/trial_cell.h"

#include "gui/look/display.h"
#include "gui/look/flat_style.h"
#include "gui/look/icons.h"

#include <QMouseEvent>
#include <QPainter>
#include <QToolTip>

namespace thresher::gui {
namespace {

constexpr int markSide = 18;
constexpr int idStart = (2 * markSide) + 24;

/// The eye is the first, and the star the second.
QRect markIn(const QRect& cell, int place) {
    return {cell.left() + 3 + (place * markSide), cell.top(), markSide, cell.height()};
}

QString captionOf(const TrialCell::Face& face) {
    return (idText(face.trial) + "  " + textOf(face.marks.name).simplified()).trimmed();
}

} // namespace

TrialCell::TrialCell(QObject* parent, std::function<Face(int)> faceOf)
    : DenseDelegate(parent), m_faceOf(std::move(faceOf)) {}

void TrialCell::paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const {
    if (index.column() > 0) {
        DenseDelegate::paint(painter, option, index);
        return;
    }
    const Face face = m_faceOf(index.row());
    const TrialMarks& marks = face.marks;
    const QRect& cell = option.rect;
    option.widget->style()->drawPrimitive(QStyle::PE_PanelItemViewItem, &option, painter, option.widget);
    painter->save();
    const auto paintMark = [&](const QIcon& mark, const QRect& place, bool isSet) {
        painter->setOpacity(isSet ? 1 : 0.45);
        mark.paint(painter, place.adjusted(2, 0, -2, 0));
        painter->setOpacity(1);
    };
    paintMark(icon(marks.isHidden ? "eye-off" : "eye", &Theme::muted), markIn(cell, 0), marks.isHidden);
    paintMark(marks.isStarred ? icon("starred", &Theme::warning) : icon("star", &Theme::muted), markIn(cell, 1),
              marks.isStarred);
    paintPanel(*painter, QRectF(cell.left() + idStart - 16, cell.center().y() - 4, 10, 10),
               marks.isHidden ? QColor() : face.colour, marks.isHidden ? face.colour : QColor(), 5);
    const QRect room = cell.adjusted(idStart, 0, marks.notes.empty() ? -2 : -markSide, 0);
    const QString caption = option.fontMetrics.elidedText(captionOf(face), Qt::ElideRight, room.width());
    painter->setPen(marks.isHidden ? theme().muted : theme().text);
    painter->drawText(room, Qt::AlignVCenter, caption);
    if (!marks.notes.empty()) {
        paintMark(icon("file", &Theme::muted),
                  {room.left() + option.fontMetrics.horizontalAdvance(caption), cell.top(), markSide, cell.height()},
                  true);
    }
    painter->restore();
}

QSize TrialCell::sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const {
    QSize size = DenseDelegate::sizeHint(option, index);
    if (index.column() == 0) {
        const Face face = m_faceOf(index.row());
        size.setWidth(idStart + option.fontMetrics.horizontalAdvance(captionOf(face)) + 8 +
                      (face.marks.notes.empty() ? 0 : markSide));
    }
    return size;
}

bool TrialCell::helpEvent(QHelpEvent* event, QAbstractItemView* view, const QStyleOptionViewItem& option,
                          const QModelIndex& index) {
    constexpr qsizetype longestNotes = 600;
    if (index.column() != 0) {
        return DenseDelegate::helpEvent(event, view, option, index);
    }
    const Face face = m_faceOf(index.row());
    const QString notes = textOf(face.marks.notes);
    QStringList lines{nameText(face.trial), textOf(face.marks.name), listText(face.marks.tags),
                      notes.size() > longestNotes ? notes.first(longestNotes) + "…" : notes};
    if (markIn(option.rect, 0).contains(event->pos())) {
        lines = {face.marks.isHidden ? tr("Show in the charts") : tr("Hide from the charts")};
    } else if (markIn(option.rect, 1).contains(event->pos())) {
        lines = {face.marks.isStarred ? tr("Remove the star") : tr("Add a star")};
    }
    lines.removeAll(QString());
    QToolTip::showText(event->globalPos(), asToolTip(lines.join('\n')), view);
    return true;
}

bool TrialCell::editorEvent(QEvent* event, QAbstractItemModel* /*model*/, const QStyleOptionViewItem& option,
                            const QModelIndex& index) {
    const auto* mouse = dynamic_cast<QMouseEvent*>(event);
    if (mouse == nullptr || mouse->button() != Qt::LeftButton || index.column() != 0) {
        return false;
    }
    const bool isOnEye = markIn(option.rect, 0).contains(mouse->pos());
    const bool isOnStar = markIn(option.rect, 1).contains(mouse->pos());
    if (const Face face = m_faceOf(index.row()); event->type() != QEvent::MouseButtonRelease && isOnEye) {
        Q_EMIT hidingWanted(face.trial, !face.marks.isHidden);
    } else if (event->type() != QEvent::MouseButtonRelease && isOnStar) {
        Q_EMIT starWanted(face.trial, !face.marks.isStarred);
    }
    return isOnEye || isOnStar;
}

} // namespace thresher::gui
