/* A frame allocates nothing. This program counts each call of the C library's allocator, from any library. */
#include "engine/libraries/fb-libraries.h"
#include "tests/engine/fb-rig.h"

static volatile gsize n_allocations;

#if defined(__GLIBC__) && !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
#define CAN_COUNT TRUE

/* NOLINTBEGIN: the names are the C library's. */
#define COUNT_CALLS(name, parameters, arguments)                                                             \
  void *__libc_##name parameters;                                                                            \
  __attribute__ ((visibility ("default"))) void *name parameters                                             \
  {                                                                                                          \
    n_allocations++;                                                                                         \
    return __libc_##name arguments;                                                                          \
  }

COUNT_CALLS (malloc, (size_t size), (size))
COUNT_CALLS (calloc, (size_t n, size_t size), (n, size))
COUNT_CALLS (realloc, (void *block, size_t size), (block, size))
/* NOLINTEND */
#else
#define CAN_COUNT FALSE
#endif

/* Runs @commands, and then @n_frames. */
static void
assert_none (FbRig *rig, const char *commands, int n_frames)
{
  FbRuntime *runtime = fb_engine_get_runtime (fb_rig_get_engine (rig));
  gsize before = n_allocations;

  fb_rig_do (rig, "%s", commands);
  g_assert_cmpuint (n_allocations, >, before);
  before = n_allocations;
  for (int i = 0; i < n_frames; i++)
    fb_runtime_step (runtime);
  g_assert_cmpuint (n_allocations - before, ==, 0);
}

static void
test_boiler (void)
{
  g_autofree char *path = g_test_build_filename (G_TEST_DIST, "data/examples/boiler.fbs", NULL);
  g_autofree char *script = NULL;
  g_autoptr (FbRig) rig = NULL;

  g_assert_true (g_file_get_contents (path, &script, NULL, NULL));
  rig = fb_rig_new (script);
  assert_none (rig, "reset cold", 100);
  assert_none (rig, "reset\nwrite LOAD-SP 30", 1000);
  g_assert_cmpfloat (fb_rig_get (rig, "JI-401"), >, 25);
  assert_none (rig, "write FP-A-PUSH 1\nwrite FP-B-PUSH 1", 3000);
  g_assert_cmpfloat (fb_rig_get (rig, "JI-401"), <, 1);
}

static void
test_failing_network (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("module UP Boundary p=1\nmodule DOWN Boundary p=0.1\nmodule N Node\n"
                                      "module A Branch from=UP to=N\nmodule B Branch from=N to=DOWN\n");

  assert_none (rig, "module SHORT Branch from=UP to=DOWN r=0", 10);
  g_assert_cmpint (fb_rig_get_quality (rig, "N.p"), ==, FB_QUALITY_BAD);
  assert_none (rig, "set SHORT.r 1\nmodule G Gain in=B.q k=-20\nconnect G.out A.rise", 10);
  g_assert_cmpint (fb_rig_get_quality (rig, "N.p"), ==, FB_QUALITY_GOOD);
}

static void
test_upsets (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("var U value=1 flags=operator\nmodule L Lag in=U\n"
                                      "module E Subtract a=L.out b=Y.out\nmodule Y Gain in=E.out k=4\n");

  assert_none (rig,
               "fail U noise value=1 for=1s\nfail Y.out bias value=1 ramp=1s\nfail L.out stuck delay=1s\n"
               "override L.tau 2\noverride L.out 1\nat 1h freeze\nwhen \"sqrt('Y.out') > 9\" freeze",
               100);
  g_assert_cmpfloat_with_epsilon (fb_rig_get (rig, "Y.out"), 1, 1e-9);

  /* A condition that holds stops the clock after its frame. */
  assert_none (rig, "when \"U > 0\" freeze", 10);
  g_assert_cmpint (fb_engine_get_status (fb_rig_get_engine (rig)).time_us, ==, 10100000);
}

/* The probes load a distribution, fail to load one, and draw from none, in each frame. */
static void
test_chance (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("");

  g_assert_nonnull (fb_libraries_load_file (PROBE_LIBRARY, NULL));
  fb_rig_do (rig, "module LOADS Probe action=%d\nmodule FAILS Probe action=%d\nmodule DRAWS Probe action=%d",
             'l', 'n', 'd');
  assert_none (rig,
               "module R Random distribution=\"poisson 1e6\"\nmodule A Arrivals\nmodule F Failure\n"
               "module Q Queue in1=A.out speed=F.up\nmodule NEXT Queue in1=Q.served service=\"gamma 2 0.3\"",
               1000);
  g_assert_cmpfloat (fb_rig_get (rig, "LOADS.value"), ==, 1);
  g_assert_cmpfloat (fb_rig_get (rig, "NEXT.served"), >, 20);
}

static void
skip (void)
{
  g_test_skip ("Allocations can be counted only with glibc, and with no sanitizer");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/allocation/boiler", CAN_COUNT ? test_boiler : skip);
  g_test_add_func ("/allocation/failing-network", CAN_COUNT ? test_failing_network : skip);
  g_test_add_func ("/allocation/upsets", CAN_COUNT ? test_upsets : skip);
  g_test_add_func ("/allocation/chance", CAN_COUNT ? test_chance : skip);
  return g_test_run ();
}
