#include "agentd/supervisor/media_formats.h"

#include "common/base/message.h"

#include <algorithm>

namespace thresher {
namespace {

using namespace std::string_view_literals;

struct MediaFormat {
    MediaKind kind;
    const char* ending;
    /// A question mark stands for any byte.
    std::string_view start;
    /// What a whole file has near its end.
    std::string_view end;
};

constexpr std::array mediaFormats{
    MediaFormat{MediaKind::Image, "png", "\x89PNG\r\n\x1a\n", "IEND"},
    MediaFormat{MediaKind::Image, "jpg", "\xff\xd8\xff", "\xff\xd9"},
    MediaFormat{MediaKind::Image, "gif", "GIF8?a", "\0;"sv},
    MediaFormat{MediaKind::Image, "webp", "RIFF????WEBP", ""},
    MediaFormat{MediaKind::Image, "bmp", "BM????\0\0\0\0"sv, ""},
    MediaFormat{MediaKind::Audio, "wav", "RIFF????WAVE", ""},
    MediaFormat{MediaKind::Audio, "flac", "fLaC", ""},
    MediaFormat{MediaKind::Audio, "ogg", "OggS", ""},
    MediaFormat{MediaKind::Audio, "mp3", "ID3", ""},
    MediaFormat{MediaKind::Audio, "mp3", "\xff\xfb", ""},
    MediaFormat{MediaKind::Audio, "mp3", "\xff\xf3", ""},
    MediaFormat{MediaKind::Audio, "mp3", "\xff\xe3", ""},
    MediaFormat{MediaKind::Video, "mp4", "????ftyp", ""},
    MediaFormat{MediaKind::Video, "webm", "\x1a\x45\xdf\xa3", ""},
    MediaFormat{MediaKind::Video, "avi", "RIFF????AVI ", ""},
    MediaFormat{MediaKind::Video, "ogv", "OggS", ""},
    MediaFormat{MediaKind::Video, "gif", "GIF8?a", "\0;"sv},
    MediaFormat{MediaKind::Video, "png", "\x89PNG\r\n\x1a\n", "IEND"},
};

bool isHistogram(const Json& value) {
    const Json edges = valueAt(value, "edges");
    const Json counts = valueAt(value, "counts");
    return edges.is_array() && counts.is_array() && edges.size() == counts.size() + 1 &&
           std::ranges::all_of(edges, &Json::is_number) && std::ranges::all_of(counts, &Json::is_number);
}

bool isTable(const Json& value) {
    return value.contains("columns") && value["columns"].is_array() && value.contains("rows") &&
           value["rows"].is_array() && std::ranges::all_of(value["rows"], &Json::is_array);
}

bool isWellFormed(const std::string& text, MediaKind kind) {
    if (kind == MediaKind::Text) {
        return isUtf8(text);
    }
    Json value;
    if (errorOf([&] { value = parseJson(text); })) {
        return false;
    }
    return kind == MediaKind::Table ? isTable(value) : isHistogram(value);
}

} // namespace

std::string endingOfMedia(const fs::path& file, MediaKind kind) {
    const bool isText = kind > MediaKind::Video;
    const std::int64_t limit = std::int64_t{isText ? 16 : 256} << 20U;
    if (!fs::is_regular_file(fs::symlink_status(file))) {
        fail("media.no_file");
    }
    const auto size = static_cast<std::int64_t>(fs::file_size(file));
    if (size > limit) {
        fail("media.too_large", {{"size", sizeText(size)}, {"limit", sizeText(limit)}});
    }
    if (isText) {
        if (!isWellFormed(readFile(file), kind)) {
            fail("media.unknown_format");
        }
        return kind == MediaKind::Text ? "txt" : "json";
    }
    constexpr std::int64_t lookedAt = 4096;
    const File opened(file, OpenMode::Read);
    const std::string start = opened.read(0, lookedAt);
    const auto* format = std::ranges::find_if(mediaFormats, [&](const MediaFormat& one) {
        const auto fits = [](char wanted, char found) { return wanted == '?' || wanted == found; };
        return one.kind == kind && std::ranges::equal(one.start, start.substr(0, one.start.size()), fits);
    });
    if (format == mediaFormats.end()) {
        fail("media.unknown_format");
    }
    if (opened.read(std::max<std::int64_t>(0, size - lookedAt), lookedAt).find(format->end) == std::string::npos) {
        fail("media.cut_short");
    }
    return format->ending;
}

} // namespace thresher
