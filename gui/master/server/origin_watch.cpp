#include "gui/master/server/origin_watch.h"

#include "common/messages/wording.h"
#include "common/os/log.h"
#include "gui/master/store/origin.h"

namespace thresher {

OriginWatch::OriginWatch(const Workspace& workspace, Store& store, bool isDiskFull)
    : m_workspace(workspace), m_store(store), m_isDiskFull(isDiskFull), m_whyCopy(settleOrigin(workspace, store)) {
    countUse();
    noteUse();
}

bool OriginWatch::hasChanged() const {
    return m_workspace.root() != m_root || (m_syncedAt && m_syncedAt != timesOfDatabase());
}

void OriginWatch::countUse() {
    // A full disk's last room is for deleting.
    if (!m_whyCopy && !m_isDiskFull) {
        m_store.countUse();
        m_store.commit();
        m_uses = m_store.uses();
    }
}

void OriginWatch::noteUse() const {
    if (!m_whyCopy) {
        logIfFails("Noting the workspace's origin", [this] { renewOrigin(m_workspace, m_uses); });
    }
}

void OriginWatch::yield() {
    m_whyCopy = yieldOrigin(m_workspace);
    logWarning(wording(m_whyCopy));
}

OriginWatch::Times OriginWatch::timesOfDatabase() const {
    std::error_code absent;
    return {fs::last_write_time(m_workspace.database(), absent),
            fs::last_write_time(m_workspace.database().concat("-wal"), absent)};
}

} // namespace thresher
