#include "gui/pages/trial/outputs_pane.h"

#include "gui/look/display.h"
#include "gui/look/placeholder.h"
#include "gui/pages/downloads/download_name.h"
#include "gui/pages/shared/download_folder.h"
#include "gui/pages/trial/output_preview.h"
#include "gui/pages/trial/output_tree.h"

#include <QAction>
#include <QLineEdit>
#include <QSplitter>

namespace thresher::gui {

OutputsPane::OutputsPane(AppContext& app)
    : m_app(app), m_search(makeSearchField(tr("Search the outputs"), tr("Search paths"))),
      m_folder(makeDownloadFolderField()), m_tree(new OutputTree), m_preview(new OutputPreview(app)),
      m_placeholder(new Placeholder(m_tree)), m_summary(new LineLabel(TextRole::Caption)),
      m_download(makeAction(this, tr("Download"), "download", [this] { download(); })),
      m_delete(makeAction(this, tr("Delete all…"), "trash", [this] { confirmDeletion(); })),
      m_refresher(new Refresher(app.session(), this, 1000, [this] {
          m_refresher->call(api::ListOutputs{m_trial.id}, [this](api::Outputs outputs) {
              m_files = std::move(outputs.files);
              list();
          });
      })) {
    m_tree->addAction(m_download);
    layOutTab(this, {row({{m_search, 1}, {m_summary, 1}, makeButton(m_delete)}),
                     {makeSplitter(Qt::Horizontal, "outputs", {{m_tree, 42}, {m_preview, 58}}), 1},
                     row({{downloadFolderRow(m_folder), 1}, makeButton(m_download)})});
    showFailuresIn(m_placeholder, m_refresher);
    connect(m_search, &QLineEdit::textChanged, this, &OutputsPane::list);
    connect(m_tree, &QTreeWidget::currentItemChanged, this, [this] { m_preview->setFile(m_tree->currentFile()); });
}

void OutputsPane::setTrial(const api::TrialView& trial) {
    const api::TrialView before = std::exchange(m_trial, trial);
    if (before.id != trial.id) {
        m_files.clear();
        list();
        m_placeholder->showLoading();
        m_refresher->restart();
    } else if (before.state != trial.state || before.attempts != trial.attempts) {
        m_refresher->markStale();
    }
}

void OutputsPane::list() {
    constexpr std::size_t mostInOpenFolders = 100;
    std::vector<api::OutputFile> found;
    std::int64_t size = 0;
    for (const api::OutputFile& file : m_files) {
        if (!file.path.ends_with('/') && textOf(file.path).contains(m_search->text(), Qt::CaseInsensitive)) {
            found.push_back(file);
            size += file.stored.size;
        }
    }
    const std::size_t count = found.size();
    {
        const QSignalBlocker quiet(m_tree);
        m_tree->setFiles(std::move(found), count <= mostInOpenFolders);
    }
    m_preview->setFile(m_tree->currentFile());
    m_preview->setVisible(count > 0);
    m_summary->setText(tr("%n file(s), %1", nullptr, static_cast<int>(count)).arg(sizeInLocale(size)));
    m_download->setEnabled(count > 0);
    m_delete->setEnabled(!std::ranges::all_of(m_files, &api::OutputFile::isInCheckpoint));
    if (count > 0) {
        m_placeholder->hide();
    } else if (m_files.empty()) {
        m_placeholder->showMessage("folder", tr("No outputs"),
                                   tr("The files that a run writes show here once it has ended."));
    } else {
        m_placeholder->showMessage("search", tr("No file matches"));
    }
}

void OutputsPane::download() {
    if (m_folder->text().trimmed().isEmpty()) {
        m_folder->setFocus();
        return;
    }
    Download download{.checkpoint = {.experiment = m_trial.experiment, .trial = m_trial.id},
                      .folder =
                          useDownloadFolder(*m_folder) /
                          (downloadNameOf(m_app.experiments().nameOf(m_trial.experiment), m_trial.id) + "-outputs"),
                      .isOfOutputs = true};
    for (const api::OutputFile* file : m_tree->chosenFiles()) {
        download.checkpoint.files.push_back({file->path, file->stored.size});
    }
    m_app.downloads().add(std::move(download));
    Q_EMIT m_app.downloadsWanted();
}

void OutputsPane::confirmDeletion() {
    const api::DeleteOutputs request{m_trial.experiment, m_trial.id};
    confirm(this, tr("Delete the outputs of trial %1 for good? Its checkpoints stay.").arg(idText(m_trial.id)),
            tr("Delete them"), [this, request] {
                m_app.session().request(request, this,
                                        [this](const api::OutputsDeleted& /*deleted*/) { m_refresher->restart(); });
            });
}

} // namespace thresher::gui
