#include "common/serial/packing.h"
#include "gui/session/refresher.h"
#include "tests/support/suite.h"

#include <QSignalSpy>
#include <QWidget>

#include <thread>

namespace thresher::test {

struct NoMasterHost : gui::MasterHost {
    void ensureMaster(const Workspace& /*workspace*/) override {}
};

/// Answers on a workspace's socket, and garbles its reply to GetDiskUse and all of its answer to GetMasterLog.
class GarblingMaster {
public:
    explicit GarblingMaster(const Workspace& workspace)
        : m_lock(tryLock(workspace.lock())), m_listener(workspace.endpoint()),
          m_thread([this](const std::stop_token& stop) { serve(stop); }) {}

    /// A Client begins each connection with ListAgents.
    [[nodiscard]] int greetings() const { return m_greetings; }

private:
    void serve(const std::stop_token& stop) {
        while (!stop.stop_requested()) {
            while (const auto incoming = m_listener.receive()) {
                m_listener.send(incoming->peer, answerTo(incoming->bytes));
            }
            Poller poller;
            m_listener.watchWith(poller);
            poller.wait(std::chrono::milliseconds(20));
        }
    }

    std::string answerTo(const std::string& call) {
        api::Ticket ticket = 0;
        const api::Request request = api::decodeCall(call, ticket);
        if (std::holds_alternative<api::GetDiskUse>(request)) {
            return pack(Json{{"ticket", ticket}, {"reply", 7}});
        }
        if (std::holds_alternative<api::GetMasterLog>(request)) {
            return pack(Json("no answer at all"));
        }
        if (std::holds_alternative<api::Subscribe>(request)) {
            return api::encode(api::Answer{ticket, api::Changes{}});
        }
        if (std::holds_alternative<api::ListAgents>(request)) {
            ++m_greetings;
            return api::encode(api::Answer{ticket, api::ListAgents::Reply{}});
        }
        return api::encode(api::Answer{ticket, api::ListQueue::Reply{}});
    }

    std::optional<File> m_lock;
    Listener m_listener;
    std::atomic<int> m_greetings = 0;
    std::jthread m_thread;
};

class SessionTest : public QObject {
    Q_OBJECT

    /// "reply" or "error", once the request has ended.
    template <class Request>
    std::shared_ptr<QString> outcomeOf(Request request) {
        auto outcome = std::make_shared<QString>();
        m_session->request(
            request, this, [outcome](const Request::Reply& /*reply*/) { *outcome = "reply"; },
            [outcome](const Message& /*error*/) { *outcome = "error"; });
        return outcome;
    }

    std::optional<Folder> m_folder;
    std::optional<GarblingMaster> m_master;
    std::optional<gui::Session> m_session;

private Q_SLOTS:
    void init() {
        const Workspace workspace(m_folder.emplace().path());
        m_master.emplace(workspace);
        m_session.emplace(workspace, std::make_unique<NoMasterHost>());
        QVERIFY(QSignalSpy(&*m_session, &gui::Session::attached).wait());
    }

    void cleanup() {
        m_session.reset();
        m_master.reset();
    }

    void aGarbledReplyFailsOnlyItsOwnRequest() {
        const auto garbled = outcomeOf(api::GetDiskUse{});
        const auto sound = outcomeOf(api::ListQueue{});
        QTRY_COMPARE(*garbled, "error");
        QTRY_COMPARE(*sound, "reply");
    }

    void anAnswerWithoutATicketFailsTheRequestsUnderWay() {
        const auto garbled = outcomeOf(api::GetMasterLog{});
        QTRY_COMPARE(*garbled, "error");
        const auto later = outcomeOf(api::ListQueue{});
        QTRY_COMPARE(*later, "reply");
    }

    void aClientFailsOnlyTheRequestWhoseReplyIsGarbled() {
        Client client(m_session->workspace(), Client::IfAbsent::Fail);
        client.post(api::GetDiskUse{});
        QCOMPARE(failureOf([&] { client.call(api::ListQueue{}); }), "");
        QVERIFY(!failureOf([&] { client.call(api::GetDiskUse{}); }).empty());
        QVERIFY(!failureOf([&] { client.call(api::GetMasterLog{}); }).empty());
        QCOMPARE(failureOf([&] { client.call(api::ListQueue{}); }), "");
    }

    void loadsShareAConnectionUntilItsMasterIsGone() {
        QWidget view;
        int loads = 0;
        gui::Refresher* refresher = nullptr;
        refresher = new gui::Refresher(*m_session, &view, 0, [&] {
            refresher->call(api::ListQueue{}, [&](const api::ListQueue::Reply& /*queue*/) { ++loads; });
        });
        view.show();
        for (int load = 1; load <= 3; ++load) {
            refresher->markStale();
            QTRY_COMPARE(loads, load);
        }
        QCOMPARE(m_master->greetings(), 1);

        const QSignalSpy failures(refresher, &gui::Refresher::failed);
        m_master.emplace(m_session->workspace());
        QTRY_COMPARE(loads, 4);
        QCOMPARE(m_master->greetings(), 1);
        QCOMPARE(failures.size(), 0);
    }
};

const bool hasSessionTest = addSuite<SessionTest>("session");

} // namespace thresher::test

#include "session_test.moc"
