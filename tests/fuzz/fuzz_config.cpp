#include "common/config/check.h"
#include "common/messages/wording.h"
#include "searcher/methods/planning.h"
#include "searcher/space/space.h"
#include "tests/fuzz/fuzzer.h"

namespace thresher::fuzz {

/// The check never throws, and what it lets through can be planned, drawn from and written again.
void feed(std::string_view bytes) {
    const ConfigReport report = checkConfig(std::string(bytes));
    if (!report.ok()) {
        require(!wording(problemsOf("config", report)).empty(), "a refusal has words");
        return;
    }
    const auto config = ExperimentConfig::from(report.config);
    require(!planSearch(config).empty(), "a search has a bracket");
    const bool isGrid = config.searcher.coversGrid();
    require((isGrid ? gridPoint(config.space, 0) : drawPoint(config.space, 1, 0)).is_object(), "a trial can be drawn");
    require(!writeYaml(report.config).empty(), "a config can be shown");
}

} // namespace thresher::fuzz
