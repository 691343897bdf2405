#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>

struct archive;
struct archive_entry;

/// An experiment's code is submitted and stored as a tar.zst archive, its snapshot.
namespace thresher {

/// Determined's limit, so that a project which fits there fits here.
inline constexpr std::int64_t largestSnapshot = std::int64_t{95} << 20U;

class SnapshotWriter {
public:
    SnapshotWriter();

    void add(archive_entry* header, const std::string& contents);
    std::string finish();

private:
    void check(std::int64_t status) const;

    std::string m_packed;
    std::unique_ptr<archive, int (*)(archive*)> m_writer;
};

void forEachSnapshotEntry(std::string_view packed,
                          const std::function<void(archive_entry*, const std::string& contents)>& visit);

/// The same archive with each file's contents replaced.
std::string editCode(std::string_view packed, const std::function<std::string(const std::string&)>& edit);

} // namespace thresher
