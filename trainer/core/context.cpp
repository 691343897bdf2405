#include "common/base/ring_format.h"
#include "trainer/core/backend.h"
#include "trainer/core/media_encoding.h"
#include "trainer/core/trial_info.h"

#include <atomic>
#include <cmath>
#include <fstream>
#include <iostream>
#include <sstream>

#include <unistd.h>

namespace thresher::core {
namespace {

using Json = nlohmann::json;

Json strictNumber(double value) {
    if (std::isinf(value)) {
        return value > 0 ? "Infinity" : "-Infinity";
    }
    return std::isnan(value) ? Json("NaN") : Json(value);
}

/// Whether a script has copied that file along from an earlier checkpoint.
bool isOurMetadata(const std::filesystem::path& file) {
    std::stringstream text;
    text << std::ifstream(file).rdbuf();
    const Json found = Json::parse(text.str(), nullptr, false);
    return found.contains("steps_completed") && found.dump(2) == text.str() &&
           !std::filesystem::exists(file.parent_path() / "thresher-metadata.json");
}

} // namespace

Context::Context() {
    const auto info = readTrialInfo();
    m_isManaged = info.has_value();
    m_info = info.value_or(TrialInfo{});
    m_backend = m_isManaged ? connectToSupervisor(std::getenv("THRESHER_SOCKET")) : makePrintingBackend();
}

Context::~Context() = default;

void Context::reportTrainingMetrics(std::int64_t stepsCompleted, Metrics metrics) {
    m_backend->report("training", stepsCompleted, metrics);
}

void Context::reportValidationMetrics(std::int64_t stepsCompleted, Metrics metrics) {
    m_backend->report("validation", stepsCompleted, metrics);
}

void Context::reportMetrics(std::string_view group, std::int64_t stepsCompleted, Metrics metrics) {
    if (group.empty() || group.find('.') != std::string_view::npos) {
        throw std::runtime_error("A group needs a name without a dot, not '" + std::string(group) + "'");
    }
    m_backend->report(group, stepsCompleted, metrics);
}

void Context::reportProgress(double fraction) {
    m_backend->report(ring::progressGroup, 0, {{"progress", fraction}});
}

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
    reportMediaBytes(step, name, "table", tableOf(columns, rows));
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

std::optional<double> Context::experimentBestValidation() {
    const Json best = m_backend->request({{"type", "best_validation"}}).value("value", Json());
    return best.is_number() ? std::optional(best.get<double>()) : std::nullopt;
}

void Context::reportVersion(const std::string& library, const std::string& version) {
    m_backend->request({{"type", "hello"}, {"versions", {{library, version}}}});
}

void Context::reportInvalidHyperparameters() {
    m_backend->request({{"type", "invalid_hp"}});
}

std::string Context::storePath(std::int64_t stepsCompleted,
                               const std::function<void(const std::filesystem::path&)>& write, const Value& metadata) {
    Json fields = Json::parse(metadata.json());
    fields["steps_completed"] = stepsCompleted;
    const Json begun = m_backend->request({{"type", "begin_checkpoint"}});
    const std::filesystem::path folder = begun.at("path").get<std::string>();
    try {
        write(folder);
        // A file of the script's own keeps its name.
        const bool isTaken =
            std::filesystem::exists(folder / "metadata.json") && !isOurMetadata(folder / "metadata.json");
        const std::filesystem::path file = folder / (isTaken ? "thresher-metadata.json" : "metadata.json");
        std::filesystem::remove(folder / "thresher-metadata.json");
        if (!(std::ofstream(file) << fields.dump(2) << std::flush)) {
            throw std::runtime_error("Cannot write " + file.string());
        }
    } catch (...) {
        m_backend->request({{"type", "abandon_checkpoint"}, {"uuid", begun.at("uuid")}});
        throw;
    }
    m_backend->request({{"type", "commit_checkpoint"}, {"uuid", begun.at("uuid")}, {"metadata", fields}});
    return begun.at("uuid");
}

std::filesystem::path Context::restorePath(const std::string& uuid) {
    return m_backend->request({{"type", "locate_checkpoint"}, {"uuid", uuid}}).at("path").get<std::string>();
}

bool Context::shouldPreempt() {
    return m_backend->shouldPreempt();
}

std::optional<Operation> Context::nextOperation() {
    if (m_owesResult) {
        throw std::runtime_error("Call reportCompleted on each operation before asking for the next");
    }
    const std::int64_t length = m_backend->request({{"type", "next_operation"}}).at("length");
    m_owesResult = length > 0;
    return m_owesResult ? std::optional(Operation{length}) : std::nullopt;
}

void Context::reportCompleted(Operation operation, double searcherMetric) {
    if (!std::exchange(m_owesResult, false)) {
        throw std::runtime_error("reportCompleted was called twice for one operation");
    }
    m_backend->request(
        {{"type", "complete_operation"}, {"length", operation.length}, {"value", strictNumber(searcherMetric)}});
}

} // namespace thresher::core
