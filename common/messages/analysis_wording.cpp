#include "common/messages/tables.h"

namespace thresher {

// clang-format off
WordingTable analysisWording() {
    return {
        {"crashes.and", "{first} and {second}"},
        {"crashes.at_least", "{name} ≥ {value}"},
        {"crashes.at_most", "{name} ≤ {value}"},
        {"crashes.equal", "{name} {value}"},
        {"crashes.memory", "{count} out of memory"},
        {"crashes.memory_with", "{count} out of memory, all with {conditions}"},
        {"crashes.other", "{count} crashed: {cause}"},
        {"crashes.other_with", "{count} crashed, all with {conditions}: {cause}"},
        {"crashes.restarting", "Still being restarted: {count}."},
        {"crashes.spared", "Trials with such values that did not crash: {count}."},
        {"crashes.unknown", "Its cause is not known."},
        {"insight.all_equal", "All {count} settings have the same result."},
        {"insight.basis", "From the results of {count} settings. Crashes do not count as results. {diverged}"},
        {"insight.basis_rungs", "From the results of {count} settings, compared only at equal length ({lengths}). Crashes do not count as results. {diverged}"},
        {"insight.diverged", "Diverged, and counted as worst: {count}."},
        {"insight.interplay", "These act together: {names}. The best value of one depends on another, and their curves show only the average."},
        {"insight.leader", "{name} matters most."},
        {"insight.leaders", "One of these matters most, but the results cannot tell them apart: {names}."},
        {"insight.lower_edge", "The best values of {name} lie at the lower end of its range, {end}. Better ones may lie below it."},
        {"insight.matters", "The results depend on {name}."},
        {"insight.no_leader", "The results cannot tell which hyperparameter matters most."},
        {"insight.nothing_varies", "No hyperparameter varies in this experiment."},
        {"insight.rungs_disagree", "Length {early} ranks trials unlike length {late}: their rank correlation is {correlation}, over the {count} that reached both. Good trials may be cut too early; try fewer rungs."},
        {"insight.too_few", "Too little data: {count} settings have a result, and this takes {least}."},
        {"insight.unclear", "Too little data to trust this: the hyperparameters of these {count} settings hardly predict their results."},
        {"insight.upper_edge", "The best values of {name} lie at the upper end of its range, {end}. Better ones may lie above it."},
    };
}
// clang-format on

} // namespace thresher
