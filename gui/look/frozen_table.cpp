#include "gui/look/frozen_table.h"

#include "gui/look/slim_header.h"
#include "gui/look/tables.h"
#include "gui/look/theme.h"

#include <QGuiApplication>
#include <QMenu>
#include <QPainter>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QWheelEvent>

namespace thresher::gui {
namespace {

/// It leaves all scrolling to the table under it.
class FrontView : public QTreeView {
public:
    explicit FrontView(QTreeView& table) : QTreeView(&table), m_table(table) {
        setFrameShape(QFrame::NoFrame);
        setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        setAutoScroll(false);
        setFocusProxy(&table);
        hide();
    }

    void scrollTo(const QModelIndex& /*index*/, ScrollHint /*hint*/) override {}

protected:
    void wheelEvent(QWheelEvent* event) override { QCoreApplication::sendEvent(m_table.viewport(), event); }
    void paintEvent(QPaintEvent* event) override {
        QTreeView::paintEvent(event);
        QPainter(viewport()).fillRect(viewport()->width() - 1, 0, 1, viewport()->height(), theme().line);
    }

private:
    QTreeView& m_table;
};

} // namespace

QSize DenseDelegate::sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const {
    const int text = option.fontMetrics.horizontalAdvance(index.data().toString());
    return {text + 14 + (index.data(Qt::DecorationRole).isValid() ? 28 : 0), option.fontMetrics.height() + 6};
}

FrozenTable::FrozenTable(const QString& name, QAbstractItemModel& model) : m_front(new FrontView(*this)) {
    for (QTreeView* view : {static_cast<QTreeView*>(this), m_front}) {
        view->setHeader(new SlimHeader);
        setUpTable(*view, view == this ? name : tr("First columns"));
        view->setModel(&model);
        view->setSelectionMode(ExtendedSelection);
        view->setItemsExpandable(false);
        view->header()->setSectionsClickable(true);
        view->header()->setSortIndicator(-1, Qt::AscendingOrder);
        view->header()->setSortIndicatorShown(true);
    }
    m_front->setSelectionModel(selectionModel());
    m_front->setContextMenuPolicy(Qt::CustomContextMenu);
    setDelegate(new DenseDelegate(this));
    setSortingEnabled(true);
    linkHeaders();
    connect(m_front, &QTreeView::activated, this, &QTreeView::activated);
    connect(m_front, &QWidget::customContextMenuRequested, this, [this](const QPoint& at) {
        auto* menu = new QMenu(this);
        menu->setAttribute(Qt::WA_DeleteOnClose);
        menu->addActions(actions());
        menu->popup(m_front->viewport()->mapToGlobal(at));
    });
    const auto follow = [this] { m_front->verticalScrollBar()->setValue(verticalScrollBar()->value()); };
    connect(verticalScrollBar(), &QScrollBar::valueChanged, this, follow);
    connect(m_front->verticalScrollBar(), &QScrollBar::rangeChanged, this, follow);
    connect(horizontalScrollBar(), &QScrollBar::valueChanged, this, &FrozenTable::placeFront);
}

void FrozenTable::linkHeaders() {
    header()->setStretchLastSection(true);
    header()->setSectionsMovable(true);
    header()->setFirstSectionMovable(false);
    for (const auto& [one, other] : {std::pair{header(), m_front->header()}, {m_front->header(), header()}}) {
        connect(one, &QHeaderView::sortIndicatorChanged, other, &QHeaderView::setSortIndicator);
        connect(one, &QHeaderView::sectionResized, this, [this, one, other](int section, int /*old*/, int width) {
            if (section < m_frozen && (one == header() || (m_front->isVisible() && !m_isFitting))) {
                other->resizeSection(section, width);
            }
        });
        connect(static_cast<SlimHeader*>(one), &SlimHeader::widthChosen, this, &FrozenTable::widthChosen);
        connect(one, &QWidget::customContextMenuRequested, this, [this, one](const QPoint& at) {
            Q_EMIT headerMenuWanted(one->logicalIndexAt(at), one->viewport()->mapToGlobal(at));
        });
    }
    connect(header(), &QHeaderView::sectionMoved, this, [this](int /*section*/, int from, int to) {
        if (!m_isFitting) {
            {
                const QScopedValueRollback fitting(m_isFitting, true);
                header()->moveSection(to, from);
            }
            Q_EMIT columnMoved(from, std::max(1, to));
        }
    });
}

void FrozenTable::setFrozenColumns(int count) {
    m_frozen = count;
    placeFront();
}

void FrozenTable::setDelegate(QAbstractItemDelegate* delegate) {
    setItemDelegate(delegate);
    m_front->setItemDelegate(delegate);
}

void FrozenTable::fitColumns(const std::map<int, int>& chosen, bool mayShrink) {
    constexpr int measuredRows = 40;
    // Not while the user drags a column's edge.
    if (!mayShrink && QGuiApplication::mouseButtons() != Qt::NoButton) {
        return;
    }
    const int top = std::max(0, indexAt({0, 0}).row());
    const int end = std::min(model()->rowCount(), top + measuredRows);
    QStyleOptionViewItem option;
    initViewItemOption(&option);
    for (int column = 0; column < model()->columnCount(); ++column) {
        const bool isLast = column + 1 == model()->columnCount();
        int width = 0;
        for (int row = top; row < end; ++row) {
            width = std::max(width, itemDelegate()->sizeHint(option, model()->index(row, column)).width());
        }
        width = std::min(width, fontMetrics().averageCharWidth() * (isLast ? 110 : 36));
        // The last column is stretched, so its present width says nothing.
        width = std::max({width, header()->sectionSizeHint(column), mayShrink || isLast ? 0 : columnWidth(column)});
        setColumnWidth(column, chosen.contains(column) ? std::clamp(chosen.at(column), 32, 2000) : width);
    }
}

void FrozenTable::repaintRows() {
    viewport()->update();
    m_front->viewport()->update();
}

void FrozenTable::scrollTo(const QModelIndex& index, ScrollHint hint) {
    const int sideways = horizontalScrollBar()->value();
    QTreeView::scrollTo(index, hint);
    horizontalScrollBar()->setValue(sideways);
}

void FrozenTable::updateGeometries() {
    QTreeView::updateGeometries();
    placeFront();
}

void FrozenTable::placeFront() {
    const QScopedValueRollback fitting(m_isFitting, true);
    int width = 0;
    // They must leave room for the columns that scroll.
    for (int column = 0;
         column < std::min(m_frozen, header()->count()) && width + columnWidth(column) < viewport()->width() * 2 / 3;
         ++column) {
        m_front->setColumnWidth(column, columnWidth(column));
        width += columnWidth(column);
    }
    m_front->setDragDropMode(dragDropMode());
    m_front->setGeometry(frameWidth(), frameWidth(), width, header()->height() + viewport()->height());
    m_front->setVisible(width > 0 && horizontalScrollBar()->value() > 0);
    m_front->raise();
}

} // namespace thresher::gui
