// Prints a recoder's chain for two numbers: print_chain jbt 542788 462444
#include <algorithm>
#include <cstdio>
#include <map>
#include <msm/msm.hpp>

using namespace msm::recoder;
using number = msm::integer<576>;

// With the costs of Jacobian coordinates on a curve with any a, as in the JBT paper.
template <class Recoder>
void print(const number& x, const number& y) {
  const auto chain = msm::multiplier<msm::curve::brainpool_p256r1, 2, Recoder>::recode({x, y});
  for (const msm::term& t : chain.terms()) {
    std::printf("(%2d, %2d) * 2^%d * 3^%d\n", chain.coefficient(t, 0), chain.coefficient(t, 1), t.a, t.b);
  }
  std::printf("%zu terms\n", chain.terms().size());
}

using printers = std::map<std::string, void (*)(const number&, const number&)>;

template <std::size_t T = 2>
void add_sized_recoders(printers& all) {
  const auto sized = [](std::string name, const char* rest = ">") {
    return ((name += '<') += std::to_string(T)) += rest;
  };
  if constexpr (T <= 8) all[sized("wnaf")] = print<wnaf<T>>;
  if constexpr (T >= 4) {
    all[sized("adaptive_window", ",naf>")] = print<adaptive_window<T, naf>>;
    all[sized("adaptive_window", ",jsf>")] = print<adaptive_window<T, jsf>>;
    all[sized("adaptive_window", ",improved_naf>")] = print<adaptive_window<T, improved_naf>>;
  }
  all[sized("optimal_window")] = print<optimal_window<T>>;
  all[sized("online_window")] = print<online_window<T>>;
  all[sized("compact_window")] = print<compact_window<T>>;
  if constexpr (T < 12) add_sized_recoders<T + 1>(all);
}

// Decimal, or hexadecimal after 0x.
std::optional<number> read_number(const std::string& text) {
  if (text.starts_with("0x") || text.starts_with("0X")) {
    const auto read = number::from_hex(text);
    return read ? std::optional{*read} : std::nullopt;
  }
  std::array<std::uint8_t, number::bytes> bytes{};
  for (const char c : text) {
    if (c < '0' || c > '9') return std::nullopt;
    int carry = c - '0';
    for (std::uint8_t& byte : bytes) {
      carry += 10 * byte;
      byte = static_cast<std::uint8_t>(carry);
      carry /= 256;
    }
    if (carry != 0) return std::nullopt;
  }
  return text.empty() ? std::nullopt : std::optional{*number::from_bytes(bytes, std::endian::little)};
}

int main(int argc, char** argv) {
  printers all{{"binary", print<binary>},
               {"naf", print<naf>},
               {"jsf", print<jsf>},
               {"jbt", print<jbt>},
               {"jbt5", print<jbt5>},
               {"jbt_rand<1000>", print<jbt_rand<1000>>},
               {"jbt_beam<4>", print<jbt_beam<4>>},
               {"jbt_beam<16>", print<jbt_beam<16>>},
               {"jbt_optimal", print<jbt_optimal>}};
  add_sized_recoders(all);

  std::vector<std::string> words(argv + 1, argv + argc);
  for (std::string& word : words) std::erase(word, ' ');
  if (words.size() != 3 || !all.contains(words[0])) {
    std::fputs("usage: print_chain RECODER X Y\nRECODER is one of these, in quotes if it has a <:\n", stderr);
    for (const auto& [name, printer] : all) std::fprintf(stderr, "  %s\n", name.c_str());
    return 2;
  }
  const auto x = read_number(words[1]);
  const auto y = read_number(words[2]);
  if (!x || !y) {
    std::fprintf(stderr, "'%s' is not a number from 0 to 2^576 - 1, in decimal or as 0x...\n",
                 words[x ? 2 : 1].c_str());
    return 2;
  }
  all.at(words[0])(*x, *y);
}
