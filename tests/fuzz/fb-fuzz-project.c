/* The contents of a project and of its history. An input is the patches of fb-patch.h. */
#include "engine/exchange/fb-score-table.h"
#include "tests/fuzz/fb-fuzz.h"
#include "tests/fuzz/fb-patch.h"

static void
read_past (FbEngine *engine)
{
  const FbModel *model = fb_engine_get_model (engine);
  g_autoptr (GArray) variables = g_array_new (FALSE, FALSE, sizeof (FbRef));

  for (const FbItem *item = NULL; (item = fb_model_next_of (model, FB_ITEM_VARIABLE, item));)
    g_array_append_vals (variables, &(FbRef){ item->id }, 1);
  for (FbPastKind kind = 0; kind <= FB_PAST_STATISTICS; kind++)
    fb_past_free (
        fb_fuzz_read_past (engine, variables, &(FbPastQuery){ kind, 0, 9000000, kind == FB_PAST_COLUMNS }));
}

static void
read_records (FbEngine *engine)
{
  g_autoptr (FbEventFilter) filter = fb_event_filter_new ();
  g_autoptr (GPtrArray) events = NULL;
  g_autoptr (GVariant) results = fb_engine_ask (engine, "results", NULL, NULL);
  g_autofree char *script = fb_engine_print (engine);

  events = fb_engine_find_events (engine, filter, 100, NULL);
  fb_fuzz_ask (engine, "report", "(@u 1,)");
  fb_fuzz_ask (engine, "log", "(@x 0, @u 100)");
  if (results != NULL)
    g_free (fb_score_table_print (results));
  g_assert_true (g_utf8_validate (script, -1, NULL));
}

static void
use (const char *patches, const char *commands)
{
  g_autofree char *path = fb_fuzz_write_project ();
  g_autoptr (FbEngine) engine = NULL;

  fb_patch_project (path, patches);
  engine = fb_fuzz_open_project (path);
  g_assert_true (engine != NULL || *patches != '\0');
  if (engine == NULL)
    return;
  read_past (engine);
  read_records (engine);
  fb_fuzz_execute (engine, commands);
  fb_fuzz_inspect (engine);
}

static void
run_project (const guint8 *data, gsize size, const char *text)
{
  use (text, "advance 1s\nrestore Warm\nadvance 1s\nmodule NEW Gain\nedit Q capacity=6\nstep");
}

static void
run_history (const guint8 *data, gsize size, const char *text)
{
  use (text,
       "step\nseek 1s branch=2\nstep\nseek 0.5s branch=3\nadvance 3s\nseek 2.5s branch=3\ntakeover\nstep");
}

/* Each place becomes a line to be filled in. */
static void
finish_sowing (GPtrArray *seeds, GPtrArray *lines)
{
  for (guint i = 0; i < lines->len; i++)
    {
      g_autofree char *place = lines->pdata[i];

      lines->pdata[i] = g_strconcat (place, FB_FUZZ_BLANK, NULL);
    }
  fb_fuzz_add_text (seeds, g_strdup (""));
}

static void
sow_project (GPtrArray *seeds, GPtrArray *lines)
{
  g_autofree char *path = fb_fuzz_write_project ();

  fb_patch_list_places (path, FALSE, lines);
  finish_sowing (seeds, lines);
}

static void
sow_history (GPtrArray *seeds, GPtrArray *lines)
{
  g_autofree char *path = fb_fuzz_write_project ();

  fb_patch_list_places (path, TRUE, lines);
  finish_sowing (seeds, lines);
}

const FbFuzzTarget fb_fuzz_project = { "project", run_project, sow_project, .is_patched = TRUE };
const FbFuzzTarget fb_fuzz_history = { "history", run_history, sow_history, .is_patched = TRUE };

/* ---- A snapshot alone ---- */

static GBytes *
get_state (void)
{
  static GBytes *state;

  if (state == NULL)
    state =
        fb_state_encode (((FbSnapshot *) fb_engine_get_snapshots (fb_fuzz_get_engine ())->pdata[0])->state);
  return state;
}

static void
run_snapshot (const guint8 *data, gsize size, const char *text)
{
  g_autoptr (GBytes) patched = fb_patch_state (get_state (), text);
  g_autoptr (FbState) state = fb_state_decode (patched, NULL);
  g_autoptr (GString) printed = g_string_new (NULL);
  FbEngine *engine = fb_fuzz_get_engine ();
  g_autoptr (FbRuntime) runtime = NULL;

  if (state == NULL)
    return;
  fb_snapshot_print (&(FbSnapshot){ (char *) "S", (char *) "", .state = state }, fb_engine_get_model (engine),
                     printed);
  runtime = fb_runtime_new_at (fb_engine_get_model (engine), state);
  for (int i = 0; i < 12; i++)
    fb_runtime_step (runtime);
  fb_fuzz_check_snapshot (runtime);
}

static void
sow_snapshots (GPtrArray *seeds, GPtrArray *lines)
{
  fb_patch_list_state_places (get_state (), lines);
  finish_sowing (seeds, lines);
}

const FbFuzzTarget fb_fuzz_snapshots = { "snapshots", run_snapshot, sow_snapshots, .is_patched = TRUE };
