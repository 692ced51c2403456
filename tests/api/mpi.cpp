// Every rank runs these, under mpirun.
#include <msm/mpi.hpp>
#include <msm/parallel.hpp>

#include "support/catch.hpp"
#include "support/long_sums.hpp"

namespace {

struct world {
  int rank = 0, size = 0;

  world() {
    int provided = 0;
    MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &provided);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
  }
  ~world() { MPI_Finalize(); }

  static const world& joined() {
    static const world all;
    return all;
  }
};

// A process can start MPI only once, so the test stands in for one that asked for another level.
std::optional<int> pretended_thread_level;

struct renamed_secp256k1 : msm::curve::secp256k1 {};
struct reencoded_secp256k1 : msm::curve::secp256k1 {
  using encoding = msm::encoding::eip196;
};

// The last rank sums on another curve. Each point is the identity, which most curves encode alike.
template <class Most, class Last>
void check_mixed_curves() {
  const auto& [rank, size] = world::joined();
  const auto sum_on = [](auto nothing) {
    static_cast<void>(msm::mpi::sum_vartime([&] { return nothing; }, MPI_COMM_WORLD));
  };
  CHECK_THROWS_WITH(rank + 1 < size ? sum_on(msm::point<Most>{}) : sum_on(msm::point<Last>{}),
                    "msm::mpi: the ranks do not all use the same curve and encoding");
}

}  // namespace

// By MPI's profiling interface.
int MPI_Query_thread(int* provided) {  // NOLINT(readability-identifier-naming)
  const int code = PMPI_Query_thread(provided);
  *provided = pretended_thread_level.value_or(*provided);
  return code;
}

TEST_CASE("a call before MPI_Init is refused") {
  CHECK_THROWS_WITH(msm::mpi::slice_of(1, MPI_COMM_WORLD),
                    "msm::mpi: the call must come between MPI_Init and MPI_Finalize");
}

TEMPLATE_TEST_CASE("every rank gets the whole sum, and a slice may be empty", "", msm::curve::secp256k1,
                   msm::curve::edwards25519, msm::curve::bn254_g2) {
  const int ranks = world::joined().size;
  // With one seed, each rank draws the same terms.
  test::seeded_rng rng;
  for (const std::size_t total : {0U, 1U, 3U, 1001U}) {
    test::long_sum<TestType> in{total, rng};
    const auto check = [](const char* name, const test::long_sum<TestType>& terms) {
      CAPTURE(name, terms.points.size());
      const auto [first, count] = msm::mpi::slice_of(terms.points.size(), MPI_COMM_WORLD);
      CHECK(msm::mpi::mul_vartime(std::span{terms.scalars}.subspan(first, count),
                                  std::span{terms.points}.subspan(first, count), MPI_COMM_WORLD,
                                  msm::threads{2}) == terms.expected());
    };
    check("Random", in);
    test::for_each_awkward_input(in, check);
  }
  const auto g = msm::point<TestType>::generator();
  CHECK(msm::mpi::sum_vartime([&] { return g; }, MPI_COMM_WORLD) == msm::mul_vartime(ranks, g));
}

TEST_CASE("a failure on some ranks reaches all of them, and the next sum works") {
  using C = msm::curve::secp256k1;
  const auto& [rank, size] = world::joined();
  const int first_failing = size / 2;
  const std::vector<msm::scalar<C>> scalars(rank >= first_failing ? 2 : 1, 1);
  const std::vector points{msm::point<C>::generator()};
  CHECK_THROWS_WITH(msm::mpi::mul_vartime(scalars, points, MPI_COMM_WORLD),
                    rank >= first_failing ? "msm: the lists of scalars and points have different lengths"
                                          : "msm::mpi: the sum failed on rank " + std::to_string(first_failing));
  CHECK(msm::mpi::mul_vartime(std::span{scalars}.first(1), points, MPI_COMM_WORLD) ==
        msm::mul_vartime(size, points[0]));
}

TEST_CASE("an inter-communicator is refused, and its merged groups get the whole sum") {
  using C = msm::curve::secp256k1;
  const auto& [rank, size] = world::joined();
  if (size == 1) return;
  MPI_Comm group = MPI_COMM_NULL;
  MPI_Comm between = MPI_COMM_NULL;
  MPI_Comm merged = MPI_COMM_NULL;
  MPI_Comm_split(MPI_COMM_WORLD, rank % 2, rank, &group);
  MPI_Intercomm_create(group, 0, MPI_COMM_WORLD, 1 - rank % 2, 0, &between);
  MPI_Intercomm_merge(between, rank % 2, &merged);

  const std::vector<msm::scalar<C>> scalars(1, 1 << rank);
  const std::vector points{msm::point<C>::generator()};
  const std::string refusal = "msm::mpi: this is an inter-communicator; join its groups with MPI_Intercomm_merge";
  CHECK_THROWS_WITH(msm::mpi::slice_of(1, between), refusal);
  CHECK_THROWS_WITH(msm::mpi::sum_vartime([&] { return points[0]; }, between), refusal);
  CHECK_THROWS_WITH(msm::mpi::mul_vartime(scalars, points, between), refusal);
  CHECK(msm::mpi::mul_vartime(scalars, points, merged) == msm::mul_vartime((1 << size) - 1, points[0]));
  for (MPI_Comm* made : {&group, &between, &merged}) MPI_Comm_free(made);
}

TEST_CASE("ranks that differ in their curve all throw, but its name does not matter") {
  using namespace msm::curve;
  const auto& [rank, size] = world::joined();
  if (size == 1) return;
  check_mixed_curves<secp256k1, p256>();
  check_mixed_curves<secp256k1, reencoded_secp256k1>();
  check_mixed_curves<edwards25519, ristretto255>();
  check_mixed_curves<k163, fourq>();

  const auto sum_on = [](auto g) { return msm::mpi::sum_vartime([&] { return g; }, MPI_COMM_WORLD).affine().x(); };
  const auto g = msm::point<secp256k1>::generator();
  CHECK((rank == 0 ? sum_on(msm::point<renamed_secp256k1>::generator()) : sum_on(g)) ==
        msm::mul_vartime(size, g).affine().x());
}

TEST_CASE("below MPI_THREAD_FUNNELED a sum keeps to the calling thread") {
  using C = msm::curve::secp256k1;
  const int ranks = world::joined().size;
  test::seeded_rng rng;
  const test::long_sum<C> in{2000, rng};
  for (const int level : {MPI_THREAD_SINGLE, MPI_THREAD_FUNNELED}) {
    CAPTURE(level);
    pretended_thread_level = level;
    bool asked_for_help = false;
    const msm::threads pool{2, [&](const std::function<void()>& /*job*/) { asked_for_help = true; }};
    CHECK(msm::mpi::mul_vartime(in.scalars, in.points, MPI_COMM_WORLD, pool) == msm::mul_vartime(ranks, in.expected()));
    CHECK(asked_for_help == (level == MPI_THREAD_FUNNELED));
  }
  pretended_thread_level.reset();
}

TEST_CASE("an error that MPI returns is thrown with its text") {
  world::joined();
  for (MPI_Comm ranks : {MPI_COMM_WORLD, MPI_COMM_SELF}) MPI_Comm_set_errhandler(ranks, MPI_ERRORS_RETURN);
  CHECK_THROWS_WITH(msm::mpi::slice_of(1, MPI_COMM_NULL), Catch::Matchers::StartsWith("msm::mpi: MPI_ERR_COMM"));
}
