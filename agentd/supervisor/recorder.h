#pragma once

#include "agentd/journal.h"

#include <span>

namespace thresher {

/// Gathers a run's output and reports into few, large journal records. Whatever a decision may hang on is due at once;
/// the rest waits for company.
class Recorder {
public:
    explicit Recorder(const fs::path& journal) : m_journal(journal) {}

    void addMetrics(const std::string& group, const std::vector<std::string>& names, std::int64_t step, Millis time,
                    std::span<const double> values);
    /// Raw output. A carriage return overwrites the line so far, so a progress bar leaves its last state.
    void addOutput(LogStream stream, std::string_view bytes);
    /// Ends lines that have no newline.
    void endOutput();
    /// Writes the record, after all that came before it.
    void write(const Record& record);

    /// On the steady clock: when `flushIfDue` next has work.
    [[nodiscard]] std::optional<Millis> due() const { return m_due; }
    /// Whether the journal has grown since the last call.
    bool flushIfDue();
    /// The last line on standard error, else on standard output: usually the cause of a crash.
    [[nodiscard]] std::string lastWords() const;

private:
    struct Stream {
        std::string line;
        bool atCarriageReturn = false;
        std::string lastLine;
    };

    void endLine(LogStream stream);
    void gathered(std::size_t bytes, bool isUrgent);
    void flush();

    JournalWriter m_journal;
    std::vector<MetricsRecord> m_metrics;
    std::vector<LogRecord> m_logs;
    std::optional<double> m_progress;
    std::array<Stream, 3> m_streams;
    std::size_t m_gatheredBytes = 0;
    std::optional<Millis> m_due;
    bool m_hasGrown = false;
};

} // namespace thresher
