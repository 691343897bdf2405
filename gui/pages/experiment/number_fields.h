#pragma once

#include "common/base/json.h"

#include <QString>

#include <optional>

namespace thresher::gui {

/// For a field: in the locale, without group separators. Empty for no number.
QString editableText(std::optional<double> number, int digits = 10);
/// An integer if the number is whole, so that a config does not read "3.0".
Json plainNumber(double number);

} // namespace thresher::gui
