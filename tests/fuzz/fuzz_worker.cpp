#include "agentd/supervisor/connection.h"
#include "common/base/crc32.h"
#include "common/os/stream.h"
#include "tests/fuzz/fuzzer.h"

#include <fcntl.h>

namespace thresher::fuzz {
namespace {

/// Each line becomes a record with a sound check. Its first byte picks the layout.
void drainAsRing(std::string_view bytes, RunState& run) {
    RingReader reader;
    std::string records;
    for (std::uint32_t sequence = 1; !bytes.empty(); ++sequence) {
        const std::string_view payload = bytes.substr(1, bytes.find('\n', 1) - 1);
        ring::Header header{0, static_cast<std::uint32_t>(sizeof header + payload.size()), sequence,
                            static_cast<unsigned char>(bytes.front()) % 4U};
        std::string record = std::string(reinterpret_cast<const char*>(&header), sizeof header).append(payload);
        header.check = crc32(std::string_view(record).substr(sizeof header.check));
        records += record.replace(0, sizeof header, reinterpret_cast<const char*>(&header), sizeof header);
        bytes.remove_prefix(std::min(bytes.size(), payload.size() + 2));
    }
    require(::pwrite(reader.descriptor(), records.data(), records.size(), ring::controlSize) == std::ssize(records),
            "the ring takes it");
    errorOf([&] { reader.drain([&](const auto&... point) { run.report(point...); }); });
}

} // namespace

/// The input is what a worker writes to its socket, to its ring, and to its standard output.
void feed(std::string_view bytes) {
    static const Waker waker;
    const fs::path folder = scratchFolder();
    const RunSpec spec{.fullLength = 100, .preemptionTimeoutSeconds = 60};
    RunState run{spec.id,
                 Recorder(folder / "journal", 1000),
                 RunControl(spec),
                 CheckpointStore(folder),
                 waker,
                 StallWatch(spec, 0),
                 PostMortem(folder),
                 {},
                 true,
                 {},
                 {},
                 Observations(spec, {}),
                 MediaKeeper(spec.id, folder / "media", CheckpointStore(folder), {}, waker)};
    const Descriptor listener = listenAt(folder / "socket");
    const Descriptor worker = connectTo(folder / "socket");
    Connection connection(*LineSocket::accept(listener.get()), run);
    require(::write(worker.get(), bytes.data(), bytes.size()) == std::ssize(bytes), "the socket takes it");
    connection.receive();
    do {
        connection.answer();
    } while (connection.isSealing());
    drainAsRing(bytes, run);
    run.recorder.addOutput(LogStream::Output, bytes);
    run.recorder.endOutput();
    run.recorder.write(run.postMortem.explain(run.control.describeExit(1, false, run.recorder.lastWords()), 1,
                                              run.recorder.lastLines()));
    for (const Bytes& record : readJournal(File(folder / "journal", O_RDONLY), 0, INT32_MAX).records) {
        require(!errorOf([&] { decodeRecord(record.view()); }), "the master can read all that is journalled");
    }
}

} // namespace thresher::fuzz
