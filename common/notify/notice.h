#pragma once

#include "common/base/ids.h"
#include "common/base/message.h"
#include "common/config/webhook.h"
#include "common/os/process.h"

/// Tells a user's chat or phone of a search, through the program `thresher-webhook`.
namespace thresher {

struct Notice {
    using Event = Webhook::Event;

    Webhook webhook;
    Event event = Event::Ended;
    ExperimentId experiment{};
    std::string name;
    Message text;
    std::optional<double> best;
    /// The server that sends it while the master is away.
    std::string sender;
};

/// Lets a search send what its webhook asks for, and no more than one stall an hour.
class NoticeFilter {
public:
    bool admits(const Notice& notice, Millis now);

private:
    std::optional<Millis> m_lastStall;
};

/// Returns at once. The sender outlives the caller, tries again for about half an hour, and complains to `log`.
void postNotice(const Notice& notice, const Environment& environment, const fs::path& log);
/// Tries once, and fails with the reason.
void deliverNotice(const Notice& notice);

} // namespace thresher
