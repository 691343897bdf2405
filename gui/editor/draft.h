#pragma once

#include "common/os/files.h"
#include "gui/api/api.h"
#include "gui/client/job.h"

namespace thresher::gui {

/// A config that is open in the editor.
struct Draft {
    /// The file need not exist yet.
    std::string file;
    /// With "\n" for line ends, and no byte order mark.
    std::string text;
    /// The file's bytes when it was last read or written.
    Bytes onDisk;
    /// For a fork: the folder that its source was submitted from, and that source while its stored code is to be used.
    std::string codeFolder;
    std::optional<ExperimentId> forkOf;
    bool usesStoredCode = false;
    /// The other configs in the folder that was opened.
    std::vector<std::string> others;

    /// `text` with the line ends and the mark that the file has.
    [[nodiscard]] std::string bytes() const;
    [[nodiscard]] bool isSaved() const { return bytes() == onDisk.view(); }
    /// Takes `text` and `onDisk` from the file.
    void read();
    /// Refuses, unless told to overwrite, if another program has changed the file.
    void write(bool overwrites);
    THRESHER_FIELDS(Draft, file, text, onDisk, codeFolder, forkOf, usesStoredCode)
};

/// For a config, or for a project's folder or script: its config if it has one, or else a new one to begin with.
Draft draftFor(const fs::path& path);
Draft forkOf(const api::ExperimentView& experiment, const api::Config& config);
/// A new config in the job's folder, which searches around the values in its command.
Draft searchFrom(const JobOrder& job);
/// From a copy in `folder`, which is made if it is not there, so that the user may change it.
Draft draftOfExample(const std::string& name, const fs::path& folder);

} // namespace thresher::gui
