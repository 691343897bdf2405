#include "gui/pages/experiment/experiment_page.h"

#include "common/os/process.h"
#include "gui/look/display.h"
#include "gui/look/placeholder.h"
#include "gui/look/question_card.h"
#include "gui/pages/experiment/add_trial_dialog.h"
#include "gui/pages/experiment/crash_bar.h"
#include "gui/pages/experiment/experiment_details.h"
#include "gui/pages/experiment/experiment_notices.h"
#include "gui/pages/experiment/experiment_status.h"
#include "gui/pages/experiment/experiment_tabs.h"
#include "gui/pages/experiment/leaderboard_view.h"
#include "gui/pages/experiment/recheck_dialog.h"
#include "gui/pages/experiment/steer_dialog.h"
#include "gui/pages/shared/experiment_actions.h"

#include <QMenu>
#include <QProgressBar>
#include <QSplitter>

#include <numeric>

namespace thresher::gui {
namespace {

QString summaryOf(const api::ExperimentView& experiment) {
    QStringList parts{"#" + QString::number(numberOf(experiment.id)), ExperimentModel::stateText(experiment),
                      experiment.isJob ? ExperimentPage::tr("job")
                                       : textOf(experiment.searcher +
                                                (experiment.sampler == "random" ? "" : ", " + experiment.sampler)),
                      experiment.revision > 1 ? ExperimentPage::tr("revision %1").arg(experiment.revision) : QString()};
    static const std::string user = userName();
    parts << (experiment.project.empty() ? QString() : ExperimentPage::tr("project %1").arg(textOf(experiment.project)))
          << listText(experiment.labels) << (experiment.owner == user ? QString() : textOf(experiment.owner));
    parts.removeAll(QString());
    return parts.join("  ·  ");
}

} // namespace

ExperimentPage::ExperimentPage(AppContext& app, ExperimentActions& actions)
    : m_app(app), m_actions(actions), m_board(new Leaderboard(app.session(), this)),
      m_title(new LineLabel(TextRole::Title)), m_summary(new LineLabel(TextRole::Caption)),
      m_progressText(makeTag(TextRole::Caption)), m_progress(new QProgressBar),
      m_status(new ExperimentStatus(app, *m_board)), m_notices(new ExperimentNotices(app, *m_board, this)),
      m_question(new QuestionCard), m_views(new ExperimentTabs(app, *m_board)),
      m_trials(new LeaderboardView(app, *m_board)) {
    layOutPage(
        *this,
        {makeHeader(), m_question, {makeSplitter(Qt::Vertical, "experiment", {{m_views, 62}, {m_trials, 38}}), 1}});
    Session& session = app.session();
    connect(&session, &Session::attached, this, &ExperimentPage::load);
    connect(&session, &Session::changed, this, [this](const api::Changes& changes) { m_board->apply(changes.trials); });
    auto* header = new Refresher(session, this, 100, [this] { showExperiment(); });
    connect(&app, &AppContext::experimentsChanged, header, &Refresher::markStale);
    connect(&m_board->trials(), &TrialModel::rowsInserted, header, &Refresher::markStale);
    connect(m_board, &Leaderboard::selectionChanged, this, &ExperimentPage::showSelection);
    connect(m_trials, &LeaderboardView::narrowingWanted, this, &ExperimentPage::steer);
    connect(m_question, &QuestionCard::answered, this, [this](const std::string& assignment) {
        m_app.session().request(api::Reconfigure{m_id, {assignment}}, this);
    });
}

void ExperimentPage::setExperiment(ExperimentId id) {
    if (const api::ExperimentView* experiment = m_app.experiments().find(id);
        experiment != nullptr && std::exchange(m_id, id) != id) {
        m_board->reset(*experiment);
        load();
    }
    showExperiment();
    showSelection();
}

QLayout* ExperimentPage::makeHeader() {
    auto* more = new QMenu(this);
    more->addAction(icon("plus"), tr("Add a trial…"), this,
                    [this] { (new AddTrialDialog(m_app, *m_board, this))->open(); });
    more->addAction(icon("check"), tr("Recheck the best…"), this,
                    [this] { (new RecheckDialog(m_app, m_id, this))->open(); });
    more->addSeparator();
    more->addActions(m_actions.all());
    m_pause = makeButton(m_actions.action(api::Action::Pause));
    m_resume = makeButton(m_actions.action(api::Action::Resume));
    m_ofSearches =
        widgetOf(row({makeButton(tr("Steer…"), "sliders", [this] { steer(); }), makeButton(m_actions.fork())}));
    m_ofJobs = widgetOf(row({makeButton(m_actions.runAgain()), makeButton(m_actions.searchFromHere())}));
    m_progress->setAccessibleName(tr("Progress"));
    m_progress->setRange(0, 1000);
    m_progress->setFixedSize(80, fontMetrics().height());
    // These two take what room the title and the counts leave.
    auto* crashes = new CrashBar(m_app, *m_board);
    crashes->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    crashes->setMinimumWidth(fontMetrics().averageCharWidth() * 26);
    m_summary->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    m_summary->setMinimumWidth(fontMetrics().averageCharWidth() * 18);
    m_status->setMinimumHeight(fontMetrics().height() + 6);
    return column({row({m_title,
                        {m_summary, 1},
                        m_progressText,
                        m_progress,
                        m_pause,
                        m_resume,
                        m_ofSearches,
                        m_ofJobs,
                        makeButton(m_actions.download()),
                        makeMenuButton(tr("More"), more)}),
                   row({m_status, {crashes, 1}, m_notices->reminder()})},
                  4);
}

/// Through the session, and not on another thread, so that the list and the changes to it come in their order.
void ExperimentPage::load() {
    const api::ExperimentView* experiment = m_app.experiments().find(m_id);
    if (experiment == nullptr) {
        return;
    }
    const auto onError = [this](const Message& error) {
        m_trials->placeholder().showFailure(textOf(error), [this] { load(); });
    };
    m_app.session().request(
        api::GetConfig{m_id}, this,
        [this, id = m_id](const api::Config& config) {
            if (id == m_id) {
                m_board->setConfig(ExperimentConfig::from(config.config));
                m_views->details().setConfig(config);
            }
        },
        onError);
    // In pages, so that the master packs one while the window unpacks another. The last takes whatever has come since.
    constexpr std::int64_t page = 500;
    const std::int64_t count = std::reduce(experiment->trialCounts.begin(), experiment->trialCounts.end());
    for (std::int64_t offset = 0; offset <= count; offset += page) {
        m_app.session().request(
            api::ListTrials{m_id, offset, offset + page > count ? INT64_MAX : page}, this,
            [this](const api::Trials& list) { m_board->apply(list.trials); }, onError);
    }
}

void ExperimentPage::steer() {
    m_app.session().request(api::GetConfig{m_id}, this, [this, id = m_id](const api::Config& config) {
        if (id == m_id) {
            auto* dialog = new SteerDialog(m_app, *m_board, config, this);
            connect(dialog, &QDialog::accepted, m_board, [this] { m_board->setBrushes({}); });
            dialog->open();
        }
    });
}

void ExperimentPage::showExperiment() {
    const api::ExperimentView* experiment = m_app.experiments().find(m_id);
    if (experiment == nullptr) {
        return;
    }
    const bool hasOtherMetric = m_board->experiment().metric != experiment->metric;
    const bool isTurned = m_board->experiment().smallerIsBetter != experiment->smallerIsBetter || hasOtherMetric;
    const bool isRevised = m_board->experiment().revision != experiment->revision || isTurned;
    if (m_board->experiment().searched == experiment->searched && !isTurned) {
        m_board->trials().update(*experiment);
    } else {
        m_board->reset(*experiment);
    }
    if (isRevised) {
        load();
    }
    const bool isOver = hasEnded(experiment->state);
    m_title->setText(textOf(experiment->name));
    m_summary->setText(summaryOf(*experiment));
    m_progressText->setText(isOver ? durationText(static_cast<double>(experiment->ended - experiment->created) / 1000)
                                   : progressText(*experiment));
    m_progress->setValue(static_cast<int>(experiment->progress * 1000));
    m_progress->setVisible(!isOver);
    m_ofSearches->setVisible(!experiment->isJob);
    m_ofJobs->setVisible(experiment->isJob);
    m_pause->setVisible(experiment->state == ExperimentState::Active);
    m_resume->setVisible(experiment->state == ExperimentState::Paused && !experiment->question);
    m_question->setQuestion(experiment->question);
    m_views->setExperiment(*experiment);
    m_status->setExperiment(*experiment);
    m_notices->refresh();
}

void ExperimentPage::showSelection() {
    const auto trial = m_board->selected().empty() ? std::nullopt : std::optional(*m_board->selected().begin());
    if (isVisible()) {
        m_actions.setTarget(m_id, m_board->selected().size() == 1 ? trial : std::nullopt);
    }
}

void ExperimentPage::showEvent(QShowEvent* /*event*/) {
    showSelection();
}

} // namespace thresher::gui
