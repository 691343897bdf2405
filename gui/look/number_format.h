#pragma once

#include <QLocale>

#include <optional>
#include <vector>

namespace thresher::gui {

/// Writes the numbers of one column alike, so that they line up when set flush right: 0.2430 under 0.1664, or 7.61e-4
/// under 2.33e-3.
class NumberFormat {
public:
    /// Writes each number as suits it alone.
    NumberFormat() = default;
    /// A few hundred of the column's numbers are enough: one that this format would distort is written by itself.
    explicit NumberFormat(std::vector<double> sample);

    [[nodiscard]] QString text(double value, const QLocale& locale = {}) const;
    [[nodiscard]] bool hasDecimals() const { return m_decimals > 0 || m_isScientific; }

private:
    std::optional<int> m_decimals;
    bool m_isScientific = false;
};

} // namespace thresher::gui
