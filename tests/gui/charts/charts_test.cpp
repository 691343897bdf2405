#include "common/series/middle.h"
#include "common/series/statistics.h"
#include "common/series/step_map.h"
#include "gui/charts/chart_catalog.h"
#include "gui/charts/figure_export.h"
#include "gui/charts/figure_marks.h"
#include "gui/charts/plot.h"
#include "gui/charts/span_raster.h"
#include "gui/charts/traces.h"
#include "gui/master/store/store.h"
#include "gui/pages/shared/figure_options.h"
#include "tests/support/desktop.h"

#include <QCheckBox>
#include <QSettings>
#include <QXmlStreamReader>

#include <random>
#include <sstream>

namespace thresher::test {

class ChartsTest : public QObject, Desktop {
    Q_OBJECT

    static gui::Series seriesOf(std::int64_t id, gui::Trace trace) {
        return {TrialId{id},
                gui::nameText(TrialId{id}),
                {},
                gui::colourOf(TrialId{id}),
                gui::measured(std::move(trace), {})};
    }

    /// From `first`, a hundred points that come near to `last`.
    static gui::Trace fall(double first, double last) {
        gui::Trace trace;
        for (int step = 0; step < 100; ++step) {
            trace.line.emplace_back(step, last + ((first - last) * std::exp(-step / 5.0)));
        }
        return trace;
    }

    static int colouredPixels(gui::Plot& plot, double fromTop, int rows) {
        const QImage image = plot.grab().toImage();
        const int top = static_cast<int>(plot.area().top() + (fromTop * plot.area().height()));
        int count = 0;
        for (int y = top; y < top + rows; ++y) {
            for (int x = 0; x < image.width(); ++x) {
                count += image.pixelColor(x, y).hsvSaturation() > 90 ? 1 : 0;
            }
        }
        return count;
    }

    static void scroll(gui::Plot& plot, QPointF at, int notches, Qt::KeyboardModifiers modifiers = {}) {
        QWheelEvent event(at, at, {}, {0, 120 * notches}, {}, modifiers, Qt::NoScrollPhase, false);
        QApplication::sendEvent(&plot, &event);
    }

    static QString labelsOf(const gui::Axis& axis, gui::Extent extent, double most, const QLocale& locale = {}) {
        QStringList labels;
        std::ranges::transform(axis.ticks(extent, most, locale), std::back_inserter(labels), &gui::Tick::label);
        return labels.join(' ');
    }

    static gui::FigureExport noisyFigure(int curves) {
        std::mt19937 random(1); // NOLINT(bugprone-random-generator-seed): the same figure each time
        gui::FigureExport sheet{.figure = {.x = {"training step"}, .y = {"held-out loss"}},
                                .fontFamily = "DejaVu Sans"};
        for (int id = 1; id <= curves; ++id) {
            gui::Trace trace;
            for (int step = 0; step < 4000; ++step) {
                trace.line.emplace_back(step, std::normal_distribution(1.0, 0.1)(random) * (1 + (id % 7)) /
                                                  std::log(step + 3));
            }
            sheet.figure.series.push_back(seriesOf(id, std::move(trace)));
        }
        sheet.view = {sheet.figure.wholeX(), sheet.figure.wholeY()};
        sheet.legend = {{Qt::red, "Ours <best> & co"}, {Qt::blue, "Baseline"}};
        return sheet;
    }

private Q_SLOTS:
    static void ticksAreRoundAndDistinct() {
        using Kind = gui::Axis::Kind;
        QCOMPARE(labelsOf({}, {-0.03, 0.52}, 6), "0.0 0.1 0.2 0.3 0.4 0.5");
        QCOMPARE(labelsOf({}, {0, 1}, 2, QLocale(QLocale::German)), "0,0 0,5 1,0");
        QCOMPARE(labelsOf({.isLog = true}, {-5.2, -2.9}, 4), "1e-5 0.0001 0.001");
        QCOMPARE(labelsOf({.kind = Kind::Whole}, {0.5, 3.5}, 10), "1 2 3");
        QCOMPARE(labelsOf({.kind = Kind::Milliseconds}, {0, 3.6e7}, 2), "0 h 5 h 10 h");
        QCOMPARE(labelsOf({}, {1e12, 1e12 + 2000}, 2), "1e12 1.000000001e12 1.000000002e12");
        QCOMPARE(labelsOf({.kind = Kind::Whole}, {0, 6.1e7}, 4), "0 20M 40M 60M");
    }

    static void theAxisFitsTheHealthyAndMarksTheRest() {
        const auto marksBeyond = [](const gui::Figure& figure) {
            return gui::marksIn(figure, {figure.wholeX(), figure.wholeY()}).contains(gui::ChartMark::Beyond);
        };
        gui::Figure figure{.series = {seriesOf(1, fall(4.6, 0.7))}};
        QVERIFY(!marksBeyond(figure));
        gui::Trace spiked = fall(4.6, 0.7);
        spiked.line[50].setY(1e4);
        figure.series = {seriesOf(1, spiked)};
        QVERIFY(marksBeyond(figure) && figure.wholeY().contains(4.6) && figure.wholeY().high < 5);
        // Even most may diverge.
        for (int id = 2; id <= 30; ++id) {
            figure.series.push_back(seriesOf(id, fall(4.6, id <= 10 ? id / 4.0 : 1e4 * id)));
            QVERIFY(figure.wholeY().contains(0.7) && figure.wholeY().contains(4.6) && figure.wholeY().high < 5);
        }
        figure.highlighted = {TrialId{20}};
        QVERIFY(figure.wholeY().contains(2e5));
        figure.scale.fitsAll = true;
        QVERIFY(!marksBeyond(figure));
        figure.scale = {.low = 1, .high = 2};
        QCOMPARE(figure.wholeY(), (gui::Extent{1, 2}));
        gui::Figure dots;
        for (const double value : {0.7, 3.4, 3.41, 3.42, 3.43, 3.44, 3.45, 50.0, 1e6}) {
            dots.dots.push_back({TrialId{1}, {1, value}});
        }
        QVERIFY(dots.wholeY().contains(0.7) && dots.wholeY().high < 4);
    }

    static void theCatalogPairsTrainingWithValidation() {
        std::set<SeriesName> series{{"machine", "cpu_cores"},
                                    {"validation", "f1"},
                                    {"validation", "val_loss"},
                                    {"validation", "test_loss"},
                                    {"validation", "Acc/val"}};
        for (const char* name : {"loss", "f1", "Acc/train", "layer/10", "layer/2", "interval"}) {
            series.insert({"training", name});
        }
        QString outline;
        for (const gui::ChartSection& section : gui::catalogOf(series, "val_loss", true)) {
            outline += section.title() + ":";
            for (const gui::ChartSpec& chart : section.charts) {
                outline += " " + (chart.lineNames.isEmpty() ? chart.title : chart.lineNames.join('+'));
            }
            outline += "; ";
        }
        QCOMPARE(outline, "Metrics: val_loss+loss validation+training test_loss interval; Acc: Acc/val+Acc/train; "
                          "layer: layer/2 layer/10; machine: cpu_cores; ");
    }

    static void theReadoutKeepsTheBestAndCountsTheRest() {
        gui::Figure figure{.best = TrialId{1}};
        for (int id = 1; id <= 9; ++id) {
            figure.series.push_back(seriesOf(id, fall(id, id)));
        }
        const gui::FigureFrame frame(figure, {figure.wholeX(), figure.wholeY()}, {0, 0, 700, 360}, {});
        const gui::Readout readout = gui::readoutAt(frame, 50, frame.toScreen({50, 9}));
        QCOMPARE(readout.readings.at(readout.nearest).name, "Trial 9");
        QCOMPARE(readout.readings.back().name, "Trial 1 (best)");
        QCOMPARE(readout.leftOut, 3);
    }

    static void anExportLeavesOutWhatIsSwitchedOff() {
        const auto forget = qScopeGuard([] { QSettings().remove("export"); });
        gui::FigureExport sheet = noisyFigure(3);
        sheet.legend.clear();
        sheet.figure.rules = {{1000, "4 epochs"}};
        sheet.figure.highlighted = {TrialId{1}, TrialId{2}};
        const gui::FigureOptions options(sheet.figure);
        QVERIFY(sheet.toBytes("svg").contains("4 epochs"));
        std::ranges::for_each(options.findChildren<QCheckBox*>(), &QCheckBox::toggle);
        options.applyTo(sheet);
        const QByteArray svg = sheet.toBytes("svg");
        QVERIFY(!svg.contains("4 epochs") && svg.contains("stroke-dasharray") && !sheet.figure.showsMarks);
        QVERIFY(sheet.figure.series.size() == 2 && sheet.legend.size() == 2);
    }

    static void whatIsNotFiniteIsMarkedAtAnyScale() {
        gui::Plot plot("plot");
        plot.resize(700, 360);
        for (const double scale : {1e-300, 0.0, 1e19, 1.7e308, 1.0}) {
            plot.setFigure({.series = {seriesOf(1, {.line = {{0, scale}, {5, -scale}, {9, scale / 2}}})}});
            QVERIFY2(scale > 1e300 || colouredPixels(plot, 0, 1) == 0, exactText(scale).c_str());
            QVERIFY2(colouredPixels(plot, 0.48, 14) > 0, exactText(scale).c_str());
        }
        plot.setFigure(
            {.series = {seriesOf(
                 1, {.line = {{0, 1}, {2, 0.6}, {4, NAN}, {6, 0.5}, {8, 0.3}}, .notFinite = {4}, .restarts = {6}})}});
        QVERIFY(colouredPixels(plot, 0, 1) > 0 && colouredPixels(plot, 0.99, 1) > 0);
    }

    static void spansCoverExactlyTheirRowsAndTheFrontOneWins() {
        QVERIFY(rc::check([] {
            constexpr int height = 200;
            gui::SpanRaster raster({3, height}, {{0, 3}, {0, height}}, 1);
            std::vector<QRgb> expected(height);
            for (const QRgb colour : {0xffff0000, 0xff00ff00, 0xff0000ff}) {
                const auto [top, bottom] = std::minmax({*rc::gen::inRange(0, height), *rc::gen::inRange(0, height)});
                raster.add({{1.5, height - 0.5 - top}, {1.5, height - 0.5 - bottom}}, colour);
                std::replace(expected.begin() + top, expected.begin() + bottom + 1, QRgb{0}, colour);
            }
            const QImage image = raster.image();
            for (int row = 0; row < height; ++row) {
                RC_ASSERT(image.pixel(1, row) == expected[row] && image.pixel(0, row) == 0 && image.pixel(2, row) == 0);
            }
        }));
    }

    static void wheelDragAndKeysMoveTheView() {
        gui::Plot plot("plot");
        plot.resize(700, 360);
        plot.setFigure({.series = {seriesOf(1, {.line = {{0, 0}, {50, 5}, {100, 10}}}),
                                   seriesOf(2, {.line = {{0, 9}, {50, 8}}})}});
        plot.show();
        const QPoint middle = plot.area().center().toPoint();
        const gui::Viewport whole = plot.view();
        QTest::mouseMove(&plot, middle);
        QTRY_COMPARE(plot.readings().size(), 2U);
        QCOMPARE(plot.readings().front().name + " " + plot.readings().front().value, "Trial 2 8");
        std::optional<TrialId> picked;
        connect(&plot, &gui::Plot::picked, [&](std::optional<TrialId> trial) { picked = trial; });
        QTest::mouseClick(&plot, Qt::LeftButton, {}, middle);
        QCOMPARE(picked, TrialId{1});
        scroll(plot, plot.area().center(), 1);
        QCOMPARE(plot.view().x.span(), whole.x.span() * 0.8);
        QCOMPARE(plot.view().x.at(0.5), 50.0);
        QTest::mousePress(&plot, Qt::LeftButton, {}, middle);
        QTest::mouseMove(&plot, middle - QPoint(100, 0));
        QTest::mouseRelease(&plot, Qt::LeftButton, {}, middle - QPoint(100, 0));
        QCOMPARE(plot.view().x.at(0.5), 50 + (plot.view().x.span() * 100 / plot.area().width()));
        scroll(plot, middle, 1, Qt::ControlModifier);
        QCOMPARE(plot.view().y.span(), whole.y.span() * 0.8);
        QTest::keyClick(&plot, Qt::Key_Home);
        QVERIFY(plot.view().x == whole.x && plot.view().y == whole.y);
    }

    static void smoothingStartsAtTheFirstValueAndSkipsNan() {
        Smoother smoother(0.5);
        QCOMPARE(smoother.next(6), 6);
        QVERIFY(std::isnan(smoother.next(NAN)));
        QCOMPARE(smoother.next(0), 2);
    }

    static void aGroupsMiddleIsInterpolatedAndIgnoresADivergedCurve() {
        const auto middles = middlesOf({{{0, 0}, {4, 9}, {4, 4}}, {{1, 3}, {6, 3}}, {{1, 1e6}, {4, 1e9}}});
        QCOMPARE(middles.size(), 4U);
        QCOMPARE(middles[1].median, 3);
        QCOMPARE(middles[1].lower, 1);
        QCOMPARE(middles[2].median, 4);
        QCOMPARE(middles[2].upper, 4 + 1.4826);
        QCOMPARE(middles[3].count, 1);
    }

    static void stepsAndEpochsMeetWhereTheyWereReported() {
        const Points training{{100, 10, 0}, {200, 20, 0}, {300, 30, 0}, {400, 40, 0}, {500, 50, 0}};
        const Points validation{{1, 25, 0}, {2, 40, 0}};
        QCOMPARE(StepMap::between(validation, training, true).at(2), 400);
        const StepMap toEpochs = StepMap::between(training, validation, false);
        QCOMPARE(toEpochs.at(100), 0.5);
        QCOMPARE(toEpochs.at(500), 2.5);
        // Nothing is known before the first validation, or of validations that were read in one go.
        QVERIFY(std::isnan(StepMap::between(training, {}, false).at(100)));
        QVERIFY(std::isnan(StepMap::between({{1, 50, 0}, {2, 50, 0}}, training, true).at(1)));
        // The epochs of the training lines tell the order even then: their own, or that of the validation before.
        const Points atOnce{{1, 50, 0}, {2, 50, 0}};
        const Points named{{100, 10, 1}, {200, 20, 1}, {300, 30, 2}, {400, 40, 2}, {500, 50, 3}};
        QCOMPARE(StepMap::between(atOnce, training, true, named).at(1), 200);
        QCOMPARE(StepMap::between(atOnce, training, true, {{300, 30, 1}, {400, 40, 1}, {500, 50, 2}}).at(2), 400);
        QCOMPARE(StepMap::toEpochs({{100, 0, 1}, {200, 0, 1}, {300, 0, 2}}).at(300), 1.5);
        const StepMap toValues = StepMap::toValues({{100, 0, 8}, {200, 0, 4}});
        QCOMPARE(toValues.at(150), 6);
        QVERIFY(std::isnan(toValues.at(201)));
    }

    void oneSpikeAmongTenMillionPointsShowsAtEveryZoomAndAllAreExported() {
        constexpr std::int64_t count = 10'000'000;
        constexpr std::int64_t spike = 6'543'210;
        const RunId run{TrialId{1}, 1, 1};
        folder = std::make_unique<Folder>();
        {
            Store store(Workspace(*folder / "workspace").database());
            store.save(Experiment{.id = ExperimentId{1},
                                  .state = ExperimentState::Canceled,
                                  .config = checkConfig(configText("name: single")).config});
            Trial canceled{
                .experiment = ExperimentId{1}, .state = TrialState::Canceled, .ending = TrialState::Canceled};
            canceled.id = run.trial;
            store.save(canceled);
            Run ended{.exit = ExitRecord{}};
            ended.id = run;
            store.save(ended);
            for (std::int64_t step = 0; step < count;) {
                MetricsRecord record{.group = "training", .names = {"=loss"}};
                for (const auto end = step + 500'000; step < end; ++step) {
                    record.steps.push_back(step);
                    record.times.push_back(step * 3);
                    record.values.push_back(step == spike ? 100 : static_cast<double>(step % 2));
                }
                store.metrics().append(run, record);
                store.commit();
            }
        }
        launch();
        const auto stop = qScopeGuard([this] { tearDown(); });
        await("slots busy");
        Client master = client();
        gui::Plot plot("plot");
        plot.resize(900, 400);
        for (const bool isByTime : {false, true}) {
            std::vector<gui::TraceSlot> slots{{{run.trial}}};
            for (const double span : {2e7, 3e6, 1e5, 1e3, 10.0}) {
                const double scale = isByTime ? 3 : 1;
                plot.setZoom(gui::Extent{(spike - (span * 0.3)) * scale, (spike + (span * 0.7)) * scale});
                gui::loadTraces(master, {{"training", "=loss"}, isByTime}, plot.zoom(), slots);
                plot.setFigure({.series = {{run.trial, {}, {}, Qt::red, slots.front().shown}}});
                QCOMPARE(slots.front().shown->y.high, 100);
                QVERIFY2(colouredPixels(plot, 0.1, 1) > 0, exactText(span).c_str());
            }
        }
        std::ostringstream csv;
        gui::writePoints(master, {run.trial}, {{"training", "=loss"}}, csv);
        QCOMPARE(std::ranges::count(csv.view(), '\n'), count + 1);
        QVERIFY(csv.view().find("\n1,training,'=loss,6543210,19629.63,100\n") != std::string_view::npos);
    }

    static void figuresAreSmallVectorsWithLegendAndLabels() {
        const auto restore = qScopeGuard([usual = QLocale()] { QLocale::setDefault(usual); });
        QLocale::setDefault(QLocale(QLocale::German, QLocale::Germany));
        for (const int curves : {1, 20, 100, 500}) {
            const gui::FigureExport sheet = noisyFigure(curves);
            const QByteArray svg = sheet.toBytes("svg");
            const QByteArray pdf = sheet.toBytes("pdf");
            qInfo("%d curves: SVG %lld bytes, PDF %lld", curves, svg.size(), pdf.size());
            QVERIFY(svg.size() < 500'000 && pdf.size() < 500'000);
            QVERIFY(!svg.contains("<image") && !pdf.contains("/Subtype /Image"));
            QStringList words;
            for (QXmlStreamReader reader(svg); !reader.atEnd();) {
                words << (reader.readNext() == QXmlStreamReader::Characters ? reader.text().toString() : QString());
                QVERIFY(!reader.hasError());
            }
            for (const char* text : {"Ours <best> & co", "Baseline", "training step", "held-out loss", "1000"}) {
                QVERIFY2(words.contains(text), text);
            }
        }
        QCOMPARE(QImage::fromData(noisyFigure(1).toBytes("png")).size(), QSize(1654, 1004));
    }

    static void aPdfCompilesInPdflatex() {
        if (findProgram("pdflatex", currentEnvironment()).empty() ||
            findProgram("pdftotext", currentEnvironment()).empty()) {
            QVERIFY2(!qEnvironmentVariableIsSet("THRESHER_SKIP_NOTHING"), "pdflatex or pdftotext is missing");
            QSKIP("It needs pdflatex and pdftotext.");
        }
        const Folder paper;
        paper.write("figure.pdf", noisyFigure(100).toBytes("pdf").toStdString());
        paper.write(
            "paper.tex",
            R"(\documentclass{article}\usepackage{graphicx}\begin{document}\includegraphics{figure}\end{document})");
        const QString log = outputOf("pdflatex", {"-halt-on-error", "paper.tex"}, paper.path());
        QVERIFY2(!log.contains("warning", Qt::CaseInsensitive), qPrintable(log));
        const QString text = outputOf("pdftotext", {"paper.pdf", "-"}, paper.path());
        QVERIFY2(text.contains("Baseline") && text.contains("held-out loss"), qPrintable(text));
        VERIFY_CONTAINS(outputOf("pdfinfo", {"figure.pdf"}, paper.path()).toStdString(), "397 x 241 pts");
    }
};

const bool hasChartsTest = addSuite<ChartsTest>("charts");

} // namespace thresher::test

#include "charts_test.moc"
