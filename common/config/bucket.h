#pragma once

#include "common/base/fields.h"

namespace thresher {

/// Object storage for an experiment's checkpoints, with what opens it.
struct Bucket {
    /// "s3" or "gcs".
    std::string type;
    std::string name;
    /// With no slash at either end.
    std::string prefix;
    std::string endpoint;
    std::string accessKey;
    std::string secretKey;
    /// Those of the config's `NAME=value` in which the services look for credentials.
    std::vector<std::string> variables;

    /// Nothing unless that `checkpoint_storage` names one, with a prefix that stays inside it.
    static std::optional<Bucket> of(const Json& storage, const std::vector<std::string>& variables = {});

    /// "name/prefix/"
    [[nodiscard]] std::string path() const { return name + "/" + (prefix.empty() ? "" : prefix + "/"); }
    [[nodiscard]] std::string url() const { return (type == "gcs" ? "gs://" : "s3://") + path(); }

    THRESHER_FIELDS(Bucket, type, name, prefix, endpoint, accessKey, secretKey, variables)
};

} // namespace thresher
