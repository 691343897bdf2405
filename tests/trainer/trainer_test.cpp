#include "tests/support/suite.h"
#include "trainer/core/launch/rank_marker.h"
#include "trainer/torch/schedule.h"
#include "trainer/torch/totals.h"
#include "trainer/torch/train/idx.h"

#include <cmath>

namespace thresher::test {

/// The trainer's parts that need no libtorch. tests/e2e runs the whole of it.
class TrainerTest : public QObject {
    Q_OBJECT

    static std::string idxFile(const std::vector<char>& shape, std::size_t values) {
        std::string bytes{0, 0, 8, static_cast<char>(shape.size())};
        for (const char extent : shape) {
            bytes += {0, 0, 0, extent};
        }
        return bytes + std::string(values, 7);
    }

private Q_SLOTS:
    static void valuesNameThemselvesInErrors() {
        const Json given{{"size", 32.0}, {"clip", INFINITY}, {"net", {{"widths", {4, 8}}, {"kind", "mlp"}}}};
        const auto hparams = core::Value::parse(toTaggedJson(given), "hyperparameters");
        QCOMPARE(hparams["size"].as<int>(), 32);
        QCOMPARE(hparams.get("absent", 0.5), 0.5);
        QVERIFY(std::isinf(hparams["clip"].as<double>()));
        QCOMPARE(hparams["net"]["widths"].at(1).as<int>(), 8);
        QCOMPARE(failureOf([&] { hparams["net"]["depth"]; }), "hyperparameters.net.depth is missing");
        QCOMPARE(failureOf([&] { std::ignore = hparams["net"].get("kind", 1); }),
                 "hyperparameters.net.kind must be a whole number, not \"mlp\"");
    }

    static void lengthsBecomeBatches() {
        const auto scheduleFor = [](const std::string& unit, const std::string& more) {
            const Json config = checkConfig(configText("name: single", more)).config;
            return trainer::Schedule({.config = core::Value::parse(toTaggedJson(config)), .unit = unit}, 1000, 64);
        };
        QCOMPARE(scheduleFor("epochs", "").stepOf(2), 32);
        QCOMPARE(scheduleFor("epochs", "records_per_epoch: 128").stepOf(2), 4);
        QCOMPARE(scheduleFor("records", "").stepOf(65), 2);
        QCOMPARE(scheduleFor("", "").stepOf(7), 7);
        const auto periodic = scheduleFor("", "min_validation_period: {epochs: 1}\nmin_checkpoint_period: 5");
        QVERIFY(periodic.validatesAt(16) && !periodic.validatesAt(15) && periodic.savesAt(15) && !periodic.savesAt(16));
    }

    static void meansWeighRanksByTheirRecords() {
        const auto means = trainer::meansOf({trainer::packTotals({{"loss", {6, 3}}}), trainer::packTotals({}),
                                             trainer::packTotals({{"loss", {6, 1}}, {"rare", {5, 1}}})});
        QVERIFY((means == std::map<std::string, double>{{"loss", 3}, {"rare", 5}}));
    }

    static void ranksThatShareAPipeNeverMixTheirLines() {
        core::RankMarker one(0);
        core::RankMarker other(1);
        QCOMPARE(one.add("10%\r20"), "[rank=0] 10%\r");
        QCOMPARE(one.showUnfinished(), "[rank=0] 20\r");
        QCOMPARE(other.add("a\n \nb"), "[rank=1] a\n[rank=1]  \n");
        QCOMPARE(other.lastLine(), "a");
        QCOMPARE(one.add("%\x1b[A\n"), "[rank=0] 20%\n");
        QCOMPARE(other.finish(), "[rank=1] b\n");
    }

    static void aRanksLastWordsAreItsErrorAndNotTheWarningOfItsExit() {
        core::RankMarker marker(0);
        for (const std::string error :
             {"The data is rotten", "[Worker 3] failed at 12:30", "[W2 is out of range]: 7"}) {
            for (const std::string prefix : {"", "[rank0]:"}) {
                const std::string warning =
                    prefix + "[W730 15:32:17.841273251 ProcessGroupNCCL.cpp:1479] Warning: WARNING: "
                             "destroy_process_group() was not called before program exit, which can leak resources.\n";
                marker.add(error + '\n');
                QCOMPARE(marker.add(warning), "[rank=0] " + warning);
                QCOMPARE(marker.lastLine(), error);
            }
        }
    }

    static void idxFilesLoadGzippedOrNot() {
        const auto demo =
            train::readSplit(fs::path(THRESHER_SOURCE_DIR) / "resources/demo/data", train::Split::HeldOut);
        QCOMPARE(shown(demo.images.shape), "[1500,28,28]");
        QCOMPARE(std::ranges::count(demo.labels.values, 9), 150);
        const Folder folder;
        folder.write("train-images.idx3-ubyte", idxFile({2, 3, 4}, 24));
        folder.write("train-labels.idx1-ubyte", idxFile({2}, 2));
        QCOMPARE(shown(train::readSplit(folder.path(), train::Split::Training).images.shape), "[2,3,4]");
    }

    static void badIdxFilesNameTheCause() {
        const Folder folder;
        const auto failure = [&](const std::string& images, const std::string& labels) {
            folder.write("train-images-idx3-ubyte", images);
            folder.write("train-labels-idx1-ubyte", labels);
            return failureOf([&] { train::readSplit(folder.path(), train::Split::Training); });
        };
        VERIFY_CONTAINS(failureOf([&] { train::readSplit(folder.path(), train::Split::HeldOut); }),
                        "no file like t10k-images");
        VERIFY_CONTAINS(failure(idxFile({2, 3, 4}, 23), idxFile({2}, 2)), "cut short");
        VERIFY_CONTAINS(failure(idxFile({2, 3, 4}, 25), idxFile({2}, 2)), "longer than its header says");
        VERIFY_CONTAINS(failure(idxFile({2, 3, 4}, 24), idxFile({3}, 3)), "one label for each of the 2 images");
        VERIFY_CONTAINS(failure("<html>Not found</html>", ""), "not an IDX file");
    }
};

const bool hasTrainerTest = addSuite<TrainerTest>("trainer");

} // namespace thresher::test

#include "trainer_test.moc"
