#include "gui/editor/editor_page.h"

#include "gui/client/server_care.h"
#include "gui/client/submission.h"
#include "gui/editor/block_palette.h"
#include "gui/editor/config_form.h"
#include "gui/editor/files_pane.h"
#include "gui/editor/plan_view.h"
#include "gui/editor/test_pane.h"
#include "gui/editor/yaml_view.h"
#include "gui/look/display.h"
#include "gui/look/flat_style.h"
#include "gui/look/notice_bar.h"
#include "gui/look/placeholder.h"
#include "gui/look/tables.h"
#include "searcher/engine/questions.h"

#include <QCheckBox>
#include <QMenu>
#include <QScrollArea>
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
      m_notice(new NoticeBar), m_yaml(new YamlView(*m_config)), m_problems(makeListing(tr("Problems"), {{}})),
      m_plan(new PlanView), m_files(new FilesPane), m_test(new TestPane(app.session())),
      m_preview(makeTabs(tr("Preview"))), m_isLocal(new QCheckBox(tr("On this machine"))),
      m_code(new Refresher(app.session(), this, 1000, [this] { inspectCode(); })) {
    auto* palette = new BlockPalette(app);
    auto* form = new ConfigForm(*m_config);
    QSplitter* sides = makeSplitter(Qt::Horizontal, "editor-sides", {{makeScrollArea(form), 54}, {makeYamlSide(), 46}});
    layOutPage(
        *this,
        {makeHeader(),
         m_notice,
         {row({palette, {makeSplitter(Qt::Vertical, "editor", {{sides, 69}, {makePreview(), 31}}), 1}}, 10), 1}});
    connect(palette, &BlockPalette::chosen, this, [this](const Block& block) { apply(block); });
    connect(form, &ConfigForm::blockDropped, this, &EditorPage::apply);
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
        m_config->edit([&](const YamlText& config) { return withBlock(config, block, place); });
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
    m_start = makeAction(this, tr("Start"), {}, [this] { start(); }, tr("Ctrl+Return"));
    m_start->setIcon(icon("play", &Theme::onAccent));
    auto* more = new QMenu(this);
    QTextDocument* text = m_config->textDocument();
    more->addAction(makeAction(this, tr("Undo"), {}, [text] { text->undo(); }, QKeySequence::Undo));
    more->addAction(makeAction(this, tr("Redo"), {}, [text] { text->redo(); }, QKeySequence::Redo));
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
                makeButton(m_save),
                makeButton(m_runTest),
                startButton,
                makeMenuButton(tr("More"), more)});
}

QWidget* EditorPage::makeYamlSide() {
    m_problems->setHeaderHidden(true);
    m_problems->setAlternatingRowColors(false);
    m_problems->setUniformRowHeights(false);
    m_problems->setWordWrap(true);
    m_problems->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_problems->setFixedHeight((fontMetrics().height() * 4) + 24);
    for (const auto signal : {&QTreeWidget::itemClicked, &QTreeWidget::itemActivated}) {
        connect(m_problems, signal, this, [this](const QTreeWidgetItem* item) {
            if (const QPoint place = item->data(0, Qt::UserRole).toPoint(); !place.isNull()) {
                m_yaml->goTo({place.y(), place.x()});
            }
        });
    }
    return widgetOf(column({{m_yaml, 1}, m_problems}));
}

QWidget* EditorPage::makePreview() {
    QScrollArea* plan = makeScrollArea(m_plan);
    m_noPlan = new Placeholder(plan);
    m_preview->addTab(plan, tr("Plan"));
    m_preview->addTab(m_files, tr("Files"));
    m_preview->addTab(m_test, tr("Test"));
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
        m_plan->setConfig(ExperimentConfig::from(report.config));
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
    constexpr int mostProblems = 100;
    int count = 0;
    const auto add = [&](bool isError, const Location& place, const Message& message) {
        if (message && count < mostProblems) {
            const QString text =
                place.line > 0 ? tr("Line %1: %2").arg(place.line).arg(textOf(message)) : textOf(message);
            setListingRow(*m_problems, count++, {text},
                          isError ? icon("error", &Theme::bad) : icon("warning", &Theme::warning))
                ->setData(0, Qt::UserRole, QPoint(place.column, place.line));
        }
    };
    const ConfigReport& report = m_config->report();
    std::ranges::for_each(report.errors, [&](const Diagnostic& error) { add(true, error.location, error.message); });
    add(true, {}, report.ok() ? m_codeError : Message{});
    std::ranges::for_each(report.warnings,
                          [&](const Diagnostic& warning) { add(false, warning.location, warning.message); });
    std::ranges::for_each(m_codeWarnings, [&](const Message& warning) { add(false, {}, warning); });
    trimListing(*m_problems, count);
    m_problems->setVisible(count > 0);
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
    m_test->run(submission(), textOf(textIn(valueAt(m_config->report().config, "searcher"), "metric")));
    m_tested = m_config->text();
    refresh();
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
