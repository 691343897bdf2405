#include "gui/master/server/read_service.h"

#include "gui/master/store/reader.h"

namespace thresher {

ReadService::Job atOneMoment(ReadService::Job job) {
    return [job = std::move(job)](Database& database) {
        database.run("BEGIN");
        api::Reply reply;
        try {
            reply = job(database);
        } catch (const std::exception& error) {
            reply = api::errorOf(error);
        }
        database.run("ROLLBACK");
        return reply;
    };
}

ReadService::Job readingJob(const api::Request& request) {
    return std::visit(
        []<class Request>(const Request& body) -> ReadService::Job {
            if constexpr (ReadRequest<Request>) {
                return atOneMoment([body](Database& database) { return Reader(database).read(body); });
            } else {
                return {};
            }
        },
        request);
}

bool ReadService::offer(const Caller& caller, Job job) {
    if (!job) {
        return false;
    }
    m_thread.offer([this, caller, job = std::move(job)] {
        api::Answer answer{.ticket = caller.ticket};
        try {
            m_database = m_database ? m_database : std::make_shared<Database>(m_path);
            answer.reply = job(*m_database);
        } catch (const std::exception& error) {
            answer.reply = api::errorOf(error);
            m_database.reset();
        }
        return Letter{caller.client, api::encode(answer)};
    });
    return true;
}

} // namespace thresher
