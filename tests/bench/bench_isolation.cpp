#include "tests/simulation/lab.h"

#include <algorithm>
#include <cmath>
#include <format>
#include <fstream>
#include <sstream>

/// How much longer four agents take to find a good trial when each is on its own: bench_isolation TABLES [SEEDS [N]]
/// TABLES is a folder of CSV files with a row per training run, and columns loss@1 to loss@50. The master goes at once,
/// or when N trials have given a result.
namespace thresher::simulation {
namespace {

constexpr int fullLength = 50;
constexpr Millis timePerStep = 2000;

using Table = std::vector<std::vector<double>>;

Table readCurves(const fs::path& file) {
    std::ifstream lines(file);
    Table table;
    std::string line;
    for (std::getline(lines, line); std::getline(lines, line);) {
        std::vector<double> row;
        std::istringstream cells(line);
        for (std::string cell; std::getline(cells, cell, ',');) {
            row.push_back(cell.empty() ? NAN : std::strtod(cell.c_str(), nullptr));
        }
        row.resize(row.size() + (line.ends_with(',') ? 1 : 0), NAN);
        table.emplace_back(row.end() - fullLength, row.end());
    }
    return table;
}

double median(std::vector<double> values) {
    std::ranges::sort(values);
    return (values[values.size() / 2] + values[(values.size() - 1) / 2]) / 2;
}

/// In steps, until a trial whose last loss is in the table's best hundredth has trained in full.
double timeToTopTrial(Table table, std::uint64_t seed, std::optional<std::int64_t> masterGoesAfter) {
    World world(seed);
    for (std::int64_t row = std::ssize(table) - 1; row > 0; --row) {
        std::swap(table[row], table[world.between(0, row)]);
    }
    std::vector<double> ends(table.size());
    std::ranges::transform(table, ends.begin(), [](const auto& curve) { return rankKey(curve.back(), true); });
    std::ranges::sort(ends);
    bool isFound = false;
    std::int64_t begun = 0;
    world.script = {.loss =
                        [&](const RunSpec& spec, std::int64_t step) {
                            const double loss = table.at(numberOf(spec.id.trial) - 1).at(step - 1);
                            begun += step == 1 ? 1 : 0;
                            isFound = isFound || (step == fullLength && loss <= ends[(ends.size() / 100) - 1]);
                            return loss;
                        },
                    .stepTime = [](const RunSpec& /*spec*/) { return timePerStep; }};
    Lab lab(world);
    lab.startMaster();
    for (int agent = 0; agent < 4; ++agent) {
        lab.addSite({SlotKind::Cpu, 1});
    }
    lab.runUntil(2000);
    const std::string config =
        std::format("entrypoint: run\nsearcher: {{name: async_halving, metric: loss, max_length: {}, max_trials: {}, "
                    "num_rungs: 4, divisor: 4, stop_once: true}}",
                    fullLength, table.size());
    lab.referee().setLimits(ExperimentId{1}, {std::ssize(table)});
    lab.ask(api::Submit{.configText = Bytes(config), .codeFolder = "/code"});
    const Millis began = world.now();
    lab.runUntil(began + 500);
    if (masterGoesAfter) {
        lab.runUntil(began + (3000 * timePerStep), [&] { return isFound || begun >= *masterGoesAfter; });
        lab.crashMaster();
    }
    // A seed that never finds one counts as the longest.
    return lab.runUntil(began + (3000 * timePerStep), [&] { return isFound; })
               ? static_cast<double>(world.now() - began) / timePerStep
               : INFINITY;
}

} // namespace
} // namespace thresher::simulation

int main(int argc, char** argv) {
    using namespace thresher;
    if (argc < 2) {
        std::cerr << "Usage: bench_isolation TABLES [SEEDS [N]]\n";
        return 2;
    }
    const std::uint64_t seeds = argc > 2 ? std::stoull(argv[2]) : 50;
    std::vector<double> logRatios;
    for (const fs::path& file : std::set<fs::path>(fs::directory_iterator(argv[1]), {})) {
        if (file.extension() != ".csv") {
            continue;
        }
        const auto table = simulation::readCurves(file);
        std::array<std::vector<double>, 2> times;
        for (std::uint64_t seed = 1; seed <= seeds; ++seed) {
            times[0].push_back(simulation::timeToTopTrial(table, seed, std::nullopt));
            times[1].push_back(simulation::timeToTopTrial(table, seed, argc > 3 ? std::stoll(argv[3]) : 0));
        }
        const double connected = simulation::median(times[0]);
        const double isolated = simulation::median(times[1]);
        logRatios.push_back(std::log(isolated / connected));
        std::cout << std::format("{:36} connected {:6.1f}  isolated {:6.1f}  ratio {:.2f}\n", file.stem().string(),
                                 connected, isolated, isolated / connected)
                  << std::flush;
    }
    std::cout << std::format(
        "Geometric mean of the ratios of medians: {:.2f}\n",
        std::exp(std::reduce(logRatios.begin(), logRatios.end()) / static_cast<double>(logRatios.size())));
}
