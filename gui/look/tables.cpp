#include "gui/look/tables.h"

#include "common/serial/csv.h"
#include "gui/look/display.h"
#include "gui/look/flat_style.h"
#include "gui/look/widgets.h"

#include <QApplication>
#include <QClipboard>
#include <QHeaderView>
#include <QPainter>

namespace thresher::gui {
namespace {

void copyRows(const QTreeView& table) {
    QModelIndexList rows = table.selectionModel()->selectedRows();
    std::ranges::sort(rows, {}, &QModelIndex::row);
    QString text;
    for (const QModelIndex& first : rows) {
        QStringList cells;
        for (int column = 0; column < table.model()->columnCount(); ++column) {
            const QString cell = first.siblingAtColumn(column).data().toString().simplified();
            bool isNumber = false;
            QLocale().toDouble(cell, &isNumber);
            cells << (isNumber ? cell : textOf(csvText(cell.toStdString())));
        }
        text += cells.join('\t') + '\n';
    }
    QApplication::clipboard()->setText(text);
}

} // namespace

void setUpTable(QTreeView& table, const QString& name) {
    table.setAccessibleName(name);
    table.setRootIsDecorated(false);
    table.setUniformRowHeights(true);
    table.setAlternatingRowColors(true);
    table.setAllColumnsShowFocus(true);
    table.setIconSize({16, 16});
    table.setContextMenuPolicy(Qt::ActionsContextMenu);
    table.header()->setResizeContentsPrecision(50);
    // Columns grow from here as they are filled.
    table.header()->setDefaultSectionSize(40);
    QAction* copy = makeAction(
        &table, QCoreApplication::translate("Widgets", "Copy"), "copy", [&table] { copyRows(table); },
        QKeySequence::Copy);
    copy->setShortcutContext(Qt::WidgetShortcut);
    table.addAction(copy);
}

QTreeWidget* makeListing(const QString& name, const QStringList& columns) {
    auto* table = new QTreeWidget;
    setUpTable(*table, name);
    table->setHeaderLabels(columns);
    table->header()->resizeSections(QHeaderView::ResizeToContents);
    return table;
}

void widenFirstColumn(QTreeWidget& table) {
    table.header()->setStretchLastSection(false);
    table.header()->setSectionResizeMode(0, QHeaderView::Stretch);
    table.header()->setSectionResizeMode(table.columnCount() - 1, QHeaderView::ResizeToContents);
}

QTreeWidgetItem* setListingRow(QTreeWidget& table, int row, const QStringList& cells, const QIcon& mark) {
    QTreeWidgetItem* item = row < table.topLevelItemCount() ? table.topLevelItem(row) : new QTreeWidgetItem(&table);
    const QFontMetrics metrics = table.fontMetrics();
    const int widest = metrics.averageCharWidth() * 48;
    for (int column = 0; column < cells.size(); ++column) {
        item->setText(column, cells[column].simplified());
        const int wanted = metrics.horizontalAdvance(item->text(column)) + (column == 0 ? 56 : 26);
        const bool isLast = column + 1 == table.columnCount();
        item->setToolTip(column, isLast || wanted > widest ? asToolTip(cells[column]) : QString());
        if (!isLast) {
            table.setColumnWidth(column, std::max({std::min(wanted, widest), table.columnWidth(column),
                                                   table.header()->sectionSizeHint(column)}));
        }
    }
    item->setIcon(0, mark);
    return item;
}

void trimListing(QTreeWidget& table, int rows) {
    while (table.topLevelItemCount() > rows) {
        delete table.takeTopLevelItem(table.topLevelItemCount() - 1);
    }
}

int currentRowOf(const QTreeWidget& table) {
    return table.currentIndex().row();
}

void BarDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const {
    QStyleOptionViewItem cell = option;
    initStyleOption(&cell, index);
    option.widget->style()->drawPrimitive(QStyle::PE_PanelItemViewItem, &cell, painter, option.widget);
    QRectF bar(option.rect.left() + 4, option.rect.center().y() - 2, barWidth - 12, 6);
    paintPanel(*painter, bar, theme().line, {}, 3);
    bar.setWidth(bar.width() * std::clamp(index.data(shareRole).toDouble(), 0.0, 1.0));
    const auto colour = index.data(colourRole).value<QColor>();
    paintPanel(*painter, bar, colour.isValid() ? colour : theme().accent, {}, 3);
    const QRect rest = option.rect.adjusted(barWidth, 0, 0, 0);
    painter->setPen(theme().text);
    painter->drawText(rest, Qt::AlignVCenter, option.fontMetrics.elidedText(cell.text, Qt::ElideRight, rest.width()));
}

} // namespace thresher::gui
