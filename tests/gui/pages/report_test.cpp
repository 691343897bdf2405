#include "common/os/process.h"
#include "gui/pages/report/report_dialog.h"
#include "gui/pages/report/tensorboard_dialog.h"
#include "tests/support/viewer.h"

#include <QDesktopServices>
#include <QTcpSocket>

namespace thresher::test {

/// The report as a file and in a browser, and TensorBoard.
class ReportTest : public QObject, Viewer {
    Q_OBJECT

    static std::string markup(const std::string& place) {
        return "</title></svg><img src=x onerror=window.ran=1><script>window.ran=1</script>&amp;" + place;
    }

    /// Four trials, of which the last crashes. Every text of theirs is markup, and secrets lie about.
    [[nodiscard]] ExperimentId runHostileSearch() const {
        folder->write("code/.env", "SERVICE_PASSWORD=dotenv-secret-1\n");
        folder->write("code/a.yaml",
                      "name: hostile\nentrypoint: python3 a.py --password abc12\nmax_restarts: 0\n"
                      "searcher: {name: grid, metric: loss}\n"
                      "environment: {environment_variables: [HF_TOKEN=config-secret-1, DATA=/private/data]}\n"
                      "hyperparameters:\n  width: {type: categorical, vals: [9, 10, 200, 3000]}\n"
                      "  api_key: hparam-secret-1\n");
        folder->write(
            "code/a.py",
            "import os, thresher\nM = " + shown(markup("")) +
                "\n"
                "width = thresher.get_cluster_info().trial.hparams['width']\n"
                "if width == 3000:\n"
                "    raise RuntimeError(M + 'crash ' + os.environ['HF_TOKEN'])\n"
                "with thresher.core.init() as core:\n"
                "    for step in 1, 2:\n"
                "        core.train.report_validation_metrics(step, {'loss': width / step, M + 'metric': step})\n"
                "        core.train.report_image(step, M + 'image', [[0, 1], [1, 0]], caption=M + 'caption')\n"
                "    core.train.report_table(2, 'table', [M + 'column'], [[M + 'cell']] * 53)\n"
                "    core.train.report_text(2, 'text', M + 'text')\n"
                "    core.train.report_histogram(2, 'weights', [1, 2, 2, 3], bins=3)\n"
                "    core.train.report_audio(2, 'sound', [0.0] * 80, 8000)\n");
        const ExperimentId id = submit(*folder / "code/a.yaml");
        awaitEnd(id);
        client().call(
            api::Annotate{.experiment = id, .name = markup("experiment"), .notes = markup("aim") + " dotenv-secret-1"});
        client().call(api::MarkTrials{{trialOfWidth(id, 9)}, markup("name"), markup("note") + " config-secret-1"});
        return id;
    }

    [[nodiscard]] TrialId trialOfWidth(ExperimentId id, int width) const {
        const auto trials = client().call(api::ListTrials{id}).trials;
        return std::ranges::find(trials, width,
                                 [](const api::TrialView& one) { return one.hparams.at("width").get<int>(); })
            ->id;
    }

    /// Fills in the dialog that is opening, and gives the file.
    [[nodiscard]] QString saveReport(const std::string& name) const {
        const QPointer dialog = find<gui::ReportDialog>();
        find<QLineEdit>("Title")->setText(gui::textOf(markup("title")));
        find<QPlainTextEdit>("Notes")->setPlainText(gui::textOf(markup("finding")));
        find<QLineEdit>("File")->setText(gui::textOf(*folder / name));
        press("Save");
        await("Saved as");
        shoot(dialog, "report-dialog");
        press("Close");
        AWAIT(!dialog);
        return gui::textOf(readFile(*folder / name));
    }

    [[nodiscard]] Json inBrowser(const std::string& name, const QString& expression) const {
        QStringList arguments{THRESHER_SOURCE_DIR "/tests/gui/pages/open_in_browser.py", gui::textOf(*folder / name),
                              expression};
        if (const QString pictures = qEnvironmentVariable("THRESHER_SCREENSHOTS"); !pictures.isEmpty()) {
            arguments << pictures + "/" + gui::textOf(name) + ".png";
        }
        const Json seen = parseJson(outputOf("python3", arguments).toStdString());
        QCOMPARE(shown(seen.at("complaints")), "[]");
        QCOMPARE(shown(seen.at("requests")), shown(Json::array({"file://" + (*folder / name).string()})));
        return seen.at("value");
    }

    QList<QUrl> m_opened;

public Q_SLOTS:
    void open(const QUrl& address) { m_opened << address; }

private Q_SLOTS:
    void init() { setUp(); }
    void cleanup() { tearDown(); }

    void aReportFollowsTheViewAndHasNoSecret() {
        const ExperimentId id = runHostileSearch();
        client().call(api::MarkTrials{.trials = {trialOfWidth(id, 10)}, .isHidden = true});
        board().setFilterText("width<100");
        Q_EMIT app->reportWanted(id);
        const QString page = saveReport("one.html");
        for (const char* hidden : {"secret-1", "abc12", "/private/data"}) {
            QVERIFY2(!page.contains(hidden), hidden);
        }
        for (const char* said : {"HF_TOKEN=…", "--password SECRET_REMOVED", "crash SECRET_REMOVED", "width&lt;100",
                                 "… and 3 more row", "1 item", "1 sound"}) {
            QVERIFY2(page.contains(said), said);
        }
        QCOMPARE(page.section("id=\"trials\"", 1).section("</section>", 0, 0).count("<tr>"), 3);
        QCOMPARE(page.count("data:image/png"), 1);

        // What was typed is still there, and a file is neither replaced unasked nor left in part.
        Q_EMIT app->reportWanted(id);
        QCOMPARE(find<QPlainTextEdit>("Notes")->toPlainText().toStdString(), markup("finding"));
        find<QLineEdit>("File")->setText(gui::textOf(*folder / "one"));
        press("Save");
        await("one.html exists already");
        find<QLineEdit>("File")->setText(gui::textOf(*folder / "nowhere/two.html"));
        press("Save");
        await("could not be written");
    }

    void aBrowserShowsEveryTextAsText() {
        if (findProgram("chromium", currentEnvironment()).empty()) {
            QSKIP("It needs chromium.");
        }
        const ExperimentId id = runHostileSearch();
        Q_EMIT app->reportWanted(id);
        QVERIFY(!saveReport("experiment.html").isEmpty());
        app->compare({trialOfWidth(id, 9), trialOfWidth(id, 10), trialOfWidth(id, 3000)});
        await("Failed");
        press("Report…");
        QVERIFY(!saveReport("comparison.html").isEmpty());
        for (const char* name : {"experiment.html", "comparison.html"}) {
            const Json seen =
                inBrowser(name, "({ "
                                "title: document.title, text: document.body.innerText, ran: 'ran' in window, scripts: "
                                "document.scripts.length, "
                                "widths: [...new Set([...document.images].map(one => one.naturalWidth))], "
                                "charts: [...document.querySelectorAll('#charts figure > svg')].filter(one => "
                                "one.clientHeight > 100).length})");
            QCOMPARE(seen.at("title").get<std::string>(), markup("title"));
            for (const char* place : {"title", "finding", "experiment", "aim", "name", "note", "metric", "image",
                                      "caption", "column", "cell", "text", "crash"}) {
                QVERIFY2(textIn(seen, "text").find(markup(place)) != std::string::npos, place);
            }
            QVERIFY(textIn(seen, "text").find("secret-1") == std::string::npos);
            QCOMPARE(shown({seen.at("ran"), seen.at("scripts"), seen.at("widths")}), "[false,1,[2]]");
            QVERIFY(seen.at("charts") >= 2);
        }
        QCOMPARE(shown(inBrowser("experiment.html", "{ "
                                                    "const title = [...document.querySelectorAll('#trials "
                                                    "button')].find(one => one.textContent == 'width'); "
                                                    "title.click(); "
                                                    "title.click(); "
                                                    "[...title.closest('table').tBodies[0].rows].map(row => "
                                                    "row.cells[title.parentElement.cellIndex].textContent)}")),
                 R"(["3000","200","10","9"])");
    }

    void tensorBoardOpensWhenReadyAndEndsWithTheWindow() {
        runSeeds();
        standIn("tensorboard", "#!/bin/sh\necho 'No module named <b>six</b>'; exit 1\n");
        Q_EMIT app->tensorBoardOfTrialsWanted({board().at(0).trial.id});
        await("TensorBoard has ended.\nNo module named <b>six</b>");

        standIn("tensorboard", "#!/usr/bin/env python3\n"
                               "import glob, json, socket, sys, time\n"
                               "server = socket.create_server((sys.argv[4], int(sys.argv[5].split('=')[1])))\n"
                               "json.dump([sys.argv[2], len(glob.glob(sys.argv[2] + '/*/trial-*/events*'))], "
                               "open(sys.argv[0] + '.json', 'w'))\n"
                               "print('TensorBoard 2.0 at http://%s:%d/ (Press CTRL+C to quit)' % "
                               "server.getsockname(), file=sys.stderr, flush=True)\n"
                               "time.sleep(600)\n");
        QDesktopServices::setUrlHandler("http", this, "open");
        Q_EMIT app->tensorBoardWanted(board().experiment().id);
        await("TensorBoard shows 6 trial");
        QDesktopServices::unsetUrlHandler("http");
        shoot(find<gui::TensorBoardDialog>(), "tensorboard");
        QCOMPARE(m_opened.size(), 1);
        QCOMPARE(m_opened.front().host(), "127.0.0.1");
        const Json seen = parseJson(readFile(standIns() / "tensorboard.json"));
        QCOMPARE(seen.at(1).get<int>(), 6);
        const auto listens = [&] {
            QTcpSocket socket;
            socket.connectToHost("127.0.0.1", static_cast<quint16>(m_opened.front().port()));
            return socket.waitForConnected();
        };
        press("Close");
        QVERIFY(listens());
        window.reset();
        QVERIFY(!listens());
        QVERIFY(!fs::exists(seen.at(0).get<std::string>()));
    }

    void aMissingTensorBoardIsExplained() {
        if (!findProgram("tensorboard", currentEnvironment()).empty()) {
            QSKIP("TensorBoard is installed.");
        }
        Q_EMIT app->tensorBoardOfTrialsWanted({});
        await("pip install tensorboard");
        shoot(find<gui::TensorBoardDialog>(), "no-tensorboard");
    }
};

const bool hasReportTest = addSuite<ReportTest>("report");

} // namespace thresher::test

#include "report_test.moc"
