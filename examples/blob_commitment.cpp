// The KZG commitment to each blob, as Ethereum's EIP-4844 defines it.
//
//   blob_commitment SETUP BLOB...
//
// SETUP is the ceremony's trusted_setup.txt, or just its 4096 Lagrange points in hex. A BLOB is a file of 131072 bytes,
// or the same in hex.
#include <cstdio>
#include <fstream>
#include <iterator>
#include <msm/parallel.hpp>
#include <sstream>

using C = msm::curve::bls12_381_g1;
constexpr std::size_t index_bits = 12;
constexpr std::size_t blob_length = std::size_t{1} << index_bits;
constexpr std::size_t element_bytes = msm::scalar<C>::bytes;

void require(bool holds, const std::string& path, const std::string& complaint) {
  if (!holds) throw std::runtime_error{path + ": " + complaint};
}

std::string contents_of(const std::string& path) {
  std::ifstream file{path, std::ios::binary};
  std::ostringstream contents;
  require(static_cast<bool>(contents << file.rdbuf()), path, "the file is empty, or cannot be read");
  return contents.str();
}

std::vector<std::string> words_of(const std::string& text) {
  std::istringstream stream{text.starts_with("\xef\xbb\xbf") ? text.substr(3) : text};
  return {std::istream_iterator<std::string>{stream}, {}};
}

// Element i of a blob goes with the point whose index is i with its bits reversed.
std::vector<msm::point<C>> read_setup(const std::string& path, const msm::threads& threads) {
  std::vector<std::string> words = words_of(contents_of(path));
  // The whole file starts with two counts, and has other points after these.
  if (words.size() >= blob_length + 2 && words[0] == "4096") words = {&words[2], &words[2] + blob_length};
  require(words.size() == blob_length, path, "a setup has 4096 points, and this has " + std::to_string(words.size()));

  std::vector<msm::point<C>> natural(blob_length);
  const msm::decoding outcome = msm::decode_points(words, natural, threads);
  require(static_cast<bool>(outcome), path, outcome.message());
  std::vector<msm::point<C>> points(blob_length);
  for (std::size_t i = 0; i < blob_length; ++i) {
    std::size_t reversed = 0;
    for (std::size_t bit = 0; bit < index_bits; ++bit) reversed = 2 * reversed + (i >> bit & 1);
    points[i] = natural[reversed];
  }
  return points;
}

std::vector<msm::scalar<C>> read_blob(const std::string& path) {
  const std::string contents = contents_of(path);
  const std::vector<std::uint8_t> bytes{contents.begin(), contents.end()};
  std::string hex;
  for (const std::string& word : words_of(contents))
    hex += word.substr(word.starts_with("0x") || word.starts_with("0X") ? 2 : 0);
  const bool is_raw = bytes.size() == blob_length * element_bytes;
  require(is_raw || hex.size() == 2 * blob_length * element_bytes, path,
          "a blob is 131072 bytes, or twice as many hex digits");

  std::vector<msm::scalar<C>> blob;
  for (std::size_t i = 0; i < blob_length; ++i) {
    const auto element = is_raw ? msm::scalar<C>::from_bytes(std::span{bytes}.subspan(i * element_bytes, element_bytes))
                                : msm::scalar<C>::from_hex(hex.substr(2 * i * element_bytes, 2 * element_bytes));
    if (!element) require(false, path, "element " + std::to_string(i) + ": " + msm::message(element.error()));
    blob.push_back(*element);
  }
  return blob;
}

int main(int argc, char** argv) try {
  require(argc >= 3, "usage", "blob_commitment SETUP BLOB...");
  const msm::threads threads{std::max(std::thread::hardware_concurrency(), 1U)};
  const msm::fixed_bases<C> table{read_setup(argv[1], threads), std::size_t{16} << 20, threads};
  for (const char* path : std::span{argv + 2, argv + argc}) {
    std::printf("0x%s\n", table.mul_vartime(read_blob(path), threads).affine().to_hex().c_str());
  }
} catch (const std::exception& failure) {
  std::fprintf(stderr, "%s\n", failure.what());
  return 1;
}
