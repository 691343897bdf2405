#pragma once

#include "gui/api/checkpoints.h"
#include "gui/api/trials.h"
#include "gui/api/workspace_requests.h"
#include "gui/master/store/records/checkpoint.h"
#include "gui/master/store/records/model.h"
#include "gui/master/store/records/person.h"
#include "gui/master/store/records/run.h"
#include "gui/master/store/records/server.h"
#include "gui/master/store/records/trial.h"

/// Turns stored records into what clients get. Each field is copied by name, so a new one stays in the master until it
/// is added here and to its view.
namespace thresher {

/// Without `liveLines`, which are not stored.
api::TrialView viewOf(const Trial& trial);
api::RunPartView viewOf(const RunPart& part);
api::RunView viewOf(const Run& run);
api::CheckpointView viewOf(const Checkpoint& checkpoint);
api::ServerView viewOf(const Server& server);
api::ModelVersionView viewOf(const ModelVersion& version);
api::ModelView viewOf(const Model& model);
api::PersonView viewOf(const Person& person);

template <class Stored>
auto viewOf(const std::vector<Stored>& records) {
    std::vector<decltype(viewOf(records.front()))> views;
    views.reserve(records.size());
    for (const Stored& record : records) {
        views.push_back(viewOf(record));
    }
    return views;
}

/// From a request, with only the fields that a client may set.
Server recordOf(const api::ServerView& server);
Person recordOf(const api::PersonView& person);

} // namespace thresher
