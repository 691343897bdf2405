#pragma once

#include "common/base/ids.h"
#include "gui/editor/yaml_text.h"

class QMimeData;

namespace thresher::gui {

/// Something that is dragged into a config.
struct Block {
    enum class Kind : std::uint8_t {
        /// `words` has its type.
        Hyperparameter,
        /// Its name.
        Searcher,
        /// Its path.
        Key,
        /// The path of what is in the config already.
        Move,
        /// Its id.
        Trial,
        /// Its UUID.
        Checkpoint,
    };
    static constexpr const char* mimeType = "application/x-thresher-block";

    Kind kind = Kind::Key;
    QStringList words;

    static Block ofTrial(TrialId trial) { return {Kind::Trial, {QString::number(numberOf(trial))}}; }
    static std::optional<Block> from(const QMimeData* data);
    [[nodiscard]] QMimeData* toMimeData() const;
};

/// Where a block has been dropped: on or before that entry, or with `isAfter` behind it. Empty for no place in
/// particular.
struct DropPlace {
    YamlPath entry;
    bool isAfter = false;
};

/// All kinds but Trial, whose values have to be fetched first.
YamlText withBlock(const YamlText& config, const Block& block, const DropPlace& place);
/// Makes each of them a constant.
YamlText withHyperparameterValues(const YamlText& config, const Json& values);
/// These drop the keys that lose their meaning, and add those that are now needed.
YamlText withSearcher(YamlText config, const QString& name);
YamlText withHyperparameterType(YamlText config, const YamlPath& path, const QString& type);

/// In the order of the text, without their groups.
std::vector<YamlPath> hyperparametersOf(const YamlText& config);

} // namespace thresher::gui
