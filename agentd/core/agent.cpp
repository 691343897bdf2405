#include "agentd/core/agent.h"

#include "agentd/runs/journal_mending.h"
#include "common/base/invariant.h"
#include "common/os/log.h"
#include "common/serial/packing.h"

#include <algorithm>

namespace thresher {
namespace {

/// How much of a journal may be unacknowledged, which bounds the memory that a backlog takes on both sides.
constexpr std::int64_t window = std::int64_t{4} << 20U;
/// The same for all journals together. Past it, only runs that are still going are sent.
constexpr std::int64_t commonWindow = std::int64_t{8} << 20U;
/// The same for their number, since a link holds only so many messages, however small.
constexpr std::size_t mostJournalsUnderWay = 1024;

} // namespace

Message Agent::objectionTo(const wire::Hello& hello) const {
    if (hello.protocol != wire::protocolVersion) {
        return {"link.other_protocol", {{"ours", hello.protocol}, {"theirs", wire::protocolVersion}}};
    }
    std::optional<Owner> owner;
    if (Message unknown = errorOf([&] { owner = m_machine.ownership.owner(); })) {
        return unknown;
    }
    if (owner && owner->workspace != hello.workspace) {
        return {"agent.other_workspace"};
    }
    return owner && owner->epoch > hello.epoch ? Message{"agent.older_epoch"} : Message{};
}

void Agent::receive(const wire::ToAgent& message) {
    const auto* plan = std::get_if<wire::UpdatePlan>(&message);
    if (plan != nullptr && plan->welcome == m_welcomes && !m_loneScheduler) {
        m_isLed = true;
        m_welcomePatience = longestSilence;
    }
    if (m_isLed) {
        m_masterDue = m_machine.clock.steadyTime() + longestSilence;
    }
    // Any other command was decided without knowing what has been done here since.
    if (m_isLed || std::holds_alternative<wire::Hello>(message) || std::holds_alternative<wire::Ping>(message) ||
        std::holds_alternative<wire::StopAgent>(message)) {
        // The last two are for a Gateway.
        std::visit(Overloaded{[this](const auto& body) { handle(body); }, [](const wire::WantJobs& /*body*/) {},
                              [](const wire::Relayed& /*body*/) {}},
                   message);
    }
    if (m_loneScheduler) {
        welcome();
    }
}

void Agent::tend() {
    confirmPlan();
    if (!m_loneScheduler && !m_isStopping && m_planFile.isUsable() && m_machine.clock.steadyTime() >= m_masterDue) {
        m_isLed = false;
        unfollowAll();
        m_waiting.clear();
        m_loneScheduler.emplace(m_planFile, m_machine);
    }
    if (m_loneScheduler) {
        m_loneScheduler->tend();
    }
}

void Agent::onFitted(const sampling::Fitted& fitted) {
    if (m_loneScheduler) {
        m_loneScheduler->onFitted(fitted);
    }
}

void Agent::onJournalGrew(const RunId& run) {
    if (m_loneScheduler) {
        m_loneScheduler->onJournalGrew(run);
    }
    sendJournal(run);
}

void Agent::sendJournal(const RunId& run) {
    const auto found = m_cursors.find(run);
    while (found != m_cursors.end() && found->second.underWay() < window) {
        if (isCongested() && std::ranges::count(m_machine.runs.seats(), run, &Seat::run) == 0) {
            m_heldBack.insert(run);
            return;
        }
        JournalSlice slice = readMendedJournal(m_machine, run, found->second.sent);
        if (slice.records.empty()) {
            return;
        }
        // The slot's next trial must be placed by the room that this run has left on the disk.
        if (static const Bytes vacated(pack(Record(VacatedRecord{}))); std::ranges::count(slice.records, vacated) > 0) {
            m_send(m_machine.host.report());
        }
        m_journalsUnderWay.insert(run);
        m_underWay += slice.end - found->second.sent;
        m_send(wire::Batch{run, std::exchange(found->second.sent, slice.end), slice.end, std::move(slice.records)});
    }
}

bool Agent::isCongested() const {
    return m_underWay >= commonWindow || m_journalsUnderWay.size() >= mostJournalsUnderWay;
}

void Agent::sendHeldBack() {
    while (!m_heldBack.empty() && !isCongested()) {
        sendJournal(m_heldBack.extract(m_heldBack.begin()).value());
    }
}

void Agent::unfollow(const RunId& run) {
    m_journalsUnderWay.erase(run);
    if (const auto cursor = m_cursors.extract(run)) {
        m_underWay -= cursor.mapped().underWay();
    }
    invariant(!m_cursors.empty() || m_underWay == 0, "only followed journals have bytes under way");
}

void Agent::unfollowAll() {
    m_cursors.clear();
    m_heldBack.clear();
    m_journalsUnderWay.clear();
    m_underWay = 0;
}

void Agent::handle(const wire::Hello& hello) {
    if (const Owner owner{hello.workspace, hello.epoch}; m_machine.ownership.owner() != owner) {
        m_machine.ownership.setOwner(owner);
    }
    if (hello.environment) {
        m_machine.host.setEnvironment(*hello.environment);
    }
    welcome();
}

void Agent::welcome() {
    m_loneScheduler.reset();
    m_isLed = false;
    m_unconfirmedPlan.reset();
    unfollowAll();
    m_waiting.clear();
    m_fetching.clear();
    // A long report on a slow link gets more time at each try.
    m_masterDue = m_machine.clock.steadyTime() + m_welcomePatience;
    m_welcomePatience = std::min(2 * m_welcomePatience, 12 * longestSilence);
    const std::int64_t epoch = m_machine.ownership.owner().value_or(Owner{}).epoch;
    const bool isNewEpoch = epoch > std::max<std::int64_t>(1, m_planFile.setup().epoch);
    if (m_planFile.damage() == away::PlanDamage::Lossy) {
        m_planFile.recoverRuns(m_machine.runs);
    }
    const away::Report report{m_planFile.setup().grant, m_planFile.changes(isNewEpoch),
                              isNewEpoch ? std::optional(m_machine.files.checkpoints()) : std::nullopt,
                              m_planFile.damage()};
    m_send(wire::Welcome{m_machine.host.slots(), m_machine.runs.ids(), m_machine.host.ownSlots(),
                         m_machine.host.facts(), m_machine.host.report(), ++m_welcomes, Bytes(pack(report)),
                         m_machine.files.belongings()});
}

void Agent::handle(const wire::UpdatePlan& request) {
    if (request.welcome) {
        // First, since the master may give their names to other runs, and only the old plan tells them apart.
        for (const RunId& run : m_planFile.runsVoidedBy(request.update.view())) {
            handle(wire::ForgetRun{run});
        }
    }
    m_planFile.take(request.update.view(), request.welcome.has_value());
    m_unconfirmedPlan = request.version;
    confirmPlan();
    for (const auto& [id, plan] : m_planFile.plans()) {
        obtain(plan.terms.spec.snapshot);
    }
}

void Agent::confirmPlan() {
    if (m_isLed && m_planFile.mend() && m_unconfirmedPlan) {
        m_send(wire::PlanHeld{*std::exchange(m_unconfirmedPlan, {})});
    }
}

void Agent::handle(const wire::Ping& ping) {
    if (m_isLed) {
        m_masterDue += ping.rest;
    }
    m_send(wire::Pong{});
}

void Agent::handle(const wire::EnsureRun& ensure) {
    const RunId& run = ensure.spec.id;
    if (m_machine.runs.has(run)) {
        // A second order on one connection must not rewind: batches that are cut anew would never fit the master's
        // position.
        m_cursors.try_emplace(run, JournalCursor{ensure.position, ensure.position});
        handle(wire::SteerRun{run, ensure.directive});
        sendJournal(run);
        sendHeldBack();
    } else if (ensure.position > 0 || ensure.directive.stop != Directive::Stop::No) {
        m_send(wire::RunGone{.run = run});
    } else if (!m_isStopping) {
        m_waiting[run] = ensure;
        if (obtain(ensure.spec.snapshot)) {
            launchWaiting(ensure.spec.snapshot, {});
        }
    }
}

void Agent::handle(const wire::SteerRun& steer) {
    if (const auto waiting = m_waiting.extract(steer.run)) {
        handle(wire::EnsureRun{waiting.mapped().spec, steer.directive});
    } else if (!m_isStopping) {
        m_machine.runs.steer(steer.run, steer.directive);
    }
}

void Agent::handle(const wire::Acknowledge& acknowledge) {
    if (const auto found = m_cursors.find(acknowledge.run); found != m_cursors.end()) {
        const bool wasFull = found->second.underWay() >= window;
        m_underWay -= acknowledge.position - std::exchange(found->second.acknowledged, acknowledge.position);
        if (found->second.underWay() == 0) {
            m_journalsUnderWay.erase(acknowledge.run);
        }
        if (wasFull) {
            sendJournal(acknowledge.run);
        }
        sendHeldBack();
        m_machine.runs.trimJournal(acknowledge.run, acknowledge.position);
    }
}

void Agent::handle(const wire::ForgetRun& forget) {
    unfollow(forget.run);
    m_waiting.erase(forget.run);
    m_machine.runs.forget(forget.run);
    sendHeldBack();
}

void Agent::handle(const wire::SnapshotChunk& chunk) {
    const Message error = errorOf([&] { m_machine.files.addSnapshotChunk(chunk); });
    if (!error && !chunk.bytes.empty()) {
        m_send(wire::FetchSnapshot{chunk.snapshot, chunk.index + 1});
    } else if (error || !m_machine.files.isUnpacking(chunk.snapshot)) {
        m_fetching.erase(chunk.snapshot);
        launchWaiting(chunk.snapshot, error);
    }
}

void Agent::onUnpacked(const std::string& snapshot, const Message& error) {
    const bool wasFetched = m_fetching.erase(snapshot) > 0;
    if (error && !wasFetched && m_isLed) {
        obtain(snapshot);
    } else {
        launchWaiting(snapshot, error);
    }
}

bool Agent::obtain(const std::string& snapshot) {
    if (m_fetching.contains(snapshot)) {
        return false;
    }
    if (m_machine.files.hasSnapshot(snapshot)) {
        return true;
    }
    if (!m_machine.files.isUnpacking(snapshot)) {
        m_fetching.insert(snapshot);
        m_send(wire::FetchSnapshot{snapshot, 0});
    }
    return false;
}

void Agent::handle(const wire::ReadCheckpoint& request) {
    wire::CheckpointChunk chunk{.ticket = request.ticket};
    noteFileFailure(chunk, [&] { chunk.bytes = Bytes(m_machine.files.readCheckpoint(request)); });
    m_send(std::move(chunk));
}

void Agent::handle(const wire::DeleteCheckpoint& request) {
    m_machine.files.deleteCheckpoint(request);
    m_send(wire::CheckpointDeleted{request.uuid});
}

void Agent::handle(const wire::DropBelongings& request) {
    m_planFile.markToRewrite();
    m_machine.files.drop(request.unused);
}

void Agent::handle(const wire::SetCpuSlots& request) {
    m_machine.host.setCpuSlots(request.count);
}

void Agent::handle(const wire::StopAgent& request) {
    m_isUninstalling = request.uninstalls;
    m_isStopping = true;
    m_loneScheduler.reset();
    m_waiting.clear();
    for (const RunId& run : m_machine.runs.ids()) {
        m_machine.runs.steer(run, {.stop = Directive::Stop::Kill});
    }
}

void Agent::handle(const wire::OfferFiles& offer) {
    wire::FilesHeld held{.ticket = offer.ticket};
    noteFileFailure(held, [&] { held = m_machine.files.offerFiles(offer); });
    m_send(held);
}

void Agent::handle(const wire::WriteFiles& write) {
    wire::FilesHeld held{.ticket = write.ticket};
    noteFileFailure(held, [&] { held = m_machine.files.writeFiles(write); });
    m_send(held);
}

void Agent::handle(const wire::Configure& request) {
    m_machine.host.configure(request.settings);
}

void Agent::handle(const wire::Examine& /*request*/) {
    m_machine.host.examine();
}

void Agent::launch(const wire::EnsureRun& ensure) {
    invariant(!m_loneScheduler, "the master starts no run while the agent acts alone");
    try {
        m_machine.launcher.launch(ensure.spec, ensure.directive);
        unfollow(ensure.spec.id);
        m_cursors[ensure.spec.id] = {};
    } catch (const Declined& declined) {
        // First, so that the master does not send the trial straight back.
        m_send(m_machine.host.report());
        m_send(wire::RunGone{ensure.spec.id, declined.reason(), declined.message()});
    } catch (const std::exception& error) {
        m_send(wire::RunGone{ensure.spec.id, wire::RunGone::Reason::CannotStart, messageOf(error)});
    }
}

void Agent::launchWaiting(const std::string& snapshot, const Message& error) {
    const HostReport report = error ? m_machine.host.report() : HostReport{};
    if (report.diskProblem) {
        m_send(report);
    }
    for (auto& [run, ensure] : std::exchange(m_waiting, {})) {
        if (ensure.spec.snapshot != snapshot) {
            m_waiting[run] = std::move(ensure);
        } else if (report.diskProblem) {
            m_send(wire::RunGone{run, wire::RunGone::Reason::HostTrouble, report.diskProblem});
        } else if (error) {
            m_send(wire::RunGone{run, wire::RunGone::Reason::CannotStart, error});
        } else {
            launch(ensure);
        }
    }
}

} // namespace thresher
