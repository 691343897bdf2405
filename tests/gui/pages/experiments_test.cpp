#include "tests/support/viewer.h"

namespace thresher::test {

/// The list of experiments.
class ExperimentsTest : public QObject, Viewer {
    Q_OBJECT

private Q_SLOTS:
    void init() { setUp(); }
    void cleanup() { tearDown(); }

    void experimentsAreAnnotatedSearchedAndArchived() {
        folder->write("code/a.yaml", "entrypoint: 'true'\nsearcher: {name: single, metric: loss}");
        awaitEnd(submit(*folder / "code/a.yaml"));
        awaitEnd(submit(*folder / "code/a.yaml", {"name=second"}));
        openTab("Notes and config");
        Hands::type(find<QLineEdit>("Labels"), "paper, final,");
        Hands::type(find<QPlainTextEdit>("Notes"), "For figure 3");
        goTo("Experiments");
        await("|paper, final|");
        const auto* table = find<QTreeView>("Experiments");
        Hands::type(find<QLineEdit>("Search"), "FIGURE paper");
        QTRY_COMPARE(table->model()->rowCount(), 1);
        clickItem(find<QTreeView>("Experiments"), table->model()->index(0, 1));
        trigger("Archive");
        await("No experiment matches");
        press("Show archived");
        await("2|second|Archived|");

        Q_EMIT app->trialWanted(TrialId{1});
        await("code  ·  Completed");
        client().call(api::ChangeExperiment{ExperimentId{1}, api::Action::Delete});
        await("2|second|Archived|");
    }
};

const bool hasExperimentsTest = addSuite<ExperimentsTest>("experiments");

} // namespace thresher::test

#include "experiments_test.moc"
