#include "gui/pages/trial/outputs_pane.h"

#include "gui/look/display.h"
#include "gui/look/placeholder.h"
#include "gui/look/tables.h"
#include "gui/pages/shared/download_folder.h"

#include <QLineEdit>

namespace thresher::gui {

OutputsPane::OutputsPane(AppContext& app)
    : m_app(app), m_search(makeSearchField(tr("Search the outputs"), tr("Search paths"))),
      m_folder(makeDownloadFolderField()), m_table(makeListing(tr("Outputs"), {tr("File"), tr("Size"), tr("Run")})),
      m_placeholder(new Placeholder(m_table)), m_summary(new LineLabel(TextRole::Caption)),
      m_download(makeAction(this, tr("Download"), "download", [this] { download(); })),
      m_delete(makeAction(this, tr("Delete all…"), "trash", [this] { confirmDeletion(); })),
      m_refresher(new Refresher(app.session(), this, 1000, [this] {
          m_refresher->call(api::ListOutputs{m_trial.id}, [this](api::Outputs outputs) {
              m_files = std::move(outputs.files);
              list();
          });
      })) {
    m_table->setSelectionMode(QAbstractItemView::ExtendedSelection);
    m_table->setTextElideMode(Qt::ElideMiddle);
    widenFirstColumn(*m_table);
    m_table->addAction(m_download);
    layOutTab(this, {row({{m_search, 1}, {m_summary, 1}, makeButton(m_delete)}),
                     {m_table, 1},
                     row({{downloadFolderRow(m_folder), 1}, makeButton(m_download)})});
    showFailuresIn(m_placeholder, m_refresher);
    connect(m_search, &QLineEdit::textChanged, this, [this] {
        m_table->clearSelection();
        list();
    });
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
    constexpr int mostRows = 2000;
    m_found.clear();
    std::int64_t size = 0;
    for (const api::OutputFile& file : m_files) {
        if (textOf(file.path).contains(m_search->text(), Qt::CaseInsensitive)) {
            m_found.push_back(&file);
            size += file.stored.size;
        }
    }
    // A model must not be lost among the files of a data set.
    if (std::ssize(m_found) > mostRows) {
        std::ranges::stable_sort(m_found, std::greater{},
                                 [](const api::OutputFile* file) { return file->stored.size; });
    }
    const int rows = static_cast<int>(std::min<std::int64_t>(mostRows, std::ssize(m_found)));
    trimListing(*m_table, rows);
    for (int place = 0; place < rows; ++place) {
        const api::OutputFile& file = *m_found[place];
        setListingRow(*m_table, place,
                      {textOf(file.path), sizeInLocale(file.stored.size), valueText(file.run.attempt)});
    }
    const QString total = tr("Files: %1, with %2").arg(valueText(m_found.size()), sizeInLocale(size));
    m_summary->setText(rows < std::ssize(m_found) ? tr("%1. The largest %2 are shown.").arg(total, valueText(rows))
                                                  : total);
    m_download->setEnabled(rows > 0);
    m_delete->setEnabled(!std::ranges::all_of(m_files, &api::OutputFile::isInCheckpoint));
    if (rows > 0) {
        m_placeholder->hide();
    } else if (m_files.empty()) {
        m_placeholder->showMessage("folder", tr("No outputs"),
                                   tr("The files that a run writes show here once it has ended."));
    } else {
        m_placeholder->showMessage("search", tr("No file matches"));
    }
}

std::vector<const api::OutputFile*> OutputsPane::chosen() const {
    std::vector<const api::OutputFile*> files;
    for (const QModelIndex& index : m_table->selectionModel()->selectedRows()) {
        files.push_back(m_found.at(index.row()));
    }
    return files.empty() ? m_found : files;
}

void OutputsPane::download() {
    if (m_folder->text().trimmed().isEmpty()) {
        m_folder->setFocus();
        return;
    }
    Download download{.checkpoint = {.experiment = m_trial.experiment, .trial = m_trial.id},
                      .folder = useDownloadFolder(*m_folder) / ("trial-" + displayText(m_trial.id) + "-outputs"),
                      .isOfOutputs = true};
    for (const api::OutputFile* file : chosen()) {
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
