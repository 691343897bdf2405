#pragma once

#include "agentd/storage/incoming_files.h"
#include "common/wire/owner.h"
#include "searcher/engine/away_plan.h"

#include <map>

namespace thresher {

/// Serves the master's requests for files: it reads, removes and takes in checkpoints, and takes in programs.
class CheckpointShelf {
public:
    /// All but the first are links that will point at a program's folder, which lies beside each.
    CheckpointShelf(fs::path root, fs::path currentTrainer, fs::path currentRclone = {}, fs::path currentUv = {})
        : m_root(std::move(root)), m_currentTrainer(std::move(currentTrainer)),
          m_currentRclone(std::move(currentRclone)), m_currentUv(std::move(currentUv)) {}

    /// The agents whose folders lie beside this one's are the same workspace's, so their files need not travel.
    void trustNeighbours() { m_trustsNeighbours = true; }

    [[nodiscard]] CheckpointStore storeOf(const std::string& uuid, const std::string& sharedFolder) const {
        return CheckpointStore::holding(uuid, sharedFolder, m_root);
    }
    [[nodiscard]] const fs::path& root() const { return m_root; }

    /// Why the run's `shared_fs` folders would not serve it now; empty if they would.
    [[nodiscard]] Message sharedTrouble(const RunSpec& spec) const;
    /// Has `inventory` look in that folder too.
    void rememberShare(const std::string& sharedFolder) const;
    /// All on its own disk, and those that this agent has written into `shared_fs` folders.
    [[nodiscard]] std::vector<away::FoundCheckpoint> inventory(const std::string& agentId) const;
    [[nodiscard]] std::string read(const wire::ReadCheckpoint& request) const;
    /// Leaves what another copy of the workspace has claimed.
    void remove(const wire::DeleteCheckpoint& request, const Owner& owner);
    wire::FilesHeld offer(const wire::OfferFiles& offer);
    wire::FilesHeld write(const wire::WriteFiles& write);

private:
    wire::FilesHeld advance(std::int64_t ticket, const std::function<wire::FilesHeld(IncomingFiles&)>& step);
    [[nodiscard]] fs::path shareList() const { return m_root.parent_path() / "shares"; }
    [[nodiscard]] std::set<std::string> shares() const;
    [[nodiscard]] const fs::path& linkFor(const wire::OfferFiles& offer) const {
        if (offer.isUv) {
            return m_currentUv;
        }
        return offer.isRclone ? m_currentRclone : m_currentTrainer;
    }
    void takeFromNeighbour(const wire::OfferFiles& offer) const;

    fs::path m_root;
    fs::path m_currentTrainer;
    fs::path m_currentRclone;
    fs::path m_currentUv;
    bool m_trustsNeighbours = false;
    std::map<std::int64_t, IncomingFiles> m_incoming;
};

} // namespace thresher
