#include "gui/master/store/database.h"

#include "gui/master/store/wiping_vfs.h"

#include <sqlite3.h>

namespace thresher {
namespace {

constexpr int busyPatience = 5000;

int check(sqlite3* connection, int status) {
    if (status != SQLITE_OK && status != SQLITE_ROW && status != SQLITE_DONE) {
        const std::string cause = sqlite3_errmsg(connection);
        const char* path = sqlite3_db_filename(connection, "main");
        const Json args{{"path", path != nullptr ? path : ""}, {"cause", cause}};
        if (status == SQLITE_CORRUPT || status == SQLITE_NOTADB) {
            throw StoreError({"store.corrupt", args}, false);
        }
        const bool mayPass = status == SQLITE_FULL || status == SQLITE_IOERR || status == SQLITE_READONLY;
        throw StoreError({mayPass ? "store.unwritable" : "store.error", args}, false);
    }
    return status;
}

int check(sqlite3_stmt* statement, int status) {
    return check(sqlite3_db_handle(statement), status);
}

} // namespace

Rows::~Rows() {
    sqlite3_reset(m_statement);
}

bool Rows::next() {
    return check(m_statement, sqlite3_step(m_statement)) == SQLITE_ROW;
}

std::int64_t Rows::integer(int column) const {
    return sqlite3_column_int64(m_statement, column);
}

std::optional<std::int64_t> Rows::optionalInteger(int column) const {
    return sqlite3_column_type(m_statement, column) == SQLITE_NULL ? std::nullopt : std::optional(integer(column));
}

std::string_view Rows::bytes(int column) const {
    const auto* first = static_cast<const char*>(sqlite3_column_blob(m_statement, column));
    return {first, static_cast<std::size_t>(sqlite3_column_bytes(m_statement, column))};
}

void Rows::bind(int index, std::int64_t value) {
    check(m_statement, sqlite3_bind_int64(m_statement, index, value));
}

void Rows::bind(int index, const std::string& text) {
    check(m_statement,
          sqlite3_bind_text64(m_statement, index, text.data(), text.size(), SQLITE_TRANSIENT, SQLITE_UTF8));
}

void Rows::bind(int index, Blob blob) {
    // A null pointer would be stored as NULL.
    const char* first = blob.bytes.empty() ? "" : &blob.bytes.front();
    check(m_statement, sqlite3_bind_blob64(m_statement, index, first, blob.bytes.size(), SQLITE_TRANSIENT));
}

void Rows::bind(int index, const std::optional<std::int64_t>& value) {
    if (value) {
        bind(index, *value);
    } else {
        check(m_statement, sqlite3_bind_null(m_statement, index));
    }
}

Database::Database(const fs::path& file) : m_connection(nullptr, sqlite3_close_v2) {
    sqlite3* connection = nullptr;
    const int status =
        sqlite3_open_v2(file.c_str(), &connection, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE, wipingVfs());
    m_connection.reset(connection);
    check(connection, status);
    sqlite3_busy_timeout(connection, busyPatience);
}

Database::~Database() {
    for (const auto& [sql, statement] : m_statements) {
        sqlite3_finalize(statement);
    }
}

void Database::leaveFilesOnClosing() {
    check(m_connection.get(), sqlite3_db_config(m_connection.get(), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, nullptr));
}

void Database::runScript(const std::string& sql) {
    check(m_connection.get(), sqlite3_exec(m_connection.get(), sql.c_str(), nullptr, nullptr, nullptr));
}

bool Database::runScriptUnless(const std::string& sql, std::function<bool()> givesUp) {
    constexpr int instructionsBetween = 1000;
    const auto ask = [](void* question) { return (*static_cast<std::function<bool()>*>(question))() ? 1 : 0; };
    sqlite3_progress_handler(m_connection.get(), instructionsBetween, ask, &givesUp);
    const int status = sqlite3_exec(m_connection.get(), sql.c_str(), nullptr, nullptr, nullptr);
    sqlite3_progress_handler(m_connection.get(), 0, nullptr, nullptr);
    return status != SQLITE_INTERRUPT && check(m_connection.get(), status) == SQLITE_OK;
}

void Database::rollBack() {
    if (sqlite3_get_autocommit(m_connection.get()) == 0) {
        run("ROLLBACK");
    }
}

void Database::setFollowsForeignKeys(bool follows) {
    check(m_connection.get(),
          sqlite3_db_config(m_connection.get(), SQLITE_DBCONFIG_ENABLE_FKEY, follows ? 1 : 0, nullptr));
}

bool Database::emptyLog() {
    // Long enough for a chart's query to end.
    constexpr int briefPatience = 50;
    sqlite3_busy_timeout(m_connection.get(), briefPatience);
    const int status =
        sqlite3_wal_checkpoint_v2(m_connection.get(), "main", SQLITE_CHECKPOINT_TRUNCATE, nullptr, nullptr);
    sqlite3_busy_timeout(m_connection.get(), busyPatience);
    return status != SQLITE_BUSY && check(m_connection.get(), status) == SQLITE_OK;
}

void Database::readConsistently(const std::function<void()>& read) {
    const bool isInTransaction = sqlite3_get_autocommit(m_connection.get()) == 0;
    if (isInTransaction) {
        read();
        return;
    }
    run("BEGIN");
    try {
        read();
    } catch (const StoreError&) {
        // SQLite may have dropped the transaction, and the connection is not used again.
        throw;
    } catch (const std::exception&) {
        run("ROLLBACK");
        throw;
    }
    run("ROLLBACK");
}

std::int64_t Database::instructionCount() const {
    std::int64_t count = 0;
    for (const auto& [sql, statement] : m_statements) {
        count += statement != nullptr ? sqlite3_stmt_status(statement, SQLITE_STMTSTATUS_VM_STEP, 0) : 0;
    }
    return count;
}

sqlite3_stmt* Database::prepared(const char* sql) {
    sqlite3_stmt*& statement = m_statements[sql];
    if (statement == nullptr) {
        check(m_connection.get(),
              sqlite3_prepare_v3(m_connection.get(), sql, -1, SQLITE_PREPARE_PERSISTENT, &statement, nullptr));
    }
    return statement;
}

} // namespace thresher
