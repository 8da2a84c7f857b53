/* Packets and addresses, with no network. */
#include "engine/session/remote/fb-remote-session.h"
#include "engine/session/remote/fb-wire.h"
#include "tests/sessions/fb-served.h"

/* By docs/protocol.md and the GVariant specification. */
static const guint8 submit_packet[] = {
  0,   0,   0,   0, 7, 0, 0, 0, /* kind, serial */
  2,   1,   0,   0, 0, 0, 0, 0, /* plant */
  9,   0,   0,   0, 0, 0, 0, 0, /* revision */
  2,   0,   0,   0,             /* flags */
  'r', 'u', 'n', 0,
};

static void
test_layout (void)
{
  g_autoptr (FbWire) wire = fb_wire_new ();
  g_autoptr (GBytes) bytes =
      fb_wire_pack_request (wire, &(FbRequest){ FB_REQUEST_SUBMIT, 7, "run", FB_SUBMIT_WHOLE, { 258, 9 } });

  g_assert_cmpmem (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes), submit_packet,
                   sizeof submit_packet);
}

static void
count_answer (FbMessage *message, gpointer n_answers)
{
  g_autoptr (FbWire) wire = fb_wire_new ();
  g_autoptr (GBytes) packet = fb_wire_pack_message (wire, message);

  g_assert_nonnull (packet);
  *(guint *) n_answers += message->kind == FB_MESSAGE_ANSWER;
  fb_message_free (message);
}

static GPtrArray *
make_packets (FbSession *session)
{
  GPtrArray *packets = g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref);
  g_autoptr (FbWire) wire = fb_wire_new ();
  g_autoptr (GArray) variables = g_array_new (FALSE, FALSE, sizeof (FbRef));
  g_autoptr (GArray) ids = g_array_set_size (g_array_new (FALSE, TRUE, sizeof (FbId)), 3);
  g_autoptr (FbEventFilter) filter =
      fb_event_filter_copy (&(FbEventFilter){ .user = "ann", .text = "a", .to_us = 9 });
  g_autoptr (GVariant) span =
      g_variant_ref_sink (g_variant_new_parsed ("(int64 0, int64 9000000, int64 1000)"));
  FbRef refs[] = { fb_resolve (session, "U"), fb_resolve (session, "L.out") };

  g_array_append_vals (variables, refs, G_N_ELEMENTS (refs));
  for (FbRequestKind kind = 0; kind <= FB_REQUEST_CANCEL; kind++)
    g_ptr_array_add (packets,
                     fb_wire_pack_request (wire, &(FbRequest){
                                                     kind,
                                                     kind + 1,
                                                     kind == FB_REQUEST_SUBMIT ? "write U 1" : "timeline",
                                                     .variables = variables,
                                                     .sampled = variables,
                                                     .selection = ids,
                                                     .query = { FB_PAST_COLUMNS, 0, 9000000, 10 },
                                                     .filter = filter,
                                                     .variant = span,
                                                 }));
  return packets;
}

/* What is not refused goes to a plant, which must answer each. */
static void
test_damaged_requests (void)
{
  g_autoptr (FbSession) session =
      fb_open_local ("a.flyball", "var U flags=operator\nmodule L Lag in=U", NULL);
  g_autoptr (GPtrArray) packets = make_packets (session);
  g_autoptr (FbWire) wire = fb_wire_new ();
  guint n_refused = 0, n_asked = 0, n_answers = 0;
  g_autoptr (FbVisit) visit = fb_visit_new (fb_session_get_site (session), fb_session_get_user (session),
                                            FB_VISIT_STATION, count_answer, &n_answers);

  fb_submit (session, "advance 9s");
  for (guint i = 0; i < 4000; i++)
    {
      GByteArray *bytes = g_bytes_unref_to_array (g_bytes_ref (packets->pdata[i % packets->len]));
      g_autoptr (GBytes) damaged = NULL;
      g_autoptr (GError) error = NULL;
      FbRequest *request;

      for (int n = g_test_rand_int_range (1, 4); n > 0; n--)
        bytes->data[g_test_rand_int_range (0, (int) bytes->len)] = (guint8) g_test_rand_int ();
      if (i % 7 == 0)
        g_byte_array_set_size (bytes, (guint) g_test_rand_int_range (0, (int) bytes->len));
      damaged = g_byte_array_free_to_bytes (bytes);
      request = fb_wire_unpack_request (wire, damaged, &error);
      g_assert_true (request != NULL ? request->kind <= FB_REQUEST_CANCEL : error != NULL);
      n_refused += request == NULL;
      n_asked += request != NULL && fb_request_is_answered (request);
      if (request != NULL)
        fb_visit_ask (visit, request);
    }
  WAIT_UNTIL (n_answers == n_asked);
  g_assert_true (n_refused > 500 && n_asked > 200);
}

static void
test_addresses (void)
{
  static const char *const cases[][2] = {
    { "localhost", "http://localhost:7437" },
    { " 127.0.0.1:80\n", "http://127.0.0.1:80" },
    { "[::1]:9", "http://[::1]:9" },
    { "HTTPS://LocalHost:1/", "https://localhost:1" },
    { "sim.example.org", "https://sim.example.org:7437" },
    { "https://192.0.2.5:8000/api/v1/", "https://192.0.2.5:8000" },
    { "http://192.0.2.5", NULL },
    { "http://localhost.example.org", NULL },
    { "ftp://localhost", NULL },
    { "localhost：7437", NULL },
    { "localhost:99999", NULL },
    { "two words", NULL },
    { "", NULL },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError) error = NULL;
      g_autofree char *url = fb_remote_complete_url (cases[i][0], &error);

      g_assert_cmpstr (url, ==, cases[i][1]);
      g_assert_true ((url == NULL) == (error != NULL));
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/wire/layout", test_layout);
  g_test_add_func ("/wire/damaged-requests", test_damaged_requests);
  g_test_add_func ("/wire/addresses", test_addresses);
  return g_test_run ();
}
