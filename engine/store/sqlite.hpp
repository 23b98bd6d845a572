// SQLite's C API with ownership and checked results. Values are always bound, never pasted into SQL.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <variant>

struct sqlite3;
struct sqlite3_stmt;

namespace quadlab::store {

class Row {
public:
    explicit Row(sqlite3_stmt* statement) : statement_(statement) {}

    std::string text(int column) const;
    std::int64_t integer(int column) const;

private:
    sqlite3_stmt* statement_;
};

/// Errors name the file.
class Database {
public:
    using Value = std::variant<std::int64_t, std::string_view>;

    /// Creates the file if it is missing.
    explicit Database(std::filesystem::path path);

    /// Runs one statement, and calls `visit` for each row.
    void query(const char* sql, std::initializer_list<Value> values,
               const std::function<void(const Row&)>& visit = {}) const;

    /// Runs several statements without parameters.
    void script(const std::string& sql) const;

    /// Holds the write lock from the start, and rolls back if `body` throws.
    void transaction(const std::function<void()>& body) const;

    /// The queries in `body` all see the same state, whatever others write meanwhile.
    void snapshot(const std::function<void()>& body) const;

    void enable_wal() const;

    [[noreturn]] void fail(std::string_view reason) const;

private:
    void open(const std::string& name, int flags);
    void check(int result) const;

    std::filesystem::path path_;
    std::unique_ptr<sqlite3, int (*)(sqlite3*)> connection_;
};

}  // namespace quadlab::store
