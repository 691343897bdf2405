#include "gui/pages/experiment/insights_pane.h"

#include "gui/charts/plot.h"
#include "gui/look/display.h"
#include "gui/look/placeholder.h"

#include <QProgressBar>
#include <QScrollArea>

namespace thresher::gui {
namespace {

/// A category gets a level stroke, since nothing lies between two of them.
Trace marginalOf(const Influence& influence, const Dimension& dimension) {
    Trace trace;
    for (const auto& [value, beats] : influence.marginal) {
        const double at = dimension.place(value);
        if (dimension.axis.kind == Axis::Kind::Category) {
            trace.line.insert(trace.line.end(), {{at - 0.3, 100 * beats}, {at + 0.3, 100 * beats}, {at + 0.4, NAN}});
        } else if (!std::isnan(at)) {
            trace.line.emplace_back(at, 100 * beats);
        }
    }
    std::ranges::for_each(trace.line, [&](const QPointF& point) { trace.x.include(point.x()); });
    trace.y = {0, 100};
    return trace;
}

} // namespace

InsightsPane::InsightsPane(Session& session, Leaderboard& board)
    : m_board(board), m_refresher(new Refresher(session, this, 3000, [this] { load(); })) {
    QScrollArea* panels = makeScrollArea(widgetOf(m_row));
    setLayout(column({new LineLabel(TextRole::Caption, tr("Each line is the share of all settings that one with this "
                                                          "value beats, averaged over the other hyperparameters.")),
                      {panels, 1},
                      m_doubts},
                     6));
    layout()->setContentsMargins(12, 10, 12, 8);
    m_placeholder = new Placeholder(panels);
    m_placeholder->showLoading();
    showFailuresIn(m_placeholder, m_refresher);
    connect(&board, &Leaderboard::changed, m_refresher, &Refresher::markStale);
    connect(&board, &Leaderboard::modelReset, this, [this] {
        showInsight({});
        m_placeholder->showLoading();
        m_refresher->restart();
    });
}

void InsightsPane::load() {
    m_refresher->fetch(
        [id = m_board.trials().experiment().id](Client& client) {
            const auto config = ExperimentConfig::from(client.call(api::GetConfig{id}).config);
            return insightInto(config, client.call(api::GetLessons{id}).lessons);
        },
        [this](const Insight& insight) { showInsight(insight); });
}

void InsightsPane::showInsight(const Insight& insight) {
    const auto dimensions =
        dimensionsOf(m_board.trials(), m_board.config() != nullptr ? m_board.config()->space : Space());
    std::size_t used = 0;
    for (const Influence& influence : insight.influences) {
        const auto dimension =
            std::ranges::find(dimensions, textOf(influence.name), [](const Dimension& one) { return one.axis.title; });
        if (dimension == dimensions.end()) {
            continue;
        }
        if (used == m_panels.size()) {
            m_panels.push_back(makePanel());
        }
        const Panel& panel = m_panels[used++];
        panel.title->setText(textOf(influence.name) + "  ·  " + percentText(influence.importance + 0.005));
        panel.importance->setValue(static_cast<int>(influence.importance * 1000));
        panel.plot->setFigure({dimension->axis,
                               {.title = tr("beats (%)")},
                               {{{},
                                 tr("beats (%)"),
                                 {},
                                 lightTheme().accent.lighter(120),
                                 std::make_shared<Trace>(marginalOf(influence, *dimension))}}});
    }
    for (std::size_t index = 0; index < m_panels.size(); ++index) {
        m_panels[index].whole->setVisible(index < used);
    }
    QStringList doubts{used > 0 ? textOf(insight.caveat) : QString()};
    std::ranges::for_each(insight.warnings, [&](const Message& warning) { doubts << textOf(warning); });
    doubts.removeAll(QString());
    m_doubts->setText(doubts.join('\n'));
    m_doubts->setVisible(!doubts.isEmpty());
    if (used > 0) {
        m_placeholder->hide();
    } else {
        m_placeholder->showMessage("chart", tr("Nothing to tell yet"), textOf(insight.caveat));
    }
}

InsightsPane::Panel InsightsPane::makePanel() {
    Panel panel{nullptr, new LineLabel(TextRole::Heading), new QProgressBar, new Plot(tr("Marginal plot"))};
    panel.importance->setAccessibleName(tr("Importance"));
    panel.importance->setToolTip(tr("Importance"));
    panel.importance->setRange(0, 1000);
    panel.importance->setTextVisible(false);
    panel.importance->setFixedHeight(8);
    panel.plot->setMinimumWidth(fontMetrics().averageCharWidth() * 32);
    panel.whole = widgetOf(column({panel.title, panel.importance, {panel.plot, 1}}, 4));
    m_row->addWidget(panel.whole, 1);
    return panel;
}

} // namespace thresher::gui
