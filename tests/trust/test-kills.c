/* Kills a child that edits, merges and records, at random moments: 12 times, or with -m thorough 100 times in
 * each of ten projects. An engine with no file takes the same steps, and says what the project must then
 * hold. */
#include "engine/commands/fb-print.h"
#include "engine/exchange/fb-merge.h"
#include "tests/engine/fb-rig.h"
#include "tests/engine/fb-scratch.h"
#include "tests/trust/fb-sites.h"

#include <signal.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

/* So small that the history and the saved run are trimmed all the time. */
#define LIMITS ((FbHistoryLimits){ 100, 2000000, 1 << 16 })
#define N_MERGED 150

typedef enum
{
  MERGE,
  RETUNE,
  ADVANCE,
  SNAPSHOT,
  DELETE,
  REOPEN, /* closing commits the history, which else waits a second */
  N_STEP_KINDS
} StepKind;

/* From the child, when a step is acknowledged. */
typedef struct
{
  gint64 step;
  gint64 time_us; /* up to which it has run the plant, and then closed the history */
} Receipt;

static char *
make_part (void)
{
  GString *text = g_string_new ("var FEED value=1\n");

  for (int i = 0; i < N_MERGED; i++)
    g_string_append_printf (text, "module P%d Lag in=FEED tau=%d desc=\"Part %d of a merge\"\n", i, i + 1, i);
  return g_string_free (text, FALSE);
}

static char *
propose_merge (const FbModel *model, const char *part_path)
{
  g_autoptr (GFile) file = g_file_new_for_path (part_path);
  g_autoptr (GPtrArray) parts = g_ptr_array_new_with_free_func ((GDestroyNotify) fb_merge_part_free);
  g_autofree char *text = fb_print_lasting_model (model);
  g_autoptr (FbModel) copy = fb_model_new_from_text (text, NULL);
  g_autoptr (FbProposal) proposal = NULL;

  g_ptr_array_add (parts, fb_merge_part_load (file, NULL));
  proposal = fb_merge_propose (copy, "plant", parts, NULL);
  g_assert_cmpuint (proposal->counts[FB_FINDING_NEW], >=, N_MERGED);
  return g_steal_pointer (&proposal->commands);
}

static char *
make_step (gint64 step, const FbModel *model, const char *part_path)
{
  switch (step % N_STEP_KINDS)
    {
    case MERGE:
      return propose_merge (model, part_path);
    case RETUNE:
      return g_strdup_printf ("set P0.k %d\nedit FEED desc=%d\nset P99.k %d", (int) step, (int) step,
                              (int) step);
    case ADVANCE:
      return g_strdup ("advance 30s");
    case SNAPSHOT:
      return g_strdup_printf ("snapshot S desc=%d", (int) step);
    case DELETE:
      return g_strdup ("delete part");
    default:
      return g_strdup ("");
    }
}

/* It ends only by a signal, which is SIGPIPE if the parent is gone. */
static void
work (const char *path, const char *part_path, gint64 step)
{
  FbSession *session = fb_open_within (path, LIMITS);
  Receipt receipt = { step - 1 };

  for (gint64 advanced_us = 0;; step++)
    {
      g_autofree char *text = NULL;

      g_assert_cmpint (write (STDOUT_FILENO, &receipt, sizeof receipt), ==, sizeof receipt);
      text = make_step (step, fb_session_get_model (session), part_path);
      fb_submit (session, text);
      receipt.step = step;
      if (step % N_STEP_KINDS == ADVANCE)
        advanced_us = fb_session_get_status (session)->time_us;
      if (step % N_STEP_KINDS != REOPEN)
        continue;
      receipt.time_us = advanced_us;
      fb_close (session);
      g_object_unref (session);
      session = fb_open_within (path, LIMITS);
    }
}

/* Returns the last receipt, and how long the child took for each kind of step once. With a @delay_us below 0
 * it is killed just then. */
static Receipt
run_and_kill (const char *path, const char *part_path, gint64 step, gint64 delay_us, gint64 *round_us)
{
  g_autofree char *program = g_file_read_link ("/proc/self/exe", NULL);
  g_autofree char *first = g_strdup_printf ("%d", (int) step);
  const char *words[] = { program, "--child", path, part_path, first, NULL };
  Receipt receipt, last;
  int fd, status;
  GPid child;

  g_assert_true (g_spawn_async_with_pipes (NULL, (char **) words, NULL, G_SPAWN_DO_NOT_REAP_CHILD, NULL, NULL,
                                           &child, NULL, &fd, NULL, NULL));
  g_assert_cmpint (read (fd, &last, sizeof last), ==, sizeof last);
  if (delay_us >= 0)
    g_usleep ((gulong) delay_us); /* picks the moment; waits for nothing */
  else
    {
      *round_us = -g_get_monotonic_time ();
      for (int i = 0; i < N_STEP_KINDS; i++)
        g_assert_cmpint (read (fd, &last, sizeof last), ==, sizeof last);
      *round_us += g_get_monotonic_time ();
    }
  kill (child, SIGKILL);
  while (read (fd, &receipt, sizeof receipt) == sizeof receipt)
    last = receipt;
  close (fd);
  waitpid (child, &status, 0);
  g_assert_true (WIFSIGNALED (status) && WTERMSIG (status) == SIGKILL);
  return last;
}

static char *
describe (const FbModel *model, const GPtrArray *snapshots)
{
  g_autofree char *text = fb_print_model (model);

  return g_strconcat (text, snapshots->len > 0 ? ((const FbSnapshot *) snapshots->pdata[0])->desc : "", NULL);
}

static char *
describe_rig (FbRig *rig)
{
  return describe (fb_rig_get_model (rig), fb_engine_get_snapshots (fb_rig_get_engine (rig)));
}

static void
follow (FbRig *twin, gint64 step, const char *part_path)
{
  g_autofree char *text = make_step (step, fb_rig_get_model (twin), part_path);

  if (step % N_STEP_KINDS != ADVANCE)
    fb_rig_do (twin, "%s", text);
}

static void
test_kills (void)
{
  static const char plant[] = "var FEED value=1\n" COUNTER;
  const char *path = fb_scratch_path ("a.flyball"), *history = fb_scratch_path ("a.flyball-history");
  const char *journals[] = { fb_scratch_path ("a.flyball-journal"),
                             fb_scratch_path ("a.flyball-history-journal") };
  g_autofree char *part = make_part ();
  const char *part_path = fb_scratch_write ("part.fbs", part);
  g_autoptr (FbRig) twin = fb_rig_new (plant);
  int n_kills = g_test_thorough () ? 100 : 12, n_in[N_STEP_KINDS] = { 0 }, n_writing[2] = { 0 }, n_ahead = 0;
  gint64 step = 0, round_us = 0, closed_us = 0;

  fb_make_project (path, plant);
  for (int i = 0; i < n_kills; i++)
    {
      gint64 delay_us = i % 50 == 0 ? -1 : (gint64) (g_test_rand_double () * 1.5 * (double) round_us);
      Receipt last = run_and_kill (path, part_path, step, delay_us, &round_us);
      g_autofree char *stored = NULL, *expected = NULL;
      g_autoptr (FbSession) session = NULL;

      n_in[(last.step + 1) % N_STEP_KINDS]++;
      for (int j = 0; j < 2; j++)
        n_writing[j] += g_file_test (journals[j], G_FILE_TEST_EXISTS);
      session = fb_open_within (path, LIMITS);
      stored = describe (fb_session_get_model (session), fb_session_get_snapshots (session));

      /* The step that was under way is whole or absent. */
      while (step <= last.step)
        follow (twin, step++, part_path);
      expected = describe_rig (twin);
      if (!g_str_equal (stored, expected))
        {
          follow (twin, step++, part_path);
          g_free (expected);
          expected = describe_rig (twin);
          n_ahead++;
        }
      g_assert_cmpstr (stored, ==, expected);

      closed_us = MAX (closed_us, last.time_us);
      g_assert_cmpint (fb_session_get_status (session)->time_us, >=, closed_us);
      g_assert_cmpuint (fb_check_counter (session, MAX (closed_us - G_USEC_PER_SEC, 0)), >=,
                        closed_us > 0 ? 10 : 0);
      fb_submit (session, "");
      g_assert_cmpuint (fb_count_events (session, "anew"), ==, 0);
      fb_close (session);
      fb_assert_sound (path);
      fb_assert_sound (history);
    }
  g_test_message ("%d kills in %d steps: %d in merges, %d in other edits, %d in snapshots, %d in runs, %d in "
                  "closing and opening",
                  n_kills, (int) step, n_in[MERGE], n_in[RETUNE] + n_in[DELETE], n_in[SNAPSHOT],
                  n_in[ADVANCE], n_in[REOPEN]);
  g_test_message (
      "%d cut a write of the project short, and %d one of the history; %d came between a write and "
      "its receipt",
      n_writing[0], n_writing[1], n_ahead);
}

int
main (int argc, char **argv)
{
  if (argc == 5 && g_str_equal (argv[1], "--child"))
    work (argv[2], argv[3], g_ascii_strtoll (argv[4], NULL, 10));
  g_test_init (&argc, &argv, NULL);

  /* In one project, the names of so many deleted variables would fill so small a history. */
  for (int i = 1; i <= (g_test_thorough () ? 10 : 1); i++)
    {
      g_autofree char *name = g_strdup_printf ("/kills/nothing-is-lost-%d", i);

      g_test_add_func (name, test_kills);
    }
  return g_test_run ();
}
