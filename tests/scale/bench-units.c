/* An irregular model: many boiler units in one plant, each at a load of its own. Usage: bench-units
 * BOILER.fbs [UNITS]. It fails if a unit costs twice as much among many as alone. */
#include "tests/engine/fb-rig.h"
#include "tests/scale/fb-large.h"

#include <time.h>

#define UNIT_STEPS 60000

/* Quoted text, a key, a port or a part are left as they are. Any other word may be a name. */
#define WORD_PATTERN "\"(?:[^\"\\\\]|\\\\.)*\"|(?<![./\\w-])([A-Za-z][\\w-]*+)(?!=)"

typedef struct
{
  const FbModel *model;
  int unit;
} Renaming;

static gboolean
is_of_plant (const FbItem *item)
{
  return item != NULL && item->scope == FB_SCOPE_PLANT &&
         (item->kind == FB_ITEM_MODULE || item->kind == FB_ITEM_VARIABLE);
}

static gboolean
rename_word (const GMatchInfo *match, GString *result, gpointer data)
{
  const Renaming *renaming = data;
  g_autofree char *word = g_match_info_fetch (match, 0);
  const FbItem *item = fb_model_find (renaming->model, word);

  if (is_of_plant (item) && g_str_equal (item->name, word))
    g_string_append_printf (result, "U%d-", renaming->unit);
  g_string_append (result, word);
  return FALSE;
}

static char *
print_units (const char *boiler, int n_units)
{
  g_autoptr (FbRig) one = fb_rig_new (boiler);
  g_autoptr (GRegex) words = g_regex_new (WORD_PATTERN, G_REGEX_RAW, 0, NULL);
  g_autoptr (GString) unit = g_string_new (NULL);
  g_auto (GStrv) lines = g_strsplit (boiler, "\n", -1);
  GString *text = g_string_new (NULL);

  for (char **line = lines; *line != NULL; line++)
    if (g_regex_match_simple ("^(option|sheet|composite|(var|module) \\S+/)", *line, 0, 0))
      g_string_append_printf (text, "%s\n", *line);
    else if (g_regex_match_simple ("^(var|module|pipe) ", *line, 0, 0))
      g_string_append_printf (unit, "%s\n", *line);
  for (Renaming renaming = { fb_rig_get_model (one) }; renaming.unit < n_units; renaming.unit++)
    {
      g_autofree char *renamed =
          g_regex_replace_eval (words, unit->str, -1, 0, 0, rename_word, &renaming, NULL);

      g_string_append (text, renamed);
    }
  for (int i = 0; i < n_units; i++)
    g_string_append_printf (text, "write U%d-LOAD-SP %d\n", i, 55 - i % 20);
  return g_string_free (text, FALSE);
}

/* Returns the processor time of a unit's step. */
static double
run_units (const char *boiler, int n_units)
{
  g_autofree char *script = print_units (boiler, n_units);
  g_autoptr (FbRig) rig = fb_rig_new (script);
  guint n_modules =
      fb_plan_count_modules (fb_runtime_get_plan (fb_engine_get_runtime (fb_rig_get_engine (rig))));
  int n_steps = MAX (MIN (UNIT_STEPS / n_units, 3000), 200);
  clock_t began;
  double unit_us;

  fb_rig_do (rig, "advance 1s");
  began = clock ();
  fb_rig_do (rig, "advance %dms", n_steps * 100);
  unit_us = (double) (clock () - began) * 1e6 / CLOCKS_PER_SEC / n_steps / n_units;
  g_assert_cmpuint (fb_rig_get_faults (rig)->len, ==, 0);
  g_print ("%4d units, %6u modules: %5.1f us for a unit's step, %3.0f ns for a module's\n", n_units,
           n_modules, unit_us, unit_us * 1e3 * n_units / n_modules);
  return unit_us;
}

int
main (int argc, char **argv)
{
  g_autofree char *boiler = NULL;
  double alone_us;

  g_assert_true (argc > 1 && g_file_get_contents (argv[1], &boiler, NULL, NULL));
  alone_us = run_units (boiler, 1);
  run_units (boiler, 30);
  return run_units (boiler, argc > 2 ? (int) g_ascii_strtoll (argv[2], NULL, 10) : 500) > 2 * alone_us;
}
