#include "gui/models/trial_groups.h"

#include "common/config/experiment_config.h"
#include "gui/look/display.h"
#include "gui/look/trial_colours.h"

#include <QCoreApplication>

namespace thresher::gui {
namespace {

struct TrialGroups {
    Q_DECLARE_TR_FUNCTIONS(TrialGroups)
};

using Members = std::vector<const GroupMember*>;

/// As NumPy's, of sorted keys among which the worst may be infinite.
double quantileOfKeys(const std::vector<double>& keys, double share) {
    const double at = share * static_cast<double>(keys.size() - 1);
    const double above = keys[static_cast<std::size_t>(std::ceil(at))];
    return std::isinf(above) ? above : std::lerp(keys[static_cast<std::size_t>(at)], above, at - std::floor(at));
}

/// Sorted, and lower is better.
std::vector<double> rankKeysOf(const Members& members, bool smallerIsBetter) {
    std::vector<double> keys;
    for (const GroupMember* member : members) {
        if (member->value) {
            keys.push_back(std::isfinite(*member->value) ? rankKey(*member->value, smallerIsBetter) : INFINITY);
        }
    }
    std::ranges::sort(keys);
    return keys;
}

double divergenceKeyOf(const Members& all, bool smallerIsBetter) {
    std::vector<double> keys = rankKeysOf(all, smallerIsBetter);
    std::erase(keys, INFINITY);
    if (keys.empty()) {
        return INFINITY;
    }
    // The spread is that of the better half, which those that have diverged cannot widen.
    const double median = quantileOfKeys(keys, 0.5);
    const double scale = std::max(std::abs(median), median - keys.front());
    return scale > 0 ? median + (10 * scale) : INFINITY;
}

TrialGroup statisticsOf(const Members& members, bool smallerIsBetter, double divergenceKey) {
    TrialGroup group;
    for (const GroupMember* member : members) {
        const auto& value = member->value;
        group.trials.push_back(member->trial);
        group.spread.add(value.value_or(NAN));
        group.failed += member->hasFailed ? 1 : 0;
        const bool isFar = value && (!std::isfinite(*value) || rankKey(*value, smallerIsBetter) > divergenceKey);
        group.diverged += member->endsDiverged || isFar ? 1 : 0;
    }
    std::ranges::sort(group.trials);
    const std::vector<double> keys = rankKeysOf(members, smallerIsBetter);
    group.reached = std::ssize(keys);
    const auto at = [&](double share) {
        const double key = keys.empty() ? NAN : quantileOfKeys(keys, share);
        return std::isfinite(key) ? key * (smallerIsBetter ? 1 : -1) : NAN;
    };
    group.best = at(0);
    group.median = at(0.5);
    group.lowerQuartile = at(smallerIsBetter ? 0.25 : 0.75);
    group.upperQuartile = at(smallerIsBetter ? 0.75 : 0.25);
    return group;
}

bool isFiniteNumber(const Json& cell) {
    return cell.is_number() && std::isfinite(cell.get<double>());
}

/// The lowest number of each range; none if the numbers are few.
std::vector<double> rangeStartsOf(const Members& members) {
    constexpr std::size_t mostApart = 12;
    constexpr std::size_t ranges = 5;
    std::vector<double> numbers;
    for (const GroupMember* member : members) {
        if (isFiniteNumber(member->cells.front())) {
            numbers.push_back(member->cells.front().get<double>());
        }
    }
    std::ranges::sort(numbers);
    std::vector<double> starts;
    for (std::size_t range = 0; range < ranges && !numbers.empty(); ++range) {
        starts.push_back(numbers[range * numbers.size() / ranges]);
    }
    const auto distinct = numbers.size() - std::ranges::unique(numbers).size();
    return distinct > mostApart ? starts : std::vector<double>();
}

QString groupNameOf(const Members& members, const std::vector<api::TrialColumn>& columns, const ColumnTitles& titles,
                    const QLocale& locale) {
    QStringList parts;
    for (std::size_t index = 0; index < columns.size(); ++index) {
        const auto [low, high] = std::ranges::minmax(
            members, {}, [&](const GroupMember* member) -> const Json& { return member->cells[index]; });
        const auto text = [&](const GroupMember* member) {
            return member->cells[index].is_null() ? TrialGroups::tr("none")
                                                  : cellText(columns[index], member->cells[index], {}, locale);
        };
        parts << titles.titleOf(columns[index]) + " = " + text(low) +
                     (text(low) == text(high) ? QString() : " – " + text(high));
    }
    return parts.isEmpty() ? TrialGroups::tr("All trials") : parts.join(", ");
}

} // namespace

std::vector<TrialGroup> groupsOf(const std::vector<GroupMember>& members, const std::vector<api::TrialColumn>& columns,
                                 const ColumnTitles& titles, bool smallerIsBetter, bool cutsRanges) {
    Members all;
    std::ranges::for_each(members, [&](const GroupMember& member) { all.push_back(&member); });
    const std::vector<double> starts = cutsRanges && columns.size() == 1 ? rangeStartsOf(all) : std::vector<double>();
    std::map<std::vector<Json>, Members> byCells;
    for (const GroupMember* member : all) {
        std::vector<Json> key = member->cells;
        for (Json& cell : key) {
            if (!starts.empty() && isFiniteNumber(cell)) {
                cell = *std::prev(std::ranges::upper_bound(starts, cell.get<double>()));
            } else if (cell.is_number() && !isFiniteNumber(cell)) {
                // NaN equals nothing, so it cannot be a key.
                cell = exactText(cell.get<double>());
            }
        }
        byCells[std::move(key)].push_back(member);
    }
    const double divergenceKey = divergenceKeyOf(all, smallerIsBetter);
    std::vector<TrialGroup> groups;
    for (const auto& [key, own] : byCells) {
        TrialGroup group = statisticsOf(own, smallerIsBetter, divergenceKey);
        group.name = groupNameOf(own, columns, titles, {});
        group.plainName = groupNameOf(own, columns, titles, QLocale::c());
        group.colour = colourOfCategory(groups.size());
        groups.push_back(std::move(group));
    }
    std::ranges::stable_sort(groups, {}, [&](const TrialGroup& group) {
        return std::pair(group.reached == 0, rankKey(group.median, smallerIsBetter));
    });
    return groups;
}

} // namespace thresher::gui
