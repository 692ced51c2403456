#!/usr/bin/env bash
# To be sourced. Makes circuits, keys and witnesses in the current folder, with circom and snarkjs. The keys are for
# tests only: their ceremony has one party.
groth16_sources=$(realpath "$(dirname "${BASH_SOURCE[0]}")")

# Installs the versions that package-lock.json names, unless they are there, and puts them on the PATH.
install_tools() {
  if ! cmp --silent "$groth16_sources/package-lock.json" node_modules/installed-from.json; then
    cp "$groth16_sources"/package{,-lock}.json .
    npm ci --ignore-scripts --no-audit --no-fund --loglevel=error
    cp package-lock.json node_modules/installed-from.json
  fi
  PATH=$PWD/node_modules/.bin:$PATH
}

# Shows a command's output only if it fails or warns. With --inspect, that lints a circuit.
quietly() {
  local output
  output=$("$@" 2>&1) && [[ $output != *"warning["* ]] && return
  printf '%s failed:\n%s\n' "$*" "$output" >&2
  return 1
}

# make_powers CURVE POWER writes CURVE.ptau, for up to 2^POWER rows. Without a contribution τ is 1, and most points of a
# key are the identity.
make_powers() {
  quietly snarkjs powersoftau new "$1" "$2" new.ptau
  quietly snarkjs powersoftau contribute new.ptau contributed.ptau --entropy=test
  quietly snarkjs powersoftau prepare phase2 contributed.ptau prepared.ptau
  mv prepared.ptau "$1.ptau"
  rm new.ptau contributed.ptau
}

# make_circuit CURVE NAME MAIN writes NAME.r1cs, NAME.wtns and NAME.zkey, for a main component from chain.circom.
make_circuit() {
  cp "$groth16_sources/chain.circom" .
  printf 'pragma circom 2.1.0;\ninclude "chain.circom";\ncomponent main %s;\n' "$3" >"$2.circom"
  quietly circom2 "$2.circom" --inspect --r1cs --wasm --prime "$1"
  echo '{"start": "11", "secret": "1234567890123456789012345678901234567890"}' >input.json
  quietly snarkjs wtns calculate "$2_js/$2.wasm" input.json "$2.wtns"
  quietly snarkjs groth16 setup "$2.r1cs" "$1.ptau" "$2.zkey"
}
