#pragma once

#include <string>
#include <vector>

#include "io/stored_array.hpp"

namespace hopcube::io {

/// An open file of any format, from which arrays are taken. Refusals and notes name the file.
class InputFile {
 public:
  InputFile(const std::string& path, const TableRequest& request, const ReadOptions& options);
  InputFile(const InputFile&) = delete;
  InputFile& operator=(const InputFile&) = delete;

  /// The array called `name`, or else the obvious one of that shape. `option` is how a user names
  /// it.
  Table take(Shape shape, const std::string& name, std::string_view option);

  /// The name of the array left that is called a threshold; empty if there is none.
  std::string stored_threshold() const;

  /// Whether a table taken so far had them.
  bool has_decimal_commas() const { return decimal_commas_; }

  /// Notes the arrays taken and left, if there are several. Any left with `neurons` entries is
  /// pointed out as a possible threshold.
  void note_choice(std::size_t neurons = 0) const;

 private:
  using Choices = std::vector<const StoredArray*>;

  /// The arrays not yet taken.
  Choices left() const;
  const StoredArray& choose(Shape shape, const std::string& name, std::string_view option) const;
  void note(const std::string& message) const;

  std::string name_;
  const ReadOptions& options_;
  std::string bytes_;
  StoredArrays arrays_;
  Choices taken_;
  bool decimal_commas_ = false;
};

}  // namespace hopcube::io
