#include "gui/pages/experiment/experiment_media.h"

namespace thresher::gui {

ExperimentMedia::ExperimentMedia(AppContext& app, Leaderboard& board, QWidget* page)
    : MediaBoard(app, board.view()), m_board(board),
      m_survey(new Refresher(app.session(), page, 2000,
                             [this] {
                                 m_survey->call(
                                     api::ListTrialsWithMedia{m_experiment}, [this](const api::TrialsWithMedia& found) {
                                         setTrialsWithMedia(std::set(found.trials.begin(), found.trials.end()));
                                     });
                             })),
      m_choice(new Refresher(app.session(), this, 150, [this] { showTrials(); })) {
    connect(&board, &Leaderboard::changed, m_choice, &Refresher::markStale);
    connect(&board, &Leaderboard::modelReset, this, [this] {
        if (std::exchange(m_experiment, m_board.experiment().id) != m_board.experiment().id) {
            setTrials({});
            setTrialsWithMedia(std::nullopt);
            m_survey->restart();
        }
    });
    connect(&app.session(), &Session::changed, this, [this](const api::Changes& changes) {
        if (std::ranges::count(changes.trials, m_experiment, &api::TrialView::experiment) > 0) {
            m_survey->markStale();
        }
    });
}

std::optional<bool> ExperimentMedia::hasAny() const {
    return m_withMedia ? std::optional(!m_withMedia->empty()) : std::nullopt;
}

void ExperimentMedia::setTrialsWithMedia(std::optional<std::set<TrialId>> trials) {
    const std::optional<bool> before = hasAny();
    m_withMedia = std::move(trials);
    m_choice->markStale();
    if (hasAny() != before) {
        Q_EMIT hasAnyChanged();
    }
}

void ExperimentMedia::showTrials() {
    constexpr std::size_t mostOfTheBest = 6;
    const std::set<TrialId>& selected = m_board.selected();
    std::vector<MediaSource> sources;
    for (const TrialModel::Row* row : selected.empty() ? m_board.charted() : m_board.shown()) {
        const TrialId trial = row->trial.id;
        if (selected.empty() ? sources.size() < mostOfTheBest && m_withMedia && m_withMedia->contains(trial)
                             : sources.size() <= mostTrials && selected.contains(trial)) {
            sources.push_back({trial, m_board.nameOf(trial), m_board.colourOf(trial), m_board.detailsOf(trial)});
        }
    }
    const bool areThereMore = selected.empty() && m_withMedia && m_withMedia->size() > sources.size();
    setTrials(std::move(sources), areThereMore
                                      ? tr("The best trials that have media. Select trials in the table to see those.")
                                      : QString());
}

} // namespace thresher::gui
