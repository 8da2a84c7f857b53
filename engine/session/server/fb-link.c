#include "engine/session/server/fb-link.h"

#include <glib/gi18n-lib.h>
#include <poll.h>
#include <sys/socket.h>

#define TLS_HANDSHAKE_RECORD 0x16

typedef enum
{
  OPENING,
  OPEN,
  PARTING,
  CUT,
} Phase;

struct FbLink
{
  FbLinkHooks hooks;
  Phase phase;
  FbDuct *duct;
  GSocket *socket; /* the duct's */
  const FbCertificate *certificate;
  FbMeter *meter;
  GSource *source; /* whatever the link itself waits for */

  GBytes *answer;
  gsize n_answered;

  gint64 first_patience_us, patience_us, deadline_us;
  guint64 n_moved;
};

/* Takes @source, which may be NULL. */
static void
wait_for (FbLink *self, GSource *source, GSourceFunc func)
{
  if (self->source != NULL)
    {
      g_source_destroy (self->source);
      g_source_unref (self->source);
    }
  self->source = source;
  if (source != NULL)
    {
      g_source_set_priority (source, G_PRIORITY_DEFAULT);
      g_source_set_callback (source, func, self, NULL);
      g_source_attach (source, g_main_context_get_thread_default ());
    }
}

static void
wait_for_socket (FbLink *self, GIOCondition condition, GSocketSourceFunc func)
{
  wait_for (self, g_socket_create_source (self->socket, condition, NULL), G_SOURCE_FUNC (func));
}

static guint64
count_moved (const FbLink *self)
{
  return self->meter != NULL ? fb_meter_count_read (self->meter) + fb_meter_count_written (self->meter) : 0;
}

void
fb_link_set_patience (FbLink *self, guint patience_ms)
{
  if (self->phase == PARTING)
    return;
  self->patience_us = patience_ms * G_TIME_SPAN_MILLISECOND;
  self->deadline_us = g_get_monotonic_time () + self->patience_us;
  self->n_moved = count_moved (self);
}

static gboolean
has_hung_up (const FbLink *self)
{
  struct pollfd watched = { g_socket_get_fd (self->socket), POLLRDHUP };

  return poll (&watched, 1, 0) > 0;
}

void
fb_link_check (FbLink *self)
{
  gint64 now_us = g_get_monotonic_time ();
  gint64 earned_us = (gint64) (count_moved (self) - self->n_moved) * G_USEC_PER_SEC / FB_LINK_LEAST_RATE;

  self->n_moved = count_moved (self);
  if (earned_us > 0)
    self->deadline_us = MIN (self->deadline_us + earned_us, now_us + self->patience_us);
  if (self->patience_us > 0 ? now_us > self->deadline_us : has_hung_up (self))
    fb_link_cut (self);
}

/* ---- Ending ---- */

static gboolean
on_ended (gpointer data)
{
  FbLink *self = data;

  self->hooks.ended (self->hooks.user_data);
  return G_SOURCE_REMOVE;
}

void
fb_link_cut (FbLink *self)
{
  if (self->phase == CUT)
    return;

  /* The system is to drop what it has not sent, unless that is a whole answer. */
  if (self->phase == OPEN)
    setsockopt (g_socket_get_fd (self->socket), SOL_SOCKET, SO_LINGER, &(struct linger){ TRUE, 0 },
                sizeof (struct linger));
  self->phase = CUT;
  if (self->meter != NULL)
    fb_meter_detach (self->meter);
  wait_for (self, g_idle_source_new (), on_ended);
}

static gboolean
on_leftovers (GSocket *socket, GIOCondition condition, gpointer data)
{
  char buffer[FB_METER_TURN_BYTES];
  gssize n = recv (g_socket_get_fd (socket), buffer, sizeof buffer, MSG_DONTWAIT);

  if (n == 0 || (n < 0 && errno != EAGAIN && errno != EINTR))
    fb_link_cut (data);
  return G_SOURCE_CONTINUE;
}

/* Closing a socket that has unread bytes would reset it, and the client could lose the answer. */
static void
linger (FbLink *self)
{
  fb_duct_end_output (self->duct);
  wait_for_socket (self, G_IO_IN, on_leftovers);
}

static gboolean
on_writable (GSocket *socket, GIOCondition condition, gpointer data)
{
  FbLink *self = data;
  g_autoptr (GError) error = NULL;
  gsize size;
  const char *answer = g_bytes_get_data (self->answer, &size);
  gssize n = fb_duct_write (self->duct, answer + self->n_answered, size - self->n_answered, &error);

  self->n_answered += MAX (n, 0);
  if (self->n_answered == size)
    linger (self);
  else if (n < 0 && !g_error_matches (error, G_IO_ERROR, G_IO_ERROR_WOULD_BLOCK))
    fb_link_cut (self);
  return G_SOURCE_CONTINUE;
}

static gboolean
on_answer_due (gpointer data)
{
  wait_for_socket (data, G_IO_OUT, on_writable);
  return G_SOURCE_REMOVE;
}

/* @answer may be NULL. */
static void
part (FbLink *self, GBytes *answer, guint delay_ms)
{
  self->phase = PARTING;
  if (self->meter != NULL)
    fb_meter_detach (self->meter);
  self->n_moved = count_moved (self);
  self->patience_us = self->first_patience_us;
  self->deadline_us = g_get_monotonic_time () + delay_ms * G_TIME_SPAN_MILLISECOND + self->patience_us;
  if (answer == NULL)
    linger (self);
  else
    {
      self->answer = g_bytes_ref (answer);
      wait_for (self, g_timeout_source_new (delay_ms), on_answer_due);
    }
}

void
fb_link_turn_away (FbLink *self, GBytes *answer, guint delay_ms)
{
  if (self->phase == OPEN)
    part (self, answer, delay_ms);
}

/* ---- Opening ---- */

static void
on_closed (gpointer data)
{
  part (data, NULL, 0);
}

static void
on_heard (const char *bytes, gsize size, gpointer data)
{
  FbLink *self = data;

  self->hooks.heard (bytes, size, self->hooks.user_data);
}

static void
on_overdrawn (gpointer data)
{
  FbLink *self = data;

  self->hooks.overdrawn (self->hooks.user_data);
}

static void
open_link (FbLink *self)
{
  wait_for (self, NULL, NULL);
  self->phase = OPEN;
  self->meter = fb_meter_new (self->duct, &(FbMeterHooks){ on_heard, on_overdrawn, on_closed, self });
  self->hooks.opened (self->meter, self->hooks.user_data);
}

static gboolean
shake_hands (GSocket *socket, GIOCondition condition, gpointer data)
{
  FbLink *self = data;
  GIOCondition awaited = fb_duct_shake_hands (self->duct, self->certificate);

  if (awaited == 0)
    open_link (self);
  else if (awaited == G_IO_ERR)
    fb_link_cut (self);
  else
    wait_for_socket (self, awaited, shake_hands);
  return G_SOURCE_REMOVE;
}

static void
ask_for_tls (FbLink *self)
{
  const char *reason = _ ("This server uses TLS. Its address begins with https://.");
  char *text = g_strdup_printf ("HTTP/1.1 400 Bad Request\r\nConnection: close\r\n"
                                "Content-Type: text/plain; charset=utf-8\r\nContent-Length: %zu\r\n\r\n%s\n",
                                strlen (reason) + 1, reason);
  g_autoptr (GBytes) answer = g_bytes_new_take (text, strlen (text));

  part (self, answer, 0);
}

/* It tells whether the client speaks TLS. */
static gboolean
on_first_byte (GSocket *socket, GIOCondition condition, gpointer data)
{
  FbLink *self = data;
  guint8 byte;
  gssize n = recv (g_socket_get_fd (socket), &byte, 1, MSG_PEEK | MSG_DONTWAIT);

  if (n < 0 && (errno == EAGAIN || errno == EINTR))
    return G_SOURCE_CONTINUE;
  if (n <= 0 || (self->certificate == NULL && byte == TLS_HANDSHAKE_RECORD))
    fb_link_cut (self);
  else if (self->certificate == NULL)
    open_link (self);
  else if (byte == TLS_HANDSHAKE_RECORD)
    shake_hands (socket, condition, self);
  else
    ask_for_tls (self);
  return G_SOURCE_REMOVE;
}

FbLink *
fb_link_new (GSocket *socket, const FbCertificate *certificate, guint patience_ms, const FbLinkHooks *hooks)
{
  FbLink *self = g_new0 (FbLink, 1);

  self->hooks = *hooks;
  self->duct = fb_duct_new (socket);
  self->socket = socket;
  self->certificate = certificate;
  fb_link_set_patience (self, patience_ms);
  self->first_patience_us = self->patience_us;
  wait_for_socket (self, G_IO_IN, on_first_byte);
  return self;
}

void
fb_link_free (FbLink *self)
{
  g_return_if_fail (self->phase == CUT);

  wait_for (self, NULL, NULL);
  g_clear_object (&self->meter);
  g_socket_close (self->socket, NULL);
  fb_duct_free (self->duct);
  g_clear_pointer (&self->answer, g_bytes_unref);
  g_free (self);
}

FbMeter *
fb_link_get_meter (const FbLink *self)
{
  return self->phase == OPEN ? self->meter : NULL;
}

gboolean
fb_link_is_cut (const FbLink *self)
{
  return self->phase == CUT;
}
