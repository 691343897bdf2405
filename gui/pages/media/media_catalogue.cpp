#include "gui/pages/media/media_catalogue.h"

#include <QWidget>

#include <ranges>

namespace thresher::gui {

MediaTrack::const_iterator shownAt(const MediaTrack& track, std::int64_t step) {
    const auto later = track.upper_bound(step);
    return later == track.begin() ? later : std::prev(later);
}

std::optional<ContentRequest> requestFor(const api::MediaView& media, int side) {
    using enum ContentRequest::Format;
    const MediaItem& item = media.item;
    const ManifestEntry file{item.file, item.size, item.sha256};
    switch (item.kind) {
    case MediaKind::Image:
        return ContentRequest{media.uuid, file, Image, side};
    case MediaKind::Histogram:
        return ContentRequest{media.uuid, file, Histogram};
    case MediaKind::Table:
        return ContentRequest{media.uuid, file, Table};
    case MediaKind::Text:
        return ContentRequest{media.uuid, file, Text};
    default:
        return std::nullopt;
    }
}

MediaCatalogue::MediaCatalogue(Session& session, QWidget* view)
    : QObject(view), m_refresher(new Refresher(session, view, 2000, [this] { load(); })) {
    connect(&session, &Session::attached, this, [this] { m_stale = m_trials; });
    connect(&session, &Session::changed, this, [this](const api::Changes& changes) {
        for (const api::TrialView& trial : changes.trials) {
            if (m_trials.contains(trial.id)) {
                m_stale.insert(trial.id);
                m_refresher->markStale();
            }
        }
    });
}

void MediaCatalogue::setTrials(const std::vector<TrialId>& trials) {
    std::set<TrialId> wanted(trials.begin(), trials.end());
    if (wanted != m_trials) {
        m_trials = std::move(wanted);
        std::erase_if(m_tracks, [&](const auto& entry) { return !m_trials.contains(entry.first); });
        m_refresher->restart();
    }
}

std::set<MediaName> MediaCatalogue::names() const {
    std::set<MediaName> all;
    for (const auto& [trial, tracks] : m_tracks) {
        std::ranges::copy(std::views::keys(tracks), std::inserter(all, all.end()));
    }
    return all;
}

std::vector<std::int64_t> MediaCatalogue::stepsOf(const MediaName& name) const {
    std::set<std::int64_t> steps;
    for (const TrialId trial : m_trials) {
        if (const MediaTrack* track = trackOf(trial, name)) {
            std::ranges::copy(std::views::keys(*track), std::inserter(steps, steps.end()));
        }
    }
    return {steps.begin(), steps.end()};
}

const MediaTrack* MediaCatalogue::trackOf(TrialId trial, const MediaName& name) const {
    const auto tracks = m_tracks.find(trial);
    return tracks != m_tracks.end() && tracks->second.contains(name) ? &tracks->second.at(name) : nullptr;
}

void MediaCatalogue::load() {
    m_asked.merge(std::exchange(m_stale, {}));
    std::erase_if(m_asked, [&](TrialId trial) { return !m_trials.contains(trial); });
    std::ranges::copy_if(m_trials, std::inserter(m_asked, m_asked.end()),
                         [&](TrialId trial) { return !isListed(trial); });
    const auto list = [trials = m_asked](Client& client) {
        Tracks tracks;
        for (const TrialId trial : trials) {
            auto& own = tracks[trial];
            for (api::MediaView& media : client.call(api::ListMedia{trial}).media) {
                auto& batch = own[{media.item.kind, media.item.name}][media.item.step];
                batch.push_back(std::move(media));
            }
        }
        return tracks;
    };
    m_refresher->fetch(list, [this](Tracks listed) {
        m_asked.clear();
        // A merge leaves alone the trials that have a new list.
        listed.merge(m_tracks);
        m_tracks = std::move(listed);
        Q_EMIT changed();
    });
}

} // namespace thresher::gui
