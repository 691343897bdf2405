#pragma once

#include "agentd/storage/checkpoint_store.h"
#include "agentd/supervisor/recorder.h"
#include "common/os/process.h"

#include <future>
#include <thread>

namespace thresher {

/// Stores the media that a run reports, as sets beside its outputs, and journals what they hold. Files are checked,
/// hashed and synced on a thread, so that metrics and directives never wait for them.
class MediaKeeper {
public:
    /// `inbox` is where the script puts the files.
    MediaKeeper(const RunId& run, fs::path inbox, CheckpointStore store, Secrets secrets, const Waker& waker)
        : m_run(run), m_inbox(std::move(inbox)), m_store(std::move(store)), m_secrets(std::move(secrets)),
          m_waker(waker) {}

    /// Takes a `media` request. False while the disk is too far behind, so that little is left to do at the run's end.
    bool add(const Json& request, Recorder& recorder);
    /// Removes the file of a request that does not count.
    void discard(const Json& request) const;
    /// Journals the set that is ready, and begins the next once it is due.
    void tend(Recorder& recorder);
    /// Stores all that is left.
    void finish(Recorder& recorder);

    /// On the steady clock: when `tend` next has work, unless the waker says so.
    [[nodiscard]] std::optional<Millis> due() const;

private:
    struct Stored {
        OutputsRecord set;
        std::vector<Message> refusals;
    };

    [[nodiscard]] Stored store(std::vector<MediaItem> items) const;
    void journal(const Stored& stored, Recorder& recorder);
    void warn(const Message& warning, Recorder& recorder);

    RunId m_run;
    fs::path m_inbox;
    CheckpointStore m_store;
    Secrets m_secrets;
    const Waker& m_waker;
    /// Each `file` is still the name in the inbox.
    std::vector<MediaItem> m_waiting;
    std::size_t m_count = 0;
    int m_warnings = 0;
    Millis m_nextSet = 0;
    std::future<Stored> m_storing;
    std::jthread m_thread;
};

} // namespace thresher
