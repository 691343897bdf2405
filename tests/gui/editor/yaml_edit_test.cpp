#include "gui/editor/block_edits.h"
#include "gui/editor/draft.h"
#include "gui/editor/key_help.h"
#include "gui/look/display.h"
#include "tests/support/suite.h"

#include <QDirIterator>

namespace thresher::test {

class YamlEditTest : public QObject {
    Q_OBJECT

    using YamlText = gui::YamlText;
    using YamlPath = gui::YamlPath;

    static void collectScalars(const gui::YamlSpan& span, const YamlPath& path, std::vector<YamlPath>& paths) {
        if (span.kind == gui::YamlSpan::Kind::Scalar) {
            paths.push_back(path);
        }
        for (const gui::YamlSpan& child : span.children) {
            collectScalars(child, path + YamlPath{child.key}, paths);
        }
    }

    /// What was taken out must be, by itself, the YAML of the old value: then nothing beside it has gone.
    static void checkEditOf(const YamlText& before, const YamlPath& path) {
        const QString marker = "987654321";
        const YamlText after = before.withValue(path, marker.toLongLong());
        const auto at = after.text().indexOf(marker);
        const QString head = after.text().first(at);
        const QString tail = after.text().sliced(at + marker.size());
        const QByteArray where = path.join('.').toUtf8();
        const bool wasEmpty = before.text().size() < head.size() + tail.size();
        QVERIFY2(before.text().startsWith(wasEmpty ? head.chopped(1) : head) && before.text().endsWith(tail), where);
        const QString taken = wasEmpty ? QString() : before.text().sliced(at, before.text().size() - at - tail.size());
        QVERIFY2(taken == taken.trimmed(), where);
        QCOMPARE(shown(YamlText("key: " + taken + "\n").value({"key"})), shown(before.value(path)));
        QVERIFY2(taken.count('#') == gui::textOf(before.node(path)->text).count('#'), where);
        QCOMPARE(after.value(path), marker.toLongLong());
    }

private Q_SLOTS:
    static void aValueIsSet_data() {
        QTest::addColumn<QString>("before");
        QTest::addColumn<QString>("path");
        QTest::addColumn<QString>("value");
        QTest::addColumn<QString>("after");
        QTest::newRow("comment") << "a: 1   # why\nb: 2\n" << "a" << "7" << "a: 7   # why\nb: 2\n";
        QTest::newRow("equal") << "a: 1e-3\n" << "a" << "0.001" << "a: 1e-3\n";
        QTest::newRow("anchor") << "a: &x 1\nb: *x\n" << "a" << "7" << "a: &x 7\nb: *x\n";
        QTest::newRow("alias") << "a: &x 1\nb: *x\n" << "b" << "7" << "a: &x 1\nb: 7\n";
        QTest::newRow("in an alias") << "a: &x {p: 1, q: 2}\nb: *x\n"
                                     << "b.q" << "7" << "a: &x {p: 1, q: 2}\nb: {<<: *x, q: 7}\n";
        QTest::newRow("merged") << "a: &x\n  p: {u: 1, t: 2}\nb:\n  <<: *x\n"
                                << "b.p.u" << "7" << "a: &x\n  p: {u: 1, t: 2}\nb:\n  <<: *x\n  p: {u: 7, t: 2}\n";
        QTest::newRow("quotes") << "a: 'x'\n" << "a" << "\"it's\"" << "a: 'it''s'\n";
        QTest::newRow("plain") << "a: run x\n" << "a" << "\"run --lr=1\"" << "a: run --lr=1\n";
        QTest::newRow("text stays text") << "{a: x, b: 1}" << "a" << "\"p q, c: 2\"" << "{a: \"p q, c: 2\", b: 1}";
        QTest::newRow("empty") << "a:  # none\nb: 1\n" << "a" << "7" << "a: 7  # none\nb: 1\n";
        QTest::newRow("block text") << "a: >\n  x\n  y\n\n# b\nb: 1\n" << "a" << "z" << "a: z\n\n# b\nb: 1\n";
        QTest::newRow("beyond the BMP") << "n: 😀é\na: 1\n" << "a" << "7" << "n: 😀é\na: 7\n";
        QTest::newRow("new key") << "a:\n    p: 1 # p\n\nb: 2" << "a.q" << "7" << "a:\n    p: 1 # p\n    q: 7\n\nb: 2";
        QTest::newRow("new section") << "a: 1\n" << "b.c" << "7" << "a: 1\n\nb:\n  c: 7\n";
        QTest::newRow("empty section") << "a: # x\nb: 1\n" << "a.c" << "7" << "a: # x\n  c: 7\nb: 1\n";
        QTest::newRow("only comments") << "# x" << "a" << "7" << "# x\na: 7\n";
        QTest::newRow("a block goes") << "a: # x\n  p: 1\n  q: 2\nb: 1\n" << "a" << "7" << "a: 7 # x\nb: 1\n";
        QTest::newRow("list grows") << "a:\n- 1 # one\n- 3 # three\n"
                                    << "a" << "[1, 2, 3]" << "a:\n- 1 # one\n- 2\n- 3 # three\n";
        QTest::newRow("list shrinks") << "a:\n  - 1 # one\n  - 2\n  - 3 # three\n"
                                      << "a" << "[1, 3]" << "a:\n  - 1 # one\n  - 3 # three\n";
    }

    static void aValueIsSet() {
        QFETCH(const QString, before);
        QFETCH(const QString, path);
        QFETCH(const QString, value);
        QTEST(YamlText(before).withValue(path.split('.'), YamlText(value).value({})).text(), "after");
    }

    static void entriesMoveWithTheirCommentsAndGoAlone() {
        const YamlText text("# file\nh:\n  # about a\n  a: 1 # one\n\n  b:\n    p: {x: 1, y: 2, z: 3}\nk: 1");
        QCOMPARE(text.moved({"h", "a"}, {}).text(),
                 "# file\nh:\n  b:\n    p: {x: 1, y: 2, z: 3}\n\n  # about a\n  a: 1 # one\nk: 1");
        QVERIFY(text.moved({"k"}, "h").text().startsWith("# file\nk: 1\nh:\n"));
        QVERIFY(text.moved({"h", "b", "p", "z"}, "x").text().contains("{z: 3, x: 1, y: 2}"));
        QVERIFY(text.without({"h", "b", "p", "z"}).without({"h", "b", "p", "x"}).text().contains("p: {y: 2}\n"));
        QCOMPARE(text.without({"h", "b"}).text(), "# file\nh:\n  # about a\n  a: 1 # one\n\nk: 1");
        QVERIFY(text.renamed({"h", "a"}, "on").text().contains("  \"on\": 1 # one\n"));
    }

    static void anEditThatWouldBreakTheTextIsRefused() {
        const YamlText text("a: &x 1\nb: *x\n");
        VERIFY_CONTAINS(failureOf([&] { std::ignore = text.without({"a"}); }), "alias loses its anchor");
        VERIFY_CONTAINS(failureOf([&] { std::ignore = text.moved({"b"}, "a"); }), "alias loses its anchor");
        VERIFY_CONTAINS(failureOf([&] { std::ignore = text.renamed({"a"}, "b"); }), "called 'b' already");
    }

    static void anyTextComesBackAsItWentIn() {
        QVERIFY(rc::check([] {
            const auto pieces = *rc::gen::container<std::vector<std::string>>(
                rc::gen::element<std::string>("a", " ", ": ", "#", " #", ",", "{", "]", "'", "\"", "\\", "\n", "-", "*",
                                              "&", "1", "é", "true", "\t"));
            const Json words = std::accumulate(pieces.begin(), pieces.end(), std::string());
            const YamlText before(*rc::gen::element<QString>("k: x\nz: 1 # c\n", "k: 'x'\nz: 1 # c\n",
                                                             "{k: x y, z: 1} # c\n", "k: \"x\"\nz: 1 # c\n"));
            const YamlText after = before.withValue({"k"}, words);
            RC_ASSERT(shown(after.value({})) == shown({{"k", words}, {"z", 1}}));
            RC_ASSERT(after.text().endsWith(" # c\n"));
        }));
    }

    /// Whatever blocks are dropped, and types chosen, the config stays valid and keeps its comments.
    static void blocksKeepAConfigValid() {
        QVERIFY(rc::check([] {
            using Kind = gui::Block::Kind;
            YamlText config(*rc::gen::element<QString>("# top\nentrypoint: x # end\n",
                                                       "{entrypoint: x, hyperparameters: {}} # top # end",
                                                       "# top\nhyperparameters:\n  net:\n    w:\n      type: int\n     "
                                                       " minval: 1\n      maxval: 3\nentrypoint: x # end"));
            config = gui::withSearcher(config, "single");
            for (int count = *rc::gen::inRange(1, 6); count > 0; --count) {
                const auto type =
                    *rc::gen::element<QString>("loguniform", "log", "double", "int", "categorical", "const");
                const auto leaves = gui::hyperparametersOf(config);
                const YamlPath leaf = leaves.empty() ? YamlPath() : *rc::gen::elementOf(leaves);
                const auto block = *rc::gen::element<gui::Block>(
                    gui::Block{Kind::Hyperparameter, {type}}, gui::Block{Kind::Key, {"resources", "max_slots"}},
                    gui::Block{Kind::Hyperparameter, {"steps"}}, gui::Block{Kind::Hyperparameter, {"log int"}},
                    gui::Block{Kind::Move, {"searcher"}},
                    gui::Block{Kind::Searcher,
                               {*rc::gen::element<QString>("grid", "adaptive_asha", "async_halving", "random")}});
                config = gui::withBlock(leaf.isEmpty() ? config : gui::withHyperparameterType(config, leaf, type),
                                        block, {leaf});
                RC_LOG(config.text().toStdString());
                RC_ASSERT(checkConfig(config.text().toStdString()).ok());
                RC_ASSERT(config.text().contains("# top") && config.text().contains("# end"));
            }
        }));
    }

    static void aChangeOfTypeKeepsTheRange() {
        QCOMPARE(gui::withHyperparameterType(YamlText("a: [64, 64]"), {"a"}, "categorical").text(),
                 "a: {type: categorical, vals: [[64, 64]]}");
        const YamlText log("hyperparameters:\n  a:\n    type: log # c\n    base: 10\n    minval: -3\n    maxval: 0\n");
        const YamlText plain = gui::withHyperparameterType(log, {"hyperparameters", "a"}, "double");
        QCOMPARE(plain.text(), "hyperparameters:\n  a:\n    type: double # c\n    minval: 0.001\n    maxval: 1\n");
        QCOMPARE(
            gui::realRangeOf(
                gui::withHyperparameterType(plain, {"hyperparameters", "a"}, "log").value({"hyperparameters", "a"})),
            "1e-3 to 1");
        QCOMPARE(gui::withHyperparameterType(log, {"hyperparameters", "a"}, "loguniform").text(),
                 QString(plain.text()).replace("double", "loguniform"));
        QCOMPARE(
            gui::withHyperparameterType(YamlText("a: {type: loguniform, minval: 8, maxval: 64}"), {"a"}, "int").text(),
            "a: {type: int, minval: 8, maxval: 64, log: true}");
    }

    static void aFileKeepsItsLineEndsAndItsMark() {
        const Folder folder;
        for (const auto& [before, after] : {std::pair<std::string, std::string>{"\xEF\xBB\xBF"
                                                                                "a: 1\r\nb: 2\r\n",
                                                                                "\xEF\xBB\xBF"
                                                                                "a: 7\r\nb: 2\r\n"},
                                            {"a: 1\rb: 2", "a: 7\rb: 2"},
                                            {"a: 1\nb: 2\r\n", "a: 7\nb: 2\r\n"},
                                            {{"\xFF\xFE"
                                              "a\0:\0 \0"
                                              "1\0",
                                              10},
                                             {"\xFF\xFE"
                                              "a\0:\0 \0"
                                              "7\0",
                                              10}}}) {
            folder.write("a.yaml", before);
            gui::Draft draft = gui::draftFor(folder / "a.yaml");
            QVERIFY(draft.isSaved());
            draft.text = YamlText(gui::textOf(draft.text)).withValue({"a"}, 7).text().toStdString();
            draft.write(false);
            QCOMPARE(readFile(folder / "a.yaml"), after);
        }
        folder.write("a.yaml", "name: caf\xE9");
        VERIFY_CONTAINS(failureOf([&] { gui::draftFor(folder / "a.yaml"); }), "not text in UTF-8");
    }

    /// THRESHER_CONFIGS names a folder of further configs to try.
    static void eachValueOfRealConfigsChangesAlone() {
        int configs = 0;
        int edits = 0;
        for (const QString& root :
             {QString(THRESHER_SOURCE_DIR "/resources"), qEnvironmentVariable("THRESHER_CONFIGS")}) {
            for (QDirIterator files(root, {"*.yaml", "*.yml"}, QDir::Files, QDirIterator::Subdirectories);
                 !root.isEmpty() && files.hasNext(); ++configs) {
                const gui::Draft draft = gui::draftFor(files.next().toStdString());
                const YamlText text(gui::textOf(draft.text));
                QVERIFY2(draft.isSaved() && text.isSound(), draft.file.c_str());
                std::vector<YamlPath> paths;
                collectScalars(*text.span({}), {}, paths);
                std::ranges::for_each(paths, [&](const YamlPath& path) { checkEditOf(text, path); });
                edits += static_cast<int>(paths.size());
            }
        }
        qInfo("%d values in %d configs", edits, configs);
        QVERIFY(configs >= 4);
    }
};

const bool hasYamlEditTest = addSuite<YamlEditTest>("yaml_edit");

} // namespace thresher::test

#include "yaml_edit_test.moc"
