#pragma once

#include <cstdint>
#include <optional>
#include <random>
#include <vector>

/// What the samplers work on: a setting as plain numbers.
namespace thresher::sampling {

/// A number for each axis. A range runs from 0 to 1, on which an integer stands in the middle of its part. A category
/// is its index, or -1.
using Place = std::vector<double>;
using Dice = std::mt19937_64;

/// A hyperparameter that varies.
struct Axis {
    /// How many values it has; 0 for a continuum.
    double levels = 0;
    bool isCategory = false;
    /// For whole numbers on a log scale, the lowest of them; else 0. Their parts of the axis narrow as they grow.
    double logFrom = 0;
    /// For a conditional one: the axis that decides, and where on that it applies.
    int parent = -1;
    std::vector<double> appliesAt;
    /// While a model looks at one category alone.
    std::optional<double> pin;

    /// Where settings stand that do not have it.
    [[nodiscard]] double absent() const { return isCategory ? -1 : 0.5; }
    /// The value that lies at a share of all values, from 0 to 1.
    [[nodiscard]] double at(double share) const;
    /// For one with levels: which of them, from 0, has that share in its part, and where a level stands.
    [[nodiscard]] double levelAt(double share) const;
    [[nodiscard]] double markOf(double level) const;
    /// Of the part in which that share lies; 0 on a continuum.
    [[nodiscard]] double widthAt(double share) const;
};

struct Layout {
    std::vector<Axis> axes;

    [[nodiscard]] bool applies(std::size_t axis, const Place& place) const;
    [[nodiscard]] bool agreesWithPins(const Place& place) const;
    /// With integers on their marks, and what does not apply set aside: equal settings have equal places.
    [[nodiscard]] Place settled(Place place) const;
    /// From a share of each axis's values.
    [[nodiscard]] Place at(Place shares) const;
    [[nodiscard]] Place anywhere(Dice& dice) const;
    /// Each range moves by about `reach`, and a category changes with that chance.
    [[nodiscard]] Place near(Place place, double reach, Dice& dice) const;
    /// The same with a reach for each axis.
    [[nodiscard]] Place near(Place place, const std::vector<double>& reaches, Dice& dice) const;
    /// In a layout with no continuum, the next setting of a cycle through all of them.
    [[nodiscard]] Place after(Place place) const;
    /// How many different settings there are; infinite if one has a continuum.
    [[nodiscard]] double size() const;
};

/// The same for places that differ only by rounding.
std::uint64_t fingerprintOf(const Place& place);
/// One number from two, in which each bit hangs on all of theirs.
std::uint64_t stir(std::uint64_t one, std::uint64_t other);

} // namespace thresher::sampling
