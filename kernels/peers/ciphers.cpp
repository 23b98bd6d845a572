// ChaCha20 and AES from OpenSSL.
#include "kernels/peers/missing.hpp"

#ifdef QUADLAB_WITH_OPENSSL
#include <openssl/evp.h>

#include <algorithm>
#endif

namespace quadlab {
namespace {

#ifdef QUADLAB_WITH_OPENSSL
struct Example {
    const EVP_CIPHER* (*cipher)();
    std::array<std::uint8_t, 32> key;
    std::array<std::uint8_t, 16> iv;
    std::array<std::uint8_t, 16> keystream;
};

/// RFC 8439, appendix A.1, test vector 1.
constexpr Example chacha20_example{
    EVP_chacha20,
    {},
    {},
    {0x76, 0xb8, 0xe0, 0xad, 0xa0, 0xf1, 0x3d, 0x90, 0x40, 0x5d, 0x6a, 0xe5, 0x53, 0x86, 0xbd, 0x28}};

/// NIST SP 800-38A, F.5.5: the first output block.
constexpr Example aes_example{
    EVP_aes_256_ctr,
    {0x60, 0x3d, 0xeb, 0x10, 0x15, 0xca, 0x71, 0xbe, 0x2b, 0x73, 0xae, 0xf0, 0x85, 0x7d, 0x77, 0x81,
     0x1f, 0x35, 0x2c, 0x07, 0x3b, 0x61, 0x08, 0xd7, 0x2d, 0x98, 0x10, 0xa3, 0x09, 0x14, 0xdf, 0xf4},
    {0xf0, 0xf1, 0xf2, 0xf3, 0xf4, 0xf5, 0xf6, 0xf7, 0xf8, 0xf9, 0xfa, 0xfb, 0xfc, 0xfd, 0xfe, 0xff},
    {0x0b, 0xdf, 0x7d, 0xf1, 0x59, 0x17, 0x16, 0x33, 0x5e, 0x9a, 0x8b, 0x15, 0xc8, 0x60, 0xc5, 0x02}};

class OpenSslCipher final : public PeerCipher {
public:
    explicit OpenSslCipher(const Example& example) : example_(example) {
        if (!context_ ||
            EVP_EncryptInit_ex(context_.get(), example.cipher(), nullptr, example.key.data(), example.iv.data()) != 1) {
            throw Error("OpenSSL does not offer this cipher");
        }
    }

    std::string_view implementation() const override { return "OpenSSL"; }
    std::span<const std::uint8_t> published_start() const override { return example_.keystream; }

    // OpenSSL only encrypts, and the encryption of zeros is the keystream.
    void generate(std::span<std::uint8_t> keystream) override {
        static constexpr std::array<std::uint8_t, 16384> zeros{};
        for (std::size_t done = 0; done < keystream.size(); done += zeros.size()) {
            int size = static_cast<int>(std::min(zeros.size(), keystream.size() - done));
            if (EVP_EncryptUpdate(context_.get(), &keystream[done], &size, zeros.data(), size) != 1)
                throw Error("OpenSSL failed to encrypt");
        }
    }

private:
    const Example& example_;
    std::unique_ptr<EVP_CIPHER_CTX, void (*)(EVP_CIPHER_CTX*)> context_{EVP_CIPHER_CTX_new(), EVP_CIPHER_CTX_free};
};

template <const Example& Start>
std::unique_ptr<PeerCipher> load() {
    return std::make_unique<OpenSslCipher>(Start);
}

constexpr std::string_view reason;
constexpr auto load_chacha20 = load<chacha20_example>;
constexpr auto load_aes = load<aes_example>;
#else
constexpr std::string_view reason = "this copy was built without OpenSSL";
constexpr auto load_chacha20 = peers::missing<PeerCipher>;
constexpr auto load_aes = peers::missing<PeerCipher>;
#endif

}  // namespace

extern constexpr Method cipher_chacha20{
    .id = "cipher-chacha20",
    .title = "ChaCha20",
    .summary =
        "Not QUAD: a stream cipher in wide use, from OpenSSL, for scale. It mixes a key and a counter with additions, "
        "rotations and XORs. QUAD's parameters do not affect it.",
    .formula = "block i = state + 20 rounds of (key, i, nonce)",
    .cost = "80 quarter-rounds for each 64 bytes",
    .source = "Bernstein, 2008; RFC 8439",
    .peer = true,
    .unavailable = reason,
    .factory = load_chacha20,
};

extern constexpr Method cipher_aes{
    .id = "cipher-aes",
    .title = "AES-256-CTR",
    .summary =
        "Not QUAD: the standard block cipher in counter mode, from OpenSSL, for scale. Most CPUs have instructions for "
        "it. QUAD's parameters do not affect it.",
    .formula = "block i = AES(key, counter + i)",
    .cost = "14 rounds for each 16 bytes",
    .source = "Daemen and Rijmen; FIPS 197 and NIST SP 800-38A",
    .peer = true,
    .unavailable = reason,
    .factory = load_aes,
};

}  // namespace quadlab
