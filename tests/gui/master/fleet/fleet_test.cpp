#include "gui/master/fleet/fleet.h"
#include "gui/master/store/store.h"
#include "tests/support/suite.h"

namespace thresher::test {

class FleetTest : public QObject {
    Q_OBJECT

    /// A Fleet with a connected cluster "hpc", which may have two jobs of two nodes.
    struct Cluster {
        Cluster() {
            fleet.add({.name = "hpc",
                       .route = SshRoute{"login"},
                       .settings = {{"batch", "slurm"}, {"max_jobs", 2}, {"job_nodes", 2}, {"label", "a100"}}});
            fleet.onWelcome("hpc", {.number = 1}, false);
        }

        /// What the login node is told, if anything.
        std::optional<wire::WantJobs> order(const std::set<std::string>& useful) {
            surroundings.outbox = {};
            fleet.orderMachines("hpc", useful);
            const auto& letters = surroundings.outbox.toAgents;
            return letters.empty() ? std::nullopt : std::optional(std::get<wire::WantJobs>(letters.front().second));
        }

        Folder folder;
        Store store{folder / "db"};
        Surroundings surroundings{store, [] { return 1000; }, [] { return 1; }};
        Fleet fleet{surroundings};
    };

private Q_SLOTS:
    static void aProviderHasTheAgentsThatItsSettingsCallForAlsoAfterARestart() {
        Cluster cluster;
        const Fleet restarted(cluster.surroundings);
        for (const Fleet* fleet : {&std::as_const(cluster.fleet), &restarted}) {
            QCOMPARE(shown(fleet->providedBy("hpc")), R"(["hpc/1","hpc/1.2","hpc/2","hpc/2.2"])");
            QVERIFY(!fleet->agent("hpc").runsTrials());
            const FleetAgent& node = fleet->agent("hpc/2.2");
            QVERIFY(node.runsTrials());
            QVERIFY(node.server.route == Route(RelayedRoute{"hpc", 2, 2}));
            QCOMPARE(shown(node.server.settings), R"({"label":"a100"})");
        }
        cluster.fleet.change({.name = "hpc", .assignments = {"max_jobs=1"}});
        QVERIFY(cluster.fleet.agent("hpc/2").isSurplus);
        QVERIFY(!cluster.fleet.agent("hpc/1").isSurplus);
    }

    static void anOrderIsSentWhenItChangesAndOnEachConnection() {
        Cluster cluster;
        QCOMPARE(shown(cluster.order({"hpc/2.2"}).value_or(wire::WantJobs{}).wanted), "[2]");
        QVERIFY(!cluster.order({"hpc/2"}));
        cluster.fleet.onDisconnected("hpc", {"link.silent"});
        cluster.fleet.onWelcome("hpc", {.number = 2}, false);
        QVERIFY(cluster.order({"hpc/2"}));
    }

    static void anAgentThatBeginsAfreshIsDialledAfresh() {
        Cluster cluster;
        const auto before = cluster.order({}).value_or(wire::WantJobs{}).pilots;
        cluster.fleet.remove("hpc/1");
        cluster.fleet.matchProvided("hpc");
        const auto after = cluster.order({}).value_or(wire::WantJobs{}).pilots;
        QVERIFY(after.at("1") != before.at("1"));
        QCOMPARE(after.at("2"), before.at("2"));
    }

    static void aMachineIsKnownToBeAbsentOnlyByAReportOnThePresentSettings() {
        Cluster cluster;
        const auto isAbsent = [&](const std::string& name) {
            return cluster.fleet.agent(name).provision.value_or(Provision{}).isAbsent;
        };
        QVERIFY(!isAbsent("hpc/2"));
        cluster.fleet.onProviderReport("hpc", wire::JobsReport{.jobs = {{1, BatchJob{.id = "77"}}}});
        QVERIFY(cluster.fleet.agent("hpc/1.2").isGranted());
        QVERIFY(!isAbsent("hpc/1"));
        QVERIFY(isAbsent("hpc/2"));
        cluster.fleet.change({.name = "hpc", .assignments = {"max_jobs=1"}});
        QVERIFY(!isAbsent("hpc/2"));
    }
};

const bool hasFleetTest = addSuite<FleetTest>("fleet");

} // namespace thresher::test

#include "fleet_test.moc"
