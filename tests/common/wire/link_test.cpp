#include "common/wire/link.h"
#include "tests/support/suite.h"

namespace thresher::test {

class LinkTest : public QObject {
    Q_OBJECT

    /// Serves until the dialer's message arrives or its connection ends, and says which.
    static std::string outcome(Listener& listener, Dialer& dialer) {
        dialer.send("run this");
        std::string seen;
        std::ignore = QTest::qWaitFor([&] {
            const auto incoming = listener.receive();
            seen = incoming ? incoming->bytes : dialer.ended().code;
            return !seen.empty();
        });
        return seen;
    }

    KeyPair m_agent = KeyPair::generate();
    KeyPair m_master = KeyPair::generate();

private Q_SLOTS:
    void keysAreCheckedOnBothSides() {
        Listener listener("tcp://127.0.0.1:*", m_agent, {m_master.publicKey});
        Dialer stranger(listener.endpoint(), Dialer::Credentials{KeyPair::generate(), m_agent.publicKey});
        QCOMPARE(outcome(listener, stranger), "link.key_refused");
        Dialer misled(listener.endpoint(), Dialer::Credentials{m_master, KeyPair::generate().publicKey});
        QCOMPARE(outcome(listener, misled), "link.handshake_failed");
        Dialer master(listener.endpoint(), Dialer::Credentials{m_master, m_agent.publicKey});
        QCOMPARE(outcome(listener, master), "run this");
    }

    static void thereIsNoTcpWithoutKeys() {
        QVERIFY(!failureOf([] { const Listener listener("tcp://127.0.0.1:*"); }).empty());
        QVERIFY(!failureOf([] { const Dialer dialer("tcp://127.0.0.1:1"); }).empty());
    }

    static void aDialerLearnsThatItsPeerIsAbsentOrGone() {
        const Folder folder;
        const std::string endpoint = "ipc://" + (folder / "socket").string();
        Dialer early(endpoint);
        QTRY_COMPARE(early.ended().code, "link.unreachable");
        std::optional<Listener> listener(endpoint);
        Dialer dialer(endpoint);
        QCOMPARE(outcome(*listener, dialer), "run this");
        listener.reset();
        QTRY_COMPARE(dialer.ended().code, "link.closed");
    }

    static void aDrainedDialersDescriptorsTellOfAMessageAndOfTheEnd() {
        const Folder folder;
        std::optional<Listener> listener("ipc://" + (folder / "socket").string());
        Dialer dialer(listener->endpoint());
        dialer.send("hello");
        std::optional<Listener::Incoming> greeting;
        QVERIFY(QTest::qWaitFor([&] { return greeting || (greeting = listener->receive()); }));
        const auto [messages, endings] = dialer.descriptors();
        Poller poller;
        poller.add(messages);
        poller.add(endings);
        const auto turnsReady = [&](int descriptor) {
            return QTest::qWaitFor([&] {
                poller.wait(std::chrono::milliseconds(10));
                return poller.isReady(descriptor);
            });
        };
        QVERIFY(!dialer.receive() && !dialer.ended());
        listener->send(greeting.value_or(Listener::Incoming{}).peer, "news");
        QVERIFY(turnsReady(messages));
        QVERIFY(!poller.isReady(endings));
        listener.reset();
        QVERIFY(turnsReady(endings));
        QCOMPARE(dialer.receive().value_or(""), "news");
    }

    static void aKeyFileIsPrivateAndLasts() {
        const Folder folder;
        const KeyPair made = KeyPair::loadOrCreate(folder / "key");
        QVERIFY(KeyPair::loadOrCreate(folder / "key").publicKey == made.publicKey);
        QVERIFY(fs::status(folder / "key").permissions() == (fs::perms::owner_read | fs::perms::owner_write));
    }
};

const bool hasLinkTest = addSuite<LinkTest>("link");

} // namespace thresher::test

#include "link_test.moc"
