#pragma once

#include "gui/master/checkpoints/registry.h"
#include "gui/master/experiment/experiment_catalog.h"

namespace thresher {

/// Answers the requests of the model registry.
class ModelService {
public:
    ModelService(Registry& registry, ExperimentCatalog& experiments)
        : m_registry(registry), m_experiments(experiments) {}

    [[nodiscard]] api::Models list(const api::ListModels& request) const;
    api::ModelView change(const Caller& caller, const api::ChangeModel& request);

private:
    Registry& m_registry;
    ExperimentCatalog& m_experiments;
};

} // namespace thresher
