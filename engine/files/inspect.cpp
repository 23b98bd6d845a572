#include "engine/files/inspect.hpp"

#include <algorithm>

#include "engine/files/chunk_cipher.hpp"
#include "engine/security/estimate.hpp"

namespace quadlab::files {

Inspection inspect(platform::InputFile& file) {
    const Header header = read_header(file);
    std::vector<std::uint8_t> skipped(std::size_t{1} << 16);
    while (!file.size() && !file.at_end()) file.read(skipped);
    const std::uint64_t size = std::max(file.size().value_or(0), file.position());
    return {.header = header,
            .weak = std::ranges::find(suites, header.parameters, &Suite::parameters)->weak,
            .bits = security::estimate(header.parameters).bits,
            .file_bytes = size,
            .chunks = divide_up(size - header_size, stored_chunk_size),
            .plaintext_bytes = plaintext_size(size - header_size)};
}

}  // namespace quadlab::files
