/* Two busy modules, through snapshots, backtracks, edits and studies. */
#include "engine/runtime/fb-state-text.h"
#include "engine/study/fb-ahead.h"
#include "engine/study/fb-steady.h"
#include "engine/study/fb-why-study.h"
#include "engine/training/fb-why.h"
#include "tests/kernel/fb-puppet.h"
#include "tests/plants/fb-allocations.h"

#define N_WORKERS 8
#define PLANT                                                                                                \
  "var U value=1 flags=operator\nmodule G Gain in=U\nmodule L Lag in=G.out\n"                                \
  "module P Puppet in=L.out room=100\nmodule Q Puppet in=P.a role=1 room=100 step=300ms\n"

typedef struct
{
  double digest, n_events;
  FbProcessHandle workers[N_WORKERS];
} Memory;

static double
draw (FbProcessTurn *turn)
{
  return (double) (fb_sim_stream_draw (turn) >> 11) * 0x1p-53;
}

/* Any change of order, time or value shows in the digest. */
static void
digest (FbProcessTurn *turn)
{
  Memory *memory = (Memory *) fb_memory (turn->call);

  memory->digest = sin (3 * memory->digest + turn->payload.at[0] + turn->code + fb_time_s (turn->call) +
                        turn->event.place + fb_get (turn->call, FB_PUPPET_IN));
  memory->n_events++;
}

/* Times are whole hundredths, so there are many ties. */
static int64_t
pick_time (FbProcessTurn *turn)
{
  return fb_sim_time_after (turn, floor (30 * draw (turn)) / 100);
}

static void
run_worker (FbProcessTurn *turn)
{
  FbEventHandle *time_out = turn->state;

  digest (turn);
  if (fb_ev_event_is_pending (turn, *time_out))
    fb_ev_event_cancel (turn, *time_out);
  *time_out = fb_ev_self_schedule (turn, pick_time (turn), 1, turn->shared);
}

static void
run_root (FbProcessTurn *turn)
{
  FbProcessHandle *worker = &((Memory *) fb_memory (turn->call))->workers[(int) (N_WORKERS * draw (turn))];
  gboolean is_first = fb_puppet_get_role (turn) == 0;

  digest (turn);
  if (turn->code == 1)
    return;
  if (fb_pro_process_exists (turn, *worker) && draw (turn) < 0.5)
    fb_pro_process_destroy (turn, *worker, draw (turn) < 0.5 ? FB_KEEP_EVENTS : FB_DROP_EVENTS);
  if (!fb_pro_process_exists (turn, *worker))
    *worker = fb_pro_child_create (turn, 1, &(FbPayload){ { draw (turn) } });
  fb_pro_process_invoke (turn, *worker, NULL);
  fb_ev_remote_schedule (turn, fb_ima_object_find (turn, is_first ? "Q" : "P"), pick_time (turn), 2, NULL);
  if (is_first)
    fb_ima_attr_set (turn, (FbObjectHandle){ 0 }, "G.k", FB_REAL, draw (turn));
  fb_sim_log_write (turn, FB_LOG_NOTE, "%g at %d", draw (turn), turn->code);
}

static FbRig *
make_rig (const char *script)
{
  static const FbProcessModel models[] = {
    { "root", run_root },
    { "worker", run_worker, digest, sizeof (FbEventHandle), sizeof (FbPayload) },
  };

  return fb_puppet_rig_new ((FbProcessSpec){ models, 2, .max_children = N_WORKERS, .max_sets = 1 }, script);
}

static FbRuntime *
get_runtime (FbRig *rig)
{
  return fb_engine_get_runtime (fb_rig_get_engine (rig));
}

/* Runs @commands, and spells out every bit of the state. Returns: (transfer full). */
static char *
spell_after (FbRig *rig, const char *commands)
{
  g_autoptr (FbState) state = NULL;
  GString *text = g_string_new (NULL);

  fb_rig_do (rig, "%s", commands);
  state = fb_runtime_snapshot (get_runtime (rig));
  fb_state_print (state, fb_rig_get_model (rig), text);
  return g_string_free (text, FALSE);
}

static void
assert_leads_to (FbRig *rig, const char *commands, const char *expected)
{
  g_autofree char *found = spell_after (rig, commands);

  g_assert_cmpstr (found, ==, expected);
}

static void
test_backtrack (void)
{
  g_autoptr (FbRig) rig = make_rig (PLANT);
  g_autofree char *middle = NULL, *end = NULL;

  fb_engine_keep_checkpoints (fb_rig_get_engine (rig), 1 << 24);
  middle = spell_after (rig, "advance 5s\nwrite U 2\nadvance 5s\nmodule X Gain in=U\nadvance 10050ms");
  end = spell_after (rig, "advance 20s");
  g_assert_cmpfloat (fb_rig_get (rig, "P.b"), >, 1000);
  g_assert_cmpstr (middle, !=, end);
  assert_leads_to (rig, "backtrack 20050ms", middle);
  assert_leads_to (rig, "advance 20s", end);
  g_assert_cmpuint (fb_rig_get_faults (rig)->len, ==, 0);
}

static void
test_edits (void)
{
  g_autoptr (FbRig) plain = make_rig (PLANT "advance 20s");
  g_autoptr (FbRig) edited = make_rig (PLANT);

  for (int i = 0; i < 20; i++)
    fb_rig_do (edited, "advance 330ms\nset P.room %d\nadvance 670ms\nmodule X%d Gain in=P.a", 101 + i, i);
  g_assert_cmpfloat (fb_rig_get (edited, "Q.a"), ==, fb_rig_get (plain, "Q.a"));
  g_assert_cmpfloat (fb_rig_get (edited, "L.out"), ==, fb_rig_get (plain, "L.out"));
}

static void
test_snapshots (void)
{
  g_autoptr (FbRig) rig = make_rig (PLANT "advance 10050ms\nsnapshot S");
  g_autoptr (FbState) state = fb_runtime_snapshot (get_runtime (rig));
  g_autoptr (GBytes) bytes = fb_state_encode (state);
  g_autoptr (FbState) decoded = fb_state_decode (bytes, NULL);
  g_autofree char *script = fb_engine_print (fb_rig_get_engine (rig));
  g_autofree char *end = spell_after (rig, "advance 10s");
  g_autoptr (FbRig) from_text = make_rig (script);
  g_autoptr (FbRig) from_bytes = make_rig (PLANT);

  assert_leads_to (rig, "restore S\nadvance 10s", end);
  assert_leads_to (from_text, "restore S\nadvance 10s", end);
  fb_runtime_restore (get_runtime (from_bytes), decoded);
  assert_leads_to (from_bytes, "advance 10s", end);
}

static void
test_reload (void)
{
  g_autoptr (FbRig) rig = make_rig (PLANT "advance 10050ms\nsnapshot S");
  g_autofree char *end = spell_after (rig, "advance 10s");
  FbKernel old = fb_model_find (fb_rig_get_model (rig), "P")->module.shape->algorithm->output;

  fb_rig_do (rig, "restore S\nadvance 5s");
  fb_puppet_load ();
  assert_leads_to (rig, "advance 5s", end);
  g_assert_true (fb_model_find (fb_rig_get_model (rig), "P")->module.shape->algorithm->output != old);
}

/* Each word of an arena in turn gets a value that it should never have. */
static void
test_damage (void)
{
  static const double wrongs[] = { 0, 1, -1, 0.5, 9, 1e15, 1e300, NAN };
  g_autoptr (FbRig) rig = make_rig (PLANT "set P.room 24\nadvance 10s");
  g_autoptr (FbState) live = fb_runtime_snapshot (get_runtime (rig));
  g_autoptr (GBytes) bytes = fb_state_encode (live);
  g_autoptr (FbState) state = fb_state_decode (bytes, NULL);
  FbPlace place = fb_state_find (state, fb_model_find (fb_rig_get_model (rig), "P")->id);
  double *memory = place.block->memories[place.lane];

  for (size_t i = 0; i < place.block->memory_sizes[place.lane]; i++)
    for (int w = 0; w < FB_COUNT (wrongs); w++)
      {
        double right = memory[i];

        memory[i] = wrongs[w];
        fb_runtime_restore (get_runtime (rig), state);
        memory[i] = right;
        while (!fb_runtime_advance (get_runtime (rig), 10700000))
          fb_engine_collect (fb_rig_get_engine (rig));
      }
  g_assert_cmpuint (fb_puppet_count_faults (rig, "of P are damaged"), >, 100);

  fb_rig_do (rig, "saved H time=1h\nstate P Puppet a=1 .memory=3*90\nstate Q Puppet\nrestore H\nadvance 1s");
  g_assert_cmpfloat (fb_rig_get (rig, "Q.b"), >, 0);
}

static GVariant *
study (FbRig *rig, const char *kind, GVariant *request)
{
  g_autoptr (FbStudy) made = fb_engine_make_study (fb_rig_get_engine (rig), kind, request);
  g_autoptr (GError) error = NULL;
  GVariant *answer = fb_study_run (made, NULL, NULL, NULL, &error);

  g_assert_no_error (error);
  return answer;
}

static void
test_ahead (void)
{
  g_autoptr (FbRig) rig =
      make_rig (PLANT "module A Arrivals\nmodule F Failure uptime=\"exponential 5\" repair=\"uniform 0 2\"\n"
                      "module LINE Queue in1=A.out speed=F.up\nadvance 10050ms");
  const char *tags[] = { "P.a", "L.out", "LINE.mean_length", NULL };
  g_autofree char *before = spell_after (rig, "");
  g_autoptr (GVariant) answer =
      study (rig, FB_STUDY_AHEAD, fb_ahead_request_encode (&(FbAheadRequest){ 30000000, tags }));
  g_autoptr (FbAheadResult) result = fb_ahead_result_decode (answer);

  assert_leads_to (rig, "snapshot S", before);
  for (int i = 0; tags[i] != NULL; i++)
    {
      const GArray *samples = result->untouched->samples->pdata[i];
      FbTimedValue last = g_array_index (samples, FbTimedValue, samples->len - 1);

      g_assert_cmpint (last.time_us, >, 39000000);
      g_assert_cmpfloat (last.value, !=, 0);
      fb_rig_do (rig, "restore S\nadvance %.6fs", (double) (last.time_us + 1 - result->from_us) / 1e6);
      g_assert_cmpfloat (fb_rig_get (rig, tags[i]), ==, last.value);
    }
}

static void
test_steady (void)
{
  g_autoptr (FbRig) rig = make_rig (PLANT "advance 10s");
  g_autoptr (GVariant) answer =
      study (rig, FB_STUDY_STEADY, fb_steady_request_encode (&(FbSteadyRequest){ 0 }));
  g_autoptr (FbSteadyResult) result = fb_steady_result_decode (answer);
  g_autofree char *text = fb_steady_result_print (result, "S", "", FALSE);
  double k = fb_rig_get (rig, "G.k"), n_events = fb_rig_get (rig, "P.b");

  g_assert_true (result->is_steady);
  g_assert_cmpstrv (result->held, ((const char *[]){ "P", "Q", NULL }));
  fb_rig_do (rig, "%srestore S", text);
  g_assert_cmpfloat_with_epsilon (fb_rig_get (rig, "L.out"), k, 1e-5);
  fb_rig_do (rig, "advance 1s");
  g_assert_cmpfloat (fb_rig_get (rig, "P.b"), >, n_events);
}

/* It says that it cannot tell, and does not blame an old edit for what a process has set. */
static void
test_why (void)
{
  g_autoptr (FbRig) rig = make_rig (PLANT "advance 1s\nset G.k 3\nadvance 10s");
  g_autoptr (GVariant) of_output = study (rig, FB_STUDY_WHY, g_variant_new_string ("P.on"));
  g_autoptr (GVariant) of_set = study (rig, FB_STUDY_WHY, g_variant_new_string ("G.k"));
  g_autoptr (FbWhy) output = fb_why_decode (of_output);
  g_autoptr (FbWhy) set = fb_why_decode (of_set);

  g_assert_cmpint (g_array_index (output->links, FbWhyLink, output->links->len - 1).kind, ==, FB_WHY_UNKNOWN);
  g_assert_cmpfloat (g_array_index (set->links, FbWhyLink, 0).after, ==, fb_rig_get (rig, "G.k"));
  for (guint i = 0; i < set->links->len; i++)
    g_assert_cmpint (g_array_index (set->links, FbWhyLink, i).kind, !=, FB_WHY_EDIT);
}

static void
test_allocation (void)
{
  g_autoptr (FbRig) rig = make_rig (PLANT);

  fb_assert_frames_allocate_nothing (rig, "reset", 1000);
  g_assert_cmpfloat (fb_rig_get (rig, "P.b"), >, 1000);
  fb_assert_frames_allocate_nothing (rig, "rename G H\nrename Q R", 100);
}

int
main (int argc, char **argv)
{
  fb_puppet_init (&argc, &argv);
  g_test_add_func ("/saved/backtrack", test_backtrack);
  g_test_add_func ("/saved/edits", test_edits);
  g_test_add_func ("/saved/snapshots", test_snapshots);
  g_test_add_func ("/saved/reload", test_reload);
  g_test_add_func ("/saved/damage", test_damage);
  g_test_add_func ("/saved/ahead", test_ahead);
  g_test_add_func ("/saved/steady", test_steady);
  g_test_add_func ("/saved/why", test_why);
  g_test_add_func ("/saved/allocation", FB_CAN_COUNT_ALLOCATIONS ? test_allocation : fb_skip_allocations);
  return g_test_run ();
}
