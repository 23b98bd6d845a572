#include "engine/platform/output_file.hpp"

#include <fmt/format.h>

#include "engine/platform/crypto.hpp"
#include "engine/platform/identity.hpp"
#include "engine/platform/volume.hpp"

namespace quadlab::platform {

void throw_exists(const std::string& name) { throw OutputExists(name + " already exists"); }

std::filesystem::path hidden_name_beside(const std::filesystem::path& path) {
    return path.parent_path() / fmt::format(".quadlab-{:08x}.part", crypto::random_below(~0U));
}

void OutputFile::require_room(std::uint64_t bytes) const {
    if (file_.id()) volume_of(file_).require_room(file_.name(), bytes, bytes);
}

std::vector<FileId> OutputFile::ids() const {
    std::vector<FileId> ids;
    for (const std::optional<FileId>& id : {file_.id(), id_of(final_path_)}) {
        if (id) ids.push_back(*id);
    }
    return ids;
}

}  // namespace quadlab::platform
