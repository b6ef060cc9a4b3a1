#include "filter/filter.h"

#include "filter/condition_compiler.h"

namespace nightjar {
namespace {

class CompiledFilter final : public Filter {
 public:
  CompiledFilter(const filter::Node& root, const filter::Scope& scope)
      : condition_(filter::compileCondition(root, store_, scope)) {
    for (const Field* field : store_.fields()) select(*field);
  }

  void number(const Field& field, int64_t value, Range /*range*/, uint32_t /*level*/) override {
    store_.add(field, value);
  }

  void bytes(const Field& field, Bytes value, Range /*range*/, uint32_t /*level*/) override {
    store_.add(field, value);
  }

  bool matches() override {
    const bool result = condition_->holds();
    overflowed_ = store_.overflowed();
    store_.clear();
    return result;
  }

 private:
  filter::Store store_;
  filter::ConditionPtr condition_;
};

size_t charactersIn(std::string_view utf8) {
  return std::ranges::count_if(utf8, [](char byte) { return (byte & 0xc0) != 0x80; });
}

}  // namespace

std::unique_ptr<Filter> compileFilter(std::string_view text, const Zone& zone,
                                      schema::Catalog& catalog) {
  try {
    const std::optional<filter::Node> root = filter::parse(text);
    return root ? std::make_unique<CompiledFilter>(*root, filter::Scope{catalog, zone}) : nullptr;
  } catch (const filter::Mistake& mistake) {
    throw FilterError(mistake.what(), charactersIn({text.data(), mistake.place.data()}),
                      charactersIn(mistake.place));
  }
}

}  // namespace nightjar
