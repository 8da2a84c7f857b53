/* Comparisons, edges, protection and sequences, as timing charts. */
#include "tests/algorithms/fb-expect.h"

static void
test_xor (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("module X Xor count=3");

  fb_expect_chart (rig, ">X.in1 01010101\n"
                        ">X.in2 00110011\n"
                        ">X.in3 00001111\n"
                        "X.out  01101001");
}

static void
test_comparisons (void)
{
  g_autoptr (FbRig) rig =
      fb_rig_new ("var X\nmodule B Below in=X level=3 band=2\nmodule W Within in=X low=3 high=4\n"
                  "module C Compare a=X b=4 tolerance=1");

  fb_expect_chart (rig, ">X        65432 3456\n"
                        "B.out     00001 1100\n"
                        "W.out     00110 1100\n"
                        "C.greater 10000 0001\n"
                        "C.equal   01110 1110\n"
                        "C.less    00001 0000");
}

static void
test_edges (void)
{
  g_autoptr (FbRig) rig =
      fb_rig_new ("var X type=bool\nmodule E Edge in=X\nmodule P OneShot in=X time=0.3\n"
                  "module R OneShot in=X time=0.3 retrigger=true\nmodule Z OneShot in=X time=0");

  fb_expect_chart (rig, ">X        10 11111 0 101000\n"
                        "E.rising  00 10000 0 101000\n"
                        "E.falling 01 00000 1 010100\n"
                        "P.out     00 11100 0 111000\n"
                        "R.out     00 11100 0 111110\n"
                        "Z.out     00 10000 0 101000");
}

static void
test_counter (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("module C Counter target=2");

  fb_expect_chart (rig, ">C.up     1011010101 101\n"
                        ">C.down   0000001100 000\n"
                        ">C.reset  0000000001 000\n"
                        "C.out     0011121220 001\n"
                        "C.reached 0000010110 000");
}

static void
test_vote (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("module V Vote count=3");

  fb_expect_chart (rig, ">V.in1     01010101 1101 11\n"
                        ">V.in2     00110011 1101 01\n"
                        ">V.in3     00001111 0110 11\n"
                        ">V.bypass1 00000000 1111 11\n"
                        ">V.bypass2 00000000 0011 11\n"
                        ">V.bypass3 00000000 0000 01\n"
                        "V.out      00010111 0110 10\n"
                        "V.votes    01121223 1210 10\n"
                        "V.disagree 01111110 1000 00");
}

static void
test_first_out (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("module F FirstOut count=3\nmodule PAIR FirstOut in2=F.first3");

  fb_expect_chart (rig, ">F.in1      0011 000 00\n"
                        ">F.in2      0000 000 10\n"
                        ">F.in3      0110 000 10\n"
                        ">F.reset    0001 010 00\n"
                        "F.out       0111 100 11\n"
                        "F.cause     0333 300 22\n"
                        "F.first1    0000 000 00\n"
                        "F.first2    0000 000 11\n"
                        "F.first3    0111 100 00\n"
                        "PAIR.first2 0111 111 11");
}

static void
test_sequencer (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("module S Sequencer dwell2=0.3 count=3");

  fb_expect_chart (rig, ">S.start   0111 11111 1101 00\n"
                        ">S.done1   0001 00000 0000 00\n"
                        ">S.hold    0000 01100 0000 00\n"
                        ">S.reset   0000 00000 0000 10\n"
                        "S.current  0011 22222 3000 10\n"
                        "S.active1  0011 00000 0000 10\n"
                        "S.active2  0000 11111 0000 00\n"
                        "S.active3  0000 00000 1000 00\n"
                        "S.finished 0000 00000 0111 00");
}

static void
test_sequencer_times_out (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("module S Sequencer timeout1=0.2 repeat=true");

  fb_expect_chart (rig, ">S.start    100001 0000 00\n"
                        ">S.done1    000010 0000 00\n"
                        ">S.skip     000000 0001 11\n"
                        "S.current   011111 1111 21\n"
                        "S.active1   011000 1100 01\n"
                        "S.timed_out 000111 0011 00");
  fb_expect_series (rig, "S.elapsed", 0.1, 0.2, 0.2);
}

static void
test_sequencer_loses_its_step (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("module S Sequencer start=true done3=false\nadvance 1s");

  fb_expect (rig, "S.current", 3);
  fb_rig_do (rig, "edit S count=4\nadvance 1s");
  fb_expect (rig, "S.active3", 1);
  fb_rig_do (rig, "edit S count=2\nadvance 1s");
  fb_expect (rig, "S.current", 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/logic/xor", test_xor);
  g_test_add_func ("/logic/comparisons", test_comparisons);
  g_test_add_func ("/logic/edges", test_edges);
  g_test_add_func ("/logic/counter", test_counter);
  g_test_add_func ("/logic/vote", test_vote);
  g_test_add_func ("/logic/first-out", test_first_out);
  g_test_add_func ("/logic/sequencer", test_sequencer);
  g_test_add_func ("/logic/sequencer-times-out", test_sequencer_times_out);
  g_test_add_func ("/logic/sequencer-loses-its-step", test_sequencer_loses_its_step);
  return g_test_run ();
}
