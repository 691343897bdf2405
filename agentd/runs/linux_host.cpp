#include "agentd/runs/linux_host.h"

#include "agentd/host/installation.h"
#include "common/os/crypto.h"
#include "common/os/log.h"
#include "common/os/places.h"
#include "common/os/process.h"

namespace thresher {
namespace {

std::string agentIdOf(const fs::path& state, bool isPilot) {
    return Sha256().add(isPilot ? "" : hostName()).add(state.string()).hex().substr(0, 12) + ".";
}

/// Empty on a disk that is too full to keep one.
std::string lastingIdOf(const fs::path& state) {
    std::string id;
    logIfFails("Keeping the agent's id", [&] {
        if (fs::exists(state / "id") && !isUuid(readFile(state / "id"))) {
            logWarning("Writing " + (state / "id").string() + " anew: it was damaged");
            fs::remove(state / "id");
        }
        if (!fs::exists(state / "id")) {
            writeFileDurably(state / "id", randomUuid());
        }
        id = readFile(state / "id");
    });
    return id;
}

} // namespace

LinuxHost::LinuxHost(const fs::path& state, Options options, SupervisedRuns& runs, LookSchedule& looks)
    : m_state(state), m_runs(runs), m_looks(looks), m_agentId(agentIdOf(state, options.isPilot)),
      m_facts{randomUuid(), lastingIdOf(state), buildName(state), state, std::move(options.ownSettings),
              hostName(),   systemName()},
      m_watch(state, m_agentId), m_ownDevices(std::move(options.devices).value_or(m_watch.devices())), m_setup(state) {}

void LinuxHost::park(wire::Slots promised) {
    m_devices = m_ownDevices = Devices(promised);
    m_watch.ignoreGpus();
    m_watch.close({"batch.no_job"});
}

void LinuxHost::limitCores(int cores) {
    m_ownDevices.limitCores(cores);
    m_devices.limitCores(cores);
}

void LinuxHost::close(Message why) {
    m_watch.close(std::move(why));
    m_looks.lookAtOnce();
}

const HostReport& LinuxHost::look(bool probesDisk) {
    const bool suspectsDisk = m_looks.suspectsDisk();
    m_looks.noteLook();
    const HostReport& report = m_watch.look(m_runs.liveRuns(), cooldown(), suspectsDisk || probesDisk);
    if (const wire::Slots found = m_watch.devices().slots(); found.kind == SlotKind::Gpu) {
        m_ownDevices.followGpuCount(found.count);
        m_devices.followGpuCount(found.count);
    }
    for (const auto& [run, cause] : m_watch.strays()) {
        m_runs.condemn(run, cause);
    }
    m_runs.tellOfGpus(report.gpus);
    for (const GpuStatus& gpu : report.gpus) {
        if (gpu.isReclaimed) {
            m_runs.evictFrom(gpu.uuid);
        }
    }
    return report;
}

std::vector<wire::ToMaster> LinuxHost::news(bool mayStartRuns) {
    std::vector<wire::ToMaster> messages;
    const bool hasRuns = m_runs.hasLiveRuns();
    if ((mayStartRuns || hasRuns) && m_looks.isDue(hasRuns || lastReport().diskProblem, cooldown())) {
        messages.emplace_back(look(false));
    }
    if (auto findings = m_examination ? m_examination->findings() : std::nullopt) {
        messages.emplace_back(wire::Findings{std::move(*findings)});
        m_examination.reset();
    }
    return messages;
}

void LinuxHost::watchWith(Poller& poller) const {
    if (m_examination) {
        poller.add(m_examination->descriptor());
    }
}

void LinuxHost::examine() {
    look(true);
    m_examination.emplace(m_state, m_watch, m_setup, m_environment);
}

void LinuxHost::notify(Notice notice) {
    notice.sender = m_facts.host;
    notice.text = {"notice.from_agent", {{"agent", notice.sender}, {"text", notice.text}}};
    postNotice(notice, m_setup.environment(m_environment, {}), m_state / "agent.log");
}

} // namespace thresher
