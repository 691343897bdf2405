#pragma once

#include "gui/charts/trial_canvas.h"

namespace thresher::gui {

/// A row for each bracket and a box for each of its rungs, with a mark for each trial that has come that far, best
/// first.
class RungLadder : public TrialCanvas {
    Q_OBJECT

public:
    enum class Fate : std::uint8_t { Passed, Training, Waiting, Stopped, Withdrawn };
    struct Mark {
        TrialId trial{};
        Fate fate = Fate::Passed;
        QRectF area;
    };
    struct Rung {
        QRectF area;
        QString title;
        QString detail;
        std::vector<Mark> marks;
    };

    explicit RungLadder(Leaderboard& board);

    [[nodiscard]] const std::vector<Rung>& rungs() const { return m_rungs; }

protected:
    void arrange() override;
    void paint(QPainter& painter) const override;
    [[nodiscard]] std::optional<TrialId> trialAt(const QPointF& point) const override;

private:
    [[nodiscard]] Rung rungOf(const std::vector<const TrialModel::Row*>& rows, int bracket, std::size_t index) const;
    void paintKey(QPainter& painter) const;

    std::vector<Rung> m_rungs;
    std::vector<std::pair<QRectF, QString>> m_brackets;
};

} // namespace thresher::gui
