#include "gui/pages/downloads/download_dialog.h"

#include "gui/client/download.h"
#include "gui/look/display.h"
#include "gui/look/placeholder.h"
#include "gui/look/tables.h"
#include "gui/pages/downloads/download_name.h"
#include "gui/pages/downloads/downloads_view.h"
#include "gui/pages/shared/checkpoint_table.h"
#include "gui/pages/shared/download_folder.h"

#include <QComboBox>
#include <QLineEdit>
#include <QSpinBox>

#include <cmath>

namespace thresher::gui {

DownloadDialog::DownloadDialog(AppContext& app, api::ExperimentView experiment, std::optional<TrialId> trial,
                               std::string checkpoint, QWidget* parent)
    : QDialog(parent), m_app(app), m_experiment(std::move(experiment)), m_trial(trial), m_named(std::move(checkpoint)),
      m_which(makeChoice(tr("Which checkpoint"),
                         {tr("The best checkpoint"), tr("The latest checkpoint"), tr("Any checkpoints")})),
      m_whose(makeChoice(tr("Of which trials"), {tr("of the top trials:")})), m_top(new QSpinBox),
      m_table(new CheckpointTable(tr("Checkpoints"), CheckpointTable::usualColumns())),
      m_placeholder(new Placeholder(m_table)), m_files(makeListing(tr("Files"), {tr("File"), tr("Size")})),
      m_folder(makeDownloadFolderField()), m_need(makeLabel(TextRole::Body)),
      m_download(makePrimaryButton(tr("Download"), "download", [this] {
          useDownloadFolder(*m_folder);
          std::ranges::for_each(chosen(), [this](const Download& one) { m_app.downloads().add(one); });
      })) {
    setWindowTitle(tr("Download checkpoints"));
    setAttribute(Qt::WA_DeleteOnClose);
    if (trial) {
        m_whose->addItem(tr("of trial %1").arg(numberOf(*trial)));
        m_whose->setCurrentIndex(1);
    }
    m_which->setCurrentIndex(static_cast<int>(m_named.empty() ? Which::Best : Which::Any));
    m_top->setAccessibleName(tr("Number of trials"));
    m_top->setButtonSymbols(QSpinBox::NoButtons);
    m_top->setRange(1, 1000);
    m_table->setSelectionMode(QAbstractItemView::ExtendedSelection);

    m_download->setEnabled(false);
    m_download->setDefault(true);
    layOutPage(*this, {new LineLabel(TextRole::Title, tr("Download from “%1”").arg(textOf(m_experiment.name))),
                       row({m_which, m_whose, m_top, {}}),
                       {row({{m_table, 13}, {m_files, 6}}), 1},
                       downloadFolderRow(m_folder),
                       row({{m_need, 1}, m_download}),
                       {new DownloadsView(app), 1},
                       row({{}, makeButton(tr("Close"), {}, [this] { reject(); })})});
    resize(900, 640);
    connect(m_which, &QComboBox::currentIndexChanged, this, &DownloadDialog::listCheckpoints);
    connect(m_whose, &QComboBox::currentIndexChanged, this, &DownloadDialog::listCheckpoints);
    connect(m_top, &QSpinBox::valueChanged, this, &DownloadDialog::listCheckpoints);
    connect(m_table, &QTreeWidget::itemSelectionChanged, this, &DownloadDialog::listFiles);
    connect(m_folder, &QLineEdit::textChanged, this, &DownloadDialog::showNeed);
    connect(m_files, &QTreeWidget::itemChanged, this, [this](const QTreeWidgetItem* item) {
        const std::string path = item->data(0, Qt::UserRole).toByteArray().toStdString();
        if (item->checkState(0) == Qt::Checked) {
            m_leftOut.erase(path);
        } else {
            m_leftOut.insert(path);
        }
        showNeed();
    });
    load();
}

void DownloadDialog::load() {
    m_placeholder->showLoading();
    m_app.session().work(
        this,
        [id = m_experiment.id](Client& client) {
            api::Checkpoints all = client.call(api::ListCheckpoints{.experiment = id, .skipsDeleted = true});
            fetchFileLists(client, all.checkpoints);
            return all;
        },
        [this](const api::Checkpoints& all) {
            m_stored = all.checkpoints;
            // Each trial's best, in the order of the trials, and then the others.
            std::map<std::string, std::size_t> places;
            for (const auto* uuids : {&all.ranking.ofTrials, &all.ranking.overall}) {
                std::ranges::for_each(*uuids, [&](const std::string& uuid) { places.emplace(uuid, places.size()); });
            }
            std::ranges::stable_sort(m_stored, {}, [&](const api::CheckpointView& one) {
                return std::tuple(places.contains(one.uuid) ? places.at(one.uuid) : SIZE_MAX, one.trial, -one.time);
            });
            listCheckpoints();
        },
        [this](const Message& error) { m_placeholder->showFailure(textOf(error), [this] { load(); }); });
}

void DownloadDialog::listCheckpoints() {
    const auto which = static_cast<Which>(m_which->currentIndex());
    const bool isOfOne = m_whose->currentIndex() == 1;
    m_top->setVisible(!isOfOne);
    m_listed.clear();
    // Another trial's weights must not pass for the winner's.
    const auto winner = isOfOne ? m_trial : m_experiment.bestTrial;
    const bool winnerHasNone = winner && (isOfOne || m_top->value() == 1) &&
                               std::ranges::count(m_stored, *winner, &api::CheckpointView::trial) == 0;
    std::map<TrialId, std::size_t> places;
    for (const api::CheckpointView& checkpoint : winnerHasNone ? std::span<api::CheckpointView>() : m_stored) {
        const bool isKnown = places.contains(checkpoint.trial);
        if (isOfOne ? checkpoint.trial != m_trial : !isKnown && std::ssize(places) >= m_top->value()) {
            continue;
        }
        if (!isKnown || which == Which::Any) {
            places[checkpoint.trial] = m_listed.size();
            m_listed.push_back(&checkpoint);
        } else if (const api::CheckpointView*& listed = m_listed[places[checkpoint.trial]];
                   which == Which::Latest && checkpoint.time > listed->time) {
            listed = &checkpoint;
        }
    }
    {
        const QSignalBlocker quiet(m_table);
        m_table->clear();
        for (int place = 0; place < std::ssize(m_listed); ++place) {
            const api::CheckpointView& checkpoint = *m_listed[place];
            m_table->setRow(place, checkpoint, CheckpointTable::cellsOf(checkpoint))
                ->setSelected(which != Which::Any || (m_named.empty() ? place == 0 : checkpoint.uuid == m_named));
        }
    }
    if (winnerHasNone) {
        m_placeholder->showMessage(
            "flag", tr("No stored checkpoint"),
            tr("The files that trial %1 has written are among its outputs.").arg(idText(*winner)),
            tr("Show its outputs"), [this, winner] {
                Q_EMIT m_app.trialWanted(*winner);
                Q_EMIT m_app.outputsWanted();
                reject();
            });
    } else if (m_listed.empty()) {
        m_placeholder->showMessage("flag", tr("No stored checkpoint"),
                                   tr("The checkpoint_storage.save_* keys decide which are kept."));
    } else {
        m_placeholder->hide();
    }
    listFiles();
}

void DownloadDialog::listFiles() {
    constexpr int mostFiles = 2000;
    std::map<std::string, std::int64_t> sizes;
    for (const QModelIndex& index : m_table->selectionModel()->selectedRows()) {
        for (const ManifestEntry& file : m_listed.at(index.row())->files) {
            sizes[file.path] += file.size;
        }
    }
    const QSignalBlocker quiet(m_files);
    int count = 0;
    for (const auto& [path, size] : sizes) {
        if (!path.ends_with('/') && count < mostFiles) {
            QTreeWidgetItem* item = setListingRow(*m_files, count++, {textOf(path), sizeInLocale(size)});
            item->setData(0, Qt::UserRole, QByteArray::fromStdString(path));
            item->setCheckState(0, m_leftOut.contains(path) ? Qt::Unchecked : Qt::Checked);
        }
    }
    trimListing(*m_files, count);
    showNeed();
}

void DownloadDialog::showNeed() {
    const std::vector<Download> all = chosen();
    std::int64_t size = 0;
    std::ranges::for_each(all, [&](const Download& one) { size += one.checkpoint.size(); });
    const int check = ++m_checks;
    m_download->setEnabled(!all.empty() && !m_folder->text().trimmed().isEmpty());
    if (!m_download->isEnabled()) {
        m_need->setText(all.empty() ? tr("Choose a checkpoint, and at least one file.") : tr("Choose a folder."));
        return;
    }
    // A folder on the network may take long to answer.
    computeInBackground(
        this, [folder = all.front().folder] { return freeBytesOf(folder); },
        [this, check, size](std::optional<std::int64_t> free) {
            if (check == m_checks) {
                const QString words = size > free.value_or(size) ? tr("It needs %1, but only %2 is free there.")
                                                                 : tr("It needs %1, and %2 is free there.");
                m_need->setText(free ? words.arg(sizeInLocale(size), sizeInLocale(*free)) : sizeInLocale(size));
                m_download->setEnabled(size <= free.value_or(size));
            }
        },
        [this](const Message& error) { m_need->setText(textOf(error)); });
}

std::vector<Download> DownloadDialog::chosen() const {
    std::vector<Download> all;
    for (const QModelIndex& index : m_table->selectionModel()->selectedRows()) {
        api::CheckpointView checkpoint = *m_listed.at(index.row());
        std::erase_if(checkpoint.files, [&](const ManifestEntry& file) { return m_leftOut.contains(file.path); });
        std::string name =
            downloadNameOf(textOf(m_experiment.name), checkpoint.trial) + "-step-" + std::to_string(checkpoint.steps);
        const auto isTwin = [&](const api::CheckpointView& other) {
            return other.trial == checkpoint.trial && other.steps == checkpoint.steps;
        };
        name += std::ranges::count_if(m_stored, isTwin) > 1 ? "-" + checkpoint.uuid.substr(0, 8) : "";
        if (!checkpoint.files.empty()) {
            all.push_back({std::move(checkpoint), fs::path(absolutePath(m_folder->text()).toStdString()) / name});
        }
    }
    return all;
}

} // namespace thresher::gui
