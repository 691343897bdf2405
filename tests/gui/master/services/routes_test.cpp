#include "gui/master/services/request_errors.h"
#include "tests/support/scripted_lab.h"

namespace thresher::test {

class RoutesTest : public QObject {
    Q_OBJECT

    /// The code of the error that a person who is no admin gets; empty if the request succeeds.
    static std::string refusalFor(ScriptedLab& lab, const std::string& person, api::Request request) {
        lab.master().onRequest({"test", 1, person, false}, std::move(request));
        const api::Reply reply = lab.commit().toClients.at(0).second;
        const auto* error = std::get_if<api::Error>(&reply);
        return error != nullptr ? error->message.code : "";
    }

private Q_SLOTS:
    static void anyoneReadsButOnlyOwnersAndAdminsChange() {
        ScriptedLab lab(1);
        const api::Submit submit{.configText = Bytes(configText("name: single")), .codeFolder = "/code"};
        QCOMPARE(refusalFor(lab, "alice", submit), "");
        const ExperimentId id{1};
        const TrialId trial = lab.runs.begin()->first;

        QCOMPARE(refusalFor(lab, "bob", api::GetExperiment{id}), "");
        QCOMPARE(refusalFor(lab, "bob", api::GetLogs{trial}), "");
        QCOMPARE(refusalFor(lab, "bob", api::ChangeExperiment{id}), "person.not_owner");
        QCOMPARE(refusalFor(lab, "bob", api::KillTrial{trial}), "person.not_owner");
        QCOMPARE(refusalFor(lab, "alice", api::ChangeExperiment{id}), "");
        QCOMPARE(refusalFor(lab, "alice", api::Shutdown{}), "person.not_admin");
        QCOMPARE(refusalFor(lab, "alice", api::PackParcel{}), "person.not_admin");
    }

    static void anExceptionInAQueryLeavesTheMasterAsItIs() {
        Store store(":memory:");
        Surroundings surroundings{store, [] { return 1000; }, [] { return 1; },
                                  []() -> std::string { throw std::runtime_error("no log"); }};
        Master master(surroundings);
        master.onRequest({"test", 1}, api::GetMasterLog{});
        master.onRequest({"test", 2}, api::ListExperiments{});

        const Outbox outbox = master.commit();
        QCOMPARE(std::get<api::Error>(outbox.toClients.at(0).second).message.code, "general.unexpected");
        QVERIFY(std::holds_alternative<api::Experiments>(outbox.toClients.at(1).second));
    }

    static void anExceptionInAChangePutsTheStateInDoubt() {
        Store store(":memory:");
        Surroundings surroundings{store, [] { return 1000; },
                                  []() -> std::uint32_t { throw std::runtime_error("no seed"); }};
        Master master(surroundings);
        const api::Submit submit{.configText = Bytes(configText("name: single")), .codeFolder = "/code"};
        QVERIFY_THROWS_EXCEPTION(StateInDoubt, master.onRequest({"test", 1}, submit));
    }

    static void labelsThatAreChangedAtOnceAllCount() {
        ScriptedLab lab(1);
        const ExperimentId id = lab.submit("name: single", "labels: [old, kept]");
        lab.master().onRequest({"one", 1}, api::ChangeLabels{.experiment = id, .addedLabels = {"a"}});
        lab.master().onRequest({"two", 1}, api::ChangeLabels{.experiment = id, .addedLabels = {"b", "b"}});
        lab.master().onRequest({"three", 1}, api::ChangeLabels{.experiment = id, .removedLabels = {"old"}});
        lab.commit();
        lab.restart();
        QCOMPARE(shown(lab.ask(api::GetExperiment{id}).labels), shown(Json::array({"kept", "a", "b"})));
    }
};

const bool hasRoutesTest = addSuite<RoutesTest>("routes");

} // namespace thresher::test

#include "routes_test.moc"
