#include "gui/api/cells.h"

#include <cmath>
#include <cstring>

namespace thresher::api {
namespace {

static_assert(std::endian::native == std::endian::little, "Cells travel as they lie in memory");

/// From here on, a double cannot hold every whole number.
constexpr double wholeLimit = 0x1p53;

} // namespace

Cells::Cells(const PackedCells& packed) : m_numbers(packed.numbers.size() / sizeof(double)) {
    if (!m_numbers.empty()) {
        std::memcpy(m_numbers.data(), packed.numbers.data(), m_numbers.size() * sizeof(double));
    }
    m_others.insert(m_others.end(), packed.others.begin(), packed.others.end());
    for (std::size_t row = 0; row < size(); ++row) {
        if (otherAt(row) >= m_others.size()) {
            m_numbers[row] = cellOf(0);
        }
    }
}

PackedCells Cells::packed() const {
    return {Bytes(std::string_view(reinterpret_cast<const char*>(m_numbers.data()), size() * sizeof(double))),
            {m_others.begin() + 1, m_others.end()}};
}

void Cells::set(std::size_t row, const Json& value) {
    if (value.is_number_float() || (value.is_number() && std::abs(value.get<double>()) < wholeLimit)) {
        m_numbers[row] = std::isnan(value.get<double>()) ? NAN : value.get<double>();
        return;
    }
    for (std::size_t place = m_places.size(); place < m_others.size() && m_places.size() == place; ++place) {
        m_places.emplace(toStrictJson(m_others[place]), place);
    }
    const auto [entry, isNew] = m_places.try_emplace(toStrictJson(value), m_others.size());
    if (isNew) {
        m_others.push_back(value);
    }
    m_numbers[row] = cellOf(entry->second);
}

void Cells::copy(std::size_t row, const Cells& source, std::size_t sourceRow) {
    if (const std::size_t other = source.otherAt(sourceRow).value_or(0); other > 0) {
        set(row, source.m_others[other]);
    } else {
        m_numbers[row] = source.m_numbers[sourceRow];
    }
}

Json Cells::at(std::size_t row) const {
    if (const auto other = otherAt(row)) {
        return m_others[*other];
    }
    const double number = m_numbers[row];
    return std::abs(number) < wholeLimit && number == std::trunc(number) ? Json(static_cast<std::int64_t>(number))
                                                                         : Json(number);
}

} // namespace thresher::api
