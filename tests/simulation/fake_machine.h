#pragma once

#include "tests/simulation/fake_runs.h"

namespace thresher::simulation {

/// A server's disk, GPUs and processes, which outlive its agent.
struct FakeMachine {
    FakeMachine(World& world, Referee& referee, std::string name, wire::Slots slots)
        : clock(world), host(world, std::move(name), slots), files(world, referee, host),
          runs(world, referee, clock, host, files) {
        referee.watch(*this);
    }

    [[nodiscard]] Machine seams() { return {clock, files, files, host, runs, runs, files, host}; }

    FakeClock clock;
    FakeHost host;
    FakeFiles files;
    FakeRuns runs;
};

} // namespace thresher::simulation
