#pragma once

#include "gui/master/store/surroundings.h"

namespace thresher {

/// Answers the requests about the people who may attach to the workspace.
class PeopleService {
public:
    explicit PeopleService(Surroundings& surroundings) : m_surroundings(surroundings) {}

    [[nodiscard]] api::People list(const api::ListPeople& request) const;
    api::People change(const Caller& caller, const api::ChangePerson& request);

private:
    Surroundings& m_surroundings;
};

} // namespace thresher
