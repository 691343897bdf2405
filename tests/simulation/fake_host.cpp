#include "tests/simulation/fake_host.h"

namespace thresher::simulation {

FakeHost::FakeHost(World& world, std::string name, wire::Slots slots)
    : m_world(world), m_name(std::move(name)), m_slots(slots) {
    for (int index = 0; slots.kind == SlotKind::Gpu && index < slots.count; ++index) {
        m_report.gpus.push_back({.uuid = "GPU-" + std::to_string(index), .index = index});
    }
}

void FakeHost::lendGpu(int index, bool isLent) {
    if (index < std::ssize(m_report.gpus)) {
        m_report.gpus[index].holder = isLent ? Message{"gpu.used"} : Message{};
    }
}

void FakeHost::requireRoom() const {
    if (m_report.diskProblem) {
        throw Failure(m_report.diskProblem, false);
    }
}

void FakeHost::mayCrash() {
    if (isAboutToCrash && m_world.chance(0.3)) {
        isAboutToCrash = false;
        throw Crash{};
    }
}

} // namespace thresher::simulation
