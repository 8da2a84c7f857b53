/* The timeline with no window: the engine's answers, their layout, and seeking. */
#include "tests/engine/fb-rig.h"
#include "tests/engine/fb-scratch.h"
#include "tests/widgets-lib/fb-plant-rig.h"
#include "ui/timeline/fb-seeker.h"
#include "ui/timeline/fb-strip.h"

#define S ((gint64) G_USEC_PER_SEC)

#define PLANT                                                                                                \
  "var SP value=1 unit=m flags=operator desc=\"Level set point\"\n"                                          \
  "var STOP type=bool flags=operator desc=\"Stop the pump\"\nvar AUTO type=bool flags=operator\n"            \
  "alarm HI SP kind=high limit=4 priority=3 desc=\"Level high\"\n"                                           \
  "alarm HH SP kind=high-high limit=8 priority=1 desc=\"It came: too high\"\n"

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (FbStrip, fb_strip_clear)

static GVariant *
ask (FbRig *rig, const char *kind, GVariant *request)
{
  g_autoptr (GError) error = NULL;
  GVariant *answer = fb_engine_ask (fb_rig_get_engine (rig), kind, request, &error);

  g_assert_no_error (error);
  return answer;
}

/* As the widget does: the first answer tells how long the run is, and the second has its marks. */
static void
look (FbStrip *strip, FbRig *rig)
{
  FbStatus status = fb_engine_get_status (fb_rig_get_engine (rig));

  strip->branch = status.branch;
  strip->now_us = status.time_us;
  strip->span_us = S;
  strip->width = 1000;
  for (int i = 0; i < 2; i++)
    {
      g_autoptr (GVariant) answer = ask (rig, FB_ASK_TIMELINE, fb_strip_make_request (strip));

      fb_strip_set_answer (strip, answer);
      fb_strip_fit (strip);
    }
}

static void
assert_entries (FbRig *rig, FbLane lane, int wanted, const char *expected)
{
  g_autoptr (GVariant) answer =
      ask (rig, FB_ASK_ENTRIES, g_variant_new ("(uxxi)", lane, (gint64) 0, G_MAXINT64, wanted));
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (GVariantIter) entries = NULL;
  const char *line, *detail;
  gint64 time_us;

  g_variant_get (answer, "(ua" FB_ENTRY_TYPE ")", NULL, &entries);
  while (g_variant_iter_next (entries, "(x&s&s)", &time_us, &line, &detail))
    g_string_append_printf (text, "%d %s [%s]\n", (int) (time_us / S), line, detail);
  g_assert_cmpstr (text->str, ==, expected);
}

static void
test_words (void)
{
  g_autoptr (FbRig) rig = fb_rig_new (PLANT "advance 1s\nreset cold");

  fb_rig_do (
      rig, "write SP 2\nadvance 1s\nwrite SP 9\nadvance 1s\nack HH\nshelve HI 5min\npress STOP\nadvance 1s\n"
           "lift STOP\nwrite AUTO 1\nwrite SP 3\nwrite SP 2.5\nack\nfail SP stuck\nbookmark\nadvance 1s\n"
           "bookmark \"<b>汽包</b> \\\"x\\\"\"");
  assert_entries (rig, FB_LANE_ACTIONS, -8,
                  "1 SP: 2 → 9 m [Level set point]\n2 HH acknowledged [It came: too high]\n"
                  "2 HI shelved for 5min [Level high]\n2 Stop the pump [STOP]\n3 AUTO switched on []\n"
                  "3 SP: 9 → 3 m [Level set point]\n3 SP: 3 → 2.5 m [Level set point]\n"
                  "3 All alarms acknowledged []\n");
  assert_entries (rig, FB_LANE_ACTIONS, 1, "0 SP: 1 → 2 m [Level set point]\n");
  assert_entries (rig, FB_LANE_UPSETS, 9, "3 fail SP stuck [Level set point]\n");
  assert_entries (rig, FB_LANE_BOOKMARKS, 9, "3 Bookmark []\n4 <b>汽包</b> \"x\" []\n");
  assert_entries (rig, FB_LANE_ALARMS, 9,
                  "1 HI came: Level high (9 m) []\n1 HH came: It came: too high (9 m) []\n");

  /* The old value is the branch's own, and what was undone is not listed. */
  fb_rig_do (rig, "backtrack 1s\nwrite SP 0");
  assert_entries (rig, FB_LANE_ACTIONS, -1, "1 SP: 2 → 0 m [Level set point]\n");
  assert_entries (rig, FB_LANE_ALARMS, 9, "");
}

static FbPoint
locate (const FbStrip *strip, FbLane lane, gint64 time_us)
{
  return (FbPoint){ fb_strip_get_x (strip, time_us),
                    FB_STRIP_AXIS_HEIGHT + (lane + 0.5) * FB_STRIP_LANE_HEIGHT };
}

static void
test_marks (void)
{
  g_autoptr (FbRig) rig =
      fb_rig_new (PLANT "advance 100s\nwrite SP 5\nadvance 100s\nwrite SP 0\nadvance 100s\n"
                        "write SP 5\nadvance 2s\nwrite SP 9\nadvance 298s");
  g_auto (FbStrip) strip = { 0 };
  g_autoptr (GVariant) request = NULL, later = NULL;
  FbStripMark mark;

  look (&strip, rig);
  g_assert_cmpint (strip.from_us, ==, 0);
  g_assert_true (strip.span_us > 600 * S && strip.span_us <= 750 * S);
  g_assert_cmpint (fb_strip_get_time_us (&strip, fb_strip_get_x (&strip, 123 * S) + 0.1, S / 10), ==,
                   123 * S);
  g_assert_cmpint (fb_strip_get_time_us (&strip, -50, S / 10), ==, 0);

  g_assert_true (fb_strip_find_mark (&strip, locate (&strip, FB_LANE_ALARMS, 101 * S), &mark));
  g_assert_true (mark.first_us == 100 * S && mark.count == 1 && mark.priority == 3);
  g_assert_false (fb_strip_find_mark (&strip, locate (&strip, FB_LANE_ALARMS, 200 * S), &mark));
  g_assert_true (fb_strip_find_mark (&strip, locate (&strip, FB_LANE_ACTIONS, 200 * S), &mark));
  g_assert_cmpstr (mark.label, ==, "SP: 5 → 0 m");

  /* Two that would overlap are one, of the more urgent priority, until the view is close enough. */
  g_assert_true (fb_strip_find_mark (&strip, locate (&strip, FB_LANE_ALARMS, 302 * S), &mark));
  g_assert_true (mark.first_us == 300 * S && mark.last_us == 302 * S && mark.count == 2 &&
                 mark.priority == 1);
  strip.from_us = 290 * S;
  strip.span_us = 20 * S;
  request = g_variant_ref_sink (fb_strip_make_request (&strip));
  later = ask (rig, FB_ASK_TIMELINE, request);
  fb_strip_set_answer (&strip, later);
  g_assert_true (fb_strip_find_mark (&strip, locate (&strip, FB_LANE_ALARMS, 302 * S), &mark));
  g_assert_true (mark.first_us == 302 * S && mark.count == 1);
}

static void
test_forks (void)
{
  g_autoptr (FbRig) rig =
      fb_rig_new (PLANT "advance 100s\nbacktrack 40s\nadvance 30s\nbacktrack 20s\nadvance 10s");
  g_auto (FbStrip) strip = { 0 };
  FbFork forks[FB_STRIP_MOST_FORKS], fork;
  g_autofree char *words = NULL;

  look (&strip, rig);
  g_assert_cmpint (strip.span_us, >, 100 * S);
  g_assert_cmpint (fb_strip_list_forks (&strip, forks), ==, 3);
  g_assert_true (forks[0].shared_us == 20 * S && forks[1].shared_us == -1 && forks[2].shared_us == 30 * S);
  g_assert_true (
      fb_strip_find_fork (&strip, (FbPoint){ fb_strip_get_x (&strip, 60 * S), forks[1].y }, &fork));
  words = fb_branch_info_describe (fork.branch);
  g_assert_true (g_str_has_suffix (words, ": taken over at 00:00:40, 30 s"));
  g_assert_false (
      fb_strip_find_fork (&strip, (FbPoint){ fb_strip_get_x (&strip, 60 * S), forks[2].y }, &fork));

  /* However many there are, the present one is drawn, and all are within the strip. */
  for (int i = 0; i < 10; i++)
    fb_rig_do (rig, "backtrack 10s\nadvance 5s");
  fb_rig_do (rig, "seek 50s branch=%u", forks[1].branch->id);
  look (&strip, rig);
  g_assert_cmpint (fb_strip_list_forks (&strip, forks), ==, FB_STRIP_MOST_FORKS);
  g_assert_cmpuint (forks[1].branch->id, ==, strip.branch);
  g_assert_true (forks[0].y > FB_STRIP_FORKS_TOP && forks[FB_STRIP_MOST_FORKS - 1].y < FB_STRIP_HEIGHT - 2);

  /* Another run has no fork here. */
  fb_rig_do (rig, "reset cold\nadvance 1s");
  look (&strip, rig);
  g_assert_cmpint (fb_strip_list_forks (&strip, forks), ==, 1);
}

/* Each write is followed by an alarm's coming or its end. */
static void
test_many_events (void)
{
  g_autoptr (FbRig) rig = fb_rig_new (PLANT);
  g_autoptr (GVariant) finest = NULL, entries = NULL;
  g_auto (FbStrip) strip = { 0 };
  guint counts[FB_N_LANES] = { 0 };

  for (int i = 0; i < 25000; i++)
    fb_rig_do (rig, "write SP 5\nadvance 100ms\nwrite SP 0\nadvance 100ms");
  look (&strip, rig);
  g_assert_cmpuint (g_variant_get_size (strip.answer), <, 32 << 10);
  for (FbLane lane = 0; lane < FB_N_LANES; lane++)
    {
      g_autoptr (GArray) marks = fb_strip_merge_marks (&strip, lane);

      g_assert_cmpuint (marks->len, <=, strip.width / FB_STRIP_MARK_WIDTH);
      for (guint i = 0; i < marks->len; i++)
        counts[lane] += g_array_index (marks, FbStripMark, i).count;
    }
  g_assert_cmpuint (counts[FB_LANE_ACTIONS], ==, 50000);
  g_assert_cmpuint (counts[FB_LANE_ALARMS], ==, 25000);

  /* Nor can a request make it large. */
  finest = ask (rig, FB_ASK_TIMELINE, g_variant_new ("(xxx)", (gint64) -1, 5000 * S, (gint64) 0));
  entries =
      ask (rig, FB_ASK_ENTRIES, g_variant_new ("(uxxi)", FB_LANE_ACTIONS, (gint64) 0, G_MAXINT64, G_MININT));
  g_assert_cmpuint (g_variant_get_size (finest), <, 128 << 10);
  g_assert_cmpuint (g_variant_get_size (entries), <, 64 << 10);
}

static void
count_answers (const char *refusal, gpointer counts)
{
  ((int *) counts)[refusal != NULL]++;
}

static void
test_seeker (void)
{
  g_autoptr (FbSession) session = fb_plant_open (fb_scratch_path ("plant.flyball"), PLANT "advance 200s");
  const FbStatus *status = fb_session_get_status (session);
  guint branch = status->branch;
  int counts[2] = { 0 };
  FbSeeker *seeker = fb_seeker_new (session, count_answers, counts);

  /* The first is under way, and the last takes the place of all between. */
  for (int i = 1; i <= 100; i++)
    fb_seeker_seek (seeker, branch, i * S);
  g_assert_cmpint (fb_seeker_get_time_us (seeker), ==, 100 * S);
  fb_seeker_send (seeker, "takeover");
  WAIT_UNTIL (!fb_seeker_is_busy (seeker));
  g_assert_cmpint (counts[0], ==, 3);
  g_assert_true (status->time_us == 100 * S && !status->is_replaying && status->branch != branch);

  fb_seeker_seek (seeker, branch, 300 * S);
  fb_seeker_send (seeker, "run");
  WAIT_UNTIL (!fb_seeker_is_busy (seeker));
  g_assert_true (counts[0] == 3 && counts[1] == 1 && !status->running);

  fb_seeker_seek (seeker, branch, S);
  fb_seeker_free (seeker);
  fb_close (session);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/strip/words", test_words);
  g_test_add_func ("/strip/marks", test_marks);
  g_test_add_func ("/strip/forks", test_forks);
  g_test_add_func ("/strip/many-events", test_many_events);
  g_test_add_func ("/strip/seeker", test_seeker);

  return g_test_run ();
}
