#pragma once

#include "gui/look/notice_bar.h"
#include "gui/models/app_context.h"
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

    /// It follows the trials while `page` is on screen.
    IdleGpuHint(AppContext& app, QWidget* page, Subject subject);

    /// Call with each change, too. Of many trials, those that have run last are looked at.
    void setTrials(const std::vector<const api::TrialView*>& trials);

private:
    void load();
    void showUse(const std::map<TrialId, double>& percents);

    AppContext& m_app;
    Subject m_subject;
    /// With the second of each one's last point.
    std::map<TrialId, std::int64_t> m_watched;
    Refresher* m_refresher;
};

} // namespace thresher::gui
