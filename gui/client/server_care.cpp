#include "gui/client/server_care.h"

#include "common/config/check.h"

#include "common/os/clock.h"
#include "common/os/places.h"
#include "common/os/process.h"
#include "common/os/verified_file.h"
#include "common/wire/bulk.h"

#include <sstream>
#include <thread>

namespace thresher {
namespace {

using Grade = Finding::Grade;

/// The build lists them: a line for each, with its place on the server, a tab, and its place here.
std::map<std::string, fs::path> listTrainerFiles() {
    const fs::path list = sharedDataFolder() / "trainer-files.txt";
    if (!fs::exists(list)) {
        fail("agent.no_trainer");
    }
    std::map<std::string, fs::path> files;
    std::istringstream lines(readFile(list));
    for (std::string target, source; std::getline(lines, target, '\t') && std::getline(lines, source);) {
        files[target] = programFolder().parent_path() / source;
    }
    return files;
}

} // namespace

ServerCare::Added ServerCare::add(api::ServerView server, const std::vector<std::string>& assignments) {
    auto before = find(server.name);
    if (before && before->server.isProvisional) {
        before.reset();
    }
    server.settings = changeServerSettings(before ? before->server.settings : Json(), assignments);
    server.state = before ? before->server.state : server.state;
    server.isProvisional = !before;
    m_client.call(api::AddAgent{server});
    Added added;
    if (const Message error = errorOf([&] { added.agent = awaitOutcome(server.name); })) {
        if (before) {
            m_client.call(api::AddAgent{before->server});
        } else {
            m_client.call(api::RemoveAgent{server.name});
        }
        fail("agent.not_added", {{"agent", server.name}, {"cause", error}});
    }
    if (!server.sshHost.empty() && !server.isCluster()) {
        const Finding survival = checkSurvival(added.agent);
        added.warning = survival.grade == Grade::Good ? Message{} : survival.text;
    }
    added.agent = m_client.call(api::ChangeAgent{.name = server.name, .state = server.state});
    if (server.isCluster()) {
        added.warning = awaitRehearsal(server.name);
    }
    return added;
}

api::AgentView ServerCare::connect(const std::string& name) {
    const api::AgentView agent = m_client.call(api::ChangeAgent{.name = name});
    // A question that has waited may belong to a login which the server has long given up.
    return agent.problem || agent.question ? reconnect(name) : awaitOutcome(name);
}

api::AgentView ServerCare::reconnect(const std::string& name) {
    m_client.call(api::ChangeAgent{.name = name, .redials = true});
    return awaitOutcome(name);
}

std::vector<Finding> ServerCare::examine(const std::string& name) {
    const auto known = find(name);
    const bool isGuest = !known || known->server.isProvisional;
    if (isGuest) {
        m_client.call(api::AddAgent{{.name = name, .sshHost = name, .isProvisional = true}});
    }
    std::vector<Finding> findings;
    const Message error = errorOf([&] {
        const api::AgentView agent = connect(name);
        findings.push_back({"link", Grade::Good, {"doctor.link", {{"build", agent.facts.build}}}});
        if (agent.server.isCluster()) {
            const Message problem = awaitRehearsal(name);
            findings.push_back(problem ? Finding{"jobs", Grade::Bad, problem}
                                       : Finding{"jobs", Grade::Good, {"doctor.jobs"}});
        } else if (!agent.server.sshHost.empty()) {
            findings.push_back(checkSurvival(agent));
        }
        std::ranges::move(examineHost(agent), std::back_inserter(findings));
    });
    if (error) {
        findings.push_back({"link", Grade::Bad, error});
    }
    if (isGuest) {
        m_client.call(api::RemoveAgent{name});
    }
    return findings;
}

std::vector<Finding> ServerCare::examineHost(const api::AgentView& agent) {
    step({"doctor.examining"});
    std::vector<Finding> findings = m_client.call(api::ExamineAgent{agent.server.name}).findings;
    std::erase_if(findings, [&](const Finding& one) { return one.subject == "driver" && agent.server.isCluster(); });
    return findings;
}

std::int64_t ServerCare::installTrainer(const std::string& name) {
    return install({.name = name}, listTrainerFiles());
}

std::int64_t ServerCare::installRclone(const std::string& name) {
    const fs::path program = findRclone(currentEnvironment());
    if (program.empty()) {
        fail("bucket.no_rclone");
    }
    return install({.name = name, .isRclone = true}, {{"bin/rclone", program}});
}

std::int64_t ServerCare::installUv(const std::string& name) {
    if (!fs::exists(bundledUvFolder())) {
        fail("agent.no_uv");
    }
    std::map<std::string, fs::path> sources;
    for (const auto& entry : fs::recursive_directory_iterator(bundledUvFolder())) {
        if (entry.is_regular_file()) {
            sources[entry.path().lexically_relative(bundledUvFolder())] = entry.path();
        }
    }
    return install({.name = name, .isUv = true}, sources);
}

void ServerCare::supplyUvFor(const api::Submit& request) {
    const Json config = checkConfig(std::string(request.configText.view()), request.overrides).config;
    if (request.isLocal || valueAt(config, "environment.requirements").is_null()) {
        return;
    }
    for (const api::AgentView& agent : m_client.call(api::ListAgents{}).agents) {
        // The agents of a cluster's jobs, called NAME/1 and so on, use that of their login node.
        const std::string& name = agent.server.name;
        if (agent.isConnected && name != localAgentName && name.find('/') == std::string::npos) {
            if (const Message error = errorOf([&] { installUv(name); })) {
                step({"agent.uv_not_sent", {{"agent", name}, {"cause", error}}});
            }
        }
    }
}

std::int64_t ServerCare::install(api::OfferTrainer offer, const std::map<std::string, fs::path>& sources) {
    using State = wire::FilesHeld::State;
    if (connect(offer.name).server.isCluster()) {
        awaitRehearsal(offer.name);
    }
    FastSha256 whole;
    std::int64_t total = 0;
    for (const auto& [target, source] : sources) {
        const auto size = static_cast<std::int64_t>(fs::file_size(source));
        whole.add(target + offer.files.emplace_back(target, size, FastSha256::ofFile(source), true).sha256);
        total += size;
    }
    // Named by their contents, so that the same files are not sent twice.
    offer.uuid = whole.hex().substr(0, 32);
    for (const std::size_t at : {8, 13, 18, 23}) {
        offer.uuid.insert(at, 1, '-');
    }
    wire::FilesHeld held{.state = State::Checking};
    while (held.state == State::Checking) {
        held = m_client.call(offer);
    }
    ManifestPlace next;
    next.advance(offer.files, held.bytes);
    Pacer pacer;
    for (std::deque<api::Ticket> sent; held.state != State::Complete; sent.pop_front()) {
        const Json args{{"size", sizeText(total)}, {"percent", held.bytes * 20 / total * 5}};
        if (offer.isUv) {
            step({"agent.installing_uv", args});
        } else {
            step(offer.isRclone ? Message{"agent.installing_rclone", args} : Message{"agent.installing", args});
        }
        while (next.file < offer.files.size() && pacer.allowance() > 0) {
            const ManifestEntry& file = offer.files[next.file];
            const std::int64_t size = std::min(pacer.allowance(), file.size - next.offset);
            sent.push_back(m_client.post(
                api::WriteTrainer{Bytes(File(sources.at(file.path), OpenMode::Read).read(next.offset, size))}));
            pacer.onSent(size, steadyClock());
            next.advance(offer.files, size);
        }
        held = std::get<wire::FilesHeld>(m_client.collect(sent.at(0)));
        pacer.onArrived(steadyClock());
    }
    return total;
}

Message ServerCare::awaitRehearsal(const std::string& name) {
    for (;; std::this_thread::sleep_for(std::chrono::milliseconds(20))) {
        step({"batch.rehearsing"});
        if (const api::AgentView agent = awaitOutcome(name); agent.batch) {
            return agent.batch->problem;
        }
    }
}

std::optional<api::AgentView> ServerCare::find(const std::string& name) {
    const auto agents = m_client.call(api::ListAgents{}).agents;
    const auto found = std::ranges::find(agents, name, [](const auto& agent) { return agent.server.name; });
    return found == agents.end() ? std::nullopt : std::optional(*found);
}

api::AgentView ServerCare::awaitOutcome(const std::string& name) {
    for (;; std::this_thread::sleep_for(std::chrono::milliseconds(20))) {
        const auto agent = find(name);
        if (!agent) {
            fail("agent.unknown", {{"agent", name}});
        }
        if (agent->isConnected) {
            return *agent;
        }
        if (agent->problem) {
            throw Failure(agent->problem, false);
        }
        step(agent->activity);
        if (agent->question && m_attendant.onQuestion) {
            m_client.call(api::AnswerQuestion{name, agent->question->id, m_attendant.onQuestion(*agent->question)});
        }
    }
}

Finding ServerCare::checkSurvival(const api::AgentView& before) {
    api::AgentView after;
    const Message error = errorOf([&] {
        step({"doctor.logging_out"});
        after = reconnect(before.server.name);
    });
    if (error) {
        return {"logout", Grade::Bad, {"doctor.no_second_login", {{"cause", error}}}};
    }
    if (after.facts.build != before.facts.build) {
        return checkSurvival(after); // An upgrade has replaced it on purpose.
    }
    return after.facts.instance == before.facts.instance
               ? Finding{"logout", Grade::Good, {"doctor.survives"}}
               : Finding{"logout", Grade::Bad, {"doctor.dies_at_logout", {{"host", before.server.sshHost}}}};
}

void ServerCare::step(const Message& message) {
    if (m_attendant.isCanceled && m_attendant.isCanceled()) {
        fail("general.canceled");
    }
    if (message && std::exchange(m_lastStep, message) != message && m_attendant.onStep) {
        m_attendant.onStep(message);
    }
}

std::string serverNameFor(const std::string& sshHost) {
    return sshHost.substr(sshHost.find_last_of("@/") + 1);
}

} // namespace thresher
