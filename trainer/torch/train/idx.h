#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

/// MNIST's file format.
namespace thresher::train {

struct IdxArray {
    std::vector<std::int64_t> shape;
    std::vector<std::uint8_t> values;
};

/// An array of unsigned bytes, gzipped or not. Errors name the file.
IdxArray readIdx(const std::filesystem::path& file);

struct LabelledImages {
    /// Records, rows, columns.
    IdxArray images;
    IdxArray labels;
};

enum class Split : std::uint8_t { Training, HeldOut };

/// Finds the split's two files in `folder` by their usual names, such as `train-images-idx3-ubyte.gz`.
LabelledImages readSplit(const std::filesystem::path& folder, Split split);

} // namespace thresher::train
