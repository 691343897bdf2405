#include "agentd/storage/incoming_files.h"
#include "common/os/crypto.h"
#include "common/wire/bulk.h"
#include "tests/support/suite.h"

namespace thresher::test {

class TransferTest : public QObject {
    Q_OBJECT

    using State = wire::FilesHeld::State;

    static wire::OfferFiles offerOf(const std::string& uuid) {
        const auto file = [](const char* path, const std::string& text) {
            return ManifestEntry{path, std::ssize(text), Sha256().add(text).hex()};
        };
        return {1, uuid, {file("a", "abc"), file("empty", ""), {"sub/"}, file("sub/b", "de"), {"z/"}}};
    }

private Q_SLOTS:
    static void aCopyThatIsCutAtAnyByteGoesOnFromThereAndExistsOnlyWhenWhole() {
        const std::string stream = "abcde";
        for (std::size_t cut = 0; cut < stream.size(); ++cut) {
            const Folder folder;
            const CheckpointStore store(folder.path());
            const auto offer = offerOf(randomUuid());
            std::optional<IncomingFiles> incoming(std::in_place, store, offer);
            QCOMPARE(incoming->check().bytes, 0);
            for (std::size_t at = 0; at < stream.size(); ++at) {
                if (at == cut) {
                    QCOMPARE(incoming.emplace(store, offer).check().bytes, static_cast<std::int64_t>(cut));
                }
                QVERIFY(!store.has(offer.uuid));
                QCOMPARE(incoming->write(stream.substr(at, 1)).state == State::Complete, at + 1 == stream.size());
            }
            QCOMPARE(readFile(store.locate(offer.uuid) / "sub/b"), "de");
            QVERIFY(fs::is_directory(store.locate(offer.uuid) / "z"));
            QCOMPARE(IncomingFiles(store, offer).check().state, State::Complete);
        }
    }

    static void wrongBytesBlameTheSourceOnlyIfAllOfThemCameFromIt() {
        const Folder folder;
        const CheckpointStore store(folder.path());
        auto offer = offerOf(randomUuid());
        const auto codeAfter = [&](std::string_view bytes) {
            IncomingFiles incoming(store, offer);
            incoming.check();
            return errorOf([&] { incoming.write(bytes); }).code;
        };
        QCOMPARE(codeAfter("abX"), "checkpoint.damaged");
        QCOMPARE(codeAfter("X"), "");
        QCOMPARE(codeAfter("bc"), "transfer.stale");
        QCOMPARE(codeAfter("abc"), "");
        offer.files[0].path = "../a";
        VERIFY_CONTAINS(failureOf([&] { IncomingFiles(store, offer).check(); }), "leave its folder");
    }

    /// On a simulated link with a queue of any length.
    static void thePacerFillsSlowAndFastLinksAndKeepsTheirQueuesShort() {
        for (const auto& [bytesPerMs, roundTrip] :
             {std::pair{125.0, 300.0}, {2500.0, 40.0}, {12'500.0, 150.0}, {125'000.0, 1.0}}) {
            Pacer pacer;
            std::deque<double> arrivals;
            double busyUntil = 0;
            double longestWait = 0;
            double carried = 0;
            constexpr double span = 60'000;
            for (double now = 0; now < span; arrivals.pop_front()) {
                while (const auto size = pacer.allowance()) {
                    pacer.onSent(size, static_cast<Millis>(now));
                    busyUntil = std::max(busyUntil, now) + (static_cast<double>(size) / bytesPerMs);
                    arrivals.push_back(busyUntil + roundTrip);
                    carried += static_cast<double>(size);
                }
                longestWait = std::max(longestWait, busyUntil - now);
                now = arrivals.front();
                pacer.onArrived(static_cast<Millis>(now));
            }
            QCOMPARE_GT(carried / bytesPerMs / span, 0.9);
            QCOMPARE_LT(longestWait, 700);
        }
    }
};

const bool hasTransferTest = addSuite<TransferTest>("transfer");

} // namespace thresher::test

#include "transfer_test.moc"
