#include "gui/pages/trial/trial_stepper.h"

#include "gui/api/cells.h"
#include "gui/look/display.h"
#include "gui/look/widgets.h"

namespace thresher::gui {

TrialStepper::TrialStepper(AppContext& app, QWidget* page)
    : m_app(app), m_previous(makeIconButton(tr("Previous trial"), "left", [this] { step(-1); })),
      m_rank(makeTag(TextRole::Caption)), m_next(makeIconButton(tr("Next trial"), "right", [this] { step(1); })),
      m_refresher(new Refresher(app.session(), page, 2000, [this] { load(); })) {
    for (const auto& [button, key] : {std::pair(m_previous, Qt::Key_Up), std::pair(m_next, Qt::Key_Down)}) {
        button->setShortcut(Qt::ALT | key);
        button->setToolTip(button->text() + " (" + button->shortcut().toString(QKeySequence::NativeText) + ")");
    }
    setLayout(row({m_previous, m_rank, m_next}, 2));
    connect(&app.session(), &Session::changed, this, [this](const api::Changes& changes) {
        if (std::ranges::count(changes.trials, m_experiment, &api::TrialView::experiment) > 0) {
            m_refresher->markStale();
        }
    });
}

void TrialStepper::setTrial(TrialId trial, std::optional<ExperimentId> experiment) {
    m_trial = trial;
    if (experiment && std::exchange(m_experiment, *experiment) != *experiment) {
        m_ranking.clear();
        m_refresher->restart();
    }
    showRank();
}

void TrialStepper::load() {
    const api::ExperimentView* experiment = m_app.experiments().find(m_experiment);
    if (experiment == nullptr) {
        return;
    }
    const auto rank = [id = m_experiment, smallerIsBetter = experiment->smallerIsBetter](Client& client) {
        using enum api::TrialColumn::Kind;
        const api::TrialColumns table = client.call(api::GetTrialColumns{{id}, {{Reach}, {Result}, {Mean}}});
        const api::Cells trials(table.trials);
        const api::Cells reaches(table.columns.at(0));
        const api::Cells results(table.columns.at(1));
        const api::Cells means(table.columns.at(2));
        std::vector<Ranked> ranking;
        for (std::size_t at = 0; at < trials.size(); ++at) {
            const double score = (means.otherAt(at) ? results : means).numberAt(at);
            ranking.push_back({TrialRank::of(reaches.at(at).get<std::int64_t>(), score, smallerIsBetter),
                               TrialId{trials.at(at).get<std::int64_t>()}});
        }
        std::ranges::sort(ranking);
        return ranking;
    };
    m_refresher->fetch(rank, [this](std::vector<Ranked> ranking) {
        m_ranking = std::move(ranking);
        showRank();
    });
}

std::ptrdiff_t TrialStepper::place() const {
    const auto found = std::ranges::find(m_ranking, m_trial, &Ranked::trial);
    return found == m_ranking.end() ? -1 : found - m_ranking.begin();
}

void TrialStepper::showRank() {
    const std::ptrdiff_t own = place();
    setVisible(own >= 0 && m_ranking.size() > 1);
    if (own >= 0) {
        m_previous->setEnabled(own > 0);
        m_next->setEnabled(own + 1 < std::ssize(m_ranking));
        m_rank->setText(m_ranking[own].rank.isRanked()
                            ? tr("Rank %1 of %2").arg(valueText(own + 1), valueText(m_ranking.size()))
                            : tr("Not ranked"));
    }
}

void TrialStepper::step(int direction) {
    Q_EMIT m_app.trialWanted(m_ranking.at(place() + direction).trial);
}

} // namespace thresher::gui
