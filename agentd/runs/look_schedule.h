#pragma once

#include "common/os/clock.h"

#include <algorithm>

namespace thresher {

/// Decides when the host's GPUs and disk are next looked at. Runs and files tell it what they have noticed.
class LookSchedule {
public:
    /// A quota shows only when a write is tried, which is too slow to do at every look.
    void suspectDisk() { m_suspectsDisk = true; }
    /// Trials may be waiting for the room.
    void noteFreedRoom() { m_hasFreedRoom = true; }
    void lookAtOnce() { m_lookedAt = 0; }

    [[nodiscard]] bool suspectsDisk() const { return m_suspectsDisk; }

    /// While idle, a look is due just often enough to keep a GPU's cool-down: the driver takes milliseconds for each.
    [[nodiscard]] bool isDue(bool isBusy, Millis cooldown) const {
        const bool isUrgent = isBusy || m_suspectsDisk || m_hasFreedRoom;
        return steadyClock() - m_lookedAt >= (isUrgent ? 2000 : std::clamp<Millis>(cooldown / 2, 1000, 15'000));
    }

    void noteLook() {
        m_suspectsDisk = m_hasFreedRoom = false;
        m_lookedAt = steadyClock();
    }

private:
    Millis m_lookedAt = 0;
    bool m_suspectsDisk = false;
    bool m_hasFreedRoom = false;
};

} // namespace thresher
