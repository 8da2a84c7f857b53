/* Addresses, TLS and certificates. A server here may listen on every address, but is called only on loopback.
 */
#include "engine/session/remote/fb-remote-session.h"
#include "engine/session/server/fb-certificate.h"
#include "tests/engine/fb-scratch.h"
#include "tests/server/fb-stage.h"

#include <glib/gstdio.h>

static const char *
get_own_path (const char *name)
{
  char *path = g_build_filename (g_get_user_data_dir (), "flyball", name, NULL);

  g_test_queue_free (path);
  return path;
}

/* What a client sees, which is also served. */
static char *
dup_seen_fingerprint (FbStage *stage)
{
  g_autoptr (FbClient) client = fb_client_new (stage->port);
  char *fingerprint = fb_certificate_dup_fingerprint (fb_client_start_tls (client));

  fb_client_begin (client, "GET /api/v1/model", stage->token, "Origin: https://localhost:1\r\n");
  g_assert_cmpuint (fb_client_read_answer (client), ==, 200);
  g_assert_cmpstr (fingerprint, ==, fb_server_get_fingerprint (stage->server));
  return fingerprint;
}

static void
test_loopback_is_plain (void)
{
  g_autoptr (FbStage) stage = fb_stage_new ((FbServerOptions){ "localhost:0" });
  g_autofree char *url = g_strdup_printf ("http://127.0.0.1:%u", stage->port);

  g_assert_cmpstr (fb_server_get_url (stage->server), ==, url);
  g_assert_null (fb_server_get_fingerprint (stage->server));
  g_assert_cmpuint (fb_client_ask_once (stage->port, stage->token, ""), ==, 200);
}

static void
test_others_use_tls (void)
{
  g_autoptr (FbStage) stage = fb_stage_new ((FbServerOptions){ "0.0.0.0:0" });
  g_autoptr (FbClient) plain = fb_client_new (stage->port);

  g_assert_true (g_str_has_prefix (fb_server_get_url (stage->server), "https://"));
  g_assert_null (strstr (fb_server_get_url (stage->server), "//0.0.0.0"));
  g_free (dup_seen_fingerprint (stage));

  fb_client_post (plain, stage->token, "set K 5");
  g_assert_cmpuint (fb_client_read_answer (plain), ==, 400);
  g_assert_nonnull (strstr (plain->body, "https://"));
  g_assert_cmpfloat (fb_stage_read (stage, "K"), ==, 2);
}

static void
test_own_certificate (void)
{
  g_autoptr (FbStage) stage = fb_stage_new ((FbServerOptions){ .wants_tls = TRUE });
  g_autofree char *first = dup_seen_fingerprint (stage);
  g_autoptr (GBytes) text = fb_scratch_read (get_own_path ("server-certificate.pem"));
  g_autoptr (GTlsCertificate) public =
      g_tls_certificate_new_from_pem (g_bytes_get_data (text, NULL), -1, NULL);
  g_autofree char *published = fb_certificate_dup_fingerprint (public);
  g_autoptr (GSocketConnectable) here = g_network_address_new ("127.0.0.1", 1);
  g_autoptr (GSocketConnectable) elsewhere = g_network_address_new ("example.org", 1);
  GStatBuf status;

  g_assert_cmpint (g_stat (get_own_path ("server-key.pem"), &status), ==, 0);
  g_assert_cmpint (status.st_mode & 0777, ==, 0600);
  g_assert_null (strstr (g_bytes_get_data (text, NULL), "PRIVATE"));
  g_assert_cmpstr (published, ==, first);
  g_assert_cmpint (g_tls_certificate_verify (public, here, public), ==, 0);
  g_assert_cmpint (g_tls_certificate_verify (public, elsewhere, public), ==, G_TLS_CERTIFICATE_BAD_IDENTITY);

  fb_server_free (stage->server);
  stage->server = fb_server_start (stage->site, &(FbServerOptions){ "127.0.0.1:0", .wants_tls = TRUE }, NULL);
  g_assert_cmpstr (fb_server_get_fingerprint (stage->server), ==, first);
}

/* Has a certificate made, and takes it out of the data folder. Returns the file, with both parts. */
static const char *
make_pair (const char *name)
{
  g_autoptr (FbCertificate) certificate = fb_certificate_load_own (NULL);
  g_autoptr (GBytes) text = fb_scratch_read (get_own_path ("server-key.pem"));

  g_assert_cmpint (g_unlink (get_own_path ("server-key.pem")), ==, 0);
  return fb_scratch_write (name, g_bytes_get_data (text, NULL));
}

static void
assert_refused (FbStage *stage, FbServerOptions options, const char *words)
{
  g_autoptr (GError) error = NULL;

  options.listen = options.listen != NULL ? options.listen : "127.0.0.1:0";
  g_assert_null (fb_server_start (stage->site, &options, &error));
  if (strstr (error->message, words) == NULL)
    g_error ("%s", error->message);
}

static void
test_given_certificate (void)
{
  const char *pair = make_pair ("pair.pem"), *other = make_pair ("other.pem");
  g_autoptr (GBytes) text = fb_scratch_read (pair);
  const char *public =
      fb_scratch_write ("public.pem", strstr (g_bytes_get_data (text, NULL), "-----BEGIN CERT"));
  g_autoptr (GTlsCertificate) certificate = g_tls_certificate_new_from_file (public, NULL);
  g_autofree char *wanted = fb_certificate_dup_fingerprint (certificate);
  g_autoptr (FbStage) stage = fb_stage_new ((FbServerOptions){ .certificate = public, .key = pair });
  g_autofree char *seen = dup_seen_fingerprint (stage);

  g_assert_cmpstr (seen, ==, wanted);
  g_assert_false (g_file_test (get_own_path ("server-key.pem"), G_FILE_TEST_EXISTS));
  assert_refused (stage, (FbServerOptions){ .certificate = public, .key = other }, "do not match");
  assert_refused (stage, (FbServerOptions){ .certificate = public }, "public.pem");
  assert_refused (stage, (FbServerOptions){ .certificate = fb_scratch_path ("none.pem") }, "none.pem");
  assert_refused (stage, (FbServerOptions){ .key = pair }, "needs its certificate");
}

/* A new one would be refused by every station, so a damaged one is not replaced unasked. */
static void
test_damaged_certificate (void)
{
  g_autoptr (FbStage) stage = fb_stage_new ((FbServerOptions){ .wants_tls = TRUE });

  g_assert_true (g_file_set_contents (get_own_path ("server-key.pem"), "damaged", -1, NULL));
  assert_refused (stage, (FbServerOptions){ .wants_tls = TRUE }, "server-key.pem");
  g_assert_cmpint (g_unlink (get_own_path ("server-key.pem")), ==, 0);
}

static void
test_bad_addresses (void)
{
  g_autoptr (FbStage) stage = fb_stage_new ((FbServerOptions){ 0 });
  g_autofree char *taken = g_strdup_printf ("127.0.0.1:%u", stage->port);
  const char *malformed[] = {
    "", ":80", "7437", "127.0.0.1:", "127.0.0.1:65536", "[::1", "http://127.0.0.1:1", "\xff:1"
  };

  assert_refused (stage, (FbServerOptions){ taken }, "is in use");
  for (guint i = 0; i < G_N_ELEMENTS (malformed); i++)
    assert_refused (stage, (FbServerOptions){ malformed[i] }, "is not HOST:PORT");
}

static FbClient *
stop_in_handshake (FbStage *stage)
{
  FbClient *client = fb_client_new (stage->port);

  fb_client_send (client, "\x16\x03\x01\x02\x00\x01", 6);
  return client;
}

static void
test_stalled_handshakes (void)
{
  g_autoptr (FbStage) stage = fb_stage_new ((FbServerOptions){ .wants_tls = TRUE });
  g_autoptr (GPtrArray) clients = g_ptr_array_new_with_free_func ((GDestroyNotify) fb_client_free);

  for (guint i = 0; i < 100; i++)
    g_ptr_array_add (clients, stop_in_handshake (stage));
  g_free (dup_seen_fingerprint (stage));
  g_ptr_array_set_size (clients, 5);
  fb_stage_wait_descriptors (stage, 2 * clients->len);

  g_clear_pointer (&stage->server, fb_server_free);
  for (guint i = 0; i < clients->len; i++)
    g_assert_cmpuint (fb_client_read_answer (clients->pdata[i]), ==, 0);
}

static void
test_handshake_times_out (void)
{
  FbServerLimits limits = fb_stage_get_limits ();
  g_autoptr (FbStage) stage = NULL;
  g_autoptr (FbClient) client = NULL;

  limits.patience_ms = 200;
  stage = fb_stage_new ((FbServerOptions){ .wants_tls = TRUE, .limits = &limits });
  client = stop_in_handshake (stage);
  g_assert_cmpuint (fb_client_read_answer (client), ==, 0);
  fb_stage_wait_descriptors (stage, 1);
}

static void
test_bodies_and_refusals (void)
{
  g_autoptr (FbStage) stage = fb_stage_new ((FbServerOptions){ .wants_tls = TRUE });
  g_autofree char *blank = g_strnfill (3000000, ' ');
  g_autofree char *text = g_strconcat (blank, "set K 5", NULL);

  for (guint i = 0; i < 10; i++)
    {
      g_autoptr (FbClient) client = fb_client_new (stage->port);

      fb_client_start_tls (client);
      fb_client_post (client, i % 2 ? stage->token : "wrong", text + 33333 * i);
      g_assert_cmpuint (fb_client_read_answer (client), ==, i % 2 ? 200 : 401);
    }
  g_assert_cmpfloat (fb_stage_read (stage, "K"), ==, 5);
  fb_stage_wait_descriptors (stage, 0);
}

int
main (int argc, char **argv)
{
  fb_stage_init_tests (&argc, &argv);
  g_test_add_func ("/tls/loopback-is-plain", test_loopback_is_plain);
  g_test_add_func ("/tls/others-use-tls", test_others_use_tls);
  g_test_add_func ("/tls/own-certificate", test_own_certificate);
  g_test_add_func ("/tls/given-certificate", test_given_certificate);
  g_test_add_func ("/tls/damaged-certificate", test_damaged_certificate);
  g_test_add_func ("/tls/bad-addresses", test_bad_addresses);
  g_test_add_func ("/tls/stalled-handshakes", test_stalled_handshakes);
  g_test_add_func ("/tls/handshake-times-out", test_handshake_times_out);
  g_test_add_func ("/tls/bodies-and-refusals", test_bodies_and_refusals);
  return fb_stage_run_tests ();
}
