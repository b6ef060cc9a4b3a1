// Finding the rows that pass filters.
#pragma once

#include <memory>
#include <vector>

#include "filter/filter.h"

namespace nightjar::reports {

// Notes the rows that a scan gives it, and asks for no field.
class RowList final : public RowSink {
 public:
  void number(const Field& /*field*/, int64_t /*value*/, Range /*range*/,
              uint32_t /*level*/) override {}
  void bytes(const Field& /*field*/, Bytes /*value*/, Range /*range*/,
             uint32_t /*level*/) override {}
  void endRow(const Frame& frame, Bytes /*data*/) override {
    rows_.push_back(static_cast<uint32_t>(frame.number - 1));
  }

  const std::vector<uint32_t>& rows() const { return rows_; }

 private:
  std::vector<uint32_t> rows_;
};

// Lets several filters judge one decoding of a frame.
class FirstMatch final : public RowSink {
 public:
  // A null filter passes everything.
  explicit FirstMatch(std::vector<std::unique_ptr<Filter>> filters);

  void number(const Field& field, int64_t value, Range range, uint32_t level) override;
  void bytes(const Field& field, Bytes value, Range range, uint32_t level) override;
  void endRow(const Frame& frame, Bytes data) override;

  // The place of the first filter that the latest row passed, from 1, or else 0.
  uint32_t verdict() const { return verdict_; }
  // Whether that row had more values than one of the filters could compare.
  bool overflowed() const;

 private:
  std::vector<std::unique_ptr<Filter>> filters_;
  uint32_t verdict_ = 0;
};

}  // namespace nightjar::reports
