#include "gui/pages/shared/experiment_actions.h"

#include "gui/look/display.h"
#include "gui/look/widgets.h"
#include "gui/pages/shared/filing_dialogs.h"

namespace thresher::gui {

using api::Action;

ExperimentActions::ExperimentActions(AppContext& app, QWidget* window)
    : QObject(window), m_app(app), m_window(window),
      m_fork(makeAction(
          this, tr("Fork"), "fork", [this] { Q_EMIT m_app.forkWanted(m_experiment); }, tr("Ctrl+K"))),
      m_download(makeAction(
          this, tr("Download…"), "download", [this] { Q_EMIT m_app.downloadWanted(m_experiment, m_trial, {}); },
          tr("Ctrl+D"))),
      m_runAgain(makeAction(this, tr("Run again…"), "play", [this] { Q_EMIT m_app.jobWanted(m_experiment); })),
      m_searchFromHere(makeAction(this, tr("Search from here"), "ladder",
                                  [this] { Q_EMIT m_app.searchFromJobWanted(m_experiment); })),
      m_report(makeAction(this, tr("Report…"), "file", [this] { Q_EMIT m_app.reportWanted(m_experiment); })),
      m_tensorBoard(makeAction(this, tr("Open in TensorBoard"), "chart",
                               [this] { Q_EMIT m_app.tensorBoardWanted(m_experiment); })),
      m_move(makeAction(this, tr("Move to a project…"), "folder",
                        [this] { (new ProjectDialog(m_app.experiments(), m_targets, applier(), m_window))->open(); })),
      m_label(makeAction(this, tr("Label…"), "tag",
                         [this] { (new LabelsDialog(m_app.experiments(), m_targets, applier(), m_window))->open(); })) {
    const auto change = [this](Action action, const QString& text, const QString& symbol,
                               const QKeySequence& keys = {}) {
        return m_changes[action] = makeAction(this, text, symbol, [this, action] { confirmAndApply(action); }, keys);
    };
    const auto separator = [this] {
        auto* line = new QAction(this);
        line->setSeparator(true);
        return line;
    };
    const QList<QAction*> ofCourse{change(Action::Pause, tr("Pause"), "pause", tr("Ctrl+P")),
                                   change(Action::Resume, tr("Resume"), "play", tr("Ctrl+R")),
                                   change(Action::Cancel, tr("Cancel…"), "stop"),
                                   change(Action::Kill, tr("Kill…"), "close"), separator()};
    const QList<QAction*> ofOne{m_runAgain, m_searchFromHere, m_fork, m_download, m_report, m_tensorBoard, separator()};
    const QList<QAction*> ofFiling{m_move, m_label, change(Action::Archive, tr("Archive"), "archive"),
                                   change(Action::Unarchive, tr("Unarchive"), "export"),
                                   change(Action::Delete, tr("Delete"), "trash")};
    m_all = ofCourse + ofOne + ofFiling;
    m_ofMany = ofCourse + ofFiling;
    connect(&app, &AppContext::experimentsChanged, this, &ExperimentActions::enable);
    enable();
}

void ExperimentActions::setTarget(std::optional<ExperimentId> experiment, std::optional<TrialId> trial) {
    setTargets(experiment ? std::vector{*experiment} : std::vector<ExperimentId>());
    m_trial = trial;
}

void ExperimentActions::setTargets(std::vector<ExperimentId> experiments) {
    m_targets = std::move(experiments);
    m_experiment = m_targets.size() == 1 ? m_targets.front() : ExperimentId{};
    m_trial.reset();
    enable();
}

void ExperimentActions::applyToMany(const std::vector<ExperimentId>& experiments, Action action) {
    // A deleted experiment has left the model by the time that the outcome comes.
    std::map<ExperimentId, api::ExperimentView> deleted;
    for (const ExperimentId id : experiments) {
        if (const api::ExperimentView* one = m_app.experiments().find(id); one != nullptr && action == Action::Delete) {
            deleted[id] = *one;
        }
    }
    changeEach(
        m_app.session(), this, experiments,
        [action](Client& client, ExperimentId id) { client.call(api::ChangeExperiment{id, action}); },
        [this, action, deleted](BulkOutcome outcome) {
            for (const ExperimentId id : outcome.done) {
                if (deleted.contains(id)) {
                    Q_EMIT m_app.movedToTrash(deleted.at(id));
                }
            }
            outcome.isDeletion = action == Action::Delete;
            Q_EMIT changedMany(outcome);
        });
}

std::function<void(BulkRequest)> ExperimentActions::applier() {
    return [this, ids = m_targets](BulkRequest request) {
        changeEach(m_app.session(), this, ids, std::move(request),
                   [this, isOne = ids.size() == 1](const BulkOutcome& outcome) {
                       if (!isOne) {
                           Q_EMIT changedMany(outcome);
                       } else if (!outcome.refused.empty()) {
                           Q_EMIT m_app.session().refused(outcome.refused.front().second);
                       }
                   });
    };
}

void ExperimentActions::enable() {
    std::vector<const api::ExperimentView*> targets;
    std::ranges::transform(m_targets, std::back_inserter(targets),
                           [this](ExperimentId id) { return m_app.experiments().find(id); });
    std::erase(targets, nullptr);
    for (const auto& [action, item] : m_changes) {
        item->setEnabled(
            std::ranges::any_of(targets, [action](const auto* target) { return allows(*target, action); }));
    }
    m_move->setEnabled(!targets.empty());
    m_label->setEnabled(!targets.empty());
    const api::ExperimentView* experiment = m_app.experiments().find(m_experiment);
    for (QAction* ofOne : {m_fork, m_download, m_report, m_tensorBoard}) {
        ofOne->setEnabled(experiment != nullptr);
    }
    for (QAction* ofJobs : {m_runAgain, m_searchFromHere}) {
        ofJobs->setEnabled(experiment != nullptr && experiment->isJob);
    }
}

void ExperimentActions::confirmAndApply(Action action) {
    if (m_targets.size() > 1) {
        askAboutMany(m_app, m_window, m_targets, action,
                     [this, action](const std::vector<ExperimentId>& ids) { applyToMany(ids, action); });
        return;
    }
    const auto apply = [this, id = m_experiment, action] {
        m_app.session().request(api::ChangeExperiment{id, action}, this, [this](const api::ExperimentView& changed) {
            if (changed.expires) {
                Q_EMIT m_app.movedToTrash(changed);
            }
        });
    };
    const std::map<Action, std::pair<QString, QString>> questions{
        {Action::Cancel, {tr("Cancel “%1”? Its trials are asked to save and exit."), tr("Cancel it")}},
        {Action::Kill, {tr("Kill “%1”? Its trials end at once, without saving."), tr("Kill it")}}};
    const api::ExperimentView* experiment = m_app.experiments().find(m_experiment);
    if (action == Action::Pause && experiment != nullptr && experiment->cannotResume &&
        experiment->count(TrialState::Running) > 0) {
        confirm(m_window, textOf(Message{"experiment.cannot_resume"}), tr("Pause it"), apply);
    } else if (const auto question = questions.find(action); question != questions.end()) {
        confirm(m_window, question->second.first.arg(m_app.experiments().labelOf(m_experiment)),
                question->second.second, apply);
    } else {
        apply();
    }
}

} // namespace thresher::gui
