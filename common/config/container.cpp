#include "common/config/container.h"

namespace thresher {

std::optional<Mount> Mount::of(const Json& entry) {
    Mount mount{textIn(entry, "host_path"), textIn(entry, "container_path"), valueAt(entry, "read_only") == true};
    const bool isWhole = (mount.source.starts_with('/') || mount.source.starts_with("~/")) && !mount.target.empty() &&
                         mount.target != ".";
    return isWhole ? std::optional(std::move(mount)) : std::nullopt;
}

std::optional<ContainerConfig> ContainerConfig::of(const Json& config, bool onGpus) {
    const Json environment = valueAt(config, "environment");
    const Json byDevice = valueAt(environment, "image");
    const Json login = valueAt(environment, "registry_auth");
    ContainerConfig container{textIn(environment, "image"), valueAt(environment, "force_pull_image") == true,
                              textIn(login, "serveraddress"), textIn(login, "username"), textIn(login, "password")};
    for (const char* device : onGpus ? std::vector{"cuda", "gpu"} : std::vector{"cpu"}) {
        container.image = container.image.empty() ? textIn(byDevice, device) : container.image;
    }
    // A runtime would take it for an option.
    if (container.image.empty() || container.image.starts_with('-')) {
        return std::nullopt;
    }
    for (const Json& entry : valueAt(config, "bind_mounts")) {
        if (auto mount = Mount::of(entry)) {
            container.mounts.push_back(std::move(*mount));
        }
    }
    return container;
}

} // namespace thresher
