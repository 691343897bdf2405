#include "gui/pages/shared/curves_pane.h"
#include "tests/support/viewer.h"

#include <QSlider>

namespace thresher::test {

/// The learning curves of experiments that have run.
class CurvesTest : public QObject, Viewer {
    Q_OBJECT

private Q_SLOTS:
    void init() { setUp(); }
    void cleanup() { tearDown(); }

    void chartsShareTheirZoomAndCursor() {
        awaitEnd(submit(exampleConfig(), {"searcher.max_trials=3"}));
        const auto& charts = find<gui::CurvesPane>()->charts();
        QTRY_COMPARE(charts.size(), 2U);
        gui::Plot& validation = charts[0]->plot();
        gui::Plot& training = charts[1]->plot();
        QTRY_COMPARE(training.figure().series.size(), 3U);
        QCOMPARE(charts[1]->series().group, "training");
        QTest::mouseMove(&validation, validation.area().center().toPoint());
        QTRY_VERIFY(!training.readings().empty());
        QTest::keyClick(&training, Qt::Key_Plus);
        QVERIFY(validation.zoom() && validation.zoom() == training.zoom());
        find<QSlider>("Smoothing")->setValue(10);
        QTRY_VERIFY(!training.figure().series.front().trace->raw.empty());
        QCOMPARE(training.figure().y.title, "training loss, smoothed");
        choose("Horizontal axis", "By time");
        QTRY_COMPARE(training.figure().x.title, "Training time");
        QVERIFY(!training.zoom());
    }

    void groupsMatchNumPyWithUnequalLengths() {
        runSeeds();
        choose("Grouping", "Average over seed");
        const auto* plot = find<gui::Plot>("Learning curves");
        QTRY_COMPARE(plot->figure().series.size(), 2U);
        const Json expected = Json::parse(outputOf("python", {"-c", R"(
import json, curve, numpy
table = numpy.full((3, 10), numpy.nan)
for seed in (1, 2, 3):
    table[seed - 1, : 4 + 2 * seed] = curve.curve(seed, 8)
count = numpy.isfinite(table).sum(0)
deviation = [numpy.nanstd(column, ddof=1) if n > 1 else 0 for column, n in zip(table.T, count)]
best = numpy.nanmin(table, 1)
print(json.dumps([numpy.nanmean(table, 0).tolist(), deviation, count.tolist(), f"{best.mean():.4g}|{best.std(ddof=1):.4g}|3|3|"]))
)"},
                                                   *folder / "code")
                                              .toStdString());
        const gui::Series& narrow = plot->figure().series.front();
        QCOMPARE(narrow.name, "width = 8");
        QCOMPARE(narrow.trace->line.size(), 10U);
        for (std::size_t step = 0; step < 10; ++step) {
            QCOMPARE(narrow.trace->line[step].y(), expected[0][step].get<double>());
            QCOMPARE(1 + narrow.trace->upper[step].y() - narrow.trace->line[step].y(),
                     1 + expected[1][step].get<double>());
            QCOMPARE(narrow.trace->count[step].y(), expected[2][step].get<double>());
        }
        await("width = 8|" + gui::textOf(expected[3].get<std::string>()));
        shoot(window.get(), "groups");
    }
};

const bool hasCurvesTest = addSuite<CurvesTest>("curves");

} // namespace thresher::test

#include "curves_test.moc"
