#include "searcher/analysis/effect_model.h"

#include <Eigen/Eigenvalues>

#include <array>
#include <cmath>
#include <numeric>

namespace thresher {
namespace {

using Eigen::Index;
using Eigen::MatrixXd;
using Eigen::VectorXd;

/// The effect of one factor, or that of two beyond the sum of their own.
struct Term {
    std::size_t one = 0;
    std::optional<std::size_t> other;
    /// A row for each setting. They are centred, and turned so that the columns are orthogonal.
    MatrixXd columns;
    /// From the columns' weights to the coefficients of the shapes.
    MatrixXd toShapes;
    /// Among the columns of all terms.
    Index offset = 0;
};

Term termOf(std::size_t one, std::optional<std::size_t> other, const MatrixXd& shapes, const VectorXd& usualSizes) {
    const MatrixXd sizes = usualSizes.normalized().asDiagonal();
    const MatrixXd centred = (shapes.rowwise() - shapes.colwise().mean()) * sizes;
    const MatrixXd turn = Eigen::SelfAdjointEigenSolver<MatrixXd>(centred.transpose() * centred).eigenvectors();
    return {one, other, centred * turn, sizes * turn};
}

Term pairOf(const std::vector<Factor>& factors, std::size_t one, std::size_t other) {
    const auto shapesOf = [](const Factor& factor) {
        return std::min<Index>(factor.usualSizes.size(), factor.isCategory ? 7 : 3);
    };
    const Factor& first = factors[one];
    const Factor& second = factors[other];
    MatrixXd shapes(first.atSettings.rows(), shapesOf(first) * shapesOf(second));
    VectorXd sizes(shapes.cols());
    for (Index shape = 0; shape < shapes.cols(); ++shape) {
        const auto [ofFirst, ofSecond] = std::div(shape, shapesOf(second));
        shapes.col(shape) = first.atSettings.col(ofFirst).cwiseProduct(second.atSettings.col(ofSecond));
        sizes[shape] = first.usualSizes[ofFirst] * second.usualSizes[ofSecond];
    }
    return termOf(one, other, shapes, sizes);
}

/// A Markov chain over the terms' weights. It works on the columns' products, so a step costs the same for any number
/// of settings.
class EffectChain {
public:
    EffectChain(const std::vector<Factor>& factors, std::vector<Term> terms, const VectorXd& results)
        : m_factors(factors), m_terms(std::move(terms)), m_count(static_cast<double>(results.size())) {
        Index width = 0;
        for (Term& term : m_terms) {
            term.offset = std::exchange(width, width + term.columns.cols());
        }
        MatrixXd columns(results.size(), width);
        for (const Term& term : m_terms) {
            columns.middleCols(term.offset, term.columns.cols()) = term.columns;
        }
        m_products = columns.transpose() * columns;
        m_withResults = columns.transpose() * results;
    }

    /// From several fresh starts, since one chain is slow to swap two terms that explain the same.
    std::vector<Effects> run(int starts, sampling::Dice& dice) {
        constexpr int warmUp = 200;
        constexpr int thin = 5;
        constexpr int sweeps = warmUp + (25 * thin);
        std::vector<Effects> draws;
        std::vector<const Term*> order;
        std::ranges::transform(m_terms, std::back_inserter(order), [](const Term& term) { return &term; });
        for (int start = 0; start < starts; ++start) {
            m_weights = VectorXd::Zero(m_withResults.size());
            m_withRest = m_withResults;
            m_noise = 1;
            for (int sweep = 0; sweep < sweeps; ++sweep) {
                std::ranges::shuffle(order, dice);
                std::ranges::for_each(order, [&](const Term* term) { redraw(*term, dice); });
                redrawNoise(dice);
                if (sweep >= warmUp && sweep % thin == 0) {
                    draws.push_back(effects());
                }
            }
        }
        return draws;
    }

private:
    /// The variances that a term may have.
    static constexpr std::array<double, 7> variances{0, 0.003, 0.012, 0.05, 0.2, 0.8, 3};

    /// The product of a column with what the other terms leave unexplained.
    [[nodiscard]] double pullOn(Index column) const {
        return m_withRest[column] + (m_products(column, column) * m_weights[column]);
    }

    /// With the term's weights integrated out.
    double drawVariance(const Term& term, sampling::Dice& dice) const {
        static constexpr std::array<double, 7> oddsAlone{3, 1, 1, 1, 1, 1, 0.3};
        static constexpr std::array<double, 7> oddsOfPair{60, 2, 1.5, 1, 0.5, 0.2, 0.02};
        std::array<double, variances.size()> odds{};
        for (std::size_t size = 1; size < odds.size(); ++size) {
            double widening = 1;
            for (Index column = term.offset; column < term.offset + term.columns.cols(); ++column) {
                const double spread = m_noise + (variances.at(size) * m_products(column, column));
                const double pull = pullOn(column);
                widening *= spread / m_noise;
                odds.at(size) += 0.5 * variances.at(size) * pull * pull / (m_noise * spread);
            }
            odds.at(size) -= 0.5 * std::log(widening);
        }
        const double most = std::ranges::max(odds);
        std::ranges::transform(odds, term.other ? oddsOfPair : oddsAlone, odds.begin(),
                               [&](double evidence, double prior) { return prior * std::exp(evidence - most); });
        std::partial_sum(odds.begin(), odds.end(), odds.begin());
        const double drawn = std::uniform_real_distribution(0.0, odds.back())(dice);
        return variances.at(std::lower_bound(odds.begin(), odds.end() - 1, drawn) - odds.begin());
    }

    void redraw(const Term& term, sampling::Dice& dice) {
        const double variance = drawVariance(term, dice);
        for (Index column = term.offset; column < term.offset + term.columns.cols(); ++column) {
            const double doubt = variance * m_noise / (m_noise + (variance * m_products(column, column)));
            const double weight =
                doubt > 0 ? (doubt * pullOn(column) / m_noise) + (std::sqrt(doubt) * m_bell(dice)) : 0;
            if (weight != m_weights[column]) {
                m_withRest -= m_products.col(column) * (weight - m_weights[column]);
                m_weights[column] = weight;
            }
        }
    }

    void redrawNoise(sampling::Dice& dice) {
        // No results are taken to be exact, since the shapes are not.
        constexpr double leastNoise = 0.02;
        const double unexplained = std::max(0.0, m_count - m_weights.dot(m_withResults + m_withRest));
        m_noise = leastNoise + (unexplained / std::chi_squared_distribution(m_count - 1)(dice));
    }

    [[nodiscard]] Effects effects() const {
        Effects effects{.variances = Eigen::ArrayXd::Zero(std::ssize(m_factors)), .noise = m_noise};
        for (const Term& term : m_terms) {
            const VectorXd coefficients = term.toShapes * m_weights.segment(term.offset, term.columns.cols());
            const Factor& factor = m_factors[term.one];
            const double half = coefficients.squaredNorm() * factor.presence / 2;
            effects.variances[static_cast<Index>(term.one)] += half;
            effects.variances[static_cast<Index>(term.other.value_or(term.one))] += half;
            if (!term.other) {
                effects.curves.emplace_back(factor.atMarks * coefficients);
            }
        }
        return effects;
    }

    const std::vector<Factor>& m_factors;
    /// Those of single factors come first, in their order.
    std::vector<Term> m_terms;
    double m_count;
    MatrixXd m_products;
    VectorXd m_withResults;
    VectorXd m_weights;
    /// The columns' products with what is unexplained.
    VectorXd m_withRest;
    double m_noise = 1;
    std::normal_distribution<double> m_bell;
};

/// Those that all settings have. Of many, only those that matter most alone, as the pairs grow with their square.
std::vector<std::size_t> factorsToPair(const std::vector<Factor>& factors, const std::vector<Term>& singles,
                                       const VectorXd& results, sampling::Dice& dice) {
    constexpr std::size_t most = 8;
    std::vector<std::size_t> chosen(factors.size());
    std::iota(chosen.begin(), chosen.end(), 0);
    std::erase_if(chosen, [&](std::size_t factor) { return factors[factor].presence < 1; });
    if (chosen.size() > most) {
        Eigen::ArrayXd sums = Eigen::ArrayXd::Zero(std::ssize(factors));
        for (const Effects& effects : EffectChain(factors, singles, results).run(2, dice)) {
            sums += effects.variances;
        }
        std::ranges::stable_sort(chosen, std::greater{},
                                 [&](std::size_t one) { return sums[static_cast<Index>(one)]; });
        chosen.resize(most);
    }
    return chosen;
}

} // namespace

std::vector<Effects> drawEffects(const std::vector<Factor>& factors, const VectorXd& results, sampling::Dice& dice) {
    const VectorXd standard =
        (results.array() - results.mean()).matrix().normalized() * std::sqrt(static_cast<double>(results.size()));
    std::vector<Term> terms;
    terms.reserve(factors.size());
    for (std::size_t one = 0; one < factors.size(); ++one) {
        terms.push_back(termOf(one, std::nullopt, factors[one].atSettings, factors[one].usualSizes));
    }
    const std::vector<std::size_t> paired = factorsToPair(factors, terms, standard, dice);
    for (std::size_t one = 0; one < paired.size(); ++one) {
        for (std::size_t other = 0; other < one; ++other) {
            terms.push_back(pairOf(factors, paired[one], paired[other]));
        }
    }
    return EffectChain(factors, std::move(terms), standard).run(16, dice);
}

} // namespace thresher
