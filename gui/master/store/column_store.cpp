#include "gui/master/store/column_store.h"

#include "common/os/clock.h"
#include "gui/api/cells.h"
#include "gui/master/store/record_views.h"
#include "gui/master/store/stored_rows.h"

namespace thresher {
namespace {

using api::Cells;
using api::TrialColumn;

/// Without its empty cells, since each trial may have metrics of its own.
struct StoredColumn {
    /// Left out if no cell is empty.
    std::vector<std::uint32_t> rows;
    api::PackedCells cells;
    THRESHER_FIELDS(StoredColumn, rows, cells)
};

/// The row whose key is null.
struct ColumnIndex {
    api::PackedCells trials;
    /// Packed `std::vector<TrialColumn>`. Most experiments share it, so few have to be unpacked.
    Bytes known;
    THRESHER_FIELDS(ColumnIndex, trials, known)
};

std::string keyOf(const TrialColumn& column) {
    return pack(std::vector{nameOf(column.kind), column.group, column.name});
}

/// The reply to one request, as it grows by an experiment at a time.
struct Gathering {
    const api::GetTrialColumns& request;
    Cells trials;
    std::vector<Cells> columns = std::vector<Cells>(request.columns.size());
    std::set<TrialColumn> known;
    std::set<std::string, std::less<>> knownLists;

    void resize(std::size_t rows) {
        trials.resize(rows);
        std::ranges::for_each(columns, [&](Cells& cells) { cells.resize(rows); });
    }

    void addRecords(Database& database, ExperimentId experiment) {
        for (Rows row = database.query("SELECT id, body FROM trials WHERE experiment = ? ORDER BY id", experiment);
             row.next();) {
            api::TrialView view = viewOf(trialOfRow(database, TrialId{row.integer(0)}, row.bytes(1)));
            for (const Run& run :
                 soundRecords<Run>(database.query("SELECT body FROM runs WHERE trial = ? AND is_live", view.id))) {
                view.runTimes.add(run.agent, run.started, run.hasEndedOffline() ? 0 : wallClock() - run.started);
            }
            const api::TrialCells cells(view);
            const std::size_t place = trials.size();
            resize(place + 1);
            trials.set(place, view.id);
            for (std::size_t column = 0; column < columns.size(); ++column) {
                columns[column].set(place, cells.at(request.columns[column]));
            }
            if (request.listsKnown) {
                std::ranges::copy(cells.ownColumns(), std::inserter(known, known.end()));
            }
        }
    }

    /// False, with nothing added, unless all that is needed is stored and sound.
    bool addStored(Database& database, ExperimentId experiment, const std::vector<std::string>& keys) {
        const auto stored = [&](const std::string& key) {
            return database.query("SELECT body FROM trial_columns WHERE experiment = ? AND key = ?", experiment,
                                  Blob{key});
        };
        std::optional<ColumnIndex> index;
        if (Rows row = stored(pack(Json())); row.next()) {
            index = unpackRow<ColumnIndex>(row.bytes(0));
        }
        if (!index) {
            return false;
        }
        const Cells ids(index->trials);
        const std::size_t first = trials.size();
        resize(first + ids.size());
        for (std::size_t row = 0; row < ids.size(); ++row) {
            trials.copy(first + row, ids, row);
        }
        for (std::size_t column = 0; column < columns.size(); ++column) {
            Rows row = stored(keys[column]);
            const auto part = row.next() ? unpackRow<StoredColumn>(row.bytes(0)) : StoredColumn{};
            if (!part) {
                resize(first);
                return false;
            }
            const Cells cells(part->cells);
            for (std::size_t at = 0; at < cells.size(); ++at) {
                columns[column].copy(first + (part->rows.empty() ? at : part->rows.at(at)), cells, at);
            }
        }
        if (request.listsKnown && knownLists.emplace(index->known.view()).second) {
            std::ranges::copy(unpack<std::vector<TrialColumn>>(index->known.view()), std::inserter(known, known.end()));
        }
        return true;
    }
};

} // namespace

void ColumnStore::save(ExperimentId experiment, const std::map<TrialId, Trial>& trials) {
    constexpr std::size_t fewestTrials = 8;
    if (trials.size() < fewestTrials ||
        m_database.integer("SELECT 1 FROM trial_columns WHERE experiment = ?", experiment)) {
        return;
    }
    std::map<TrialColumn, std::pair<std::vector<std::uint32_t>, Cells>> columns;
    std::set<TrialColumn> known;
    Cells ids(trials.size());
    for (std::uint32_t row = 0; const auto& [id, trial] : trials) {
        const api::TrialView view = viewOf(trial);
        const api::TrialCells cells(view);
        const std::vector<TrialColumn> own = cells.ownColumns();
        known.insert(own.begin(), own.end());
        for (const TrialColumn& column : api::withCommonColumns(own)) {
            if (const Json value = cells.at(column); !value.is_null()) {
                auto& [rows, values] = columns[column];
                values.resize(rows.size() + 1);
                values.set(rows.size(), value);
                rows.push_back(row);
            }
        }
        ids.set(row++, id);
    }
    const auto insert = [&](const std::string& key, const auto& body) {
        m_database.run("INSERT INTO trial_columns VALUES (?, ?, ?)", experiment, Blob{key}, Blob{packRow(body)});
    };
    insert(pack(Json()), ColumnIndex{ids.packed(), Bytes(pack(std::vector(known.begin(), known.end())))});
    for (auto& [column, part] : columns) {
        if (part.first.size() == trials.size()) {
            part.first.clear();
        }
        insert(keyOf(column), StoredColumn{std::move(part.first), part.second.packed()});
    }
}

void ColumnStore::remove(ExperimentId experiment) {
    m_database.run("DELETE FROM trial_columns WHERE experiment = ?", experiment);
}

api::TrialColumns ColumnStore::read(const api::GetTrialColumns& request) {
    constexpr std::size_t mostColumns = 256;
    if (request.columns.size() > mostColumns) {
        refuse("table.too_many_columns", {{"most", mostColumns}});
    }
    std::vector<std::string> keys;
    std::ranges::transform(request.columns, std::back_inserter(keys), keyOf);
    Gathering table{request, Cells()};
    for (const ExperimentId experiment : std::set(request.experiments.begin(), request.experiments.end())) {
        if (!table.addStored(m_database, experiment, keys)) {
            table.addRecords(m_database, experiment);
        }
    }
    api::TrialColumns reply{.trials = table.trials.packed(), .known = {table.known.begin(), table.known.end()}};
    std::ranges::transform(table.columns, std::back_inserter(reply.columns), &Cells::packed);
    return reply;
}

} // namespace thresher
