#include "engine/session/server/fb-station.h"
#include "engine/session/remote/fb-line.h"
#include "engine/session/remote/fb-wire.h"

#include <glib/gi18n-lib.h>

/* libsoup gathers the fragments of a message, and queues a pong for each ping, without limit. So a station
 * may send only this much beyond the whole messages that have come of it, and a little more as time passes.
 */
#define MOST_CREDIT (2 * (FB_LINE_PIECE_BYTES + FB_METER_TURN_BYTES))
#define CREDIT_PER_CHECK 16

/* What a request or a message costs in a queue, besides its bytes. */
#define OVERHEAD_BYTES 128

struct FbStation
{
  FbStationSetup setup;
  SoupWebsocketConnection *connection;
  FbWire *wire;
  FbLine *line;
  FbVisit *visit; /* NULL once it has ended */

  GQueue sizes; /* of the requests that wait, oldest first */
  gsize waiting_bytes;

  gboolean is_stalled;
  gsize largest_bytes, n_queued; /* of the messages since it stalled */
  guint64 n_written;
  gint64 written_us;
};

static void
end (FbStation *self)
{
  g_clear_pointer (&self->visit, fb_visit_free);
  self->setup.ended (self->setup.user_data);
}

static void
add_credit (FbStation *self, gsize n_bytes)
{
  fb_meter_set_credit (self->setup.meter,
                       MIN (fb_meter_get_credit (self->setup.meter) + n_bytes, MOST_CREDIT));
}

static void
on_piece (SoupWebsocketConnection *connection, int type, GBytes *piece, gpointer data)
{
  gsize size = g_bytes_get_size (piece);
  gsize header_bytes = size < 126 ? 6 : size <= G_MAXUINT16 ? 8 : 14; /* of a masked frame, by RFC 6455 */

  add_credit (data, header_bytes + size);
}

/* ---- To the station ---- */

static void
set_stalled (FbStation *self, gboolean is_stalled)
{
  if (self->visit == NULL || is_stalled == self->is_stalled)
    return;
  self->is_stalled = is_stalled;
  self->largest_bytes = self->n_queued = 0;
  fb_visit_set_stalled (self->visit, is_stalled);
}

static void
on_drained (gpointer data)
{
  set_stalled (data, FALSE);
}

static void
on_message (FbMessage *taken, gpointer data)
{
  FbStation *self = data;
  g_autoptr (FbMessage) message = taken;
  g_autoptr (GBytes) packet = fb_wire_pack_message (self->wire, message);
  gsize backlog;

  if (packet == NULL)
    return;
  fb_line_send (self->line, packet);
  backlog = fb_line_get_backlog (self->line);
  if (backlog == 0 || self->visit == NULL)
    return;
  set_stalled (self, TRUE);
  self->largest_bytes = MAX (self->largest_bytes, g_bytes_get_size (packet));
  self->n_queued++;
  if (backlog + self->n_queued * OVERHEAD_BYTES > self->setup.limits->backlog_bytes + self->largest_bytes)
    end (self);
}

void
fb_station_check (FbStation *self)
{
  guint64 n_written = fb_meter_count_written (self->setup.meter);
  gint64 now_us = g_get_monotonic_time ();

  add_credit (self, CREDIT_PER_CHECK);
  if (n_written != self->n_written || !self->is_stalled)
    {
      self->n_written = n_written;
      self->written_us = now_us;
    }
  else if (now_us - self->written_us > self->setup.limits->reading_patience_ms * G_TIME_SPAN_MILLISECOND)
    end (self);
}

/* ---- From the station ---- */

/* Counts a new request in, if the plant's queue has room for it. */
static gboolean
take_room (FbStation *self, gsize size)
{
  guint n_waiting = fb_visit_count_waiting (self->visit);

  while (self->sizes.length > n_waiting)
    self->waiting_bytes -= GPOINTER_TO_SIZE (g_queue_pop_head (&self->sizes));
  g_queue_push_tail (&self->sizes, GSIZE_TO_POINTER (size));
  self->waiting_bytes += size;
  return n_waiting < self->setup.limits->waiting && self->waiting_bytes <= 2 * self->setup.most_bytes;
}

static void
refuse_late (FbStation *self, const FbRequest *request)
{
  GError *error = g_error_new_literal (
      FB_ERROR, FB_ERROR_OFFLINE, _ ("The command reached the server too late, and was not carried out."));

  on_message (fb_message_new ((FbMessage){ FB_MESSAGE_ANSWER, request->serial, .error = error }), self);
}

static void
on_received (GBytes *packet, gboolean is_late, gpointer data)
{
  FbStation *self = data;
  g_autoptr (FbRequest) request = NULL;
  g_autoptr (GError) error = NULL;

  if (self->visit == NULL)
    return;
  request = fb_wire_unpack_request (self->wire, packet, &error);
  if (request == NULL || !self->setup.is_admitted (self->setup.user_data) ||
      !take_room (self, g_bytes_get_size (packet)))
    end (self);
  else if (is_late && request->kind == FB_REQUEST_SUBMIT)
    refuse_late (self, request);
  else
    fb_visit_ask (self->visit, g_steal_pointer (&request));
}

static void
on_ended (const GError *reason, gpointer data)
{
  end (data);
}

FbStation *
fb_station_new (SoupWebsocketConnection *connection, const FbStationSetup *setup)
{
  FbStation *self = g_new0 (FbStation, 1);

  self->setup = *setup;
  g_object_ref (setup->meter);
  fb_meter_set_credit (setup->meter, MOST_CREDIT);
  self->connection = g_object_ref (connection);
  g_signal_connect (connection, "message", G_CALLBACK (on_piece), self);
  self->written_us = g_get_monotonic_time ();
  self->wire = fb_wire_new ();
  self->line = fb_line_new (connection, &(FbLineSetup){ .most_bytes = setup->most_bytes,
                                                        .patience_ms = setup->limits->patience_ms,
                                                        .received = on_received,
                                                        .drained = on_drained,
                                                        .ended = on_ended,
                                                        .user_data = self });
  self->visit = fb_visit_new (setup->site, setup->user, FB_VISIT_STATION, on_message, self);
  return self;
}

void
fb_station_free (FbStation *self)
{
  g_clear_pointer (&self->visit, fb_visit_free);
  g_signal_handlers_disconnect_by_data (self->connection, self);
  fb_line_free (self->line);
  g_object_unref (self->connection);
  g_object_unref (self->setup.meter);
  fb_wire_free (self->wire);
  g_queue_clear (&self->sizes);
  g_free (self);
}
