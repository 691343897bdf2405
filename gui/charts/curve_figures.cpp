#include "gui/charts/curve_figures.h"

#include "gui/charts/chart_traces.h"
#include "gui/charts/rung_lines.h"

namespace thresher::gui {

CurveFigures figuresOf(Client& client, CurveContent content, const std::vector<api::ListSeries>& lists,
                       std::size_t most) {
    constexpr int pixels = 600;
    content.rungLines = rungLinesOf(client, content);
    CurveFigures all;
    for (const ChartSection& section : catalogOf(seriesIn(client, lists), content.objective, content.settings.pairs)) {
        for (const ChartSpec& chart : section.charts) {
            if (all.charts.size() == most) {
                ++all.leftOut;
                continue;
            }
            ChartTraces traces;
            while (auto load = traces.plan(content, chart, pixels, {})) {
                load->run(client);
                traces.take(std::move(*load));
            }
            if (Figure figure = traces.figure(content); !figure.isEmpty()) {
                all.charts.push_back({section.title(), chart.title, std::move(figure), traces.remarks(content)});
            }
        }
    }
    return all;
}

} // namespace thresher::gui
