#pragma once

#include "gui/api/columns.h"

namespace thresher {

/// The column to read in a trial with that objective, whose bare name means the score. That may be a mean.
inline api::TrialColumn columnToRead(const api::TrialColumn& column, const std::string& objective) {
    using Kind = api::TrialColumn::Kind;
    const bool isScore = column.kind == Kind::Metric && column.name == objective && column.group == validationGroup;
    return isScore ? api::TrialColumn{Kind::Result} : column;
}

} // namespace thresher
