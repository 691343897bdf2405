#include "gui/pages/shared/experiment_actions.h"

#include "gui/look/display.h"
#include "gui/look/widgets.h"

namespace thresher::gui {
namespace {

using api::Action;

bool allows(const api::ExperimentView& experiment, Action action) {
    switch (action) {
    case Action::Pause:
        return experiment.state == ExperimentState::Active;
    case Action::Resume:
        return experiment.state == ExperimentState::Paused;
    case Action::Cancel:
        return experiment.state <= ExperimentState::Paused;
    case Action::Kill:
        return !hasEnded(experiment.state);
    case Action::Archive:
        return hasEnded(experiment.state) && !experiment.isArchived;
    case Action::Unarchive:
        return experiment.isArchived;
    case Action::Delete:
    case Action::Restore:
    case Action::Purge:
        break;
    }
    return hasEnded(experiment.state);
}

} // namespace

ExperimentActions::ExperimentActions(AppContext& app, QWidget* window)
    : QObject(window), m_app(app), m_window(window),
      m_fork(makeAction(
          this, tr("Fork"), "fork", [this] { Q_EMIT m_app.forkWanted(m_experiment); }, tr("Ctrl+K"))),
      m_download(makeAction(
          this, tr("Download…"), "download", [this] { Q_EMIT m_app.downloadWanted(m_experiment, m_trial, {}); },
          tr("Ctrl+D"))),
      m_runAgain(makeAction(this, tr("Run again…"), "play", [this] { Q_EMIT m_app.jobWanted(m_experiment); })),
      m_searchFromHere(makeAction(this, tr("Search from here"), "ladder",
                                  [this] { Q_EMIT m_app.searchFromJobWanted(m_experiment); })) {
    const auto change = [this](Action action, const QString& text, const QString& symbol,
                               const QKeySequence& keys = {}) {
        return m_changes[action] = makeAction(this, text, symbol, [this, action] { confirmAndApply(action); }, keys);
    };
    const auto separator = [this] {
        auto* line = new QAction(this);
        line->setSeparator(true);
        return line;
    };
    m_all = {change(Action::Pause, tr("Pause"), "pause", tr("Ctrl+P")),
             change(Action::Resume, tr("Resume"), "play", tr("Ctrl+R")),
             change(Action::Cancel, tr("Cancel…"), "stop"),
             change(Action::Kill, tr("Kill…"), "close"),
             separator(),
             m_runAgain,
             m_searchFromHere,
             m_fork,
             m_download,
             separator(),
             change(Action::Archive, tr("Archive"), "archive"),
             change(Action::Unarchive, tr("Unarchive"), "export"),
             change(Action::Delete, tr("Delete"), "trash")};
    connect(&app, &AppContext::experimentsChanged, this, &ExperimentActions::enable);
    enable();
}

void ExperimentActions::setTarget(std::optional<ExperimentId> experiment, std::optional<TrialId> trial) {
    m_experiment = experiment.value_or(ExperimentId{});
    m_trial = trial;
    enable();
}

void ExperimentActions::enable() {
    const api::ExperimentView* experiment = m_app.experiments().find(m_experiment);
    for (const auto& [action, item] : m_changes) {
        item->setEnabled(experiment != nullptr && allows(*experiment, action));
    }
    m_fork->setEnabled(experiment != nullptr);
    m_download->setEnabled(experiment != nullptr);
    for (QAction* ofJobs : {m_runAgain, m_searchFromHere}) {
        ofJobs->setEnabled(experiment != nullptr && experiment->isJob);
    }
}

void ExperimentActions::confirmAndApply(Action action) {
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
