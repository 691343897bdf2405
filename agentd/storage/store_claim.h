#pragma once

#include "agentd/storage/owner.h"

#include <functional>

namespace thresher {

/// A workspace that begins an epoch leaves a note in its shared folders and buckets. The original that it was copied
/// from may have no server to hear of that from, and must not delete the checkpoints that both know.
class StoreClaim {
public:
    /// Gives the text of a file at the top of the store; empty if there is none.
    using Read = std::function<std::string(const std::string& name)>;
    using Write = std::function<void(const std::string& name, const std::string& text)>;

    StoreClaim(Owner owner, Read read) : m_owner(std::move(owner)), m_read(std::move(read)) {}

    /// The note of a later epoch stands.
    void make(const Write& write) const;
    /// Whether the checkpoint was there when another copy of the workspace took over.
    [[nodiscard]] bool forbidsDeleting(const std::string& uuid) const;

private:
    [[nodiscard]] std::string noteName() const { return "thresher-" + m_owner.workspace + ".json"; }
    /// 0 if the file does not have it.
    [[nodiscard]] std::int64_t numberIn(const std::string& name, const char* key) const;

    Owner m_owner;
    Read m_read;
};

} // namespace thresher
