#include "gui/window/place.h"

#include <QCoreApplication>

#include <algorithm>

namespace thresher::gui {
namespace {

struct Places {
    Q_DECLARE_TR_FUNCTIONS(Places)
};

} // namespace

Place Place::from(const QString& text) {
    return {static_cast<Kind>(std::clamp(text.section(':', 0, 0).toInt(), 0, static_cast<int>(Kind::AllTrials))),
            text.section(':', 1)};
}

std::vector<FixedPlace> fixedPlaces() {
    using enum Place::Kind;
    return {{Start, Places::tr("Start"), "home"},
            {Experiments, Places::tr("Experiments"), "flask"},
            {AllTrials, Places::tr("All trials"), "table"},
            {Servers, Places::tr("Servers"), "server"},
            {Models, Places::tr("Models"), "box"},
            {Comparison, Places::tr("Comparison"), "compare"},
            {Downloads, Places::tr("Downloads"), "download"}};
}

} // namespace thresher::gui
