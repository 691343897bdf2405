// Times the real window on its real master, off screen and without OpenGL. Exits with 1 if a target is missed.
// THRESHER_BENCH_PARTS=grid,trials runs only those parts.

#include "common/config/check.h"
#include "gui/client/submission.h"
#include "gui/pages/experiment/experiment_page.h"
#include "gui/pages/shared/curve_controls.h"
#include "gui/pages/shared/curves_pane.h"
#include "searcher/space/space.h"
#include "tests/bench/window_bench.h"

#include <QComboBox>
#include <QMouseEvent>
#include <QScrollBar>
#include <QTabWidget>
#include <QTreeView>

#include <csignal>
#include <random>

namespace thresher::gui {
namespace {

struct Shape {
    int trials = 1;
    std::int64_t points = 0;
    /// Each trial reports a metric of its own too.
    bool hasOwnNames = false;
    /// In sections of twenty, beside the loss.
    int otherMetrics = 0;
};

/// A finished random search, whose trials have noisy falling losses.
void storeExperiment(Store& store, const Shape& shape) {
    const Json config = checkConfig("entrypoint: x\nsearcher: {name: random, metric: loss, max_trials: " +
                                    std::to_string(shape.trials) + R"(}
reproducibility: {experiment_seed: 1}
hyperparameters:
  rate: {type: log, base: 10, minval: -5, maxval: -1}
  dropout: {type: double, minval: 0, maxval: 1}
  net: {depth: {type: int, minval: 1, maxval: 50}, kind: {type: categorical, vals: [mlp, cnn, vit]}}
)")
                            .config;
    const Experiment experiment{
        .id = store.reserveExperimentId(), .name = "bench", .state = ExperimentState::Completed, .config = config};
    store.save(experiment);
    const IdBlock ids = store.reserveTrialIds(shape.trials);
    const Space space = ExperimentConfig::from(config).space;
    std::mt19937 random(1); // NOLINT(bugprone-random-generator-seed): the same curves each time
    std::normal_distribution noise(1.0, 0.1);
    for (int number = 0; number < shape.trials; ++number) {
        const RunId run{TrialId{numberOf(ids.first) + number}, 1, 1};
        const Score score{shape.points, noise(random)};
        Trial trial{.experiment = experiment.id,
                    .hparams = drawPoint(space, 1, number),
                    .state = TrialState::Completed,
                    .steps = shape.points,
                    .best = score,
                    .last = score};
        trial.id = run.trial;
        trial.candidate = {number, 0, Candidate::Standing::Finished, {{score.value, number}}};
        store.save(trial);
        Run ended{.exit = ExitRecord{}};
        ended.id = run;
        store.save(ended);
        for (std::int64_t step = 0; step < shape.points;) {
            MetricsRecord record{.group = validationGroup, .names = {"loss"}};
            for (int other = 0; other < shape.otherMetrics; ++other) {
                record.names.push_back("block" + std::to_string(other / 20) + "/norm" + std::to_string(other % 20));
            }
            for (const auto end = std::min(shape.points, step + 100'000); step < end; ++step) {
                record.steps.push_back(step);
                record.times.push_back(step * 20);
                const double level = std::pow(score.value, 4) / std::log(static_cast<double>(step) + 3);
                std::generate_n(std::back_inserter(record.values), record.names.size(),
                                [&] { return static_cast<float>(level * noise(random)); });
            }
            store.metrics().append(run, record);
            store.metrics().flush();
        }
        if (shape.hasOwnNames) {
            store.metrics().append(run, {"training", {"layer." + std::to_string(number)}, {1}, {0}, {1.0}});
        }
    }
    store.metrics().flush();
    store.commit();
}

const std::vector<CurveChart*>& chartsOf(const Bench& bench) {
    return bench.window.findChild<ExperimentPage*>()->findChild<CurvesPane*>()->charts();
}

CurveChart& openCharts(Bench& bench, int experiment) {
    bench.window.goTo({Place::Kind::Experiment, QString::number(experiment)});
    runUntil([&] { return !chartsOf(bench).empty(); });
    return *chartsOf(bench).front();
}

/// 300 frames at up to 60 a second: zooming in, panning, and zooming out, while the finer curves load and arrive.
void panAndZoom(Bench& bench, int experiment, const QString& name, std::size_t curves) {
    bench.window.resize(1700, 1300);
    CurveChart& chart = openCharts(bench, experiment);
    Plot& plot = chart.plot();
    chart.toggleFullSize();
    plot.setFixedSize(1200, 700);
    const auto isLoaded = [&] { return plot.figure().series.size() == curves && chart.isSettled(); };
    report(name + ": until all are drawn", millisFor([&] { runUntil(isLoaded); }));
    if (const QString pictures = qEnvironmentVariable("THRESHER_SCREENSHOTS"); !pictures.isEmpty()) {
        plot.grab().save(pictures + "/bench-" + QString::number(curves) + ".png");
    }
    const QPointF middle(600, 350);
    std::vector<double> frames;
    for (int frame = 0; frame < 300; ++frame) {
        const Millis began = steadyClock();
        frames.push_back(millisFor([&] {
            if (frame < 100 || frame >= 200) {
                QWheelEvent wheel(middle, middle, {}, {0, frame < 100 ? 24 : -24}, {}, {}, Qt::NoScrollPhase, false);
                QApplication::sendEvent(&plot, &wheel);
            } else {
                const QPointF at = middle + QPointF(500 * std::sin((frame - 100) / 16.0), 0);
                const auto type = frame == 199 ? QEvent::MouseButtonRelease : QEvent::MouseMove;
                QMouseEvent drag(frame == 100 ? QEvent::MouseButtonPress : type, at, at, Qt::LeftButton, Qt::LeftButton,
                                 {});
                QApplication::sendEvent(&plot, &drag);
            }
            QCoreApplication::processEvents();
        }));
        runUntil([&] { return steadyClock() - began >= 16; });
    }
    std::ranges::sort(frames);
    report(name + ": a frame of pan or zoom, median", frames[frames.size() / 2]);
    report(name + ": a frame of pan or zoom, p95", frames[frames.size() * 95 / 100], 33);
    plot.setMinimumSize(160, 120);
    plot.setMaximumSize(QWIDGETSIZE_MAX, QWIDGETSIZE_MAX);
}

/// 300 frames at up to 60 a second, while the charts that come into sight load and arrive. A frame is all that the
/// window does between two turns of the wheel.
void scrollCharts(Bench& bench, const QString& name) {
    QScrollBar* bar = bench.window.findChild<ExperimentPage*>()->findChild<ChartGrid*>()->verticalScrollBar();
    std::vector<double> frames;
    for (int frame = 0; frame < 300; ++frame) {
        const Millis began = steadyClock();
        frames.push_back(millisFor([&] {
            bar->setValue(bar->value() + 24);
            QCoreApplication::processEvents();
        }));
        frames.back() += runUntil([&] { return steadyClock() - began >= 16; });
    }
    std::ranges::sort(frames);
    report(name + "a frame of scrolling the charts, median", frames[frames.size() / 2]);
    report(name + "a frame of scrolling the charts, p95", frames[frames.size() * 95 / 100], 33);
}

void manyMetrics(Bench& bench) {
    const QString name = "200 metrics over 100 trials: ";
    bench.window.resize(1440, 900);
    runFor(200);
    const double took = millisFor([&] {
        openCharts(bench, 1);
        runUntil([&] {
            return std::ranges::all_of(
                chartsOf(bench), [](const CurveChart* chart) { return chart->plot().figure().series.size() == 100; });
        });
        bench.window.repaint();
    });
    report(name + QString("first screen, of %1 charts").arg(chartsOf(bench).size()), took, 500);
    scrollCharts(bench, name);
}

void manyTrials(Bench& bench) {
    const QString name = "10,000 trials with 10,000 metric names: ";
    double stall = 0;
    report(name + "open, with table, names and curves", millisFor([&] {
               const CurveChart& chart = openCharts(bench, 1);
               const Leaderboard& board = bench.window.findChild<ExperimentPage*>()->board();
               const auto* names =
                   bench.window.findChild<ExperimentPage*>()->findChild<CurveControls*>()->findChild<QComboBox*>();
               stall = runUntil([&] {
                   return board.rowCount() == 10'000 && names->count() > 10'000 && !chart.plot().figure().isEmpty();
               });
               bench.window.repaint();
           }),
           1000);
    report(name + "longest stall meanwhile", stall);
    scrollCharts(bench, name);
    Leaderboard& board = bench.window.findChild<ExperimentPage*>()->board();
    double slowest = 0;
    for (int column = 0; column < board.columnCount(); ++column) {
        slowest = std::max(slowest, millisFor([&] {
                               board.sort(column, Qt::DescendingOrder);
                               bench.window.repaint();
                           }));
    }
    report(name + "sort and paint, slowest column", slowest, 100);
    auto* tabs = bench.window.findChild<ExperimentPage*>()->findChild<QTabWidget*>();
    for (int tab = 1; tab < tabs->count(); ++tab) {
        tabs->setCurrentIndex(tab);
        report(name + "longest stall in " + tabs->tabText(tab), runFor(1000));
    }
}

/// It is looked up each time, since a recorded id may pass to a stranger.
void signalAgent(const std::string& state, int signal) {
    const std::string wanted = (programFolder() / "thresher-agentd").string() + '\0' + "--state" + '\0' + state + '\0';
    for (const auto& process : fs::directory_iterator("/proc")) {
        std::string command;
        errorOf([&] { command = readFile(process.path() / "cmdline"); });
        if (command.starts_with(wanted)) {
            ::kill(std::stoi(process.path().filename()), signal);
            return;
        }
    }
    throw std::runtime_error("This workspace has no agent");
}

void flood(Bench& bench, const fs::path& folder) {
    fs::create_directories(folder);
    writeFile(folder / "a.yaml", "entrypoint: python3 a.py\nsearcher: {name: single, metric: loss}");
    writeFile(folder / "a.py", R"(import os, random, time, thresher
with thresher.core.init() as core:
    began, step = time.monotonic(), 0
    while not core.preempt.should_preempt():
        while step < (time.monotonic() - began) * 25_000:
            step += 1
            core.train.report_training_metrics(step, {"loss": random.random(), "a": 1, "b": 2, "c": 3})
        time.sleep(0.005)
)");
    Client client(bench.session.workspace());
    const api::ExperimentView experiment =
        client.call(prepareSubmission(folder / "a.yaml", {}, {}, bench.session.workspace()));
    bench.app.reveal(experiment);
    const Plot& plot = openCharts(bench, static_cast<int>(numberOf(experiment.id))).plot();
    const auto drawn = [&] {
        return plot.figure().isEmpty() ? 0 : plot.figure().series.front().traces().back()->x.high;
    };
    runUntil([&] { return drawn() > 0; });
    const double before = drawn();
    const double stall = runFor(15'000);
    report(QString("%1 points a second arrive and are charted: longest stall").arg(qRound((drawn() - before) * 4 / 15)),
           stall, 100);

    // One server never finishes its login, and the agent of this workspace stops in its tracks.
    client.call(api::AddAgent{{.name = "hangs", .sshHost = "hangs"}});
    signalAgent(bench.session.workspace().localAgent(), SIGSTOP);
    double longest = runFor(4000);
    longest = std::max(longest, millisFor([&] { bench.window.goTo({Place::Kind::Servers}); }));
    report("Two servers hang: longest stall", std::max(longest, runFor(8000)), 100);
    signalAgent(bench.session.workspace().localAgent(), SIGCONT);
}

/// In megabytes, since "5" was last written to its clear_refs.
double peakMemory(const std::string& process) {
    const std::string status = readFile("/proc/" + process + "/status");
    return std::stod(status.substr(status.find("VmHWM:") + 6)) / 1000;
}

/// One value in each report, which makes the longest journal.
void backlog(const Workspace& workspace, const fs::path& folder) {
    fs::create_directories(folder);
    writeFile(folder / "a.yaml",
              "entrypoint: python3 a.py " + folder.string() + "\nsearcher: {name: single, metric: loss}");
    writeFile(folder / "a.py", R"(import os, random, sys, time, thresher
with thresher.core.init() as core:
    os.mkdir(sys.argv[1] + "/up")
    while os.path.exists(sys.argv[1] + "/up"):
        time.sleep(0.01)
    for step in range(10_000_000):
        core.train.report_training_metrics(step, {"loss": random.random()})
)");
    Client(workspace).call(prepareSubmission(folder / "a.yaml", {}, {}, workspace));
    runUntil([&] { return fs::exists(folder / "up"); });
    Client(workspace).call(api::Shutdown{.isHandOver = true});
    runUntil([&] { return !isLocked(workspace.lock()); });
    fs::remove(folder / "up");
    runUntil([&] { return !isLocked(runLock(runsFolder(workspace.localAgent()) / "1.1.1")); });

    writeFile("/proc/self/clear_refs", "5");
    const double before = peakMemory("self");
    Bench bench(workspace.root());
    double stall = 0;
    const double took = millisFor([&] {
        bench.window.goTo({Place::Kind::Experiment, "1"});
        stall = runUntil([&] { return hasEnded(bench.app.experiments().all().front().state); });
    });
    const auto findings = Client(workspace).call(api::CheckWorkspace{}).findings;
    report("A backlog is stored, of which " + textOf(findings.at(2).text), took, 30'000);
    report("  longest stall meanwhile", stall, 100);
    std::cout << "  peak memory: window with master " << peakMemory("self") << " MB, from " << before << "; agent "
              << peakMemory(readFile(agentLock(workspace.localAgent()))) << " MB\n";
}

void timeLaunch(const QString& name, const fs::path& workspace, double target) {
    std::vector<double> times;
    for (int count = 0; count < 5; ++count) {
        QProcess window;
        times.push_back(millisFor([&] {
            window.start(QCoreApplication::applicationFilePath(), {textOf(workspace)});
            window.waitForReadyRead();
        }));
        window.waitForFinished();
    }
    std::ranges::sort(times);
    report("From launch to a painted window with its experiments, " + name, times[2], target);
}

void runAll(const fs::path& root) {
    fs::create_directories(root / "bin");
    writeFile(root / "bin/ssh", "#!/bin/sh\nexec cat >/dev/null\n");
    fs::permissions(root / "bin/ssh", fs::perms::owner_all);
    qputenv("PATH", (root / "bin").string() + ":" + qgetenv("PATH").toStdString());
    const auto part = [&](const char* name, const std::vector<Shape>& shapes,
                          const std::function<void(const fs::path&)>& measure) {
        if (const QString only = qEnvironmentVariable("THRESHER_BENCH_PARTS");
            !only.isEmpty() && !only.split(',').contains(name)) {
            return;
        }
        const auto fill = [&](Store& store) {
            std::ranges::for_each(shapes, [&](const Shape& shape) { storeExperiment(store, shape); });
        };
        within(root / name, fill, measure);
    };
    part("backlog", {}, [&](const fs::path& workspace) { backlog(Workspace(workspace), root / "backlog-code"); });
    part("curves", {{1, 10'000'000}, {500, 10'000}, {100, 100'000}}, [](const fs::path& workspace) {
        timeLaunch("601 trials", workspace, 500);
        Bench bench(workspace);
        panAndZoom(bench, 1, "1 curve of 10 million points", 1);
        panAndZoom(bench, 2, "500 curves of 10,000", 500);
        panAndZoom(bench, 3, "100 curves of 100,000", 100);
    });
    part("grid", {{.trials = 100, .points = 200, .otherMetrics = 199}}, [](const fs::path& workspace) {
        Bench bench(workspace);
        manyMetrics(bench);
    });
    part("trials", {{10'000, 5, true}}, [](const fs::path& workspace) {
        timeLaunch("10,000 trials", workspace, 500);
        Bench bench(workspace);
        manyTrials(bench);
    });
    part("flood", {}, [&](const fs::path& workspace) {
        Bench bench(workspace);
        flood(bench, root / "code");
    });
}

} // namespace
} // namespace thresher::gui

int main(int argc, char** argv) {
    using namespace thresher::gui;
    return runBenchmark(argc, argv, [&](const thresher::fs::path& root) {
        if (argc == 1) {
            runAll(root);
            return;
        }
        Bench launched(argv[1]);
        launched.window.repaint();
        std::cout << "ready\n" << std::flush;
    });
}
