#pragma once

#include "gui/models/app_context.h"
#include "gui/window/place.h"

#include <QWidget>

namespace thresher::gui {

class DeletionUndo;
class NoticeBar;

/// The window's own notices. That a workspace is a copy stands above the page, where this widget is. Trouble and news
/// come at any moment, and so float over the page.
class NoticeArea : public QWidget {
    Q_OBJECT

public:
    NoticeArea(AppContext& app, DeletionUndo& deletions, QWidget* pages);

    /// Hides what the master has refused on the page before, which means nothing on the next.
    void onPlaceVisited();
    void showAwaySummary(const QString& text, ExperimentId experiment);

Q_SIGNALS:
    void placeWanted(const thresher::gui::Place& place);

private:
    void showCopy(const Message& why);
    void askToTakeOver(const Message& why);
    void onRefused(const Message& error);
    void onMasterStopped(const Message& why);
    void onServerWentOffline(const QString& name);
    void onAgentsChanged();
    void onDeleted(const QStringList& names);
    void onModelRegistered(const api::ModelView& model);

    AppContext& m_app;
    DeletionUndo& m_deletions;
    NoticeBar* m_copyNotice;
    NoticeBar* m_notice;
    /// These stay until they are dismissed, whatever the page.
    NoticeBar* m_awayNotice;
    NoticeBar* m_trashNotice;
    /// The text that says that a server is offline. It outlasts a change of page, and goes once all servers are back.
    QString m_offlineText;
};

} // namespace thresher::gui
