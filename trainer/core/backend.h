#pragma once

#include "thresher/core.h"

#include <nlohmann/json.hpp>

namespace thresher::core {

/// Where a Context's calls go.
class Backend {
public:
    virtual ~Backend() = default;

    virtual void report(std::string_view group, std::int64_t step, Metrics metrics) = 0;
    /// Also tells Thresher that the coming exit is a pause.
    virtual bool shouldPreempt() = 0;
    /// One request of the worker protocol, and its reply.
    virtual nlohmann::json request(const nlohmann::json& request) = 0;
};

std::unique_ptr<Backend> connectToSupervisor(const std::string& socketPath);
std::unique_ptr<Backend> makePrintingBackend();

} // namespace thresher::core
