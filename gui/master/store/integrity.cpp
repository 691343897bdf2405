#include "gui/master/store/integrity.h"

#include "common/base/text.h"
#include "common/os/log.h"
#include "common/os/verified_file.h"
#include "common/serial/packing.h"
#include "common/series/block.h"
#include "gui/api/series.h"
#include "gui/master/store/checkpoint_rows.h"
#include "gui/master/store/leftovers.h"
#include "gui/master/store/recent_points.h"
#include "gui/master/store/records/experiment.h"
#include "gui/master/store/records/model.h"
#include "gui/master/store/records/person.h"
#include "gui/master/store/records/run.h"
#include "gui/master/store/records/server.h"
#include "gui/master/store/records/trial.h"
#include "gui/master/store/schema.h"
#include "gui/master/store/stored_rows.h"
#include "searcher/methods/searcher.h"

#include <algorithm>

namespace thresher {
namespace {

/// SQLite notices no changed bit in a value, and ignores what follows its last page.
constexpr std::string_view checksumLabel = "\nThresher SHA-256 ";

/// Cuts the checksum off, and tells whether it was there and right.
bool takeChecksum(const fs::path& path) {
    const File file(path, OpenMode::Update);
    const std::size_t size = checksumLabel.size() + 64;
    const std::int64_t start = std::max<std::int64_t>(0, file.size() - static_cast<std::int64_t>(size));
    const std::string end = file.read(start, size);
    if (!end.starts_with(checksumLabel)) {
        return false;
    }
    file.truncate(start);
    return end.substr(checksumLabel.size()) == FastSha256::ofFile(path);
}

void require(bool holds, const std::string& what) {
    if (!holds) {
        fail("check.damaged", {{"what", what}});
    }
}

void requireNone(std::vector<std::string> damaged) {
    constexpr std::size_t mostNamed = 50;
    if (!damaged.empty()) {
        fail("check.damaged", {{"what", shortenedList(std::move(damaged), mostNamed)}});
    }
}

/// Adds the names of the damaged rows, whose keys are the second column, and counts all rows.
template <class T>
std::int64_t findDamaged(Rows rows, const std::string& kind, std::vector<std::string>& damaged) {
    std::int64_t count = 0;
    for (; rows.next(); ++count) {
        if (const std::string name = kind + " " + std::string(rows.bytes(1));
            !unpackRow<T>(rows.bytes(0)) && (damaged.empty() || damaged.back() != name)) {
            damaged.push_back(name);
        }
    }
    return count;
}

/// Whether a master could load the experiment, with the trials that are sound.
bool isLoadable(Database& database, const Experiment& experiment) {
    std::vector<Candidate> candidates;
    for (Trial& trial :
         soundRecords<Trial>(database.query("SELECT body FROM trials WHERE experiment = ?", experiment.id))) {
        candidates.push_back(std::move(trial.candidate));
    }
    return !errorOf([&] {
        const Json& config = experiment.config;
        require(std::ssize(experiment.revisions) == experiment.course.revision - 1, "revisions");
        std::ignore = config.at("labels").get<std::vector<std::string>>();
        require(config.at("description").is_null() || config.at("description").is_string(), "description");
        std::ignore =
            Searcher(ExperimentConfig::from(config), candidates, Searcher::Scope::Whole, experiment.course).isDone();
    });
}

Message checkFile(Database& database) {
    for (Rows row = database.query("PRAGMA integrity_check(1)"); row.next();) {
        require(row.bytes(0) == "ok", std::string(row.bytes(0)));
    }
    const bool hasLeftovers = hasTable(database, "leftovers") && Leftovers(database).exist();
    for (Rows row = database.query("PRAGMA foreign_key_check"); row.next();) {
        require(hasLeftovers && row.bytes(2) == "trials", std::string(row.bytes(0)));
    }
    return {"check.file", {{"format", database.integer("PRAGMA user_version")}}};
}

Message checkRecords(Database& database) {
    std::vector<std::string> damaged;
    std::int64_t experiments = 0;
    for (Rows row = database.query("SELECT body, id FROM experiments"); row.next(); ++experiments) {
        if (const auto experiment = unpackRow<Experiment>(row.bytes(0));
            !experiment || !isLoadable(database, *experiment)) {
            damaged.push_back("Experiment " + std::string(row.bytes(1)));
        }
    }
    const auto trials = findDamaged<Trial>(database.query("SELECT body, id FROM trials"), "Trial", damaged);
    findDamaged<Run>(database.query("SELECT body, trial FROM runs"), "A run of trial", damaged);
    findDamaged<LogChunk>(database.query("SELECT body, trial FROM logs"), "The log of trial", damaged);
    findDamaged<Server>(database.query("SELECT body, name FROM servers"), "Server", damaged);
    if (hasTable(database, "people")) {
        findDamaged<Model>(database.query("SELECT body, name FROM models"), "Model", damaged);
        findDamaged<Person>(database.query("SELECT body, name FROM people"), "Person", damaged);
    }
    requireNone(std::move(damaged));
    return {"check.records", {{"experiments", experiments}, {"trials", trials}}};
}

Message checkMetrics(Database& database) {
    std::int64_t total = 0;
    for (Rows row = database.query(
             "SELECT points, count, trial, name, coarse, fine FROM blocks JOIN series ON series.id = series");
         row.next(); total += row.integer(1)) {
        Points points;
        const bool isWhole =
            !errorOf([&] { decodeBlock(row.bytes(0), points); }) && std::ssize(points) == row.integer(1);
        const auto isReadable = [&](int column) {
            return row.bytes(column).empty() || !errorOf([&] { decodeBlock(row.bytes(column), points); });
        };
        require(isWhole && isReadable(4) && isReadable(5),
                "Trial " + std::string(row.bytes(2)) + ", " + std::string(row.bytes(3)));
    }
    if (hasTable(database, "recent_points")) {
        for (Rows row = database.query("SELECT points, trial FROM recent_points"); row.next();) {
            AddedPoints added;
            require(!errorOf([&] { added = decodeAddedPoints(row.bytes(0)); }), "Trial " + std::string(row.bytes(1)));
            std::ranges::for_each(added, [&](const auto& series) { total += std::ssize(series.second); });
        }
    }
    return {"check.metrics", {{"count", total}}};
}

Message checkCode(Database& database) {
    std::map<std::string, ExperimentId> users;
    for (Rows row = database.query("SELECT body FROM experiments ORDER BY id"); row.next();) {
        if (const auto experiment = unpackRow<Experiment>(row.bytes(0))) {
            std::ranges::for_each(experiment->snapshots(),
                                  [&](const std::string& one) { users.emplace(one, experiment->id); });
        }
    }
    for (const auto& [snapshot, id] : users) {
        FastSha256 hash;
        for (Rows chunk = database.query("SELECT bytes FROM snapshots WHERE hash = ? ORDER BY chunk", snapshot);
             chunk.next();) {
            hash.add(chunk.bytes(0));
        }
        require(hash.hex() == snapshot, "Experiment " + std::to_string(numberOf(id)));
    }
    return {"check.code", {{"count", users.size()}}};
}

Message checkCheckpoints(Database& database) {
    const bool hasFileLists = hasTable(database, "file_lists");
    std::int64_t count = 0;
    std::vector<std::string> damaged;
    for (Rows row = database.query("SELECT body, uuid FROM checkpoints"); row.next();) {
        const auto checkpoint = unpackRow<Checkpoint>(row.bytes(0));
        const std::string uuid(row.bytes(1));
        if (!checkpoint || checkpoint->uuid != uuid ||
            (!checkpoint->isDeleted() && hasFileLists && !CheckpointRows(database).files(uuid))) {
            damaged.push_back("Checkpoint " + uuid);
        } else if (!checkpoint->isDeleted() && !checkpoint->outputs) {
            ++count;
        }
    }
    requireNone(std::move(damaged));
    return {"check.checkpoints", {{"count", count}}};
}

/// Adds findings for what is missing or damaged outside the database.
void addLosses(Database& database, std::vector<Finding>& findings) {
    for (Rows row = database.query("SELECT body FROM checkpoints"); row.next();) {
        if (const auto checkpoint = unpackRow<Checkpoint>(row.bytes(0));
            checkpoint && checkpoint->isDamaged() && !checkpoint->isDeleted()) {
            findings.push_back(
                {"checkpoints", Finding::Grade::Warning, {"checkpoint.not_whole", {{"uuid", checkpoint->uuid}}}});
        }
    }
    for (Rows row = database.query("SELECT body FROM servers"); row.next();) {
        for (const Message& loss : serverOfRow({}, row.bytes(0)).losses) {
            findings.push_back({"restore", Finding::Grade::Warning, loss});
        }
    }
}

} // namespace

std::vector<Finding> checkIntegrity(Database& database) {
    std::vector<Finding> findings;
    for (const auto& [subject, check] : {std::pair{"file", &checkFile},
                                         {"records", &checkRecords},
                                         {"metrics", &checkMetrics},
                                         {"code", &checkCode},
                                         {"checkpoints", &checkCheckpoints}}) {
        Finding& finding = findings.emplace_back(subject);
        if (const Message error = errorOf([&] { finding.text = check(database); })) {
            finding = {subject, Finding::Grade::Bad, error};
        }
    }
    logIfFails("Looking for lost checkpoints", [&] { addLosses(database, findings); });
    return findings;
}

void addChecksum(const fs::path& file) {
    const std::string checksum = FastSha256::ofFile(file);
    File(file, OpenMode::Append).write(std::string(checksumLabel) + checksum);
}

std::vector<Finding> acceptParcel(const fs::path& file, const std::string& kind, const std::string& shownName,
                                  bool ignoresChecksum) {
    std::vector<Finding> findings;
    Message trouble = errorOf([&] {
        const bool isAsWritten = takeChecksum(file);
        Database database(file);
        refuseNewerFormat(database);
        if (!database.integer("SELECT 1 FROM settings WHERE name = 'parcel' AND value = ?", kind)) {
            fail("store.error");
        }
        prepareSchema(database);
        findings = checkIntegrity(database);
        // A backup of a workspace with a damaged row is no worse than that workspace.
        const bool bearsDamage = kind == "backup" && (isAsWritten || ignoresChecksum);
        const auto spoilsAll = [&](const Finding& finding) {
            // In an export too, damaged points cost only themselves.
            const bool isBorne =
                finding.subject == "metrics" ? bearsDamage || isAsWritten : bearsDamage && finding.subject != "file";
            return finding.grade == Finding::Grade::Bad && !isBorne;
        };
        if (const auto bad = std::ranges::find_if(findings, spoilsAll); bad != findings.end()) {
            throw Failure(bad->text, true);
        }
        if (!isAsWritten && !ignoresChecksum) {
            fail("parcel.changed");
        }
    });
    if (trouble.code == "store.error" || trouble.code == "store.corrupt") {
        trouble = kind == "backup" ? Message{"parcel.no_backup"} : Message{"parcel.no_export"};
    }
    if (trouble) {
        refuse("parcel.refused", {{"path", shownName}, {"cause", trouble}});
    }
    return findings;
}

} // namespace thresher
