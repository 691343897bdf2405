#pragma once

#include "common/series/point.h"

namespace thresher {

/// An exponential moving average that is not drawn towards zero at its start. What is not finite passes unchanged.
class Smoother {
public:
    /// `weight` is the share of the past, from 0 to below 1.
    explicit Smoother(double weight) : m_weight(weight) {}
    double next(double value);

private:
    double m_weight;
    double m_mass = 0;
    double m_mean = 0;
};

/// The mean and spread of the finite values that it is given, by Welford's method.
struct Spread {
    std::int64_t count = 0;
    double mean = 0;
    double squares = 0;

    void add(double value);
    /// The sample standard deviation, as NumPy's with `ddof=1`; 0 for one value.
    [[nodiscard]] double deviation() const;
};

} // namespace thresher
