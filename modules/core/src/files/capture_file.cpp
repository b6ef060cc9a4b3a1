#include "files/capture_file.h"

#include "errors.h"

namespace nightjar {
namespace {

// Times within 146 years of 1970, so that the difference of any two fits in 64 bits.
constexpr int64_t kTimeLimit = int64_t{1} << 62;

}  // namespace

CaptureFile::CaptureFile(FileSpec spec, uint32_t number)
    : spec_(std::move(spec)), blank_{.file = number}, window_(spec_.path, spec_.name) {
  if (window_.isFed()) window_.feed(asBytes(std::exchange(spec_.head, {})), 0);
  recognise();
  if (!window_.isFed()) window_.close();
}

void CaptureFile::feed(Bytes bytes, bool last) {
  if (window_.isFed()) window_.feed(bytes, position());
  spec_.arriving = !last;
}

void CaptureFile::addInterfacesTo(std::vector<const Interface*>& all) const {
  if (!format_) return;
  for (const Interface& interface : format_->interfaces()) all.push_back(&interface);
}

bool CaptureFile::advance(bool growing, std::vector<std::string>& warnings) {
  std::string trouble;
  // A segment that was deleted before its turn must not fail the others.
  bool vanished = false;
  try {
    head_ = blank_;
    const bool found = (format_ || recognise()) && format_->next(window_, head_);
    if (format_ && format_->hasRemarks()) passOnRemarks(warnings);
    if (found) {
      settleTime(warnings);
      return true;
    }
    if (growing || spec_.arriving) return false;
    if (position() == 0 || position() < size()) trouble = cutOff();
  } catch (const Damage& damage) {
    passOnRemarks(warnings);
    trouble = spec_.name + " is damaged at byte " + std::to_string(position()) + " (" +
              damage.reason + "), so nothing after that is read.";
  } catch (const InputError& error) {
    trouble = error.what();
    vanished = format_ != nullptr || size() < sizeof(uint32_t);
  }
  ended_ = true;
  if (trouble.empty()) return false;
  if (position() == 0 && !vanished) throw InputError(trouble);
  warnings.push_back(trouble);
  return false;
}

bool CaptureFile::recognise() {
  uint32_t magic = 0;
  const Bytes start = window_.view(0, sizeof magic);
  if (start.size() < sizeof magic) return false;
  std::memcpy(&magic, start.data(), sizeof magic);
  format_ = pcapFormat(magic, {.name = spec_.interface_name, .own = spec_.own});
  if (!format_) format_ = pcapngFormat(magic);
  if (!format_) throw InputError(spec_.name + " is not a pcap or pcapng capture.");
  return true;
}

void CaptureFile::passOnRemarks(std::vector<std::string>& warnings) {
  for (const std::string& remark : format_->takeRemarks()) {
    warnings.push_back(spec_.name + " " + remark);
  }
}

void CaptureFile::settleTime(std::vector<std::string>& warnings) {
  if (head_.has_time && (__builtin_add_overflow(head_.time_ns, spec_.shift_ns, &head_.time_ns) ||
                         head_.time_ns <= -kTimeLimit || head_.time_ns >= kTimeLimit)) {
    head_.has_time = false;
    head_.has_far_time = head_.interface->section != nullptr;
    if (!std::exchange(warned_of_time_, true)) {
      warnings.push_back(spec_.name +
                         " has packets dated outside the years 1824 to 2115, whose times are only "
                         "in frame.time_epoch.");
    }
  }
  if (!head_.has_time) head_.time_ns = previous_ns_;
  previous_ns_ = head_.time_ns;
}

std::string CaptureFile::cutOff() const {
  if (size() == 0) return spec_.name + " is empty.";
  if (position() == 0) return spec_.name + " is cut off inside its file header.";
  return spec_.name + " is cut off inside the record at byte " + std::to_string(position()) +
         "; every packet before that was read.";
}

void CaptureFile::failShortened() const {
  throw InputError(spec_.name + " was shortened while in use; open it again.");
}

}  // namespace nightjar
