#pragma once

#include "gui/master/store/surroundings.h"

namespace thresher {

/// Keeps each person's views of the window's pages.
class ViewService {
public:
    explicit ViewService(Surroundings& surroundings) : m_surroundings(surroundings) {}

    /// A damaged view is left out.
    [[nodiscard]] api::Views list(const Caller& caller, const api::ListViews& request) const;
    api::Done save(const Caller& caller, const api::SaveView& request);

private:
    Surroundings& m_surroundings;
};

} // namespace thresher
