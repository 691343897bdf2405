#include "thresher/ranks.h"

#include "trainer/core/launch/meeting_point.h"
#include "trainer/core/launch/rank_processes.h"
#include "trainer/core/trial_info.h"

#include <algorithm>
#include <charconv>
#include <cstring>
#include <numeric>

namespace thresher::core {
namespace {

/// RANK alone would not do: another launcher may have set it for a program that trains alone.
constexpr const char* launchedVariable = "THRESHER_LAUNCHED";

int numberIn(const char* variable, int fallback) {
    if (const char* text = std::getenv(variable)) {
        std::from_chars(text, text + std::strlen(text), fallback);
    }
    return fallback;
}

std::vector<RankStart> planRanks(const TrialInfo& info, const MeetingPoint& meetingPoint) {
    const auto& counts = info.containerSlotCounts;
    const int localCount = counts.at(info.containerRank);
    const int first = std::reduce(counts.begin(), counts.begin() + info.containerRank);
    std::map<std::string, std::string> variables{
        {launchedVariable, "1"},
        {"MASTER_ADDR", meetingPoint.address},
        {"MASTER_PORT", std::to_string(meetingPoint.port)},
        {"WORLD_SIZE", std::to_string(std::reduce(counts.begin(), counts.end()))},
        {"LOCAL_WORLD_SIZE", std::to_string(localCount)},
        {"OMP_NUM_THREADS", std::to_string(std::max(1, numberIn("OMP_NUM_THREADS", 1) / localCount))}};
    for (const char* interface : {"GLOO_SOCKET_IFNAME", "NCCL_SOCKET_IFNAME"}) {
        if (counts.size() == 1 && std::getenv(interface) == nullptr) {
            variables[interface] = "lo";
        }
    }
    std::vector<RankStart> ranks;
    for (int local = 0; local < localCount; ++local) {
        variables["RANK"] = std::to_string(first + local);
        variables["LOCAL_RANK"] = std::to_string(local);
        ranks.push_back({first + local, variables});
    }
    return ranks;
}

} // namespace

void launchRanks() {
    const auto info = std::getenv(launchedVariable) == nullptr ? readTrialInfo() : std::nullopt;
    if (!info || std::reduce(info->containerSlotCounts.begin(), info->containerSlotCounts.end()) <= 1) {
        return;
    }
    const auto meetingPoint = MeetingPoint::fromEnvironment();
    if (info->containerRank > 0) {
        meetingPoint.requireAnswer(info->containerAddrs.at(info->containerRank));
    }
    std::exit(runRanks(planRanks(*info, meetingPoint)));
}

Rank thisRank() {
    if (std::getenv(launchedVariable) == nullptr) {
        return {};
    }
    return {numberIn("RANK", 0), numberIn("WORLD_SIZE", 1), numberIn("LOCAL_RANK", 0)};
}

} // namespace thresher::core
