/* A class as its trainees meet it: through a server, at a remote session and with a script. */
#include "engine/session/fb-ask-lesson.h"
#include "engine/session/remote/fb-remote-session.h"
#include "tests/classes/fb-class-station.h"
#include "tests/server/fb-stage.h"

static void
keep_result (GObject *source, GAsyncResult *result, gpointer slot)
{
  *(GAsyncResult **) slot = g_object_ref (result);
}

static FbSession *
connect_to (const FbStage *stage, const char *token)
{
  g_autofree char *url = g_strdup_printf ("http://127.0.0.1:%u", stage->port);
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (GError) error = NULL;
  FbSession *session;

  fb_remote_session_connect (url, token, NULL, NULL, keep_result, &result);
  WAIT_UNTIL (result != NULL);
  session = fb_remote_session_connect_finish (result, NULL, &error);
  g_assert_no_error (error);
  return session;
}

static void
post (const FbStage *stage, const char *token, const char *text)
{
  g_autoptr (FbClient) client = fb_client_new (stage->port);

  fb_client_post (client, token, text);
  g_assert_cmpuint (fb_client_read_answer (client), ==, 200);
}

static void
test_served (void)
{
  FbServerLimits limits = fb_stage_get_limits ();
  g_autoptr (FbStage) stage = fb_stage_new ((FbServerOptions){ .limits = &limits });
  g_autoptr (Station) teacher = station_new (stage->site, "tess", FB_INSTRUCTOR, FB_VISIT_STATION);
  const char *ann_token = fb_stage_add_user (stage->path, "ann", FB_OPERATOR);
  const char *bob_token = fb_stage_add_user (stage->path, "bob", FB_OPERATOR);
  g_autoptr (FbSession) ann = connect_to (stage, ann_token), bob = NULL;
  FbWatch *watch = fb_session_watch (ann, NULL, NULL, NULL);
  g_autoptr (FbClassOverview) overview = NULL;
  FbRef set_point;

  g_assert_true (fb_model_resolve (fb_session_get_model (ann), "SP", &set_point, NULL));
  fb_watch_set_variables (watch, &set_point, 1);
  fb_stage_command (stage, "lesson L limit=10s\nobjective Raise lesson=L when=\"SP > 4\"");
  station_ask (teacher, FB_ASK_CLASS_START, "('L', [('A', ['ann']), ('B', ['bob'])])");
  WAIT_UNTIL (g_str_has_suffix (fb_session_get_title (ann), " — A"));
  bob = connect_to (stage, bob_token);
  g_assert_true (g_str_has_suffix (fb_session_get_title (bob), " — B"));

  /* Her watch has come along. */
  post (stage, ann_token, "write SP 5");
  post (stage, bob_token, "write SP 3");
  WAIT_UNTIL (fb_session_read (ann, set_point).value == 5);
  g_assert_cmpfloat (fb_stage_read (stage, "SP"), ==, 1);
  station_give (teacher, FB_CLASS_ALL, "advance 1min");
  overview = station_survey (teacher);
  g_assert_cmpstr (get_plant (overview, 2)->present[0], ==, "bob");
  g_assert_true (get_plant (overview, 1)->score->is_passed);
  g_assert_false (get_plant (overview, 2)->score->is_passed);

  station_ask (teacher, FB_ASK_CLASS_END, "()");
  WAIT_UNTIL (strstr (fb_session_get_title (ann), " — ") == NULL &&
              fb_session_read (ann, set_point).value == 1);
  g_assert_cmpuint (g_variant_n_children (station_ask (teacher, FB_ASK_RESULTS, "()")), ==, 2);
  fb_watch_free (watch);
}

int
main (int argc, char **argv)
{
  fb_stage_init_tests (&argc, &argv);
  g_test_add_func ("/class/served", test_served);
  return fb_stage_run_tests ();
}
