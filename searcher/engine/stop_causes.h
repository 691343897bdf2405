#pragma once

#include "common/wire/run_spec.h"
#include "searcher/engine/trial_core.h"

#include <bitset>

namespace thresher {

/// Why a live run may have to stop, apart from the searcher's verdict.
enum class StopCause : std::uint8_t {
    SearchPaused,
    /// A run has asked what only the user can answer.
    Question,
    /// The user has been asked which way the metric is better.
    DirectionQuestion,
    Evicted,
    /// The same, without waiting for a script that cannot be asked to save.
    EvictedUrgently,
    /// A colleague or a shutdown waits for the slots.
    SlotsAwaited,
    /// Of a run that spans several hosts.
    OtherHostEnded,
    OtherHostFailed,
    SearchOver,
    TrialEnded,
    Killed,
    /// The trial has started over, so nothing that the run does counts.
    RunVoid,
};

/// The causes that hold for one run now.
class StopCauses {
public:
    StopCauses& add(StopCause cause, bool holds = true);

    /// Raises the directive's stop, and shortens its patience, as far as the causes call for.
    void applyTo(Directive& directive, const Candidate& trial, const ExperimentConfig& config) const;

private:
    [[nodiscard]] bool has(StopCause cause) const { return m_causes.test(static_cast<std::size_t>(cause)); }
    [[nodiscard]] Directive::Stop stopFor(const Candidate& trial, const ExperimentConfig& config) const;

    std::bitset<static_cast<std::size_t>(StopCause::RunVoid) + 1> m_causes;
};

} // namespace thresher
