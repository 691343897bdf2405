#include "common/os/crypto.h"
#include "tests/support/scripted_lab.h"

#include <random>

namespace thresher::test {

/// A promoting search whose policy keeps nothing, under random events.
class RandomSearch {
public:
    explicit RandomSearch(unsigned seed) : m_random(seed) {
        m_lab.submit("name: async_halving, num_rungs: 3, divisor: 2, max_length: 8, max_trials: 10",
                     "checkpoint_storage: {save_trial_latest: 0, save_trial_best: 0}");
    }

    void step() {
        const auto stored = storedCheckpoints();
        const std::string some = stored.empty() ? "" : stored[m_random() % stored.size()].uuid;
        const auto choice = m_random() % 24;
        if (choice == 0) {
            m_lab.restart();
            m_downloads.clear();
        } else if (choice < 5 && !some.empty()) {
            shield(some, choice);
        } else if (!m_lab.runs.empty()) {
            advance(std::next(m_lab.runs.begin(), static_cast<int>(m_random() % m_lab.runs.size()))->first);
        }
    }

    /// Those that must exist now, and do not.
    std::string missing() {
        std::set<std::string> needed = m_kept;
        needed.insert(m_downloads.begin(), m_downloads.end());
        for (const auto& [trial, uuid] : m_newest) {
            needed.insert(hasEnded(m_lab.trial(trial).state) ? "" : uuid);
        }
        for (const auto& [trial, run] : m_lab.runs) {
            needed.insert(run.spec.checkpoint);
        }
        std::erase_if(needed, [&](const std::string& uuid) { return !m_lab.deleted.contains(uuid); });
        return shown(needed);
    }

    [[nodiscard]] std::size_t deletions() const { return m_lab.deleted.size(); }

private:
    std::vector<api::CheckpointView> storedCheckpoints() {
        auto all = m_lab.ask(api::ListCheckpoints{ExperimentId{1}}).checkpoints;
        std::erase_if(all, [](const api::CheckpointView& one) { return one.isDeleted; });
        return all;
    }

    void shield(const std::string& uuid, std::uint64_t how) {
        (how == 4 ? m_downloads : m_kept).insert(uuid);
        if (how == 1) {
            m_lab.ask(api::ChangeCheckpoint{uuid, true});
        } else if (how == 2) {
            m_lab.ask(api::ChangeModel{.kind = api::ChangeModel::Kind::Register, .model = "net", .checkpoint = uuid});
        } else if (how == 3) {
            m_lab.ask(
                api::Submit{.configText = Bytes(configText("name: single, source_checkpoint_uuid: '" + uuid + "'")),
                            .isPaused = true});
        } else {
            m_lab.master().onRequest({"test", 2}, api::ReadCheckpoint{uuid, "file"});
        }
    }

    void advance(TrialId trial) {
        const std::int64_t target = m_lab.runs.at(trial).directive.target;
        if (target == 0 || m_random() % 8 == 0) {
            m_lab.exit(trial, target == 0 ? ExitRecord::Outcome::Yielded : ExitRecord::Outcome::Lost);
            return;
        }
        m_lab.report(trial,
                     CheckpointRecord{.uuid = m_newest[trial] = randomUuid(), .steps = target, .metadata = "{}"});
        if (m_random() % 2 == 0) {
            m_lab.report(trial, ResultRecord{target, static_cast<double>(m_random() % 100)});
        }
    }

    std::mt19937 m_random;
    ScriptedLab m_lab{3};
    std::map<TrialId, std::string> m_newest;
    std::set<std::string> m_kept;
    std::set<std::string> m_downloads;
};

class RetentionTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void cleanUpNeverRemovesWhatAnythingStillNeeds() {
        for (unsigned seed = 0; seed < 8; ++seed) {
            RandomSearch search(seed);
            for (int event = 0; event < 100; ++event) {
                search.step();
                QCOMPARE(search.missing(), "[]");
            }
            QVERIFY(search.deletions() > 5);
        }
    }
};

const bool hasRetentionTest = addSuite<RetentionTest>("retention");

} // namespace thresher::test

#include "retention_test.moc"
