#include "gui/pages/report/tensorboard_dialog.h"

#include "gui/client/tensorboard.h"
#include "gui/look/display.h"
#include "gui/look/notice_bar.h"

#include <QDesktopServices>
#include <QRegularExpression>
#include <QTemporaryDir>

namespace thresher::gui {
namespace {

/// Runs its arguments, and ends their process group and removes the folder in `$0` once its input closes. So nothing is
/// left of a window that is killed.
constexpr const char* untilInputCloses =
    R"(exec 3<&0; (read -r _ <&3; rm -rf -- "$0"; kill -s KILL 0) >/dev/null 2>&1 & exec "$@" </dev/null 3<&-)";

struct WrittenEvents {
    int trials = 0;
    std::vector<Message> losses;
};

} // namespace

TensorBoardDialog::TensorBoardDialog(Session& session,
                                     const std::function<std::vector<api::TrialView>(Client&)>& listTrials,
                                     QWidget* parent)
    : QDialog(parent), m_folder(std::make_shared<QTemporaryDir>()),
      m_status(makeLabel(TextRole::Body, tr("Writing the event files…"))), m_problem(new NoticeBar),
      m_open(makePrimaryButton(tr("Open in the browser"), {}, [this] { openBrowser(); })),
      m_stop(makeButton(tr("Stop it"), {}, [this] { deleteLater(); })) {
    setWindowTitle("TensorBoard");
    layOutPage(*this, {makeTag(TextRole::Title, windowTitle()),
                       m_status,
                       m_problem,
                       {},
                       row({m_stop, {}, makeButton(tr("Close"), {}, [this] { close(); }), m_open})});
    resize(fontMetrics().averageCharWidth() * 76, fontMetrics().height() * 13);
    m_open->setEnabled(false);
    if (!hasTensorBoard()) {
        showProblem(tr("TensorBoard is not installed, or not on this window's PATH. Install it with “pip install "
                       "tensorboard”. If it is in an environment of yours, start the window from there, or run "
                       "“thresher tensorboard” there."));
        return;
    }
    const auto write = [listTrials, folder = m_folder, progress = m_progress](Client& client) {
        if (!folder->isValid()) {
            fail("file.error",
                 {{"path", QDir::tempPath().toStdString()}, {"cause", folder->errorString().toStdString()}});
        }
        WrittenEvents written;
        for (const api::TrialView& trial : listTrials(client)) {
            if (!progress->isCanceled) {
                std::ranges::move(writeEvents(client, trial, folder->path().toStdString()),
                                  std::back_inserter(written.losses));
                ++written.trials;
            }
        }
        return written;
    };
    session.work(
        this, write,
        [this](const WrittenEvents& written) {
            if (!written.losses.empty()) {
                m_problem->report(textOf(written.losses.front()), NoticeBar::Tone::Warning);
            }
            start(written.trials);
        },
        [this](const Message& error) { showProblem(textOf(error)); });
}

TensorBoardDialog::~TensorBoardDialog() {
    m_progress->isCanceled = true;
    m_process.disconnect(this);
    // First, or the shell would be removing it at the same time.
    m_folder.reset();
    m_process.kill();
    m_process.waitForFinished();
}

void TensorBoardDialog::start(int trials) {
    if (trials == 0) {
        showProblem(tr("There are no trials yet."));
        return;
    }
    m_status->setText(tr("Starting TensorBoard…"));
    QStringList arguments{"-c", untilInputCloses, m_folder->path()};
    std::ranges::transform(tensorBoardCommand(m_folder->path().toStdString(), 0), std::back_inserter(arguments),
                           QString::fromStdString);
    m_process.setProcessChannelMode(QProcess::MergedChannels);
    m_process.setUnixProcessParameters(QProcess::UnixProcessFlag::CreateNewSession |
                                       QProcess::UnixProcessFlag::CloseFileDescriptors |
                                       QProcess::UnixProcessFlag::ResetSignalHandlers);
    connect(&m_process, &QProcess::readyRead, this, [this, trials] { readOutput(trials); });
    connect(&m_process, &QProcess::stateChanged, this, [this](QProcess::ProcessState state) {
        if (state == QProcess::NotRunning) {
            constexpr qsizetype longest = 500;
            showProblem((tr("TensorBoard has ended.") + '\n' + m_output.right(longest)).trimmed());
        }
    });
    m_process.start("/bin/sh", arguments);
}

void TensorBoardDialog::readOutput(int trials) {
    constexpr qsizetype longest = 4000;
    static const QRegularExpression ready(R"(TensorBoard \S+ at (http://127\.0\.0\.1:\d+/))");
    m_output += QString::fromUtf8(m_process.readAll());
    if (const auto found = ready.match(m_output); m_address.isEmpty() && found.hasMatch()) {
        m_address = QUrl(found.captured(1));
        m_status->setText(tr("TensorBoard shows %n trial(s) at %1, as of now. It runs until you stop it, open another "
                             "or quit Thresher.",
                             nullptr, trials)
                              .arg(m_address.toString()));
        m_open->setEnabled(true);
        openBrowser();
    }
    m_output = m_output.right(longest);
}

void TensorBoardDialog::openBrowser() {
    if (!QDesktopServices::openUrl(m_address)) {
        m_problem->report(tr("No browser could be started. Copy the address into one."), NoticeBar::Tone::Warning);
        show();
    }
}

void TensorBoardDialog::showProblem(const QString& text) {
    for (QWidget* useless : std::initializer_list<QWidget*>{m_status, m_open, m_stop}) {
        useless->hide();
    }
    m_problem->report(text);
    show();
}

} // namespace thresher::gui
