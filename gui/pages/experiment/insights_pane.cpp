#include "gui/pages/experiment/insights_pane.h"

#include "gui/look/display.h"
#include "gui/look/placeholder.h"
#include "gui/pages/experiment/crash_list.h"
#include "gui/pages/experiment/effect_chart.h"
#include "gui/pages/experiment/importance_chart.h"

#include <QGridLayout>
#include <QScrollArea>

namespace thresher::gui {

InsightsPane::InsightsPane(Session& session, Leaderboard& board)
    : m_board(board), m_importance(new ImportanceChart),
      m_advice(widgetOf(row({column({new Symbol(icon("warning", &Theme::warning), 16), {}}), {m_warnings, 1}}))),
      m_crashes(new CrashList(board, false)), m_grid(new QGridLayout),
      m_refresher(new Refresher(session, this, 3000, [this] { load(); })) {
    m_findings =
        makeScrollArea(widgetOf(column({m_verdict, m_importance, m_advice, m_crashes, m_basis, {}}), {0, 0, 8, 0}));
    m_findings->setFixedWidth(fontMetrics().averageCharWidth() * 54);
    m_grid->setHorizontalSpacing(16);
    m_grid->setVerticalSpacing(10);
    QScrollArea* charts = makeScrollArea(widgetOf(column(
        {makeLabel(TextRole::Caption, tr("Higher is better: how often a trial with this value beats a random one. "
                                         "The shading is the likely range.")),
         {m_grid, 1}})));
    for (QScrollArea* area : {m_findings, charts}) {
        area->setFocusPolicy(Qt::TabFocus);
        area->setAccessibleName(area == charts ? tr("Effects") : tr("Findings"));
    }
    setLayout(row({m_findings, {charts, 1}}, 16));
    layout()->setContentsMargins(12, 10, 8, 8);
    m_placeholder = new Placeholder(charts);
    showFailuresIn(m_placeholder, m_refresher);
    const auto clear = [this] {
        m_crashes->hide();
        showInsight({});
        m_placeholder->showLoading();
    };
    clear();
    connect(&board, &Leaderboard::changed, m_refresher, &Refresher::markStale);
    connect(&board.trials(), &TrialModel::modelReset, this, [this, clear] {
        if (m_board.trials().rows().empty()) {
            clear();
            m_refresher->restart();
        }
    });
}

void InsightsPane::resizeEvent(QResizeEvent* /*event*/) {
    arrangeCharts();
}

void InsightsPane::load() {
    using Findings = std::pair<Insight, std::vector<CrashGroup>>;
    m_refresher->fetch(
        [id = m_board.experiment().id, searched = m_board.experiment().searched,
         fates = fatesOf(m_board)](Client& client) {
            const auto config = ExperimentConfig::from(client.call(api::GetConfig{id}).config);
            return Findings(insightInto(config, client.call(api::GetLessons{id}).lessons),
                            crashGroupsOf(searched, fates));
        },
        [this](const Findings& findings) {
            m_crashes->setGroups(findings.second);
            m_crashes->setVisible(!findings.second.empty());
            showInsight(findings.first);
        });
}

void InsightsPane::showInsight(const Insight& insight) {
    const bool hasInfluences = !insight.influences.empty();
    QStringList warnings;
    if (insight.interplay) {
        warnings << textOf(insight.interplay);
    }
    std::ranges::for_each(insight.warnings, [&](const Message& warning) { warnings << textOf(warning); });
    m_verdict->setText(textOf(insight.caveat ? insight.caveat : insight.verdict));
    m_importance->setInfluences(insight.influences);
    m_warnings->setText(warnings.join('\n'));
    m_basis->setText(textOf(insight.basis));
    m_verdict->setVisible(hasInfluences);
    m_importance->setVisible(hasInfluences);
    m_advice->setVisible(!warnings.isEmpty());
    m_findings->setVisible(hasInfluences || !warnings.isEmpty() || !m_crashes->isHidden());

    Extent chances{0.38, 0.62};
    for (const Influence& influence : insight.influences) {
        for (const Influence::Mark& mark : influence.marginal) {
            chances.include(Extent{mark.range.low, mark.range.high});
        }
    }
    for (; m_charts.size() > insight.influences.size(); m_charts.pop_back()) {
        delete m_charts.back();
    }
    for (std::size_t index = 0; index < insight.influences.size(); ++index) {
        EffectChart* chart = index < m_charts.size() ? m_charts[index] : m_charts.emplace_back(new EffectChart);
        chart->setInfluence(insight.influences[index], chances.padded(0.04));
    }
    arrangeCharts();
    if (hasInfluences) {
        m_placeholder->hide();
    } else {
        m_placeholder->showMessage("chart", tr("Nothing to tell yet"), textOf(insight.caveat));
    }
}

void InsightsPane::arrangeCharts() {
    const int count = std::max(1, static_cast<int>(m_charts.size()));
    const int most = std::max(1, (width() - m_findings->width()) / (fontMetrics().averageCharWidth() * 34));
    // As few columns as the rows need, so that four charts stand two by two.
    const int rows = (count + most - 1) / most;
    const int columns = (count + rows - 1) / rows;
    std::ranges::for_each(m_charts, [this](EffectChart* chart) { m_grid->removeWidget(chart); });
    for (int index = 0; index < std::ssize(m_charts); ++index) {
        m_grid->addWidget(m_charts[index], index / columns, index % columns);
    }
}

} // namespace thresher::gui
