#include "common/base/limits.h"
#include "common/serial/frames.h"
#include "common/serial/packing.h"
#include "common/wire/link.h"
#include "gui/api/api.h"
#include "gui/master/store/records/experiment.h"
#include "tests/support/suite.h"

namespace thresher::test {

/// tests/formats has one message of each kind, as it was when its protocol got its present number. With
/// THRESHER_SAVE_FORMATS set, this writes them.
class FormatsTest : public QObject {
    Q_OBJECT

    static constexpr std::string_view header = "Thresher messages 1\n";

    template <class... Types>
    static std::vector<std::variant<Types...>> oneOfEach(const std::variant<Types...>& /*kinds*/) {
        return {Types{}...};
    }

    /// Whether `now` says all that `then` did.
    static bool holds(const Json& now, const Json& then) {
        if (!then.is_object()) {
            return now == then;
        }
        const auto items = then.items();
        return std::all_of(items.begin(), items.end(), [&](const auto& item) {
            return now.contains(item.key()) && holds(now[item.key()], item.value());
        });
    }

    template <class Variant>
    static void check(const std::string& name) {
        const fs::path file = fs::path(THRESHER_SOURCE_DIR) / "tests/formats" / (name + ".frames");
        if (qEnvironmentVariableIsSet("THRESHER_SAVE_FORMATS")) {
            std::string frames(header);
            std::ranges::for_each(oneOfEach(Variant{}),
                                  [&](const Variant& message) { frames += frameOf(pack(message)); });
            writeFile(file, frames);
        }
        const std::string saved = readFile(file);
        std::string_view frames = std::string_view(saved).substr(header.size());
        for (const std::string_view message : takeFrames(frames)) {
            const auto then = unpack<Json>(message);
            QVERIFY2(holds(unpack<Json>(pack(unpack<Variant>(message))), then), shown(then).c_str());
        }
        QVERIFY(frames.empty());
    }

private Q_SLOTS:
    static void everySavedMessageStillReadsWithAllItsFields() {
        check<wire::ToAgent>("to_agent_" + std::to_string(wire::protocolVersion));
        check<wire::ToMaster>("to_master_" + std::to_string(wire::protocolVersion));
        check<api::Request>("request_" + std::to_string(api::version));
        check<api::Reply>("reply_" + std::to_string(api::version));
    }

    static void aStructHasTheShapeThatTheJsonLibraryGivesIt() {
        const Json numbers{{"whole", 1}, {"real", 1.0}, {"low", INT64_MIN}, {"high", UINT64_MAX}, {"zero", -0.0}};
        const Experiment experiment{.id = ExperimentId{-7}, .config = numbers, .rungSteps = {{4, 400}, {16, 1600}}};
        QCOMPARE(unpack<Json>(pack(experiment)).dump(), Json(experiment).dump());
        QCOMPARE(Json(unpack<Experiment>(pack(Json(experiment)))).dump(), Json(experiment).dump());
        const Record record = MetricsRecord{.group = "", .names = {"a"}, .steps = {1}, .times = {2}, .values = {0.1}};
        QVERIFY(unpack<Json>(pack(record)) == Json(record));
    }

    static void aMessageThatIsCutShortOrOfAnotherShapeIsRefused() {
        const std::string whole = pack(Record(NoteRecord{5, {"log.flooded", {{"size", "1 MB"}}}}));
        for (std::size_t size = 0; size < whole.size(); ++size) {
            VERIFY_CONTAINS(failureOf([&] { unpack<Record>(whole.substr(0, size)); }), "not msgpack");
        }
        VERIFY_CONTAINS(failureOf([&] { unpack<Record>(whole + "x"); }), "goes on after its end");
        VERIFY_CONTAINS(failureOf([] { unpack<Json>("\xdd\xff\xff\xff\xff"); }), "not msgpack");
        VERIFY_CONTAINS(failureOf([] { unpack<Message>(pack(Json{{"code", 1}})); }), "in place of text");
        VERIFY_CONTAINS(failureOf([] { unpack<RunId>(pack(Json::array())); }), "in place of a map");
    }

    static void aCallOfALaterVersionIsRefused() {
        api::Ticket ticket = 0;
        VERIFY_CONTAINS(
            failureOf([&] { api::decodeCall(api::encode(api::Call{.apiVersion = 2, .ticket = 7}), ticket); }),
            "Use the same release");
        QCOMPARE(ticket, 7);
    }

    static void aMessagePastALimitIsRefused() {
        VERIFY_CONTAINS(failureOf([] { unpack<Json>(std::string(1'000'000, '\x91')); }), "nested more than 200 deep");
        VERIFY_CONTAINS(failureOf([] { unpack<RunId>(pack(Json{{"grant", 3e9}})); }), "out of range");
        VERIFY_CONTAINS(failureOf([] { unpack<RunId>(pack(Json{{"trial", NAN}})); }), "out of range");
        QCOMPARE(unpack<RunId>(pack(Json{{"grant", 3.0}})).grant, 3);
        const Folder folder;
        Dialer dialer("ipc://" + (folder / "nobody").string());
        VERIFY_CONTAINS(failureOf([&] { dialer.send(std::string(largestMessage + 1, ' ')); }), "the limit is 256 MiB");
    }
};

const bool hasFormatsTest = addSuite<FormatsTest>("formats");

} // namespace thresher::test

#include "formats_test.moc"
