#include "trainer/torch/totals.h"

#include <sstream>

namespace thresher::trainer {

std::string packTotals(const std::map<std::string, Total>& totals) {
    std::string bytes;
    for (const auto& [name, total] : totals) {
        bytes.append(name).append(1, '\0').append(reinterpret_cast<const char*>(&total), sizeof total);
    }
    return bytes;
}

std::map<std::string, double> meansOf(const std::vector<std::string>& packedTotals) {
    std::map<std::string, Total> totals;
    for (const std::string& bytes : packedTotals) {
        std::istringstream stream(bytes);
        for (std::string name; std::getline(stream, name, '\0');) {
            Total part;
            stream.read(reinterpret_cast<char*>(&part), sizeof part);
            if (const auto [entry, isFirst] = totals.try_emplace(name, part); !isFirst) {
                entry->second.sum += part.sum;
                entry->second.records += part.records;
            }
        }
    }
    std::map<std::string, double> means;
    for (const auto& [name, total] : totals) {
        means[name] = total.sum / static_cast<double>(total.records);
    }
    return means;
}

} // namespace thresher::trainer
