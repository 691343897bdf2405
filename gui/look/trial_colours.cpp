#include "gui/look/trial_colours.h"

#include "gui/look/display.h"
#include "gui/look/theme.h"

namespace thresher::gui {

QColor colourOnRamp(double share) {
    static constexpr std::array<QRgb, 5> stops{0x8b3fe0, 0x3572e6, 0x12a5b4, 0x66bd5e, 0xe2c044};
    const double at = std::clamp(share, 0.0, 1.0) * (stops.size() - 1);
    const auto below = std::min(static_cast<std::size_t>(at), stops.size() - 2);
    return blend(stops.at(below), stops.at(below + 1), at - static_cast<double>(below));
}

QColor colourOfCategory(std::size_t index) {
    // Close to Okabe and Ito's, which readers who are colour blind can tell apart.
    static constexpr std::array<QRgb, 8> first{0x2f7fd6, 0xe69f00, 0x009e73, 0xcc79a7,
                                               0x8b5cf0, 0x56b4e9, 0xd55e00, 0x8c9a2b};
    return index < first.size() ? QColor(first.at(index)) : colourOfIndex(static_cast<int>(index));
}

} // namespace thresher::gui
