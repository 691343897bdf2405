#include "gui/pages/experiment/trial_actions.h"

#include "gui/look/trial_cell.h"
#include "gui/look/widgets.h"
#include "gui/pages/experiment/leaderboard_table.h"
#include "gui/pages/shared/mark_actions.h"
#include "gui/session/refresher.h"
#include "searcher/engine/revival.h"

#include <QAction>

namespace thresher::gui {
namespace {

bool isAnyTrial(const api::TrialView& /*trial*/) {
    return true;
}

bool canBeStopped(const api::TrialView& trial) {
    return !hasEnded(trial.state) && !trial.ending;
}

bool canBeRevived(const api::TrialView& trial) {
    return trial.state != TrialState::Running && isRevivable(trial.candidate.standing, trial.ending);
}

} // namespace

TrialActions::TrialActions(AppContext& app, Leaderboard& board, LeaderboardTable& table)
    : QObject(&table), m_board(board), m_table(table), m_marks(new MarkActions(app.session(), &table)) {
    using Trials = std::vector<TrialId>;
    const auto separate = [&] { table.addAction(QString())->setSeparator(true); };
    offer(tr("Open the trial"), "chart", isAnyTrial,
          [&app](const Trials& all) { Q_EMIT app.trialWanted(all.front()); });
    m_compare = offer(tr("Compare"), "compare", isAnyTrial, [&app](const Trials& all) { app.compare(all); });
    separate();
    table.addActions(m_marks->all());
    separate();
    offer(tr("Download its checkpoint…"), "download", isAnyTrial,
          [&app, &board](const Trials& all) { Q_EMIT app.downloadWanted(board.experiment().id, all.front(), {}); });
    offer(tr("Fork with its values"), "sliders", isAnyTrial, [&app, &board](const Trials& all) {
        Q_EMIT app.forkWanted(board.experiment().id, Block::ofTrial(all.front()));
    });
    separate();
    offer(tr("Stop"), "stop", canBeStopped, [this, &app](const Trials& all) {
        confirm(&m_table,
                tr("Stop %n trial(s)? Each is asked to save and exit, and the search goes on.", nullptr,
                   static_cast<int>(all.size())),
                tr("Stop"), [this, &app, all] {
                    std::ranges::for_each(all, [&](TrialId id) { app.session().request(api::StopTrial{id}, this); });
                });
    });
    offer(tr("Revive"), "play", canBeRevived, [this, &app](const Trials& all) {
        std::ranges::for_each(all, [&](TrialId id) { app.session().request(api::ReviveTrial{id}, this); });
    });
    connect(&board, &Leaderboard::selectionChanged, this, &TrialActions::follow);
    connect(&board, &Leaderboard::changed, new Refresher(app.session(), &table, 50, [this] { follow(); }),
            &Refresher::markStale);
    connect(&table.cells(), &TrialCell::starWanted, this, [this](TrialId id, bool isOn) { m_marks->star({id}, isOn); });
    connect(&table.cells(), &TrialCell::hidingWanted, this,
            [this](TrialId id, bool isOn) { m_marks->hide({id}, isOn); });
    connect(m_marks, &MarkActions::tagged, this, [&table] { table.addColumn({ColumnKind::Tags}); });
    connect(&table, &QTreeView::activated, this,
            [&app, &board](const QModelIndex& index) { Q_EMIT app.trialWanted(board.at(index.row()).trial.id); });
    follow();
}

QAction* TrialActions::offer(const QString& text, const QString& symbol, const Condition& applies,
                             const std::function<void(const std::vector<TrialId>&)>& callback) {
    QAction* action = makeAction(this, text, symbol, [this, applies, callback] {
        if (const std::vector<TrialId> trials = selectedWith(applies); !trials.empty()) {
            callback(trials);
        }
    });
    m_offers.emplace_back(action, applies);
    m_table.addAction(action);
    return action;
}

std::vector<TrialId> TrialActions::selectedWith(const Condition& condition) const {
    std::vector<TrialId> trials;
    std::ranges::copy_if(m_board.selected(), std::back_inserter(trials), [&](TrialId trial) {
        const int row = m_board.trials().rowOf(trial);
        return row >= 0 && condition(m_board.trials().rows()[row].trial);
    });
    return trials;
}

void TrialActions::follow() {
    for (const auto& [action, applies] : m_offers) {
        action->setEnabled(!selectedWith(applies).empty());
    }
    m_marks->setTrials(selectedWith(isAnyTrial),
                       selectedWith([](const api::TrialView& trial) { return !trial.marks.isStarred; }).empty(),
                       selectedWith([](const api::TrialView& trial) { return !trial.marks.isHidden; }).empty());
}

} // namespace thresher::gui
