#include "gui/pages/comparison/side_by_side_model.h"

#include "gui/look/display.h"
#include "gui/look/icons.h"

namespace thresher::gui {
namespace {

QFont boldBodyFont() {
    QFont font = fontFor(TextRole::Body);
    font.setBold(true);
    return font;
}

QVariant dataOfName(const SideBySide::Row& row, int role) {
    switch (role) {
    case Qt::DisplayRole:
        return row.label().simplified();
    case Qt::FontRole:
        return row.cells.empty() ? boldBodyFont() : QVariant();
    case Qt::ToolTipRole:
        if (!row.smallerIsBetter) {
            return asToolTip(row.name);
        }
        return asToolTip(row.name + '\n' +
                         (*row.smallerIsBetter ? SideBySideModel::tr("Smaller is better")
                                               : SideBySideModel::tr("Larger is better")));
    default:
        return {};
    }
}

QVariant dataOfCell(const SideBySide::Cell& cell, int role) {
    constexpr qsizetype longest = 2000;
    const QString text = cell.text.isEmpty() ? "–" : cell.text.left(longest);
    switch (role) {
    case Qt::DisplayRole:
        return text.simplified() + (cell.change.isEmpty() ? "" : "  (" + cell.change + ')');
    case Qt::ToolTipRole:
        return asToolTip(cell.isBest ? SideBySideModel::tr("%1 is the best").arg(text) : cell.text.left(longest));
    case Qt::FontRole:
        return cell.isBest ? boldBodyFont() : QVariant();
    case Qt::ForegroundRole:
        if (cell.isBest) {
            return theme().good;
        }
        return cell.text.isEmpty() ? theme().muted : QVariant();
    case Qt::BackgroundRole:
        return cell.differs ? blend(theme().surface, theme().warning, 0.18) : QVariant();
    default:
        return {};
    }
}

} // namespace

void SideBySideModel::setSheet(SideBySide sheet, const std::vector<ComparedTrial>& trials) {
    decltype(m_heads) heads;
    std::ranges::for_each(trials, [&](const ComparedTrial& one) { heads.emplace_back(one.name, one.colour); });
    if (heads == m_heads &&
        std::ranges::equal(sheet.rows, m_sheet.rows, {}, &SideBySide::Row::name, &SideBySide::Row::name)) {
        m_sheet = std::move(sheet);
        if (rowCount() > 0) {
            Q_EMIT dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
        }
        return;
    }
    beginResetModel();
    m_sheet = std::move(sheet);
    m_heads = std::move(heads);
    endResetModel();
}

int SideBySideModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(m_sheet.rows.size());
}

int SideBySideModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(m_heads.size()) + 1;
}

QVariant SideBySideModel::data(const QModelIndex& index, int role) const {
    const SideBySide::Row& row = m_sheet.rows.at(index.row());
    if (row.cells.empty() && role == Qt::BackgroundRole) {
        return blend(theme().surface, theme().line, 0.5);
    }
    if (index.column() == 0) {
        return dataOfName(row, role);
    }
    return row.cells.empty() ? QVariant() : dataOfCell(row.cells.at(index.column() - 1), role);
}

QVariant SideBySideModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal || section < 1 || section >= columnCount()) {
        return {};
    }
    const auto& [name, colour] = m_heads.at(section - 1);
    switch (role) {
    case Qt::DisplayRole:
        return name;
    case Qt::ToolTipRole:
        return asToolTip(name);
    case Qt::DecorationRole:
        return dotIcon(colour);
    default:
        return {};
    }
}

} // namespace thresher::gui
