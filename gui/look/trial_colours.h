#pragma once

#include <QColor>

/// The colours by which trials are told apart. They are the same in both themes and on paper.
namespace thresher::gui {

inline constexpr QColor failedColour{0xe5, 0x48, 0x4d};
/// For a trial without a value to be coloured by.
inline constexpr QColor noValueColour{0x9a, 0xa2, 0xb1};

/// From violet at 0, for the best or the highest, to yellow at 1.
QColor colourOnRamp(double share);
QColor colourOfCategory(std::size_t index);

} // namespace thresher::gui
