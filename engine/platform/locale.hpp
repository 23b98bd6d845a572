// The character set in which C libraries read names.
#pragma once

#include <array>
#include <clocale>
#include <cstdint>

namespace quadlab::platform {

/// Sets the calling thread's character set for its scope, whatever the user's is. A locale that the system lacks
/// changes nothing.
class ScopedLocale {
public:
    enum class Charset : std::uint8_t { ascii, utf8 };

    explicit ScopedLocale(Charset charset) : before_(uselocale(locale_for(charset))) {}
    ScopedLocale(const ScopedLocale&) = delete;
    ScopedLocale& operator=(const ScopedLocale&) = delete;
    ~ScopedLocale() { uselocale(before_); }

private:
    static locale_t locale_for(Charset charset) {
        static const std::array locales{newlocale(LC_CTYPE_MASK, "C", nullptr),
                                        newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr)};
        return locales.at(static_cast<std::size_t>(charset));
    }

    locale_t before_;
};

}  // namespace quadlab::platform
