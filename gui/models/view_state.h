#pragma once

#include "common/os/log.h"
#include "gui/session/session.h"

namespace thresher::gui {

/// How a page has been set up: its charts, columns, filter and so on. The master keeps it, so it outlives the window
/// and follows a backup. Each part of the page has keys of its own, which it sets when the user changes something, and
/// reads on `replaced`.
class ViewState : public QObject {
    Q_OBJECT

public:
    ViewState(Session& session, QObject* parent);

    /// Goes over to another subject's view: an empty one until the master has answered.
    void open(const api::ViewSubject& subject);
    [[nodiscard]] bool isLoaded() const { return m_isLoaded; }

    /// The fallback also stands in for a value of another type, which a later release may have stored.
    template <class T>
    [[nodiscard]] T get(const std::string& key, T fallback = {}) const {
        if (m_view.contains(key)) {
            logIfFails("Reading the view's " + key, [&] { fallback = m_view.at(key).get<T>(); });
        }
        return fallback;
    }
    /// Null removes the key. It does nothing during `replaced`, so widgets may be filled without blocking their
    /// signals.
    void set(const std::string& key, Json value);

    /// Of the subject's saved views.
    [[nodiscard]] QStringList names() const;
    void saveAs(const QString& name);
    void restore(const QString& name);
    void remove(const QString& name);
    /// Back to the defaults. Saved views stay.
    void reset() { replace(Json::object()); }

Q_SIGNALS:
    /// Any key may have changed.
    void replaced();
    void changed(const std::string& key);

private:
    void load();
    void replace(Json view);
    void announce();
    void store();

    Session& m_session;
    api::ViewSubject m_subject;
    Json m_view = Json::object();
    std::map<std::string, Json> m_named;
    bool m_isLoaded = false;
    bool m_isAnnouncing = false;
    /// The master may lack a change.
    bool m_isUnsaved = false;
};

} // namespace thresher::gui
