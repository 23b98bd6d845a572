#include "engine/platform/locale.hpp"

namespace quadlab::platform {

// The libarchive that is built for Windows takes every name as UTF-8, whatever the locale is.
void* ScopedLocale::use(Charset /*charset*/) { return nullptr; }
void ScopedLocale::restore(void* /*locale*/) {}

}  // namespace quadlab::platform
