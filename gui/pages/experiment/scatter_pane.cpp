#include "gui/pages/experiment/scatter_pane.h"

#include "gui/look/display.h"
#include "gui/look/placeholder.h"
#include "gui/pages/shared/export_dialog.h"

#include <QCheckBox>
#include <QComboBox>

namespace thresher::gui {

ScatterPane::ScatterPane(Session& session, Leaderboard& board)
    : m_board(board), m_plot(new Plot(tr("Scatter"))),
      m_choices{makeChoice(tr("Horizontal axis")), makeChoice(tr("Vertical axis"))},
      m_logs{new QCheckBox(tr("Log scale")), new QCheckBox(tr("Log scale"))}, m_placeholder(new Placeholder(m_plot)) {
    setLayout(column({row({makeTag(TextRole::Caption, "x"),
                           m_choices[0],
                           m_logs[0],
                           makeTag(TextRole::Caption, "   y"),
                           m_choices[1],
                           m_logs[1],
                           {m_leftOut, 1},
                           makeIconButton(tr("Show all"), "fit", [this] { m_plot->showAll(); }),
                           makeExportButton(session, m_plot)}),
                      {m_plot, 1}},
                     2));
    layout()->setContentsMargins(12, 8, 6, 4);
    for (const std::size_t axis : {0, 1}) {
        const auto redraw = [this] {
            m_plot->showAll();
            draw();
        };
        connect(m_logs.at(axis), &QCheckBox::clicked, this, [this, axis, redraw] {
            m_isScaleChosen.at(axis) = true;
            redraw();
        });
        connect(m_choices.at(axis), &QComboBox::activated, this, [this, axis, redraw] {
            m_isScaleChosen.at(axis) = false;
            redraw();
        });
    }
    connect(&board, &Leaderboard::changed, new Refresher(session, this, 200, [this] { draw(); }),
            &Refresher::markStale);
    connect(&board, &Leaderboard::modelReset, m_plot, &Plot::showAll);
    connect(m_plot, &Plot::picked, &board, &Leaderboard::pick);
}

void ScatterPane::draw() {
    const TrialModel& trials = m_board.trials();
    const auto all =
        dimensionsOf(trials, m_board.config() != nullptr ? m_board.config()->space : std::vector<Hyperparameter>());
    QStringList titles;
    std::ranges::transform(all, std::back_inserter(titles), [](const Dimension& one) { return one.axis.title; });
    const bool areNew = std::exchange(m_titles, titles) != titles;
    std::array<Dimension, 2> chosen;
    for (const std::size_t axis : {0, 1}) {
        QComboBox& choice = *m_choices.at(axis);
        if (areNew) {
            choice.clear();
            choice.addItems(titles);
            const auto firstLog =
                std::find_if(all.begin(), all.end() - 1, [](const Dimension& one) { return one.axis.isLog; });
            choice.setCurrentIndex(axis == 1
                                       ? choice.count() - 1
                                       : static_cast<int>(firstLog - all.begin()) % std::max(1, choice.count() - 1));
            m_isScaleChosen.at(axis) = false;
        }
        Axis& scale = (chosen.at(axis) = all.at(choice.currentIndex())).axis;
        scale.isLog = m_isScaleChosen.at(axis) ? m_logs.at(axis)->isChecked() : scale.isLog;
        m_logs.at(axis)->setChecked(scale.isLog);
        m_logs.at(axis)->setEnabled(scale.kind != Axis::Kind::Category);
    }
    Figure figure{chosen[0].axis, chosen[1].axis, {}, {}, {}, m_board.selected()};
    for (const TrialModel::Row* row : m_board.shown()) {
        const QPointF at(chosen[0].place(trials.value(*row, chosen[0].column)),
                         chosen[1].place(trials.value(*row, chosen[1].column)));
        if (!std::isnan(at.x()) && !std::isnan(at.y())) {
            figure.dots.push_back({row->trial.id, at});
        }
    }
    const auto leftOut = m_board.rowCount() - std::ssize(figure.dots);
    m_leftOut->setText(leftOut > 0 ? tr("Without a value to draw: %1").arg(valueText(leftOut)) : QString());
    if (figure.isEmpty()) {
        m_placeholder->showMessage("chart", tr("No results yet"), tr("Each trial gets a dot once it has validated."));
    } else {
        m_placeholder->hide();
    }
    m_plot->setFigure(std::move(figure));
}

} // namespace thresher::gui
