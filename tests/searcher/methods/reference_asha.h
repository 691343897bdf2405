#pragma once

#include <algorithm>
#include <cstdint>
#include <set>
#include <vector>

namespace thresher::test {

/// Determined's two ASHA rules, written down as plainly as its documentation states them, to check the searcher
/// against. It shares no code with it. Smaller is better, and values are finite.
class ReferenceAsha {
public:
    ReferenceAsha(int rungs, int divisor, bool stops) : m_rungs(rungs), m_divisor(divisor), m_stops(stops) {}

    /// The trials that this result sends on to the next rung.
    std::set<std::int64_t> report(std::int64_t trial, std::size_t rung, double value) {
        std::vector<Result>& results = m_rungs[rung];
        const auto ahead = std::ranges::count_if(
            results, [&](const Result& other) { return m_stops ? other.value < value : other.value <= value; });
        results.insert(results.begin() + ahead, {trial, value});
        const auto count = std::ssize(results);
        const auto places = count / m_divisor;
        if (rung + 1 == m_rungs.size()) {
            return {};
        }
        if (ahead < (m_stops ? std::max<std::int64_t>(1, places) : places)) {
            results[ahead].isPromoted = true;
            return {trial};
        }
        if (!m_stops && count % m_divisor == 0 && !results[places - 1].isPromoted) {
            results[places - 1].isPromoted = true;
            return {results[places - 1].trial};
        }
        return {};
    }

private:
    struct Result {
        std::int64_t trial = 0;
        double value = 0;
        bool isPromoted = false;
    };

    std::vector<std::vector<Result>> m_rungs;
    int m_divisor;
    bool m_stops;
};

} // namespace thresher::test
