#pragma once

#include "common/base/message.h"

namespace thresher {

/// What some settings share, and others mostly do not.
struct CommonGround {
    struct Condition {
        enum class Relation : std::uint8_t { Equal, AtLeast, AtMost };

        std::string name;
        Relation relation = Relation::Equal;
        Json value;

        [[nodiscard]] bool holdsFor(const Json& point) const;
    };

    /// All hold for each of the settings. None if chance could well explain what they share.
    std::vector<Condition> conditions;
    /// How many of the others meet them too.
    std::size_t others = 0;
};

/// `names` are the dotted names of the hyperparameters to look at. Settings that are equal in all of them count once,
/// since the seeds of one setting are no evidence for any one of its values.
CommonGround commonGroundOf(const std::vector<std::string>& names, const std::vector<const Json*>& members,
                            const std::vector<const Json*>& others);

/// "batch_size 256 and depth ≥ 9". Empty without conditions.
Message conditionsOf(const CommonGround& ground);

} // namespace thresher
