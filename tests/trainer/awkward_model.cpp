// A trial for tests/e2e whose model has all that makes data-parallel training awkward: a layer that only some records
// use, one that none does, a frozen one, a shared one, and one large enough to need a bucket of its own.
#include <thresher/trainer.h>

#include <torch/nn/modules/linear.h>
#include <torch/optim/sgd.h>

#include <iostream>

namespace {

namespace nn = torch::nn;
namespace trainer = thresher::trainer;

struct AwkwardModel : nn::Module {
    nn::Linear frozen = register_module("frozen", nn::Linear(1, 600));
    nn::Linear large = register_module("large", nn::Linear(600, 600));
    nn::Linear head = register_module("head", nn::Linear(nn::LinearOptions(600, 1).bias(false)));
    nn::Linear sameHead = register_module("sameHead", head);
    nn::Linear rare = register_module("rare", nn::Linear(1, 1));
    nn::Linear unused = register_module("unused", nn::Linear(1, 1));
    /// Each rank's own would drift apart, as a batch norm's statistics do.
    torch::Tensor lastInput = register_buffer("lastInput", torch::zeros({}));

    torch::Tensor forward(const torch::Tensor& x) {
        if (is_training()) {
            lastInput.copy_(x[0][0]);
        }
        const torch::Tensor y = head(large(frozen(x).tanh()).tanh()) + (is_training() ? 0 : lastInput.item<double>());
        const torch::Tensor isRare = x > 0.8;
        return isRare.any().item<bool>() ? y + (rare(x) * isRare) : y;
    }
};

} // namespace

/// With any argument it trains as one process, like a program that knows nothing of ranks.
int main(int argc, char** /*argv*/) try {
    if (argc == 1) {
        thresher::core::launchRanks();
    }
    thresher::core::Context context;
    const thresher::core::Rank rank = thresher::core::thisRank();
    trainer::seed(context);
    if (!rank.isChief()) {
        // The chief's weights must win.
        torch::manual_seed(rank.index);
    }
    const auto model = std::make_shared<AwkwardModel>();
    for (const torch::Tensor& parameter : model->frozen->parameters()) {
        parameter.requires_grad_(false);
    }
    // With batches of 7, the last has one record.
    const torch::Tensor x = torch::linspace(-1, 1, 22).unsqueeze(1);
    const trainer::Dataset data = trainer::tensorDataset({x, x.sin()});

    trainer::Job job{.model = model, .training = data, .validation = data, .batchSize = 7};
    job.makeOptimizer = [](const std::vector<torch::Tensor>& parameters) {
        return std::make_unique<torch::optim::SGD>(parameters,
                                                   torch::optim::SGDOptions(0.002).momentum(0.5).weight_decay(0.1));
    };
    job.step = [&](const trainer::Batch& batch) {
        return trainer::StepMetrics{{"loss", torch::mse_loss(model->forward(batch[0]), batch[1])}};
    };
    job.beforeUpdate = [&](std::int64_t step, torch::optim::Optimizer& /*optimizer*/) {
        if (step == 3 && rank.index == context.info().hparams.get("failing_rank", -1)) {
            throw std::runtime_error("The data is rotten");
        }
    };
    trainer::fit(context, job);
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
