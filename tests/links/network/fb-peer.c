#include "tests/links/network/fb-peer.h"

#include "tests/engine/fb-scratch.h"

#include <signal.h>
#include <sys/prctl.h>

#define PATIENCE_S 120
#define MODBUS_HEAD_SIZE 6

const char *
fb_peer_format (const char *format, ...)
{
  va_list arguments;
  char *text;

  va_start (arguments, format);
  text = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  g_test_queue_free (text);
  return text;
}

static char *
dup_digits (const char *hex)
{
  g_auto (GStrv) parts = g_strsplit (hex, " ", -1);

  return g_strjoinv ("", parts);
}

GByteArray *
fb_peer_parse (const char *hex)
{
  g_autofree char *digits = dup_digits (hex);
  GByteArray *bytes = g_byte_array_new ();

  g_assert_cmpuint (strlen (digits) % 2, ==, 0);
  for (const char *digit = digits; *digit != '\0'; digit += 2)
    g_byte_array_append (
        bytes, &(guint8){ g_ascii_xdigit_value (digit[0]) * 16 + g_ascii_xdigit_value (digit[1]) }, 1);
  return bytes;
}

void
fb_peer_assert_bytes (const guint8 *bytes, gsize size, const char *hex)
{
  g_autofree char *expected = dup_digits (hex);
  g_autoptr (GString) found = g_string_new (NULL);

  for (gsize i = 0; i < size; i++)
    g_string_append_printf (found, "%02x", bytes[i]);
  for (gsize i = 0; i < found->len && expected[i] != '\0'; i++)
    if (expected[i] == '.')
      found->str[i] = '.';
  g_assert_cmpstr (found->str, ==, expected);
}

/* ---- Sockets ---- */

static GSocket *
new_socket (GSocketType type)
{
  GSocket *socket = g_socket_new (G_SOCKET_FAMILY_IPV4, type, G_SOCKET_PROTOCOL_DEFAULT, NULL);

  g_socket_set_timeout (socket, PATIENCE_S);
  return socket;
}

GSocket *
fb_peer_bind (GSocketType type)
{
  g_autoptr (GSocketAddress) address = g_inet_socket_address_new_from_string ("127.0.0.1", 0);
  GSocket *socket = new_socket (type);

  g_assert_true (g_socket_bind (socket, address, type == G_SOCKET_TYPE_STREAM, NULL));
  return socket;
}

guint16
fb_peer_get_port (GSocket *socket)
{
  g_autoptr (GSocketAddress) address = g_socket_get_local_address (socket, NULL);

  return g_inet_socket_address_get_port (G_INET_SOCKET_ADDRESS (address));
}

GSocket *
fb_peer_connect (GSocketType type, guint16 port)
{
  g_autoptr (GSocketAddress) address = g_inet_socket_address_new_from_string ("127.0.0.1", port);
  GSocket *socket = new_socket (type);

  g_assert_true (g_socket_connect (socket, address, NULL, NULL));
  return socket;
}

void
fb_peer_send_bytes (GSocket *socket, const guint8 *bytes, gsize size)
{
  g_assert_cmpint (g_socket_send (socket, (const char *) bytes, size, NULL, NULL), ==, size);
}

void
fb_peer_send (GSocket *socket, const char *hex)
{
  g_autoptr (GByteArray) bytes = fb_peer_parse (hex);

  fb_peer_send_bytes (socket, bytes->data, bytes->len);
}

static gboolean
receive (GSocket *socket, guint8 *bytes, gsize size)
{
  g_autoptr (GError) error = NULL;
  gssize n = 1;

  for (gsize done = 0; done < size && n > 0; done += n)
    n = g_socket_receive (socket, (char *) bytes + done, size - done, NULL, &error);
  g_assert_false (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_TIMED_OUT));
  return n > 0;
}

gsize
fb_peer_receive_modbus (GSocket *socket, guint8 bytes[260])
{
  if (!receive (socket, bytes, MODBUS_HEAD_SIZE))
    return 0;
  g_assert_cmpuint (bytes[2] | bytes[3] | bytes[4], ==, 0);
  g_assert_cmpuint (bytes[5], <, 255);
  g_assert_true (receive (socket, bytes + MODBUS_HEAD_SIZE, bytes[5]));
  return MODBUS_HEAD_SIZE + bytes[5];
}

void
fb_peer_send_modbus (GSocket *socket, guint transaction, const char *hex)
{
  g_autoptr (GByteArray) bytes = fb_peer_parse (hex);
  const guint8 head[MODBUS_HEAD_SIZE] = { transaction >> 8, transaction & 0xff, 0, 0, 0, bytes->len };

  g_byte_array_prepend (bytes, head, sizeof head);
  fb_peer_send_bytes (socket, bytes->data, bytes->len);
}

guint
fb_peer_expect_modbus (GSocket *socket, const char *hex)
{
  guint8 bytes[260] = { 0 };
  gsize size = fb_peer_receive_modbus (socket, bytes);

  g_assert_cmpuint (size, >, 0);
  fb_peer_assert_bytes (bytes + MODBUS_HEAD_SIZE, size - MODBUS_HEAD_SIZE, hex);
  return (guint) bytes[0] << 8 | bytes[1];
}

/* ---- Processes ---- */

static void
end_with_parent (gpointer unused)
{
  prctl (PR_SET_PDEATHSIG, SIGKILL);
}

GSubprocess *
fb_peer_spawn (const char *const *arguments)
{
  g_autoptr (GSubprocessLauncher) launcher =
      g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_PIPE);
  g_autofree char *home = g_path_get_dirname (fb_scratch_path ("home"));
  g_autoptr (GError) error = NULL;
  GSubprocess *process;

  g_subprocess_launcher_setenv (launcher, "HOME", home, TRUE);
  g_subprocess_launcher_setenv (launcher, "XDG_DATA_HOME", home, TRUE);
  g_subprocess_launcher_set_child_setup (launcher, end_with_parent, NULL, NULL);
  process = g_subprocess_launcher_spawnv (launcher, arguments, &error);
  g_assert_no_error (error);
  return process;
}

const char *
fb_peer_finish (GSubprocess *process, int status)
{
  g_autoptr (GSubprocess) owned = process;
  g_autofree char *out = NULL, *err = NULL;

  g_assert_true (g_subprocess_communicate_utf8 (owned, NULL, NULL, &out, &err, NULL));
  if (!g_subprocess_get_if_exited (owned) || g_subprocess_get_exit_status (owned) != status)
    g_error ("A process did not end with the status %d: %s%s", status, out, err);
  return fb_peer_format ("%s%s", out, err);
}

const char *
fb_peer_make_project (const char *script)
{
  static guint n_projects;
  const char *path = fb_scratch_path (fb_peer_format ("peer-%u.flyball", ++n_projects));

  fb_peer_finish (fb_peer_spawn_cli ("convert", fb_scratch_write ("peer.fbs", script), path), 0);
  return path;
}

GSubprocess *
fb_peer_serve (const char *project)
{
  return fb_peer_spawn_cli ("serve", project, "--listen", "127.0.0.1:0", "--links", "--run");
}

void
fb_peer_kill (GSubprocess *process)
{
  g_subprocess_force_exit (process);
  g_assert_true (g_subprocess_wait (process, NULL, NULL));
  g_object_unref (process);
}

static gboolean
has_error (FbLinkRig *rig, const char *link, const char *part)
{
  g_autoptr (FbLinkStatus) status = fb_link_rig_get_status (rig, link);

  return strstr (status->error, part) != NULL;
}

void
fb_peer_wait_error (FbLinkRig *rig, const char *link, const char *part)
{
  FB_EVENTUALLY (has_error (rig, link, part));
}
