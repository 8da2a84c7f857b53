/* The kind `listen`, which takes in what a broadcast sends. */
#include "engine/links/broadcast/fb-broadcast-keys.h"
#include "engine/links/broadcast/fb-broadcast-socket.h"
#include "engine/links/broadcast/fb-reception.h"
#include "engine/links/fb-endpoint.h"
#include "engine/links/fb-link-port.h"

/* How long the rest of a set is waited for. */
#define PATIENCE_US (100 * G_TIME_SPAN_MILLISECOND)

enum
{
  KEY_LISTEN,
  KEY_INTERFACE,
};

enum
{
  COUNT_LOST,
  COUNT_RUBBISH,
  COUNT_OTHER_SENDER,
  COUNT_BAD_VALUES,
};

typedef struct
{
  FbLinkPort *port;
  const FbLinkSpec *spec;
  FbReception *reception;
  guint64 n_lost; /* as reported */

  /* The set that is coming. */
  GArray *writes;
  guint *places; /* for each entry, 1 + its index in `writes`; or 0 */
  gint64 began_us;
} Listener;

static int
compare_number (gconstpointer number, gconstpointer entry)
{
  guint32 a = *(const guint32 *) number, b = ((const FbLinkEntry *) entry)->number;

  return (a > b) - (a < b);
}

static void
keep_value (const FbDatagramHead *head, FbDatagramEntry arrived, gboolean is_news, gpointer data)
{
  Listener *self = data;
  const FbLinkEntry *entry =
      bsearch (&arrived.id, self->spec->entries, self->spec->n_entries, sizeof *entry, compare_number);
  FbLinkWrite write;

  if (entry == NULL || !entry->is_writable)
    return;
  write = (FbLinkWrite){ entry - self->spec->entries,
                         fb_datagram_decode (arrived.bits, fb_broadcast_entry_is_integer (entry)) };
  if (!fb_link_entry_accepts (entry, write.value))
    {
      fb_link_port_count (self->port, COUNT_BAD_VALUES, 1);
      fb_link_port_complain (self->port, _ ("A value came that %s cannot take."), entry->tag);
      return;
    }

  if (self->writes->len == 0)
    self->began_us = g_get_monotonic_time ();
  if (self->places[write.entry] == 0)
    self->places[write.entry] = g_array_append_val (self->writes, write)->len;
  g_array_index (self->writes, FbLinkWrite, self->places[write.entry] - 1) = write;
}

static void
hand_in (Listener *self)
{
  if (self->writes->len == 0)
    return;
  fb_link_port_write (self->port, &g_array_index (self->writes, FbLinkWrite, 0), self->writes->len);
  fb_link_port_note_latency (self->port, g_get_monotonic_time () - self->began_us);
  for (guint i = 0; i < self->writes->len; i++)
    self->places[g_array_index (self->writes, FbLinkWrite, i).entry] = 0;
  g_array_set_size (self->writes, 0);
}

static void
take (Listener *self, const guint8 *bytes, gsize size)
{
  const FbReceptionState *state = fb_reception_get_state (self->reception);

  fb_link_port_note_traffic (self->port, FB_LINK_IN, size);
  switch (fb_reception_take (self->reception, bytes, size, g_get_monotonic_time ()))
    {
    case FB_ARRIVAL_RUBBISH:
      fb_link_port_count (self->port, COUNT_RUBBISH, 1);
      fb_link_port_complain (self->port, _ ("A datagram came that is not part of a broadcast."));
      break;
    case FB_ARRIVAL_OTHER_SENDER:
      fb_link_port_count (self->port, COUNT_OTHER_SENDER, 1);
      fb_link_port_complain (self->port, _ ("Two senders use this address. The newer one is followed."));
      break;
    case FB_ARRIVAL_TAKEN:
      fb_link_port_hear (self->port, 0);
      if (state->n_lost > self->n_lost)
        fb_link_port_count (self->port, COUNT_LOST, state->n_lost - self->n_lost);
      self->n_lost = MAX (self->n_lost, state->n_lost);
      if (!state->newest.has_more)
        hand_in (self);
      break;
    }
}

static void
listen_until_stopped (FbLinkPort *port, const FbLinkSpec *spec, GSocket *socket)
{
  g_autoptr (GArray) writes = g_array_new (FALSE, FALSE, sizeof (FbLinkWrite));
  g_autofree guint *places = g_new0 (guint, spec->n_entries + 1);
  g_autofree guint8 *bytes = g_malloc (FB_DATAGRAM_MAX_SIZE);
  Listener self = { port, spec, .writes = writes, .places = places };
  g_autoptr (FbReception) reception = fb_reception_new (keep_value, &self);
  GPollFD fd = { g_socket_get_fd (socket), G_IO_IN };

  self.reception = reception;
  while (
      fb_link_port_wait (port, &fd, 1, FB_LINK_WAKE_NONE, writes->len > 0 ? self.began_us + PATIENCE_US : -1))
    {
      gssize size = g_socket_receive (socket, (char *) bytes, FB_DATAGRAM_MAX_SIZE, NULL, NULL);

      if (size >= 0)
        take (&self, bytes, size);
      else if (g_get_monotonic_time () >= self.began_us + PATIENCE_US)
        hand_in (&self);
    }
}

static gboolean
run (FbLinkPort *port, const FbLinkSpec *spec, GError **error)
{
  g_autoptr (GSocket) socket =
      fb_broadcast_open_listener (spec->values[KEY_LISTEN].text, spec->values[KEY_INTERFACE].text,
                                  fb_link_port_get_cancellable (port), error);
  g_autofree char *place = NULL;

  if (socket == NULL)
    return FALSE;
  place = fb_endpoint_print_bound (socket);
  fb_link_port_set_open (port, place);
  listen_until_stopped (port, spec, socket);
  return TRUE;
}

static gboolean
check (FbLinkSpec *spec, GError **error)
{
  fb_link_spec_add_peer (spec, _ ("Sender"));
  for (guint i = 0; i < spec->n_entries; i++)
    spec->entries[i].direction = FB_LINK_IN;
  return fb_endpoint_check (spec->values[KEY_LISTEN].text, TRUE, error);
}

const FbLinkKind fb_listen_kind = {
  .name = "listen",
  .title = N_ ("Broadcast Listener"),
  .help = N_ ("Takes tags from another Flyball’s broadcast, by the numbers of its maps"),
  .keys =
      (const FbLinkKey[]){
          [KEY_LISTEN] = { "listen", N_ ("Listen On"),
                           N_ ("HOST:PORT: an address of this computer, 0.0.0.0 for all, or a multicast group"),
                           FB_LINK_KEY_TEXT, .preset = FB_BROADCAST_ENDPOINT },
          [KEY_INTERFACE] = FB_BROADCAST_INTERFACE_KEY,
          FB_LINK_TIMEOUT_KEY ("3s"),
          { NULL },
      },
  .map_keys = (const FbLinkKey[]){ FB_BROADCAST_FORMAT_KEY, FB_MAP_SAFE_KEY, { NULL } },
  .counters = {
      [COUNT_LOST] = N_ ("Lost datagrams"),
      [COUNT_RUBBISH] = N_ ("Not a broadcast"),
      [COUNT_OTHER_SENDER] = N_ ("From another sender"),
      [COUNT_BAD_VALUES] = N_ ("Bad values"),
  },
  .check = check,
  .run = run,
};
