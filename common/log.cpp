#include "common/log.h"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>

namespace thresher {
namespace {

spdlog::logger& logger() {
    static spdlog::logger instance("", std::make_shared<spdlog::sinks::stderr_sink_mt>());
    return instance;
}

} // namespace

void logInfo(std::string_view text) {
    logger().log(spdlog::level::info, text);
}

void logWarning(std::string_view text) {
    logger().log(spdlog::level::warn, text);
}

} // namespace thresher
