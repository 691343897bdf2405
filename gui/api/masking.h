#pragma once

#include "common/config/secrets.h"
#include "gui/api/api.h"

/// What is taken out of a reply for somebody who is neither the owner nor an admin.
namespace thresher {

Secrets secretsIn(const Json& config);
api::Config masked(api::Config config);
/// The secrets in the settings of any servers that it tells of.
void maskServers(api::Reply& reply);

} // namespace thresher
