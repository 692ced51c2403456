# Each peer comes from its own package: Debian's, a crate, or a Go module.
find_package(OpenSSL 3 REQUIRED)
find_library(SECP256K1 secp256k1 REQUIRED)
find_program(CARGO cargo REQUIRED)
find_program(GO go REQUIRED)

set(MSM_PEER_DIR ${PROJECT_SOURCE_DIR}/build/peer_libraries CACHE PATH "Where the Rust and Go peers are built")
set(rust_library ${MSM_PEER_DIR}/release/librust_peers.so)
set(go_library ${MSM_PEER_DIR}/libgo_peers.so)

add_custom_target(rust_peers BYPRODUCTS ${rust_library} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/rust
  COMMAND ${CMAKE_COMMAND} -E env --unset=CXX "RUSTFLAGS=--cfg curve25519_dalek_backend=\"serial\""
    ${CARGO} build --quiet --locked --release --features aws --target-dir ${MSM_PEER_DIR} VERBATIM)
add_custom_target(go_peers BYPRODUCTS ${go_library} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/go
  COMMAND ${GO} build -buildmode=c-shared -o ${go_library} . VERBATIM)

add_executable(bench_peers main.cpp specialists.cpp libsecp256k1.cpp openssl.cpp crates.cpp circl.cpp)
target_link_libraries(bench_peers PRIVATE harness OpenSSL::Crypto ${SECP256K1} ${rust_library} ${go_library})
add_dependencies(bench_peers rust_peers go_peers)

add_executable(bench_long_peers long_sums.cpp)
target_link_libraries(bench_long_peers PRIVATE harness ${rust_library} ${go_library})
add_dependencies(bench_long_peers rust_peers go_peers)

# dalek picks AVX2 by itself, and IFMA only if it is built for it. So each kind of lanes has its own build of the crates.
set(avx2_flags "")
set(ifma_flags "-C target-feature=+avx512ifma,+avx512vl")
foreach(kind avx2 ifma)
  set(library ${MSM_PEER_DIR}/${kind}/release/librust_peers.so)
  add_custom_target(rust_peers_${kind} BYPRODUCTS ${library} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/rust
    COMMAND ${CMAKE_COMMAND} -E env --unset=CXX "RUSTFLAGS=${${kind}_flags}"
      ${CARGO} build --quiet --locked --release --target-dir ${MSM_PEER_DIR}/${kind} VERBATIM)
  add_executable(bench_${kind}_peers main.cpp lanes.cpp)
  target_compile_definitions(bench_${kind}_peers PRIVATE MSM_KIND=${kind})
  target_link_libraries(bench_${kind}_peers PRIVATE harness ${library})
  add_dependencies(bench_${kind}_peers rust_peers_${kind})
endforeach()

add_custom_target(race COMMAND bench_peers USES_TERMINAL)
