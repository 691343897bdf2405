#include "gui/pages/trial/trial_page.h"

#include "gui/look/display.h"
#include "gui/look/notice_bar.h"
#include "gui/look/tables.h"
#include "gui/pages/media/media_board.h"
#include "gui/pages/shared/annotation_form.h"
#include "gui/pages/shared/curves_pane.h"
#include "gui/pages/shared/idle_gpu_hint.h"
#include "gui/pages/trial/checkpoints_pane.h"
#include "gui/pages/trial/log_view.h"
#include "gui/pages/trial/outputs_pane.h"
#include "gui/pages/trial/trial_facts.h"
#include "gui/pages/trial/trial_stepper.h"
#include "gui/pages/trial/values_pane.h"

#include <QMenu>
#include <QSplitter>
#include <QTabWidget>

namespace thresher::gui {

struct TrialPage::Loaded {
    api::TrialDetail detail;
    GitState git;
    api::Checkpoints stored;
};

TrialPage::TrialPage(AppContext& app)
    : m_app(app), m_view(new ViewState(app.session(), this)), m_colour(new Symbol({}, 22)),
      m_title(new LineLabel(TextRole::Title)), m_stepper(new TrialStepper(app, this)),
      m_summary(new LineLabel(TextRole::Caption)), m_notice(new NoticeBar),
      m_gpuHint(new IdleGpuHint(app, *m_view, this, IdleGpuHint::Subject::Trial)), m_tabs(makeTabs(tr("Views"))),
      m_curves(new CurvesPane(app.session())), m_values(new ValuesPane), m_log(new LogView(app.session())),
      m_checkpoints(new CheckpointsPane(app)), m_outputs(new OutputsPane(app)), m_media(new MediaBoard(app, *m_view)),
      m_runs(makeListing(tr("Runs"),
                         {tr("Run"), tr("Server"), tr("Started"), tr("Took"), tr("From step"), tr("Outcome")})),
      m_notes(new AnnotationForm(tr("Tags"))), m_facts(new TrialFacts(app.session().workspace())),
      m_refresher(new Refresher(app.session(), this, 250, [this] { load(); })) {
    m_curves->setView(*m_view);
    m_tabs->addTab(m_curves, tr("Metrics"));
    m_tabs->addTab(m_values, tr("Values"));
    m_tabs->addTab(m_log, tr("Log"));
    m_tabs->addTab(m_checkpoints, tr("Checkpoints"));
    m_tabs->addTab(m_outputs, tr("Outputs"));
    m_tabs->addTab(m_media, tr("Media"));
    m_tabs->addTab(layOutTab(new QWidget, {m_runs}), tr("Runs"));
    m_tabs->addTab(layOutTab(new QWidget, {m_notes}), tr("Notes"));
    layOutPage(
        *this,
        {makeHeader(), m_notice, m_gpuHint, {makeSplitter(Qt::Horizontal, "trial", {{m_tabs, 73}, {m_facts, 27}}), 1}});
    connect(m_checkpoints, &CheckpointsPane::changed, m_refresher, &Refresher::restart);
    connect(m_refresher, &Refresher::failed, this, [this](const Message& error) {
        if (error.code == "trial.unknown" || error.code == "experiment.in_trash") {
            Q_EMIT gone();
        } else {
            m_notice->report(textOf(error));
        }
    });
    connect(&app, &AppContext::outputsWanted, this, [this] { m_tabs->setCurrentWidget(m_outputs); });
    connect(&app.session(), &Session::changed, this, [this](const api::Changes& changes) {
        if (!changes.removed.empty() || std::ranges::count(changes.trials, m_trial.id, &api::TrialView::id) > 0) {
            m_refresher->markStale();
        }
    });
}

void TrialPage::setTrial(TrialId id) {
    if (id != m_trial.id) {
        m_trial = {.id = id};
        m_keepsTab = isVisible();
        m_colour->setIcon(dotIcon(colourOf(id)));
        m_title->setText(nameText(id));
        m_star->setEnabled(false);
        m_stepper->setTrial(id, {});
        m_summary->setText(tr("Loading…"));
        m_notice->hide();
        m_gpuHint->setTrials({});
        m_curves->setSources({});
        m_values->setValues({}, {});
        m_log->setTrial(m_trial);
        m_checkpoints->setCheckpoints({}, {});
        m_outputs->setTrial(m_trial);
        m_media->setTrials({{id, nameText(id), colourOf(id)}});
        m_runs->clear();
        m_notes->setSubject({}, {}, {});
        m_notes->setEnabled(false);
        m_facts->setTrial(id);
    }
    m_refresher->restart();
}

QLayout* TrialPage::makeHeader() {
    auto* more = new QMenu(this);
    more->addAction(icon("sliders"), tr("Fork with its values"), this,
                    [this] { Q_EMIT m_app.forkWanted(m_trial.experiment, Block::ofTrial(m_trial.id)); });
    more->addAction(icon("play"), tr("Train it again"), this, [this] {
        m_app.session().request(api::Reproduce{m_trial.id}, this, std::bind_front(&AppContext::reveal, &m_app));
    });
    m_revive = more->addAction(icon("play"), tr("Revive"), this,
                               [this] { m_app.session().request(api::ReviveTrial{m_trial.id}, this); });
    m_stop = more->addAction(icon("stop"), tr("Stop"), this,
                             [this] { m_app.session().request(api::StopTrial{m_trial.id}, this); });
    m_kill = more->addAction(icon("close"), tr("Kill…"), this, [this] {
        confirm(this, tr("Kill trial %1? It ends at once, and the search goes on.").arg(numberOf(m_trial.id)),
                tr("Kill it"), [this, id = m_trial.id] { m_app.session().request(api::KillTrial{id}, this); });
    });
    m_star = makeIconButton(tr("Star"), "star", [this] {
        m_app.session().request(api::MarkTrials{.trials = {m_trial.id}, .isStarred = !m_trial.marks.isStarred}, this);
    });
    return column({row({makeIconButton(tr("To its experiment"), "back",
                                       [this] { Q_EMIT m_app.experimentWanted(m_trial.experiment); }),
                        m_colour,
                        m_title,
                        m_star,
                        {},
                        m_stepper,
                        makeButton(tr("Compare"), "compare", [this] { m_app.compare({m_trial.id}); }),
                        makeButton(tr("Download…"), "download",
                                   [this] { Q_EMIT m_app.downloadWanted(m_trial.experiment, m_trial.id, {}); }),
                        makeMenuButton(tr("More"), more)}),
                   m_summary},
                  4);
}

void TrialPage::load() {
    const auto fetch = [id = m_trial.id](Client& client) {
        Loaded loaded{client.call(api::GetTrial{id})};
        const api::TrialView& trial = loaded.detail.trial;
        loaded.git = client.call(api::GetConfig{trial.experiment, trial.revision}).git;
        loaded.stored = client.call(api::ListCheckpoints{trial.experiment, id, true});
        return loaded;
    };
    m_refresher->fetch(fetch, std::bind_front(&TrialPage::onLoaded, this));
}

void TrialPage::onLoaded(const Loaded& loaded) {
    const bool isFirst = std::exchange(m_trial, loaded.detail.trial).experiment == ExperimentId{};
    const api::ExperimentView* experiment = m_app.experiments().find(m_trial.experiment);
    if (experiment == nullptr) {
        return;
    }
    if (isFirst) {
        m_view->open({"trial", m_trial.experiment});
        m_curves->setSubject({{.trial = m_trial.id}}, experiment->metric);
        m_stepper->setTrial(m_trial.id, m_trial.experiment);
        if (!m_keepsTab && (m_trial.state == TrialState::Failed || m_trial.reason.code == "trial.restarted")) {
            m_tabs->setCurrentWidget(m_log);
        }
    }
    showHeader(*experiment);
    m_gpuHint->setTrials({&m_trial});
    m_curves->setSources({CurvesPane::sourceOf(m_trial)});
    m_curves->setRungs(*experiment);
    m_values->setValues(m_trial.summary, experiment->metric);
    m_log->setTrial(m_trial);
    const api::CheckpointView* best = loaded.stored.bestOf(m_trial.id);
    m_checkpoints->setCheckpoints(loaded.stored.checkpoints, best != nullptr ? best->uuid : "");
    m_outputs->setTrial(m_trial);
    showRuns(loaded.detail.runs);
    showNotes();
    m_facts->setFacts(loaded.detail, loaded.git);
}

void TrialPage::showHeader(const api::ExperimentView& experiment) {
    const TrialMarks& marks = m_trial.marks;
    const bool hasFailed = m_trial.state == TrialState::Failed;
    m_title->setText(marks.name.empty() ? nameText(m_trial.id) : textOf(marks.name));
    m_star->setEnabled(true);
    m_star->setIcon(marks.isStarred ? icon("starred", &Theme::warning) : icon("star", &Theme::muted));
    m_star->setText(marks.isStarred ? tr("Remove the star") : tr("Star"));
    m_star->setToolTip(m_star->text());
    QStringList parts{marks.name.empty() ? QString() : nameText(m_trial.id),
                      textOf(experiment.name),
                      textOf(m_trial.state),
                      m_trial.metric() ? textOf(experiment.metric) + " " + valueText(m_trial.metric()) : QString(),
                      listText(marks.tags),
                      hasFailed ? QString() : textOf(m_trial.reason),
                      textOf(marks.notes).left(200).simplified()};
    parts.removeAll(QString());
    m_summary->setText(parts.join("  ·  "));
    m_notice->setNotice(hasFailed ? textOf(m_trial.reason).left(600) : QString(), NoticeBar::Tone::Error);
    m_kill->setEnabled(!hasEnded(m_trial.state));
    m_stop->setEnabled(!hasEnded(m_trial.state));
    m_revive->setEnabled(m_trial.state >= TrialState::Paused && m_trial.state != TrialState::Completed);
}

void TrialPage::showNotes() {
    const auto save = [this, id = m_trial.id](const Annotation& before, const Annotation& after) {
        // Only what has changed, so that it undoes nothing that was marked elsewhere meanwhile.
        api::MarkTrials request{.trials = {id}};
        request.name = after.name != before.name ? std::optional(after.name) : std::nullopt;
        request.notes = after.notes != before.notes ? std::optional(after.notes) : std::nullopt;
        const auto lackedBy = [](const Annotation& one) {
            return [&one](const std::string& tag) { return std::ranges::count(one.labels, tag) == 0; };
        };
        std::ranges::copy_if(after.labels, std::back_inserter(request.addedTags), lackedBy(before));
        std::ranges::copy_if(before.labels, std::back_inserter(request.removedTags), lackedBy(after));
        m_app.session().requestUntilAnswered(request, this);
    };
    m_notes->setEnabled(true);
    m_notes->setSubject(idText(m_trial.id), {m_trial.marks.name, m_trial.marks.tags, m_trial.marks.notes}, save);
}

void TrialPage::showRuns(const std::vector<api::RunView>& runs) {
    trimListing(*m_runs, static_cast<int>(runs.size()));
    for (int place = 0; place < std::ssize(runs); ++place) {
        const api::RunView& run = runs[place];
        QStringList servers;
        std::ranges::for_each(run.parts(), [&](const api::RunPartView& part) { servers << serverText(part.agent); });
        const bool isSound = !run.exit || isClean(*run.exit);
        setListingRow(*m_runs, place,
                      {textOf(run.id.text()), servers.join(", "), timeText(run.started),
                       run.exit ? durationText(static_cast<double>(run.exit->time - run.started) / 1000) : QString(),
                       valueText(run.resumeStep.value_or(0)),
                       run.exit ? textOf(run.exit->cause) : textOf(TrialState::Running)},
                      isSound ? icon(run.exit ? "good" : "play", &Theme::good) : icon("warning", &Theme::warning));
    }
}

} // namespace thresher::gui
