#include "gui/pages/shared/curves_pane.h"

#include "gui/charts/rung_lines.h"
#include "gui/look/placeholder.h"
#include "gui/pages/shared/chart_menu.h"
#include "gui/pages/shared/curve_controls.h"
#include "gui/pages/shared/curve_legend.h"

#include <QKeyEvent>
#include <QMenu>
#include <QMetaMethod>

namespace thresher::gui {

CurvesPane::CurvesPane(Session& session)
    : m_state(new CurveState(this)), m_grid(new ChartGrid(session, *m_state)),
      m_controls(new CurveControls(*m_state, *m_grid)), m_legend(new CurveLegend(*m_state)),
      m_placeholder(new Placeholder(m_grid)), m_listing(new Refresher(session, this, 1000, [this] { listSeries(); })),
      m_rungs(new Refresher(session, this, 1000, [this] { placeRungs(); })),
      m_marks(new Refresher(session, this, 100, [this] { explainMarks(); })) {
    layOutTab(this, {m_controls, {m_grid, 1}, m_legend}, 4);
    showFailuresIn(m_placeholder, m_listing);
    connect(m_grid, &ChartGrid::chartMade, this, &CurvesPane::adopt);
    connect(m_grid, &ChartGrid::arranged, this, &CurvesPane::explainBlank);
    connect(m_state, &CurveState::settingsChanged, m_rungs, &Refresher::markStale);
    connect(m_state, &CurveState::changed, this, [this] {
        if (const std::pair now(content().objective, content().settings.pairs);
            std::exchange(m_listedFor, now) != now) {
            m_listing->restart();
        }
    });
    connect(&session, &Session::changed, this, &CurvesPane::onChanges);
}

void CurvesPane::setSubject(std::vector<api::ListSeries> lists, const std::string& objective) {
    m_lists = std::move(lists);
    m_isListed = false;
    m_grid->startOver();
    m_state->edit([&](CurveContent& now) { now = {.objective = objective, .settings = now.settings}; });
    m_hasLeftOut = false;
    m_controls->setSeries({});
    m_listing->restart();
    m_rungs->restart();
    explainBlank();
}

void CurvesPane::setSources(std::vector<CurveContent::Source> sources, std::set<TrialId> highlighted,
                            const QString& caption) {
    setContent({.sources = std::move(sources),
                .highlighted = std::move(highlighted),
                .objective = content().objective,
                .rungs = content().rungs,
                .caption = caption},
               false);
}

void CurvesPane::setRungs(const api::ExperimentView& experiment) {
    if (const Rungs rungs = Rungs::of(experiment); rungs != content().rungs) {
        m_state->edit([&](CurveContent& now) { now.rungs = rungs; });
        m_rungs->markStale();
    }
}

void CurvesPane::addControl(QWidget* control) {
    m_controls->add(control);
}

void CurvesPane::setContent(CurveContent next, bool hasLeftOut) {
    next.settings = content().settings;
    next.rungLines = content().rungLines;
    const bool wasEmpty = content().sources.empty();
    m_hasLeftOut = hasLeftOut;
    m_state->edit([&](CurveContent& now) { now = std::move(next); });
    if (wasEmpty) {
        m_rungs->restart();
    } else {
        m_rungs->markStale();
    }
    explainBlank();
}

void CurvesPane::keyPressEvent(QKeyEvent* event) {
    const bool isEscape = event->key() == Qt::Key_Escape;
    if (isEscape && charts().size() == 1 && charts().front()->isFullSize()) {
        charts().front()->toggleFullSize();
    } else if (isEscape && !content().highlighted.empty()) {
        Q_EMIT picked({}, {});
    } else {
        QWidget::keyPressEvent(event);
    }
}

void CurvesPane::listSeries() {
    const auto list = [lists = m_lists, objective = content().objective,
                       pairs = content().settings.pairs](Client& client) {
        std::set<SeriesName> series = seriesIn(client, lists);
        auto catalog = series.empty() ? std::vector<ChartSection>() : catalogOf(series, objective, pairs);
        return std::pair(std::move(series), std::move(catalog));
    };
    m_listing->fetch(list, [this](auto listed) {
        m_isListed = true;
        m_controls->setSeries(listed.first);
        m_grid->setCatalog(std::move(listed.second));
        explainBlank();
    });
}

void CurvesPane::placeRungs() {
    m_rungs->fetch([now = content()](Client& client) { return rungLinesOf(client, now); },
                   [this](RungLines lines) {
                       if (lines != content().rungLines) {
                           m_state->edit([&](CurveContent& now) { now.rungLines = std::move(lines); });
                       }
                   });
}

void CurvesPane::onChanges(const api::Changes& changes) {
    std::set<TrialId> changed;
    for (const api::TrialView& trial : changes.trials) {
        if (std::ranges::any_of(m_lists, [&](const auto& list) {
                return list.trial ? list.trial == trial.id : list.experiment == trial.experiment;
            })) {
            changed.insert(trial.id);
        }
    }
    if (!changed.empty()) {
        Q_EMIT m_state->trialsChanged(changed);
        m_listing->markStale();
        m_rungs->markStale();
    }
}

void CurvesPane::adopt(CurveChart* chart) {
    connect(&chart->plot(), &Plot::picked, this, &CurvesPane::picked);
    connect(&chart->plot(), &Plot::viewChanged, m_marks, &Refresher::markStale);
    connect(chart, &CurveChart::menuWanted, this,
            [this, chart](const QPoint& onScreen, std::optional<TrialId> trial) { showMenu(*chart, onScreen, trial); });
}

void CurvesPane::showMenu(CurveChart& chart, const QPoint& onScreen, std::optional<TrialId> trial) {
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    // Trials that report may give the chart another metric meanwhile, or none.
    connect(m_grid, &ChartGrid::arranged, menu, [menu, &chart, spec = chart.spec()] {
        if (chart.spec() != spec) {
            menu->close();
        }
    });
    const auto& series = chart.plot().figure().series;
    if (const auto under = std::ranges::find(series, trial, &Series::trial); trial && under != series.end()) {
        const QString name =
            fontMetrics().elidedText(under->name.simplified(), Qt::ElideMiddle, 240).replace('&', "&&");
        for (const auto& [text, signal] : {std::pair(tr("Open %1"), &CurvesPane::trialWanted),
                                           std::pair(tr("Hide %1"), &CurvesPane::hidingWanted)}) {
            if (isSignalConnected(QMetaMethod::fromSignal(signal))) {
                menu->addAction(text.arg(name), this, [this, signal, trial] { (this->*signal)(*trial); });
            }
        }
        menu->addSeparator();
    }
    addChartActions(*menu, chart, *m_state);
    menu->popup(onScreen);
}

void CurvesPane::explainBlank() {
    if (!m_grid->isBlank()) {
        m_placeholder->hide();
    } else if (content().sources.empty() && m_hasLeftOut) {
        m_placeholder->showMessage("search", tr("No trial to draw"), tr("The filter leaves none, or they are hidden."));
    } else if (!m_isListed) {
        m_placeholder->showLoading();
    } else if (content().sources.empty() || m_grid->catalog().empty()) {
        m_placeholder->showMessage("chart", tr("No points yet"), tr("Curves appear here as trials report metrics."));
    } else {
        m_placeholder->showMessage("search", tr("No metric has such a name"), {}, tr("Show all charts"), [this] {
            m_state->change([](CurveSettings& settings) { settings.search.clear(); });
        });
    }
}

void CurvesPane::explainMarks() {
    std::set<ChartMark> marks;
    for (const CurveChart* chart : charts()) {
        marks.merge(marksIn(chart->plot().figure(), chart->plot().view()));
    }
    m_legend->setMarks(std::move(marks));
}

} // namespace thresher::gui
