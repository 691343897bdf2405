#include "gui/window/notice_area.h"

#include "gui/client/attaching.h"
#include "gui/look/display.h"
#include "gui/look/floating_notices.h"
#include "gui/window/deletion_undo.h"

namespace thresher::gui {

NoticeArea::NoticeArea(AppContext& app, DeletionUndo& deletions, QWidget* pages)
    : m_app(app), m_deletions(deletions), m_copyNotice(new NoticeBar), m_notice(new NoticeBar),
      m_awayNotice(new NoticeBar), m_trashNotice(new NoticeBar) {
    new FloatingNotices(pages, {m_awayNotice, m_trashNotice, m_notice});
    setLayout(column({m_copyNotice}));
    layout()->setContentsMargins(16, 0, 16, 0);
    connect(&app.session(), &Session::attached, m_notice, &QWidget::hide);
    connect(&app.session(), &Session::attached, this, [this](const api::Changes& all) { showCopy(all.whyCopy); });
    connect(&app.session(), &Session::changed, this, [this](const api::Changes& changes) {
        if (changes.whyCopy) {
            showCopy(changes.whyCopy);
        }
    });
    // A window that is made anew, as for another language, has missed the session's greeting.
    if (app.isAttached()) {
        app.session().request(api::ListAgents{}, this, [this](const api::Agents& all) { showCopy(all.whyCopy); });
    }
    connect(&app.session(), &Session::refused, this, &NoticeArea::onRefused);
    connect(&app.session(), &Session::masterStopped, this, &NoticeArea::onMasterStopped);
    connect(&app, &AppContext::serverWentOffline, this, &NoticeArea::onServerWentOffline);
    connect(&app, &AppContext::agentsChanged, this, &NoticeArea::onAgentsChanged);
    connect(&deletions, &DeletionUndo::deleted, this, &NoticeArea::onDeleted);
    connect(&deletions, &DeletionUndo::undone, m_trashNotice, &QWidget::hide);
    connect(&app, &AppContext::modelRegistered, this, &NoticeArea::onModelRegistered);
}

void NoticeArea::onPlaceVisited() {
    if (m_app.isAttached() && m_notice->text() != m_offlineText) {
        m_notice->hide();
    }
}

void NoticeArea::showAwaySummary(const QString& text, ExperimentId experiment) {
    m_awayNotice->report(text, NoticeBar::Tone::Good, tr("Show it"),
                         [this, experiment] { Q_EMIT placeWanted(Place::of(experiment)); });
}

void NoticeArea::showCopy(const Message& why) {
    m_copyNotice->report(why ? textOf(why) : QString(), NoticeBar::Tone::Warning, tr("Take over…"),
                         [this, why] { askToTakeOver(why); });
}

void NoticeArea::askToTakeOver(const Message& why) {
    // The button has hidden the bar, which stays until a master says that it is the original.
    showCopy(why);
    confirm(this,
            tr("Make this copy the original? The other workspace loses its servers, and runs there that this copy does "
               "not know of are ended. Active experiments are paused."),
            tr("Take over"), [this] {
                m_app.session().work(
                    this, [workspace = m_app.session().workspace()](Client& /*client*/) { return takeOver(workspace); },
                    [](bool /*wasCopy*/) {});
            });
}

void NoticeArea::onRefused(const Message& error) {
    // While there is no master, the bar says so and offers the remedy.
    if (m_app.isAttached() || !error.code.starts_with("master.")) {
        m_notice->report(textOf(error));
    }
}

void NoticeArea::onMasterStopped(const Message& why) {
    if (why.code == "master.unavailable") {
        m_notice->report(textOf(why), NoticeBar::Tone::Warning);
    } else {
        m_notice->report(textOf(why), NoticeBar::Tone::Error, tr("Start the master"),
                         [this] { m_app.session().attach(); });
    }
}

void NoticeArea::onServerWentOffline(const QString& name) {
    m_offlineText = tr("%1 is offline. Its trials go on, and nothing of theirs is lost.").arg(name);
    m_notice->report(m_offlineText, NoticeBar::Tone::Warning, tr("Show the servers"),
                     [this] { Q_EMIT placeWanted({Place::Kind::Servers}); });
}

void NoticeArea::onAgentsChanged() {
    if (m_notice->text() == m_offlineText && std::ranges::all_of(m_app.agents(), &api::AgentView::isConnected)) {
        m_notice->hide();
    }
}

void NoticeArea::onDeleted(const QStringList& names) {
    const QString text = names.size() == 1 ? tr("“%1” is in the trash for a week.").arg(names.front())
                                           : tr("%1 experiments are in the trash for a week.").arg(names.size());
    m_trashNotice->report(text, NoticeBar::Tone::Good, tr("Undo"), [this] { m_deletions.undo(); });
}

void NoticeArea::onModelRegistered(const api::ModelView& model) {
    m_notice->report(tr("It is version %1 of “%2”.").arg(model.lastNumber).arg(textOf(model.name)),
                     NoticeBar::Tone::Good, tr("Show the models"),
                     [this] { Q_EMIT placeWanted({Place::Kind::Models}); });
}

} // namespace thresher::gui
