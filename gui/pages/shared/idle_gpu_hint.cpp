#include "gui/pages/shared/idle_gpu_hint.h"

#include "gui/look/display.h"

#include <ranges>

namespace thresher::gui {
namespace {

constexpr std::int64_t secondsOfStartUp = 60;
constexpr int fewestGpuSamples = 6;
constexpr int secondsOfGpuUse = 1800;
constexpr std::size_t mostWatchedTrials = 8;
constexpr const char* gpuHintKey = "gpu_hint.dismissed";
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

IdleGpuHint::IdleGpuHint(AppContext& app, ViewState& view, QWidget* page, Subject subject)
    : m_app(app), m_view(view), m_subject(subject),
      m_refresher(new Refresher(app.session(), page, 5000, [this] { load(); })) {
    connect(this, &NoticeBar::dismissed, this, [this] { m_view.set(gpuHintKey, true); });
    connect(&view, &ViewState::replaced, this, &IdleGpuHint::showUse);
}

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
        m_percents.clear();
        showUse();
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
    m_refresher->fetch(measure, [this](std::map<TrialId, double> percents) {
        m_percents = std::move(percents);
        showUse();
    });
}

void IdleGpuHint::showUse() {
    const auto idle = std::ranges::count_if(m_percents, [](const auto& one) { return one.second < idleGpuPercent; });
    if (idle == 0 || m_view.get<bool>(gpuHintKey)) {
        setNotice({}, Tone::Warning);
        return;
    }
    const QString limit = percentText(idleGpuPercent / 100);
    const QString advice = tr("Slow loading of data, or small batches, are the usual causes.");
    if (m_subject == Subject::Trial) {
        setNotice(tr("This trial leaves its GPU mostly idle: under %1 busy on average.").arg(limit) + ' ' + advice,
                  Tone::Warning);
        return;
    }
    const TrialId idlest = std::ranges::min_element(m_percents, {}, [](const auto& one) { return one.second; })->first;
    setNotice(
        tr("%n recent trial(s) left the GPU mostly idle: under %1 busy on average.", nullptr, static_cast<int>(idle))
                .arg(limit) +
            ' ' + advice,
        Tone::Warning, tr("Show the idlest"), [this, idlest] { Q_EMIT m_app.trialWanted(idlest); });
}

} // namespace thresher::gui
