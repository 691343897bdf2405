#pragma once

#include "common/base/message.h"

#include <QCoreApplication>
#include <QPointer>
#include <QThreadPool>

#include <mutex>

namespace thresher::gui {

/// What a slow job and the window tell each other.
class SharedProgress {
public:
    void setText(const QString& text) {
        const std::scoped_lock lock(m_mutex);
        m_text = text;
    }
    [[nodiscard]] QString text() const {
        const std::scoped_lock lock(m_mutex);
        return m_text;
    }

    std::atomic<bool> isCanceled = false;

private:
    mutable std::mutex m_mutex;
    QString m_text;
};

/// Does `work` on a pool thread. Then, on the main thread and only if `context` still exists, calls `done` with the
/// error that the work threw, or with an empty message.
void runInBackground(QObject* context, std::function<void()> work, std::function<void(const Message&)> done);

/// The same for work that has a result.
template <class Work, class Result = std::invoke_result_t<Work>>
void computeInBackground(QObject* context, Work work, std::type_identity_t<std::function<void(Result)>> onResult,
                         std::function<void(const Message&)> onError) {
    auto result = std::make_shared<std::optional<Result>>();
    runInBackground(
        context, [result, work = std::move(work)] { result->emplace(work()); },
        [result, onResult = std::move(onResult), onError = std::move(onError)](const Message& error) {
            if (error) {
                onError(error);
            } else {
                onResult(std::move(**result));
            }
        });
}

} // namespace thresher::gui
