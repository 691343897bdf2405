#pragma once

#include "common/messages/wording.h"
#include "common/series/point.h"
#include "common/wire/records.h"

/// Metrics and logs, as clients read them.
namespace thresher {

struct SeriesName {
    std::string group;
    std::string name;
    auto operator<=>(const SeriesName&) const = default;
    THRESHER_FIELDS(SeriesName, group, name)
};

/// The script's lines, or a note of the master's.
struct LogChunk {
    std::int64_t id = 0;
    Millis time = 0;
    LogStream stream = LogStream::Output;
    Bytes lines;
    Message note;

    [[nodiscard]] std::string text(const Translator& translate = {}) const {
        return note ? std::string(ownLineMark) + wording(note, translate) + "\n" : std::string(lines.view());
    }
    THRESHER_FIELDS(LogChunk, id, time, stream, lines, note)
};

/// A series reduced for a chart.
struct Curve {
    TrialId trial{};
    Points points;
    /// What a resumed run has reported anew, or abandoned: a piece for each earlier run.
    std::vector<Points> superseded;
    /// Where smoothing was asked for.
    Points smoothed;
    /// The first step of each run that followed a failure.
    std::vector<std::int64_t> restarts;
    /// Names each damaged block whose points are missing.
    std::vector<Message> losses;
    /// Where a ruler was given: each of the steps above, rising, with its place for a value. NaN is no place.
    Points places;
    THRESHER_FIELDS(Curve, trial, points, superseded, smoothed, restarts, losses, places)
};

/// A group of curves reduced for a chart: the parts of their `Middle`.
struct Band {
    Points median;
    Points lower;
    Points upper;
    Points count;
    std::vector<Message> losses;
    /// As a curve's. The steps then only number the places.
    Points places;
    THRESHER_FIELDS(Band, median, lower, upper, count, losses, places)
};

} // namespace thresher
