#include "gui/master/server/submitters.h"

#include "common/os/crypto.h"
#include "common/os/places.h"
#include "common/serial/packing.h"

namespace thresher {

Submitters::Submitters(const Workspace& workspace) : m_folder(environmentsFolder(workspace.localAgent())) {}

void Submitters::admit(api::Request& request, bool isFromAfar) {
    if (auto* submit = std::get_if<api::Submit>(&request)) {
        admit(submit->submitter, submit->localLinks, isFromAfar);
    } else if (auto* next = std::get_if<api::Continue>(&request); next != nullptr && next->code) {
        admit(next->code->submitter, next->code->localLinks, isFromAfar);
    }
}

void Submitters::admit(api::Submitter& submitter, std::map<std::string, std::string>& localLinks, bool isFromAfar) {
    if (isFromAfar) {
        submitter = {};
        localLinks.clear();
    } else if (!submitter.variables.empty()) {
        m_hasNews = true;
        submitter.context.environment = randomUuid();
        createPrivateFolder(m_folder.parent_path());
        createPrivateFolder(m_folder);
        writeFileDurably(m_folder / submitter.context.environment, pack(std::exchange(submitter.variables, {})));
    }
}

void Submitters::keepOnly(const std::set<std::string>& names) {
    m_hasNews = false;
    std::error_code absent;
    for (const auto& entry : std::vector(fs::directory_iterator(m_folder, absent), {})) {
        if (!names.contains(entry.path().filename())) {
            removeTree(entry.path());
        }
    }
}

} // namespace thresher
