#pragma once

#include "gui/master/services/access_control.h"
#include "gui/master/services/agent_service.h"
#include "gui/master/services/checkpoint_service.h"
#include "gui/master/services/experiment_service.h"
#include "gui/master/services/model_service.h"
#include "gui/master/services/people_service.h"
#include "gui/master/services/submission_service.h"
#include "gui/master/services/trial_service.h"
#include "gui/master/services/view_service.h"
#include "gui/master/services/workspace_service.h"

#include <tuple>

namespace thresher {

/// All that a request can be routed to.
struct Services {
    Surroundings& surroundings;
    const HostProcess& host;
    const AccessControl& access;
    std::tuple<ExperimentService&, SubmissionService&, TrialService&, CheckpointService&, ModelService&, AgentService&,
               PeopleService&, WorkspaceService&, ViewService&>
        handlers;
};

/// Checks that the caller may send the request, and hands it to its handler. A refusal is answered like any reply.
/// Throws StoreError and StateInDoubt.
void routeRequest(const Services& services, const Caller& caller, api::Request& request);

} // namespace thresher
