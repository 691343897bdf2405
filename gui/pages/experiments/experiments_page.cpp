#include "gui/pages/experiments/experiments_page.h"

#include "gui/look/display.h"
#include "gui/look/placeholder.h"
#include "gui/look/tables.h"
#include "gui/pages/experiments/trash_dialog.h"
#include "gui/pages/shared/experiment_actions.h"

#include <QCheckBox>
#include <QHeaderView>
#include <QLineEdit>

namespace thresher::gui {

ExperimentsPage::ExperimentsPage(AppContext& app, ExperimentActions& actions, QAction* open)
    : m_app(app), m_actions(actions), m_open(open), m_found(new ExperimentSearch(app.experiments(), this)),
      m_table(new QTreeView), m_search(makeSearchField(tr("Search"), tr("Search names, labels and notes"))),
      m_archived(new QCheckBox(tr("Show archived"))),
      m_compare(
          makeAction(this, tr("Compare their best trials"), "compare", [this] { m_app.compare(bestOfSelected()); })),
      m_placeholder(new Placeholder(m_table)) {
    setUpTable(*m_table, tr("Experiments"));
    m_table->setModel(m_found);
    m_table->setSelectionMode(QAbstractItemView::ExtendedSelection);
    m_table->setSortingEnabled(true);
    m_table->sortByColumn(ExperimentModel::Id, Qt::DescendingOrder);
    m_table->setItemDelegateForColumn(ExperimentModel::Progress, new BarDelegate(this));
    m_table->addActions(actions.all());
    m_table->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    for (const auto& [column, letters] : {std::pair{ExperimentModel::Name, 32}, {ExperimentModel::Progress, 32}}) {
        m_table->header()->setSectionResizeMode(column, QHeaderView::Interactive);
        m_table->setColumnWidth(column, fontMetrics().averageCharWidth() * letters);
    }
    layOutPage(*this, {row({{makeTag(TextRole::Title, tr("Experiments")), 1}, makeButton(m_compare), makeButton(open)}),
                       row({{m_search, 1},
                            m_archived,
                            {},
                            makeButton(tr("Trash…"), "trash", [this] { (new TrashDialog(m_app, this))->open(); })}),
                       {m_table, 1}});
    const auto search = [this] {
        m_found->setSearch(m_search->text(), m_archived->isChecked());
        refresh();
    };
    connect(m_search, &QLineEdit::textChanged, this, search);
    connect(m_archived, &QCheckBox::toggled, this, search);
    connect(m_table->selectionModel(), &QItemSelectionModel::selectionChanged, this, &ExperimentsPage::refresh);
    connect(m_table, &QTreeView::activated, this,
            [this](const QModelIndex& index) { Q_EMIT m_app.experimentWanted(m_found->at(index).id); });
    connect(&app, &AppContext::experimentsChanged, this, &ExperimentsPage::refresh);
}

void ExperimentsPage::showEvent(QShowEvent* /*event*/) {
    refresh();
}

void ExperimentsPage::refresh() {
    if (!isVisible()) {
        return;
    }
    const QModelIndexList selected = m_table->selectionModel()->selectedRows();
    m_actions.setTarget(selected.size() == 1 ? std::optional(m_found->at(selected.front()).id) : std::nullopt);
    m_compare->setEnabled(!bestOfSelected().empty());
    if (m_found->rowCount() > 0) {
        m_placeholder->hide();
    } else if (!m_app.experiments().all().empty()) {
        m_placeholder->showMessage("search", tr("No experiment matches"), {}, tr("Show all experiments"), [this] {
            m_search->clear();
            m_archived->setChecked(true);
        });
    } else if (m_app.isAttached()) {
        m_placeholder->showMessage("flask", tr("No experiments yet"),
                                   tr("Drop a project's folder or a config on this window to begin."), m_open->text(),
                                   [this] { m_open->trigger(); });
    } else {
        m_placeholder->showLoading();
    }
}

std::vector<TrialId> ExperimentsPage::bestOfSelected() const {
    std::vector<TrialId> trials;
    for (const QModelIndex& index : m_table->selectionModel()->selectedRows()) {
        if (const auto best = m_found->at(index).bestTrial) {
            trials.push_back(*best);
        }
    }
    return trials;
}

} // namespace thresher::gui
