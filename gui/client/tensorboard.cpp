#include "gui/client/tensorboard.h"

#include "common/os/process.h"

#include <bit>

namespace thresher {
namespace {

template <class T>
std::string littleEndian(T value) {
    static_assert(std::endian::native == std::endian::little);
    const auto bytes = std::bit_cast<std::array<char, sizeof(T)>>(value);
    return {bytes.begin(), bytes.end()};
}

/// CRC-32C, rotated and shifted as TensorFlow's records have it.
std::string maskedChecksum(std::string_view bytes) {
    std::uint32_t crc = ~0U;
    for (const char byte : bytes) {
        crc ^= static_cast<std::uint8_t>(byte);
        for (int bit = 0; bit < 8; ++bit) {
            crc = (crc >> 1U) ^ ((crc & 1U) * 0x82F63B78U);
        }
    }
    return littleEndian(std::rotr(~crc, 15) + 0xA282EAD8U);
}

std::string varint(std::uint64_t value) {
    std::string bytes;
    for (; value > 127; value >>= 7U) {
        bytes += static_cast<char>(value | 128U);
    }
    return bytes + static_cast<char>(value);
}

enum class ProtoLayout : std::uint8_t { Varint = 0, EightBytes = 1, Sized = 2, FourBytes = 5 };

std::string protoField(unsigned number, ProtoLayout layout, const std::string& bytes) {
    return varint((number << 3U) | static_cast<unsigned>(layout)) +
           (layout == ProtoLayout::Sized ? varint(bytes.size()) : "") + bytes;
}

std::string eventRecord(Millis time, const std::string& fields) {
    const std::string event =
        protoField(1, ProtoLayout::EightBytes, littleEndian(static_cast<double>(time) / 1000)) + fields;
    const std::string length = littleEndian<std::uint64_t>(event.size());
    return length + maskedChecksum(length) + event + maskedChecksum(event);
}

std::string scalarRecords(const std::string& tag, const Points& points) {
    using enum ProtoLayout;
    std::string records;
    for (const Point& point : points) {
        const std::string value =
            protoField(1, Sized, tag) + protoField(2, FourBytes, littleEndian(static_cast<float>(point.value)));
        records += eventRecord(point.time, protoField(2, Varint, varint(point.step)) +
                                               protoField(5, Sized, protoField(1, Sized, value)));
    }
    return records;
}

} // namespace

std::vector<Message> writeEvents(Client& client, const api::TrialView& trial, const fs::path& root) {
    const fs::path folder = root / ("experiment-" + displayText(trial.experiment)) / ("trial-" + displayText(trial.id));
    fs::create_directories(folder);
    const File file(folder / "events.out.tfevents.0.thresher", OpenMode::Replace, 0644);
    file.write(eventRecord(0, protoField(3, ProtoLayout::Sized, "brain.Event:2")));
    std::vector<Message> losses;
    for (const SeriesName& series : client.call(api::ListSeries{trial.experiment, trial.id}).series) {
        const auto add = [&](const Points& points) {
            file.write(scalarRecords(series.group + "/" + series.name, points));
        };
        std::ranges::move(client.forEachPage({trial.id, series}, add), std::back_inserter(losses));
    }
    return losses;
}

bool hasTensorBoard() {
    return !findProgram("tensorboard", currentEnvironment()).empty();
}

std::vector<std::string> tensorBoardCommand(const fs::path& root, std::optional<int> port) {
    std::vector<std::string> command{"tensorboard", "--logdir", root, "--host", "127.0.0.1"};
    if (port) {
        command.push_back("--port=" + std::to_string(*port));
    }
    return command;
}

} // namespace thresher
