#pragma once

#include "common/base/ids.h"

#include <QString>

namespace thresher::gui {

/// How the folders of a trial's downloads begin: "vit-cifar-trial-45".
std::string downloadNameOf(const QString& experimentName, TrialId trial);

} // namespace thresher::gui
