#pragma once

#include "common/os/clock.h"
#include "common/os/places.h"
#include "gui/look/display.h"
#include "gui/look/theme.h"
#include "gui/master/store/store.h"
#include "gui/window/hosted_master.h"
#include "gui/window/language.h"
#include "gui/window/main_window.h"

#include <QApplication>
#include <QElapsedTimer>
#include <QProcess>
#include <QTemporaryDir>

#include <iostream>
#include <thread>

/// What the benchmarks of the window share. They time it on its real master, off screen and without OpenGL.
namespace thresher::gui {

inline bool hasMissed = false;

inline void report(const QString& what, double millis, double target = INFINITY) {
    hasMissed = hasMissed || millis >= target;
    const QString verdict =
        std::isinf(target) ? "" : QString("  (%1 %2)").arg(millis < target ? "under" : "MISSES").arg(target);
    std::cout << QString("%1 %2 ms%3\n").arg(what, -72).arg(millis, 7, 'f', 1).arg(verdict).toStdString() << std::flush;
}

inline double millisFor(const std::function<void()>& work) {
    QElapsedTimer clock;
    clock.start();
    work();
    return static_cast<double>(clock.nsecsElapsed()) / 1e6;
}

/// Gives the longest time for which the window could not have answered meanwhile.
inline double runUntil(const std::function<bool()>& isDone) {
    double longest = 0;
    for (const Millis began = steadyClock(); !isDone();) {
        longest = std::max(longest, millisFor([] { QCoreApplication::processEvents(); }));
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        std::this_thread::sleep_for(std::chrono::microseconds(500));
        if (steadyClock() - began > 120'000) {
            throw std::runtime_error("The window did not get there in two minutes");
        }
    }
    return longest;
}

inline double runFor(Millis time) {
    return runUntil([end = steadyClock() + time] { return steadyClock() >= end; });
}

struct Bench {
    explicit Bench(const fs::path& workspace) : session(Workspace(workspace), std::make_unique<HostedMaster>()) {
        window.show();
        runUntil([this] { return app.isAttached(); });
    }

    Session session;
    AppContext app{session};
    MainWindow window{app};
};

/// Makes a workspace, measures there, and ends its agent.
inline void within(const fs::path& folder, const std::function<void(Store&)>& fill,
                   const std::function<void(const fs::path&)>& measure) {
    const Workspace workspace(folder);
    const auto stop = qScopeGuard([&] {
        QProcess::execute(textOf(programFolder() / "thresher"), {"--workspace", textOf(workspace.root()), "shutdown"});
    });
    {
        Store store(workspace.database());
        fill(store);
    }
    measure(workspace.root());
}

/// `measure` gets an empty folder. The status is 1 if a target is missed.
inline int runBenchmark(int argc, char** argv, const std::function<void(const fs::path&)>& measure) {
    if (!qEnvironmentVariableIsSet("QT_QPA_PLATFORM")) {
        qputenv("QT_QPA_PLATFORM", "offscreen");
    }
    const QTemporaryDir scratch;
    qputenv("XDG_CONFIG_HOME", scratch.path().toUtf8());
    const QApplication application(argc, argv);
    applyLanguage({});
    applyAppearance(Appearance::Light);
    measure(scratch.path().toStdString());
    return hasMissed ? 1 : 0;
}

} // namespace thresher::gui
