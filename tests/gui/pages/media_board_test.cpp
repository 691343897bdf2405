#include "gui/client/job.h"
#include "gui/pages/experiment/experiment_page.h"
#include "gui/pages/media/histogram_view.h"
#include "gui/pages/media/media_board.h"
#include "gui/pages/media/picture_view.h"
#include "tests/support/desktop.h"
#include "tests/support/layout_check.h"

#include <QBuffer>
#include <QDesktopServices>
#include <QSpinBox>
#include <QTreeWidget>

namespace thresher::test {

/// The board of media, and the previews of outputs.
class MediaBoardTest : public QObject, Desktop {
    Q_OBJECT

    using Format = gui::ContentRequest::Format;

    void runScript(const std::string& script) const {
        folder->write("code/a.py", "import thresher, numpy, os\ntrain = thresher.core.init().train\n" + script);
        const api::ExperimentView job =
            client().call(prepareJob({{"python3", "a.py"}, *folder / "code"}, session->workspace()));
        app->reveal(job);
        awaitEnd(job.id);
        Q_EMIT app->trialWanted(TrialId{1});
        await("Reproduce it");
    }

    /// The grey of each image that is on screen in full strength, from the first tile on.
    [[nodiscard]] std::vector<int> shades() const {
        std::vector<int> all;
        for (const gui::MediaTile* tile : find<gui::MediaBoard>()->tiles()) {
            const auto* view = tile->findChild<gui::PictureView*>();
            all.push_back(view != nullptr && view->isVisible() && tile->isReady()
                              ? view->picture().image.pixelColor(0, 0).red()
                              : -1);
        }
        return all;
    }

    void openMediaTab() const {
        AWAIT(find<QTabBar>()->isTabVisible(find<QTabWidget>()->indexOf(window->findChild<gui::MediaBoard*>())));
        openTab("Media");
    }

    void pick(const QString& list, const QString& name) const {
        auto* table = find<QTreeWidget>(list);
        clickItem(table, itemOf(table, name));
    }

    static gui::Content decoded(Format format, const QByteArray& bytes) {
        const gui::ContentRequest request{.file = {.size = bytes.size()}, .format = format};
        return gui::decodeContent(request, bytes.first(*request.neededBytes()));
    }

    static QString whyNot(Format format, const QByteArray& bytes) {
        return std::get<gui::Absence>(decoded(format, bytes).body).why;
    }

    QUrl m_opened;

public Q_SLOTS:
    void noteOpened(const QUrl& url) { m_opened = url; }

private Q_SLOTS:
    void init() { setUp(); }
    void cleanup() { tearDown(); }

    void imagesStandSideBySideAndTheStepIsRemembered() {
        folder->write("code/a.yaml", "entrypoint: python3 a.py\nsearcher: {name: grid, metric: loss}\n"
                                     "hyperparameters: {n: {type: categorical, vals: [1, 2, 3]}}\n");
        folder->write("code/a.py",
                      "import thresher, numpy\n"
                      "n = thresher.get_cluster_info().trial.hparams['n']\n"
                      "with thresher.core.init() as core:\n"
                      "    for step in {1: [10, 30], 2: [10, 20, 30], 3: []}[n]:\n"
                      "        core.train.report_image(step, 'a', numpy.zeros((2, 2), 'uint8'))\n"
                      "        core.train.report_image(step, 'b', numpy.full((900, 1200), step + n, 'uint8'),\n"
                      "                                caption=f'<b>{n}</b>')\n"
                      "    core.train.report_validation_metrics(30, {'loss': 4 - n})\n");
        const ExperimentId id = submit(*folder / "code/a.yaml");
        awaitEnd(id);
        openMediaTab();
        pick("Media", "b");
        AWAIT((shades() == std::vector{32, 31}));
        await("<b>2</b>");
        QTest::keyClick(find<QTreeWidget>("Media"), Qt::Key_Left);
        AWAIT((shades() == std::vector{22, 11}));
        await("Step 10");
        find<gui::ExperimentPage>()->board().select({TrialId{1}, TrialId{3}});
        await("It has reported nothing under this name.");
        AWAIT((shades() == std::vector{-1, 11}));
        find<gui::ExperimentPage>()->board().select({});
        AWAIT((shades() == std::vector{22, 11}));

        quit();
        launch();
        AWAIT(app->isAttached());
        Q_EMIT app->experimentWanted(id);
        AWAIT((shades() == std::vector{22, 11}));
        Q_EMIT find<gui::MediaBoard>()->tiles().back()->fullSizeWanted();
        AWAIT(find<gui::PictureView>()->picture().image.size() == QSize(1200, 900));
        const auto* whole = find<gui::PictureView>();
        QCOMPARE(whole->picture().image.pixelColor(0, 0).red(), 11);
        press("Next tile");
        AWAIT(whole->picture().image.pixelColor(0, 0).red() == 22);
        press("Next step");
        AWAIT(whole->picture().image.pixelColor(0, 0).red() == 32);
    }

    void theLastStepFollowsARunningTrialWithItsBatch() {
        folder->write("code/a.py", "import thresher, numpy, os, sys, time\n"
                                   "train = thresher.core.init().train\n"
                                   "for step, count in [(1, 2), (2, 33)]:\n"
                                   "    shades = numpy.arange(count, dtype='uint8') + 100 * step\n"
                                   "    train.report_image(step, 'a', shades.repeat(75).reshape(count, 5, 5, 3))\n"
                                   "    while not os.path.exists(f'{sys.argv[1]}/{step}'):\n"
                                   "        time.sleep(0.01)\n");
        app->reveal(client().call(
            prepareJob({{"python3", "a.py", folder->path().string()}, *folder / "code"}, session->workspace())));
        window->resize(1280, 720);
        openMediaTab();
        AWAIT((shades() == std::vector{100, 101}));
        folder->write("1", "");
        AWAIT(shades().size() == 32 && shades().back() == 231);
        QCOMPARE(LayoutCheck(*window).flaws.filter("Media"), QStringList());
        find<QSpinBox>("In the batch")->stepUp();
        AWAIT(shades() == std::vector{232});
        folder->write("2", "");
    }

    void histogramsTablesTextAndSoundHaveTheirViews() {
        runScript("train.report_histogram(1, 'weights', edges=[0, 1, 2], counts=[5, 5])\n"
                  "train.report_histogram(2, 'weights', edges=[0, 5e8, 1e9], counts=[5, 5])\n"
                  "train.report_histogram(3, 'weights', edges=[2, 3, 4], counts=[5, 5])\n"
                  "train.report_table(1, 'mistakes', ['text', 'p'], [['<i>b</i>', 10], ['c', None], ['a', 9.5]])\n"
                  "train.report_text(1, 'story', '<h1>once</h1>')\n"
                  "train.report_audio(1, 'speech', [0, 0.5, 0], 8000)\n");
        openTab("Media");
        pick("Media", "weights");
        const auto* histograms = find<gui::HistogramView>();
        AWAIT(find<gui::MediaBoard>()->isIdle());
        QVERIFY(histograms->values().contains(0.1) && histograms->values().contains(3.9) &&
                histograms->values().span() < 5);
        pick("Media", "story");
        await("<h1>once</h1>");
        pick("Media", "mistakes");
        await("<i>b</i>|10|\nc||\na|9.5|");
        find<QTreeView>("Table")->sortByColumn(1, Qt::AscendingOrder);
        await("a|9.5|\n<i>b</i>|10|\nc||");
        pick("Media", "speech");
        QDesktopServices::setUrlHandler("file", this, "noteOpened");
        press("Play");
        AWAIT(m_opened.isLocalFile());
        QDesktopServices::unsetUrlHandler("file");
        QVERIFY(readFile(m_opened.toLocalFile().toStdString()).starts_with("RIFF"));
    }

    void aFileThatHasChangedOnItsServerIsNotShown() {
        runScript("train.report_text(1, 'story', 'the truth')\n");
        const std::string name = client().call(api::ListMedia{TrialId{1}}).media.at(0).item.file;
        const auto stored = std::ranges::find(fs::recursive_directory_iterator(*folder / "workspace"), fs::path(name),
                                              [](const auto& entry) { return entry.path().filename(); });
        const fs::path file = stored->path();
        fs::remove(file);
        writeFile(file, "some lies");
        openTab("Media");
        await("has changed since it was stored");
        writeFile(file, "the truth");
        press("Try again");
        await("the truth");
    }

    void mediaOfAnOfflineServerComeWhenItIsBack() {
        const fs::path cut = *folder / "cut";
        standIn("ssh", "#!/bin/sh\n[ ! -e " + shellQuoted(cut.string()) +
                           " ] || exit 255\nexport HOME=" + shellQuoted(folder->path().string()) + "\nexec sh\n");
        client().call(api::AddAgent{{.name = "far", .sshHost = "far"}});
        folder->write("code/a.yaml", "entrypoint: python3 a.py\nsearcher: {name: single, metric: loss}\n");
        folder->write("code/a.py", "import thresher\nwith thresher.core.init() as core:\n"
                                   "    core.train.report_text(1, 'story', 'from afar')\n"
                                   "    core.train.report_validation_metrics(1, {'loss': 1})\n");
        api::Submit request = prepareSubmission(*folder / "code/a.yaml", {}, {}, session->workspace());
        request.onlyAgent = "far";
        const api::ExperimentView experiment = client().call(request);
        app->reveal(experiment);
        awaitEnd(experiment.id);
        writeFile(cut, "");
        client().call(api::ChangeAgent{.name = "far", .redials = true});
        openMediaTab();
        await("It is on far, which is offline.");
        fs::remove(cut);
        client().call(api::ChangeAgent{.name = "far", .redials = true});
        await("from afar");
    }

    void outputsAreATreeWithPreviews() {
        runScript("os.makedirs('out/deep')\n"
                  "open('out/deep/a.json', 'w').write('{\"z\": 1, \"a\": [2]}')\n"
                  "open('out/b.csv', 'w').write('name,loss\\n\"x, y\",0.5\\n')\n"
                  "open('out.txt', 'w').write('<b>line</b>\\n' * 30000)\n"
                  "open('model.pt', 'wb').write(bytes(1000))\n");
        openTab("Outputs");
        await("out|39 B|");
        pick("Outputs", "a.json");
        await("{\n  \"z\": 1,\n  \"a\": [\n    2\n  ]\n}");
        pick("Outputs", "b.csv");
        await("x, y|0.5|");
        pick("Outputs", "out.txt");
        await("<b>line</b>\n");
        await("The first 256 KiB of 351.6 KiB");
        pick("Outputs", "model.pt");
        await("There is no preview");
        find<QLineEdit>("Search the outputs")->setText("DEEP/");
        await("out|18 B|");
        QVERIFY(!screenText().contains("model.pt"));
    }

    static void brokenAndHugeFilesGiveTheirReason() {
        QByteArray png;
        QBuffer buffer(&png);
        QImage large(8000, 7000, QImage::Format_Mono);
        large.fill(0);
        large.save(&buffer, "png");
        VERIFY_CONTAINS(whyNot(Format::Image, png).toStdString(), "up to 50 million");
        VERIFY_CONTAINS(whyNot(Format::Image, png.first(20)).toStdString(), "damaged");
        VERIFY_CONTAINS(whyNot(Format::Image, "<svg xmlns='http://www.w3.org/2000/svg'/>").toStdString(), "no PNG");
        VERIFY_CONTAINS(whyNot(Format::Histogram, R"({"edges": [1], "counts": [2]})").toStdString(), "do not fit");
        VERIFY_CONTAINS(whyNot(Format::Table, R"({"columns": ["a"], "rows": [7]})").toStdString(), "damaged");
        QCOMPARE(std::get<QString>(decoded(Format::Csv, "a,\"open").body), "a,\"open");
        QCOMPARE(std::get<QString>(decoded(Format::Json, QByteArray(3000, '[')).body), QByteArray(3000, '['));
        const gui::Content cut = decoded(Format::Csv, QByteArray("1,234\n").repeated(200'000));
        QCOMPARE(std::get<gui::Sheet>(cut.body).rows.back().back().text, "234");
        QCOMPARE(cut.note, "The first 1 MiB of 1.1 MiB");
        QVERIFY(!(gui::ContentRequest{.file = {.size = 40 << 20}, .format = Format::Image}.neededBytes()));
    }
};

const bool hasMediaBoardTest = addSuite<MediaBoardTest>("media_board");

} // namespace thresher::test

#include "media_board_test.moc"
