/* A class under way: who is at which plant, the overview, and the instructor's commands. */
#include "engine/session/fb-ask-lesson.h"
#include "engine/session/fb-ask-users.h"
#include "tests/classes/fb-class-station.h"
#include "tests/engine/fb-scratch.h"
#include "tests/training/fb-leaking-tank.h"

#define TWO_CREWS "('L', [('Crew A', ['ann', 'bob']), ('\"B\" <&>', ['cy'])])"

static Station *
join (FbSite *site, const char *name, FbUserRole role)
{
  return station_new (site, name, role, FB_VISIT_STATION);
}

static void
assert_names (char **names, const char *expected)
{
  g_autofree char *joined = g_strjoinv (",", names);

  g_assert_cmpstr (joined, ==, expected);
}

static void
test_seating (void)
{
  g_autoptr (FbSite) site = make_site (fb_scratch_path ("Tank.flyball"), LESSON);
  g_autoptr (Station) teacher = join (site, "tess", FB_INSTRUCTOR);
  g_autoptr (Station) ann = join (site, "Ann", FB_OPERATOR), other = join (site, "otto", FB_OPERATOR);
  g_autoptr (Station) bob = NULL, cy = NULL, script = NULL;
  g_autoptr (FbClassOverview) before = station_survey (teacher), during = NULL, after = NULL;
  guint64 own_plant = ann->welcome->seen.plant;

  g_assert_cmpint (before->phase, ==, FB_CLASS_NONE);
  station_ask (teacher, FB_ASK_CLASS_START, TWO_CREWS);
  WAIT_UNTIL (ann->n_welcomes == 2);
  bob = join (site, "bob", FB_OPERATOR);
  cy = join (site, "cy", FB_OPERATOR);
  g_assert_cmpstr (ann->welcome->title, ==, "Tank — Crew A");
  g_assert_cmpstr (cy->welcome->title, ==, "Tank — \"B\" <&>");
  g_assert_cmpuint (bob->welcome->seen.plant, ==, ann->welcome->seen.plant);
  g_assert_null (strstr (ann->welcome->text, "Hole"));

  /* A command that was made for the plant before is not carried out. */
  assert_refused (
      station_await (ann, station_send (ann, (FbRequest){ FB_REQUEST_SUBMIT, .text = g_strdup ("write IN 1"),
                                                          .seen = { own_plant } })),
      FB_ERROR_OVERTAKEN, "another plant");

  /* Only the second crew makes up for the leak, by a script. */
  script = station_new (site, "cy", FB_OPERATOR, FB_VISIT_BRIEF);
  station_give (teacher, FB_CLASS_ALL, "advance 10s");
  station_do (script, "write IN 0.0625");
  station_give (teacher, FB_CLASS_ALL, "advance 10s");
  during = station_survey (teacher);
  g_assert_cmpstr (during->lesson, ==, "L");
  g_assert_cmpuint (during->here, ==, 0);
  g_assert_cmpuint (during->plants->len, ==, 2);
  assert_names (get_plant (during, 1)->users, "ann,bob");
  assert_names (get_plant (during, 1)->present, "Ann,bob");
  assert_names (get_plant (during, 2)->present, "cy");
  g_assert_cmpuint (get_plant (during, 1)->n_alarms, ==, 1);
  g_assert_cmpuint (get_plant (during, 2)->n_alarms, ==, 0);

  station_ask (teacher, FB_ASK_CLASS_END, "()");
  WAIT_UNTIL (ann->n_welcomes == 3 && bob->n_welcomes == 2);
  g_assert_cmpstr (ann->welcome->title, ==, "Tank");
  g_assert_cmpuint (bob->welcome->seen.plant, ==, own_plant);
  g_assert_cmpint (bob->welcome->status.time_us, ==, 0);
  g_assert_cmpuint (other->n_welcomes, ==, 1);
  after = station_survey (teacher);
  g_assert_cmpint (after->phase, ==, FB_CLASS_NONE);
  g_assert_cmpuint (after->plants->len, ==, 0);
}

static void
test_overview (void)
{
  g_autoptr (FbSite) site = make_site (
      fb_scratch_path ("Tank.flyball"), LESSON
      "\nalarm Empty LT-1 kind=low-low limit=0.45 priority=1 desc=\"Nearly dry\"\nedit LAL priority=3");
  g_autoptr (Station) teacher = join (site, "tess", FB_INSTRUCTOR);
  g_autoptr (FbClassOverview) overview = NULL;
  const FbClassPlant *plant;

  station_ask (teacher, FB_ASK_CLASS_START, TWO_CREWS);
  station_give (teacher, 1, "advance 17s\nack LAL\nadvance 5s\nfail B stuck");
  station_give (teacher, 2, "speed 0.1\nrun");
  overview = station_survey (teacher);

  /* The level has been below 0.75 for 7 s at 22 s, and is 0.25. */
  plant = get_plant (overview, 1);
  g_assert_cmpstr (plant->crew, ==, "Crew A");
  g_assert_false (plant->running);
  g_assert_cmpint (plant->time_us, ==, 22000000);
  g_assert_cmpuint (plant->n_alarms, ==, 2);
  g_assert_cmpuint (plant->n_unacknowledged, ==, 1);
  g_assert_cmpmem (plant->n_by_priority, sizeof plant->n_by_priority, ((guint[]){ 1, 0, 1, 0 }),
                   4 * sizeof (guint));
  g_assert_cmpint (plant->worst_priority, ==, 1);
  g_assert_cmpstr (plant->worst_alarm, ==, "Nearly dry");
  g_assert_cmpstr (plant->malfunctions[0], ==, "Hole");
  g_assert_cmpstr (plant->score->trainee, ==, "Crew A");
  g_assert_cmpfloat (plant->score->percent, ==, 20);
  g_assert_cmpuint (fb_class_plant_count_objectives (plant, FB_VERDICT_MET), ==, 1);

  plant = get_plant (overview, 2);
  g_assert_true (plant->running);
  g_assert_cmpfloat (plant->speed, ==, 0.1);
  g_assert_cmpint (plant->worst_priority, ==, 0);
  assert_names (plant->malfunctions, "");
  g_assert_cmpuint (fb_class_plant_count_objectives (plant, FB_VERDICT_PENDING), ==, 4);

  /* It follows a running plant unasked, here until the tank is dry. */
  station_give (teacher, 1, "advance 1s");
  station_give (teacher, 2, "speed 100");
  while (!get_plant (overview, 2)->score->is_over)
    {
      g_usleep (10000);
      fb_class_overview_free (overview);
      overview = station_survey (teacher);
    }
  g_assert_cmpint (get_plant (overview, 2)->score->end_us / G_USEC_PER_SEC, <=, 27);
  assert_names (get_plant (overview, 1)->malfunctions, "Hole,B");
}

/* With one server the line grows by one a second. With two it does not. */
static void
test_own_events (void)
{
  g_autoptr (FbSite) site = make_site (fb_scratch_path ("Tank.flyball"),
                                       LESSON "\nmodule CARS Arrivals interval=\"constant 0.5\"\n"
                                              "module LINE Queue in1=CARS.out service=\"constant 1\"\n"
                                              "alarm Jam LINE.length kind=high limit=5");
  g_autoptr (Station) teacher = join (site, "tess", FB_INSTRUCTOR);
  g_autoptr (FbClassOverview) overview = NULL;

  station_ask (teacher, FB_ASK_CLASS_START, TWO_CREWS);
  station_give (teacher, 2, "override LINE.servers 2");
  station_give (teacher, FB_CLASS_ALL, "advance 9s");
  overview = station_survey (teacher);
  g_assert_cmpuint (get_plant (overview, 1)->n_alarms, ==, 1);
  g_assert_cmpuint (get_plant (overview, 2)->n_alarms, ==, 0);
}

static void
test_refusals_name_the_plant (void)
{
  g_autoptr (FbSite) site = make_site (fb_scratch_path ("Tank.flyball"), LESSON);
  g_autoptr (Station) teacher = join (site, "tess", FB_INSTRUCTOR);
  g_autoptr (FbClassOverview) overview = NULL;
  const char *crew, *reason;
  GVariant *refusals;
  guint number;

  station_ask (teacher, FB_ASK_CLASS_START, TWO_CREWS);
  station_give (teacher, 2, "stop");
  refusals = station_ask (teacher, FB_ASK_CLASS_GIVE, "(@u 0, 'stop')");
  g_assert_cmpuint (g_variant_n_children (refusals), ==, 1);
  g_variant_get_child (refusals, 0, "(u&s&s)", &number, &crew, &reason);
  g_assert_cmpuint (number, ==, 2);
  g_assert_cmpstr (crew, ==, "\"B\" <&>");
  g_assert_nonnull (strstr (reason, "No lesson is under way"));
  overview = station_survey (teacher);
  g_assert_true (get_plant (overview, 1)->score->is_over);
  assert_refused (station_try_ask (teacher, FB_ASK_CLASS_GIVE, "(@u 3, 'run')"), FB_ERROR_REFUSED,
                  "no plant 3");
}

static void
test_looking (void)
{
  g_autoptr (FbSite) site = make_site (fb_scratch_path ("Tank.flyball"), LESSON);
  g_autoptr (Station) eve = join (site, "eve", FB_ENGINEER);
  g_autoptr (FbClassOverview) overview = NULL;
  GVariant *refusals;

  assert_refused (station_try_ask (eve, FB_ASK_CLASS_LOOK, "(@u 1,)"), FB_ERROR_REFUSED, "No class");
  station_ask (eve, FB_ASK_ADD_USER, "('ann', @u 1, @as [])");
  station_ask (eve, FB_ASK_CLASS_START, TWO_CREWS);
  station_give (eve, 2, "advance 7s");
  station_ask (eve, FB_ASK_CLASS_LOOK, "(@u 2,)");
  g_assert_cmpint (eve->welcome->status.time_us, ==, 7000000);
  g_assert_cmpint (eve->welcome->user->role, ==, FB_INSTRUCTOR);
  overview = station_survey (eve);
  g_assert_cmpuint (overview->here, ==, 2);
  assert_names (get_plant (overview, 2)->present, "eve");

  g_assert_cmpuint (g_variant_n_children (station_ask (eve, FB_ASK_USERS, "()")), ==, 1);
  station_do (eve, "advance 5s\nbacktrack 9s\nsnapshot Here");
  assert_refused (station_try (eve, "var X"), FB_ERROR_FORBIDDEN, "cannot be edited");
  assert_refused (station_try (eve, "edit L pass=1"), FB_ERROR_FORBIDDEN, "cannot be edited");
  refusals = station_ask (eve, FB_ASK_CLASS_GIVE, "(@u 0, 'at 20s set LEAK 1')");
  g_assert_cmpuint (g_variant_n_children (refusals), ==, 2);
  assert_refused (station_try_ask (eve, FB_ASK_CLASS_LOOK, "(@u 3,)"), FB_ERROR_REFUSED, "no plant 3");

  station_ask (eve, FB_ASK_CLASS_LOOK, "(@u 2,)");
  g_assert_cmpuint (eve->n_welcomes, ==, 2);
  station_ask (eve, FB_ASK_CLASS_LOOK, "(@u 0,)");
  g_assert_cmpint (eve->welcome->user->role, ==, FB_ENGINEER);
  station_do (eve, "var X");
}

static void
test_moving_answers_all (void)
{
  g_autoptr (FbSite) site = make_site (fb_scratch_path ("Tank.flyball"), LESSON);
  g_autoptr (Station) teacher = join (site, "tess", FB_INSTRUCTOR);
  guint look, behind, last, endless;

  station_ask (teacher, FB_ASK_CLASS_START, TWO_CREWS);
  station_send (teacher, (FbRequest){ FB_REQUEST_SUBMIT, .text = g_strdup ("advance 200000h") });
  behind = station_send (teacher, (FbRequest){ FB_REQUEST_SUBMIT, .text = g_strdup ("write IN 1") });
  WAIT_UNTIL (teacher->state != NULL && teacher->state->status.target_us > 0);
  look = station_send (teacher, (FbRequest){ FB_REQUEST_QUESTION, .text = g_strdup (FB_ASK_CLASS_LOOK),
                                             .variant = g_variant_ref_sink (g_variant_new ("(u)", 1)) });
  last = station_send (teacher, (FbRequest){ FB_REQUEST_SUBMIT, .text = g_strdup ("advance 3s") });

  WAIT_UNTIL (teacher->n_welcomes == 2);
  g_assert_cmpuint (g_hash_table_size (teacher->answers), >=, 3);
  assert_refused (station_await (teacher, behind), FB_ERROR_OFFLINE, "nothing was done");
  g_assert_null (station_await (teacher, look)->error);
  g_assert_null (station_await (teacher, last)->error);
  g_assert_cmpint (teacher->state->status.time_us, ==, 3000000);
  g_assert_cmpuint (fb_visit_count_waiting (teacher->visit), ==, 0);

  /* Nor does a command that would run for long hold up the end. */
  endless = station_send (teacher, (FbRequest){ FB_REQUEST_QUESTION, .text = g_strdup (FB_ASK_CLASS_GIVE),
                                                .variant = g_variant_ref_sink (
                                                    g_variant_new ("(us)", 0, "stop\nadvance 200000h")) });
  station_ask (teacher, FB_ASK_CLASS_END, "()");
  g_assert_false (g_hash_table_contains (teacher->owed, GUINT_TO_POINTER (endless)));
}

static void
test_bad_requests (void)
{
  static const char *const starts[][2] = {
    { "('L', @a(sas) [])", "from 1 to 50" },
    { "('Nope', [('A', ['ann'])])", "Nope" },
    { "('LAL', [('A', ['ann'])])", "not a lesson" },
    { "('L\\nrun', [('A', ['ann'])])", "run" },
    { "('L', [(' ', ['ann'])])", "no name" },
    { "('L', [('A\\nB', ['ann'])])", "control character" },
    { "('L', [('A', ['ann']), ('a', ['bob'])])", "Two crews" },
    { "('L', [('A', ['ann']), ('B', ['ANN'])])", "one crew" },
    { "('L',)", "does not know" },
  };
  g_autoptr (FbSite) site = make_site (fb_scratch_path ("Tank.flyball"), LESSON);
  g_autoptr (Station) teacher = join (site, "tess", FB_INSTRUCTOR), ann = join (site, "ann", FB_OPERATOR);
  g_autoptr (GString) crowd = g_string_new ("('L', [('0', @as [])");
  g_autofree char *blanks = g_strnfill (FB_MAX_CLASS_TEXT_BYTES + 1, ' ');
  g_autofree char *long_text = g_strdup_printf ("(@u 0, '%s')", blanks);

  for (guint i = 0; i < G_N_ELEMENTS (starts); i++)
    assert_refused (station_try_ask (teacher, FB_ASK_CLASS_START, starts[i][0]), FB_ERROR_REFUSED,
                    starts[i][1]);
  for (int i = 1; i <= FB_MAX_CLASS_PLANTS; i++)
    g_string_append_printf (crowd, ", ('%d', [])", i);
  assert_refused (station_try_ask (teacher, FB_ASK_CLASS_START, g_string_append (crowd, "])")->str),
                  FB_ERROR_REFUSED, "from 1 to 50");
  g_assert_false (g_file_test (fb_scratch_path (".Tank.flyball.class"), G_FILE_TEST_EXISTS));
  assert_refused (station_try_ask (teacher, FB_ASK_CLASS_END, "()"), FB_ERROR_REFUSED, "No class");
  assert_refused (station_try_ask (teacher, FB_ASK_CLASS_GIVE, "(@u 0, 'run')"), FB_ERROR_REFUSED,
                  "No class");
  assert_refused (station_try_ask (teacher, "class-fix", "()"), FB_ERROR_REFUSED, "does not know");
  assert_refused (station_try_ask (ann, FB_ASK_CLASS_START, TWO_CREWS), FB_ERROR_FORBIDDEN, "");
  g_assert_cmpuint (ann->n_welcomes, ==, 1);

  station_ask (teacher, FB_ASK_CLASS_START, TWO_CREWS);
  assert_refused (station_try_ask (teacher, FB_ASK_CLASS_START, TWO_CREWS), FB_ERROR_REFUSED, "End it first");
  assert_refused (station_try_ask (teacher, FB_ASK_CLASS_GIVE, long_text), FB_ERROR_REFUSED, "too long");
  assert_refused (station_try_ask (ann, FB_ASK_CLASS, "()"), FB_ERROR_FORBIDDEN, "");
  assert_refused (station_try_ask (ann, FB_ASK_CLASS_LOOK, "(@u 2,)"), FB_ERROR_FORBIDDEN, "");
  assert_refused (station_try_ask (ann, FB_ASK_CLASS_GIVE, "(@u 2, 'ack')"), FB_ERROR_FORBIDDEN, "");
  assert_refused (station_try_ask (ann, FB_ASK_CLASS_END, "()"), FB_ERROR_FORBIDDEN, "");
}

typedef struct
{
  FbSite *site;
  int is_over;
} Room;

/* A write is done, or is refused because the station was moved. It is never left unanswered. */
static gpointer
come_and_go (gpointer data)
{
  g_autoptr (GMainContext) context = g_main_context_new ();
  Room *room = data;

  g_main_context_push_thread_default (context);
  for (int i = 0; !g_atomic_int_get (&room->is_over); i++)
    {
      g_autoptr (Station) ann = station_new (room->site, "ann", FB_OPERATOR, (FbVisitKind) (i % 2));

      for (int j = 0; j < 3; j++)
        {
          const FbMessage *answer = station_try (ann, "write IN 0.25");

          if (answer->error != NULL)
            assert_refused (answer, FB_ERROR_OFFLINE, "nothing was done");
        }
    }
  while (g_main_context_iteration (context, FALSE))
    continue;
  g_main_context_pop_thread_default (context);
  return NULL;
}

static void
test_visits_of_another_thread (void)
{
  g_autoptr (FbSite) site = make_site (fb_scratch_path ("Tank.flyball"), LESSON);
  g_autoptr (Station) teacher = join (site, "tess", FB_INSTRUCTOR);
  Room room = { site };
  GThread *thread = g_thread_new ("station", come_and_go, &room);

  for (int i = 0; i < 4; i++)
    {
      station_ask (teacher, FB_ASK_CLASS_START, TWO_CREWS);
      station_ask (teacher, FB_ASK_CLASS_LOOK, "(@u 1,)");
      station_give (teacher, FB_CLASS_ALL, "advance 1s");
      station_ask (teacher, FB_ASK_CLASS_END, "()");
    }
  g_atomic_int_set (&room.is_over, TRUE);
  g_thread_join (thread);
  g_assert_cmpuint (g_variant_n_children (station_ask (teacher, FB_ASK_RESULTS, "()")), ==, 8);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/class/seating", test_seating);
  g_test_add_func ("/class/overview", test_overview);
  g_test_add_func ("/class/own-events", test_own_events);
  g_test_add_func ("/class/refusals-name-the-plant", test_refusals_name_the_plant);
  g_test_add_func ("/class/looking", test_looking);
  g_test_add_func ("/class/moving-answers-all", test_moving_answers_all);
  g_test_add_func ("/class/bad-requests", test_bad_requests);
  g_test_add_func ("/class/visits-of-another-thread", test_visits_of_another_thread);
  return g_test_run ();
}
