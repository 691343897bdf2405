#include "trainer/core/launch/meeting_point.h"
#include "trainer/torch/team.h"

#include <torch/csrc/distributed/c10d/PrefixStore.hpp>
#include <torch/csrc/distributed/c10d/ProcessGroupGloo.hpp>
#include <torch/csrc/distributed/c10d/TCPStore.hpp>
#include <torch/csrc/distributed/c10d/reducer.hpp>
#include <torch/utils.h>
#ifdef THRESHER_NCCL
#include <torch/csrc/distributed/c10d/ProcessGroupNCCL.hpp>
#endif

#include <iostream>
#include <set>

namespace thresher::trainer {
namespace {

using Group = c10::intrusive_ptr<c10d::ProcessGroup>;

c10::intrusive_ptr<c10d::Store> openStore(const core::Rank& rank) {
    const auto point = core::MeetingPoint::fromEnvironment();
    // One rank may take far longer than another to load its data.
    c10d::TCPStoreOptions options{.port = static_cast<std::uint16_t>(point.port),
                                  .isServer = rank.isChief(),
                                  .numWorkers = rank.count,
                                  .timeout = std::chrono::minutes(30)};
    if (rank.isChief()) {
        // On its own, the store would listen on every interface.
        options.masterListenFd = point.listen();
    }
    return c10::make_intrusive<c10d::TCPStore>(point.address, options);
}

Group makeGroup(const core::Rank& rank, torch::Device device) {
    using Kind = c10d::ProcessGroup::BackendType;
    const auto store = openStore(rank);
    const auto storeFor = [&](const char* name) { return c10::make_intrusive<c10d::PrefixStore>(name, store); };
    auto group = c10::make_intrusive<c10d::ProcessGroup>(store, rank.index, rank.count);

    // The others wait here while the chief waits for a verdict, perhaps from a laptop that sleeps. Hangs are for the
    // agent to find.
    const auto glooOptions = c10d::ProcessGroupGloo::Options::create_default(std::chrono::days(20));
    Kind kind = Kind::GLOO;
    c10::intrusive_ptr<c10d::Backend> backend =
        c10::make_intrusive<c10d::ProcessGroupGloo>(storeFor("gloo"), rank.index, rank.count, glooOptions);
    group->setBackend(torch::kCPU, kind, backend);
#ifdef THRESHER_NCCL
    if (device.is_cuda()) {
        kind = Kind::NCCL;
        backend = c10::make_intrusive<c10d::ProcessGroupNCCL>(storeFor("nccl"), rank.index, rank.count);
    }
#endif
    group->setBackend(device.type(), kind, backend);
    group->setDefaultBackend(kind);
    if (rank.isChief()) {
        std::cout << rank.count << " ranks train on " << c10::DeviceTypeName(device.type()) << ", over "
                  << backend->getBackendName() << '\n'
                  << std::flush;
    }
    return group;
}

/// Each once, though modules may share one.
std::vector<torch::Tensor> trainableParameters(const torch::nn::Module& model) {
    std::vector<torch::Tensor> parameters;
    std::set<const void*> seen;
    for (const torch::Tensor& parameter : model.parameters()) {
        if (parameter.requires_grad() && seen.insert(parameter.unsafeGetTensorImpl()).second) {
            parameters.push_back(parameter);
        }
    }
    return parameters;
}

/// Later versions of libtorch take one more argument, a list of bucket sizes that may be empty.
template <class... Arguments>
std::shared_ptr<c10d::Reducer> constructReducer(const Arguments&... arguments) {
    if constexpr (std::is_constructible_v<c10d::Reducer, Arguments...>) {
        return std::make_shared<c10d::Reducer>(arguments...);
    } else {
        return std::make_shared<c10d::Reducer>(arguments..., std::vector<std::int64_t>());
    }
}

/// The engine of PyTorch's DDP: it reduces each bucket as soon as the backward pass has filled it.
std::shared_ptr<c10d::Reducer> makeReducer(const std::vector<torch::Tensor>& parameters, const Group& group) {
    constexpr std::int64_t firstBucketBytes = c10d::kDefaultFirstBucketBytes;
    constexpr std::int64_t bucketBytes = c10d::kDefaultBucketBytesCap;
    auto buckets = std::get<0>(c10d::compute_bucket_assignment_by_size(parameters, {firstBucketBytes, bucketBytes}));
    // The last layers' gradients come first.
    std::ranges::reverse(buckets);
    // A step may leave parameters out, as it may in one process. This also keeps the buckets as they are, and with them
    // the order of additions, which an exact resume needs.
    constexpr bool findsUnused = true;
    return constructReducer(parameters, buckets, group, /*sparse gradients*/ std::vector<bool>(), bucketBytes,
                            findsUnused, /*gradients are views*/ false, std::unordered_map<std::size_t, std::string>(),
                            firstBucketBytes, /*skips unused buckets*/ false, /*Python's reducer*/ false);
}

struct IgnoreWarnings final : c10::WarningHandler {
    void process(const c10::Warning& /*warning*/) override {}
};

class C10dTeam final : public Team {
public:
    C10dTeam(const core::Rank& rank, torch::Device device) : m_group(makeGroup(rank, device)) {}

    std::int64_t fromChief(std::int64_t number) override {
        std::vector tensors{torch::full({1}, number, torch::kInt64)};
        m_group->broadcast(tensors)->wait();
        return tensors[0].item<std::int64_t>();
    }

    std::vector<std::string> fromAll(const std::string& bytes) override {
        const torch::Tensor sizes = torch::cat(allGather(torch::full({1}, std::ssize(bytes), torch::kInt64)));
        const torch::Tensor padded = torch::zeros({sizes.max().item<std::int64_t>() + 1}, torch::kUInt8);
        bytes.copy(static_cast<char*>(padded.data_ptr()), bytes.size());
        std::vector<std::string> all;
        for (const torch::Tensor& part : allGather(padded)) {
            all.emplace_back(static_cast<const char*>(part.data_ptr()), sizes[std::ssize(all)].item<std::int64_t>());
        }
        return all;
    }

    void adopt(torch::nn::Module& model) override {
        m_model = &model;
        const auto parameters = trainableParameters(model);
        c10d::verify_params_across_processes(m_group, parameters, std::nullopt);
        copyFromChief(model.parameters());
        m_reducer = makeReducer(parameters, m_group);
        // The reducer counts on having one when the set of unused parameters changes.
        m_logger = std::make_shared<c10d::Logger>(m_reducer);
        m_reducer->set_logger(m_logger);
    }

    void shareBuffers() override { copyFromChief(m_model->buffers()); }

    void backward(const torch::Tensor& loss, double share) override {
        // The reducer takes the plain mean over ranks.
        const torch::Tensor weighted = loss * (share * m_group->getSize());
        {
            // It would advise turning off an option that users of the trainer do not have.
            IgnoreWarnings handler;
            const c10::WarningUtils::WarningHandlerGuard guard(&handler);
            m_reducer->prepare_for_forward();
            m_reducer->prepare_for_backward({weighted});
        }
        weighted.backward();
    }

    void disband() override {
        fromAll({});
        m_group->shutdown();
        // The chief holds the store, which NCCL uses until it has shut down.
        fromAll({});
    }

private:
    std::vector<torch::Tensor> allGather(const torch::Tensor& own) {
        std::vector inputs{own};
        std::vector<std::vector<torch::Tensor>> outputs{own.unsqueeze(0).repeat({m_group->getSize(), 1}).unbind()};
        m_group->allgather(outputs, inputs)->wait();
        return outputs[0];
    }

    void copyFromChief(std::vector<torch::Tensor> tensors) {
        // A module registers an empty place for each tensor that its options leave out.
        std::erase_if(tensors, [](const torch::Tensor& tensor) { return !tensor.defined(); });
        if (!tensors.empty()) {
            const torch::NoGradGuard noGradients;
            c10d::broadcast_coalesced(m_group, tensors, c10d::kDefaultBucketBytesCap);
        }
    }

    Group m_group;
    torch::nn::Module* m_model = nullptr;
    std::shared_ptr<c10d::Reducer> m_reducer;
    std::shared_ptr<c10d::Logger> m_logger;
};

} // namespace

std::unique_ptr<Team> joinTeam(const core::Rank& rank, torch::Device device) {
    return std::make_unique<C10dTeam>(rank, device);
}

} // namespace thresher::trainer
