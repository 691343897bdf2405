#include "tests/simulation/fake_files.h"

#include <ranges>

namespace thresher::simulation {

void FakeFiles::flipBitOfSomeCheckpoint() {
    if (m_checkpoints.empty()) {
        return;
    }
    const auto& [uuid, found] = *std::next(m_checkpoints.begin(), m_world.between(0, std::ssize(m_checkpoints) - 1));
    if (m_referee.isCheckpoint(uuid) && hasSoundCheckpoint(uuid)) {
        m_world.tell(m_host.name() + " has a bit flipped in " + uuid);
        m_damaged.insert(uuid);
        m_referee.onCheckpointDamaged(uuid);
    }
}

void FakeFiles::flipBitOfPlan() {
    if (m_plan.empty()) {
        return;
    }
    const std::int64_t at = m_world.between(0, m_world.chance(0.1) ? 30 : std::ssize(m_plan) - 1);
    for (std::string* file : m_world.oneOf<std::vector<std::string*>>(
             {{&m_plan}, {&m_plan}, {&m_sparePlan}, {&m_plan, &m_sparePlan}, {&m_plan, &m_sparePlan}})) {
        if (at < std::ssize(*file)) {
            m_world.tell(m_host.name() + " has a bit flipped in its " + (file == &m_plan ? "plan" : "spare plan"));
            m_world.flipBitOf(file->at(at));
        }
    }
}

void FakeFiles::appendToPlan(std::string_view bytes) {
    const std::string_view part = bytes.substr(0, m_world.between(0, std::ssize(bytes) - 1));
    m_plan += part;
    m_host.requireRoom();
    m_host.mayCrash();
    m_plan += bytes.substr(part.size());
    m_host.mayCrash();
    m_sparePlan += bytes;
    m_host.mayCrash();
}

void FakeFiles::replacePlan(std::string_view bytes) {
    m_sparePlan.clear();
    if (!bytes.empty()) {
        m_host.requireRoom();
    }
    m_host.mayCrash();
    m_plan = bytes;
    m_host.mayCrash();
    m_sparePlan = bytes;
}

void FakeFiles::addSnapshotChunk(const wire::SnapshotChunk& chunk) {
    m_host.requireRoom();
    if (chunk.bytes.empty()) {
        m_snapshots.insert(chunk.snapshot);
    }
}

std::vector<away::FoundCheckpoint> FakeFiles::checkpoints() const {
    const auto found = std::views::values(m_checkpoints);
    return {found.begin(), found.end()};
}

std::string FakeFiles::readCheckpoint(const wire::ReadCheckpoint& request) {
    if (!hasCheckpoint(request.uuid)) {
        throw Violation{"a checkpoint that has to travel was removed: " + request.uuid};
    }
    return hasSoundCheckpoint(request.uuid) ? "w" : "v";
}

void FakeFiles::deleteCheckpoint(const wire::DeleteCheckpoint& request) {
    const std::string& uuid = request.uuid;
    m_host.mayCrash();
    std::erase_if(m_offers, [&](const auto& offer) { return offer.second == uuid; });
    if (m_checkpoints.erase(uuid) > 0 && !m_host.isGivenUp) {
        m_world.tell(m_host.name() + " deletes " + uuid);
        m_referee.onDeleted(uuid);
    }
}

wire::FilesHeld FakeFiles::offerFiles(const wire::OfferFiles& offer) {
    m_offers[offer.ticket] = offer.uuid;
    return hasSoundCheckpoint(offer.uuid) ? wire::FilesHeld{offer.ticket, 1, wire::FilesHeld::State::Complete}
                                          : wire::FilesHeld{offer.ticket};
}

wire::FilesHeld FakeFiles::writeFiles(const wire::WriteFiles& write) {
    m_host.requireRoom();
    const std::string& uuid = m_offers.at(write.ticket);
    if (write.bytes.view() != "w") {
        throw FileFailure(FileFault::Damaged, {"checkpoint.damaged", {{"uuid", uuid}, {"path", "weights"}}});
    }
    m_damaged.erase(uuid);
    addCheckpoint({.record = {uuid}});
    return {write.ticket, 1, wire::FilesHeld::State::Complete};
}

} // namespace thresher::simulation
