/* Edits a large project as the window does: with its file, its journal, its history and a frame thread.
 * Usage: bench-edit [MODULES [SHAPE]]. It fails if an edit takes too long, or keeps the frame thread too
 * long.
 */
#include "engine/runtime/fb-runtime-private.h"
#include "engine/store/fb-store.h"
#include "tests/engine/fb-rig.h"
#include "tests/engine/fb-timing.h"
#include "tests/scale/fb-large.h"

#define N_ROUNDS 7
#define TARGET_MS 50
#define TARGET_FRAME_MS 5

/* Each undoes the one before it, or leaves what the next round needs. */
static const struct
{
  const char *name, *command;
} edits[] = {
  { "add", "module EXTRA Gain in=G0.out" },
  { "rewire", "connect G7.out EXTRA.in" },
  { "delete", "delete EXTRA" },
  { "replace", "replace G300 Limit" },
  { "undo", "undo" },
  { "insert", "module EXTRA Gain in=G0.out\nconnect EXTRA.out G1.in" },
  { "undo", "undo" },
};

typedef enum
{
  WALL,
  CONTROL,
  FRAME,
  N_FIGURES
} Figure;

static void
execute (FbEngine *engine, const char *text)
{
  g_autoptr (GError) error = NULL;
  int line;
  g_autoptr (FbScript) script = fb_script_parse (text, -1, &line, &error);

  if (script == NULL || !fb_engine_execute (engine, script, FB_SUBMIT_NONE, &line, &error))
    g_error ("%s", error->message);
}

static void
create (const char *path, FbLargeShape shape, int n_modules)
{
  g_autofree char *text = fb_large_print (shape, n_modules);
  g_autoptr (FbRig) rig = fb_rig_new (text);
  g_autoptr (GError) error = NULL;

  if (!fb_engine_save_copy (fb_rig_get_engine (rig), path, &error))
    g_error ("%s", error->message);
}

static FbEngine *
open_project (const char *path)
{
  FbEngine *engine = fb_engine_new (NULL);
  g_autoptr (GError) error = NULL;

  fb_engine_keep_checkpoints (engine, FB_JOURNAL_BYTES);
  if (!fb_engine_open (engine, path, &error))
    g_error ("%s", error->message);
  fb_engine_keep_history (engine, path, FB_HISTORY_LIMITS);
  fb_runtime_start_thread (fb_engine_get_runtime (engine));
  return engine;
}

static void
read_frame_clock (FbCore *core, FbPace *pace, gpointer clock_ms)
{
  *(double *) clock_ms = fb_read_thread_ms ();
}

static void
read_clocks (FbEngine *engine, double *clocks_ms)
{
  fb_runtime_call (fb_engine_get_runtime (engine), read_frame_clock, &clocks_ms[FRAME]);
  clocks_ms[CONTROL] = fb_read_thread_ms ();
  clocks_ms[WALL] = (double) g_get_monotonic_time () / 1e3;
}

/* The plant is frozen, so that all of the frame thread's time is the edit's. */
static gboolean
time_edits (FbEngine *engine)
{
  double rounds[G_N_ELEMENTS (edits)][N_FIGURES][N_ROUNDS];
  gboolean is_in_time = TRUE;

  for (int round = 0; round < N_ROUNDS; round++)
    for (guint i = 0; i < G_N_ELEMENTS (edits); i++)
      {
        double before[N_FIGURES], after[N_FIGURES];

        execute (engine, "step");
        read_clocks (engine, before);
        execute (engine, edits[i].command);
        read_clocks (engine, after);
        for (int f = 0; f < N_FIGURES; f++)
          rounds[i][f][round] = after[f] - before[f];
      }

  g_print ("Medians of %d, in ms: by the clock; the control thread's time; the frame thread's\n", N_ROUNDS);
  for (guint i = 0; i < G_N_ELEMENTS (edits); i++)
    {
      double median[N_FIGURES];

      for (int f = 0; f < N_FIGURES; f++)
        median[f] = fb_large_find_median (rounds[i][f], N_ROUNDS);
      g_print ("%-8s %7.1f %7.1f %7.2f\n", edits[i].name, median[WALL], median[CONTROL], median[FRAME]);
      is_in_time &= median[WALL] < TARGET_MS && median[FRAME] < TARGET_FRAME_MS;
    }
  return is_in_time;
}

static void
count_overruns (FbEngine *engine)
{
  FbStatus before = fb_engine_get_status (engine), after;

  execute (engine, "run");
  for (guint i = 0; i < 3 * G_N_ELEMENTS (edits); i++)
    {
      g_usleep (50000);
      execute (engine, edits[i % G_N_ELEMENTS (edits)].command);
    }
  execute (engine, "freeze");
  after = fb_engine_get_status (engine);
  g_print ("In real time, %d edits in %.0f frames: %.0f overruns\n", 3 * (int) G_N_ELEMENTS (edits),
           (double) (after.time_us - before.time_us) / 1e4, (double) (after.overruns - before.overruns));
}

int
main (int argc, char **argv)
{
  int n_modules = argc > 1 ? (int) g_ascii_strtoll (argv[1], NULL, 10) : 100000;
  char *folder = fb_large_make_folder ();
  g_autofree char *path = g_build_filename (folder, "large.flyball", NULL);
  FbEngine *engine;
  FbLargeShape shape = FB_N_LARGE_SHAPES - 1;
  gboolean is_in_time;
  double began_ms;

  while (shape > 0 && (argc < 3 || !g_str_equal (argv[2], fb_large_get_name (shape))))
    shape--;
  create (path, shape, n_modules);
  began_ms = fb_read_thread_ms ();
  engine = open_project (path);
  g_print ("%d modules, %s; opened in %.0f ms\n", n_modules, fb_large_get_name (shape),
           fb_read_thread_ms () - began_ms);
  execute (engine, "advance 100ms");
  is_in_time = time_edits (engine);
  count_overruns (engine);
  fb_engine_free (engine);
  fb_large_remove_folder (folder);
  return is_in_time ? 0 : 1;
}
