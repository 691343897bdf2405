#pragma once

#include "common/base/message.h"
#include "common/os/process.h"
#include "gui/session/master_host.h"

#include <atomic>
#include <thread>

namespace thresher::gui {

/// Runs the master on a thread of the window's process, while no other process is the workspace's master.
class HostedMaster : public MasterHost {
public:
    /// If searches are under way, a master in the background takes them over.
    ~HostedMaster() override;

    void ensureMaster(const Workspace& workspace) override;

private:
    void run(const Workspace& workspace, std::optional<File> lock);

    Waker m_stop;
    /// Why the thread has ended, unless it was told to.
    Message m_error;
    std::atomic<bool> m_hasEnded = false;
    std::jthread m_thread;
};

} // namespace thresher::gui
