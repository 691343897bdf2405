#include "gui/master/transport/pulse.h"
#include "tests/support/suite.h"

namespace thresher::test {

class PulseTest : public QObject {
    Q_OBJECT

    static constexpr Millis interval = 1000;
    static constexpr Millis limit = 5000;

    /// Pings whenever that is due, as a link does, and gives how often.
    static int pingUntil(Pulse& pulse, Millis end, std::size_t links, bool answers) {
        int pings = 0;
        for (; pulse.due() <= end; ++pings) {
            const Millis now = pulse.due();
            pulse.ping(now, Pulse::longestRest(interval, links));
            if (answers) {
                pulse.onHeard(now + 20);
            }
        }
        return pings;
    }

private Q_SLOTS:
    static void quietLinksShareFiftyPingsASecondAndAreNeverTakenForSilent() {
        for (const auto& [links, pings] : {std::pair{3, 100}, {99, 100}, {100, 50}, {500, 10}, {5000, 10}}) {
            Pulse pulse(interval, 0);
            pingUntil(pulse, 100'000, links, true);
            QCOMPARE(pingUntil(pulse, 200'000, links, true), pings);
            QVERIFY(pulse.silence(pulse.due()) <= interval);
        }
    }

    static void aRestingLinkThatFallsSilentIsNoticedWithinTwoRestsAndTheLimit() {
        Pulse pulse(interval, 0);
        pingUntil(pulse, 100'000, 500, true);
        const Millis end = 100'000 + (2 * Pulse::longestRest(interval, 500)) + limit + interval;
        pingUntil(pulse, end, 500, false);
        QVERIFY(pulse.silence(end) > limit);
    }

    static void anOrderBringsBackTheUsualPaceAtOnce() {
        Pulse pulse(interval, 0);
        pingUntil(pulse, 100'000, 500, true);
        const Millis now = pulse.due() - 2000;
        pulse.onOrder(now);
        QCOMPARE(pulse.silence(now), 0);
        QCOMPARE(pingUntil(pulse, now + limit + interval, 500, false), 6);
        QVERIFY(pulse.silence(now + limit + interval) > limit);
    }
};

const bool hasPulseTest = addSuite<PulseTest>("pulse");

} // namespace thresher::test

#include "pulse_test.moc"
