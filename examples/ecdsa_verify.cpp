// Checks the P-256 signature on the message "sample" from RFC 6979, section A.2.5.
#include <cstdio>
#include <msm/msm.hpp>

using scalar = msm::scalar<msm::curve::p256>;
using point = msm::point<msm::curve::p256>;

bool verify(const point& key, std::span<const std::uint8_t> digest, const scalar& r, const scalar& s) {
  if (key.is_identity() || r == 0 || s == 0) return false;
  const scalar w = s.inverse_vartime();
  const point sum = msm::mul_generator_vartime(scalar::from_digest(digest) * w, r * w, key).affine();
  return !sum.is_identity() && scalar::reduce(sum.x(), std::endian::big) == r;
}

int main() {
  const auto key = point::from_hex("0360FED4BA255A9D31C961EB74C6356D68C049B8923B61FA6CE669622E60F29FB6").value();
  const auto r = scalar::from_hex("EFD48B2AACB6A8FD1140DD9CD45E81D69D2C877B56AAF991C34D0EA84EAF3716").value();
  const auto s = scalar::from_hex("F7CB1C942D657C41D436C7A1B6E29F65F3E900DBB9AFF4064DC4AB2F843ACDA8").value();
  const char* sha256_of_sample = "AF2BDBE1AA9B6EC1E2ADE1D694F41FC71A831D0268E9891562113D8A62ADD1BF";
  auto digest = msm::integer<256>::from_hex(sha256_of_sample).value().to_bytes(std::endian::big);

  const bool genuine = verify(key, digest, r, s);
  digest[0] ^= 1;
  const bool changed = verify(key, digest, r, s);
  std::printf("The signed message is %s.\n", genuine ? "accepted" : "refused");
  std::printf("A changed message is %s.\n", changed ? "accepted" : "refused");
  return genuine && !changed ? 0 : 1;
}
