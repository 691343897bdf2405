#include "gui/pages/download_dialog.h"

#include "common/config/experiment_config.h"
#include "gui/master/client/download.h"
#include "gui/models/display.h"
#include "gui/pages/widgets.h"
#include "gui/window/background.h"

#include <QCheckBox>
#include <QDateTime>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QLineEdit>
#include <QProgressBar>
#include <QPushButton>
#include <QStandardPaths>
#include <QTreeWidget>
#include <QVBoxLayout>

#include <cmath>

namespace thresher::gui {

DownloadDialog::DownloadDialog(Session& session, const api::ExperimentView& experiment, std::optional<TrialId> trial,
                               QWidget* parent)
    : QDialog(parent), m_session(session), m_table(new QTreeWidget),
      m_folder(new QLineEdit(QStandardPaths::writableLocation(QStandardPaths::DownloadLocation))),
      m_overwrite(new QCheckBox(tr("Overwrite files that differ"))), m_progress(new QProgressBar),
      m_status(makeLabel(TextRole::Body, tr("Loading…"))) {
    setWindowTitle(tr("Download a checkpoint"));
    setAttribute(Qt::WA_DeleteOnClose);
    resize(660, 460);
    setUpTable(*m_table);
    m_table->setAccessibleName(tr("Checkpoints"));
    m_table->setHeaderLabels({tr("Trial"), textOf(experiment.metric), tr("Steps"), tr("Size"), tr("Saved")});
    m_folder->setAccessibleName(tr("Folder"));
    m_progress->setRange(0, 1000);
    auto* browseButton = new QPushButton(tr("Browse…"));
    browseButton->setAutoDefault(false);
    auto* folderRow = new QHBoxLayout;
    folderRow->addWidget(new QLabel(tr("Save in")));
    folderRow->addWidget(m_folder, 1);
    folderRow->addWidget(browseButton);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    m_downloadButton = buttons->addButton(tr("Download"), QDialogButtonBox::AcceptRole);
    m_downloadButton->setEnabled(false);

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(16, 16, 16, 16);
    column->addWidget(makeLabel(TextRole::Heading, textOf(experiment.name)));
    column->addWidget(m_table, 1);
    column->addLayout(folderRow);
    column->addWidget(m_status);
    column->addWidget(m_overwrite);
    column->addWidget(m_progress);
    column->addWidget(buttons);
    m_overwrite->hide();
    m_progress->hide();

    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(browseButton, &QPushButton::clicked, this, &DownloadDialog::browse);
    connect(m_downloadButton, &QPushButton::clicked, this, &DownloadDialog::download);
    connect(m_table, &QTreeWidget::currentItemChanged, this, &DownloadDialog::followSelection);
    connect(m_folder, &QLineEdit::textChanged, this, &DownloadDialog::followSelection);
    connect(&m_timer, &QTimer::timeout, this, [this] { m_progress->setValue(m_transfer->permille); });
    session.request(
        api::ListCheckpoints{experiment.id}, this,
        [this, trial, smaller = experiment.smallerIsBetter](const api::Checkpoints& all) {
            list(all.checkpoints, smaller, trial);
        },
        [this](const Message& error) { m_status->setText(textOf(error)); });
}

DownloadDialog::~DownloadDialog() {
    if (m_transfer) {
        m_transfer->isCanceled = true;
    }
}

void DownloadDialog::list(std::vector<Checkpoint> checkpoints, bool smallerIsBetter, std::optional<TrialId> trial) {
    m_checkpoints = std::move(checkpoints);
    std::erase_if(m_checkpoints, [](const Checkpoint& checkpoint) { return checkpoint.isDeleted; });
    std::ranges::stable_sort(m_checkpoints, {}, [&](const Checkpoint& checkpoint) {
        return std::pair(rankKey(checkpoint.score.value_or(NAN), smallerIsBetter),
                         checkpoint.score ? 0 : -checkpoint.time);
    });
    for (const Checkpoint& checkpoint : m_checkpoints) {
        auto* row = new QTreeWidgetItem(
            m_table, {QString::number(numberOf(checkpoint.trial)), checkpoint.score ? valueText(*checkpoint.score) : "",
                      valueText(checkpoint.steps), textOf(sizeText(checkpoint.size())),
                      QLocale().toString(QDateTime::fromMSecsSinceEpoch(checkpoint.time), QLocale::ShortFormat)});
        row->setData(0, Qt::DecorationRole, colourOf(checkpoint.trial));
    }
    m_status->setText(tr("This experiment has no stored checkpoints."));
    const auto own = std::ranges::find(m_checkpoints, trial, &Checkpoint::trial);
    m_table->setCurrentItem(m_table->topLevelItem(own == m_checkpoints.end() ? 0 : own - m_checkpoints.begin()));
}

void DownloadDialog::followSelection() {
    if (selected() != nullptr) {
        const bool hasFolder = !m_folder->text().trimmed().isEmpty();
        m_downloadButton->setEnabled(hasFolder);
        m_status->setText(hasFolder ? tr("Its files will go into %1").arg(textOf(target())) : tr("Choose a folder."));
    }
}

void DownloadDialog::browse() {
    if (const QString folder = QFileDialog::getExistingDirectory(this, tr("Save in"), m_folder->text());
        !folder.isEmpty() && !m_transfer) {
        m_folder->setText(folder);
    }
}

void DownloadDialog::download() {
    m_transfer = std::make_shared<Transfer>();
    for (QWidget* input : std::initializer_list<QWidget*>{m_table, m_folder, m_downloadButton}) {
        input->setEnabled(false);
    }
    m_status->setText(tr("Downloading…"));
    m_progress->setValue(0);
    m_progress->show();
    m_timer.start(100);
    auto work = [transfer = m_transfer, workspace = m_session.workspace(), uuid = selected()->uuid, folder = target(),
                 overwrite = m_overwrite->isChecked()] {
        Client client(workspace, Client::IfAbsent::Fail);
        downloadCheckpoint(client, uuid, folder, overwrite, [&](std::int64_t done, std::int64_t total) {
            transfer->permille = static_cast<int>(done * 1000 / std::max<std::int64_t>(total, 1));
            return !transfer->isCanceled;
        });
    };
    runInBackground(this, std::move(work), [this, folder = target()](const Message& error) { finish(error, folder); });
}

void DownloadDialog::finish(const Message& error, const fs::path& folder) {
    m_timer.stop();
    m_transfer.reset();
    for (QWidget* input : std::initializer_list<QWidget*>{m_table, m_folder, m_downloadButton}) {
        input->setEnabled(true);
    }
    m_progress->hide();
    m_overwrite->setChecked(false);
    m_overwrite->setVisible(error.code == "download.would_overwrite");
    m_status->setText(error ? textOf(error) : tr("Downloaded to %1, and its hashes are right.").arg(textOf(folder)));
}

const Checkpoint* DownloadDialog::selected() const {
    const int row = m_table->currentIndex().row();
    return row < 0 ? nullptr : &m_checkpoints.at(row);
}

fs::path DownloadDialog::target() const {
    QString folder = m_folder->text().trimmed();
    if (folder == "~" || folder.startsWith("~/")) {
        folder.replace(0, 1, QDir::homePath());
    }
    const Checkpoint& checkpoint = *selected();
    return fs::path(QDir(folder).absolutePath().toStdString()) /
           ("trial-" + std::to_string(numberOf(checkpoint.trial)) + "-step-" + std::to_string(checkpoint.steps));
}

} // namespace thresher::gui
