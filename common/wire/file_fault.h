#pragma once

#include "common/base/message.h"

namespace thresher {

/// The failures in moving a checkpoint's files that the master or an agent acts upon.
enum class FileFault : std::uint8_t {
    /// Also where nothing has failed.
    Other,
    /// The source lacks a file, or has other bytes than the manifest says.
    Damaged,
    /// The source does not have the checkpoint at all.
    NotThere,
    /// What an earlier transfer left at the target was wrong, and has been removed. The source may be sound.
    Stale,
    NoRclone,
};
constexpr auto enumNames(FileFault /*fault*/) {
    return std::array{"other", "damaged", "not_there", "stale", "no_rclone"};
}

/// Whether the checkpoint itself is at fault, so that trying again cannot help.
constexpr bool isFaultOfCheckpoint(FileFault fault) {
    return fault == FileFault::Damaged || fault == FileFault::NotThere;
}

class FileFailure : public Failure {
public:
    FileFailure(FileFault fault, Message why) : Failure(std::move(why), false), m_fault(fault) {}

    [[nodiscard]] FileFault fault() const { return m_fault; }

private:
    FileFault m_fault;
};

/// Runs `work`, and puts what it throws into the `error` and `fault` of an answer to the master.
template <class Answer, std::invocable Work>
void noteFileFailure(Answer& answer, Work work) {
    try {
        work();
    } catch (const FileFailure& failure) {
        answer.error = failure.message();
        answer.fault = failure.fault();
    } catch (const std::exception& error) {
        answer.error = messageOf(error);
    }
}

} // namespace thresher
