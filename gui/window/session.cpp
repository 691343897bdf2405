#include "gui/window/session.h"

namespace thresher::gui {

Session::Session(Workspace workspace) : m_workspace(std::move(workspace)) {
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
        if (m_master && m_master->hasEnded()) {
            const Message error = m_master->error();
            m_master.reset();
            if (error) {
                throw Failure(error, false);
            }
        }
        if (auto lock = m_master ? std::nullopt : tryLock(m_workspace.lock())) {
            m_master.emplace(m_workspace, std::move(*lock));
        }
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
    while (const auto bytes = m_dialer ? m_dialer->receive() : std::nullopt) {
        const api::Answer answer = api::decodeAnswer(*bytes);
        if (const auto pending = m_pending.extract(answer.ticket)) {
            deliver(pending.mapped(), answer.reply);
        } else if (const auto* changes = std::get_if<api::Changes>(&answer.reply)) {
            m_isShuttingDown = changes->isShuttingDown;
            Q_EMIT changed(*changes);
        }
    }
    if (hasEnded) {
        detach();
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

void Session::detach() {
    const bool wasDialled = m_dialer.has_value();
    m_notifiers.clear();
    m_dialer.reset();
    for (const auto& [ticket, pending] : std::exchange(m_pending, {})) {
        deliver(pending, api::Error{{"master.lost"}});
    }
    if (std::exchange(m_isShuttingDown, false)) {
        Q_EMIT masterStopped({"master.was_shut_down"});
    } else if (wasDialled) {
        m_retry.start();
    }
}

} // namespace thresher::gui
