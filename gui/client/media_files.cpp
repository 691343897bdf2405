#include "gui/client/media_files.h"

#include "common/os/files.h"
#include "gui/client/download.h"

#include <algorithm>

namespace thresher {
namespace {

/// A name is the script's own text, and may be no name for a folder.
std::string folderOfMedia(const std::string& name) {
    constexpr std::size_t longest = 200;
    std::string folder = startOfText(name, longest);
    std::ranges::replace_if(
        folder, [](unsigned char letter) { return letter < ' ' || letter == 127 || letter == '/' || letter == '\\'; },
        '_');
    return folder.empty() || folder.starts_with('.') ? "_" + folder : folder;
}

} // namespace

std::vector<api::OutputFile> filesOfMedia(const std::vector<api::MediaView>& media) {
    std::vector<api::OutputFile> files;
    std::map<std::string, int> counts;
    for (const auto& [item, run, uuid] : media) {
        std::string path = folderOfMedia(item.name) + "/" + std::to_string(item.step);
        if (const int count = ++counts[path]; count > 1) {
            path += "-" + std::to_string(count);
        }
        files.push_back(
            {path + fs::path(item.file).extension().string(), run, uuid, {item.file, item.size, item.sha256}});
    }
    return files;
}

std::string readMedia(Client& client, const api::MediaView& media) {
    const MediaItem& item = media.item;
    return readStoredFile(client, media.uuid, {item.file, item.size, item.sha256}, item.size);
}

} // namespace thresher
