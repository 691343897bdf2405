#include "gui/master/services/parcels.h"

#include "common/os/crypto.h"
#include "gui/master/store/backup.h"
#include "gui/master/store/block_reader.h"
#include "gui/master/store/exchange.h"
#include "gui/master/store/integrity.h"
#include "gui/master/store/local_files.h"

#include <algorithm>

namespace thresher {

api::Parcel packParcel(const Workspace& workspace, Database& database, const api::PackParcel& request) {
    const std::string name = randomUuid();
    const fs::path file = workspace.parcel(name);
    std::vector<Message> losses;
    try {
        if (const auto experiment = request.experiment) {
            database.readConsistently([&] { exportExperiment(database, *experiment, file); });
        } else {
            writeBackup(database, workspace, file);
        }
        losses = [&] {
            Database written(file);
            return lostPointsIn(written);
        }();
        addChecksum(file);
    } catch (const std::exception&) {
        removeTree(file);
        throw;
    }
    return {name, static_cast<std::int64_t>(fs::file_size(file)), losses};
}

api::FileChunk readParcel(const Workspace& workspace, Database& /*database*/, const api::ReadParcel& request) {
    const fs::path file = workspace.parcel(request.name);
    api::FileChunk chunk{Bytes(File(file, OpenMode::Read).read(request.offset, wire::chunkSize))};
    fs::last_write_time(file, fs::file_time_type::clock::now());
    if (chunk.bytes.empty()) {
        removeTree(file);
    }
    return chunk;
}

api::Parcel appendToParcel(const Workspace& workspace, Database& /*database*/, const api::AppendToParcel& request) {
    const fs::path path = workspace.parcel(request.name);
    const File file(path, OpenMode::Append);
    if (const Message error = errorOf([&] { file.write(request.bytes.view()); })) {
        removeTree(path);
        throw Failure(error, false);
    }
    return {request.name, file.size()};
}

wire::Findings checkWorkspace(const Workspace& workspace, Database& database, const api::CheckWorkspace& /*request*/) {
    wire::Findings findings;
    database.readConsistently([&] { findings = {checkIntegrity(database)}; });
    std::ranges::move(checkLocalFiles(workspace, database), std::back_inserter(findings.findings));
    return findings;
}

void removeParcels(const Workspace& workspace, std::chrono::minutes unusedFor) {
    std::error_code absent;
    for (const auto& entry : std::vector(fs::directory_iterator(workspace.parcels(), absent), {})) {
        // A folder is a workspace that is moving in.
        if (entry.last_write_time(absent) + std::chrono::hours(entry.is_directory(absent) ? 24 : 0) <
            fs::file_time_type::clock::now() - unusedFor) {
            removeTree(entry.path());
        }
    }
}

} // namespace thresher
