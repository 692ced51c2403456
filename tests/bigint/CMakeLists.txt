add_cases(interface scalar values.cpp QUICK CORE)
add_cases(formats scalar numbers.cpp QUICK)
