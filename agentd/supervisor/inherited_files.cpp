#include "agentd/supervisor/inherited_files.h"

#include "agentd/storage/checkpoint_store.h"
#include "agentd/storage/outputs/layout.h"

#include <algorithm>

namespace thresher {
namespace {

/// Such as `last.pt`. Only those that lead to another of the copies.
void copyLinks(const OutputLayout& layout, const fs::path& target) {
    for (const auto& [name, leadsTo] : layout.links) {
        if (outputAreaOf(name) == nullptr || !staysInside(name)) {
            continue;
        }
        const fs::path link = shownPathOf(name);
        const fs::path end = (link.parent_path() / leadsTo).lexically_normal();
        if (staysInside(end.string()) && fs::exists(target / end) && !fs::exists(target / link)) {
            fs::create_directories((target / link).parent_path());
            fs::create_symlink(end.lexically_relative(link.parent_path()), target / link);
        }
    }
}

void copySet(const std::string& uuid, const fs::path& target, const Launch& launch, const std::stop_token& stop) {
    const auto store = CheckpointStore::holding(uuid, launch.spec.inheritance.sharedFolder, launch.checkpoints);
    store.verify(uuid, {}, stop);
    const Json manifest = store.readManifest(uuid);
    const auto files = manifest.at("files").get<std::vector<ManifestEntry>>();
    // A copy from another server has a bare manifest, so only the files tell a set of outputs.
    const bool isOfOutputs =
        uuid != launch.spec.inheritance.checkpoint && std::ranges::all_of(files, [](const ManifestEntry& file) {
            return file.path == OutputLayout::fileName || outputAreaOf(file.path) != nullptr;
        });
    fs::create_directories(target);
    for (const ManifestEntry& file : files) {
        if (stop.stop_requested() || !staysInside(file.path) || (isOfOutputs && outputAreaOf(file.path) == nullptr)) {
            continue;
        }
        const fs::path copy = target / (isOfOutputs ? shownPathOf(file.path) : file.path);
        fs::create_directories(copy.parent_path());
        if (!fs::exists(copy)) {
            fs::copy_file(store.root() / uuid / file.path, copy);
            fs::permissions(copy, fs::perms::owner_write, fs::perm_options::add);
        }
    }
    if (isOfOutputs) {
        copyLinks(OutputLayout::of(store.root() / uuid), target);
    }
}

} // namespace

Json inheritedFolders(const RunFolder& folder, const Inheritance& inheritance) {
    Json folders = Json::object();
    if (!inheritance.checkpoint.empty()) {
        folders["checkpoint"] = folder.scratch() / "after/checkpoint";
    }
    if (!inheritance.outputs.empty()) {
        folders["outputs"] = folder.scratch() / "after/outputs";
    }
    return folders;
}

void copyInheritance(const RunFolder& folder, const Launch& launch, const std::stop_token& stop) {
    const Inheritance& inheritance = launch.spec.inheritance;
    const Json folders = inheritedFolders(folder, inheritance);
    const Message error = errorOf([&] {
        if (!inheritance.checkpoint.empty()) {
            copySet(inheritance.checkpoint, textIn(folders, "checkpoint"), launch, stop);
        }
        for (const std::string& uuid : inheritance.outputs) {
            copySet(uuid, textIn(folders, "outputs"), launch, stop);
        }
    });
    // Not as a BadCheckpoint, which would be taken for damage to the run's own.
    if (error) {
        fail("after.not_copied", {{"cause", error}});
    }
}

} // namespace thresher
