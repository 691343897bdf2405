#pragma once

#include <QString>

namespace thresher::gui {

/// Units are the config's own words, and are not translated.
inline QString lengthText(const QString& number, const QString& unit) {
    const bool isSingular = number == "1" && (unit == "epochs" || unit == "batches" || unit == "records");
    return (number + " " + (isSingular ? unit.chopped(unit == "batches" ? 2 : 1) : unit)).trimmed();
}

} // namespace thresher::gui
