#include "gui/master/store/integrity.h"

#include "common/os/log.h"
#include "common/os/verified_file.h"
#include "common/serial/packing.h"
#include "common/series/block.h"
#include "gui/api/series.h"
#include "gui/master/store/records/checkpoint.h"
#include "gui/master/store/records/experiment.h"
#include "gui/master/store/records/run.h"
#include "gui/master/store/records/server.h"
#include "gui/master/store/records/trial.h"
#include "gui/master/store/schema.h"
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

template <class T>
std::int64_t countReadable(Rows rows) {
    std::int64_t count = 0;
    for (; rows.next(); ++count) {
        require(!errorOf([&] { unpack<T>(rows.bytes(0)); }),
                std::string(T::typeName) + " " + std::string(rows.bytes(1)));
    }
    return count;
}

Message checkFile(Database& database) {
    for (Rows row = database.query("PRAGMA integrity_check(1)"); row.next();) {
        require(row.bytes(0) == "ok", std::string(row.bytes(0)));
    }
    for (Rows row = database.query("PRAGMA foreign_key_check"); row.next();) {
        require(false, std::string(row.bytes(0)));
    }
    return {"check.file", {{"format", database.integer("PRAGMA user_version")}}};
}

Message checkRecords(Database& database) {
    const auto experiments = countReadable<Experiment>(database.query("SELECT body, id FROM experiments"));
    const auto trials = countReadable<Trial>(database.query("SELECT body, id FROM trials"));
    countReadable<Run>(database.query("SELECT body, trial FROM runs"));
    countReadable<LogChunk>(database.query("SELECT body, trial FROM logs"));
    countReadable<Server>(database.query("SELECT body, name FROM servers"));
    for (Rows row = database.query("SELECT body, id FROM experiments"); row.next();) {
        std::vector<Candidate> candidates;
        for (Rows trial = database.query("SELECT body FROM trials WHERE experiment = ?", row.integer(1));
             trial.next();) {
            candidates.push_back(unpack<Trial>(trial.bytes(0)).candidate);
        }
        const Message error = errorOf([&] {
            const auto experiment = unpack<Experiment>(row.bytes(0));
            const Json& config = experiment.config;
            require(std::ssize(experiment.revisions) == experiment.course.revision - 1, "revisions");
            std::ignore = config.at("labels").get<std::vector<std::string>>();
            require(config.at("description").is_null() || config.at("description").is_string(), "description");
            std::ignore =
                Searcher(ExperimentConfig::from(config), candidates, Searcher::Scope::Whole, experiment.course)
                    .isDone();
        });
        require(!error, "Experiment " + std::string(row.bytes(1)));
    }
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
    return {"check.metrics", {{"count", total}}};
}

Message checkCode(Database& database) {
    std::map<std::string, ExperimentId> users;
    for (Rows row = database.query("SELECT body FROM experiments ORDER BY id"); row.next();) {
        const auto experiment = unpack<Experiment>(row.bytes(0));
        std::ranges::for_each(experiment.snapshots(),
                              [&](const std::string& one) { users.emplace(one, experiment.id); });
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
    std::int64_t count = 0;
    for (Rows row = database.query("SELECT body FROM checkpoints"); row.next();) {
        const auto checkpoint = unpack<Checkpoint>(row.bytes(0));
        count += checkpoint.isDeleted() || checkpoint.outputs ? 0 : 1;
    }
    // A workspace that no master of this release has opened has no such table.
    if (database.integer("SELECT 1 FROM sqlite_master WHERE name = 'output_files'")) {
        for (Rows row = database.query("SELECT body, uuid FROM output_files"); row.next();) {
            require(!errorOf([&] { unpack<std::vector<ManifestEntry>>(row.bytes(0)); }),
                    "Outputs " + std::string(row.bytes(1)));
        }
    }
    return {"check.checkpoints", {{"count", count}}};
}

/// Adds findings for what is missing or damaged outside the database.
void addLosses(Database& database, std::vector<Finding>& findings) {
    for (Rows row = database.query("SELECT body FROM checkpoints"); row.next();) {
        if (const auto checkpoint = unpack<Checkpoint>(row.bytes(0));
            checkpoint.isDamaged() && !checkpoint.isDeleted()) {
            findings.push_back(
                {"checkpoints", Finding::Grade::Warning, {"checkpoint.not_whole", {{"uuid", checkpoint.uuid}}}});
        }
    }
    for (Rows row = database.query("SELECT body FROM servers"); row.next();) {
        for (const Message& loss : unpack<Server>(row.bytes(0)).losses) {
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
        if (const auto bad = std::ranges::find(findings, Finding::Grade::Bad, &Finding::grade); bad != findings.end()) {
            throw Failure(bad->text, true);
        }
        if (!isAsWritten && !ignoresChecksum) {
            fail("parcel.changed");
        }
    });
    if (trouble.code == "store.error") {
        trouble = kind == "backup" ? Message{"parcel.no_backup"} : Message{"parcel.no_export"};
    }
    if (trouble) {
        refuse("parcel.refused", {{"path", shownName}, {"cause", trouble}});
    }
    return findings;
}

} // namespace thresher
