#include "common/base/ring_format.h"
#include "trainer/core/backend.h"

#include <fstream>
#include <iostream>
#include <sstream>

namespace thresher::core {
namespace {

using Json = nlohmann::json;
namespace fs = std::filesystem;

fs::path checkpointFolder(const std::string& uuid) {
    const char* data = std::getenv("XDG_DATA_HOME");
    const char* home = std::getenv("HOME");
    const fs::path root =
        data != nullptr && *data != '\0' ? data : fs::path(home != nullptr ? home : ".") / ".local/share";
    return root / "thresher-checkpoints" / uuid;
}

std::string newUuid() {
    std::string uuid;
    if (!(std::ifstream("/proc/sys/kernel/random/uuid") >> uuid)) {
        throw std::runtime_error("The system gives no random UUID");
    }
    return uuid;
}

class PrintingBackend final : public Backend {
public:
    void report(std::string_view group, std::int64_t step, Metrics metrics) override {
        if (group == ring::progressGroup) {
            return;
        }
        std::ostringstream line;
        line << group << " step " << step << ":";
        for (const Metric& metric : metrics) {
            line << ' ' << metric.name << '=' << metric.value;
        }
        std::cout << line.str() + '\n' << std::flush;
    }

    bool shouldPreempt() override { return false; }

    Json request(const Json& request) override {
        const std::string type = request.at("type");
        const std::string uuid = type == "begin_checkpoint" ? newUuid() : request.value("uuid", "");
        const fs::path folder = checkpointFolder(uuid);
        if (type == "next_operation") {
            return {{"length", m_hasCompleted ? 0 : 1}};
        }
        if (type == "complete_operation") {
            m_hasCompleted = true;
            std::cout << "operation completed: " << request.at("value") << '\n';
        } else if (type == "invalid_hp") {
            std::cout << "the hyperparameters are invalid\n";
        } else if (type == "begin_checkpoint") {
            fs::create_directories(folder);
        } else if (type == "commit_checkpoint") {
            std::cout << "checkpoint saved in " << folder.string() << '\n';
        } else if (type == "abandon_checkpoint") {
            fs::remove_all(folder);
        } else if (type == "locate_checkpoint" && !fs::is_directory(folder)) {
            throw std::runtime_error("There is no checkpoint in " + folder.string());
        }
        return {{"uuid", uuid}, {"path", folder.string()}};
    }

private:
    bool m_hasCompleted = false;
};

} // namespace

std::unique_ptr<Backend> makePrintingBackend() {
    return std::make_unique<PrintingBackend>();
}

} // namespace thresher::core
