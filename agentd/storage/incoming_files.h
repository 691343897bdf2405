#pragma once

#include "agentd/storage/checkpoint_store.h"
#include "common/os/verified_file.h"
#include "common/wire/agent_protocol.h"

namespace thresher {

/// The files of one offer on their way into a store. It continues what an earlier try has left on the disk.
class IncomingFiles {
public:
    IncomingFiles(CheckpointStore store, wire::OfferFiles offer);

    /// Reads a bounded part of what is there already, so that the agent stays responsive.
    wire::FilesHeld check();
    wire::FilesHeld write(std::string_view bytes);

    [[nodiscard]] const wire::OfferFiles& offer() const { return m_offer; }

private:
    /// Opens the file that is next, and closes those that are whole. False while old bytes are left to be read.
    bool settle(std::int64_t mostBytes);
    [[nodiscard]] wire::FilesHeld held() const;

    CheckpointStore m_store;
    wire::OfferFiles m_offer;
    fs::path m_folder;
    std::size_t m_next = 0;
    std::int64_t m_finishedBytes = 0;
    std::optional<ArrivingFile> m_file;
    bool m_isResumed;
    bool m_isComplete;
};

} // namespace thresher
