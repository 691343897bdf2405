#include "gui/master/server/read_service.h"

#include "gui/master/store/reader.h"

namespace thresher {
namespace {

api::Reply read(Database& database, const api::Request& request) {
    // One transaction, so that tails which are merged meanwhile do not vanish under it.
    database.run("BEGIN");
    api::Reply reply;
    try {
        std::visit(
            [&]<class Request>(const Request& body) {
                if constexpr (ReadRequest<Request>) {
                    reply = Reader(database).read(body);
                }
            },
            request);
    } catch (const std::exception& error) {
        reply = api::errorOf(error);
    }
    database.run("COMMIT");
    return reply;
}

} // namespace

ReadService::ReadService(fs::path database)
    : m_database(std::move(database)), m_thread([this](const std::stop_token& stop) { work(stop); }) {}

bool ReadService::offer(const Caller& caller, const api::Request& request) {
    if (!std::visit([]<class Request>(const Request& /*body*/) { return ReadRequest<Request>; }, request)) {
        return false;
    }
    const std::scoped_lock lock(m_mutex);
    m_requests.emplace_back(caller, request);
    m_offered.notify_one();
    return true;
}

std::vector<ReadService::Letter> ReadService::takeAnswers() {
    std::ignore = m_waker.take();
    const std::scoped_lock lock(m_mutex);
    return std::exchange(m_answers, {});
}

void ReadService::work(const std::stop_token& stop) {
    std::optional<Database> database;
    std::unique_lock lock(m_mutex);
    while (m_offered.wait(lock, stop, [this] { return !m_requests.empty(); }) && !stop.stop_requested()) {
        const auto [caller, request] = std::move(m_requests.front());
        m_requests.pop_front();
        lock.unlock();
        api::Answer answer{.ticket = caller.ticket};
        try {
            answer.reply = read(database ? *database : database.emplace(m_database), request);
        } catch (const StoreError& error) {
            answer.reply = api::errorOf(error);
            database.reset();
        }
        std::string bytes = api::encode(answer);
        lock.lock();
        m_answers.push_back({caller.client, std::move(bytes)});
        m_waker.wake();
    }
}

} // namespace thresher
