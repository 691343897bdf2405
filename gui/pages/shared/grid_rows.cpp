#include "gui/pages/shared/grid_rows.h"

#include "gui/look/display.h"

namespace thresher::gui {
namespace {

constexpr int chartGap = 6;

/// A section with few charts has wide ones, but only the first may have a single one across the page.
void addRows(std::vector<GridRow>& rows, const ChartSection& section, const std::vector<const ChartSpec*>& charts,
             int mostColumns, bool isFirst) {
    const int count = static_cast<int>(charts.size());
    const int columns = std::min(mostColumns, std::max(count, isFirst ? 1 : 2));
    for (int first = 0; first < count; first += columns) {
        rows.push_back(
            {&section, {charts.begin() + first, charts.begin() + std::min(count, first + columns)}, columns});
    }
}

/// The machine's charts do not count: they are not worth making the script's smaller.
int chartHeightFor(const std::vector<GridRow>& rows, int screenHeight, int chartWidth, int headerHeight) {
    constexpr int lowest = 150;
    const int fitting = std::max(1, qRound((screenHeight - headerHeight) / (0.66 * chartWidth)));
    int shown = 0;
    int free = screenHeight + chartGap;
    for (const GridRow& row : rows) {
        if (shown == fitting || (shown > 0 && !row.charts.empty() && row.section->key == machineGroup)) {
            break;
        }
        shown += row.charts.empty() ? 0 : 1;
        free -= row.charts.empty() ? headerHeight : chartGap;
    }
    return std::max(lowest, free / std::max(1, shown));
}

} // namespace

QRect GridRow::cell(int column, int width) const {
    const auto leftOf = [&](int index) { return (width + chartGap) * index / columns; };
    return {leftOf(column), top, leftOf(column + 1) - leftOf(column) - chartGap, height};
}

std::vector<GridRow> rowsOf(const std::vector<ChartSection>& catalog, const CurveSettings& settings, QSize screen,
                            int headerHeight) {
    const QStringList words = textOf(settings.search).split(' ', Qt::SkipEmptyParts);
    const int chartWidth = std::max(settings.chartWidth, 200);
    std::vector<GridRow> rows;
    for (const ChartSection& section : catalog) {
        std::vector<const ChartSpec*> found;
        for (const ChartSpec& chart : section.charts) {
            if (!settings.fullSize.empty() && chart.key() == settings.fullSize) {
                return {{.section = &section, .charts = {&chart}, .height = screen.height()}};
            }
            if (chart.matches(words)) {
                found.push_back(&chart);
            }
        }
        const bool isFirst = rows.empty();
        const bool isOpen = !words.isEmpty() || catalog.size() == 1 || !settings.collapsed.contains(section.key);
        if (catalog.size() > 1 && !found.empty()) {
            rows.push_back({.section = &section, .count = static_cast<int>(found.size()), .isOpen = isOpen});
        }
        if (isOpen) {
            addRows(rows, section, found, std::max(1, screen.width() / chartWidth), isFirst);
        }
    }
    const int chartHeight = chartHeightFor(rows, screen.height(), chartWidth, headerHeight);
    int top = 0;
    for (GridRow& row : rows) {
        row.top = top;
        row.height = row.charts.empty() ? headerHeight : chartHeight;
        top += row.height + (row.charts.empty() ? 0 : chartGap);
    }
    return rows;
}

} // namespace thresher::gui
