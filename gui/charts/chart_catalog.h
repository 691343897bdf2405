#pragma once

#include "gui/client/client.h"

#include <QStringList>

namespace thresher::gui {

/// One metric, or the validation and training of one quantity.
struct ChartSpec {
    /// The first is solid, and the second dashed.
    std::vector<SeriesName> series;
    QString title;
    /// Tell two series apart.
    QStringList lineNames;

    /// It stays the same when training is added.
    [[nodiscard]] std::string key() const { return series.front().group + "/" + series.front().name; }
    /// Whether each of the words is in one of its names.
    [[nodiscard]] bool matches(const QStringList& words) const;
    bool operator==(const ChartSpec&) const = default;
};

struct ChartSection {
    /// The metrics' prefix with its slash, or their group; empty for plain names.
    std::string key;
    std::vector<ChartSpec> charts;

    [[nodiscard]] QString title() const;
    bool operator==(const ChartSection&) const = default;
};

/// A chart for every series. The objective comes first, even while nothing has reported it, and the machine last.
std::vector<ChartSection> catalogOf(std::set<SeriesName> series, const std::string& objective, bool pairs);

std::set<SeriesName> seriesIn(Client& client, const std::vector<api::ListSeries>& lists);

} // namespace thresher::gui
