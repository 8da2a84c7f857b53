/* Commands, the options of algorithms, datasheets, expressions and numbers. */
#include "engine/algorithms/fb-registry.h"
#include "engine/commands/fb-apply.h"
#include "engine/commands/fb-print.h"
#include "engine/commands/fb-quote.h"
#include "engine/libraries/fb-datasheet-text.h"
#include "engine/sdk/fb-words.h"
#include "tests/fuzz/fb-fuzz.h"

/* Longer seeds give only their lines. */
#define MOST_SEED_BYTES 2500

/* ---- Commands ---- */

static void
on_edited (const FbEdit *edit, gpointer replica)
{
  g_autofree char *resolved = fb_print_edit (edit);
  g_autoptr (GError) error = NULL;
  g_autoptr (FbEdit) taken = fb_apply_text (replica, resolved, &error);

  g_assert_no_error (error);
  fb_edit_keep (taken);
}

static void
on_recorded (const char *line, gpointer data)
{
  g_assert_true (g_utf8_validate (line, -1, NULL));
}

static void
assert_same_model (const FbModel *model, const FbModel *other)
{
  g_autofree char *text = fb_print_lasting_model (model), *other_text = fb_print_lasting_model (other);

  g_assert_cmpstr (text, ==, other_text);
}

/* As a script or as a project, by @name. */
static void
check_copy (FbEngine *engine, const char *name)
{
  g_autofree char *path = fb_fuzz_dup_path (name);
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (FbEngine) copy = fb_engine_new (NULL);
  g_autoptr (GError) error = NULL;

  if (fb_engine_save_copy (engine, path, &error))
    fb_engine_run_file (copy, file, name, &error);
  g_assert_no_error (error);
  assert_same_model (fb_engine_get_model (engine), fb_engine_get_model (copy));
}

static void
run_commands (const guint8 *data, gsize size, const char *text)
{
  g_autoptr (FbModel) replica = fb_model_new ();
  g_autoptr (FbEngine) engine =
      fb_engine_new (&(FbEngineHooks){ .edited = on_edited, .recorded = on_recorded, .user_data = replica });

  fb_fuzz_execute (engine, text);
  if (fb_engine_get_revision (engine) == 0)
    return;
  fb_fuzz_execute (engine, "advance 300ms");
  fb_fuzz_inspect (engine);
  assert_same_model (fb_engine_get_model (engine), replica);

  /* The project is slow, so only some inputs get it. */
  check_copy (engine, size % 8 == 0 ? "copy.flyball" : "copy.fbs");
  fb_fuzz_execute (engine, "undo\nstep\nredo");
}

static void
add_lines (GPtrArray *lines, const char *text)
{
  g_auto (GStrv) split = g_strsplit (text, "\n", -1);

  for (char **line = split; *line != NULL; line++)
    if (g_ascii_isalpha (**line) && !g_str_has_prefix (*line, "instrument"))
      g_ptr_array_add (lines, g_strdup (*line));
}

static void
add_scripts (GPtrArray *seeds, GPtrArray *lines, const char *folder)
{
  g_autofree char *path = g_build_filename (g_getenv ("G_TEST_SRCDIR"), folder, NULL);
  g_autoptr (GDir) dir = g_dir_open (path, 0, NULL);

  for (const char *file; (file = g_dir_read_name (dir));)
    if (g_str_has_suffix (file, ".fbs"))
      {
        g_autofree char *name = g_build_filename (folder, file, NULL), *text = fb_fuzz_read_source (name);

        add_lines (lines, text);
        if (strlen (text) <= MOST_SEED_BYTES)
          fb_fuzz_add_text (seeds, g_steal_pointer (&text));
      }
}

static void
sow_commands (GPtrArray *seeds, GPtrArray *lines)
{
  static const char *const folders[] = { "tests/cases/engine", "tests/cases/process", "tests/cases/refused",
                                         "tests/cases/training", "tests/fuzz/seeds" };
  g_autofree char *plant = fb_fuzz_read_source ("tests/fuzz/plant.fbs");
  g_autofree char *use = fb_fuzz_read_source ("tests/fuzz/use.fbs");
  g_autofree char *text = g_strconcat (plant, use, NULL), *printed = NULL;
  g_autoptr (FbEngine) engine = fb_engine_new (NULL);

  for (guint i = 0; i < G_N_ELEMENTS (folders); i++)
    add_scripts (seeds, lines, folders[i]);
  for (FbVerb verb = 0; verb < FB_N_VERBS; verb++)
    {
      g_ptr_array_add (lines, g_strconcat (fb_verb_get_name (verb), " " FB_FUZZ_BLANK, NULL));
      g_ptr_array_add (lines,
                       g_strconcat (fb_verb_get_name (verb), " " FB_FUZZ_BLANK " " FB_FUZZ_BLANK, NULL));
    }

  /* What Flyball prints has IDs and `state` lines. */
  fb_fuzz_execute (engine, text);
  printed = fb_engine_print (engine);
  fb_fuzz_add_text (seeds, g_strconcat (printed, "restore Warm\n", NULL));
  fb_fuzz_add_text (seeds, g_strdup (text));
  add_lines (lines, use);
}

const FbFuzzTarget fb_fuzz_commands = { "commands", run_commands, sow_commands };

/* ---- Options: an algorithm's name, and then lines of KEY=TEXT that need no quotes ---- */

static void
run_options (const guint8 *data, gsize size, const char *text)
{
  g_auto (GStrv) lines = g_strsplit (text, "\n", 20);
  g_autoptr (GString) script = g_string_new ("module M ");
  g_autoptr (FbEngine) engine = NULL;

  if (lines[0] == NULL || fb_registry_find (lines[0]) == NULL)
    return;
  g_string_append (script, lines[0]);
  for (char **line = lines + 1, *equals; *line != NULL; line++)
    if ((equals = strchr (*line, '=')) != NULL)
      {
        *equals = '\0';
        fb_append_text (script, *line, equals + 1);
      }
  engine = fb_engine_new (NULL);
  fb_fuzz_execute (engine, g_string_append (script, "\nmodule U Integrator in=1")->str);
  if (fb_engine_get_revision (engine) == 0)
    return;
  fb_fuzz_execute (engine, "advance 1s\nsnapshot S\nedit M step=30ms\nadvance 200ms\nrestore S\nstep");
  check_copy (engine, "copy.fbs");
}

static void
add_options (GPtrArray *seeds, GPtrArray *lines, const FbCommand *module)
{
  GString *text = g_string_new (module->args[1]);
  const FbAlgorithm *algorithm = fb_registry_find (module->args[1]);
  double number;

  for (const FbPair *pair = module->pairs; pair < module->pairs + module->n_pairs; pair++)
    {
      gboolean is_wanted = fb_parse_duration (pair->value, &number);

      for (int i = 0; i < FB_MAX_OPTIONS && algorithm->options[i].name != NULL; i++)
        is_wanted |= g_str_equal (algorithm->options[i].name, pair->key);
      if (is_wanted)
        {
          char *line = g_strdelimit (g_strconcat (pair->key, "=", pair->value, NULL), "\n", ' ');

          g_string_append_printf (text, "\n%s", line);
          g_ptr_array_add (lines, line);
        }
    }
  fb_fuzz_add_text (seeds, g_string_free (text, FALSE));
}

static void
sow_options (GPtrArray *seeds, GPtrArray *lines)
{
  g_autoptr (GPtrArray) examples = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GPtrArray) scripts = g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref);

  add_scripts (scripts, examples, "data/examples");
  add_scripts (scripts, examples, "tests/cases/engine");
  add_scripts (scripts, examples, "tests/fuzz/seeds");
  for (guint i = 0; i < examples->len; i++)
    {
      int line;
      g_autoptr (FbScript) script = fb_script_parse (examples->pdata[i], -1, &line, NULL);
      const FbAlgorithm *algorithm = script != NULL && script->commands->verb == FB_VERB_MODULE
                                         ? fb_registry_find (script->commands->args[1])
                                         : NULL;

      if (algorithm != NULL && algorithm->options[0].name != NULL)
        add_options (seeds, lines, script->commands);
    }

  for (int i = 0; i < fb_registry_count (); i++)
    {
      const FbAlgorithm *algorithm = fb_registry_get (i);
      GString *text = g_string_new (algorithm->name);

      for (int j = 0; j < FB_MAX_OPTIONS && algorithm->options[j].name != NULL; j++)
        g_string_append_printf (text, "\n%s=%s", algorithm->options[j].name,
                                algorithm->options[j].preset != NULL ? algorithm->options[j].preset : "");
      for (const FbPort *port = algorithm->ports; port < algorithm->ports + algorithm->n_ports; port++)
        if (port->role != FB_OUTPUT && port->type == FB_REAL && !port->repeats)
          g_string_append_printf (text, port->role == FB_INPUT ? "\n%s=U.out" : "\n%s=%g", port->name,
                                  port->preset);
      fb_fuzz_add_text (seeds, g_string_free (text, FALSE));
    }
}

const FbFuzzTarget fb_fuzz_options = { "options", run_options, sow_options };

/* ---- The datasheet of an algorithm whose library is missing ---- */

static void
run_datasheet (const guint8 *data, gsize size, const char *text)
{
  const FbDatasheet *sheet =
      g_utf8_validate (text, -1, NULL) ? fb_datasheet_read ("Absent", text, NULL) : NULL;
  g_autofree char *script = NULL;

  if (sheet == NULL)
    return;
  script = g_strdup_printf ("module M Absent .datasheet=%s .missing=true\nmodule N Node\nstep\npipe M N\n"
                            "snapshot S\nconnect M.out M.in\nstep\nreplace M Lag\nrestore S\nundo",
                            sheet->key);
  run_commands (data, size, script);
}

char *
fb_fuzz_print_datasheet (const char *algorithm)
{
  return fb_datasheet_print (fb_registry_find (algorithm), &(FbOrigin){ "Lost", "", "1", "0a" }, NULL, 0);
}

static void
sow_datasheets (GPtrArray *seeds, GPtrArray *lines)
{
  static const char *const names[] = { "Lag", "Sum", "Delay", "Pipe", "Node", "Random", "Expression" };

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    {
      char *text = fb_fuzz_print_datasheet (names[i]);

      add_lines (lines, text);
      fb_fuzz_add_text (seeds, text);
    }
  g_ptr_array_add (lines, g_strdup ("[added 1]\nname=" FB_FUZZ_BLANK));
}

const FbFuzzTarget fb_fuzz_datasheets = { "datasheets", run_datasheet, sow_datasheets };

/* ---- Expressions, and numbers, which must be just what the C library makes of them ---- */

static void
check_printing (double value)
{
  char text[FB_NUMBER_SIZE];
  double again;

  g_assert_true (fb_parse_number (fb_format_number (text, value), &again));
  g_assert_cmpfloat (again, ==, value);
  g_assert_cmpfloat (g_ascii_strtod (text, NULL), ==, value);
}

static void
check_number (const char *text)
{
  double value;
  char *end;
  double expected = g_ascii_strtod (text, &end);

  if (fb_parse_number (text, &value) && *end == '\0' && isfinite (value))
    {
      g_assert_cmpfloat (value, ==, expected);
      check_printing (value);
      check_printing (nextafter (value, 0));
    }
  fb_parse_duration (text, &value);
}

static void
run_expression (const guint8 *data, gsize size, const char *text)
{
  static const double values[] = { 1.5, 0, -1e308, 400 };
  g_autofree char *problem = NULL;
  FbExpression *expression;
  FbTextRange where;

  if (!g_utf8_validate (text, -1, NULL))
    return;
  check_number (text);
  expression = fb_expression_new_located (text, &problem, &where);
  if (expression == NULL)
    {
      g_assert_true (g_utf8_validate (problem, -1, NULL));
      g_assert_true (0 <= where.start && where.start <= where.end && where.end <= (int) strlen (text));
      return;
    }
  for (int i = 0; i < fb_expression_n_names (expression); i++)
    {
      where = fb_expression_name_range (expression, i);
      g_assert_true (0 <= where.start && where.start <= where.end && where.end <= (int) strlen (text));
      fb_expression_bind (expression, i, i % (int) G_N_ELEMENTS (values));
    }
  fb_expression_evaluate (expression, values);
  fb_expression_free (expression);
}

static void
sow_expressions (GPtrArray *seeds, GPtrArray *lines)
{
  g_autofree char *text = fb_fuzz_read_source ("tests/fuzz/seeds/expressions.txt");
  g_auto (GStrv) split = g_strsplit (text, "\n", -1);

  for (char **line = split; *line != NULL; line++)
    {
      fb_fuzz_add_text (seeds, g_strdup (*line));
      g_ptr_array_add (lines, g_strconcat ("+", *line, NULL));
    }
}

const FbFuzzTarget fb_fuzz_expressions = { "expressions", run_expression, sow_expressions };
