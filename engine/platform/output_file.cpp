#include "engine/platform/output_file.hpp"

#include "engine/platform/volume.hpp"

namespace quadlab::platform {

void throw_exists(const std::string& name) { throw OutputExists(name + " already exists"); }

void OutputFile::require_room(std::uint64_t bytes) const {
    if (file_.id()) volume_of(file_).require_room(file_.name(), bytes, bytes);
}

bool OutputFile::turn_to_reading() const {
    if (final_path_.empty()) return false;
    flush();
    file_.forget_cache();
    return true;
}

}  // namespace quadlab::platform
