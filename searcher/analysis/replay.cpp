#include "searcher/analysis/replay.h"

#include "searcher/methods/planning.h"
#include "searcher/methods/searcher.h"

#include <algorithm>
#include <cmath>

namespace thresher {
namespace {

using sampling::Place;

/// A table has one seed for each setting, and only so many of them.
ExperimentConfig fittedToTable(ExperimentConfig config, const CurveTable& table) {
    SearcherConfig& searcher = config.searcher;
    searcher.repeats = 1;
    searcher.length = searcher.length > 0 ? searcher.length : std::max<std::int64_t>(1, table.lastStep());
    searcher.maxTrials = std::min(searcher.maxTrials, std::ssize(table.rows));
    if (searcher.length > table.lastStep()) {
        refuse("table.too_short", {{"last", table.lastStep()}, {"length", searcher.length}});
    }
    std::int64_t first = INT64_MAX;
    for (const CurveTable::Row& row : table.rows) {
        first = std::min(first, row.curve.empty() ? first : row.curve.front().first);
    }
    if (const std::int64_t rung = planSearch(config).front().rungs.front(); rung < first) {
        refuse("table.starts_late", {{"first", first}, {"rung", rung}});
    }
    return config;
}

class Replayer {
public:
    Replayer(const ExperimentConfig& config, const CurveTable& table)
        : m_table(table), m_searcher(config), m_dice(config.seed) {
        for (std::size_t row = 0; row < table.rows.size(); ++row) {
            m_unusedRows.push_back(row);
            m_unusedPlaces.push_back(m_searcher.drawer().encoding().placeOf(table.rows[row].point));
        }
        follow(m_searcher.start());
    }

    Replay run(int workers) {
        const std::int64_t limit = m_searcher.config().searcher.maxConcurrentTrials;
        const std::int64_t most = limit > 0 ? std::min<std::int64_t>(limit, workers) : workers;
        for (startTrials(most); !m_running.empty() && !m_hasMetTarget; startTrials(most)) {
            const std::int64_t next = m_running.begin()->first;
            m_replay.steps += (next - std::exchange(m_replay.time, next)) * std::ssize(m_running);
            while (!m_running.empty() && m_running.begin()->first == next) {
                arrive(m_running.extract(m_running.begin()).mapped());
            }
        }
        if (m_lastBegin > 0) {
            m_replay.busy = static_cast<double>(m_stepsAtLastBegin) / static_cast<double>(m_lastBegin) / workers;
        }
        m_replay.trials = std::ssize(m_rowOf);
        return m_replay;
    }

private:
    void follow(const Searcher::Changes& changes) {
        for (const TrialNumber number : changes) {
            if (m_searcher.target(number) > 0 && !m_busy.contains(number)) {
                m_queue.emplace(-m_searcher.judged(number), number);
            }
        }
    }

    void startTrials(std::int64_t most) {
        std::deque<Place> proposed;
        while (std::ssize(m_running) < most && !m_queue.empty() && !m_hasMetTarget) {
            const TrialNumber number = m_queue.extract(m_queue.begin()).value().second;
            if (!m_rowOf.contains(number) && m_unusedRows.empty()) {
                follow(m_searcher.withdraw(number));
                continue;
            }
            m_busy.insert(number);
            if (!m_rowOf.contains(number)) {
                begin(number,
                      choose(number, std::min(most - std::ssize(m_running), std::ssize(m_queue) + 1), proposed));
            }
            train(number);
        }
    }

    /// Among the unused rows. One fit serves all the workers that are `idle` now.
    std::size_t choose(TrialNumber number, std::int64_t idle, std::deque<Place>& proposed) {
        const sampling::Drawer& drawer = m_searcher.drawer();
        if (const auto draw = drawer.foresee(number); draw && draw->origin != "random") {
            return nearestTo(drawer.encoding().placeOf(draw->point));
        }
        if (auto fit = proposed.empty() ? drawer.fit() : std::nullopt) {
            // Ranking every row for every trial would take hours on a large table. The nearest to a proposal does
            // there.
            if (m_unusedPlaces.size() * fit->observations.size() <= 1'000'000) {
                fit->pool = m_unusedPlaces;
            }
            fit->wanted = idle;
            std::ranges::move(sampling::propose(*fit).places, std::back_inserter(proposed));
        }
        if (proposed.empty()) {
            return m_dice() % m_unusedRows.size();
        }
        const std::size_t index = nearestTo(proposed.front());
        proposed.pop_front();
        return index;
    }

    [[nodiscard]] std::size_t nearestTo(const Place& place) const {
        const auto& axes = m_searcher.drawer().encoding().layout().axes;
        const auto distanceTo = [&](const Place& other) {
            double sum = 0;
            for (std::size_t axis = 0; axis < axes.size(); ++axis) {
                sum += std::min(std::pow(place[axis] - other[axis], 2), axes[axis].isCategory ? 1.0 : INFINITY);
            }
            return sum;
        };
        return std::ranges::min_element(m_unusedPlaces, {}, distanceTo) - m_unusedPlaces.begin();
    }

    void begin(TrialNumber number, std::size_t unused) {
        const std::size_t row = m_rowOf[number] = m_unusedRows[unused];
        std::swap(m_unusedRows[unused], m_unusedRows.back());
        std::swap(m_unusedPlaces[unused], m_unusedPlaces.back());
        m_unusedRows.pop_back();
        m_unusedPlaces.pop_back();
        follow(m_searcher.begin(number, Draw{m_table.rows[row].point, "given"}));
        m_lastBegin = m_replay.time;
        m_stepsAtLastBegin = m_replay.steps;
    }

    void train(TrialNumber number) {
        m_running.emplace(m_replay.time + m_searcher.target(number) - m_searcher.judged(number), number);
    }

    void arrive(TrialNumber number) {
        const std::int64_t length = m_searcher.target(number);
        const auto value = m_table.rows[m_rowOf.at(number)].valueAt(length);
        follow(value ? m_searcher.report(number, length, *value) : m_searcher.withdraw(number));
        m_replay.outrun += value ? 0 : 1;
        if (m_searcher.candidate(number).standing == Candidate::Standing::Finished) {
            m_replay.finished.push_back({m_replay.time, m_rowOf.at(number), *value});
            m_hasMetTarget = m_hasMetTarget || m_searcher.config().searcher.meetsTarget(*value);
        }
        if (m_searcher.target(number) > 0) {
            train(number);
        } else {
            m_busy.erase(number);
        }
    }

    const CurveTable& m_table;
    Searcher m_searcher;
    sampling::Dice m_dice;
    std::vector<std::size_t> m_unusedRows;
    std::vector<Place> m_unusedPlaces;
    std::map<TrialNumber, std::size_t> m_rowOf;
    /// Those that are furthest along first, as with a master.
    std::set<std::pair<std::int64_t, TrialNumber>> m_queue;
    /// By when each reaches its rung.
    std::multimap<std::int64_t, TrialNumber> m_running;
    std::set<TrialNumber> m_busy;
    Replay m_replay;
    std::int64_t m_lastBegin = 0;
    std::int64_t m_stepsAtLastBegin = 0;
    bool m_hasMetTarget = false;
};

} // namespace

Replay replaySearch(ExperimentConfig config, const CurveTable& table, int workers) {
    return Replayer(fittedToTable(std::move(config), table), table).run(workers);
}

} // namespace thresher
