/* Every way of running a frame gives the same bits: vector or scalar, in one pass or two, with shared columns
 * or without, and on any number of threads. */
#include "engine/algorithms/fb-registry.h"
#include "engine/model/fb-rules.h"
#include "engine/session/fb-ask-load.h"
#include "tests/engine/fb-rig.h"

#define N_LANES 67
#define N_STRANDS 6000

/* ---- Kernels ---- */

typedef struct
{
  double columns[FB_MAX_PORTS][N_LANES];
  double state[FB_MAX_WORDS * N_LANES], tuning[FB_MAX_WORDS * N_LANES];
  double faults[N_LANES];
} Lanes;

static double
draw (void)
{
  static const double odd[] = { 0, 1, -1, 1e308, -1e308 };

  return g_test_rand_int_range (0, 3) == 0 ? odd[g_test_rand_int_range (0, G_N_ELEMENTS (odd))]
                                           : g_test_rand_double_range (-3, 3);
}

static void
fill (Lanes *lanes, const FbAlgorithm *algorithm)
{
  for (int lane = 0; lane < N_LANES; lane++)
    {
      for (int p = 0; p < algorithm->n_ports; p++)
        {
          const FbPort *port = &algorithm->ports[p];

          lanes->columns[p][lane] =
              port->type == FB_REAL ? fb_port_confine (port, draw ()) : fb_port_confine (port, draw () > 0);
        }
      for (int w = 0; w < algorithm->n_state; w++)
        lanes->state[w * N_LANES + lane] = draw ();
    }
}

static FbBatch
make_batch (Lanes *lanes, const FbAlgorithm *algorithm, double **ports)
{
  for (int p = 0; p < algorithm->n_ports; p++)
    ports[p] = lanes->columns[p];
  return (FbBatch){ ports,
                    lanes->state,
                    lanes->tuning,
                    .port_list = algorithm->ports,
                    .n_ports = algorithm->n_ports,
                    .n_lanes = N_LANES,
                    .time_us = 700000,
                    .step_us = 100000,
                    .faults = lanes->faults };
}

/* Returns how many lanes had a fault. */
static int
compare_kernels (const FbAlgorithm *algorithm)
{
  g_autofree Lanes *together = g_new0 (Lanes, 1), *alone = g_new0 (Lanes, 1);
  double *ports[2][FB_MAX_PORTS];
  FbBatch batch = make_batch (together, algorithm, ports[0]),
          single = make_batch (alone, algorithm, ports[1]);
  int n_faults = 0;

  fill (together, algorithm);
  if (algorithm->tune != NULL)
    algorithm->tune (&batch, 0, N_LANES);
  *alone = *together;
  (algorithm->both != NULL ? algorithm->both : algorithm->output) (&batch, 0, N_LANES);
  for (int lane = 0; lane < N_LANES; lane++)
    {
      if (algorithm->output (&single, lane, lane + 1))
        alone->faults[lane] = algorithm->both != NULL ? FB_FAULT_OF_BOTH : 1;
      else if (algorithm->both != NULL)
        algorithm->update (&single, lane, lane + 1);
      n_faults += alone->faults[lane] != 0;
    }
  if (memcmp ((const char *) together, (const char *) alone, sizeof (Lanes)) != 0)
    g_test_fail_printf ("%s differs between a batch and its modules alone", algorithm->name);
  return n_faults;
}

static void
test_kernels (void)
{
  int n_tried = 0, n_faults = 0;

  for (int i = 0; i < fb_registry_count (); i++)
    {
      const FbAlgorithm *algorithm = fb_registry_get (i);

      if (algorithm->configure != NULL || algorithm->describe != NULL || algorithm->law != NULL)
        continue;
      n_tried++;
      for (int round = 0; round < 10; round++)
        n_faults += compare_kernels (algorithm);
    }
  g_assert_cmpint (n_tried, >, 40);
  g_assert_cmpint (n_faults, >, 0);
}

/* ---- Columns that chunks share ---- */

static void
test_shared_columns (void)
{
  g_autoptr (GString) text = g_string_new ("option step=1s\nvar X value=3 flags=operator\n");
  g_autoptr (FbRig) rig = NULL;

  for (int i = 0; i < 100; i++)
    g_string_append_printf (text, "module G%d Gain in=X\n", i);
  rig = fb_rig_new (text->str);
  fb_rig_do (rig, "advance 2s\nset G7.k 2\noverride G9.k 5\nadvance 1s");
  g_assert_cmpfloat (fb_rig_get (rig, "G7.out"), ==, 6);
  g_assert_cmpfloat (fb_rig_get (rig, "G8.out"), ==, 3);
  g_assert_cmpfloat (fb_rig_get (rig, "G9.out"), ==, 15);
  fb_rig_do (rig, "set G7.k 1\nrelease\nadvance 1s\nset G99.k 4\nadvance 1s");
  g_assert_cmpfloat (fb_rig_get (rig, "G7.out"), ==, 3);
  g_assert_cmpfloat (fb_rig_get (rig, "G9.out"), ==, 3);
  g_assert_cmpfloat (fb_rig_get (rig, "G99.out"), ==, 12);
}

/* ---- Threads ---- */

/* Strands that one signal feeds and one sum reads, with an algebraic loop and two rates. */
static char *
make_large_model (void)
{
  GString *text = g_string_new ("option step=100ms\n"
                                "module MASTER Integrator in=1\n"
                                "module ECHO Sum in1=MASTER.out in2=ECHO.out k2=0.5\n");

  for (int i = 0; i < N_STRANDS; i++)
    g_string_append_printf (text,
                            "module E%d Subtract a=ECHO.out b=L%d.out\n"
                            "module C%d PID sp=E%d.out kp=%d ti=5\n"
                            "module D%d Delay in=C%d.out time=0.3\n"
                            "module M%d Delay in=D%d.out time=0.2\n"
                            "module L%d Lag in=M%d.out tau=%d step=200ms\n"
                            "module Q%d Divide a=L%d.out b=%d\n",
                            i, i, i, i, 1 + i % 3, i, i, i, i, i, i, 1 + i % 7, i, i, i % 500);
  g_string_append (text, "module TOTAL Sum");
  for (int i = 1; i < 24; i++)
    g_string_append_printf (text, " in%d=L%d.out", i, i * 250);
  g_string_append (text, "\nmodule SEEN Integrator in=TOTAL.out\n");
  return g_string_free (text, FALSE);
}

static GBytes *
run_large_model (const char *model, guint n_threads, char **faults)
{
  g_autofree char *count = g_strdup_printf ("%u", n_threads);
  g_autoptr (FbRig) rig = NULL;
  g_autoptr (FbState) end = NULL;
  g_autoptr (GString) log = g_string_new (NULL);
  FbRuntime *runtime;

  g_setenv ("FLYBALL_THREADS", count, TRUE);
  rig = fb_rig_new (model);
  runtime = fb_engine_get_runtime (fb_rig_get_engine (rig));
  fb_rig_do (rig, "advance 2s\noverride C5000.out 2\nfail L3000.out bias value=1\nadvance 2s\n"
                  "delete Q17\nset C4000.kp 0.5\nadvance 2100ms");
  g_assert_cmpuint (fb_plan_count_threads (fb_runtime_get_plan (runtime)), ==, n_threads);
  g_assert_cmpfloat_with_epsilon (fb_rig_get (rig, "ECHO.out"), 2 * 6, 1e-9);
  g_assert_cmpfloat (fb_rig_get (rig, "M5000.out"), ==, 2);
  g_assert_cmpuint (fb_rig_get_faults (rig)->len, >, 1);

  for (guint i = 0; i < fb_rig_get_faults (rig)->len; i++)
    g_string_append (log, g_ptr_array_index (fb_rig_get_faults (rig), i));
  *faults = g_strdup (log->str);
  end = fb_runtime_snapshot (runtime);
  return fb_state_encode (end);
}

static void
test_threads (void)
{
  g_autofree char *model = make_large_model (), *faults = NULL, *shared_faults = NULL;
  g_autoptr (GBytes) alone = run_large_model (model, 1, &faults);
  g_autoptr (GBytes) shared = run_large_model (model, 3, &shared_faults);

  g_assert_true (g_bytes_equal (alone, shared));
  g_assert_cmpstr (faults, ==, shared_faults);
}

/* Nothing runs beside a network, so a second thread would only wait. */
static void
test_networks_keep_to_one_thread (void)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (FbRig) rig = NULL;

  for (int i = 0; i < 2000; i++)
    g_string_append_printf (
        text,
        "module A%d Boundary p=1\nmodule B%d Boundary\nmodule V%d HandValve from=A%d to=B%d\n"
        "module D%d Delay\nmodule E%d Delay time=2\nmodule F%d Delay\nmodule G%d Delay\n",
        i, i, i, i, i, i, i, i, i);
  g_setenv ("FLYBALL_THREADS", "2", TRUE);
  rig = fb_rig_new (text->str);
  g_assert_cmpuint (
      fb_plan_count_threads (fb_runtime_get_plan (fb_engine_get_runtime (fb_rig_get_engine (rig)))), ==, 1);
}

/* ---- Costs ---- */

/* How long anything takes is not for a test to say. */
static void
test_costs (void)
{
  g_autoptr (FbRig) rig =
      fb_rig_new ("module A Lag system=Steam step=5s\nmodule B Gain in=A.out system=steam\n"
                  "module C Gain in=B.out\nmodule OFF Gain disabled=true");
  g_autoptr (GVariant) first = fb_engine_ask (fb_rig_get_engine (rig), FB_ASK_COSTS, NULL, NULL);
  g_autoptr (GVariant) second = NULL;
  g_autofree char *nothing = g_variant_print (first, FALSE);

  g_assert_cmpstr (nothing, ==, "([], [])");
  fb_rig_do (rig, "advance 1s");
  second = fb_engine_ask (fb_rig_get_engine (rig), FB_ASK_COSTS, NULL, NULL);
  for (gsize list = 0; list < 2; list++)
    {
      g_autoptr (GVariant) rows = g_variant_get_child_value (second, list);
      const char *names[2];
      guint counts[2];
      double shares[2];

      g_assert_cmpuint (g_variant_n_children (rows), ==, 2);
      for (gsize i = 0; i < 2; i++)
        {
          g_variant_get_child (rows, i, "(&sud)", &names[i], &counts[i], &shares[i]);
          g_assert_cmpuint (counts[i], ==, g_str_equal (names[i], list == 0 ? "" : "Lag") ? 1 : 2);
        }
      g_assert_cmpfloat (shares[0], >=, shares[1]);
      g_assert_cmpfloat_with_epsilon (shares[0] + shares[1], 1, 1e-12);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/schedule/kernels", test_kernels);
  g_test_add_func ("/schedule/shared-columns", test_shared_columns);
  g_test_add_func ("/schedule/threads", test_threads);
  g_test_add_func ("/schedule/networks-keep-to-one-thread", test_networks_keep_to_one_thread);
  g_test_add_func ("/schedule/costs", test_costs);
  return g_test_run ();
}
