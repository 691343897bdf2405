#pragma once

#include "agentd/incoming_files.h"

#include <map>

namespace thresher {

/// Serves the master's requests for files: it reads, removes and takes in checkpoints, and takes in the trainer.
class CheckpointShelf {
public:
    /// `currentTrainer` is the link that will point at the trainer's folder, which lies beside it.
    CheckpointShelf(fs::path root, fs::path currentTrainer)
        : m_root(std::move(root)), m_currentTrainer(std::move(currentTrainer)) {}

    [[nodiscard]] CheckpointStore storeOf(const std::string& uuid, const std::string& sharedFolder) const {
        return CheckpointStore::holding(uuid, sharedFolder, m_root);
    }
    [[nodiscard]] const fs::path& root() const { return m_root; }

    /// Why the run's `shared_fs` folders would not serve it now; empty if they would.
    [[nodiscard]] Message sharedTrouble(const RunSpec& spec) const;
    [[nodiscard]] std::string read(const wire::ReadCheckpoint& request) const;
    void remove(const std::string& uuid, const std::string& sharedFolder);
    wire::FilesHeld offer(const wire::OfferFiles& offer);
    wire::FilesHeld write(const wire::WriteFiles& write);

private:
    wire::FilesHeld advance(std::int64_t ticket, const std::function<wire::FilesHeld(IncomingFiles&)>& step);
    void makeCurrent(const std::string& trainer) const;

    fs::path m_root;
    fs::path m_currentTrainer;
    std::map<std::int64_t, IncomingFiles> m_incoming;
};

} // namespace thresher
