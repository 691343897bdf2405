#pragma once

#include "gui/look/widgets.h"
#include "gui/models/app_context.h"
#include "gui/models/leaderboard.h"

namespace thresher::gui {

/// The rung ladder, under the key to its colours.
class RungsPane : public Card {
    Q_OBJECT

public:
    RungsPane(AppContext& app, Leaderboard& board);
};

} // namespace thresher::gui
