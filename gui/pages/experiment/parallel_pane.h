#pragma once

#include "gui/look/widgets.h"
#include "gui/models/app_context.h"
#include "gui/models/leaderboard.h"

namespace thresher::gui {

/// The parallel coordinates, with the choice of their axes and colours.
class ParallelPane : public Card {
    Q_OBJECT

public:
    ParallelPane(AppContext& app, Leaderboard& board);
};

} // namespace thresher::gui
