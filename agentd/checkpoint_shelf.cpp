#include "agentd/checkpoint_shelf.h"

#include "agentd/disk.h"
#include "common/crypto.h"
#include "common/process.h"

namespace thresher {

Message CheckpointShelf::sharedTrouble(const RunSpec& spec) const {
    if (!spec.resumeFolder.empty() && !storeOf(spec.checkpoint, spec.resumeFolder).has(spec.checkpoint) &&
        !CheckpointStore(expandHome(spec.resumeFolder)).isPrepared()) {
        return {"checkpoint.share_away", {{"path", spec.resumeFolder}, {"uuid", spec.checkpoint}}};
    }
    const fs::path folder = expandHome(spec.sharedFolder);
    if (spec.neededBytes == 0 || spec.sharedFolder.empty() || !CheckpointStore(folder).isPrepared()) {
        return {};
    }
    const std::int64_t free = freeBytesOf(folder).value_or(spec.neededBytes);
    return free < spec.neededBytes ? Message{"disk.full", {{"path", folder.string()}, {"free", sizeText(free)}}}
                                   : diskProblem(folder);
}

std::string CheckpointShelf::read(const wire::ReadCheckpoint& request) const {
    const auto size = request.size > 0 ? std::min<std::size_t>(request.size, wire::chunkSize) : wire::chunkSize;
    return storeOf(request.uuid, request.sharedFolder).read(request.uuid, request.path, request.offset, size);
}

void CheckpointShelf::remove(const std::string& uuid, const std::string& sharedFolder) {
    std::erase_if(m_incoming, [&](const auto& entry) { return entry.second.offer().uuid == uuid; });
    storeOf(uuid, sharedFolder).remove(uuid);
    CheckpointStore(m_root).remove(uuid);
}

wire::FilesHeld CheckpointShelf::offer(const wire::OfferFiles& offer) {
    // An offer that is repeated while it is being checked goes on. Any other of the same files, or with a ticket that
    // an earlier master used, is over.
    std::erase_if(m_incoming, [&](const auto& entry) {
        return (entry.first == offer.ticket) != (entry.second.offer().uuid == offer.uuid);
    });
    m_incoming.try_emplace(offer.ticket,
                           offer.isTrainer ? CheckpointStore(m_currentTrainer.parent_path())
                                           : storeOf(offer.uuid, offer.sharedFolder),
                           offer);
    return advance(offer.ticket, &IncomingFiles::check);
}

wire::FilesHeld CheckpointShelf::write(const wire::WriteFiles& write) {
    return advance(write.ticket, [&](IncomingFiles& files) { return files.write(write.bytes.view()); });
}

wire::FilesHeld CheckpointShelf::advance(std::int64_t ticket,
                                         const std::function<wire::FilesHeld(IncomingFiles&)>& step) {
    // Taken out, so that an error ends it.
    auto incoming = m_incoming.extract(ticket);
    if (!incoming) {
        fail("transfer.ended");
    }
    wire::FilesHeld held = step(incoming.mapped());
    if (held.state != wire::FilesHeld::State::Complete) {
        m_incoming.insert(std::move(incoming));
    } else if (incoming.mapped().offer().isTrainer) {
        makeCurrent(incoming.mapped().offer().uuid);
    }
    return held;
}

void CheckpointShelf::makeCurrent(const std::string& trainer) const {
    const fs::path aside = fs::path(m_currentTrainer).concat(".new");
    const std::string before = fs::is_symlink(m_currentTrainer) ? fs::read_symlink(m_currentTrainer) : "";
    fs::remove(aside);
    fs::create_directory_symlink(trainer, aside);
    fs::rename(aside, m_currentTrainer);
    // The one before stays, since a running trial may yet load a library from it.
    for (const auto& entry : std::vector(fs::directory_iterator(m_currentTrainer.parent_path()), {})) {
        if (const std::string name = entry.path().filename(); isUuid(name) && name != trainer && name != before) {
            CheckpointStore(m_currentTrainer.parent_path()).remove(name);
        }
    }
}

} // namespace thresher
