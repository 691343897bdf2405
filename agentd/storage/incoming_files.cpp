#include "agentd/storage/incoming_files.h"

namespace thresher {

IncomingFiles::IncomingFiles(CheckpointStore store, wire::OfferFiles offer)
    : m_store(std::move(store)), m_offer(std::move(offer)), m_folder(m_store.arrival(m_offer.uuid)),
      m_isResumed(fs::exists(m_folder)), m_isComplete(!errorOf([&] { std::ignore = m_store.locate(m_offer.uuid); })) {
    for (const ManifestEntry& file : m_offer.files) {
        if (!staysInside(file.path)) {
            refuse("file.escapes", {{"path", file.path}});
        }
    }
}

wire::FilesHeld IncomingFiles::check() {
    constexpr std::int64_t mostAtOnce = std::int64_t{64} << 20U;
    return settle(mostAtOnce) ? held()
                              : wire::FilesHeld{.ticket = m_offer.ticket, .state = wire::FilesHeld::State::Checking};
}

wire::FilesHeld IncomingFiles::write(std::string_view bytes) {
    if (!m_file || std::ssize(bytes) > m_offer.files[m_next].size - m_file->size()) {
        throw std::invalid_argument("more bytes came than the manifest has");
    }
    m_file->append(bytes);
    settle(INT64_MAX);
    return held();
}

bool IncomingFiles::settle(std::int64_t mostBytes) {
    if (m_isComplete) {
        return true;
    }
    for (; m_next < m_offer.files.size(); ++m_next) {
        const ManifestEntry& entry = m_offer.files[m_next];
        const fs::path path = m_folder / entry.path;
        if (!m_file) {
            fs::create_directories(path.parent_path());
            if (entry.path.ends_with('/')) {
                continue;
            }
            m_file.emplace(path, entry.executable ? 0755 : 0644);
        }
        const std::int64_t before = m_file->size();
        if (!m_file->catchUp(mostBytes)) {
            return false;
        }
        mostBytes -= m_file->size() - before;
        if (m_file->size() < entry.size) {
            return true;
        }
        if (m_file->finish() != entry.sha256) {
            removeTree(m_folder);
            const Json args{{"uuid", m_offer.uuid}, {"path", entry.path}};
            // Bytes that were read back may be what a power cut left here, and say nothing of the source.
            if (m_isResumed) {
                throw FileFailure(FileFault::Stale, {"transfer.stale", args});
            }
            throw FileFailure(FileFault::Damaged, {"checkpoint.damaged", args});
        }
        syncPath(path.parent_path());
        m_finishedBytes += entry.size;
        m_file.reset();
    }
    fs::create_directories(m_folder);
    m_store.adopt(m_folder, m_offer.uuid, m_offer.files);
    m_isComplete = true;
    return true;
}

wire::FilesHeld IncomingFiles::held() const {
    using State = wire::FilesHeld::State;
    return {m_offer.ticket, m_finishedBytes + (m_file ? m_file->size() : 0),
            m_isComplete ? State::Complete : State::Receiving};
}

} // namespace thresher
