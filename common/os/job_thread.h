#pragma once

#include "common/os/process.h"

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>

namespace thresher {

/// Does jobs in turn on a thread of its own, which the first one starts, and hands their results to a loop that polls.
template <class Result>
class JobThread {
public:
    /// A job must not throw.
    using Job = std::function<Result()>;

    void offer(Job job) {
        if (!m_thread.joinable()) {
            m_thread = std::jthread([this](const std::stop_token& stop) { work(stop); });
        }
        const std::scoped_lock lock(m_mutex);
        m_jobs.push_back(std::move(job));
        m_offered.notify_one();
    }

    std::vector<Result> takeResults() {
        std::ignore = m_waker.take();
        const std::scoped_lock lock(m_mutex);
        return std::exchange(m_results, {});
    }

    /// Readable when there are results.
    [[nodiscard]] int descriptor() const { return m_waker.descriptor(); }

private:
    void work(const std::stop_token& stop) {
        std::unique_lock lock(m_mutex);
        while (m_offered.wait(lock, stop, [this] { return !m_jobs.empty(); }) && !stop.stop_requested()) {
            const Job job = std::move(m_jobs.front());
            m_jobs.pop_front();
            lock.unlock();
            Result result = job();
            lock.lock();
            m_results.push_back(std::move(result));
            m_waker.wake();
        }
    }

    Waker m_waker;
    std::mutex m_mutex;
    std::condition_variable_any m_offered;
    std::deque<Job> m_jobs;
    std::vector<Result> m_results;
    std::jthread m_thread;
};

} // namespace thresher
