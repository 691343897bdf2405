#include "tests/simulation/fake_machine.h"

#include <ranges>

namespace thresher::simulation {

FakeMachine::FakeMachine(World& world, Referee& referee, std::string name, wire::Slots slots)
    : m_world(world), m_referee(referee), m_name(std::move(name)), m_slots(slots) {
    for (int index = 0; slots.kind == SlotKind::Gpu && index < slots.count; ++index) {
        m_report.gpus.push_back({.uuid = "GPU-" + std::to_string(index), .index = index});
    }
    referee.watch(*this);
}

std::set<RunId> FakeMachine::takeGrown() {
    return std::exchange(m_grown, {});
}

void FakeMachine::cutPower() {
    for (const auto& [id, run] : m_runs) {
        run->strike(FakeRun::Blow::Power);
    }
    std::erase_if(m_runs, [&](const auto& run) { return !run.second->isOnDisk() && m_world.chance(0.5); });
}

void FakeMachine::strikeSomeRun(FakeRun::Blow blow) {
    if (!m_runs.empty()) {
        std::next(m_runs.begin(), m_world.between(0, std::ssize(m_runs) - 1))->second->strike(blow);
    }
}

void FakeMachine::lendGpu(int index, bool isLent) {
    if (index < std::ssize(m_report.gpus)) {
        m_report.gpus[index].holder = isLent ? Message{"gpu.used"} : Message{};
    }
}

void FakeMachine::setGivenUp(bool isGivenUp) {
    m_isGivenUp = isGivenUp;
    for (const auto& [id, run] : m_runs) {
        run->isFenced = run->isFenced || isGivenUp;
    }
}

std::vector<const RunSpec*> FakeMachine::unfencedRuns() const {
    std::vector<const RunSpec*> live;
    for (const auto& [id, run] : m_runs) {
        if (run->isAlive() && !run->isFenced) {
            live.push_back(&run->spec());
        }
    }
    return live;
}

void FakeMachine::appendToPlan(std::string_view bytes) {
    const std::string_view part = bytes.substr(0, m_world.between(0, std::ssize(bytes) - 1));
    m_plan += part;
    requireRoom();
    mayCrash();
    m_plan += bytes.substr(part.size());
    mayCrash();
}

void FakeMachine::replacePlan(std::string_view bytes) {
    if (!bytes.empty()) {
        requireRoom();
    }
    mayCrash();
    m_plan = bytes;
    mayCrash();
}

void FakeMachine::addSnapshotChunk(const wire::SnapshotChunk& chunk) {
    requireRoom();
    if (chunk.bytes.empty()) {
        m_snapshots.insert(chunk.snapshot);
    }
}

std::vector<RunId> FakeMachine::runs() const {
    const auto ids = std::views::keys(m_runs);
    return {ids.begin(), ids.end()};
}

std::vector<Seat> FakeMachine::seats() const {
    std::vector<Seat> taken;
    for (const auto& [id, run] : m_runs) {
        if (run->isAlive()) {
            taken.push_back({id, run->spec().slots, run->spec().gpus});
        }
    }
    return taken;
}

void FakeMachine::launch(const RunSpec& spec, const Directive& directive) {
    for (const GpuStatus& gpu : m_report.gpus) {
        if (gpu.holder && std::ranges::count(spec.gpus, gpu.uuid) > 0) {
            throw Declined::slotsUnavailable(gpu.holder);
        }
    }
    if (m_report.diskProblem) {
        throw Declined::hostTrouble(m_report.diskProblem);
    }
    m_world.tell(m_name + " launches " + spec.id.text() + " from '" + spec.checkpoint + "' on " +
                 displayText(spec.slots));
    if (m_runs.contains(spec.id)) {
        throw Violation{"two runs have one name: " + spec.id.text()};
    }
    if (!m_isGivenUp) {
        m_referee.onLaunch(spec, *this, m_world.script.isInvalid(spec));
    }
    const auto onJournalGrew = [this](const RunId& run) {
        m_grown.insert(run);
        wakeAgent();
    };
    const FakeRun::Host host{onJournalGrew, [this](const std::string& uuid) { m_checkpoints.insert(uuid); },
                             [this] { return wallTime(); }};
    FakeRun& run = *(m_runs[spec.id] = std::make_shared<FakeRun>(m_world, m_referee, host, spec));
    run.isFenced = m_isGivenUp;
    run.start(directive);
    mayCrash();
}

void FakeMachine::steer(const RunId& run, const Directive& directive) {
    if (const auto found = m_runs.find(run); found != m_runs.end()) {
        found->second->steer(directive);
    }
}

void FakeMachine::forget(const RunId& run) {
    steer(run, {.stop = Directive::Stop::Kill});
    m_runs.erase(run);
}

std::vector<away::FoundCheckpoint> FakeMachine::checkpoints() const {
    std::vector<away::FoundCheckpoint> found(m_checkpoints.size());
    std::ranges::transform(m_checkpoints, found.begin(),
                           [](const std::string& uuid) { return away::FoundCheckpoint{.record = {uuid}}; });
    return found;
}

std::string FakeMachine::readCheckpoint(const wire::ReadCheckpoint& request) {
    if (!hasCheckpoint(request.uuid)) {
        throw Violation{"a checkpoint that has to travel was removed: " + request.uuid};
    }
    return "w";
}

void FakeMachine::deleteCheckpoint(const std::string& uuid, const std::string& /*sharedFolder*/) {
    mayCrash();
    std::erase_if(m_offers, [&](const auto& offer) { return offer.second == uuid; });
    if (m_checkpoints.erase(uuid) > 0 && !m_isGivenUp) {
        m_world.tell(m_name + " deletes " + uuid);
        m_referee.onDeleted(uuid);
    }
}

wire::FilesHeld FakeMachine::offerFiles(const wire::OfferFiles& offer) {
    m_offers[offer.ticket] = offer.uuid;
    return hasCheckpoint(offer.uuid) ? wire::FilesHeld{offer.ticket, 1, wire::FilesHeld::State::Complete}
                                     : wire::FilesHeld{offer.ticket};
}

wire::FilesHeld FakeMachine::writeFiles(const wire::WriteFiles& write) {
    requireRoom();
    m_checkpoints.insert(m_offers.at(write.ticket));
    return {write.ticket, 1, wire::FilesHeld::State::Complete};
}

void FakeMachine::mayCrash() {
    if (isAboutToCrash && m_world.chance(0.3)) {
        isAboutToCrash = false;
        throw Crash{};
    }
}

void FakeMachine::requireRoom() const {
    if (m_report.diskProblem) {
        throw Failure(m_report.diskProblem, false);
    }
}

} // namespace thresher::simulation
