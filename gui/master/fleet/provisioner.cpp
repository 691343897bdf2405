#include "gui/master/fleet/provisioner.h"

#include "gui/master/fleet/batch_provisioner.h"

namespace thresher {

std::unique_ptr<Provisioner> Provisioner::forSettings(const Json& settings) {
    if (describesCluster(settings)) {
        return std::make_unique<BatchProvisioner>();
    }
    return nullptr;
}

} // namespace thresher
