// The character set in which libarchive reads names.
#pragma once

#include <cstdint>

namespace quadlab::platform {

/// Sets the calling thread's character set for its scope, whatever the user's is. A locale that the system lacks
/// changes nothing.
class ScopedLocale {
public:
    enum class Charset : std::uint8_t { ascii, utf8 };

    explicit ScopedLocale(Charset charset) : before_(use(charset)) {}
    ScopedLocale(const ScopedLocale&) = delete;
    ScopedLocale& operator=(const ScopedLocale&) = delete;
    ~ScopedLocale() { restore(before_); }

private:
    static void* use(Charset charset);
    static void restore(void* locale);

    void* before_;
};

}  // namespace quadlab::platform
