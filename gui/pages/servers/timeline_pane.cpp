#include "gui/pages/servers/timeline_pane.h"

#include "common/os/clock.h"
#include "gui/charts/slot_timeline.h"
#include "gui/look/display.h"
#include "gui/look/placeholder.h"

#include <QComboBox>
#include <QScrollArea>

namespace thresher::gui {

TimelinePane::TimelinePane(AppContext& app) {
    auto* timeline = new SlotTimeline;
    QComboBox* period = makeChoice(tr("Period"), {tr("The last hour"), tr("The last day"), tr("The last week")});
    QScrollArea* area = makeScrollArea(timeline);
    auto* placeholder = new Placeholder(area);
    layOutTab(this, {row({period, {}}), {new Card(column({area}), 4), 1}});
    m_refresher = new Refresher(app.session(), this, 2000, [=, this, &app] {
        const Millis since = wallClock() - (std::array{1, 24, 168}.at(period->currentIndex()) * Millis{3'600'000});
        m_refresher->call(api::ListRuns{since}, [=, this, &app](api::Runs list) {
            std::vector<api::AgentView> agents = app.agents();
            if (!m_server.empty()) {
                std::erase_if(agents, [this](const api::AgentView& one) { return one.server.name != m_server; });
                std::erase_if(list.runs, [this](const api::RunView& run) {
                    return std::ranges::count(run.parts(), m_server, &api::RunPartView::agent) == 0;
                });
            }
            timeline->setRuns(agents, list.runs, since, wallClock());
            timeline->setVisible(!list.runs.empty());
            if (list.runs.empty()) {
                placeholder->showMessage("clock", tr("Nothing has run in that time"));
            } else {
                placeholder->hide();
            }
        });
    });
    m_refresher->poll();
    placeholder->showLoading();
    showFailuresIn(placeholder, m_refresher);
    connect(period, &QComboBox::currentIndexChanged, m_refresher, &Refresher::restart);
    connect(timeline, &SlotTimeline::activated, &app, &AppContext::trialWanted);
}

void TimelinePane::showOnly(const std::string& server) {
    if (std::exchange(m_server, server) != server) {
        m_refresher->restart();
    }
}

} // namespace thresher::gui
