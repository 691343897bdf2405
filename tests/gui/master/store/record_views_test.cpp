#include "gui/master/store/record_views.h"
#include "tests/support/scripted_lab.h"

namespace thresher::test {

class RecordViewsTest : public QObject {
    Q_OBJECT

    static bool mentions(const api::Reply& reply, const std::string& text) {
        return api::encode(api::Answer{1, reply}).find(text) != std::string::npos;
    }

private Q_SLOTS:
    static void noReplyHoldsTheSecretOfALiveRun() {
        const std::string secret = "what-the-ranks-prove";
        const TrialId trial{1};
        ScriptedLab lab(1);
        lab.submit("name: single");
        lab.report(trial, MeetingRecord{.port = 4000, .secret = secret});
        VERIFY_CONTAINS(pack(lab.store().runs(trial).at(0)), secret);

        const api::TrialDetail detail = lab.ask(api::GetTrial{trial});
        const api::Runs listed = lab.ask(api::ListRuns{});
        QCOMPARE(detail.runs.size(), 1U);
        QCOMPARE(listed.runs.size(), 1U);
        QVERIFY(!mentions(detail, secret));
        QVERIFY(!mentions(listed, secret));
        QVERIFY(!mentions(lab.ask(api::KillTrial{trial}), secret));
    }

    static void aCheckpointDoesNotShowTheKeysOfItsBucket() {
        const Checkpoint orphan{.uuid = "an-orphan", .orphanIn = Bucket{.secretKey = "the-secret-key"}};
        QVERIFY(mentions(viewOf(orphan), "an-orphan"));
        QVERIFY(!mentions(viewOf(orphan), "the-secret-key"));
    }
};

const bool hasRecordViewsTest = addSuite<RecordViewsTest>("record_views");

} // namespace thresher::test

#include "record_views_test.moc"
