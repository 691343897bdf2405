#include "gui/editor/block_names.h"

#include <QCoreApplication>

namespace thresher::gui {
namespace {

struct Blocks {
    Q_DECLARE_TR_FUNCTIONS(Blocks)
};

} // namespace

std::vector<BlockName> hyperparameterTypes() {
    return {{"loguniform", Blocks::tr("Log range"), Blocks::tr("Even over powers of ten, as for a learning rate.")},
            {"double", Blocks::tr("Range"), Blocks::tr("Any number between two ends.")},
            {"int", Blocks::tr("Whole number"), Blocks::tr("A whole number between two ends.")},
            {"categorical", Blocks::tr("Choice"), Blocks::tr("One of a list of values.")},
            {"const", Blocks::tr("Constant"), Blocks::tr("The same in every trial.")}};
}

std::vector<BlockName> hyperparameterVariants() {
    return {{"steps", Blocks::tr("Range in steps"), Blocks::tr("Evenly spaced numbers between two ends.")},
            {"log int", Blocks::tr("Whole, log scale"),
             Blocks::tr("A whole number, even over powers of two, as for a layer's width.")}};
}

std::vector<BlockName> searcherNames() {
    return {{"adaptive_asha", Blocks::tr("Adaptive ASHA"),
             Blocks::tr("Stops weak trials early, in several brackets. The usual choice.")},
            {"async_halving", Blocks::tr("One bracket"), Blocks::tr("ASHA with one bracket, whose rungs you choose.")},
            {"random", Blocks::tr("Random"), Blocks::tr("Random draws, each trained in full.")},
            {"grid", Blocks::tr("Grid"), Blocks::tr("Every combination, each trained in full.")},
            {"single", Blocks::tr("Single trial"), Blocks::tr("Just one trial.")}};
}

} // namespace thresher::gui
