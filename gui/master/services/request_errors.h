#pragma once

#include "gui/master/store/database.h"
#include "gui/master/store/surroundings.h"

#include <stdexcept>

namespace thresher {

/// A request that may change the state has met an unexpected exception, so the state may be half changed. The Master
/// must be dropped without a commit, and a new one loaded from the database.
class StateInDoubt : public std::runtime_error {
public:
    StateInDoubt(Caller caller, const std::exception& cause)
        : std::runtime_error(cause.what()), m_caller(std::move(caller)), m_reply(api::errorOf(cause)) {}

    /// Who sent the request, and what they should be told.
    [[nodiscard]] const Caller& caller() const { return m_caller; }
    [[nodiscard]] const api::Error& reply() const { return m_reply; }

private:
    Caller m_caller;
    api::Error m_reply;
};

/// For work that leaves the state as it was if it throws: any exception becomes a Failure, which fails only the
/// request.
template <std::invocable Work>
void asRefusal(const Work& work) {
    try {
        work();
    } catch (const Failure&) {
        throw;
    } catch (const std::exception& error) {
        throw Failure(messageOf(error), false);
    }
}

} // namespace thresher
