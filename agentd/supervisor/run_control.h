#pragma once

#include "common/wire/records.h"
#include "common/wire/run_spec.h"

namespace thresher {

/// The logic between the master's directives and a worker's questions. It does no I/O.
class RunControl {
public:
    explicit RunControl(const RunSpec& spec)
        : m_fullLength(spec.fullLength), m_timeout(spec.preemptionTimeoutSeconds * 1000) {}

    void steer(const Directive& directive, Millis now);
    /// A worker has connected, so the run can be asked to stop.
    void attach() { m_hasWorker = true; }
    /// The worker has seen that it should stop: its exit is a pause, not its end.
    void acknowledge() { m_acknowledged = m_acknowledged || m_wasAsked; }
    void complete(std::int64_t length) { m_completed = std::max(m_completed, length); }
    void invalidate(Millis now);

    /// The length to train to, or 0 if nothing is left. No answer while the verdict on the last result is outstanding.
    std::optional<std::int64_t> nextOperation();
    [[nodiscard]] bool shouldPreempt() const { return m_stopAt.has_value(); }
    /// When the run has had its chance to exit.
    [[nodiscard]] std::optional<Millis> terminateAt() const;
    [[nodiscard]] const Directive& directive() const { return m_directive; }

    /// `status` is as `waitpid` gives it.
    [[nodiscard]] ExitRecord describeExit(int status, bool wasInterrupted, const std::string& lastWords) const;

private:
    std::int64_t m_fullLength;
    Millis m_timeout;
    Directive m_directive;
    std::int64_t m_completed = 0;
    std::optional<Millis> m_stopAt;
    std::optional<Millis> m_invalidUntil;
    bool m_hasWorker = false;
    bool m_wasAsked = false;
    bool m_acknowledged = false;
    bool m_toldNothingLeft = false;
};

} // namespace thresher
