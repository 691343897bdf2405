#include "common/config/range_shapes.h"

#include <boost/math/distributions/beta.hpp>
#include <boost/math/distributions/normal.hpp>

#include <algorithm>

namespace thresher {
namespace {

/// Far out in a tail, the nearest value that there is will do.
using Lenient =
    boost::math::policies::policy<boost::math::policies::overflow_error<boost::math::policies::ignore_error>,
                                  boost::math::policies::evaluation_error<boost::math::policies::ignore_error>,
                                  boost::math::policies::promote_double<false>>;

using NormalLaw = boost::math::normal_distribution<double, Lenient>;

/// With the ends of the range at 0 and 1.
NormalLaw normalOf(const Hyperparameter& range) {
    const double low = range.isLog ? std::log(range.minimum) : range.minimum;
    const double width = (range.isLog ? std::log(range.maximum) : range.maximum) - low;
    return NormalLaw((range.normal[0] - low) / width, range.normal[1] / width);
}

boost::math::beta_distribution<double, Lenient> betaOf(const Hyperparameter& range) {
    return {range.beta[0], range.beta[1]};
}

} // namespace

double shareAtQuantile(const Hyperparameter& range, double quantile) {
    if (!range.normal.empty()) {
        const auto law = normalOf(range);
        const double within = std::lerp(cdf(law, 0), cdf(law, 1), std::clamp(quantile, 0.0, 1.0));
        return std::clamp(boost::math::quantile(law, within), 0.0, 1.0);
    }
    return range.beta.empty() ? quantile : boost::math::quantile(betaOf(range), std::clamp(quantile, 0.0, 1.0));
}

double quantileOfShare(const Hyperparameter& range, double share) {
    if (std::isnan(share) || share <= 0 || share >= 1) {
        return share;
    }
    if (!range.normal.empty()) {
        const auto law = normalOf(range);
        return (cdf(law, share) - cdf(law, 0)) / (cdf(law, 1) - cdf(law, 0));
    }
    return range.beta.empty() ? share : cdf(betaOf(range), share);
}

} // namespace thresher
