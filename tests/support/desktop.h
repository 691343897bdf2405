#pragma once

#include "common/os/places.h"
#include "gui/client/submission.h"
#include "gui/look/display.h"
#include "gui/look/theme.h"
#include "gui/window/hosted_master.h"
#include "gui/window/language.h"
#include "gui/window/main_window.h"
#include "gui/window/ssh_questions.h"
#include "tests/support/hands.h"

#include <QAbstractButton>
#include <QDrag>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QTabBar>
#include <QTabWidget>
#include <QTreeView>

#define AWAIT(condition) QTRY_VERIFY2_WITH_TIMEOUT(condition, qPrintable(screenText()), patience)

namespace thresher::test {

/// The real window with its master, agent and trials, and ways to look at it. THRESHER_SCREENSHOTS names a folder for
/// pictures.
class Desktop {
protected:
    static constexpr int patience = 60'000;

    Desktop() {
        gui::applyLanguage("en");
        gui::applyAppearance(gui::Appearance::Light);
    }

    void setUp() {
        folder = std::make_unique<Folder>();
        for (const auto& earlier : fs::directory_iterator(standIns().path())) {
            fs::remove(earlier);
        }
        launch();
        await(" busy");
    }

    void tearDown() {
        quit();
        QCOMPARE(QProcess::execute(gui::textOf(programFolder() / "thresher"),
                                   {"--workspace", gui::textOf(*folder / "workspace"), "shutdown", "--now"}),
                 0);
    }

    void launch() {
        session =
            std::make_unique<gui::Session>(Workspace(*folder / "workspace"), std::make_unique<gui::HostedMaster>());
        app = std::make_unique<gui::AppContext>(*session);
        openWindow();
    }

    void openWindow() {
        window = std::make_unique<gui::MainWindow>(*app);
        window->show();
        window->activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(window.get()));
    }

    void quit() {
        if (window) {
            window->close();
        }
        window.reset();
        app.reset();
        session.reset();
    }

    [[nodiscard]] Client client() const { return Client(session->workspace(), Client::IfAbsent::Fail); }

    /// One that is on screen, in the topmost dialog if that has one; null if there is none.
    template <class Widget>
    [[nodiscard]] Widget* peek(const std::function<bool(Widget*)>& suits) const {
        Widget* found = nullptr;
        for (Widget* widget : window->findChildren<Widget*>()) {
            if (widget->isVisible() && suits(widget) &&
                (found == nullptr || (widget->window() != found->window() && widget->window() != window.get()))) {
                found = widget;
            }
        }
        return found;
    }

    /// Waits for it.
    template <class Widget>
    [[nodiscard]] Widget* find(const QString& accessibleName = {}) const {
        const auto isNamed = [&](Widget* widget) {
            return accessibleName.isEmpty() || widget->accessibleName() == accessibleName;
        };
        QTRY_VERIFY2_WITH_TIMEOUT(peek<Widget>(isNamed), qPrintable(accessibleName + " in:\n" + screenText()),
                                  patience);
        return peek<Widget>(isNamed);
    }

    /// One that can be pressed.
    [[nodiscard]] QAbstractButton* button(const QString& text) const {
        return peek<QAbstractButton>([&](QAbstractButton* one) { return one->text() == text && one->isEnabled(); });
    }

    void press(const QString& text) const {
        QTRY_VERIFY2_WITH_TIMEOUT(button(text), qPrintable(text + " in:\n" + screenText()), patience);
        QCoreApplication::sendPostedEvents();
        Hands::click(button(text), QPoint(10, button(text)->height() / 2));
    }

    void trigger(const QString& text) const {
        const auto enabled = [&]() -> QAction* {
            const auto actions = window->findChildren<QAction*>();
            const auto action = std::ranges::find_if(
                actions, [&](const QAction* one) { return one->text() == text && one->isEnabled(); });
            return action != actions.end() ? *action : nullptr;
        };
        QTRY_VERIFY2_WITH_TIMEOUT(enabled(), qPrintable(text), patience);
        enabled()->trigger();
    }

    void openTab(const QString& text) const {
        auto* bar = find<QTabBar>();
        for (int tab = 0; tab < bar->count(); ++tab) {
            if (bar->tabText(tab) == text) {
                Hands::click(bar, bar->tabRect(tab).center());
            }
        }
        QTRY_COMPARE(bar->tabText(bar->currentIndex()), text);
    }

    /// The first item whose text is that, once there is one.
    QModelIndex itemOf(const QAbstractItemView* view, const QString& text, int column = 0) const {
        const auto matches = [&] {
            return view->model()->match(view->model()->index(0, column), Qt::DisplayRole, text, 1,
                                        Qt::MatchExactly | Qt::MatchRecursive);
        };
        AWAIT(!matches().isEmpty());
        return matches().front();
    }

    static void clickItem(QAbstractItemView* view, const QModelIndex& item, Qt::KeyboardModifiers modifiers = {}) {
        view->scrollTo(item);
        Hands::click(view->viewport(), view->visualRect(item).center(), modifiers);
    }

    static bool dragItem(QAbstractItemView* view, const QModelIndex& item, QWidget* target,
                         std::optional<QPoint> to = {}) {
        view->scrollTo(item);
        return Hands::drag(view->viewport(), view->visualRect(item).center(),
                           std::unique_ptr<QMimeData>(view->model()->mimeData({item})), target,
                           to.value_or(target->rect().center()));
    }

    void goTo(const QString& place) const {
        auto* sidebar = find<QAbstractItemView>("Places");
        clickItem(sidebar, itemOf(sidebar, place));
    }

    /// From another window, as from a file manager.
    void drop(const fs::path& path) const {
        struct FileManager : QWidget {
            QUrl url;
            [[nodiscard]] QMimeData* data() const {
                auto* data = new QMimeData;
                data->setUrls({url});
                return data;
            }
            void mouseMoveEvent(QMouseEvent* /*event*/) override {
                auto* drag = new QDrag(this);
                drag->setMimeData(data());
                drag->exec(Qt::CopyAction | Qt::MoveAction);
            }
        } files;
        files.url = QUrl::fromLocalFile(gui::textOf(path));
        if (Hands::areReal()) {
            files.setGeometry(window->geometry().right() + 20, 100, 100, 100);
            files.show();
            QVERIFY(QTest::qWaitForWindowExposed(&files));
        }
        QVERIFY(Hands::drag(&files, {20, 20}, std::unique_ptr<QMimeData>(files.data()), window.get(),
                            window->rect().center() + QPoint(300, -100)));
    }

    [[nodiscard]] QString screenText() const {
        QString text;
        for (const QWidget* widget : window->findChildren<QWidget*>()) {
            if (!widget->isVisible()) {
                continue;
            }
            if (const auto* label = qobject_cast<const QLabel*>(widget)) {
                text += label->text() + '\n';
            } else if (const auto* editor = qobject_cast<const QPlainTextEdit*>(widget)) {
                text += editor->toPlainText() + '\n';
            } else if (const auto* table = qobject_cast<const QTreeView*>(widget)) {
                for (int row = 0; row < std::min(table->model()->rowCount(), 50); ++row) {
                    for (int column = 0; column < table->model()->columnCount(); ++column) {
                        text += table->model()->index(row, column).data().toString() + '|';
                    }
                    text += '\n';
                }
            }
        }
        return text;
    }

    void await(const QString& text) const {
        QTRY_VERIFY2_WITH_TIMEOUT(screenText().contains(text), qPrintable(text + " in:\n" + screenText()), patience);
    }

    static void shoot(QWidget* widget, const QString& name) {
        if (const QString pictures = qEnvironmentVariable("THRESHER_SCREENSHOTS"); !pictures.isEmpty()) {
            QCoreApplication::sendPostedEvents();
            widget->grab().save(pictures + "/" + name + ".png");
        }
    }

    /// Without the editor.
    // NOLINTNEXTLINE(modernize-use-nodiscard): a test that reads the screen needs no id.
    ExperimentId submit(const fs::path& config, const std::vector<std::string>& overrides = {}) const {
        api::Submit request = prepareSubmission(config, {}, overrides, session->workspace());
        request.isLocal = true;
        const api::ExperimentView experiment = client().call(request);
        app->reveal(experiment);
        return experiment.id;
    }

    void awaitEnd(ExperimentId id) const {
        QTRY_VERIFY2_WITH_TIMEOUT(hasEnded(app->experiments().find(id)->state), qPrintable(screenText()), 5 * patience);
    }

    /// A project whose one trial runs until it is asked to stop.
    void writeEndlessProject() const {
        folder->write("code/search.yaml",
                      "name: <b>endless</b>\nentrypoint: python3 train.py\nsearcher: {name: single, metric: loss}");
        folder->write("code/train.py", "import thresher, time\n"
                                       "with thresher.core.init() as core:\n"
                                       "    core.train.report_validation_metrics(1, {'los': 0.5})\n"
                                       "    while not core.preempt.should_preempt():\n"
                                       "        time.sleep(0.01)\n");
    }

    /// Takes the place of a program until the next `setUp`.
    static void standIn(const std::string& program, const std::string& script) {
        standIns().write(program, script);
        fs::permissions(standIns() / program, fs::perms::owner_all);
    }

    /// An ssh that asks for the password "secret", and leads to a host with two GPUs, of which this process uses one.
    void pretendServer() const {
        folder->write("gpus.json",
                      shown({{"gpus",
                              {{{"uuid", "GPU-aa"},
                                {"utilization", 93},
                                {"temperature", 74},
                                {"used_mib", 9000},
                                {"compute", {{{"pid", QCoreApplication::applicationPid()}, {"mib", 9000}}}}},
                               {{"uuid", "GPU-bb"}}}}}));
        standIn("ssh", "#!/bin/sh\n"
                       R"sh([ "$("$SSH_ASKPASS" "<b>me</b>@gpu-a's password: ")" = secret ] || exit 255)sh"
                       "\nexport HOME=" +
                           shellQuoted(folder->path().string()) +
                           " LD_LIBRARY_PATH=" + shellQuoted((programFolder() / "../tests/fake_nvml").string()) +
                           "\nFAKE_GPUS=$HOME/gpus.json THRESHER_GPU_BOARD=$HOME/board exec sh\n");
    }

    void answerSsh() const {
        const QPointer<QLineEdit> answer = find<QLineEdit>(gui::SshQuestions::tr("Answer"));
        await("<b>me</b>@gpu-a's password:");
        QCOMPARE(answer->echoMode(), QLineEdit::Password);
        QTest::keyClicks(answer, "secret");
        shoot(answer->window(), "question");
        QTest::keyClick(answer, Qt::Key_Return);
        AWAIT(!answer);
    }

    std::unique_ptr<Folder> folder;
    std::unique_ptr<gui::Session> session;
    std::unique_ptr<gui::AppContext> app;
    std::unique_ptr<gui::MainWindow> window;
};

inline fs::path exampleConfig() {
    return fs::path(THRESHER_SOURCE_DIR) / "resources/examples/python/search.yaml";
}

/// Runs a program of the environment, and gives what it printed.
inline QString outputOf(const QString& program, const QStringList& arguments, const fs::path& folder = {}) {
    QProcess process;
    process.setWorkingDirectory(gui::textOf(folder));
    process.setProcessChannelMode(QProcess::MergedChannels);
    process.start(program, arguments);
    const bool hasSucceeded = process.waitForFinished(120'000) && process.exitCode() == 0;
    QString output = process.readAll();
    QVERIFY2(hasSucceeded, qPrintable(program + ": " + output));
    return output;
}

} // namespace thresher::test
