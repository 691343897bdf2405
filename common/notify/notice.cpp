#include "common/notify/notice.h"

#include "common/base/text.h"
#include "common/messages/wording.h"
#include "common/notify/webhook_request.h"
#include "common/os/log.h"
#include "common/os/places.h"

#include <algorithm>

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

std::string bodyOf(const Notice& notice, const std::string& format) {
    std::string text =
        wording({"notice.whole", {{"id", notice.experiment}, {"name", notice.name}, {"text", notice.text}}});
    if (format == "slack") {
        return toStrictJson(
            {{"text", withEscapes(text, {{'&', "&amp;"}, {'<', "&lt;"}, {'>', "&gt;"}})}, {"mrkdwn", false}});
    }
    if (format == "json") {
        return toStrictJson({{"event", notice.event},
                             {"experiment", notice.experiment},
                             {"name", notice.name},
                             {"text", text},
                             {"best_metric", notice.best},
                             {"agent", notice.sender.empty() ? Json() : Json(notice.sender)}});
    }
    return text;
}

/// The input of the sender. The URL is a secret, and would show in the process list as an argument.
File requestFor(const Notice& notice, Environment environment) {
    const std::string format = formatOf(notice.webhook);
    WebhookRequest request{.url = notice.webhook.url,
                           .header = format == "ntfy" ? "Title: Thresher" : "Content-Type: application/json",
                           .body = bodyOf(notice, format),
                           .certificateFile = environment["CURL_CA_BUNDLE"]};
    // The program curl heeds these variables, in this order. The library leaves them to its caller.
    if (request.certificateFile.empty()) {
        request.certificateFile = environment["SSL_CERT_FILE"];
        request.certificateFolder = environment["SSL_CERT_DIR"];
    }
    return namelessFile(request.encoded());
}

std::string senderProgram() {
    return programFolder() / "thresher-webhook";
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
    if (isDue) {
        m_lastStall = now;
    }
    return isDue;
}

void postNotice(const Notice& notice, const Environment& environment, const fs::path& log) {
    const Message error = errorOf(
        [&] { startDetached({senderProgram()}, environment, log, {requestFor(notice, environment).descriptor()}); });
    if (error) {
        logWarning(wording({"webhook.failed", {{"cause", error}}}));
    }
}

void deliverNotice(const Notice& notice) {
    const Environment environment = currentEnvironment();
    const CommandResult result = runCommand({senderProgram(), "--once"}, environment, requestFor(notice, environment));
    if (!result.hasSucceeded) {
        fail("webhook.failed", {{"cause", lastLineOf(result.output)}});
    }
}

} // namespace thresher
