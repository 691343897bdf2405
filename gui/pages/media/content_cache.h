#pragma once

#include "gui/models/app_context.h"
#include "gui/pages/media/content.h"

#include <QCache>
#include <QSet>

namespace thresher::gui {

/// Fetches and decodes stored files on other threads, a few at a time, and keeps what was used last.
class ContentCache : public QObject {
    Q_OBJECT

public:
    ContentCache(AppContext& app, QObject* parent);

    /// Null unless it is at hand.
    [[nodiscard]] SharedContent find(const ContentRequest& request) const;
    /// Takes the place of what was wanted before and has not been begun. The most urgent come first.
    void want(const std::vector<ContentRequest>& requests);
    [[nodiscard]] bool isIdle() const { return m_waiting.empty() && m_underWay.isEmpty(); }
    void forgetFailures();

Q_SIGNALS:
    /// Keep the content for as long as it is shown: the cache may drop it at any time.
    void arrived(const QString& key, const thresher::gui::SharedContent& content);
    /// What could not be fetched is worth wanting again.
    void failuresForgotten();

private:
    void startWaiting();
    void fetch(const ContentRequest& request);
    void decode(const ContentRequest& request, const QByteArray& bytes);
    void deliver(const QString& key, Content content);

    Session& m_session;
    std::list<ContentRequest> m_waiting;
    QSet<QString> m_underWay;
    int m_fetches = 0;
    int m_decodings = 0;
    /// Files are smaller than their pictures, so many more steps stay fetched than decoded.
    QCache<QString, QByteArray> m_files;
    QCache<QString, SharedContent> m_contents;
    QHash<QString, SharedContent> m_failures;
    std::set<std::string> m_connectedServers;
};

} // namespace thresher::gui
