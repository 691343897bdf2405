#include "trainer/core/backend.h"
#include "trainer/core/media_encoding.h"

#include <atomic>
#include <fstream>
#include <iostream>

#include <unistd.h>

namespace thresher::core {

void Context::reportImage(std::int64_t step, std::string_view name, std::span<const std::uint8_t> pixels, int width,
                          int height, int channels) {
    reportMediaBytes(step, name, "image", pngOf(pixels, width, height, channels));
}

void Context::reportAudio(std::int64_t step, std::string_view name, std::span<const float> samples, int sampleRate) {
    reportMediaBytes(step, name, "audio", wavOf(samples, sampleRate));
}

void Context::reportHistogram(std::int64_t step, std::string_view name, std::span<const float> values) {
    reportMediaBytes(step, name, "histogram", histogramOf(values));
}

void Context::reportTable(std::int64_t step, std::string_view name, const std::vector<std::string>& columns,
                          const std::vector<std::vector<Cell>>& rows) {
    nlohmann::json table{{"columns", columns}, {"rows", nlohmann::json::array()}};
    for (const std::vector<Cell>& cells : rows) {
        nlohmann::json& row = table["rows"].emplace_back(nlohmann::json::array());
        for (const Cell& cell : cells) {
            std::visit([&](const auto& value) { row.push_back(value); }, cell);
        }
    }
    reportMediaBytes(step, name, "table", table.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
}

void Context::reportText(std::int64_t step, std::string_view name, std::string_view text) {
    reportMediaBytes(step, name, "text", text);
}

void Context::reportMediaFile(std::int64_t step, std::string_view name, std::string_view kind,
                              const std::filesystem::path& file) {
    reportMedia(step, name, kind, [&](const std::filesystem::path& copy) {
        // The supervisor says so if there is no file, and a training must not end for that.
        std::error_code missing;
        std::filesystem::copy_file(file, copy, missing);
    });
}

void Context::reportMediaBytes(std::int64_t step, std::string_view name, std::string_view kind,
                               std::string_view bytes) {
    reportMedia(step, name, kind, [&](const std::filesystem::path& file) {
        if (!(std::ofstream(file, std::ios::binary) << bytes << std::flush)) {
            std::filesystem::remove(file);
        }
    });
}

void Context::reportMedia(std::int64_t step, std::string_view name, std::string_view kind,
                          const std::function<void(const std::filesystem::path&)>& write) {
    static std::atomic<std::int64_t> count;
    if (!m_isManaged) {
        std::cout << kind << " step " << step << ": " << name << '\n';
        return;
    }
    const std::string file = "cpp-" + std::to_string(::getpid()) + "-" + std::to_string(++count);
    write(m_info.mediaFolder / file);
    m_backend->request({{"type", "media"}, {"name", name}, {"step", step}, {"kind", kind}, {"file", file}});
}

} // namespace thresher::core
