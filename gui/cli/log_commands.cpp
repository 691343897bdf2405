#include "common/os/clock.h"
#include "common/os/terminal.h"
#include "gui/api/public_json.h"
#include "gui/cli/commands.h"
#include "gui/cli/options.h"
#include "gui/cli/output.h"
#include "gui/cli/terminal_guard.h"

#include <climits>
#include <iostream>
#include <ranges>
#include <thread>

namespace thresher::cli {
namespace {

std::int64_t lineCount(std::string_view text) {
    return std::ranges::count(text, '\n');
}

/// Where the text goes on after that many lines.
std::size_t endOfLines(std::string_view text, std::int64_t lines) {
    std::size_t end = 0;
    for (; lines > 0 && end < text.size(); --lines) {
        end = std::min(text.find('\n', end), text.size() - 1) + 1;
    }
    return end;
}

struct LogArguments : Arguments {
    std::int64_t id = 0;
    bool follow = false;
    std::optional<std::int64_t> head;
    std::optional<std::int64_t> tail;

    void declare(CLI::App& command) {
        addId(command, id);
        command.add_flag("-f,--follow", follow, "Go on printing until the trial ends");
        command.add_option("--head", head, "Only the first N lines")
            ->type_name("N")
            ->check(CLI::Range(0, INT_MAX).description(""));
        command.add_option("--tail", tail, "Only the last N lines")
            ->type_name("N")
            ->check(CLI::Range(0, INT_MAX).description(""))
            ->excludes("--head");
    }
};

class LogPrinter {
public:
    explicit LogPrinter(const LogArguments& arguments)
        : m_isJson(arguments.json), m_linesLeft(arguments.head.value_or(INT64_MAX)) {}

    void skip(std::int64_t lines) { m_linesToSkip = lines; }
    [[nodiscard]] bool isFull() const { return m_linesLeft == 0; }

    void print(const LogChunk& chunk) {
        std::string text = chunk.text();
        const std::size_t start = endOfLines(text, m_linesToSkip);
        m_linesToSkip -= lineCount(std::string_view(text).substr(0, start));
        text.erase(0, start);
        text.resize(endOfLines(text, m_linesLeft));
        m_linesLeft -= lineCount(text);
        if (text.empty()) {
            return;
        }
        if (m_isJson) {
            m_chunks.push_back({{"time", api::isoTime(chunk.time)}, {"stream", chunk.stream}, {"text", text}});
        } else {
            showLive({});
            std::cout << text;
        }
    }

    /// On a terminal, below the log, and in place of what was shown there before.
    void showLive(std::string_view lines) {
        if (!m_isTerminal || m_isJson || lines == m_live) {
            return;
        }
        for (auto row = lineCount(m_live); row > 0; --row) {
            printControl(std::cout, "\033[A\033[2K");
        }
        // No wrapping, and no more than fits: either would put rows where they cannot be taken back.
        m_live = lines.substr(endOfLines(lines, lineCount(lines) - std::max(1, terminalRows() - 1)));
        printControl(std::cout, "\033[?7l");
        std::cout << m_live;
        printControl(std::cout, "\033[?7h");
    }

    void finish() const {
        if (m_isJson) {
            printJson(m_chunks);
        }
    }

private:
    bool m_isJson;
    bool m_isTerminal = isTerminal(standardOutput);
    std::int64_t m_linesLeft;
    std::int64_t m_linesToSkip = 0;
    std::string m_live;
    Json m_chunks = Json::array();
};

/// The chunk after which the last `lines` are, and how many other lines come first.
std::pair<std::int64_t, std::int64_t> startOfTail(Client& client, TrialId trial, std::int64_t lines) {
    for (api::GetLogs request{.trial = trial, .fromEnd = true};;) {
        const api::LogPage page = client.call(request);
        for (const LogChunk& chunk : std::views::reverse(page.chunks)) {
            request.before = chunk.id;
            if (lines -= lineCount(chunk.text()); lines <= 0) {
                return {chunk.id - 1, -lines};
            }
        }
        if (!page.isPartial) {
            return {0, 0};
        }
    }
}

int trialLogs(const LogArguments& arguments) {
    Client client = arguments.connect();
    const api::GetTrial getTrial{TrialId{arguments.id}};
    api::TrialView trial = client.call(getTrial).trial;
    LogPrinter printer(arguments);
    std::int64_t after = 0;
    if (arguments.tail) {
        const auto [chunk, extra] =
            startOfTail(client, trial.id, *arguments.tail - (arguments.follow ? 0 : lineCount(trial.liveLines.view())));
        after = chunk;
        printer.skip(extra);
    }
    const Millis began = steadyClock();
    std::set<std::string> said;
    // The trial is read before its log, so that one which has ended has had all of its lines printed.
    for (;; trial = client.call(getTrial).trial) {
        for (auto page = client.call(api::GetLogs{trial.id, after}); !page.chunks.empty() && !printer.isFull();
             page = client.call(api::GetLogs{trial.id, after})) {
            std::ranges::for_each(page.chunks, std::bind_front(&LogPrinter::print, &printer));
            after = page.chunks.back().id;
        }
        if (!arguments.follow || hasEnded(trial.state) || printer.isFull() || !std::cout.flush()) {
            break;
        }
        // Just after a start, the agent is missing only because it has not yet connected.
        if (trial.state == TrialState::Queued && trial.reason && steadyClock() - began > 2000 &&
            said.insert(trial.reason.code).second) {
            printNotice(wording(trial.reason));
        }
        printer.showLive(trial.liveLines.view());
        std::cout.flush();
        std::this_thread::sleep_for(std::chrono::milliseconds(100));
    }
    printer.print({.time = wallClock(), .lines = trial.liveLines});
    printer.finish();
    return 0;
}

int experimentLogs(const LogArguments& arguments) {
    LogArguments first = arguments;
    first.id = numberOf(
        arguments.connect().call(api::ListTrials{.experiment = ExperimentId{arguments.id}, .most = 1}).trials.at(0).id);
    return trialLogs(first);
}

} // namespace

int followFirstTrial(const Arguments& arguments, ExperimentId experiment) {
    return experimentLogs({arguments, numberOf(experiment), true});
}

void addTrialLogs(CommandGroup& trial) {
    trial.add("logs", "Print what it wrote to standard output and standard error", trialLogs);
}

void addExperimentLogs(CommandGroup& experiment) {
    experiment.add("logs", "Print its first trial's log", experimentLogs);
}

} // namespace thresher::cli
