#include "searcher/engine/failure_streak.h"
#include "searcher/scheduling/scheduler.h"
#include "tests/support/suite.h"

#include <numeric>
#include <random>

namespace thresher::test {

/// Hosts and jobs through time, with the real scheduler.
class SimulatedLab {
public:
    explicit SimulatedLab(const std::vector<int>& sizes, int slotsPerGpu = 1) {
        for (const int size : sizes) {
            Host& host = hosts.emplace_back(Host{.name = "h" + std::to_string(hosts.size()),
                                                 .kind = SlotKind::Gpu,
                                                 .slots = size,
                                                 .freeSlots = std::vector<int>(size),
                                                 .slotsPerGpu = slotsPerGpu});
            std::iota(host.freeSlots.begin(), host.freeSlots.end(), 0);
        }
    }

    void submit(int trials, Job job = {}) {
        job.id = ExperimentId{std::ssize(jobs) + 1};
        job.lastTurn = ++m_turn;
        for (int count = 0; count < trials; ++count) {
            job.waiting.emplace_back(TrialId{++m_turn},
                                     Demand{.slots = job.slotsPerTrial, .isLocal = false, .maySpanHosts = true});
        }
        jobs.push_back(std::move(job));
    }

    /// Schedules until nothing more changes, with evicted runs leaving at once. False if that never happens.
    bool settle() {
        for (int round = 0; round < 20; ++round) {
            decisions = schedule(hosts, jobs);
            bool hasChanged = false;
            for (Job& job : jobs) {
                for (const auto& [trial, allocation] : decisions[job.id].starts) {
                    std::erase_if(job.waiting, [&](const auto& entry) { return entry.first == trial; });
                    job.running.push_back({trial, allocation, canSave, false, job.lastTurn = ++m_turn});
                    mark(allocation, false);
                    hasChanged = true;
                }
            }
            for (Job& job : jobs) {
                for (const auto& [trial, reason] : decisions[job.id].evictions) {
                    finish(job, trial);
                    job.waiting.emplace_back(
                        trial, Demand{.slots = job.slotsPerTrial, .isLocal = false, .maySpanHosts = true});
                    ++evictions;
                    hasChanged = true;
                }
            }
            if (!hasChanged) {
                return true;
            }
        }
        return false;
    }

    void finish(Job& job, TrialId trial) {
        const auto run = std::ranges::find(job.running, trial, &Tenant::trial);
        mark(run->allocation, true);
        job.running.erase(run);
    }

    std::string running() {
        Json counts = Json::array();
        for (const Job& job : settle() ? jobs : std::vector<Job>()) {
            counts.push_back(job.running.size());
        }
        return shown(counts);
    }

    std::vector<Host> hosts;
    std::vector<Job> jobs;
    std::map<ExperimentId, Decisions> decisions;
    bool canSave = true;
    int evictions = 0;

private:
    void mark(const Allocation& allocation, bool isFree) {
        for (const auto& [name, slots] : allocation) {
            Host& host = *std::ranges::find(hosts, name, &Host::name);
            host.runs += isFree ? -1 : 1;
            for (const int slot : slots) {
                if (isFree) {
                    host.freeSlots.insert(std::ranges::lower_bound(host.freeSlots, slot), slot);
                } else if (std::erase(host.freeSlots, slot) != 1) {
                    throw std::logic_error("a slot was given twice");
                }
            }
        }
    }

    std::int64_t m_turn = 0;
};

class SchedulerTest : public QObject {
    Q_OBJECT

    static std::string shownAs(const Allocation& allocation) {
        Json hosts = Json::array();
        for (const auto& [host, slots] : allocation) {
            hosts.push_back({host, slots});
        }
        return shown(hosts);
    }

private Q_SLOTS:
    static void aTrialSpansTheNodesOfOneJobOnly() {
        SimulatedLab lab({1, 1, 1});
        lab.hosts[0].group = "first";
        lab.hosts[1].group = lab.hosts[2].group = "second";
        Demand demand{.slots = 2, .isLocal = false, .maySpanHosts = true};
        QCOMPARE(shownAs(allocate(lab.hosts, demand)), shownAs({{"h1", {0}}, {"h2", {0}}}));
        QCOMPARE(shown(hostsToReserve(lab.hosts, demand)), shown({"h1", "h2"}));
        demand.slots = 3;
        QVERIFY(allocate(lab.hosts, demand).empty());
    }

    static void sharesAreThoseOfDeterminedsExamplesInEitherOrderOfArrival() {
        for (const bool isFirstRunning : {false, true}) {
            const auto shares = [&](int slots, int first, const Job& firstJob, int second, const Job& secondJob) {
                SimulatedLab lab({slots});
                lab.submit(first, firstJob);
                if (isFirstRunning) {
                    lab.settle();
                }
                lab.submit(second, secondJob);
                return lab.running();
            };
            QCOMPARE(shares(8, 3, {.weight = 10}, 7, {.weight = 30}), "[2,6]");
            QCOMPARE(shares(4, 4, {.maxSlots = 1}, 4, {}), "[1,3]");
            QCOMPARE(shares(2, 1, {.slotsPerTrial = 2}, 1, {.slotsPerTrial = 2}), "[1,0]");
            QCOMPARE(shares(8, 8, {.priority = 2, .weight = 99}, 3, {.slotsPerTrial = 2, .priority = 1}), "[2,3]");
        }
    }

    static void nobodyIsEvictedUnlessThatMakesTheTrialFitAndTheLeastUrgentGoFirst() {
        SimulatedLab lab({2, 2});
        lab.submit(2, {.priority = 5});
        lab.settle();
        lab.submit(2, {.priority = 9});
        lab.settle();
        lab.submit(1, {.slotsPerTrial = 5, .priority = 1});
        QCOMPARE(lab.running(), "[2,2,0]");
        lab.submit(1, {.slotsPerTrial = 2, .priority = 1});
        QCOMPARE(lab.running(), "[2,0,0,1]");
        QCOMPARE(lab.evictions, 2);
    }

    static void nobodyIsEvictedForSlotsThatWouldThenBeLeftFree() {
        SimulatedLab lab({1});
        lab.submit(1, {.priority = 9});
        lab.settle();
        lab.hosts[0].owedSlots = 1;
        lab.submit(1, {.priority = 1});
        QCOMPARE(lab.running(), "[1,0]");
    }

    static void oneTwoAndFourGpuTrialsPackWithoutOverlapAndNoneStarves() {
        for (unsigned seed = 0; seed < 60; ++seed) {
            std::mt19937 random(seed);
            SimulatedLab lab(seed % 3 == 0 ? std::vector{5, 3} : std::vector{8});
            lab.canSave = seed % 2 == 0;
            const std::array sizes{1, 2, 4, 8};
            for (const int size : sizes) {
                lab.submit(size < 4 ? 90 : 3, {.slotsPerTrial = size});
                QVERIFY(lab.settle());
            }
            // The small trials alone would keep every slot busy for longer than this.
            for (int ends = 0; ends < 90;) {
                Job& job = lab.jobs[random() % sizes.size()];
                if (!job.running.empty()) {
                    lab.finish(job, job.running[random() % job.running.size()].trial);
                    QVERIFY2(lab.settle(), "Runs evict each other for ever");
                    ++ends;
                }
                for (const Job& one : lab.jobs) {
                    QCOMPARE(lab.decisions[one.id].waits.size(), one.waiting.size());
                }
            }
            QVERIFY2(lab.jobs[2].waiting.empty() && lab.jobs[3].waiting.empty(), qPrintable(QString::number(seed)));
        }
    }

    static void aTrialSpansHostsOnlyIfNoneIsLargeEnoughAndNeverSharesAGpuWithItself() {
        SimulatedLab lab({2, 4, 1});
        lab.hosts[1].freeSlots = {1, 3};
        Demand demand{.slots = 4, .isLocal = false, .maySpanHosts = true};
        QCOMPARE(shownAs(allocate(lab.hosts, demand)), "[]");
        demand.slots = 5;
        QCOMPARE(shownAs(allocate(lab.hosts, demand)), R"([["h0",[0,1]],["h1",[1,3]],["h2",[0]]])");
        demand.maySpanHosts = false;
        QCOMPARE(whyUnplaced(lab.hosts, demand).code, "queue.too_large");

        const SimulatedLab shared({6}, 3);
        QCOMPARE(shownAs(allocate(shared.hosts, {.slots = 2, .isLocal = false})), R"([["h0",[0,3]]])");
        QCOMPARE(whyUnplaced(shared.hosts, {.slots = 3, .isLocal = false}).code, "queue.too_large");
    }

    static void aTrialWaitsForItsOwnServerOnlyWhileThatIsQuickerThanTheCopy() {
        SimulatedLab lab({1, 2, 1});
        Demand demand{.isLocal = false, .holders = {"h1"}, .copySeconds = 60};
        QCOMPARE(allocate(lab.hosts, demand).at(0).host, "h1");
        lab.hosts[1].freeSlots.clear();
        lab.hosts[1].runs = 2;
        lab.hosts[1].secondsUntilFree = 59;
        QVERIFY(allocate(lab.hosts, demand).empty());
        QCOMPARE(whyUnplaced(lab.hosts, demand).code, "queue.own_server");
        demand.copySeconds = 58;
        QCOMPARE(allocate(lab.hosts, demand).at(0).host, "h0");
    }

    static void onlyDistinctTrialsThatFailQuicklyInARowMakeAStreak() {
        using Verdict = FailureStreak::Verdict;
        const ExitRecord crash{.outcome = ExitRecord::Outcome::Crashed};
        FailureStreak streak;
        const auto add = [&](int trial, const ExitRecord& exit, Millis lasted = 100) {
            return streak.add(TrialId{trial}, "a", exit, lasted, {"a"});
        };
        for (const int trial : {1, 1, 1, 1, 1, 2, 3, 4}) {
            QCOMPARE(add(trial, crash), Verdict::None);
        }
        QCOMPARE(add(5, {.outcome = crash.outcome, .kind = exit_cause::OutOfMemory{}}), Verdict::None);
        QCOMPARE(add(5, crash, 61'000), Verdict::None);
        for (const int trial : {6, 7, 8, 9}) {
            QCOMPARE(add(trial, crash), Verdict::None);
        }
        QCOMPARE(add(10, crash), Verdict::Pause);
    }
};

const bool hasSchedulerTest = addSuite<SchedulerTest>("scheduler");

} // namespace thresher::test

#include "scheduler_test.moc"
