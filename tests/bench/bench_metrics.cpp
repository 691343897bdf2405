#include "gui/master/store/chart_reader.h"
#include "gui/master/store/store.h"

#include <benchmark/benchmark.h>

#include <cmath>
#include <random>

namespace thresher {
namespace {

constexpr RunId run{TrialId{1}, 1, 1};

/// A noisy falling loss in float32, a point every 20 ms, in commits of 10,000.
void fill(Store& store, std::int64_t points) {
    store.save(Experiment{.id = ExperimentId{1}});
    store.save(Trial{{.id = run.trial}, ExperimentId{1}});
    store.save(Run{{.id = run}});
    std::mt19937 random(1); // NOLINT(bugprone-random-generator-seed): the same curve each time
    std::normal_distribution noise(1.0, 0.1);
    for (std::int64_t step = 0; step < points;) {
        MetricsRecord record{.group = "training", .names = {"loss"}};
        for (const auto end = step + 10'000; step < end; ++step) {
            record.steps.push_back(step);
            record.times.push_back((step * 20) + static_cast<Millis>(random() % 3));
            record.values.push_back(static_cast<float>(noise(random) / std::log(static_cast<double>(step) + 3)));
        }
        store.metrics().append(run, record);
        store.commit();
    }
}

void chartQuery(benchmark::State& state) {
    const fs::path file = fs::temp_directory_path() / ("thresher-bench-" + std::to_string(std::random_device()()));
    {
        Store store(file);
        fill(store, state.range());
        for ([[maybe_unused]] const auto iteration : state) {
            benchmark::DoNotOptimize(
                ChartReader(store.database()).read(api::GetCurves{{run.trial}, {"training", "loss"}, {}, 1200}));
        }
    }
    state.counters["bytes_per_point"] = static_cast<double>(fs::file_size(file)) / static_cast<double>(state.range());
    fs::remove(file);
}

BENCHMARK(chartQuery)->Arg(100'000)->Arg(1'000'000)->Arg(10'000'000)->Iterations(20)->Unit(benchmark::kMillisecond);

} // namespace
} // namespace thresher

BENCHMARK_MAIN();
