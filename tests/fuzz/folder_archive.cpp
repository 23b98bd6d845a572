// Any bytes as a folder's archive: they are refused, or every entry stays inside the folder.
#include <set>
#include <utility>

#include "engine/files/refusal.hpp"
#include "engine/files/unpacker.hpp"
#include "tests/fuzz/support.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): the name is libFuzzer's.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace quadlab;
    std::optional<Bytes> piece;
    if (size != 0) piece = Bytes(data, size);
    std::set<std::filesystem::path> leaves;
    try {
        files::Unpacker unpacker([&] { return std::exchange(piece, std::nullopt); }, "input");
        while (const auto entry = unpacker.next_entry()) {
            std::filesystem::path walked;
            for (const std::filesystem::path& part : std::filesystem::path(entry->path)) {
                walked /= part;
                fuzz::require(!part.empty() && part != "/" && part != "." && part != ".." && !leaves.contains(walked));
            }
            if (entry->kind != decltype(entry->kind)::folder) leaves.insert(walked);
            std::size_t bytes = 0;
            while (const auto contents = unpacker.next_contents()) bytes += contents->size();
            fuzz::require(bytes <= size);
        }
    } catch (const files::Refusal&) {
        return 0;
    }
    return 0;
}
