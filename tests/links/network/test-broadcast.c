/* A broadcast always goes to a socket of the test, which passes on to a listener what it chooses. */
#include "engine/exchange/fb-map-list.h"
#include "engine/links/broadcast/fb-reception.h"
#include "engine/links/broadcast/fb-rotation.h"
#include "tests/engine/fb-scratch.h"
#include "tests/links/network/fb-peer.h"

#define N_TAGS 300

typedef struct
{
  guint8 bytes[2000];
  gsize size;
  FbDatagramHead head;
} Datagram;

static Datagram
receive (GSocket *socket)
{
  Datagram datagram;

  datagram.size = g_socket_receive (socket, (char *) datagram.bytes, sizeof datagram.bytes, NULL, NULL);
  g_assert_true (fb_datagram_read_head (datagram.bytes, datagram.size, &datagram.head));
  return datagram;
}

static void
drain (GSocket *socket)
{
  while (g_socket_condition_check (socket, G_IO_IN) != 0)
    receive (socket);
}

/* At 2.5 s, from a sender that has three IDs. */
static const char *
spell (guint sender, guint sequence, gboolean has_more, const char *entries)
{
  g_autoptr (GByteArray) bytes = fb_peer_parse (entries);

  return fb_peer_format ("466c7962 01 %02x %04x %08x %08x 00000000002625a0 00000003 00000000 %s", has_more,
                         bytes->len / 8, sender, sequence, entries);
}

/* Each of V1, V2… has a quarter of its number, times @factor. */
static const char *
declare_tags (const char *link, double factor)
{
  g_autoptr (GString) script = g_string_new (NULL);

  for (guint i = 1; i <= N_TAGS; i++)
    g_string_append_printf (script, "var V%u value=%g flags=external\nmap %s V%u\n", i, factor * i / 4, link,
                            i);
  return fb_peer_format ("%s", script->str);
}

static void
test_bytes (void)
{
  g_autoptr (GSocket) socket = fb_peer_bind (G_SOCKET_TYPE_DATAGRAM);
  g_autoptr (FbLinkRig) rig = fb_link_rig_new ("var SP value=1.5 flags=operator\nmodule G Gain in=SP k=2\n"
                                               "var N type=int value=-16777217\n"
                                               "link B broadcast to=127.0.0.1:%u every=5ms complete=1h\n"
                                               "map B SP\nmap B G.out\nmap B N as=int32 number=258\n",
                                               fb_peer_get_port (socket));
  Datagram datagram;
  guint32 sender;

  fb_submit (rig, "advance 2500ms");
  fb_link_rig_start (rig, "B");
  datagram = receive (socket);
  fb_peer_assert_bytes (datagram.bytes, datagram.size,
                        "466c7962 01 00 0003 ........ 00000000 00000000002625a0 00000003 00000000"
                        "00000001 3fc00000  00000002 40400000  00000102 feffffff");
  sender = datagram.head.sender;
  datagram = receive (socket);
  g_assert_cmpuint (datagram.head.sender, ==, sender);
  g_assert_cmpuint (datagram.head.sequence, ==, 1);
  g_assert_cmpuint (datagram.head.n_entries, <, 3);

  /* A change leads the first datagram that has it, unless a full buffer has lost that one. */
  for (guint32 value = 7, sequence = 1;; value++)
    {
      gboolean has_come = FALSE, is_unbroken = TRUE;

      fb_submit (rig, fb_peer_format ("set N %u", value));
      while (!has_come)
        {
          datagram = receive (socket);
          is_unbroken &= datagram.head.sequence == sequence + 1;
          sequence = datagram.head.sequence;
          for (guint i = 0; i < datagram.head.n_entries; i++)
            has_come |= fb_datagram_read_entry (datagram.bytes, i).bits == value;
        }
      if (is_unbroken)
        break;
    }
  fb_peer_assert_bytes (datagram.bytes + 32, 4, "00000102");
}

static void
check_rotation (guint n_entries, guint n_sets)
{
  g_autoptr (FbRotation) rotation = fb_rotation_new (n_entries, n_sets);
  FbDatagramEntry entries[N_TAGS], chosen[N_TAGS];
  guint sent_in[N_TAGS] = { 0 }, kept_in[N_TAGS] = { 0 };

  for (guint i = 0; i < n_entries; i++)
    entries[i] = (FbDatagramEntry){ i };
  g_assert_cmpuint (fb_rotation_choose (rotation, entries, chosen), ==, n_entries);
  for (guint set = 1; set <= 2000; set++)
    {
      guint n_chosen;

      entries[0].bits++;
      n_chosen = fb_rotation_choose (rotation, entries, chosen);
      g_assert_cmpuint (chosen[0].id, ==, 0);
      g_assert_cmpuint (n_chosen, <=, 1 + 1.5 * (n_entries + n_sets) / n_sets + 1);
      for (guint i = 0; i < n_chosen; i++)
        {
          g_assert_cmpuint (sent_in[chosen[i].id], <, set);
          sent_in[chosen[i].id] = set;
          kept_in[chosen[i].id] += set % 5 != 0;
        }
      for (guint i = 0; i < n_entries; i++)
        g_assert_cmpuint (set - sent_in[i], <, n_sets);
    }

  /* With every fifth set lost, an even pace would starve some. */
  for (guint i = 0; i < n_entries; i++)
    g_assert_cmpuint (kept_in[i], >, 0);
}

static void
test_rotation (void)
{
  check_rotation (1, 10);
  check_rotation (10, 10);
  check_rotation (7, 1);
  check_rotation (299, 7);
  check_rotation (N_TAGS, 10);
}

static void
keep_bits (const FbDatagramHead *head, FbDatagramEntry entry, gboolean is_news, gpointer bits)
{
  ((guint32 *) bits)[entry.id] = entry.bits;
}

static void
test_order (void)
{
  static const struct
  {
    guint time_ms, sender, sequence;
    const char *entries;
    guint first, second, n_lost;
  } steps[] = {
    { 0, 7, 0xfffffffe, "00000001 00000010", 0x10, 0, 0 },
    { 0, 7, 1, "00000001 00000013", 0x13, 0, 2 },
    /* Overtaken: only what is still the latest counts. Then it is repeated. */
    { 0, 7, 0xffffffff, "00000001 00000011 00000002 00000021", 0x13, 0x21, 1 },
    { 0, 7, 0xffffffff, "00000001 00000011 00000002 00000021", 0x13, 0x21, 1 },
    /* A restart, a straggler from before it, and the first sender alone again. */
    { 5000, 8, 0, "00000001 00000030", 0x30, 0x21, 1 },
    { 5999, 7, 2, "00000001 00000014", 0x30, 0x21, 1 },
    { 6000, 7, 3, "00000001 00000015", 0x15, 0x21, 1 },
  };
  guint32 bits[3] = { 0 };
  g_autoptr (FbReception) reception = fb_reception_new (keep_bits, bits);

  for (guint i = 0; i < G_N_ELEMENTS (steps); i++)
    {
      g_autoptr (GByteArray) bytes =
          fb_peer_parse (spell (steps[i].sender, steps[i].sequence, FALSE, steps[i].entries));

      fb_reception_take (reception, bytes->data, bytes->len, steps[i].time_ms * G_TIME_SPAN_MILLISECOND);
      g_assert_cmphex (bits[1], ==, steps[i].first);
      g_assert_cmphex (bits[2], ==, steps[i].second);
      g_assert_cmpuint (fb_reception_get_state (reception)->n_lost, ==, steps[i].n_lost);
    }
}

/* Passes on all but every fifth datagram, until each tag has been in one. */
static void
relay_with_loss (GSocket *from, guint16 port)
{
  g_autoptr (GSocket) to = fb_peer_connect (G_SOCKET_TYPE_DATAGRAM, port);
  g_autoptr (GHashTable) passed = g_hash_table_new (NULL, NULL);

  for (guint i = 0; g_hash_table_size (passed) < N_TAGS; i++)
    {
      Datagram datagram = receive (from);

      g_assert_cmpuint (i, <, 2000);
      g_assert_cmpuint (datagram.size + 48, <=, 576);
      if (i % 5 == 1)
        continue;
      fb_peer_send_bytes (to, datagram.bytes, datagram.size);
      for (guint j = 0; j < datagram.head.n_entries; j++)
        g_hash_table_add (passed, GUINT_TO_POINTER (fb_datagram_read_entry (datagram.bytes, j).id));
    }
}

/* The first set has everything, so one that joins late must do without it. */
static void
miss_the_start (GSocket *socket)
{
  while (receive (socket).head.sequence < 10)
    continue;
}

static gboolean
has_tags (FbLinkRig *rig, double factor)
{
  for (guint i = 1; i <= N_TAGS; i++)
    {
      g_autofree char *tag = g_strdup_printf ("V%u", i);
      FbReading reading = fb_link_rig_read (rig, tag);

      if (reading.value != factor * i / 4 || reading.quality != FB_QUALITY_GOOD)
        return FALSE;
    }
  return TRUE;
}

static void
test_late_and_lossy (void)
{
  g_autoptr (GSocket) relay = fb_peer_bind (G_SOCKET_TYPE_DATAGRAM);
  g_autoptr (FbLinkRig) rig = fb_link_rig_new ("link L listen listen=0 timeout=0\n%s", declare_tags ("L", 0));

  fb_link_rig_start (rig, "L");

  /* The second sender's sequence numbers start again, below those that the listener has had. */
  for (guint factor = 1; factor <= 2; factor++)
    {
      GSubprocess *sender = fb_peer_serve (
          fb_peer_make_project (fb_peer_format ("link B broadcast to=%u every=5ms complete=25ms mtu=576\n%s",
                                                fb_peer_get_port (relay), declare_tags ("B", factor))));

      miss_the_start (relay);
      relay_with_loss (relay, fb_link_rig_wait_port (rig, "L"));
      fb_peer_kill (sender);
      drain (relay);
      FB_EVENTUALLY (has_tags (rig, factor));
    }
  g_assert_cmpuint (fb_link_rig_get_count (rig, "L", 0), >, 0);
}

static void
test_rubbish_and_silence (void)
{
  g_autoptr (FbLinkRig) rig = fb_link_rig_new ("var A flags=external\nvar N type=int flags=external\n"
                                               "link L listen listen=0 timeout=300ms\n"
                                               "map L A safe=-1\nmap L N as=int32 number=3\n");
  g_autoptr (GSocket) socket = NULL;
  guint sequence = 3;

  fb_link_rig_start (rig, "L");
  socket = fb_peer_connect (G_SOCKET_TYPE_DATAGRAM, fb_link_rig_wait_port (rig, "L"));
  fb_peer_send (socket, "00");
  fb_peer_send (socket, fb_peer_format ("%s 00", spell (1, 0, FALSE, "00000003 00000063")));
  fb_peer_send (socket, "466c7962 01 00 ffff 00000001 00000000 0000000000000000 00000003 00000000");
  fb_peer_send (socket, "466c7962 02 00 0000 00000001 00000000 0000000000000000 00000003 00000000");
  FB_EVENTUALLY (fb_link_rig_get_count (rig, "L", 1) == 4);
  g_assert_cmpfloat (fb_link_rig_get (rig, "N"), ==, 0);

  /* A NaN and unknown IDs, in a set whose end never comes. */
  fb_peer_send (
      socket, spell (1, 1, TRUE, "00000001 7fc00000 00000002 00000001 ffffffff 00000001 00000003 fffffffb"));
  FB_EVENTUALLY (fb_link_rig_get (rig, "N") == -5);
  fb_peer_wait_error (rig, "L", "A cannot take");

  FB_EVENTUALLY (fb_link_rig_is_stale (rig, "N") && fb_link_rig_get (rig, "A") == -1);
  g_assert_cmpfloat (fb_link_rig_get (rig, "N"), ==, -5);
  FB_EVENTUALLY ((fb_peer_send (socket, spell (1, sequence++, FALSE, "00000001 3fc00000")),
                  fb_link_rig_get (rig, "A") == 1.5 && !fb_link_rig_is_stale (rig, "N")));
}

/* ---- flyball-cli listen ---- */

static guint16
read_port (GSubprocess *listener)
{
  g_autoptr (GString) line = g_string_new (NULL);

  for (char c;
       g_input_stream_read (g_subprocess_get_stderr_pipe (listener), &c, 1, NULL, NULL) == 1 && c != '\n';)
    g_string_append_c (line, c);
  fb_assert_has (line->str, "Listening on 127.0.0.1:");
  return g_ascii_strtoull (strrchr (line->str, ':') + 1, NULL, 10);
}

static void
test_cli_converges (void)
{
  g_autoptr (GSocket) relay = fb_peer_bind (G_SOCKET_TYPE_DATAGRAM);
  g_autoptr (FbLinkRig) rig = fb_link_rig_new ("link B broadcast to=%u every=5ms complete=50ms mtu=576\n%s",
                                               fb_peer_get_port (relay), declare_tags ("B", 1));
  const FbModel *model = fb_session_get_model (rig);
  g_autoptr (GFile) map = g_file_new_for_path (fb_scratch_path ("exported.csv"));
  GSubprocess *listener;
  const char *output;

  g_assert_true (fb_map_list_save (model, fb_model_find (model, "B"), map, NULL, NULL));
  listener =
      fb_peer_spawn_cli ("listen", "0", "--map", g_file_peek_path (map), "--until-complete", "--for", "2min");
  fb_link_rig_start (rig, "B");
  miss_the_start (relay);
  relay_with_loss (relay, read_port (listener));
  output = fb_peer_finish (listener, 0);
  for (guint i = 1; i <= N_TAGS; i++)
    fb_assert_has (output, fb_peer_format ("\n0,%u,V%u,%g\n", i, i, i / 4.0));
  fb_assert_has (output, "Values: 300 of 300.");
}

static void
test_cli_prints (void)
{
  const char *map = fb_scratch_write ("map.csv", "tag;as;number\n汽包水位;;1\nCOUNT;int32;2\n");
  GSubprocess *listener = fb_peer_spawn_cli ("listen", "127.0.0.1:0", "--map", map, "--count", "2");
  g_autoptr (GSocket) socket = fb_peer_connect (G_SOCKET_TYPE_DATAGRAM, read_port (listener));

  fb_peer_send (socket, spell (1, 0, FALSE, "00000001 3dcccccd 00000002 feffffff"));
  fb_peer_send (socket, "0102");
  fb_peer_send (socket, spell (1, 2, FALSE, "00000003 40490fdb 00000001 3dcccccd"));
  g_assert_cmpstr (fb_peer_finish (listener, 0), ==,
                   "time,id,tag,value\n2.5,1,汽包水位,0.1\n2.5,2,COUNT,-16777217\n2.5,3,,3.1415927\n"
                   "Datagrams: 2 taken, 1 lost, 1 not a broadcast. Values: 3 of 3.\n");
}

static void
test_cli_refuses (void)
{
  const char *no_map = fb_scratch_write ("other.csv", "tag,value\nA,1\n");
  const char *bad_map = fb_scratch_write ("bad.csv", "number,tag\n1,A\ntwo,B\n");

  fb_peer_finish (fb_peer_spawn_cli ("listen", "0", "--for", "10ms"), 0);
  fb_assert_has (fb_peer_finish (fb_peer_spawn_cli ("listen", "0", "--for", "10ms", "--until-complete"), 1),
                 "before every value had come");
  fb_assert_has (fb_peer_finish (fb_peer_spawn_cli ("listen", "0", "--map", no_map), 1), "A has no “number”");
  fb_assert_has (fb_peer_finish (fb_peer_spawn_cli ("listen", "0", "--map", bad_map), 1), "bad.csv:3: ");
  fb_assert_has (fb_peer_finish (fb_peer_spawn_cli ("listen", "0", "--count", "0"), 2), "--count");
  fb_assert_has (fb_peer_finish (fb_peer_spawn_cli ("listen", "127.0.0.1:99999"), 2), "HOST:PORT");
}

void
fb_add_broadcast_tests (void)
{
  g_test_add_func ("/broadcast/bytes", test_bytes);
  g_test_add_func ("/broadcast/rotation", test_rotation);
  g_test_add_func ("/broadcast/order", test_order);
  g_test_add_func ("/broadcast/late-and-lossy", test_late_and_lossy);
  g_test_add_func ("/broadcast/rubbish-and-silence", test_rubbish_and_silence);
  g_test_add_func ("/broadcast/cli/converges", test_cli_converges);
  g_test_add_func ("/broadcast/cli/prints", test_cli_prints);
  g_test_add_func ("/broadcast/cli/refuses", test_cli_refuses);
}
