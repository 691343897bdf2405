#include "agentd/away/lone_notices.h"

#include <algorithm>
#include <ranges>

namespace thresher::away {

void LoneNotices::notify(Notice::Event event, Message text) {
    if (const std::optional<Webhook>& webhook = m_engine.config().webhook) {
        const RunSpec& spec = m_plan.terms.spec;
        const Notice notice{
            *webhook, event, spec.experiment, textIn(spec.config, "name"), std::move(text), m_plan.allowance.best};
        if (m_filter.admits(notice, m_machine.clock.steadyTime())) {
            m_machine.notices.notify(notice);
        }
    }
}

void LoneNotices::giveUp(const Message& why) {
    if (std::exchange(m_plan.allowance.runs, 0) > 0) {
        notify(Notice::Event::Failed, {"notice.gave_up", {{"cause", why}}});
    }
}

void LoneNotices::onIdle() {
    if (!std::exchange(m_hasNews, false) || m_plan.allowance.runs == 0) {
        return;
    }
    const auto trials = std::views::values(m_plan.trials);
    const auto first = std::ranges::min_element(trials, {}, std::bind_front(&LoneTrials::rankOf, &m_trials));
    const auto best = first == trials.end() ? std::nullopt : m_trials.scoreOf(*first);
    notify(Notice::Event::Ended, {"notice.share_done", {{"best", bestNotice(m_engine.config().searcher, best)}}});
}

} // namespace thresher::away
