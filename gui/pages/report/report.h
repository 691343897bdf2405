#pragma once

#include "gui/charts/curve_content.h"
#include "gui/models/colour_scale.h"
#include "gui/pages/report/report_table.h"

namespace thresher::gui {

/// What a report says, gathered on the window's thread. It refers to nothing there.
struct Report {
    static constexpr std::size_t mostCurves = 100;
    static constexpr std::size_t mostRows = 2000;

    /// With what has to be said about its content.
    template <class Content>
    struct Part {
        Content content;
        QString remark;
    };

    QString title;
    QString notes;
    bool hasMedia = true;
    bool hasConfig = true;

    std::vector<api::ExperimentView> experiments;
    /// Also those that are not shown.
    std::vector<api::TrialView> trials;
    /// The most important first.
    std::vector<ComparedTrial> charted;
    /// The shown trials that have notes.
    std::vector<ComparedTrial> annotated;
    std::optional<ComparedTrial> best;

    Part<CurveContent> curves;
    std::vector<api::ListSeries> seriesLists;
    /// What the colours mean. Where it is empty, each curve has its own.
    ColourScale::Legend legend;
    Part<ReportTable> groups;
    /// Of an experiment.
    Part<ReportTable> table;
    /// Of a comparison, with a column for each charted trial.
    std::optional<Part<SideBySide>> values;
};

/// Those that are not empty, on one line.
QString remarkOf(QStringList parts);

/// One HTML file that needs nothing else. It fetches curves, media and configs, so it is for another thread. Once
/// canceled, it hurries to an end.
QByteArray pageOf(Client& client, const Report& report, const std::atomic<bool>& isCanceled);

} // namespace thresher::gui
