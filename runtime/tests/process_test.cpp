// The program keeps its own signals, children and allocations, and none of its processes escapes.
#include "runtime/tests/runner_fixture.h"

namespace {

TEST_F(Runner, PassesASignalToTheGroupOnOnce) {
  // A queued signal is never merged with its duplicate, and the second tells the program that all have been passed on.
  EXPECT_EQ(shell(R"(mkfifo out; setsid "$T" --quiet -- "$PROBE" count >out & exec <out; read -r _
                     kill -s RTMIN -- -$!; kill -s RTMIN $!; kill -s RTMAX $!; cat)"),
            0);
  EXPECT_EQ(output, "2\n");
}

TEST_F(Runner, TakesTheProgramWithItWhenKilled) {
  EXPECT_EQ(
      shell(
          R"(mkfifo out; TMPDIR=$PWD "$T" -- "$PROBE" wait >out & exec <out; read -r _; kill -KILL $!; timeout 60 cat)"),
      0);
}

TEST_F(Runner, WatchesAChildWithAnEnvironmentOfItsOwn) {
  for (const std::string launcher : {"LD_PRELOAD=libm.so.6", "env -i", "env -u TENSORSAN_SESSION", R"("$0" system)",
                                     R"("$0" spawn)", R"("$0" execle)"}) {
    EXPECT_EQ(shell(R"("$T" -- sh -c '"$0"; )" + launcher + R"( "$0" fault; exit 0' "$PROBE")"), 1) << launcher;
    EXPECT_THAT(output, HasSubstr(kOverrun)) << launcher;
  }
}

TEST_F(Runner, WaitsForAChildThatOutlivesTheCommand) {
  const std::string late = R"( -- sh -c '"$0"; (while kill -0 $$; do :; done 2>/dev/null; "$0" $1) &' "$PROBE" )";
  EXPECT_EQ(shell(R"("$T" --wait=600)" + late + "fault"), 1);
  EXPECT_EQ(shell(R"("$T" --wait=600)" + late + "fine"), 0);
}

TEST_F(Runner, FailsWhileAChildIsStillRunning) {
  const std::string daemon = R"( -- sh -c '"$0"; cat stop &' "$PROBE"; status=$?; : >stop; exit $status)";
  EXPECT_EQ(shell(R"(mkfifo stop; "$T" --wait=0)" + daemon), 2);
  EXPECT_THAT(output, HasSubstr("still running"));
  EXPECT_EQ(shell(R"("$T" --wait=none)" + daemon), 0);
  EXPECT_EQ(shell(R"("$T" --wait=soon -- "$PROBE")"), 2);
}

TEST_F(Runner, LeavesACorruptedHeapItsCrash) {
  ASSERT_EQ(shell(R"("$PROBE" corrupt; exit $?)"), 128 + SIGABRT);
  EXPECT_EQ(shell(R"("$T" -- "$PROBE" corrupt; exit $?)"), 128 + SIGABRT);
}

TEST_F(Runner, LeavesASuppressedBadDeleterItsCrash) {
  const std::string run = R"("$SCENARIOS" --gtest_filter='Deleter.*'; exit $?)";
  EXPECT_GT(shell(R"(echo '*:*' >s; TENSORSAN_OPTIONS=suppressions=s "$T" -- )" + run), 128);
}

TEST_F(Runner, LeavesAProgramItsCountOfAllocations) {
  ASSERT_EQ(shell("'" COUNTER "'"), 0);
  const std::string plain = output;
  EXPECT_EQ(shell(R"("$T" --quiet -- ')" COUNTER "'"), 0);
  EXPECT_EQ(output, plain);
}

}  // namespace
