#include "gui/master/fleet/agent_status.h"

#include "gui/master/store/record_views.h"

namespace thresher {

api::AgentView viewOf(const AgentStatus& agent) {
    return {.server = viewOf(agent.server),
            .isConnected = agent.isConnected,
            .problem = agent.problem,
            .kind = agent.kind,
            .slots = agent.slots,
            .activity = agent.activity,
            .question = agent.question,
            .isDismissed = agent.isDismissed,
            .redials = agent.redials,
            .facts = agent.facts,
            .report = agent.report,
            .batch = agent.batch,
            .job = agent.job};
}

} // namespace thresher
