#pragma once

#include "common/base/json.h"

#include <optional>
#include <vector>

namespace thresher {

struct Mount {
    std::string source;
    /// A relative one is within the trial's working copy.
    std::string target;
    bool isReadOnly = false;

    /// Reads an entry of `bind_mounts`; nothing if the entry has another form.
    static std::optional<Mount> of(const Json& entry);
};

/// What a config says about its trials' container.
struct ContainerConfig {
    std::string image;
    bool pullsAfresh = false;
    std::string registry;
    std::string user;
    std::string password;
    std::vector<Mount> mounts;

    /// Nothing if the config names no image for that kind of slot.
    static std::optional<ContainerConfig> of(const Json& config, bool onGpus);

    /// A SIF file or a folder on the server, as against a name in a registry.
    [[nodiscard]] bool isFile() const { return image.starts_with('/') || image.starts_with("~/"); }
};

} // namespace thresher
