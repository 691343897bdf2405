#include "gui/window/sidebar.h"

#include "gui/look/display.h"
#include "gui/look/flat_style.h"
#include "gui/look/theme.h"

#include <QDropEvent>
#include <QPainter>
#include <QStyledItemDelegate>

namespace thresher::gui {
namespace {

enum SidebarRole : std::uint16_t { PlaceRole = Qt::UserRole, BadgeRole, TakesBlocksRole };

class SidebarDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& /*index*/) const override {
        return {100, option.fontMetrics.height() + 18};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const QRect area = option.rect.adjusted(8, 1, -8, -1);
        QRect text = area.adjusted(10, 0, -8, 0);
        painter->setPen(theme().muted);
        if (index.data(PlaceRole).toString().isEmpty()) {
            painter->drawText(text.adjusted(0, 0, 0, -2), Qt::AlignBottom, index.data().toString());
            return;
        }
        const bool showsFocus = option.state.testFlags(QStyle::State_HasFocus | QStyle::State_KeyboardFocusChange);
        if (option.state.testAnyFlags(QStyle::State_Selected | QStyle::State_MouseOver)) {
            const bool isSelected = option.state.testFlag(QStyle::State_Selected);
            paintPanel(*painter, area,
                       blend(theme().sidebar, isSelected ? theme().accent : theme().text, isSelected ? 0.17 : 0.05),
                       showsFocus ? theme().accent : QColor());
        }
        index.data(Qt::DecorationRole).value<QIcon>().paint(painter, text.left(), text.top(), 18, text.height());
        const QString badge = index.data(BadgeRole).toString();
        painter->drawText(text, Qt::AlignRight | Qt::AlignVCenter, badge);
        text.adjust(26, 0, badge.isEmpty() ? 0 : -option.fontMetrics.horizontalAdvance(badge) - 6, 0);
        painter->setPen(theme().text);
        painter->drawText(text, Qt::AlignVCenter,
                          option.fontMetrics.elidedText(index.data().toString(), Qt::ElideMiddle, text.width()));
    }
};

} // namespace

Sidebar::Sidebar() {
    setAccessibleName(tr("Places"));
    setFrameShape(QFrame::NoFrame);
    setFixedWidth(fontMetrics().averageCharWidth() * 30);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setItemDelegate(new SidebarDelegate(this));
    setViewportMargins(0, 8, 0, 0);
    setAutoFillBackground(true);
    setBackgroundRole(QPalette::Base);
    viewport()->setAcceptDrops(true);
    setAcceptDrops(true);
    const auto colour = [this] {
        QPalette own;
        own.setColor(QPalette::Base, theme().sidebar);
        setPalette(own);
    };
    colour();
    onThemeChange(this, colour);
    m_holding.setSingleShot(true);
    connect(&m_holding, &QTimer::timeout, this, [this] { Q_EMIT placeChosen(m_heldOver); });
    // A click on the current one counts too: it leads back from a trial to its experiment.
    for (const auto signal : {&QListWidget::itemClicked, &QListWidget::itemActivated}) {
        connect(this, signal, this, [this](const QListWidgetItem* item) {
            if (const QString place = item->data(PlaceRole).toString(); !place.isEmpty()) {
                Q_EMIT placeChosen(place);
            }
        });
    }
}

void Sidebar::setEntries(const std::vector<Entry>& entries, const QString& current) {
    const bool hasMoved = std::exchange(m_current, current) != current || count() != std::ssize(entries);
    while (count() > std::ssize(entries)) {
        delete takeItem(count() - 1);
    }
    for (int row = 0; row < std::ssize(entries); ++row) {
        const Entry& entry = entries[row];
        QListWidgetItem* own = row < count() ? item(row) : new QListWidgetItem(this);
        own->setText(entry.text.simplified());
        own->setIcon(entry.icon);
        own->setToolTip(asToolTip(entry.text));
        own->setData(PlaceRole, entry.place);
        own->setData(BadgeRole, entry.badge);
        own->setData(TakesBlocksRole, entry.takesBlocks);
        own->setFlags(entry.place.isEmpty() ? Qt::NoItemFlags : Qt::ItemIsEnabled | Qt::ItemIsSelectable);
        // Not while the user walks the list with the arrow keys.
        if (entry.place == current && (hasMoved || !hasFocus())) {
            setCurrentItem(own);
        }
    }
}

void Sidebar::dragEnterEvent(QDragEnterEvent* event) {
    event->setAccepted(Block::from(event->mimeData()).has_value());
}

void Sidebar::dragMoveEvent(QDragMoveEvent* event) {
    const QModelIndex index = indexAt(event->position().toPoint());
    const QString place = index.data(TakesBlocksRole).toBool() ? index.data(PlaceRole).toString() : QString();
    if (std::exchange(m_heldOver, place) != place) {
        if (place.isEmpty()) {
            m_holding.stop();
        } else {
            m_holding.start(500);
        }
    }
    event->setDropAction(Qt::CopyAction);
    event->setAccepted(!place.isEmpty());
}

void Sidebar::dragLeaveEvent(QDragLeaveEvent* /*event*/) {
    m_holding.stop();
    m_heldOver.clear();
}

void Sidebar::dropEvent(QDropEvent* event) {
    m_holding.stop();
    if (const QString place = std::exchange(m_heldOver, {}); !place.isEmpty()) {
        event->setDropAction(Qt::CopyAction);
        event->accept();
        Q_EMIT blockDropped(place, *Block::from(event->mimeData()));
    }
}

} // namespace thresher::gui
