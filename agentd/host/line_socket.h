#pragma once

#include "common/os/files.h"

#include <vector>

namespace thresher {

/// One end of a Unix stream socket that carries lines. Nothing on it waits.
class LineSocket {
public:
    explicit LineSocket(Descriptor connection) : m_connection(std::move(connection)) {}

    static Descriptor listen(const fs::path& path);
    static std::optional<LineSocket> accept(int listener);
    static std::optional<LineSocket> connect(const fs::path& path);

    /// The lines that have arrived whole.
    std::vector<std::string> receive();
    /// False if the peer is not reading, so that the line was lost. `attachment` is a descriptor to hand over with it.
    bool send(std::string line, int attachment = -1);
    /// For a peer that may write many lines before it reads: these wait until it does.
    void queue(std::string_view line);
    void sendQueued();
    [[nodiscard]] bool hasUnsent() const { return !m_unsent.empty(); }

    /// True once `receive` has met the end.
    [[nodiscard]] bool isClosed() const { return m_closed; }
    [[nodiscard]] int descriptor() const { return m_connection.get(); }

private:
    Descriptor m_connection;
    std::string m_partial;
    std::string m_unsent;
    bool m_closed = false;
};

} // namespace thresher
