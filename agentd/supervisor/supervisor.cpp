#include "agentd/supervisor/supervisor.h"

#include "agentd/containers/ending.h"
#include "agentd/host/disk.h"
#include "agentd/host/process_table.h"
#include "agentd/storage/outputs/resuming.h"
#include "agentd/storage/unpacked_code.h"
#include "agentd/supervisor/connection.h"
#include "agentd/supervisor/folder_moves.h"
#include "agentd/supervisor/inherited_files.h"
#include "agentd/supervisor/run_secrets.h"
#include "agentd/supervisor/run_sockets.h"
#include "agentd/supervisor/worker_start.h"
#include "common/os/clock.h"
#include "common/os/crypto.h"
#include "common/wire/state_file.h"

#include <algorithm>
#include <csignal>
#include <list>

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

namespace thresher {
namespace {

constexpr Millis ringInterval = 5;
/// A worker that waits for a verdict writes little, and may wait for long.
constexpr Millis ringIntervalWhileWaiting = 100;

const Waker& childSignal() {
    static const Waker waker;
    std::ignore = std::signal(SIGCHLD, [](int) { waker.wake(); });
    return waker;
}

/// The `shared_fs` folder, if there is one and it can be written to here.
CheckpointStore storeFor(const Launch& launch, Recorder& recorder) {
    if (!launch.spec.sharedFolder.empty()) {
        const CheckpointStore shared(expandHome(launch.spec.sharedFolder), launch.agentId);
        const Message error = errorOf([&] { shared.prepare(); });
        if (!error) {
            return shared;
        }
        recorder.write(NoteRecord{wallClock(), {"checkpoint.not_shared", {{"cause", error}}}});
    }
    return CheckpointStore(launch.checkpoints);
}

ExitRecord exitWithoutStart(const Message& cause) {
    return {.outcome = ExitRecord::Outcome::Interrupted,
            .cause = {"run.called_off", {{"cause", cause}}},
            .kind = exit_cause::CalledOff{}};
}

class Supervisor {
public:
    Supervisor(const Launch& launch, RunState& run, const Waker& stop)
        : m_folder(run.folder), m_launch(launch), m_run(run), m_stop(stop) {}

    ExitRecord runToEnd() { return m_moves.explain(runWorker()); }

    /// A run that has resumed with outputs hands them on, changed or not.
    [[nodiscard]] bool leavesOutputs() const {
        return m_tree && (!m_launch.spec.outputs.empty() || !m_run.baseline.holdsAll());
    }

private:
    ExitRecord runWorker() {
        using enum ExitRecord::Outcome;
        try {
            start();
        } catch (const CannotExecute& error) {
            return {.outcome = CannotStart,
                    .cause = error.message(),
                    .kind = kindOfFailedStart(m_launch.spec.command.front())};
        } catch (const BadCheckpoint& error) {
            return exitOfBadCheckpoint(error.message());
        } catch (const DamagedCode& error) {
            return exitWithoutStart(error.message());
        } catch (const std::exception& error) {
            return exitOfFailedSetUp(messageOf(error));
        }
        for (bool hasEnded = !m_tree; !hasEnded;) {
            waitForWork();
            // Looked at first, so that the last round collects all that the processes left.
            hasEnded = m_tree->tend();
            collectOutput();
            serveConnections();
            hasEnded = hasEnded && std::ranges::none_of(m_connections, &Connection::isSealing);
            if (!hasEnded) {
                watchForStall();
            }
            if (!hasEnded && (m_stalledFor || mustEnd())) {
                m_tree->terminate();
            }
            announceRecords();
        }
        m_run.recorder.endOutput();
        m_run.media.finish(m_run.recorder);
        if (const Message error = endContainers(m_folder)) {
            m_run.recorder.write(NoteRecord{wallClock(), error});
        }
        if (const Message& cause = m_run.observations.wrongArgument()) {
            return {.outcome = Crashed, .cause = cause};
        }
        if (wasStopped()) {
            return {.outcome = Lost, .cause = {"run.supervisor_stopped"}};
        }
        if (!m_tree) {
            return exitWithoutStart({});
        }
        if (m_stalledFor && m_tree->wasInterrupted()) {
            return {.outcome = Crashed, .cause = {"run.stalled", {{"seconds", *m_stalledFor}}}};
        }
        const ExitRecord exit = m_run.postMortem.explain(
            m_run.control.describeExit(m_tree->status(), m_tree->wasInterrupted(), m_run.recorder.lastWords()),
            m_tree->status(), m_run.recorder.lastLines());
        const bool mayBuildEnvironment = m_launch.environmentCache.empty() && m_launch.spec.tracking.socket.empty();
        return mayBuildEnvironment ? withOfferOfEnvironment(exit) : exit;
    }

    [[nodiscard]] ExitRecord exitOfBadCheckpoint(const Message& error) const {
        const RunSpec& spec = m_launch.spec;
        // A share that has gone away while it was read says nothing of the checkpoint.
        if (const Message away =
                CheckpointStore::absentShare(spec.checkpoint, spec.resumeFolder, m_launch.checkpoints)) {
            return exitWithoutStart(away);
        }
        return {.outcome = ExitRecord::Outcome::Interrupted, .cause = error, .kind = exit_cause::DamagedStart{}};
    }

    [[nodiscard]] ExitRecord exitOfFailedSetUp(const Message& error) const {
        using enum ExitRecord::Outcome;
        if (const Message disk = error.code == "file.error" ? diskProblem(m_folder.root) : Message{}) {
            return {.outcome = Lost, .cause = {"run.disk_full", {{"cause", disk}}}, .kind = exit_cause::DiskFull{}};
        }
        return {.outcome = CannotStart, .cause = error};
    }

    /// Starts nothing if the run is called off while its hosts meet, or while its checkpoint is read.
    void start() {
        m_sockets.openForWorkers();
        if (!m_launch.spec.gang) {
            startCommand(rendezvousOnOneHost(), toHex(randomBytes(32)));
            return;
        }
        const Meeting meeting(*m_launch.spec.gang, m_launch.interface);
        if (m_run.isChief) {
            m_run.recorder.write(MeetingRecord{meeting.port(), meeting.secret()});
        }
        Rendezvous rendezvous;
        if (serveDuring([&](const std::stop_token& stop) { rendezvous = meeting.hold(stop); })) {
            startCommand(rendezvous, meeting.secret());
        }
    }

    /// Does the work on a thread, and throws what it throws. False if the run is called off meanwhile.
    bool serveDuring(const std::function<void(const std::stop_token&)>& work) {
        std::packaged_task<void(const std::stop_token&)> task(work);
        std::future<void> done = task.get_future();
        const std::jthread thread([&](const std::stop_token& stop) {
            task(stop);
            m_run.waker.wake();
        });
        while (done.wait_for(std::chrono::seconds(0)) != std::future_status::ready) {
            if (m_wasStopped || m_run.control.shouldPreempt()) {
                return false;
            }
            waitForWork();
            serveConnections();
            announceRecords();
        }
        done.get();
        return true;
    }

    void startCommand(const Rendezvous& rendezvous, const std::string& secret) {
        const RunSpec& spec = m_launch.spec;
        const auto verify = [&](const std::stop_token& stop) {
            CheckpointStore::holding(spec.checkpoint, spec.resumeFolder, m_launch.checkpoints)
                .verify(spec.checkpoint, spec.checkpointFiles, stop);
        };
        if (!spec.checkpoint.empty() && !serveDuring(verify)) {
            return;
        }
        const auto inherit = [&](const std::stop_token& stop) { copyInheritance(m_folder, m_launch, stop); };
        if (!spec.inheritance.all().empty() && !serveDuring(inherit)) {
            return;
        }
        m_run.startedFrom = spec.checkpoint;
        makeWorkingCopy(m_folder, m_launch);
        m_run.baseline.addAllOwn();
        if (const Message lack = m_launch.spec.outputs.empty() ? Message{} : restoreOutputs(m_folder, m_launch)) {
            m_run.recorder.write(WarningRecord{wallClock(), lack});
        }
        m_tree = startWorker(m_folder, m_launch, rendezvous, secret);
        if (m_run.isChief) {
            m_run.usage.start(m_launch.runtime.empty() ? "" : markAssignment(m_launch.variables.at(markVariable)));
        }
        m_run.stall.restartTimer(steadyClock());
    }

    /// A batch system or a shutdown signals all processes, one after another, and the worker may be the first.
    bool wasStopped() {
        if (!m_wasStopped && m_tree && !m_tree->wasInterrupted() && endingSignal(m_tree->status()) == SIGTERM) {
            pollfd source{m_stop.descriptor(), POLLIN, 0};
            ::poll(&source, 1, 200);
            m_wasStopped = m_stop.take();
        }
        return m_wasStopped;
    }

    [[nodiscard]] bool mustEnd() const {
        return m_wasStopped || m_moves.mustEnd() || m_run.control.terminateAt().value_or(INT64_MAX) <= steadyClock();
    }

    void watchForStall() {
        const Millis now = steadyClock();
        if (std::exchange(m_owedAnswer, std::ranges::any_of(m_connections, &Connection::isOwedAnswer)) ||
            m_owedAnswer) {
            m_run.stall.restartTimer(now);
        }
        const bool isStalled = m_run.stall.flagAt().value_or(INT64_MAX) <= now;
        if (std::exchange(m_isFlagged, isStalled) != isStalled) {
            m_run.recorder.write(StallRecord{isStalled ? m_run.stall.secondsSilent(now) : 0});
        }
        if (!m_tree->due() && m_run.stall.endAt().value_or(INT64_MAX) <= now) {
            m_stalledFor = m_run.stall.secondsSilent(now);
        }
    }

    void announceRecords() {
        if (m_run.recorder.flushIfDue()) {
            std::ranges::for_each(m_connections, &Connection::announceRecords);
        }
    }

    void waitForWork() {
        std::vector<pollfd> sources;
        for (const int fd : {m_run.waker.descriptor(), m_stop.descriptor(), m_tree ? m_tree->outputs()[0].get() : -1,
                             m_tree ? m_tree->outputs()[1].get() : -1}) {
            sources.push_back({fd, POLLIN, 0});
        }
        for (const int fd : m_sockets.descriptors()) {
            sources.push_back({fd, POLLIN, 0});
        }
        const Millis now = steadyClock();
        Millis until = now + 1000;
        for (const Connection& connection : m_connections) {
            const auto events = static_cast<short>(connection.hasUnsent() ? POLLIN | POLLOUT : POLLIN);
            sources.push_back({connection.isClosed() ? -1 : connection.descriptor(), events, 0});
            until = connection.hasRing() ? now + (m_owedAnswer ? ringIntervalWhileWaiting : ringInterval) : until;
        }
        for (const auto& due : {m_run.recorder.due(), m_run.media.due(),
                                m_tree && m_tree->due() ? m_tree->due() : m_run.control.terminateAt()}) {
            until = std::min(until, due.value_or(until));
        }
        ::poll(sources.data(), sources.size(), static_cast<int>(std::max<Millis>(0, until - now)));
        std::ignore = m_run.waker.take();
        m_wasStopped = m_stop.take() || m_wasStopped;
    }

    void collectOutput() {
        for (const LogStream stream : {LogStream::Output, LogStream::Error}) {
            Descriptor& pipe = m_tree->outputs().at(static_cast<std::size_t>(stream));
            const auto count = pipe ? ::read(pipe.get(), m_buffer->data(), m_buffer->size()) : -1;
            if (count > 0) {
                m_run.recorder.addOutput(stream, {m_buffer->data(), static_cast<std::size_t>(count)});
                // Output is the only sign of life that a plain script gives.
                if (!m_run.control.hasWorker()) {
                    m_run.stall.restartTimer(steadyClock());
                }
            } else if (count == 0) {
                pipe = {};
            }
        }
    }

    void serveConnections() {
        for (const int listener : m_sockets.descriptors()) {
            while (auto socket = LineSocket::accept(listener)) {
                m_connections.emplace_back(std::move(*socket), m_run);
            }
        }
        // In this order, a request follows every report that was made before it.
        std::ranges::for_each(m_connections, &Connection::receive);
        std::ranges::for_each(m_connections, &Connection::drainRing);
        m_moves.follow();
        if (const Message failure = m_sockets.tend(m_moves.state())) {
            m_run.recorder.write(NoteRecord{wallClock(), failure});
        }
        m_run.media.tend(m_run.recorder);
        m_run.usage.tend(m_run.recorder);
        // Twice, because a directive on a later connection may be what an earlier one waits for.
        std::ranges::for_each(m_connections, &Connection::answer);
        std::ranges::for_each(m_connections, &Connection::answer);
        m_connections.remove_if([](const Connection& peer) { return peer.isClosed() && !peer.isSealing(); });
    }

    const RunFolder& m_folder;
    const Launch& m_launch;
    RunState& m_run;
    const Waker& m_stop;
    FolderMoves m_moves{m_run, m_launch};
    RunSockets m_sockets{m_moves.state(), m_run.id, m_launch.variables.at("THRESHER_SOCKET")};
    std::optional<ProcessTree> m_tree;
    bool m_wasStopped = false;
    bool m_owedAnswer = false;
    bool m_isFlagged = false;
    std::optional<std::int64_t> m_stalledFor;
    std::list<Connection> m_connections;
    /// As large as a pipe can be made, so that one read empties it.
    using Buffer = std::array<char, std::size_t{1} << 20U>;
    std::unique_ptr<Buffer> m_buffer = std::make_unique_for_overwrite<Buffer>();
};

} // namespace

void supervise(const RunFolder& folder) {
    const Waker& stop = stopSignal();
    const auto launch = readState<Launch>(folder.launch());
    markThisProcess(markAssignment(launch.variables.at(markVariable)));
    const RunSpec& spec = launch.spec;
    for (int claim = 0; claim < launch.claims; ++claim) {
        ::fcntl(firstInheritedClaim + claim, F_SETFD, FD_CLOEXEC);
    }
    const Secrets secrets = secretsOfRun(launch);
    Recorder recorder(folder.journal(), spec.logLimit, secrets);
    const CheckpointStore store = storeFor(launch, recorder);
    RunState run{
        spec.id,
        std::move(recorder),
        RunControl(spec),
        store,
        childSignal(),
        StallWatch(spec, steadyClock()),
        PostMortem(store.root()),
        {CheckpointStore::holding(spec.checkpoint, spec.resumeFolder, launch.checkpoints),
         CheckpointStore(launch.checkpoints)},
        !spec.gang || spec.gang->rank == 0,
        spec.metadata,
        folder,
        Observations(spec, secrets),
        MediaKeeper(spec.id, folder.mediaInbox(), CheckpointStore(launch.checkpoints), secrets, childSignal())};
    run.control.steer(launch.directive, steadyClock());
    for (const std::string& uuid : spec.keptCheckpoints) {
        run.patrol.add(uuid);
    }

    Supervisor supervisor(launch, run, stop);
    ExitRecord exit = supervisor.runToEnd();
    // Before the exit is written, for which this may have to make room.
    run.checkpoints.abandonAll(run.id);
    run.dropUnfinishedCopies();
    exit.time = wallClock();
    if (supervisor.leavesOutputs()) {
        // The agent stores them, so that the slots and the claims on the GPUs are free meanwhile.
        run.recorder.write(VacatedRecord{});
        writeFileDurably(run.folder.ending(), packState(exit));
        return;
    }

    run.recorder.write(exit);
    // A spare may be missed. Logging that would load a large library at the start of every run.
    std::ignore = errorOf([&] { writeFile(run.folder.spareExit(), packState(exit)); });
    removeTree(run.folder.scratch());
}

} // namespace thresher
