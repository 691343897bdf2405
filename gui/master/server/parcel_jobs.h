#pragma once

#include "gui/api/workspace.h"
#include "gui/master/server/read_service.h"

namespace thresher {

/// Nothing unless the request packs or moves a parcel, or checks the workspace.
ReadService::Job parcelJob(const api::Request& request, const Workspace& workspace);

/// Those that their clients have left alone for that long.
void removeParcels(const Workspace& workspace, std::chrono::minutes unusedFor);

} // namespace thresher
