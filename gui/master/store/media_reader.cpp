#include "gui/master/store/media_reader.h"

#include "gui/master/store/checkpoint_rows.h"
#include "gui/master/store/stored_rows.h"

#include <algorithm>

namespace thresher {

api::Media MediaReader::read(const api::ListMedia& request) {
    Trial trial;
    if (Rows row = m_database.query("SELECT body FROM trials WHERE id = ?", request.trial); row.next()) {
        trial = trialOfRow(m_database, request.trial, row.bytes(0));
    }
    std::vector<api::MediaView> all;
    const CheckpointRows rows(m_database);
    for (const std::string& uuid : rows.mediaOf(request.trial)) {
        std::optional<Checkpoint> set = rows.find(uuid);
        if (set && set->isOfMedia() && set->trial == request.trial && !trial.isVoid(set->run)) {
            for (MediaItem& item : set->outputs->media) {
                all.push_back({std::move(item), set->run, uuid});
            }
        }
    }
    const auto placeOf = [](const api::MediaView& one) { return std::tie(one.item.name, one.item.step); };
    std::ranges::stable_sort(all, [&](const api::MediaView& one, const api::MediaView& other) {
        return placeOf(one) != placeOf(other) ? placeOf(one) < placeOf(other) : one.run > other.run;
    });
    std::vector<api::MediaView> shown;
    for (api::MediaView& one : all) {
        if (shown.empty() || placeOf(shown.back()) != placeOf(one) || shown.back().run == one.run) {
            shown.push_back(std::move(one));
        }
    }
    return {std::move(shown)};
}

api::TrialsWithMedia MediaReader::read(const api::ListTrialsWithMedia& request) {
    return {CheckpointRows(m_database).trialsWithMedia(request.experiment)};
}

} // namespace thresher
