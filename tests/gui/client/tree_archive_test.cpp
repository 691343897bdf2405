#include "gui/client/tree_archive.h"
#include "tests/support/suite.h"

namespace thresher::test {

class TreeArchiveTest : public QObject {
    Q_OBJECT

    static std::string packed(const fs::path& root, const std::vector<fs::path>& paths) {
        std::string stream;
        packTrees(root, paths, [&](std::string_view bytes) {
            stream += bytes;
            return true;
        });
        return stream;
    }

    static void unpackInto(const fs::path& folder, std::string_view stream) {
        unpackTrees(namelessFile(stream).descriptor(), folder);
    }

private Q_SLOTS:
    static void treesArriveWithTheirLinksModesAndTimes() {
        const Folder from;
        const std::string name = "set/größe/caf\xE9 " + std::string(200, 'n');
        const std::string weights(3'000'000, 'w');
        from.write(name, weights);
        from.write("last", "");
        from.write("left out", "x");
        fs::create_directory(from / "set/empty");
        fs::create_hard_link(from / name, from / "set/equal");
        fs::create_symlink("/nowhere", from / "set/link");
        fs::permissions(from / name, fs::perms::owner_read | fs::perms::owner_exec);
        const auto then =
            std::chrono::floor<std::chrono::seconds>(fs::file_time_type::clock::now()) - std::chrono::days(2);
        fs::last_write_time(from / name, then);

        const Folder to;
        fs::create_directory(to / "real");
        fs::create_directory_symlink(to / "real", to / "linked");
        unpackInto(to / "linked", packed(from.path(), {"set", "last"}));
        const fs::path arrived = to / "real";
        // Qt cannot remove a name that is not UTF-8.
        const std::array tidy{RemovedAtEnd(from / "set"), RemovedAtEnd(arrived)};
        QVERIFY(readFile(arrived / name) == weights);
        QVERIFY(fs::equivalent(arrived / name, arrived / "set/equal"));
        QVERIFY(fs::status(arrived / name).permissions() == fs::status(from / name).permissions());
        QVERIFY(fs::last_write_time(arrived / name) == then);
        QVERIFY(fs::read_symlink(arrived / "set/link") == "/nowhere");
        QVERIFY(fs::is_directory(arrived / "set/empty") && fs::exists(arrived / "last"));
        QVERIFY(!fs::exists(arrived / "left out"));
    }

    static void aFailedPackLeavesAStreamThatDoesNotUnpack() {
        const Folder from;
        VERIFY_CONTAINS(failureOf([&] { packed(from.path(), {"absent"}); }), "absent");

        from.write("weights", std::string(3'000'000, 'w'));
        std::string stream;
        const auto shorten = [&](std::string_view bytes) {
            stream += bytes;
            fs::resize_file(from / "weights", 10);
            return true;
        };
        VERIFY_CONTAINS(failureOf([&] { packTrees(from.path(), {"weights"}, shorten); }), "became shorter");
        const Folder to;
        VERIFY_CONTAINS(failureOf([&] { unpackInto(to.path(), stream); }), "could not be unpacked");
    }

    static void whatCannotBeWrittenOrWouldLeaveTheFolderFails() {
        const Folder from;
        from.write("inner/set/file", "x");
        const Folder to;
        to.write("inner/set/file/in the way", "x");
        VERIFY_CONTAINS(failureOf([&] { unpackInto(to.path(), packed(from.path(), {"inner"})); }), "not be unpacked");
        VERIFY_CONTAINS(failureOf([&] { unpackInto(to / "inner", packed(from / "inner", {"../inner"})); }), "leave");
    }

    static void aReaderThatLeavesEndsThePackingAndIsHeard() {
        const Folder from;
        from.write("weights", std::string(3'000'000, 'w'));
        const auto produce = [&](const ByteSink& sink) { packTrees(from.path(), {"weights", "never reached"}, sink); };
        const CommandResult result = runCommandWithInput({"sh", "-c", "echo no room >&2"}, produce);
        QVERIFY(!result.hasSucceeded);
        QCOMPARE(result.output, "no room\n");
    }
};

const bool hasTreeArchiveTest = addSuite<TreeArchiveTest>("tree_archive");

} // namespace thresher::test

#include "tree_archive_test.moc"
