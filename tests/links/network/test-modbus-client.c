/* In most of these, the test is the device, and speaks byte by byte. */
#include "tests/links/network/fb-peer.h"

#define TWO_INPUTS                                                                                           \
  "var A flags=external\nvar B flags=external\n"                                                             \
  "link IO modbus-client server=127.0.0.1:%u every=1ms timeout=0 wait=%s\n"                                  \
  "map IO A input 0\nmap IO B holding 0 as=float32 safe=-1\n"

#define READ_A "01 04 0000 0001"
#define READ_B "01 03 0000 0002"

static GSocket *
open_device (void)
{
  GSocket *listener = fb_peer_bind (G_SOCKET_TYPE_STREAM);

  g_assert_true (g_socket_listen (listener, NULL));
  return listener;
}

static GSocket *
accept_client (GSocket *listener)
{
  GSocket *socket = g_socket_accept (listener, NULL, NULL);

  g_assert_nonnull (socket);
  g_socket_set_timeout (socket, g_socket_get_timeout (listener));
  return socket;
}

static void
reply (GSocket *socket, const char *request, const char *answer)
{
  fb_peer_send_modbus (socket, fb_peer_expect_modbus (socket, request), answer);
}

static void
test_requests (void)
{
  g_autoptr (GSocket) device = open_device ();
  g_autoptr (FbLinkRig) rig =
      fb_link_rig_new ("var X value=1.5\nvar ON type=bool value=1\nvar OFF type=bool\n"
                       "var A flags=external\nvar B flags=external\n"
                       "var C flags=external\nvar D type=bool flags=external\n"
                       "var E type=bool flags=external\nvar F flags=external\n"
                       "link IO modbus-client server=%u unit=9 every=1ms wait=2min\n"
                       "map IO X holding 1 as=float32 direction=out\n"
                       "map IO X holding 0 scale=0.1 direction=out\n"
                       "map IO X holding 8 direction=out\n"
                       "map IO OFF coil 4 direction=out\n"
                       "map IO ON coil 5 direction=out\n"
                       "map IO ON coil 7 direction=out\n"
                       "map IO A input 100 scale=0.5\n"
                       "map IO B input 101 as=uint32 order=low-first\n"
                       "map IO C holding 3 as=float32\n"
                       "map IO D discrete 0\nmap IO E discrete 1\nmap IO F coil 6\n",
                       fb_peer_get_port (device));
  g_autoptr (GSocket) socket = NULL;

  fb_link_rig_start (rig, "IO");
  socket = accept_client (device);
  reply (socket, "09 0f 0004 0002 01 02", "09 0f 0004 0002");
  reply (socket, "09 05 0007 ff00", "09 05 0007 ff00");
  reply (socket, "09 10 0000 0003 06 000f 3fc00000", "09 10 0000 0003");
  reply (socket, "09 06 0008 0002", "09 06 0008 0002");
  reply (socket, "09 01 0006 0001", "09 01 01 01");
  reply (socket, "09 02 0000 0002", "09 02 01 02");
  reply (socket, "09 04 0064 0003", "09 04 06 fffd 5e00 b2d0");

  /* Nothing comes in until the set is whole. */
  g_socket_condition_wait (socket, G_IO_IN, NULL, NULL);
  g_assert_cmpfloat (fb_link_rig_get (rig, "A"), ==, 0);
  reply (socket, "09 03 0003 0002", "09 03 04 c0e80000");
  FB_EVENTUALLY (fb_link_rig_get (rig, "C") == -7.25);
  g_assert_cmpfloat (fb_link_rig_get (rig, "A"), ==, -1.5);
  g_assert_cmpfloat (fb_link_rig_get (rig, "B"), ==, 3e9);
  g_assert_cmpfloat (fb_link_rig_get (rig, "D"), ==, 0);
  g_assert_cmpfloat (fb_link_rig_get (rig, "E"), ==, 1);
  g_assert_cmpfloat (fb_link_rig_get (rig, "F"), ==, 1);
}

/* A request has room for 125 registers, which would end in the middle of a value. */
static void
test_long_range (void)
{
  g_autoptr (GSocket) device = open_device ();
  g_autoptr (GString) maps = g_string_new (NULL);
  g_autoptr (FbLinkRig) rig = NULL;
  g_autoptr (GSocket) socket = NULL;

  for (guint i = 0; i < 70; i++)
    g_string_append_printf (maps, "var V%u flags=external\nmap IO V%u input %u as=int32\n", i, i, 2 * i);
  rig =
      fb_link_rig_new ("link IO modbus-client server=%u wait=2min\n%s", fb_peer_get_port (device), maps->str);
  fb_link_rig_start (rig, "IO");
  socket = accept_client (device);
  reply (socket, "01 04 0000 007c", fb_peer_format ("01 04 f8 %0496x", 61));
  reply (socket, "01 04 007c 0010", fb_peer_format ("01 04 20 %064x", 69));
  FB_EVENTUALLY (fb_link_rig_get (rig, "V69") == 69);
  g_assert_cmpfloat (fb_link_rig_get (rig, "V61"), ==, 61);
}

static void
test_exception_and_nan (void)
{
  g_autoptr (GSocket) device = open_device ();
  g_autoptr (FbLinkRig) rig = fb_link_rig_new (TWO_INPUTS, fb_peer_get_port (device), "1h");
  g_autoptr (GSocket) socket = NULL;

  fb_link_rig_start (rig, "IO");
  socket = accept_client (device);
  reply (socket, READ_A, "01 04 02 0005");
  reply (socket, READ_B, "01 83 02");
  fb_peer_wait_error (rig, "IO", "refused holding 0 to 1, with exception 2");
  g_assert_cmpfloat (fb_link_rig_get (rig, "A"), ==, 0);

  reply (socket, READ_A, "01 04 02 0006");
  reply (socket, READ_B, "01 03 04 7fc00000");
  FB_EVENTUALLY (fb_link_rig_get (rig, "A") == 6);
  g_assert_cmpfloat (fb_link_rig_get (rig, "B"), ==, -1);
  fb_peer_wait_error (rig, "IO", "B cannot take");

  /* A stop does not wait the hour for a reply. */
  fb_peer_expect_modbus (socket, READ_A);
  fb_link_rig_stop (rig, "IO");
}

static void
test_garbled_replies (void)
{
  static const struct
  {
    guint shift; /* of the transaction */
    const char *answer;
  } cases[] = { { 1, "01 04 02 0005" }, { 0, "01 03 02 0005" }, { 0, "01 04 ff 0005" } };
  g_autoptr (GSocket) device = open_device ();
  g_autoptr (FbLinkRig) rig = fb_link_rig_new (TWO_INPUTS, fb_peer_get_port (device), "2min");
  g_autoptr (GSocket) socket = NULL;
  guint8 bytes[260];

  fb_link_rig_start (rig, "IO");
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GSocket) garbling = accept_client (device);

      fb_peer_send_modbus (garbling, fb_peer_expect_modbus (garbling, READ_A) + cases[i].shift,
                           cases[i].answer);
      g_assert_cmpuint (fb_peer_receive_modbus (garbling, bytes), ==, 0);
    }
  fb_peer_wait_error (rig, "IO", "not valid Modbus TCP");
  g_assert_cmpfloat (fb_link_rig_get (rig, "A"), ==, 0);

  socket = accept_client (device);
  reply (socket, READ_A, "01 04 02 0007");
  reply (socket, READ_B, "01 03 04 3fc00000");
  FB_EVENTUALLY (fb_link_rig_get (rig, "A") == 7);
  g_assert_cmpuint (fb_link_rig_count_events (rig, FB_EVENT_FAULT, "IO"), ==, 1);
}

static void
test_no_reply (void)
{
  g_autoptr (GSocket) device = open_device ();
  g_autoptr (FbLinkRig) rig = fb_link_rig_new (TWO_INPUTS, fb_peer_get_port (device), "20ms");
  guint8 bytes[260];

  fb_link_rig_start (rig, "IO");
  for (guint i = 0; i < 2; i++)
    {
      g_autoptr (GSocket) socket = accept_client (device);

      fb_peer_expect_modbus (socket, READ_A);
      g_assert_cmpuint (fb_peer_receive_modbus (socket, bytes), ==, 0);
    }
  fb_peer_wait_error (rig, "IO", "did not reply within 20ms");
}

static void
test_server_is_killed (void)
{
  g_autoptr (GSocket) reserved = fb_peer_bind (G_SOCKET_TYPE_STREAM);
  const char *project = fb_peer_make_project (fb_peer_format ("var SP flags=operator\n"
                                                              "module G Gain in=SP k=2\n"
                                                              "link PLC modbus-server listen=127.0.0.1:%u\n"
                                                              "map PLC SP holding 0 as=float32\n"
                                                              "map PLC G.out holding 2 as=float32\n",
                                                              fb_peer_get_port (reserved)));
  g_autoptr (FbLinkRig) rig = fb_link_rig_new ("var U flags=operator\nvar Y flags=external\n"
                                               "link IO modbus-client server=%u every=10ms timeout=300ms\n"
                                               "map IO U holding 0 as=float32 direction=out\n"
                                               "map IO Y holding 2 as=float32 safe=-1\n",
                                               fb_peer_get_port (reserved));

  fb_link_rig_start (rig, "IO");
  for (guint i = 1; i <= 2; i++)
    {
      GSubprocess *server = fb_peer_serve (project);

      fb_submit (rig, fb_peer_format ("write U %u", i));
      FB_EVENTUALLY (fb_link_rig_get (rig, "Y") == 2 * i && !fb_link_rig_is_stale (rig, "Y"));
      fb_peer_kill (server);
      FB_EVENTUALLY (fb_link_rig_get (rig, "Y") == -1 && fb_link_rig_is_stale (rig, "Y"));
    }
}

void
fb_add_modbus_client_tests (void)
{
  g_test_add_func ("/modbus/client/requests", test_requests);
  g_test_add_func ("/modbus/client/long-range", test_long_range);
  g_test_add_func ("/modbus/client/exception-and-nan", test_exception_and_nan);
  g_test_add_func ("/modbus/client/garbled-replies", test_garbled_replies);
  g_test_add_func ("/modbus/client/no-reply", test_no_reply);
  g_test_add_func ("/modbus/client/server-is-killed", test_server_is_killed);
}
