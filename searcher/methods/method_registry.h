#pragma once

#include "common/base/invariant.h"
#include "searcher/methods/search_method.h"

namespace thresher {

/// Each is defined in the file of its name.
const SearchMethod& fullTraining();
const SearchMethod& asyncHalving();
const SearchMethod& adaptiveAsha();

inline const SearchMethod& methodOf(const SearcherConfig& config) {
    switch (config.method) {
    case MethodName::Single:
    case MethodName::Random:
    case MethodName::Grid:
        return fullTraining();
    case MethodName::AsyncHalving:
        return asyncHalving();
    case MethodName::AdaptiveAsha:
        return adaptiveAsha();
    }
    throw BrokenInvariant("a search method without an implementation");
}

} // namespace thresher
