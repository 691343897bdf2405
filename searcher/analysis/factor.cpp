#include "searcher/analysis/factor.h"

#include "searcher/space/space.h"

#include <Eigen/QR>

#include <cmath>

namespace thresher {
namespace {

constexpr std::size_t mostFactorMarks = 24;

/// Null for a setting that lacks the hyperparameter.
using TriedValues = std::vector<const Json*>;

/// The commonest, in the config's order, and after them those that it no longer lists.
std::vector<Json> triedCategories(const Hyperparameter& leaf, const std::map<Json, int>& counts) {
    std::vector<Json> categories;
    std::ranges::transform(counts, std::back_inserter(categories), [](const auto& entry) { return entry.first; });
    std::ranges::stable_sort(categories, std::greater{}, [&](const Json& value) { return counts.at(value); });
    categories.resize(std::min(categories.size(), mostFactorMarks));
    std::ranges::sort(categories);
    std::ranges::stable_sort(categories, {}, [&](const Json& value) { return std::ranges::find(leaf.values, value); });
    return categories;
}

std::vector<Json> marksAlong(const Factor& factor, const std::map<Json, int>& counts, bool isWhole) {
    std::vector<Json> marks;
    if (counts.size() <= mostFactorMarks / 2) {
        std::ranges::transform(counts, std::back_inserter(marks), [](const auto& entry) { return entry.first; });
        return marks;
    }
    for (std::size_t mark = 0; mark < mostFactorMarks; ++mark) {
        const double at = std::lerp(factor.scaled(factor.tried.front()), factor.scaled(factor.tried.back()),
                                    static_cast<double>(mark) / (mostFactorMarks - 1));
        const double number = std::clamp(factor.isLog ? std::exp(at) : at, factor.tried.front(), factor.tried.back());
        marks.push_back(isWhole ? Json(std::llround(number)) : Json(number));
    }
    const auto repeats = std::ranges::unique(marks);
    marks.erase(repeats.begin(), repeats.end());
    return marks;
}

/// A constant, and then a power of the position or a flag for each category but the first. Nothing for no place.
std::optional<Eigen::RowVectorXd> plainShapes(const Factor& factor, const Json* value, Eigen::Index count) {
    if (value == nullptr) {
        return std::nullopt;
    }
    Eigen::RowVectorXd shapes = Eigen::RowVectorXd::Unit(count, 0);
    if (factor.isCategory) {
        const auto found = std::ranges::find(factor.marks, *value);
        if (found == factor.marks.end()) {
            return std::nullopt;
        }
        shapes[found - factor.marks.begin()] = 1;
        return shapes;
    }
    const double low = factor.scaled(factor.tried.front());
    const double position = (2 * (factor.scaled(*value) - low) / (factor.scaled(factor.tried.back()) - low)) - 1;
    for (Eigen::Index power = 1; power < count; ++power) {
        shapes[power] = shapes[power - 1] * position;
    }
    return shapes;
}

void addShapes(Factor& factor, const TriedValues& values) {
    constexpr Eigen::Index highestPower = 6;
    const Eigen::Index marks = std::ssize(factor.marks);
    const Eigen::Index count = factor.isCategory ? marks : std::min(marks, highestPower + 1);
    const auto rowsAt = [&](const TriedValues& places) {
        Eigen::MatrixXd rows(std::ssize(places), count);
        for (Eigen::Index row = 0; row < rows.rows(); ++row) {
            rows.row(row) = plainShapes(factor, places[row], count).value_or(Eigen::RowVectorXd::Zero(count));
        }
        return rows;
    };
    TriedValues ofMarks;
    std::ranges::transform(factor.marks, std::back_inserter(ofMarks), [](const Json& mark) { return &mark; });
    const Eigen::MatrixXd plain = rowsAt(ofMarks);
    const Eigen::MatrixXd upper = plain.householderQr().matrixQR().topRows(count);
    const Eigen::MatrixXd mixing =
        upper.triangularView<Eigen::Upper>().solve(Eigen::MatrixXd::Identity(count, count)).rightCols(count - 1) *
        std::sqrt(static_cast<double>(marks));
    const Eigen::MatrixXd ofSettings = rowsAt(values);
    factor.atMarks = plain * mixing;
    factor.atSettings = ofSettings * mixing;
    factor.presence = ofSettings.col(0).mean();
    factor.usualSizes.resize(count - 1);
    for (Eigen::Index shape = 0; shape < count - 1; ++shape) {
        // The finer a wiggle, the less usual.
        factor.usualSizes[shape] = factor.isCategory ? 1 : std::pow(shape + 1, -1.5);
    }
}

std::optional<Factor> factorOf(const Hyperparameter& leaf, const std::vector<const Lesson*>& lessons) {
    TriedValues values;
    std::map<Json, int> counts;
    for (const Lesson* lesson : lessons) {
        if (const Json* value = values.emplace_back(valueOf(lesson->point, leaf))) {
            ++counts[*value];
        }
    }
    if (counts.size() < 2) {
        return std::nullopt;
    }
    const auto all = [&](const auto& holds) {
        return std::ranges::all_of(counts, [&](const auto& entry) { return holds(entry.first); });
    };
    // Far larger numbers are too coarse as doubles for their marks to differ.
    const bool areNumbers =
        all([](const Json& value) { return value.is_number() && std::abs(value.get<double>()) < 1e15; });
    // A constant has several values if it was searched before the search was steered.
    const bool wasRange = leaf.type == Hyperparameter::Type::Const && counts.size() > 6;
    Factor factor{.name = leaf.dottedName(), .isCategory = !areNumbers || !(leaf.isRange() || wasRange)};
    if (factor.isCategory) {
        factor.marks = triedCategories(leaf, counts);
    } else {
        std::ranges::transform(counts, std::back_inserter(factor.tried),
                               [](const auto& entry) -> double { return entry.first; });
        factor.isLog = factor.tried.front() > 0 && (wasRange ? factor.tried.back() > 30 * factor.tried.front()
                                                             : leaf.isLog || leaf.type == Hyperparameter::Type::Log);
        factor.marks = marksAlong(factor, counts, all([](const Json& value) { return value.is_number_integer(); }));
    }
    addShapes(factor, values);
    return factor.atSettings.allFinite() ? std::optional(std::move(factor)) : std::nullopt;
}

} // namespace

double Factor::scaled(double number) const {
    return isLog ? std::log(number) : number;
}

std::vector<Factor> factorsOf(const Space& space, const std::vector<const Lesson*>& lessons) {
    std::vector<Factor> factors;
    for (const Hyperparameter& leaf : space) {
        if (auto factor = factorOf(leaf, lessons)) {
            factors.push_back(std::move(*factor));
        }
    }
    return factors;
}

} // namespace thresher
