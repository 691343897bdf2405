#pragma once

#include <QString>

namespace thresher::gui {

/// "4 epochs". A unit that is not one of a config's three, such as a script's own metric, stays as it is.
QString lengthText(const QString& number, const QString& unit);

} // namespace thresher::gui
