#include "gui/editor/config_form.h"
#include "gui/editor/plan_view.h"
#include "gui/editor/yaml_view.h"
#include "tests/support/desktop.h"

#include <QCheckBox>
#include <QComboBox>
#include <QCompleter>
#include <QDialog>
#include <QTextBlock>

namespace thresher::test {

class EditorTest : public QObject, Desktop {
    Q_OBJECT

    static constexpr const char* config = "# Mine\n"
                                          "entrypoint: 'true'\n"
                                          "hyperparameters:\n"
                                          "  # The one that matters\n"
                                          "  learning_rate: {type: log, base: 10, minval: -5, maxval: -1}\n"
                                          "  momentum: &m 0.5  # was 0.9\n"
                                          "  beta: *m\n"
                                          "searcher: {name: single, metric: loss}\n";

    [[nodiscard]] QString yaml() const { return find<gui::YamlView>()->toPlainText(); }

    void open(const std::string& text = config) const {
        folder->write("code/a.yaml", text);
        drop(*folder / "code");
        await(gui::textOf(text));
    }

private Q_SLOTS:
    void init() { setUp(); }
    void cleanup() { tearDown(); }

    void formAndTextStayInStepWithOneHistory() {
        open();
        auto* text = find<gui::YamlView>();
        auto* momentum = find<QLineEdit>("hyperparameters.momentum");
        Hands::type(momentum, "");
        Hands::type(momentum, "0.75");
        QCOMPARE(yaml(), QString(config).replace("&m 0.5", "&m 0.75"));
        QCOMPARE(find<QLineEdit>("hyperparameters.beta")->text(), "0.75");
        text->moveCursor(QTextCursor::End);
        QTest::keyClicks(text, "max_restarts: 2");
        QCOMPARE(find<QLineEdit>("max_restarts")->text(), "2");
        while (yaml().contains("max_r")) {
            QTest::keySequence(find<QLineEdit>("entrypoint"), QKeySequence::Undo);
        }
        QTest::keySequence(text, QKeySequence::Undo);
        QCOMPARE(yaml(), config);
        QTRY_COMPARE(find<QLineEdit>("hyperparameters.momentum")->text(), "0.5");
        QTest::keySequence(find<QLineEdit>("entrypoint"), QKeySequence::Redo);
        QCOMPARE(find<QLineEdit>("hyperparameters.momentum")->text(), "0.75");
    }

    void theFormShowsTheDirectionThatTheSearchWillTake() {
        open("entrypoint: x\nsearcher:\n  name: single\n  metric: loss\n");
        const auto box = [this] { return find<QCheckBox>("searcher.smaller_is_better"); };
        QVERIFY(box()->isChecked());
        Hands::type(find<QLineEdit>("searcher.metric"), "accuracy");
        QTRY_VERIFY(!box()->isChecked());
        box()->click();
        QVERIFY(yaml().contains("smaller_is_better: true"));
        QVERIFY(box()->isChecked());
        await("Line 5: accuracy sounds better when it is larger");
        press("Start");
        await("It has not started.");
        shoot(window.get(), "editor-direction");
        press("Maximise it");
        QVERIFY(yaml().contains("smaller_is_better: false"));
        AWAIT(!screenText().contains("sounds better"));
        QVERIFY(app->experiments().all().empty());
    }

    void aLogRangeKeepsTheValuesThatWereMeant() {
        open();
        Hands::type(find<QLineEdit>("hyperparameters.learning_rate.maxval"), "3e-2");
        VERIFY_CONTAINS(yaml().toStdString(), "learning_rate: {type: loguniform, minval: 1e-05, maxval: 3e-2}");
        QCOMPARE(find<QComboBox>("hyperparameters.learning_rate.type")->currentText(), "Log range");
        find<gui::YamlView>()->setPlainText(QString(config).replace("-5, maxval: -1", "1e-3, maxval: 1e-1"));
        await("To give the real ends, write type: loguniform, with no base.");
        press("Take them as real values");
        VERIFY_CONTAINS(yaml().toStdString(), "learning_rate: {type: loguniform, minval: 1e-3, maxval: 1e-1}");
    }

    void aSearchOfConstantsIsPointedOut() {
        open("entrypoint: x\nhyperparameters: {rate: 0.1}\nsearcher: {name: random, metric: loss, max_trials: 60}\n");
        await("all 60 trials would train the same values");
        QVERIFY(button("On this machine") == nullptr);
        press("Run a single trial");
        VERIFY_CONTAINS(yaml().toStdString(), "searcher: {name: single, metric: loss}");
    }

    void theScriptsUnusedOptionsAreBlocks() {
        folder->write("code/train.py", "import argparse\n"
                                       "parser = argparse.ArgumentParser()\n"
                                       "parser.add_argument('--lr', type=float, default=0.01)\n"
                                       "parser.add_argument('--width', type=int, default=64)\n"
                                       "parser.add_argument('--model.depth', dest='depth', type=int, default=6)\n"
                                       "parser.add_argument('--seed', type=int, default=1)\n"
                                       "parser.add_argument('--data', default='./data')\n"
                                       "parser.parse_args()\n");
        const QString text = "entrypoint: python3 train.py --width 32\nargs_style: argparse\nhyperparameters:\n"
                             "  lr: 0.1\n  # depth: 6\nsearcher: {name: single, metric: loss}\n";
        open(text.toStdString());
        auto* blocks = find<QAbstractItemView>("Blocks");
        const QPersistentModelIndex group = itemOf(blocks, "depth").parent();
        QCOMPARE(blocks->model()->rowCount(group), 1);
        QVERIFY(dragItem(blocks, itemOf(blocks, "depth"), find<gui::ConfigForm>()));
        QCOMPARE(yaml(), QString(text).replace("# depth: 6", "depth: {type: int, minval: 3, maxval: 12}"));
        QCOMPARE(blocks->model()->rowCount(group), 0);
    }

    void linesWrapBehindTheirIndentationAndAreCommentedOut() {
        const QString longLine = "  note: " + QString("word ").repeated(40) + "end\n";
        const QString text = "entrypoint: x\ndata:\n" + longLine + "\n  more:\n    a: 1\nsearcher: {name: single}\n";
        open(text.toStdString());
        auto* view = find<gui::YamlView>();
        const int start = view->cursorRect(view->document()->find("note")).left();
        QTextCursor wrapped = view->document()->find("end");
        wrapped.movePosition(QTextCursor::StartOfLine);
        QVERIFY(wrapped.positionInBlock() > 0 && view->cursorRect(wrapped).left() >= start - 1);
        wrapped.setPosition(static_cast<int>(text.indexOf("searcher")), QTextCursor::KeepAnchor);
        view->setTextCursor(wrapped);
        QTest::keyClick(view, Qt::Key_Slash, Qt::ControlModifier);
        QCOMPARE(yaml(), QString(text).replace("\n  ", "\n  # "));
        QTest::keyClick(view, Qt::Key_Slash, Qt::ControlModifier);
        QCOMPARE(yaml(), text);
        trigger("Undo");
        QCOMPARE(yaml().count('#'), 3);
    }

    void retypingANumberKeepsItsPlaceAndComment() {
        const QString text = "entrypoint: x\nsearcher:\n  max_trials: 8  # agreed\n  name: random\n  metric: loss\n";
        open(text.toStdString());
        Hands::type(find<QLineEdit>("searcher.max_trials"), "");
        Hands::type(find<QLineEdit>("searcher.max_trials"), "16");
        QCOMPARE(yaml(), QString(text).replace("8", "16"));
    }

    void stepsLogScalesAndNoneAreEditedInTheForm() {
        const QString text = "entrypoint: x\nhyperparameters:\n"
                             "  rate: {type: loguniform, minval: 1e-5, maxval: 1e-2}\n"
                             "  width: {type: int, log: true, minval: 16, maxval: 1024}\n"
                             "  dropout: {type: double, minval: 0, maxval: 0.5, step: 0.1}\n"
                             "  norm: {type: categorical, vals: [None, batch]}\n"
                             "searcher: {name: random, max_trials: 8, metric: loss}\n";
        window->resize(1280, 760);
        open(text.toStdString());
        shoot(window.get(), "editor-ranges");
        QCOMPARE(find<QLineEdit>("hyperparameters.norm.vals")->text(), "null, batch");
        Hands::type(find<QLineEdit>("hyperparameters.rate.maxval"), "0.5");
        Hands::type(find<QLineEdit>("hyperparameters.dropout.step"), "0.25");
        QCOMPARE(yaml(), QString(text).replace("1e-2", "0.5").replace("step: 0.1", "step: 0.25"));
        find<QAbstractButton>("hyperparameters.width.log")->click();
        Hands::type(find<QLineEdit>("hyperparameters.norm.vals"), "layer, None");
        const Json space = checkConfig(yaml().toStdString()).config["hyperparameters"];
        QCOMPARE(shown({space["width"]["log"], space["norm"]["vals"]}), R"([false,["layer",null]])");
    }

    void numbersFollowTheLocaleOnScreenAndNeverInTheFile() {
        const auto restore = qScopeGuard([usual = QLocale()] { QLocale::setDefault(usual); });
        QLocale::setDefault(QLocale(QLocale::German, QLocale::Germany));
        open();
        QCOMPARE(find<QLineEdit>("hyperparameters.momentum")->text(), "0,5");
        Hands::type(find<QLineEdit>("hyperparameters.momentum"), "0,125");
        Hands::type(find<QLineEdit>("hyperparameters.learning_rate.maxval"), "0.001");
        QCOMPARE(yaml(), QString(config).replace("&m 0.5", "&m 0.125").replace("maxval: -1", "maxval: -3"));
        QCOMPARE(gui::textOf(Message{"found.value", {{"value", 0.25}}}), "0,25");
        QCOMPARE(gui::listText({sizeText(1536), "1.5.txt"}), "1,5 KiB, 1.5.txt");
    }

    void blocksLandWhereTheyAreDroppedAndRowsReorder() {
        open();
        auto* form = find<gui::ConfigForm>();
        const auto above = [&](const QString& name) {
            return find<QLineEdit>("hyperparameters." + name + ".name")->mapTo(form, QPoint(5, 2));
        };
        auto* blocks = find<QAbstractItemView>("Blocks");
        QVERIFY(dragItem(blocks, itemOf(blocks, "Whole number"), form, above("momentum")));
        VERIFY_CONTAINS(yaml().toStdString(), "maxval: -1}\n  layers: {type: int, minval: 1, maxval: 8}\n  momentum:");
        const auto move = [&](const QString& name, const QString& before) {
            QCoreApplication::processEvents();
            const gui::Block block{gui::Block::Kind::Move, {"hyperparameters", name}};
            QVERIFY(Hands::drag(form, {}, std::unique_ptr<QMimeData>(block.toMimeData()), form, above(before)));
        };
        move("learning_rate", "beta");
        VERIFY_CONTAINS(yaml().toStdString(), "# was 0.9\n  # The one that matters\n  learning_rate:");
        move("beta", "layers");
        await("an alias loses its anchor");
        QVERIFY(dragItem(blocks, itemOf(blocks, "Slot limit"), form, QPoint(50, 50)));
        VERIFY_CONTAINS(yaml().toStdString(), "resources:\n  max_slots: 4\n");
        press("Move or remove layers");
        trigger("Remove");
        QVERIFY(!yaml().contains("layers"));
    }

    void aTrialGivesItsValuesAndACheckpointAWarmStart() {
        awaitEnd(submit(exampleConfig(), {"searcher.max_trials=3"}));
        const api::TrialView best = client().call(api::GetTrial{*app->experiments().all().front().bestTrial}).trial;
        folder->write("other/a.yaml", "entrypoint: echo loss=0; echo\nsearcher: {name: single, metric: loss}\n");
        awaitEnd(submit(*folder / "other/a.yaml"));
        open(std::string(config) + "name: Line fit\n");
        goTo("Line fit");
        auto* table = find<QTreeView>("Trials");
        auto* sidebar = find<QAbstractItemView>("Places");
        QVERIFY(dragItem(table, itemOf(table, gui::idText(best.id)), sidebar->viewport(),
                         sidebar->visualRect(itemOf(sidebar, "a.yaml")).center()));
        QTRY_COMPARE(shown(gui::YamlText(yaml()).value({"hyperparameters", "learning_rate"})),
                     shown(best.hparams["learning_rate"]));
        VERIFY_CONTAINS(yaml().toStdString(), "# The one that matters");
        auto* blocks = find<QAbstractItemView>("Blocks");
        // Only this config's own experiment is on offer, with its score.
        QCOMPARE(blocks->model()->rowCount(itemOf(blocks, "#1 Line fit").parent()), 3);
        itemOf(blocks, gui::nameText(best.id) + " · " + gui::valueText(*app->experiments().all().back().bestMetric));
        QVERIFY(dragItem(blocks, itemOf(blocks, "Checkpoint"), find<gui::YamlView>()->viewport()));
        const Json uuid = gui::YamlText(yaml()).value({"searcher", "source_checkpoint_uuid"});
        QCOMPARE(client().call(api::GetCheckpoint{uuid}).trial, best.id);
    }

    void errorsHelpAndCompletionComeAsOneTypes() {
        open(
            "entrypoint: 'true'\nsearcher:\n  name: adaptive_asha\n  metirc: loss\n  max_trials: 9\n  max_length: 9\n");
        await("Line 4: Unknown key searcher.metirc. Did you mean 'metric'?");
        QVERIFY(button("Start") == nullptr);
        shoot(window.get(), "bad-config");
        auto* text = find<gui::YamlView>();
        QCOMPARE(text->extraSelections().back().cursor.selectedText(), "metirc");
        QCOMPARE(text->helpAt(text->document()->find("max_tr")), "How many trials to draw.");
        text->setFocus();
        text->setTextCursor(text->document()->find("metirc"));
        QTest::keyClicks(text, "metric");
        text->moveCursor(QTextCursor::End);
        QTest::keyClicks(text, "  mo");
        QTest::keyClick(text->completer().popup(), Qt::Key_Return);
        QTest::keyClick(text->completer().popup(), Qt::Key_Return);
        QVERIFY2(yaml().endsWith("\n  mode: aggressive"), qPrintable(yaml()));
        QTRY_VERIFY(find<gui::PlanView>()->accessibleDescription().contains("Bracket 1: rungs at 2, 9 units"));
        openTab("Files");
        await("a.yaml|");
        Hands::type(find<QLineEdit>("entrypoint"), "python3 trian.py");
        await("The entrypoint runs trian.py, which is not in");
    }

    void nothingTypedIsLostAndNoOtherProgramsChangeEither() {
        open();
        fs::remove(*folder / "code/a.yaml");
        QCoreApplication::processEvents();
        folder->write("code/a.yaml", std::string(config) + "name: outside\n");
        await("name: outside");
        Hands::type(find<QLineEdit>("name"), "inside");
        quit();
        folder->write("code/a.yaml", "changed: meanwhile\n");
        launch();
        await("name: inside");
        press("Save");
        await("has been changed by another program");
        QCOMPARE(readFile(*folder / "code/a.yaml"), "changed: meanwhile\n");
        press("Overwrite it");
        QTRY_COMPARE(readFile(*folder / "code/a.yaml"), std::string(config) + "name: inside\n");
        AWAIT(button("Save") == nullptr);
        trigger("Close this config");
        await("Drop your project's folder here");
    }

    void aForkHasItsSourcesTextOverridesAndCode() {
        folder->write("code/run.sh", "echo first\n");
        folder->write("code/a.yaml",
                      "# Mine\nname: one\nentrypoint: sh run.sh\nsearcher: {name: single, metric: loss}\n");
        awaitEnd(submit(*folder / "code/a.yaml", {"max_restarts=1"}));
        folder->write("code/run.sh", "echo second\n");
        press("Fork");
        await("# Mine\nname: one (fork)\nentrypoint: sh run.sh\nsearcher: {name: single, metric: loss}\nmax_restarts: "
              "1\n");
        press("Start");
        await("Completed");
        goTo("fork-of-1.yaml");
        press("Use the code as it was in experiment 1");
        press("Start");
        await("Completed");
        app->compare({TrialId{2}, TrialId{3}});
        openTab("Code");
        await("▸ run.sh\n- echo first\n+ echo second");
    }

    void anExampleOpensAsACopy() {
        press("Open the example");
        await("name: Line fit");
        QVERIFY(fs::exists(session->workspace().root() / "examples/python/train.py"));
    }
};

const bool hasEditorTest = addSuite<EditorTest>("editor");

} // namespace thresher::test

#include "editor_test.moc"
