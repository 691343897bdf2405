#pragma once

#include "gui/models/leaderboard.h"

#include <QTimer>
#include <QWidget>

namespace thresher::gui {

/// A view that paints an experiment's trials itself. It follows the leaderboard, tells of the trial under the pointer,
/// and selects it on a click.
class TrialCanvas : public QWidget {
    Q_OBJECT

public:
    TrialCanvas(Leaderboard& board, const QString& name);

Q_SIGNALS:
    void activated(thresher::TrialId trial);

protected:
    /// Works out where everything goes. It is called before painting, if the trials or the size have changed.
    virtual void arrange() = 0;
    virtual void paint(QPainter& painter) const = 0;
    [[nodiscard]] virtual std::optional<TrialId> trialAt(const QPointF& point) const = 0;

    [[nodiscard]] Leaderboard& board() const { return m_board; }

    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;

private:
    Leaderboard& m_board;
    /// However fast trials change, the canvas is painted a few times a second.
    QTimer m_rest;
    bool m_isStale = true;
};

} // namespace thresher::gui
