#pragma once

#include "gui/charts/rung_box.h"
#include "gui/charts/trial_canvas.h"

namespace thresher::gui {

/// A row for each bracket and a box for each of its rungs, with a mark for each trial that has come that far.
class RungLadder : public TrialCanvas {
    Q_OBJECT

public:
    using Fate = RungBox::Fate;
    using Mark = RungBox::Mark;

    explicit RungLadder(Leaderboard& board);

    [[nodiscard]] const std::vector<RungBox>& rungs() const { return m_rungs; }

protected:
    void arrange() override;
    void paint(QPainter& painter) const override;
    [[nodiscard]] std::optional<TrialId> trialAt(const QPointF& point) const override;

private:
    [[nodiscard]] RungBox rungOf(const Leaderboard::Rows& rows, int bracket, std::size_t index) const;
    [[nodiscard]] std::optional<double> cutOffAt(int bracket, std::size_t index) const;
    void paintKey(QPainter& painter) const;

    std::vector<RungBox> m_rungs;
    std::vector<std::pair<QRectF, QString>> m_brackets;
};

} // namespace thresher::gui
