/* The bytes follow the Modbus application protocol. As float32, 1.5 is 3fc00000, 2 is 40000000, and so on. */
#include "engine/links/modbus/fb-modbus-answer.h"
#include "tests/links/network/fb-peer.h"

#include <sys/socket.h>

#define PLANT                                                                                                \
  "var SP value=1.5 flags=operator\n"                                                                        \
  "module G Gain in=SP k=2\n"                                                                                \
  "var MASK type=int value=18 flags=external\n"                                                              \
  "var BIAS value=2 flags=panel\n"                                                                           \
  "var PUMP type=bool flags=panel\n"                                                                         \
  "var FAN type=bool flags=panel\n"                                                                          \
  "var FIXED type=bool value=1\n"                                                                            \
  "link PLC modbus-server listen=127.0.0.1:0 %s\n"                                                           \
  "map PLC SP holding 0 as=float32\n"                                                                        \
  "map PLC G.out holding 2 as=float32\n"                                                                     \
  "map PLC MASK holding 10 as=uint16\n"                                                                      \
  "map PLC BIAS holding 11 as=float32\n"                                                                     \
  "map PLC PUMP coil 0\n"                                                                                    \
  "map PLC FAN coil 1\n"                                                                                     \
  "map PLC FIXED coil 2\n"

static guint16
start (FbLinkRig *rig)
{
  fb_link_rig_start (rig, "PLC");
  return fb_link_rig_wait_port (rig, "PLC");
}

static void
ask (GSocket *client, const char *request, const char *reply)
{
  guint transaction = g_test_rand_int_range (0, 65536);

  fb_peer_send_modbus (client, transaction, request);
  g_assert_cmpuint (fb_peer_expect_modbus (client, reply), ==, transaction);
}

/* Returns its output with single spaces. */
static const char *
mbpoll (guint16 port, int status, const char *options, const char *values)
{
  g_auto (GStrv) words =
      g_strsplit (fb_peer_format ("mbpoll -0 -1 -o 10 -p %u %s 127.0.0.1%s%s", port, options,
                                  values != NULL ? " -- " : "", values != NULL ? values : ""),
                  " ", -1);
  g_autoptr (GRegex) space = g_regex_new ("\\s+", 0, 0, NULL);
  const char *output = fb_peer_finish (fb_peer_spawn ((const char *const *) words), status);
  g_autofree char *tidy = g_regex_replace_literal (space, output, -1, 0, " ", 0, NULL);

  return fb_peer_format ("%s", tidy);
}

static void
test_mbpoll (void)
{
  g_autoptr (FbLinkRig) rig = fb_link_rig_new (PLANT "map PLC FAN discrete 7\n"
                                                     "map PLC SP input 0 as=float32 order=low-first\n"
                                                     "var N type=int flags=external\n"
                                                     "map PLC N holding 65534 as=int32\n"
                                                     "var T flags=external\n"
                                                     "map PLC T holding 20 as=uint16 scale=0.25 offset=-50\n",
                                               "");
  guint16 port = start (rig);

  fb_submit (rig, "run");
  mbpoll (port, 0, "-t 4:float -B -r 0", "-7.25");
  g_assert_cmpfloat (fb_link_rig_get (rig, "SP"), ==, -7.25);
  FB_EVENTUALLY (fb_link_rig_get (rig, "G.out") == -14.5);
  fb_assert_has (mbpoll (port, 0, "-t 4:float -B -r 0 -c 2", NULL), "[0]: -7.25 [2]: -14.5 ");
  fb_assert_has (mbpoll (port, 0, "-t 3:float -r 0", NULL), "[0]: -7.25 ");

  mbpoll (port, 0, "-t 4:int -B -r 65534", "-100000");
  g_assert_cmpfloat (fb_link_rig_get (rig, "N"), ==, -100000);
  mbpoll (port, 0, "-t 4 -r 20", "301");
  g_assert_cmpfloat (fb_link_rig_get (rig, "T"), ==, 25.25);

  mbpoll (port, 0, "-t 0 -r 0", "1 1");
  mbpoll (port, 0, "-t 0 -r 0", "0");
  fb_assert_has (mbpoll (port, 0, "-t 0 -r 0 -c 3", NULL), "[0]: 0 [1]: 1 [2]: 1 ");
  fb_assert_has (mbpoll (port, 0, "-t 1 -r 7 -a 9", NULL), "[7]: 1 ");

  fb_assert_has (mbpoll (port, 1, "-t 4 -r 4", NULL), "Illegal data address");
  fb_assert_has (mbpoll (port, 1, "-t 4:float -B -r 2", "1"), "Illegal data address");
  fb_assert_has (mbpoll (port, 1, "-t 4 -r 0", "1"), "Illegal data address");
  fb_assert_has (mbpoll (port, 1, "-t 4 -r 0", "32704 0"), "Illegal data value");
  g_assert_cmpfloat (fb_link_rig_get (rig, "SP"), ==, -7.25);
}

static void
test_formats (void)
{
  static const struct
  {
    const char *value, *keys, *registers;
  } cases[] = {
    { "21.456", "scale=0.01", "0862" },
    { "-2.5", "", "fffd" },
    { "400", "scale=0.01", "7fff" },
    { "-1e9", "as=int16", "8000" },
    { "-3", "as=uint16", "0000" },
    { "1e300", "as=uint16 scale=1e-300", "ffff" },
    { "12", "offset=20 scale=-2", "0004" },
    { "-2", "as=int32", "fffe ffff" },
    { "3e9", "as=int32 order=high-first", "7fff ffff" },
    { "3e9", "as=uint32", "5e00 b2d0" },
    { "1e300", "as=float32 order=high-first", "7f7f ffff" },
    { "3", "as=float32 scale=2", "0000 3fc0" },
  };
  g_autoptr (GString) script = g_string_new ("link PLC modbus-server listen=0 order=low-first\n");
  g_autoptr (FbLinkRig) rig = NULL;
  g_autoptr (GSocket) client = NULL;

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    g_string_append_printf (script, "var V%u value=%s\nmap PLC V%u input %u %s\n", i, cases[i].value, i,
                            2 * i, cases[i].keys);
  rig = fb_link_rig_new ("%s", script->str);
  client = fb_peer_connect (G_SOCKET_TYPE_STREAM, start (rig));
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      guint count = strlen (cases[i].registers) / 4;

      ask (client, fb_peer_format ("01 04 %04x %04x", 2 * i, count),
           fb_peer_format ("01 04 %02x %s", 2 * count, cases[i].registers));
    }
}

static void
test_exceptions (void)
{
  static const char *const cases[][2] = {
    { "07 07", "07 87 01" },
    { "07 2b 0e 01 00", "07 ab 01" },
    { "07 03 0004 0001", "07 83 02" },
    { "07 03 0000 000b", "07 83 02" },
    { "07 03 ffff 0002", "07 83 02" },
    { "07 04 0000 0001", "07 84 02" },
    { "07 02 0000 0001", "07 82 02" },
    { "07 03 0000 0000", "07 83 03" },
    { "07 03 0000 007e", "07 83 03" },
    { "07 03 0000", "07 83 03" },
    { "08 06 000a 0001", "08 86 0b" },
    /* With no station flag, alone and after one that has. */
    { "07 10 0002 0002 04 40000000", "07 90 02" },
    { "07 10 0000 0004 08 40000000 40000000", "07 90 02" },
    { "07 0f 0000 0003 01 03", "07 8f 02" },
    /* Half a value. */
    { "07 06 0000 4000", "07 86 02" },
    { "07 06 0001 4000", "07 86 02" },
    { "07 10 000a 0002 04 0001 4000", "07 90 02" },
    { "07 16 0000 00ff 0000", "07 96 02" },
    /* NaN and infinity. */
    { "07 10 000a 0003 06 0001 7fc00000", "07 90 03" },
    { "07 10 0000 0002 04 ff800000", "07 90 03" },
    /* A good write with a bad read. */
    { "07 17 0004 0001 000a 0001 02 0001", "07 97 02" },
    { "07 05 0000 0001", "07 85 03" },
    { "07 10 000a 0001 04 0001 0001", "07 90 03" },
    { "07 10 0000 0002 04 4000", "07 90 03" },
  };
  g_autoptr (FbLinkRig) rig = fb_link_rig_new (PLANT, "unit=7");
  g_autoptr (GSocket) client = fb_peer_connect (G_SOCKET_TYPE_STREAM, start (rig));

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    ask (client, cases[i][0], cases[i][1]);
  ask (client, "07 03 0000 0002", "07 03 04 3fc00000");
  ask (client, "00 03 000a 0003", "00 03 06 0012 40000000");
  ask (client, "ff 01 0000 0003", "ff 01 01 04");
  g_assert_cmpuint (fb_link_rig_get_count (rig, "PLC", FB_MODBUS_COUNT_EXCEPTIONS), ==, G_N_ELEMENTS (cases));
}

static void
test_read_after_write (void)
{
  g_autoptr (FbLinkRig) rig = fb_link_rig_new ("option step=1ms\n" PLANT, "");
  g_autoptr (GSocket) client = fb_peer_connect (G_SOCKET_TYPE_STREAM, start (rig));

  /* The protocol's own example of a masked write. */
  ask (client, "01 16 000a 00f2 0025", "01 16 000a 00f2 0025");
  ask (client, "01 03 000a 0002", "01 03 04 0017 4000");
  ask (client, "01 17 000a 0003 000b 0002 04 3fc00000", "01 17 06 0017 3fc00000");
  g_assert_cmpfloat (fb_link_rig_get (rig, "BIAS"), ==, 1.5);

  for (guint i = 0; i < 100; i++)
    {
      if (i == 50)
        fb_submit (rig, "run");
      ask (client, fb_peer_format ("01 06 000a %04x", i), fb_peer_format ("01 06 000a %04x", i));
      ask (client, "01 03 000a 0001", fb_peer_format ("01 03 02 %04x", i));
    }
}

/* Sends requests, and reads no reply, until the server takes no more. */
static void
flood (GSocket *client, FbLinkRig *rig)
{
  g_autoptr (GByteArray) request = fb_peer_parse ("0001 0000 0006 01 04 0000 007d");
  g_autoptr (GByteArray) many = g_byte_array_new ();
  guint64 n_before = G_MAXUINT64, n_out = 0;

  /* The replies are 1 MB, and the buffers of the two ends hold far less. */
  g_assert_true (g_socket_set_option (client, SOL_SOCKET, SO_RCVBUF, 128 << 10, NULL));
  for (guint i = 0; i < 4000; i++)
    g_byte_array_append (many, request->data, request->len);
  for (gsize done = 0; done < many->len; done += 1200)
    fb_peer_send_bytes (client, many->data + done, 1200);
  for (; n_out == 0 || n_out != n_before; g_usleep (20000))
    {
      g_autoptr (FbLinkStatus) status = fb_link_rig_get_status (rig, "PLC");

      n_before = n_out;
      n_out = status->n_out;
    }
  g_assert_cmpuint (n_out, <, 4000);
}

static void
test_stalled_clients (void)
{
  g_autoptr (GString) script = g_string_new (NULL);
  g_autoptr (FbLinkRig) rig = NULL;
  g_autoptr (GSocket) mute = NULL, halting = NULL, deaf = NULL;
  guint8 reply[260];
  guint16 port;

  for (guint i = 0; i < 125; i++)
    g_string_append_printf (script, "map PLC SP input %u\n", i);
  rig = fb_link_rig_new (PLANT "%s", "", script->str);
  port = start (rig);
  mute = fb_peer_connect (G_SOCKET_TYPE_STREAM, port);
  halting = fb_peer_connect (G_SOCKET_TYPE_STREAM, port);
  deaf = fb_peer_connect (G_SOCKET_TYPE_STREAM, port);
  fb_peer_send (halting, "0009 0000 000b 01 10 0000 0002 04 40");
  flood (deaf, rig);

  fb_assert_has (mbpoll (port, 0, "-t 4:float -B -r 0", NULL), "[0]: 1.5 ");

  /* None of them has lost anything. */
  fb_peer_send (halting, "000000  000a 0000 0006 01 03 0000 0002");
  g_assert_cmpuint (fb_peer_expect_modbus (halting, "01 10 0000 0002"), ==, 9);
  g_assert_cmpuint (fb_peer_expect_modbus (halting, "01 03 04 40000000"), ==, 10);
  for (guint i = 0; i < 4000; i++)
    g_assert_cmpuint (fb_peer_receive_modbus (deaf, reply), ==, 259);
  ask (mute, "01 01 0002 0001", "01 01 01 01");
}

static void
test_too_many_clients (void)
{
  g_autoptr (FbLinkRig) rig = fb_link_rig_new (PLANT, "clients=2");
  guint16 port = start (rig);
  g_autoptr (GSocket) busy = fb_peer_connect (G_SOCKET_TYPE_STREAM, port);
  g_autoptr (GSocket) idle = fb_peer_connect (G_SOCKET_TYPE_STREAM, port);
  g_autoptr (GSocket) newcomer = NULL;
  guint8 reply[260];

  ask (idle, "01 01 0002 0001", "01 01 01 01");
  ask (busy, "01 01 0002 0001", "01 01 01 01");
  newcomer = fb_peer_connect (G_SOCKET_TYPE_STREAM, port);
  ask (newcomer, "01 01 0002 0001", "01 01 01 01");
  ask (busy, "01 01 0002 0001", "01 01 01 01");
  g_assert_cmpuint (fb_peer_receive_modbus (idle, reply), ==, 0);
}

static void
test_rubbish (void)
{
  static const char *const not_modbus[] = { "474554202f20485454502f312e310d0a", "0001 0000 ffff 01 03",
                                            "0001 0000 0001 01", "0001 0000 0003 01 83 02" };
  static const guint8 functions[] = { 0, 1, 2, 3, 4, 5, 6, 15, 16, 17, 22, 23 };
  g_autoptr (FbLinkRig) rig = fb_link_rig_new (PLANT, "");
  guint16 port = start (rig);
  g_autoptr (GSocket) client = fb_peer_connect (G_SOCKET_TYPE_STREAM, port);
  guint8 bytes[260] = { 0 };

  for (guint i = 0; i < G_N_ELEMENTS (not_modbus); i++)
    {
      g_autoptr (GSocket) stranger = fb_peer_connect (G_SOCKET_TYPE_STREAM, port);

      fb_peer_send (stranger, not_modbus[i]);
      g_assert_cmpuint (fb_peer_receive_modbus (stranger, bytes), ==, 0);
    }
  g_assert_cmpuint (fb_link_rig_get_count (rig, "PLC", FB_MODBUS_COUNT_RUBBISH), ==,
                    G_N_ELEMENTS (not_modbus));

  /* Whatever is in a good frame gets one reply. Small numbers are the likeliest to mean something. */
  for (guint i = 0; i < 1000; i++)
    {
      guint8 function = functions[g_test_rand_int_range (0, G_N_ELEMENTS (functions))];
      guint size = g_test_rand_int_range (0, i % 10 == 0 ? 253 : 12);
      guint8 request[260] = { 0, i & 0xff, 0, 0, 0, 2 + size, 1, function };

      for (guint j = 0; j < size; j++)
        request[8 + j] = g_test_rand_bit () ? 0 : g_test_rand_int_range (0, i % 3 == 0 ? 256 : 4);
      fb_peer_send_bytes (client, request, 8 + size);
      g_assert_cmpuint (fb_peer_receive_modbus (client, bytes), >=, 9);
      g_assert_cmpuint (bytes[1], ==, i & 0xff);
      g_assert_cmpuint (bytes[7] & 0x7f, ==, function);
    }
}

static void
test_client_is_killed (void)
{
  g_autoptr (FbLinkRig) rig = fb_link_rig_new (
      PLANT "var VALVE value=5 flags=external\nmap PLC VALVE holding 30 safe=-1\n", "timeout=300ms");
  const char *project = fb_peer_make_project (fb_peer_format ("var V value=40\n"
                                                              "link IO modbus-client server=%u every=10ms\n"
                                                              "map IO V holding 30 direction=out\n",
                                                              start (rig)));

  for (guint i = 0; i < 2; i++)
    {
      GSubprocess *plc = fb_peer_serve (project);

      FB_EVENTUALLY (fb_link_rig_get (rig, "VALVE") == 40 && !fb_link_rig_is_stale (rig, "VALVE"));
      fb_peer_kill (plc);
      FB_EVENTUALLY (fb_link_rig_get (rig, "VALVE") == -1 && fb_link_rig_is_stale (rig, "VALVE"));
    }
}

static void
test_port_in_use (void)
{
  g_autoptr (GSocket) other = fb_peer_bind (G_SOCKET_TYPE_STREAM);
  g_autoptr (FbLinkRig) rig =
      fb_link_rig_new ("link PLC modbus-server listen=%u\n", fb_peer_get_port (other));

  g_assert_true (g_socket_listen (other, NULL));
  fb_link_rig_start (rig, "PLC");
  fb_link_rig_wait_phase (rig, "PLC", FB_LINK_FAILED);
  fb_peer_wait_error (rig, "PLC", fb_peer_format ("127.0.0.1:%u is in use", fb_peer_get_port (other)));
}

/* No link is started here. */
static void
test_refusals (void)
{
  static const char *const cases[][2] = {
    { "map PLC BIAS holding 3", "BIAS overlaps G.out at holding 3" },
    { "map PLC SP holding 9 as=int32", "SP overlaps MASK at holding 10" },
    { "map PLC SP coil 1", "overlaps FAN" },
    { "map PLC SP holding 65535 as=float32", "two registers" },
    { "map PLC SP holding 65536", "65535" },
    { "map PLC SP coil 9 as=float32", "one bit" },
    { "map PLC SP input 0 scale=0", "scale" },
    { "edit PLC listen=127.0.0.1:70000", "HOST:PORT" },
    { "edit PLC listen=0:5020", "HOST:PORT" },
    { "edit PLC listen=:5020", "HOST:PORT" },
    { "link IO modbus-client server=127.0.0.1:0", "port 0" },
    { "link IO modbus-client unit=250", "reserved" },
    { "link IO modbus-client every=5s", "timeout" },
    { "link IO modbus-client\nmap IO SP input 0 direction=out", "only read" },
    { "link IO modbus-client\nmap IO G.out input 0", "station flag" },
    { "link B broadcast every=5s", "complete" },
    { "link L listen\nmap L G.out", "station flag" },
  };
  g_autoptr (FbLinkRig) rig = fb_link_rig_new (PLANT, "");

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    fb_link_rig_assert_refused (rig, cases[i][0], cases[i][1]);
}

void
fb_add_modbus_server_tests (void)
{
  g_test_add_func ("/modbus/server/mbpoll", test_mbpoll);
  g_test_add_func ("/modbus/server/formats", test_formats);
  g_test_add_func ("/modbus/server/exceptions", test_exceptions);
  g_test_add_func ("/modbus/server/read-after-write", test_read_after_write);
  g_test_add_func ("/modbus/server/stalled-clients", test_stalled_clients);
  g_test_add_func ("/modbus/server/too-many-clients", test_too_many_clients);
  g_test_add_func ("/modbus/server/rubbish", test_rubbish);
  g_test_add_func ("/modbus/server/client-is-killed", test_client_is_killed);
  g_test_add_func ("/modbus/server/port-in-use", test_port_in_use);
  g_test_add_func ("/modbus/refusals", test_refusals);
}
