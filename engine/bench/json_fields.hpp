// The values of a JSON object, each checked for its type and its range or length. Every error names the key.
#pragma once

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <cmath>

#include "engine/text/json.hpp"
#include "kernels/api/error.hpp"

namespace quadlab::bench {

template <class T>
Json or_null(const std::optional<T>& value) {
    return value ? Json(*value) : Json();
}
inline Json or_null(const std::string& text) { return text.empty() ? Json() : Json(text); }
inline Json unless_zero(std::size_t count) { return count == 0 ? Json() : Json(count); }

/// A missing key and a null are alike: both give an empty value.
class Fields {
public:
    using Key = std::string_view;

    static constexpr std::size_t short_text_bytes = 300;
    static constexpr std::uint64_t any_count = std::numeric_limits<std::uint64_t>::max();

    /// The object must outlive the result. `key` is the object's own.
    Fields(const Json& object, Key key, std::initializer_list<Key> required = {}) : object_(object) {
        require(object.is_object(), key, "takes an object");
        for (const Key each : required) require(!at(each).is_null(), each, "is missing");
    }

    const Json& at(Key key) const {
        static const Json missing;
        const auto found = object_.find(key);
        return found == object_.end() ? missing : *found;
    }

    std::string text(Key key, std::size_t max_bytes = short_text_bytes) const {
        return at(key).is_null() ? "" : as_text(at(key), key, max_bytes);
    }

    bool flag(Key key) const {
        require(at(key).is_null() || at(key).is_boolean(), key, "takes true or false");
        return at(key) == true;
    }

    std::optional<std::size_t> count(Key key, std::uint64_t least, std::uint64_t most) const {
        return at(key).is_null() ? std::nullopt : std::optional(as_count(at(key), key, least, most));
    }

    std::optional<double> number(Key key, double least, double most) const {
        return at(key).is_null() ? std::nullopt : std::optional(as_number(at(key), key, least, most));
    }

    /// convert(item, key) gives each item of the result.
    template <class Convert>
    auto list(Key key, std::size_t most, const Convert& convert) const {
        const Json& items = at(key);
        if (!items.is_null() && (!items.is_array() || items.size() > most))
            throw Error(fmt::format("'{}' takes a list of up to {} items", key, most));
        std::vector<decltype(convert(items, key))> values;
        values.reserve(items.size());
        for (const Json& item : items) values.push_back(convert(item, key));
        return values;
    }

    std::vector<std::string> texts(Key key, std::size_t most) const {
        return list(key, most, [](const Json& item, Key own) { return as_text(item, own, short_text_bytes); });
    }

    /// Returns what read() does, and adds the key to its Error.
    template <class Read>
    static auto naming(Key key, const Read& read) {
        try {
            return read();
        } catch (const Error& error) {
            throw Error(fmt::format("in '{}', {}", key, error.what()));
        }
    }

    /// 64.0 counts as 64, since spreadsheets and scripts write it so.
    static std::size_t as_count(const Json& value, Key key, std::uint64_t least, std::uint64_t most) {
        const double number = value.is_number() ? value.get<double>() : -1;
        const bool is_whole =
            value.is_number_unsigned() || (number >= 0 && number < 1e15 && number == std::floor(number));
        if (is_whole && value.get<std::uint64_t>() >= least && value.get<std::uint64_t>() <= most)
            return value.get<std::uint64_t>();
        throw Error(fmt::format("'{}' takes whole numbers from {}{}", key, least,
                                most == any_count ? " up" : fmt::format(" to {}", most)));
    }

    static double as_number(const Json& value, Key key, double least, double most) {
        if (value.is_number() && value.get<double>() >= least && value.get<double>() <= most)
            return value.get<double>();
        throw Error(fmt::format("'{}' takes numbers from {:g} to {:g}", key, least, most));
    }

private:
    static void require(bool holds, Key key, const char* rule) {
        if (!holds) throw Error(fmt::format("'{}' {}", key, rule));
    }

    static std::string as_text(const Json& value, Key key, std::size_t max_bytes) {
        if (value.is_string() && value.get_ref<const std::string&>().size() <= max_bytes)
            return value.get<std::string>();
        throw Error(fmt::format("'{}' takes text of up to {} bytes", key, max_bytes));
    }

    const Json& object_;
};

}  // namespace quadlab::bench
