#pragma once

#include "gui/api/analysis.h"

#include <bit>

namespace thresher::api {

/// One column of many trials, at eight bytes a cell. A cell that is no number is a NaN, whose spare bits say which of
/// the column's other values it is.
class Cells {
public:
    explicit Cells(std::size_t count = 0) { resize(count); }
    explicit Cells(const PackedCells& packed);
    [[nodiscard]] PackedCells packed() const;

    [[nodiscard]] std::size_t size() const { return m_numbers.size(); }
    /// New cells are empty.
    void resize(std::size_t count) { m_numbers.resize(count, cellOf(0)); }
    void set(std::size_t row, const Json& value);
    void copy(std::size_t row, const Cells& source, std::size_t sourceRow);

    /// Null for an empty cell. A whole number is an integer.
    [[nodiscard]] Json at(std::size_t row) const;
    /// NaN for a cell that is no number.
    [[nodiscard]] double numberAt(std::size_t row) const { return m_numbers[row]; }
    /// The cell's place in `others`; nothing for a number.
    [[nodiscard]] std::optional<std::size_t> otherAt(std::size_t row) const {
        const auto bits = std::bit_cast<std::uint64_t>(m_numbers[row]);
        return (bits & ~placeBits) == mark ? std::optional<std::size_t>(bits & placeBits) : std::nullopt;
    }
    /// Each once, and null first.
    [[nodiscard]] const std::vector<Json>& others() const { return m_others; }

private:
    static constexpr std::uint64_t mark = 0x7FFC'0000'0000'0000;
    static constexpr std::uint64_t placeBits = 0xFFFF'FFFF;
    static double cellOf(std::size_t place) { return std::bit_cast<double>(mark | place); }

    std::vector<double> m_numbers;
    std::vector<Json> m_others = std::vector<Json>(1);
    /// By the text of each of `m_others`. It is filled when it is first needed.
    std::map<std::string, std::size_t> m_places;
};

} // namespace thresher::api
