#pragma once

#include "searcher/analysis/factor.h"
#include "searcher/space/layout.h"

namespace thresher {

/// One account of the results that the data leave possible. Variances are in units of the results' own.
struct Effects {
    /// For each factor, its effect at each mark, averaged over the other factors.
    std::vector<Eigen::VectorXd> curves;
    /// For each factor, the variance of its curve, and half that of each effect that it has together with another.
    Eigen::ArrayXd variances;
    /// The variance that no factor explains.
    double noise = 0;
};

/// Draws from the posterior of a regression on the factors and their pairs, by Gibbs sampling. Each term has a size of
/// its own, which may be nothing. The shapes are orthonormal, so a term's variance is the sum of its squared
/// coefficients, over all ranges evenly, wherever a sampler has crowded its trials.
std::vector<Effects> drawEffects(const std::vector<Factor>& factors, const Eigen::VectorXd& results,
                                 sampling::Dice& dice);

} // namespace thresher
