#include "gui/pages/trial/log_lines.h"

#include "gui/look/display.h"

#include <QCoreApplication>
#include <QRegularExpression>

#include <span>

namespace thresher::gui {
namespace {

struct LogLines {
    Q_DECLARE_TR_FUNCTIONS(LogLines)
};

/// More at once would hold up the window.
constexpr std::int64_t mostNewLines = 2000;
constexpr qsizetype longestLine = 2000;

LogLine::Kind kindOfNote(const Message& note) {
    static const std::set<std::string> failures{"run.cannot_execute",   "run.disk_full",    "run.exited",
                                                "run.killed_by_kernel", "run.lacks_module", "run.out_of_memory",
                                                "run.signalled",        "run.stalled"};
    if (note.code.starts_with("run.started")) {
        return LogLine::Kind::RunStart;
    }
    return failures.contains(note.code) ? LogLine::Kind::RunFailure : LogLine::Kind::Note;
}

/// By its words, and not by its stream: progress bars and Python's logging write to stderr too. A metric that is called
/// "error" is no error.
LogLine::Kind kindOfScriptLine(const QString& line) {
    static const QRegularExpression error(
        R"(^Traceback \(most|\b[A-Z]\w*(Error|Exception)(:|$)|\b(ERROR|FATAL|CRITICAL)\b(?!\s*[:=]\s*[-\d.]+(\s|,|$))|)"
        R"((^|: )(fatal )?[Ee]rror: \D|Segmentation fault|terminate called)");
    static const QRegularExpression warning(R"(\b\w*Warning:|\bWARN(ING)?\b|(^|: )warning: )");
    if (line.startsWith(QLatin1StringView(ownLineMark))) {
        return LogLine::Kind::Note;
    }
    if (line.contains(error)) {
        return LogLine::Kind::Error;
    }
    return line.contains(warning) ? LogLine::Kind::Warning : LogLine::Kind::Plain;
}

/// Why a run has failed, without the numbers, which differ from run to run. Empty if it has not failed.
QString failureOf(std::span<const LogLine> run) {
    static const QRegularExpression number(R"(\d+)");
    const auto failure = std::ranges::find(run, LogLine::Kind::RunFailure, &LogLine::kind);
    return failure == run.end() ? QString() : QString(failure->text).remove(number);
}

} // namespace

NewLogLines readLog(Client& client, TrialId trial, std::int64_t after, const QString& search) {
    NewLogLines found{.lastChunk = after};
    for (bool hasMore = true; hasMore;) {
        const api::LogPage page = client.call(api::GetLogs{trial, found.lastChunk, search.isEmpty()});
        for (const LogChunk& chunk : page.chunks) {
            // Each line must be one paragraph of the view.
            const QString text = logText(chunk.text(translate)).replace(QChar::ParagraphSeparator, ' ').remove('\r');
            for (const QString& line : text.split('\n')) {
                if (const auto match = line.indexOf(search, 0, Qt::CaseInsensitive); match >= 0) {
                    const auto from = match < longestLine / 2 ? 0 : match - (longestLine / 2);
                    found.lines.push_back({line.size() > longestLine ? line.mid(from, longestLine) + " […]" : line,
                                           chunk.time, chunk.note ? kindOfNote(chunk.note) : LogLine::Kind::Plain});
                    ++found.count;
                }
            }
            found.lastChunk = chunk.id;
        }
        found.lines.erase(found.lines.begin(), found.lines.end() - std::min(std::ssize(found.lines), mostNewLines));
        found.areSomeLeftOut = found.count > std::ssize(found.lines) || (page.isPartial && search.isEmpty());
        hasMore = page.isPartial && !search.isEmpty();
    }
    for (LogLine& line : found.lines) {
        line.kind = line.kind == LogLine::Kind::Plain ? kindOfScriptLine(line.text) : line.kind;
    }
    return found;
}

std::vector<LogLine> withRestartsFolded(const std::vector<LogLine>& lines) {
    std::vector<std::span<const LogLine>> runs;
    QStringList failures;
    for (auto start = lines.begin(); start != lines.end();) {
        const auto next = std::ranges::find(start + 1, lines.end(), LogLine::Kind::RunStart, &LogLine::kind);
        failures << failureOf(runs.emplace_back(start, next));
        start = next;
    }
    std::vector<LogLine> kept;
    int folded = 0;
    for (qsizetype run = 0; run < failures.size(); ++run) {
        if (!failures[run].isEmpty() && failures.value(run - 1) == failures[run] &&
            failures.value(run + 1) == failures[run]) {
            ++folded;
            continue;
        }
        if (folded > 0) {
            kept.push_back({LogLines::tr("[%n more run(s) failed in the same way.]", nullptr, std::exchange(folded, 0)),
                            0, LogLine::Kind::Warning});
        }
        kept.insert(kept.end(), runs[run].begin(), runs[run].end());
    }
    return kept;
}

} // namespace thresher::gui
