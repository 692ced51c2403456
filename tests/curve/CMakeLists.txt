add_cases(interface scalar encodings.cpp declaration.cpp ristretto255.cpp QUICK)
add_cases(formats scalar other_encodings.cpp QUICK)
add_cases(formats scalar formats.cpp)
add_cases(methods scalar whole_curve.cpp twists.cpp)
add_cases(methods scalar glv.cpp LONG)
# These compile many curves and compute little.
add_cases(hashing scalar maps.cpp hashing.cpp OPTIONS -O0 LIBRARIES OpenSSL::Crypto)
