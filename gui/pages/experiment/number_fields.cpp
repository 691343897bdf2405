#include "gui/pages/experiment/number_fields.h"

#include <QLocale>

#include <cmath>

namespace thresher::gui {

QString editableText(std::optional<double> number, int digits) {
    QLocale locale;
    locale.setNumberOptions(QLocale::OmitGroupSeparator);
    return number ? locale.toString(*number, 'g', digits) : QString();
}

Json plainNumber(double number) {
    return number == std::floor(number) && std::abs(number) < 1e15 ? Json(std::llround(number)) : Json(number);
}

} // namespace thresher::gui
