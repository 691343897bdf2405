#include "gui/master/fleet/fleet_agent.h"

#include "gui/master/store/record_views.h"

namespace thresher {

api::AgentView viewOf(const FleetAgent& agent) {
    api::AgentView view{.server = viewOf(agent.server),
                        .isConnected = agent.isConnected,
                        .problem = agent.problem,
                        .kind = agent.offered.kind,
                        .slots = agent.slots,
                        .activity = agent.activity,
                        .question = agent.question,
                        .isDismissed = agent.isDismissed,
                        .redials = agent.redials,
                        .facts = agent.facts,
                        .report = agent.report};
    if (agent.provisioner) {
        agent.provisioner->describe(view);
    }
    if (agent.provision) {
        view.job = agent.provision->job;
    }
    return view;
}

} // namespace thresher
