#include "agentd/batch/job_roster.h"

#include "common/os/clock.h"
#include "common/os/log.h"

#include <algorithm>
#include <ranges>

namespace thresher {
namespace {

/// Each look costs the cluster's controller a request.
constexpr Millis usualInterval = 20'000;
constexpr Millis eagerInterval = 1000;
constexpr int mostFruitlessJobs = 3;
constexpr Millis firstRetryPause = 5000;
constexpr Millis longestRetryPause = 600'000;
/// An agent that is told to end is gone well before this, by itself or by the batch system's SIGKILL.
constexpr Millis longestDeparture = 90'000;

/// A job that waits in the queue has its place there to lose, so it is not replaced for less.
bool asksForTheSame(BatchSettings one, const BatchSettings& other) {
    std::tie(one.mostJobs, one.idleSeconds, one.saveSeconds, one.areGpusGiven) =
        std::tie(other.mostJobs, other.idleSeconds, other.saveSeconds, other.areGpusGiven);
    return one == other;
}

} // namespace

void JobRoster::want(const wire::WantJobs& wishes) {
    if (wishes.settings != m_wishes.settings || wishes.attempt != m_wishes.attempt) {
        ++m_round;
        m_refusal = m_duds = {};
        m_pause = 0;
        m_retryAt.reset();
        m_fruitlessJobs = 0;
        m_hasRehearsed = false;
        m_reported.reset();
    }
    for (const BatchJob& job : asksForTheSame(wishes.settings, m_wishes.settings) ? std::vector<BatchJob>() : m_jobs) {
        m_outdated.insert(job.id);
    }
    std::erase_if(m_unwantedSince, [&](const auto& entry) { return wishes.wanted.contains(entry.first); });
    m_wishes = wishes;
    if (!m_hasRehearsed || !commands().submissions.empty()) {
        pollSoon();
    }
}

void JobRoster::pollSoon() {
    m_due = std::min(m_due, m_surveyedAt + eagerInterval);
}

std::optional<wire::JobsReport> JobRoster::tend() {
    for (Survey& done : m_thread.takeResults()) {
        onSurvey(std::move(done));
    }
    if (!m_isAsking && steadyClock() >= m_due) {
        m_isAsking = true;
        m_surveyedAt = steadyClock();
        m_due = m_surveyedAt + usualInterval;
        m_thread.offer([folder = m_folder, wishes = m_wishes, todo = commands(), round = m_round] {
            Survey done = survey(folder, wishes, todo);
            done.round = round;
            return done;
        });
    }
    if (!m_hasRehearsed && !m_error) {
        return std::nullopt;
    }
    wire::JobsReport report{.problem = problem()};
    for (const BatchJob& job : m_jobs) {
        if (const auto [entry, isNew] = report.jobs.try_emplace(m_folder.numberOf(job), job);
            !isNew && (isLeaving(entry->second) || (job.stage == BatchJob::Stage::Running && !isLeaving(job)))) {
            entry->second = job;
        }
    }
    return std::exchange(m_reported, report) != report ? m_reported : std::nullopt;
}

void JobRoster::cancelAll() const {
    const auto system = BatchSystem::of(m_wishes.settings, m_folder.root);
    for (int round = 0; round < 10; ++round, std::this_thread::sleep_for(std::chrono::seconds(1))) {
        std::vector<BatchJob> jobs = system->list();
        std::erase_if(jobs, [&](const BatchJob& job) { return m_folder.numberOf(job) == 0; });
        if (jobs.empty()) {
            return;
        }
        for (const BatchJob& job : jobs) {
            logIfFails("Canceling job " + job.id, [&] { system->cancel(job, false); });
        }
    }
    fail("batch.jobs_remain");
}

JobRoster::Survey JobRoster::survey(const JobsFolder& folder, const wire::WantJobs& wishes, const Commands& commands) {
    Survey done{.hasAsked = commands.needsDryRun || !commands.submissions.empty()};
    done.error = errorOf([&] {
        const auto system = BatchSystem::of(wishes.settings, folder.root);
        for (const BatchJob& job : commands.cancellations) {
            logIfFails("Canceling job " + job.id, [&] { system->cancel(job, true); });
        }
        done.refusal = errorOf([&] {
            if (commands.needsDryRun) {
                folder.setSettings(wishes.settings);
                system->submit(folder.request(1, wishes.settings), true);
            }
            for (const int number : commands.submissions) {
                system->submit(folder.request(number, wishes.settings), false);
                done.submitted.push_back(number);
            }
        });
        for (const auto& [key, generation] : wishes.pilots) {
            done.claims[key] = folder.pilot(key).claim().value_or(Claim{});
        }
        done.jobs = system->list();
        std::erase_if(done.jobs, [&](const BatchJob& job) { return folder.numberOf(job) == 0; });
    });
    return done;
}

JobRoster::Commands JobRoster::commands() const {
    Commands todo;
    const bool mayAsk = m_hasSurveyed && !m_error && !m_duds && !m_retryAt;
    std::set<int> lacking = mayAsk ? m_wishes.wanted : std::set<int>();
    for (const BatchJob& job : m_jobs) {
        const int number = m_folder.numberOf(job);
        const auto since = m_unwantedSince.find(number);
        // Not at once: its place in the queue is worth more than a lull between two rungs.
        const bool isSurplus =
            since != m_unwantedSince.end() && steadyClock() - since->second >= 1000 * m_wishes.settings.idleSeconds;
        if (job.stage == BatchJob::Stage::Pending && (isSurplus || m_outdated.contains(job.id))) {
            todo.cancellations.push_back(job);
        }
        lacking.erase(number);
    }
    todo.submissions.assign(lacking.begin(), lacking.end());
    // A dry run fails while nodes are down, where a real job would wait. So it is repeated only in want of a real one.
    todo.needsDryRun = !m_hasRehearsed || (mayAsk && m_refusal && lacking.empty());
    return todo;
}

void JobRoster::onSurvey(Survey survey) {
    m_isAsking = false;
    // What sbatch says while the controller is down is no verdict on the job.
    if (m_error = survey.error; m_error) {
        return;
    }
    if (survey.round == m_round) {
        noteAnswer(survey);
    }
    m_hasSurveyed = true;
    m_claims = std::move(survey.claims);
    dropLeftJobs(survey.jobs);
    const auto isListed = [&](const std::string& id) { return std::ranges::count(survey.jobs, id, &BatchJob::id) > 0; };
    for (const BatchJob& job : m_jobs) {
        if (!isListed(job.id) && m_outdated.erase(job.id) == 0) {
            noteEnd(m_folder.numberOf(job), job.id);
        }
    }
    m_jobs = survey.jobs;
    for (const int number : survey.submitted) {
        if (std::ranges::none_of(m_jobs, [&](const BatchJob& job) { return m_folder.numberOf(job) == number; })) {
            noteEnd(number, {});
        }
    }
    m_ended.clear();
    for (const auto& [key, claim] : m_claims) {
        if (!isListed(claim.job)) {
            m_ended.insert(claim.job);
        }
    }
    std::map<int, Millis> unwanted;
    for (const BatchJob& job : m_jobs) {
        if (const int number = m_folder.numberOf(job); !m_wishes.wanted.contains(number)) {
            unwanted[number] = m_unwantedSince.try_emplace(number, steadyClock()).first->second;
        }
    }
    m_unwantedSince = std::move(unwanted);
    planNextSurvey(!survey.submitted.empty());
}

void JobRoster::noteAnswer(const Survey& survey) {
    m_hasRehearsed = true;
    if (survey.hasAsked) {
        m_refusal = survey.refusal;
        m_pause = m_refusal ? std::clamp(2 * m_pause, firstRetryPause, longestRetryPause) : 0;
        m_retryAt = m_refusal ? std::optional(steadyClock() + m_pause) : std::nullopt;
    } else if (m_retryAt && *m_retryAt <= m_surveyedAt) {
        m_retryAt.reset();
    }
}

/// A job can stay in the queue for hours after its end, as when an epilog or a node hangs.
void JobRoster::dropLeftJobs(std::vector<BatchJob>& jobs) {
    std::map<std::string, Departure> departures;
    std::erase_if(jobs, [&](const BatchJob& job) {
        if (!isLeaving(job)) {
            return false;
        }
        Departure& departure = departures[job.id];
        if (m_departures.contains(job.id) && m_departures.at(job.id).stage == job.stage) {
            departure = m_departures.at(job.id);
        } else {
            departure = {job.stage, steadyClock()};
        }
        if (job.stage == BatchJob::Stage::Ending) {
            const bool haveAllLeft = std::ranges::all_of(std::views::iota(1, m_wishes.settings.nodes + 1),
                                                         [&](int node) { return hasLeft(job, node); });
            departure.isOver = departure.isOver || haveAllLeft || steadyClock() - departure.since > longestDeparture;
        }
        return departure.isOver;
    });
    m_departures = std::move(departures);
}

void JobRoster::planNextSurvey(bool hasSubmitted) {
    if (const Commands todo = commands(); hasSubmitted || todo.needsDryRun || !todo.submissions.empty()) {
        pollSoon();
    }
    m_due = std::min(m_due, m_retryAt.value_or(m_due));
    for (const auto& [job, departure] : m_departures) {
        if (!departure.isOver) {
            m_due = std::min(m_due, m_surveyedAt + std::max(3 * eagerInterval, steadyClock() - departure.since));
        }
    }
}

void JobRoster::noteEnd(int number, const std::string& job) {
    bool isSuperseded = false;
    for (int node = 1; node <= m_wishes.settings.nodes; ++node) {
        const Claim& claim = m_claims[pilotKey(number, node)];
        if (claim.job == job && claim.hasWorked) {
            m_fruitlessJobs = 0;
            m_duds = {};
            // The cluster may have refused only one job too many.
            m_retryAt.reset();
            return;
        }
        isSuperseded = isSuperseded || (!claim.job.empty() && claim.job != job && !m_ended.contains(claim.job));
    }
    // While its folder changes hands, the master cannot tell whether it wants the job.
    const auto unwanted = m_unwantedSince.find(number);
    const bool wasWanted = unwanted == m_unwantedSince.end() || steadyClock() - unwanted->second < 5000;
    if (!isSuperseded && wasWanted && ++m_fruitlessJobs >= mostFruitlessJobs) {
        std::string words;
        logIfFails("Reading a job's log", [&] { words = lastLineOf(readFile(m_folder.log(number))).substr(0, 500); });
        m_duds = {"batch.refused",
                  {{"cause",
                    Message{"batch.duds",
                            {{"count", m_fruitlessJobs}, {"path", m_folder.log(number).string()}, {"words", words}}}}}};
    }
}

bool JobRoster::hasLeft(const BatchJob& job, int node) const {
    const auto claim = m_claims.find(pilotKey(m_folder.numberOf(job), node));
    return claim != m_claims.end() && claim->second.job == job.id && claim->second.hasLeft;
}

bool JobRoster::isLeaving(const BatchJob& job) const {
    return job.stage == BatchJob::Stage::Ending || hasLeft(job, 1);
}

Message JobRoster::problem() const {
    if (m_error || m_duds) {
        return m_error ? m_error : m_duds;
    }
    return m_refusal ? Message{"batch.retrying", {{"cause", m_refusal}}} : Message{};
}

} // namespace thresher
