#include "common/serial/packing.h"
#include "common/wire/records.h"
#include "tests/support/suite.h"

namespace thresher::test {

class RecordsTest : public QObject {
    Q_OBJECT

    static std::string decodedAsJson(const Json& written) { return shown(Json(decodeRecord(pack(written)))); }

    static void checkNote(const Message& note, const Record& expected) {
        QCOMPARE(decodedAsJson({{"$", "NoteRecord"}, {"time", 5}, {"note", note}}), shown(Json(expected)));
    }

    static void checkExit(const char* outcome, const Message& cause, const ExitCause& expected) {
        const auto exit = decodeExit(pack(Json{{"$", "ExitRecord"}, {"outcome", outcome}, {"cause", cause}}));
        QCOMPARE(shown(Json(exit.value_or(ExitRecord{}).kind)), shown(Json(expected)));
        QVERIFY(exit && exit->cause == cause);
    }

private Q_SLOTS:
    static void aKindOfALaterReleaseIsSkipped() {
        const Bytes unknown(pack(Json{{"$", "EnergyRecord"}, {"joules", 3}}));
        const auto records =
            decodeRecords({Bytes(encodeRecord(ResultRecord{1, 0.5})), unknown, Bytes(encodeRecord(ExitRecord{}))});
        QCOMPARE(records.size(), 2U);
        QVERIFY(std::holds_alternative<ExitRecord>(records.back()));
        QVERIFY(!decodeExit(unknown.view()));
    }

    static void aBrokenRecordOfAKnownKindIsRefused() {
        VERIFY_CONTAINS(failureOf([] { decodeRecord(encodeRecord(MetricsRecord{})); }), "differ in length");
        VERIFY_CONTAINS(failureOf([] { decodeRecord(pack(Json{{"$", "AlertRecord"}, {"text", 1}})); }),
                        "in place of text");
    }

    static void theNotesOfAnEarlierSupervisorBecomeTypedRecords() {
        checkNote({"script.metadata", {{"json", "{}"}}}, MetadataRecord{"{}"});
        checkNote({"script.noisy"}, NoisyObjectiveRecord{});
        checkNote({"script.deletes", {{"uuid", "u"}}}, DeleteCheckpointRecord{"u", false});
        checkNote({"script.replaces", {{"uuid", "u"}}}, DeleteCheckpointRecord{"u", true});
        checkNote({"script.alert", {{"text", "Odd"}}}, AlertRecord{"Odd"});
        checkNote({"container.no_runtime", {{"image", "ubuntu"}}}, NoContainerRecord{"ubuntu"});
        for (const char* code : {"limit.metric_names", "outputs.over_limit"}) {
            checkNote({code, {{"limit", 1}}}, WarningRecord{5, {code, {{"limit", 1}}}});
        }
        checkNote({"log.flooded"}, NoteRecord{5, {"log.flooded"}});
    }

    static void theExitOfAnEarlierSupervisorGetsItsKind() {
        using namespace exit_cause;
        checkExit("interrupted", {"run.called_off"}, CalledOff{});
        checkExit("lost", {"run.disk_full", {{"bytes", 77}}}, DiskFull{77});
        checkExit("lost", {"run.disk_full", {{"cause", Message{"disk.full"}}}}, DiskFull{1});
        checkExit("crashed", {"run.out_of_memory"}, OutOfMemory{});
        checkExit("crashed", {"run.signalled", {{"signal", 9}}}, Killed{});
        checkExit("crashed", {"run.signalled", {{"signal", 11}}}, Other{});
        const Message notFound{"run.exited",
                               {{"output", Message{"run.last_words", {{"line", "thresher-train: not found"}}}}}};
        checkExit("cannot_start", notFound, TrainerMissing{});
        checkExit("crashed", notFound, Other{});
    }
};

const bool hasRecordsTest = addSuite<RecordsTest>("records");

} // namespace thresher::test

#include "records_test.moc"
