#include "agentd/storage/checkpoint_shelf.h"

#include "agentd/host/disk.h"
#include "agentd/storage/outputs/equal_files.h"
#include "agentd/storage/store_claim.h"
#include "common/os/crypto.h"
#include "common/os/log.h"
#include "common/os/process.h"
#include "common/wire/state_file.h"

namespace thresher {
namespace {

void makeCurrent(const fs::path& link, const std::string& program) {
    const fs::path aside = fs::path(link).concat(".new");
    const std::string before = fs::is_symlink(link) ? fs::read_symlink(link) : "";
    fs::remove(aside);
    fs::create_directory_symlink(program, aside);
    fs::rename(aside, link);
    // The one before stays, since a running trial may yet load a library from it.
    for (const auto& entry : std::vector(fs::directory_iterator(link.parent_path()), {})) {
        if (const std::string name = entry.path().filename(); isUuid(name) && name != program && name != before) {
            CheckpointStore(link.parent_path()).remove(name);
        }
    }
}

std::vector<std::string> claimsIn(const fs::path& store, const Owner& owner) {
    std::vector<std::string> names;
    if (const fs::path folder = store / claimsFolderOf(owner); fs::exists(folder)) {
        for (const fs::path& claim : fs::directory_iterator(folder)) {
            names.push_back(claim.filename());
        }
    }
    return names;
}

} // namespace

std::set<std::string> CheckpointShelf::shares() const {
    std::set<std::string> folders;
    logIfFails("Reading the list of shared folders", [&] {
        if (fs::exists(shareList())) {
            folders = readState<decltype(folders)>(shareList());
        }
    });
    return folders;
}

void CheckpointShelf::rememberShare(const std::string& sharedFolder) const {
    if (sharedFolder.empty()) {
        return;
    }
    if (auto folders = shares(); folders.insert(sharedFolder).second) {
        writeFileDurably(shareList(), packState(folders));
    }
}

std::vector<away::FoundCheckpoint> CheckpointShelf::inventory(const std::string& agentId) const {
    std::vector<away::FoundCheckpoint> found;
    // How many files of outputs may still be listed, so that all fits into one message.
    std::int64_t room = 1'000'000;
    const auto list = [&](const CheckpointStore& store, bool isShared) {
        std::error_code unmounted;
        for (const auto& entry : fs::directory_iterator(store.root(), unmounted)) {
            const std::string uuid = entry.path().filename();
            away::FoundCheckpoint checkpoint;
            bool isOurs = !isShared && store.has(uuid);
            logIfFails("Reading the manifest of " + uuid, [&] {
                if (!store.has(uuid)) {
                    return;
                }
                const Json manifest = store.readManifest(uuid);
                isOurs = !isShared || manifest.value("writer", "") == agentId;
                checkpoint = {manifest.value("run", RunId{}), manifest.get<CheckpointRecord>(),
                              manifest.value("outputs", std::optional<OutputFacts>())};
            });
            room -= checkpoint.outputs ? std::ssize(checkpoint.record.files) : 0;
            if (checkpoint.outputs && room < 0) {
                checkpoint.record.files.clear();
            }
            if (isOurs) {
                checkpoint.record.uuid = uuid;
                found.push_back(std::move(checkpoint));
            }
        }
    };
    list(CheckpointStore(m_root), false);
    for (const std::string& folder : shares()) {
        list(CheckpointStore(expandHome(folder)), true);
    }
    return found;
}

Message CheckpointShelf::sharedTrouble(const RunSpec& spec) const {
    if (Message away = CheckpointStore::absentShare(spec.checkpoint, spec.resumeFolder, m_root)) {
        return away;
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

void CheckpointShelf::remove(const wire::DeleteCheckpoint& request, const Owner& owner) {
    const std::string& uuid = request.uuid;
    std::erase_if(m_incoming, [&](const auto& entry) { return entry.second.offer().uuid == uuid; });
    const CheckpointStore own(m_root);
    std::vector<ManifestEntry> files;
    if (own.has(uuid)) {
        logIfFails("Reading the manifest of " + uuid, [&] { own.readManifest(uuid)["files"].get_to(files); });
    }
    if (const CheckpointStore store = storeOf(uuid, request.sharedFolder); store.root() != m_root) {
        logIfFails("Deleting checkpoint " + uuid, [&] {
            if (!isClaimedByOther(claimsIn(store.root(), owner), owner, request.savedAt)) {
                store.remove(uuid);
            }
        });
    }
    own.remove(uuid);
    EqualFiles(m_root).release(files);
}

wire::FilesHeld CheckpointShelf::offer(const wire::OfferFiles& offer) {
    // An offer that is repeated while it is being checked goes on. Any other of the same files, or with a ticket that
    // an earlier master used, is over.
    std::erase_if(m_incoming, [&](const auto& entry) {
        return (entry.first == offer.ticket) != (entry.second.offer().uuid == offer.uuid);
    });
    if (m_trustsNeighbours && !offer.isTrainer && !m_incoming.contains(offer.ticket)) {
        takeFromNeighbour(offer);
    }
    m_incoming.try_emplace(offer.ticket,
                           offer.isTrainer ? CheckpointStore(linkFor(offer).parent_path())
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
        makeCurrent(linkFor(incoming.mapped().offer()), incoming.mapped().offer().uuid);
    }
    return held;
}

void CheckpointShelf::takeFromNeighbour(const wire::OfferFiles& offer) const {
    const CheckpointStore own(m_root);
    for (const auto& entry : fs::directory_iterator(m_root.parent_path().parent_path())) {
        const CheckpointStore other(entry.path() / m_root.filename());
        if (!own.has(offer.uuid) && other.has(offer.uuid)) {
            const fs::path folder = own.arrival(offer.uuid);
            removeTree(folder);
            fs::create_directories(folder);
            const auto linkAll = [&] {
                fs::copy(other.locate(offer.uuid), folder,
                         fs::copy_options::recursive | fs::copy_options::create_hard_links);
                own.adopt(folder, offer.uuid, offer.files);
            };
            if (errorOf(linkAll)) {
                removeTree(folder);
            }
        }
    }
}

} // namespace thresher
