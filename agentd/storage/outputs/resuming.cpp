#include "agentd/storage/outputs/resuming.h"

#include "agentd/storage/outputs/layout.h"
#include "agentd/storage/outputs/run_files.h"
#include "common/os/file_check.h"

namespace thresher {
namespace {

fs::path restorationNote(const RunFolder& folder) {
    return folder.scratch() / "restoration";
}

class OutputRestorer {
public:
    OutputRestorer(const RunFolder& folder, bool hasNewCode) : m_folder(folder), m_hasNewCode(hasNewCode) {}

    /// `make` writes the file at the path that it is given.
    void restore(const std::string& name, const std::function<void(const fs::path&)>& make) {
        if (isOfRestoredCheckpoint(name)) {
            return;
        }
        if (outputAreaOf(name) == nullptr || !staysInside(name) || isTaken(m_folder.place(name))) {
            m_isWhole = false;
            return;
        }
        const fs::path within = m_folder.place(name).lexically_relative(m_folder.scratch());
        fs::create_directories((waitingOutputs(m_folder) / within).parent_path());
        make(waitingOutputs(m_folder) / within);
        m_waiting.push_back(within);
    }

    void finish(bool movesThemIn) const {
        writeFile(restorationNote(m_folder), m_isWhole ? "whole" : "partial");
        if (!movesThemIn) {
            return;
        }
        for (const fs::path& within : m_waiting) {
            fs::create_directories((m_folder.scratch() / within).parent_path());
            fs::rename(waitingOutputs(m_folder) / within, m_folder.scratch() / within);
        }
        removeTree(waitingOutputs(m_folder));
    }

private:
    /// Behind a link lie the user's own files.
    [[nodiscard]] bool isTaken(const fs::path& place) const {
        std::error_code absent;
        for (fs::path above = place.parent_path(); above != m_folder.scratch(); above = above.parent_path()) {
            if (const auto status = fs::symlink_status(above, absent);
                fs::exists(status) && !fs::is_directory(status)) {
                return true;
            }
        }
        const auto status = fs::symlink_status(place, absent);
        return fs::exists(status) && (m_hasNewCode || !fs::is_regular_file(status));
    }

    const RunFolder& m_folder;
    bool m_hasNewCode;
    bool m_isWhole = true;
    std::vector<fs::path> m_waiting;
};

} // namespace

Message restoreOutputs(const RunFolder& folder, const Launch& launch) {
    const fs::path set = fs::path(launch.checkpoints) / launch.spec.outputs;
    OutputLayout layout;
    const Message damage = errorOf([&] {
        layout = OutputLayout::of(set);
        for (const auto& [file, modified] : layout.files) {
            if (!isAsListed(set, file)) {
                fail("checkpoint.damaged", {{"uuid", launch.spec.outputs}, {"path", file.path}});
            }
        }
    });
    if (damage) {
        writeFile(restorationNote(folder), "partial");
        return {"outputs.not_restored", {{"trial", launch.spec.id.trial}, {"cause", damage}}};
    }
    OutputRestorer restorer(folder, layout.snapshot != launch.spec.snapshot);
    for (const OutputLayout::Entry& entry : layout.files) {
        restorer.restore(entry.file.path, [&](const fs::path& copy) {
            fs::copy_file(set / entry.file.path, copy);
            fs::permissions(copy, fs::perms::owner_write, fs::perm_options::add);
            setModified(copy, entry.modified);
        });
    }
    for (const auto& link : layout.links) {
        restorer.restore(link.first, [&](const fs::path& copy) { fs::create_symlink(link.second, copy); });
    }
    restorer.finish(!launch.hasStartupHook);
    return {};
}

Restoration restorationOf(const RunFolder& folder) {
    const std::string note = fs::exists(restorationNote(folder)) ? readFile(restorationNote(folder)) : "";
    if (note == "partial") {
        return Restoration::Partial;
    }
    return note == "whole" && !fs::exists(waitingOutputs(folder)) ? Restoration::Whole : Restoration::Unfinished;
}

} // namespace thresher
