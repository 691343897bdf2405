#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace thresher::trainer {

/// A metric, summed over records.
struct Total {
    double sum = 0;
    std::int64_t records = 0;
};

std::string packTotals(const std::map<std::string, Total>& totals);

/// From each rank's packed totals. A rank may lack some metrics, or all.
std::map<std::string, double> meansOf(const std::vector<std::string>& packedTotals);

} // namespace thresher::trainer
