#include "common/messages/wording.h"
#include "common/notify/notice.h"
#include "gui/cli/commands.h"

namespace thresher::cli {

int webhookShow(const Arguments& arguments) {
    const std::string url = Workspace(arguments.workspace).webhook();
    return report(arguments, {{"url", url.empty() ? Json() : Json(url)}},
                  url.empty() ? wording({"webhook.none"}) : url);
}

int webhookSet(const Arguments& arguments) {
    if (!Webhook::isUrl(arguments.url)) {
        refuse("webhook.bad_url");
    }
    writeFileDurably(Workspace(arguments.workspace).webhookFile(), arguments.url + "\n");
    return report(arguments, {{"url", arguments.url}},
                  "Experiments that you submit from now on will tell it. To try it: thresher webhook test");
}

int webhookClear(const Arguments& arguments) {
    fs::remove(Workspace(arguments.workspace).webhookFile());
    return report(arguments, {{"url", nullptr}},
                  "Experiments that you submit from now on will tell no webhook but their own.");
}

int webhookTest(const Arguments& arguments) {
    const std::string url = arguments.url.empty() ? Workspace(arguments.workspace).webhook() : arguments.url;
    if (!Webhook::isUrl(url)) {
        url.empty() ? refuse("webhook.none") : refuse("webhook.bad_url");
    }
    deliverNotice({.webhook = {url}, .name = "Test", .text = {"notice.test"}});
    return report(arguments, {{"delivered", true}}, "The message was accepted.");
}

} // namespace thresher::cli
