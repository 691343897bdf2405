#pragma once

#include "common/config/secrets.h"
#include "gui/client/client.h"

/// What must stay out of a report.
namespace thresher::gui {

/// Those in the configs and the code of every revision of these experiments, in the trials' hyperparameters, in the
/// servers' settings and in this program's environment. It blocks.
Secrets secretsForReport(Client& client, const std::vector<api::ExperimentView>& experiments,
                         const std::vector<api::TrialView>& trials);

/// Without the values of its environment variables, and without what stands under a secret's name, however short.
Json publicConfig(Json config, const Secrets& secrets);

} // namespace thresher::gui
