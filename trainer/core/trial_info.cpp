#include "trainer/core/trial_info.h"

#include <fstream>
#include <sstream>

namespace thresher::core {
namespace {

template <class Element>
std::vector<Element> listOf(const Value& list) {
    std::vector<Element> elements;
    elements.reserve(list.size());
    for (std::size_t index = 0; index < list.size(); ++index) {
        elements.push_back(list.at(index).as<Element>());
    }
    return elements;
}

} // namespace

std::optional<TrialInfo> readTrialInfo() {
    const char* path = std::getenv("THRESHER_INFO");
    if (path == nullptr || std::getenv("THRESHER_SOCKET") == nullptr) {
        return std::nullopt;
    }
    std::ifstream file(path);
    if (!file) {
        throw std::runtime_error(std::string("THRESHER_INFO names ") + path + ", which cannot be read");
    }
    const Value info = Value::parse((std::ostringstream() << file.rdbuf()).str());
    TrialInfo trial{.experimentId = info["experiment_id"].as<std::int64_t>(),
                    .trialId = info["trial_id"].as<std::int64_t>(),
                    .seed = info["trial_seed"].as<std::int64_t>(),
                    .hparams = Value::parse(info["hparams"].json(), "hyperparameters"),
                    .userData = Value::parse(info["config"]["data"].json(), "data"),
                    .config = Value::parse(info["config"].json()),
                    .stepsCompleted = info["steps_completed"].as<std::int64_t>(),
                    .unit = info["unit"].as<std::string>(),
                    .fullLength = info["full_length"].as<std::int64_t>()};
    if (info.contains("latest_checkpoint")) {
        trial.latestCheckpoint = info["latest_checkpoint"].as<std::string>();
    }
    trial.containerRank = info["container_rank"].as<int>();
    trial.containerAddrs = listOf<std::string>(info["container_addrs"]);
    trial.containerSlotCounts = listOf<int>(info["container_slot_counts"]);
    trial.mediaFolder = info.get("media_path", std::string());
    return trial;
}

} // namespace thresher::core
