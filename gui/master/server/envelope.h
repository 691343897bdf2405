#pragma once

#include <cstdint>
#include <string>

namespace thresher {

/// Between a relay and a master, the calls and answers of many clients share one connection.
struct Envelope {
    /// 0 is the relay itself. Its empty envelope is a ping, and is sent back. Any other ends the connection, and holds
    /// the Message that says why.
    std::uint64_t client = 0;
    /// For a client, empty means that it has gone.
    std::string_view contents;

    [[nodiscard]] std::string sealed() const {
        return std::string(reinterpret_cast<const char*>(&client), sizeof client).append(contents);
    }

    static Envelope opened(std::string_view bytes) {
        Envelope envelope;
        envelope.contents = bytes.substr(bytes.copy(reinterpret_cast<char*>(&envelope.client), sizeof envelope.client));
        return envelope;
    }
};

} // namespace thresher
