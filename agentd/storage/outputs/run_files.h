#pragma once

#include "agentd/storage/run_folder.h"

#include <functional>
#include <unordered_map>

/// Tells which of the files in a run's scratch folder the run has made or changed.
namespace thresher {

struct FileStamp {
    std::int64_t size = 0;
    /// In nanoseconds since 1970.
    std::int64_t modified = 0;
    std::int64_t inode = 0;
    bool operator==(const FileStamp&) const = default;
    THRESHER_FIELDS(FileStamp, size, modified, inode)
};

/// A regular file or a symbolic link.
struct RunFile {
    /// Its path in a set of outputs.
    std::string name;
    fs::path path;
    FileStamp stamp;
    bool isLink = false;
    bool isExecutable = false;
    /// The file has a second name, through which it could be changed later.
    bool isShared = false;
};

/// Nothing if the path is neither a regular file nor a symbolic link.
std::optional<RunFile> runFileAt(const fs::path& path, std::string name);

void setModified(const fs::path& path, std::int64_t nanoseconds);

/// Return false to stop.
using RunFileVisitor = std::function<bool(const RunFile&)>;

/// Names start with `prefix`. It follows no link, and leaves out caches. False if it was stopped.
bool walkFiles(const fs::path& folder, const std::string& prefix, const RunFileVisitor& visit);

/// The same for all of `outputAreas`.
bool walkRunFiles(const RunFolder& folder, const RunFileVisitor& visit);

/// The files that are no outputs: the code, and what is stored as a checkpoint. It is kept on disk for the agent.
class Baseline {
public:
    /// Takes up what is there. With none, as after a power cut, all files are outputs.
    explicit Baseline(RunFolder folder);

    /// Adds files that we have just made. They are dated back, so that a change within one tick of the clock shows.
    void addOwn(const fs::path& folder, const std::string& prefix);
    void addAllOwn();

    /// Adds the files at those real paths, but for any that lie elsewhere or have changed.
    void addIfUnchanged(const std::vector<std::pair<fs::path, FileStamp>>& files);

    [[nodiscard]] bool holds(const RunFile& file) const;
    [[nodiscard]] bool holdsAll() const;

private:
    using Stamps = std::map<std::string, FileStamp>;

    static RunFileVisitor backdater(Stamps& stamps);
    void add(const Stamps& stamps);

    RunFolder m_folder;
    std::unordered_map<std::string, FileStamp> m_stamps;
};

} // namespace thresher
