// Groth's prover ("On the Size of Pairing-based Non-interactive Arguments", 2016). For the witness w, and random r and
// s:
//
//   π_A = α₁ + Σ w_i·A_i + r·δ₁
//   π_B = β₂ + Σ w_i·B2_i + s·δ₂
//   π_C = Σ w_i·C_i + Σ h_j·H_j + s·π_A + r·(β₁ + Σ w_i·B1_i)
//
// The paper's r·s·δ₁ is both added and subtracted in π_C, so it is left out.
#pragma once

#include "../system_random.hpp"
#include "ntt.hpp"
#include "zkey.hpp"

namespace groth16 {

template <class Curve>
struct proof {
  msm::point<typename Curve::g1> a;
  msm::point<typename Curve::g2> b;
  msm::point<typename Curve::g1> c;
};

template <class Curve>
class prover {
  using scalar = typename Curve::scalar;
  using scalars = std::span<const scalar>;

 public:
  prover(const proving_key<Curve>& key, const options& chosen, progress_line& progress)
      : key_{key}, chosen_{chosen}, progress_{progress} {}

  proof<Curve> prove(scalars witness) {
    const auto sum_h = sum("H", values_on_coset(witness), key_.h);
    const auto sum_a = sum("A", witness, key_.a);
    const auto sum_b1 = sum("B in G1", witness, key_.b1);
    const auto sum_b2 = sum("B in G2", witness, key_.b2);
    const auto sum_c = sum("C", witness.subspan(key_.size.first_private()), key_.c);

    const secret_vector<scalar> blinding{scalar::random(system_random), scalar::random(system_random)};
    const scalar& r = blinding[0];
    const scalar& s = blinding[1];
    const auto a = (sum_a + key_.alpha1 + msm::mul(r, key_.delta1)).affine();
    const auto b = (sum_b2 + key_.beta2 + msm::mul(s, key_.delta2)).affine();
    const auto c = sum_c + sum_h + msm::mul(s, a) + msm::mul(r, (sum_b1 + key_.beta1).affine());
    return {a, b, c.affine()};
  }

 private:
  // Row j of the matrices gives a(ω^j) and b(ω^j), and c(ω^j) is their product if the witness is right. So a·b − c is 0
  // at the even powers of g, and h_j is its value at g^(2j+1). The key's H_j is that place's Lagrange point, over δ.
  secret_vector<scalar> values_on_coset(scalars witness) {
    progress_.begin("Finding", "the quotient");
    const std::size_t rows = key_.size.rows;
    secret_vector<scalar> a = product(key_.matrices[0], witness);
    secret_vector<scalar> b = product(key_.matrices[1], witness);
    secret_vector<scalar> c(rows);
    parallel_for(rows, chosen_.threads, [&](std::size_t j) { c[j] = a[j] * b[j]; });

    const coset_transform<scalar> to_coset{key_.coset, rows, chosen_.threads};
    for (std::size_t done = 0; secret_vector<scalar> * values : {&a, &b, &c}) {
      to_coset(*values);
      progress_.show(++done, 3);
    }
    parallel_for(rows, chosen_.threads, [&](std::size_t j) { c[j] = a[j] * b[j] - c[j]; });
    return c;
  }

  [[nodiscard]] secret_vector<scalar> product(const std::vector<matrix_entry<scalar>>& matrix, scalars witness) const {
    secret_vector<scalar> rows(key_.size.rows);
    for (const auto& [row, signal, value] : matrix) rows[row] += value * witness[signal];
    return rows;
  }

  // A signal that a matrix does not use has the identity for its point. The key is public, so such terms are dropped.
  template <class Group>
  msm::projective<Group> sum(const char* name, scalars values, const std::vector<msm::point<Group>>& bases) {
    progress_.begin("Summing", name);
    secret_vector<msm::scalar<Group>> k;
    std::vector<msm::point<Group>> points;
    k.reserve(bases.size());
    points.reserve(bases.size());
    for (std::size_t i = 0; i < bases.size(); ++i) {
      if (bases[i].is_identity()) continue;
      k.emplace_back(values[i]);
      points.push_back(bases[i]);
    }
    const msm::threads threads{chosen_.threads};
    const msm::progress report{[this](std::size_t done, std::size_t total) { progress_.show(done, total); }};
    return chosen_.vartime ? msm::mul_vartime(k, points, threads, report) : msm::mul(k, points, threads, report);
  }

  const proving_key<Curve>& key_;
  const options& chosen_;
  progress_line& progress_;
};

}  // namespace groth16
