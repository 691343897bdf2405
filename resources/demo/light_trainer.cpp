// The demo's trial where libtorch is not installed: a network with one hidden layer, on the Core API alone.

#include "thresher/core.h"
#include "trainer/torch/train/idx.h"

#include <Eigen/Core>

#include <fstream>
#include <iostream>
#include <numeric>
#include <random>

namespace {

using Eigen::Index;
using Matrix = Eigen::MatrixXf;
using thresher::train::Split;

constexpr Index classes = 10;
constexpr Index batchSize = 50;

/// A column for each image.
struct Examples {
    Matrix pixels;
    Matrix answers;
};

Examples readExamples(Split split) {
    const auto [images, labels] = thresher::train::readSplit("data", split);
    const Index count = images.shape[0];
    const Eigen::Map<const Eigen::MatrixX<std::uint8_t>> bytes(images.values.data(), std::ssize(images.values) / count,
                                                               count);
    Examples examples{(bytes.cast<float>().array() / 255) - 0.3F, Matrix::Zero(classes, count)};
    for (Index image = 0; image < count; ++image) {
        examples.answers(labels.values[image] % classes, image) = 1;
    }
    return examples;
}

struct Layer {
    /// The last column of both is the bias.
    Matrix weights;
    Matrix velocity;

    Layer(Index inputs, Index outputs, std::mt19937_64& chance) : velocity(Matrix::Zero(outputs, inputs + 1)) {
        std::normal_distribution<float> normal(0, std::sqrt(1 / static_cast<float>(inputs)));
        weights = Matrix::NullaryExpr(outputs, inputs + 1, [&] { return normal(chance); });
    }

    [[nodiscard]] Matrix apply(const Matrix& input) const {
        return (weights.leftCols(input.rows()) * input).colwise() + weights.col(input.rows());
    }

    void learn(const Matrix& input, const Matrix& error, float rate, float momentum) {
        velocity *= momentum;
        velocity.leftCols(input.rows()).noalias() += error * input.transpose();
        velocity.col(input.rows()) += error.rowwise().sum();
        weights -= rate * velocity;
    }
};

struct Network {
    Layer first;
    Layer second;

    [[nodiscard]] Matrix hiddenOf(const Matrix& pixels) const { return first.apply(pixels).cwiseMax(0); }

    [[nodiscard]] Matrix chancesOf(const Matrix& hidden) const {
        const Matrix scores = second.apply(hidden);
        const Matrix odds = (scores.rowwise() - scores.colwise().maxCoeff()).array().exp();
        return odds.array().rowwise() / odds.colwise().sum().array();
    }

    static double lossOf(const Matrix& chances, const Matrix& answers) {
        return -chances.cwiseProduct(answers).colwise().sum().array().max(1e-30F).log().mean();
    }

    /// Gives the batch's loss.
    double learn(const Examples& batch, float rate, float momentum) {
        const Matrix hidden = hiddenOf(batch.pixels);
        const Matrix chances = chancesOf(hidden);
        const Matrix error = (chances - batch.answers) / batch.pixels.cols();
        const Matrix inner = second.weights.leftCols(hidden.rows()).transpose() * error;
        second.learn(hidden, error, rate, momentum);
        first.learn(batch.pixels, (hidden.array() > 0).select(inner, 0), rate, momentum);
        return lossOf(chances, batch.answers);
    }

    /// Calls `copy` with the bytes of each matrix.
    template <class Copy>
    void copyState(Copy copy) {
        for (Matrix* matrix : {&first.weights, &first.velocity, &second.weights, &second.velocity}) {
            copy(reinterpret_cast<char*>(matrix->data()), matrix->size() * Index{sizeof(float)});
        }
    }
};

double validate(thresher::core::Context& context, std::int64_t step, const Network& network, const Examples& heldOut) {
    const Matrix chances = network.chancesOf(network.hiddenOf(heldOut.pixels));
    double right = 0;
    for (Index image = 0, guess = 0; image < chances.cols(); ++image) {
        chances.col(image).maxCoeff(&guess);
        right += heldOut.answers(guess, image);
    }
    const double accuracy = right / static_cast<double>(chances.cols());
    context.reportValidationMetrics(step,
                                    {{"accuracy", accuracy}, {"loss", Network::lossOf(chances, heldOut.answers)}});
    return accuracy;
}

void train(thresher::core::Context& context) {
    const auto& info = context.info();
    const Examples training = readExamples(Split::Training);
    const Examples heldOut = readExamples(Split::HeldOut);
    const auto rate = static_cast<float>(info.hparams.get("learning_rate", 0.01));
    const auto momentum = static_cast<float>(info.hparams.get("momentum", 0.9));
    const Index hidden = std::max<Index>(1, info.hparams.get("hidden", Index{64}));
    std::mt19937_64 chance(info.seed);
    Network network{{training.pixels.rows(), hidden, chance}, {hidden, classes, chance}};
    if (info.latestCheckpoint) {
        std::ifstream file(context.restorePath(*info.latestCheckpoint) / "weights.bin", std::ios::binary);
        file.exceptions(std::ios::failbit | std::ios::badbit);
        network.copyState([&](char* bytes, Index count) { file.read(bytes, count); });
    }
    const Index batches = training.pixels.cols() / batchSize;
    std::int64_t step = info.stepsCompleted;
    while (const auto operation = context.nextOperation()) {
        std::optional<double> accuracy;
        while (step < operation->length * batches && !context.shouldPreempt()) {
            std::vector<Index> order(training.pixels.cols());
            std::iota(order.begin(), order.end(), 0);
            // From the step, so that a resumed trial sees the same batches.
            std::shuffle(order.begin(), order.end(), std::mt19937_64(info.seed + step));
            for (Index batch = 0; batch < batches; ++batch) {
                const std::vector picked(order.begin() + (batch * batchSize),
                                         order.begin() + ((batch + 1) * batchSize));
                const Examples some{training.pixels(Eigen::placeholders::all, picked),
                                    training.answers(Eigen::placeholders::all, picked)};
                context.reportTrainingMetrics(++step, {{"loss", network.learn(some, rate, momentum)}});
            }
            accuracy = validate(context, step, network, heldOut);
        }
        context.storePath(step, [&](const std::filesystem::path& folder) {
            std::ofstream file(folder / "weights.bin", std::ios::binary);
            file.exceptions(std::ios::failbit | std::ios::badbit);
            network.copyState([&](const char* bytes, Index count) { file.write(bytes, count); });
            file.close();
        });
        if (step < operation->length * batches) {
            return;
        }
        context.reportCompleted(*operation, accuracy ? *accuracy : validate(context, step, network, heldOut));
    }
}

} // namespace

int main() {
    try {
        thresher::core::Context context;
        train(context);
        return 0;
    } catch (const std::exception& error) {
        std::cerr << "thresher-demo: " << error.what() << '\n';
        return 1;
    }
}
