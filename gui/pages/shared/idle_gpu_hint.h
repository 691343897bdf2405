#pragma once

#include "gui/look/notice_bar.h"
#include "gui/models/app_context.h"
#include "gui/models/view_state.h"
#include "gui/session/refresher.h"

namespace thresher::gui {

/// The mean of a trial's `gpu_percent`, without the first minute of each run, in which a script starts up. Nothing
/// while less than a minute is left.
std::optional<double> warmGpuPercent(const Points& points);

/// Says so when trials leave their GPUs mostly idle. For trials without a GPU it asks the master nothing.
class IdleGpuHint : public NoticeBar {
    Q_OBJECT

public:
    enum class Subject : std::uint8_t { Trial, Experiment };

    /// It follows the trials while `page` is on screen. The view remembers that it was dismissed.
    IdleGpuHint(AppContext& app, ViewState& view, QWidget* page, Subject subject);

    /// Call with each change, too. Of many trials, those that have run last are looked at.
    void setTrials(const std::vector<const api::TrialView*>& trials);

private:
    void load();
    void showUse();

    AppContext& m_app;
    ViewState& m_view;
    Subject m_subject;
    /// With the second of each one's last point.
    std::map<TrialId, std::int64_t> m_watched;
    std::map<TrialId, double> m_percents;
    Refresher* m_refresher;
};

} // namespace thresher::gui
