#pragma once

#include "common/wire/host_report.h"
#include "gui/master/store/database.h"

namespace thresher {

/// Reads all that the database holds, and changes nothing. Damage is a finding, not an error.
std::vector<Finding> checkIntegrity(Database& database);

/// Refuses a file that is damaged, of a later release, or not marked as that kind of parcel. Otherwise migrates it.
/// `shownName` is what its user calls it.
std::vector<Finding> acceptParcel(const fs::path& file, const std::string& kind, const std::string& shownName,
                                  bool ignoresChecksum = false);

/// The last step in writing a backup or an export, once its database is closed.
void addChecksum(const fs::path& file);

} // namespace thresher
