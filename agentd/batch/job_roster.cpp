#include "agentd/batch/job_roster.h"

#include "common/os/clock.h"
#include "common/os/log.h"

#include <algorithm>

namespace thresher {
namespace {

/// Each look costs the cluster's controller a request.
constexpr Millis usualInterval = 20'000;
constexpr Millis eagerInterval = 1000;
constexpr int mostFruitlessJobs = 3;

/// A job that waits in the queue has its place there to lose, so it is not replaced for less.
bool asksForTheSame(BatchSettings one, const BatchSettings& other) {
    std::tie(one.mostJobs, one.idleSeconds, one.saveSeconds) =
        std::tie(other.mostJobs, other.idleSeconds, other.saveSeconds);
    return one == other;
}

} // namespace

void JobRoster::want(const wire::WantJobs& wishes) {
    if (wishes.settings != m_wishes.settings || wishes.attempt != m_wishes.attempt) {
        ++m_round;
        m_refusal = {};
        m_fruitlessJobs = 0;
        m_hasPassedDryRun = false;
        m_reported.reset();
    }
    for (const BatchJob& job : asksForTheSame(wishes.settings, m_wishes.settings) ? std::vector<BatchJob>() : m_jobs) {
        m_outdated.insert(job.id);
    }
    std::erase_if(m_unwantedSince, [&](const auto& entry) { return wishes.wanted.contains(entry.first); });
    m_wishes = wishes;
    if (!m_hasPassedDryRun || !commands().submissions.empty()) {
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
    if (!m_hasPassedDryRun && !m_error) {
        return std::nullopt;
    }
    wire::JobsReport report{.problem = m_error ? m_error : m_refusal};
    for (const BatchJob& job : m_jobs) {
        if (const auto [entry, isNew] = report.jobs.try_emplace(m_folder.numberOf(job), job);
            !isNew && (isLeaving(entry->second) || (job.stage == BatchJob::Stage::Running && !isLeaving(job)))) {
            entry->second = job;
        }
    }
    return std::exchange(m_reported, report) != report ? m_reported : std::nullopt;
}

void JobRoster::cancelAll() const {
    const auto system = BatchSystem::named(m_wishes.settings.system);
    for (int round = 0; round < 10; ++round, std::this_thread::sleep_for(std::chrono::seconds(1))) {
        std::vector<BatchJob> jobs = system->list();
        std::erase_if(jobs, [&](const BatchJob& job) { return m_folder.numberOf(job) == 0; });
        if (jobs.empty()) {
            return;
        }
        for (const BatchJob& job : jobs) {
            logIfFails("Canceling job " + job.id, [&] { system->cancel(job.id, false); });
        }
    }
    fail("batch.jobs_remain");
}

JobRoster::Survey JobRoster::survey(const JobsFolder& folder, const wire::WantJobs& wishes, const Commands& commands) {
    Survey done;
    done.error = errorOf([&] {
        const auto system = BatchSystem::named(wishes.settings.system);
        for (const std::string& job : commands.cancellations) {
            logIfFails("Canceling job " + job, [&] { system->cancel(job, true); });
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
    Commands todo{.needsDryRun = !m_hasPassedDryRun};
    std::set<int> lacking = m_hasSurveyed && !m_error && !m_refusal ? m_wishes.wanted : std::set<int>();
    for (const BatchJob& job : m_jobs) {
        const int number = m_folder.numberOf(job);
        const auto since = m_unwantedSince.find(number);
        // Not at once: its place in the queue is worth more than a lull between two rungs.
        const bool isSurplus =
            since != m_unwantedSince.end() && steadyClock() - since->second >= 1000 * m_wishes.settings.idleSeconds;
        if (job.stage == BatchJob::Stage::Pending && (isSurplus || m_outdated.contains(job.id))) {
            todo.cancellations.push_back(job.id);
        }
        lacking.erase(number);
    }
    todo.submissions.assign(lacking.begin(), lacking.end());
    return todo;
}

void JobRoster::onSurvey(Survey survey) {
    m_isAsking = false;
    // What sbatch says while the controller is down is no verdict on the job.
    if (m_error = survey.error; m_error) {
        return;
    }
    if (survey.round == m_round) {
        m_hasPassedDryRun = true;
        m_refusal = survey.refusal ? Message{"batch.refused", {{"cause", survey.refusal}}} : m_refusal;
    }
    m_hasSurveyed = true;
    m_claims = std::move(survey.claims);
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
    if (!m_hasPassedDryRun || !survey.submitted.empty() || !commands().submissions.empty()) {
        pollSoon();
    } else if (std::ranges::any_of(m_jobs, std::bind_front(&JobRoster::isLeaving, this))) {
        m_due = std::min(m_due, m_surveyedAt + (3 * eagerInterval));
    }
}

void JobRoster::noteEnd(int number, const std::string& job) {
    bool isSuperseded = false;
    for (int node = 1; node <= m_wishes.settings.nodes; ++node) {
        const Claim& claim = m_claims[pilotKey(number, node)];
        if (claim.job == job && claim.hasWorked) {
            m_fruitlessJobs = 0;
            // The cluster may have refused only one job too many.
            m_refusal = {};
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
        m_refusal = {
            "batch.refused",
            {{"cause",
              Message{"batch.duds",
                      {{"count", m_fruitlessJobs}, {"path", m_folder.log(number).string()}, {"words", words}}}}}};
    }
}

bool JobRoster::isLeaving(const BatchJob& job) const {
    const auto claim = m_claims.find(pilotKey(m_folder.numberOf(job), 1));
    return job.stage == BatchJob::Stage::Ending ||
           (claim != m_claims.end() && claim->second.job == job.id && claim->second.hasLeft);
}

} // namespace thresher
