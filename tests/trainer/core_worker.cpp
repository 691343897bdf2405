// A trial that uses all of the C++ Core API, for tests/e2e. Its checkpoint holds its step. With an argument, it only
// reports media.
#include <thresher/core.h>

#include <cmath>
#include <fstream>
#include <iostream>

namespace {

void reportMedia(thresher::core::Context& context) {
    std::vector<std::uint8_t> pixels(std::size_t{200} * 150 * 3);
    for (std::size_t index = 0; index < pixels.size(); ++index) {
        pixels[index] = index % 251;
    }
    const std::vector<float> values{-1, 0, 3, NAN};
    context.reportImage(3, "../picture", pixels, 200, 150, 3);
    context.reportAudio(3, "sound", values, 8000);
    context.reportMediaFile(3, "lost", "video", "absent.mp4");
    context.reportHistogram(3, "spread", values);
    context.reportTable(3, "rows", {"a", "b"}, {{1, "x"}, {0.5, "y"}});
    context.reportText(3, "note", "größer");
}

} // namespace

int main(int argc, char** /*argv*/) try {
    thresher::core::Context context;
    if (argc > 1) {
        reportMedia(context);
        return 0;
    }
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
