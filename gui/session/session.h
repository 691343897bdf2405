#pragma once

#include "gui/client/client.h"
#include "gui/session/background.h"
#include "gui/session/master_host.h"
#include "gui/session/read_connections.h"

#include <QPointer>
#include <QSocketNotifier>
#include <QTimer>

#include <list>

namespace thresher::gui {

/// The window's one way to the master. It attaches to the workspace's master, and has the host start one if there is
/// none, also when that master dies later. Nothing in it blocks.
class Session : public QObject {
    Q_OBJECT

public:
    using OnError = std::function<void(const Message&)>;

    Session(Workspace workspace, std::unique_ptr<MasterHost> host);

    [[nodiscard]] const Workspace& workspace() const { return m_workspace; }

    /// Calls back on this thread, unless `context` has gone. An error goes to `onError`, or else to `refused`.
    template <class Request>
    void request(Request body, QObject* context, std::function<void(const typename Request::Reply&)> onReply = {},
                 OnError onError = {}) {
        auto untyped = [onReply = std::move(onReply)](const api::Reply& reply) {
            if (onReply) {
                onReply(std::get<typename Request::Reply>(reply));
            }
        };
        send(std::move(body), {context, std::move(untyped), std::move(onError)});
    }

    /// If the master is lost, sends the request again to the next. For typed text, in requests that are safe to repeat.
    template <class Request>
    void requestUntilAnswered(const Request& body, QObject* context,
                              const std::function<void(const typename Request::Reply&)>& onReply = {}) {
        request(body, context, onReply, [=, this](const Message& error) {
            if (error.code != "master.lost") {
                Q_EMIT refused(error);
                return;
            }
            connect(
                this, &Session::attached, context, [=, this] { requestUntilAnswered(body, context, onReply); },
                Qt::SingleShotConnection);
        });
    }

    /// For what takes several requests or much computing: does `job` on another thread, with a connection of its own,
    /// and calls back as `request` does.
    template <class Job, class Result = std::invoke_result_t<Job, Client&>>
    void work(QObject* context, Job job, std::type_identity_t<std::function<void(Result)>> onResult,
              OnError onError = {}) {
        computeInBackground(
            context,
            [job = std::move(job), workspace = m_workspace] {
                Client client(workspace, Client::IfAbsent::Fail);
                return job(client);
            },
            std::move(onResult),
            onError ? std::move(onError) : OnError([this](const Message& error) { Q_EMIT refused(error); }));
    }

    /// Like `work`, for a job that only reads: it gets a connection that stands already.
    template <class Job, class Result = std::invoke_result_t<Job, Client&>>
    void read(QObject* context, Job job, std::type_identity_t<std::function<void(Result)>> onResult, OnError onError) {
        computeInBackground(
            context, [job = std::move(job), connections = m_readConnections] { return connections->run(job); },
            std::move(onResult), std::move(onError));
    }

Q_SIGNALS:
    /// With every experiment and agent. What was read before may be out of date.
    void attached(const thresher::api::Changes& everything);
    void changed(const thresher::api::Changes& changes);
    void refused(const thresher::Message& error);
    /// The session will not attach again until `attach` is called.
    void masterStopped(const thresher::Message& why);

public Q_SLOTS:
    void attach();

private:
    struct Pending {
        QPointer<QObject> context;
        std::function<void(const api::Reply&)> onReply;
        OnError onError;
    };

    void send(api::Request request, Pending pending);
    void drain();
    void deliver(const Pending& pending, const api::Reply& reply);
    /// Large replies take long to decode, so all are decoded on another thread, one after the other.
    void decodeInTurn(std::string bytes);
    /// `lastSent` is the last request that had been sent when the answer came.
    void dispatch(const ReceivedAnswer& answer, api::Ticket lastSent);
    void failRequestsUpTo(api::Ticket last, const api::Reply& error);
    void detach(api::Ticket lastLost, bool wasDialled);

    Workspace m_workspace;
    std::unique_ptr<MasterHost> m_host;
    /// Shared with the jobs, which may outlive the session.
    std::shared_ptr<ReadConnections> m_readConnections = std::make_shared<ReadConnections>(m_workspace);
    std::optional<Dialer> m_dialer;
    std::list<QSocketNotifier> m_notifiers;
    std::map<api::Ticket, Pending> m_pending;
    api::Ticket m_lastTicket = 0;
    QTimer m_retry;
    bool m_isShuttingDown = false;
    QThreadPool m_decoder;
};

} // namespace thresher::gui
