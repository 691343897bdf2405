#include "common/messages/tables.h"

namespace thresher {

// clang-format off
WordingTable analysisWording() {
    return {
        {"insight.lower_edge", "The best values of {name} lie at the lower end of its range, {end}. Better ones may lie below it."},
        {"insight.nothing_varies", "No hyperparameter varies in this experiment."},
        {"insight.rungs_disagree", "Length {early} ranks trials unlike length {late}: their rank correlation is {correlation}, over the {count} that reached both. Good trials may be cut too early; try fewer rungs."},
        {"insight.too_few", "Too little data: {count} settings have a result, and this takes {least}."},
        {"insight.unclear", "Too little data to trust this: the hyperparameters of these {count} settings hardly predict their results."},
        {"insight.upper_edge", "The best values of {name} lie at the upper end of its range, {end}. Better ones may lie above it."},
    };
}
// clang-format on

} // namespace thresher
