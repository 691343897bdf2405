#pragma once

#include "common/config/secrets.h"
#include "gui/master/store/database.h"
#include "gui/master/store/records/experiment.h"

namespace thresher {

/// Whether a file of an experiment's code is for its owner alone: a `.env` file, a login or a private key.
bool isSecretFile(const std::string& path, std::string_view contents);

/// What an experiment's configs and code hold, in all its revisions.
struct StoredSecrets {
    Secrets values;
    bool hasSecretFiles = false;

    [[nodiscard]] bool isEmpty() const { return values.isEmpty() && !hasSecretFiles; }
};

/// Read from the code itself, so that it holds for what any release has stored. Each archive is unpacked once, and
/// any thread may ask.
StoredSecrets secretsOf(Database& database, const Experiment& experiment);

/// The whole archive; empty if there is none.
std::string storedCode(Database& database, const std::string& hash);

} // namespace thresher
