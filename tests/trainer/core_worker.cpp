// A trial that uses all of the C++ Core API, for tests/e2e. Its checkpoint holds its step.
#include <thresher/core.h>

#include <cmath>
#include <fstream>
#include <iostream>

int main() try {
    thresher::core::Context context;
    const auto& info = context.info();
    const double x = info.hparams.get("x", 1.0);
    if (x < 0) {
        context.reportInvalidHyperparameters();
        return 0;
    }
    std::int64_t step = 0;
    if (info.latestCheckpoint) {
        std::ifstream(context.restorePath(*info.latestCheckpoint) / "step") >> step;
    }
    const auto save = [&] {
        context.storePath(step, [&](const auto& folder) { std::ofstream(folder / "step") << step; });
    };
    while (const auto operation = context.nextOperation()) {
        while (step < operation->length) {
            ++step;
            context.reportTrainingMetrics(step,
                                          {{"loss", x / static_cast<double>(step)}, {"odd", step % 2 == 0 ? 0 : NAN}});
            if (context.shouldPreempt()) {
                save();
                return 0;
            }
        }
        context.reportValidationMetrics(step, {{"loss", x}});
        save();
        context.reportCompleted(*operation, x);
    }
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
