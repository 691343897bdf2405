#include "agentd/storage/buckets/rclone.h"

#include "agentd/storage/store_claim.h"
#include "common/os/crypto.h"
#include "common/os/log.h"
#include "common/os/verified_file.h"

#include <algorithm>

namespace thresher {
namespace {

/// The options of the remote `thresher:`. They go in variables, which other users cannot read.
Environment remoteOptions(const Bucket& bucket, const Environment& given) {
    const auto variable = [&](const char* name) { return given.contains(name) ? given.at(name) : ""; };
    // Asking whether the bucket exists needs a permission that many keys lack.
    Environment options{{"ENV_AUTH", "true"}, {"NO_CHECK_BUCKET", "true"}};
    if (bucket.type == "gcs") {
        options.insert({{"TYPE", "google cloud storage"}, {"BUCKET_POLICY_ONLY", "true"}});
        return options;
    }
    const std::string endpoint = bucket.endpoint.empty() ? variable("AWS_ENDPOINT_URL") : bucket.endpoint;
    options.insert({{"TYPE", "s3"},
                    {"PROVIDER", endpoint.empty() ? "AWS" : "Other"},
                    {"ENDPOINT", endpoint},
                    {"REGION", variable(given.contains("AWS_REGION") ? "AWS_REGION" : "AWS_DEFAULT_REGION")},
                    {"ACCESS_KEY_ID", bucket.accessKey},
                    {"SECRET_ACCESS_KEY", bucket.secretKey},
                    // Mebibytes. Before 1.56, rclone refuses "Mi".
                    {"UPLOAD_CUTOFF", "32M"},
                    {"CHUNK_SIZE", "16M"},
                    {"USE_MULTIPART_ETAG", "false"}});
    return options;
}

/// rclone takes any of its options from a variable. With a filter among them, half a checkpoint would pass for all.
bool mayChangeWhatIsCopied(const std::string& name) {
    constexpr std::array harmless{"S3_",        "GCS_",    "CONFIG_THRESHER_",     "BWLIMIT",
                                  "TRANSFERS",  "CA_CERT", "NO_CHECK_CERTIFICATE", "TIMEOUT",
                                  "CONTIMEOUT", "RETRIES", "LOW_LEVEL_RETRIES"};
    return name.starts_with("RCLONE_") && std::ranges::none_of(harmless, [&](const char* start) {
               return name.starts_with(std::string("RCLONE_") + start);
           });
}

} // namespace

Rclone::Rclone(fs::path program, Bucket bucket, Environment environment, int stop)
    : m_program(std::move(program)), m_bucket(std::move(bucket)), m_environment(std::move(environment)), m_stop(stop) {
    std::erase_if(m_environment, [](const auto& variable) { return mayChangeWhatIsCopied(variable.first); });
    // `emplace`, so that a user's own variables can tune it.
    for (const auto& [name, value] : remoteOptions(m_bucket, m_environment)) {
        if (!value.empty()) {
            m_environment.emplace("RCLONE_CONFIG_THRESHER_" + name, value);
        }
    }
    m_environment.insert({{"RCLONE_RETRIES", "1"}, {"RCLONE_LOW_LEVEL_RETRIES", "3"}, {"RCLONE_CONTIMEOUT", "20s"}});
    if (m_bucket.type == "s3") {
        // rclone takes an ETag for an MD5, which under SSE-KMS it is not. The server checks each upload against the
        // MD5 that comes with it, and we check each download against the manifest.
        m_environment["RCLONE_IGNORE_CHECKSUM"] = "true";
        // With this variable, an rclone on Amazon's older library cannot connect at all.
        if (const auto bundle = m_environment.extract("AWS_CA_BUNDLE"); bundle && !bundle.mapped().empty()) {
            m_environment.emplace("RCLONE_CA_CERT", bundle.mapped());
        }
    }
    m_environment["RCLONE_CONFIG"] = "/dev/null";
}

void Rclone::store(const CheckpointStore& from, const std::string& uuid) const {
    const fs::path folder = from.locate(uuid);
    // The other copies may be deleted once this one is in the bucket.
    from.verify(uuid, {}, {});
    run({"copy", folder, placeOf(uuid)});
    dropParts(uuid);
    const std::string manifest = CheckpointStore::manifestName(uuid);
    run({"copyto", from.root() / manifest, placeOfFile(manifest)});
}

void Rclone::fetch(const CheckpointStore& into, const std::string& uuid,
                   const std::vector<ManifestEntry>& files) const {
    if (!errorOf([&] { std::ignore = into.locate(uuid); })) {
        return;
    }
    const fs::path folder = into.fetched(uuid);
    fs::create_directories(folder);
    run({"copy", placeOf(uuid), folder});
    for (const ManifestEntry& file : files) {
        if (!staysInside(file.path)) {
            refuse("file.escapes", {{"path", file.path}});
        }
        // A bucket knows neither empty folders nor modes.
        const fs::path path = folder / file.path;
        if (file.path.ends_with('/')) {
            fs::create_directories(path);
        } else if (!fs::is_regular_file(path) || FastSha256::ofFile(path) != file.sha256) {
            removeTree(folder);
            throw FileFailure(
                FileFault::Damaged,
                {"checkpoint.damaged", {{"uuid", uuid}, {"path", m_bucket.url() + uuid + "/" + file.path}}});
        } else if (file.executable) {
            fs::permissions(path, fs::perms::owner_exec, fs::perm_options::add);
        }
        syncPath(path);
    }
    into.adopt(folder, uuid, files);
}

void Rclone::claim(const Owner& owner) const {
    run({"touch", placeOfFile(claimFileOf(owner))});
}

void Rclone::remove(const std::string& uuid, Millis savedAt, const Owner& owner) const {
    // A listing, since `cat` gives nothing and succeeds when it cannot look a file up.
    if (isClaimedByOther(fieldsOf(outputOf({"lsf", placeOfFile(claimsFolderOf(owner))}), '\n'), owner, savedAt)) {
        return;
    }
    run({"delete", placeOfFile(CheckpointStore::manifestName(uuid))});
    run({"delete", placeOf(uuid)});
    dropParts(uuid);
}

std::string Rclone::placeOf(const std::string& uuid) const {
    // Anything else could lead to files that are not ours.
    if (!isUuid(uuid)) {
        refuse("file.escapes", {{"path", m_bucket.url() + uuid}});
    }
    return placeOfFile(uuid);
}

std::string Rclone::placeOfFile(const std::string& name) const {
    if (m_bucket.name.empty() || !staysInside(m_bucket.path() + name)) {
        refuse("file.escapes", {{"path", m_bucket.url() + name}});
    }
    return "thresher:" + m_bucket.path() + name;
}

std::string Rclone::outputOf(std::vector<std::string> arguments) const {
    if (m_program.empty()) {
        throw FileFailure(FileFault::NoRclone, {"bucket.no_rclone"});
    }
    const bool mayBeAbsent = arguments.front() == "delete" || arguments.front() == "lsf";
    arguments.insert(arguments.begin(), m_program);
    const CommandResult result = runCommand(arguments, m_environment, File("/dev/null", OpenMode::Read), m_stop);
    std::string words = lastLineOf(result.output);
    if (!result.hasSucceeded && !(mayBeAbsent && words.ends_with("directory not found"))) {
        // After its time stamp.
        words.erase(0, words.find("Failed to") == std::string::npos ? 0 : words.find("Failed to"));
        fail("bucket.error", {{"url", m_bucket.url()}, {"cause", words.substr(0, 500)}});
    }
    return result.output;
}

void Rclone::dropParts(const std::string& uuid) const {
    if (m_bucket.type == "s3") {
        // Not every key may list them.
        logIfFails("Dropping the unfinished uploads of " + uuid,
                   [&] { run({"backend", "cleanup", placeOf(uuid), "-o", "max-age=0s"}); });
    }
}

} // namespace thresher
