// Checks the DSA signature on the message "sample" from RFC 6979, section A.2.1 (1024 bits, SHA-1).
#include <cstdio>
#include <msm/boost.hpp>

using boost::multiprecision::cpp_int;

struct public_key {
  cpp_int p, q, g, y;
};

bool verify(const public_key& key, const cpp_int& digest, const cpp_int& r, const cpp_int& s) {
  if (r <= 0 || r >= key.q || s <= 0 || s >= key.q) return false;
  const cpp_int w = msm::multi_pow_vartime({s}, {-1}, key.q);
  return msm::multi_pow_vartime({key.g, key.y}, {digest * w % key.q, r * w % key.q}, key.p) % key.q == r;
}

int main() {
  const public_key key{
      cpp_int{"0x86F5CA03DCFEB225063FF830A0C769B9DD9D6153AD91D7CE27F787C43278B447E6533B86B18BED6E8A48B784A14C252C"
              "5BE0DBF60B86D6385BD2F12FB763ED8873ABFD3F5BA2E0A8C0A59082EAC056935E529DAF7C610467899C77ADEDFC846C"
              "881870B7B19B2B58F9BE0521A17002E3BDD6B86685EE90B3D9A1B02B782B1779"},
      cpp_int{"0x996F967F6C8E388D9E28D01E205FBA957A5698B1"},
      cpp_int{"0x07B0F92546150B62514BB771E2A0C0CE387F03BDA6C56B505209FF25FD3C133D89BBCD97E904E09114D9A7DEFDEADFC9"
              "078EA544D2E401AEECC40BB9FBBF78FD87995A10A1C27CB7789B594BA7EFB5C4326A9FE59A070E136DB77175464ADCA4"
              "17BE5DCE2F40D10A46A3A3943F26AB7FD9C0398FF8C76EE0A56826A8A88F1DBD"},
      cpp_int{"0x5DF5E01DED31D0297E274E1691C192FE5868FEF9E19A84776454B100CF16F65392195A38B90523E2542EE61871C0440C"
              "B87C322FC4B4D2EC5E1E7EC766E1BE8D4CE935437DC11C3C8FD426338933EBFE739CB3465F4D3668C5E473508253B1E6"
              "82F65CBDC4FAE93C2EA212390E54905A86E2223170B44EAA7DA5DD9FFCFB7F3B"}};
  const cpp_int sha1_of_sample{"0x8151325DCDBAE9E0FF95F9F9658432DBEDFDB209"};
  const cpp_int r{"0x2E1A0C2562B2912CAAF89186FB0F42001585DA55"};
  const cpp_int s{"0x29EFB6B0AFF2D7A68EB70CA313022253B9A88DF5"};

  const bool genuine = verify(key, sha1_of_sample, r, s);
  const bool changed = verify(key, sha1_of_sample + 1, r, s);
  std::printf("The signed message is %s.\n", genuine ? "accepted" : "refused");
  std::printf("A changed message is %s.\n", changed ? "accepted" : "refused");
  return genuine && !changed ? 0 : 1;
}
