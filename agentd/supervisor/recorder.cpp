#include "agentd/supervisor/recorder.h"

#include "common/base/invariant.h"
#include "common/base/limits.h"
#include "common/messages/wording.h"
#include "common/os/clock.h"

#include <algorithm>

namespace thresher {
namespace {

constexpr Millis patience = 100;
constexpr std::size_t mostGatheredBytes = std::size_t{1} << 19U;
constexpr Millis liveInterval = 500;
constexpr std::size_t mostLastLines = 300;
/// The master trims a log by whole records.
constexpr std::size_t largestLogRecord = std::size_t{1} << 14U;
constexpr std::size_t longestLastWords = 400;
/// Lines that come this close together share a time stamp.
constexpr Millis stampResolution = 10;

} // namespace

void Recorder::addMetrics(const std::string& group, const std::vector<std::string>& names, std::int64_t step,
                          Millis time, std::span<const double> values, bool replaces) {
    invariant(names.size() == values.size(), "a report has a value for each name");
    if (names.empty()) {
        return;
    }
    if (const auto open = openRecordFor(group, names); open == m_metrics.end()) {
        std::vector<std::string> admitted;
        std::vector<double> theirValues;
        for (std::size_t index = 0; index < names.size(); ++index) {
            if (admits(group, names[index])) {
                admitted.push_back(names[index]);
                theirValues.push_back(values[index]);
            }
        }
        if (admitted.size() < names.size()) {
            addMetrics(group, admitted, step, time, theirValues, replaces);
            return;
        }
        beginRecord({.group = group, .names = names, .replaces = replaces});
    } else {
        // To the back, so that the last record holds the last reported step.
        m_metrics.splice(m_metrics.end(), m_metrics, open);
    }
    MetricsRecord& record = m_metrics.back().record;
    if (replaces && !record.steps.empty() && record.steps.back() == step) {
        record.steps.pop_back();
        record.times.pop_back();
        record.values.resize(record.values.size() - values.size());
    }
    record.steps.push_back(step);
    record.times.push_back(time);
    record.values.insert(record.values.end(), values.begin(), values.end());
    gathered(sizeof step + sizeof time + values.size_bytes(), group == validationGroup);
}

/// A series keeps its order: a report may join only the newest record that shares a name with it.
Recorder::MetricsList::iterator Recorder::openRecordFor(const std::string& group,
                                                        const std::vector<std::string>& names) {
    const auto ofGroup = m_lastRecords.find(group);
    if (ofGroup == m_lastRecords.end()) {
        return m_metrics.end();
    }
    const auto last = ofGroup->second.find(names.front());
    const bool fits = last != ofGroup->second.end() && last->second->isOpen && last->second->record.names == names;
    return fits ? last->second : m_metrics.end();
}

void Recorder::beginRecord(MetricsRecord record) {
    const auto added = m_metrics.insert(m_metrics.end(), {std::move(record)});
    auto& ofGroup = m_lastRecords[added->record.group];
    for (const std::string& name : added->record.names) {
        if (auto& last = ofGroup.try_emplace(name, added).first->second; last != added) {
            std::exchange(last, added)->isOpen = false;
        }
    }
}

void Recorder::setProgress(ProgressRecord progress) {
    m_progress = progress;
    gathered(0, false);
}

void Recorder::addOutput(LogStream stream, std::string_view bytes) {
    m_streams.at(static_cast<std::size_t>(stream)).screen.add(bytes, sinkFor(stream));
    m_screensDue = m_screensDue.value_or(steadyClock() + liveInterval);
}

void Recorder::endOutput() {
    for (const LogStream stream : {LogStream::Output, LogStream::Error}) {
        m_streams.at(static_cast<std::size_t>(stream)).screen.end(sinkFor(stream));
    }
    addBacklog(m_throttle.takeBacklog());
}

void Recorder::addAlert(const std::string& text) {
    constexpr std::size_t longest = 1000;
    // Masked first, since a secret that is cut in two would not be found.
    const AlertRecord alert{m_secrets.masked(text).substr(0, longest)};
    if (std::ssize(m_alerts) < AlertRecord::mostShown && m_alerts.insert(alert.text).second) {
        write(alert);
    } else {
        // It cannot become a warning, so it is a line of the log like any other, and under the same limit.
        addToLog(LogStream::System, std::string(ownLineMark) + wording(alert.message()));
        m_screensDue = m_screensDue.value_or(steadyClock() + liveInterval);
    }
}

void Recorder::write(Record record) {
    flush();
    // Metadata enters the database, and with it backups and exports.
    if (auto* metadata = std::get_if<MetadataRecord>(&record)) {
        metadata->json = m_secrets.maskedJsonText(metadata->json);
    } else if (auto* checkpoint = std::get_if<CheckpointRecord>(&record)) {
        checkpoint->metadata = m_secrets.maskedJsonText(checkpoint->metadata);
    }
    m_journal.append(record);
    m_hasGrown = true;
}

bool Recorder::flushIfDue() {
    if (m_screensDue && *m_screensDue <= steadyClock()) {
        tendScreens();
    }
    if (m_due && *m_due <= steadyClock()) {
        flush();
    }
    return std::exchange(m_hasGrown, false);
}

std::string Recorder::lastWords() const {
    const std::string& error = m_streams[static_cast<std::size_t>(LogStream::Error)].lastLine;
    return error.empty() ? m_streams[static_cast<std::size_t>(LogStream::Output)].lastLine : error;
}

bool Recorder::admits(const std::string& group, const std::string& name) {
    Message refusal;
    if (std::max(group.size(), name.size()) > longestMetricName) {
        refusal = {"limit.metric_name", {{"name", name.substr(0, 40)}, {"limit", longestMetricName}}};
    } else if (m_series.size() < mostMetricNames) {
        m_series.emplace(group, name);
    } else if (!m_series.contains({group, name})) {
        refusal = {"limit.metric_names", {{"name", name}, {"limit", mostMetricNames}}};
    }
    if (refusal && m_passedLimits.insert(refusal.code).second) {
        write(WarningRecord{wallClock(), refusal});
    }
    return !refusal;
}

Screen::Sink Recorder::sinkFor(LogStream stream) {
    return [this, stream](const std::string& line) { addLine(stream, m_secrets.masked(line)); };
}

void Recorder::addLine(LogStream stream, const std::string& line) {
    // Apptainer says the latter after the command has ended, so it is never the cause.
    if (line.find_first_not_of(" \t") != std::string::npos && !line.ends_with("Cleaning up image...")) {
        m_lastLines.push_back(
            m_streams.at(static_cast<std::size_t>(stream)).lastLine.assign(line, 0, longestLastWords));
        if (m_lastLines.size() > mostLastLines) {
            m_lastLines.pop_front();
        }
    }
    addToLog(stream, line);
}

void Recorder::addToLog(LogStream stream, const std::string& line) {
    const Millis now = wallClock();
    if (!m_throttle.admit(stream, now, line)) {
        return;
    }
    if (m_logs.empty() || m_logs.back().stream != stream || now - m_logs.back().time >= stampResolution ||
        m_logs.back().text.size() >= largestLogRecord) {
        m_logs.push_back({.time = now, .stream = stream});
    }
    m_logs.back().text.insert(m_logs.back().text.end(), line.begin(), line.end());
    m_logs.back().text.push_back('\n');
    gathered(line.size() + 1, false);
}

void Recorder::addBacklog(LogThrottle::Backlog backlog) {
    if (backlog.dropped > 0) {
        write(NoteRecord{backlog.lines.front().time, {"log.flooded", {{"size", sizeText(backlog.dropped)}}}});
    }
    for (LogRecord& lines : backlog.lines) {
        gathered(m_logs.emplace_back(std::move(lines)).text.size(), false);
    }
}

void Recorder::tendScreens() {
    bool isUnsettled = false;
    for (const LogStream stream : {LogStream::Output, LogStream::Error}) {
        Screen& screen = m_streams.at(static_cast<std::size_t>(stream)).screen;
        screen.settle(sinkFor(stream));
        isUnsettled = isUnsettled || screen.hasRowsToSettle();
    }
    addBacklog(m_throttle.takeIfDue(wallClock()));
    std::string lines = liveLines();
    if (lines != m_liveLines && steadyClock() < m_nextLiveLines) {
        isUnsettled = true;
    } else if (lines != m_liveLines) {
        m_liveLines = std::move(lines);
        write(LiveLinesRecord{Bytes(m_liveLines)});
        m_nextLiveLines = steadyClock() + m_throttle.timeFor(std::ssize(m_liveLines));
    }
    m_screensDue = isUnsettled || m_throttle.isHolding() ? std::optional(steadyClock() + liveInterval) : std::nullopt;
}

std::string Recorder::liveLines() const {
    return std::string(m_throttle.newest()) +
           m_secrets.masked(m_streams[0].screen.liveLines() + m_streams[1].screen.liveLines());
}

void Recorder::gathered(std::size_t bytes, bool isUrgent) {
    if (isUrgent) {
        m_due = 0;
    } else if (!m_due) {
        m_due = steadyClock() + patience;
    }
    m_gatheredBytes += bytes;
    if (m_gatheredBytes >= mostGatheredBytes) {
        flush();
    }
}

void Recorder::flush() {
    m_hasGrown = m_hasGrown || m_due.has_value();
    for (LogRecord& record : std::exchange(m_logs, {})) {
        m_journal.append(std::move(record));
    }
    // At once, or a bar that has just become a line would show twice.
    if (!m_liveLines.empty() && liveLines().empty()) {
        m_liveLines.clear();
        m_journal.append(LiveLinesRecord{});
    }
    m_lastRecords.clear();
    for (GatheredMetrics& metrics : std::exchange(m_metrics, {})) {
        m_journal.append(std::move(metrics.record));
    }
    if (const auto progress = std::exchange(m_progress, {})) {
        m_journal.append(*progress);
    }
    m_gatheredBytes = 0;
    m_due.reset();
}

} // namespace thresher
