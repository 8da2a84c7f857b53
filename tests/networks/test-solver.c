/* The solver, on nodes, boundaries and branches. */
#include "tests/engine/fb-rig.h"

#define N_SEEDS 100

static void
assert_value (FbRig *rig, const char *tag, double expected)
{
  g_assert_cmpfloat_with_epsilon (fb_rig_get (rig, tag), expected, 1e-9 * fmax (1, fabs (expected)));
}

static FbRig *
series_new (const char *more)
{
  g_autofree char *script = g_strconcat ("module UP Boundary p=100\nmodule DOWN Boundary\nmodule N Node\n"
                                         "module A Branch from=UP to=N\nmodule B Branch from=N to=DOWN r=3\n",
                                         more, NULL);

  return fb_rig_new (script);
}

/* A balanced bridge carries nothing, and a ring stops when its pump does. */
static void
test_zero_flow (void)
{
  g_autoptr (FbRig) rig =
      series_new ("module M Node\nmodule C Branch from=UP to=M r=2\n"
                  "module D Branch from=M to=DOWN r=6\nmodule X Branch from=N to=M r=0.01\nstep");

  assert_value (rig, "X.q", 0);
  assert_value (rig, "C.q", sqrt (100.0 / 8));
  fb_rig_do (rig, "set DOWN.p 100\nstep");
  assert_value (rig, "A.q", 0);
  assert_value (rig, "M.p", 100);
  g_assert_cmpuint (fb_rig_get_faults (rig)->len, ==, 0);
}

static void
test_cut_off (void)
{
  g_autoptr (FbRig) rig = series_new ("step\nset A.open false\nset B.open false\nset N.draw 2\nadvance 1s");

  assert_value (rig, "N.p", 75);

  /* The ring's two nodes part evenly about the pressure that they held. */
  fb_rig_do (
      rig,
      "set A.open true\nset N.draw 0\nmodule M Node\nmodule P Branch from=N to=M\n"
      "module R Branch from=M to=N r=3\nstep\nset A.open false\nset P.rise 16\nset N.draw 5\nadvance 1s");
  assert_value (rig, "P.q", 2);
  assert_value (rig, "R.q", 2);
  assert_value (rig, "M.p", 106);
  assert_value (rig, "N.p", 94);

  fb_rig_do (rig, "set A.open true\nstep");
  assert_value (rig, "A.q", 5);
  assert_value (rig, "N.p", 75);
  g_assert_cmpuint (fb_rig_get_faults (rig)->len, ==, 0);
}

static void
test_no_solution (void)
{
  g_autoptr (FbRig) rig = series_new ("module CLOCK Integrator in=1\nstep\n"
                                      "module SHORT Branch from=UP to=DOWN r=0\nadvance 10s");
  g_autoptr (GArray) problems = fb_engine_list_problems (fb_rig_get_engine (rig));

  g_assert_cmpuint (fb_rig_get_faults (rig)->len, ==, 1);
  g_assert_nonnull (strstr (g_ptr_array_index (fb_rig_get_faults (rig), 0), "SHORT"));
  g_assert_cmpuint (problems->len, ==, 1);
  assert_value (rig, "A.q", 5);
  assert_value (rig, "CLOCK.out", 10);
  g_assert_cmpint (fb_rig_get_quality (rig, "N.p"), ==, FB_QUALITY_BAD);

  fb_rig_do (rig, "set SHORT.r 25\nstep");
  assert_value (rig, "SHORT.q", 2);
  g_assert_cmpint (fb_rig_get_quality (rig, "N.p"), ==, FB_QUALITY_GOOD);
}

static void
test_no_resistance (void)
{
  g_autoptr (FbRig) rig = series_new ("set A.r 0\nset A.rise 8\nstep");

  assert_value (rig, "N.p", 108);
  assert_value (rig, "A.q", 6);
}

/* A wide pipe between two valves that close until a double can no longer tell them from shut. */
static void
test_all_but_shut (void)
{
  g_autoptr (FbRig) rig =
      series_new ("module M Node\nmodule WIDE Branch from=N to=M r=1e-6\nedit B from=M\n");

  for (int power = 0; power <= 60; power += 2)
    {
      fb_rig_do (rig, "set A.r 1e%d\nset B.r 3e%d\nset UP.p %d\nstep", power, power, 100 + power);
      if (power <= 24)
        g_assert_cmpfloat_with_epsilon (fb_rig_get (rig, "M.p"), 0.75 * (100 + power), 1e-4);
    }
  g_assert_cmpuint (fb_rig_get_faults (rig)->len, ==, 0);
}

static void
test_smallest_step (void)
{
  g_autoptr (FbRig) rig = series_new ("edit B step=10ms\nmodule S Step step=10ms time=0.03 after=36\n"
                                      "connect S.out DOWN.p\nadvance 40ms");

  assert_value (rig, "A.q", 4);
  assert_value (rig, "N.p", 84);
}

/* With rise = −20·q, 100 − 20·q = 4·q². Iterating that runs away, so it takes Newton's method. */
static void
test_algebraic_loop (void)
{
  g_autoptr (FbRig) rig = series_new ("module G Gain in=B.q k=-20\nconnect G.out A.rise\nstep");
  double q = (sqrt (125) - 5) / 2;

  assert_value (rig, "B.q", q);
  assert_value (rig, "A.q", q);
  assert_value (rig, "N.p", 3 * q * q);
  g_assert_cmpuint (fb_rig_get_faults (rig)->len, ==, 0);
}

static void
test_listed_order (void)
{
  g_autoptr (FbRig) rig =
      fb_rig_new ("option order=listed\nmodule C Constant value=36\nmodule A Branch from=UP to=DOWN r=4\n"
                  "module G Gain in=A.q\nmodule UP Boundary p=C.out\nmodule DOWN Boundary\nstep");

  assert_value (rig, "G.out", 3);
}

static void
test_disabled (void)
{
  g_autoptr (FbRig) rig = series_new ("step\ndisable N\nset UP.p 84\nstep");

  assert_value (rig, "A.q", 3);
  assert_value (rig, "B.q", 5);
  fb_rig_do (rig, "enable N\ndisable B\nstep");
  assert_value (rig, "N.p", 84);
}

/* Enthalpies at 3 MPa are from the verification table of IAPWS-IF97: 300 K and 500 K. */
static void
test_mixing (void)
{
  g_autoptr (FbRig) rig = fb_rig_new (
      "module COLD Boundary p=3 t=26.85\nmodule HOT Boundary p=3 t=226.85\nmodule N Node draw=0.4 mass=0\n"
      "module A Branch from=COLD to=N r=1 n=1\nmodule B Branch from=N to=HOT r=3 n=1\n"
      "module M Node\nmodule P Branch from=N to=M rise=1\nmodule R Branch from=M to=N\nadvance 1min");
  double mixed = 0.75 * 115.331273 + 0.25 * 975.542239;

  g_assert_cmpfloat_with_epsilon (fb_rig_get (rig, "M.h"), mixed, 0.1);
  fb_rig_do (rig, "advance 10min");
  g_assert_cmpfloat_with_epsilon (fb_rig_get (rig, "N.h"), mixed, 1e-6);
  fb_rig_do (rig, "set N.draw 0\nset B.rise 1\nadvance 10min");
  g_assert_cmpfloat_with_epsilon (fb_rig_get (rig, "M.h"), 115.331273, 1e-6);
}

/* ---- Random networks ---- */

#define N_BOUNDARIES 3
#define MAX_NODES 40
#define MAX_BRANCHES 80

typedef struct
{
  FbRig *rig;
  GRand *rand;
  int n_nodes, n_branches;
  int ends[MAX_BRANCHES][2];
} Web;

static double
get (const Web *self, char kind, int index, const char *port)
{
  g_autofree char *tag = g_strdup_printf ("%c%d.%s", kind, index, port);

  return fb_rig_get (self->rig, tag);
}

static void
build (Web *self)
{
  static const double exponents[] = { 2, 2, 2, 1.852, 1.852, 1, 0.8, 3 };
  g_autoptr (GString) script = g_string_new (NULL);
  GRand *rand = self->rand;

  self->n_nodes = g_rand_int_range (rand, N_BOUNDARIES + 1, MAX_NODES);
  self->n_branches = g_rand_int_range (rand, self->n_nodes, 2 * self->n_nodes);
  for (int i = 0; i < self->n_nodes; i++)
    if (i < N_BOUNDARIES)
      g_string_append_printf (script, "module N%d Boundary p=%d t=%d\n", i, g_rand_int_range (rand, 1, 90),
                              g_rand_int_range (rand, 10, 90));
    else
      g_string_append_printf (script, "module N%d Node draw=%de-2\n", i,
                              g_rand_boolean (rand) ? 0 : g_rand_int_range (rand, 0, 20));
  for (int i = 0; i < self->n_branches; i++)
    {
      self->ends[i][0] = i % self->n_nodes;
      self->ends[i][1] = g_rand_int_range (rand, 0, self->n_nodes);
      g_string_append_printf (script, "module B%d Branch from=N%d to=N%d r=1e%d n=%g rise=%d\n", i,
                              self->ends[i][0], self->ends[i][1], g_rand_int_range (rand, -4, 5),
                              exponents[g_rand_int_range (rand, 0, G_N_ELEMENTS (exponents))],
                              g_rand_int_range (rand, 0, 8) == 0 ? g_rand_int_range (rand, 1, 50) : 0);
    }
  self->rig = fb_rig_new (script->str);
}

static void
flood (const Web *self, gboolean *is_fed, int node)
{
  is_fed[node] = TRUE;
  for (int i = 0; i < 2 * self->n_branches; i++)
    if (self->ends[i / 2][i % 2] == node && !is_fed[self->ends[i / 2][1 - i % 2]] &&
        get (self, 'B', i / 2, "open") != 0)
      flood (self, is_fed, self->ends[i / 2][1 - i % 2]);
}

/* The equations have one solution, so whatever meets them is it. */
static void
assert_solved (const Web *self)
{
  double inflows[MAX_NODES] = { 0 }, most_p = 100, most_q = 1;
  gboolean is_fed[MAX_NODES] = { 0 };

  for (int i = 0; i < self->n_nodes; i++)
    most_p = fmax (most_p, fabs (get (self, 'N', i, "p")));
  for (int i = 0; i < self->n_branches; i++)
    most_q = fmax (most_q, fabs (get (self, 'B', i, "q")));
  for (int i = 0; i < self->n_branches; i++)
    {
      double q = get (self, 'B', i, "q");
      double drive = get (self, 'N', self->ends[i][0], "p") - get (self, 'N', self->ends[i][1], "p") +
                     get (self, 'B', i, "rise");
      double loss = copysign (get (self, 'B', i, "r") * pow (fabs (q), get (self, 'B', i, "n")), q);

      if (get (self, 'B', i, "open") != 0)
        g_assert_true (fabs (drive - loss) < 1e-10 * most_p ||
                       pow (fabs (drive - loss) / get (self, 'B', i, "r"), 1 / get (self, 'B', i, "n")) <
                           1e-13 * most_q);
      else
        g_assert_cmpfloat (q, ==, 0);
      inflows[self->ends[i][0]] -= q;
      inflows[self->ends[i][1]] += q;
    }
  for (int i = 0; i < N_BOUNDARIES; i++)
    flood (self, is_fed, i);
  for (int i = N_BOUNDARIES; i < self->n_nodes; i++)
    g_assert_cmpfloat_with_epsilon (inflows[i], is_fed[i] ? get (self, 'N', i, "draw") : 0, 1e-10 * most_q);
  g_assert_cmpuint (fb_rig_get_faults (self->rig)->len, ==, 0);
}

static void
assert_restores (const Web *self)
{
  g_autoptr (GString) record = g_string_new ("record");
  g_autofree char *first = NULL, *second = NULL;

  for (int i = 0; i < self->n_branches; i++)
    g_string_append_printf (record, " B%d.q", i);
  for (int i = N_BOUNDARIES; i < self->n_nodes; i++)
    g_string_append_printf (record, " N%d.p N%d.h", i, i);
  fb_rig_do (
      self->rig,
      "module S Sine amplitude=20 offset=40\nconnect S.out N0.p\nadvance 500ms\nsnapshot S\n%s\nadvance 1s",
      record->str);
  first = fb_rig_take_output (self->rig);
  fb_rig_do (self->rig, "restore S\n%s\nadvance 1s", record->str);
  second = fb_rig_take_output (self->rig);
  g_assert_cmpstr (first, ==, second);
}

static void
test_random (void)
{
  for (guint32 seed = 1; seed <= (g_test_thorough () ? 90 : 1) * N_SEEDS; seed++)
    {
      g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
      Web web = { .rand = rand };

      g_test_message ("seed %u", seed);
      build (&web);
      for (int round = 0; round < 10; round++)
        {
          fb_rig_do (web.rig, "step");
          assert_solved (&web);
          for (int i = 0; i < web.n_branches / 4; i++)
            fb_rig_do (web.rig, "set B%d.open %d", g_rand_int_range (rand, 0, web.n_branches),
                       g_rand_boolean (rand));
        }
      assert_restores (&web);
      fb_rig_free (web.rig);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/solver/zero-flow", test_zero_flow);
  g_test_add_func ("/solver/cut-off", test_cut_off);
  g_test_add_func ("/solver/no-solution", test_no_solution);
  g_test_add_func ("/solver/no-resistance", test_no_resistance);
  g_test_add_func ("/solver/all-but-shut", test_all_but_shut);
  g_test_add_func ("/solver/smallest-step", test_smallest_step);
  g_test_add_func ("/solver/algebraic-loop", test_algebraic_loop);
  g_test_add_func ("/solver/listed-order", test_listed_order);
  g_test_add_func ("/solver/disabled", test_disabled);
  g_test_add_func ("/solver/mixing", test_mixing);
  g_test_add_func ("/solver/random", test_random);
  return g_test_run ();
}
