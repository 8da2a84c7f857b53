#include "engine/session/remote/fb-wire.h"

#include "engine/libraries/fb-library-set.h"
#include "engine/session/remote/fb-wire-parts.h"

#include <glib/gi18n-lib.h>

/* The kind and the serial. */
#define HEADER_BYTES 8

/* Of a request that is not command text or a study, so that none takes long to check. */
#define MAX_SMALL_REQUEST_BYTES (4 << 20)

static const char *const request_types[] = {
  [FB_REQUEST_SUBMIT] = "(ttuay)",
  [FB_REQUEST_SUBSCRIBE] = "(u" FB_WIRE_REFS FB_WIRE_REFS ")",
  [FB_REQUEST_SELECT] = "(au)",
  [FB_REQUEST_READ_PAST] = "(yxxuu" FB_WIRE_REFS ")",
  [FB_REQUEST_FIND_EVENTS] = "(u" FB_WIRE_FILTER ")",
  [FB_REQUEST_QUESTION] = "(sv)",
  [FB_REQUEST_STUDY] = "(sv)",
  [FB_REQUEST_CANCEL] = "()",
};

#define WELCOME_FORMAT "(s@" FB_WIRE_USER "&stt@" FB_WIRE_EVENTS "@" FB_WIRE_SNAPSHOTS "@" FB_WIRE_STATUS ")"
#define STATE_FORMAT                                                                                         \
  "(@" FB_WIRE_STATUS "m@" FB_WIRE_PROBLEMS "m@" FB_WIRE_ALARMS "@au@" FB_WIRE_READINGS                      \
  "@ax@" FB_WIRE_READINGS ")"
#define ANSWER_FORMAT "(m@(sisib)m&sm@" FB_WIRE_PAST "m@" FB_WIRE_EVENTS "mv)"

static const char *const message_types[] = {
  [FB_MESSAGE_WELCOME] = "(s" FB_WIRE_USER "stt" FB_WIRE_EVENTS FB_WIRE_SNAPSHOTS FB_WIRE_STATUS ")",
  [FB_MESSAGE_EDIT] = "(tts)",
  [FB_MESSAGE_EVENTS] = FB_WIRE_EVENTS,
  [FB_MESSAGE_SNAPSHOTS] = FB_WIRE_SNAPSHOTS,
  [FB_MESSAGE_PEERS] = FB_WIRE_PEERS,
  [FB_MESSAGE_STATE] = "(" FB_WIRE_STATUS "m" FB_WIRE_PROBLEMS "m" FB_WIRE_ALARMS "au" FB_WIRE_READINGS
                       "ax" FB_WIRE_READINGS ")",
  [FB_MESSAGE_PROGRESS] = "v",
  [FB_MESSAGE_ANSWER] = "(m(sisib)msm" FB_WIRE_PAST "m" FB_WIRE_EVENTS "mv)",
  [FB_MESSAGE_LIBRARIES] = "(" FB_LIBRARY_SET_TYPE ")",
};

typedef struct
{
  guint serial;
  GArray *watched, *sampled;
} Subscription;

struct FbWire
{
  /* At the server, as last sent; NULL if they have not been. */
  GVariant *status, *packed_problems, *packed_alarms;
  GArray *readings;
  guint subscription;

  /* At a station. */
  GQueue subscriptions; /* the one in force, and those sent since */
  GArray *problems, *alarms;
};

FbWire *
fb_wire_new (void)
{
  FbWire *self = g_new0 (FbWire, 1);

  self->problems = fb_problems_new ();
  self->alarms = g_array_new (FALSE, FALSE, sizeof (FbAlarmStatus));
  return self;
}

static void
subscription_free (gpointer data)
{
  Subscription *subscription = data;

  g_array_unref (subscription->watched);
  g_array_unref (subscription->sampled);
  g_free (subscription);
}

static void
forget_state (FbWire *self)
{
  g_clear_pointer (&self->status, g_variant_unref);
  g_clear_pointer (&self->packed_problems, g_variant_unref);
  g_clear_pointer (&self->packed_alarms, g_variant_unref);
  g_clear_pointer (&self->readings, g_array_unref);
}

void
fb_wire_free (FbWire *self)
{
  forget_state (self);
  g_queue_clear_full (&self->subscriptions, subscription_free);
  g_array_unref (self->problems);
  g_array_unref (self->alarms);
  g_free (self);
}

/* ---- Packets ---- */

/* Takes @variant. It turns the host's order into the packet's, and back. */
static GVariant *
order_bytes (GVariant *variant)
{
  g_autoptr (GVariant) owned = g_variant_take_ref (variant);

  return G_BYTE_ORDER == G_LITTLE_ENDIAN ? g_steal_pointer (&owned) : g_variant_byteswap (owned);
}

static GBytes *
seal (guint kind, guint serial, GVariant *body)
{
  g_autoptr (GVariant) ordered = order_bytes (body);
  gsize size = HEADER_BYTES + g_variant_get_size (ordered);
  guint32 *packet = g_malloc (size);

  packet[0] = GUINT32_TO_LE (kind);
  packet[1] = GUINT32_TO_LE (serial);
  g_variant_store (ordered, packet + 2);
  return g_bytes_new_take (packet, size);
}

static gboolean
refuse_packet (GError **error)
{
  g_set_error (error, FB_ERROR, FB_ERROR_DAMAGED,
               _ ("The other end sent something that is not in the protocol."));
  return FALSE;
}

static gboolean
read_header (GBytes *bytes, guint n_kinds, guint *kind, guint *serial)
{
  guint32 header[2];

  if (g_bytes_get_size (bytes) < HEADER_BYTES)
    return FALSE;
  memcpy (header, g_bytes_get_data (bytes, NULL), sizeof header);
  *kind = GUINT32_FROM_LE (header[0]);
  *serial = GUINT32_FROM_LE (header[1]);
  return *kind < n_kinds;
}

/* Returns NULL if it is not in normal form. */
static GVariant *
read_body (GBytes *bytes, const char *type)
{
  g_autoptr (GBytes) rest =
      g_bytes_new_from_bytes (bytes, HEADER_BYTES, g_bytes_get_size (bytes) - HEADER_BYTES);
  g_autoptr (GVariant) body =
      g_variant_ref_sink (g_variant_new_from_bytes (G_VARIANT_TYPE (type), rest, FALSE));

  /* GLib reads a body of the wrong fixed size as zeros. */
  if (g_variant_get_size (body) != g_bytes_get_size (rest) || !g_variant_is_normal_form (body))
    return NULL;
  return order_bytes (g_steal_pointer (&body));
}

/* ---- Requests ---- */

static GVariant *
pack_subscription (FbWire *self, const FbRequest *request)
{
  Subscription sent = { request->serial, g_array_copy (request->variables), g_array_copy (request->sampled) };

  g_array_set_size (sent.watched, MIN (sent.watched->len, FB_MAX_REMOTE_WATCHED));
  g_array_set_size (sent.sampled, MIN (sent.sampled->len, FB_MAX_REMOTE_SAMPLED));
  g_queue_push_tail (&self->subscriptions, g_memdup2 (&sent, sizeof sent));
  return g_variant_new ("(u@" FB_WIRE_REFS "@" FB_WIRE_REFS ")", request->period_ms,
                        fb_pack_refs (sent.watched), fb_pack_refs (sent.sampled));
}

static GVariant *
pack_request (FbWire *self, const FbRequest *request)
{
  const FbPastQuery *query = &request->query;

  switch (request->kind)
    {
    case FB_REQUEST_SUBMIT:
      return g_variant_new ("(ttu^ay)", request->seen.plant, request->seen.revision, (guint32) request->flags,
                            request->text);
    case FB_REQUEST_SUBSCRIBE:
      return pack_subscription (self, request);
    case FB_REQUEST_SELECT:
      return g_variant_new ("(@au)", fb_pack_numbers ("u", request->selection));
    case FB_REQUEST_READ_PAST:
      return g_variant_new ("(yxxuu@" FB_WIRE_REFS ")", (guint8) query->kind, query->from_us, query->to_us,
                            query->limit, query->branch, fb_pack_refs (request->variables));
    case FB_REQUEST_FIND_EVENTS:
      return g_variant_new ("(u@" FB_WIRE_FILTER ")", request->limit, fb_pack_filter (request->filter));
    case FB_REQUEST_QUESTION:
    case FB_REQUEST_STUDY:
      return g_variant_new ("(sv)", request->text, request->variant);
    default:
      return g_variant_new ("()");
    }
}

GBytes *
fb_wire_pack_request (FbWire *self, const FbRequest *request)
{
  return seal (request->kind, request->serial, pack_request (self, request));
}

static gboolean
unpack_submit (GVariant *body, FbRequest *request)
{
  g_autoptr (GVariant) text = NULL;
  guint32 flags;

  g_variant_get (body, "(ttu@ay)", &request->seen.plant, &request->seen.revision, &flags, &text);
  request->flags = flags;
  request->text = g_variant_dup_bytestring (text, NULL);
  return strlen (request->text) + 1 == g_variant_get_size (text) &&
         (flags & ~(guint32) (FB_SUBMIT_AMEND | FB_SUBMIT_WHOLE)) == 0;
}

static gboolean
unpack_refs (GVariant *variant, guint most, GArray **variables)
{
  *variables = g_variant_n_children (variant) <= most ? fb_unpack_refs (variant) : NULL;
  return *variables != NULL;
}

static gboolean
unpack_request (GVariant *body, FbRequest *request)
{
  g_autoptr (GVariant) part = NULL, other = NULL;
  FbPastQuery *query = &request->query;
  guint8 kind;

  switch (request->kind)
    {
    case FB_REQUEST_SUBMIT:
      return unpack_submit (body, request);
    case FB_REQUEST_SUBSCRIBE:
      g_variant_get (body, "(u@*@*)", &request->period_ms, &part, &other);
      return unpack_refs (part, FB_MAX_REMOTE_WATCHED, &request->variables) &&
             unpack_refs (other, FB_MAX_REMOTE_SAMPLED, &request->sampled);
    case FB_REQUEST_SELECT:
      g_variant_get (body, "(@*)", &part);
      request->selection = fb_unpack_numbers (part, sizeof (FbId));
      return request->selection->len <= FB_MAX_SHARED_SELECTION;
    case FB_REQUEST_READ_PAST:
      g_variant_get (body, "(yxxuu@*)", &kind, &query->from_us, &query->to_us, &query->limit, &query->branch,
                     &part);
      query->kind = kind;
      return kind <= FB_PAST_STATISTICS && unpack_refs (part, FB_MAX_PAST_VARIABLES, &request->variables);
    case FB_REQUEST_FIND_EVENTS:
      g_variant_get (body, "(u@*)", &request->limit, &part);
      request->filter = fb_unpack_filter (part);
      return TRUE;
    case FB_REQUEST_QUESTION:
    case FB_REQUEST_STUDY:
      g_variant_get (body, "(sv)", &request->text, &request->variant);
      return TRUE;
    default:
      return TRUE;
    }
}

FbRequest *
fb_wire_unpack_request (FbWire *self, GBytes *bytes, GError **error)
{
  g_autoptr (FbRequest) request = fb_request_new ((FbRequest){ .seen.revision = G_MAXUINT64 });
  g_autoptr (GVariant) body = NULL;
  guint kind;

  if (read_header (bytes, G_N_ELEMENTS (request_types), &kind, &request->serial) &&
      (kind == FB_REQUEST_SUBMIT || kind == FB_REQUEST_STUDY ||
       g_bytes_get_size (bytes) <= MAX_SMALL_REQUEST_BYTES))
    {
      request->kind = kind;
      body = read_body (bytes, request_types[kind]);
    }
  if (body != NULL && unpack_request (body, request))
    return g_steal_pointer (&request);
  refuse_packet (error);
  return NULL;
}

/* ---- Messages, at the server ---- */

/* Returns @packed, which is floating, if it differs from @last, and then keeps it there. */
static GVariant *
keep_if_new (GVariant **last, GVariant *packed)
{
  g_autoptr (GVariant) owned = g_variant_ref_sink (packed);

  g_variant_get_data (owned);
  if (*last != NULL && g_variant_equal (*last, owned))
    return NULL;
  g_clear_pointer (last, g_variant_unref);
  return *last = g_steal_pointer (&owned);
}

static GVariant *
pack_state (FbWire *self, const FbMessage *message)
{
  const FbValues *values = &message->values;
  g_autoptr (GArray) last = g_steal_pointer (&self->readings);
  g_autoptr (GArray) indexes = g_array_new (FALSE, FALSE, sizeof (guint32));
  g_autoptr (GArray) changes = g_array_new (FALSE, FALSE, sizeof (FbReading));
  gboolean is_first =
      last == NULL || self->subscription != message->serial || last->len != values->readings->len;
  GVariant *status = keep_if_new (&self->status, fb_pack_status (&message->status));
  GVariant *problems = keep_if_new (&self->packed_problems, fb_pack_problems (message->problems));
  GVariant *alarms = keep_if_new (&self->packed_alarms, fb_pack_alarms (message->alarms));

  self->subscription = message->serial;
  self->readings = g_array_ref (values->readings);
  for (guint32 i = 0; i < values->readings->len; i++)
    {
      const FbReading *now = &g_array_index (values->readings, FbReading, i);

      if (is_first || now->value != g_array_index (last, FbReading, i).value ||
          now->quality != g_array_index (last, FbReading, i).quality)
        {
          g_array_append_val (indexes, i);
          g_array_append_vals (changes, now, 1);
        }
    }
  if (!is_first && status == NULL && problems == NULL && alarms == NULL &&
      changes->len + values->rows->len == 0)
    return NULL;
  if (changes->len == values->readings->len)
    g_array_set_size (indexes, 0);
  return g_variant_new (STATE_FORMAT, self->status, problems, alarms, fb_pack_numbers ("u", indexes),
                        fb_pack_readings (changes), fb_pack_numbers ("x", values->row_times),
                        fb_pack_readings (values->rows));
}

static GVariant *
pack_answer (const FbMessage *message)
{
  const GError *error = message->error;

  return g_variant_new (ANSWER_FORMAT,
                        error != NULL ? g_variant_new ("(si@sib)", g_quark_to_string (error->domain),
                                                       error->code, fb_pack_text (error->message),
                                                       message->line, message->of_several)
                                      : NULL,
                        message->text, message->past != NULL ? fb_pack_past (message->past) : NULL,
                        message->events != NULL ? fb_pack_events (message->events) : NULL, message->variant);
}

static GVariant *
pack_message (FbWire *self, const FbMessage *message)
{
  switch (message->kind)
    {
    case FB_MESSAGE_WELCOME:
      forget_state (self);
      return g_variant_new (WELCOME_FORMAT, message->title, fb_pack_user (message->user), message->text,
                            message->seen.plant, message->seen.revision, fb_pack_events (message->events),
                            fb_pack_snapshots (message->snapshots), fb_pack_status (&message->status));
    case FB_MESSAGE_EDIT:
      return g_variant_new ("(tts)", message->seen.plant, message->seen.revision, message->text);
    case FB_MESSAGE_EVENTS:
      return fb_pack_events (message->events);
    case FB_MESSAGE_SNAPSHOTS:
      return fb_pack_snapshots (message->snapshots);
    case FB_MESSAGE_PEERS:
      return fb_pack_peers (message->peers);
    case FB_MESSAGE_STATE:
      return pack_state (self, message);
    case FB_MESSAGE_PROGRESS:
      return g_variant_new_variant (message->variant);
    case FB_MESSAGE_LIBRARIES:
      return g_variant_new ("(@" FB_LIBRARY_SET_TYPE ")", message->variant);
    case FB_MESSAGE_ANSWER:
      return pack_answer (message);
    default:
      return NULL;
    }
}

GBytes *
fb_wire_pack_message (FbWire *self, const FbMessage *message)
{
  GVariant *body = pack_message (self, message);

  return body != NULL ? seal (message->kind, message->serial, body) : NULL;
}

/* ---- Messages, at a station ---- */

static void
unpack_welcome (GVariant *body, FbMessage *message)
{
  g_autoptr (GVariant) user = NULL, events = NULL, snapshots = NULL, status = NULL;
  const char *text;

  g_variant_get (body, WELCOME_FORMAT, &message->title, &user, &text, &message->seen.plant,
                 &message->seen.revision, &events, &snapshots, &status);
  message->user = fb_unpack_user (user);
  message->text = g_ref_string_new (text);
  message->events = fb_unpack_events (events);
  message->snapshots = fb_unpack_snapshots (snapshots);
  message->status = fb_unpack_status (status);
}

/* Forgets those before it. Returns NULL for the serial 0, which subscribes to nothing. */
static const Subscription *
find_subscription (FbWire *self, guint serial)
{
  while (serial != 0 && self->subscriptions.length > 0 &&
         ((Subscription *) self->subscriptions.head->data)->serial != serial)
    subscription_free (g_queue_pop_head (&self->subscriptions));
  return serial != 0 ? g_queue_peek_head (&self->subscriptions) : NULL;
}

static gboolean
name_changes (const Subscription *subscription, const GArray *indexes, FbValues *values)
{
  values->watched = g_array_new (FALSE, FALSE, sizeof (FbRef));
  values->sampled =
      subscription != NULL ? g_array_ref (subscription->sampled) : g_array_copy (values->watched);
  if (subscription != NULL && indexes->len == 0 && values->readings->len > 0)
    g_array_append_vals (values->watched, subscription->watched->data, subscription->watched->len);
  for (guint i = 0; subscription != NULL && i < indexes->len; i++)
    if (g_array_index (indexes, guint32, i) < subscription->watched->len)
      g_array_append_val (values->watched,
                          g_array_index (subscription->watched, FbRef, g_array_index (indexes, guint32, i)));
  return values->watched->len == values->readings->len &&
         (guint64) values->row_times->len * values->sampled->len == values->rows->len;
}

static gboolean
unpack_state (FbWire *self, GVariant *body, FbMessage *message)
{
  g_autoptr (GVariant) status = NULL, problems = NULL, alarms = NULL, packed_indexes = NULL, changes = NULL,
                       times = NULL, rows = NULL;
  g_autoptr (GArray) indexes = NULL;

  g_variant_get (body, STATE_FORMAT, &status, &problems, &alarms, &packed_indexes, &changes, &times, &rows);
  message->status = fb_unpack_status (status);
  message->problems = problems != NULL ? fb_unpack_problems (problems) : g_array_ref (self->problems);
  message->alarms = alarms != NULL ? fb_unpack_alarms (alarms) : g_array_ref (self->alarms);
  g_array_unref (self->problems);
  g_array_unref (self->alarms);
  self->problems = g_array_ref (message->problems);
  self->alarms = g_array_ref (message->alarms);

  indexes = fb_unpack_numbers (packed_indexes, sizeof (guint32));
  message->values.readings = fb_unpack_readings (changes);
  message->values.row_times = fb_unpack_numbers (times, sizeof (gint64));
  message->values.rows = fb_unpack_readings (rows);
  return name_changes (find_subscription (self, message->serial), indexes, &message->values);
}

static void
unpack_answer (GVariant *body, FbMessage *message)
{
  g_autoptr (GVariant) refusal = NULL, past = NULL, events = NULL;
  const char *text, *domain, *reason;
  int code;

  g_variant_get (body, ANSWER_FORMAT, &refusal, &text, &past, &events, &message->variant);
  message->text = text != NULL ? g_ref_string_new (text) : NULL;
  message->past = past != NULL ? fb_unpack_past (past) : NULL;
  message->events = events != NULL ? fb_unpack_events (events) : NULL;
  if (refusal == NULL)
    return;
  g_variant_get (refusal, "(&si&sib)", &domain, &code, &reason, &message->line, &message->of_several);
  message->error = g_error_new_literal (g_quark_from_string (domain), code, reason);
}

static gboolean
unpack_message (FbWire *self, GVariant *body, FbMessage *message)
{
  const char *text;

  if (message->kind == FB_MESSAGE_STATE)
    return unpack_state (self, body, message);
  if (message->kind == FB_MESSAGE_WELCOME)
    unpack_welcome (body, message);
  else if (message->kind == FB_MESSAGE_EVENTS)
    message->events = fb_unpack_events (body);
  else if (message->kind == FB_MESSAGE_SNAPSHOTS)
    message->snapshots = fb_unpack_snapshots (body);
  else if (message->kind == FB_MESSAGE_PEERS)
    message->peers = fb_unpack_peers (body);
  else if (message->kind == FB_MESSAGE_PROGRESS)
    message->variant = g_variant_get_variant (body);
  else if (message->kind == FB_MESSAGE_LIBRARIES)
    message->variant = g_variant_get_child_value (body, 0);
  else if (message->kind == FB_MESSAGE_ANSWER)
    unpack_answer (body, message);
  else
    {
      g_variant_get (body, "(tt&s)", &message->seen.plant, &message->seen.revision, &text);
      message->text = g_ref_string_new (text);
    }
  return TRUE;
}

FbMessage *
fb_wire_unpack_message (FbWire *self, GBytes *bytes, GError **error)
{
  g_autoptr (FbMessage) message = fb_message_new ((FbMessage){ 0 });
  g_autoptr (GVariant) body = NULL;
  guint kind;

  if (read_header (bytes, G_N_ELEMENTS (message_types), &kind, &message->serial))
    {
      message->kind = kind;
      body = read_body (bytes, message_types[kind]);
    }
  if (body != NULL && unpack_message (self, body, message))
    return g_steal_pointer (&message);
  refuse_packet (error);
  return NULL;
}
