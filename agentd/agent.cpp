#include "agentd/agent.h"

#include <algorithm>

namespace thresher {
namespace {

/// How much of a journal may be unacknowledged, which bounds the memory that a backlog takes on both sides.
constexpr std::int64_t window = std::int64_t{4} << 20U;

} // namespace

Message Agent::objectionTo(const wire::Hello& hello) const {
    if (hello.protocol != wire::protocolVersion) {
        return {"link.other_protocol", {{"ours", hello.protocol}, {"theirs", wire::protocolVersion}}};
    }
    if (hello.revision < wire::protocolRevision) {
        return {"link.other_protocol",
                {{"ours", hello.protocol}, {"theirs", "1." + std::to_string(wire::protocolRevision)}}};
    }
    const auto owner = m_machine.owner();
    if (owner && owner->workspace != hello.workspace) {
        return {"agent.other_workspace"};
    }
    return owner && owner->epoch > hello.epoch ? Message{"agent.older_epoch"} : Message{};
}

void Agent::receive(const wire::ToAgent& message) {
    std::visit([this](const auto& body) { handle(body); }, message);
}

void Agent::onJournalGrew(const RunId& run) {
    const auto found = m_followers.find(run);
    while (found != m_followers.end() && found->second.sent - found->second.acknowledged < window) {
        JournalSlice slice = m_machine.readJournal(run, found->second.sent);
        if (slice.records.empty()) {
            return;
        }
        m_send(wire::Batch{run, std::exchange(found->second.sent, slice.end), slice.end, std::move(slice.records)});
    }
}

void Agent::handle(const wire::Hello& hello) {
    if (const Owner owner{hello.workspace, hello.epoch}; m_machine.owner() != owner) {
        m_machine.setOwner(owner);
    }
    if (hello.environment) {
        m_machine.setEnvironment(*hello.environment);
    }
    m_followers.clear();
    m_waiting.clear();
    m_fetching.clear();
    m_send(wire::Welcome{m_machine.slots(), m_machine.runs(), m_machine.ownSlots(), wire::protocolRevision,
                         m_machine.facts(), m_machine.report()});
}

void Agent::handle(const wire::Ping& /*ping*/) {
    m_send(wire::Pong{});
}

void Agent::handle(const wire::EnsureRun& ensure) {
    const RunId& run = ensure.spec.id;
    if (std::ranges::count(m_machine.runs(), run) > 0) {
        m_followers[run] = {ensure.position, ensure.position};
        handle(wire::SteerRun{run, ensure.directive});
        onJournalGrew(run);
    } else if (ensure.position > 0 || ensure.directive.stop != Directive::Stop::No) {
        m_send(wire::RunGone{.run = run});
    } else if (!m_isStopping) {
        m_waiting[run] = ensure;
        if (m_machine.hasSnapshot(ensure.spec.snapshot)) {
            launchWaiting(ensure.spec.snapshot, {});
        } else if (m_fetching.insert(ensure.spec.snapshot).second) {
            m_send(wire::FetchSnapshot{ensure.spec.snapshot, 0});
        }
    }
}

void Agent::handle(const wire::SteerRun& steer) {
    if (const auto waiting = m_waiting.extract(steer.run)) {
        handle(wire::EnsureRun{waiting.mapped().spec, steer.directive});
    } else if (!m_isStopping) {
        m_machine.steer(steer.run, steer.directive);
    }
}

void Agent::handle(const wire::Acknowledge& acknowledge) {
    if (const auto found = m_followers.find(acknowledge.run); found != m_followers.end()) {
        const bool wasHeldBack = found->second.sent - found->second.acknowledged >= window;
        found->second.acknowledged = acknowledge.position;
        if (wasHeldBack) {
            onJournalGrew(acknowledge.run);
        }
        m_machine.trimJournal(acknowledge.run, acknowledge.position);
    }
}

void Agent::handle(const wire::ForgetRun& forget) {
    m_followers.erase(forget.run);
    m_waiting.erase(forget.run);
    m_machine.forget(forget.run);
}

void Agent::handle(const wire::SnapshotChunk& chunk) {
    const Message error = errorOf([&] { m_machine.addSnapshotChunk(chunk); });
    if (!error && !chunk.bytes.empty()) {
        m_send(wire::FetchSnapshot{chunk.snapshot, chunk.index + 1});
        return;
    }
    m_fetching.erase(chunk.snapshot);
    launchWaiting(chunk.snapshot, error);
}

void Agent::handle(const wire::ReadCheckpoint& request) {
    wire::CheckpointChunk chunk{.ticket = request.ticket};
    chunk.error = errorOf([&] { chunk.bytes = Bytes(m_machine.readCheckpoint(request)); });
    m_send(std::move(chunk));
}

void Agent::handle(const wire::DeleteCheckpoint& request) {
    m_machine.deleteCheckpoint(request.uuid, request.sharedFolder);
    m_send(wire::CheckpointDeleted{request.uuid});
}

void Agent::handle(const wire::SetCpuSlots& request) {
    m_machine.setCpuSlots(request.count);
}

void Agent::handle(const wire::StopAgent& request) {
    m_isUninstalling = request.uninstalls;
    m_isStopping = true;
    m_waiting.clear();
    for (const RunId& run : m_machine.runs()) {
        m_machine.steer(run, {.stop = Directive::Stop::Kill});
    }
}

void Agent::handle(const wire::OfferFiles& offer) {
    wire::FilesHeld held{.ticket = offer.ticket};
    held.error = errorOf([&] { held = m_machine.offerFiles(offer); });
    m_send(held);
}

void Agent::handle(const wire::WriteFiles& write) {
    wire::FilesHeld held{.ticket = write.ticket};
    held.error = errorOf([&] { held = m_machine.writeFiles(write); });
    m_send(held);
}

void Agent::handle(const wire::Configure& request) {
    m_machine.configure(request.settings);
}

void Agent::handle(const wire::Examine& /*request*/) {
    m_machine.examine();
}

void Agent::launch(const wire::EnsureRun& ensure) {
    try {
        m_machine.launch(ensure.spec, ensure.directive);
        m_followers[ensure.spec.id] = {};
    } catch (const Declined& declined) {
        // First, so that the master does not send the trial straight back.
        m_send(m_machine.report());
        m_send(wire::RunGone{ensure.spec.id, declined.message(), true});
    } catch (const std::exception& error) {
        m_send(wire::RunGone{ensure.spec.id, messageOf(error)});
    }
}

void Agent::launchWaiting(const std::string& snapshot, const Message& error) {
    const HostReport report = error ? m_machine.report() : HostReport{};
    if (report.diskProblem) {
        m_send(report);
    }
    for (auto& [run, ensure] : std::exchange(m_waiting, {})) {
        if (ensure.spec.snapshot != snapshot) {
            m_waiting[run] = std::move(ensure);
        } else if (error) {
            m_send(report.diskProblem ? wire::RunGone{run, report.diskProblem, true} : wire::RunGone{run, error});
        } else {
            launch(ensure);
        }
    }
}

} // namespace thresher
