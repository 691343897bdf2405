#include "gui/window/hosted_master.h"

#include "common/messages/wording.h"
#include "common/os/log.h"
#include "gui/master/server/server.h"

namespace thresher::gui {

HostedMaster::HostedMaster(const Workspace& workspace, File lock)
    : m_thread([this, workspace, lock = std::move(lock)]() mutable { run(workspace, std::move(lock)); }) {}

HostedMaster::~HostedMaster() {
    m_stop.wake();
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
