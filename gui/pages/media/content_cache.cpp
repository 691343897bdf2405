#include "gui/pages/media/content_cache.h"

#include "gui/client/download.h"
#include "gui/look/display.h"

#include <QThread>

namespace thresher::gui {
namespace {

constexpr qsizetype roomForFiles = 256 << 20;
constexpr qsizetype roomForContents = 256 << 20;
constexpr int mostFetchesAtOnce = 6;

QString fileKeyOf(const ContentRequest& request) {
    return QString("%1 %2").arg(textOf(request.file.sha256)).arg(request.neededBytes().value_or(0));
}

std::set<std::string> connectedServersOf(const AppContext& app) {
    std::set<std::string> names;
    for (const api::AgentView& agent : app.allAgents()) {
        if (agent.isConnected) {
            names.insert(agent.server.name);
        }
    }
    return names;
}

} // namespace

ContentCache::ContentCache(AppContext& app, QObject* parent)
    : QObject(parent), m_session(app.session()), m_files(roomForFiles), m_contents(roomForContents),
      m_connectedServers(connectedServersOf(app)) {
    connect(&m_session, &Session::attached, this, &ContentCache::forgetFailures);
    connect(&app, &AppContext::agentsChanged, this, [this, &app] {
        if (auto now = connectedServersOf(app); now != m_connectedServers) {
            m_connectedServers = std::move(now);
            forgetFailures();
        }
    });
}

SharedContent ContentCache::find(const ContentRequest& request) const {
    if (!request.neededBytes()) {
        return std::make_shared<const Content>(tooLargeContent(request));
    }
    const QString key = request.key();
    const SharedContent* kept = m_contents.object(key);
    return kept != nullptr ? *kept : m_failures.value(key);
}

void ContentCache::want(const std::vector<ContentRequest>& requests) {
    m_waiting.clear();
    QSet<QString> known = m_underWay;
    for (const ContentRequest& request : requests) {
        if (const QString key = request.key(); !find(request) && !known.contains(key)) {
            known.insert(key);
            m_waiting.push_back(request);
        }
    }
    startWaiting();
}

void ContentCache::forgetFailures() {
    if (!std::exchange(m_failures, {}).isEmpty()) {
        Q_EMIT failuresForgotten();
    }
}

/// Fetching and decoding have a limit each, so that a slow server does not hold up what is here already.
void ContentCache::startWaiting() {
    const int mostDecodings = std::clamp(QThread::idealThreadCount(), 2, 8);
    for (auto request = m_waiting.begin(); request != m_waiting.end();) {
        const QByteArray* bytes = m_files.object(fileKeyOf(*request));
        if (bytes != nullptr ? m_decodings >= mostDecodings : m_fetches >= mostFetchesAtOnce) {
            ++request;
            continue;
        }
        m_underWay.insert(request->key());
        if (bytes != nullptr) {
            decode(*request, *bytes);
        } else {
            fetch(*request);
        }
        request = m_waiting.erase(request);
    }
}

void ContentCache::fetch(const ContentRequest& request) {
    ++m_fetches;
    m_session.read(
        this,
        [request](Client& client) {
            const auto bytes =
                QByteArray::fromStdString(readStoredFile(client, request.uuid, request.file, *request.neededBytes()));
            return std::pair(bytes, decodeContent(request, bytes));
        },
        [this, request](std::pair<QByteArray, Content> fetched) {
            --m_fetches;
            m_files.insert(fileKeyOf(request), new QByteArray(fetched.first), 1024 + fetched.first.size());
            deliver(request.key(), std::move(fetched.second));
        },
        [this, request](const Message& error) {
            --m_fetches;
            deliver(request.key(), unfetchedContent(error));
        });
}

void ContentCache::decode(const ContentRequest& request, const QByteArray& bytes) {
    ++m_decodings;
    const auto finish = [this, key = request.key()](Content content) {
        --m_decodings;
        deliver(key, std::move(content));
    };
    computeInBackground(
        this, [request, bytes] { return decodeContent(request, bytes); }, finish,
        [finish](const Message& error) { finish(unfetchedContent(error)); });
}

void ContentCache::deliver(const QString& key, Content content) {
    const auto shared = std::make_shared<const Content>(std::move(content));
    if (const auto* absence = std::get_if<Absence>(&shared->body); absence != nullptr && absence->isPassing) {
        m_failures.insert(key, shared);
    } else {
        m_contents.insert(key, new SharedContent(shared), 1024 + shared->bytes);
    }
    m_underWay.remove(key);
    startWaiting();
    Q_EMIT arrived(key, shared);
}

} // namespace thresher::gui
