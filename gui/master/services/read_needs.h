#pragma once

#include "gui/master/store/ruler_reader.h"
#include "gui/master/store/store.h"
#include "gui/master/store/surroundings.h"

/// What a request that runs on another thread needs of the state thread.
namespace thresher {

/// Has this round commit what the request must find in the database. Charts need no commit, or watching one would end
/// each trickle's wait.
template <class Request>
void prepareStore(Surroundings& surroundings, const Request& request) {
    if constexpr (std::same_as<Request, api::GetLogs>) {
        if (surroundings.trickle.hasOutputOf(request.trial)) {
            surroundings.trickle.hurry();
        }
    } else if constexpr (OneOf<Request, api::GetPoints, api::GetTrialColumns, api::PackParcel, api::CheckWorkspace>) {
        surroundings.trickle.hurry();
    }
}

template <class Request>
ReadContext readContextFor(Store& store, const Request& request) {
    if constexpr (std::same_as<Request, api::GetPoints>) {
        return store.copyReadContext({request.trial}, request.series);
    } else if constexpr (std::same_as<Request, api::GetValuesAt>) {
        return store.copyReadContext(request.trials, request.series);
    } else if constexpr (std::same_as<Request, api::GetRecords>) {
        return store.copyReadContext({}, {validationGroup, request.metric});
    } else if constexpr (std::same_as<Request, api::GetCurves>) {
        std::vector<TrialId> trials = request.trials;
        for (const std::vector<TrialId>& group : request.groups) {
            trials.insert(trials.end(), group.begin(), group.end());
        }
        ReadContext context = store.copyReadContext(trials, request.series);
        if (request.ruler) {
            std::map<SeriesName, RecentPointsOf> copies{{request.series, std::move(context.recentPointsOf)}};
            const SeriesName& along = request.ruler->series;
            for (const SeriesName& series : {along, epochsBeside(along), epochsBeside(request.series)}) {
                if (!copies.contains(series)) {
                    copies[series] = store.copyReadContext(trials, series).recentPointsOf;
                }
            }
            context.recentPointsOf = [copies = std::move(copies)](TrialId trial, const SeriesName& wanted) {
                return copies.at(wanted)(trial, wanted);
            };
        }
        return context;
    } else {
        return {};
    }
}

} // namespace thresher
