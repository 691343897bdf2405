#pragma once

#include "gui/pages/media/content.h"
#include "gui/session/refresher.h"

#include <QColor>

namespace thresher::gui {

struct MediaSource {
    TrialId trial{};
    QString name;
    QColor colour;
    /// For its tooltip.
    QString details;
    bool operator==(const MediaSource&) const = default;
};

struct MediaName {
    MediaKind kind = MediaKind::Image;
    std::string name;
    auto operator<=>(const MediaName&) const = default;
};

/// What one trial has reported under one name, by step. No step is empty.
using MediaTrack = std::map<std::int64_t, std::vector<api::MediaView>>;

/// What a track shows at a step: the last up to it, or else its first.
MediaTrack::const_iterator shownAt(const MediaTrack& track, std::int64_t step);
/// Nothing for audio and video, which the window does not play.
std::optional<ContentRequest> requestFor(const api::MediaView& media, int side);

/// The lists of some trials' media, which follow the trials while `view` is on screen.
class MediaCatalogue : public QObject {
    Q_OBJECT

public:
    MediaCatalogue(Session& session, QWidget* view);

    void setTrials(const std::vector<TrialId>& trials);
    [[nodiscard]] bool isListed(TrialId trial) const { return m_tracks.contains(trial); }
    [[nodiscard]] bool isComplete() const { return m_tracks.size() == m_trials.size(); }
    [[nodiscard]] std::set<MediaName> names() const;
    /// Of all the trials, rising.
    [[nodiscard]] std::vector<std::int64_t> stepsOf(const MediaName& name) const;
    /// Null if the trial has nothing of that name. Valid until the next change.
    [[nodiscard]] const MediaTrack* trackOf(TrialId trial, const MediaName& name) const;
    [[nodiscard]] Refresher* refresher() const { return m_refresher; }

Q_SIGNALS:
    void changed();

private:
    using Tracks = std::map<TrialId, std::map<MediaName, MediaTrack>>;

    void load();

    std::set<TrialId> m_trials;
    Tracks m_tracks;
    std::set<TrialId> m_stale;
    /// Those of a load that has not ended well.
    std::set<TrialId> m_asked;
    Refresher* m_refresher;
};

} // namespace thresher::gui
