#include "hopcube/io/output.hpp"

#include "hopcube/io/files.hpp"
#include "hopcube/io/write.hpp"

#include "scratch.hpp"
#include "support/catch.hpp"

namespace hopcube::testing {
namespace {

namespace fs = std::filesystem;

void replace_file(const fs::path& path) {
  Output output(path);
  output.write("new");
  output.commit();
}

TEST_CASE("a file appears whole or not at all") {
  const Scratch scratch;
  const std::string path = scratch.file("result", "old");
  fs::permissions(path, fs::perms::owner_read | fs::perms::owner_write);
  Output(path).write(std::string(1 << 20, 'x'));
  CHECK(read_bytes(path) == "old");
  CHECK(std::distance(fs::directory_iterator(scratch.folder()), {}) == 1);
  replace_file(path);
  CHECK(read_bytes(path) == "new");
  CHECK(fs::status(path).permissions() == (fs::perms::owner_read | fs::perms::owner_write));
  CHECK_REFUSED(replace_file("/dev/full"), "No space left");
  CHECK_REFUSED(replace_file(scratch.folder() / "missing/result"), "cannot write");
}

TEST_CASE("a guarded input is not overwritten under any name") {
  const Scratch scratch;
  const std::string path = scratch.file("weights", "old");
  fs::create_symlink(path, scratch.folder() / "soft");
  fs::create_hard_link(path, scratch.folder() / "hard");
  {
    const InputGuard guard;
    Output opened_first(path);
    read_bytes(path);
    CHECK_REFUSED(opened_first.commit(), "is an input");
    for (const char* name : {"./weights", "soft", "hard"}) {
      CHECK_REFUSED(replace_file(scratch.folder() / name), "is an input");
    }
    CHECK(read_bytes(path) == "old");
  }
  replace_file(path);
  CHECK(read_bytes(path) == "new");
}

TEST_CASE("users' text stays text") {
  CHECK(csv_cell("Cln3") == "Cln3");
  CHECK(csv_cell("a,\"b\"") == R"("a,""b""")");
  CHECK(csv_cell(" =1+1") == "' =1+1");
  CHECK(csv_cell("").empty());
  CHECK(json_string("\"\\\n<\xff") == "\"\\\"\\\\\\u000a\\u003c\uFFFD\"");
  CHECK(xml_text("<a b='&'>\"\x01\uFFFF") == "&lt;a b=&#39;&amp;&#39;&gt;&quot;\uFFFD\uFFFD");
  CHECK(shell_word("runs/w-1.csv") == "runs/w-1.csv");
  CHECK(shell_word("") == "''");
  CHECK(shell_word("it's $HOME") == R"('it'\''s $HOME')");
  CHECK(shell_word("a\n\xff'") == R"($'a\012\377\047')");
  CHECK(printable("\x1b[2J\u00E9") == "\uFFFD[2J\u00E9");
}

}  // namespace
}  // namespace hopcube::testing
