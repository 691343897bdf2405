#include "gui/pages/report/report_charts.h"

#include "gui/charts/curve_figures.h"
#include "gui/look/trial_colours.h"

#include <ranges>

namespace thresher::gui {
namespace {

struct ReportCharts {
    Q_DECLARE_TR_FUNCTIONS(ReportCharts)
};

void writeRamp(Html& html, const ColourScale::Legend& legend) {
    constexpr int steps = 24;
    html.text(legend.rampStart);
    html.nest("svg", {{"class", "ramp"}, {"viewBox", QString("0 0 %1 2").arg(steps)}, {"aria-hidden", "true"}}, [&] {
        for (int step = 0; step < steps; ++step) {
            html.element("path", {},
                         {{"d", QString("M%1 0H%2V2H%1").arg(step).arg(steps)},
                          {"fill", colourOnRamp(step / (steps - 1.0)).name()}});
        }
    });
    html.text(legend.rampEnd);
}

void writeLegend(Html& html, const Report& report) {
    constexpr std::size_t mostNamed = 24;
    ColourScale::Legend legend = report.legend;
    if (legend.entries.empty() && legend.rampStart.isEmpty()) {
        legend.title.clear();
        for (const CurveContent::Source& source : report.curves.content.sources) {
            legend.entries.emplace_back(source.colour, source.plainName.isEmpty() ? source.name : source.plainName);
        }
    }
    html.nest("ul", {{"class", "legend"}}, [&] {
        if (!legend.title.isEmpty()) {
            html.element("li", ReportCharts::tr("Coloured by %1:").arg(legend.title));
        }
        if (!legend.rampStart.isEmpty()) {
            html.nest("li", {}, [&] { writeRamp(html, legend); });
        }
        for (const auto& entry : legend.entries | std::views::take(mostNamed)) {
            html.nest("li", {}, [&] {
                html.dot(entry.first);
                html.text(entry.second);
            });
        }
        if (legend.entries.size() > mostNamed) {
            html.element(
                "li", ReportCharts::tr("… and %n more.", nullptr, static_cast<int>(legend.entries.size() - mostNamed)));
        }
    });
}

} // namespace

void writeCharts(Html& html, Client& client, const Report& report, const std::atomic<bool>& isCanceled) {
    constexpr std::size_t mostCharts = 300;
    constexpr qsizetype mostLetters = 40'000'000;
    constexpr QSizeF millimetres(100, 66);
    CurveContent content = report.curves.content;
    for (CurveContent::Source& source : content.sources) {
        source.name = html.masked(source.name);
        source.plainName = html.masked(source.plainName);
    }
    const CurveFigures figures = figuresOf(client, std::move(content), report.seriesLists, mostCharts);
    html.remark(figures.charts.empty() ? ReportCharts::tr("These trials have reported no metrics.")
                                       : report.curves.remark);
    if (!figures.charts.empty()) {
        html.remark(ReportCharts::tr("At a chart's edge, an arrow marks a curve that leaves the scale, a cross a value "
                                     "that is not finite, and a triangle a restart."));
    }
    const auto goesOn = [&, end = html.size() + mostLetters] { return !isCanceled && html.size() < end; };
    auto chart = figures.charts.begin();
    while (chart != figures.charts.end() && goesOn()) {
        const QString section = chart->section;
        html.element("h3", section);
        writeLegend(html, report);
        html.nest("div", {{"class", "charts"}}, [&] {
            for (; chart != figures.charts.end() && chart->section == section && goesOn(); ++chart) {
                html.nest("figure", {}, [&] {
                    html.element("figcaption", chart->title);
                    html.drawing(QString::fromUtf8(svgOf(chart->figure, millimetres)), chart->title);
                    html.remark(chart->remarks);
                });
            }
        });
    }
    if (const auto leftOut = static_cast<int>(figures.leftOut + (figures.charts.end() - chart)); leftOut > 0) {
        html.remark(ReportCharts::tr("%n more chart(s) left out, to keep this file small.", nullptr, leftOut));
    }
}

} // namespace thresher::gui
