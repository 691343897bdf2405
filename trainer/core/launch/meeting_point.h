#pragma once

#include <string>

namespace thresher::core {

/// The address on the chief's host at which the ranks find each other.
struct MeetingPoint {
    std::string address;
    int port = 0;

    /// From MASTER_ADDR and MASTER_PORT, which `launchRanks` gives every rank.
    static MeetingPoint fromEnvironment();

    /// A socket that listens on this address alone.
    [[nodiscard]] int listen() const;
    /// Throws, naming both hosts, if the chief's host is silent for 45 s. A refusal is an answer: the chief may still
    /// be loading its data.
    void requireAnswer(const std::string& ownAddress) const;
};

} // namespace thresher::core
