#include "gui/master/services/view_service.h"

#include "gui/master/store/store.h"
#include "gui/master/store/stored_rows.h"

namespace thresher {
namespace {

struct StoredView {
    Json view;
    THRESHER_FIELDS(StoredView, view)
};

std::optional<std::int64_t> experimentOf(const api::ViewSubject& subject) {
    return subject.experiment ? std::optional(numberOf(*subject.experiment)) : std::nullopt;
}

} // namespace

api::Views ViewService::list(const Caller& caller, const api::ListViews& request) const {
    api::Views reply;
    for (Rows row = m_surroundings.store.database().query(
             "SELECT name, body FROM views WHERE experiment IS ? AND person = ? AND page = ?",
             experimentOf(request.subject), caller.person, request.subject.page);
         row.next();) {
        if (const auto stored = unpackRow<StoredView>(row.bytes(1))) {
            reply.views.emplace(row.bytes(0), stored->view);
        }
    }
    return reply;
}

api::Done ViewService::save(const Caller& caller, const api::SaveView& request) {
    constexpr std::size_t mostBytes = std::size_t{1} << 20U;
    constexpr std::size_t longestName = 200;
    const api::ViewSubject& subject = request.subject;
    const std::string body = packRow(StoredView{request.view});
    if (body.size() > mostBytes || request.name.size() > longestName || subject.page.size() > longestName) {
        refuse("view.too_large", {{"most", longestName}});
    }
    if (subject.experiment && !m_surroundings.store.has(*subject.experiment)) {
        refuse("experiment.unknown", {{"id", *subject.experiment}});
    }
    Database& database = m_surroundings.store.database();
    database.run("DELETE FROM views WHERE experiment IS ? AND person = ? AND page = ? AND name = ?",
                 experimentOf(subject), caller.person, subject.page, request.name);
    if (!request.view.is_null()) {
        database.run("INSERT INTO views VALUES (?, ?, ?, ?, ?)", experimentOf(subject), caller.person, subject.page,
                     request.name, Blob{body});
    }
    return {};
}

} // namespace thresher
