#include "gui/session/background.h"

namespace thresher::gui {

void runInBackground(QObject* context, std::function<void()> work, std::function<void(const Message&)> done) {
    QThreadPool::globalInstance()->start(
        [context = QPointer(context), work = std::move(work), done = std::move(done)]() mutable {
            const Message error = errorOf(work);
            QMetaObject::invokeMethod(QCoreApplication::instance(), [context, error, done = std::move(done)] {
                if (context) {
                    done(error);
                }
            });
        });
}

} // namespace thresher::gui
