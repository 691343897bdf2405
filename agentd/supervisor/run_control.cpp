#include "agentd/supervisor/run_control.h"

#include <algorithm>
#include <cmath>
#include <csignal>
#include <cstring>

#include <sys/wait.h>

namespace thresher {

int endingSignal(int status) {
    // A shell gives the signal that ended its command as 128 and the number.
    const int number = WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status) - 128;
    return number > 0 && number <= SIGSYS ? number : 0;
}

ExitCause kindOfFailedStart(std::string_view evidence) {
    if (evidence.find(exit_cause::TrainerMissing::program) != std::string_view::npos) {
        return exit_cause::TrainerMissing{};
    }
    return exit_cause::Other{};
}

void RunControl::steer(const Directive& directive, Millis now) {
    using enum Directive::Stop;
    m_directive = directive;
    if (directive.stop == No) {
        // A pause that nobody has acted on can be taken back.
        m_stopAt = m_acknowledged ? m_stopAt : std::nullopt;
        return;
    }
    m_wasAsked = true;
    const bool isAwaitedInVain = m_isTracked && directive.patienceSeconds;
    const bool cannotWait = directive.stop == Kill || ((directive.stop == End || isAwaitedInVain) && !m_hasWorker);
    const Millis deadline =
        cannotWait ? now : now + std::min(m_timeout, directive.patienceSeconds.value_or(m_timeout) * 1000);
    m_stopAt = std::min(m_stopAt.value_or(deadline), deadline);
}

void RunControl::invalidate(Millis now) {
    constexpr Millis grace = 10'000;
    m_invalidUntil = m_invalidUntil.value_or(now + grace);
}

void RunControl::condemn(Message cause, Millis now) {
    // A worker that has been told to leave is saving its last state.
    if (!m_toldNothingLeft && !m_acknowledged) {
        m_condemnedAt = m_condemnedAt.value_or(now);
        m_condemnation = std::move(cause);
    }
}

void RunControl::noteValidation(const std::vector<std::string>& names, std::span<const double> values) {
    const auto found = std::ranges::find(names, m_metric);
    if (found != names.end() && std::isfinite(values[found - names.begin()])) {
        m_ownBest = better(m_ownBest, values[found - names.begin()]);
    }
}

std::optional<double> RunControl::better(std::optional<double> one, std::optional<double> other) const {
    if (!one || !other) {
        return one ? one : other;
    }
    return m_smallerIsBetter ? std::min(one, other) : std::max(one, other);
}

std::optional<std::int64_t> RunControl::nextOperation() {
    if (m_fullLength == 0) {
        fail("worker.no_length");
    }
    if (!m_toldNothingLeft && !shouldPreempt() && m_completed < m_fullLength) {
        if (m_directive.target > m_completed) {
            return m_directive.target;
        }
        if (awaitsVerdict()) {
            return std::nullopt;
        }
    }
    m_toldNothingLeft = true;
    return 0;
}

std::optional<Millis> RunControl::terminateAt() const {
    if (m_condemnedAt) {
        return m_condemnedAt;
    }
    return m_invalidUntil ? std::min(*m_invalidUntil, m_stopAt.value_or(*m_invalidUntil)) : m_stopAt;
}

ExitRecord RunControl::describeExit(int status, bool wasInterrupted, const std::string& lastWords) const {
    using enum ExitRecord::Outcome;
    if (m_invalidUntil) {
        return {.outcome = InvalidHyperparameters, .cause = {"run.invalid_hp"}};
    }
    if (m_condemnation && wasInterrupted) {
        return {.outcome = CannotStart, .cause = m_condemnation, .kind = exit_cause::Condemned{}};
    }
    if (m_directive.mustHaveSaved && !m_hasSaved && m_completed == 0 && (wasInterrupted || m_acknowledged)) {
        return {.outcome = Crashed, .cause = {"run.outlasts_job"}};
    }
    if (wasInterrupted) {
        return {.outcome = Interrupted, .cause = {"run.interrupted"}};
    }
    if (status == 0) {
        return m_acknowledged || m_toldNothingLeft ? ExitRecord{.outcome = Yielded, .cause = {"run.yielded"}}
                                                   : ExitRecord{.outcome = Finished, .cause = {"run.finished"}};
    }
    const Message output = lastWords.empty() ? Message{} : Message{"run.last_words", {{"line", lastWords}}};
    const int code = WEXITSTATUS(status);
    if (const int number = endingSignal(status); number != 0) {
        return {.outcome = Crashed,
                .cause = {"run.signalled", {{"signal", number}, {"name", ::strsignal(number)}, {"output", output}}},
                .kind = number == SIGKILL ? ExitCause(exit_cause::Killed{}) : ExitCause()};
    }
    const Message cause{"run.exited", {{"status", code}, {"output", output}}};
    // The shell's statuses for a command that it cannot execute, or cannot find.
    if ((code == 126 || code == 127) && !m_hasWorker) {
        return {.outcome = CannotStart, .cause = cause, .kind = kindOfFailedStart(lastWords)};
    }
    return {.outcome = Crashed, .cause = cause};
}

} // namespace thresher
