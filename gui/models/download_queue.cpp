#include "gui/models/download_queue.h"

#include "common/messages/wording.h"
#include "common/os/log.h"
#include "common/serial/packing.h"
#include "gui/client/download.h"

#include <cmath>

namespace thresher::gui {
namespace {

bool isPending(const Download& download) {
    return download.state <= Download::State::Running;
}

} // namespace

DownloadQueue::DownloadQueue(Session& session) : m_session(session) {
    if (const Message error = errorOf([&] { m_downloads = unpack<std::vector<Download>>(readFile(file())); });
        error && fs::exists(file())) {
        logWarning(wording(error));
    }
    for (Download& download : m_downloads) {
        download.state = isPending(download) ? Download::State::Waiting : download.state;
    }
    connect(&m_timer, &QTimer::timeout, this, &DownloadQueue::measure);
    connect(&session, &Session::attached, this, [this] {
        if (pendingCount() > 0) {
            advance();
        }
    });
}

DownloadQueue::~DownloadQueue() {
    if (m_transfer) {
        m_transfer->isCanceled = true;
    }
}

void DownloadQueue::add(Download download) {
    std::erase_if(m_downloads, [&](const Download& old) {
        return old.folder == download.folder && old.state != Download::State::Running;
    });
    m_downloads.push_back(std::move(download));
    advance();
}

void DownloadQueue::cancel(std::size_t index) {
    if (Download& download = m_downloads.at(index); download.state == Download::State::Running) {
        m_transfer->isCanceled = true;
    } else if (download.state == Download::State::Waiting) {
        download.state = Download::State::Canceled;
        advance();
    }
}

void DownloadQueue::resume(std::size_t index, bool overwrites) {
    if (Download& download = m_downloads.at(index); !isPending(download)) {
        download.state = Download::State::Waiting;
        download.overwrites = download.overwrites || overwrites;
        download.error = {};
        advance();
    }
}

void DownloadQueue::clearEnded() {
    std::erase_if(m_downloads, std::not_fn(isPending));
    advance();
}

std::int64_t DownloadQueue::pendingCount() const {
    return std::ranges::count_if(m_downloads, isPending);
}

void DownloadQueue::advance() {
    if (const auto next = std::ranges::find_if(m_downloads, isPending); !m_transfer && next != m_downloads.end()) {
        next->state = Download::State::Running;
        next->rate = 0;
        m_transfer = std::make_shared<Transfer>();
        m_sinceMeasured.invalidate();
        m_timer.start(200);
        m_session.work(
            this,
            [transfer = m_transfer, download = *next](Client& client) {
                std::set<std::string> chosen;
                std::ranges::transform(download.checkpoint.files, std::inserter(chosen, chosen.end()),
                                       &ManifestEntry::path);
                const auto onProgress = [&](std::int64_t done, std::int64_t /*total*/) {
                    transfer->doneBytes = done;
                    return !transfer->isCanceled;
                };
                if (download.isOfOutputs) {
                    auto files = client.call(api::ListOutputs{download.checkpoint.trial}).files;
                    std::erase_if(files, [&](const api::OutputFile& file) { return chosen.erase(file.path) == 0; });
                    if (!chosen.empty()) {
                        fail("outputs.unknown", {{"trial", download.checkpoint.trial}, {"path", *chosen.begin()}});
                    }
                    downloadOutputs(client, files, download.folder, download.overwrites, onProgress);
                    return download.checkpoint;
                }
                return downloadCheckpoint(client, download.checkpoint.uuid, download.folder, download.overwrites,
                                          onProgress, chosen);
            },
            [this](const api::CheckpointView& /*whole*/) { finish({}); },
            std::bind_front(&DownloadQueue::finish, this));
    }
    // Not synced, which could hold up the window: a list that a power cut has spoilt costs only a few clicks.
    if (const Message error = errorOf([&] { writeFile(file(), pack(m_downloads)); })) {
        logWarning(wording(error));
    }
    Q_EMIT changed();
}

void DownloadQueue::measure() {
    Download& download = running();
    const std::int64_t done = m_transfer->doneBytes;
    if (done < 0) {
        return;
    }
    if (m_sinceMeasured.isValid()) {
        const double rate =
            static_cast<double>(done - download.doneBytes) * 1e9 / static_cast<double>(m_sinceMeasured.nsecsElapsed());
        download.rate = download.rate == 0 ? rate : std::lerp(download.rate, rate, 0.2);
    }
    m_sinceMeasured.start();
    download.doneBytes = done;
    Q_EMIT changed();
}

void DownloadQueue::finish(const Message& error) {
    using enum Download::State;
    measure();
    m_timer.stop();
    m_transfer.reset();
    Download& download = running();
    if (error.code == "master.lost") {
        download.state = Waiting; // For the next master.
        Q_EMIT changed();
        QTimer::singleShot(1000, this, &DownloadQueue::advance);
        return;
    }
    const bool wasCanceled = error.code == "download.canceled";
    download.state = error ? Failed : Done;
    download.state = wasCanceled ? Canceled : download.state;
    download.error = wasCanceled ? Message{} : error;
    download.doneBytes = error ? download.doneBytes : download.checkpoint.size();
    if (pendingCount() == 0 && !wasCanceled) {
        Q_EMIT emptied(download);
    }
    advance();
}

Download& DownloadQueue::running() {
    return *std::ranges::find(m_downloads, Download::State::Running, &Download::state);
}

std::string loadingLines(const Download& download) {
    struct Loader {
        std::string module;
        std::string call;
    };
    const Loader torch{"torch", "torch.load(%, map_location=\"cpu\", weights_only=False)"};
    const Loader numpy{"numpy", "numpy.load(%)"};
    const std::map<std::string, Loader> loaders{
        {".pt", torch},
        {".pth", torch},
        {".ckpt", torch},
        {".npy", numpy},
        {".npz", numpy},
        {".safetensors", {"safetensors.torch", "safetensors.torch.load_file(%)"}},
        {".keras", {"keras", "keras.models.load_model(%)"}},
        {".json", {"json", "json.loads((%).read_text())"}},
        {".pkl", {"pickle", "pickle.loads((%).read_bytes())"}}};
    std::set<std::string> modules{"pathlib"};
    // A string of JSON is one of Python too, so that no file's name becomes code.
    std::string lines = "\nfolder = pathlib.Path(" + toStrictJson(download.folder) + ")\ncheckpoint = {\n";
    for (const ManifestEntry& file : download.checkpoint.files) {
        const auto loader = loaders.find(fs::path(file.path).extension());
        std::string call = loader == loaders.end() ? "%" : loader->second.call;
        if (loader != loaders.end()) {
            modules.insert(loader->second.module);
        }
        call.replace(call.find('%'), 1, "folder / " + toStrictJson(file.path));
        lines += "    " + toStrictJson(file.path) + ": " + call + ",\n";
    }
    std::string imports;
    for (const std::string& name : modules) {
        imports += "import " + name + "\n";
    }
    return imports + lines + "}\n";
}

} // namespace thresher::gui
