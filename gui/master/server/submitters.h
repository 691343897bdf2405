#pragma once

#include "gui/api/api.h"
#include "gui/api/workspace.h"

namespace thresher {

/// Keeps the variables of the commands that submit from this machine, in files that only their owner can read.
class Submitters {
public:
    explicit Submitters(const Workspace& workspace);

    /// Puts a file's name in the place of the submitter's variables. Nothing that comes from another machine may name a
    /// file or folder of this one.
    void admit(api::Submitter& submitter, std::map<std::string, std::string>& localLinks, bool isRemote);

    /// Whether `keepOnly` may have something to remove.
    [[nodiscard]] bool hasNews() const { return m_hasNews; }

    void keepOnly(const std::set<std::string>& names);

private:
    fs::path m_folder;
    bool m_hasNews = true;
};

} // namespace thresher
