#include "engine/platform/locale.hpp"

#include <array>
#include <clocale>

namespace quadlab::platform {

void* ScopedLocale::use(Charset charset) {
    static const std::array locales{newlocale(LC_CTYPE_MASK, "C", nullptr),
                                    newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr)};
    return uselocale(locales.at(static_cast<std::size_t>(charset)));
}

void ScopedLocale::restore(void* locale) { uselocale(static_cast<locale_t>(locale)); }

}  // namespace quadlab::platform
