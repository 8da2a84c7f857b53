#include "engine/session/server/fb-certificate.h"
#include "engine/model/fb-error.h"
#include "engine/session/server/fb-listener.h"

#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <gnutls/crypto.h>
#include <gnutls/x509.h>
#include <sys/file.h>

#define KEY_FILE "server-key.pem" /* with the certificate, so that the two are made in one step */
#define PUBLIC_FILE "server-certificate.pem"
#define DAY_S 86400

void
fb_certificate_free (FbCertificate *self)
{
  g_clear_pointer (&self->credentials, gnutls_certificate_free_credentials);
  g_clear_object (&self->shown);
  g_free (self);
}

FbCertificate *
fb_certificate_load (const char *path, const char *key_path, GError **error)
{
  const char *key = key_path != NULL ? key_path : path;
  g_autofree char *name = g_filename_display_name (path);
  g_autoptr (FbCertificate) self = g_new0 (FbCertificate, 1);
  g_autoptr (GError) cause = NULL;
  int status = gnutls_certificate_allocate_credentials (&self->credentials);

  self->shown = g_tls_certificate_new_from_files (path, key, &cause);
  if (status >= 0 && cause == NULL)
    status = gnutls_certificate_set_x509_key_file (self->credentials, path, key, GNUTLS_X509_FMT_PEM);
  if (status >= 0 && cause == NULL)
    return g_steal_pointer (&self);
  fb_refuse (error, _ ("The certificate %s and its key cannot be used. %s"), name,
             cause != NULL ? cause->message : gnutls_strerror (status));
  return NULL;
}

static gboolean
add_name (gnutls_x509_crt_t certificate, const char *name)
{
  return gnutls_x509_crt_set_subject_alt_name (certificate, GNUTLS_SAN_DNSNAME, name, strlen (name),
                                               GNUTLS_FSAN_APPEND) >= 0;
}

/* Stations go by the fingerprint. The names are for scripts. */
static gboolean
add_names (gnutls_x509_crt_t certificate)
{
  g_autoptr (GPtrArray) addresses = fb_list_own_addresses ();
  gboolean is_done = add_name (certificate, "localhost");

  /* Not every computer's name is one that a certificate can hold. */
  add_name (certificate, g_get_host_name ());
  g_ptr_array_add (addresses, g_inet_address_new_loopback (G_SOCKET_FAMILY_IPV4));
  g_ptr_array_add (addresses, g_inet_address_new_loopback (G_SOCKET_FAMILY_IPV6));
  for (guint i = 0; i < addresses->len; i++)
    is_done &= gnutls_x509_crt_set_subject_alt_name (
                   certificate, GNUTLS_SAN_IPADDRESS, g_inet_address_to_bytes (addresses->pdata[i]),
                   g_inet_address_get_native_size (addresses->pdata[i]), GNUTLS_FSAN_APPEND) >= 0;
  return is_done;
}

/* It never expires, since a new one would have to be pinned at every station. */
static gboolean
fill_in (gnutls_x509_crt_t certificate, gnutls_x509_privkey_t key)
{
  guint8 serial[16] = { 1 };

  return gnutls_x509_privkey_generate (key, GNUTLS_PK_ECDSA,
                                       GNUTLS_CURVE_TO_BITS (GNUTLS_ECC_CURVE_SECP256R1), 0) >= 0 &&
         gnutls_rnd (GNUTLS_RND_NONCE, serial + 1, sizeof serial - 1) >= 0 &&
         gnutls_x509_crt_set_version (certificate, 3) >= 0 &&
         gnutls_x509_crt_set_serial (certificate, serial, sizeof serial) >= 0 &&
         gnutls_x509_crt_set_dn (certificate, "CN=Flyball server", NULL) >= 0 &&
         gnutls_x509_crt_set_activation_time (certificate, time (NULL) - DAY_S) >= 0 &&
         gnutls_x509_crt_set_expiration_time (certificate, (time_t) -1) >= 0 &&
         gnutls_x509_crt_set_key (certificate, key) >= 0 &&
         gnutls_x509_crt_set_basic_constraints (certificate, 0, -1) >= 0 &&
         gnutls_x509_crt_set_key_purpose_oid (certificate, GNUTLS_KP_TLS_WWW_SERVER, 0) >= 0 &&
         add_names (certificate) &&
         gnutls_x509_crt_sign2 (certificate, certificate, key, GNUTLS_DIG_SHA256, 0) >= 0;
}

static gboolean
make (const char *path, GError **error)
{
  gnutls_x509_privkey_t key = NULL;
  gnutls_x509_crt_t certificate = NULL;
  gnutls_datum_t key_pem = { 0 }, pem = { 0 };
  g_autofree char *text = NULL;

  if (gnutls_x509_privkey_init (&key) >= 0 && gnutls_x509_crt_init (&certificate) >= 0 &&
      fill_in (certificate, key) &&
      gnutls_x509_privkey_export2_pkcs8 (key, GNUTLS_X509_FMT_PEM, NULL, GNUTLS_PKCS_PLAIN, &key_pem) >= 0 &&
      gnutls_x509_crt_export2 (certificate, GNUTLS_X509_FMT_PEM, &pem) >= 0)
    text = g_strdup_printf ("%.*s%.*s", (int) key_pem.size, key_pem.data, (int) pem.size, pem.data);
  gnutls_free (key_pem.data);
  gnutls_free (pem.data);
  gnutls_x509_crt_deinit (certificate);
  gnutls_x509_privkey_deinit (key);

  if (text == NULL)
    return fb_refuse (error, _ ("GnuTLS could not make a certificate."));
  return g_file_set_contents_full (path, text, -1,
                                   G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE, 0600, error);
}

/* The server runs without this copy, so a read-only folder does no harm. */
static void
publish (GTlsCertificate *certificate, const char *folder)
{
  g_autofree char *path = g_build_filename (folder, PUBLIC_FILE, NULL);
  g_autofree char *pem = NULL, *old = NULL;

  g_object_get (certificate, "certificate-pem", &pem, NULL);
  if (!g_file_get_contents (path, &old, NULL, NULL) || !g_str_equal (old, pem))
    g_file_set_contents (path, pem, -1, NULL);
}

FbCertificate *
fb_certificate_load_own (GError **error)
{
  g_autofree char *folder = g_build_filename (g_get_user_data_dir (), "flyball", NULL);
  g_autofree char *path = g_build_filename (folder, KEY_FILE, NULL);
  FbCertificate *certificate = NULL;
  int lock = g_mkdir_with_parents (folder, 0700) == 0 ? open (folder, O_RDONLY | O_CLOEXEC) : -1;

  if (lock < 0)
    {
      const char *cause = g_strerror (errno);
      g_autofree char *shown = g_filename_display_name (folder);

      fb_refuse (error, _ ("The server’s certificate cannot be kept in %s: %s."), shown, cause);
      return NULL;
    }

  /* Two servers that start together are to get the same one. */
  flock (lock, LOCK_EX);
  if (g_file_test (path, G_FILE_TEST_EXISTS) || make (path, error))
    certificate = fb_certificate_load (path, NULL, error);
  if (certificate != NULL)
    publish (certificate->shown, folder);
  close (lock);
  return certificate;
}
