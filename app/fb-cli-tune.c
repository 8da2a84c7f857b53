#include "app/fb-cli.h"
#include "engine/commands/fb-read.h"
#include "engine/sdk/fb-words.h"
#include "engine/store/fb-store.h"
#include "engine/tuning/fb-tune.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  GStrv paths, commands, ranges, errors, efforts;
  char *criterion, *max_overshoot, *max_travel, *seed;
  char *pid, *speed, *form;
} Options;

/* The files and the commands. The test is all that follows the first command that moves the clock. */
typedef struct
{
  FbEngine *engine;
  GPtrArray *scripts; /* of FbScript: those that the test is in */
  GPtrArray *names;
  guint first; /* the test's first command in the first of them */
} Source;

static void
options_clear (Options *options)
{
  char *words[] = { options->criterion, options->max_overshoot, options->max_travel, options->seed,
                    options->pid,       options->speed,         options->form };
  GStrv lists[] = { options->paths, options->commands, options->ranges, options->errors, options->efforts };

  for (guint i = 0; i < G_N_ELEMENTS (words); i++)
    g_free (words[i]);
  for (guint i = 0; i < G_N_ELEMENTS (lists); i++)
    g_strfreev (lists[i]);
}

static void
source_clear (Source *self)
{
  fb_engine_free (self->engine);
  g_ptr_array_unref (self->scripts);
  g_ptr_array_unref (self->names);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Options, options_clear)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Source, source_clear)

/* ---- The test ---- */

/* Takes @script, which may be NULL, and carries out what comes before the test. */
static gboolean
add_script (Source *self, FbScript *script, const char *name, GError **error)
{
  g_autoptr (FbScript) owned = script;
  guint n = 0;

  if (script == NULL)
    return FALSE;
  if (self->scripts->len == 0)
    {
      while (n < script->n_commands && script->commands[n].verb != FB_VERB_ADVANCE &&
             script->commands[n].verb != FB_VERB_STEP)
        n++;
      if (!fb_engine_run_script (self->engine, &(FbScript){ n, script->commands }, name, error))
        return FALSE;
      self->first = n;
    }
  if (n < script->n_commands)
    {
      g_ptr_array_add (self->scripts, g_steal_pointer (&owned));
      g_ptr_array_add (self->names, (gpointer) name);
    }
  return TRUE;
}

static gboolean
add_file (Source *self, const char *path, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);

  if (!fb_store_is_project (path))
    return add_script (self, fb_script_load (file, path, error), path, error);
  if (self->scripts->len > 0)
    return fb_refuse (error, _ ("%s: A project cannot be a part of the test. Name it before the script."),
                      path);
  return fb_engine_run_file (self->engine, file, path, error);
}

static gboolean
load (Source *self, const Options *options, GError **error)
{
  g_autofree char *text = options->commands != NULL ? g_strjoinv ("\n", options->commands) : g_strdup ("");
  FbScript *script;
  int line;

  for (char **path = options->paths; *path != NULL; path++)
    if (!add_file (self, *path, error))
      return FALSE;
  script = fb_script_parse (text, -1, &line, error);
  if (script == NULL)
    g_prefix_error (error, "-c:%d: ", line);
  return add_script (self, script, "-c", error) &&
         (self->scripts->len > 0 || fb_refuse (error,
                                               _ ("%s: There is no “advance”, so there is no test to tune "
                                                  "by. Add one, or give -c \"advance 5min\"."),
                                               options->paths[0]));
}

static FbScript
get_part (const Source *self, guint index)
{
  const FbScript *script = g_ptr_array_index (self->scripts, index);
  guint first = index == 0 ? self->first : 0;

  return (FbScript){ script->n_commands - first, script->commands + first };
}

/* A copy of the plant has no snapshots, so a test that goes back to one brings them along. */
static char *
print_test (const Source *self)
{
  const GPtrArray *snapshots = fb_engine_get_snapshots (self->engine);
  g_autoptr (GString) saved = g_string_new (NULL);
  GString *text = g_string_new (NULL);
  gboolean needs_snapshots = FALSE;

  for (guint k = 0; k < self->scripts->len; k++)
    {
      FbScript part = get_part (self, k);

      for (guint i = 0; i < part.n_commands; i++)
        {
          needs_snapshots |=
              part.commands[i].verb >= FB_VERB_RESTORE && part.commands[i].verb != FB_VERB_STEP;
          fb_command_print (&part.commands[i], text);
          g_string_append_c (text, '\n');
        }
    }
  for (guint i = 0; needs_snapshots && i < snapshots->len; i++)
    fb_snapshot_print (g_ptr_array_index (snapshots, i), fb_engine_get_model (self->engine), saved);
  return g_string_free (g_string_prepend (text, saved->str), FALSE);
}

/* So that a line that is refused is named by its file. */
static gboolean
rehearse (Source *self, GError **error)
{
  for (guint k = 0; k < self->scripts->len; k++)
    {
      FbScript part = get_part (self, k);
      int line;

      if (!fb_engine_execute (self->engine, &part, FB_SUBMIT_NONE, &line, error))
        {
          g_prefix_error (error, "%s:%d: ", (const char *) g_ptr_array_index (self->names, k), line);
          return FALSE;
        }
    }
  return TRUE;
}

/* ---- Printing ---- */

static void
on_progress (GVariant *variant, gpointer data)
{
  g_autoptr (FbTuneResult) progress = NULL;
  gint64 *due_us = data;

  if (g_get_monotonic_time () < *due_us)
    return;
  *due_us = g_get_monotonic_time () + G_USEC_PER_SEC;
  progress = fb_tune_result_decode (variant);
  if (isfinite (progress->after.cost))
    g_printerr (_ ("%3.0f %%: %u trials, and the best has %g\n"), 100 * progress->fraction,
                progress->n_trials, progress->after.cost);
  else
    g_printerr ("%3.0f %%: %s\n", 100 * progress->fraction, progress->stage);
}

/* Programs read these, so they are not translated. */
static void
print_figure (const char *name, const char *tag, double after, double before)
{
  char a[G_ASCII_DTOSTR_BUF_SIZE], b[G_ASCII_DTOSTR_BUF_SIZE];

  if (!isnan (after))
    g_print ("# %s%s%s %s (was %s)\n", name, *tag != '\0' ? " " : "", tag,
             g_ascii_formatd (a, sizeof a, "%.6g", after), g_ascii_formatd (b, sizeof b, "%.6g", before));
}

static void
print_result (const FbTuneResult *result, FbCriterion criterion)
{
  guint n_loops = MIN (result->before.n_responses, result->after.n_responses);

  if (*result->test != '\0')
    g_print ("# %s\n", result->test);
  print_figure (fb_criterion_names[criterion], "", result->after.cost, result->before.cost);
  for (guint i = 0; i < n_loops; i++)
    {
      const FbTuneFigures *before = &result->before.responses[i].figures,
                          *after = &result->after.responses[i].figures;
      const char *tag = n_loops > 1 ? result->measured[i] : "";

      print_figure ("overshoot", tag, after->overshoot, before->overshoot);
      print_figure ("settling", tag, after->settling_s, before->settling_s);
      print_figure ("travel", tag, after->travel, before->travel);
      print_figure ("ms", tag, after->ms, before->ms);
      print_figure ("gain-margin", tag, after->gain_margin, before->gain_margin);
      print_figure ("phase-margin", tag, after->phase_margin, before->phase_margin);
    }
  for (char **note = result->notes; *note != NULL; note++)
    g_print ("# %s\n", *note);
  for (guint i = 0; *result->commands == '\0' && i < result->ranges->len; i++)
    print_figure (g_array_index (result->ranges, FbRange, i).tag, "", result->after.values[i],
                  result->before.values[i]);
  g_print ("%s", result->commands);
}

static int
run_study (FbStudy *study, FbCriterion criterion)
{
  gint64 due_us = 0;
  g_autoptr (GError) error = NULL;
  g_autoptr (GVariant) answer = fb_study_run (study, NULL, on_progress, &due_us, &error);
  g_autoptr (FbTuneResult) result = answer != NULL ? fb_tune_result_decode (answer) : NULL;

  if (result == NULL)
    return fb_cli_refused (error);
  g_printerr (_ ("Done, after %u trials.\n"), result->n_trials);
  print_result (result, criterion);
  return 0;
}

/* ---- The two forms ---- */

static gboolean
read_number (const char *option, const char *word, double *value, GError **error)
{
  return word == NULL || fb_read_number (option, word, FALSE, value, error);
}

static gboolean
read_choice (const char *option, const char *word, const char *const *choices, int *index, GError **error)
{
  return word == NULL || (*index = fb_read_choice (option, word, choices, error)) >= 0;
}

static int
tune_pid (const Options *options, guint32 seed)
{
  static const char *const forms[] = { "pi", "pid", NULL };
  g_autoptr (FbEngine) engine = fb_engine_new (NULL);
  FbTunePidRequest request = { options->pid, FB_TUNE_USUAL_SPEED, .seed = seed };
  g_autoptr (FbStudy) study = NULL;
  g_autoptr (GError) error = NULL;
  int form = -1;

  if (options->ranges != NULL || options->errors != NULL || options->efforts != NULL ||
      options->criterion != NULL || options->max_overshoot != NULL || options->max_travel != NULL)
    return fb_cli_wrong_call (
        _ ("--pid picks its own test, bounds and limits. It takes only --speed, --form and --seed."));
  if (!read_number ("--speed", options->speed, &request.speed, &error) ||
      !read_choice ("--form", options->form, forms, &form, &error))
    return fb_cli_wrong_call (error->message);
  if (!(request.speed >= 0 && request.speed <= 1))
    return fb_cli_wrong_call (_ ("Give --speed a number from 0, robust, to 1, fast."));
  if (!fb_cli_run_all (engine, options->paths, options->commands, &error))
    return fb_cli_refused (error);
  request.form = FB_PID_PI + form;
  study = fb_engine_make_study (engine, FB_STUDY_TUNE_PID, fb_tune_pid_request_encode (&request));
  return run_study (study, FB_CRITERION_IAE);
}

static gboolean
read_request (const Options *options, FbTuneRequest *request, GArray *ranges, FbTuneLoop *loops,
              GError **error)
{
  guint n_efforts = options->efforts != NULL ? g_strv_length (options->efforts) : 0;
  FbTuneLoop loop = { .weight = 1, .max_overshoot = INFINITY, .max_travel = INFINITY };
  int criterion = FB_CRITERION_IAE;

  if (options->ranges == NULL || options->errors == NULL || options->speed != NULL || options->form != NULL)
    return fb_refuse (error, _ ("Give --vary and --error; or --pid, which alone takes --speed and --form."));
  request->n_loops = g_strv_length (options->errors);
  if (request->n_loops > FB_TUNE_MAX_LOOPS || n_efforts > request->n_loops ||
      (n_efforts == 0 && options->max_travel != NULL))
    return fb_refuse (
        error, _ ("Give --error %d times at most, no more --effort than --error, and one for --max-travel."),
        FB_TUNE_MAX_LOOPS);
  if (!read_choice ("--criterion", options->criterion, fb_criterion_names, &criterion, error) ||
      !read_number ("--max-overshoot", options->max_overshoot, &loop.max_overshoot, error) ||
      !read_number ("--max-travel", options->max_travel, &loop.max_travel, error))
    return FALSE;
  request->criterion = (FbCriterion) criterion;
  for (guint i = 0; i < request->n_loops; i++)
    loops[i] = (FbTuneLoop){ options->errors[i],
                             NULL,
                             i < n_efforts ? options->efforts[i] : NULL,
                             loop.weight,
                             loop.max_overshoot,
                             i < n_efforts ? loop.max_travel : INFINITY };
  for (char **range = options->ranges; *range != NULL; range++)
    if (!fb_ranges_parse (ranges, *range, error))
      return FALSE;
  return TRUE;
}

static int
tune_ranges (const Options *options, guint32 seed)
{
  g_auto (Source) source = { fb_engine_new (NULL),
                             g_ptr_array_new_with_free_func ((GDestroyNotify) fb_script_free),
                             g_ptr_array_new () };
  g_autoptr (GArray) ranges = fb_ranges_new ();
  FbTuneLoop loops[FB_TUNE_MAX_LOOPS];
  FbTuneRequest request = { ranges, loops, .seed = seed };
  g_autoptr (FbStudy) study = NULL;
  g_autoptr (GError) error = NULL;
  g_autofree char *test = NULL;

  if (!read_request (options, &request, ranges, loops, &error))
    return fb_cli_wrong_call (error->message);
  if (!load (&source, options, &error))
    return fb_cli_refused (error);
  request.test = test = print_test (&source);
  study = fb_engine_make_study (source.engine, FB_STUDY_TUNE, fb_tune_request_encode (&request));
  return rehearse (&source, &error) ? run_study (study, request.criterion) : fb_cli_refused (error);
}

int
fb_cli_tune (GStrv *arguments)
{
  g_auto (Options) options = { 0 };
  const GOptionEntry entries[] = {
    { "vary", 0, 0, G_OPTION_ARG_STRING_ARRAY, &options.ranges, N_ ("Vary a coefficient within bounds"),
      N_ ("TAG=LOW:HIGH") },
    { "error", 0, 0, G_OPTION_ARG_STRING_ARRAY, &options.errors, N_ ("Keep TAG near 0; several are summed"),
      N_ ("TAG") },
    { "criterion", 0, 0, G_OPTION_ARG_STRING, &options.criterion, N_ ("What to make small, if not iae"),
      "iae|ise|itae" },
    { "max-overshoot", 0, 0, G_OPTION_ARG_STRING, &options.max_overshoot,
      N_ ("Limit the overshoot of each error"), N_ ("PERCENT") },
    { "effort", 0, 0, G_OPTION_ARG_STRING_ARRAY, &options.efforts,
      N_ ("Sum the travel of TAG; one for each --error"), N_ ("TAG") },
    { "max-travel", 0, 0, G_OPTION_ARG_STRING, &options.max_travel, N_ ("Limit the travel of each effort"),
      N_ ("NUMBER") },
    { "pid", 0, 0, G_OPTION_ARG_STRING, &options.pid,
      N_ ("Tune this PID by a test of its own, after the files have run"), N_ ("NAME") },
    { "speed", 0, 0, G_OPTION_ARG_STRING, &options.speed,
      N_ ("For --pid: from 0, robust, to 1, fast; else 0.5"), N_ ("NUMBER") },
    { "form", 0, 0, G_OPTION_ARG_STRING, &options.form, N_ ("For --pid: the form, if not the one it has"),
      "pi|pid" },
    { "seed", 0, 0, G_OPTION_ARG_STRING, &options.seed, N_ ("Seed the search with NUMBER, and not 1"),
      N_ ("NUMBER") },
    { "command", 'c', 0, G_OPTION_ARG_STRING_ARRAY, &options.commands,
      N_ ("Carry out COMMAND after the files"), N_ ("COMMAND") },
    { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options.paths, NULL, N_ ("FILE…") },
    { NULL },
  };
  const char *summary =
      _ ("Finds the coefficients with which the errors are least, and prints them as `set` lines.\n"
         "The test is the script’s own run commands, from its first `advance` on.\n"
         "Progress goes to standard error. No file is changed.");
  g_autoptr (GError) error = NULL;
  gint64 seed = FB_TUNE_USUAL_SEED;

  fb_cli_repeat_options (arguments, (const char *const[]){ "--vary", NULL });
  if (!fb_cli_parse (arguments, summary, entries, &error) ||
      (options.seed != NULL && !fb_read_integer ("--seed", options.seed, 0, G_MAXUINT32, &seed, &error)))
    return fb_cli_wrong_call (error->message);
  if (options.paths == NULL)
    return fb_cli_wrong_call (_ ("Name a project or a script."));
  return options.pid != NULL ? tune_pid (&options, (guint32) seed) : tune_ranges (&options, (guint32) seed);
}
