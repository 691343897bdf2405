#include "searcher/samplers/surrogate.h"

#include <Eigen/Cholesky>

#include <cmath>
#include <numbers>

namespace thresher::sampling {
namespace {

using Eigen::ArrayXd;
using Eigen::ArrayXXd;
using Eigen::Index;
using Eigen::MatrixXd;
using Eigen::VectorXd;

/// Matérn 5/2 with a length scale for each axis. Two categories are one unit apart, or the same.
struct Kernel {
    const std::vector<Axis>& axes;
    /// Of each length scale, and then of the signal's and the noise's variance.
    ArrayXd logs;

    [[nodiscard]] double weight(Index axis) const { return 5 * std::exp(-2 * logs[axis]); }
    [[nodiscard]] double signal() const { return std::exp(logs[logs.size() - 2]); }
    [[nodiscard]] double noise() const { return std::exp(logs[logs.size() - 1]) + 1e-6; }

    /// Squared, between each of `one` and each of `other`.
    [[nodiscard]] ArrayXXd gaps(Index axis, const Table& one, const Table& other) const {
        const double most = axes[axis].isCategory ? 1 : INFINITY;
        ArrayXXd squares(one.rows(), other.rows());
        for (Index row = 0; row < other.rows(); ++row) {
            squares.col(row) = (one.col(axis) - other(row, axis)).square().min(most);
        }
        return squares;
    }

    [[nodiscard]] ArrayXXd distances(const Table& one, const Table& other) const {
        ArrayXXd sum = ArrayXXd::Zero(one.rows(), other.rows());
        for (Index axis = 0; axis < one.cols(); ++axis) {
            sum += weight(axis) * gaps(axis, one, other);
        }
        // Further off there is no covariance to speak of, and its products would be denormal numbers, which are slow.
        return sum.sqrt().min(40);
    }

    [[nodiscard]] MatrixXd covariance(const ArrayXXd& far) const {
        return signal() * (1 + far + (far.square() / 3)) * (-far).exp();
    }

    [[nodiscard]] Eigen::LLT<MatrixXd> factor(const ArrayXXd& far) const {
        MatrixXd noisy = covariance(far);
        noisy.diagonal().array() += noise();
        return Eigen::LLT<MatrixXd>(noisy);
    }

    /// Of the log marginal likelihood, by `logs`.
    [[nodiscard]] ArrayXd slopes(const Table& places, const VectorXd& values) const {
        const ArrayXXd far = distances(places, places);
        const MatrixXd inverse = factor(far).solve(MatrixXd::Identity(far.rows(), far.rows()));
        const VectorXd pull = inverse * values;
        const ArrayXXd surprise = 0.5 * (pull * pull.transpose() - inverse).array();
        const ArrayXXd decay = surprise * (-far).exp() * signal();
        const ArrayXXd byDistance = decay * (1 + far) / 3;
        ArrayXd all(logs.size());
        for (Index axis = 0; axis < places.cols(); ++axis) {
            all[axis] = weight(axis) * (byDistance * gaps(axis, places, places)).sum();
        }
        all.tail(2) << (decay * (1 + far + (far.square() / 3))).sum(), noise() * surprise.matrix().trace();
        return all;
    }
};

/// Standings, stretched so that differences among the best count most, and scaled to unit variance.
VectorXd valuesOf(const Evidence& evidence) {
    ArrayXd values = ArrayXd::Map(evidence.standings.data(), std::ssize(evidence.standings)).sqrt();
    values -= values.mean();
    values /= std::max(1e-9, std::sqrt(values.square().mean()));
    // What is far from all results is expected to be rather poor, or the corners would draw every trial.
    return values - (0.5 * values.maxCoeff());
}

/// The most probable kernel under log-normal priors, by resilient gradient steps (Riedmiller and Braun, 1993).
Kernel kernelFor(const Evidence& evidence, const std::vector<Axis>& axes) {
    constexpr int rounds = 16;
    const Index count = std::ssize(axes);
    // Distances grow with the root of the number of axes, and so does the usual length scale.
    ArrayXd usual = ArrayXd::Constant(count + 2, std::log(0.5 * std::sqrt(static_cast<double>(count))));
    ArrayXd doubt = ArrayXd::Ones(count + 2);
    for (Index axis = 0; axis < count; ++axis) {
        usual[axis] += axes[axis].isCategory ? std::numbers::ln2 : 0;
    }
    usual.tail(2) << 0, std::log(0.03);
    doubt.tail(2) << 1, 1.5;
    const Table places = evidence.table();
    const VectorXd values = valuesOf(evidence);
    Kernel kernel{axes, usual};
    ArrayXd steps = ArrayXd::Constant(count + 2, 0.3);
    ArrayXd before = ArrayXd::Zero(count + 2);
    for (int round = 0; round < rounds; ++round) {
        const ArrayXd way = (kernel.slopes(places, values) - ((kernel.logs - usual) / doubt.square())).sign();
        steps *= (way * before < 0).select(0.5, 1 + (0.2 * way * before));
        kernel.logs = (kernel.logs + (way * steps)).max(usual - 6).min(usual + 4);
        before = way;
    }
    return kernel;
}

/// Expected improvement under a Gaussian process. A pending trial counts as if it had given what the model expects.
class GaussianProcess : public Surrogate {
public:
    explicit GaussianProcess(const Evidence& evidence)
        : m_axes(evidence.layout.axes), m_kernel(kernelFor(evidence.thinned(mostForKernel), m_axes)),
          m_places(evidence.table()), m_lower(m_kernel.factor(m_kernel.distances(m_places, m_places)).matrixL()),
          m_whitened(m_lower.triangularView<Eigen::Lower>().solve(valuesOf(evidence))), m_results(m_places.rows()) {}

    void restrictTo(const Layout& layout) override {
        // The best results come first, and the pending ones after all results.
        std::vector<Index> rivals;
        for (Index row = 0; row < m_places.rows(); ++row) {
            if ((rivals.size() < 20 || row >= m_results) &&
                layout.agreesWithPins({m_places.row(row).begin(), m_places.row(row).end()})) {
                rivals.push_back(row);
            }
        }
        m_best = rivals.empty()
                     ? 0
                     : (projected(m_places(rivals, Eigen::placeholders::all)).transpose() * m_whitened).minCoeff();
    }

    [[nodiscard]] ArrayXd promise(const Table& places) const override {
        const MatrixXd known = projected(places);
        const ArrayXd gain = m_best - (known.transpose() * m_whitened).array();
        const ArrayXd spread = (m_kernel.signal() - known.colwise().squaredNorm().array()).max(1e-12).sqrt();
        return gain.binaryExpr(spread, [](double mean, double deviation) {
            const double z = mean / deviation / std::numbers::sqrt2;
            return (0.5 * mean * std::erfc(-z)) +
                   (deviation * std::exp(-z * z) * std::numbers::inv_sqrtpi / std::numbers::sqrt2);
        });
    }

    void expect(const Place& place) override {
        const Index count = m_places.rows();
        const Table row = tableOf({&place, 1}, m_axes.size());
        const VectorXd known = projected(row);
        m_places.conservativeResize(count + 1, Eigen::NoChange);
        m_places.row(count) = row;
        m_lower.conservativeResizeLike(MatrixXd::Zero(count + 1, count + 1));
        m_lower.row(count) << known.transpose(),
            std::sqrt(std::max(m_kernel.signal() - known.squaredNorm(), 0.0) + 1e-4);
        m_whitened.conservativeResizeLike(VectorXd::Zero(count + 1));
    }

private:
    static constexpr std::size_t mostForKernel = 100;

    [[nodiscard]] MatrixXd projected(const Table& places) const {
        return m_lower.triangularView<Eigen::Lower>().solve(m_kernel.covariance(m_kernel.distances(m_places, places)));
    }

    std::vector<Axis> m_axes;
    Kernel m_kernel;
    Table m_places;
    /// The Cholesky factor of their covariance, and their values under its inverse.
    MatrixXd m_lower;
    VectorXd m_whitened;
    Index m_results;
    double m_best = 0;
};

} // namespace

std::unique_ptr<Surrogate> fitGaussianProcess(const Evidence& evidence) {
    return std::make_unique<GaussianProcess>(evidence);
}

} // namespace thresher::sampling
