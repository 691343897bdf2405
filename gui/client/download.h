#pragma once

#include "gui/client/client.h"

namespace thresher {

/// Told the bytes so far and in all. Returning false cancels the download, which can be resumed.
using DownloadProgress = std::function<bool(std::int64_t done, std::int64_t total)>;

/// Fills in the `files` of checkpoints from a list.
void fetchFileLists(Client& client, std::vector<api::CheckpointView>& checkpoints);

/// Puts the checkpoint's files directly in `folder`. A file gets its name only once its SHA-256 is right, and one that
/// is there with other contents is replaced only with `overwrite`. `only` chooses among the files. Beside them,
/// `thresher-origin.json` says where they come from.
api::CheckpointView downloadCheckpoint(Client& client, const std::string& uuid, const fs::path& folder, bool overwrite,
                                       const DownloadProgress& progress = {}, const std::set<std::string>& only = {});

/// The same for outputs, under the paths that users see.
void downloadOutputs(Client& client, const std::vector<api::OutputFile>& files, const fs::path& folder, bool overwrite,
                     const DownloadProgress& progress = {});

/// The first `most` bytes of a file of a checkpoint, or of a set of outputs or media. A whole file's hash is checked.
/// It does not wait for a server that is offline.
std::string readStoredFile(Client& client, const std::string& uuid, const ManifestEntry& entry, std::int64_t most);

} // namespace thresher
