#include "engine/session/server/fb-duct.h"

#include <glib/gi18n-lib.h>
#include <sys/socket.h>

struct FbDuct
{
  GSocket *socket;
  gnutls_session_t tls; /* NULL for none */
};

FbDuct *
fb_duct_new (GSocket *socket)
{
  FbDuct *self = g_new0 (FbDuct, 1);

  self->socket = g_object_ref (socket);
  return self;
}

void
fb_duct_free (FbDuct *self)
{
  g_clear_pointer (&self->tls, gnutls_deinit);
  g_object_unref (self->socket);
  g_free (self);
}

GSocket *
fb_duct_get_socket (const FbDuct *self)
{
  return self->socket;
}

static gboolean
begin_tls (FbDuct *self, const FbCertificate *certificate)
{
  gnutls_session_t tls;

  if (gnutls_init (&tls, GNUTLS_SERVER | GNUTLS_NONBLOCK | GNUTLS_NO_SIGNAL) < 0)
    return FALSE;
  self->tls = tls;
  gnutls_transport_set_int (tls, g_socket_get_fd (self->socket));
  gnutls_handshake_set_timeout (tls, 0);
  return gnutls_set_default_priority_append (tls, "-VERS-TLS1.0:-VERS-TLS1.1", NULL, 0) >= 0 &&
         gnutls_credentials_set (tls, GNUTLS_CRD_CERTIFICATE, certificate->credentials) >= 0;
}

static gboolean
is_to_repeat (gssize status)
{
  return status == GNUTLS_E_AGAIN || status == GNUTLS_E_INTERRUPTED;
}

GIOCondition
fb_duct_shake_hands (FbDuct *self, const FbCertificate *certificate)
{
  int status;

  if (self->tls == NULL && !begin_tls (self, certificate))
    return G_IO_ERR;
  status = gnutls_handshake (self->tls);
  if (is_to_repeat (status))
    return gnutls_record_get_direction (self->tls) == 0 ? G_IO_IN : G_IO_OUT;
  if (status >= 0)
    return 0;
  gnutls_alert_send_appropriate (self->tls, status);
  return G_IO_ERR;
}

gssize
fb_duct_fail (gboolean would_block, GError **error)
{
  g_set_error_literal (error, G_IO_ERROR, would_block ? G_IO_ERROR_WOULD_BLOCK : G_IO_ERROR_CONNECTION_CLOSED,
                       would_block ? "" : _ ("The connection has ended."));
  return -1;
}

/* @n is what the socket or GnuTLS has just returned. */
static gssize
conclude (const FbDuct *self, gssize n, GError **error)
{
  if (n > 0)
    return n;
  return fb_duct_fail (self->tls != NULL ? is_to_repeat (n) : n < 0 && (errno == EAGAIN || errno == EINTR),
                       error);
}

gssize
fb_duct_read (FbDuct *self, void *buffer, gsize size, GError **error)
{
  gssize n = self->tls != NULL ? gnutls_record_recv (self->tls, buffer, size)
                               : recv (g_socket_get_fd (self->socket), buffer, size, 0);

  return conclude (self, n, error);
}

gssize
fb_duct_write (FbDuct *self, const void *buffer, gsize size, GError **error)
{
  gssize n = self->tls != NULL ? gnutls_record_send (self->tls, buffer, size)
                               : send (g_socket_get_fd (self->socket), buffer, size, MSG_NOSIGNAL);

  return conclude (self, n, error);
}

void
fb_duct_end_output (FbDuct *self)
{
  if (self->tls != NULL)
    gnutls_bye (self->tls, GNUTLS_SHUT_WR);
  g_socket_shutdown (self->socket, FALSE, TRUE, NULL);
}
