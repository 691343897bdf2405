#include "gui/pages/experiment/scatter_pane.h"

#include "gui/charts/colour_legend.h"
#include "gui/look/column_chooser.h"
#include "gui/look/placeholder.h"
#include "gui/pages/shared/export_dialog.h"

#include <QCheckBox>

namespace thresher::gui {
namespace {

constexpr std::array scatterColumnKeys{"scatter.x", "scatter.y"};
/// Until the user has chosen a scale, each axis has the one that suits it.
constexpr std::array scatterLogKeys{"scatter.isXLog", "scatter.isYLog"};
constexpr const char* scatterFitKey = "scatter.fitsAll";

/// A range on a log scale, such as a learning rate, is the likeliest to matter.
api::TrialColumn usualXOf(const Leaderboard& board) {
    const std::vector<api::TrialColumn> searched = board.trials().searched();
    for (const Hyperparameter& leaf : board.config() != nullptr ? board.config()->space : Space()) {
        if (leaf.isLog) {
            return {ColumnKind::Hyperparameter, leaf.dottedName()};
        }
    }
    return searched.empty() ? api::TrialColumn{ColumnKind::Id} : searched.front();
}

} // namespace

ScatterPane::ScatterPane(Session& session, Leaderboard& board)
    : m_board(board), m_plot(new Plot(tr("Scatter"))),
      m_choices{new ColumnBox(tr("Horizontal axis"), board.trials().titles(), "x: %1"),
                new ColumnBox(tr("Vertical axis"), board.trials().titles(), "y: %1")},
      m_logs{new QCheckBox(tr("Log scale")), new QCheckBox(tr("Log scale"))},
      m_fitsAll(new QCheckBox(tr("Fit outliers"))), m_placeholder(new Placeholder(m_plot)) {
    m_note->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    setLayout(column({row({m_choices[0],
                           m_logs[0],
                           m_choices[1],
                           m_logs[1],
                           {},
                           m_fitsAll,
                           makeIconButton(tr("Show all"), "fit", [this] { m_plot->showAll(); }),
                           makeExportButton(session, m_plot)}),
                      {m_plot, 1},
                      row({new ColourLegend(board), {m_note, 1}})},
                     2));
    layout()->setContentsMargins(12, 8, 8, 6);
    m_plot->setDetails([&board](TrialId trial) { return board.detailsOf(trial); });
    const auto keep = [this](const char* key, const Json& value) {
        m_board.view().set(key, value);
        m_plot->showAll();
        draw();
    };
    for (const std::size_t axis : {0, 1}) {
        connect(m_logs.at(axis), &QCheckBox::clicked, this,
                [axis, keep](bool isLog) { keep(scatterLogKeys.at(axis), isLog); });
        connect(m_choices.at(axis), &ColumnBox::picked, this, [this, axis, keep](const api::TrialColumn& chosen) {
            m_board.view().set(scatterLogKeys.at(axis), {});
            keep(scatterColumnKeys.at(axis), chosen);
        });
    }
    connect(m_fitsAll, &QCheckBox::clicked, this, [keep](bool fitsAll) { keep(scatterFitKey, fitsAll); });
    connect(&board, &Leaderboard::changed, new Refresher(session, this, 200, [this] { draw(); }),
            &Refresher::markStale);
    connect(&board.view(), &ViewState::replaced, m_plot, &Plot::showAll);
    connect(m_plot, &Plot::picked, &board, &Leaderboard::pick);
}

Dimension ScatterPane::showDimension(std::size_t axis) {
    const api::TrialColumn result{ColumnKind::Result};
    Dimension dimension =
        m_board.dimensionOf(m_board.view().get(scatterColumnKeys.at(axis), axis == 0 ? usualXOf(m_board) : result));
    const bool hasScale = dimension.axis.kind == Axis::Kind::Number || dimension.axis.kind == Axis::Kind::Whole;
    dimension.axis.isLog = hasScale && m_board.view().get(scatterLogKeys.at(axis), dimension.axis.isLog);
    std::vector<api::TrialColumn> likely = m_board.trials().searched();
    likely.push_back(result);
    std::ranges::copy(m_board.trials().mainMetrics(), std::back_inserter(likely));
    likely.push_back({ColumnKind::Duration});
    m_choices.at(axis)->setColumns(std::move(likely), dimension.column);
    m_logs.at(axis)->setChecked(dimension.axis.isLog);
    m_logs.at(axis)->setEnabled(hasScale);
    return dimension;
}

void ScatterPane::draw() {
    const TrialModel& trials = m_board.trials();
    const Dimension x = showDimension(0);
    const Dimension y = showDimension(1);
    m_fitsAll->setChecked(m_board.view().get<bool>(scatterFitKey));
    Figure figure{
        .x = x.axis, .y = y.axis, .highlighted = m_board.selected(), .scale = {.fitsAll = m_fitsAll->isChecked()}};
    const Leaderboard::Rows rows = m_board.charted();
    const auto lengthOf = [](const TrialModel::Row* row) {
        return row->trial.last ? std::max(0.0, static_cast<double>(row->trial.last->step)) : 0;
    };
    Extent lengths;
    std::ranges::for_each(rows, [&](const auto* row) { lengths.include(lengthOf(row) > 0 ? lengthOf(row) : NAN); });
    const bool hasSizes = lengths.span() > 0;
    for (const TrialModel::Row* row : rows) {
        const TrialId id = row->trial.id;
        if (const QPointF at(x.place(trials.value(*row, x.column)), y.place(trials.value(*row, y.column)));
            !std::isnan(at.x()) && !std::isnan(at.y())) {
            figure.dots.push_back({id, at, m_board.colourOf(id),
                                   hasSizes ? 0.55 + (1.2 * std::sqrt(lengthOf(row) / lengths.high)) : 1,
                                   m_board.nameOf(id), row->trial.state == TrialState::Failed});
        }
    }
    QStringList notes;
    if (hasSizes) {
        notes << tr("Larger dots have trained longer");
    }
    if (const auto leftOut = static_cast<int>(rows.size() - figure.dots.size()); leftOut > 0) {
        notes << tr("%n trial(s) without a value to draw", nullptr, leftOut);
    }
    m_note->setText(notes.join(" · "));
    if (!figure.isEmpty()) {
        m_placeholder->hide();
    } else if (rows.empty() && trials.rowCount() > 0) {
        m_placeholder->showMessage("search", tr("No trial matches"));
    } else {
        m_placeholder->showMessage("chart", tr("No results yet"), tr("Each trial gets a dot once it has both values."));
    }
    m_plot->setFigure(std::move(figure));
}

} // namespace thresher::gui
