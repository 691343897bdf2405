#include "trainer/torch/train/idx.h"

#include <zlib.h>

#include <algorithm>
#include <array>
#include <memory>
#include <span>

namespace thresher::train {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void reject(const fs::path& file, const std::string& cause) {
    throw std::runtime_error(file.string() + ": " + cause);
}

/// MNIST's own names, and those of the sets that follow it: `emnist-digits-test-images-idx3-ubyte.gz`.
fs::path findFile(const fs::path& folder, Split split, const std::string& kind) {
    if (!fs::is_directory(folder)) {
        reject(folder, "there is no such folder. Set data.path to the folder of the IDX files");
    }
    const auto prefixes =
        split == Split::Training ? std::vector<std::string>{"train-"} : std::vector<std::string>{"t10k-", "test-"};
    std::vector<fs::path> found;
    for (const auto& entry : fs::directory_iterator(folder)) {
        const std::string name = entry.path().filename();
        const bool isNamedSo = std::ranges::any_of(
            prefixes, [&](const auto& prefix) { return name.find(prefix + kind) != std::string::npos; });
        if (isNamedSo && entry.is_regular_file() && !name.starts_with('.') &&
            (name.ends_with("ubyte") || name.ends_with("ubyte.gz"))) {
            found.push_back(entry.path());
        }
    }
    std::ranges::sort(found);
    if (found.empty()) {
        reject(folder, "there is no file like " + prefixes.front() + kind + (kind == "images" ? "-idx3" : "-idx1") +
                           "-ubyte[.gz]");
    }
    // A file and its own gzipped copy are no ambiguity.
    std::erase(found, fs::path(found.front()).concat(".gz"));
    if (found.size() > 1) {
        reject(folder, "both " + found[0].filename().string() + " and " + found[1].filename().string() +
                           " fit. Keep one data set in the folder");
    }
    return found.front();
}

} // namespace

IdxArray readIdx(const fs::path& file) {
    // zlib reads a file that is not gzipped as it is.
    const std::unique_ptr<gzFile_s, decltype(&gzclose)> stream(gzopen(file.c_str(), "rb"), gzclose);
    if (!stream) {
        reject(file, "it cannot be opened");
    }
    const auto read = [&](std::span<std::uint8_t> target) {
        if (gzfread(target.data(), 1, target.size(), stream.get()) != target.size()) {
            reject(file, "it is cut short or damaged");
        }
    };
    constexpr std::uint8_t unsignedBytes = 0x08;
    std::array<std::uint8_t, 4> word{};
    read(word);
    if (word[0] != 0 || word[1] != 0 || word[3] == 0 || word[2] != unsignedBytes) {
        reject(file, "it is not an IDX file of unsigned bytes");
    }

    IdxArray array;
    double count = 1;
    for (int dimensions = word[3]; dimensions > 0; --dimensions) {
        read(word);
        std::int64_t extent = 0;
        for (const std::uint8_t bigEndian : word) {
            extent = (extent * 256) + bigEndian;
        }
        array.shape.push_back(extent);
        count *= static_cast<double>(extent);
    }
    // In pieces, so that a header which lies cannot ask for more memory than the file fills.
    constexpr double piece = 1 << 24;
    while (static_cast<double>(array.values.size()) < count) {
        const std::size_t before = array.values.size();
        array.values.resize(static_cast<std::size_t>(std::min(count, static_cast<double>(before) + piece)));
        read(std::span(array.values).subspan(before));
    }
    // Reading on makes zlib check the CRC.
    if (gzread(stream.get(), word.data(), 1) != 0) {
        reject(file, "it is damaged, or longer than its header says");
    }
    return array;
}

LabelledImages readSplit(const fs::path& folder, Split split) {
    const fs::path imageFile = findFile(folder, split, "images");
    const fs::path labelFile = findFile(folder, split, "labels");
    LabelledImages set{readIdx(imageFile), readIdx(labelFile)};
    if (set.images.shape.size() != 3 || set.images.values.empty()) {
        reject(imageFile, "it must hold one or more images, in three dimensions");
    }
    if (set.labels.shape != std::vector{set.images.shape.front()}) {
        reject(labelFile,
               "it must hold one label for each of the " + std::to_string(set.images.shape.front()) + " images");
    }
    return set;
}

} // namespace thresher::train
