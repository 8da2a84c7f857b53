/* A class as its trainees meet it: through a server, at a remote session and with a script. */
#include "engine/session/fb-ask-lesson.h"
#include "tests/classes/fb-class-station.h"
#include "tests/server/fb-stage.h"

static FbSession *
connect_to (const FbStage *stage, const char *token)
{
  return fb_connect (fb_server_get_url (stage->server), token);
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

static char *
build_write (const FbModel *model, gpointer unused, GError **error)
{
  return g_strdup ("write SP 9");
}

/* Each waits at the station for the answer to the one before it. */
static void
test_waiting_commands_stay_behind (void)
{
  FbServerLimits limits = fb_stage_get_limits ();
  g_autoptr (FbStage) stage = fb_stage_new ((FbServerOptions){ .limits = &limits });
  g_autoptr (FbSession) eve = connect_to (stage, stage->token);
  g_autoptr (GAsyncResult) last = NULL;
  g_autoptr (GError) error = NULL;

  fb_submit (eve, "lesson L\nobjective O lesson=L when=\"SP > 9\"");
  g_variant_unref (fb_ask (eve, FB_ASK_CLASS_START, "('L', [('A', ['ann'])])"));
  fb_session_submit (eve, "advance 100000h", FB_SUBMIT_NONE, NULL, NULL);
  fb_session_submit_built (eve, build_write, FB_SUBMIT_NONE, NULL, NULL);
  fb_session_submit_built (eve, build_write, FB_SUBMIT_NONE, fb_keep_result, &last);
  g_variant_unref (fb_ask (eve, FB_ASK_CLASS_LOOK, "(uint32 1,)"));
  WAIT_UNTIL (last != NULL);
  fb_session_submit_finish (eve, last, NULL, &error);
  g_assert_error (error, FB_ERROR, FB_ERROR_OVERTAKEN);
}

int
main (int argc, char **argv)
{
  fb_stage_init_tests (&argc, &argv);
  g_test_add_func ("/class/served", test_served);
  g_test_add_func ("/class/waiting-commands-stay-behind", test_waiting_commands_stay_behind);
  return fb_stage_run_tests ();
}
