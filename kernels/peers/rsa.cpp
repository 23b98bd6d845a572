// RSA signature verification from OpenSSL, with which Berbain, Billet and Gilbert compare SFLASH.
#include "kernels/peers/missing.hpp"

#ifdef QUADLAB_WITH_OPENSSL
#include <openssl/evp.h>
#include <openssl/rsa.h>
#endif

namespace quadlab {
namespace {

#ifdef QUADLAB_WITH_OPENSSL
/// PKCS #1 v1.5 with the exponent 65537. Hashing is left out, as it is for the schemes.
class RsaVerifier final : public PeerVerifier {
public:
    explicit RsaVerifier(std::size_t bits)
        : key_(EVP_RSA_gen(bits), EVP_PKEY_free),
          context_(key_ ? EVP_PKEY_CTX_new(key_.get(), nullptr) : nullptr, EVP_PKEY_CTX_free),
          signature_(bits / 8) {
        std::size_t size = signature_.size();
        if (!context_ || EVP_PKEY_sign_init(context_.get()) != 1 ||
            EVP_PKEY_sign(context_.get(), signature_.data(), &size, digest.data(), digest.size()) != 1 ||
            EVP_PKEY_verify_init(context_.get()) != 1) {
            throw Error("OpenSSL does not offer RSA of this size");
        }
    }

    std::string_view implementation() const override { return "OpenSSL"; }
    std::size_t signature_bits() const override { return 8 * signature_.size(); }

    bool verify(bool altered) override {
        std::array message = digest;
        message[0] ^= altered ? 1 : 0;
        return EVP_PKEY_verify(context_.get(), signature_.data(), signature_.size(), message.data(), message.size()) ==
               1;
    }

private:
    static constexpr std::array<std::uint8_t, 32> digest{1, 2, 3};

    std::unique_ptr<EVP_PKEY, void (*)(EVP_PKEY*)> key_;
    std::unique_ptr<EVP_PKEY_CTX, void (*)(EVP_PKEY_CTX*)> context_;
    std::vector<std::uint8_t> signature_;
};

template <std::size_t Bits>
std::unique_ptr<PeerVerifier> load_rsa() {
    return std::make_unique<RsaVerifier>(Bits);
}

constexpr std::string_view rsa_unavailable;
#else
template <std::size_t Bits>
constexpr auto load_rsa = peers::missing<PeerVerifier>;

constexpr std::string_view rsa_unavailable = "this copy was built without OpenSSL";
#endif

}  // namespace

extern constexpr Method rsa_1024{
    .id = "rsa-1024",
    .title = "RSA-1024",
    .summary =
        "Not a quadratic scheme: verifying an RSA signature with OpenSSL, for scale. A modulus of 1,024 bits is too "
        "short for use today, and a large quantum computer would break any.",
    .formula = "m = s^65537 mod N",
    .cost = "17 multiplications modulo N",
    .source = "Rivest, Shamir and Adleman, 1978; RFC 8017",
    .peer = true,
    .unavailable = rsa_unavailable,
    .factory = load_rsa<1024>,
};

extern constexpr Method rsa_2048{
    .id = "rsa-2048",
    .title = "RSA-2048",
    .summary =
        "Not a quadratic scheme: verifying an RSA signature with OpenSSL, for scale. A large quantum computer would "
        "break it.",
    .formula = rsa_1024.formula,
    .cost = rsa_1024.cost,
    .source = rsa_1024.source,
    .peer = true,
    .unavailable = rsa_unavailable,
    .factory = load_rsa<2048>,
};

}  // namespace quadlab
