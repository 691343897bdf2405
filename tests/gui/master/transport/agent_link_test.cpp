#include "common/os/crypto.h"
#include "common/os/places.h"
#include "common/os/process.h"
#include "gui/master/transport/agent_link.h"
#include "gui/master/transport/local_transport.h"
#include "gui/master/transport/tcp_transport.h"
#include "tests/support/suite.h"

#include <fcntl.h>

namespace thresher::test {

/// A real agent takes a link that greets it with the next protocol's number for one of another release.
class AgentLinkTest : public QObject {
    Q_OBJECT

    static wire::Hello ofThisRelease() { return {.workspace = "lab", .epoch = 1}; }
    static wire::Hello ofNextRelease() { return {.protocol = wire::protocolVersion + 1, .workspace = "lab"}; }

    /// What a link has passed on.
    struct Heard {
        bool isWelcome = false;
        Message problem;

        bool tendUntil(AgentLink& link, const std::function<bool()>& isDone) {
            const LinkEvents events{[this](const std::string& /*agent*/, const wire::ToMaster& message) {
                                        isWelcome = isWelcome || std::holds_alternative<wire::Welcome>(message);
                                    },
                                    [this](const std::string& /*agent*/, const Message& reason) { problem = reason; },
                                    [](const std::string& /*agent*/, const Message& /*activity*/) {}};
            return QTest::qWaitFor(
                [&] {
                    link.tend(events, 0);
                    link.send(wire::Ping{});
                    return isDone();
                },
                60'000);
        }
    };

    static bool stopAgentIn(const fs::path& state) {
        AgentLink link("local", std::make_unique<LocalTransport>(state), ofThisRelease());
        link.stopAgent();
        return Heard().tendUntil(link, [&] { return !hasAgentProcesses(state); });
    }

private Q_SLOTS:
    static void aLocalAgentOfAnotherProtocolIsReplaced() {
        const Folder folder;
        const fs::path state = folder / "agent";
        createPrivateFolder(state);
        fs::copy_file(programFolder() / "thresher-agentd", folder / "other-agentd");
        const File log(folder / "log", O_RDWR | O_CREAT);
        const ChildProcess other({folder / "other-agentd", "--state", state, "--cpu-slots", "1"}, currentEnvironment(),
                                 {log.descriptor(), log.descriptor(), log.descriptor()});
        QTRY_VERIFY_WITH_TIMEOUT(readFile(folder / "log").find("Listening") != std::string::npos, 60'000);
        const std::string otherProcess = readFile(agentLock(state));

        Heard heard;
        AgentLink link("local", std::make_unique<LocalTransport>(state), ofNextRelease());
        // The agent that takes its place is this build's own, so replacing that would not help.
        QVERIFY(heard.tendUntil(link, [&] {
            return readFile(agentLock(state)) != otherProcess && heard.problem.code == "agent.other_release";
        }));
        QVERIFY(other.succeeds());
        const std::string ownProcess = readFile(agentLock(state));
        heard.problem = {};
        QVERIFY(heard.tendUntil(link, [&] { return heard.problem.code == "agent.other_release"; }));
        QCOMPARE(readFile(agentLock(state)), ownProcess);
        QVERIFY(stopAgentIn(state));
    }

    static void anAgentOfAnotherProtocolOverTcpIsRefusedWithTheRemedy() {
        const Folder folder;
        const KeyPair ownKeys = KeyPair::loadOrCreate(folder / "master.key");
        const File log(folder / "log", O_RDWR | O_CREAT);
        const ChildProcess agent({programFolder() / "thresher-agentd", "--state", folder / "agent", "--cpu-slots", "1",
                                  "--listen", "tcp://127.0.0.1:*", "--allow", toHex(ownKeys.publicKey)},
                                 currentEnvironment(), {log.descriptor(), log.descriptor(), log.descriptor()});
        QTRY_VERIFY_WITH_TIMEOUT(readFile(folder / "log").find(" slots") != std::string::npos, 60'000);
        const std::string said = readFile(folder / "log");
        const std::size_t start = said.find("tcp://");
        const std::string address = said.substr(start, said.find(' ', start) - start);
        const std::string key = toHex(KeyPair::loadOrCreate(folder / "agent/agent.key").publicKey);

        Heard heard;
        AgentLink refused("gpu-a", std::make_unique<TcpTransport>(address, key, ownKeys), ofNextRelease());
        QVERIFY(heard.tendUntil(refused, [&] { return heard.problem.code == "agent.other_release"; }));
        VERIFY_CONTAINS(wording(heard.problem), "start this release's in its place");
        QVERIFY(!heard.isWelcome);
        AgentLink accepted("gpu-a", std::make_unique<TcpTransport>(address, key, ownKeys), ofThisRelease());
        QVERIFY(heard.tendUntil(accepted, [&] { return heard.isWelcome; }));
    }
};

const bool hasAgentLinkTest = addSuite<AgentLinkTest>("agent_link");

} // namespace thresher::test

#include "agent_link_test.moc"
