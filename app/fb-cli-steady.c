#include "app/fb-cli.h"
#include "engine/commands/fb-read.h"
#include "engine/store/fb-store.h"
#include "engine/study/fb-steady.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  GStrv paths, commands, held;
  char *name, *desc, *limit;
  gboolean is_opening, stores, only_runs;
} Options;

static void
options_clear (Options *options)
{
  g_strfreev (options->paths);
  g_strfreev (options->commands);
  g_strfreev (options->held);
  g_free (options->name);
  g_free (options->desc);
  g_free (options->limit);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Options, options_clear)

/* Once a second, so that a quick search says nothing and a log stays short. */
static void
on_progress (GVariant *progress, gpointer data)
{
  gint64 *due_us = data, searched_us, limit_us;
  guint n;

  if (g_get_monotonic_time () < *due_us)
    return;
  *due_us = g_get_monotonic_time () + G_USEC_PER_SEC;
  g_variant_get (progress, FB_STEADY_PROGRESS_TYPE, &searched_us, &limit_us, &n);
  g_printerr (_ ("%.0f of %.0f s searched; values that still move: %u\n"), (double) searched_us / 1e6,
              (double) limit_us / 1e6, n);
}

static void
report (const FbSteadyResult *result)
{
  g_autofree char *held = g_strjoinv (", ", result->held);

  if (*held != '\0')
    g_printerr (_ ("Clocks, noise and totals held in: %s\n"), held);
  g_printerr (result->is_steady
                  ? _ ("Steady after %g s of plant time.\n")
                  : _ ("Not steady after %g s of plant time. Mend these, --hold them, or raise --limit:\n"),
              (double) result->searched_us / 1e6);
  for (guint i = 0; i < result->drifts->len; i++)
    {
      const FbDrift *drift = &g_array_index (result->drifts, FbDrift, i);
      g_autofree char *text = fb_drift_describe (drift);

      g_printerr ("  %s %s\n", drift->tag, text);
    }
  if (result->n_drifting > result->drifts->len)
    g_printerr (_ ("  and %u more\n"), result->n_drifting - result->drifts->len);
}

static gboolean
store (const char *path, const char *text, GError **error)
{
  g_autoptr (FbEngine) engine = fb_engine_new (NULL);
  int line;
  g_autoptr (FbScript) script = fb_script_parse (text, -1, &line, error);

  return script != NULL && fb_engine_open (engine, path, error) &&
         fb_engine_execute (engine, script, FB_SUBMIT_NONE, &line, error);
}

static int
find (const Options *options, const FbSteadyRequest *request)
{
  g_autoptr (FbEngine) engine = fb_engine_new (&(FbEngineHooks){ .logged = fb_cli_print_warning });
  gint64 due_us = g_get_monotonic_time () + G_USEC_PER_SEC;
  g_autoptr (FbSteadyResult) result = NULL;
  g_autoptr (GVariant) answer = NULL;
  g_autoptr (FbStudy) study = NULL;
  g_autoptr (GError) error = NULL;
  g_autofree char *text = NULL;

  if (!fb_cli_run_all (engine, options->paths, options->commands, &error))
    return fb_cli_refused (error);
  study = fb_engine_make_study (engine, FB_STUDY_STEADY, fb_steady_request_encode (request));
  answer = fb_study_run (study, NULL, on_progress, &due_us, &error);
  if (answer == NULL)
    return fb_cli_refused (error);
  result = fb_steady_result_decode (answer);
  report (result);
  if (!result->is_steady)
    return FB_EXIT_REFUSED;

  text = fb_steady_result_print (result, options->name != NULL ? options->name : "Steady",
                                 options->desc != NULL ? options->desc : "", options->is_opening);
  if (options->stores)
    return store (options->paths[0], text, &error) ? 0 : fb_cli_refused (error);
  g_print ("%s", text);
  return 0;
}

int
fb_cli_steady (GStrv *arguments)
{
  g_auto (Options) options = { 0 };
  const GOptionEntry entries[] = {
    { "command", 'c', 0, G_OPTION_ARG_STRING_ARRAY, &options.commands,
      N_ ("Carry out COMMAND after the files"), N_ ("COMMAND") },
    { "name", 0, 0, G_OPTION_ARG_STRING, &options.name, N_ ("Name the snapshot NAME, and not Steady"),
      N_ ("NAME") },
    { "desc", 0, 0, G_OPTION_ARG_STRING, &options.desc, N_ ("Describe the snapshot"), N_ ("TEXT") },
    { "opening", 0, 0, G_OPTION_ARG_NONE, &options.is_opening,
      N_ ("Make it the one that the project opens in") },
    { "store", 0, 0, G_OPTION_ARG_NONE, &options.stores,
      N_ ("Store it in the first FILE, a project, and do not print it") },
    { "limit", 0, 0, G_OPTION_ARG_STRING, &options.limit,
      N_ ("Give up after so much plant time, such as 48h"), N_ ("DURATION") },
    { "hold", 0, 0, G_OPTION_ARG_STRING_ARRAY, &options.held, N_ ("Keep MODULE as it is"), N_ ("MODULE") },
    { "no-leaps", 0, 0, G_OPTION_ARG_NONE, &options.only_runs,
      N_ ("Only run, and never leap along a slow decay") },
    { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options.paths, NULL, N_ ("FILE…") },
    { NULL },
  };
  const char *summary =
      _ ("Takes projects, scripts and commands as run does, then brings the plant to rest and prints\n"
         "that snapshot as commands. If it does not come to rest, what still moves is listed on\n"
         "standard error, and the exit status is 1.");
  g_autoptr (GError) error = NULL;
  FbSteadyRequest request = { 0 };

  if (!fb_cli_parse (arguments, summary, entries, &error) ||
      (options.limit != NULL && !fb_read_duration ("--limit", options.limit, 1, &request.limit_us, &error)))
    return fb_cli_wrong_call (error->message);
  if (options.paths == NULL)
    return fb_cli_wrong_call (_ ("Name a project or a script."));
  if (g_strcmp0 (options.name, "") == 0)
    return fb_cli_wrong_call (_ ("The name of a snapshot cannot be empty."));
  if (options.stores && !fb_store_is_project (options.paths[0]))
    return fb_cli_wrong_call (
        _ ("--store needs a .flyball project. For a script, add what is printed to its end."));
  request.only_runs = options.only_runs;
  request.held = (const char *const *) options.held;
  return find (&options, &request);
}
