#include "common/config/batch_settings.h"

#include "common/base/message.h"

#include <algorithm>
#include <iterator>
#include <sstream>

namespace thresher {

std::optional<BatchSettings> BatchSettings::from(const Json& settings) {
    if (textIn(settings, "batch").empty()) {
        return std::nullopt;
    }
    const std::string limit = settings.value("time_limit", "4:00:00");
    const int cpuSlots = settings.value("cpu_slots", 0);
    BatchSettings batch{.system = settings["batch"],
                        .partition = textIn(settings, "partition"),
                        .account = textIn(settings, "account"),
                        .gpus = settings.value("job_gpus", cpuSlots > 0 ? 0 : 1),
                        .areGpusGiven = settings.contains("job_gpus"),
                        .gpuType = textIn(settings, "gpu_type"),
                        .memory = textIn(settings, "job_memory"),
                        .nodes = settings.value("job_nodes", 1),
                        .seconds = secondsOfTimeLimit(limit).value_or(0),
                        .mostJobs = settings.value("max_jobs", 4),
                        .idleSeconds = settings.value("idle_seconds", 60)};
    batch.cpus = settings.value("job_cpus", std::max({1, 4 * batch.gpus, cpuSlots}));
    batch.saveSeconds = settings.value("save_seconds", std::min<std::int64_t>(300, batch.seconds / 4));
    if (batch.seconds < 60) {
        refuse("setting.bad_time_limit", {{"text", limit}});
    }
    if (batch.saveSeconds >= batch.seconds) {
        refuse("setting.no_time_to_train");
    }
    std::istringstream words(textIn(settings, "batch_args"));
    batch.arguments.assign(std::istream_iterator<std::string>(words), {});
    for (const std::string& word : batch.arguments) {
        if (!word.starts_with("--") || word.size() == 2) {
            refuse("setting.bad_batch_argument", {{"text", word}});
        }
    }
    return batch;
}

std::optional<std::int64_t> secondsOfTimeLimit(const std::string& text) {
    std::vector<std::int64_t> parts;
    const auto dash = text.find('-');
    for (std::size_t at = 0; at <= text.size();) {
        const auto end = std::min(text.find_first_not_of("0123456789", at), text.size());
        if (end == at || end - at > 6 || (end < text.size() && text[end] != ':' && (end != dash || at > 0))) {
            return std::nullopt;
        }
        parts.push_back(std::stoll(text.substr(at, end - at)));
        at = end + 1;
    }
    constexpr std::array<std::int64_t, 4> units{86'400, 3600, 60, 1};
    const std::size_t withoutDays = parts.size() < 3 ? 2 : 1;
    const std::size_t first = dash != std::string::npos ? 0 : withoutDays;
    if (first + parts.size() > units.size()) {
        return std::nullopt;
    }
    std::int64_t seconds = 0;
    for (std::size_t index = 0; index < parts.size(); ++index) {
        seconds += parts[index] * units.at(first + index);
    }
    return seconds;
}

std::string pilotKey(int job, int node) {
    return std::to_string(job) + (node == 1 ? "" : "." + std::to_string(node));
}

} // namespace thresher
