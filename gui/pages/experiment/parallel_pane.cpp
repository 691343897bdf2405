#include "gui/pages/experiment/parallel_pane.h"

#include "gui/charts/colour_legend.h"
#include "gui/charts/parallel_chart.h"
#include "gui/look/column_chooser.h"
#include "gui/pages/shared/export_dialog.h"

#include <QScrollArea>

namespace thresher::gui {

ParallelPane::ParallelPane(AppContext& app, Leaderboard& board) {
    auto* chart = new ParallelChart(board);
    auto* hint = new LineLabel(TextRole::Caption, tr("Drag along an axis to narrow the trials in every view, and click "
                                                     "it to undo that. Drag a title to move its axis."));
    QPushButton* axes = makeButton(tr("Axes"), "columns", [] {});
    setLayout(column({row({new ColourLegend(board),
                           {},
                           axes,
                           makeExportButton(app.session(), chart, [chart] { return chart->drawing(); })}),
                      {makeScrollArea(chart), 1},
                      hint},
                     2));
    layout()->setContentsMargins(12, 8, 6, 6);
    connect(axes, &QPushButton::clicked, this, [axes, chart, &board] {
        const ColumnTitles& titles = board.trials().titles();
        ColumnChooser::pickMany(axes, titles, titles.offered(), chart->columns(),
                                [chart](const ColumnChooser::Columns& chosen) { chart->chooseColumns(chosen); });
    });
    connect(chart, &TrialCanvas::activated, &app, &AppContext::trialWanted);
}

} // namespace thresher::gui
