#pragma once

#include "gui/models/app_context.h"

#include <QWidget>

namespace thresher::gui {

class GpuChart;
class Placeholder;
class Refresher;
class SlotTiles;
class TimelinePane;

/// One server's slots as they are now, above their past: the charts of its GPUs, or the runs on its CPU slots.
class SlotsPane : public QWidget {
    Q_OBJECT

public:
    explicit SlotsPane(AppContext& app);

    void setAgent(const api::AgentView& agent);

private:
    struct Loaded {
        std::vector<api::SlotView> slots;
        api::GpuHistory history;
        std::map<TrialId, ExperimentId> experiments;
    };

    void load();
    void showSlots(const Loaded& loaded);
    void explainMissingSlots();

    AppContext& m_app;
    api::AgentView m_agent;
    /// Of the trials in its slots, so that each is asked for once.
    std::map<TrialId, ExperimentId> m_experiments;
    SlotTiles* m_tiles;
    std::array<GpuChart*, 3> m_charts;
    QWidget* m_history;
    TimelinePane* m_timeline;
    Placeholder* m_noSlots = nullptr;
    Refresher* m_refresher;
};

} // namespace thresher::gui
