#pragma once

#include "gui/editor/yaml_text.h"
#include "gui/models/block.h"

namespace thresher::gui {

/// Where a block has been dropped: on or before that entry, or with `isAfter` behind it. Empty for no place in
/// particular.
struct DropPlace {
    YamlPath entry;
    bool isAfter = false;
};

/// All kinds but Trial, whose values have to be fetched first.
YamlText withBlock(const YamlText& config, const Block& block, const DropPlace& place);
/// Makes each of these hyperparameters a constant.
YamlText withHyperparameterValues(const YamlText& config, const Json& values);
/// These drop the keys that lose their meaning, and add those that are now needed.
YamlText withSearcher(YamlText config, const QString& name);
YamlText withHyperparameterType(YamlText config, const YamlPath& path, const QString& type);
/// Makes a range of the type `log` a `loguniform`, which holds real values in place of their exponents.
YamlText withRealEnds(YamlText config, const YamlPath& path);
/// The same for one whose ends were meant as real values all along.
YamlText withEndsTakenAsReal(const YamlText& config, const YamlPath& path);

/// In the order of the text, without their groups.
std::vector<YamlPath> hyperparametersOf(const YamlText& config);

} // namespace thresher::gui
