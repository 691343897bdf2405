#include "gui/charts/board_curves.h"
#include "gui/charts/curve_figures.h"
#include "gui/charts/figure_marks.h"
#include "gui/charts/plot_tip.h"
#include "gui/charts/rung_lines.h"
#include "gui/pages/shared/curves_pane.h"
#include "tests/support/viewer.h"

#include <QMenu>
#include <QScrollBar>
#include <QSlider>

namespace thresher::test {

/// The learning curves of experiments that have run.
class CurvesTest : public QObject, Viewer {
    Q_OBJECT

    /// It counts training in steps and validation in epochs. Trials 2 and 7 diverge.
    [[nodiscard]] ExperimentId runMessySearch() const {
        folder->write("code/a.yaml", R"(name: messy
entrypoint: python3 a.py {{trial_id}} {{length}} {{rate}}
hyperparameters: {rate: {type: double, minval: 0.4, maxval: 0.6}}
searcher: {name: adaptive_asha, mode: aggressive, sampler: random, max_trials: 10, metric: val/loss, max_length: {epochs: 4}}
)");
        folder->write("code/a.py", R"(import math, sys
trial, epochs = int(sys.argv[1]), int(sys.argv[2])
for epoch in range(1, epochs + 1):
    for step in range(epoch * 100 - 80, epoch * 100 + 1, 20):
        loss = 0.6 + 4 * math.exp(-step / (100 + trial * 4))
        if trial in (2, 7):
            loss *= 10 ** (step / 25)
        layers = " ".join(f"layer/{n}={n + loss:.4f}" for n in range(12))
        print(f"step={step} train/loss={loss:.4f} grad_norm={loss / 3:.4f} {layers}")
    print(f"epoch={epoch} val/loss={loss + 0.1:.4f} val/acc={1 / (1 + loss):.4f}")
)");
        const ExperimentId id = submit(*folder / "code/a.yaml");
        awaitEnd(id);
        return id;
    }

    [[nodiscard]] const std::vector<gui::CurveChart*>& charts() const { return find<gui::CurvesPane>()->charts(); }

    void awaitCharts() const {
        AWAIT(!charts().empty() &&
              std::ranges::all_of(window->findChildren<gui::Refresher*>(), &gui::Refresher::isSettled));
    }

    /// Of the plot's height, the share that the curves of the healthy trials span.
    static double healthyShare(const gui::Plot& plot) {
        gui::Extent healthy;
        for (const gui::Series& series : plot.figure().series) {
            if (series.trial != TrialId{2} && series.trial != TrialId{7}) {
                std::ranges::for_each(series.traces(), [&](const gui::Trace* trace) { healthy.include(trace->y); });
            }
        }
        return healthy.span() / plot.view().y.span();
    }

    static std::vector<double> rungsIn(const gui::Plot& plot) {
        std::vector<double> places;
        std::ranges::transform(plot.figure().rules, std::back_inserter(places), &gui::Tick::position);
        return places;
    }

    void chooseInMenu(gui::Plot& plot, const QPoint& at, const QString& entry) const {
        QContextMenuEvent event(QContextMenuEvent::Mouse, plot.mapToParent(at), plot.mapToGlobal(at));
        QApplication::sendEvent(plot.parentWidget(), &event);
        auto* menu = find<QMenu>();
        const auto actions = menu->actions();
        const auto action = std::ranges::find_if(actions, [&](QAction* one) { return one->text().startsWith(entry); });
        QVERIFY2(action != actions.end(), qPrintable(entry));
        (*action)->trigger();
        menu->close();
    }

    void seeThatHealthyCurvesFillEveryChart() const {
        QScrollBar* bar = find<gui::ChartGrid>()->verticalScrollBar();
        std::set<std::string> seen;
        for (int before = -1; before < bar->value();) {
            awaitCharts();
            for (const gui::CurveChart* chart : charts()) {
                const SeriesName& series = chart->spec().series.front();
                if (series.group != machineGroup && !series.name.starts_with("epoch")) {
                    seen.insert(series.name);
                    const double share = healthyShare(chart->plot());
                    QVERIFY2(share > 0.6 && share <= 1, (series.name + " " + exactText(share)).c_str());
                }
            }
            before = bar->value();
            bar->triggerAction(QAbstractSlider::SliderPageStepAdd);
        }
        QVERIFY2(seen.size() == 15, Json(seen).dump().c_str());
        QVERIFY(window->findChildren<gui::CurveChart*>().size() < 15);
        bar->setValue(0);
        awaitCharts();
    }

    void seeStepsAndEpochs() const {
        const gui::Plot& loss = charts()[0]->plot();
        QCOMPARE(loss.figure().lineNames, (QStringList{"val/loss", "train/loss"}));
        QCOMPARE(loss.figure().series.front().trace->x, (gui::Extent{100, 400}));
        QCOMPARE(loss.figure().series.front().companion->x, (gui::Extent{20, 400}));
        QCOMPARE(rungsIn(loss), (std::vector{100.0, 400.0}));
        QCOMPARE(rungsIn(charts()[1]->plot()), (std::vector{1.0, 4.0}));
        choose("Horizontal axis", "By epoch");
        awaitCharts();
        QCOMPARE(loss.figure().series.front().companion->x, (gui::Extent{0.2, 4}));
        QCOMPARE(rungsIn(loss), (std::vector{1.0, 4.0}));
        choose("Horizontal axis", "grad_norm (training)");
        awaitCharts();
        const QPointF end = loss.figure().series.front().trace->course.back();
        QVERIFY(std::abs((end.x() * 3) + 0.1 - end.y()) < 0.001);
        QVERIFY(loss.view().x.high < 2 && loss.figure().rules.empty());
        choose("Horizontal axis", "By step");
        awaitCharts();
    }

private Q_SLOTS:
    void init() { setUp(); }
    void cleanup() { tearDown(); }

    void aMessySearchIsReadableWithoutAClickAndItsSetUpLasts() {
        const ExperimentId id = runMessySearch();
        seeThatHealthyCurvesFillEveryChart();
        seeStepsAndEpochs();
        gui::Plot& loss = charts()[0]->plot();
        QVERIFY(gui::marksIn(loss.figure(), loss.view()).contains(gui::ChartMark::Beyond));
        const QPoint middle = loss.area().center().toPoint();
        chooseInMenu(loss, middle, "Log scale");
        awaitCharts();
        QVERIFY(loss.figure().y.isLog && healthyShare(loss) > 0.6 && !charts()[1]->plot().figure().y.isLog);
        chooseInMenu(loss, middle, "Limits");
        Hands::type(find<QLineEdit>("Upper limit"), "0");
        press("Apply");
        await("must lie above 0");
        Hands::type(find<QLineEdit>("Upper limit"), "10");
        press("Apply");
        QTRY_COMPARE(loss.view().y.high, 1);

        Client master = client();
        const gui::CurveFigures figures = gui::figuresOf(master, gui::curvesOf(board()), {{id}}, 2);
        QCOMPARE(figures.charts.front().figure.wholeY(), loss.view().y);
        QVERIFY(figures.charts.size() == 2 && figures.leftOut >= 13);
        gui::CurveContent unequal{
            .sources = {{.counters = {.stepsPerEpoch = 100}}, {.counters = {.stepsPerEpoch = 50}}},
            .rungs = {{{4, 400}}, "epochs"}};
        QVERIFY(gui::rungLinesOf(master, unequal).at(gui::Abscissa{gui::Abscissa::Kind::Step}.key()).empty());
        unequal.sources.pop_back();
        QCOMPARE(gui::rungLinesOf(master, unequal).at(gui::Abscissa{gui::Abscissa::Kind::Step}.key()).at(0).position,
                 400);

        Hands::type(find<QLineEdit>("Search the charts"), "LOSS");
        QCOMPARE(charts().size(), 1U);
        choose("Trials to draw", "Best 5");
        awaitEnd(submit(exampleConfig(), {"searcher.max_trials=1"}));
        awaitCharts();
        QVERIFY(find<gui::CurvesPane>()->content().settings == gui::CurveSettings());
        quit();
        launch();
        AWAIT(app->experiments().find(id) != nullptr);
        app->reveal(*app->experiments().find(id));
        AWAIT(charts().size() == 1 && charts()[0]->plot().figure().series.size() == 5 &&
              charts()[0]->plot().figure().y.isLog);
        QCOMPARE(charts()[0]->plot().view().y.high, 1);
        QCOMPARE(find<QComboBox>("Horizontal axis")->currentText(), "By step");
    }

    void chartsShareTheirZoomAndCursorAndActOnTrials() {
        awaitEnd(submit(exampleConfig(), {"searcher.max_trials=3"}));
        awaitCharts();
        find<gui::CurvesPane>()->findChild<gui::CurveState*>()->change([](auto& settings) { settings.pairs = false; });
        awaitCharts();
        gui::Plot& validation = charts()[0]->plot();
        gui::Plot& other = charts()[1]->plot();
        QCOMPARE(other.figure().series.size(), 3U);
        const gui::Series best = validation.figure().series.front();
        const QPointF end = best.trace->line.back();
        const QRectF area = validation.area();
        const QPoint onBest(qRound(area.left() + (validation.view().x.shareOf(end.x()) * area.width())),
                            qRound(area.bottom() - (validation.view().y.shareOf(end.y()) * area.height())));
        QTest::mouseMove(&validation, onBest);
        QTRY_VERIFY(!other.readings().empty());
        QCOMPARE(window->findChildren<gui::PlotTip*>().size(), 1);
        QVERIFY(!find<gui::PlotTip>()->geometry().intersects(
            {validation.mapTo(window.get(), QPoint()), validation.size()}));
        Hands::click(&validation, onBest);
        QTRY_VERIFY(validation.figure().highlighted == std::set{*best.trial});
        QTest::keyClick(&validation, Qt::Key_Escape);
        QVERIFY(board().selected().empty());
        chooseInMenu(validation, onBest, "Hide " + best.name);
        QTRY_COMPARE(other.figure().series.size(), 2U);

        QTest::keyClick(&other, Qt::Key_Plus);
        QVERIFY(validation.zoom() && validation.zoom() == other.zoom());
        find<QSlider>("Smoothing")->setValue(60);
        QTRY_VERIFY(!other.figure().series.front().trace->raw.empty());
        choose("Horizontal axis", "By time");
        QTRY_COMPARE(other.figure().x.title, "Training time");
        QVERIFY(!other.zoom());
        press("Full size");
        QCOMPARE(charts().size(), 1U);
        QTest::keyClick(&validation, Qt::Key_Escape);
        QVERIFY(charts().size() > 1);
        board().setFilterText("trial=99");
        await("The filter leaves none");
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
median = numpy.nanmedian(table, 0)
upper = numpy.minimum(median + 1.4826 * numpy.nanmedian(abs(table - median), 0), numpy.nanmax(table, 0))
print(json.dumps([median.tolist(), upper.tolist(), numpy.isfinite(table).sum(0).tolist()]))
)"},
                                                   *folder / "code")
                                              .toStdString());
        const gui::Series& narrow = plot->figure().series.front();
        QCOMPARE(narrow.name, "width = 8");
        QCOMPARE(narrow.trace->line.size(), 10U);
        for (std::size_t step = 0; step < 10; ++step) {
            QCOMPARE(narrow.trace->line[step].y(), expected[0][step].get<double>());
            QCOMPARE(narrow.trace->upper[step].y(), expected[1][step].get<double>());
            QCOMPARE(narrow.trace->count[step].y(), expected[2][step].get<double>());
        }
        shoot(window.get(), "groups");
    }
};

const bool hasCurvesTest = addSuite<CurvesTest>("curves");

} // namespace thresher::test

#include "curves_test.moc"
