/* A station whose connection fails. */
#include "engine/session/remote/fb-line.h"
#include "engine/session/remote/fb-remote-session.h"
#include "tests/sessions/fb-relay.h"
#include "tests/sessions/fb-served.h"

typedef struct
{
  FbServed *served;
  FbRelay *relay;
  FbSession *host, *station;
  FbWatch *watch, *hosts_watch;
  FbRef u;
} Fixture;

static void
set_up (Fixture *self)
{
  self->host = fb_open_local ("a.flyball", "var U flags=operator value=1\nmodule G Gain in=U step=1s", NULL);
  self->served = fb_served_new (self->host);
  self->relay = fb_relay_new (fb_server_get_url (self->served->server));
  self->station = fb_served_join (self->served, fb_relay_get_url (self->relay), "ann", FB_ENGINEER);
  self->u = fb_resolve (self->host, "U");
  self->watch = fb_session_watch (self->station, NULL, NULL, NULL);
  self->hosts_watch = fb_session_watch (self->host, NULL, NULL, NULL);
  fb_watch_set_variables (self->watch, &self->u, 1);
  fb_watch_set_variables (self->hosts_watch, &self->u, 1);
  WAIT_UNTIL (fb_session_read (self->station, self->u).quality == FB_QUALITY_GOOD);
}

static void
tear_down (Fixture *self)
{
  fb_watch_free (self->watch);
  fb_watch_free (self->hosts_watch);
  fb_close (self->station);
  g_object_unref (self->station);
  fb_relay_free (self->relay);
  fb_served_free (self->served);
}

static void
assert_offline (Fixture *self, const char *text)
{
  g_autoptr (GError) error = NULL;

  fb_try_submit (self->station, text, FB_SUBMIT_NONE, NULL, &error);
  g_assert_error (error, FB_ERROR, FB_ERROR_OFFLINE);
}

static void
come_back (Fixture *self)
{
  fb_relay_set_mode (self->relay, FB_RELAY_OPEN);
  WAIT_UNTIL (fb_session_read (self->station, self->u).quality == FB_QUALITY_GOOD);
  g_assert_null (fb_session_get_outage (self->station));
  fb_submit (self->station, "");
}

static void
count (guint *n)
{
  ++*n;
}

static void
test_catches_up (Fixture *self)
{
  const GPtrArray *events = fb_session_get_events (self->station);
  const FbModel *model = fb_session_get_model (self->station);
  guint n_rejoinings = 0;

  g_signal_connect_swapped (self->station, "rejoined", G_CALLBACK (count), &n_rejoinings);
  fb_relay_set_mode (self->relay, FB_RELAY_CUT);
  WAIT_UNTIL (fb_session_get_outage (self->station) != NULL);
  g_assert_cmpint (fb_session_read (self->station, self->u).quality, ==, FB_QUALITY_STALE);
  g_assert_cmpfloat (fb_session_read (self->station, self->u).value, ==, 1);
  assert_offline (self, "write U 5");

  fb_submit (self->host, "rename G H\nsnapshot S\nwrite U 2\nadvance 3s");
  come_back (self);
  g_assert_cmpuint (n_rejoinings, ==, 1);
  g_assert_cmpfloat (fb_session_read (self->station, self->u).value, ==, 2);
  g_assert_true (fb_model_find (model, "H") != NULL && fb_model_find (model, "G") == NULL);
  g_assert_cmpint (fb_session_get_status (self->station)->time_us, ==, 3000000);
  g_assert_cmpuint (fb_session_get_snapshots (self->station)->len, ==, 1);
  g_assert_cmpuint (events->len, ==, 4);
}

/* The command arrives, and its answer is lost. */
static void
test_nothing_is_done_twice (Fixture *self)
{
  fb_relay_set_mode (self->relay, FB_RELAY_ONE_WAY);
  assert_offline (self, "advance 1s");
  come_back (self);
  g_assert_cmpint (fb_session_get_status (self->station)->time_us, ==, 1000000);
}

/* The network holds the command back, and delivers it after the station has given it up. */
static void
test_nothing_is_done_late (Fixture *self)
{
  fb_relay_set_mode (self->relay, FB_RELAY_SILENT);
  assert_offline (self, "write U 5");
  g_usleep (FB_LINE_LATE_MS * (gulong) 1000);
  come_back (self);
  g_assert_cmpfloat (fb_session_read (self->station, self->u).value, ==, 1);
}

static void
test_held_button_is_lifted (Fixture *self)
{
  fb_submit (self->station, "press U\nadvance 5s");
  WAIT_UNTIL (fb_session_get_status (self->host)->time_us > 0);
  g_assert_cmpfloat (fb_session_read (self->host, self->u).value, ==, 1);
  fb_relay_set_mode (self->relay, FB_RELAY_CUT);
  WAIT_UNTIL (fb_session_read (self->host, self->u).value == 0);
}

static void
test_only_changes_are_sent (Fixture *self)
{
  g_autoptr (GString) text = g_string_new (NULL);
  FbRef variables[2000];
  gsize n_before;

  for (guint i = 0; i < G_N_ELEMENTS (variables); i++)
    g_string_append_printf (text, "var V%u flags=operator value=%u\n", i, i);
  fb_submit (self->station, text->str);
  for (guint i = 0; i < G_N_ELEMENTS (variables); i++)
    {
      g_string_printf (text, "V%u", i);
      variables[i] = fb_resolve (self->station, text->str);
    }
  fb_watch_set_variables (self->watch, variables, G_N_ELEMENTS (variables));
  fb_submit (self->station, "");
  g_assert_cmpfloat (fb_session_read (self->station, variables[1999]).value, ==, 1999);

  /* All the values would be 18,000 bytes. */
  n_before = fb_relay_count_bytes (self->relay);
  fb_submit (self->station, "write V700 -1");
  g_assert_cmpuint (fb_relay_count_bytes (self->relay) - n_before, <, 1000);
  g_assert_cmpfloat (fb_session_read (self->station, variables[700]).value, ==, -1);
  g_assert_cmpfloat (fb_session_read (self->station, variables[701]).value, ==, 701);
}

static void
test_connecting_is_cancelled (Fixture *self)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (GError) error = NULL;

  /* The relay is busy, and so does not answer. */
  fb_remote_session_connect (fb_relay_get_url (self->relay), "token", NULL, cancellable, fb_keep_result,
                             &result);
  g_cancellable_cancel (cancellable);
  WAIT_UNTIL (result != NULL);
  g_assert_null (fb_remote_session_connect_finish (result, NULL, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

/* GLib would tear a fixture down after its scratch folder is gone. */
static void
run_case (gconstpointer func)
{
  Fixture fixture;

  set_up (&fixture);
  ((void (*) (Fixture *)) func) (&fixture);
  tear_down (&fixture);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_data_func ("/outage/catches-up", test_catches_up, run_case);
  g_test_add_data_func ("/outage/nothing-is-done-twice", test_nothing_is_done_twice, run_case);
  g_test_add_data_func ("/outage/nothing-is-done-late", test_nothing_is_done_late, run_case);
  g_test_add_data_func ("/outage/held-button-is-lifted", test_held_button_is_lifted, run_case);
  g_test_add_data_func ("/outage/only-changes-are-sent", test_only_changes_are_sent, run_case);
  g_test_add_data_func ("/outage/connecting-is-cancelled", test_connecting_is_cancelled, run_case);
  return g_test_run ();
}
