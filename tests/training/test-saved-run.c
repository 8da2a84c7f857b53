/* A run that is saved and reopened: after closing, a kill, a change of the model, or damage. */
#include "engine/history/fb-archive.h"
#include "engine/training/fb-journal-private.h"
#include "tests/engine/fb-random-edit.h"
#include "tests/engine/fb-scratch.h"
#include "tests/history/fb-past-rig.h"

#include <glib/gstdio.h>
#include <signal.h>
#include <sqlite3.h>

#define PLANT                                                                                                \
  "var SP value=1 flags=operator\nmodule C PID sp=SP pv=D.out kp=0.5 ti=3\nmodule P Lag in=C.out tau=2\n"    \
  "module D Delay in=P.out time=1.5\nmodule Z Noise\nmodule I Integrator in=SP\n"                            \
  "alarm HI P.out kind=high limit=1.2\n"
#define N_MOMENTS 25

static const char *
make_project (const char *name, const char *script)
{
  g_autoptr (FbRig) maker = fb_rig_new (script);

  g_assert_true (fb_engine_save_copy (fb_rig_get_engine (maker), fb_scratch_path (name), NULL));
  return fb_scratch_path (name);
}

static FbRig *
open_bare (const char *path)
{
  FbRig *rig = fb_rig_new ("");

  g_assert_true (fb_engine_open (fb_rig_get_engine (rig), path, NULL));
  return rig;
}

static FbRig *
open_limited (const char *path, gint64 n_bytes)
{
  FbRig *rig = open_bare (path);

  fb_engine_keep_history (fb_rig_get_engine (rig), path, (FbHistoryLimits){ 100, n_bytes, 1 << 16 });
  fb_engine_collect (fb_rig_get_engine (rig));
  return rig;
}

static FbRig *
open_project (const char *path)
{
  return open_limited (path, FB_HISTORY_LIMITS.n_bytes);
}

static void
close_project (FbRig *rig)
{
  g_assert_true (fb_engine_checkpoint (fb_rig_get_engine (rig), NULL));
  fb_rig_free (rig);
}

static FbStatus
get_status (FbRig *rig)
{
  return fb_engine_get_status (fb_rig_get_engine (rig));
}

static gint64
ask_file (const char *project, const char *sql)
{
  g_autofree char *path = g_strconcat (project, "-history", NULL);
  sqlite3_stmt *row = NULL;
  gint64 number = -1;
  sqlite3 *db;

  sqlite3_open (path, &db);
  sqlite3_busy_timeout (db, 10000);
  if (sqlite3_prepare_v2 (db, sql, -1, &row, NULL) == SQLITE_OK && sqlite3_step (row) == SQLITE_ROW)
    number = sqlite3_column_int64 (row, 0);
  sqlite3_finalize (row);
  sqlite3_close (db);
  return number;
}

/* All of it but the checkpoint from which the present branch goes on. */
static char *
describe_journal (FbRig *rig)
{
  const FbJournal *journal = fb_engine_get_journal (fb_rig_get_engine (rig));
  GString *text = g_string_new (NULL);

  for (guint b = 0; b < journal->branches->len; b++)
    {
      const FbBranch *branch = g_ptr_array_index (journal->branches, b);

      g_string_append_printf (
          text, "\n%u from %u, %s, %" G_GINT64_FORMAT " to %" G_GINT64_FORMAT ", %u deeds:", branch->id,
          branch->parent, branch->origin, branch->start_us, branch->end_us, branch->deeds->len);
      for (guint i = 0; i < branch->checkpoints->len; i++)
        {
          const FbCheckpoint *checkpoint = fb_branch_get_checkpoint (branch, i);

          if (branch != journal->current || checkpoint->time_us < branch->end_us)
            g_string_append_printf (text, " %" G_GINT64_FORMAT "/%u/%u/%d", checkpoint->time_us,
                                    checkpoint->n_deeds, checkpoint->revision, checkpoint->is_needed);
        }
      for (guint i = 0; i < branch->events->len; i++)
        {
          const FbEvent *event = g_ptr_array_index (branch->events, i);

          g_string_append_printf (text, " [%d %d %" G_GINT64_FORMAT " %u %s]", event->kind, event->is_onset,
                                  event->time_us, event->item, event->text);
        }
    }
  return g_string_free (text, FALSE);
}

/* What the plant does from here, which shows its hidden state too. */
static char *
record_future (FbRig *rig)
{
  g_autofree char *record = fb_record_all (fb_rig_get_model (rig));

  fb_rig_do (rig, "disarm\n%s\nadvance 2s", record);
  fb_engine_stop_recording (fb_rig_get_engine (rig));
  return fb_rig_take_output (rig);
}

/* Leaves a snapshot of each of @moments. */
static void
play (FbRig *rig, guint32 seed, FbStatus *moments)
{
  static const char *const actions[] = {
    "write SP 3",
    "write SP 0",
    "fail P.out noise value=1 for=4s",
    "override C.out 2",
    "release",
    "ack",
    "when \"'Z.out' > 1\" write SP 2",
    "set C.ti 5",
    "set C.ti 2",
    "reset",
    "restore S0",
    "bookmark \"给水\"",
  };
  g_autoptr (GRand) rand = g_rand_new_with_seed (seed);

  for (int i = 0; i < N_MOMENTS; i++)
    {
      g_autofree char *edit = fb_random_edit (rand, fb_rig_get_model (rig));
      int kind = g_rand_int_range (rand, 0, 8);

      fb_rig_do (rig, "advance %dms\nsnapshot S%d", g_rand_int_range (rand, 1, i % 8 == 0 ? 500000 : 3000),
                 i);
      moments[i] = get_status (rig);
      if (kind == 0)
        fb_rig_do (rig, "backtrack %dus",
                   g_rand_int_range (rand, 0, (gint32) MIN (moments[i].time_us, G_MAXINT32)));
      else
        fb_rig_try (rig, kind < 3 ? edit : actions[g_rand_int_range (rand, 0, G_N_ELEMENTS (actions))], NULL);
    }
  fb_rig_do (rig, "advance 1s\nbookmark THE-END");
}

/* Each saved moment is what @twin has in its snapshot of it. */
static void
check_moments (FbRig *rig, FbRig *twin, const FbStatus *moments)
{
  for (int i = 0; i < N_MOMENTS; i++)
    {
      g_autofree char *restored = NULL, *replayed = NULL;

      fb_rig_do (twin, "restore S%d", i);
      restored = record_future (twin);
      fb_rig_do (rig, "seek %" G_GINT64_FORMAT "us branch=%u", moments[i].time_us, moments[i].branch);
      replayed = record_future (rig);
      g_assert_cmpstr (replayed, ==, restored);
    }
}

static void
test_reopen (void)
{
  for (guint32 seed = 1; seed <= (g_test_thorough () ? 200 : 6); seed++)
    {
      const char *path = make_project ("a.flyball", PLANT);
      g_autoptr (FbRig) rig = open_project (path);
      g_autofree char *before = NULL, *after = NULL;
      FbStatus moments[N_MOMENTS], last;

      g_test_message ("seed %u", seed);
      play (rig, seed, moments);
      before = describe_journal (rig);
      last = get_status (rig);
      close_project (rig);

      rig = open_project (path);
      after = describe_journal (rig);
      g_assert_cmpstr (after, ==, before);
      g_assert_cmpuint (get_status (rig).branch, ==, last.branch);
      g_assert_cmpint (get_status (rig).time_us, ==, last.time_us);
      check_moments (rig, rig, moments);
    }
}

static void
test_kill (void)
{
  g_autofree char *expected = NULL, *found = NULL, *future = NULL, *twin_future = NULL;
  g_autoptr (FbRig) rig = NULL, twin = NULL;
  FbStatus moments[N_MOMENTS];

  if (g_test_subprocess ())
    {
      rig = open_project (g_getenv ("PROJECT"));
      play (rig, 77, moments);
      while (ask_file (g_getenv ("PROJECT"),
                       "SELECT 1 FROM journal WHERE instr (data, CAST ('THE-END' AS BLOB))") != 1)
        g_usleep (20000);
      (void) raise (SIGKILL);
    }
  g_setenv ("PROJECT", make_project ("a.flyball", PLANT), TRUE);
  g_test_trap_subprocess (NULL, 0, 0);
  g_test_trap_assert_failed ();

  rig = open_project (fb_scratch_path ("a.flyball"));
  twin = open_project (make_project ("twin.flyball", PLANT));
  play (twin, 77, moments);
  expected = describe_journal (twin);
  found = describe_journal (rig);
  g_assert_cmpstr (found, ==, expected);
  g_assert_cmpuint (fb_engine_get_journal (fb_rig_get_engine (rig))->revisions->len, >, 0);
  future = record_future (rig);
  twin_future = record_future (twin);
  g_assert_cmpstr (future, ==, twin_future);
  check_moments (rig, twin, moments);
}

static void
test_snapshots_know_their_branch (void)
{
  const char *path = make_project ("a.flyball", PLANT);
  g_autoptr (FbRig) rig = open_project (path);

  /* B is taken in a branch in which nothing comes to happen. */
  fb_rig_do (rig, "advance 1s\nwrite SP 2\nadvance 1s\nsnapshot A\nadvance 1s\nrestore A\nsnapshot B\n"
                  "reset\nwrite SP 9\nadvance 5s\nrevise B name=C opening=true");
  close_project (rig);
  rig = open_project (path);
  fb_rig_do (rig, "write SP 3\nadvance 1s");
  fb_past_rig_assert (rig, "SP", "0=1 1=2 2=3");
  fb_rig_do (rig, "seek 1500ms\nstep");
  g_assert_cmpfloat_with_epsilon (fb_rig_get (rig, "I.out"), 2, 1e-9);
  close_project (rig);

  /* Without the file, no new branch passes for the one that they were taken in. */
  g_assert_cmpint (g_unlink (fb_past_rig_get_path ()), ==, 0);
  rig = open_project (path);
  fb_rig_do (rig, "reset cold\nwrite SP 7\nadvance 5s\nrestore A\nadvance 1s");
  fb_past_rig_assert (rig, "SP", "2=2");
}

static void
test_model_changed_while_closed (void)
{
  const char *path = make_project ("a.flyball", PLANT);
  g_autoptr (FbRig) rig = open_project (path);
  guint branch = get_status (rig).branch;

  fb_rig_do (rig, "advance 2s\nset I.k 3\nadvance 2s");
  close_project (rig);
  rig = open_bare (path);
  fb_rig_do (rig, "set I.k 10\ndelete Z");
  fb_rig_free (rig);

  for (int round = 0; round < 2; round++)
    {
      rig = open_project (path);
      g_assert_cmpuint (get_status (rig).branch, ==, branch);
      fb_rig_do (rig, "advance 1s\nseek 3s\nstep");
      g_assert_cmpfloat_with_epsilon (fb_rig_get (rig, "I.out"), 2 + 3, 1e-9);
      fb_rig_do (rig, "seek 4500ms\nstep");
      g_assert_cmpfloat_with_epsilon (fb_rig_get (rig, "I.out"), 2 + 6 + 5, 1e-9);
      close_project (g_steal_pointer (&rig));
    }
}

static void
test_limit (void)
{
  const char *path = make_project ("a.flyball", PLANT);
  g_autoptr (FbRig) rig = open_limited (path, 1000000);
  g_autofree char *before = NULL, *after = NULL;
  const FbJournal *journal;
  GStatBuf status;

  fb_rig_do (rig, "advance 10h");
  for (int i = 0; i < 300; i++)
    fb_rig_do (rig,
               i % 50 == 0 ? "set C.kp 0.%d\nadvance 3s\nbacktrack %ds" : "set C.kp 0.%d\nadvance 1s\n# %d",
               100 + i, 36001 + i);
  before = describe_journal (rig);
  close_project (rig);
  g_assert_cmpint (g_stat (fb_past_rig_get_path (), &status), ==, 0);
  g_assert_cmpint (status.st_size, <=, 1000000);

  rig = open_limited (path, 1000000);
  journal = fb_engine_get_journal (fb_rig_get_engine (rig));
  g_assert_cmpuint (fb_rig_get_faults (rig)->len, ==, 0);
  g_assert_cmpuint (journal->first_revision, >, 0);

  /* The checkpoint from which it goes on may have pushed the oldest out. */
  after = describe_journal (rig);
  g_assert_cmpstr (strchr (after + 1, '\n'), ==,
                   before + strlen (before) - strlen (strchr (after + 1, '\n')));
  fb_rig_assert_refused (rig, "seek 1h", "not a time");
  fb_rig_do (rig, "seek 36260s\nstep");
  g_assert_cmpfloat_with_epsilon (fb_rig_get (rig, "I.out"), 36260, 1e-6);
}

/* ---- Damage ---- */

static const char *
make_run (void)
{
  const char *path = make_project ("a.flyball", PLANT);
  FbRig *rig = open_project (path);

  fb_rig_do (rig, "advance 1s\nwrite SP 2\nadvance 1s\nset C.ti 9\nadvance 2s\nbacktrack 3s\nadvance 1s");
  close_project (rig);
  return path;
}

/* The plant is where it was closed, trends keep their past, and the new run is saved. */
static void
check_begins_anew (const char *path)
{
  g_autoptr (FbRig) rig = open_project (path);

  g_assert_cmpuint (fb_rig_get_faults (rig)->len, ==, 1);
  g_assert_nonnull (strstr (g_ptr_array_index (fb_rig_get_faults (rig), 0), "saved run was damaged"));
  fb_rig_assert_refused (rig, "seek 1s", "not a time");
  fb_rig_do (rig, "advance 2s");
  fb_past_rig_assert (rig, "SP", "0=1 1=2");
  close_project (rig);

  rig = open_project (path);
  g_assert_cmpuint (fb_rig_get_faults (rig)->len, ==, 0);
  fb_rig_do (rig, "seek 5s\nstep");
  g_assert_cmpfloat_with_epsilon (fb_rig_get (rig, "I.out"), 9, 1e-9);
}

static void
test_damaged_rows (void)
{
  static const char *const harms[] = {
    "UPDATE journal SET state = zeroblob (length (state)) WHERE state IS NOT NULL",
    "UPDATE journal SET data = 'x' WHERE key & 3 = 1",
    "UPDATE journal SET key = key + 400 WHERE key = (SELECT max (key) FROM journal)",
    "DELETE FROM journal WHERE key & 3 = 3",
    "DELETE FROM journal WHERE key = 1 << 32",
    "DELETE FROM journal WHERE key >> 32 = 0 AND key & 3 = 2",
    "DELETE FROM journal WHERE key = 0",
  };

  for (guint i = 0; i < G_N_ELEMENTS (harms); i++)
    {
      const char *path = make_run ();

      g_test_message ("%s", harms[i]);
      ask_file (path, harms[i]);
      check_begins_anew (path);
    }
}

/* Rows that have a good checksum, but that no run gives. */
static void
test_impossible_rows (void)
{
  static const struct
  {
    guint branch, row;
    FbRowKind kind;
    const char *type, *text;
  } rows[] = {
    { 1, 0, FB_ROW_HEADING, FB_HEADING_TYPE, "(2, 4000000, 0, 'its own grandchild')" },
    { 1, 0, FB_ROW_HEADING, FB_HEADING_TYPE, "(0, 5, 0, 'ends before its deeds')" },
    { 9, 1, FB_ROW_EVENT, FB_EVENT_TYPE, "(0, 0, 0, 0, '', 'of no branch', false)" },
    { 2, 99, FB_ROW_EVENT, FB_EVENT_TYPE, "(99, 0, 0, 0, '', 'of no kind', false)" },
    { 2, 99, FB_ROW_CHECKPOINT, FB_CHECKPOINT_TYPE, "(4000000, 7, true, 0)" },
    { 2, 99, FB_ROW_DEED, "s", "'no deed'" },
    { 0, 0, FB_ROW_MODEL, FB_MODEL_TYPE, "(0, 'advance 1000h')" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (rows); i++)
    {
      const char *path = make_run ();
      g_autoptr (GVariant) row =
          g_variant_parse (G_VARIANT_TYPE (rows[i].type), rows[i].text, NULL, NULL, NULL);
      g_autoptr (GArray) records = fb_records_new ();
      FbArchive *archive =
          fb_archive_open (fb_past_rig_get_path (), (int) ask_file (path, "SELECT project FROM clock"),
                           FB_HISTORY_LIMITS.n_bytes, 0);

      g_test_message ("%s", rows[i].text);
      g_array_append_vals (records,
                           &(FbRecord){ fb_row_get_key (rows[i].branch, rows[i].row, rows[i].kind),
                                        .data = g_variant_get_data_as_bytes (row) },
                           1);
      fb_archive_write_records (archive, records);
      fb_archive_free (archive);
      check_begins_anew (path);
    }
}

static void
test_saved_again_in_a_new_file (void)
{
  const char *path = make_run ();
  g_autoptr (FbRig) rig = NULL;
  g_autofree char *before = NULL, *after = NULL;

  ask_file (path, "UPDATE chunks SET summaries = 'x'");
  rig = open_project (path);
  fb_past_free (fb_past_rig_read (rig, "SP", (FbPastQuery){ FB_PAST_SAMPLES, 0, G_MAXINT64 }));
  fb_rig_do (rig, "advance 1s");
  g_assert_cmpuint (fb_rig_get_faults (rig)->len, ==, 1);
  before = describe_journal (rig);
  close_project (rig);

  rig = open_project (path);
  after = describe_journal (rig);
  g_assert_cmpstr (after, ==, before);
  fb_rig_do (rig, "seek 1500ms branch=1\nstep");
  g_assert_cmpfloat_with_epsilon (fb_rig_get (rig, "I.out"), 2, 1e-9);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/saved-run/reopen", test_reopen);
  g_test_add_func ("/saved-run/kill", test_kill);
  g_test_add_func ("/saved-run/snapshots-know-their-branch", test_snapshots_know_their_branch);
  g_test_add_func ("/saved-run/model-changed-while-closed", test_model_changed_while_closed);
  g_test_add_func ("/saved-run/limit", test_limit);
  g_test_add_func ("/saved-run/damaged-rows", test_damaged_rows);
  g_test_add_func ("/saved-run/impossible-rows", test_impossible_rows);
  g_test_add_func ("/saved-run/saved-again-in-a-new-file", test_saved_again_in_a_new_file);
  return g_test_run ();
}
