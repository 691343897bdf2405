#pragma once

#include "common/os/job_thread.h"
#include "gui/master/store/surroundings.h"

namespace thresher {

class Database;

/// Answers requests on a thread and a connection of its own, so that a chart or a backup never holds up a search.
class ReadService {
public:
    /// An encoded api::Answer, and whom it is for.
    struct Letter {
        std::string client;
        std::string bytes;
    };

    using Job = std::function<api::Reply(Database&)>;

    explicit ReadService(fs::path database) : m_path(std::move(database)) {}

    /// False if there is no job.
    bool offer(const Caller& caller, Job job);
    std::vector<Letter> takeAnswers() { return m_thread.takeResults(); }
    /// Readable when there are answers.
    [[nodiscard]] int descriptor() const { return m_thread.descriptor(); }

private:
    fs::path m_path;
    /// The thread's own.
    std::shared_ptr<Database> m_database;
    JobThread<Letter> m_thread;
};

/// Within one transaction, so that tails which are merged meanwhile do not vanish under it.
ReadService::Job atOneMoment(ReadService::Job job);

/// Nothing unless the request reads metrics, logs, past runs or code.
ReadService::Job readingJob(const api::Request& request);

} // namespace thresher
