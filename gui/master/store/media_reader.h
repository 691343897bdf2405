#pragma once

#include "gui/api/media.h"
#include "gui/master/store/block_reader.h"

namespace thresher {

class MediaReader {
public:
    MediaReader(Database& database, const ReadContext& /*recentPoints*/) : m_database(database) {}

    /// What a later run has reported under the same name and step takes the place of an earlier run's.
    api::Media read(const api::ListMedia& request);
    api::TrialsWithMedia read(const api::ListTrialsWithMedia& request);

private:
    Database& m_database;
};

} // namespace thresher
