#pragma once

#include "gui/charts/chart_catalog.h"
#include "gui/charts/curve_settings.h"

#include <QRect>

namespace thresher::gui {

/// A section's header, or a row of its charts. It points into the catalog.
struct GridRow {
    const ChartSection* section = nullptr;
    /// None for a header.
    std::vector<const ChartSpec*> charts;
    int columns = 1;
    /// For a header: how many of its section's charts the search has left, and whether they show.
    int count = 0;
    bool isOpen = true;
    int top = 0;
    int height = 0;

    /// In the page, which is `width` wide.
    [[nodiscard]] QRect cell(int column, int width) const;
};

/// Lays the charts out as a page, so that whole rows fill the first screen. A search opens the sections that it finds.
std::vector<GridRow> rowsOf(const std::vector<ChartSection>& catalog, const CurveSettings& settings, QSize screen,
                            int headerHeight);

} // namespace thresher::gui
