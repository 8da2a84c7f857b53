/* flyball-cli as a user calls it, and the cases in tests/cases/.
 *
 * NAME.fbs must print NAME.csv, within 1e-9 or its own "# tolerance X" times max (1, |value|). With a
 * NAME.err instead, it must be refused at the line, and with the words, that are listed there. */
#include "tests/engine/fb-scratch.h"

#include <gio/gio.h>
#include <math.h>

typedef struct
{
  int status;
  char *out, *err;
} Run;

static Run
run_with (const char *const *arguments)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_autoptr (GSubprocess) process = NULL;
  g_autoptr (GError) error = NULL;
  g_auto (GStrv) words = NULL;
  Run result;

  g_strv_builder_add (builder, g_getenv ("FLYBALL_CLI"));
  g_strv_builder_addv (builder, (const char **) arguments);
  words = g_strv_builder_end (builder);
  process = g_subprocess_newv ((const char *const *) words,
                               G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_PIPE, &error);
  g_assert_no_error (error);
  g_assert_true (g_subprocess_communicate_utf8 (process, NULL, NULL, &result.out, &result.err, NULL));
  g_assert_true (g_subprocess_get_if_exited (process));
  result.status = g_subprocess_get_exit_status (process);
  g_test_queue_free (result.out);
  g_test_queue_free (result.err);
  return result;
}

#define run(...) run_with ((const char *[]){ __VA_ARGS__, NULL })

/* The text of the case's file with @suffix, or NULL. */
static char *
read_sibling (const char *path, const char *suffix)
{
  g_autofree char *sibling = g_strdup_printf ("%.*s%s", (int) (strrchr (path, '.') - path), path, suffix);
  char *text = NULL;

  g_file_get_contents (sibling, &text, NULL, NULL);
  return text;
}

static void
assert_same_table (char *got, char *wanted, double tolerance)
{
  g_auto (GStrv) got_rows = g_strsplit (g_strstrip (got), "\n", -1);
  g_auto (GStrv) wanted_rows = g_strsplit (g_strstrip (wanted), "\n", -1);

  g_assert_cmpuint (g_strv_length (got_rows), ==, g_strv_length (wanted_rows));
  g_assert_cmpstr (got_rows[0], ==, g_strstrip (wanted_rows[0]));
  for (int row = 1; got_rows[row] != NULL; row++)
    {
      g_auto (GStrv) got_cells = g_strsplit (got_rows[row], ",", -1);
      g_auto (GStrv) wanted_cells = g_strsplit (wanted_rows[row], ",", -1);

      g_assert_cmpuint (g_strv_length (got_cells), ==, g_strv_length (wanted_cells));
      for (int i = 0; got_cells[i] != NULL; i++)
        {
          double value = g_ascii_strtod (wanted_cells[i], NULL);

          g_assert_cmpstr (got_cells[i], !=, "");
          g_assert_cmpfloat_with_epsilon (g_ascii_strtod (got_cells[i], NULL), value,
                                          tolerance * fmax (1, fabs (value)));
        }
    }
}

static void
assert_refusal (const Run *result, const char *path, char *expected)
{
  g_auto (GStrv) words = g_strsplit (g_strstrip (expected), " ", -1);
  g_autofree char *place = g_strdup_printf ("%s:%s: ", path, words[0]);

  g_assert_cmpint (result->status, ==, 1);
  g_assert_true (g_str_has_prefix (result->err, place));
  for (int i = 1; words[i] != NULL; i++)
    g_assert_nonnull (strcasestr (result->err + strlen (place), words[i]));
}

static void
test_case (gconstpointer path)
{
  g_autofree char *script = read_sibling (path, ".fbs");
  g_autofree char *table = read_sibling (path, ".csv");
  g_autofree char *refusal = read_sibling (path, ".err");
  g_auto (GStrv) stated = g_strsplit (script, "# tolerance ", 2);
  Run result = run ("run", path);

  if (refusal != NULL)
    assert_refusal (&result, path, refusal);
  else
    {
      g_assert_cmpint (result.status, ==, 0);
      assert_same_table (result.out, table, stated[1] != NULL ? g_ascii_strtod (stated[1], NULL) : 1e-9);
    }
}

static void
add_cases (const char *folder)
{
  g_autofree char *path = g_test_build_filename (G_TEST_DIST, "tests", "cases", folder, NULL);
  g_autoptr (GDir) dir = g_dir_open (path, 0, NULL);

  g_assert_nonnull (dir);
  for (const char *name; (name = g_dir_read_name (dir));)
    if (g_str_has_suffix (name, ".fbs"))
      {
        g_autofree char *test = g_strdup_printf ("/cases/%s/%s", folder, name);

        g_test_add_data_func_full (test, g_build_filename (path, name, NULL), test_case, g_free);
      }
}

static void
test_calls (void)
{
  g_assert_nonnull (strstr (run ("--help").out, "convert IN OUT"));
  g_assert_nonnull (strstr (run ("run", "--help").out, "--command"));
  g_assert_cmpstr (run ("--version").out, ==, "flyball-cli " FB_VERSION "\n");
  g_assert_nonnull (strstr (run ("rnu").err, "“run”"));
  g_assert_cmpint (run ("rnu").status, ==, 2);
  g_assert_cmpint (run ("run").status, ==, 2);
  g_assert_cmpint (run ("run", "--fast", "a.fbs").status, ==, 2);
  g_assert_cmpint (run ("convert", "a.fbs").status, ==, 2);
  g_assert_cmpint (run ("convert", "a.fbs", "b.txt").status, ==, 2);
  g_assert_cmpint (run ("run", fb_scratch_path ("none.fbs")).status, ==, 1);
  g_assert_cmpint (run ("run", fb_scratch_path ("none.flyball")).status, ==, 1);
  g_assert_true (g_str_has_prefix (run ("run", "-c", "var A", "-c", "var A").err, "-c:2: "));
}

static void
test_convert (void)
{
  const char *text =
      "option step=1s order=flow rounds=100 seed=7\n"
      "var 水位 value=2 unit=m low=0 high=4 flags=operator,local desc=\"a \\\"b\\\"\" pos=0,-10 id=4\n"
      "module G Gain in=水位 k=0.1 step=250ms system=FW stream=OLD id=2\n"
      "module C Curve in=G.out points=\"0:0 1:10\" disabled=true id=9\n"
      "note N width=300 text=\"one\\ntwo\" id=5\n"
      "trend T 水位 G.out span=5min id=6\n"
      "option last-id=12\n";
  const char *project = fb_scratch_path ("a.flyball"), *back = fb_scratch_path ("b.fbs");
  g_autoptr (GBytes) before = NULL;
  g_autoptr (GBytes) after = NULL;
  g_autoptr (GBytes) returned = NULL;

  g_assert_cmpint (run ("convert", fb_scratch_write ("a.fbs", text), project).status, ==, 0);
  before = fb_scratch_read (project);
  g_assert_cmpint (run ("convert", project, back).status, ==, 0);
  returned = fb_scratch_read (back);
  g_assert_cmpstr (g_bytes_get_data (returned, NULL), ==, text);

  g_assert_cmpstr (run ("run", project, "-c", "set G.k 3", "-c", "record G.out", "-c", "advance 1s").out, ==,
                   "time,G.out\n0,6\n");
  g_assert_cmpint (run ("convert", fb_scratch_write ("bad.fbs", "nonsense"), project).status, ==, 1);
  after = fb_scratch_read (project);
  g_assert_true (g_bytes_equal (before, after));
}

static void
test_several_files (void)
{
  Run result = run ("run", fb_scratch_write ("a.fbs", "module A Constant value=2 id=1"),
                    fb_scratch_write ("b.fbs", "module B Divide a=A.out b=0 id=1"), "-c", "record A.out",
                    "-c", "step");

  g_assert_cmpint (result.status, ==, 0);
  g_assert_cmpstr (result.out, ==, "time,A.out\n0,2\n");
  g_assert_true (g_str_has_prefix (result.err, "warning: at 0 s: B "));
}

static void
test_words_are_utf8 (void)
{
  static const char *const calls[][5] = {
    { "\xff" },
    { "run", "-c", "var \xff" },
    { "run", "a.fbs", "-a", "A=\xff" },
    { "steady", "a.fbs", "--desc", "\xff" },
    { "tune", "a.fbs", "--pid", "\xff" },
    { "fit", "a.fbs", "--time", "\xff" },
    { "lesson", "list", "a.fbs", "\xff" },
    { "algorithms", "\xff" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (calls); i++)
    {
      Run result = run_with (calls[i]);

      g_assert_cmpint (result.status, ==, 2);
      g_assert_nonnull (strstr (result.err, "is not UTF-8 text"));
    }

  g_setenv ("LC_ALL", "C", TRUE);
  g_assert_nonnull (strstr (run ("run", "-c", "var 水位", "-c", "record 水位", "-c", "step").out, "水位"));
  g_assert_nonnull (strstr (run ("example", "水箱").err, "水箱"));
  g_setenv ("LC_ALL", "C.UTF-8", TRUE);
}

static void
test_example (void)
{
  g_autofree char *script = fb_read_example ("tank.fbs");

  g_assert_nonnull (strstr (run ("example").out, "\ntank\n"));
  g_assert_cmpstr (run ("example", "tank").out, ==, script);
  g_assert_cmpint (run ("example", "nothing").status, ==, 1);
  g_assert_cmpint (run ("example", "tank", "boiler").status, ==, 2);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/cli/calls", test_calls);
  g_test_add_func ("/cli/words-are-utf8", test_words_are_utf8);
  g_test_add_func ("/cli/example", test_example);
  g_test_add_func ("/cli/convert", test_convert);
  g_test_add_func ("/cli/several-files", test_several_files);
  add_cases ("engine");
  add_cases ("process");
  add_cases ("refused");
  add_cases ("training");
  return g_test_run ();
}
