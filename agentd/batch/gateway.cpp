#include "agentd/batch/gateway.h"

#include "agentd/host/installation.h"
#include "common/os/clock.h"

namespace thresher {
namespace {

/// The master pings every second.
constexpr Millis masterLate = 3000;
constexpr Millis masterGone = 20'000;

JobsFolder jobsBeside(const fs::path& state, const std::string& workspace) {
    const JobsFolder folder{fs::canonical(state).parent_path() / ("jobs-" + workspace.substr(0, 8))};
    createPrivateFolder(folder.root);
    if (!Gateway::hasUsed(state)) {
        fs::create_directory_symlink(folder.root, state / "jobs");
    }
    return folder;
}

/// What `agent install` puts on the login node serves the jobs too, whichever login node it was.
void shareInstallations(const fs::path& state, const JobsFolder& jobs) {
    for (const char* name : {"trainer", "rclone", "uv"}) {
        createPrivateFolder(jobs.root / name);
        if (std::error_code kept; !fs::is_symlink(state / name)) {
            fs::create_directory_symlink(jobs.root / name, state / name, kept);
        }
    }
}

} // namespace

Gateway::Gateway(const fs::path& state, const std::string& workspace, PilotLink::Send send)
    : m_folder(jobsBeside(state, workspace)), m_send(std::move(send)),
      m_keys(KeyPair::loadOrCreate(m_folder.gatewayKey())) {
    shareInstallations(state, m_folder);
}

void Gateway::receive(const wire::ToAgent& message) {
    m_lastHeard = steadyClock();
    if (const auto* hello = std::get_if<wire::Hello>(&message)) {
        m_hello = *hello;
        m_wishes.reset();
        m_links.clear();
        m_roster.forgetReport();
    } else if (const auto* wishes = std::get_if<wire::WantJobs>(&message)) {
        want(*wishes);
    } else if (const auto* relayed = std::get_if<wire::Relayed>(&message);
               relayed != nullptr && m_links.contains(relayed->pilot)) {
        m_links.at(relayed->pilot).pass(*relayed);
    } else if (std::holds_alternative<wire::Ping>(message)) {
        std::ranges::for_each(m_links, [](auto& entry) { entry.second.ping(); });
    }
}

void Gateway::want(const wire::WantJobs& wishes) {
    std::erase_if(m_links, [&](const auto& entry) {
        const auto now = wishes.pilots.find(entry.first);
        return now == wishes.pilots.end() || now->second != m_wishes->pilots.at(entry.first) ||
               wishes.settings != m_wishes->settings;
    });
    m_wishes = wishes;
    m_roster.want(wishes);
}

void Gateway::tend() {
    const Millis silence = steadyClock() - m_lastHeard;
    if (!m_wishes || silence > masterGone) {
        m_links.clear();
        return;
    }
    const BatchSettings& settings = m_wishes->settings;
    const wire::Slots promised{settings.gpus > 0 ? SlotKind::Gpu : SlotKind::Cpu,
                               settings.gpus > 0 ? settings.gpus : settings.cpus};
    for (const auto& [key, generation] : m_wishes->pilots) {
        if (!m_links.contains(key)) {
            const PilotFolder folder = m_folder.pilot(key);
            shareInstallations(folder.state(), m_folder);
            m_links.try_emplace(key, key, folder, promised, m_keys);
        }
        m_links.at(key).tend(m_roster, silence < masterLate ? std::optional(m_hello) : std::nullopt, m_send);
    }
    if (const auto report = m_roster.tend()) {
        m_send(*report);
    }
}

void Gateway::watchWith(Poller& poller) const {
    if (!m_links.empty()) {
        poller.add(m_roster.descriptor());
    }
    std::ranges::for_each(m_links, [&](const auto& entry) { entry.second.watchWith(poller); });
}

void Gateway::uninstall() {
    m_links.clear();
    m_roster.cancelAll();
    for (const auto& entry : std::vector(fs::directory_iterator(m_folder.root), {})) {
        if (entry.is_directory() && fs::exists(entry.path() / "keeper")) {
            removeAllButCheckpoints(entry);
        } else {
            removeTree(entry);
        }
    }
    std::error_code hasCheckpoints;
    fs::remove(m_folder.root, hasCheckpoints);
}

} // namespace thresher
