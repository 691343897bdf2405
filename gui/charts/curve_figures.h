#pragma once

#include "gui/charts/curve_content.h"
#include "gui/charts/figure_export.h"
#include "gui/client/client.h"

namespace thresher::gui {

struct CurveFigures {
    struct Chart {
        QString section;
        QString title;
        Figure figure;
        /// What the figure lacks, and why.
        QString remarks;
    };

    std::vector<Chart> charts;
    /// The charts beyond the most that were wanted.
    std::size_t leftOut = 0;
};

/// The charts of a grid that have points, in its order, whatever is searched for or zoomed to there. `lists` ask which
/// metrics there are. It blocks, so it is for another thread.
CurveFigures figuresOf(Client& client, CurveContent content, const std::vector<api::ListSeries>& lists,
                       std::size_t most);

} // namespace thresher::gui
