#include "gui/master/store/stored_secrets.h"

#include "common/config/secret_files.h"
#include "common/os/log.h"
#include "gui/api/snapshot_archive.h"

#include <mutex>

namespace thresher {
namespace {

StoredSecrets secretsInArchive(std::string_view archive) {
    StoredSecrets found;
    const Message error = logIfFails("Looking for secrets in stored code", [&] {
        forEachCodeFile(archive, [&](const std::string& path, const std::string& contents) {
            found.hasSecretFiles = found.hasSecretFiles || isSecretFile(path, contents);
            found.values.addFile(path, contents);
        });
    });
    // What cannot be read may hold anything.
    found.hasSecretFiles = found.hasSecretFiles || static_cast<bool>(error);
    return found;
}

StoredSecrets secretsInCode(Database& database, const std::string& hash) {
    // A hash names the same code in every database.
    static std::map<std::string, StoredSecrets> known;
    static std::mutex guard;
    {
        const std::scoped_lock lock(guard);
        if (const auto found = known.find(hash); found != known.end()) {
            return found->second;
        }
    }
    const std::string archive = storedCode(database, hash);
    if (archive.empty()) {
        return {};
    }
    StoredSecrets found = secretsInArchive(archive);
    const std::scoped_lock lock(guard);
    return known[hash] = std::move(found);
}

} // namespace

bool isSecretFile(const std::string& path, std::string_view contents) {
    return isEnvFile(path) || isLoginFile(path) || isPrivateKeyFile(path, contents);
}

StoredSecrets secretsOf(Database& database, const Experiment& experiment) {
    StoredSecrets all;
    all.values.addConfig(experiment.config);
    for (const Revision& revision : experiment.revisions) {
        all.values.addConfig(revision.config);
    }
    for (const std::string& hash : experiment.snapshots()) {
        const StoredSecrets inCode = secretsInCode(database, hash);
        all.values.add(inCode.values);
        all.hasSecretFiles = all.hasSecretFiles || inCode.hasSecretFiles;
    }
    return all;
}

std::string storedCode(Database& database, const std::string& hash) {
    std::string code;
    for (Rows row = database.query("SELECT bytes FROM snapshots WHERE hash = ? ORDER BY chunk", hash); row.next();) {
        code += row.bytes(0);
    }
    return code;
}

} // namespace thresher
