#pragma once

#include "thresher/ranks.h"

#include <torch/nn/module.h>

namespace thresher::trainer {

/// The ranks that train one model. All of them make the same calls in the same order.
class Team {
public:
    virtual ~Team() = default;

    /// The chief's number.
    virtual std::int64_t fromChief(std::int64_t number) = 0;
    /// Every rank's bytes, in rank order.
    virtual std::vector<std::string> fromAll(const std::string& bytes) = 0;

    /// Gives every rank the chief's weights. Call it before the two below.
    virtual void adopt(torch::nn::Module& model) = 0;
    /// Gives every rank the chief's buffers, such as a batch norm's statistics.
    virtual void shareBuffers() = 0;
    /// Leaves the gradient of the whole batch on every rank. `share` is this rank's part of the batch, from 0 to 1.
    virtual void backward(const torch::Tensor& loss, double share) = 0;

    /// Waits for the others, so that nobody leaves while it is needed.
    virtual void disband() = 0;
};

/// Over c10d: NCCL for tensors on a GPU, and Gloo for the rest.
std::unique_ptr<Team> joinTeam(const core::Rank& rank, torch::Device device);

} // namespace thresher::trainer
