#include "gui/pages/trial/media_pane.h"

#include "gui/client/download.h"
#include "gui/client/media_files.h"
#include "gui/look/display.h"
#include "gui/look/placeholder.h"
#include "gui/look/tables.h"

#include <QDesktopServices>
#include <QLineEdit>
#include <QTemporaryDir>
#include <QUrl>

namespace thresher::gui {
namespace {

/// Private, and gone with the program.
fs::path openedMediaFolder() {
    static const QTemporaryDir folder;
    if (!folder.isValid()) {
        fail("file.error", {{"path", QDir::tempPath().toStdString()}, {"cause", folder.errorString().toStdString()}});
    }
    return folder.path().toStdString();
}

} // namespace

MediaPane::MediaPane(AppContext& app)
    : m_app(app), m_search(makeSearchField(tr("Search the media"), tr("Search names and captions"))),
      m_table(makeListing(tr("Media"), {tr("Name"), tr("Step"), tr("Kind"), tr("Size"), tr("Caption")})),
      m_placeholder(new Placeholder(m_table)), m_summary(new LineLabel(TextRole::Caption)),
      m_open(makeAction(this, tr("Open"), "export", [this] { open(); })),
      m_refresher(new Refresher(app.session(), this, 2000, [this] {
          m_refresher->call(api::ListMedia{m_trial}, [this](api::Media listed) {
              m_media = std::move(listed.media);
              list();
          });
      })) {
    m_table->setTextElideMode(Qt::ElideMiddle);
    m_table->addAction(m_open);
    layOutTab(this, {row({{m_search, 1}, {m_summary, 1}, makeButton(m_open)}), {m_table, 1}});
    showFailuresIn(m_placeholder, m_refresher);
    connect(m_table, &QTreeWidget::activated, this, &MediaPane::open);
    connect(m_table, &QTreeWidget::itemSelectionChanged, this,
            [this] { m_open->setEnabled(currentRowOf(*m_table) >= 0); });
    connect(m_search, &QLineEdit::textChanged, this, [this] {
        m_table->clearSelection();
        list();
    });
}

void MediaPane::setTrial(TrialId trial) {
    if (std::exchange(m_trial, trial) == trial) {
        m_refresher->markStale();
        return;
    }
    m_media.clear();
    list();
    m_placeholder->showLoading();
    m_refresher->restart();
}

void MediaPane::list() {
    constexpr int mostRows = 2000;
    m_shown.clear();
    for (std::size_t index = 0; index < m_media.size(); ++index) {
        const MediaItem& item = m_media[index].item;
        if (textOf(item.name + "\n" + item.caption).contains(m_search->text(), Qt::CaseInsensitive)) {
            m_shown.push_back(index);
        }
    }
    const std::size_t found = m_shown.size();
    if (found > mostRows) {
        std::ranges::stable_sort(m_shown, std::greater{}, [&](std::size_t index) { return m_media[index].item.time; });
        m_shown.resize(mostRows);
        std::ranges::sort(m_shown);
    }
    const QStringList kinds{tr("Image"), tr("Audio"), tr("Video"), tr("Histogram"), tr("Table"), tr("Text")};
    trimListing(*m_table, static_cast<int>(m_shown.size()));
    for (int place = 0; place < std::ssize(m_shown); ++place) {
        const MediaItem& item = m_media[m_shown[place]].item;
        setListingRow(*m_table, place,
                      {textOf(item.name).simplified(), valueText(item.step), kinds.at(static_cast<int>(item.kind)),
                       sizeInLocale(item.size), textOf(item.caption).simplified()});
    }
    const QString total = tr("Media: %1").arg(valueText(found));
    m_summary->setText(found > mostRows ? tr("%1. The newest %2 are shown.").arg(total, valueText(mostRows)) : total);
    m_open->setEnabled(currentRowOf(*m_table) >= 0);
    if (found > 0) {
        m_placeholder->hide();
    } else if (m_media.empty()) {
        m_placeholder->showMessage(
            "file", tr("No media"),
            tr("Images, audio, video, histograms, tables and text show here as a run reports them."));
    } else {
        m_placeholder->showMessage("search", tr("Nothing matches"));
    }
}

void MediaPane::open() {
    const int place = currentRowOf(*m_table);
    if (place < 0) {
        return;
    }
    const auto fetch = [file = filesOfMedia({m_media.at(m_shown.at(place))}).front()](Client& client) {
        const fs::path folder = openedMediaFolder() / fs::path(file.stored.sha256).filename();
        downloadOutputs(client, {file}, folder, true);
        return folder / file.path;
    };
    m_app.session().work(this, fetch, [this](const fs::path& file) {
        if (!QDesktopServices::openUrl(QUrl::fromLocalFile(textOf(file.string())))) {
            Q_EMIT m_app.session().refused({"media.no_viewer", {{"path", file.string()}}});
        }
    });
}

} // namespace thresher::gui
