#pragma once

#include "gui/models/app_context.h"
#include "gui/models/leaderboard.h"

class QAction;

namespace thresher::gui {

class LeaderboardTable;
class MarkActions;

/// Gives the table the commands for its selected trials, each enabled only where it applies.
class TrialActions : public QObject {
    Q_OBJECT

public:
    TrialActions(AppContext& app, Leaderboard& board, LeaderboardTable& table);

    [[nodiscard]] QAction* compare() const { return m_compare; }

private:
    using Condition = std::function<bool(const api::TrialView&)>;

    QAction* offer(const QString& text, const QString& symbol, const Condition& applies,
                   const std::function<void(const std::vector<TrialId>&)>& callback);
    [[nodiscard]] std::vector<TrialId> selectedWith(const Condition& condition) const;
    void follow();

    Leaderboard& m_board;
    LeaderboardTable& m_table;
    MarkActions* m_marks;
    QAction* m_compare = nullptr;
    std::vector<std::pair<QAction*, Condition>> m_offers;
};

} // namespace thresher::gui
