#pragma once

#include "gui/master/checkpoints/checkpoint_ledger.h"
#include "gui/master/store/records/model.h"

namespace thresher {

/// The model registry. It tells the ledger which checkpoints are versions.
class Registry {
public:
    Registry(Surroundings& surroundings, CheckpointLedger& checkpoints);

    [[nodiscard]] std::vector<Model> models() const;
    /// Gives the model as it then is; after its deletion, as it was.
    Model apply(const api::ChangeModel& request, const std::string& person = {});
    /// The checkpoints that have ceased to be registered since the last call.
    std::vector<std::string> takeReleased() { return std::exchange(m_released, {}); }

private:
    [[nodiscard]] Model find(const std::string& name) const;
    [[nodiscard]] Model create(const std::string& name) const;
    void replace(const Model& before, const Model* after);

    Surroundings& m_surroundings;
    CheckpointLedger& m_checkpoints;
    std::map<std::string, Model> m_models;
    std::vector<std::string> m_released;
};

} // namespace thresher
