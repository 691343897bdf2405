#include "gui/master/services/model_service.h"

#include "gui/master/store/record_views.h"

namespace thresher {

api::Models ModelService::list(const api::ListModels& /*request*/) const {
    return {viewOf(m_registry.models())};
}

api::ModelView ModelService::change(const Caller& caller, const api::ChangeModel& request) {
    if (request.kind == api::ChangeModel::Kind::Register) {
        std::ignore = m_experiments.usableCheckpoint(request.checkpoint);
    }
    const Model model = m_registry.apply(request, caller.person);
    for (const std::string& uuid : m_registry.takeReleased()) {
        m_experiments.cleanUpAround(uuid);
    }
    return viewOf(model);
}

} // namespace thresher
