#include "gui/editor/test_pane.h"

#include "gui/editor/objective_picker.h"
#include "gui/look/display.h"
#include "gui/look/finding_list.h"
#include "gui/look/placeholder.h"
#include "gui/look/question_card.h"

#include <QGridLayout>
#include <QPlainTextEdit>
#include <QScrollArea>
#include <QSplitter>
#include <QTabWidget>

namespace thresher::gui {
namespace {

QString verdictOn(const TestReport& report) {
    if (!report.hasPassed()) {
        return TestPane::tr("The test has failed");
    }
    const bool hasWarnings = std::ranges::count(report.findings, Finding::Grade::Warning, &Finding::grade) > 0;
    return hasWarnings ? TestPane::tr("The test has passed, with warnings") : TestPane::tr("The test has passed");
}

} // namespace

TestPane::TestPane(Session& session)
    : m_session(session), m_outdated(makeLabel(TextRole::Caption, tr("The config has changed since this test."))),
      m_verdict(makeLabel(TextRole::Heading)), m_objective(new ObjectivePicker), m_findings(column({}, 6)),
      m_readings(makeScrollArea(new QWidget)), m_log(makeTextView(tr("Log of the test"))),
      m_evidence(makeTabs(tr("Evidence"))), m_placeholder(new Placeholder(this)) {
    m_evidence->addTab(m_readings, tr("What was read"));
    m_evidence->addTab(m_log, tr("Log"));
    m_results = makeSplitter(
        Qt::Horizontal, "test",
        {{makeScrollArea(widgetOf(column({m_outdated, m_verdict, m_objective, m_findings, {}}), {4, 0, 4, 0})), 50},
         {m_evidence, 50}});
    layOutTab(this, {m_results});
    // A traceback is easier to read with its lines whole.
    m_log->setLineWrapMode(QPlainTextEdit::NoWrap);
    connect(m_objective, &ObjectivePicker::picked, this, &TestPane::objectivePicked);
    m_results->hide();
    m_placeholder->showMessage(
        "flask", tr("Try it before you search"),
        tr("Test runs one trial to its first validation and checkpoint, resumes it, and reports what it saw."));
    connect(&m_timer, &QTimer::timeout, this, [this] {
        m_placeholder->showMessage("clock", tr("Testing…"), m_progress->text(), tr("Stop the test"),
                                   [this] { m_progress->isCanceled = true; });
    });
}

TestPane::~TestPane() {
    if (m_progress) {
        m_progress->isCanceled = true;
    }
}

void TestPane::run(std::function<api::Submit()> prepare) {
    m_progress = std::make_shared<SharedProgress>();
    m_results->hide();
    m_placeholder->showMessage("clock", tr("Testing…"));
    m_timer.start(100);
    m_session.work(
        this,
        [progress = m_progress, prepare = std::move(prepare)](Client& client) {
            return runTest(client, prepare(), [&](const Message& step) {
                progress->setText(textOf(step));
                return !progress->isCanceled;
            });
        },
        std::bind_front(&TestPane::finish, this),
        [this](const Message& error) { finish({.findings = {{"run", Finding::Grade::Bad, error}}}); });
}

void TestPane::setOutdated(bool isOutdated) {
    m_outdated->setVisible(isOutdated);
}

void TestPane::setObjective(const QString& name, bool smallerIsBetter) {
    m_objective->setObjective(name, smallerIsBetter);
}

void TestPane::addQuestion(const RunQuestion& question) {
    auto* card = new QuestionCard;
    m_findings->addWidget(card);
    card->setQuestion(question);
    connect(card, &QuestionCard::answered, this,
            [this, question](const std::string& assignment) { Q_EMIT answered(question, assignment); });
}

void TestPane::showReadings(const TestReport& report) {
    auto* grid = new QGridLayout;
    grid->setSpacing(10);
    grid->setColumnStretch(0, 1);
    grid->setColumnStretch(1, 1);
    int count = 0;
    for (const LineReading& line : report.readings) {
        QStringList read;
        if (!line.epoch.is_null()) {
            read << tr("epoch %1").arg(valueText(line.epoch));
        }
        if (!line.step.is_null()) {
            read << tr("step %1").arg(valueText(line.step));
        }
        for (const auto& [name, value] : line.values.items()) {
            read << textOf(name) + " = " + valueText(value);
        }
        QLabel* numbers = makeLabel(TextRole::Body, read.isEmpty() ? tr("nothing") : read.join("  ·  "));
        QFont font = numbers->font();
        font.setBold(line.values.contains(report.objective));
        numbers->setFont(font);
        grid->addWidget(makeLabel(TextRole::Code, logText(line.text + "\n")), count, 0);
        grid->addWidget(numbers, count++, 1);
    }
    grid->setRowStretch(count, 1);
    m_readings->setWidget(widgetOf(grid, {4, 6, 4, 0}));
    m_evidence->setTabVisible(m_evidence->indexOf(m_readings), count > 0);
    m_evidence->tabBar()->setVisible(count > 0);
    // A crash is explained by the log.
    const bool hasRun = std::ranges::none_of(report.findings, [](const Finding& one) {
        return one.subject != "objective" && one.grade == Finding::Grade::Bad;
    });
    m_evidence->setCurrentWidget(count > 0 && hasRun ? static_cast<QWidget*>(m_readings) : m_log);
}

void TestPane::finish(const TestReport& report) {
    m_timer.stop();
    m_progress.reset();
    while (const std::unique_ptr<QLayoutItem> old{m_findings->takeAt(0)}) {
        delete old->widget();
    }
    m_verdict->setText(verdictOn(report));
    m_objective->setMetrics(report.metrics);
    m_objective->setVisible(!report.question && !report.metrics.empty());
    if (report.question) {
        addQuestion(*report.question);
    }
    auto findings = report.findings;
    std::ranges::stable_partition(findings, [](const Finding& one) { return one.text.code == "draft.filled"; });
    m_findings->addWidget(makeFindingList(findings));
    std::string log;
    std::ranges::for_each(report.log, [&](const LogChunk& chunk) { log += chunk.text(translate); });
    constexpr qsizetype mostShown = 50'000;
    m_log->setPlainText(logText(log).right(mostShown));
    m_log->moveCursor(QTextCursor::End);
    m_log->moveCursor(QTextCursor::StartOfLine);
    showReadings(report);
    // The choices have their own lines, and need the room.
    m_evidence->setVisible(!report.question);
    m_placeholder->hide();
    m_results->show();
    m_log->ensureCursorVisible();
    Q_EMIT ended(report.answers);
}

} // namespace thresher::gui
