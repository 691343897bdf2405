#include "gui/models/view_state.h"

#include "gui/look/display.h"

#include <QScopedValueRollback>

namespace thresher::gui {

ViewState::ViewState(Session& session, QObject* parent) : QObject(parent), m_session(session) {
    connect(&session, &Session::attached, this, [this] {
        if (!m_isLoaded) {
            load();
        } else if (m_isUnsaved) {
            store();
        }
    });
}

void ViewState::open(const api::ViewSubject& subject) {
    if (std::exchange(m_subject, subject) == subject) {
        return;
    }
    m_view = Json::object();
    m_named.clear();
    m_isLoaded = m_isUnsaved = false;
    announce();
    load();
}

void ViewState::set(const std::string& key, Json value) {
    if (m_isAnnouncing || m_view.value(key, Json()) == value) {
        return;
    }
    if (value.is_null()) {
        m_view.erase(key);
    } else {
        m_view[key] = std::move(value);
    }
    store();
    Q_EMIT changed(key);
}

QStringList ViewState::names() const {
    QStringList names;
    for (const auto& [name, view] : m_named) {
        names << textOf(name);
    }
    return names;
}

void ViewState::saveAs(const QString& name) {
    const api::SaveView request{m_subject, name.toStdString(), m_view};
    m_session.requestUntilAnswered(request, this, [this, request](const api::Done& /*done*/) {
        if (request.subject == m_subject) {
            m_named[request.name] = request.view;
        }
    });
}

void ViewState::restore(const QString& name) {
    if (const auto view = m_named.find(name.toStdString()); view != m_named.end()) {
        replace(view->second);
    }
}

void ViewState::remove(const QString& name) {
    m_named.erase(name.toStdString());
    m_session.requestUntilAnswered(api::SaveView{m_subject, name.toStdString(), Json()}, this);
}

void ViewState::load() {
    if (m_subject.page.empty()) {
        return;
    }
    m_session.request(
        api::ListViews{m_subject}, this,
        [this, subject = m_subject](const api::Views& stored) {
            if (subject != m_subject || std::exchange(m_isLoaded, true)) {
                return;
            }
            m_named = stored.views;
            if (const auto last = m_named.extract(""); last && last.mapped().is_object()) {
                // What the user has changed meanwhile wins.
                last.mapped().update(m_view);
                m_view = last.mapped();
            }
            if (m_isUnsaved) {
                store();
            }
            announce();
        },
        [](const Message& /*error*/) {}); // It is asked again of the next master.
}

void ViewState::replace(Json view) {
    m_view = std::move(view);
    store();
    announce();
}

void ViewState::announce() {
    const QScopedValueRollback announcing(m_isAnnouncing, true);
    Q_EMIT replaced();
}

/// At once, so that quitting loses nothing. The master gathers such writes.
void ViewState::store() {
    m_isUnsaved = !m_isLoaded;
    if (m_isLoaded) {
        // Looking at a copy of a workspace, or at one on a full disk, is no error.
        m_session.request(api::SaveView{m_subject, "", m_view}, this, {},
                          [this](const Message& /*error*/) { m_isUnsaved = true; });
    }
}

} // namespace thresher::gui
