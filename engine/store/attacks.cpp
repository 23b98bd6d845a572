#include "engine/store/attacks.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <cmath>

#include "engine/store/schema.hpp"
#include "engine/systems/field_text.hpp"
#include "engine/systems/point_text.hpp"
#include "engine/text/parse.hpp"
#include "engine/text/units.hpp"

namespace quadlab::store {
namespace {

const char* table_name(Records kind) { return kind == Records::attacks ? "attacks" : "solutions"; }

/// The cells of a record. Each function throws if its key is missing, or has another type.
struct RecordCells {
    std::string text(const char* key, std::size_t longest = 40) const {
        return without_controls(record.at(key).get<std::string>().substr(0, longest));
    }
    Cell count(const char* key) const {
        const double number = record.at(key);
        return {fmt::format("{:.0f}", number), number};
    }
    static Cell power(double bits) { return {fmt::format("2^{:.1f}", bits), bits}; }
    Cell products() const { return power(std::log2(std::max(1.0, record.at("multiplications").get<double>()))); }
    Cell time() const {
        const double seconds = record.at("seconds");
        return {format_duration(seconds), seconds};
    }

    std::vector<Cell> of_attack() const {
        const int reduce = record.at("reduce");
        return {{text("started")},
                {"QUAD(" + text("quad") + ")" + (reduce == 0 ? "" : fmt::format(", c = {}", reduce))},
                {text("algorithm")},
                count("guessed"),
                count("guesses"),
                count("degree"),
                count("columns"),
                products(),
                power(record.at("predicted").at("bits")),
                time()};
    }

    std::vector<Cell> of_solution() const {
        return {{text("started")},
                {text("name", 300)},
                {text("field", 200)},
                count("variables"),
                count("polynomials"),
                record.at("multiplications") == 0 ? Cell{"-"} : products(),
                time(),
                {text("answer", longest_record)}};
    }

    std::vector<Cell> of(Records kind) const { return kind == Records::attacks ? of_attack() : of_solution(); }

    static constexpr std::size_t longest_record = 40'000;
    const Json& record;
};

Table without_rows(Records kind) {
    if (kind == Records::solutions) {
        return {"Solved systems",
                {{"Started", "In UTC"},
                 {"File", "The name of the system's file"},
                 {"Field", "The field as the file was read", false, "field"},
                 {"Variables", "The variables of the system, n", true},
                 {"Polynomials", "The polynomials of the system, m", true},
                 {"Products", "The field products that the linear algebra took", true},
                 {"Time", "The time of solving it", true},
                 {"Answer", "A value for each variable. Copy the row to get all of them"}}};
    }
    return {"Attacks on toys",
            {{"Started", "In UTC"},
             {"Toy", "The parameters that were attacked"},
             {"Algorithm", "XL with dense elimination or with Wiedemann's method, or search by Gray code"},
             {"Guessed", "The variables that were guessed", true},
             {"Guesses", "The guesses that were made until the right one", true, "guesses"},
             {"Degree", "The degree of the largest matrix", true},
             {"Columns", "T, the columns of the largest matrix", true},
             {"Products", "The field products that were counted", true},
             {"Predicted", "The estimate's products for XL with Wiedemann's method, for all guesses", true},
             {"Time", "The time of the search", true}}};
}

}  // namespace

void RunStore::add_attack(const solve::Break& attack) {
    Json record = attack_json(attack);
    record["started"] = utc_time_before(attack.effort.seconds);
    add_record(Records::attacks, record.dump());
}

void RunStore::add_record(Records table, const std::string& record) {
    database_.set_patience(long_patience);
    require_intact(database_);
    database_.query(fmt::format("INSERT INTO {} (record) VALUES (?)", table_name(table)).c_str(), {record});
}

void RunStore::visit_records(Records table, const std::function<void(const Row&)>& visit) const {
    database_.query(fmt::format("SELECT id, record FROM {} ORDER BY id DESC LIMIT 10000", table_name(table)).c_str(),
                    {}, visit);
}

void RunStore::remove_record(Records table, std::int64_t id) {
    database_.query(fmt::format("DELETE FROM {} WHERE id = ?", table_name(table)).c_str(), {id});
}

std::vector<solve::ToyAttack> RunStore::toy_attacks() const {
    std::vector<solve::ToyAttack> attacks;
    const std::vector<Parameters> toys = solve::reduced_toys();
    database_.query("SELECT quad, reduce, broken, degree, multiplications FROM toy_attacks ORDER BY rowid", {},
                    [&](const Row& row) {
                        const auto count = [&](int column) {
                            return static_cast<std::size_t>(std::max<std::int64_t>(0, row.integer(column)));
                        };
                        for (const Parameters& toy : toys) {
                            if (to_string(toy) == row.text(0) && toy.reduce == count(1))
                                attacks.push_back({toy, count(2) != 0, count(3), count(4)});
                        }
                    });
    return attacks;
}

void RunStore::add_toy_attack(const solve::ToyAttack& attack) {
    database_.set_patience(long_patience);
    require_intact(database_);
    const auto number = [](std::uint64_t value) { return static_cast<std::int64_t>(value); };
    database_.query("INSERT INTO toy_attacks VALUES (?, ?, ?, ?, ?)",
                    {to_string(attack.toy), number(attack.toy.reduce), number(attack.broken ? 1 : 0),
                     number(attack.degree), number(attack.multiplications)});
}

Json attack_json(const solve::Break& attack) {
    const auto& [degree, rows, columns, guesses, multiplications, seconds] = attack.effort;
    const solve::Strategy& strategy = attack.strategy;
    return {{"quad", to_string(attack.parameters)},
            {"reduce", attack.parameters.reduce},
            {"guessed", strategy.guessed},
            {"guesses", guesses},
            {"degree", degree},
            {"rows", rows},
            {"columns", columns},
            {"multiplications", multiplications},
            {"seconds", seconds},
            {"predicted",
             {{"degree", strategy.degree()},
              {"columns", std::llround(strategy.columns)},
              {"bits", strategy.predicted_bits},
              {"seconds", strategy.seconds},
              {"bytes", std::llround(strategy.bytes)}}},
            {"algorithm", to_string(strategy.algorithm)}};
}

void keep_solution(const std::filesystem::path& database, const std::string& name, const systems::MqSystem& system,
                   const solve::Solved& solved) {
    const Json record{{"started", utc_time_before(solved.seconds)},
                      {"name", name},
                      {"field", field_text(system.field)},
                      {"variables", system.variables()},
                      {"polynomials", system.polynomials()},
                      {"multiplications", solved.multiplications},
                      {"seconds", solved.seconds},
                      {"answer", answer_text(system, solved.solution)}};
    RunStore(database).add_record(Records::solutions, to_text(record));
}

Json list_records(const std::filesystem::path& database, Records kind) {
    Json records = Json::array();
    if (is_missing(database)) return records;
    RunStore(database).visit_records(kind, [&](const Row& row) {
        try {
            Json record = Json::parse(row.text(1).substr(0, RecordCells::longest_record));
            RecordCells{record}.of(kind);
            record["id"] = row.integer(0);
            records.push_back(std::move(record));
        } catch (const Json::exception&) {  // NOLINT(bugprone-empty-catch): a damaged row blocks no other.
        }
    });
    return records;
}

Table record_table(Records kind, const Json& records) {
    Table table = without_rows(kind);
    for (const Json& record : records) table.rows.push_back(RecordCells{record}.of(kind));
    return table;
}

}  // namespace quadlab::store
