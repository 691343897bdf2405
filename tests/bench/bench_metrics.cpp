#include "gui/master/store/chart_reader.h"
#include "gui/master/store/store.h"

#include <benchmark/benchmark.h>

#include <cmath>
#include <ctime>
#include <random>

namespace thresher {
namespace {

constexpr RunId run{TrialId{1}, 1, 1};
constexpr Millis pointMillis = 20;

/// A noisy falling loss in float32, in commits of 10,000.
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
            record.times.push_back((step * pointMillis) + static_cast<Millis>(random() % 3));
            record.values.push_back(static_cast<float>(noise(random) / std::log(static_cast<double>(step) + 3)));
        }
        store.metrics().append(run, record);
        store.commit();
    }
}

/// The median milliseconds of CPU time, from the request to the encoded reply.
double timeOf(Database& database, const api::GetCurves& request) {
    std::array<double, 9> times{};
    for (double& taken : times) {
        const std::clock_t began = std::clock();
        database.readConsistently(
            [&] { benchmark::DoNotOptimize(api::encode(api::Answer{1, ChartReader(database, {}).read(request)})); });
        taken = 1000 * static_cast<double>(std::clock() - began) / CLOCKS_PER_SEC;
    }
    std::ranges::sort(times);
    return times[times.size() / 2];
}

/// Each view is 1.4 times as close as the last. The window asks for a quarter more on each side.
double slowestZoom(Database& database, api::GetCurves request, std::int64_t extent) {
    request.width = request.width * 3 / 2;
    double slowest = 0;
    for (std::int64_t view = extent; view > 100; view = view * 5 / 7) {
        request.range = {(extent / 2) - (view * 3 / 4), (extent / 2) + (view * 3 / 4)};
        slowest = std::max(slowest, timeOf(database, request));
    }
    return slowest;
}

/// The requests of `loadTraces` for a chart that is 1,200 pixels wide, on a connection of their own as in the master.
void chartQuery(benchmark::State& state) {
    const fs::path file = fs::temp_directory_path() / ("thresher-bench-" + std::to_string(std::random_device()()));
    const std::int64_t points = state.range();
    {
        Store store(file);
        fill(store, points);
        Database database(file);
        const api::GetCurves whole{{run.trial}, {"training", "loss"}, {}, 1200};
        api::GetCurves byTime = whole;
        byTime.isByTime = true;
        api::GetCurves smoothed = whole;
        smoothed.smoothing = 0.01;
        for ([[maybe_unused]] const auto iteration : state) {
            state.counters["whole_ms"] = timeOf(database, whole);
            state.counters["slowest_zoom_ms"] = slowestZoom(database, whole, points);
            state.counters["by_time_ms"] = timeOf(database, byTime);
            state.counters["by_time_slowest_zoom_ms"] = slowestZoom(database, byTime, points * pointMillis);
            state.counters["smoothed_ms"] = timeOf(database, smoothed);
        }
    }
    state.counters["bytes_per_point"] = static_cast<double>(fs::file_size(file)) / static_cast<double>(points);
    fs::remove(file);
}

BENCHMARK(chartQuery)->RangeMultiplier(10)->Range(10'000, 10'000'000)->Iterations(1)->Unit(benchmark::kSecond);

} // namespace
} // namespace thresher

BENCHMARK_MAIN();
