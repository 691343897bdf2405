#pragma once

#include "common/base/message.h"
#include "common/os/process.h"
#include "gui/api/workspace.h"

#include <atomic>
#include <thread>

namespace thresher::gui {

/// The master, on a thread of the window's process.
class HostedMaster {
public:
    HostedMaster(const Workspace& workspace, File lock);
    /// If searches are under way, a master in the background takes them over.
    ~HostedMaster();

    [[nodiscard]] bool hasEnded() const { return m_hasEnded; }
    /// Once it has ended: why, unless it was told to.
    [[nodiscard]] const Message& error() const { return m_error; }

private:
    void run(const Workspace& workspace, std::optional<File> lock);

    Waker m_stop;
    Message m_error;
    std::atomic<bool> m_hasEnded = false;
    std::jthread m_thread;
};

} // namespace thresher::gui
