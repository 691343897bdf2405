#include "searcher/analysis/preview.h"

#include "searcher/methods/halving.h"
#include "searcher/methods/planning.h"

#include <cmath>

namespace thresher {

Preview previewSearch(const ExperimentConfig& config) {
    Preview preview;
    const std::int64_t repeats = config.searcher.repeats;
    for (const BracketPlan& plan : planSearch(config)) {
        Preview::Bracket bracket{plan, {}};
        std::int64_t trials = plan.trials;
        std::int64_t trained = 0;
        for (const std::int64_t length : plan.rungs) {
            bracket.reaching.push_back(trials * repeats);
            preview.budget += static_cast<double>(trials * repeats) * static_cast<double>(length - trained);
            trained = length;
            trials = std::max<std::int64_t>(1, survivorsOf(trials, config.searcher.divisor));
        }
        preview.trials += plan.trials * repeats;
        preview.fullBudget += static_cast<double>(plan.trials * repeats) * static_cast<double>(trained);
        preview.brackets.push_back(std::move(bracket));
    }
    return preview;
}

std::vector<Message> describe(const Preview& preview, const SearcherConfig& searcher) {
    const std::string given = searcher.timeMetric.empty() ? searcher.unit : searcher.timeMetric;
    const Json unit = given.empty() ? Json(Message{"preview.units"}) : Json(given);
    const Json whole{{"trials", preview.trials}, {"length", searcher.length}, {"unit", unit}};
    if (!searcher.judgesAtRungs()) {
        return {searcher.length == 0 ? Message{"preview.to_their_end", whole} : Message{"preview.in_full", whole}};
    }
    std::vector<Message> lines{searcher.resumesTrials() ? Message{"preview.promotion", whole}
                                                        : Message{"preview.stopping", whole}};
    for (const Preview::Bracket& bracket : preview.brackets) {
        lines.push_back({"preview.bracket",
                         {{"number", lines.size()},
                          {"rungs", bracket.plan.rungs},
                          {"unit", unit},
                          {"reaching", bracket.reaching}}});
    }
    lines.push_back({"preview.budget",
                     {{"budget", preview.budget},
                      {"full", preview.fullBudget},
                      {"unit", unit},
                      {"percent", std::lround(100 * preview.budget / preview.fullBudget)}}});
    return lines;
}

} // namespace thresher
