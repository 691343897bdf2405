#include "gui/session/session.h"

namespace thresher::gui {

Session::Session(Workspace workspace, std::unique_ptr<MasterHost> host)
    : m_workspace(std::move(workspace)), m_host(std::move(host)) {
    // The pool's threads mostly wait, for the master or a server, and a download must not hold up a chart.
    QThreadPool::globalInstance()->setMaxThreadCount(32);
    m_decoder.setMaxThreadCount(1);
    m_retry.setSingleShot(true);
    m_retry.setInterval(25);
    connect(&m_retry, &QTimer::timeout, this, &Session::attach);
    m_retry.start();
}

void Session::attach() {
    if (m_dialer) {
        return;
    }
    try {
        m_host->ensureMaster(m_workspace);
        m_dialer.emplace(m_workspace.endpoint());
    } catch (const std::exception& error) {
        Q_EMIT masterStopped(messageOf(error));
        return;
    }
    for (const int descriptor : m_dialer->descriptors()) {
        // Queued, because draining may end the connection and with it the notifier.
        connect(&m_notifiers.emplace_back(descriptor, QSocketNotifier::Read), &QSocketNotifier::activated, this,
                &Session::drain, Qt::QueuedConnection);
    }
    request(
        api::Subscribe{}, this, [this](const api::Changes& everything) { Q_EMIT attached(everything); },
        [this](const Message& error) {
            if (error.code != "master.lost") {
                Q_EMIT masterStopped(error);
            }
        });
}

void Session::send(api::Request request, Pending pending) {
    m_pending[++m_lastTicket] = std::move(pending);
    if (m_dialer) {
        m_dialer->send(api::encode(api::Call{.ticket = m_lastTicket, .request = std::move(request)}));
    }
    // A send may swallow the edge that announces a reply.
    QMetaObject::invokeMethod(this, &Session::drain, Qt::QueuedConnection);
}

void Session::drain() {
    const bool hasEnded = !m_dialer || m_dialer->ended();
    while (auto bytes = m_dialer ? m_dialer->receive() : std::nullopt) {
        decodeInTurn(std::move(*bytes));
    }
    if (hasEnded) {
        m_decoder.start([this, lastLost = m_lastTicket, wasDialled = m_dialer.has_value()] {
            QMetaObject::invokeMethod(this, [=, this] { detach(lastLost, wasDialled); });
        });
        m_notifiers.clear();
        m_dialer.reset();
    }
}

void Session::decodeInTurn(std::string bytes) {
    m_decoder.start([this, bytes = std::move(bytes), lastSent = m_lastTicket] {
        QMetaObject::invokeMethod(this, [this, answer = readAnswer(bytes), lastSent] { dispatch(answer, lastSent); });
    });
}

void Session::dispatch(const ReceivedAnswer& answer, api::Ticket lastSent) {
    if (!answer.ticket) {
        failRequestsUpTo(lastSent, answer.reply);
    } else if (const auto pending = m_pending.extract(*answer.ticket)) {
        deliver(pending.mapped(), answer.reply);
        return;
    }
    if (const auto* changes = std::get_if<api::Changes>(&answer.reply)) {
        m_isShuttingDown = changes->isShuttingDown;
        Q_EMIT changed(*changes);
    } else if (const auto* error = std::get_if<api::Error>(&answer.reply);
               error != nullptr && answer.ticket.value_or(0) == 0) {
        Q_EMIT refused(error->message);
    }
}

void Session::failRequestsUpTo(api::Ticket last, const api::Reply& error) {
    while (!m_pending.empty() && m_pending.begin()->first <= last) {
        deliver(m_pending.extract(m_pending.begin()).mapped(), error);
    }
}

void Session::deliver(const Pending& pending, const api::Reply& reply) {
    if (!pending.context) {
        return;
    }
    const auto* error = std::get_if<api::Error>(&reply);
    if (error == nullptr) {
        pending.onReply(reply);
    } else if (pending.onError) {
        pending.onError(error->message);
    } else {
        Q_EMIT refused(error->message);
    }
}

void Session::detach(api::Ticket lastLost, bool wasDialled) {
    failRequestsUpTo(lastLost, api::Error{{"master.lost"}});
    if (std::exchange(m_isShuttingDown, false)) {
        Q_EMIT masterStopped({"master.was_shut_down"});
    } else if (wasDialled) {
        m_retry.start();
    }
}

} // namespace thresher::gui
