#include "common/wire/records.h"

#include "common/serial/packing.h"

namespace thresher {
namespace {

template <class... Kinds>
bool isKindOf(std::type_identity<std::variant<Kinds...>> /*variant*/, std::string_view name) {
    return ((name == Kinds::typeName) || ...);
}

/// Supervisors outlive an upgrade, and earlier ones journal the worker's commands as notes.
Record typedRecordOf(NoteRecord record) {
    const Message& note = record.note;
    if (note.code == "script.metadata") {
        return MetadataRecord{textIn(note.args, "json")};
    }
    if (note.code == "script.noisy") {
        return NoisyObjectiveRecord{};
    }
    if (note.code == "script.deletes" || note.code == "script.replaces") {
        return DeleteCheckpointRecord{textIn(note.args, "uuid"), note.code == "script.replaces"};
    }
    if (note.code == "script.alert") {
        return AlertRecord{textIn(note.args, "text")};
    }
    if (note.code == "container.no_runtime") {
        return NoContainerRecord{textIn(note.args, "image")};
    }
    if (note.code.starts_with("limit.") || note.code.starts_with("outputs.")) {
        return WarningRecord{record.time, note};
    }
    return record;
}

/// The same supervisors give an exit's cause only as a message.
ExitCause kindFromMessage(const ExitRecord& exit) {
    const Message& cause = exit.cause;
    if (cause.code == "run.called_off") {
        return exit_cause::CalledOff{};
    }
    if (cause.code == "run.disk_full") {
        const Json bytes = valueAt(cause.args, "bytes");
        return bytes.is_number() ? exit_cause::DiskFull{bytes.get<std::int64_t>()} : exit_cause::DiskFull{};
    }
    if (cause.code == "run.out_of_memory") {
        return exit_cause::OutOfMemory{};
    }
    // The number of SIGKILL on the agent's Linux, whatever system reads the record.
    constexpr int killSignal = 9;
    if (cause.code == "run.signalled" && valueAt(cause.args, "signal") == killSignal) {
        return exit_cause::Killed{};
    }
    if (exit.outcome == ExitRecord::Outcome::CannotStart &&
        toStrictJson(cause.args).find(exit_cause::TrainerMissing::program) != std::string::npos) {
        return exit_cause::TrainerMissing{};
    }
    return exit_cause::Other{};
}

Record readRecord(MsgpackItem item) {
    auto record = packing::read<Record>(item);
    if (const auto* metrics = std::get_if<MetricsRecord>(&record)) {
        const auto rows = metrics->steps.size();
        if (rows == 0 || metrics->times.size() != rows || metrics->values.size() != rows * metrics->names.size()) {
            throw std::invalid_argument("the columns of a metrics record differ in length");
        }
    } else if (auto* note = std::get_if<NoteRecord>(&record)) {
        return typedRecordOf(std::move(*note));
    } else if (auto* exit = std::get_if<ExitRecord>(&record); exit != nullptr) {
        inferKind(*exit);
    }
    return record;
}

} // namespace

void inferKind(ExitRecord& exit) {
    if (exit.is<exit_cause::Other>()) {
        exit.kind = kindFromMessage(exit);
    }
}

std::string encodeRecord(const Record& record) {
    return pack(record);
}

std::optional<Record> decodeRecord(std::string_view bytes) {
    const MsgpackDocument document(bytes);
    if (!isKindOf(std::type_identity<Record>{}, document.root().at("$").text())) {
        return std::nullopt;
    }
    return readRecord(document.root());
}

std::vector<Record> decodeRecords(const std::vector<Bytes>& encoded) {
    std::vector<Record> records;
    records.reserve(encoded.size());
    for (const Bytes& bytes : encoded) {
        if (auto record = decodeRecord(bytes.view())) {
            records.push_back(std::move(*record));
        }
    }
    return records;
}

std::optional<ExitRecord> decodeExit(std::string_view bytes) {
    const MsgpackDocument document(bytes);
    if (document.root().at("$").text() != ExitRecord::typeName) {
        return std::nullopt;
    }
    return std::get<ExitRecord>(readRecord(document.root()));
}

} // namespace thresher
