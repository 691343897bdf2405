#include "gui/master/store/checkpoint_rows.h"

#include "gui/master/store/leftovers.h"
#include "gui/master/store/schema.h"
#include "gui/master/store/stored_rows.h"

namespace thresher {
namespace {

/// What a checkpoint has to do with one agent.
struct CheckpointPlace {
    std::int64_t bytes = 0;
    bool isHeld = false;
    bool isShared = false;
    bool isOnlyCopy = false;
    bool hasWork = false;
    bool sharesFiles = false;
    bool operator==(const CheckpointPlace&) const = default;
};

/// In the column `is_outputs`. A trial may have thousands of such sets, which are read only to be listed.
constexpr std::int64_t mediaMark = 2;

std::map<std::string, CheckpointPlace> placesOf(const Checkpoint& checkpoint) {
    std::map<std::string, CheckpointPlace> places;
    for (const std::string& agent : checkpoint.isDeleted() ? std::vector<std::string>() : checkpoint.holders()) {
        const std::int64_t bytes = checkpoint.bytesOn(agent);
        places[agent] = {.bytes = bytes,
                         .isHeld = true,
                         .isShared = !checkpoint.sharedFolder.empty(),
                         .isOnlyCopy = !checkpoint.hasOtherCopy(),
                         .sharesFiles = bytes < checkpoint.size()};
    }
    for (const std::string& agent : checkpoint.remnants) {
        places[agent].hasWork = checkpoint.isToLeaveAgents();
    }
    if (checkpoint.awaitsBucket() || checkpoint.awaitsClaim) {
        places[checkpoint.agent].hasWork = true;
    } else if (checkpoint.isInBucket() || checkpoint.awaitsRemovalFromBucket()) {
        places.try_emplace(checkpoint.agent);
    }
    return places;
}

CheckpointRows::Uuids uuidsIn(Rows rows) {
    CheckpointRows::Uuids uuids;
    while (rows.next()) {
        uuids.emplace_back(rows.bytes(0));
    }
    return uuids;
}

void visitUntil(Rows rows, const CheckpointRows::Visitor& isEnough) {
    while (rows.next() && !isEnough(std::string(rows.bytes(0)))) {
    }
}

constexpr std::int64_t flagColumn(bool isSet) {
    return isSet ? 1 : 0;
}

/// A row of `file_lists`, and the part of a checkpoint's record that was that before format 5.
struct FileList {
    std::vector<ManifestEntry> files;
    THRESHER_FIELDS(FileList, files)
};

/// Nothing if the row is absent or damaged.
std::optional<std::vector<ManifestEntry>> fileListIn(Rows row) {
    auto list = row.next() ? unpackRow<FileList>(row.bytes(0)) : std::nullopt;
    return list ? std::optional(std::move(list->files)) : std::nullopt;
}

/// Nothing if the list is damaged.
std::optional<std::vector<ManifestEntry>> outputFilesOfFormat4(Database& database, const std::string& uuid) {
    Rows row = database.query("SELECT body FROM output_files WHERE uuid = ?", uuid);
    return row.next() ? unpackRow<std::vector<ManifestEntry>>(row.bytes(0)) : std::vector<ManifestEntry>();
}

} // namespace

void CheckpointRows::save(const Checkpoint& checkpoint) {
    const auto row = m_database.integer("SELECT id FROM checkpoints WHERE uuid = ?", checkpoint.uuid);
    if (row) {
        m_database.run("UPDATE checkpoints SET body = ? WHERE id = ?", Blob{packRow(checkpoint)}, row);
    } else {
        m_database.run("INSERT INTO checkpoints (uuid, body) VALUES (?, ?)", checkpoint.uuid,
                       Blob{packRow(checkpoint)});
    }
    const std::int64_t id = row.value_or(m_database.integer("SELECT last_insert_rowid()").value_or(0));
    // Apart, since SQLite writes an index's page again even if it is given the same values.
    m_database.run("UPDATE checkpoints SET (trial, run, steps, is_outputs, is_deleted) = (?1, ?2, ?3, ?4, ?5) "
                   "WHERE id = ?6 AND (trial, run, steps, is_outputs, is_deleted) IS NOT (?1, ?2, ?3, ?4, ?5)",
                   checkpoint.trial, runKey(checkpoint.run), checkpoint.steps,
                   checkpoint.isOfMedia() ? mediaMark : flagColumn(checkpoint.outputs.has_value()),
                   flagColumn(checkpoint.isDeleted()), id);
    savePlaces(id, checkpoint);
    if (checkpoint.isDeleted() && checkpoint.trial == TrialId{}) {
        Leftovers(m_database).addFileList(checkpoint.uuid);
    } else if (checkpoint.isDeleted()) {
        m_database.run("DELETE FROM file_lists WHERE uuid = ?", checkpoint.uuid);
    }
}

void CheckpointRows::savePlaces(std::int64_t row, const Checkpoint& checkpoint) {
    std::map<std::string, CheckpointPlace> stored;
    for (Rows one = m_database.query("SELECT agent, bytes, is_held, is_shared, is_only_copy, has_work, shares_files "
                                     "FROM checkpoint_places WHERE checkpoint = ?",
                                     row);
         one.next();) {
        const auto isSet = [&](int column) { return one.integer(column) != 0; };
        stored[std::string(one.bytes(0))] = {one.integer(1), isSet(2), isSet(3), isSet(4), isSet(5), isSet(6)};
    }
    const auto places = placesOf(checkpoint);
    if (places == stored) {
        return;
    }
    m_database.run("DELETE FROM checkpoint_places WHERE checkpoint = ?", row);
    for (const auto& [agent, place] : places) {
        m_database.run("INSERT INTO checkpoint_places VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", row, agent,
                       checkpoint.experiment, flagColumn(checkpoint.outputs.has_value()), place.bytes,
                       flagColumn(place.isHeld), flagColumn(place.isShared), flagColumn(place.isOnlyCopy),
                       flagColumn(place.hasWork), flagColumn(place.sharesFiles));
    }
}

void CheckpointRows::remove(const std::string& uuid) {
    m_database.run("DELETE FROM checkpoints WHERE uuid = ?", uuid);
    Leftovers(m_database).addFileList(uuid);
}

bool CheckpointRows::has(const std::string& uuid) const {
    return m_database.integer("SELECT 1 FROM checkpoints WHERE uuid = ?", uuid).has_value();
}

std::optional<Checkpoint> CheckpointRows::find(const std::string& uuid) const {
    Rows row = m_database.query("SELECT body FROM checkpoints WHERE uuid = ?", uuid);
    auto checkpoint = row.next() ? unpackRow<Checkpoint>(row.bytes(0)) : std::nullopt;
    return checkpoint && checkpoint->uuid == uuid ? std::move(checkpoint) : std::nullopt;
}

void CheckpointRows::saveFiles(const std::string& uuid, const std::vector<ManifestEntry>& files) {
    m_database.run("REPLACE INTO file_lists VALUES (?, ?)", uuid, Blob{packRow(FileList{files})});
}

std::optional<std::vector<ManifestEntry>> CheckpointRows::files(const std::string& uuid) const {
    return fileListIn(m_database.query("SELECT body FROM file_lists WHERE uuid = ?", uuid));
}

std::optional<std::vector<ManifestEntry>> CheckpointRows::filesInRecord(const std::string& uuid) const {
    return fileListIn(m_database.query("SELECT body FROM checkpoints WHERE uuid = ?", uuid));
}

CheckpointRows::Uuids CheckpointRows::allOf(TrialId trial) const {
    return uuidsIn(m_database.query("SELECT uuid FROM checkpoints WHERE trial = ? ORDER BY id", trial));
}

CheckpointRows::Uuids CheckpointRows::storedOf(TrialId trial) const {
    return uuidsIn(m_database.query("SELECT uuid FROM checkpoints INDEXED BY stored_checkpoints "
                                    "WHERE trial = ? AND NOT is_deleted AND is_outputs IS NOT ? ORDER BY id",
                                    trial, mediaMark));
}

CheckpointRows::Uuids CheckpointRows::mediaOf(TrialId trial) const {
    return uuidsIn(m_database.query("SELECT uuid FROM checkpoints INDEXED BY stored_checkpoints "
                                    "WHERE trial = ? AND NOT is_deleted AND is_outputs = ? ORDER BY id",
                                    trial, mediaMark));
}

std::vector<TrialId> CheckpointRows::trialsWithMedia(ExperimentId experiment) const {
    std::vector<TrialId> trials;
    for (Rows rows = m_database.query("SELECT id FROM trials WHERE experiment = ? AND EXISTS ("
                                      "SELECT 1 FROM checkpoints INDEXED BY stored_checkpoints "
                                      "WHERE trial = trials.id AND NOT is_deleted AND is_outputs = ?) ORDER BY id",
                                      experiment, mediaMark);
         rows.next();) {
        trials.push_back(TrialId{rows.integer(0)});
    }
    return trials;
}

CheckpointRows::Uuids CheckpointRows::storedAt(const RunId& run, std::int64_t steps) const {
    return uuidsIn(
        m_database.query("SELECT uuid FROM checkpoints INDEXED BY stored_checkpoints "
                         "WHERE trial = ? AND steps = ? AND NOT is_deleted AND run = ? AND NOT is_outputs ORDER BY id",
                         run.trial, steps, runKey(run)));
}

void CheckpointRows::walkBack(TrialId trial, const Visitor& isEnough) const {
    visitUntil(m_database.query(
                   "SELECT uuid FROM checkpoints WHERE trial = ? AND NOT is_outputs ORDER BY run DESC, id DESC", trial),
               isEnough);
}

void CheckpointRows::walkBack(const RunId& run, const Visitor& isEnough) const {
    visitUntil(
        m_database.query("SELECT uuid FROM checkpoints WHERE trial = ? AND run = ? AND NOT is_outputs ORDER BY id DESC",
                         run.trial, runKey(run)),
        isEnough);
}

CheckpointRows::Uuids CheckpointRows::concerning(const std::string& agent) const {
    return uuidsIn(m_database.query(
        "SELECT uuid FROM checkpoint_places JOIN checkpoints ON id = checkpoint WHERE agent = ? ORDER BY id", agent));
}

CheckpointRows::Uuids CheckpointRows::storedOn(const std::string& agent) const {
    return uuidsIn(m_database.query("SELECT uuid FROM checkpoint_places JOIN checkpoints ON id = checkpoint "
                                    "WHERE agent = ? AND is_held AND NOT is_shared ORDER BY id",
                                    agent));
}

CheckpointRows::Uuids CheckpointRows::onlyOn(const std::string& agent) const {
    return uuidsIn(m_database.query("SELECT uuid FROM checkpoint_places JOIN checkpoints ON id = checkpoint "
                                    "WHERE agent = ? AND is_only_copy ORDER BY id",
                                    agent));
}

bool CheckpointRows::hasAnyOnlyOn(const std::string& agent) const {
    // Naming both values of `has_work` lets the index reach its last column.
    return m_database
        .integer("SELECT 1 FROM checkpoint_places WHERE agent = ? AND has_work IN (0, 1) AND is_only_copy = 1", agent)
        .has_value();
}

CheckpointRows::Uuids CheckpointRows::awaiting(const std::string& agent) const {
    return uuidsIn(m_database.query("SELECT uuid FROM checkpoint_places JOIN checkpoints ON id = checkpoint "
                                    "WHERE agent = ? AND has_work = 1 ORDER BY id",
                                    agent));
}

std::string CheckpointRows::likelyHeirOf(const Checkpoint& set) const {
    for (const ExperimentId least : {set.experiment, ExperimentId{}}) {
        Rows row = m_database.query(
            "SELECT uuid FROM checkpoint_places INDEXED BY sharing_places CROSS JOIN checkpoints ON id = checkpoint "
            "WHERE agent = ? AND shares_files AND experiment BETWEEN ? AND ? AND uuid != ? "
            "ORDER BY experiment DESC, checkpoint DESC",
            set.agent, least, least == set.experiment ? numberOf(least) : std::int64_t{INT64_MAX}, set.uuid);
        if (row.next()) {
            return std::string(row.bytes(0));
        }
    }
    return {};
}

void CheckpointRows::removePlace(const std::string& uuid, const std::string& agent) {
    m_database.run(
        "DELETE FROM checkpoint_places WHERE checkpoint = (SELECT id FROM checkpoints WHERE uuid = ?) AND agent = ?",
        uuid, agent);
}

std::vector<CheckpointRows::Share> CheckpointRows::shares() const {
    std::vector<Share> all;
    for (Rows row = m_database.query("SELECT agent, experiment, is_outputs, sum(bytes) FROM disk_use GROUP BY 1, 2, 3");
         row.next();) {
        all.push_back({std::string(row.bytes(0)), ExperimentId{row.integer(1)}, row.integer(2) != 0, row.integer(3)});
    }
    return all;
}

std::pair<std::int64_t, CheckpointRows::Share> CheckpointRows::usageOn(const std::string& agent) const {
    // Beside max(), SQLite takes the plain columns from the row that has it.
    Rows row = m_database.query(
        "SELECT sum(bytes), experiment, is_outputs, max(bytes) FROM disk_use WHERE agent = ? AND NOT is_shared", agent);
    row.next();
    return {row.integer(0), {agent, ExperimentId{row.integer(1)}, row.integer(2) != 0, row.integer(3)}};
}

void CheckpointRows::migrate() {
    for (const std::string& uuid : uuidsIn(m_database.query("SELECT uuid FROM checkpoints ORDER BY id"))) {
        // A damaged row stays as it is, and is in no index.
        if (std::optional<Checkpoint> checkpoint = find(uuid)) {
            if (const auto files = checkpoint->outputs ? outputFilesOfFormat4(m_database, uuid) : filesInRecord(uuid)) {
                checkpoint->fileBytes = sizeOf(*files);
                saveFiles(uuid, *files);
            }
            save(*checkpoint);
        }
    }
    m_database.runScript("DROP TABLE output_files");
}

} // namespace thresher
