#include "agentd/supervisor/connection.h"

#include "common/base/ring_format.h"
#include "common/messages/wording.h"
#include "common/os/clock.h"
#include "common/os/crypto.h"
#include "common/wire/state_file.h"

#include <bit>

namespace thresher {
namespace {

Json badRequest(const std::exception& error) {
    return {{"error", wording({"worker.bad_request", {{"cause", error.what()}}})}};
}

CheckpointRecord checkpointOf(const Json& request) {
    const Json& metadata = request.at("metadata");
    return {.uuid = request.value("uuid", ""),
            .time = wallClock(),
            .steps = metadata.at("steps_completed"),
            .metadata = toStrictJson(metadata),
            .mayBeScored = request.value("scored", true),
            .isResumable = request.value("resumable", true)};
}

} // namespace

void RunState::report(const std::string& group, const std::vector<std::string>& names, std::int64_t step, Millis time,
                      std::span<const double> values, bool replaces) {
    if (!isChief) {
        return;
    }
    if (group == ring::progressGroup) {
        if (!values.empty()) {
            stall.noteStep(group, std::bit_cast<std::int64_t>(values.front()), steadyClock());
            recorder.setProgress({values.front()});
        }
        return;
    }
    stall.noteStep(group, step, steadyClock());
    recorder.addMetrics(group, names, step, time, values, replaces);
    if (group == validationGroup) {
        control.noteValidation(names, values);
    }
}

void RunState::attachWorker() {
    if (!control.hasWorker()) {
        control.attach();
        recorder.write(WorkerRecord{});
    }
}

void RunState::complete(const ResultRecord& result) {
    recorder.write(result);
    control.complete(result.length);
    lastResult = result;
}

void RunState::repeatResult() {
    if (control.awaitsVerdict()) {
        recorder.write(lastResult);
    }
}

fs::path RunState::locateCheckpoint(const std::string& uuid) const {
    const auto other = std::ranges::find_if(elsewhere, [&](const CheckpointStore& store) { return store.has(uuid); });
    return (other == elsewhere.end() ? checkpoints : *other).locate(uuid);
}

void RunState::dropUnfinishedCopies() {
    std::erase_if(restoredCopies, [&](auto& entry) {
        entry.second.copier = {};
        if (entry.second.copying.valid()) {
            removeTree(folder.place("restored/" + entry.first));
        }
        return true;
    });
}

void Connection::drainRing() {
    if (m_ring) {
        m_ring->drain([this](const auto&... point) { m_run.report(point...); });
    }
}

void Connection::receive() {
    auto lines = m_socket.receive();
    m_requests.insert(m_requests.end(), std::move_iterator(lines.begin()), std::move_iterator(lines.end()));
}

void Connection::answer() {
    for (; !m_requests.empty(); m_requests.pop_front()) {
        Reply reply;
        try {
            reply = handle(parseJson(m_requests.front()));
        } catch (const Json::exception& error) {
            reply = badRequest(error);
        } catch (const std::invalid_argument& error) {
            reply = badRequest(error);
        } catch (const std::exception& error) {
            reply = Json{{"error", wording(messageOf(error))}};
            if (messageOf(error).code == "file.error") {
                m_run.postMortem.noteFailedCheckpoint(m_run.checkpoints.unfinishedBytes(m_run.id));
            }
        }
        if (!reply) {
            break;
        }
        if (m_ring) {
            m_ring->setShouldPreempt(m_run.control.shouldPreempt());
        }
        if (m_attachment >= 0) {
            m_socket.sendQueued();
            m_socket.send(toStrictJson(*reply), std::exchange(m_attachment, -1));
        } else {
            m_socket.queue(toStrictJson(*reply));
        }
    }
    if (m_ring) {
        m_ring->setShouldPreempt(m_run.control.shouldPreempt());
    }
    m_socket.sendQueued();
}

void Connection::announceRecords() {
    if (m_isAgent && !m_socket.hasUnsent()) {
        m_socket.send("{}");
    }
}

Connection::Reply Connection::handle(const Json& request) {
    const std::string type = request.at("type");
    RunControl& control = m_run.control;
    if (!m_run.isChief && (type == "commit_checkpoint" || type.ends_with("_operation"))) {
        refuse("worker.not_chief", {{"request", type}});
    }
    if (type == "hello") {
        return hello(request);
    }
    if (type == "metrics") {
        return reportMetrics(request);
    }
    if (type == "media") {
        return reportMedia(request);
    }
    if (type == "metadata") {
        return exchangeMetadata(request);
    }
    if (type == "commit_checkpoint") {
        return commitCheckpoint(request);
    }
    if (type == "locate_checkpoint") {
        return locateCheckpoint(request);
    }

    Json reply = Json::object();
    if (type == "attach") {
        m_isAgent = true;
    } else if (type == "steer") {
        control.steer(request.at("directive"), steadyClock());
    } else if (type == "condemn") {
        control.condemn(request.at("cause"), steadyClock());
    } else if (type == "log") {
        m_run.recorder.addOutput(LogStream::System, request.at("text").get<std::string>() + "\n");
    } else if (type == "should_preempt") {
        m_run.attachWorker();
        reply["preempt"] = control.shouldPreempt();
    } else if (type == "status") {
        const Directive& directive = control.directive();
        reply = {{"has_worker", control.hasWorker()},
                 {"stop", directive.stop},
                 {"target", directive.target},
                 {"is_over", directive.isOver}};
    } else if (type == "alert") {
        m_run.recorder.addAlert(request.at("text"));
    } else if (type == "no_container") {
        m_run.recorder.write(NoContainerRecord{request.at("image")});
    } else if (type == "delete_checkpoint") {
        m_run.recorder.write(DeleteCheckpointRecord{request.at("uuid"), request.value("replaced", false)});
    } else if (type == "acknowledge") {
        control.acknowledge();
    } else if (type == "invalid_hp") {
        control.invalidate(steadyClock());
    } else if (type == "best_validation") {
        reply["value"] = control.experimentBest();
    } else if (type == "next_operation") {
        const auto length = control.nextOperation();
        if (!length) {
            return std::nullopt;
        }
        reply["length"] = *length;
    } else if (type == "complete_operation") {
        m_run.complete({request.at("length"), numberFrom(request.at("value"))});
    } else if (type == "repeat_result") {
        m_run.repeatResult();
    } else if (type == "begin_checkpoint") {
        const std::string uuid = randomUuid();
        reply = {{"uuid", uuid}, {"path", m_run.checkpoints.begin(m_run.id, uuid).string()}};
    } else if (type == "abandon_checkpoint") {
        m_run.postMortem.noteFailedCheckpoint(m_run.checkpoints.unfinishedBytes(m_run.id));
        m_run.checkpoints.abandon(m_run.id, request.at("uuid"));
    } else if (!noteSaves(type, request) && !noteUsage(type, request) &&
               !m_run.observations.handle(type, request, m_run.recorder)) {
        refuse("worker.bad_request", {{"cause", "unknown type " + type}});
    }
    return reply;
}

Connection::Reply Connection::hello(const Json& request) {
    if (!request.value("passive", false)) {
        m_run.attachWorker();
    } else if (!std::exchange(m_run.isLogging, true)) {
        m_run.recorder.write(LoggingRecord{});
    }
    if (request.contains("versions") && m_run.control.hasWorker()) {
        m_run.recorder.write(WorkerRecord{request["versions"]});
    }
    if (request.value("ring", false) && !m_ring) {
        m_attachment = m_ring.emplace().descriptor();
    }
    return Json::object();
}

Connection::Reply Connection::exchangeMetadata(const Json& request) {
    if (request.contains("metadata")) {
        std::string text = toStrictJson(request["metadata"]);
        if (!request["metadata"].is_object() || text.size() > 65'536) {
            refuse("worker.bad_request", {{"cause", "a trial's metadata is a map of at most 64 KiB"}});
        }
        m_run.recorder.write(MetadataRecord{text});
        m_run.metadata = std::move(text);
    }
    return Json{{"metadata", m_run.metadata.empty() ? Json() : parseJson(m_run.metadata)}};
}

Connection::Reply Connection::reportMetrics(const Json& request) {
    const Json metrics = flattenMaps(request.at("metrics"));
    std::vector<std::string> names;
    std::vector<double> values;
    for (const auto& [name, value] : metrics.items()) {
        names.push_back(name);
        values.push_back(numberFrom(value));
    }
    m_run.report(request.at("group"), names, request.at("step"), request.value("time", wallClock()), values,
                 request.value("replaces", false));
    return Json::object();
}

Connection::Reply Connection::reportMedia(const Json& request) {
    if (!m_run.isChief) {
        m_run.media.discard(request);
        return Json::object();
    }
    return m_run.media.add(request, m_run.recorder) ? Reply(Json::object()) : std::nullopt;
}

bool Connection::noteUsage(const std::string& type, const Json& request) {
    if (type == "gpu_use") {
        m_run.usage.noteGpus(request.value("percent", std::optional<double>()), request.at("megabytes"));
    } else if (type == "watch_process") {
        m_run.usage.watch(request.at("pid").get<std::optional<int>>());
    } else {
        return false;
    }
    return true;
}

Connection::Reply Connection::commitCheckpoint(const Json& request) {
    const std::string uuid = request.at("uuid");
    CheckpointRecord record = checkpointOf(request);
    if (!m_sealing.valid()) {
        // On a thread, because hashing gigabytes must not hold up logs, metrics or a kill.
        Json origin = record;
        origin.update({{"run", m_run.id}, {"writer", m_run.checkpoints.writer()}});
        std::packaged_task task([store = m_run.checkpoints, own = m_run.elsewhere.back().root(), &patrol = m_run.patrol,
                                 id = m_run.id, uuid, origin](const std::stop_token& stop) {
            return Sealed{store.seal(id, uuid, origin), patrol.look(store.root(), own, stop)};
        });
        m_sealing = task.get_future();
        m_sealer = std::jthread([this, task = std::move(task)](const std::stop_token& stop) mutable {
            task(stop);
            m_run.waker.wake();
        });
    }
    // A run that has to leave has no time to hash older checkpoints.
    if (m_run.control.shouldPreempt()) {
        m_sealer.request_stop();
    }
    if (m_sealing.wait_for(std::chrono::seconds(0)) != std::future_status::ready) {
        return std::nullopt;
    }
    Sealed sealed = m_sealing.get();
    for (const DamagedCheckpointRecord& damaged : sealed.damagedOthers) {
        m_run.recorder.write(damaged);
    }
    record.files = std::move(sealed.files);
    m_run.recorder.write(record);
    m_run.patrol.add(uuid);
    if (record.isResumable) {
        m_run.control.noteCheckpoint();
    }
    return Json::object();
}

/// The stored checkpoint may be another experiment's model, and scripts do save into the folder that they load from.
Connection::Reply Connection::locateCheckpoint(const Json& request) {
    const std::string uuid = request.at("uuid");
    const std::string name = "restored/" + uuid;
    auto copy = m_run.restoredCopies.find(uuid);
    if (copy == m_run.restoredCopies.end() || request.value("read_only", false)) {
        const fs::path stored = m_run.locateCheckpoint(uuid);
        if (request.value("read_only", false)) {
            return Json{{"path", stored.string()}};
        }
        std::packaged_task task([stored, uuid, isVerified = uuid == m_run.startedFrom,
                                 target = m_run.folder.place(name)](const std::stop_token& stop) {
            if (!isVerified) {
                CheckpointStore(stored.parent_path()).verify(uuid, {}, stop);
            }
            fs::create_directories(target);
            fs::copy(stored, target, fs::copy_options::recursive);
        });
        copy = m_run.restoredCopies.try_emplace(uuid, task.get_future()).first;
        copy->second.copier =
            std::jthread([&waker = m_run.waker, task = std::move(task)](const std::stop_token& stop) mutable {
                task(stop);
                waker.wake();
            });
    }
    if (std::future<void>& copying = copy->second.copying; copying.valid()) {
        if (copying.wait_for(std::chrono::seconds(0)) != std::future_status::ready) {
            return std::nullopt;
        }
        if (const Message error = errorOf([&] { copying.get(); })) {
            m_run.restoredCopies.erase(copy);
            removeTree(m_run.folder.place(name));
            throw Failure(error, false);
        }
        m_run.baseline.addOwn(m_run.folder.place(name), name + "/");
    }
    return Json{{"path", m_run.folder.place(name).string()}};
}

bool Connection::noteSaves(const std::string& type, const Json& request) {
    if (type == "checkpointed") {
        std::vector<std::pair<fs::path, FileStamp>> files;
        for (const Json& file : request.at("files")) {
            files.emplace_back(file.at("path").get<std::string>(), FileStamp{file.at("size"), file.at("modified")});
        }
        m_run.baseline.addIfUnchanged(files);
    } else if (type == "checkpoint_step") {
        m_run.recorder.write(CheckpointStepRecord{request.at("uuid"), request.at("steps")});
    } else if (type == "checkpoint_output_dir") {
        CheckpointRecord record = checkpointOf(request);
        record.isOutputFolder = true;
        record.isResumable = false;
        writeFile(m_run.folder.outputCheckpoint(), packState(record));
    } else if (type == "noisy_objective") {
        m_run.recorder.write(NoisyObjectiveRecord{});
    } else {
        return false;
    }
    return true;
}

} // namespace thresher
