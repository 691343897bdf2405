#include "gui/pages/media/sheet_view.h"

#include "gui/look/display.h"
#include "gui/look/tables.h"

#include <QHeaderView>

#include <numeric>

namespace thresher::gui {

class SheetView::Model : public QAbstractTableModel {
public:
    using QAbstractTableModel::QAbstractTableModel;

    [[nodiscard]] const Sheet& sheet() const { return std::get<Sheet>(m_content->body); }

    void setContent(const SharedContent& content) {
        beginResetModel();
        m_content = content;
        unsort();
        endResetModel();
    }

    [[nodiscard]] int rowCount(const QModelIndex& parent) const override {
        return parent.isValid() ? 0 : static_cast<int>(m_order.size());
    }
    [[nodiscard]] int columnCount(const QModelIndex& /*parent*/) const override {
        return static_cast<int>(sheet().columns.size());
    }

    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override {
        constexpr qsizetype longestCell = 200;
        constexpr qsizetype longestTip = 2000;
        const Sheet::Cell& cell = cellAt(m_order[index.row()], index.column());
        switch (role) {
        case Qt::DisplayRole:
            return cell.text.left(longestCell).simplified();
        case Qt::ToolTipRole:
            return cell.number ? QString() : asToolTip(cell.text.left(longestTip));
        case Qt::TextAlignmentRole:
            return alignmentOf(cell);
        default:
            return {};
        }
    }

    [[nodiscard]] QVariant headerData(int section, Qt::Orientation /*orientation*/, int role) const override {
        if (role == Qt::TextAlignmentRole && !m_order.empty()) {
            return alignmentOf(cellAt(0, section));
        }
        return role == Qt::DisplayRole ? sheet().columns.value(section).left(60).simplified() : QVariant();
    }

    /// Numbers, then words, then empty cells, whichever way it goes.
    void sort(int column, Qt::SortOrder order) override {
        beginResetModel();
        unsort();
        const auto isBefore = [&](std::size_t oneRow, std::size_t otherRow) {
            const Sheet::Cell& one = cellAt(oneRow, column);
            const Sheet::Cell& other = cellAt(otherRow, column);
            const auto classOf = [](const Sheet::Cell& cell) { return std::pair(!cell.number, cell.text.isEmpty()); };
            if (classOf(one) != classOf(other)) {
                return classOf(one) < classOf(other);
            }
            const auto [low, high] = order == Qt::AscendingOrder ? std::pair(&one, &other) : std::pair(&other, &one);
            return low->number ? low->number < high->number : low->text.compare(high->text, Qt::CaseInsensitive) < 0;
        };
        if (column >= 0) {
            std::ranges::stable_sort(m_order, isBefore);
        }
        endResetModel();
    }

private:
    static QVariant alignmentOf(const Sheet::Cell& cell) {
        return QVariant::fromValue(Qt::AlignVCenter | (cell.number ? Qt::AlignRight : Qt::AlignLeft));
    }

    [[nodiscard]] const Sheet::Cell& cellAt(std::size_t row, int column) const {
        static const Sheet::Cell missing;
        const std::vector<Sheet::Cell>& cells = sheet().rows[row];
        return column < std::ssize(cells) ? cells[column] : missing;
    }

    void unsort() {
        m_order.resize(sheet().rows.size());
        std::iota(m_order.begin(), m_order.end(), 0);
    }

    SharedContent m_content = std::make_shared<const Content>(Content{Sheet{}});
    std::vector<std::size_t> m_order;
};

SheetView::SheetView() : m_model(new Model(this)) {
    setUpTable(*this, tr("Table"));
    setModel(m_model);
    setFrameShape(QFrame::NoFrame);
    setSelectionMode(ExtendedSelection);
    header()->setStretchLastSection(false);
    header()->setSortIndicator(-1, Qt::AscendingOrder);
    header()->setSortIndicatorClearable(true);
    setSortingEnabled(true);
}

void SheetView::setSheet(const SharedContent& content) {
    const bool isAlike = std::get<Sheet>(content->body).columns == m_model->sheet().columns;
    m_model->setContent(content);
    sortByColumn(isAlike ? header()->sortIndicatorSection() : -1, header()->sortIndicatorOrder());
    const int widest = std::max(fontMetrics().averageCharWidth() * 16, parentWidget()->width() / 2);
    for (int place = 0; place < header()->count(); ++place) {
        const int wanted = std::min(sizeHintForColumn(place) + 12, widest);
        setColumnWidth(place, std::max({wanted, header()->sectionSizeHint(place)}));
    }
}

} // namespace thresher::gui
