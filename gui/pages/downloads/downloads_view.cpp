#include "gui/pages/downloads/downloads_view.h"

#include "gui/look/display.h"
#include "gui/look/placeholder.h"
#include "gui/look/tables.h"
#include "gui/pages/shared/checkpoint_table.h"

#include <QApplication>
#include <QClipboard>
#include <QDesktopServices>
#include <QUrl>

namespace thresher::gui {
namespace {

using DownloadState = Download::State;

QString statusOf(const Download& download) {
    const std::int64_t total = download.checkpoint.size();
    const QString part = DownloadsView::tr("%1 of %2").arg(sizeInLocale(download.doneBytes), sizeInLocale(total));
    switch (download.state) {
    case DownloadState::Waiting:
        return DownloadsView::tr("Waiting");
    case DownloadState::Running:
        return download.rate < 1
                   ? part
                   : DownloadsView::tr("%1, at %2/s, %3 left")
                         .arg(part, sizeInLocale(static_cast<std::int64_t>(download.rate)),
                              durationText(std::ceil(static_cast<double>(total - download.doneBytes) / download.rate)));
    case DownloadState::Canceled:
        return DownloadsView::tr("Canceled at %1").arg(part);
    case DownloadState::Failed:
        return DownloadsView::tr("Failed");
    case DownloadState::Done:
        break;
    }
    return DownloadsView::tr("%1, and the hashes are right").arg(sizeInLocale(total));
}

QString detailOf(const Download& download) {
    if (download.error) {
        return textOf(download.error);
    }
    return download.state == DownloadState::Done && !download.isOfOutputs
               ? DownloadsView::tr("%1. Its hyperparameters and score are in thresher-origin.json there.")
                     .arg(textOf(download.folder))
               : textOf(download.folder);
}

} // namespace

DownloadsView::DownloadsView(AppContext& app)
    : m_app(app), m_table(makeListing(tr("Downloads"), {tr("What"), tr("Progress")})),
      m_detail(makeLabel(TextRole::Caption)), m_placeholder(new Placeholder(m_table)) {
    DownloadQueue& queue = app.downloads();
    QHBoxLayout* buttons = row({});
    const auto offer = [&](const QString& text, const QString& symbol, std::function<bool(const Download&)> condition,
                           const std::function<void(int, const Download&)>& callback) {
        QPushButton* button = makeButton(text, symbol, [this, callback] {
            const int place = currentRowOf(*m_table);
            callback(place, Download(m_app.downloads().all().at(place)));
        });
        m_buttons.emplace_back(button, std::move(condition));
        buttons->addWidget(button);
    };
    const auto isDone = [](const Download& one) { return one.state == DownloadState::Done; };
    const auto wouldOverwrite = [](const Download& one) { return one.error.code == "download.would_overwrite"; };
    offer(
        tr("Cancel"), "stop", [](const Download& one) { return one.state <= DownloadState::Running; },
        [&queue](int place, const auto& /*one*/) { queue.cancel(place); });
    offer(
        tr("Resume"), "play",
        [=](const Download& one) { return one.state > DownloadState::Running && !isDone(one) && !wouldOverwrite(one); },
        [&queue](int place, const auto& /*one*/) { queue.resume(place, false); });
    offer(tr("Overwrite files that differ"), "warning", wouldOverwrite,
          [&queue](int place, const auto& /*one*/) { queue.resume(place, true); });
    offer(tr("Open the folder"), "folder", isDone, [](int /*place*/, const Download& one) {
        QDesktopServices::openUrl(QUrl::fromLocalFile(textOf(one.folder)));
    });
    offer(tr("Copy the lines that load it"), "copy", isDone, [this](int /*place*/, const Download& one) {
        QApplication::clipboard()->setText(textOf(loadingLines(one)));
        m_detail->setText(tr("The lines are on the clipboard."));
    });
    offer(
        tr("Register…"), "box", [=](const Download& one) { return isDone(one) && !one.isOfOutputs; },
        [this](int /*place*/, const Download& one) { offerToRegister(m_app, one.checkpoint, this); });
    buttons->addStretch();
    buttons->addWidget(
        makeIconButton(tr("Clear the ended ones from the list"), "trash", [&queue] { queue.clearEnded(); }));
    m_table->setItemDelegateForColumn(1, new BarDelegate(this));
    setLayout(column({{m_table, 1}, m_detail, buttons}, 6));
    connect(&queue, &DownloadQueue::changed, this, &DownloadsView::refresh);
    connect(m_table, &QTreeWidget::currentItemChanged, this, &DownloadsView::refresh);
    refresh();
}

void DownloadsView::refresh() {
    const std::vector<Download>& all = m_app.downloads().all();
    const QSignalBlocker quiet(m_table);
    const bool hasGrown = std::ssize(all) > m_table->topLevelItemCount();
    trimListing(*m_table, static_cast<int>(all.size()));
    for (int place = 0; place < std::ssize(all); ++place) {
        const Download& download = all[place];
        QTreeWidgetItem* item = setListingRow(
            *m_table, place,
            {download.isOfOutputs
                 ? tr("Outputs of trial %1").arg(idText(download.checkpoint.trial))
                 : tr("Trial %1, step %2").arg(idText(download.checkpoint.trial), valueText(download.checkpoint.steps)),
             statusOf(download)},
            dotIcon(colourOf(download.checkpoint.trial)));
        const bool isDone = download.state == DownloadState::Done;
        item->setData(
            1, BarDelegate::shareRole,
            isDone ? 1 : static_cast<double>(download.doneBytes) / static_cast<double>(download.checkpoint.size() + 1));
        item->setData(1, BarDelegate::colourRole, isDone ? theme().good : QVariant());
        if (hasGrown) {
            m_table->setCurrentItem(item);
        }
    }
    const int place = currentRowOf(*m_table);
    for (const auto& [button, condition] : m_buttons) {
        button->setVisible(place >= 0 && condition(all[place]));
    }
    m_detail->setVisible(place >= 0);
    if (place >= 0) {
        m_detail->setText(detailOf(all[place]));
    }
    if (all.empty()) {
        m_placeholder->showMessage("download", tr("No downloads yet"),
                                   tr("Downloads go on in the background, and after a restart."));
    } else {
        m_placeholder->hide();
    }
}

} // namespace thresher::gui
