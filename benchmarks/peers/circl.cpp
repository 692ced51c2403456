// CIRCL's FourQ, through go/peers.go. Both sides end in affine form; CIRCL's product has a factor 392 more.
#include "race.hpp"

extern "C" {
void circl_fourq_add_input(const void* scalar, const void* point);
void circl_fourq_run(std::size_t first, std::size_t count, void* encoded);
}

void bench::race_circl() {
  using C = msm::curve::fourq;
  const race r{"FourQ", "`mul`, n = 1, to affine", "CIRCL", 0.36};
  const auto& in = terms<C, 1>::shared();
  for (std::size_t i = 0; i < input_count; ++i) {
    circl_fourq_add_input(msm::integer<256>::from_hex(in.scalars[i][0].to_hex())->to_bytes(std::endian::little).data(),
                          in.points[i][0].to_bytes().data());
    bytes theirs(32);
    circl_fourq_run(i, 1, theirs.data());
    require(theirs == bytes_of(by_mul<C, 1>(i).clear_cofactor().affine().to_bytes()), r.name() + " agrees with CIRCL");
  }
  record(r, add(r.name(), [](std::size_t i) { return by_mul<C, 1>(i).affine(); }),
         add_batches(r.name() + " by the peer", [i = std::size_t{0}](benchmark::State& state) mutable {
           constexpr std::size_t batch = 16;
           for (; state.KeepRunningBatch(batch); i += batch) circl_fourq_run(i, batch, nullptr);
         }));
}
