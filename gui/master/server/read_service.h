#pragma once

#include "common/process.h"
#include "gui/master/surroundings.h"

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

namespace thresher {

/// Answers reads of metrics and logs on a thread and a connection of its own, so that a chart never holds up a search.
class ReadService {
public:
    /// An encoded api::Answer, and whom it is for.
    struct Letter {
        std::string client;
        std::string bytes;
    };

    explicit ReadService(fs::path database);

    /// False if the request is not one of its kinds.
    bool offer(const Caller& caller, const api::Request& request);
    std::vector<Letter> takeAnswers();
    /// Readable when there are answers.
    [[nodiscard]] int descriptor() const { return m_waker.descriptor(); }

private:
    void work(const std::stop_token& stop);

    fs::path m_database;
    Waker m_waker;
    std::mutex m_mutex;
    std::condition_variable_any m_offered;
    std::deque<std::pair<Caller, api::Request>> m_requests;
    std::vector<Letter> m_answers;
    std::jthread m_thread;
};

} // namespace thresher
