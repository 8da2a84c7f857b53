/* The list of algorithms, one's help, and the reference manual. All come from the descriptors. */
#include "app/fb-cli.h"
#include "engine/algorithms/fb-registry.h"
#include "engine/libraries/fb-libraries.h"
#include "engine/model/fb-shape.h"
#include "engine/sdk/fb-words.h"

#include <glib/gi18n-lib.h>

#define TERMINAL_WIDTH 79
#define MANUAL_WIDTH 110

/* A port or an option, as a row of a table. */
typedef struct
{
  char *name, *kind, *preset, *meaning;
} Row;

static void
row_clear (gpointer data)
{
  Row *row = data;

  g_free (row->name);
  g_free (row->kind);
  g_free (row->preset);
  g_free (row->meaning);
}

static char *
dup_preset (const FbPort *port)
{
  char number[FB_NUMBER_SIZE];

  if (port->role == FB_OUTPUT || port->type == FB_FLUID)
    return g_strdup ("");
  if (port->type == FB_BOOL)
    return g_strdup (port->preset != 0 ? "true" : "false");
  return g_strdup (fb_format_number (number, port->preset));
}

static char *
dup_port_meaning (const FbPort *port)
{
  GString *text = g_string_new (_ (port->help));
  char least[FB_NUMBER_SIZE], most[FB_NUMBER_SIZE];

  if (port->unit != NULL)
    g_string_append_printf (text, " [%s]", port->unit);
  fb_format_number (least, port->least);
  fb_format_number (most, port->most);
  if (port->bounded && isfinite (port->most))
    g_string_append_printf (text, _ (" (%s to %s)"), least, most);
  else if (port->bounded && port->least == FB_TINY)
    g_string_append (text, _ (" (above 0)"));
  else if (port->bounded)
    g_string_append_printf (text, _ (" (%s or more)"), least);
  return g_string_free (text, FALSE);
}

static Row
port_row (const FbPort *port)
{
  const char *role = port->role == FB_INPUT    ? _ ("input")
                     : port->role == FB_OUTPUT ? _ ("output")
                                               : _ ("coefficient");

  return (Row){
    g_strconcat (port->name, port->repeats ? "1…" : "", NULL),
    port->type == FB_FLUID  ? g_strdup (port->role == FB_OUTPUT ? _ ("nozzle") : _ ("pipe end"))
    : port->type == FB_REAL ? g_strdup (role)
                            : g_strdup_printf ("%s, %s", role, fb_type_name (port->type)),
    dup_preset (port),
    dup_port_meaning (port),
  };
}

static Row
option_row (const FbOption *option)
{
  g_autofree char *choices = option->choices != NULL ? g_strjoinv (", ", (GStrv) option->choices) : NULL;

  return (Row){
    g_strdup (option->name),
    g_strdup (_ ("option")),
    g_strdelimit (g_strdup_printf ("\"%s\"", option->preset), "\n", ';'),
    choices != NULL ? g_strdup_printf ("%s (%s)", _ (option->help), choices) : g_strdup (_ (option->help)),
  };
}

static GArray *
list_rows (const FbAlgorithm *algorithm)
{
  GArray *rows = g_array_new (FALSE, FALSE, sizeof (Row));

  g_array_set_clear_func (rows, row_clear);
  for (FbRole role = FB_INPUT; role <= FB_OUTPUT; role++)
    for (int p = 0; p < algorithm->n_ports; p++)
      if (algorithm->ports[p].role == role)
        {
          Row row = port_row (&algorithm->ports[p]);

          g_array_append_val (rows, row);
        }
  for (int i = 0; i < FB_MAX_OPTIONS && algorithm->options[i].name != NULL; i++)
    {
      Row row = option_row (&algorithm->options[i]);

      g_array_append_val (rows, row);
    }
  return rows;
}

static int
columns_of (const char *text)
{
  int n = 0;

  for (; *text != '\0'; text = g_utf8_next_char (text))
    n += g_unichar_iswide (g_utf8_get_char (text)) ? 2 : 1;
  return n;
}

static void
print_padded (const char *text, int width)
{
  g_print ("%s%*s", text, MAX (width - columns_of (text), 1), "");
}

/* Each line of @text is a paragraph, which is followed by an empty line. */
static void
print_paragraphs (const char *text, int width)
{
  g_auto (GStrv) paragraphs = g_strsplit (text, "\n", -1);

  for (char **paragraph = paragraphs; *paragraph != NULL; paragraph++)
    {
      g_auto (GStrv) words = g_strsplit (*paragraph, " ", -1);
      int column = 0;

      for (char **word = words; *word != NULL; word++)
        {
          gboolean fits = column + 1 + columns_of (*word) <= width;

          g_print ("%s%s", column == 0 ? "" : fits ? " " : "\n", *word);
          column = (column > 0 && fits ? column + 1 : 0) + columns_of (*word);
        }
      g_print ("\n\n");
    }
}

static void
print_indented (const char *text)
{
  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);

  for (char **line = lines; *line != NULL; line++)
    g_print ("    %s\n", *line);
  g_print ("\n");
}

/* Indented text is also Markdown's code block, so this serves the terminal and the manual. */
static void
print_prose (const FbAlgorithm *algorithm, int width)
{
  print_paragraphs (_ (algorithm->help), width);
  print_indented (_ (algorithm->equation));
  if (algorithm->details != NULL)
    print_paragraphs (_ (algorithm->details), width);
  if (algorithm->is_state && algorithm->describe == NULL)
    print_paragraphs (_ ("This is a state block, which can break an algebraic loop."), width);
  if (algorithm->example != NULL)
    {
      print_paragraphs (_ ("For example:"), width);
      print_indented (algorithm->example);
    }
}

/* Returns NULL for a standard algorithm. */
static char *
dup_origin (const FbAlgorithm *algorithm)
{
  const FbLibrary *library = fb_library_set_find_owner (fb_libraries_get (), algorithm->name);
  GString *text;

  if (library == NULL)
    return NULL;
  text = g_string_new (library->name);
  if (*library->version != '\0')
    g_string_append_printf (text, " %s", library->version);
  if (*library->author != '\0')
    g_string_append_printf (text, _ (", by %s"), library->author);
  g_string_append_printf (text, _ (", from %s"), library->path);
  return g_string_free (text, FALSE);
}

static void
print_foreign (void)
{
  const GPtrArray *libraries = fb_libraries_get ()->libraries;

  for (guint i = 0; i < libraries->len; i++)
    {
      const FbLibrary *library = libraries->pdata[i];

      if (library->state == FB_LIBRARY_FOREIGN)
        g_printerr (_ ("%s was passed over. %s\n"), library->path, library->problem);
    }
}

static void
print_list (void)
{
  const GPtrArray *algorithms = fb_libraries_get ()->algorithms;

  print_foreign ();
  for (guint i = 0; i < algorithms->len; i++)
    {
      const FbAlgorithm *algorithm = algorithms->pdata[i];
      g_autofree char *origin = dup_origin (algorithm);

      print_padded (algorithm->name, 18);
      print_padded (_ (algorithm->group), 22);
      g_print (origin != NULL ? "%s (%s)\n" : "%s%s\n", _ (algorithm->summary), origin != NULL ? origin : "");
    }
}

static void
print_help (const FbAlgorithm *algorithm)
{
  g_autoptr (GArray) rows = list_rows (algorithm);
  g_autofree char *origin = dup_origin (algorithm);
  int name_width = 0, kind_width = 0;

  g_print ("%s (%s): %s\n\n", algorithm->name, _ (algorithm->group), _ (algorithm->summary));
  if (origin != NULL)
    g_print (_ ("Library: %s\n\n"), origin);
  print_prose (algorithm, TERMINAL_WIDTH);
  for (guint i = 0; i < rows->len; i++)
    {
      const Row *row = &g_array_index (rows, Row, i);

      name_width = MAX (name_width, columns_of (row->name) + 1 + columns_of (row->preset));
      kind_width = MAX (kind_width, columns_of (row->kind));
    }
  for (guint i = 0; i < rows->len; i++)
    {
      const Row *row = &g_array_index (rows, Row, i);
      g_autofree char *setting = g_strconcat (row->name, *row->preset != '\0' ? "=" : "", row->preset, NULL);

      print_padded (setting, name_width + 2);
      print_padded (row->kind, kind_width + 2);
      g_print ("%s\n", row->meaning);
    }
}

static gboolean
begins_group (int index)
{
  return index == 0 || !g_str_equal (fb_registry_get (index)->group, fb_registry_get (index - 1)->group);
}

static void
print_contents (void)
{
  for (int i = 0; i < fb_registry_count (); i++)
    {
      const FbAlgorithm *algorithm = fb_registry_get (i);
      g_autofree char *anchor = g_ascii_strdown (algorithm->name, -1);

      if (begins_group (i))
        g_print ("%s- **%s**:", i > 0 ? "\n" : "", _ (algorithm->group));
      g_print ("%s\n  [%s](#%s)", begins_group (i) ? "" : ",", algorithm->name, anchor);
    }
  g_print ("\n");
}

static void
print_entry (const FbAlgorithm *algorithm)
{
  g_autoptr (GArray) rows = list_rows (algorithm);

  g_print ("\n### %s\n\n*%s*\n\n", algorithm->name, _ (algorithm->summary));
  print_prose (algorithm, MANUAL_WIDTH);
  g_print ("| %s | %s | %s | %s |\n| --- | --- | --- | --- |\n", _ ("Name"), _ ("Kind"), _ ("Preset"),
           _ ("Meaning"));
  for (guint i = 0; i < rows->len; i++)
    {
      const Row *row = &g_array_index (rows, Row, i);

      g_print ("| `%s` | %s | %s | %s |\n", row->name, row->kind, row->preset, row->meaning);
    }
}

static void
print_manual (void)
{
  g_print ("<!-- Made by `flyball-cli algorithms --manual`. Edit the descriptors, not this file. -->\n");
  g_print ("# %s\n\n", _ ("Algorithms"));
  print_paragraphs (
      _ ("A module is one use of an algorithm: `module TANK Lag in=VALVE k=0.02 tau=40`. Below, h is the "
         "module's step in seconds, t is the time, and a prime marks a value of the step before. Units are "
         "in square brackets; a port with none takes the unit of its signal.\n"
         "Inputs and coefficients can both be wired, but a coefficient is drawn on the block only once it "
         "is. A port such as `in1…` repeats from two up, and a module has at most 128 ports. An option is "
         "text. `initial` is read once, in the module's first frame. A pipe end is piped to a nozzle, as in "
         "[language.md](language.md#pipes).\n"
         "The outputs of a state block come from what it has stored, so it answers an input in the next "
         "step. Each linear block is exact for an input that is held over the step. Formulas are described "
         "in [expressions.md](expressions.md)."),
      MANUAL_WIDTH);
  print_contents ();
  for (int i = 0; i < fb_registry_count (); i++)
    {
      if (begins_group (i))
        g_print ("\n## %s\n", _ (fb_registry_get (i)->group));
      print_entry (fb_registry_get (i));
    }
}

static int
refuse_name (const char *name)
{
  const GPtrArray *algorithms = fb_libraries_get ()->algorithms;
  FbNearest nearest = { name };

  for (guint i = 0; i < algorithms->len; i++)
    fb_nearest_offer (&nearest, ((const FbAlgorithm *) algorithms->pdata[i])->name);
  if (nearest.best != NULL)
    g_printerr (_ ("There is no algorithm “%s”. Did you mean “%s”?\n"), name, nearest.best);
  else
    g_printerr (_ ("There is no algorithm “%s”. “flyball-cli algorithms” lists them.\n"), name);
  return FB_EXIT_REFUSED;
}

int
fb_cli_algorithms (GStrv *arguments)
{
  g_auto (GStrv) names = NULL;
  gboolean manual = FALSE;
  const GOptionEntry entries[] = {
    { "manual", 0, 0, G_OPTION_ARG_NONE, &manual, N_ ("Print the reference manual, in Markdown"), NULL },
    { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_STRING_ARRAY, &names, NULL, N_ ("[NAME]") },
    { NULL },
  };
  const char *summary = _ ("Lists the algorithms, one a line, or describes the one named.");
  g_autoptr (GError) error = NULL;

  if (!fb_cli_parse (arguments, summary, entries, &error))
    return fb_cli_wrong_call (error->message);
  if (names != NULL && (manual || names[1] != NULL))
    return fb_cli_wrong_call (_ ("Name one algorithm, or ask for the whole manual."));

  if (manual)
    print_manual ();
  else if (names == NULL)
    print_list ();
  else if (fb_library_set_find (fb_libraries_get (), names[0]) != NULL)
    print_help (fb_library_set_find (fb_libraries_get (), names[0]));
  else
    return refuse_name (names[0]);
  return 0;
}
