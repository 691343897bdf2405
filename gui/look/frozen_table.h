#pragma once

#include <QStyledItemDelegate>
#include <QTreeView>

#include <map>

namespace thresher::gui {

/// Rows that are hardly higher than their text.
class DenseDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;
    [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override;
};

/// A dense, sortable table whose first columns stay in place while the others scroll sideways. Its model sets numbers
/// and their titles flush right, by Qt::TextAlignmentRole, and its actions are its rows' menu.
class FrozenTable : public QTreeView {
    Q_OBJECT

public:
    FrozenTable(const QString& name, QAbstractItemModel& model);

    void setFrozenColumns(int count);
    /// For all columns.
    void setDelegate(QAbstractItemDelegate* delegate);
    /// Makes the columns as wide as the rows on screen need, or as `chosen` says. So that they do not jump while values
    /// change, they only shrink if they may.
    void fitColumns(const std::map<int, int>& chosen, bool mayShrink);
    void repaintRows();

    /// Only up and down.
    void scrollTo(const QModelIndex& index, ScrollHint hint = EnsureVisible) override;

Q_SIGNALS:
    /// The user has dragged a title, never the first. It is for the model to change its order.
    void columnMoved(int from, int to);
    void widthChosen(int column, int width);
    /// `column` is -1 beyond the last.
    void headerMenuWanted(int column, const QPoint& onScreen);

protected:
    void updateGeometries() override;

private:
    void linkHeaders();
    void placeFront();

    /// A second view of the first columns, which lies over this one while that is scrolled.
    QTreeView* m_front;
    int m_frozen = 1;
    bool m_isFitting = false;
};

} // namespace thresher::gui
