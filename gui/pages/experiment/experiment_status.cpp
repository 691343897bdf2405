#include "gui/pages/experiment/experiment_status.h"

#include "gui/look/column_text.h"
#include "gui/look/display.h"
#include "gui/pages/shared/chip.h"

namespace thresher::gui {
namespace {

QString stateCountText(TrialState state, int count) {
    return QStringList{
        ExperimentStatus::tr("%n queued", nullptr, count),    ExperimentStatus::tr("%n running", nullptr, count),
        ExperimentStatus::tr("%n paused", nullptr, count),    ExperimentStatus::tr("%n stopped", nullptr, count),
        ExperimentStatus::tr("%n completed", nullptr, count), ExperimentStatus::tr("%n canceled", nullptr, count),
        ExperimentStatus::tr("%n failed", nullptr, count)}
        .at(static_cast<int>(state));
}

QString meaningOfBest(const api::ExperimentView& experiment) {
    QStringList lines{QStringList{ExperimentStatus::tr("A trial's result is its best validation so far."),
                                  ExperimentStatus::tr("A trial's result is its last validation."),
                                  ExperimentStatus::tr("A trial's result is the mean of its recent validations.")}
                          .at(static_cast<int>(experiment.scoring))};
    if (std::ranges::any_of(experiment.brackets, [](const BracketPlan& plan) { return plan.rungs.size() > 1; })) {
        lines << ExperimentStatus::tr("The best trial is among those that have trained furthest. A rung compares the "
                                      "values at its own length, so its numbers may differ from this one.");
    }
    lines << ExperimentStatus::tr("“Notes and config” changes the direction and the score.");
    return lines.join(' ');
}

} // namespace

ExperimentStatus::ExperimentStatus(AppContext& app, Leaderboard& board)
    : m_board(board), m_objective(new Chip([&app, &board] {
          if (const auto best = board.experiment().bestTrial) {
              Q_EMIT app.trialWanted(*best);
          }
      })),
      m_waiting(makeCount(waitingState)) {
    setLayout(row({m_objective}, 2));
    for (const char* name : enumNames(TrialState{})) {
        layout()->addWidget(m_counts.emplace_back(makeCount(name)));
        if (m_counts.size() == static_cast<std::size_t>(TrialState::Paused)) {
            layout()->addWidget(m_waiting);
        }
    }
    onThemeChange(this, [this] { setExperiment(m_board.experiment()); });
}

void ExperimentStatus::setExperiment(const api::ExperimentView& experiment) {
    const auto waiting = static_cast<int>(std::min<std::int64_t>(
        experiment.count(TrialState::Paused),
        std::ranges::count_if(m_board.trials().rows(), [](const auto& row) { return isWaiting(row.trial); })));
    const QString hint = tr("A click shows these trials.");
    for (std::size_t index = 0; index < m_counts.size(); ++index) {
        const auto state = static_cast<TrialState>(index);
        const int count = static_cast<int>(experiment.count(state)) - (state == TrialState::Paused ? waiting : 0);
        m_counts[index]->setContents(dotIcon(colourOf(state)), stateCountText(state, count), hint);
        m_counts[index]->setVisible(count > 0);
    }
    m_waiting->setContents(dotIcon(colourOfState(waitingState)), tr("%n waiting", nullptr, waiting),
                           tr("They wait at a rung, and may yet be promoted.") + '\n' + hint);
    m_waiting->setVisible(waiting > 0);
    showObjective(experiment);
}

Chip* ExperimentStatus::makeCount(const QString& stateName) {
    const QString filter =
        "state=" + stateName + (stateName == "paused" ? QString(" state!=") + waitingState : QString());
    auto* chip =
        new Chip([this, filter] { m_board.setFilterText(m_board.filterText() == filter ? QString() : filter); });
    chip->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    return chip;
}

void ExperimentStatus::showObjective(const api::ExperimentView& experiment) {
    const QString aim = (experiment.smallerIsBetter ? tr("Smaller %1 is better") : tr("Larger %1 is better"))
                            .arg(textOf(experiment.metric));
    m_objective->setContents(
        {}, (experiment.smallerIsBetter ? "↓ " : "↑ ") + (experiment.bestTrial ? bestText(experiment) : aim),
        aim + '\n' + meaningOfBest(experiment));
    m_objective->setVisible(!experiment.metric.empty());
}

} // namespace thresher::gui
