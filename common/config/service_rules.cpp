#include "common/config/service_rules.h"

#include "common/config/container.h"
#include "common/config/experiment_config.h"
#include "common/config/secrets.h"

#include <algorithm>
#include <cctype>

namespace thresher {
namespace {

/// What the most lenient service takes. Folders may follow it.
bool isBucketName(std::string_view path) {
    return std::ranges::all_of(path.substr(0, path.find('/')), [](unsigned char letter) {
        return std::isalnum(letter) != 0 || letter == '.' || letter == '-' || letter == '_';
    });
}

void checkStorage(const YamlNode& node, const Json& storage, ConfigReport& report) {
    const std::string type = textIn(storage, "type");
    const bool isBucket = type == "s3" || type == "gcs";
    const auto bucket = Bucket::of(storage);
    const Location where = type.empty() ? node.keyLocation : node.find("type")->keyLocation;
    if (type == "shared_fs" && sharedFolderOf(storage).empty()) {
        report.warn(where, "config.needs_host_path");
    } else if (isBucket && textIn(storage, "bucket").empty()) {
        report.warn(where, "config.needs_bucket", {{"type", type}});
    } else if (isBucket && !bucket) {
        const bool hasName = Bucket::of({{"type", type}, {"bucket", textIn(storage, "bucket")}}).has_value();
        report.error(where, hasName ? "config.prefix_outside" : "config.bad_bucket");
    } else if (bucket && !isBucketName(bucket->name)) {
        report.warn(node.find("bucket")->location, "config.bad_bucket");
    } else if (!isBucket && !type.empty() && type != "shared_fs") {
        report.warn(where, "config.no_effect", {{"key", "checkpoint_storage.type"}});
    }
    for (const std::string key : {"bucket", "prefix", "endpoint_url", "access_key", "secret_key"}) {
        const bool acts = type == "s3" || (isBucket && (key == "bucket" || key == "prefix"));
        if (const YamlNode* given = node.find(key); given != nullptr && !acts) {
            report.warn(given->keyLocation, "config.needs_storage_type", {{"key", "checkpoint_storage." + key}});
        }
    }
}

/// Warnings only, since any value has always loaded under these keys.
void checkContainer(const YamlNode& root, const Json& config, ConfigReport& report) {
    const YamlNode* environment = root.find("environment");
    const bool hasImage = ContainerConfig::of(config, false) || ContainerConfig::of(config, true);
    if (const YamlNode* image = environment != nullptr ? environment->find("image") : nullptr;
        image != nullptr && !hasImage) {
        report.warn(image->keyLocation, "config.bad_image");
    }
    if (const YamlNode* login = environment != nullptr ? environment->find("registry_auth") : nullptr;
        login != nullptr &&
        (textIn(login->toJson(), "username").empty() || textIn(login->toJson(), "password").empty())) {
        report.warn(login->keyLocation, "config.bad_registry_auth");
    }
    const YamlNode* mounts = root.find("bind_mounts");
    if (mounts == nullptr || (mounts->isList() && mounts->children.empty())) {
        return;
    }
    if (!hasImage) {
        report.warn(mounts->keyLocation, "config.mounts_need_image");
    } else if (!mounts->isList()) {
        report.warn(mounts->keyLocation, "config.bad_mount");
    } else {
        for (const YamlNode& mount : mounts->children) {
            if (!Mount::of(mount.toJson())) {
                report.warn(mount.location, "config.bad_mount");
            }
        }
    }
}

void checkWebhook(const YamlNode& node, const Json& webhook, ConfigReport& report) {
    // The fork of an imported experiment has the mask there.
    if (valueAt(webhook, "url").is_string() && textIn(webhook, "url") != Secrets::mask && !Webhook::of(webhook)) {
        report.error(node.find("url")->location, "webhook.bad_url");
    }
    const auto known = enumNames(Webhook::Event{});
    for (const Json& event : valueAt(webhook, "events")) {
        if (std::ranges::count(known, displayText(event)) == 0) {
            report.error(node.find("events")->location, "webhook.bad_event", {{"name", event}});
        }
    }
}

} // namespace

void checkServiceRules(const YamlNode& root, const Json& config, ConfigReport& report) {
    if (const YamlNode* storage = root.find("checkpoint_storage"); storage != nullptr && storage->isMap()) {
        checkStorage(*storage, config["checkpoint_storage"], report);
    }
    checkContainer(root, config, report);
    if (const YamlNode* webhook = root.find("webhook"); webhook != nullptr && webhook->isMap()) {
        checkWebhook(*webhook, config["webhook"], report);
    }
}

} // namespace thresher
