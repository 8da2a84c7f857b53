#include "app/fb-cli.h"
#include "engine/commands/fb-read.h"
#include "engine/exchange/fb-recording.h"
#include "engine/tuning/fb-fit.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  GStrv paths, commands, drives, matches, varied;
  char *data, *time, *encoding, *dates, *validate, *seed, *starts;
} Options;

static void
options_clear (Options *options)
{
  g_strfreev (options->paths);
  g_strfreev (options->commands);
  g_strfreev (options->drives);
  g_strfreev (options->matches);
  g_strfreev (options->varied);
  g_free (options->data);
  g_free (options->time);
  g_free (options->encoding);
  g_free (options->dates);
  g_free (options->validate);
  g_free (options->seed);
  g_free (options->starts);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Options, options_clear)

/* ---- The call ---- */

static gboolean
check_pairs (const char *flag, GStrv pairs, GError **error)
{
  if (pairs != NULL && g_strv_length (pairs) > FB_MAX_FIT_COLUMNS)
    return fb_refuse (error, _ ("Give %s at most %d times."), flag, FB_MAX_FIT_COLUMNS);
  for (char **pair = pairs; pair != NULL && *pair != NULL; pair++)
    {
      const char *sign = strchr (*pair, '=');

      if (sign == NULL || sign == *pair || sign[1] == '\0')
        return fb_refuse (error, _ ("Write %s TAG=COLUMN, where COLUMN is a heading or a number from 1."),
                          flag);
    }
  return TRUE;
}

/* 30%, 30 and 0.3 are the same. */
static gboolean
read_share (const char *word, double *share, GError **error)
{
  char *end;
  double number = g_ascii_strtod (word, &end);

  *share = *end == '%' || number >= 1 ? number / 100 : number;
  return (end > word && (*end == '\0' || g_str_equal (end, "%")) && *share >= 0 &&
          *share <= FB_MAX_FIT_VALIDATION) ||
         fb_refuse (error, _ ("--validate takes a share from 0 to %.0f%%, such as 30%%."),
                    100 * FB_MAX_FIT_VALIDATION);
}

static gboolean
read_options (const Options *options, GArray *ranges, FbFitRequest *request, FbRecordingOptions *reading,
              GError **error)
{
  gint64 seed = 1, n_starts = 0;

  if (options->paths == NULL || options->paths[1] != NULL)
    return fb_refuse (error, _ ("Name one model: a project or a script."));
  if (options->data == NULL)
    return fb_refuse (error, _ ("Name the recording with --data FILE."));
  if (options->matches == NULL)
    return fb_refuse (error, _ ("Say what the model must match with --match TAG=COLUMN."));
  if (options->varied == NULL)
    return fb_refuse (error, _ ("Say what to vary with --vary TAG=LOW:HIGH."));
  for (char **text = options->varied; *text != NULL; text++)
    if (!fb_ranges_parse (ranges, *text, error))
      return FALSE;
  if (!check_pairs ("--drive", options->drives, error) || !check_pairs ("--match", options->matches, error) ||
      (options->validate != NULL && !read_share (options->validate, &request->validation, error)) ||
      (options->seed != NULL && !fb_read_integer ("--seed", options->seed, 0, G_MAXUINT32, &seed, error)) ||
      (options->starts != NULL &&
       !fb_read_integer ("--starts", options->starts, 1, FB_MAX_FIT_STARTS, &n_starts, error)) ||
      (options->dates != NULL && !fb_date_order_parse (options->dates, &reading->date_order, error)))
    return FALSE;
  request->seed = (guint32) seed;
  request->n_starts = (guint) n_starts;
  reading->encoding = options->encoding;
  reading->time = options->time;
  return TRUE;
}

/* ---- The recording ---- */

static int
refuse_recording (const char *path, const GError *error)
{
  const char *advice = "";

  if (error->domain == G_CONVERT_ERROR)
    advice = _ (" The option is --encoding NAME.");
  else if (g_error_matches (error, FB_RECORDING_ERROR, FB_RECORDING_ERROR_DATE_ORDER))
    advice = _ (" The option is --dates dmy, mdy or ymd.");
  else if (g_error_matches (error, FB_RECORDING_ERROR, FB_RECORDING_ERROR_TIME))
    advice = _ (" If the time is in another column, the option is --time COLUMN.");
  g_printerr ("%s: %s%s\n", path, error->message, advice);
  return FB_EXIT_REFUSED;
}

/* Cuts each of @pairs short, to its tag. */
static gboolean
find_columns (const FbRecording *recording, GStrv pairs, FbFitColumn *columns, guint *n_columns,
              gboolean *is_used, GError **error)
{
  for (char **pair = pairs; pair != NULL && *pair != NULL; pair++)
    {
      char *sign = strchr (*pair, '=');
      int index = fb_recording_find_column (recording, sign + 1, error);

      if (index < 0)
        return FALSE;
      *sign = '\0';
      is_used[index] = TRUE;
      columns[(*n_columns)++] = (FbFitColumn){ *pair, recording->columns[index].values };
    }
  return TRUE;
}

static void
print_notes (const char *path, const FbRecording *recording, const gboolean *is_used)
{
  for (guint i = 0; i < recording->notes->len; i++)
    g_printerr ("%s: %s\n", path, (const char *) recording->notes->pdata[i]);
  for (guint i = 0; i < recording->n_columns; i++)
    if (is_used[i] && recording->columns[i].note != NULL)
      g_printerr ("%s: %s\n", path, recording->columns[i].note);
}

/* ---- The answer ---- */

/* Once a second, so that a quick search says nothing and a log stays short. */
static void
on_progress (GVariant *progress, gpointer data)
{
  gint64 *due_us = data;
  double share, rmse;
  guint n_trials;

  if (g_get_monotonic_time () < *due_us)
    return;
  *due_us = g_get_monotonic_time () + G_USEC_PER_SEC;
  g_variant_get (progress, FB_FIT_PROGRESS_TYPE, &share, &n_trials, &rmse);
  if (n_trials > 0)
    g_printerr (_ ("%.0f %% done; trials: %u; least RMSE: %g\n"), 100 * share, n_trials, rmse);
}

/* Scripts read these, so they are not translated. @tag may be NULL. */
static void
print_figure (const char *name, const char *tag, double value, const char *format)
{
  char number[G_ASCII_DTOSTR_BUF_SIZE];

  if (!isnan (value))
    g_print ("# %s %s%s%s\n", name, tag != NULL ? tag : "", tag != NULL ? " " : "",
             g_ascii_formatd (number, sizeof number, format, value));
}

static void
print_result (const FbFitResult *result)
{
  g_autofree char *commands = fb_fit_result_print (result);

  g_print ("%s", commands);
  print_figure ("rmse", NULL, result->rmse, "%.7g");
  print_figure ("validation", NULL, result->validation_rmse, "%.7g");
  print_figure ("before", NULL, result->rmse_before, "%.7g");
  for (guint i = 0; result->matches->len > 1 && i < result->matches->len; i++)
    {
      const FbFitMatch *match = &g_array_index (result->matches, FbFitMatch, i);

      print_figure ("match", match->tag, match->rmse, "%.7g");
      print_figure ("match-validation", match->tag, match->validation_rmse, "%.7g");
    }
  for (guint i = 0; i < result->coefficients->len; i++)
    {
      const FbFitCoefficient *coefficient = &g_array_index (result->coefficients, FbFitCoefficient, i);

      print_figure ("uncertainty", coefficient->tag, coefficient->uncertainty, "%.3g");
    }
  for (guint i = 0; i < result->warnings->len; i++)
    g_print ("# warning: %s\n", g_array_index (result->warnings, FbFitWarning, i).text);
}

static int
search (const Options *options, const FbFitRequest *request)
{
  g_autoptr (FbEngine) engine = fb_engine_new (&(FbEngineHooks){ .logged = fb_cli_print_warning });
  gint64 due_us = g_get_monotonic_time () + G_USEC_PER_SEC;
  char *reset[] = { (char[]){ "reset" }, NULL };
  g_autoptr (FbFitResult) result = NULL;
  g_autoptr (GVariant) answer = NULL;
  g_autoptr (FbStudy) study = NULL;
  g_autoptr (GError) error = NULL;

  if (!fb_cli_load_model (engine, options->paths[0], &error) ||
      !fb_cli_run_all (engine, NULL, reset, &error) ||
      !fb_cli_run_all (engine, NULL, options->commands, &error))
    return fb_cli_refused (error);
  study = fb_engine_make_study (engine, FB_STUDY_FIT, fb_fit_request_encode (request));
  answer = fb_study_run (study, NULL, on_progress, &due_us, &error);
  if (answer == NULL)
    return fb_cli_refused (error);
  result = fb_fit_result_decode (answer);
  print_result (result);
  return 0;
}

static int
fit (Options *options, FbFitRequest request, const FbRecordingOptions *reading)
{
  FbFitColumn drives[FB_MAX_FIT_COLUMNS], matches[FB_MAX_FIT_COLUMNS];
  g_autoptr (GFile) file = g_file_new_for_path (options->data);
  g_autoptr (GError) error = NULL;
  g_autoptr (FbRecording) recording = fb_recording_load (file, reading, NULL, &error);
  g_autofree gboolean *is_used = NULL;

  if (recording == NULL)
    return refuse_recording (options->data, error);
  is_used = g_new0 (gboolean, recording->n_columns);
  if (!find_columns (recording, options->drives, drives, &request.n_drives, is_used, &error) ||
      !find_columns (recording, options->matches, matches, &request.n_matches, is_used, &error))
    return refuse_recording (options->data, error);
  print_notes (options->data, recording, is_used);
  request.n_rows = recording->n_rows;
  request.times_s = recording->times_s;
  request.drives = drives;
  request.matches = matches;
  return search (options, &request);
}

int
fb_cli_fit (GStrv *arguments)
{
  g_auto (Options) options = { 0 };
  const GOptionEntry entries[] = {
    { "data", 0, 0, G_OPTION_ARG_FILENAME, &options.data, N_ ("Read the recording from FILE"), N_ ("FILE") },
    { "drive", 0, 0, G_OPTION_ARG_STRING_ARRAY, &options.drives, N_ ("Give TAG the values of COLUMN"),
      N_ ("TAG=COLUMN") },
    { "match", 0, 0, G_OPTION_ARG_STRING_ARRAY, &options.matches, N_ ("Make TAG follow COLUMN"),
      N_ ("TAG=COLUMN") },
    { "vary", 0, 0, G_OPTION_ARG_STRING_ARRAY, &options.varied, N_ ("Vary TAG within these bounds"),
      N_ ("TAG=LOW:HIGH") },
    { "time", 0, 0, G_OPTION_ARG_STRING, &options.time,
      N_ ("Take the time from COLUMN, and not from the first"), N_ ("COLUMN") },
    { "encoding", 0, 0, G_OPTION_ARG_STRING, &options.encoding,
      N_ ("Read the recording in this encoding, such as ISO-8859-1"), N_ ("NAME") },
    { "dates", 0, 0, G_OPTION_ARG_STRING, &options.dates, N_ ("Read dates as dmy, mdy or ymd"),
      N_ ("ORDER") },
    { "validate", 0, 0, G_OPTION_ARG_STRING, &options.validate,
      N_ ("Keep the end of the recording out, such as 30%, to validate the fit"), N_ ("SHARE") },
    { "seed", 0, 0, G_OPTION_ARG_STRING, &options.seed, N_ ("Draw the starts with this seed, and not with 1"),
      N_ ("NUMBER") },
    { "starts", 0, 0, G_OPTION_ARG_STRING, &options.starts, N_ ("Search from so many starts"),
      N_ ("NUMBER") },
    { "command", 'c', 0, G_OPTION_ARG_STRING_ARRAY, &options.commands,
      N_ ("Carry out COMMAND before the first row"), N_ ("COMMAND") },
    { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options.paths, NULL, N_ ("MODEL") },
    { NULL },
  };
  const char *summary =
      _ ("Finds the coefficients with which a project or a script comes closest to a recording.\n"
         "A column is a heading, or a number from 1. The model starts at the first row, from time 0\n"
         "or its opening snapshot. The answer is printed as `set` commands, with its figures as\n"
         "comments. No file is changed.");
  g_autoptr (GArray) ranges = fb_ranges_new ();
  FbFitRequest request = { .ranges = ranges, .from_present = TRUE };
  FbRecordingOptions reading = { 0 };
  g_autoptr (GError) error = NULL;

  fb_cli_repeat_options (arguments, (const char *const[]){ "--drive", "--match", "--vary", NULL });
  if (!fb_cli_parse (arguments, summary, entries, &error) ||
      !read_options (&options, ranges, &request, &reading, &error))
    return fb_cli_wrong_call (error->message);
  return fit (&options, request, &reading);
}
