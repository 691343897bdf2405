#include "agentd/supervisor/recorder.h"

#include "common/clock.h"
#include "common/ring_format.h"

#include <algorithm>

namespace thresher {
namespace {

constexpr Millis patience = 100;
constexpr std::size_t mostGatheredBytes = std::size_t{1} << 19U;
constexpr std::size_t longestLogLine = std::size_t{1} << 16U;
constexpr std::size_t longestLastWords = 400;
/// Lines that come this close together share a time stamp.
constexpr Millis stampResolution = 10;

} // namespace

void Recorder::addMetrics(const std::string& group, const std::vector<std::string>& names, std::int64_t step,
                          Millis time, std::span<const double> values) {
    if (names.empty()) {
        return;
    }
    if (group == ring::progressGroup) {
        m_progress = values.front();
        gathered(0, false);
        return;
    }
    // A series keeps its order: the report joins the newest record that shares a name with it, or starts a new one.
    const auto sharesName = [&](const MetricsRecord& record) {
        return record.group == group && std::ranges::find_first_of(record.names, names) != record.names.end();
    };
    const auto newest = std::find_if(m_metrics.rbegin(), m_metrics.rend(), sharesName);
    if (newest == m_metrics.rend() || newest->names != names) {
        m_metrics.push_back({.group = group, .names = names});
    } else {
        // To the back, so that the last record holds the last reported step.
        std::rotate(newest.base() - 1, newest.base(), m_metrics.end());
    }
    MetricsRecord& record = m_metrics.back();
    record.steps.push_back(step);
    record.times.push_back(time);
    record.values.insert(record.values.end(), values.begin(), values.end());
    gathered(sizeof step + sizeof time + values.size_bytes(), group == validationGroup);
}

void Recorder::addOutput(LogStream stream, std::string_view bytes) {
    Stream& state = m_streams.at(static_cast<std::size_t>(stream));
    for (const char byte : bytes) {
        if (byte == '\n') {
            endLine(stream);
        } else if (byte != '\r') {
            if (state.atCarriageReturn) {
                state.line.clear();
            } else if (state.line.size() >= longestLogLine) {
                endLine(stream);
            }
            state.line += byte;
        }
        state.atCarriageReturn = byte == '\r';
    }
}

void Recorder::endOutput() {
    for (const LogStream stream : {LogStream::Output, LogStream::Error}) {
        if (!m_streams.at(static_cast<std::size_t>(stream)).line.empty()) {
            endLine(stream);
        }
    }
}

void Recorder::write(const Record& record) {
    flush();
    m_journal.append(record);
    m_hasGrown = true;
}

bool Recorder::flushIfDue() {
    if (m_due && *m_due <= steadyClock()) {
        flush();
    }
    return std::exchange(m_hasGrown, false);
}

std::string Recorder::lastWords() const {
    const std::string& error = m_streams[static_cast<std::size_t>(LogStream::Error)].lastLine;
    return error.empty() ? m_streams[static_cast<std::size_t>(LogStream::Output)].lastLine : error;
}

void Recorder::endLine(LogStream stream) {
    Stream& state = m_streams.at(static_cast<std::size_t>(stream));
    if (state.line.find_first_not_of(" \t") != std::string::npos) {
        state.lastLine.assign(state.line, 0, longestLastWords);
    }
    state.line += '\n';
    const Millis now = wallClock();
    if (m_logs.empty() || m_logs.back().stream != stream || now - m_logs.back().time >= stampResolution) {
        m_logs.push_back({.time = now, .stream = stream});
    }
    m_logs.back().text.insert(m_logs.back().text.end(), state.line.begin(), state.line.end());
    gathered(state.line.size(), false);
    state.line.clear();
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
    for (MetricsRecord& record : std::exchange(m_metrics, {})) {
        m_journal.append(std::move(record));
    }
    if (const auto fraction = std::exchange(m_progress, {})) {
        m_journal.append(ProgressRecord{*fraction});
    }
    m_gatheredBytes = 0;
    m_due.reset();
}

} // namespace thresher
