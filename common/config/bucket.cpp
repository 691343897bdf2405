#include "common/config/bucket.h"

#include "common/base/text.h"

#include <algorithm>

namespace thresher {
namespace {

std::string withoutOuterSlashes(const std::string& text) {
    const auto first = text.find_first_not_of('/');
    return first == std::string::npos ? "" : text.substr(first, text.find_last_not_of('/') + 1 - first);
}

} // namespace

std::optional<Bucket> Bucket::of(const Json& storage, const std::vector<std::string>& variables) {
    std::string name = textIn(storage, "bucket");
    if (name.starts_with("s3://") || name.starts_with("gs://")) {
        name.erase(0, std::string_view("s3://").size());
    }
    Bucket bucket{
        textIn(storage, "type"),         withoutOuterSlashes(name),     withoutOuterSlashes(textIn(storage, "prefix")),
        textIn(storage, "endpoint_url"), textIn(storage, "access_key"), textIn(storage, "secret_key")};
    if ((bucket.type != "s3" && bucket.type != "gcs") || bucket.name.empty() || !staysInside(bucket.path())) {
        return std::nullopt;
    }
    std::ranges::copy_if(variables, std::back_inserter(bucket.variables), [](const std::string& assignment) {
        return assignment.starts_with("AWS_") || assignment.starts_with("GOOGLE_") || assignment.starts_with("RCLONE_");
    });
    return bucket;
}

} // namespace thresher
