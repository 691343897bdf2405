#pragma once

#include "common/base/ids.h"

#include <QStringList>

#include <optional>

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
        /// The name of a script's option, and the YAML of a range for it.
        Option,
    };
    static constexpr const char* mimeType = "application/x-thresher-block";

    Kind kind = Kind::Key;
    QStringList words;

    static Block ofTrial(TrialId trial) { return {Kind::Trial, {QString::number(numberOf(trial))}}; }
    static std::optional<Block> from(const QMimeData* data);
    [[nodiscard]] QMimeData* toMimeData() const;
};

} // namespace thresher::gui
