#include "common/notify/notice.h"

#include "common/messages/wording.h"
#include "common/os/crypto.h"
#include "common/os/log.h"

#include <algorithm>

#include <fcntl.h>

namespace thresher {
namespace {

std::string formatOf(const Webhook& webhook) {
    if (webhook.format == "json" || webhook.format == "slack" || webhook.format == "ntfy") {
        return webhook.format;
    }
    const auto start = webhook.url.find("://") + 3;
    const std::string host = webhook.url.substr(start, webhook.url.find('/', start) - start);
    if (host == "hooks.slack.com") {
        return "slack";
    }
    return host.find("ntfy") != std::string::npos ? "ntfy" : "json";
}

std::string withEscapes(const std::string& text, const std::map<char, std::string>& escapes) {
    std::string escaped;
    for (const char letter : text) {
        escaped += escapes.contains(letter) ? escapes.at(letter) : std::string(1, letter);
    }
    return escaped;
}

/// For curl's `--config`. The URL is a secret, and would show in the process list as an argument.
std::string requestFor(const Notice& notice) {
    const std::string text =
        wording({"notice.whole", {{"id", notice.experiment}, {"name", notice.name}, {"text", notice.text}}});
    const std::string format = formatOf(notice.webhook);
    std::string body = text;
    if (format == "slack") {
        body = toStrictJson(
            {{"text", withEscapes(text, {{'&', "&amp;"}, {'<', "&lt;"}, {'>', "&gt;"}})}, {"mrkdwn", false}});
    } else if (format == "json") {
        body = toStrictJson({{"event", notice.event},
                             {"experiment", notice.experiment},
                             {"name", notice.name},
                             {"text", text},
                             {"best_metric", notice.best},
                             {"agent", notice.sender.empty() ? Json() : Json(notice.sender)}});
    }
    const auto option = [](const std::string& name, const std::string& value) {
        const std::map<char, std::string> escapes{{'\\', "\\\\"}, {'"', "\\\""}, {'\n', "\\n"}, {'\r', "\\r"}, {0, ""}};
        return name + " = \"" + withEscapes(value, escapes) + "\"\n";
    };
    return option("url", notice.webhook.url) + option("data-raw", body) +
           option("header", format == "ntfy" ? "Title: Thresher" : "Content-Type: application/json");
}

std::vector<std::string> curlCommand(const Environment& environment) {
    const fs::path curl = findProgram("curl", environment);
    if (curl.empty()) {
        fail("webhook.no_curl");
    }
    // A redirect counts as a failure: following it would drop the message.
    return {curl,           "--silent", "--show-error", "--fail", "--globoff", "--proto",   "=http,https", "--location",
            "--max-redirs", "0",        "--max-time",   "20",     "--output",  "/dev/null", "--config",    "-"};
}

/// It has no name once this returns.
File namelessFile(const std::string& contents) {
    const fs::path path = fs::temp_directory_path() / ("thresher-" + randomUuid());
    File(path, O_WRONLY | O_CREAT | O_EXCL).write(contents);
    File file(path, O_RDONLY);
    fs::remove(path);
    return file;
}

} // namespace

bool NoticeFilter::admits(const Notice& notice, Millis now) {
    const auto& events = notice.webhook.events;
    if (!events.empty() && std::ranges::count(events, nameOf(notice.event)) == 0) {
        return false;
    }
    if (notice.event != Notice::Event::Stalled) {
        return true;
    }
    const bool isDue = !m_lastStall || now - *m_lastStall > 3'600'000;
    m_lastStall = isDue ? now : m_lastStall;
    return isDue;
}

void postNotice(const Notice& notice, const Environment& environment, const fs::path& log) {
    // curl's own --retry gives up on a refused connection, unless it is newer than many servers'.
    constexpr const char* script = R"sh(request=$(cat <&3)
for pause in 2 10 60 300 1200 0; do
    cause=$(printf '%s\n' "$request" | "$@" 2>&1) && exit
    case $cause in *"error: 429"*) ;; *"error: 4"*) break ;; esac
    sleep $pause
done
printf 'The webhook was not told. %s\n' "$cause")sh";
    const Message error = errorOf([&] {
        std::vector<std::string> command = curlCommand(environment);
        command.insert(command.begin(), {"/bin/sh", "-c", script, "thresher-webhook"});
        startDetached(command, environment, log, {namelessFile(requestFor(notice)).descriptor()});
    });
    if (error) {
        logWarning(wording({"webhook.failed", {{"cause", error}}}));
    }
}

void deliverNotice(const Notice& notice) {
    const Environment environment = currentEnvironment();
    const CommandResult result = runCommand(curlCommand(environment), environment, namelessFile(requestFor(notice)));
    if (!result.hasSucceeded) {
        fail("webhook.failed", {{"cause", lastLineOf(result.output)}});
    }
}

} // namespace thresher
