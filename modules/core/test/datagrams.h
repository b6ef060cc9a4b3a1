// Sound frames of the protocols below TCP and on UDP, with what they decode to.
#pragma once

#include "reading.h"

namespace nightjar::test {

struct Sample {
  std::string name;
  std::vector<Raw> frames;
  Names fields;
  Rows expected;
  int link = kEthernetLink;
};

// Spaces are ignored.
Raw fromHex(std::string_view digits);

std::vector<Sample> sampleDatagrams();

}  // namespace nightjar::test
