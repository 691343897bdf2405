#pragma once

#include "common/wire/records.h"
#include "common/wire/run_spec.h"

#include <span>

namespace thresher {

/// The signal that ended a command, from its wait status; 0 if none did.
int endingSignal(int status);
/// `evidence` is the program that could not be executed, or what a shell has said about it.
ExitCause kindOfFailedStart(std::string_view evidence);

/// The logic between the master's directives and a worker's questions. It does no I/O.
class RunControl {
public:
    explicit RunControl(const RunSpec& spec)
        : m_fullLength(spec.fullLength), m_timeout(spec.preemptionTimeoutSeconds * 1000), m_metric(spec.metric),
          m_smallerIsBetter(spec.smallerIsBetter), m_isTracked(!spec.tracking.socket.empty()),
          m_hasSaved(spec.gang && spec.gang->rank > 0) {}

    void steer(const Directive& directive, Millis now);
    /// A worker has connected, so the run can be asked to stop.
    void attach() { m_hasWorker = true; }
    [[nodiscard]] const Directive& directive() const { return m_directive; }
    [[nodiscard]] bool hasWorker() const { return m_hasWorker; }
    /// The worker has seen that it should stop: its exit is a pause, not its end.
    void acknowledge() { m_acknowledged = m_acknowledged || m_wasAsked; }
    void complete(std::int64_t length) { m_completed = std::max(m_completed, length); }
    [[nodiscard]] bool awaitsVerdict() const { return m_directive.judged < m_completed; }
    void noteCheckpoint() { m_hasSaved = true; }
    void invalidate(Millis now);
    /// The run must end at once, and another would do the same harm.
    void condemn(Message cause, Millis now);
    void noteValidation(const std::vector<std::string>& names, std::span<const double> values);

    /// The length to train to, or 0 if nothing is left. No answer while the verdict on the last result is outstanding.
    std::optional<std::int64_t> nextOperation();
    [[nodiscard]] bool shouldPreempt() const { return m_stopAt.has_value(); }
    /// When the run has had its chance to exit.
    [[nodiscard]] std::optional<Millis> terminateAt() const;
    /// With the run's own validations, which the master may not have heard of yet.
    [[nodiscard]] std::optional<double> experimentBest() const { return better(m_directive.experimentBest, m_ownBest); }

    /// `status` is as `waitpid` gives it.
    [[nodiscard]] ExitRecord describeExit(int status, bool wasInterrupted, const std::string& lastWords) const;

private:
    [[nodiscard]] std::optional<double> better(std::optional<double> one, std::optional<double> other) const;

    std::int64_t m_fullLength;
    Millis m_timeout;
    std::string m_metric;
    bool m_smallerIsBetter;
    /// The run only records a process, which goes on without it.
    bool m_isTracked;
    /// Only the chief of several hosts can tell.
    bool m_hasSaved;
    std::optional<double> m_ownBest;
    Directive m_directive;
    std::int64_t m_completed = 0;
    std::optional<Millis> m_stopAt;
    std::optional<Millis> m_invalidUntil;
    std::optional<Millis> m_condemnedAt;
    Message m_condemnation;
    bool m_hasWorker = false;
    bool m_wasAsked = false;
    bool m_acknowledged = false;
    bool m_toldNothingLeft = false;
};

} // namespace thresher
