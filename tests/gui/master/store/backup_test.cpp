#include "gui/master/store/backup.h"

#include "common/os/clock.h"
#include "tests/support/scripted_lab.h"

namespace thresher::test {

class BackupTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void aSearchThatARestorePausesStopsSpendingItsBudget() {
        const Folder folder;
        const Workspace workspace(folder / "workspace");
        {
            Store saved(folder / "saved");
            saved.save(Experiment{.id = saved.reserveExperimentId(), .state = ExperimentState::Active});
            saved.seal();
        }
        const Millis before = wallClock();
        stageRestore(workspace, folder / "saved", false);
        const Experiment restored = Store(workspace.restored()).experiments().at(0);
        QCOMPARE(restored.state, ExperimentState::Paused);
        QCOMPARE_GE(restored.idleSince.value_or(0), before);
    }
};

const bool hasBackupTest = addSuite<BackupTest>("backup");

} // namespace thresher::test

#include "backup_test.moc"
