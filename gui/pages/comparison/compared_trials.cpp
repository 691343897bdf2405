#include "gui/pages/comparison/compared_trials.h"

#include "gui/look/display.h"
#include "gui/look/trial_colours.h"

#include <QWidget>

#include <ranges>

namespace thresher::gui {
namespace {

/// A mere number gets its experiment's name, where there are several.
void nameComparedTrials(std::vector<ComparedTrial>& trials) {
    std::set<std::string> experiments;
    std::ranges::for_each(trials, [&](const ComparedTrial& one) { experiments.insert(one.experiment.name); });
    for (ComparedTrial& one : trials) {
        const QString own = textOf(one.trial.marks.name).simplified();
        const QString place = experiments.size() > 1 ? " · " + textOf(one.experiment.name).simplified() : QString();
        one.name = own.isEmpty() ? nameText(one.trial.id) + place : own + " (" + idText(one.trial.id) + ")";
    }
}

} // namespace

ComparedTrials::ComparedTrials(AppContext& app, QWidget* page)
    : QObject(page), m_app(app), m_refresher(new Refresher(app.session(), page, 300, [this] { load(); })) {
    connect(&app, &AppContext::comparedChanged, m_refresher, &Refresher::markStale);
    connect(&app, &AppContext::experimentsChanged, this, [this] {
        m_stale.insert(m_app.comparison().missing().begin(), m_app.comparison().missing().end());
        m_refresher->markStale();
    });
    connect(&app, &AppContext::masterReplaced, this, [this] {
        m_views.clear();
        m_refresher->restart();
    });
    connect(&app.session(), &Session::attached, this, &ComparedTrials::reloadAll);
    connect(m_refresher, &Refresher::failed, this,
            [this] { std::ranges::copy(std::views::keys(m_views), std::inserter(m_stale, m_stale.end())); });
    connect(&app.session(), &Session::changed, this, [this](const api::Changes& changes) {
        for (const api::TrialView& trial : changes.trials) {
            if (std::ranges::count(m_app.comparison().members(), trial.id, &Comparison::Member::trial) > 0) {
                m_stale.insert(trial.id);
                m_refresher->markStale();
            }
        }
    });
}

void ComparedTrials::reloadAll() {
    std::ranges::copy(std::views::keys(m_views), std::inserter(m_stale, m_stale.end()));
    m_refresher->markStale();
}

void ComparedTrials::load() {
    using Views = decltype(m_views);
    Views wanted;
    Views kept;
    for (const Comparison::Member& member : m_app.comparison().members()) {
        if (!m_views.contains(member.trial) || m_stale.contains(member.trial)) {
            wanted.try_emplace(member.trial);
        }
        kept.insert(m_views.extract(member.trial));
    }
    m_views = std::move(kept);
    m_stale.clear();
    const auto fetch = [wanted](Client& client) {
        Views views = wanted;
        for (auto& entry : views) {
            const Message error = errorOf([&] { entry.second = client.call(api::GetTrial{entry.first}).trial; });
            if (error && error.code != "trial.unknown") {
                throw Failure(error, false);
            }
        }
        return views;
    };
    m_refresher->fetch(fetch, [this](Views views) {
        views.merge(m_views);
        m_views = std::move(views);
        rebuild();
    });
}

void ComparedTrials::rebuild() {
    Comparison& comparison = m_app.comparison();
    std::vector<ComparedTrial> trials;
    std::set<TrialId> missing;
    for (const Comparison::Member& member : comparison.members()) {
        const auto view = m_views.find(member.trial);
        if (view == m_views.end() || !m_app.isAttached()) {
            continue;
        }
        if (const auto* experiment = view->second ? m_app.experiments().find(view->second->experiment) : nullptr) {
            trials.push_back({*view->second, *experiment, {}, colourOfCategory(member.colour)});
        } else {
            missing.insert(member.trial);
        }
    }
    nameComparedTrials(trials);
    m_groups = ComparedGroups(trials, comparison).groups();
    for (ComparedTrial& one : trials) {
        const auto group = std::ranges::find_if(
            m_groups, [&](const TrialGroup& own) { return std::ranges::binary_search(own.trials, one.trial.id); });
        one.colour = group == m_groups.end() ? one.colour : group->colour;
    }
    const auto looks = [](const ComparedTrial& one) { return std::tie(one.trial.id, one.name, one.colour); };
    const bool areOthers = !std::ranges::equal(trials, m_trials, {}, looks, looks);
    m_trials = std::move(trials);
    comparison.setMissing(std::move(missing));
    if (areOthers) {
        Q_EMIT namesChanged();
    }
    Q_EMIT changed();
}

} // namespace thresher::gui
