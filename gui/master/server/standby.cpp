#include "gui/master/server/standby.h"

#include "common/os/clock.h"
#include "common/os/log.h"
#include "common/wire/link.h"

namespace thresher {

ServeOutcome outcomeOf(const api::Shutdown& request) {
    return {.startsAfresh = request.isReload};
}

ServeOutcome turnClientsAway(const Workspace& workspace, const Message& cause, Millis pause, bool mayShutDown,
                             const Waker& stop) {
    Listener listener(workspace.endpoint());
    for (const Millis until = steadyClock() + pause; steadyClock() < until;) {
        while (const auto incoming = listener.receive()) {
            api::Answer answer{.reply = api::Error{{"master.unavailable", {{"cause", cause}}}}};
            api::Request request;
            logIfFails("Reading a call", [&] { request = api::decodeCall(incoming->bytes, answer.ticket); });
            const auto* shutdown = std::get_if<api::Shutdown>(&request);
            if (shutdown != nullptr && (mayShutDown || shutdown->isReload)) {
                listener.send(incoming->peer, api::encode(api::Answer{answer.ticket, api::Done{}}));
                return outcomeOf(*shutdown);
            }
            listener.send(incoming->peer, api::encode(answer));
        }
        Poller poller;
        poller.add(stop.descriptor());
        listener.watchWith(poller);
        poller.wait(std::chrono::milliseconds(std::max<Millis>(0, until - steadyClock())));
        if (stop.take()) {
            return {};
        }
    }
    return {.startsAfresh = fs::exists(workspace.lock())};
}

} // namespace thresher
