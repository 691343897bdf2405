#include "gui/pages/start_dialog.h"

#include "common/config/check.h"
#include "gui/master/client/submission.h"
#include "gui/models/display.h"
#include "gui/pages/widgets.h"
#include "gui/window/background.h"
#include "searcher/preview.h"

#include <QDialogButtonBox>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QVBoxLayout>

namespace thresher::gui {
namespace {

/// The plan, the code to be sent and any warnings, a paragraph each.
QStringList describeSubmission(const fs::path& file, const Workspace& workspace) {
    const Project project = inspectProject(file, {}, {}, workspace);
    const auto config = ExperimentConfig::from(project.report.config);
    QStringList plan;
    for (const Message& line : describe(previewSearch(config), config.searcher)) {
        plan << textOf(line);
    }
    const auto files = std::ranges::count(project.code.entries, fs::file_type::regular, &CodeListing::Entry::type);
    QStringList paragraphs{plan.join('\n'),
                           StartDialog::tr("Each trial gets a copy of %1. Files: %2, %3 in all.")
                               .arg(textOf(project.code.root), valueText(files), textOf(sizeText(project.code.size)))};
    for (const Diagnostic& warning : project.report.warnings) {
        paragraphs << StartDialog::tr("Warning: %1").arg(textOf(located(file.filename(), warning)));
    }
    for (const Message& warning : project.code.warnings) {
        paragraphs << StartDialog::tr("Warning: %1").arg(textOf(warning));
    }
    return paragraphs;
}

} // namespace

StartDialog::StartDialog(Session& session, fs::path configFile, QWidget* parent)
    : QDialog(parent), m_session(session), m_file(std::move(configFile)), m_status(makeLabel(TextRole::Body)),
      m_details(new QPlainTextEdit) {
    setWindowTitle(tr("Start an experiment"));
    setAttribute(Qt::WA_DeleteOnClose);
    resize(680, 380);
    m_details->setAccessibleName(tr("Details"));
    m_details->setReadOnly(true);
    m_details->document()->setDocumentMargin(10);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    m_checkButton = buttons->addButton(tr("Check again"), QDialogButtonBox::ResetRole);
    m_startButton = buttons->addButton(tr("Start"), QDialogButtonBox::AcceptRole);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(16, 16, 16, 16);
    column->addWidget(makeLabel(TextRole::Heading, textOf(m_file.filename())));
    column->addWidget(m_status);
    column->addWidget(m_details, 1);
    column->addWidget(buttons);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(m_checkButton, &QPushButton::clicked, this, &StartDialog::check);
    connect(m_startButton, &QPushButton::clicked, this, &StartDialog::start);
    check();
}

void StartDialog::check() {
    setBusy(tr("Checking the config and the code…"));
    auto paragraphs = std::make_shared<QStringList>();
    runInBackground(
        this,
        [paragraphs, file = m_file, workspace = m_session.workspace()] {
            *paragraphs = describeSubmission(file, workspace);
        },
        [this, paragraphs](const Message& error) {
            if (error) {
                showProblem(error);
                return;
            }
            m_status->setText(tr("It is ready to start."));
            m_details->setPlainText(paragraphs->join("\n\n"));
            m_checkButton->setEnabled(true);
            m_startButton->setEnabled(true);
            m_startButton->setFocus();
        });
}

void StartDialog::start() {
    setBusy(tr("Packing the code…"));
    auto request = std::make_shared<api::Submit>();
    runInBackground(
        this,
        [request, file = m_file, workspace = m_session.workspace()] {
            *request = prepareSubmission(file, {}, {}, workspace);
        },
        [this, request](const Message& error) {
            if (error) {
                showProblem(error);
                return;
            }
            m_session.request(
                std::move(*request), this,
                [this](const api::ExperimentView& experiment) {
                    Q_EMIT started(experiment);
                    accept();
                },
                std::bind_front(&StartDialog::showProblem, this));
        });
}

void StartDialog::showProblem(const Message& problem) {
    m_status->setText(tr("It cannot start yet. Mend this, then check again."));
    m_details->setPlainText(textOf(problem).remove(textOf(m_file.parent_path() / "")).replace('\n', "\n\n"));
    m_checkButton->setEnabled(true);
    m_checkButton->setFocus();
}

void StartDialog::setBusy(const QString& status) {
    m_status->setText(status);
    m_checkButton->setEnabled(false);
    m_startButton->setEnabled(false);
}

} // namespace thresher::gui
