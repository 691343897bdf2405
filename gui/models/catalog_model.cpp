#include "gui/models/catalog_model.h"

#include "gui/look/display.h"
#include "gui/look/theme.h"

namespace thresher::gui {
namespace {

struct CatalogOrder {
    api::TrialColumn column;
    bool isDescending = true;
    THRESHER_FIELDS(CatalogOrder, column, isDescending)
};

} // namespace

CatalogModel::CatalogModel(TrialCatalog& catalog, const ExperimentModel& experiments, ViewState& view, QObject* parent)
    : QAbstractTableModel(parent), m_catalog(catalog), m_experiments(experiments), m_view(view) {
    connect(&catalog, &TrialCatalog::emptied, this, [this] {
        Q_EMIT aboutToRefresh();
        setRows({});
        Q_EMIT refreshed(false);
    });
    connect(&catalog, &TrialCatalog::loaded, this, &CatalogModel::refresh);
    connect(&view, &ViewState::replaced, this, &CatalogModel::refresh);
}

void CatalogModel::chooseColumns(const std::vector<api::TrialColumn>& columns) {
    m_view.set("columns", columns.empty() ? Json() : Json(columns));
    refresh();
}

void CatalogModel::alsoLoad(const std::set<api::TrialColumn>& columns) {
    if (std::exchange(m_alsoLoaded, columns) != columns) {
        refresh();
    }
}

QString CatalogModel::filterText() const {
    return textOf(m_view.get<std::string>("filter"));
}

void CatalogModel::setFilterText(const QString& text) {
    m_view.set("filter", text.toStdString());
    refresh();
}

std::pair<int, Qt::SortOrder> CatalogModel::order() const {
    const auto order = m_view.get<CatalogOrder>("order");
    const auto column = std::ranges::find(m_columns, order.column);
    return {column == m_columns.end() ? -1 : static_cast<int>(column - m_columns.begin()),
            order.isDescending ? Qt::DescendingOrder : Qt::AscendingOrder};
}

void CatalogModel::sort(int column, Qt::SortOrder order) {
    if (column >= 0 && column < columnCount() && std::pair(column, order) != this->order()) {
        m_view.set("order", CatalogOrder{m_columns[column], order == Qt::DescendingOrder});
        refresh();
    }
}

void CatalogModel::refresh() {
    auto columns = m_view.get<std::vector<api::TrialColumn>>("columns", usualColumns());
    std::erase(columns, api::TrialColumn{ColumnKind::Id});
    columns.insert(columns.begin(), {ColumnKind::Id});
    const auto order = m_view.get<CatalogOrder>("order");
    m_filter = TrialFilter(filterText(), m_catalog.titles());

    std::set<api::TrialColumn> wanted = m_alsoLoaded;
    wanted.insert({order.column, {ColumnKind::Name}, {ColumnKind::Starred}, {ColumnKind::Hidden}});
    wanted.insert(columns.begin(), columns.end());
    for (const FilterTerm& term : m_filter.terms()) {
        wanted.insert(term.columns.begin(), term.columns.end());
    }
    m_catalog.want(std::move(wanted));
    // The rows stay as they are until all that decides on them has come.
    if (!m_catalog.isComplete()) {
        return;
    }
    std::vector<std::size_t> rows = rowsMatching(m_catalog, m_filter, m_experiments);
    sortRows(rows, m_catalog, order.column, order.isDescending);

    Q_EMIT aboutToRefresh();
    const bool hasOtherColumns = columns != m_columns;
    if (hasOtherColumns) {
        beginResetModel();
        m_columns = std::move(columns);
        m_rows = std::move(rows);
        m_looks.resize(m_columns.size());
        endResetModel();
    } else {
        setRows(std::move(rows));
    }
    std::ranges::transform(m_columns, m_looks.begin(), [this](const auto& column) { return lookOf(column); });
    Q_EMIT headerDataChanged(Qt::Horizontal, 0, columnCount() - 1);
    Q_EMIT refreshed(hasOtherColumns);
}

void CatalogModel::setRows(std::vector<std::size_t> rows) {
    if (rows.size() == m_rows.size()) {
        m_rows = std::move(rows);
        return;
    }
    // A view takes time for each row that is removed, and none for a reset.
    beginResetModel();
    m_rows = std::move(rows);
    endResetModel();
}

Json CatalogModel::valueAt(int row, const api::TrialColumn& column) const {
    const Json value = m_catalog.at(m_rows.at(row), column);
    return column.kind == ColumnKind::Experiment && value.is_number()
               ? Json(m_experiments.labelOf(value.get<ExperimentId>()).toStdString())
               : value;
}

std::string CatalogModel::experimentNameAt(int row) const {
    return m_experiments.nameOf(m_catalog.at(m_rows.at(row), {ColumnKind::Experiment}).get<ExperimentId>())
        .toStdString();
}

int CatalogModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(m_rows.size());
}

int CatalogModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(m_columns.size());
}

QVariant CatalogModel::data(const QModelIndex& index, int role) const {
    const api::TrialColumn& column = m_columns.at(index.column());
    if (role == Qt::TextAlignmentRole) {
        return headerData(index.column(), Qt::Horizontal, role);
    }
    if (role == Qt::ForegroundRole && column.kind == ColumnKind::State) {
        const Json state = valueAt(index.row(), column);
        return state.is_string() ? QVariant(colourOfState(state.get<std::string>())) : QVariant();
    }
    if (role != Qt::DisplayRole && role != Qt::ToolTipRole) {
        return {};
    }
    const Json value = valueAt(index.row(), column);
    QString text = role == Qt::ToolTipRole ? exactCellText(column, value)
                                           : cellText(column, value, m_looks[index.column()].format);
    // Where experiments differ in what these are, each cell says it.
    const Json id = m_catalog.at(m_rows.at(index.row()), {ColumnKind::Experiment});
    if (const auto* experiment =
            text.isEmpty() || id.is_null() ? nullptr : m_experiments.find(id.get<ExperimentId>())) {
        if (column.kind == ColumnKind::Result && m_catalog.titles().objective.empty()) {
            text = textOf(experiment->metric).simplified() + "  " + text;
        } else if (column.kind == ColumnKind::Steps && experiment->axis != m_catalog.titles().axis) {
            text = stepsTitle(experiment->axis) + "  " + text;
        }
    }
    return role == Qt::ToolTipRole ? asToolTip(text) : text;
}

QVariant CatalogModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal || section < 0 || section >= columnCount()) {
        return {};
    }
    switch (role) {
    case Qt::DisplayRole:
        return m_catalog.titles().titleOf(m_columns[section]);
    case Qt::ToolTipRole:
        return kindText(m_columns[section]);
    case Qt::TextAlignmentRole:
        return QVariant::fromValue(Qt::AlignVCenter | (m_looks[section].isNumeric ? Qt::AlignRight : Qt::AlignLeft));
    default:
        return {};
    }
}

std::vector<api::TrialColumn> CatalogModel::usualColumns() const {
    constexpr std::ptrdiff_t mostOfAKind = 12;
    using enum api::TrialColumn::Kind;
    const ColumnTitles& titles = m_catalog.titles();
    std::vector<api::TrialColumn> columns{{Id}, {Experiment}, {State}, {Result}, {Steps}};
    const std::vector<api::TrialColumn> all = titles.offered();
    const auto add = [&](const auto& suits) {
        const std::ptrdiff_t most = std::ssize(columns) + mostOfAKind;
        std::ranges::copy_if(all, std::back_inserter(columns),
                             [&](const api::TrialColumn& one) { return std::ssize(columns) < most && suits(one); });
    };
    add([](const auto& one) { return one.kind == Metric && one.group == validationGroup; });
    const std::size_t before = columns.size();
    add([](const auto& one) { return one.kind == Hyperparameter; });
    // Only their options tell jobs apart.
    add([hasNone = columns.size() == before](const auto& one) { return hasNone && one.kind == Option; });
    add([](const auto& one) {
        return one.kind == Metric && one.group != validationGroup && !isOfMachine(one.group, one.name);
    });
    columns.insert(columns.end(), {{Duration}, {Started}, {Server}, {Tags}});
    return columns;
}

CatalogModel::Look CatalogModel::lookOf(const api::TrialColumn& column) const {
    constexpr std::size_t mostSampled = 200;
    const api::Cells* cells = m_catalog.cellsOf(column);
    std::vector<double> sample;
    for (std::size_t at = 0; cells != nullptr && at < m_rows.size(); at += 1 + (m_rows.size() / mostSampled)) {
        if (!cells->otherAt(m_rows[at])) {
            sample.push_back(cells->numberAt(m_rows[at]));
        }
    }
    const bool isNumeric = !sample.empty() && column.kind > ColumnKind::State && column.kind != ColumnKind::Started;
    return {NumberFormat(std::move(sample)), isNumeric};
}

} // namespace thresher::gui
