#pragma once

#include "gui/charts/figure.h"
#include "gui/look/trial_cell.h"
#include "gui/models/leaderboard.h"
#include "gui/session/refresher.h"

namespace thresher::gui {

/// The leaderboard's cells, and among them each trial's curve of the searcher's metric. Only the curves of the rows on
/// screen are fetched.
class Sparklines : public TrialCell {
    Q_OBJECT

public:
    Sparklines(Session& session, Leaderboard& board, QAbstractItemView& table);

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override;

private:
    struct Spark {
        /// The step of the trial's last validation when it was fetched.
        std::int64_t step = 0;
        Points points;
    };

    void load();

    Leaderboard& m_board;
    QAbstractItemView& m_table;
    Refresher* m_refresher;
    std::map<TrialId, Spark> m_sparks;
    mutable std::map<TrialId, std::int64_t> m_wanted;
    /// All sparklines share this range, so that a trial which was cut has a short line.
    Extent m_steps{0, 0};
};

} // namespace thresher::gui
