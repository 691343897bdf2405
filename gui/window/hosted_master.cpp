#include "gui/window/hosted_master.h"

#include "common/messages/wording.h"
#include "common/os/log.h"
#include "gui/master/server/server.h"

namespace thresher::gui {

HostedMaster::~HostedMaster() {
    m_stop.wake();
}

void HostedMaster::ensureMaster(const Workspace& workspace) {
    if (m_hasEnded.exchange(false)) {
        m_thread.join();
        if (const Message error = std::exchange(m_error, {})) {
            throw Failure(error, false);
        }
    }
    if (m_thread.joinable()) {
        return;
    }
    if (auto lock = tryLock(workspace.lock())) {
        m_thread =
            std::jthread([this, workspace, lock = std::move(lock)]() mutable { run(workspace, std::move(lock)); });
    }
}

void HostedMaster::run(const Workspace& workspace, std::optional<File> lock) {
    try {
        const ServeOutcome outcome = serve(workspace, {}, m_stop);
        lock.reset();
        if (outcome.leftWork) {
            workspace.startBackgroundMaster();
        }
    } catch (const std::exception& error) {
        m_error = messageOf(error);
        logWarning(wording(m_error));
    }
    lock.reset();
    m_hasEnded = true;
}

} // namespace thresher::gui
