#pragma once

#include "gui/api/api.h"

/// The views as the JSON that users get, as from `--json`. Scripts rely on its keys: add to them, and rename none.
namespace thresher::api {

/// "2026-01-31T09:30:00.250Z"
std::string isoTime(Millis time);

Json toJson(const ExperimentView& experiment);
Json toJson(const TrialView& trial);
/// A metric has the same key in the `summary` of each.
Json toJson(const std::vector<TrialView>& trials);
Json toJson(const TrialDetail& detail);
Json toJson(const RunView& run);
Json toJson(const CheckpointView& checkpoint);
Json toJson(const OutputFile& file);
Json toJson(const AgentView& agent);
Json toJson(const SlotView& slot);
Json toJson(const ModelView& model);
Json toJson(const PersonView& person);
Json toJson(const Finding& finding);
Json toJson(const RunQuestion& question, ExperimentId experiment);

template <class T>
Json toJson(const std::vector<T>& items) {
    Json list = Json::array();
    for (const T& item : items) {
        list.push_back(toJson(item));
    }
    return list;
}

/// What a downloaded checkpoint says of itself, in `thresher-origin.json`.
Json originJson(const CheckpointView& checkpoint, const TrialView& trial, const ExperimentView& experiment,
                const GitState& git);

} // namespace thresher::api
