#pragma once

#include "agentd/storage/journal.h"
#include "agentd/supervisor/log_throttle.h"
#include "agentd/supervisor/screen.h"
#include "common/config/secrets.h"

#include <list>
#include <span>
#include <unordered_map>

namespace thresher {

/// Gathers a run's output and reports into few, large journal records. Whatever a decision may hang on is due at once;
/// the rest waits for company.
class Recorder {
public:
    explicit Recorder(const fs::path& journal, std::int64_t logLimit = 0, Secrets secrets = {})
        : m_journal(journal), m_throttle(logLimit), m_secrets(std::move(secrets)) {}

    /// `replaces` is as in MetricsRecord.
    void addMetrics(const std::string& group, const std::vector<std::string>& names, std::int64_t step, Millis time,
                    std::span<const double> values, bool replaces = false);
    /// Only the newest that is gathered gets written.
    void setProgress(ProgressRecord progress);
    /// Raw output, as for a terminal.
    void addOutput(LogStream stream, std::string_view bytes);
    /// The script's own warning, which is masked like its output.
    void addAlert(const std::string& text);
    /// Ends lines that have no newline, and writes those that were held back.
    void endOutput();
    /// Writes the record, after all that came before it.
    void write(Record record);

    /// On the steady clock: when `flushIfDue` next has work.
    [[nodiscard]] std::optional<Millis> due() const { return m_due ? m_due : m_screensDue; }
    /// Whether the journal has grown since the last call.
    bool flushIfDue();
    /// The last line on standard error, else on standard output: usually the cause of a crash.
    [[nodiscard]] std::string lastWords() const;
    /// The last lines of both, oldest first.
    [[nodiscard]] const std::deque<std::string>& lastLines() const { return m_lastLines; }

private:
    struct Stream {
        Screen screen;
        std::string lastLine;
    };

    struct GatheredMetrics {
        MetricsRecord record;
        /// No later record has any of its series, so more rows may join it.
        bool isOpen = true;
    };
    using MetricsList = std::list<GatheredMetrics>;

    /// The record that a report with exactly these names may join; the list's end if there is none.
    MetricsList::iterator openRecordFor(const std::string& group, const std::vector<std::string>& names);
    void beginRecord(MetricsRecord record);
    /// False for a name beyond the limits, which is noted once.
    bool admits(const std::string& group, const std::string& name);
    Screen::Sink sinkFor(LogStream stream);
    void addLine(LogStream stream, const std::string& line);
    void addToLog(LogStream stream, const std::string& line);
    void addBacklog(LogThrottle::Backlog backlog);
    void tendScreens();
    [[nodiscard]] std::string liveLines() const;
    void gathered(std::size_t bytes, bool isUrgent);
    void flush();

    JournalWriter m_journal;
    MetricsList m_metrics;
    /// By group and name: the last of `m_metrics` that has that series.
    std::map<std::string, std::unordered_map<std::string, MetricsList::iterator>> m_lastRecords;
    std::vector<LogRecord> m_logs;
    std::optional<ProgressRecord> m_progress;
    std::array<Stream, 3> m_streams;
    std::deque<std::string> m_lastLines;
    LogThrottle m_throttle;
    Secrets m_secrets;
    std::set<std::pair<std::string, std::string>> m_series;
    std::set<std::string> m_passedLimits;
    /// Those that were written as records of their own.
    std::set<std::string> m_alerts;
    /// As the journal last had them.
    std::string m_liveLines;
    /// On the steady clock. A screen full of bars is written no faster than a flood of lines.
    Millis m_nextLiveLines = 0;
    std::optional<Millis> m_screensDue;
    std::size_t m_gatheredBytes = 0;
    std::optional<Millis> m_due;
    bool m_hasGrown = false;
};

} // namespace thresher
