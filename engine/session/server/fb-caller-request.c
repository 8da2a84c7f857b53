/* The one request of a caller, as libsoup reads it from the meter. */
#include "engine/session/remote/fb-wire.h"
#include "engine/session/server/fb-caller-private.h"

#include <glib/gi18n-lib.h>

/* Each message has its caller's own object as its remote address, which carries this. */
#define CALLER_KEY "fb-caller"

/* So much is let through even when the server holds all that it may. */
#define SMALL_BYTES 262144

#define TOO_MANY_REQUESTS 429
#define HEADERS_TOO_LARGE 431

static FbCaller *
find_caller (SoupServerMessage *message)
{
  return g_object_get_data (G_OBJECT (soup_server_message_get_remote_address (message)), CALLER_KEY);
}

static gsize
get_most_bytes (const FbCaller *self)
{
  const FbServerLimits *limits = self->callers->limits;

  return self->user->role >= FB_INSTRUCTOR ? limits->request_bytes : limits->operator_bytes;
}

/* Counts what it holds now. Returns whether the server has room for that. */
static gboolean
hold (FbCaller *self, gsize n_bytes)
{
  FbCallers *callers = self->callers;

  callers->held_bytes += n_bytes - self->held_bytes;
  self->held_bytes = n_bytes;
  return n_bytes <= SMALL_BYTES || callers->held_bytes <= MAX (callers->limits->held_bytes, n_bytes);
}

static void
forget_head (FbCaller *self)
{
  if (self->head != NULL)
    g_string_free (g_steal_pointer (&self->head), TRUE);
}

static void
forget_message (FbCaller *self)
{
  forget_head (self);
  if (self->message != NULL)
    g_signal_handlers_disconnect_by_data (self->message, self);
  g_clear_object (&self->message);
  g_clear_pointer (&self->body, g_byte_array_unref);
  self->is_with_api = FALSE;
  hold (self, 0);
}

/* libsoup does not look at the stream of a paused message. Woken, it fails to write, and finishes the
 * message, upon which the API lets go of it. */
static void
take_from_api (FbCaller *self)
{
  if (self->is_with_api)
    soup_server_message_unpause (self->message);
  self->is_with_api = FALSE;
}

void
fb_caller_drop_request (FbCaller *self)
{
  take_from_api (self);
  forget_message (self);
  if (self->station != NULL)
    g_atomic_int_add (self->callers->n_stations, -1);
  g_clear_pointer (&self->station, fb_station_free);
  g_object_set_data (G_OBJECT (self->remote), CALLER_KEY, NULL);
}

/* ---- Refusals ---- */

static void
print_header (const char *name, const char *value, gpointer text)
{
  g_string_append_printf (text, "%s: %s\r\n", name, value);
}

/* libsoup would read the whole body before it sent an answer. */
static GBytes *
print_denial (SoupServerMessage *message, FbDenial denial)
{
  SoupMessageHeaders *headers = soup_server_message_get_response_headers (message);
  g_autoptr (GBytes) body = NULL;
  GString *text = g_string_new (NULL);

  soup_message_body_truncate (soup_server_message_get_response_body (message));
  fb_api_refuse (message, denial.status, denial.reason);
  body = soup_message_body_flatten (soup_server_message_get_response_body (message));
  soup_message_headers_set_content_length (headers, (goffset) g_bytes_get_size (body));
  soup_message_headers_replace (headers, "Connection", "close");
  if (denial.status == SOUP_STATUS_UNAUTHORIZED)
    soup_message_headers_replace (headers, "WWW-Authenticate", "Bearer");

  g_string_printf (text, "HTTP/1.1 %u %s\r\n", denial.status,
                   denial.status == TOO_MANY_REQUESTS   ? "Too Many Requests"
                   : denial.status == HEADERS_TOO_LARGE ? "Request Header Fields Too Large"
                                                        : soup_status_get_phrase (denial.status));
  soup_message_headers_foreach (headers, print_header, text);
  g_string_append (text, "\r\n");
  g_string_append_len (text, g_bytes_get_data (body, NULL), (gssize) g_bytes_get_size (body));
  return g_string_free_to_bytes (text);
}

void
fb_caller_deny (FbCaller *self, FbDenial denial)
{
  g_autoptr (GBytes) answer = NULL;

  if (self->message == NULL || self->is_answering)
    {
      fb_link_cut (self->link);
      return;
    }
  answer = print_denial (self->message, denial);
  fb_link_turn_away (self->link, answer, denial.delay_ms);
  take_from_api (self);
}

static void
deny_size (FbCaller *self)
{
  g_autofree char *size = g_format_size_full (get_most_bytes (self), G_FORMAT_SIZE_IEC_UNITS);
  g_autofree char *reason = g_strdup_printf (_ ("This user’s requests may have at most %s."), size);

  fb_caller_deny (self, (FbDenial){ SOUP_STATUS_REQUEST_ENTITY_TOO_LARGE, reason });
}

static void
deny_room (FbCaller *self)
{
  fb_caller_deny (self,
                  (FbDenial){ SOUP_STATUS_SERVICE_UNAVAILABLE, _ ("The server is full. Try again later.") });
}

void
fb_caller_overdraw (gpointer caller)
{
  FbCaller *self = caller;

  if (self->user != NULL)
    deny_size (self);
  else
    fb_caller_deny (self, (FbDenial){ HEADERS_TOO_LARGE, _ ("The request’s headers are too long.") });
}

/* ---- The request ---- */

/* libsoup leaks the path of a request whose body has an unknown encoding, so it must not see one. */
static gboolean
is_sound (const char *head, gsize size)
{
  g_autoptr (SoupMessageHeaders) headers = soup_message_headers_new (SOUP_MESSAGE_HEADERS_REQUEST);

  return soup_headers_parse_request (head, (int) size, headers, NULL, NULL, NULL) == SOUP_STATUS_OK &&
         soup_message_headers_get_encoding (headers) != SOUP_ENCODING_UNRECOGNIZED;
}

void
fb_caller_hear (const char *bytes, gsize size, gpointer caller)
{
  FbCaller *self = caller;

  for (gsize i = 0; i < size && self->head != NULL; i++)
    {
      const GString *head = g_string_append_c (self->head, bytes[i]);
      const char *end = head->str + head->len;
      gsize blank_size = head->len >= 2 && end[-2] == '\r' ? 2 : 1;

      if (bytes[i] != '\n' || head->len <= blank_size || *(end - blank_size - 1) != '\n')
        continue;
      if (!is_sound (head->str, head->len - blank_size))
        fb_caller_deny (self,
                        (FbDenial){ SOUP_STATUS_BAD_REQUEST, _ ("The request’s headers are not valid.") });
      forget_head (self);
    }
}

static gboolean
is_for_station (SoupServerMessage *message)
{
  return g_str_has_prefix (g_uri_get_path (soup_server_message_get_uri (message)), FB_WIRE_PATH);
}

static void
await_body (FbCaller *self, FbMeter *meter)
{
  /* libsoup keeps each chunk apart, at a hundred bytes for a chunk of one. */
  soup_message_body_set_accumulate (soup_server_message_get_request_body (self->message), FALSE);
  self->body = g_byte_array_new ();

  /* The rest is for the sizes between chunks. */
  fb_meter_set_credit (meter, 2 * get_most_bytes (self));
  fb_link_set_patience (self->link, self->callers->limits->patience_ms);
}

static void
on_headers (SoupServerMessage *message, gpointer data)
{
  FbCaller *self = data;
  FbCallers *callers = self->callers;
  SoupMessageHeaders *headers = soup_server_message_get_request_headers (message);
  FbMeter *meter = fb_link_get_meter (self->link);
  FbDenial denial;

  if (meter == NULL)
    return;

  /* An answer in ranges can be made many times the size of the whole. */
  soup_message_headers_remove (headers, "Range");

  self->user = fb_gate_admit (callers->gate, headers, fb_caller_get_address (self), &denial);
  if (self->user == NULL)
    fb_caller_deny (self, denial);
  else if (soup_server_message_get_status (message) != SOUP_STATUS_NONE)
    fb_caller_deny (self, (FbDenial){ SOUP_STATUS_BAD_REQUEST, _ ("The request’s address is not valid.") });
  else if (is_for_station (message) &&
           !soup_message_headers_header_contains (headers, "Sec-WebSocket-Protocol", FB_WIRE_PROTOCOL))
    fb_caller_deny (self, (FbDenial){ SOUP_STATUS_BAD_REQUEST,
                                      _ ("This address is for stations of the server’s own version.") });
  else if (fb_callers_count (callers, self->user->name) > callers->limits->user_connections)
    fb_caller_deny (self, (FbDenial){ TOO_MANY_REQUESTS, _ ("This user has too many connections.") });
  else if (fb_callers_count (callers, NULL) > callers->limits->connections)
    deny_room (self);
  else if ((guint64) soup_message_headers_get_content_length (headers) > get_most_bytes (self))
    deny_size (self);
  else
    await_body (self, meter);
}

static void
on_chunk (SoupServerMessage *message, GBytes *chunk, gpointer data)
{
  FbCaller *self = data;
  gsize size;
  const guint8 *bytes = g_bytes_get_data (chunk, &size);

  if (fb_link_get_meter (self->link) == NULL)
    return;
  if (self->body->len + size > get_most_bytes (self))
    deny_size (self);
  else if (!hold (self, self->body->len + size))
    deny_room (self);
  else
    g_byte_array_append (self->body, bytes, size);
}

static void
on_request (SoupServer *soup, SoupServerMessage *message, const char *path, GHashTable *query, gpointer data)
{
  FbCaller *self = find_caller (message);
  SoupMessageBody *body = soup_server_message_get_request_body (message);
  g_autoptr (GBytes) bytes = NULL;

  fb_callers_check_users (data);
  if (self == NULL || fb_link_get_meter (self->link) == NULL)
    return;
  bytes = g_byte_array_free_to_bytes (g_steal_pointer (&self->body));
  soup_message_body_set_accumulate (body, TRUE);
  if (g_bytes_get_size (bytes) > 0)
    soup_message_body_append_bytes (body, bytes);
  g_bytes_unref (soup_message_body_flatten (body));

  /* libsoup never closes a kept connection that its client has closed. */
  soup_message_headers_replace (soup_server_message_get_response_headers (message), "Connection", "close");
  fb_link_set_patience (self->link, 0);
  self->is_with_api = TRUE;
  fb_api_handle (self->callers->api, message, self->user);
}

static void
on_answering (SoupServerMessage *message, gpointer data)
{
  FbCaller *self = data;

  self->is_with_api = FALSE;
  self->is_answering = TRUE;
  fb_link_set_patience (self->link, self->callers->limits->reading_patience_ms);
  if (!hold (self, soup_server_message_get_response_body (message)->length))
    fb_link_cut (self->link);
}

static void
on_started (SoupServer *soup, SoupServerMessage *message, gpointer data)
{
  FbCaller *self = find_caller (message);

  if (self == NULL)
    return;
  if (self->message != NULL || self->user != NULL)
    {
      fb_link_cut (self->link);
      return;
    }
  self->message = g_object_ref (message);
  g_signal_connect (message, "got-headers", G_CALLBACK (on_headers), self);
  g_signal_connect (message, "got-chunk", G_CALLBACK (on_chunk), self);
  g_signal_connect (message, "wrote-headers", G_CALLBACK (on_answering), self);
  g_signal_connect_swapped (message, "finished", G_CALLBACK (forget_message), self);
}

void
fb_caller_open (FbMeter *meter, gpointer caller)
{
  FbCaller *self = caller;

  self->head = g_string_new (NULL);
  fb_meter_set_credit (meter, FB_MAX_HEADER_BYTES);
  g_object_set_data (G_OBJECT (self->remote), CALLER_KEY, self);
  if (!soup_server_accept_iostream (self->callers->soup, G_IO_STREAM (meter), self->local, self->remote,
                                    NULL))
    fb_link_cut (self->link);
}

/* ---- A station ---- */

static gboolean
is_admitted (gpointer data)
{
  FbCaller *self = data;

  fb_callers_check_users (self->callers);
  return fb_link_get_meter (self->link) != NULL;
}

static void
on_station_ended (gpointer data)
{
  fb_link_cut (((FbCaller *) data)->link);
}

static void
on_websocket (SoupServer *soup, SoupServerMessage *message, const char *path,
              SoupWebsocketConnection *connection, gpointer data)
{
  FbCaller *self = find_caller (message);
  FbMeter *meter = self != NULL ? fb_link_get_meter (self->link) : NULL;

  if (meter == NULL)
    return;
  forget_message (self);
  fb_link_set_patience (self->link, 0);
  g_atomic_int_inc (self->callers->n_stations);
  self->station = fb_station_new (connection, &(FbStationSetup){ .site = self->callers->site,
                                                                 .user = self->user,
                                                                 .meter = meter,
                                                                 .limits = self->callers->limits,
                                                                 .most_bytes = get_most_bytes (self),
                                                                 .is_admitted = is_admitted,
                                                                 .ended = on_station_ended,
                                                                 .user_data = self });
}

SoupServer *
fb_callers_make_soup (FbCallers *self)
{
  SoupServer *soup = soup_server_new (NULL, NULL);
  char *protocols[] = { FB_WIRE_PROTOCOL, NULL };

  /* A few kilobytes could unpack to any size. */
  soup_server_remove_websocket_extension (soup, SOUP_TYPE_WEBSOCKET_EXTENSION_DEFLATE);

  g_signal_connect (soup, "request-started", G_CALLBACK (on_started), self);
  soup_server_add_handler (soup, NULL, on_request, self, NULL);
  soup_server_add_handler (soup, "*", on_request, self, NULL);
  soup_server_add_websocket_handler (soup, FB_WIRE_PATH, NULL, protocols, on_websocket, self, NULL);
  return soup;
}
