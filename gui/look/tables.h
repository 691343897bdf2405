#pragma once

#include <QStyledItemDelegate>
#include <QTreeWidget>

namespace thresher::gui {

/// Makes tables behave alike: even rows, and Ctrl+C for the selected ones.
void setUpTable(QTreeView& table, const QString& name);

/// A table of a few rows, which `setListingRow` fills.
QTreeWidget* makeListing(const QString& name, const QStringList& columns);

/// Gives a listing's spare width to its first column, and not to its last.
void widenFirstColumn(QTreeWidget& table);
/// Rows are changed in place, so that selection and scrolling stay. Columns only grow, so they do not jump.
QTreeWidgetItem* setListingRow(QTreeWidget& table, int row, const QStringList& cells, const QIcon& mark = {});
void trimListing(QTreeWidget& table, int rows);
/// -1 for none.
int currentRowOf(const QTreeWidget& table);

/// Paints the share that a cell gives under `shareRole` as a bar, with its text beside that.
class BarDelegate : public QStyledItemDelegate {
public:
    static constexpr int shareRole = Qt::UserRole + 20;
    static constexpr int colourRole = Qt::UserRole + 21;
    static constexpr int barWidth = 72;

    using QStyledItemDelegate::QStyledItemDelegate;
    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
};

} // namespace thresher::gui
