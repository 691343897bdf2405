#include "gui/master/workspace.h"

#include "common/message.h"
#include "common/places.h"
#include "common/process.h"

namespace thresher {
namespace {

fs::path defaultFolder() {
    Environment environment = currentEnvironment();
    if (!environment["THRESHER_WORKSPACE"].empty()) {
        return environment["THRESHER_WORKSPACE"];
    }
    if (!environment["XDG_DATA_HOME"].empty()) {
        return fs::path(environment["XDG_DATA_HOME"]) / "thresher";
    }
    if (environment["HOME"].empty()) {
        refuse("workspace.no_home");
    }
    return fs::path(environment["HOME"]) / ".local/share/thresher";
}

} // namespace

Workspace::Workspace(fs::path folder) : m_root(folder.empty() ? defaultFolder() : std::move(folder)) {
    try {
        createPrivateFolder(m_root);
        m_root = fs::canonical(m_root);
    } catch (const fs::filesystem_error& error) {
        refuse("workspace.unusable", {{"path", m_root.string()}, {"cause", error.code().message()}});
    }
}

std::string Workspace::endpoint() const {
    return "ipc://" + (socketFolder(m_root) / "master").string();
}

void Workspace::startBackgroundMaster() const {
    removeTree(startError());
    startDetached({programFolder() / "thresher", "--workspace", m_root, "serve", "--background"}, currentEnvironment(),
                  log());
}

} // namespace thresher
