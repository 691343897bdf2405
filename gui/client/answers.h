#pragma once

#include "gui/api/api.h"

namespace thresher {

/// An answer as it came from the master. A reply that cannot be decoded is an api::Error here, so that its request
/// fails and does not wait for ever.
struct ReceivedAnswer {
    /// 0 for an event. Nothing if not even the ticket can be decoded: then any request under way may have been meant.
    std::optional<api::Ticket> ticket;
    api::Reply reply;
};

ReceivedAnswer readAnswer(std::string_view bytes);

} // namespace thresher
