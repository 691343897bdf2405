#include "agentd/host/examination.h"

#include "common/os/clock.h"

#include <sstream>

#include <fcntl.h>
#include <sys/socket.h>

namespace thresher {
namespace {

using Grade = Finding::Grade;

constexpr Millis pythonPatience = 90'000;
constexpr std::string_view answerMark = "@thresher ";
constexpr const char* pythonQuestions = R"(
import json, sys
def say(**facts): print("\n@thresher " + json.dumps(facts), flush=True)
say(version="%d.%d.%d" % sys.version_info[:3], path=sys.executable, is_recent=sys.version_info >= (3, 8))
import torch
say(torch=str(torch.__version__), cuda=torch.version.cuda, gpus=torch.cuda.device_count() if torch.cuda.is_available() else 0)
)";

Finding diskFinding(const fs::path& state, const HostReport& report) {
    constexpr std::int64_t ample = std::int64_t{10} << 30U;
    const Json args{{"path", state.string()}, {"free", sizeText(report.freeBytes.value_or(0))}};
    if (report.diskProblem) {
        return {"disk", Grade::Bad, {"doctor.disk_bad", {{"cause", report.diskProblem}}}};
    }
    return report.freeBytes.value_or(ample) < ample ? Finding{"disk", Grade::Warning, {"doctor.disk_low", args}}
                                                    : Finding{"disk", Grade::Good, {"doctor.disk", args}};
}

Finding driverFinding(const HostWatch& host) {
    if (host.report().driverProblem) {
        return {"driver", Grade::Bad, host.report().driverProblem};
    }
    if (host.report().gpus.empty()) {
        return {"driver", Grade::Warning, {"doctor.no_gpu"}};
    }
    if (const Message error = errorOf([&] { std::ignore = host.board().claim("probe"); })) {
        return {"driver", Grade::Warning, {"doctor.no_board", {{"cause", error}}}};
    }
    std::map<std::string, int> counts;
    for (const auto& gpu : host.report().gpus) {
        ++counts[gpu.name];
    }
    std::vector<std::string> kinds;
    kinds.reserve(counts.size());
    for (const auto& [name, count] : counts) {
        kinds.push_back(std::to_string(count) + " × " + name);
    }
    return {"driver", Grade::Good, {"doctor.driver", {{"version", host.driver().version}, {"gpus", kinds}}}};
}

} // namespace

Examination::Examination(const fs::path& state, const HostWatch& host, const TrialSetup& setup,
                         const Environment& inherited)
    : m_findings{diskFinding(state, host.report()), driverFinding(host)}, m_hasGpus(!host.report().gpus.empty()),
      m_deadline(steadyClock() + pythonPatience) {
    auto [ours, theirs] = socketPair();
    m_output = std::move(ours);
    Environment environment = setup.environment(inherited, {});
    if (m_hasGpus) {
        showOnlyGpus(environment, {host.report().gpus.front().uuid}, host.driver().gpus);
    }
    const File nothing("/dev/null", O_RDONLY);
    m_python.emplace(setup.command({"/bin/sh", "-c", R"(exec python3 -c "$0")", pythonQuestions}), environment,
                     std::vector{nothing.descriptor(), theirs.get(), theirs.get()});
}

std::optional<std::vector<Finding>> Examination::findings() {
    constexpr std::size_t mostSaid = std::size_t{1} << 20U;
    std::array<char, 1 << 14> buffer{};
    const auto count = ::recv(m_output.get(), buffer.data(), buffer.size(), MSG_DONTWAIT);
    m_said.append(buffer.data(), std::max<ssize_t>(count, 0));
    if (count != 0 && steadyClock() < m_deadline && m_said.size() < mostSaid) {
        return std::nullopt;
    }
    judgePython(count != 0);
    return m_findings;
}

void Examination::judgePython(bool hasTimedOut) {
    Json facts = Json::object();
    std::istringstream lines(m_said);
    for (std::string line; std::getline(lines, line);) {
        if (const Json some =
                Json::parse(line.starts_with(answerMark) ? line.substr(answerMark.size()) : "", nullptr, false);
            some.is_object()) {
            facts.update(some);
        }
    }
    const std::string last = lastLineOf(m_said);
    facts["cause"] = hasTimedOut ? Json(Message{"doctor.timed_out"}) : Json(last);
    if (!facts.contains("version")) {
        // A failed set-up's own complaint comes before ours.
        facts["before"] = lastLineOf(std::string_view(m_said).substr(0, m_said.rfind(last)));
        m_findings.push_back({"python", Grade::Bad, {"doctor.no_python", facts}});
        return;
    }
    m_findings.push_back(facts["is_recent"] == true ? Finding{"python", Grade::Good, {"doctor.python", facts}}
                                                    : Finding{"python", Grade::Bad, {"doctor.old_python", facts}});
    if (!facts.contains("torch")) {
        m_findings.push_back({"torch", Grade::Warning, {"doctor.no_torch", facts}});
    } else if (!m_hasGpus || facts["gpus"] > 0) {
        m_findings.push_back({"torch", Grade::Good, {"doctor.torch", facts}});
    } else {
        m_findings.push_back({"torch", Grade::Bad,
                              facts["cuda"].is_null() ? Message{"doctor.torch_for_cpu", facts}
                                                      : Message{"doctor.torch_sees_no_gpu", facts}});
    }
}

} // namespace thresher
