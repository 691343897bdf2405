#pragma once

#include "common/message.h"

#include <QFuture>
#include <QPromise>
#include <QThreadPool>

namespace thresher::gui {

/// Does `work` on a pool thread. Then, on the thread of `context` and only if that still exists, calls `done` with
/// the error that the work threw, or with an empty message.
inline void runInBackground(QObject* context, std::function<void()> work, std::function<void(const Message&)> done) {
    auto promise = std::make_shared<QPromise<Message>>();
    promise->start();
    promise->future().then(context, [done = std::move(done)](const Message& error) { done(error); });
    QThreadPool::globalInstance()->start([promise, work = std::move(work)] {
        try {
            work();
            promise->addResult(Message{});
        } catch (const std::exception& error) {
            promise->addResult(messageOf(error));
        }
        promise->finish();
    });
}

} // namespace thresher::gui
