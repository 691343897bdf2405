#pragma once

#include <QString>

#include <vector>

/// The words for the types of hyperparameter and for the searchers, which the blocks and the form share.
namespace thresher::gui {

struct BlockName {
    /// As the config has it.
    QString word;
    QString title;
    QString help;
};

std::vector<BlockName> hyperparameterTypes();
/// Blocks for a type with an option set.
std::vector<BlockName> hyperparameterVariants();
std::vector<BlockName> searcherNames();

} // namespace thresher::gui
