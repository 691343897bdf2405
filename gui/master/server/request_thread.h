#pragma once

#include "common/os/job_thread.h"
#include "gui/master/services/host_process.h"
#include "gui/master/store/database.h"

namespace thresher {

/// Answers requests on a thread and a database connection of its own.
class RequestThread {
public:
    /// An encoded api::Answer, and whom it is for.
    struct Letter {
        std::string client;
        std::string bytes;
    };

    explicit RequestThread(fs::path database) : m_path(std::move(database)) {}

    /// Whatever the job throws becomes its reply.
    void offer(const Caller& caller, DatabaseJob job);
    std::vector<Letter> takeAnswers() { return m_thread.takeResults(); }
    /// Readable when there are answers.
    [[nodiscard]] int descriptor() const { return m_thread.descriptor(); }

private:
    fs::path m_path;
    /// Used on that thread only.
    std::optional<Database> m_database;
    JobThread<Letter> m_thread;
};

} // namespace thresher
