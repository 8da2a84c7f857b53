/* Stations that stall, flood, babble or come late. */
#include "tests/server/fb-fake.h"

#define MIB (1 << 20)

static void
wait_stations (FbStage *stage, guint n)
{
  FB_WAIT_UNTIL (fb_server_count_stations (stage->server) == n);
}

/* @n_unfreed is how many sockets the test's clients still account for. */
static void
assert_cut_off (FbStage *stage, guint n_unfreed)
{
  wait_stations (stage, 0);
  fb_stage_wait_descriptors (stage, n_unfreed);
}

static guint
knock (FbStage *stage, const char *token, const char *headers)
{
  g_autoptr (FbClient) client = fb_client_new (stage->port);

  fb_client_begin (client, "GET " FB_WIRE_PATH, token, headers);
  return fb_client_read_answer (client);
}

static void
test_upgrade (void)
{
  g_autoptr (FbStage) stage = fb_stage_new ((FbServerOptions){ 0 });

  g_assert_cmpuint (knock (stage, NULL, UPGRADE PROTOCOL), ==, 401);
  g_assert_cmpuint (knock (stage, "wrong", UPGRADE PROTOCOL), ==, 401);
  g_assert_cmpuint (knock (stage, stage->token, UPGRADE PROTOCOL "Origin: http://example.org\r\n"), ==, 403);
  g_assert_cmpuint (knock (stage, stage->token, UPGRADE), ==, 400);
  g_assert_cmpuint (knock (stage, stage->token, UPGRADE "Sec-WebSocket-Protocol: flyball.0\r\n"), ==, 400);
  g_assert_cmpuint (knock (stage, stage->token, PROTOCOL), ==, 400);
  g_assert_cmpuint (knock (stage, stage->token, UPGRADE PROTOCOL), ==, 101);
  assert_cut_off (stage, 0);
}

static void
test_large_both_ways (gconstpointer has_tls)
{
  g_autoptr (FbStage) stage = fb_stage_new ((FbServerOptions){ .wants_tls = has_tls != NULL });
  g_autoptr (FbFake) station = fb_fake_join (stage, stage->token);
  g_autofree char *words = g_strnfill (3 * MIB, 'x');
  g_autofree char *text = g_strconcat ("note N text=", words, NULL);
  g_autoptr (FbMessage) answer = NULL;

  fb_fake_command (station, text);
  fb_fake_ask_model (station);
  answer = fb_fake_receive (station, FB_MESSAGE_ANSWER);
  g_assert_nonnull (strstr (g_variant_get_string (answer->variant, NULL), "xxxx"));
  g_assert_cmpuint (g_variant_get_size (answer->variant), >, 3 * MIB);
}

static void
test_nothing_leaks (void)
{
  g_autoptr (FbStage) stage = fb_stage_new ((FbServerOptions){ 0 });
  gssize before = 0;

  for (guint round = 0; round < 2; round++)
    {
      before = fb_count_allocated ();
      for (guint i = 0; i < 90; i++)
        {
          g_autoptr (FbFake) station = fb_fake_join (stage, stage->token);

          if (i % 3 == 1)
            fb_fake_send_frame (station, FINAL | CLOSE, "\x03\xe8", 2);
          if (i % 3 == 2)
            fb_fake_ask_model (station);
        }
      assert_cut_off (stage, 0);
    }
  FB_WAIT_UNTIL (fb_count_allocated () - before < 16384);
}

static void
test_removed (void)
{
  g_autoptr (FbStage) stage = fb_stage_new ((FbServerOptions){ 0 });
  const char *token = fb_stage_add_user (stage->path, "bob", FB_ENGINEER);
  g_autoptr (FbFake) quick = fb_fake_join (stage, token);
  g_autoptr (FbFake) idle = fb_fake_join (stage, token);
  g_autoptr (FbFake) other = fb_fake_join (stage, stage->token);

  fb_stage_remove_user (stage->path, "bob");
  fb_fake_submit (quick, "set K 5");
  g_assert_null (fb_fake_receive (quick, FB_MESSAGE_ANSWER));
  g_assert_null (fb_fake_receive (idle, FB_MESSAGE_ANSWER));
  fb_fake_command (other, "write SP 7");
  g_assert_cmpfloat (fb_stage_read (stage, "K"), ==, 2);
  wait_stations (stage, 1);
}

static void
test_late (void)
{
  g_autoptr (FbStage) stage = fb_stage_new ((FbServerOptions){ 0 });
  g_autoptr (FbFake) station = fb_fake_join (stage, stage->token);
  g_autoptr (FbMessage) answer = NULL;

  station->heard_stamp -= FB_LINE_LATE_MS + 1;
  fb_fake_submit (station, "set K 5");
  answer = fb_fake_receive (station, FB_MESSAGE_ANSWER);
  g_assert_error (answer->error, FB_ERROR, FB_ERROR_OFFLINE);
  g_assert_cmpuint (answer->serial, ==, station->serial);
  fb_fake_command (station, "write SP 7");
  g_assert_cmpfloat (fb_stage_read (stage, "K"), ==, 2);
}

static void
test_silent (void)
{
  FbServerLimits limits = fb_stage_get_limits ();
  g_autoptr (FbStage) stage = NULL;
  g_autoptr (FbClient) client = NULL;

  /* A busy computer may take longer than this for the upgrade itself. */
  limits.patience_ms = 500;
  stage = fb_stage_new ((FbServerOptions){ .limits = &limits });
  do
    {
      g_clear_pointer (&client, fb_client_free);
      client = fb_client_new (stage->port);
      fb_client_begin (client, "GET " FB_WIRE_PATH, stage->token, UPGRADE PROTOCOL);
    }
  while (fb_client_read_answer (client) == 0);
  g_assert_nonnull (strstr (client->head, " 101 "));
  FB_WAIT_UNTIL (fb_client_is_cut (client));
  assert_cut_off (stage, 1);
}

static void
test_malformed (void)
{
  g_autoptr (FbStage) stage = fb_stage_new ((FbServerOptions){ 0 });
  static const guint8 zeros[G_MAXUINT16];
  const struct
  {
    guint8 first;
    guint16 size;
  } frames[] = {
    { FINAL | TEXT, 9 },         { FINAL | BINARY, 8 }, { FINAL | BINARY, G_MAXUINT16 },
    { FINAL | CONTINUATION, 9 }, { FINAL | 3, 9 },      { PING, 0 },
  };

  fb_stage_command (stage, "run");
  for (guint i = 0; i < G_N_ELEMENTS (frames); i++)
    {
      g_autoptr (FbFake) station = fb_fake_join (stage, stage->token);

      fb_fake_send_frame (station, frames[i].first, zeros, frames[i].size);
      assert_cut_off (stage, 1);
    }
  for (guint i = 0; i < 30; i++)
    {
      g_autoptr (FbFake) station = fb_fake_join (stage, stage->token);
      guint8 noise[64] = { 0xff };

      for (guint j = 1; j < sizeof noise; j++)
        noise[j] = g_test_rand_int_range (0, 256);
      fb_fake_send_piece (station, LAST_PIECE, noise, i);
      assert_cut_off (stage, 1);
    }
  fb_stage_assert_running (stage);
}

static void
test_no_compression (void)
{
  g_autoptr (FbStage) stage = fb_stage_new ((FbServerOptions){ 0 });
  g_autoptr (FbFake) station = fb_fake_join (stage, stage->token);

  /* A beat, in one stored block of DEFLATE. */
  const guint8 beat[5 + FB_LINE_HEADER_BYTES + 1] = { 0, FB_LINE_HEADER_BYTES, 0, 0xff - FB_LINE_HEADER_BYTES,
                                                      0xff };

  g_assert_null (strstr (station->client->head, "deflate"));
  fb_fake_send_frame (station, FINAL | COMPRESSED | BINARY, beat, sizeof beat);
  assert_cut_off (stage, 1);
}

/* Sends @frames until the server cuts the station off, which must cost less than @most_bytes. */
static void
flood (FbStage *stage, FbFake *station, const GByteArray *frames, gssize most_bytes)
{
  gssize before = fb_count_allocated ();

  for (gsize n_sent = 0; fb_client_send (station->client, frames->data, frames->len); n_sent += frames->len)
    {
      g_assert_cmpint (fb_count_allocated () - before, <, most_bytes);
      g_assert_cmpuint (n_sent, <, 100 * MIB);
    }
  assert_cut_off (stage, 1);
}

static void
test_fragments (void)
{
  g_autoptr (FbStage) stage = fb_stage_new ((FbServerOptions){ 0 });
  g_autoptr (FbFake) station = fb_fake_join (stage, stage->token);
  g_autoptr (GByteArray) frames = g_byte_array_new ();
  static const guint8 zeros[FB_LINE_PIECE_BYTES];

  /* A short message may come in fragments. This one is a beat. */
  fb_fake_send_frame (station, BINARY, zeros, 4);
  fb_fake_send_frame (station, FINAL | CONTINUATION, zeros, FB_LINE_HEADER_BYTES - 4);
  fb_fake_command (station, "run");

  fb_fake_send_frame (station, BINARY, zeros, sizeof zeros);
  fb_add_frame (frames, CONTINUATION, zeros, sizeof zeros);
  flood (stage, station, frames, 2 * MIB);
  fb_stage_assert_running (stage);
}

/* It beats, so it is never silent, and it reads no pong. */
static void
test_pings (void)
{
  g_autoptr (FbStage) stage = fb_stage_new ((FbServerOptions){ 0 });
  g_autoptr (FbFake) station = fb_fake_join (stage, stage->token);
  g_autoptr (GByteArray) frames = g_byte_array_new ();
  static const guint8 zeros[125];

  for (guint i = 0; i < 100; i++)
    {
      fb_add_frame (frames, FINAL | PING, zeros, sizeof zeros);
      fb_add_frame (frames, FINAL | BINARY, zeros, FB_LINE_HEADER_BYTES);
    }
  flood (stage, station, frames, 2 * MIB);
}

static void
test_endless_packet (void)
{
  g_autoptr (FbStage) stage = fb_stage_new ((FbServerOptions){ 0 });
  g_autoptr (FbFake) station = fb_fake_join (stage, fb_stage_add_user (stage->path, "ann", FB_OPERATOR));
  g_autoptr (GByteArray) frames = g_byte_array_new ();
  static const guint8 piece[FB_LINE_PIECE_BYTES] = { PIECE };

  fb_add_frame (frames, FINAL | BINARY, piece, sizeof piece);
  flood (stage, station, frames, 3 * (gssize) fb_server_usual_limits.operator_bytes);
}

/* Commands wait behind another's `advance`. Its freeze shows that none of them is carried out afterwards. */
static void
check_waiting (const FbServerLimits *limits, gsize size, guint n_allowed)
{
  g_autoptr (FbStage) stage = fb_stage_new ((FbServerOptions){ .limits = limits });
  g_autoptr (FbClient) other = fb_client_new (stage->port);
  g_autofree char *text = g_strdup_printf ("%*s", (int) size, "set K 5");
  g_autoptr (FbFake) station = NULL;

  station = fb_fake_join (stage, stage->token);
  fb_client_post (other, stage->token, "advance 100000h");
  FB_WAIT_UNTIL (fb_stage_read (stage, "CLOCK.out") > 0);
  for (guint i = 0; i < n_allowed; i++)
    fb_fake_submit (station, text);
  fb_stage_read (stage, "K");
  g_assert_false (fb_client_is_cut (station->client));

  /* Late ones are refused and do not count, so it keeps up with the server's stamps. */
  do
    fb_fake_submit (station, text);
  while (fb_fake_hear_piece (station, NULL) >= 0);
  assert_cut_off (stage, 3);
  fb_stage_command (stage, "freeze");
  g_assert_cmpfloat (fb_stage_read (stage, "K"), ==, 2);
}

static void
test_many_waiting (void)
{
  FbServerLimits limits = fb_stage_get_limits ();

  limits.waiting = 100;
  check_waiting (&limits, 10, 100);
}

static void
test_much_waiting (void)
{
  FbServerLimits limits = fb_stage_get_limits ();

  limits.request_bytes = MIB;
  check_waiting (&limits, MIB / 2 - 1000, 4);
}

/* The model becomes 400 kB of text, so that 20 copies are more than the sockets hold. */
static void
make_model_large (FbStage *stage)
{
  g_autofree char *words = g_strnfill (400000, 'x');
  g_autofree char *text = g_strconcat ("note N text=", words, "\nrun", NULL);

  fb_stage_command (stage, text);
}

static void
test_backlog (gconstpointer has_tls)
{
  FbServerLimits limits = fb_stage_get_limits ();
  g_autoptr (FbStage) stage = NULL;
  g_autoptr (FbFake) station = NULL;
  gssize before;

  limits.backlog_bytes = 2 * MIB;
  stage = fb_stage_new ((FbServerOptions){ .wants_tls = has_tls != NULL, .limits = &limits });
  make_model_large (stage);
  station = fb_fake_join (stage, stage->token);
  before = fb_count_allocated ();
  for (guint i = 0; fb_fake_ask_model (station); i++)
    {
      fb_stage_read (stage, "K");
      g_assert_cmpint (fb_count_allocated () - before, <, 8 * MIB);
      g_assert_cmpuint (i, <, 200);
    }
  assert_cut_off (stage, 1);
  fb_stage_assert_running (stage);
}

static void
stall (FbStage *stage, FbFake *station)
{
  for (guint i = 0; i < 20; i++)
    fb_fake_ask_model (station);
  fb_stage_assert_running (stage);
}

static void
test_never_reads (void)
{
  FbServerLimits limits = fb_stage_get_limits ();
  g_autoptr (FbStage) stage = NULL;
  g_autoptr (FbFake) station = NULL;

  limits.reading_patience_ms = 1000;
  stage = fb_stage_new ((FbServerOptions){ .limits = &limits });
  station = fb_fake_join (stage, stage->token);
  make_model_large (stage);
  stall (stage, station);
  FB_WAIT_UNTIL (!fb_fake_send_piece (station, BEAT, "", 0));
  assert_cut_off (stage, 1);
}

/* The clock's time changes in each period, so a station that kept up would get 50 states a second. */
static void
test_stalled_gets_no_values (void)
{
  g_autoptr (FbStage) stage = fb_stage_new ((FbServerOptions){ 0 });
  g_autoptr (FbFake) station = NULL;
  g_autoptr (FbFake) other = NULL;
  gint64 from_us = 0, to_us = 0;

  make_model_large (stage);
  fb_stage_command (stage, "speed 10");
  station = fb_fake_join (stage, stage->token);
  other = fb_fake_join (stage, stage->token);
  for (guint i = 0; i < 2; i++)
    fb_fake_ask (i == 0 ? station : other,
                 (FbRequest){ FB_REQUEST_SUBSCRIBE, .variables = g_array_new (FALSE, FALSE, sizeof (FbRef)),
                              .sampled = g_array_new (FALSE, FALSE, sizeof (FbRef)),
                              .period_ms = FB_LEAST_PERIOD_MS });
  stall (stage, station);
  stall (stage, station);
  from_us = (gint64) ((fb_stage_read (stage, "CLOCK.out") + 2) * 1e6);

  /* The other station is served meanwhile. */
  for (guint n = 0; n<20; n += to_us> from_us)
    {
      g_autoptr (FbMessage) state = fb_fake_receive (other, FB_MESSAGE_STATE);

      to_us = state->status.time_us;
    }

  for (gint64 time_us = 0; time_us < to_us;)
    {
      g_autoptr (FbMessage) state = fb_fake_receive (station, FB_MESSAGE_STATE);

      time_us = state->status.time_us;
      g_assert_true (time_us <= from_us || time_us >= to_us);
    }
}

static void
test_stopped (void)
{
  g_autoptr (FbStage) stage = fb_stage_new ((FbServerOptions){ 0 });
  g_autoptr (FbFake) stalled = NULL;
  g_autoptr (FbFake) idle = NULL;

  make_model_large (stage);
  stalled = fb_fake_join (stage, stage->token);
  idle = fb_fake_join (stage, stage->token);
  stall (stage, stalled);
  g_clear_pointer (&stage->server, fb_server_free);
  g_assert_null (fb_fake_receive (idle, FB_MESSAGE_ANSWER));
  FB_WAIT_UNTIL (fb_client_is_cut (stalled->client));
}

int
main (int argc, char **argv)
{
  fb_stage_init_tests (&argc, &argv);
  g_test_add_func ("/stations/upgrade", test_upgrade);
  g_test_add_data_func ("/stations/large/plain", NULL, test_large_both_ways);
  g_test_add_data_func ("/stations/large/tls", "", test_large_both_ways);
  g_test_add_func ("/stations/nothing-leaks", test_nothing_leaks);
  g_test_add_func ("/stations/removed", test_removed);
  g_test_add_func ("/stations/late", test_late);
  g_test_add_func ("/stations/silent", test_silent);
  g_test_add_func ("/stations/malformed", test_malformed);
  g_test_add_func ("/stations/no-compression", test_no_compression);
  g_test_add_func ("/stations/fragments", test_fragments);
  g_test_add_func ("/stations/pings", test_pings);
  g_test_add_func ("/stations/endless-packet", test_endless_packet);
  g_test_add_func ("/stations/many-waiting", test_many_waiting);
  g_test_add_func ("/stations/much-waiting", test_much_waiting);
  g_test_add_data_func ("/stations/backlog/plain", NULL, test_backlog);
  g_test_add_data_func ("/stations/backlog/tls", "", test_backlog);
  g_test_add_func ("/stations/never-reads", test_never_reads);
  g_test_add_func ("/stations/stalled-gets-no-values", test_stalled_gets_no_values);
  g_test_add_func ("/stations/stopped", test_stopped);
  return fb_stage_run_tests ();
}
