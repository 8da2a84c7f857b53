/* Who gets in: tokens, origins, repeated failures, removal, and the limits on connections. */
#include "engine/session/server/fb-gate.h"
#include "tests/server/fb-stage.h"

/* It does not end before the test does. */
#define LONG_COMMAND "advance 100000h"

static void
test_tokens (void)
{
  g_autoptr (FbStage) stage = fb_stage_new ((FbServerOptions){ 0 });
  g_autofree char *short_token = g_strndup (stage->token, strlen (stage->token) - 1);
  g_autofree char *lower = g_strdup_printf ("authorization: bearer  %s\r\n", stage->token);
  g_autofree char *basic = g_strdup_printf ("Authorization: Basic %s\r\n", stage->token);
  g_autoptr (FbClient) client = fb_client_new (stage->port);

  g_assert_cmpuint (fb_client_ask_once (stage->port, stage->token, ""), ==, 200);
  g_assert_cmpuint (fb_client_ask_once (stage->port, NULL, lower), ==, 200);
  g_assert_cmpuint (fb_client_ask_once (stage->port, NULL, basic), ==, 401);
  g_assert_cmpuint (fb_client_ask_once (stage->port, NULL, ""), ==, 401);
  g_assert_cmpuint (fb_client_ask_once (stage->port, "", ""), ==, 401);
  g_assert_cmpuint (fb_client_ask_once (stage->port, short_token, ""), ==, 401);
  g_assert_cmpuint (fb_client_ask_once (stage->port, "\xff\xfe", ""), ==, 401);

  fb_client_post (client, "wrong", "set K 5");
  g_assert_cmpuint (fb_client_read_answer (client), ==, 401);
  g_assert_nonnull (strstr (client->head, "WWW-Authenticate: Bearer\r\n"));
  g_assert_cmpstr (client->body, ==, "{\"reason\": \"The server does not know this token.\"}\n");
  g_assert_cmpfloat (fb_stage_read (stage, "K"), ==, 2);
}

static void
test_no_users (void)
{
  g_autoptr (FbStage) stage = fb_stage_new ((FbServerOptions){ 0 });
  g_autoptr (FbClient) client = fb_client_new (stage->port);

  fb_stage_remove_user (stage->path, "eve");
  fb_client_begin (client, "GET /api/v1/model", stage->token, "");
  g_assert_cmpuint (fb_client_read_answer (client), ==, 401);
  g_assert_nonnull (strstr (client->body, "flyball-cli user add"));
  g_assert_cmpuint (fb_client_ask_once (stage->port, NULL, ""), ==, 401);
  g_assert_cmpuint (fb_client_ask_once (stage->port, fb_stage_add_user (stage->path, "ann", FB_OBSERVER), ""),
                    ==, 200);
}

static void
test_origins (void)
{
  g_autoptr (FbStage) stage = fb_stage_new ((FbServerOptions){ 0 });
  const char *foreign[] = {
    "Origin: http://example.org\r\n",
    "Origin: null\r\n",
    "Origin: http://localhost:2\r\n",
    "Origin: https://localhost:1\r\n",
    "Origin: http://localhost:1.example.org\r\n",
    "Origin: http://example.org\r\nOrigin: http://localhost:1\r\n",
  };

  g_assert_cmpuint (fb_client_ask_once (stage->port, stage->token, "Origin: http://localhost:1\r\n"), ==,
                    200);
  for (guint i = 0; i < G_N_ELEMENTS (foreign); i++)
    g_assert_cmpuint (fb_client_ask_once (stage->port, stage->token, foreign[i]), ==, 403);
}

static guint
fail_once (FbGate *gate, const char *from)
{
  g_autoptr (SoupMessageHeaders) headers = soup_message_headers_new (SOUP_MESSAGE_HEADERS_REQUEST);
  g_autoptr (GInetAddress) address = g_inet_address_new_from_string (from);
  FbDenial denial;

  soup_message_headers_append (headers, "Authorization", "Bearer wrong");
  g_assert_null (fb_gate_admit (gate, headers, address, &denial));
  return denial.delay_ms;
}

static void
test_delays (void)
{
  g_autoptr (FbGate) gate = fb_gate_new (fb_stage_make_project (""), FALSE, 2000, NULL);
  const guint delays_ms[] = { 0, 0, 0, 0, 0, 125, 250, 500, 1000, 2000, 2000, 2000 };

  for (guint i = 0; i < G_N_ELEMENTS (delays_ms); i++)
    g_assert_cmpuint (fail_once (gate, "127.0.0.1"), ==, delays_ms[i]);
  g_assert_cmpuint (fail_once (gate, "127.0.0.2"), ==, 0);
}

/* A failure is held back for hours, and meanwhile a right token from the same address is served. */
static void
test_slow_down (void)
{
  FbServerLimits limits = fb_stage_get_limits ();
  g_autoptr (FbStage) stage = NULL;
  g_autoptr (FbClient) held = NULL;

  limits.slow_down_ms = 100 * 3600 * 1000;
  stage = fb_stage_new ((FbServerOptions){ .limits = &limits });
  for (guint i = 0; i < FB_GATE_FREE_FAILURES; i++)
    g_assert_cmpuint (fb_client_ask_once (stage->port, "wrong", ""), ==, 401);
  held = fb_client_new (stage->port);
  fb_client_begin (held, "GET /api/v1/model", "wrong", "");
  for (guint i = 0; i < 3; i++)
    g_assert_cmpuint (fb_client_ask_once (stage->port, stage->token, ""), ==, 200);
  g_assert_cmpint (g_socket_condition_check (held->socket, G_IO_IN), ==, 0);
}

static void
test_slow_answer_comes (void)
{
  FbServerLimits limits = fb_stage_get_limits ();
  g_autoptr (FbStage) stage = NULL;

  limits.slow_down_ms = 32;
  stage = fb_stage_new ((FbServerOptions){ .limits = &limits });
  for (guint i = 0; i < 12; i++)
    g_assert_cmpuint (fb_client_ask_once (stage->port, "wrong", ""), ==, 401);
}

/* The server has admitted the request when this returns. */
static FbClient *
begin_post (FbStage *stage, const char *token, const char *text)
{
  FbClient *client = fb_client_new (stage->port);
  g_autofree char *headers =
      g_strdup_printf ("Content-Length: %zu\r\nExpect: 100-continue\r\n", strlen (text));

  fb_client_begin (client, "POST /api/v1/commands", token, headers);
  g_assert_cmpuint (fb_client_read_answer (client), ==, 100);
  return client;
}

static void
test_removed_while_sending (void)
{
  g_autoptr (FbStage) stage = fb_stage_new ((FbServerOptions){ 0 });
  const char *token = fb_stage_add_user (stage->path, "bob", FB_ENGINEER);
  g_autoptr (FbClient) quick = begin_post (stage, token, "set K 5");
  g_autoptr (FbClient) idle = begin_post (stage, token, "set K 6");
  g_autoptr (FbClient) other = begin_post (stage, stage->token, "write SP 7");

  /* A new user of the same name is another. */
  fb_stage_remove_user (stage->path, "bob");
  fb_client_print (quick, "set K 5");
  fb_stage_add_user (stage->path, "bob", FB_ENGINEER);
  g_assert_cmpuint (fb_client_read_answer (quick), ==, 401);
  g_assert_cmpuint (fb_client_read_answer (idle), ==, 401);
  g_assert_cmpuint (fb_client_ask_once (stage->port, token, ""), ==, 401);

  fb_client_print (other, "write SP 7");
  g_assert_cmpuint (fb_client_read_answer (other), ==, 200);
  g_assert_cmpfloat (fb_stage_read (stage, "K"), ==, 2);
}

static void
test_removed_while_waiting (void)
{
  g_autoptr (FbStage) stage = fb_stage_new ((FbServerOptions){ 0 });
  g_autoptr (FbClient) client = fb_client_new (stage->port);

  fb_client_post (client, fb_stage_add_user (stage->path, "bob", FB_INSTRUCTOR), LONG_COMMAND);
  FB_WAIT_UNTIL (fb_stage_read (stage, "CLOCK.out") > 0);
  fb_stage_remove_user (stage->path, "bob");
  g_assert_cmpuint (fb_client_read_answer (client), ==, 401);
  g_assert_nonnull (strstr (client->body, "removed"));
}

static void
test_gone_while_waiting (void)
{
  g_autoptr (FbStage) stage = fb_stage_new ((FbServerOptions){ 0 });
  g_autoptr (FbClient) client = fb_client_new (stage->port);

  fb_client_post (client, stage->token, LONG_COMMAND);
  FB_WAIT_UNTIL (fb_stage_read (stage, "CLOCK.out") > 0);
  g_clear_pointer (&client, fb_client_free);
  fb_stage_wait_descriptors (stage, 0);
  fb_stage_command (stage, "freeze");
}

static void
test_stopped_with_clients (void)
{
  g_autoptr (FbStage) stage = fb_stage_new ((FbServerOptions){ 0 });
  g_autoptr (FbClient) silent = fb_client_new (stage->port);
  g_autoptr (FbClient) sending = begin_post (stage, stage->token, "set K 5");
  g_autoptr (FbClient) waiting = fb_client_new (stage->port);

  fb_client_post (waiting, stage->token, LONG_COMMAND);
  FB_WAIT_UNTIL (fb_stage_read (stage, "CLOCK.out") > 0);
  g_clear_pointer (&stage->server, fb_server_free);
  g_assert_cmpuint (fb_client_read_answer (silent), ==, 0);
  g_assert_cmpuint (fb_client_read_answer (sending), ==, 0);
  g_assert_cmpuint (fb_client_read_answer (waiting), ==, 0);
}

static void
test_connections_of_users (void)
{
  FbServerLimits limits = fb_stage_get_limits ();
  g_autoptr (GPtrArray) held = g_ptr_array_new_with_free_func ((GDestroyNotify) fb_client_free);
  g_autoptr (FbStage) stage = NULL;
  const char *ann;

  limits.user_connections = 2;
  limits.connections = 3;
  stage = fb_stage_new ((FbServerOptions){ .limits = &limits });
  ann = fb_stage_add_user (stage->path, "ann", FB_OPERATOR);
  g_ptr_array_add (held, begin_post (stage, stage->token, "run"));
  g_ptr_array_add (held, begin_post (stage, stage->token, "run"));
  g_assert_cmpuint (fb_client_ask_once (stage->port, stage->token, ""), ==, 429);
  g_ptr_array_add (held, begin_post (stage, ann, "ack"));
  g_assert_cmpuint (fb_client_ask_once (stage->port, ann, ""), ==, 503);

  g_ptr_array_remove_index (held, 0);
  FB_WAIT_UNTIL (fb_client_ask_once (stage->port, stage->token, "") == 200);
}

/* Idle connections push each other out, and never a user. */
static void
check_strangers (const FbServerLimits *limits, guint n_kept)
{
  g_autoptr (FbStage) stage = fb_stage_new ((FbServerOptions){ .limits = limits });
  g_autoptr (GPtrArray) idle = g_ptr_array_new_with_free_func ((GDestroyNotify) fb_client_free);
  g_autoptr (FbClient) user = begin_post (stage, stage->token, "set K 5");

  for (guint i = 0; i < 50; i++)
    g_ptr_array_add (idle, fb_client_new (stage->port));
  for (guint i = 0; i < idle->len; i++)
    if (i < idle->len - n_kept)
      g_assert_cmpuint (fb_client_read_answer (idle->pdata[i]), ==, 0);
    else
      g_assert_false (fb_client_is_cut (idle->pdata[i]));
  fb_stage_wait_descriptors (stage, 2 + idle->len + n_kept);

  fb_client_print (user, "set K 5");
  g_assert_cmpuint (fb_client_read_answer (user), ==, 200);
  g_assert_cmpfloat (fb_stage_read (stage, "K"), ==, 5);
}

static void
test_strangers (void)
{
  FbServerLimits limits = fb_stage_get_limits ();

  limits.strangers = 8;
  check_strangers (&limits, 8);
}

static void
test_strangers_of_an_address (void)
{
  FbServerLimits limits = fb_stage_get_limits ();

  limits.address_strangers = 4;
  check_strangers (&limits, 4);
}

int
main (int argc, char **argv)
{
  fb_stage_init_tests (&argc, &argv);
  g_test_add_func ("/gate/tokens", test_tokens);
  g_test_add_func ("/gate/no-users", test_no_users);
  g_test_add_func ("/gate/origins", test_origins);
  g_test_add_func ("/gate/delays", test_delays);
  g_test_add_func ("/gate/slow-down", test_slow_down);
  g_test_add_func ("/gate/slow-answer-comes", test_slow_answer_comes);
  g_test_add_func ("/gate/removed-while-sending", test_removed_while_sending);
  g_test_add_func ("/gate/removed-while-waiting", test_removed_while_waiting);
  g_test_add_func ("/gate/gone-while-waiting", test_gone_while_waiting);
  g_test_add_func ("/gate/stopped-with-clients", test_stopped_with_clients);
  g_test_add_func ("/gate/connections-of-users", test_connections_of_users);
  g_test_add_func ("/gate/strangers", test_strangers);
  g_test_add_func ("/gate/strangers-of-an-address", test_strangers_of_an_address);
  return fb_stage_run_tests ();
}
