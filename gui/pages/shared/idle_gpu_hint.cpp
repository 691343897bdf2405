#include "gui/pages/shared/idle_gpu_hint.h"

#include "gui/look/display.h"

#include <ranges>

namespace thresher::gui {
namespace {

constexpr std::int64_t secondsOfStartUp = 60;
constexpr int fewestGpuSamples = 6;
constexpr int secondsOfGpuUse = 1800;
constexpr std::size_t mostWatchedTrials = 8;
constexpr double idleGpuPercent = 30;

SeriesName gpuSeries() {
    return {machineGroup, "gpu_percent"};
}

} // namespace

std::optional<double> warmGpuPercent(const Points& points) {
    double sum = 0;
    int count = 0;
    std::int64_t runStart = 0;
    for (std::size_t at = 0; at < points.size(); ++at) {
        // Steps are the seconds for which the trial has run, so between two runs the clock gets ahead of them.
        if (at == 0 || points[at].time - points[at - 1].time > 1000 * (points[at].step - points[at - 1].step + 1)) {
            runStart = points[at].step;
        }
        if (points[at].step - runStart >= secondsOfStartUp && std::isfinite(points[at].value)) {
            sum += points[at].value;
            ++count;
        }
    }
    return count >= fewestGpuSamples ? std::optional(sum / count) : std::nullopt;
}

IdleGpuHint::IdleGpuHint(AppContext& app, QWidget* page, Subject subject)
    : m_app(app), m_subject(subject), m_refresher(new Refresher(app.session(), page, 5000, [this] { load(); })) {}

void IdleGpuHint::setTrials(const std::vector<const api::TrialView*>& trials) {
    const SeriesName series = gpuSeries();
    std::vector<std::tuple<Millis, TrialId, std::int64_t>> measured;
    for (const api::TrialView* trial : trials) {
        if (const MetricSummary* use = summaryIn(trial->summary, series);
            use != nullptr && use->lastStep > secondsOfStartUp) {
            measured.emplace_back(use->lastTime, trial->id, use->lastStep);
        }
    }
    std::ranges::sort(measured, std::greater{});
    std::map<TrialId, std::int64_t> watched;
    for (const auto& [time, trial, second] : measured | std::views::take(mostWatchedTrials)) {
        watched[trial] = second;
    }
    if (watched == m_watched) {
        return;
    }
    const bool areOthers =
        std::ranges::none_of(watched, [&](const auto& one) { return m_watched.contains(one.first); });
    m_watched = std::move(watched);
    if (areOthers) {
        showUse({});
        m_refresher->restart();
    } else {
        m_refresher->markStale();
    }
}

void IdleGpuHint::load() {
    if (m_watched.empty()) {
        return;
    }
    const auto measure = [watched = m_watched](Client& client) {
        std::map<TrialId, double> percents;
        for (const auto& [trial, last] : watched) {
            // With a column for each second, no point is left out.
            const api::Curves use = client.call(api::GetCurves{.trials = {trial},
                                                               .series = gpuSeries(),
                                                               .range = StepRange{last - secondsOfGpuUse, last},
                                                               .width = secondsOfGpuUse});
            if (const auto percent = use.curves.empty() ? std::nullopt : warmGpuPercent(use.curves.front().points)) {
                percents[trial] = *percent;
            }
        }
        return percents;
    };
    m_refresher->fetch(measure, std::bind_front(&IdleGpuHint::showUse, this));
}

void IdleGpuHint::showUse(const std::map<TrialId, double>& percents) {
    const auto idle = std::ranges::count_if(percents, [](const auto& one) { return one.second < idleGpuPercent; });
    if (idle == 0) {
        setNotice({}, Tone::Warning);
        return;
    }
    // The text has no figure that moves with each point, or it would come back after it was dismissed.
    const QString limit = percentText(idleGpuPercent / 100);
    const QString advice = tr("Slow loading of data, or small batches, are the usual causes.");
    if (m_subject == Subject::Trial) {
        setNotice(tr("This trial leaves its GPU mostly idle: under %1 busy on average.").arg(limit) + ' ' + advice,
                  Tone::Warning);
        return;
    }
    const TrialId idlest = std::ranges::min_element(percents, {}, [](const auto& one) { return one.second; })->first;
    setNotice(
        tr("%n recent trial(s) left the GPU mostly idle: under %1 busy on average.", nullptr, static_cast<int>(idle))
                .arg(limit) +
            ' ' + advice,
        Tone::Warning, tr("Show the idlest"), [this, idlest] { Q_EMIT m_app.trialWanted(idlest); });
}

} // namespace thresher::gui
