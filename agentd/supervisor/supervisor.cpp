#include "agentd/supervisor/supervisor.h"

#include "agentd/supervisor/connection.h"
#include "agentd/supervisor/process_tree.h"
#include "common/clock.h"

#include <algorithm>
#include <csignal>
#include <list>

#include <poll.h>
#include <unistd.h>

namespace thresher {
namespace {

constexpr Millis ringInterval = 5;

const Waker& childSignal() {
    static const Waker waker;
    std::ignore = std::signal(SIGCHLD, [](int) { waker.wake(); });
    return waker;
}

/// What `get_cluster_info` gives.
Json workerInfo(const Launch& launch) {
    const RunSpec& spec = launch.spec;
    return {{"experiment_id", spec.experiment},
            {"trial_id", spec.id.trial},
            {"run_id", spec.id.text()},
            {"attempt", spec.id.attempt},
            {"trial_seed", spec.seed},
            {"hparams", spec.hparams},
            {"config", spec.config},
            {"latest_checkpoint", spec.checkpoint.empty() ? Json() : Json(spec.checkpoint)},
            {"steps_completed", spec.stepsCompleted},
            {"full_length", spec.fullLength},
            {"unit", spec.unit},
            {"slot_ids", spec.slots},
            {"gpu_uuids", launch.gpuUuids}};
}

ProcessTree startCommand(const RunFolder& folder, const Launch& launch) {
    fs::create_directories(folder.work());
    fs::copy(launch.code, folder.work(), fs::copy_options::recursive | fs::copy_options::copy_symlinks);
    writeFile(folder.info(), toTaggedJson(workerInfo(launch)));
    Environment environment = launch.variables;
    environment.merge(currentEnvironment());
    environment["PWD"] = folder.work();
    return {launch.spec.command, environment, folder.work()};
}

class Supervisor {
public:
    Supervisor(RunState& run, ProcessTree tree, const Waker& stop)
        : m_run(run), m_tree(std::move(tree)), m_stop(stop) {}

    ExitRecord runToEnd() {
        bool wasStopped = false;
        for (bool hasEnded = false; !hasEnded;) {
            waitForWork();
            std::ignore = m_run.waker.take();
            wasStopped = m_stop.take() || wasStopped;
            // Looked at first, so that the last round collects all that the processes left.
            hasEnded = m_tree.tend();
            collectOutput();
            serveConnections();
            hasEnded = hasEnded && std::ranges::none_of(m_connections, &Connection::isSealing);
            if (const auto at = m_run.control.terminateAt();
                !hasEnded && (wasStopped || (at && *at <= steadyClock()))) {
                m_tree.terminate();
            }
            if (m_run.recorder.flushIfDue()) {
                std::ranges::for_each(m_connections, &Connection::announceRecords);
            }
        }
        m_run.recorder.endOutput();
        if (wasStopped) {
            return {.outcome = ExitRecord::Outcome::Lost, .cause = {"run.supervisor_stopped"}};
        }
        return m_run.control.describeExit(m_tree.status(), m_tree.wasInterrupted(), m_run.recorder.lastWords());
    }

private:
    void waitForWork() {
        std::vector<pollfd> sources;
        for (const int fd : {inheritedSocket, m_run.waker.descriptor(), m_stop.descriptor(), m_tree.outputs()[0].get(),
                             m_tree.outputs()[1].get()}) {
            sources.push_back({fd, POLLIN, 0});
        }
        const Millis now = steadyClock();
        Millis until = now + 60'000;
        for (const Connection& connection : m_connections) {
            sources.push_back({connection.isClosed() ? -1 : connection.descriptor(), POLLIN, 0});
            until = connection.hasRing() ? now + ringInterval : until;
        }
        for (const auto& due : {m_run.recorder.due(), m_tree.due() ? m_tree.due() : m_run.control.terminateAt()}) {
            until = std::min(until, due.value_or(until));
        }
        ::poll(sources.data(), sources.size(), static_cast<int>(std::max<Millis>(0, until - now)));
    }

    void collectOutput() {
        for (const LogStream stream : {LogStream::Output, LogStream::Error}) {
            Descriptor& pipe = m_tree.outputs().at(static_cast<std::size_t>(stream));
            const auto count = pipe ? ::read(pipe.get(), m_buffer.data(), m_buffer.size()) : -1;
            if (count > 0) {
                m_run.recorder.addOutput(stream, {m_buffer.data(), static_cast<std::size_t>(count)});
            } else if (count == 0) {
                pipe = {};
            }
        }
    }

    void serveConnections() {
        while (auto socket = LineSocket::accept(inheritedSocket)) {
            m_connections.emplace_back(std::move(*socket), m_run);
        }
        // In this order, a request follows every report that was made before it.
        std::ranges::for_each(m_connections, &Connection::receive);
        std::ranges::for_each(m_connections, &Connection::drainRing);
        // Twice, because a directive on a later connection may be what an earlier one waits for.
        std::ranges::for_each(m_connections, &Connection::answer);
        std::ranges::for_each(m_connections, &Connection::answer);
        m_connections.remove_if([](const Connection& peer) { return peer.isClosed() && !peer.isSealing(); });
    }

    RunState& m_run;
    ProcessTree m_tree;
    const Waker& m_stop;
    std::list<Connection> m_connections;
    /// As large as a pipe can be made, so that one read empties it.
    std::vector<char> m_buffer = std::vector<char>(std::size_t{1} << 20U);
};

} // namespace

void supervise(const RunFolder& folder) {
    const Waker& stop = stopSignal();
    const auto launch = unpack<Launch>(readFile(folder.launch()));
    RunState run{launch.spec.id, Recorder(folder.journal()), RunControl(launch.spec),
                 CheckpointStore(launch.checkpoints), childSignal()};
    run.control.steer(launch.directive, steadyClock());

    ExitRecord exit;
    std::optional<ProcessTree> tree;
    try {
        tree = startCommand(folder, launch);
    } catch (const std::exception& error) {
        exit = {.outcome = ExitRecord::Outcome::CannotStart, .cause = messageOf(error)};
    }
    if (tree) {
        exit = Supervisor(run, std::move(*tree), stop).runToEnd();
    }
    exit.time = wallClock();
    run.recorder.write(exit);
    run.checkpoints.abandonAll(run.id);
    removeTree(folder.scratch());
}

} // namespace thresher
