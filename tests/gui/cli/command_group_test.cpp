#include "gui/cli/command_group.h"
#include "tests/support/suite.h"

namespace thresher::test {

class CommandGroupTest : public QObject {
    Q_OBJECT

    struct SumArguments : cli::Arguments {
        int start = 0;
        int added = 0;

        void declare(CLI::App& command) { command.add_option("--add", added); }
    };

    static int sum(const SumArguments& arguments) {
        return arguments.start + arguments.added + (arguments.json ? 100 : 0);
    }

    /// Nothing if the line names no command.
    static std::optional<int> statusOf(const std::string& line) {
        CLI::App app;
        cli::Invocation invocation;
        cli::CommandGroup from = cli::CommandGroup(app, invocation).addGroup("from", "");
        from.add("ten", "", sum, {.start = 10});
        from.add("twenty", "", sum, {.start = 20});
        app.parse(line);
        return invocation.run ? std::optional(invocation.run()) : std::nullopt;
    }

private Q_SLOTS:
    static void eachCommandGetsItsOwnDefaultsAndOptions() {
        QCOMPARE(statusOf("from ten"), 10);
        QCOMPARE(statusOf("from twenty --add 3"), 23);
        QVERIFY(!statusOf("from"));
    }

    static void aCommonOptionCountsAtAnyLevel() {
        for (const char* line : {"--json from ten", "from --json ten", "from ten --json"}) {
            QCOMPARE(statusOf(line), 110);
        }
    }
};

const bool hasCommandGroupTest = addSuite<CommandGroupTest>("command_group");

} // namespace thresher::test

#include "command_group_test.moc"
