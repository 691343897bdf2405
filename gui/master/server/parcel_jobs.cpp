#include "gui/master/server/parcel_jobs.h"

#include "common/os/crypto.h"
#include "gui/master/store/backup.h"
#include "gui/master/store/exchange.h"
#include "gui/master/store/integrity.h"

#include <fcntl.h>

namespace thresher {
namespace {

ReadService::Job jobFor(const api::PackParcel& request, const Workspace& workspace) {
    const auto packParcel = [request, workspace](Database& database) {
        const std::string name = randomUuid();
        const fs::path file = workspace.parcel(name);
        try {
            request.experiment ? exportExperiment(database, *request.experiment, file)
                               : writeBackup(database, workspace, file);
            addChecksum(file);
        } catch (const std::exception&) {
            removeTree(file);
            throw;
        }
        return api::Parcel{name, static_cast<std::int64_t>(fs::file_size(file))};
    };
    return request.experiment ? atOneMoment(packParcel) : packParcel;
}

ReadService::Job jobFor(const api::ReadParcel& request, const Workspace& workspace) {
    return [file = workspace.parcel(request.name), offset = request.offset](Database& /*database*/) {
        const api::FileChunk chunk{Bytes(File(file, O_RDONLY).read(offset, wire::chunkSize))};
        fs::last_write_time(file, fs::file_time_type::clock::now());
        if (chunk.bytes.empty()) {
            removeTree(file);
        }
        return chunk;
    };
}

ReadService::Job jobFor(const api::AppendToParcel& request, const Workspace& workspace) {
    return [path = workspace.parcel(request.name), request](Database& /*database*/) {
        const File file(path, O_WRONLY | O_CREAT | O_APPEND);
        if (const Message error = errorOf([&] { file.write(request.bytes.view()); })) {
            removeTree(path);
            throw Failure(error, false);
        }
        return api::Parcel{request.name, file.size()};
    };
}

ReadService::Job jobFor(const api::CheckWorkspace& /*request*/, const Workspace& /*workspace*/) {
    return atOneMoment([](Database& database) { return wire::Findings{checkIntegrity(database)}; });
}

} // namespace

ReadService::Job parcelJob(const api::Request& request, const Workspace& workspace) {
    return std::visit(
        [&](const auto& body) -> ReadService::Job {
            if constexpr (requires { jobFor(body, workspace); }) {
                return jobFor(body, workspace);
            } else {
                return {};
            }
        },
        request);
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
