/* Seeded random plants of every kind of equipment, worked by a careless operator. The books of mass and
 * energy are kept from the modules' outputs alone, and must balance in every step. */
#include "tests/networks/fb-works.h"

#define STEP 0.5
#define N_STEPS 200
#define N_NODES 8
#define N_TANKS 4 /* the odd ones are closed */
#define N_ENDS 2
#define N_PATHS 18
#define CUSHION 0.3

typedef enum
{
  PIPE,
  VALVE,
  HAND_VALVE,
  CHECK_VALVE,
  RELIEF_VALVE,
  PUMP,
  FAN,
  HEATER,
  EXCHANGER,
  LEAK,
  N_KINDS
} Kind;

/* The nodes are N0..., the tanks T0... and the paths E0... A boundary B0... leads to the node of its number
 * through a valve V0... */
typedef struct
{
  FbRig *rig;
  GRand *rand;
  FbFluid fluid;
  int n_tanks;
  Kind kinds[N_PATHS];
  int inlets[N_PATHS];
} Plant;

static double
get (Plant *self, char letter, int number, const char *port)
{
  char tag[32];

  g_snprintf (tag, sizeof tag, "%c%d.%s", letter, number, port);
  return fb_rig_get (self->rig, tag);
}

static double
between (Plant *self, double least, double most)
{
  return g_rand_double_range (self->rand, least, most);
}

static int
below (Plant *self, int n)
{
  return g_rand_int_range (self->rand, 0, n);
}

/* Appends a number in a statement of its own, since the order in which arguments are drawn is not defined. */
static void
add_figure (Plant *self, GString *script, const char *port, double least, double most)
{
  g_string_append_printf (script, " %s=%.4g", port, between (self, least, most));
}

/* Joins @port to a node other than @taken, or to a tank. */
static void
add_end (Plant *self, GString *script, const char *port, int taken)
{
  int place = below (self, N_NODES - 1 + self->n_tanks);

  if (place < N_NODES - 1)
    g_string_append_printf (script, " %s=N%d", port, place + (place >= taken));
  else
    g_string_append_printf (script, " %s=T%d.%s", port, place - N_NODES + 1,
                            below (self, 3) == 0 ? "top" : "bottom");
}

static void
add_path (Plant *self, GString *script, int i)
{
  static const struct
  {
    const char *text;
    struct
    {
      const char *port;
      double least, most;
    } figures[3];
  } kinds[] = {
    [PIPE] = { "Pipe", { { "length", 1, 500 }, { "bore", 20, 300 }, { "lift", -8, 8 } } },
    [VALVE] = { "Valve characteristic=equal-percentage", { { "kv", 5, 500 }, { "stroke", 0, 10 } } },
    [HAND_VALVE] = { "HandValve", { { "kv", 5, 500 } } },
    [CHECK_VALVE] = { "CheckValve", { { "kv", 5, 500 }, { "cracking", 0, 0.02 } } },
    [RELIEF_VALVE] = { "ReliefValve", { { "set", 0.05, 0.4 }, { "flow", 1, 30 } } },
    [PUMP] = { "Pump", { { "flow", 20, 300 }, { "head", 10, 60 } } },
    [FAN] = { "Fan density=1000", { { "flow", 20, 300 }, { "pressure", 10, 100 } } },
    [HEATER] = { "Heater", { { "heat", 0, 200 }, { "ua", 1, 100 } } },
    [EXCHANGER] = { "HeatExchanger", { { "ua", 1, 300 } } },
    [LEAK] = { "Leak", { { "area", 10, 2000 } } },
  };
  Kind kind = self->kinds[i] = i < N_KINDS ? i : below (self, N_KINDS);
  int inlet = self->inlets[i] = below (self, N_NODES);
  bool is_turned = kind != LEAK && g_rand_boolean (self->rand);

  g_string_append_printf (script, "\nmodule E%d %s %s=N%d", i, kinds[kind].text, is_turned ? "to" : "from",
                          inlet);
  if (kind != LEAK)
    add_end (self, script, is_turned ? "from" : "to", inlet);
  if (kind == EXCHANGER)
    {
      g_string_append_printf (script, " from2=N%d", (inlet + 1) % N_NODES);
      add_end (self, script, "to2", (inlet + 1) % N_NODES);
    }
  for (int f = 0; f < 3 && kinds[kind].figures[f].port != NULL; f++)
    add_figure (self, script, kinds[kind].figures[f].port, kinds[kind].figures[f].least,
                kinds[kind].figures[f].most);
}

static void
plant_build (Plant *self)
{
  g_autoptr (GString) script = g_string_new ("option step=500ms");
  const char *fluid = fb_fluid_names[self->fluid];

  for (int i = 0; i < N_NODES; i++)
    g_string_append_printf (script, "\nmodule N%d Node mass=%d", i, 1 + below (self, 3) * 5);
  for (int i = 0; i < self->n_tanks; i++)
    {
      g_string_append_printf (script, "\nmodule T%d %s height=2 fluid=%s", i, i % 2 ? "ClosedTank" : "Tank",
                              fluid);
      add_figure (self, script, "area", 0.05, 1);
      add_figure (self, script, "initial", 0, 1.8);
      add_figure (self, script, "initial_t", 10, 60);
    }
  for (int i = 0; i < N_ENDS; i++)
    {
      g_string_append_printf (script, "\nmodule V%d HandValve from=B%d to=N%d\nmodule B%d Boundary fluid=%s",
                              i, i, i, i, fluid);
      add_figure (self, script, "p", 0.1, 0.6);
      add_figure (self, script, "t", 10, 60);
    }
  for (int i = 0; i < N_PATHS; i++)
    add_path (self, script, i);

  /* A shut pipe between each node and the next gives them all one fluid. */
  for (int i = 1; i < N_NODES; i++)
    g_string_append_printf (script, "\nmodule S%d HandValve from=N%d to=N%d opening=0", i, i - 1, i);
  g_test_message ("%s", script->str);
  self->rig = fb_rig_new (script->str);
}

static void
plant_meddle (Plant *self)
{
  int i = below (self, N_PATHS + N_ENDS), opening = below (self, 2) ? below (self, 101) : 0;
  g_autofree char *command = NULL;

  if (i >= N_PATHS)
    command = g_strdup_printf ("set V%d.opening %d", i - N_PATHS, opening);
  else if (self->kinds[i] == VALVE || self->kinds[i] == HAND_VALVE)
    command = g_strdup_printf ("set E%d.%s %d", i, self->kinds[i] == VALVE ? "demand" : "opening", opening);
  else if (self->kinds[i] == PUMP || self->kinds[i] == FAN)
    command = g_strdup_printf ("set E%d.run %d", i, opening > 0);
  else if (self->kinds[i] == LEAK)
    command = g_strdup_printf ("set E%d.area %d", i, 20 * opening);
  else
    command = g_strdup_printf ("set S%d.opening %d", 1 + i % (N_NODES - 1), opening);
  fb_rig_do (self->rig, "%s", command);
}

/* What a frame shows. */
typedef struct
{
  double mass, energy;       /* of tanks and metal, at the start of its step */
  double node_energy;        /* at the end of its step */
  double inflow, power;      /* into the plant, during its step */
  double spill, spill_power; /* during the step before */
} Books;

static double
enthalpy (Plant *self, double p, double t)
{
  FbStream stream;

  fb_fluid_at_pt (self->fluid, p, t, &stream);
  return stream.h;
}

/* A machine gives all its power to the fluid, except under 5 % of its rated flow. */
static double
machine_power (Plant *self, int i, double *doubt)
{
  double most_rho = self->fluid == FB_AIR ? 100 : 1010, power = get (self, 'E', i, "power");

  if (fabs (get (self, 'E', i, "q")) >= 0.05 * get (self, 'E', i, "flow") * most_rho / 3600)
    return power;
  if (get (self, 'E', i, "q") == 0)
    return 0;
  *doubt += power / 2;
  return power / 2;
}

static void
count_path (Plant *self, int i, Books *books, double *doubt)
{
  double q = get (self, 'E', i, "q");

  if (self->kinds[i] == PIPE)
    books->power -= q * FB_GRAVITY * get (self, 'E', i, "lift") / 1000;
  else if (self->kinds[i] == PUMP || self->kinds[i] == FAN)
    books->power += machine_power (self, i, doubt);
  else if (self->kinds[i] == EXCHANGER)
    books->power += get (self, 'E', i, "duty") - get (self, 'E', i, "duty2");
  else if (self->kinds[i] == HEATER)
    {
      books->power += get (self, 'E', i, "heat");
      books->energy += get (self, 'E', i, "capacity") * get (self, 'E', i, "metal");
    }
  else if (self->kinds[i] == LEAK)
    {
      books->inflow -= q;
      books->power -= q * get (self, 'N', self->inlets[i], "h");
    }
}

/* Runs a frame. @doubt is how far the power may be out. */
static Books
plant_step (Plant *self, double *doubt)
{
  Books books = { 0 };

  fb_rig_do (self->rig, "advance 500ms");
  *doubt = 0;
  for (int i = 0; i < N_NODES; i++)
    books.node_energy += get (self, 'N', i, "mass") * get (self, 'N', i, "h");
  for (int i = 0; i < self->n_tanks; i++)
    {
      double h = enthalpy (self, i % 2 ? CUSHION : FB_ATMOSPHERE, get (self, 'T', i, "t"));
      double spill = i % 2 ? 0 : get (self, 'T', i, "spill");

      books.mass += get (self, 'T', i, "mass");
      books.energy += get (self, 'T', i, "mass") * h;
      books.spill += spill;
      books.spill_power += spill * h;
    }
  for (int i = 0; i < N_ENDS; i++)
    {
      double q = get (self, 'B', i, "q");

      books.inflow += q;
      books.power += q * (q > 0 ? enthalpy (self, get (self, 'B', i, "p"), get (self, 'B', i, "t"))
                                : get (self, 'N', i, "h"));
    }
  for (int i = 0; i < N_PATHS; i++)
    count_path (self, i, &books, doubt);
  return books;
}

/* Returns: (transfer full): the books of each step, with the operator's deeds drawn from @seed. */
static GArray *
plant_run (Plant *self, guint32 seed, int n_steps)
{
  GArray *all = g_array_new (FALSE, FALSE, sizeof (Books));
  double doubt = 0, next_doubt;

  g_rand_set_seed (self->rand, seed);
  for (int k = 0; k < n_steps; k++, doubt = next_doubt)
    {
      Books next, *now;

      if (seed != 0 && below (self, 3) == 0)
        plant_meddle (self);
      next = plant_step (self, &next_doubt);
      g_array_append_val (all, next);
      fb_expect_no_fault (self->rig);
      if (k < 2)
        continue;

      now = &g_array_index (all, Books, k - 1);
      g_assert_cmpfloat_with_epsilon ((next.mass - now->mass) / STEP, now->inflow - next.spill, 1e-5);
      g_assert_cmpfloat_with_epsilon ((next.energy - now->energy + now->node_energy - now[-1].node_energy) /
                                          STEP,
                                      now->power - next.spill_power, 1e-2 + doubt);
    }
  return all;
}

static void
test_plant (gconstpointer data)
{
  static const FbFluid fluids[] = { FB_WATER, FB_OIL, FB_WATER, FB_OIL, FB_AIR };
  guint32 seed = GPOINTER_TO_UINT (data);
  Plant plant = { .rand = g_rand_new_with_seed (seed), .fluid = fluids[seed % G_N_ELEMENTS (fluids)] };
  g_autoptr (GArray) first = NULL;
  g_autoptr (GArray) again = NULL;

  plant.n_tanks = plant.fluid == FB_AIR ? 0 : N_TANKS;
  plant_build (&plant);
  g_array_unref (plant_run (&plant, seed, N_STEPS));

  /* With no meddling, since a snapshot leaves constants as the model has them. */
  fb_rig_do (plant.rig, "snapshot S");
  first = plant_run (&plant, 0, 20);
  fb_rig_do (plant.rig, "restore S");
  again = plant_run (&plant, 0, 20);
  g_assert_cmpmem (first->data, first->len * sizeof (Books), again->data, again->len * sizeof (Books));

  fb_rig_free (plant.rig);
  g_rand_free (plant.rand);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_data_func ("/random-plants/slow-start", GUINT_TO_POINTER (129), test_plant);
  g_test_add_data_func ("/random-plants/cycle-across-a-bend", GUINT_TO_POINTER (1293), test_plant);
  for (guint seed = 1; seed <= (g_test_thorough () ? 2000 : 60); seed++)
    {
      g_autofree char *path = g_strdup_printf ("/random-plants/%u", seed);

      g_test_add_data_func (path, GUINT_TO_POINTER (seed), test_plant);
    }
  return g_test_run ();
}
