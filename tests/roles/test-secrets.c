/* What questions, studies and refusals tell a trainee. */
#include "engine/session/fb-ask-api.h"
#include "engine/session/fb-ask-copy.h"
#include "engine/session/fb-ask-lesson.h"
#include "engine/session/fb-ask-timeline.h"
#include "engine/session/fb-ask-upsets.h"
#include "engine/session/fb-message.h"
#include "engine/store/fb-store.h"
#include "engine/study/fb-ahead.h"
#include "engine/study/fb-steady.h"
#include "engine/study/fb-why-study.h"
#include "tests/engine/fb-scratch.h"
#include "tests/roles/fb-room.h"

/* One attempt is over, and in a second the malfunction is in force. */
static FbRoom *
make_lesson_room (void)
{
  FbRoom *room = fb_room_new ();

  fb_room_do (
      room, room->instructor,
      "start Secret-lesson\nadvance 1s\nstop\nremark 1 \"A Secret note\"\nstart Secret-lesson\nadvance 2s");
  fb_room_do (room, room->operator, "write HAND 1");
  fb_room_do (room, room->ann,
              "edit M desc=Secret-edit\nbookmark Secret-mark\nat 5s write LEAK 1\nadvance 1s");
  return room;
}

/* Returns the answer or the refusal, as text. */
static char *
ask (FbRoom *room, const FbUser *user, const char *kind, const char *request, GError **error)
{
  g_autoptr (GVariant) answer = NULL;

  fb_engine_serve (room->engine, user, FB_SEEN_ALL);
  answer = fb_engine_ask (room->engine, kind, g_variant_new_parsed (request), error);
  return answer != NULL ? g_variant_print (answer, FALSE) : g_strdup ((*error)->message);
}

static void
test_questions (void)
{
  static const struct
  {
    const char *kind, *request;
    const char *shown; /* a part of a trainee's answer; NULL if they get none */
  } questions[] = {
    { FB_ASK_SCORE, "()", "Mind the level." },
    { FB_ASK_LINEAGE, "()", "write HAND 1" },
    { FB_ASK_ENTRIES, "(@u 2, @x 0, @x 9000000, 100)" },
    { FB_ASK_TIMELINE, "(@x 0, @x 9000000, @x 1000)" },
    { FB_ASK_LESSON_DRAFT, "('',)" },
    { FB_ASK_REPORT, "(@u 0,)" },
    { FB_ASK_RESULTS, "()" },
    { FB_ASK_UPSETS, "()" },
  };
  g_autoptr (FbRoom) room = make_lesson_room ();

  for (guint i = 0; i < G_N_ELEMENTS (questions); i++)
    for (FbUserRole role = 0; role < FB_N_USER_ROLES; role++)
      {
        g_autoptr (GError) error = NULL;
        g_autofree char *text =
            ask (room, room->by_role[role], questions[i].kind, questions[i].request, &error);

        /* Each has something to hide, so the test of the others is not empty. */
        g_test_message ("%s for the %s", questions[i].kind, fb_user_role_names[role]);
        g_assert_cmpint (strstr (text, "Secret") != NULL, ==, role >= FB_INSTRUCTOR);
        if (role < FB_INSTRUCTOR && questions[i].shown == NULL)
          g_assert_error (error, FB_ERROR, FB_ERROR_FORBIDDEN);
        else
          g_assert_no_error (error);
        g_assert_true (questions[i].shown == NULL || strstr (text, questions[i].shown) != NULL);
      }
}

static void
test_whole_model (void)
{
  g_autoptr (FbRoom) room = make_lesson_room ();

  for (FbUserRole role = 0; role < FB_INSTRUCTOR; role++)
    {
      g_autoptr (GError) model_error = NULL, copy_error = NULL;
      g_autofree char *model = ask (room, room->by_role[role], FB_ASK_MODEL, "()", &model_error);
      g_autofree char *copy = ask (room, room->by_role[role], FB_ASK_COPY, "(true,)", &copy_error);

      g_assert_null (strstr (model, "Secret-fault"));
      g_assert_null (strstr (model, "Secret-answer"));
      g_assert_null (strstr (copy, "Secret"));
      g_assert_error (copy_error, FB_ERROR, FB_ERROR_FORBIDDEN);
    }
}

static FbScore *
ask_score (FbRoom *room, const FbUser *user)
{
  g_autoptr (GVariant) answer = NULL;

  fb_engine_serve (room->engine, user, FB_SEEN_ALL);
  answer = fb_engine_ask (room->engine, FB_ASK_SCORE, NULL, NULL);
  return fb_score_from_variant (answer);
}

static void
test_score (void)
{
  g_autoptr (FbRoom) room = make_lesson_room ();
  g_autoptr (FbScore) pending = ask_score (room, room->operator), ended = NULL;
  const FbObjectiveScore *objective = &g_array_index (pending->objectives, FbObjectiveScore, 0);

  g_assert_cmpstr (pending->title, ==, "Hold it");
  g_assert_cmpint (pending->end_us - pending->start_us, ==, 3000000);
  g_assert_cmpstr (objective->title, ==, "Raise it");
  g_assert_cmpstr (objective->reason, ==, "");
  g_assert_null (objective->tags[0]);

  fb_room_do (room, room->operator, "write SP 2");
  fb_room_do (room, room->instructor, "advance 10s");
  ended = ask_score (room, room->operator);
  g_assert_true (ended->is_passed);
  g_assert_cmpfloat (ended->percent, ==, 100);
  g_assert_cmpstr (g_array_index (ended->objectives, FbObjectiveScore, 0).reason, !=, "");
}

static gboolean
study (FbRoom *room, const FbUser *user, const char *kind, GVariant *request, GError **error)
{
  g_autoptr (FbStudy) made = NULL;
  g_autoptr (GVariant) result = NULL;

  fb_engine_serve (room->engine, user, FB_SEEN_ALL);
  made = fb_engine_make_study (room->engine, kind, request);
  result = fb_study_run (made, NULL, NULL, NULL, error);
  return result != NULL;
}

static GVariant *
make_trial (const char *text)
{
  return fb_ahead_request_encode (
      &(FbAheadRequest){ G_USEC_PER_SEC, (const char *[]){ "LEVEL", NULL }, text });
}

static void
test_studies (void)
{
  static const char *const kinds[] = { FB_STUDY_AHEAD, FB_STUDY_WHY, FB_STUDY_LESSON_CHECK, FB_STUDY_STEADY };
  g_autoptr (FbRoom) room = make_lesson_room ();

  for (FbUserRole role = 0; role <= FB_INSTRUCTOR; role++)
    {
      GVariant *requests[] = { make_trial ("write SP 2"), g_variant_new_string ("LEVEL"),
                               g_variant_new ("(s)", "Secret-lesson"),
                               fb_steady_request_encode (&(FbSteadyRequest){ .limit_us = 100000000 }) };

      for (guint i = 0; i < G_N_ELEMENTS (kinds); i++)
        {
          g_autoptr (GError) error = NULL;

          if (study (room, room->by_role[role], kinds[i], requests[i], &error) || role == FB_INSTRUCTOR)
            g_assert_no_error (error);
          g_assert_cmpint (g_error_matches (error, FB_ERROR, FB_ERROR_FORBIDDEN), ==, role < FB_INSTRUCTOR);
        }
    }
}

static void
test_trial (void)
{
  g_autoptr (FbRoom) room = make_lesson_room ();
  g_autoptr (GError) error = NULL;

  g_assert_true (study (room, room->ann, FB_STUDY_AHEAD, make_trial ("set K 1"), NULL));
  g_assert_false (study (room, room->instructor, FB_STUDY_AHEAD, make_trial ("set K 1"), &error));
  g_assert_error (error, FB_ERROR, FB_ERROR_FORBIDDEN);
}

/* A malfunction's name is refused just as a near miss is, and that gets no suggestion. */
static void
test_refusals (void)
{
  static const char *const forms[] = { "write % 1",   "write %.out 1", "press %",  "ack %",
                                       "shelve % 1s", "inject %",      "restore %" };
  g_autoptr (FbRoom) room = make_lesson_room ();

  for (guint i = 0; i < G_N_ELEMENTS (forms); i++)
    {
      g_autoptr (GString) right = g_string_new (forms[i]), near = g_string_new (forms[i]);
      g_autoptr (GError) right_error = NULL, near_error = NULL;

      g_string_replace (right, "%", "Secret-fault", 0);
      g_string_replace (near, "%", "Secret-faulx", 0);
      g_assert_false (fb_room_try (room, room->operator, right->str, &right_error));
      g_assert_false (fb_room_try (room, room->operator, near->str, &near_error));
      g_string_replace (g_string_assign (right, right_error->message), "fault", "faulx", 0);
      g_assert_cmpstr (near_error->message, ==, right->str);
      g_assert_cmpint (near_error->code, ==, right_error->code);
    }
}

/* A gap would show that something hidden had happened. The numbers stay when the log drops its oldest. */
static void
test_numbers_have_no_gaps (void)
{
  const char *path = fb_scratch_path ("log.flyball");
  g_autoptr (FbEngine) empty = fb_engine_new (NULL);
  g_autoptr (GPtrArray) written = fb_events_new ();
  g_autoptr (GArray) numbers = g_array_new (FALSE, FALSE, sizeof (gint64));
  g_autoptr (GPtrArray) read = NULL;
  g_autoptr (FbStore) store = NULL;

  g_assert_true (fb_engine_save_copy (empty, path, NULL));
  store = fb_store_open (path, TRUE, NULL);
  for (gint64 i = 1; i <= FB_MAX_STORED_EVENTS / 2 + 10; i++)
    {
      g_ptr_array_add (written, fb_event_new (FB_EVENT_INSTRUCT, i, 0, "", ""));
      g_ptr_array_add (written, fb_event_new (i % 2 ? FB_EVENT_WRITE : FB_EVENT_ALARM, i, 0, "", ""));
    }
  g_assert_true (fb_store_write_events (store, written, NULL));
  read = fb_store_read_events_after (store, 20, fb_user_role_get_event_kinds (FB_OPERATOR), 3, numbers, NULL);
  g_assert_cmpuint (read->len, ==, 3);
  for (guint i = 0; i < read->len; i++)
    {
      g_assert_cmpint (g_array_index (numbers, gint64, i), ==, 21 + i);
      g_assert_cmpint (((const FbEvent *) read->pdata[i])->time_us, ==, 21 + i);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/secrets/questions", test_questions);
  g_test_add_func ("/secrets/whole-model", test_whole_model);
  g_test_add_func ("/secrets/score", test_score);
  g_test_add_func ("/secrets/studies", test_studies);
  g_test_add_func ("/secrets/trial", test_trial);
  g_test_add_func ("/secrets/refusals", test_refusals);
  g_test_add_func ("/secrets/numbers-have-no-gaps", test_numbers_have_no_gaps);
  return g_test_run ();
}
