#pragma once

#include "gui/master/fleet/fleet_agent.h"

namespace thresher {

/// Refuses a server to add if its name or its route is unfit, or if it is one of `agents` under another name.
void checkNewServer(const Server& server, const std::map<std::string, FleetAgent>& agents);
/// Refuses settings that do not go with the server's route.
void checkSettingsFitRoute(const Server& server);

} // namespace thresher
