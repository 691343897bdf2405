#include "gui/pages/shared/curves_pane.h"

#include "gui/look/display.h"
#include "gui/look/length_text.h"

#include <QComboBox>
#include <QGridLayout>
#include <QScrollArea>
#include <QSlider>

namespace thresher::gui {

CurvesPane::CurvesPane(Session& session)
    : m_session(session), m_names(new QStringListModel(this)), m_grid(new QGridLayout),
      m_caption(new LineLabel(TextRole::Caption)), m_refresher(new Refresher(session, this, 1000, [this] {
          const auto list = [lists = m_lists](Client& client) {
              std::set<SeriesName> all;
              for (const api::ListSeries& request : lists) {
                  std::ranges::move(client.call(request).series, std::inserter(all, all.end()));
              }
              return std::vector(all.begin(), all.end());
          };
          m_refresher->fetch(list, std::bind_front(&CurvesPane::onSeriesListed, this));
      })) {
    QComboBox* across = makeChoice(tr("Horizontal axis"), {tr("By step"), tr("By time")});
    auto* smoothing = new QSlider(Qt::Horizontal);
    smoothing->setAccessibleName(tr("Smoothing"));
    smoothing->setRange(0, 40);
    smoothing->setFixedWidth(90);
    QLabel* weight = makeTag(TextRole::Caption, "0");
    weight->setMinimumWidth(fontMetrics().horizontalAdvance("0.99999"));
    QHBoxLayout* controls = row({across,
                                 makeTag(TextRole::Caption, smoothing->accessibleName()),
                                 smoothing,
                                 weight,
                                 {m_caption, 1},
                                 makeButton(tr("Add a chart"), "plus", [this] {
                                     m_hasUserArranged = true;
                                     addChart();
                                     assignMetrics();
                                 })});
    m_caption->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    m_grid->setSpacing(8);
    layOutTab(this, {controls, {makeScrollArea(widgetOf(m_grid)), 1}});
    addChart();
    connect(across, &QComboBox::currentIndexChanged, this, [this](int index) {
        m_content.isByTime = index == 1;
        std::ranges::for_each(m_charts, [](CurveChart* chart) { chart->plot().showAll(); });
        contentChanged();
    });
    connect(smoothing, &QSlider::valueChanged, this, [this, weight](int value) {
        // Each ten notches remember ten times as many points, up to ten thousand.
        m_content.smoothing = value / 400.0;
        weight->setText(QLocale().toString(m_content.smoothing, 'g', 2 + (value / 11)));
        contentChanged();
    });
    connect(&session, &Session::changed, this, [this](const api::Changes& changes) {
        std::set<TrialId> changed;
        for (const api::TrialView& trial : changes.trials) {
            if (std::ranges::any_of(m_lists, [&](const auto& list) {
                    return list.trial ? list.trial == trial.id : list.experiment == trial.experiment;
                })) {
                changed.insert(trial.id);
            }
        }
        if (!changed.empty()) {
            std::ranges::for_each(m_charts, [&](CurveChart* chart) { chart->trialsChanged(changed); });
            m_refresher->markStale();
        }
    });
}

void CurvesPane::setSubject(std::vector<api::ListSeries> lists, const std::string& objective) {
    m_lists = std::move(lists);
    m_objective = {validationGroup, objective};
    std::ranges::for_each(m_charts, &CurveChart::startOver);
    m_content.rungs.clear();
    setSources({});
    m_refresher->restart();
}

void CurvesPane::setSources(std::vector<CurveContent::Source> sources, std::set<TrialId> highlighted,
                            const QString& caption) {
    m_content.sources = std::move(sources);
    m_content.highlighted = std::move(highlighted);
    m_caption->setText(caption);
    contentChanged();
}

void CurvesPane::setRungs(const api::ExperimentView& experiment) {
    const std::size_t known = std::exchange(m_content.rungs, {}).size();
    m_content.rungAxis = experiment.axis;
    for (const auto& [length, step] : experiment.rungSteps) {
        m_content.rungs.push_back(
            {static_cast<double>(step), lengthText(QString::number(length), textOf(experiment.unit))});
    }
    if (m_content.rungs.size() != known) {
        contentChanged();
    }
}

CurveContent::Source CurvesPane::sourceOf(const api::TrialView& trial, const QString& name) {
    return {.trials = {trial.id},
            .name = name.isEmpty() ? nameText(trial.id) : name,
            .colour = colourOf(trial.id),
            .axes = trial.axes};
}

std::vector<Plot*> CurvesPane::plotsLike(const CurveChart& chart) const {
    std::vector<Plot*> plots;
    for (const CurveChart* other : m_charts) {
        if (m_content.isByTime || other->axis() == chart.axis()) {
            plots.push_back(&other->plot());
        }
    }
    return plots;
}

void CurvesPane::addChart() {
    auto* chart = new CurveChart(m_session, m_content, *m_names);
    Plot* plot = &chart->plot();
    plot->setZoom(m_charts.empty() ? std::nullopt : m_charts.front()->plot().zoom());
    m_charts.push_back(chart);
    connect(plot, &Plot::picked, this, &CurvesPane::picked);
    connect(plot, &Plot::zoomChanged, this, [this, chart] {
        std::ranges::for_each(plotsLike(*chart), [&](Plot* other) { other->setZoom(chart->plot().zoom()); });
    });
    connect(plot, &Plot::cursorMoved, this, [this, chart](std::optional<double> x) {
        std::ranges::for_each(plotsLike(*chart), [&](Plot* other) { other->setCursorAt(x); });
    });
    connect(chart, &CurveChart::metricChosen, this, [this, chart](int index) {
        m_chosen[chart] = m_series.at(index);
        assignMetrics();
    });
    connect(chart, &CurveChart::removalWanted, this, [this, chart] {
        m_hasUserArranged = true;
        // The others keep their metrics.
        std::ranges::for_each(m_charts, [&](CurveChart* other) { m_chosen[other] = other->series(); });
        removeChart(chart);
    });
    arrangeCharts();
}

void CurvesPane::removeChart(CurveChart* chart) {
    std::erase(m_charts, chart);
    m_chosen.erase(chart);
    m_grid->removeWidget(chart);
    chart->hide();
    chart->deleteLater();
    arrangeCharts();
}

void CurvesPane::arrangeCharts() {
    const int count = static_cast<int>(m_charts.size());
    // One above the other where two side by side would be taller than wide.
    const int columns = width() < 3 * height() / 2 ? 1 : 2;
    for (int index = 0; index < count; ++index) {
        const bool isAlone = columns == 1 || (index + 1 == count && index % 2 == 0);
        m_grid->removeWidget(m_charts[index]);
        m_grid->addWidget(m_charts[index], index / columns, index % columns, 1, isAlone ? 2 : 1);
        m_charts[index]->setRemovable(count > 1);
        m_charts[index]->setMinimumHeight(count > columns ? 220 : 0);
    }
}

void CurvesPane::resizeEvent(QResizeEvent* /*event*/) {
    arrangeCharts();
}

void CurvesPane::onSeriesListed(std::vector<SeriesName> series) {
    if (series != m_series) {
        m_series = std::move(series);
        QStringList names;
        std::ranges::transform(m_series, std::back_inserter(names),
                               [](const SeriesName& one) { return nameText(one); });
        m_names->setStringList(names);
    }
    const bool hasSeveral = std::ssize(m_series) - std::ranges::count(m_series, machineGroup, &SeriesName::group) > 1;
    if (!m_hasUserArranged && hasSeveral != (m_charts.size() > 1)) {
        if (hasSeveral) {
            addChart();
        } else {
            removeChart(m_charts.back());
        }
    }
    assignMetrics();
}

void CurvesPane::assignMetrics() {
    std::set<SeriesName> taken;
    std::erase_if(m_chosen, [&](const auto& entry) { return !std::ranges::binary_search(m_series, entry.second); });
    std::ranges::for_each(m_chosen, [&](const auto& entry) { taken.insert(entry.second); });
    for (CurveChart* chart : m_charts) {
        const auto best = m_chosen.contains(chart) ? std::ranges::find(m_series, m_chosen[chart])
                                                   : std::ranges::min_element(m_series, {}, [&](const SeriesName& one) {
                                                         return std::tuple(taken.contains(one), one != m_objective,
                                                                           one.group == machineGroup,
                                                                           one.name.find("loss") == std::string::npos);
                                                     });
        const bool isThere = best != m_series.end();
        chart->setSeries(isThere ? *best : m_objective, isThere ? static_cast<int>(best - m_series.begin()) : -1);
        taken.insert(chart->series());
    }
}

void CurvesPane::contentChanged() {
    std::ranges::for_each(m_charts, &CurveChart::contentChanged);
}

} // namespace thresher::gui
