#!/usr/bin/env bash
# Has snarkjs verify the proofs of groth16_prove, and then gives it bad input.
# Usage: check.sh FOLDER PROVER [SECRECY_CHECK]. The tools stay in the folder for the next run.
set -euo pipefail
prover=$(realpath "$2")
secrecy_check=${3:+$(realpath "$3")}
# shellcheck source=tests/examples/groth16/tools.sh
source "$(dirname "$0")/tools.sh"
mkdir -p "$1"
cd "$1"
install_tools
cd "$(mktemp -d)"
trap 'rm -r "$PWD"' EXIT

fail() { echo "FAILED: $*" && exit 1; }
verdict() { snarkjs groth16 verify "$@" 2>&1 | grep -oE 'OK!|Invalid proof' || true; }

# accepted NAME [OPTION...]
accepted() {
  "$prover" "${@:2}" "$1.zkey" "$1.wtns" proof.json public.json
  [ "$(verdict "$1.json" public.json proof.json)" = OK! ] || fail "snarkjs does not accept the proof: $*"
}

# A setup leaves γ and δ both 1, so the prover could confuse them unseen.
make_key() {
  make_circuit "$@"
  quietly snarkjs zkey contribute "$2.zkey" contributed.zkey --entropy=test
  mv contributed.zkey "$2.zkey"
  quietly snarkjs zkey export verificationkey "$2.zkey" "$2.json"
}

for curve in bn128 bls12381; do
  make_powers $curve 5
  make_key $curve $curve '{public [start]} = Chain(25)'
  accepted $curve
  mv proof.json first.json
  accepted $curve --vartime --skip-subgroup-check --threads 3
  [ "$(grep -h pi_ first.json proof.json | sort --unique | wc -l)" -eq 6 ] || fail "two proofs share a point on $curve"
  sed 's/"11"/"12"/' public.json >changed.json
  [ "$(verdict $curve.json changed.json proof.json)" = "Invalid proof" ] || fail "a changed input passes on $curve"
done

make_key bn128 hidden '= HiddenChain(3)'
accepted hidden

quietly snarkjs plonk setup hidden.r1cs bn128.ptau plonk.zkey
"$groth16_sources/command_line.py" "$prover"

if [ -n "$secrecy_check" ]; then
  readonly leaked=42
  watch() { valgrind --quiet --error-exitcode=$leaked "$secrecy_check" "$@" bn128.{zkey,wtns} proof.json public.json; }
  watch || fail "the prover is not constant time"
  status=0
  watch --vartime 2>/dev/null || status=$?
  [ $status -eq $leaked ] || fail "Valgrind does not report --vartime"
fi
