#include "gui/pages/experiments/experiments_page.h"

#include "gui/look/display.h"
#include "gui/look/floating_notices.h"
#include "gui/look/placeholder.h"
#include "gui/pages/experiments/experiment_table.h"
#include "gui/pages/experiments/trash_dialog.h"
#include "gui/pages/shared/experiment_actions.h"

#include <QCheckBox>
#include <QComboBox>
#include <QLineEdit>
#include <QMenu>

namespace thresher::gui {
namespace {

/// Among the states to filter by.
constexpr const char* withProblems = "problems";

} // namespace

ExperimentsPage::ExperimentsPage(AppContext& app, ExperimentActions& actions, QAction* open)
    : m_app(app), m_actions(actions), m_open(open), m_view(new ViewState(app.session(), this)),
      m_found(new ExperimentSearch(app.experiments(), this)), m_table(new ExperimentTable(app, *m_found, *m_view)),
      m_count(new LineLabel(TextRole::Caption)),
      m_search(makeSearchField(tr("Search"), tr("Search names, labels and notes"))), m_state(makeChoice(tr("State"))),
      m_project(makeChoice(tr("Project"))), m_archived(new QCheckBox(tr("Show archived"))),
      m_trials(makeAction(this, tr("Show their trials"), "table",
                          [this] {
                              const std::vector<ExperimentId> selected = m_table->selected();
                              Q_EMIT trialsWanted(selected.empty() ? m_table->listed() : selected);
                          })),
      m_compare(
          makeAction(this, tr("Compare their best trials"), "compare", [this] { m_app.compare(bestOfSelected()); })),
      m_outcome(new NoticeBar), m_placeholder(new Placeholder(m_table)) {
    m_table->addActions({m_trials, m_compare});
    m_table->addActions(actions.all());
    layOutPage(*this, {row({makeTag(TextRole::Title, tr("Experiments")),
                            {m_count, 1},
                            makeButton(m_trials),
                            makeButton(m_compare),
                            makeButton(open)}),
                       makeFilters(),
                       {m_table, 1}});
    new FloatingNotices(this, {m_outcome});
    connect(m_table->selectionModel(), &QItemSelectionModel::selectionChanged, this, &ExperimentsPage::refresh);
    connect(m_table, &QTreeView::activated, this,
            [this](const QModelIndex& index) { Q_EMIT m_app.experimentWanted(m_found->at(index).id); });
    connect(&app, &AppContext::experimentsChanged, this, &ExperimentsPage::refresh);
    connect(&actions, &ExperimentActions::changedMany, this, &ExperimentsPage::showOutcome);
    connect(m_view, &ViewState::replaced, this, &ExperimentsPage::applyFilter);
    connect(m_view, &ViewState::changed, this, &ExperimentsPage::applyFilter);
    m_view->open({"experiments"});
}

QLayout* ExperimentsPage::makeFilters() {
    m_state->addItem(tr("All states"), QString());
    m_state->addItem(tr("With problems"), withProblems);
    using enum ExperimentState;
    for (const ExperimentState state : {Active, Paused, Completed, Canceled, Failed}) {
        m_state->addItem(textOf(state), textOf(nameOf(state)));
    }
    m_project->setMaximumWidth(fontMetrics().averageCharWidth() * 30);
    connect(m_search, &QLineEdit::textChanged, this,
            [this](const QString& text) { m_view->set("search", text.toStdString()); });
    connect(m_archived, &QCheckBox::toggled, this, [this](bool isOn) { m_view->set("archived", isOn); });
    connect(m_state, &QComboBox::activated, this,
            [this] { m_view->set("state", m_state->currentData().toString().toStdString()); });
    connect(m_project, &QComboBox::activated, this, [this](int index) {
        m_view->set("project", index == 0 ? Json() : Json(m_project->currentData().toString().toStdString()));
    });
    auto* changes = new QMenu(this);
    changes->addActions(m_actions.ofMany());
    m_change = makeButton(tr("Change…"), "check",
                          [this, changes] { changes->popup(m_change->mapToGlobal(m_change->rect().bottomLeft())); });
    m_change->setToolTip(tr("Pause, archive, label, move or delete the selected experiments"));
    auto* columns = new QMenu(this);
    columns->addActions(m_table->columnSwitches());
    return row({{m_search, 1},
                m_state,
                m_project,
                m_archived,
                m_change,
                makeButton(tr("Trash…"), "trash", [this] { (new TrashDialog(m_app, this))->open(); }),
                makeMenuButton(tr("Columns"), columns)});
}

void ExperimentsPage::showEvent(QShowEvent* /*event*/) {
    m_outcome->hide();
    refresh();
}

void ExperimentsPage::applyFilter() {
    const auto state = m_view->get<std::string>("state");
    ExperimentSearch::Filter filter{.text = textOf(m_view->get<std::string>("search")),
                                    .needsProblem = state == withProblems,
                                    .showsArchived = m_view->get("archived", false)};
    const auto names = enumNames(ExperimentState{});
    if (const auto* name = std::ranges::find(names, state); name != names.end()) {
        filter.state = static_cast<ExperimentState>(name - names.begin());
    }
    if (const auto project = m_view->get<Json>("project"); project.is_string()) {
        filter.project = project.get<std::string>();
    }
    if (m_search->text() != filter.text) {
        m_search->setText(filter.text);
    }
    m_archived->setChecked(filter.showsArchived);
    m_state->setCurrentIndex(std::max(0, m_state->findData(textOf(state))));
    m_found->setFilter(std::move(filter));
    refresh();
}

void ExperimentsPage::showProjects() {
    const auto chosen = m_view->get<Json>("project");
    const QString name = chosen.is_string() ? textOf(chosen.get<std::string>()) : QString();
    QStringList projects = m_app.experiments().projects();
    // A filter stays in sight after its project's last experiment has left.
    if (!name.isEmpty() && !projects.contains(name)) {
        projects << name;
    }
    if (m_project->count() == 0 || m_project->property("projects").toStringList() != projects) {
        m_project->setProperty("projects", projects);
        m_project->clear();
        m_project->addItems({tr("All projects"), tr("No project")});
        std::ranges::for_each(projects,
                              [this](const QString& project) { m_project->addItem(project.simplified(), project); });
    }
    m_project->setCurrentIndex(chosen.is_string() ? 2 + static_cast<int>(projects.indexOf(name)) : 0);
}

void ExperimentsPage::refresh() {
    if (!isVisible()) {
        return;
    }
    const std::vector<ExperimentId> selected = m_table->selected();
    m_actions.setTargets(selected);
    m_change->setEnabled(!selected.empty());
    m_compare->setEnabled(!bestOfSelected().empty());
    m_trials->setEnabled(m_found->rowCount() > 0);
    const QString listed = tr("%n listed", nullptr, m_found->rowCount());
    m_count->setText(
        selected.empty() ? listed : listed + "  ·  " + tr("%n selected", nullptr, static_cast<int>(selected.size())));
    showProjects();
    if (m_found->rowCount() > 0) {
        m_placeholder->hide();
    } else if (!m_app.experiments().all().empty()) {
        m_placeholder->showMessage("search", tr("No experiment matches"), {}, tr("Show all experiments"), [this] {
            std::ranges::for_each(std::array{"search", "state", "project"},
                                  [this](const char* key) { m_view->set(key, {}); });
            m_view->set("archived", true);
        });
    } else if (m_app.isAttached()) {
        m_placeholder->showMessage("flask", tr("No experiments yet"),
                                   tr("Drop a project's folder or a config on this window to begin."), m_open->text(),
                                   [this] { m_open->trigger(); });
    } else {
        m_placeholder->showLoading();
    }
}

void ExperimentsPage::showOutcome(const BulkOutcome& outcome) {
    // The window itself tells of a deletion, and offers to undo it.
    const bool isTold = outcome.isDeletion && outcome.refused.empty();
    m_outcome->report(isTold ? QString() : outcome.summary(m_app.experiments()),
                      outcome.refused.empty() ? NoticeBar::Tone::Good : NoticeBar::Tone::Warning);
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
