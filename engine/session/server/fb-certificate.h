/* A server's certificate, with its key. */
#pragma once

#include <gio/gio.h>
#include <gnutls/gnutls.h>

typedef struct
{
  gnutls_certificate_credentials_t credentials;
  GTlsCertificate *shown; /* as a station sees it */
} FbCertificate;

/* From PEM files. @key_path is NULL if the first has both. */
FbCertificate *fb_certificate_load (const char *path, const char *key_path, GError **error);

/* The one in the user's data folder, which is made on first use. */
FbCertificate *fb_certificate_load_own (GError **error);

void fb_certificate_free (FbCertificate *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FbCertificate, fb_certificate_free)
