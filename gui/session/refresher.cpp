#include "gui/session/refresher.h"

#include <QEvent>
#include <QWidget>

namespace thresher::gui {

Refresher::Refresher(Session& session, QWidget* view, int restMillis, std::function<void()> load)
    : QObject(view), m_session(session), m_view(view), m_load(std::move(load)), m_restMillis(restMillis) {
    m_rest.setSingleShot(true);
    connect(&m_rest, &QTimer::timeout, this, &Refresher::loadIfDue);
    connect(&session, &Session::attached, this, &Refresher::markStale);
    view->installEventFilter(this);
}

void Refresher::markStale() {
    m_isStale = true;
    if (!m_rest.isActive()) {
        m_rest.start(0);
    }
}

void Refresher::restart() {
    ++m_subject;
    m_isLoading = false;
    m_rest.stop();
    markStale();
}

bool Refresher::isSettled() const {
    return !m_view->isVisible() || (!m_isStale && !m_isLoading);
}

bool Refresher::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::Show && (m_isStale || m_polls)) {
        m_rest.stop();
        markStale();
    }
    return false;
}

void Refresher::loadIfDue() {
    if ((m_isStale || m_polls) && !m_isLoading && m_view->isVisible()) {
        m_isStale = false;
        m_rest.start(m_restMillis);
        m_load();
    }
}

bool Refresher::finish(int subject) {
    if (subject != m_subject) {
        return false;
    }
    m_isLoading = false;
    m_rest.start(m_restMillis);
    return true;
}

} // namespace thresher::gui
