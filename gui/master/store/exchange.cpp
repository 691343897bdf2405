#include "gui/master/store/exchange.h"

#include "common/os/clock.h"
#include "common/serial/packing.h"
#include "gui/api/snapshot_archive.h"
#include "gui/master/store/block_writer.h"
#include "gui/master/store/integrity.h"
#include "gui/master/store/recent_points.h"
#include "gui/master/store/stored_rows.h"
#include "gui/master/store/stored_secrets.h"

namespace thresher {
namespace {

/// From one database to another. With `secrets` it makes an export, which holds none of them, and no secret file.
class Copier {
public:
    Copier(Database& source, Store& target, std::optional<Secrets> secrets)
        : m_source(source), m_target(target),
          m_secrets(secrets ? std::optional(secrets->withoutPlainWords()) : std::nullopt),
          m_logSecrets(std::move(secrets).value_or(Secrets())) {}

    /// `experiment` has its new id, and `idBlocks` the new ids of its trials.
    Experiment copy(const Experiment& original, Experiment experiment) {
        experiment.snapshot = copyCode(original.snapshot);
        for (Revision& revision : experiment.revisions) {
            revision.snapshot = copyCode(revision.snapshot);
        }
        experiment.configText = masked(experiment.configText);
        experiment = masked(experiment);
        if (!m_leftOut.empty()) {
            experiment.warnings.push_back({"parcel.files_left_out", {{"paths", m_leftOut}}});
        }
        if (!m_changed.empty()) {
            experiment.warnings.push_back({"parcel.files_masked", {{"paths", m_changed}}});
        }
        if (!hasEnded(experiment.state)) {
            experiment.state = ExperimentState::Canceled;
            experiment.reason = {"parcel.unfinished"};
            experiment.ended = wallClock();
        }
        experiment.warmStart.clear();
        // The id would name some other experiment in the next workspace.
        experiment.inheritance.reset();
        const auto forgetAfter = [](Json& config) {
            if (config.contains("after")) {
                config["after"] = nullptr;
            }
        };
        forgetAfter(experiment.config);
        std::ranges::for_each(experiment.revisions, forgetAfter, &Revision::config);
        experiment.barredHosts.clear();
        experiment.localLinks.clear();
        experiment.local = {};
        experiment.trashed.reset();
        experiment.isTest = false;
        m_target.save(experiment);
        for (Rows row = m_source.query("SELECT body, id FROM trials WHERE experiment = ?", original.id); row.next();) {
            Trial trial = masked(trialOfRow(m_source, TrialId{row.integer(1)}, row.bytes(0)));
            const TrialId before = std::exchange(trial.id, idIn(experiment, trial.candidate.number));
            trial.experiment = experiment.id;
            if (!hasEnded(trial.state)) {
                trial.ending = trial.state = TrialState::Canceled;
                trial.reason = {"parcel.unfinished"};
            }
            m_target.save(trial);
            copyRuns(before, trial.id);
            copyLogs(before, trial.id);
            copyMetrics(before, trial.id);
        }
        return experiment;
    }

private:
    static TrialId idIn(const Experiment& experiment, TrialNumber number) {
        for (const IdBlock& block : experiment.idBlocks) {
            if (number >= 0 && number < block.count) {
                return TrialId{numberOf(block.first) + number};
            }
            number -= block.count;
        }
        refuse("check.damaged", {{"what", "Trial"}});
    }

    template <class T>
    [[nodiscard]] T masked(const T& record) const {
        return m_secrets && !m_secrets->isEmpty() ? m_secrets->maskedJson(record).template get<T>() : record;
    }

    [[nodiscard]] Bytes masked(const Bytes& text) const { return m_secrets ? m_secrets->masked(text) : text; }

    std::string copyCode(const std::string& hash) {
        const std::string code = storedCode(m_source, hash);
        if (!m_secrets || code.empty()) {
            return m_target.addSnapshot(code);
        }
        const auto edit = [&, &secrets = *m_secrets](const std::string& path, const std::string& contents) {
            if (isSecretFile(path, contents)) {
                m_leftOut.insert(path);
                return std::optional<std::string>();
            }
            std::string edited = secrets.masked(contents);
            if (edited != contents) {
                m_changed.insert(path);
            }
            return std::optional(std::move(edited));
        };
        return m_target.addSnapshot(editCode(code, edit));
    }

    void copyRuns(TrialId from, TrialId to) {
        for (Rows row = m_source.query("SELECT body, run FROM runs WHERE trial = ?", from); row.next();) {
            Run run = masked(runOfRow(from, row.integer(1), row.bytes(0)));
            run.id.trial = to;
            run.meeting.reset();
            run.exit =
                run.exit.value_or(ExitRecord{run.started, ExitRecord::Outcome::Interrupted, {"parcel.unfinished"}});
            m_target.save(run);
        }
    }

    void copyLogs(TrialId from, TrialId to) {
        for (Rows row = m_source.query("SELECT run, body FROM logs WHERE trial = ? ORDER BY id", from); row.next();) {
            LogChunk chunk = masked(logChunkOfRow(row.bytes(1)));
            chunk.lines = m_logSecrets.masked(chunk.lines);
            m_target.database().run("INSERT INTO logs VALUES (NULL, ?, ?, ?)", to, row.integer(0),
                                    Blob{packRow(chunk)});
        }
    }

    void copyMetrics(TrialId from, TrialId to) {
        Database& target = m_target.database();
        auto recent = storedRecentPoints(m_source, from);
        for (Rows series = m_source.query(R"(SELECT id, "group", name FROM series WHERE trial = ?)", from);
             series.next();) {
            const auto id = target.integer("INSERT INTO series VALUES (NULL, ?, ?, ?) RETURNING id", to,
                                           std::string(series.bytes(1)), std::string(series.bytes(2)));
            for (Rows block = m_source.query("SELECT * FROM blocks WHERE series = ? ORDER BY id", series.integer(0));
                 block.next();) {
                target.run("INSERT INTO blocks VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?)", id, block.integer(2),
                           block.integer(3), block.integer(4), block.integer(5), block.integer(6), Blob{block.bytes(7)},
                           Blob{block.bytes(8)}, Blob{block.bytes(9)});
            }
            for (const auto& [run, points] : recent[series.integer(0)]) {
                BlockWriter(target).append(id.value_or(0), run, points);
            }
        }
    }

    Database& m_source;
    Store& m_target;
    std::optional<Secrets> m_secrets;
    Secrets m_logSecrets;
    std::set<std::string> m_leftOut;
    std::set<std::string> m_changed;
};

Experiment firstOf(Rows rows, ExperimentId wanted) {
    if (!rows.next()) {
        refuse("experiment.unknown", {{"id", wanted}});
    }
    std::optional<Experiment> experiment = unpackRow<Experiment>(rows.bytes(0));
    if (!experiment) {
        refuse("experiment.damaged", {{"id", wanted}});
    }
    return std::move(*experiment);
}

} // namespace

void exportExperiment(Database& database, ExperimentId id, const fs::path& file) {
    const Experiment experiment = firstOf(database.query("SELECT body FROM experiments WHERE id = ?", id), id);
    Secrets secrets = secretsOf(database, experiment).values;
    for (Rows row = database.query("SELECT body FROM servers"); row.next();) {
        secrets.addConfig(serverOfRow({}, row.bytes(0)).settings);
    }
    writeFile(file, "");
    Store target(file);
    target.database().run("INSERT INTO settings VALUES ('parcel', 'experiment')");
    Copier(database, target, std::move(secrets)).copy(experiment, experiment);
    target.seal();
}

void importExperiment(Store& store, const fs::path& file, const std::string& shownName, const std::string& owner,
                      const std::function<void(const Experiment&)>& load) {
    acceptParcel(file, "experiment", shownName);
    Database source(file);
    const Experiment original = firstOf(source.query("SELECT body FROM experiments"), {});
    store.database().run("SAVEPOINT import");
    Experiment experiment = original;
    const Message error = errorOf([&] {
        experiment.id = store.reserveExperimentId();
        experiment.owner = owner;
        for (IdBlock& block : experiment.idBlocks) {
            block = store.reserveTrialIds(std::clamp<std::int64_t>(block.count, 0, 10'000'000));
        }
        load(Copier(source, store, std::nullopt).copy(original, experiment));
    });
    // SQLite has dropped the whole transaction.
    if (error.code == "store.unwritable") {
        throw StoreError(error, false);
    }
    if (error) {
        store.database().run("ROLLBACK TO import");
    }
    store.database().run("RELEASE import");
    if (error) {
        refuse("parcel.refused", {{"path", shownName}, {"cause", error}});
    }
}

} // namespace thresher
