#include "engine/checks/fb-checks.h"

#include "engine/checks/fb-test-bed.h"

#include <glib/gi18n-lib.h>

/* ---- The descriptor ---- */

static gboolean
check_text (const char *text, const char *member, GError **error)
{
  return (text != NULL && *text != '\0' && g_utf8_validate (text, -1, NULL)) ||
         fb_refuse (error, _ ("Its .%s is missing, or is not UTF-8."), member);
}

static gboolean
check_help (const char *help, const char *name, GError **error)
{
  return check_text (help, "", NULL) || fb_refuse (error, _ ("“%s” has no help, in UTF-8."), name);
}

static gboolean
check_path (const char *path, const char *member, GError **error)
{
  const char *pattern = "^(?=M)(([ML](?4)|C(?4){3}|Z)( |$))+$(?(DEFINE)(( (100|\\d\\d?)){2}))";

  return path == NULL || (g_utf8_validate (path, -1, NULL) && g_regex_match_simple (pattern, path, 0, 0)) ||
         fb_refuse (error,
                    _ ("Its .%s is not a path of M, L, C and Z, with whole numbers from 0 to 100 and a "
                       "space between any two."),
                    member);
}

static gboolean
check_example (const char *example, GError **error)
{
  g_autoptr (FbTestBed) bed = fb_test_bed_new ();

  fb_test_bed_do (bed, "%s\nadvance 10s", example);
  return (bed->error == NULL && bed->fault == NULL) ||
         fb_refuse (error, _ ("Its example does not run: %s"),
                    bed->error != NULL ? bed->error->message : bed->fault);
}

static gboolean
check_documented (const FbAlgorithm *algorithm, const char *options, GError **error)
{
  if (!check_text (algorithm->group, "group", error) || !check_text (algorithm->summary, "summary", error) ||
      !check_text (algorithm->help, "help", error) || !check_text (algorithm->equation, "equation", error) ||
      !check_path (algorithm->glyph, "glyph", error) ||
      !check_path (algorithm->glyph_axes, "glyph_axes", error))
    return FALSE;
  for (int p = 0; p < algorithm->n_ports; p++)
    if (!check_help (algorithm->ports[p].help, algorithm->ports[p].name, error))
      return FALSE;
  for (int i = 0; i < FB_MAX_OPTIONS && algorithm->options[i].name != NULL; i++)
    if (!check_help (algorithm->options[i].help, algorithm->options[i].name, error))
      return FALSE;
  return algorithm->example == NULL || check_example (algorithm->example, error);
}

/* Each key on a module's line must mean one thing. */
static gboolean
add_key (GHashTable *keys, const char *key, GError **error)
{
  return g_hash_table_add (keys, (gpointer) key) ||
         fb_refuse (error, _ ("The name “%s” is taken. Rename that port or option."), key);
}

static gboolean
check_port (const FbAlgorithm *algorithm, int p, GError **error)
{
  const FbPort *port = &algorithm->ports[p];

  if (port->bounded && !(port->least <= port->preset && port->preset <= port->most))
    return fb_refuse (error, _ ("The preset of “%s” is out of its range."), port->name);
  if (p > 0 && port[-1].repeats &&
      (!port->repeats || (port[-1].role == FB_OUTPUT && port->role != FB_OUTPUT)))
    return fb_refuse (error,
                      _ ("“%s” is out of order. Ports that repeat come last, and outputs last of those."),
                      port->name);
  if (port->optional && port->role != FB_INPUT)
    return fb_refuse (error, _ ("“%s” is not an input, so it cannot be .optional."), port->name);
  if (!port->at_start && g_str_equal (port->name, "initial"))
    return fb_refuse (error, _ ("“initial” must be marked .at_start."));
  if (port->type == FB_FLUID && (algorithm->law == NULL || port->role == FB_COEFFICIENT))
    return fb_refuse (error, _ ("“%s” takes a pipe, so it must be an input or an output of equipment."),
                      port->name);
  return TRUE;
}

static gboolean
check_ports (const FbAlgorithm *algorithm, const char *options, GError **error)
{
  g_auto (GStrv) attributes =
      g_strsplit ("id step system desc count stream disabled pos sheet flip rank route", " ", -1);
  g_autoptr (GHashTable) keys = g_hash_table_new (g_str_hash, g_str_equal);

  for (char **attribute = attributes; *attribute != NULL; attribute++)
    g_hash_table_add (keys, *attribute);
  for (int p = 0; p < algorithm->n_ports; p++)
    if (!add_key (keys, algorithm->ports[p].name, error) || !check_port (algorithm, p, error))
      return FALSE;
  for (int i = 0; i < FB_MAX_OPTIONS && algorithm->options[i].name != NULL; i++)
    if (!add_key (keys, algorithm->options[i].name, error))
      return FALSE;
  return TRUE;
}

/* ---- Running it ---- */

/* As it comes from the palette, so without @options. */
static gboolean
check_finite (const FbAlgorithm *algorithm, const char *options, GError **error)
{
  g_autoptr (FbTestBed) bed = fb_test_bed_new ();

  fb_test_bed_do (bed, "module M %s\nadvance 60s", algorithm->name);
  return fb_test_bed_finish (bed, error) &&
         (bed->fault == NULL ||
          fb_refuse (error, _ ("It has a fault with its presets and nothing wired: %s"), bed->fault));
}

static gboolean
check_extremes (const FbAlgorithm *algorithm, const char *options, GError **error)
{
  static const char *const values[] = { "0", "1e308", "-1e308", "1e-308" };
  g_autoptr (FbTestBed) bed = fb_test_bed_new ();
  const FbShape *shape;

  fb_test_bed_add_busy (bed, algorithm, options);
  shape = fb_test_bed_get_shape (bed);

  /* Wired, so that a coefficient is clamped to its range rather than refused. One more port each time. */
  fb_test_bed_do (bed, "var X flags=operator\nmodule WHOLE ToInt in=X");
  for (int p = 0; p < shape->n_ports; p++)
    {
      const FbPort *port = &shape->ports[p];

      if (port->role == FB_OUTPUT || port->type == FB_BOOL || port->type == FB_FLUID || bed->error != NULL)
        continue;

      /* `configure` may insist on a constant. */
      fb_test_bed_do (bed, "connect %s M.%s", port->type == FB_INT ? "WHOLE.out" : "X", port->name);
      if (port->structural)
        g_clear_error (&bed->error);
      for (guint i = 0; i < G_N_ELEMENTS (values); i++)
        {
          fb_test_bed_do (bed, "write X %s", values[i]);
          g_array_unref (fb_test_bed_sample (bed));
        }
    }
  return fb_test_bed_finish (bed, error);
}

/* The name of the first output whose bits differ, or NULL. */
static const char *
find_difference (FbTestBed *bed, const GArray *one, const GArray *other)
{
  const FbShape *shape = fb_test_bed_get_shape (bed);

  for (guint i = 0; bed->error == NULL && i < MIN (one->len, other->len); i++)
    if (memcmp (one->data + i * sizeof (double), other->data + i * sizeof (double), sizeof (double)) != 0)
      return shape->ports[i % shape->n_ports].name;
  return NULL;
}

static gboolean
check_deterministic (const FbAlgorithm *algorithm, const char *options, GError **error)
{
  g_autoptr (GArray) first = NULL;

  for (int run = 0; run < 2; run++)
    {
      g_autoptr (FbTestBed) bed = fb_test_bed_new ();
      GArray *samples = g_array_new (FALSE, FALSE, sizeof (double));
      const char *port;

      fb_test_bed_add_busy (bed, algorithm, options);
      for (int i = 0; i < 5; i++)
        {
          g_autoptr (GArray) more = fb_test_bed_sample (bed);

          g_array_append_vals (samples, more->data, more->len);
        }
      port = first != NULL ? find_difference (bed, first, samples) : NULL;
      g_clear_pointer (&first, g_array_unref);
      first = samples;
      if (!fb_test_bed_finish (bed, error))
        return FALSE;
      if (port != NULL)
        return fb_refuse (error,
                          _ ("“%s” differs between two runs with the same inputs. Use no static variable, "
                             "rand() or wall clock."),
                          port);
    }
  return TRUE;
}

static gboolean
check_snapshot (const FbAlgorithm *algorithm, const char *options, GError **error)
{
  g_autoptr (FbTestBed) bed = fb_test_bed_new ();
  const char *port = NULL;

  fb_test_bed_add_busy (bed, algorithm, options);
  for (int i = 0; i < 5 && port == NULL; i++)
    {
      g_autoptr (GArray) first = NULL;
      g_autoptr (GArray) again = NULL;

      fb_test_bed_do (bed, "advance 1s\nsnapshot S%d", i);
      first = fb_test_bed_sample (bed);
      fb_test_bed_do (bed, "restore S%d", i);
      again = fb_test_bed_sample (bed);
      port = find_difference (bed, first, again);
    }
  return fb_test_bed_finish (bed, error) &&
         (port == NULL || fb_refuse (error,
                                     _ ("“%s” differs after a snapshot is restored. Keep all state in the "
                                        "state struct or in fb_memory()."),
                                     port));
}

const FbCheck fb_checks[] = {
  { "documented", check_documented },
  { "ports", check_ports },
  { "finite", check_finite },
  { "extremes", check_extremes },
  { "deterministic", check_deterministic },
  { "snapshot", check_snapshot },
  { NULL },
};
