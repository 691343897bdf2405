#include "gui/master/server/request_thread.h"

namespace thresher {

void RequestThread::offer(const Caller& caller, DatabaseJob job) {
    m_thread.offer([this, caller, job = std::move(job)] {
        try {
            if (!m_database) {
                m_database.emplace(m_path);
            }
            return Letter{caller.client, api::encode(api::Answer{caller.ticket, job(*m_database)})};
        } catch (const std::exception& error) {
            api::Error reply = api::errorOf(error);
            // The job may have left a transaction open.
            if (!reply.isBadInput) {
                m_database.reset();
            }
            return Letter{caller.client, api::encode(api::Answer{caller.ticket, std::move(reply)})};
        }
    });
}

} // namespace thresher
