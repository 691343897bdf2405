#pragma once

#include "gui/session/session.h"

class QWidget;

namespace thresher::gui {

/// Keeps a view fresh, however fast changes arrive: it loads only while the view is on screen, one load at a
/// time, and rests in between.
class Refresher : public QObject {
    Q_OBJECT

public:
    /// `load` may call `fetch`. It is also called when the master is attached anew.
    Refresher(Session& session, QWidget* view, int restMillis, std::function<void()> load);

    /// What the view shows is out of date.
    void markStale();
    /// The view now shows something else: a load under way is dropped, and the next need not wait.
    void restart();
    /// Whether the view is hidden or up to date. A view that polls counts as up to date between its loads.
    [[nodiscard]] bool isSettled() const;
    /// Loads again after each rest while the view is on screen, for data whose changes no event announces.
    void poll() { m_polls = true; }

    template <class Job, class Result = std::invoke_result_t<Job, Client&>>
    void fetch(Job job, std::type_identity_t<std::function<void(Result)>> onResult) {
        m_isLoading = true;
        m_session.read(
            this, std::move(job),
            [this, subject = m_subject, onResult = std::move(onResult)](Result result) {
                if (finish(subject)) {
                    onResult(std::move(result));
                }
            },
            [this, subject = m_subject](const Message& error) {
                if (finish(subject)) {
                    Q_EMIT failed(error);
                }
            });
    }

    /// A `fetch` of a single request.
    template <class Request>
    void call(Request request, std::function<void(typename Request::Reply)> onReply) {
        fetch([request = std::move(request)](Client& client) { return client.call(request); }, std::move(onReply));
    }

Q_SIGNALS:
    void failed(const thresher::Message& error);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void loadIfDue();
    /// Ends a load. False if `restart` has dropped that load.
    bool finish(int subject);

    Session& m_session;
    QWidget* m_view;
    std::function<void()> m_load;
    int m_restMillis;
    QTimer m_rest;
    int m_subject = 0;
    bool m_isStale = true;
    bool m_isLoading = false;
    bool m_polls = false;
};

} // namespace thresher::gui
