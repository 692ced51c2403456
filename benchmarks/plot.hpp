// Line plots as SVG, for the manual.
#pragma once

#include <string>
#include <vector>

namespace bench {

struct axis {
  std::string title;
  int least, most, step;
};

struct series {
  std::string name;
  std::vector<std::pair<double, double>> points;
};

void write_plot(const std::string& path, const axis& x, const axis& y, const std::vector<series>& lines);

}  // namespace bench
