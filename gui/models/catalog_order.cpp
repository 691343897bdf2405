#include "gui/models/catalog_order.h"

#include <cmath>
#include <numeric>

namespace thresher::gui {
namespace {

/// Marks the rows whose cell in that column the term holds for. Each text and each experiment is asked about once.
void markMatches(const FilterTerm& term, const api::TrialColumn& column, const api::Cells& cells,
                 const ExperimentModel& experiments, std::vector<char>& matches) {
    std::vector<char> ofOthers;
    for (const Json& value : cells.others()) {
        ofOthers.push_back(static_cast<char>(term.holdsFor(value)));
    }
    std::optional<std::pair<double, bool>> last;
    for (std::size_t row = 0; row < matches.size(); ++row) {
        const auto other = cells.otherAt(row);
        if (!other && (!last || last->first != cells.numberAt(row))) {
            Json value = cells.at(row);
            if (column.kind == ColumnKind::Experiment && term.relation <= FilterTerm::Relation::Contains) {
                value = Json::array({value, experiments.nameOf(value.get<ExperimentId>()).toStdString()});
            }
            last = {cells.numberAt(row), term.holdsFor(value)};
        }
        if (other ? ofOthers[*other] != 0 : last && last->second) {
            matches[row] = 1;
        }
    }
}

} // namespace

std::vector<std::size_t> rowsMatching(const TrialCatalog& catalog, const TrialFilter& filter,
                                      const ExperimentModel& experiments) {
    std::vector<std::size_t> rows(catalog.trials().size());
    std::iota(rows.begin(), rows.end(), 0);
    for (const FilterTerm& term : filter.terms()) {
        std::vector<char> matches(catalog.trials().size());
        for (const api::TrialColumn& column : term.columns) {
            if (const api::Cells* cells = catalog.cellsOf(column)) {
                markMatches(term, column, *cells, experiments, matches);
            }
        }
        std::erase_if(rows, [&](std::size_t row) { return matches[row] == 0; });
    }
    return rows;
}

void sortRows(std::vector<std::size_t>& rows, const TrialCatalog& catalog, const api::TrialColumn& column,
              bool isDescending) {
    const api::Cells* cells = catalog.cellsOf(column);
    if (cells == nullptr) {
        return;
    }
    std::vector<std::size_t> byValue(cells->others().size());
    std::iota(byValue.begin(), byValue.end(), 0);
    std::ranges::sort(byValue, {}, [&](std::size_t place) -> const Json& { return cells->others()[place]; });
    std::vector<double> ranks(byValue.size());
    for (std::size_t rank = 0; rank < byValue.size(); ++rank) {
        ranks[byValue[rank]] = static_cast<double>(rank);
    }
    enum class Part : std::uint8_t { Numbers, Texts, NotNumbers, Empty };
    struct Key {
        Part part;
        double value;
        TrialId trial;
        std::size_t row;
    };
    const double sign = isDescending ? -1 : 1;
    std::vector<Key> keys;
    keys.reserve(rows.size());
    for (const std::size_t row : rows) {
        const TrialId trial = catalog.trials()[row];
        if (const auto other = cells->otherAt(row)) {
            keys.push_back({*other == 0 ? Part::Empty : Part::Texts, sign * ranks[*other], trial, row});
        } else if (std::isnan(cells->numberAt(row))) {
            keys.push_back({Part::NotNumbers, 0, trial, row});
        } else {
            keys.push_back({Part::Numbers, sign * cells->numberAt(row), trial, row});
        }
    }
    std::ranges::sort(keys, [](const Key& one, const Key& other) {
        return std::tie(one.part, one.value, one.trial) < std::tie(other.part, other.value, other.trial);
    });
    std::ranges::transform(keys, rows.begin(), &Key::row);
}

} // namespace thresher::gui
