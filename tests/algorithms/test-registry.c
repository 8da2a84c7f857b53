/* What must hold for every algorithm, so that a new one is tested as soon as it is listed. */
#include "engine/algorithms/fb-registry.h"
#include "tests/engine/fb-rig.h"

/* Options that give an algorithm more to do than its presets would. */
static const char *
options_for (const FbAlgorithm *algorithm)
{
  if (g_str_equal (algorithm->name, "TransferFunction"))
    return "num=\"2 1 0 3\" den=\"1 2 3 1\"";
  if (g_str_equal (algorithm->name, "Equations"))
    return "inputs=u states=\"p q\" text=\"der(p) = q; der(q) = u*u - p; y = p\"";
  if (g_str_equal (algorithm->name, "StateSpace"))
    return "a=\"0 1; -2 -1\" b=\"0 1; 1 0\" c=\"1 1\" d=\"0 1\"";
  return "";
}

static const FbShape *
shape_of (FbRig *rig)
{
  return fb_model_find (fb_rig_get_model (rig), "M")->module.shape;
}

static void
assert_text (const char *text)
{
  g_assert_nonnull (text);
  g_assert_cmpstr (text, !=, "");
  g_assert_true (g_utf8_validate (text, -1, NULL));
}

static void
test_is_documented (gconstpointer data)
{
  const FbAlgorithm *algorithm = data;

  assert_text (algorithm->group);
  assert_text (algorithm->summary);
  assert_text (algorithm->help);
  assert_text (algorithm->equation);
  for (int p = 0; p < algorithm->n_ports; p++)
    assert_text (algorithm->ports[p].help);
  for (int i = 0; i < FB_MAX_OPTIONS && algorithm->options[i].name != NULL; i++)
    assert_text (algorithm->options[i].help);

  if (algorithm->example != NULL)
    {
      g_autoptr (FbRig) rig = fb_rig_new (algorithm->example);

      fb_rig_do (rig, "advance 10s");
      g_assert_cmpuint (fb_rig_get_faults (rig)->len, ==, 0);
    }
}

/* Each key on a module's line must mean one thing. */
static void
assert_keys_differ (const FbAlgorithm *algorithm)
{
  g_auto (GStrv) attributes =
      g_strsplit ("id step system desc count stream disabled pos sheet flip rank route", " ", -1);
  g_autoptr (GHashTable) keys = g_hash_table_new (g_str_hash, g_str_equal);

  for (char **attribute = attributes; *attribute != NULL; attribute++)
    g_hash_table_add (keys, *attribute);
  for (int p = 0; p < algorithm->n_ports; p++)
    g_assert_true (g_hash_table_add (keys, (gpointer) algorithm->ports[p].name));
  for (int i = 0; i < FB_MAX_OPTIONS && algorithm->options[i].name != NULL; i++)
    g_assert_true (g_hash_table_add (keys, (gpointer) algorithm->options[i].name));
}

static void
test_ports (gconstpointer data)
{
  const FbAlgorithm *algorithm = data;

  assert_keys_differ (algorithm);
  for (int p = 0; p < algorithm->n_ports; p++)
    {
      const FbPort *port = &algorithm->ports[p];

      g_assert_true (!port->bounded || (port->least <= port->preset && port->preset <= port->most));
      g_assert_true (p == 0 || port->repeats || !algorithm->ports[p - 1].repeats);
      g_assert_true (p == 0 || !algorithm->ports[p - 1].repeats ||
                     algorithm->ports[p - 1].role != FB_OUTPUT || port->role == FB_OUTPUT);
      g_assert_true (!port->optional || port->role == FB_INPUT);
      g_assert_true (port->at_start || !g_str_equal (port->name, "initial"));
      g_assert_true (port->type != FB_FLUID || (algorithm->law != NULL && port->role != FB_COEFFICIENT));
    }
}

static void
assert_path (const char *path)
{
  const char *pattern = "^(?=M)(([ML](?4)|C(?4){3}|Z)( |$))+$(?(DEFINE)(( (100|\\d\\d?)){2}))";

  g_assert_true (path == NULL || g_regex_match_simple (pattern, path, 0, 0));
}

static void
test_glyph (gconstpointer data)
{
  const FbAlgorithm *algorithm = data;

  g_assert_true (algorithm->glyph != NULL || algorithm->glyph_text != NULL);
  assert_path (algorithm->glyph);
  assert_path (algorithm->glyph_axes);
}

static void
test_presets_run (gconstpointer data)
{
  const FbAlgorithm *algorithm = data;
  g_autoptr (FbRig) rig = fb_rig_new ("");

  fb_rig_do (rig, "module M %s\nadvance 1s", algorithm->name);

  /* Only Divide has cause to complain: its divisor starts at 0. */
  g_assert_cmpuint (fb_rig_get_faults (rig)->len, ==, g_str_equal (algorithm->name, "Divide"));
}

/* Leads a fluid port of M to a boundary whose pressure swings, so that its flow stops and turns. */
static void
pipe_up (FbRig *rig, const FbPort *port, int p)
{
  fb_rig_do (rig,
             "module N%d Noise\nmodule S%d Expression text=\"0.3 + 0.1*tanh(x)\" x=N%d.out\n"
             "module B%d Boundary p=S%d.out t=%d",
             p, p, p, p, p, 20 + 3 * p);
  if (port->role == FB_INPUT)
    fb_rig_do (rig, "connect B%d.joint M.%s", p, port->name);
  else
    fb_rig_do (rig, "module V%d HandValve from=B%d to=M.%s kv=1", p, p, port->name);
}

/* A module M, with a different busy signal on each input and a time in each unset duration. */
static FbRig *
busy_rig_new (const FbAlgorithm *algorithm)
{
  static const char *const converters[] = { [FB_REAL] = "Gain", [FB_INT] = "ToInt", [FB_BOOL] = "Above" };
  FbRig *rig = fb_rig_new ("");
  const FbShape *shape;

  fb_rig_do (rig, "module M %s %s", algorithm->name, options_for (algorithm));
  shape = shape_of (rig);
  for (int p = 0; p < shape->n_ports; p++)
    {
      const FbPort *port = &shape->ports[p];

      if (port->type == FB_FLUID)
        pipe_up (rig, port, p);
      else if (port->role == FB_INPUT)
        fb_rig_do (rig, "module N%d Noise\nmodule S%d %s in=N%d.out\nconnect S%d.out M.%s", p, p,
                   converters[port->type], p, p, port->name);
      else if (port->role == FB_COEFFICIENT && g_strcmp0 (port->unit, "s") == 0 && port->preset == 0)
        fb_rig_do (rig, "set M.%s 0.2", port->name);
    }
  return rig;
}

/* Returns: (transfer full): every output of M in each of the next twenty frames. */
static GArray *
sample_outputs (FbRig *rig)
{
  GArray *samples = g_array_new (FALSE, FALSE, sizeof (double));
  const FbShape *shape = shape_of (rig);

  for (int frame = 0; frame < 20; frame++)
    {
      fb_rig_do (rig, "advance 100ms");
      for (int p = 0; p < shape->n_ports; p++)
        if (shape->ports[p].role == FB_OUTPUT)
          {
            g_autofree char *tag = g_strconcat ("M.", shape->ports[p].name, NULL);
            double value = fb_rig_get (rig, tag);

            g_assert_true (isfinite (value));
            g_array_append_val (samples, value);
          }
    }
  g_assert_cmpuint (samples->len, >, 0);
  return samples;
}

static void
test_snapshot (gconstpointer data)
{
  g_autoptr (FbRig) rig = busy_rig_new (data);

  for (int i = 0; i < 5; i++)
    {
      g_autoptr (GArray) first = NULL;
      g_autoptr (GArray) again = NULL;

      fb_rig_do (rig, "advance 1s\nsnapshot S%d", i);
      first = sample_outputs (rig);
      fb_rig_do (rig, "restore S%d", i);
      again = sample_outputs (rig);
      g_assert_cmpmem (first->data, first->len * sizeof (double), again->data, again->len * sizeof (double));
    }
}

static void
test_extremes (gconstpointer data)
{
  static const char *const values[] = { "0", "1e308", "-1e308", "1e-308" };
  g_autoptr (FbRig) rig = busy_rig_new (data);
  const FbShape *shape = shape_of (rig);

  /* Wired, so that a coefficient is clamped to its range rather than refused. One more port each time. */
  fb_rig_do (rig, "var X flags=operator\nmodule WHOLE ToInt in=X");
  for (int p = 0; p < shape->n_ports; p++)
    {
      if (shape->ports[p].role == FB_OUTPUT || shape->ports[p].type == FB_BOOL ||
          shape->ports[p].type == FB_FLUID)
        continue;

      fb_rig_do (rig, "connect %s M.%s", shape->ports[p].type == FB_INT ? "WHOLE.out" : "X",
                 shape->ports[p].name);
      for (guint i = 0; i < G_N_ELEMENTS (values); i++)
        {
          fb_rig_do (rig, "write X %s", values[i]);
          g_array_unref (sample_outputs (rig));
        }
    }
}

static void
test_find (void)
{
  for (int i = 0; i < fb_registry_count (); i++)
    {
      g_autofree char *shouted = g_ascii_strup (fb_registry_get (i)->name, -1);

      g_assert_true (fb_registry_find (shouted) == fb_registry_get (i));
    }
  g_assert_null (fb_registry_find ("La"));
  g_assert_null (fb_registry_find ("Lags"));
}

static void
test_groups_are_together (void)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);

  for (int i = 0; i < fb_registry_count (); i++)
    if (i == 0 || !g_str_equal (fb_registry_get (i)->group, fb_registry_get (i - 1)->group))
      g_assert_true (g_hash_table_add (seen, (gpointer) fb_registry_get (i)->group));
}

static void
add_for_each (const char *name, GTestDataFunc test)
{
  for (int i = 0; i < fb_registry_count (); i++)
    {
      g_autofree char *path = g_strdup_printf ("/registry/%s/%s", name, fb_registry_get (i)->name);

      g_test_add_data_func (path, fb_registry_get (i), test);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/registry/find", test_find);
  g_test_add_func ("/registry/groups-are-together", test_groups_are_together);
  add_for_each ("is-documented", test_is_documented);
  add_for_each ("ports", test_ports);
  add_for_each ("glyph", test_glyph);
  add_for_each ("presets-run", test_presets_run);
  add_for_each ("snapshot", test_snapshot);
  add_for_each ("extremes", test_extremes);
  return g_test_run ();
}
