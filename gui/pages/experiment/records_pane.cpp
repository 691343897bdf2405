#include "gui/pages/experiment/records_pane.h"

#include "gui/charts/colour_legend.h"
#include "gui/look/display.h"
#include "gui/look/placeholder.h"
#include "gui/look/trial_colours.h"
#include "gui/pages/shared/export_dialog.h"

#include <QCheckBox>

#include <ostream>

namespace thresher::gui {

RecordsPane::RecordsPane(Session& session, Leaderboard& board)
    : m_board(board), m_plot(new Plot(tr("Records"))), m_isLog(new QCheckBox(tr("Log scale"))),
      m_placeholder(new Placeholder(m_plot)), m_refresher(new Refresher(session, this, 1000, [this] {
          const api::ExperimentView& experiment = m_board.trials().experiment();
          m_refresher->call(api::GetRecords{experiment.id, experiment.metric, experiment.smallerIsBetter},
                            [this](api::Records records) {
                                m_records = std::move(records);
                                draw();
                            });
      })) {
    const auto csv = [this]() -> ExportDialog::WriteCsv {
        return [records = m_records, began = m_board.trials().experiment().created](Client& /*client*/,
                                                                                    std::ostream& out) {
            out << "kind,trial,seconds,value\n";
            for (const auto& [kind, points] :
                 {std::pair{"best_so_far", &records.records}, {"best_of_trial", &records.bestOfEachTrial}}) {
                for (const Point& point : *points) {
                    out << kind << ',' << std::to_string(point.step) << ','
                        << exactText(static_cast<double>(point.time - began) / 1000) << ',' << exactText(point.value)
                        << '\n';
                }
            }
        };
    };
    setLayout(
        column({row({new ColourLegend(board),
                     {},
                     m_isLog,
                     makeIconButton(tr("Show all"), "fit", [this] { m_plot->showAll(); }),
                     makeExportButton(session, m_plot, csv)}),
                {m_plot, 1},
                new LineLabel(TextRole::Caption,
                              tr("The line is the record among all validations. Each dot is a trial's own record."))},
               2));
    layout()->setContentsMargins(12, 8, 6, 4);
    m_placeholder->showLoading();
    showFailuresIn(m_placeholder, m_refresher);
    m_plot->setDetails([&board](TrialId trial) { return board.detailsOf(trial); });
    connect(m_isLog, &QCheckBox::clicked, this, [this](bool isLog) {
        m_board.view().set("records.isLog", isLog);
        draw();
    });
    connect(&board.view(), &ViewState::replaced, this,
            [this] { m_isLog->setChecked(m_board.view().get<bool>("records.isLog")); });
    connect(&board, &Leaderboard::setUpChanged, m_refresher, &Refresher::restart);
    connect(&board, &Leaderboard::changed, m_refresher, &Refresher::markStale);
    connect(&board, &Leaderboard::selectionChanged, this, &RecordsPane::draw);
    connect(&board, &Leaderboard::modelReset, this, [this] {
        m_records = {};
        m_plot->showAll();
        m_plot->setFigure({});
        m_placeholder->showLoading();
        m_refresher->restart();
    });
    connect(m_plot, &Plot::picked, &board, &Leaderboard::pick);
}

void RecordsPane::draw() {
    const TrialModel& trials = m_board.trials();
    Figure figure{.x = {tr("time since the start"), Axis::Kind::Milliseconds},
                  .y = {.title = textOf(trials.experiment().metric), .isLog = m_isLog->isChecked()},
                  .highlighted = m_board.selected()};
    const auto positionOf = [&](const Point& point) {
        return QPointF(static_cast<double>(point.time - trials.experiment().created), figure.y.place(point.value));
    };
    Trace best;
    std::map<TrialId, QPointF> ownRecords;
    for (const Point& point : m_records.bestOfEachTrial) {
        best.x.include(positionOf(point).x());
        ownRecords[TrialId{point.step}] = positionOf(point);
    }
    for (const TrialModel::Row* row : m_board.charted()) {
        const TrialId id = row->trial.id;
        if (const auto own = ownRecords.find(id); own != ownRecords.end() && !std::isnan(own->second.y())) {
            figure.dots.push_back(
                {id, own->second, m_board.colourOf(id), 1, m_board.nameOf(id), row->trial.state == TrialState::Failed});
        }
    }
    for (const Point& point : m_records.records) {
        if (!best.line.empty()) {
            best.line.emplace_back(positionOf(point).x(), best.line.back().y());
        }
        best.line.push_back(positionOf(point));
        best.x.include(positionOf(point).x());
    }
    if (!best.line.empty()) {
        best.line.emplace_back(best.x.high, best.line.back().y());
        figure.series.push_back({{}, tr("Records"), {}, noValueColour, measured(std::move(best), figure.y)});
    }
    if (figure.isEmpty()) {
        m_placeholder->showMessage("chart", tr("No results yet"), tr("Each trial gets a dot once it has validated."));
    } else {
        m_placeholder->hide();
    }
    m_plot->setFigure(std::move(figure));
}

} // namespace thresher::gui
