#pragma once

#include "thresher/core.h"

#include <map>

/// An MLP or a CNN on IDX images. `docs/trainer.md` lists its hyperparameters.
namespace thresher::train {

void trainClassifier(core::Context& context, const std::filesystem::path& data);

/// The loss and accuracy of a checkpoint on the held-out images.
std::map<std::string, double> evaluateClassifier(const std::filesystem::path& checkpoint,
                                                 const std::filesystem::path& data);

} // namespace thresher::train
