#include "agentd/supervisor/media_keeper.h"

#include "agentd/supervisor/media_formats.h"
#include "common/base/limits.h"
#include "common/os/clock.h"
#include "common/os/crypto.h"

#include <algorithm>

#include <fcntl.h>

namespace thresher {
namespace {

/// Each set costs the master a commit, and the server a folder.
constexpr Millis timeBetweenSets = 2000;
constexpr std::size_t mostInSet = 250;
constexpr std::size_t mostMediaOfRun = 100'000;
constexpr std::size_t longestCaption = 1000;
constexpr int mostMediaWarnings = 20;

std::string fileNameIn(const Json& request) {
    std::string name = request.at("file");
    if (name.empty() || name.find('/') != std::string::npos || !staysInside(name) || name == ".") {
        throw std::invalid_argument("file is the name of a file in media_path");
    }
    return name;
}

Message refusalOf(const MediaItem& item, const Message& cause) {
    return {"media.refused",
            {{"name", startOfText(item.name, 100)}, {"step", item.step}, {"kind", item.kind}, {"cause", cause}}};
}

} // namespace

bool MediaKeeper::add(const Json& request, Recorder& recorder) {
    if (m_waiting.size() >= mostInSet) {
        return false;
    }
    MediaItem item{.name = m_secrets.masked(request.at("name").get<std::string>()),
                   .step = request.at("step"),
                   .kind = request.at("kind"),
                   .caption = startOfText(m_secrets.masked(textIn(request, "caption")), longestCaption),
                   .time = valueAt(request, "time").is_number() ? request["time"].get<Millis>() : wallClock(),
                   .file = fileNameIn(request)};
    if (item.name.empty() || item.name.size() > longestMetricName) {
        warn(refusalOf(item, {"media.bad_name", {{"limit", longestMetricName}}}), recorder);
    } else if (++m_count <= mostMediaOfRun) {
        m_waiting.push_back(std::move(item));
        return true;
    } else if (m_count == mostMediaOfRun + 1) {
        recorder.write(WarningRecord{wallClock(), {"limit.media", {{"limit", mostMediaOfRun}}}});
    }
    discard(request);
    return true;
}

void MediaKeeper::discard(const Json& request) const {
    removeTree(m_inbox / fileNameIn(request));
}

std::optional<Millis> MediaKeeper::due() const {
    if (m_waiting.empty() || m_storing.valid()) {
        return std::nullopt;
    }
    return m_waiting.size() >= mostInSet ? 0 : m_nextSet;
}

void MediaKeeper::tend(Recorder& recorder) {
    if (m_storing.valid() && m_storing.wait_for(std::chrono::seconds(0)) == std::future_status::ready) {
        journal(m_storing.get(), recorder);
    }
    if (due().value_or(INT64_MAX) <= steadyClock()) {
        m_nextSet = steadyClock() + timeBetweenSets;
        std::packaged_task task(
            [this, items = std::exchange(m_waiting, {})]() mutable { return store(std::move(items)); });
        m_storing = task.get_future();
        m_thread = std::jthread([this, task = std::move(task)]() mutable {
            task();
            m_waker.wake();
        });
    }
}

void MediaKeeper::finish(Recorder& recorder) {
    if (m_storing.valid()) {
        journal(m_storing.get(), recorder);
    }
    if (!m_waiting.empty()) {
        journal(store(std::exchange(m_waiting, {})), recorder);
    }
}

MediaKeeper::Stored MediaKeeper::store(std::vector<MediaItem> items) const {
    Stored stored{{.uuid = randomUuid(), .time = wallClock()}};
    OutputsRecord& set = stored.set;
    std::vector<MediaItem>& media = set.facts.media;
    const Message error = errorOf([&] {
        const fs::path folder = m_store.begin(m_run, set.uuid);
        for (MediaItem& item : items) {
            const fs::path given = m_inbox / item.file;
            if (const Message flaw = errorOf(
                    [&] { item.file = std::to_string(media.size()) + "." + endingOfMedia(given, item.kind); })) {
                stored.refusals.push_back(refusalOf(item, flaw));
                removeTree(given);
                continue;
            }
            const fs::path file = folder / item.file;
            fs::rename(given, file);
            if (item.kind == MediaKind::Text || item.kind == MediaKind::Table) {
                const std::string text = readFile(file);
                if (const std::string masked = m_secrets.masked(text); masked != text) {
                    writeFile(file, item.kind == MediaKind::Text ? masked : m_secrets.maskedJsonText(text));
                }
            }
            // With all writes under way, the first sync below does nearly all the work.
            ::sync_file_range(File(file, OpenMode::Read).descriptor(), 0, 0, SYNC_FILE_RANGE_WRITE);
            item.size = static_cast<std::int64_t>(fs::file_size(file));
            item.sha256 = sha256OfFile(file);
            set.files.push_back({item.file, item.size, item.sha256});
            media.push_back(item);
        }
        std::ranges::for_each(set.files, [&](const ManifestEntry& file) { syncPath(folder / file.path); });
        set.facts.count = std::ssize(media);
        set.facts.size = set.facts.storedBytes = sizeOf(set.files);
        if (!media.empty()) {
            m_store.adopt(folder, set.uuid, set.files, {{"run", m_run}, {"time", set.time}, {"outputs", set.facts}});
        }
    });
    if (error) {
        media.clear();
        stored.refusals.push_back({"media.not_stored", {{"count", items.size()}, {"cause", error}}});
    }
    if (media.empty()) {
        m_store.abandon(m_run, set.uuid);
    }
    return stored;
}

void MediaKeeper::journal(const Stored& stored, Recorder& recorder) {
    std::ranges::for_each(stored.refusals, [&](const Message& refusal) { warn(refusal, recorder); });
    if (!stored.set.facts.media.empty()) {
        recorder.write(stored.set);
    }
}

void MediaKeeper::warn(const Message& warning, Recorder& recorder) {
    if (++m_warnings <= mostMediaWarnings) {
        recorder.write(WarningRecord{wallClock(), warning});
    } else if (m_warnings == mostMediaWarnings + 1) {
        recorder.write(NoteRecord{wallClock(), {"media.more_refused"}});
    }
}

} // namespace thresher
