#include "gui/pages/curves_pane.h"

#include "gui/models/display.h"
#include "gui/pages/widgets.h"

#include <QComboBox>
#include <QVBoxLayout>

namespace thresher::gui {
namespace {

constexpr int mostCurves = 100;

} // namespace

CurvesPane::CurvesPane(Session& session, const TrialModel& trials)
    : m_session(session), m_trials(trials), m_seriesBox(new QComboBox), m_caption(makeLabel(TextRole::Caption)),
      m_chart(new CurveChart) {
    setBackgroundRole(QPalette::Base);
    setAutoFillBackground(true);
    m_seriesBox->setAccessibleName(tr("Metric"));
    m_seriesBox->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_seriesBox->setMaximumWidth(360);
    m_caption->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    auto* top = new QHBoxLayout;
    top->addWidget(m_seriesBox);
    top->addWidget(m_caption, 1);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(8, 8, 8, 0);
    column->setSpacing(0);
    column->addLayout(top);
    column->addWidget(m_chart, 1);

    // Arrival and drawing are apart: however fast points come, one request is under way at a time.
    m_timer.setSingleShot(true);
    m_timer.setInterval(150);
    connect(&m_timer, &QTimer::timeout, this, &CurvesPane::refresh);
    connect(m_chart, &CurveChart::columnsChanged, this, &CurvesPane::scheduleRefresh);
    connect(&trials, &TrialModel::rowsInserted, this, &CurvesPane::scheduleRefresh);
    connect(m_seriesBox, &QComboBox::activated, this, [this](int index) {
        m_chosen = m_series.at(index);
        scheduleRefresh();
    });
}

void CurvesPane::setExperiment(const api::ExperimentView& experiment) {
    if (std::exchange(m_experiment, experiment).id != experiment.id) {
        m_chosen.reset();
        m_chart->setCurves({});
        m_chart->setHighlighted({});
        m_caption->clear();
        offerSeries({});
    }
    std::vector<RungMark> rungs;
    rungs.reserve(experiment.rungSteps.size());
    for (const auto& [length, step] : experiment.rungSteps) {
        rungs.push_back({step, tr("rung: %1 %2").arg(valueText(length), textOf(experiment.unit)).trimmed()});
    }
    m_chart->setRungs(std::move(rungs));
    scheduleRefresh();
}

void CurvesPane::setSelected(const std::set<TrialId>& trials) {
    m_chart->setHighlighted(trials);
    scheduleRefresh();
}

void CurvesPane::showEvent(QShowEvent* /*event*/) {
    scheduleRefresh();
}

void CurvesPane::scheduleRefresh() {
    m_isStale = true;
    if (!m_isFetching && !m_timer.isActive() && isVisible()) {
        m_timer.start();
    }
}

void CurvesPane::refresh() {
    m_isStale = false;
    m_isFetching = true;
    m_session.request(
        api::ListSeries{m_experiment.id}, this,
        [this, id = m_experiment.id](const api::SeriesList& list) {
            offerSeries(id == m_experiment.id ? list.series : m_series);
            fetchCurves();
        },
        [this](const Message& /*error*/) { finishRefresh(); });
}

void CurvesPane::offerSeries(const std::vector<SeriesName>& series) {
    m_seriesBox->setVisible(!series.empty());
    if (std::exchange(m_series, series) == series) {
        return;
    }
    m_seriesBox->clear();
    for (const SeriesName& one : series) {
        m_seriesBox->addItem(textOf(one.name + " (" + one.group + ")"));
    }
    const auto wanted = std::ranges::find(series, m_chosen.value_or(SeriesName{validationGroup, m_experiment.metric}));
    m_seriesBox->setCurrentIndex(wanted == series.end() ? 0 : static_cast<int>(wanted - series.begin()));
}

void CurvesPane::fetchCurves() {
    if (m_series.empty()) {
        finishRefresh();
        return;
    }
    api::GetCurves request{trialsToShow(), m_series.at(m_seriesBox->currentIndex()), {}, m_chart->columns()};
    const auto shown = std::ssize(request.trials);
    m_caption->setText(
        shown < m_trials.rowCount()
            ? tr("%1 of %2 trials: the selected, the running and the best").arg(shown).arg(m_trials.rowCount())
            : QString());
    m_session.request(
        std::move(request), this,
        [this, id = m_experiment.id](const api::Curves& reply) {
            if (id == m_experiment.id) {
                m_chart->setCurves(reply.curves);
            }
            finishRefresh();
        },
        [this](const Message& error) {
            m_caption->setText(textOf(error));
            finishRefresh();
        });
}

void CurvesPane::finishRefresh() {
    m_isFetching = false;
    if (m_isStale) {
        scheduleRefresh();
    }
}

std::vector<TrialId> CurvesPane::trialsToShow() const {
    std::vector<std::tuple<bool, bool, double, TrialId>> ranked;
    for (int row = 0; row < m_trials.rowCount(); ++row) {
        const Trial& trial = m_trials.at(row);
        ranked.emplace_back(!m_chart->plot().highlighted.contains(trial.id), trial.state != TrialState::Running,
                            m_trials.index(row, TrialModel::MetricColumn).data(TrialModel::sortRole).toDouble(),
                            trial.id);
    }
    std::vector<TrialId> trials(std::min(m_trials.rowCount(), mostCurves));
    std::ranges::partial_sort(ranked, ranked.begin() + std::ssize(trials));
    std::transform(ranked.begin(), ranked.begin() + std::ssize(trials), trials.begin(),
                   [](const auto& entry) { return std::get<TrialId>(entry); });
    std::ranges::sort(trials);
    return trials;
}

} // namespace thresher::gui
