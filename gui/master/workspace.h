#pragma once

#include "common/files.h"

namespace thresher {

/// The master's data folder.
class Workspace {
public:
    /// `folder` if it is given, else THRESHER_WORKSPACE, else the XDG data folder. Makes it if it is absent.
    explicit Workspace(fs::path folder = {});

    [[nodiscard]] const fs::path& root() const { return m_root; }
    [[nodiscard]] fs::path database() const { return m_root / "thresher.db"; }
    /// Held by the master, and gone with its process.
    [[nodiscard]] fs::path lock() const { return m_root / "master.lock"; }
    [[nodiscard]] fs::path key() const { return m_root / "master.key"; }
    [[nodiscard]] fs::path log() const { return m_root / "master.log"; }
    /// Why a master that was started in the background could not start.
    [[nodiscard]] fs::path startError() const { return m_root / "start-error"; }
    [[nodiscard]] fs::path localAgent() const { return m_root / "agent"; }
    /// Where the master answers.
    [[nodiscard]] std::string endpoint() const;

    /// Starts `thresher serve` in the background. It leaves after ten idle minutes, or at once if there is a master.
    void startBackgroundMaster() const;

private:
    fs::path m_root;
};

} // namespace thresher
