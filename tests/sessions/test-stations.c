/* Several stations at one plant. */
#include "engine/commands/fb-print.h"
#include "engine/session/fb-session-history.h"
#include "engine/session/fb-site-private.h"
#include "tests/engine/fb-random-edit.h"
#include "tests/sessions/fb-relay.h"
#include "tests/sessions/fb-served.h"

#define N_ENGINEERS 4
#define N_EDITS 60 /* for each */

#define COUNTER "option step=1ms\nmodule N Sum in1=Z.out in2=1\nmodule Z UnitDelay in=N.out\n"

/* When it is answered, all that was sent to the station before has come. */
static void
catch_up (FbSession *session)
{
  fb_submit (session, "");
}

typedef struct
{
  FbSession *session;
  GRand *rand;
  guint n_left, *n_taken, *n_busy;
} Engineer;

static void
edit_on (GObject *source, GAsyncResult *result, gpointer data)
{
  Engineer *self = data;
  g_autofree char *text = NULL;

  if (result != NULL)
    *self->n_taken += (guint) fb_session_submit_finish (self->session, result, NULL, NULL);
  if (self->n_left-- == 0)
    {
      --*self->n_busy;
      return;
    }
  text = g_rand_int_range (self->rand, 0, 5) > 0
             ? fb_random_edit (self->rand, fb_session_get_model (self->session))
             : g_strdup (g_rand_boolean (self->rand) ? "undo" : "redo");
  fb_session_submit (self->session, text, FB_SUBMIT_NONE, edit_on, self);
}

/* One engineer's connection is cut meanwhile, so that replica catches up by a second welcome. */
static void
test_random_engineers (gconstpointer script)
{
  g_autoptr (FbServed) served = fb_served_new (fb_open_local ("a.flyball", script, NULL));
  g_autoptr (FbRelay) relay = fb_relay_new (fb_server_get_url (served->server));
  g_autoptr (FbSession) observer = fb_served_join (served, NULL, "observer", FB_OBSERVER);
  g_autoptr (FbSession) absent = fb_served_join (served, fb_relay_get_url (relay), "absent", FB_ENGINEER);
  g_autoptr (FbSession) latecomer = NULL, late_observer = NULL;
  guint n_taken = 0, n_busy = N_ENGINEERS;
  Engineer engineers[N_ENGINEERS];

  fb_relay_set_mode (relay, FB_RELAY_CUT);
  fb_submit (served->host, "run");
  for (guint i = 0; i < N_ENGINEERS; i++)
    {
      g_autofree char *name = g_strdup_printf ("engineer%u", i);

      engineers[i] = (Engineer){ fb_served_join (served, NULL, name, FB_ENGINEER),
                                 g_rand_new_with_seed (g_test_rand_int ()), N_EDITS, &n_taken, &n_busy };
    }
  for (guint i = 0; i < N_ENGINEERS; i++)
    edit_on (NULL, NULL, &engineers[i]);
  WAIT_UNTIL (n_busy == 0 && fb_session_get_outage (absent) != NULL);
  g_assert_cmpuint (n_taken, >, N_EDITS / 10);

  /* These read the server's model afresh. */
  late_observer = fb_served_join (served, NULL, "late observer", FB_OBSERVER);
  latecomer = fb_served_join (served, NULL, "latecomer", FB_ENGINEER);
  fb_relay_set_mode (relay, FB_RELAY_OPEN);
  WAIT_UNTIL (fb_session_get_outage (absent) == NULL);
  for (guint i = 0; i < N_ENGINEERS + 3; i++)
    {
      FbSession *others[] = { served->host, observer, absent };
      FbSession *session = i < N_ENGINEERS ? engineers[i].session : others[i - N_ENGINEERS];
      g_autofree char *expected =
          fb_print_items (fb_session_get_model (session == observer ? late_observer : latecomer));

      catch_up (session);
      fb_assert_model (fb_session_get_model (session), expected);
    }
  for (guint i = 0; i < N_ENGINEERS; i++)
    {
      g_object_unref (engineers[i].session);
      g_rand_free (engineers[i].rand);
    }
}

static void
keep_error (GObject *session, GAsyncResult *result, gpointer error)
{
  fb_session_submit_finish (FB_SESSION (session), result, NULL, error);
}

static void
test_overtaken (void)
{
  g_autoptr (FbServed) served = fb_served_new (fb_open_local ("a.flyball", "module G Gain", NULL));
  g_autoptr (FbRelay) relay = fb_relay_new (fb_server_get_url (served->server));
  g_autoptr (FbSession) ann = fb_served_join (served, NULL, "安", FB_ENGINEER);
  g_autoptr (FbSession) bob = fb_served_join (served, fb_relay_get_url (relay), "bob", FB_ENGINEER);
  g_autoptr (GError) error = NULL;

  fb_relay_set_mode (relay, FB_RELAY_SILENT);
  fb_session_submit (bob, "set G.k 3", FB_SUBMIT_NONE, keep_error, &error);
  fb_submit (ann, "set G.k 2");
  fb_relay_set_mode (relay, FB_RELAY_OPEN);
  catch_up (bob);
  g_assert_error (error, FB_ERROR, FB_ERROR_OVERTAKEN);
  g_assert_nonnull (strstr (error->message, "安"));
  g_assert_true (fb_session_get_status (ann)->can_undo);
  g_assert_false (fb_session_get_status (bob)->can_undo);
  fb_submit (bob, "set G.k 3");
}

static const FbPeer *
find_peer (FbSession *session, const char *name)
{
  const GPtrArray *peers = fb_session_get_peers (session);

  for (guint i = 0; i < peers->len; i++)
    if (g_str_equal (((const FbPeer *) peers->pdata[i])->user->name, name))
      return peers->pdata[i];
  return NULL;
}

static void
test_peers (void)
{
  g_autoptr (FbServed) served = fb_served_new (fb_open_local ("a.flyball", "var A\nvar B", NULL));
  g_autoptr (FbSession) ann = fb_served_join (served, NULL, "ann", FB_INSTRUCTOR);
  g_autoptr (FbSession) bob = fb_served_join (served, NULL, "bob", FB_OPERATOR);
  g_autoptr (FbSession) eve = NULL;
  FbId id = fb_resolve (ann, "B").id;

  fb_session_share_selection (ann, &id, 1);
  WAIT_UNTIL (find_peer (served->host, "ann") != NULL &&
              find_peer (served->host, "ann")->selection->len == 1);
  g_assert_cmpuint (g_array_index (find_peer (served->host, "ann")->selection, FbId, 0), ==, id);

  eve = fb_served_join (served, NULL, "eve", FB_OBSERVER);
  WAIT_UNTIL (find_peer (bob, "eve") != NULL);
  g_assert_cmpuint (find_peer (bob, "ann")->selection->len, ==, 0);
  g_assert_null (find_peer (bob, "bob"));
  fb_close (ann);
  WAIT_UNTIL (find_peer (bob, "ann") == NULL);
}

static void
assert_only_writes (const GPtrArray *events, guint n_events)
{
  g_assert_cmpuint (events->len, ==, n_events);
  for (guint i = 0; i < events->len; i++)
    g_assert_cmpint (((const FbEvent *) events->pdata[i])->kind, ==, FB_EVENT_WRITE);
}

static void
test_trainee_is_not_told (void)
{
  static const char secrets[] = "malfunction SECRET%d\nlesson LESSON%d initial=Missing\nsnapshot SECRET%d\n"
                                "override G.out %d\nwrite U %d";
  g_autoptr (FbServed) served =
      fb_served_new (fb_open_local ("a.flyball", "var U flags=operator\nmodule G Gain in=U", NULL));
  g_autofree char *before = g_strdup_printf (secrets, 1, 1, 1, 1, 1);
  g_autofree char *after = g_strdup_printf (secrets, 2, 2, 2, 2, 2);
  g_autoptr (FbEventFilter) filter = fb_event_filter_new ();
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (GPtrArray) found = NULL;
  g_autoptr (FbSession) trainee = NULL;
  g_autofree char *replica = NULL;

  fb_submit (served->host, before);
  trainee = fb_served_join (served, NULL, "tom", FB_OPERATOR);
  fb_submit (served->host, after);
  fb_session_find_events (trainee, filter, 100, NULL, fb_keep_result, &result);
  catch_up (trainee);
  WAIT_UNTIL (result != NULL);
  found = fb_session_find_events_finish (trainee, result, NULL);

  replica = fb_print_model (fb_session_get_model (trainee));
  g_assert_true (strstr (replica, "SECRET") == NULL && strstr (replica, "LESSON") == NULL);
  assert_only_writes (fb_session_get_events (trainee), 2);
  assert_only_writes (found, 2);
  g_assert_cmpuint (fb_session_get_snapshots (trainee)->len + fb_session_get_problems (trainee)->len, ==, 0);
  g_assert_cmpuint (fb_session_get_snapshots (served->host)->len, ==, 2);
  g_assert_cmpuint (fb_session_get_problems (served->host)->len, ==, 2);
}

static void
count_sample (FbRef variable, gint64 time_us, FbReading reading, gpointer n_samples)
{
  g_assert_cmpint (time_us, ==, *(gint64 *) n_samples * 1000);
  g_assert_cmpfloat (fabs (reading.value), ==, (double) (*(gint64 *) n_samples)++);
}

static void
test_each_gets_own_samples (void)
{
  g_autoptr (FbServed) served =
      fb_served_new (fb_open_local ("a.flyball", COUNTER "module G Gain in=Z.out k=-1", NULL));
  g_autoptr (FbSession) ann = fb_served_join (served, NULL, "ann", FB_OBSERVER);
  g_autoptr (FbSession) bob = fb_served_join (served, NULL, "bob", FB_OBSERVER);
  FbRef rising = fb_resolve (ann, "Z.out"), falling = fb_resolve (bob, "G.out");
  gint64 n_anns = 0, n_bobs = 0;
  FbWatch *anns = fb_session_watch (ann, NULL, count_sample, &n_anns);
  FbWatch *bobs = fb_session_watch (bob, NULL, count_sample, &n_bobs);

  fb_watch_set_variables (anns, &rising, 1);
  catch_up (ann);
  fb_watch_set_variables (bobs, &falling, 1);
  catch_up (bob);
  fb_submit (served->host, "advance 100ms");
  WAIT_UNTIL (n_anns == 100);
  fb_watch_free (anns);
  catch_up (ann);
  fb_submit (served->host, "advance 100ms");
  WAIT_UNTIL (n_bobs == 200);
  g_assert_cmpfloat (fb_session_read (bob, falling).value, ==, -199);
  fb_watch_free (bobs);
}

static void
test_others_are_served_during_advance (void)
{
  g_autoptr (FbServed) served = fb_served_new (fb_open_local ("a.flyball", COUNTER, NULL));
  g_autoptr (FbSession) ann = fb_served_join (served, NULL, "ann", FB_INSTRUCTOR);
  g_autoptr (FbSession) bob = NULL;
  g_autoptr (GError) error = NULL, refusal = NULL;
  FbRef counter = fb_resolve (ann, "Z.out");
  FbWatch *watch;
  double seen;

  fb_session_submit (ann, "advance 100000h", FB_SUBMIT_NONE, keep_error, &error);
  WAIT_UNTIL (fb_session_get_status (served->host)->target_us > 0);
  bob = fb_served_join (served, NULL, "bob", FB_OPERATOR);
  watch = fb_session_watch (bob, NULL, NULL, NULL);
  fb_watch_set_variables (watch, &counter, 1);
  WAIT_UNTIL (fb_session_read (bob, counter).value > 0);

  /* It is not for an operator to stop. */
  fb_session_submit (bob, "freeze", FB_SUBMIT_NONE, keep_error, &refusal);
  for (int i = 0; i < 2; i++)
    {
      seen = fb_session_read (bob, counter).value;
      WAIT_UNTIL (fb_session_read (bob, counter).value > seen);
    }
  g_assert_no_error (error);
  fb_submit (served->host, "freeze");
  WAIT_UNTIL (error != NULL && refusal != NULL);
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  g_assert_error (refusal, FB_ERROR, FB_ERROR_FORBIDDEN);
  fb_watch_free (watch);
}

static void
test_closing_leaves_plant_running (void)
{
  g_autoptr (FbServed) served = fb_served_new (fb_open_local ("a.flyball", COUNTER, NULL));
  g_autoptr (FbSession) ann = fb_served_join (served, NULL, "ann", FB_ENGINEER);

  fb_session_submit (ann, "run", FB_SUBMIT_NONE, NULL, NULL);
  fb_session_submit (ann, "advance 100000h", FB_SUBMIT_NONE, NULL, NULL);
  fb_session_submit (ann, "var LAST", FB_SUBMIT_NONE, NULL, NULL);
  fb_close (ann);
  catch_up (served->host);
  g_assert_true (fb_session_get_status (served->host)->running);
  g_assert_nonnull (fb_model_find (fb_session_get_model (served->host), "LAST"));
}

static FbEventKind
operate (FbSession *session, const char *text)
{
  const GPtrArray *events;
  const FbEvent *last;

  fb_submit (session, text);
  events = fb_session_get_events (session);
  last = events->pdata[events->len - 1];
  g_assert_cmpstr (last->text, ==, text);
  return last->kind;
}

static void
test_who_is_the_trainee (void)
{
  g_autoptr (FbServed) served = fb_served_new (fb_open_local (
      "a.flyball", "var U flags=operator\nlesson L limit=1h\nobjective O lesson=L when=\"U > 9\"", NULL));
  g_autoptr (FbSession) tom = fb_served_join (served, NULL, "tom", FB_OPERATOR);

  g_assert_cmpint (operate (served->host, "write U 1"), ==, FB_EVENT_WRITE);
  fb_submit (served->host, "start L");
  g_assert_cmpint (operate (served->host, "write U 2"), ==, FB_EVENT_INSTRUCT);
  g_assert_cmpint (operate (tom, "write U 3"), ==, FB_EVENT_WRITE);
  WAIT_UNTIL (find_peer (served->host, "tom") != NULL);
  fb_close (tom);
  WAIT_UNTIL (find_peer (served->host, "tom") == NULL);
  g_assert_cmpint (operate (served->host, "write U 4"), ==, FB_EVENT_WRITE);
}

/* Both send all at once, since no answer is taken meanwhile. */
static void
test_flood_lets_others_in (void)
{
  g_autoptr (FbSession) host = fb_open_local ("a.flyball", "var U flags=operator\n" COUNTER, NULL);
  g_autoptr (FbUser) user = fb_user_new ("ann", FB_INSTRUCTOR, NULL);
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (GError) error = NULL;
  g_autoptr (FbSession) ann = NULL;
  const GPtrArray *events;

  fb_local_session_join (fb_session_get_site (host), user, fb_keep_result, &result);
  WAIT_UNTIL (result != NULL);
  ann = fb_local_session_open_finish (result, NULL);
  for (int i = 0; i < 40; i++)
    fb_session_submit (ann, "write U 1", FB_SUBMIT_NONE, NULL, NULL);
  fb_submit (host, "write U 2");
  catch_up (ann);
  events = fb_session_get_events (ann);
  g_assert_cmpstr (((const FbEvent *) events->pdata[events->len - 1])->text, ==, "write U 1");

  /* A freeze is not held up by what is held. */
  fb_session_submit (ann, "advance 100000h", FB_SUBMIT_NONE, keep_error, &error);
  for (int i = 0; i < 40; i++)
    fb_session_submit (ann, "", FB_SUBMIT_NONE, NULL, NULL);
  fb_submit (ann, "freeze");
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

static void
keep_refusal (FbMessage *message, gpointer error)
{
  g_propagate_error (error, g_steal_pointer (&message->error));
  fb_message_free (message);
}

static void
test_leaving_during_advance (void)
{
  g_autoptr (FbSession) host = fb_open_local ("a.flyball", COUNTER, NULL);
  g_autoptr (GError) error = NULL;
  FbOutbox *outbox = fb_outbox_new (keep_refusal, &error);
  FbSeat *seat =
      fb_seat_new (fb_session_get_site (host)->worker, fb_session_get_user (host), FB_VISIT_BRIEF, outbox);

  fb_session_submit (host, "advance 100000h", FB_SUBMIT_NONE, NULL, NULL);
  fb_seat_ask (seat, fb_request_new ((FbRequest){ FB_REQUEST_SUBMIT, 1, g_strdup ("var LATE") }));
  fb_seat_free (seat);
  WAIT_UNTIL (error != NULL);
  g_assert_error (error, FB_ERROR, FB_ERROR_OFFLINE);
  fb_outbox_close (outbox);
  fb_submit (host, "freeze");
  g_assert_null (fb_model_find (fb_session_get_model (host), "LATE"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_data_func ("/stations/random-engineers/nested", FB_NESTED_MODEL, test_random_engineers);
  g_test_add_data_func ("/stations/random-engineers/piped", FB_PIPED_MODEL, test_random_engineers);
  g_test_add_func ("/stations/overtaken", test_overtaken);
  g_test_add_func ("/stations/peers", test_peers);
  g_test_add_func ("/stations/trainee-is-not-told", test_trainee_is_not_told);
  g_test_add_func ("/stations/each-gets-own-samples", test_each_gets_own_samples);
  g_test_add_func ("/stations/others-are-served-during-advance", test_others_are_served_during_advance);
  g_test_add_func ("/stations/closing-leaves-plant-running", test_closing_leaves_plant_running);
  g_test_add_func ("/stations/who-is-the-trainee", test_who_is_the_trainee);
  g_test_add_func ("/stations/flood-lets-others-in", test_flood_lets_others_in);
  g_test_add_func ("/stations/leaving-during-advance", test_leaving_during_advance);
  return g_test_run ();
}
