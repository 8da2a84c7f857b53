/* The reference in docs/instruments.md comes from the descriptors. `test-manual --renew` writes it. */
#include "widgets-lib/instruments/fb-instrument.h"

#include <string.h>

#define MARK "<!-- The rest is written by build/tests/instruments/test-manual --renew. -->\n"

static const char *const KINDS[] = {
  [FB_TAKES_TEXT] = "text",     [FB_TAKES_NUMBER] = "number", [FB_TAKES_SWITCH] = "switch",
  [FB_TAKES_CHOICE] = "choice", [FB_TAKES_COLOUR] = "colour", [FB_TAKES_STEPS] = "steps",
  [FB_TAKES_POINTS] = "points", [FB_TAKES_IMAGE] = "image",   [FB_TAKES_SIGNAL] = "signal",
  [FB_TAKES_TARGET] = "target", [FB_TAKES_ALARM] = "alarm",   [FB_TAKES_MODULE] = "module",
  [FB_TAKES_PANEL] = "panel",   [FB_TAKES_TREND] = "trend",
};

static void
print_properties (GString *text, const FbInstrumentType *type, int from, int to)
{
  if (from < to)
    g_string_append (text, "\n| Property | Takes | Preset | Meaning |\n| --- | --- | --- | --- |\n");
  for (int i = from; i < to; i++)
    {
      const FbInstrumentProperty *property = fb_instrument_type_get_property (type, i);
      g_autofree char *choices = property->choices ? g_strjoinv (", ", (char **) property->choices) : NULL;

      g_string_append_printf (text, "| `%s` | %s", property->key, choices ? choices : KINDS[property->kind]);
      if (property->least < property->most)
        g_string_append_printf (text, ", %g to %g", property->least, property->most);
      g_string_append (text, " | ");
      if (property->port)
        g_string_append_printf (text, "the module's `%s`", property->port);
      g_string_append_printf (text, "%s | %s%s%s |\n", property->preset ? property->preset : "",
                              property->label, property->help ? ". " : "",
                              property->help ? property->help : "");
    }
}

/* Returns: (transfer full): the manual as it should be. */
static char *
renew (const char *manual)
{
  const FbInstrumentType *const *types = fb_instrument_types_list ();
  const char *mark = strstr (manual, MARK), *group = "";
  GString *text;

  g_assert_nonnull (mark);
  text = g_string_new_len (manual, mark - manual);
  g_string_append (text, MARK "\n## Properties of every instrument\n");
  print_properties (text, *types, FB_COMMON_FIRST, 0);
  for (; *types; types++)
    {
      const FbInstrumentType *type = *types;

      if (!g_str_equal (group, type->group))
        g_string_append_printf (text, "\n## %s\n", group = type->group);
      g_string_append_printf (text, "\n### %s\n\n*%s* (%g × %g)\n", type->name, type->summary,
                              type->size.width, type->size.height);
      if (type->help)
        g_string_append_printf (text, "\n%s\n", type->help);
      print_properties (text, type, 0, type->n_properties);
    }
  return g_string_free (text, FALSE);
}

static void
test_is_current (void)
{
  g_autofree char *manual = NULL, *wanted = NULL;

  g_assert_true (g_file_get_contents (MANUAL, &manual, NULL, NULL));
  wanted = renew (manual);
  if (!g_str_equal (manual, wanted))
    g_test_fail_printf ("docs/instruments.md is stale: run build/tests/instruments/test-manual --renew");
}

int
main (int argc, char **argv)
{
  if (argc == 2 && g_str_equal (argv[1], "--renew"))
    {
      g_autofree char *manual = NULL;
      g_autofree char *wanted = g_file_get_contents (MANUAL, &manual, NULL, NULL) ? renew (manual) : NULL;

      return !wanted || !g_file_set_contents (MANUAL, wanted, -1, NULL);
    }

  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/manual/is-current", test_is_current);
  return g_test_run ();
}
