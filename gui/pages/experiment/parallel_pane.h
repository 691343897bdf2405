#pragma once

#include "gui/look/widgets.h"
#include "gui/models/app_context.h"
#include "gui/models/leaderboard.h"

namespace thresher::gui {

/// The parallel coordinates, above a hint at brushing.
class ParallelPane : public Card {
    Q_OBJECT

public:
    ParallelPane(AppContext& app, Leaderboard& board);
};

} // namespace thresher::gui
