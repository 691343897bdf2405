#include "common/serial/packing.h"
#include "tests/simulation/lab.h"
#include "tests/support/suite.h"

namespace thresher::test {

class AgentTest : public QObject {
    Q_OBJECT

    /// One agent, led by its master through a search that is far from over.
    struct BusyLab {
        BusyLab() {
            world.script = {.loss = [](const RunSpec& /*spec*/, std::int64_t /*step*/) { return 1.0; },
                            .stepTime = [](const RunSpec& /*spec*/) { return 4000; }};
            lab.startMaster();
            lab.addSite({SlotKind::Cpu, 1});
            lab.referee().setLimits(ExperimentId{1}, {100});
            const Bytes config("entrypoint: run\nhyperparameters: {x: {type: double, minval: 0, maxval: 1}}\n"
                               "searcher: {metric: loss, name: random, max_length: 1, max_trials: 100}");
            lab.ask(api::Submit{.configText = config, .codeFolder = "/code", .snapshot = config});
            lab.runUntil(10'500);
        }

        simulation::Site& site() { return lab.sites().front(); }

        simulation::World world{1};
        simulation::Lab lab{world};
    };

private Q_SLOTS:
    static void aRestThatAPingAnnouncesIsNoSilence() {
        BusyLab busy;
        Agent& agent = busy.site().agent.value();
        busy.lab.freezeMaster(60'000);
        // So that the ping is the last message to arrive.
        busy.lab.runUntil(busy.world.now() + 1000);
        agent.receive(wire::Ping{9000});
        const Millis start = busy.world.now();
        QVERIFY(busy.lab.runUntil(start + 30'000, [&] { return agent.isAlone(); }));
        QCOMPARE_GE(busy.world.now() - start, 14'000);
        QCOMPARE_LE(busy.world.now() - start, 15'000);
    }

    static void runsStartedAloneGoWithThePlanThatGivesTheAgentUp() {
        BusyLab busy;
        busy.lab.crashMaster();
        busy.lab.runUntil(30'000);
        busy.lab.crashAgent(busy.site());
        const simulation::FakeRuns& runs = busy.site().machine.runs;
        const std::vector<RunId> before = runs.ids();
        QCOMPARE_GE(before.size(), 4U);

        std::int64_t grant = 0;
        Agent agent(busy.site().machine.seams(), [&](const wire::ToMaster& message) {
            if (const auto* welcome = std::get_if<wire::Welcome>(&message)) {
                grant = unpack<away::Report>(welcome->awayReport.view()).grant;
            }
        });
        agent.receive(wire::Hello{.workspace = "lab", .epoch = 1});
        agent.receive(wire::UpdatePlan{1, 1, Bytes(pack(away::Update{away::Setup{.grant = grant + 1}}))});
        // The first was the master's own order, whose name it will not use again.
        QVERIFY(runs.ids() == std::vector{before.front()});
    }
};

const bool hasAgentTest = addSuite<AgentTest>("agent");

} // namespace thresher::test

#include "agent_test.moc"
