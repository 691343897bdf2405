#include "gui/look/number_format.h"

#include "common/base/json.h"

#include <algorithm>
#include <cmath>

namespace thresher::gui {
namespace {

/// Below this, zeros would crowd out the digits.
constexpr double smallestFixed = 0.01;
constexpr int mostDecimals = 4;

double mantissaOf(double value) {
    return value == 0 ? 0 : value / std::pow(10, std::floor(std::log10(std::abs(value))));
}

bool isExactWith(double value, int decimals) {
    const double scaled = value * std::pow(10, decimals);
    return std::abs(std::round(scaled) - scaled) <= 1e-9 * std::abs(scaled);
}

QString scientificText(double value, int decimals, const QLocale& locale) {
    const QStringList parts = QString::number(value, 'e', decimals).split('e');
    return QString(parts.front()).replace('.', locale.decimalPoint()) + 'e' + QString::number(parts.back().toInt());
}

} // namespace

NumberFormat::NumberFormat(std::vector<double> sample) {
    std::erase_if(sample, [](double value) { return !std::isnormal(value); });
    if (sample.empty()) {
        return;
    }
    std::ranges::transform(sample, sample.begin(), [](double value) { return std::abs(value); });
    std::ranges::sort(sample);
    const double small = sample[sample.size() / 4];
    m_isScientific = small < smallestFixed || small >= 1e7;
    int decimals = std::clamp(3 - static_cast<int>(std::floor(std::log10(sample.front()))), 0, mostDecimals);
    if (m_isScientific) {
        std::ranges::transform(sample, sample.begin(), mantissaOf);
        decimals = 2;
    }
    const auto isExactWithFewer = [&](double value) { return isExactWith(value, decimals - 1); };
    while (decimals > 0 && std::ranges::all_of(sample, isExactWithFewer)) {
        --decimals;
    }
    m_decimals = decimals;
}

QString NumberFormat::text(double value, const QLocale& locale) const {
    constexpr int mostDigits = 7;
    if (!std::isfinite(value)) {
        return QString::fromStdString(exactText(value));
    }
    if (!std::isnormal(value)) {
        return locale.toString(0.0, 'f', m_isScientific ? 0 : m_decimals.value_or(0));
    }
    if (!m_decimals) {
        const NumberFormat own({value});
        return own.m_isScientific ? scientificText(value, *own.m_decimals, locale)
                                  : locale.toString(value, 'f', *own.m_decimals);
    }
    // No number is rounded to fewer than three digits.
    if (const double digits = m_isScientific ? mantissaOf(value) : value;
        std::abs(digits) * std::pow(10, *m_decimals) < 100 && !isExactWith(digits, *m_decimals)) {
        return NumberFormat().text(value, locale);
    }
    if (m_isScientific) {
        return scientificText(value, *m_decimals, locale);
    }
    return std::abs(value) < std::pow(10, mostDigits - *m_decimals) ? locale.toString(value, 'f', *m_decimals)
                                                                    : scientificText(value, 2, locale);
}

} // namespace thresher::gui
