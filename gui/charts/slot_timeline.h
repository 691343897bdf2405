#pragma once

#include "gui/api/api.h"

#include <QWidget>

namespace thresher::gui {

/// A lane for each slot, with a bar for each run that has held it.
class SlotTimeline : public QWidget {
    Q_OBJECT

public:
    struct Bar {
        TrialId trial{};
        int lane = 0;
        Millis from = 0;
        Millis to = 0;
        Message ending;
    };

    SlotTimeline();

    /// The timeline runs from the first of the runs until now, but begins no earlier than `since`.
    void setRuns(const std::vector<api::AgentView>& agents, const std::vector<api::RunView>& runs, Millis since,
                 Millis now);
    [[nodiscard]] const std::vector<Bar>& bars() const { return m_bars; }

Q_SIGNALS:
    void activated(thresher::TrialId trial);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    [[nodiscard]] QRectF areaOf(int lane, Millis from, Millis to) const;
    [[nodiscard]] const Bar* barAt(const QPointF& point) const;

    QStringList m_lanes;
    std::vector<Bar> m_bars;
    int m_labelWidth = 0;
    Millis m_since = 0;
    Millis m_now = 1;
};

} // namespace thresher::gui
