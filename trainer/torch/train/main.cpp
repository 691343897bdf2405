#include "trainer/torch/train/classifier.h"

#include <nlohmann/json.hpp>

#include <iostream>

namespace {

constexpr const char* usage = R"(Usage: thresher-train [--data DIR] [--evaluate CHECKPOINT]

Trains an MLP or a CNN on images in MNIST's file format. As the entrypoint of an experiment, it takes its
hyperparameters from the trial, and runs a rank on each slot; on its own, it trains one epoch with the defaults.

  --data DIR             The folder of the IDX files; by default the config's data.path, else ./data
  --evaluate CHECKPOINT  Do not train: print that folder's loss and accuracy on the held-out images, as JSON
)";

int run(std::span<char*> arguments) {
    std::map<std::string, std::string> options;
    for (std::size_t index = 0; index < arguments.size(); index += 2) {
        const std::string name = arguments[index];
        if (name == "--help" || name == "-h") {
            std::cout << usage;
            return 0;
        }
        if ((name != "--data" && name != "--evaluate") || index + 1 == arguments.size()) {
            std::cerr << usage << "\nthresher-train: '" << name << "' is not an option, or lacks its value.\n";
            return 2;
        }
        options[name] = arguments[index + 1];
    }
    if (!options.contains("--evaluate")) {
        thresher::core::launchRanks();
    }
    thresher::core::Context context;
    options.emplace("--data", context.info().userData.get("path", "data"));
    if (options.contains("--evaluate")) {
        std::cout << nlohmann::json(thresher::train::evaluateClassifier(options["--evaluate"], options["--data"]))
                  << '\n';
    } else {
        thresher::train::trainClassifier(context, options["--data"]);
    }
    return 0;
}

} // namespace

int main(int argc, char** argv) {
    try {
        return run({argv + 1, argv + argc});
    } catch (const std::exception& error) {
        std::cerr << "thresher-train: " << error.what() << '\n';
        return 1;
    }
}
