#pragma once

#include <string>
#include <string_view>
#include <vector>

/// Files that only grow: a first line with the format's name and version, then frames of size, CRC-32 and payload.
namespace thresher {

inline constexpr std::size_t frameHeaderSize = 8;

std::string frameOf(std::string_view payload);

/// Takes the whole frames off the front of `bytes`, and gives their payloads. A torn frame ends them.
std::vector<std::string_view> takeFrames(std::string_view& bytes);

/// The size, header included, of the frame that `bytes` begin with; 0 if not even the header is there.
std::size_t frameSizeAt(std::string_view bytes);

/// False for a torn first line. Refuses one that names a later version than `firstLine` does.
bool hasFormat(std::string_view bytes, std::string_view firstLine);

} // namespace thresher
