#include "tests/fuzz/fb-fuzz.h"

#include "engine/commands/fb-print.h"
#include "engine/query/fb-advice.h"
#include "engine/sdk/fb-words.h"

#include <glib/gstdio.h>

#define MOST_FRAMES 30

const FbFuzzTarget *const fb_fuzz_targets[] = {
  &fb_fuzz_commands, &fb_fuzz_options,  &fb_fuzz_datasheets, &fb_fuzz_expressions,
  &fb_fuzz_tables,   &fb_fuzz_requests, &fb_fuzz_messages,   &fb_fuzz_frames,
  &fb_fuzz_project,  &fb_fuzz_history,  &fb_fuzz_snapshots,  NULL,
};

static char *folder;
static FbEngine *shared_engine;

void
fb_fuzz_run (const FbFuzzTarget *target, const guint8 *data, gsize size)
{
  g_autofree char *text = g_strndup (size > 0 ? (const char *) data : "", size);

  target->run (data, size, text);
}

/* ---- Files ---- */

char *
fb_fuzz_read_source (const char *name)
{
  g_autofree char *path = g_build_filename (g_getenv ("G_TEST_SRCDIR"), name, NULL);
  char *text;

  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  return text;
}

void
fb_fuzz_add_text (GPtrArray *seeds, char *text)
{
  g_ptr_array_add (seeds, g_bytes_new_take (text, strlen (text)));
}

char *
fb_fuzz_dup_path (const char *name)
{
  if (folder == NULL)
    folder = g_dir_make_tmp ("flyball-fuzz-XXXXXX", NULL);
  g_assert_nonnull (folder);
  return g_build_filename (folder, name, NULL);
}

void
fb_fuzz_write (const char *path, const void *data, gsize size)
{
  g_assert_true (g_file_set_contents_full (path, size > 0 ? data : "", (gssize) size,
                                           G_FILE_SET_CONTENTS_NONE, 0600, NULL));
}

void
fb_fuzz_remove_folder (void)
{
  g_autoptr (GDir) dir = NULL;

  fb_fuzz_close_engine ();
  dir = folder != NULL ? g_dir_open (folder, 0, NULL) : NULL;
  for (const char *name; dir != NULL && (name = g_dir_read_name (dir));)
    {
      g_autofree char *path = fb_fuzz_dup_path (name);

      g_unlink (path);
    }
  if (dir != NULL)
    g_rmdir (folder);
  g_clear_pointer (&folder, g_free);
}

/* ---- Engines ---- */

static gint64
find_least_step_us (const FbModel *model)
{
  gint64 least_us = fb_model_get_settings (model)->step_us;

  for (const FbItem *item = NULL; (item = fb_model_next_of (model, FB_ITEM_MODULE, item));)
    if (item->module.step_us > 0)
      least_us = MIN (least_us, item->module.step_us);
  return MIN (least_us, G_USEC_PER_SEC);
}

static void
execute_unit (FbEngine *engine, FbScript unit)
{
  gint64 most_us = MOST_FRAMES * find_least_step_us (fb_engine_get_model (engine));
  FbCommand first = unit.commands[0];
  char duration[FB_NUMBER_SIZE];
  const char *word = fb_format_duration (duration, most_us);
  g_autoptr (GError) error = NULL;
  double seconds;
  int line;

  if (first.verb == FB_VERB_ADVANCE && fb_parse_duration (first.args[0], &seconds) &&
      seconds * 1e6 > (double) most_us)
    {
      first.args = &word;
      unit.commands = &first;
    }
  if (fb_engine_execute (engine, &unit, FB_SUBMIT_NONE, &line, &error))
    g_assert_no_error (error);
  else
    g_assert_true (error != NULL && g_utf8_validate (error->message, -1, NULL));
}

void
fb_fuzz_execute (FbEngine *engine, const char *text)
{
  int line;
  g_autoptr (FbScript) script = fb_script_parse (text, -1, &line, NULL);

  for (guint i = 0, n; script != NULL && i < script->n_commands; i += n)
    {
      n = fb_script_measure_unit (script, i);
      execute_unit (engine, (FbScript){ n, &script->commands[i] });
    }
}

void
fb_fuzz_ask (FbEngine *engine, const char *kind, const char *request)
{
  GVariant *answer = fb_engine_ask (engine, kind, g_variant_new_parsed (request), NULL);

  g_clear_pointer (&answer, g_variant_unref);
}

void
fb_fuzz_check_snapshot (FbRuntime *runtime)
{
  g_autoptr (FbState) state = fb_runtime_snapshot (runtime);
  g_autoptr (GBytes) encoded = fb_state_encode (state);
  g_autoptr (FbState) decoded = fb_state_decode (encoded, NULL);

  g_assert_nonnull (decoded);
}

void
fb_fuzz_inspect (FbEngine *engine)
{
  static const char *const plain[] = { "lineage", "links", "score", "upsets" };
  const FbModel *model = fb_engine_get_model (engine);
  g_autoptr (GArray) advice = fb_model_list_advice (model);

  g_array_unref (fb_engine_list_problems (engine));
  fb_fuzz_check_snapshot (fb_engine_get_runtime (engine));
  for (guint i = 0; i < advice->len; i++)
    g_free (fb_advice_dup_text (&g_array_index (advice, FbAdvice, i), model));
  for (guint i = 0; i < G_N_ELEMENTS (plain); i++)
    fb_fuzz_ask (engine, plain[i], "()");
  fb_fuzz_ask (engine, "timeline", "(@x 0, @x 9000000, @x 100000)");
  fb_fuzz_ask (engine, "report", "(@u 0,)");
  fb_fuzz_ask (engine, "lesson-draft", "('',)");
}

static void
on_past_read (FbPast *past, gpointer queue)
{
  g_async_queue_push (queue, past);
  g_async_queue_unref (queue);
}

FbPast *
fb_fuzz_read_past (FbEngine *engine, const GArray *variables, const FbPastQuery *query)
{
  g_autoptr (GAsyncQueue) queue = g_async_queue_new ();

  fb_history_read (fb_engine_get_history (engine),
                   fb_past_new ((const FbRef *) (gpointer) variables->data, variables->len), query, NULL,
                   on_past_read, g_async_queue_ref (queue));
  return g_async_queue_pop (queue);
}

/* ---- The plant ---- */

static FbEngine *
make_plant (void)
{
  g_autofree char *text = fb_fuzz_read_source ("tests/fuzz/plant.fbs");
  g_autoptr (GError) error = NULL;
  int line;
  g_autoptr (FbScript) script = fb_script_parse (text, -1, &line, NULL);
  FbEngine *engine = fb_engine_new (NULL);

  fb_engine_run_script (engine, script, "plant.fbs", &error);
  g_assert_no_error (error);
  return engine;
}

char *
fb_fuzz_print_plant (void)
{
  static char *text;

  if (text == NULL)
    {
      g_autoptr (FbEngine) engine = make_plant ();

      text = fb_print_model (fb_engine_get_model (engine));
    }
  return g_strdup (text);
}

FbEngine *
fb_fuzz_open_project (const char *path)
{
  g_autoptr (FbEngine) engine = fb_engine_new (NULL);
  g_autoptr (GError) error = NULL;

  if (!fb_engine_open (engine, path, &error))
    {
      g_assert_true (error != NULL && g_utf8_validate (error->message, -1, NULL));
      return NULL;
    }
  fb_engine_keep_history (engine, path, (FbHistoryLimits){ 100, 10000000, 1 << 12 });
  return g_steal_pointer (&engine);
}

static void
use_project (const char *path)
{
  g_autofree char *text = fb_fuzz_read_source ("tests/fuzz/use.fbs");
  g_autoptr (FbEngine) plant = make_plant (), engine = NULL;
  g_autoptr (GError) error = NULL;
  int line;
  g_autoptr (FbScript) script = fb_script_parse (text, -1, &line, NULL);

  g_assert_true (fb_engine_save_copy (plant, path, NULL));
  engine = fb_fuzz_open_project (path);
  fb_engine_run_script (engine, script, "use.fbs", &error);
  g_assert_no_error (error);
  g_assert_true (fb_engine_checkpoint (engine, NULL));
}

char *
fb_fuzz_write_project (void)
{
  static struct
  {
    char *data;
    gsize size;
  } files[2];
  char *path = fb_fuzz_dup_path ("plant.flyball");
  g_autofree char *history = g_strconcat (path, "-history", NULL);
  const char *paths[] = { path, history };

  fb_fuzz_close_engine ();
  if (files[0].data == NULL)
    use_project (path);
  for (guint i = 0; i < G_N_ELEMENTS (files); i++)
    if (files[i].data == NULL)
      g_assert_true (g_file_get_contents (paths[i], &files[i].data, &files[i].size, NULL));
    else
      fb_fuzz_write (paths[i], files[i].data, files[i].size);
  return path;
}

FbEngine *
fb_fuzz_get_engine (void)
{
  g_autofree char *path = shared_engine == NULL ? fb_fuzz_write_project () : NULL;

  if (path != NULL)
    shared_engine = fb_fuzz_open_project (path);
  return shared_engine;
}

void
fb_fuzz_close_engine (void)
{
  g_clear_pointer (&shared_engine, fb_engine_free);
}
