add_cases(nist scalar nist.cpp LIBRARIES OpenSSL::Crypto)
add_cases(conformance native bip340.cpp edwards.cpp ethereum.cpp LIBRARIES OpenSSL::Crypto nlohmann_json::nlohmann_json)
add_cases(rfc9380 scalar rfc9380.cpp OPTIONS -O0 LIBRARIES OpenSSL::Crypto nlohmann_json::nlohmann_json)
