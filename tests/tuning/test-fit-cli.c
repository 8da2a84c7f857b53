/* flyball-cli fit, as a user calls it. */
#include "tests/engine/fb-scratch.h"
#include "tests/tuning/fb-fitting.h"

#include <sys/wait.h>

typedef struct
{
  int status;
  char *out, *err;
} Run;

/* @words follow the model and the recording. */
static Run
run (const char *script, const char *table, const char *words)
{
  g_autofree char *cli = g_shell_quote (g_getenv ("FLYBALL_CLI"));
  g_autofree char *model = g_shell_quote (fb_scratch_write ("model.fbs", script));
  g_autofree char *data = g_shell_quote (fb_scratch_write ("data.csv", table));
  g_autofree char *line = g_strdup_printf ("%s fit %s --data %s %s", cli, model, data, words);
  Run result = { 0 };

  g_assert_true (g_spawn_command_line_sync (line, &result.out, &result.err, &result.status, NULL));
  g_assert_true (WIFEXITED (result.status));
  result.status = WEXITSTATUS (result.status);
  g_test_queue_free (result.out);
  g_test_queue_free (result.err);
  return result;
}

#define assert_has(text, words) g_assert_cmpstr (strstr (text, words) != NULL ? (words) : (text), ==, words)

static double
get_figure (const char *out, const char *start)
{
  assert_has (out, start);
  return g_ascii_strtod (strstr (out, start) + strlen (start), NULL);
}

static void
test_heater (void)
{
  g_autofree Trace *trace = trace_new (respond_first_order, 0);
  g_autoptr (GString) table = g_string_new ("Power;Temperature;Seconds\n");
  g_autoptr (FbRig) rig = fb_rig_new (HEATER);
  Run result;

  for (int row = 0; row < N_ROWS; row++)
    if (row == 77)
      g_string_append_printf (table, "Bad;Bad;%.3f\n", trace->times_s[row] + 500);
    else
      g_string_append_printf (table, "%.0f;%.6f;%.3f\n", trace->input[row], trace->output[row],
                              trace->times_s[row] + 500);
  g_strdelimit (table->str, ".", ',');

  /* The script's own run is no part of the fit. */
  result = run (HEATER "set U 9\nrecord Y\nadvance 1min\n", table->str,
                "--time 3 --drive U=POWER --match Y=2 --vary L.k=0:5 --vary L.tau=1s:10min "
                "--vary D.time=0:60 --validate 25% --seed 9 --starts 3");
  g_assert_cmpint (result.status, ==, 0);
  g_assert_cmpfloat (get_figure (result.out, "\n# rmse "), <, 1e-3);
  g_assert_cmpfloat (get_figure (result.out, "\n# validation "), <, 1e-3);
  g_assert_cmpfloat (get_figure (result.out, "\n# uncertainty L.tau "), <, 1e-3);
  assert_has (result.err, "left out");

  fb_rig_do (rig, "%s", result.out);
  g_assert_cmpfloat_with_epsilon (fb_rig_get (rig, "L.tau"), 25, 0.01);
  g_assert_cmpfloat_with_epsilon (fb_rig_get (rig, "D.time"), 4.3, 0.01);
}

#define DECAY "0,8\n1,4\n2,2\n3,1\n"

static void
test_start (void)
{
  Run cold = run ("module L Lag", DECAY, "--match L.out=2 --vary L.tau=0.1:10 L.initial=0:20");
  Run warm = run ("module L Lag\nsaved Hot opening=true\nstate L Lag out=8 .state=8", DECAY,
                  "--match L.out=2 --vary L.tau=0.1:1");

  g_assert_cmpfloat_with_epsilon (get_figure (cold.out, "set L.tau "), 1 / G_LN2, 1e-5);
  g_assert_cmpfloat_with_epsilon (get_figure (cold.out, "set L.initial "), 8, 1e-5);
  g_assert_cmpfloat_with_epsilon (
      get_figure (warm.out, "# rmse "),
      sqrt (pow (4 - 8 * exp (-1), 2) + pow (2 - 8 * exp (-2), 2) + pow (1 - 8 * exp (-3), 2)) / 2, 1e-6);
  assert_has (warm.out, "\n# warning: L.tau is on its upper bound");
}

static void
test_refusals (void)
{
  static const struct
  {
    const char *table, *words, *message;
    int status;
  } cases[] = {
    { DECAY, "--vary L.k=0:1", "--match", 2 },
    { DECAY, "--match L.out=2", "--vary", 2 },
    { DECAY, "--match L.out --vary L.k=0:1", "TAG=COLUMN", 2 },
    { DECAY, "--match L.out=2 --vary L.k=0:1 --validate 95%", "--validate", 2 },
    { DECAY, "--match L.out=7 --vary L.k=0:1", "data.csv: ", 1 },
    { DECAY, "--match M.out=2 --vary L.k=0:1", "“M”", 1 },
    { "0,8\n5,4\n2,2\n", "--match L.out=2 --vary L.k=0:1", "--time", 1 },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      Run result = run ("module L Lag", cases[i].table, cases[i].words);

      assert_has (result.err, cases[i].message);
      g_assert_cmpint (result.status, ==, cases[i].status);
      g_assert_cmpstr (result.out, ==, "");
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/fit-cli/heater", test_heater);
  g_test_add_func ("/fit-cli/start", test_start);
  g_test_add_func ("/fit-cli/refusals", test_refusals);
  return g_test_run ();
}
