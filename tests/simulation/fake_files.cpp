#include "tests/simulation/fake_files.h"

#include <algorithm>

namespace thresher::simulation {

void FakeFiles::appendToPlan(std::string_view bytes) {
    const std::string_view part = bytes.substr(0, m_world.between(0, std::ssize(bytes) - 1));
    m_plan += part;
    m_host.requireRoom();
    m_host.mayCrash();
    m_plan += bytes.substr(part.size());
    m_host.mayCrash();
}

void FakeFiles::replacePlan(std::string_view bytes) {
    if (!bytes.empty()) {
        m_host.requireRoom();
    }
    m_host.mayCrash();
    m_plan = bytes;
    m_host.mayCrash();
}

void FakeFiles::addSnapshotChunk(const wire::SnapshotChunk& chunk) {
    m_host.requireRoom();
    if (chunk.bytes.empty()) {
        m_snapshots.insert(chunk.snapshot);
    }
}

std::vector<away::FoundCheckpoint> FakeFiles::checkpoints() const {
    std::vector<away::FoundCheckpoint> found(m_checkpoints.size());
    std::ranges::transform(m_checkpoints, found.begin(),
                           [](const std::string& uuid) { return away::FoundCheckpoint{.record = {uuid}}; });
    return found;
}

std::string FakeFiles::readCheckpoint(const wire::ReadCheckpoint& request) {
    if (!hasCheckpoint(request.uuid)) {
        throw Violation{"a checkpoint that has to travel was removed: " + request.uuid};
    }
    return "w";
}

void FakeFiles::deleteCheckpoint(const std::string& uuid, const std::string& /*sharedFolder*/) {
    m_host.mayCrash();
    std::erase_if(m_offers, [&](const auto& offer) { return offer.second == uuid; });
    if (m_checkpoints.erase(uuid) > 0 && !m_host.isGivenUp) {
        m_world.tell(m_host.name() + " deletes " + uuid);
        m_referee.onDeleted(uuid);
    }
}

wire::FilesHeld FakeFiles::offerFiles(const wire::OfferFiles& offer) {
    m_offers[offer.ticket] = offer.uuid;
    return hasCheckpoint(offer.uuid) ? wire::FilesHeld{offer.ticket, 1, wire::FilesHeld::State::Complete}
                                     : wire::FilesHeld{offer.ticket};
}

wire::FilesHeld FakeFiles::writeFiles(const wire::WriteFiles& write) {
    m_host.requireRoom();
    m_checkpoints.insert(m_offers.at(write.ticket));
    return {write.ticket, 1, wire::FilesHeld::State::Complete};
}

} // namespace thresher::simulation
