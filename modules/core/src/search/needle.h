#pragma once

#include <array>
#include <string>
#include <string_view>

namespace nightjar {

// Finds ASCII text in any letter case. It may also stop where punctuation differs by the bit that
// tells the cases apart.
class Needle {
 public:
  // `text` is not empty.
  explicit Needle(std::string_view text);

  // Picks the bytes to look for first, as those that are rarest together in a sample.
  void tuneTo(std::string_view sample);

  // The first place from `from` where it may be, or the text's size.
  size_t find(std::string_view text, size_t from) const;

 private:
  bool agrees(const char* place, size_t index) const;
  bool isAt(const char* place) const;

  std::string folded_;
  std::array<size_t, 3> probes_;
};

}  // namespace nightjar
