#pragma once

#include "agentd/host/line_socket.h"
#include "agentd/storage/checkpoint_store.h"
#include "agentd/storage/outputs/run_files.h"
#include "agentd/supervisor/checkpoint_patrol.h"
#include "agentd/supervisor/media_keeper.h"
#include "agentd/supervisor/observations.h"
#include "agentd/supervisor/post_mortem.h"
#include "agentd/supervisor/recorder.h"
#include "agentd/supervisor/ring_reader.h"
#include "agentd/supervisor/run_control.h"
#include "agentd/supervisor/stall_watch.h"
#include "agentd/supervisor/usage_meter.h"
#include "common/os/process.h"

#include <deque>
#include <future>
#include <thread>

namespace thresher {

/// What all connections of a run share.
struct RunState {
    RunId id;
    Recorder recorder;
    RunControl control;
    CheckpointStore checkpoints;
    /// Wakes the supervisor's loop.
    const Waker& waker;
    StallWatch stall;
    PostMortem postMortem;
    /// Other stores in which a checkpoint may lie. The last is the agent's own.
    std::vector<CheckpointStore> elsewhere;
    /// Only the chief host's reports and checkpoints count.
    bool isChief = true;
    /// The trial's, as JSON.
    std::string metadata;
    RunFolder folder;
    Observations observations;
    MediaKeeper media;
    UsageMeter usage;
    Baseline baseline{folder};
    /// The checkpoint that was verified before the command started.
    std::string startedFrom;

    /// A private copy of a checkpoint, which all ranks on this host share.
    struct RestoredCopy {
        std::future<void> copying;
        std::jthread copier;
    };
    std::map<std::string, RestoredCopy> restoredCopies;
    ResultRecord lastResult;
    CheckpointPatrol patrol;
    bool isLogging = false;

    void attachWorker();
    void complete(const ResultRecord& result);
    /// The journal is damaged. If it has lost the last result, the worker would wait for its verdict for ever.
    void repeatResult();
    /// Nobody has seen them, and they must not pass for outputs.
    void dropUnfinishedCopies();
    [[nodiscard]] fs::path locateCheckpoint(const std::string& uuid) const;
    void report(const std::string& group, const std::vector<std::string>& names, std::int64_t step, Millis time,
                std::span<const double> values, bool replaces = false);
};

/// One peer on the supervisor's socket: a worker, or the agent. It answers each JSON line with one, in order.
/// `docs/core-api.md` lists the requests.
class Connection {
public:
    Connection(LineSocket socket, RunState& run) : m_socket(std::move(socket)), m_run(run) {}

    void drainRing();
    /// Takes in requests.
    void receive();
    /// Answers as many as can be answered now.
    void answer();
    /// Tells the agent that the journal has grown.
    void announceRecords();

    [[nodiscard]] bool hasRing() const { return m_ring.has_value(); }
    [[nodiscard]] bool isSealing() const { return m_sealing.valid(); }
    /// Whether its worker waits for us.
    [[nodiscard]] bool isOwedAnswer() const { return !m_requests.empty(); }
    [[nodiscard]] bool hasUnsent() const { return m_socket.hasUnsent(); }
    [[nodiscard]] bool isClosed() const { return m_socket.isClosed(); }
    [[nodiscard]] int descriptor() const { return m_socket.descriptor(); }

private:
    /// Nothing means not yet: the request is tried again.
    using Reply = std::optional<Json>;
    struct Sealed {
        std::vector<ManifestEntry> files;
        std::vector<DamagedCheckpointRecord> damagedOthers;
    };

    Reply handle(const Json& request);
    Reply hello(const Json& request);
    Reply exchangeMetadata(const Json& request);
    Reply reportMetrics(const Json& request);
    Reply commitCheckpoint(const Json& request);
    Reply locateCheckpoint(const Json& request);
    Reply reportMedia(const Json& request);
    /// False for a request that is not about what the run uses of its machine.
    bool noteUsage(const std::string& type, const Json& request);
    /// False for a request that is not about what a plain script has saved.
    bool noteSaves(const std::string& type, const Json& request);

    LineSocket m_socket;
    RunState& m_run;
    std::optional<RingReader> m_ring;
    std::deque<std::string> m_requests;
    std::future<Sealed> m_sealing;
    std::jthread m_sealer;
    int m_attachment = -1;
    bool m_isAgent = false;
};

} // namespace thresher
