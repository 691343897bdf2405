#include "gui/editor/editor_page.h"

#include "gui/client/server_care.h"
#include "gui/client/submission.h"
#include "gui/editor/block_palette.h"
#include "gui/editor/config_form.h"
#include "gui/editor/files_pane.h"
#include "gui/editor/plan_view.h"
#include "gui/editor/problem_list.h"
#include "gui/editor/test_pane.h"
#include "gui/editor/yaml_view.h"
#include "gui/look/display.h"
#include "gui/look/flat_style.h"
#include "gui/look/floating_notices.h"
#include "gui/look/placeholder.h"
#include "searcher/engine/questions.h"

#include <QCheckBox>
#include <QComboBox>
#include <QMenu>
#include <QScrollArea>
#include <QSettings>
#include <QSplitter>
#include <QTabWidget>

namespace thresher::gui {
namespace {

QString completed(const QString& text, const DraftAnswers& answers) {
    return QString::fromStdString(completedDraft(text.toStdString(), answers));
}

/// The objective is no longer a guess, so the draft's mark on it goes.
YamlText withObjective(const YamlText& config, const std::string& name) {
    return YamlText(completed(config.text(), {.objective = name})).withValue({"searcher", "metric"}, name);
}

YamlText withAnswer(const YamlText& config, const RunQuestion& question, const std::string& assignment) {
    std::vector<std::string> assignments{assignment};
    const auto answer = takeAnswer(question, assignments);
    if (!answer) {
        return config;
    }
    return question.isAboutObjective() ? withObjective(config, answer->value)
                                       : config.withValue({textOf(answer->group), textOf(answer->key)}, answer->value);
}

} // namespace

EditorPage::EditorPage(AppContext& app, Draft draft)
    : m_app(app), m_draft(std::move(draft)), m_config(new ConfigDocument(textOf(m_draft.text), this)),
      m_notice(new NoticeBar), m_palette(new BlockPalette(app, *m_config, m_draft.forkOf)),
      m_form(new ConfigForm(*m_config)), m_yaml(new YamlView(*m_config)),
      m_shown(makeChoice(tr("Show"), {tr("Form and YAML"), tr("Form"), tr("YAML")})),
      m_problems(new ProblemList(*m_config)), m_plan(new PlanView), m_files(new FilesPane),
      m_test(new TestPane(app.session())), m_preview(makeTabs(tr("Preview"))),
      m_isLocal(new QCheckBox(tr("On this machine"))),
      m_code(new Refresher(app.session(), this, 1000, [this] { inspectCode(); })) {
    m_halves = makeSplitter(Qt::Vertical, "editor", {{makeSides(), 69}, {makePreview(), 31}});
    layOutPage(*this, {makeHeader(), {row({m_palette, {m_halves, 1}}, 10), 1}});
    new FloatingNotices(this, {m_notice});
    const auto offerLocal = [this] { m_isLocal->setVisible(m_app.agents().size() > 1); };
    connect(&app, &AppContext::agentsChanged, this, offerLocal);
    offerLocal();
    connect(m_palette, &BlockPalette::chosen, this, [this](const Block& block) { apply(block); });
    connect(m_form, &ConfigForm::blockDropped, this, &EditorPage::apply);
    connect(m_yaml, &YamlView::blockDropped, this, &EditorPage::apply);
    connect(m_config, &ConfigDocument::changed, this, &EditorPage::refresh);
    connect(m_config, &ConfigDocument::changed, m_code, &Refresher::markStale);
    connect(m_config, &ConfigDocument::changed, m_notice, &QWidget::hide);
    connect(m_config, &ConfigDocument::refused, this, [this](const Message& why) { m_notice->report(textOf(why)); });
    connectTest();
    // The folder too, since the file may go and come back, as when git changes the branch.
    m_watcher.addPath(textOf(fs::path(m_draft.file).parent_path()));
    connect(&m_watcher, &QFileSystemWatcher::fileChanged, this, &EditorPage::onFileChanged);
    connect(&m_watcher, &QFileSystemWatcher::directoryChanged, this, &EditorPage::onFileChanged);
    connect(m_code, &Refresher::failed, this, [this](const Message& error) {
        m_codeError = error;
        m_files->setProblem(textOf(error));
        showProblems();
    });
    onFileChanged();
    refresh();
}

Draft EditorPage::draft() const {
    Draft now = m_draft;
    now.text = m_config->text().toStdString();
    return now;
}

void EditorPage::apply(const Block& block, const DropPlace& place) {
    if (block.kind != Block::Kind::Trial) {
        m_config->settle();
        const std::vector<YamlPath> before = hyperparametersOf(m_config->yaml());
        m_config->edit([&](const YamlText& config) { return withBlock(config, block, place); });
        // Such a block's name is only an example.
        for (const YamlPath& path : hyperparametersOf(m_config->yaml())) {
            if (block.kind == Block::Kind::Hyperparameter && std::ranges::count(before, path) == 0) {
                m_form->beginRenaming(path);
            }
        }
        return;
    }
    m_app.session().request(api::GetTrial{TrialId{block.words.front().toLongLong()}}, this,
                            [this](const api::TrialDetail& detail) {
                                m_config->edit([&](const YamlText& config) {
                                    return withHyperparameterValues(config, detail.trial.hparams);
                                });
                            });
}

void EditorPage::showEvent(QShowEvent* /*event*/) {
    m_code->markStale();
}

QLayout* EditorPage::makeHeader() {
    m_save = makeAction(this, tr("Save"), "save", [this] { save(false); }, QKeySequence::Save);
    m_runTest = makeAction(this, tr("Test"), "flask", [this] { test(); }, tr("Ctrl+T"));
    m_start = makeAction(this, tr("Start"), {}, [this] { askToStart(); }, tr("Ctrl+Return"));
    m_start->setIcon(icon("play", &Theme::onAccent));
    auto* more = new QMenu(this);
    more->addAction(makeAction(this, tr("Reload from the file"), {}, [this] {
        Draft onDisk = m_draft;
        const Message error = errorOf([&] { onDisk.read(); });
        if (error) {
            m_notice->report(textOf(error));
        } else {
            takeFromFile(onDisk);
        }
    }));
    for (const std::string& other : m_draft.others) {
        more->addAction(icon("file"), textOf(fs::path(other).filename()).replace('&', "&&"), this,
                        [this, other] { Q_EMIT m_app.pathWanted(textOf(other)); });
    }
    more->addAction(makeAction(this, tr("Close this config"), "close", [this] { askToClose(); }, QKeySequence::Close));
    addActions(more->actions() << m_save << m_runTest << m_start);
    m_isLocal->setToolTip(asToolTip(tr("Test and run here, even if servers have been added.")));
    QPushButton* startButton = makeButton(m_start);
    startButton->setProperty(FlatStyle::primaryProperty, true);
    const fs::path file = m_draft.file;
    const QString others = m_draft.others.empty() ? QString() : " · " + tr("more configs under “More”");
    return row({{column({new LineLabel(TextRole::Title, textOf(file.filename())),
                         new LineLabel(TextRole::Caption, textOf(file.parent_path()) + others)},
                        0),
                 1},
                m_isLocal,
                m_shown,
                makeButton(m_save),
                makeButton(m_runTest),
                startButton,
                makeMenuButton(tr("More"), more)});
}

QWidget* EditorPage::makeSides() {
    enum Shown : std::uint8_t { Both, Form, Yaml };
    static constexpr const char* shownKey = "editorShows";
    QScrollArea* form = makeScrollArea(m_form);
    QSplitter* sides = makeSplitter(Qt::Horizontal, "editor-sides", {{form, 54}, {m_yaml, 46}});
    connect(m_shown, &QComboBox::currentIndexChanged, this, [this, form](int shown) {
        form->setVisible(shown != Yaml);
        m_yaml->setVisible(shown != Form);
        QSettings().setValue(shownKey, shown);
    });
    m_shown->setCurrentIndex(std::clamp<int>(QSettings().value(shownKey).toInt(), Both, Yaml));
    connect(m_problems, &ProblemList::placeWanted, this, [this](const Location& place) {
        if (m_shown->currentIndex() == Form) {
            m_shown->setCurrentIndex(Both);
        }
        m_yaml->goTo(place);
    });
    return widgetOf(column({{sides, 1}, m_problems}));
}

QWidget* EditorPage::makePreview() {
    QScrollArea* plan = makeScrollArea(m_plan);
    m_noPlan = new Placeholder(plan);
    m_preview->addTab(plan, tr("Plan"));
    m_preview->addTab(m_files, tr("Files"));
    m_preview->addTab(m_test, tr("Test"));
    connect(m_preview, &QTabWidget::currentChanged, this,
            [this] { giveTestRoom(m_preview->currentWidget() == m_test); });
    if (m_draft.forkOf) {
        auto* stored = new QCheckBox(tr("Use the code as it was in experiment %1").arg(numberOf(*m_draft.forkOf)));
        stored->setChecked(m_draft.usesStoredCode);
        connect(stored, &QCheckBox::toggled, this, [this](bool isOn) {
            m_draft.usesStoredCode = isOn;
            m_code->restart();
        });
        m_preview->setCornerWidget(stored);
        const auto followSource = [this, stored] {
            if (m_app.isAttached() && m_app.experiments().find(*m_draft.forkOf) == nullptr && stored->isEnabled()) {
                stored->setChecked(false);
                stored->setEnabled(false);
                m_notice->report(
                    tr("The experiment that this was forked from is gone, so it takes its code from the folder."),
                    NoticeBar::Tone::Warning);
            }
        };
        connect(&m_app, &AppContext::experimentsChanged, this, followSource);
        followSource();
    }
    return m_preview;
}

void EditorPage::connectTest() {
    connect(m_test, &TestPane::ended, this, [this](const DraftAnswers& answers) {
        m_tested = completed(m_tested, answers);
        m_config->replaceText(completed(m_config->text(), answers));
        refresh();
    });
    connect(m_test, &TestPane::objectivePicked, this, [this](const QString& name, bool smallerIsBetter) {
        m_config->edit([&](const YamlText& config) {
            return withObjective(config, name.toStdString())
                .withValue({"searcher", "smaller_is_better"}, smallerIsBetter);
        });
    });
    connect(m_test, &TestPane::answered, this, [this](const RunQuestion& question, const std::string& assignment) {
        m_config->edit([&](const YamlText& config) { return withAnswer(config, question, assignment); });
    });
}

void EditorPage::refresh() {
    const ConfigReport& report = m_config->report();
    m_plan->setVisible(report.ok());
    if (report.ok()) {
        const auto config = ExperimentConfig::from(report.config);
        m_plan->setConfig(config);
        m_test->setObjective(textOf(config.searcher.metric), config.searcher.smallerIsBetter);
        m_noPlan->hide();
    } else {
        m_noPlan->showMessage("warning", tr("The config has errors"),
                              tr("They are listed under the YAML. The plan shows once they are mended."));
    }
    m_test->setOutdated(m_config->text() != m_tested);
    m_save->setEnabled(!draft().isSaved());
    m_runTest->setEnabled(report.ok() && !m_test->isRunning());
    m_start->setEnabled(report.ok() && !m_isStarting);
    showProblems();
    Q_EMIT changed();
}

void EditorPage::showProblems() {
    std::vector<ConfigProblem> problems = problemsIn(*m_config);
    if (m_codeError && m_config->report().ok()) {
        problems.push_back({.weight = ConfigProblem::Weight::Error, .text = textOf(m_codeError)});
    }
    for (const Message& warning : m_codeWarnings) {
        problems.push_back({.text = textOf(warning)});
    }
    m_problems->setProblems(std::move(problems));
}

void EditorPage::inspectCode() {
    if (!m_config->report().ok()) {
        m_files->setProblem(tr("The config has errors"));
        return;
    }
    const auto list = [draft = draft(), workspace = m_app.session().workspace()](Client& client) {
        if (!draft.usesStoredCode) {
            return inspectProjectText(draft.text, draft.file, draft.codeFolder, {}, workspace).code;
        }
        CodeListing listing{.root = draft.codeFolder};
        for (const auto& [path, contents] : fetchCode(client, *draft.forkOf)) {
            listing.entries.push_back({.path = path, .size = std::ssize(contents)});
            listing.size += std::ssize(contents);
        }
        return listing;
    };
    m_code->fetch(list, [this](const CodeListing& listing) {
        m_files->setListing(listing);
        m_palette->setCodeFolder(listing.root);
        m_codeError = {};
        m_codeWarnings = listing.warnings;
        showProblems();
    });
}

/// What another editor saves shows here too, as a step that can be undone, unless this one has changes of its own.
void EditorPage::onFileChanged() {
    Draft onDisk = m_draft;
    if (errorOf([&] { onDisk.read(); })) {
        return;
    }
    // An editor that saves by renaming leaves another file there, which is not yet watched.
    m_watcher.addPath(textOf(m_draft.file));
    if (onDisk.onDisk != m_draft.onDisk && draft().isSaved()) {
        takeFromFile(onDisk);
    }
}

void EditorPage::takeFromFile(const Draft& onDisk) {
    m_draft = onDisk;
    m_config->replaceText(textOf(onDisk.text));
    refresh();
}

void EditorPage::save(bool overwrites) {
    computeInBackground(
        this,
        [draft = draft(), overwrites] {
            Draft written = draft;
            written.write(overwrites);
            return written.onDisk;
        },
        [this](Bytes bytes) {
            m_draft.onDisk = std::move(bytes);
            m_notice->hide();
            onFileChanged();
            refresh();
        },
        [this](const Message& error) {
            m_notice->report(textOf(error), NoticeBar::Tone::Error,
                             error.code == "editor.changed_on_disk" ? tr("Overwrite it") : QString(),
                             [this] { save(true); });
        });
}

void EditorPage::test() {
    m_preview->setCurrentWidget(m_test);
    m_test->run(submission());
    m_tested = m_config->text();
    giveTestRoom(true);
    refresh();
}

void EditorPage::giveTestRoom(bool isShown) {
    const QList<int> heights = m_halves->sizes();
    const int whole = heights.front() + heights.back();
    if (const int wanted = whole * 6 / 10; isShown && heights.back() < wanted && !m_tested.isNull()) {
        m_usualHeights = heights;
        m_halves->setSizes({whole - wanted, wanted});
    } else if (!isShown && !m_usualHeights.isEmpty()) {
        m_halves->setSizes(std::exchange(m_usualHeights, {}));
    }
}

void EditorPage::askToStart() {
    m_config->settle();
    const std::vector<ConfigProblem> problems = problemsIn(*m_config);
    if (const auto grave = std::ranges::find(problems, ConfigProblem::Weight::Grave, &ConfigProblem::weight);
        grave != problems.end()) {
        m_notice->report(tr("It has not started. %1").arg(grave->text), NoticeBar::Tone::Warning, tr("Start anyway"),
                         [this] { start(); });
    } else {
        start();
    }
}

void EditorPage::start() {
    m_isStarting = true;
    m_notice->hide();
    m_app.session().work(
        this,
        [prepare = submission()](Client& client) {
            const api::Submit request = prepare();
            ServerCare(client, {}).supplyUvFor(request);
            return client.call(request);
        },
        [this](const api::ExperimentView& experiment) {
            m_isStarting = false;
            refresh();
            m_app.reveal(experiment);
        },
        [this](const Message& error) {
            m_isStarting = false;
            refresh();
            m_notice->report(textOf(error));
        });
    refresh();
}

void EditorPage::askToClose() {
    if (draft().isSaved()) {
        Q_EMIT closed();
    } else {
        confirm(this,
                tr("“%1” has changes that are not saved. Close it, and lose them?")
                    .arg(textOf(fs::path(m_draft.file).filename())),
                tr("Close it"), [this] { Q_EMIT closed(); });
    }
}

std::function<api::Submit()> EditorPage::submission() {
    m_config->settle();
    return [draft = draft(), workspace = m_app.session().workspace(), isLocal = m_isLocal->isChecked()] {
        api::Submit request{
            .fileName = fs::path(draft.file).filename(), .configText = Bytes(draft.text), .codeOf = draft.forkOf};
        if (!draft.usesStoredCode) {
            request = packProject(inspectProjectText(draft.text, draft.file, draft.codeFolder, {}, workspace),
                                  draft.file, {});
        }
        request.isLocal = isLocal;
        return request;
    };
}

} // namespace thresher::gui
