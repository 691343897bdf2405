#include "gui/pages/all_trials/catalog_table.h"

#include "gui/look/column_chooser.h"
#include "gui/look/trial_cell.h"
#include "gui/look/widgets.h"
#include "gui/pages/shared/mark_actions.h"

#include <QHeaderView>
#include <QScrollBar>

namespace thresher::gui {

CatalogTable::CatalogTable(AppContext& app, CatalogModel& model, ViewState& view)
    : FrozenTable(tr("All trials"), model), m_app(app), m_model(model), m_view(view),
      m_marks(new MarkActions(app.session(), this)),
      m_stop(makeAction(this, tr("Stop"), "stop", [this] { stopSelected(); })) {
    auto* cells = new TrialCell(this, [&model](int row) {
        const Json name = model.valueAt(row, {ColumnKind::Name});
        return TrialCell::Face{model.trialAt(row),
                               {.name = name.is_string() ? name.get<std::string>() : "",
                                .isStarred = model.valueAt(row, {ColumnKind::Starred}) == true,
                                .isHidden = model.valueAt(row, {ColumnKind::Hidden}) == true}};
    });
    setDelegate(cells);
    setFrozenColumns(2);
    connect(cells, &TrialCell::starWanted, this, [this](TrialId trial, bool is) { m_marks->star({trial}, is); });
    connect(cells, &TrialCell::hidingWanted, this, [this](TrialId trial, bool is) { m_marks->hide({trial}, is); });

    m_forSelection = {makeAction(this, tr("Compare"), "compare", [this] { m_app.compare(selectedTrials()); }),
                      makeAction(this, tr("Open in TensorBoard"), {},
                                 [this] { Q_EMIT m_app.tensorBoardOfTrialsWanted(selectedTrials()); })};
    addActions(m_forSelection + m_marks->all() + QList{m_stop});
    connect(this, &QTreeView::activated, this,
            [this](const QModelIndex& index) { Q_EMIT m_app.trialWanted(m_model.trialAt(index.row())); });
    connect(selectionModel(), &QItemSelectionModel::selectionChanged, this, &CatalogTable::updateActions);
    connect(&model, &CatalogModel::aboutToRefresh, this, &CatalogTable::keepPlace);
    connect(&model, &CatalogModel::refreshed, this, &CatalogTable::restorePlace);
    connect(this, &FrozenTable::headerMenuWanted, this, [this] { openChooser(header()); });
    connect(this, &FrozenTable::columnMoved, this, [this](int from, int to) {
        std::vector<api::TrialColumn> columns = m_model.columns();
        const api::TrialColumn moved = columns.at(from);
        columns.erase(columns.begin() + from);
        columns.insert(columns.begin() + to, moved);
        m_model.chooseColumns(columns);
    });
    connect(this, &FrozenTable::widthChosen, this, [this](int column, int width) {
        auto widths = m_view.get<std::map<api::TrialColumn, int>>("widths");
        widths[m_model.columns().at(column)] = width;
        m_view.set("widths", widths);
    });
    updateActions();
}

std::vector<TrialId> CatalogTable::selectedTrials() const {
    std::vector<TrialId> trials;
    std::ranges::transform(selectedRows(), std::back_inserter(trials), [&](int row) { return m_model.trialAt(row); });
    return trials;
}

void CatalogTable::openChooser(QWidget* anchor) {
    const ColumnTitles& titles = m_model.catalog().titles();
    ColumnChooser::pickMany(anchor, titles, titles.offered(), m_model.columns(),
                            [this](const ColumnChooser::Columns& chosen) { m_model.chooseColumns(chosen); });
}

std::vector<int> CatalogTable::selectedRows() const {
    std::vector<int> rows;
    for (const QItemSelectionRange& range : selectionModel()->selection()) {
        for (int row = range.top(); range.isValid() && row <= range.bottom(); ++row) {
            rows.push_back(row);
        }
    }
    std::ranges::sort(rows);
    return rows;
}

void CatalogTable::keepPlace() {
    // A catalog that starts afresh has lost its rows already.
    const bool hasRows = !m_model.catalog().trials().empty();
    const std::vector<TrialId> trials = hasRows ? selectedTrials() : std::vector<TrialId>();
    m_selected = {trials.begin(), trials.end()};
    m_current =
        hasRows && currentIndex().isValid() ? std::optional(m_model.trialAt(currentIndex().row())) : std::nullopt;
    m_scroll = {horizontalScrollBar()->value(), verticalScrollBar()->value()};
}

void CatalogTable::restorePlace(bool hasOtherColumns) {
    QItemSelection selection;
    const int count = m_selected.empty() && !m_current ? 0 : m_model.rowCount();
    for (int row = 0, first = 0; row < count; ++row) {
        if (m_model.trialAt(row) == m_current) {
            selectionModel()->setCurrentIndex(m_model.index(row, 0), QItemSelectionModel::NoUpdate);
        }
        if (!m_selected.contains(m_model.trialAt(row))) {
            first = row + 1;
        } else if (row + 1 == count || !m_selected.contains(m_model.trialAt(row + 1))) {
            selection.select(m_model.index(first, 0), m_model.index(row, m_model.columnCount() - 1));
        }
    }
    selectionModel()->select(selection, QItemSelectionModel::ClearAndSelect);
    const auto [sorted, direction] = m_model.order();
    header()->setSortIndicator(sorted, direction);
    const auto widths = m_view.get<std::map<api::TrialColumn, int>>("widths");
    std::map<int, int> chosen;
    for (int column = 0; column < m_model.columnCount(); ++column) {
        if (const auto width = widths.find(m_model.columns()[column]); width != widths.end()) {
            chosen[column] = width->second;
        }
    }
    executeDelayedItemsLayout();
    verticalScrollBar()->setValue(m_scroll.y());
    fitColumns(chosen, hasOtherColumns);
    horizontalScrollBar()->setValue(m_scroll.x());
    repaintRows();
    updateActions();
}

void CatalogTable::updateActions() {
    const std::vector<int> rows = selectedRows();
    const auto areAll = [&](ColumnKind kind) {
        return std::ranges::all_of(rows, [&](int row) { return m_model.valueAt(row, {kind}) == true; });
    };
    m_marks->setTrials(selectedTrials(), areAll(ColumnKind::Starred), areAll(ColumnKind::Hidden));
    for (QAction* action : m_forSelection) {
        action->setEnabled(!rows.empty());
    }
    m_stop->setEnabled(std::ranges::any_of(rows, [&](int row) {
        const Json state = m_model.valueAt(row, {ColumnKind::State});
        return state.is_string() && !hasEnded(state.get<TrialState>());
    }));
    Q_EMIT trialsSelected();
}

void CatalogTable::stopSelected() {
    std::vector<TrialId> trials;
    for (const int row : selectedRows()) {
        if (const Json state = m_model.valueAt(row, {ColumnKind::State});
            state.is_string() && !hasEnded(state.get<TrialState>())) {
            trials.push_back(m_model.trialAt(row));
        }
    }
    confirm(
        this,
        tr("Stop %n trial(s)? Each may save first, and its search goes on.", nullptr, static_cast<int>(trials.size())),
        tr("Stop"), [this, trials] {
            for (const TrialId trial : trials) {
                m_app.session().request(api::StopTrial{trial}, this);
            }
        });
}

} // namespace thresher::gui
