#include "gui/pages/trial/trial_page.h"

#include "common/os/places.h"
#include "common/os/process.h"
#include "gui/client/job.h"
#include "gui/look/display.h"
#include "gui/look/notice_bar.h"
#include "gui/look/placeholder.h"
#include "gui/look/tables.h"
#include "gui/pages/shared/checkpoint_table.h"
#include "gui/pages/shared/curves_pane.h"
#include "gui/pages/trial/log_view.h"
#include "gui/pages/trial/media_pane.h"
#include "gui/pages/trial/outputs_pane.h"

#include <QApplication>
#include <QClipboard>
#include <QLineEdit>
#include <QMenu>
#include <QSplitter>
#include <QTabWidget>

namespace thresher::gui {
namespace {

std::vector<std::pair<QString, QString>> pairsOf(const Json& nested) {
    std::vector<std::pair<QString, QString>> pairs;
    const Json values = flattenMaps(nested);
    for (const auto& [name, value] : values.items()) {
        pairs.emplace_back(textOf(name), value.is_number_float() ? QLocale().toString(value.get<double>(), 'g', 8)
                                                                 : valueText(value));
    }
    return pairs;
}

void listPairs(QTreeWidget& table, const std::vector<std::pair<QString, QString>>& pairs) {
    int count = 0;
    for (const auto& [name, value] : pairs) {
        if (!value.isEmpty()) {
            setListingRow(table, count++, {name, value});
        }
    }
    trimListing(table, count);
    table.resizeColumnToContents(0);
}

} // namespace

struct TrialPage::Loaded {
    api::TrialDetail detail;
    api::Config config;
    std::vector<api::CheckpointView> checkpoints;
    std::string bestCheckpoint;
};

TrialPage::TrialPage(AppContext& app)
    : m_app(app), m_colour(new Symbol({}, 22)), m_title(makeTag(TextRole::Title)),
      m_summary(new LineLabel(TextRole::Caption)), m_notice(new NoticeBar), m_tabs(makeTabs(tr("Views"))),
      m_curves(new CurvesPane(app.session())), m_log(new LogView(app.session())), m_outputs(new OutputsPane(app)),
      m_media(new MediaPane(app)),
      m_checkpoints(new CheckpointTable(tr("Checkpoints"), CheckpointTable::usualColumns())),
      m_noCheckpoints(new Placeholder(m_checkpoints)),
      m_runs(makeListing(tr("Runs"),
                         {tr("Run"), tr("Server"), tr("Started"), tr("Took"), tr("From step"), tr("Outcome")})),
      m_hyperparameters(makeListing(tr("Hyperparameters"), {{}, {}})),
      m_options(makeListing(tr("Parsed options"), {{}, {}})),
      m_optionsTitle(makeTag(TextRole::Heading, m_options->accessibleName())),
      m_facts(makeListing(tr("Ran on"), {{}, {}})), m_command(makeField(tr("Command that reproduces it"))),
      m_refresher(new Refresher(app.session(), this, 250, [this] { load(); })) {
    m_tabs->addTab(m_curves, tr("Metrics"));
    m_tabs->addTab(m_log, tr("Log"));
    m_tabs->addTab(makeCheckpoints(), tr("Checkpoints"));
    m_tabs->addTab(m_outputs, tr("Outputs"));
    m_tabs->addTab(m_media, tr("Media"));
    m_tabs->addTab(layOutTab(new QWidget, {m_runs}), tr("Runs"));
    layOutPage(*this,
               {makeHeader(), m_notice, {makeSplitter(Qt::Horizontal, "trial", {{m_tabs, 72}, {makeFacts(), 28}}), 1}});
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
        m_colour->setIcon(dotIcon(colourOf(id)));
        m_title->setText(nameText(id));
        m_summary->setText(tr("Loading…"));
        m_notice->hide();
        m_curves->setSources({});
        m_log->setTrial(m_trial);
        m_outputs->setTrial(m_trial);
        m_media->setTrial(m_trial.id);
        m_stored.clear();
        showCheckpoints();
        for (QTreeWidget* table : {m_runs, m_hyperparameters, m_options, m_facts}) {
            table->clear();
        }
        m_command->setText(textOf(shellWord(programFolder() / "thresher") + " --workspace " +
                                  shellWord(m_app.session().workspace().root()) + " trial reproduce " +
                                  std::to_string(numberOf(id))));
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
    return column({row({makeIconButton(tr("To its experiment"), "back",
                                       [this] { Q_EMIT m_app.experimentWanted(m_trial.experiment); }),
                        m_colour,
                        m_title,
                        {},
                        makeButton(tr("Compare"), "compare", [this] { m_app.compare({m_trial.id}); }),
                        makeButton(tr("Download…"), "download",
                                   [this] { Q_EMIT m_app.downloadWanted(m_trial.experiment, m_trial.id, {}); }),
                        makeMenuButton(tr("More"), more)}),
                   m_summary},
                  4);
}

QWidget* TrialPage::makeCheckpoints() {
    QHBoxLayout* buttons = row({});
    const auto offer = [&](const QString& text, const QString& symbol,
                           const std::function<void(const api::CheckpointView&)>& callback) {
        QAction* action = makeAction(this, text, symbol, [this, callback] {
            callback(api::CheckpointView(m_stored.at(currentRowOf(*m_checkpoints))));
        });
        action->setEnabled(false);
        connect(m_checkpoints, &QTreeWidget::currentItemChanged, action,
                [action](const QTreeWidgetItem* item) { action->setEnabled(item != nullptr); });
        m_checkpoints->addAction(action);
        buttons->addWidget(makeButton(action));
    };
    offer(tr("Download…"), "download",
          [this](const api::CheckpointView& one) { Q_EMIT m_app.downloadWanted(one.experiment, one.trial, one.uuid); });
    offer(tr("Warm-start"), "flag", [this](const api::CheckpointView& one) {
        Q_EMIT m_app.forkWanted(one.experiment, Block{Block::Kind::Checkpoint, {textOf(one.uuid)}});
    });
    offer(tr("Register…"), "box", [this](const api::CheckpointView& one) { offerToRegister(m_app, one, this); });
    offer(tr("Pin or unpin"), "pin", [this](const api::CheckpointView& one) {
        m_app.session().request(api::ChangeCheckpoint{one.uuid, !one.isPinned}, this,
                                [this](const api::CheckpointView& /*changed*/) { m_refresher->restart(); });
    });
    buttons->addStretch();
    return layOutTab(new QWidget, {buttons, m_checkpoints});
}

QWidget* TrialPage::makeFacts() {
    for (QTreeWidget* table : {m_hyperparameters, m_options, m_facts}) {
        table->setHeaderHidden(true);
        table->setFrameShape(QFrame::NoFrame);
        table->setAlternatingRowColors(false);
        table->setSelectionMode(QAbstractItemView::ExtendedSelection);
    }
    m_optionsTitle->hide();
    m_options->hide();
    m_command->setReadOnly(true);
    m_command->setFont(fontFor(TextRole::Code));
    return new Card(
        column({makeTag(TextRole::Heading, m_hyperparameters->accessibleName()),
                {m_hyperparameters, 4},
                m_optionsTitle,
                {m_options, 5},
                makeTag(TextRole::Heading, m_facts->accessibleName()),
                {m_facts, 5},
                makeTag(TextRole::Heading, tr("Reproduce it")),
                row({m_command, makeIconButton(tr("Copy the command"), "copy",
                                               [this] { QApplication::clipboard()->setText(m_command->text()); })},
                    4)},
               4));
}

void TrialPage::load() {
    const auto fetch = [id = m_trial.id](Client& client) {
        Loaded loaded{client.call(api::GetTrial{id})};
        loaded.config = client.call(api::GetConfig{loaded.detail.trial.experiment, loaded.detail.trial.revision});
        const api::Checkpoints all = client.call(api::ListCheckpoints{loaded.detail.trial.experiment, id, true});
        loaded.checkpoints = all.checkpoints;
        loaded.bestCheckpoint = all.ranking.ofTrials.empty() ? "" : all.ranking.ofTrials.front();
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
        m_curves->setSubject({{.trial = m_trial.id}}, experiment->metric);
        if (m_trial.state == TrialState::Failed) {
            m_tabs->setCurrentWidget(m_log);
        }
    }
    const bool hasFailed = m_trial.state == TrialState::Failed;
    QStringList parts{textOf(experiment->name), textOf(m_trial.state),
                      m_trial.metric() ? textOf(experiment->metric) + " " + valueText(m_trial.metric()) : QString(),
                      hasFailed ? QString() : textOf(m_trial.reason)};
    parts.removeAll(QString());
    m_summary->setText(parts.join("  ·  "));
    m_notice->setNotice(hasFailed ? textOf(m_trial.reason).left(600) : QString(), NoticeBar::Tone::Error);
    m_kill->setEnabled(!hasEnded(m_trial.state));
    m_stop->setEnabled(!hasEnded(m_trial.state));
    m_revive->setEnabled(m_trial.state >= TrialState::Paused && m_trial.state != TrialState::Completed);
    m_curves->setSources({CurvesPane::sourceOf(m_trial)});
    m_curves->setRungs(*experiment);
    m_log->setTrial(m_trial);
    m_outputs->setTrial(m_trial);
    m_media->setTrial(m_trial.id);
    m_stored = loaded.checkpoints;
    m_bestCheckpoint = loaded.bestCheckpoint;
    showCheckpoints();
    showRuns(loaded.detail.runs);
    showFacts(loaded);
}

void TrialPage::showFacts(const Loaded& loaded) {
    const bool hasOptions = !m_trial.options.empty();
    listPairs(*m_options, pairsOf(hasOptions ? Json::parse(m_trial.options, nullptr, false) : Json::object()));
    m_optionsTitle->setVisible(hasOptions);
    m_options->setVisible(hasOptions);

    auto pairs = pairsOf(m_trial.hparams);
    pairs.emplace_back(tr("trial seed"), QString::number(m_trial.seed));
    pairs.emplace_back(tr("chosen by"), textOf(m_trial.candidate.draw.value_or(Draw{}).origin));
    listPairs(*m_hyperparameters, pairs);

    const api::RunView run = loaded.detail.runs.empty() ? api::RunView{} : loaded.detail.runs.back();
    auto facts = run.facts;
    pairs = {{tr("Server"), run.agent.empty() ? QString() : serverText(run.agent)}};
    for (const auto& [key, name] : {std::pair{"host", tr("Host")},
                                    {"gpu", tr("GPU")},
                                    {"driver", tr("Driver")},
                                    {"system", tr("System")},
                                    {"agent", tr("Agent")}}) {
        pairs.emplace_back(name, textOf(facts[key]));
        facts.erase(key);
    }
    pairs.emplace_back(tr("Commit"), gitText(loaded.config.git));
    pairs.emplace_back(tr("Revision"), m_trial.revision > 1 ? valueText(m_trial.revision) : QString());
    for (const auto& [library, version] : facts) {
        pairs.emplace_back(textOf(library), textOf(version));
    }
    listPairs(*m_facts, pairs);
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

void TrialPage::showCheckpoints() {
    // By its UUID, since clean-up may have removed a row above it.
    const QString chosen = m_checkpoints->currentItem() != nullptr
                               ? m_checkpoints->currentItem()->data(0, Qt::UserRole).toString()
                               : textOf(m_bestCheckpoint);
    const auto kept = std::ranges::find(m_stored, chosen.toStdString(), &api::CheckpointView::uuid);
    trimListing(*m_checkpoints, static_cast<int>(m_stored.size()));
    for (int place = 0; place < std::ssize(m_stored); ++place) {
        m_checkpoints->setRow(place, m_stored[place], CheckpointTable::cellsOf(m_stored[place]));
    }
    if (m_stored.empty()) {
        m_noCheckpoints->showMessage("flag", tr("No stored checkpoint"),
                                     tr("The checkpoint_storage.save_* keys decide which are kept."));
    } else {
        m_noCheckpoints->hide();
        m_checkpoints->setCurrentItem(m_checkpoints->topLevelItem(
            static_cast<int>((kept == m_stored.end() ? kept - 1 : kept) - m_stored.begin())));
    }
}

} // namespace thresher::gui
