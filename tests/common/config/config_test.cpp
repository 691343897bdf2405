#include "common/config/batch_settings.h"
#include "common/messages/wording.h"
#include "tests/support/suite.h"

#include <cmath>

namespace thresher::test {

class ConfigTest : public QObject {
    Q_OBJECT

    static std::string errorsOf(const std::string& text, const std::vector<std::string>& overrides = {}) {
        return wording(problemsOf("a.yaml", checkConfig(text, overrides)));
    }

    static Json dataOf(const std::string& lines) {
        return checkConfig(configText("name: single", "data:\n" + lines)).config["data"];
    }

private Q_SLOTS:
    static void wholeWordsOfAMetricsNameSettleItsDirection() {
        const auto directionOf = [](const std::string& name) {
            const ConfigReport report = checkConfig(configText("name: single"), {"searcher.metric='" + name + "'"});
            return shown({report.config["searcher"]["smaller_is_better"], report.isDirectionGuessed});
        };
        for (const char* name :
             {"val_accuracy", "eval/F1", "valAcc", "Acc@1", "roc_auc", "BLEU-4", "metrics/mAP50(B)", "mIoU",
              "charts/episodic_return", "rewards", "top1", "success_rate", "eval_exact_match", "val_AP"}) {
            QCOMPARE(name + directionOf(name), name + shown({false, false}));
        }
        for (const char* name : {"mape", "valMAPE", "reward_loss", "top1_error", "val/loss", "Perplexity"}) {
            QCOMPARE(name + directionOf(name), name + shown({true, false}));
        }
        for (const char* name : {"score", "neg_accuracy", "reward_std", "heatmap", "accumulated", "returned_items"}) {
            QCOMPARE(name + directionOf(name), name + shown({true, true}));
        }
    }

    static void scalarsFollowYaml12_data() {
        QTest::addColumn<QString>("written");
        QTest::addColumn<QString>("loaded");
        for (const auto& [written, loaded] : {std::pair{"1e-4", "0.0001"},
                                              {"'1e-4'", "\"1e-4\""},
                                              {".5", "0.5"},
                                              {"5.", "5.0"},
                                              {"+7", "7"},
                                              {"60_000", "60000"},
                                              {"0x1f", "31"},
                                              {"0o17", "15"},
                                              {"010", "10"},
                                              {"True", "true"},
                                              {"yes", "\"yes\""},
                                              {"off", "\"off\""},
                                              {"~", "null"},
                                              {"'5'", "\"5\""},
                                              {"!!str 5", "\"5\""},
                                              {"!!float 5", "5.0"},
                                              {"1.2.3", "\"1.2.3\""},
                                              {"-.inf", "\"-Infinity\""},
                                              {"18446744073709551615", "18446744073709551615"}}) {
            QTest::newRow(written) << written << loaded;
        }
    }
    static void scalarsFollowYaml12() {
        QFETCH(const QString, written);
        QFETCH(const QString, loaded);
        QCOMPARE(shown(dataOf("  x: " + written.toStdString())["x"]), loaded.toStdString());
    }

    static void ownKeysWinOverMergedOnes() {
        const Json data = dataOf("  a: &a {x: 1, y: 1}\n  b: &b {y: 2, z: 2}\n  c: {<<: [*a, *b], x: 3}\n");
        QCOMPARE(shown(data["c"]), shown({{"x", 3}, {"y", 1}, {"z", 2}}));
    }

    static void allErrorsComeAtOnceWithTheirPlaces() {
        QCOMPARE(errorsOf("entrypoint: run\n"
                          "max_restart: 2\n"
                          "searcher:\n"
                          "  name: adaptive_asha\n"
                          "  metric: loss\n"
                          "  max_trails: 9\n"
                          "  divisor: 1\n"
                          "  max_length: {epoch: 3}\n"
                          "  smaller_is_better: nah\n"
                          "slots_per_trial: 2\n"),
                 "a.yaml:2:1: Unknown key max_restart. Did you mean 'max_restarts'?\n"
                 "a.yaml:6:3: Unknown key searcher.max_trails. Did you mean 'max_trials'?\n"
                 "a.yaml:7:12: searcher.divisor is 1, but must be above 1.\n"
                 "a.yaml:8:16: Unknown key searcher.max_length.epoch. Did you mean 'epochs'?\n"
                 "a.yaml:9:22: searcher.smaller_is_better must be true or false, not the text 'nah'.\n"
                 "a.yaml:10:1: Unknown key slots_per_trial. Did you mean 'resources.slots_per_trial'?");
    }

    static void badConfigsNameTheCause_data() {
        QTest::addColumn<std::string>("text");
        QTest::addColumn<std::string>("cause");
        const auto row = [](const std::string& text, const char* cause) {
            QTest::newRow(cause) << text << std::string(cause);
        };
        const auto space = [](const std::string& leaf, const char* searcher = "name: single") {
            return configText(searcher, "hyperparameters:\n  x: " + leaf);
        };
        row("", "A config is a YAML map");
        row("a: [1", "not valid YAML");
        row("a:\n\tb: 1\n\tc: 2", "2:1: This line is indented with a tab");
        row("a:\u00a01\nb: 2", "1:3: This is a no-break space");
        row("```yaml\na: 1\n```", "1:1: This is a fence");
        row("entrypoint: run\rsearcher: 1\r", "2:11: searcher must be a map");
        row("searcher: {name: single, metric: m}", "entrypoint is required");
        row("entrypoint: run", "searcher is required");
        row(configText("name: random"), "searcher.max_trials is required");
        row(configText("name: randon"), "Did you mean 'random'?");
        row(configText("name: custom, unit: batches"), "The custom searcher is not supported");
        row(configText("name: adaptive_asha, max_trials: 4"), "ASHA needs the length");
        row(configText("name: adaptive_asha, max_trials: 4, time_metric: t"), "go together");
        row(configText("name: single, max_length: {epochs: 1, batches: 2}"), "one of {batches: N}");
        row(configText("name: single, max_length: 0"), "must be at least 1");
        row(configText("name: random, max_trials: 2.5"), "must be a whole number");
        row(configText("name: single", "entrypoint: again"), "given twice; the first is on line 1");
        row(configText("name: single", "---\nname: b"), "one YAML document");
        row(configText("name: single", "name: caf\xe9"), "not UTF-8");
        row(configText("name: single", "data: &a {x: *a}"), "inside its own anchor");
        row(configText("name: single", "data: {x: " + std::string(99, '[') + std::string(99, ']') + "}"),
            "nests deeper");
        row(configText("name: single", "environment: {environment_variables: [A]}"), "NAME=value");
        row(configText("name: single", "resources: {slots_per_trial: 4, max_slots: 2}"), "none could start");
        row(space("{type: log, minval: -3, maxval: -1}"), "hyperparameters.x.base is required");
        row(space("{type: log, base: 10, minval: 1, maxval: 1000}"), "are exponents");
        row(space("{type: double, minval: 1, maxval: 1}"), "minval below maxval");
        row(space("{type: int, minval: 0.5, maxval: 3}"), "must be whole numbers");
        row(space("{type: loguniform, minval: 0, maxval: 1}"), "both ends must be above 0, but minval is 0");
        row(space("{type: loguniform, minval: -5, maxval: -1}"), "takes the real ends");
        row(space("{type: int, log: true, minval: 0, maxval: 8}"), "x is on a log scale");
        row(space("{type: int, log: true, minval: 1, maxval: 8, step: 2}"), "both a step and a log scale");
        row(space("{type: int, minval: 1, maxval: 8, step: 0.5}"), "step must be a whole number");
        row(space("{type: int, minval: 1, maxval: 8, step: 8}"), "leaves only one value");
        row(space("{type: double, minval: 0, maxval: 1, step: 0}"), "step is 0, but must be above 0");
        row(space("{type: double, minval: 0, maxval: 1, step: 1e-300}"), "too fine");
        row(space("{type: double, minval: 0, maxval: 1, step: 1e-7}", "name: grid"), "The grid has");
        row(space("{type:double, minval:0, maxval:1}"), "x lacks a space after a colon. YAML reads type:double as");
        row(space("{type:categorical, vals:[a, b]}"), "x lacks a space after a colon. YAML reads vals:[ as");
        row(space("{type: log, minval: 1e-5, maxval: 0.1}"), "are real values, write type: loguniform");
        row(space("{type: double, minval:0, maxval: 1}"), "Write minval: 0");
        row(space("\n    type:int\n    minval:0\n    maxval:4"), "Write type: int");
        row(configText("name: random, max_trials:4"), "Write max_trials: 4");
        row(space("{type: categorical, vals: []}"), "one or more values");
        row(space("{type: float, minval: 0, maxval: 1}"), "must be one of: const, int, double");
        row(space("{type: double, minval: 0, maxval: 1}", "name: grid"), "needs a count");
        row(space("{type: double, minval: 0, maxval: 1, count: 9999}\n  y: {type: int, minval: 0, maxval: 999, count: "
                  "999}",
                  "name: grid"),
            "the limit is a million");
    }
    static void badConfigsNameTheCause() {
        QFETCH(const std::string, text);
        QFETCH(const std::string, cause);
        VERIFY_CONTAINS(errorsOf(text), cause);
    }

    static void anAliasBombIsRefused() {
        std::string text = "a0: &a0 [x, x, x, x, x, x, x, x, x, x]\n";
        for (int level = 1; level < 12; ++level) {
            const std::string name = "a" + std::to_string(level);
            text.append(name).append(": &").append(name).append(" [");
            for (int copy = 0; copy < 10; ++copy) {
                text.append("*a").append(std::to_string(level - 1)).append(",");
            }
            text += "]\n";
        }
        VERIFY_CONTAINS(errorsOf(text), "too large");
    }

    static void keysThatDoNothingWarn() {
        const ConfigReport report = checkConfig(configText("name: single, max_trials: 3",
                                                           "profiling: {enabled: true}\n"
                                                           "environment: {pod_spec: {}}\n"
                                                           "hyperparameters:\n"
                                                           "  a: {type: log, base: 10, minval: 0.0001, maxval: 0.1}\n"
                                                           "  b: {minval: 0, maxval: 1}\n"));
        QVERIFY(report.ok());
        Json codes;
        for (const Diagnostic& warning : report.warnings) {
            codes.push_back(std::to_string(warning.location.line) + " " + warning.message.code);
        }
        QCOMPARE(shown(codes), shown({"2 config.not_for", "3 config.no_effect", "4 config.no_effect",
                                      "6 config.log_exponents", "7 config.range_without_type"}));
    }

    static void aSearchWithNothingToVaryIsShownTheSpelling_data() {
        QTest::addColumn<QString>("written");
        QTest::addColumn<QString>("meant");
        for (const auto& [written, meant] :
             {std::pair{"{min: 1e-4, max: 0.1}", "{type: loguniform, minval: 1e-4, maxval: 0.1}"},
              {"{minval: 0, maxval: 1}", "{type: double, minval: 0, maxval: 1}"},
              {"{low: 2, high: 8, step: 2}", "{type: int, minval: 2, maxval: 8, step: 2}"},
              {"{low: 16, high: 512, log: true}", "{type: int, log: true, minval: 16, maxval: 512}"},
              {"{distribution: log_uniform_values, min: 0.1, max: 1}", "{type: loguniform, minval: 0.1, maxval: 1}"},
              {"{distribution: uniform, min: 1, max: 5}", "{type: double, minval: 1, maxval: 5}"},
              {"{values: [32, None, 'a, b']}", R"({type: categorical, vals: [32, None, "a, b"]})"},
              {"[1e-3, 1e-2]", "{type: categorical, vals: [1e-3, 1e-2]}"}}) {
            QTest::newRow(written) << written << meant;
        }
    }
    static void aSearchWithNothingToVaryIsShownTheSpelling() {
        QFETCH(const QString, written);
        QFETCH(const QString, meant);
        const auto search = [](const QString& leaf) {
            return configText("name: random, max_trials: 4", "hyperparameters: {net: {x: " + leaf.toStdString() + "}}");
        };
        VERIFY_CONTAINS(errorsOf(search(written)), "hyperparameters.net.x ");
        VERIFY_CONTAINS(errorsOf(search(written)), meant.toStdString());
        QCOMPARE(errorsOf(search(meant)), "");
    }

    static void constantsThatAreMeantStayConstants() {
        const auto warningsOf = [](const std::string& searcher, const std::string& space) {
            const ConfigReport report = checkConfig(configText(searcher, "hyperparameters: {" + space + "}"));
            return report.ok() ? std::ssize(report.warnings) : -1;
        };
        const std::string search = "name: random, max_trials: 4";
        QCOMPARE(warningsOf(search, "a: 1, b: {min: 0, max: 1, mode: clip}, c: {type: const, val: [1, 2]}"), 0);
        QCOMPARE(warningsOf(search, "a: [1, 2], b: {min: 0, max: 1}, c: {type: int, minval: 1, maxval: 2}"), 1);
        QCOMPARE(warningsOf("name: single", "a: [1, 2]"), 0);
        QCOMPARE(warningsOf("name: random, max_trials: 1, repeats: 3", "a: [1, 2]"), 0);
        QCOMPARE(warningsOf("name: grid, repeats: 3", "a: [1, 2]"), 0);
        QCOMPARE(warningsOf("name: grid", "a: [1, 2]"), -1);
    }

    static void noneIsNullAmongHyperparametersUnlessQuoted() {
        const Json config =
            checkConfig(configText("name: random, max_trials: 2, start_points: [{a: None}]",
                                   "name: None\nhyperparameters: {b: None, c: {type: const, val: None}, "
                                   "a: {type: categorical, vals: [None, 'None', none]}}"))
                .config;
        const Json& space = config["hyperparameters"];
        QCOMPARE(shown({space["a"]["vals"], space["b"]["val"], space["c"]["val"], config["searcher"]["start_points"],
                        config["name"]}),
                 R"([[null,"None","none"],null,null,[{"a":null}],"None"])");
        // As when a search is steered.
        QCOMPARE(shown(checkConfig(writeYaml(config)).config["hyperparameters"]["a"]), shown(space["a"]));
    }

    static void defaultsAreFilledIn() {
        const Json config = checkConfig(configText("name: adaptive_asha, max_trials: 9, max_length: 9, mode: null",
                                                   "hyperparameters: {group: {size: 3}, none: null}"))
                                .config;
        QCOMPARE(shown(config["max_restarts"]), "5");
        QCOMPARE(shown(config["searcher"]["mode"]), "\"standard\"");
        QCOMPARE(shown(config["searcher"]["divisor"]), "4");
        QCOMPARE(shown(config["resources"]["slots_per_trial"]), "1");
        QCOMPARE(shown(config["checkpoint_storage"]["save_trial_best"]), "1");
        QCOMPARE(shown(config["hyperparameters"]["group"]["size"]), shown({{"type", "const"}, {"val", 3}}));
        QVERIFY(config["hyperparameters"]["none"].at("val").is_null());
    }

    static void overridesWinOverTheFile() {
        const std::string text = configText("name: random, max_trials: 9");
        const Json config = checkConfig(text, {"searcher.max_trials=2", "data.a.b=[1e-3, x=y]"}).config;
        QCOMPARE(shown(config["searcher"]["max_trials"]), "2");
        QCOMPARE(shown(config["data"]["a"]["b"]), shown({0.001, "x=y"}));
        QCOMPARE(errorsOf(text, {"searcher.max_trials=0"}), "--set: searcher.max_trials is 0, but must be at least 1.");
        VERIFY_CONTAINS(errorsOf(text, {"searcher"}), "not of the form a.b=value");
    }

    static void aWrittenConfigLoadsAsItself() {
        const Json config =
            checkConfig(
                configText("name: single", "data: {a: 1e-4, b: '1e-4', c: 'no', d: [{e: ~}], f: 3.0, g: 'y: z'}"))
                .config;
        QCOMPARE(shown(checkConfig(writeYaml(config)).config), shown(config));
    }

    static void aTimeLimitIsReadInEachOfSlurmsForms() {
        for (const auto& [text, seconds] : std::map<std::string, std::int64_t>{{"90", 5400},
                                                                               {"1:30", 90},
                                                                               {"2:03:04", 7384},
                                                                               {"2-1", 176'400},
                                                                               {"1-2:03", 93'780},
                                                                               {"1-0:0:5", 86'405}}) {
            QCOMPARE(secondsOfTimeLimit(text), seconds);
        }
        for (const char* text :
             {"", "2h", "-1", "1-", "1:", "1:2-3", "1-2-3", "1:2:3:4", "UNLIMITED", "99999999999999999999"}) {
            QVERIFY2(!secondsOfTimeLimit(text), text);
        }
    }

    static void damagedTextNeverThrows() {
        const std::string sound =
            configText("name: grid, max_length: {epochs: 3}",
                       "hyperparameters:\n  a: &a {type: int, minval: 1, maxval: 4, count: 2}\n"
                       "  b: {<<: *a}\n  c: {type: categorical, vals: [1]}\nresources: {max_slots: 2}\n");
        QVERIFY(checkConfig(sound).ok());
        QVERIFY(rc::check([&] {
            std::string text = sound;
            for (int edits = *rc::gen::inRange(1, 4); edits > 0; --edits) {
                const auto anywhere = rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, text.size()));
                text.replace(*anywhere, *rc::gen::inRange(0, 6), 1,
                             *rc::gen::elementOf(std::string("{}[]:,&*~-\n \t0x'")));
            }
            if (const ConfigReport report = checkConfig(text); report.ok()) {
                RC_ASSERT(!ExperimentConfig::from(report.config).command.empty());
            }
        }));
    }
};

const bool hasConfigTest = addSuite<ConfigTest>("config");

} // namespace thresher::test

#include "config_test.moc"
