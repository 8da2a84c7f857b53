/* The kind `broadcast`. */
#include "engine/links/broadcast/fb-broadcast-keys.h"
#include "engine/links/broadcast/fb-broadcast-socket.h"
#include "engine/links/broadcast/fb-rotation.h"
#include "engine/links/fb-endpoint.h"
#include "engine/links/fb-link-port.h"

#define MAX_MTU 9000

enum
{
  KEY_TO,
  KEY_EVERY,
  KEY_COMPLETE,
  KEY_MTU,
  KEY_HOPS,
  KEY_INTERFACE,
};

enum
{
  COUNT_SETS,
  COUNT_VALUES,
};

typedef struct
{
  FbLinkPort *port;
  const FbLinkSpec *spec;
  GSocket *socket;
  GInetSocketAddress *to;
  FbRotation *rotation;
  FbDatagramEntry *entries, *chosen;
  FbDatagramHead head;
} Sender;

/* Leaves out the entries whose tag is gone. Returns how many are left. */
static guint
encode_set (Sender *self)
{
  const FbLinkSet *set = fb_link_port_read (self->port);
  guint n = 0;

  self->head.time_us = set->time_us;
  for (guint i = 0; i < self->spec->n_entries; i++)
    {
      const FbLinkEntry *entry = &self->spec->entries[i];

      if (entry->variable.id != 0)
        self->entries[n++] =
            (FbDatagramEntry){ entry->number, fb_datagram_encode (set->readings[i].value,
                                                                  fb_broadcast_entry_is_integer (entry)) };
    }
  return n;
}

static gboolean
send_set (Sender *self, GError **error)
{
  guint room = fb_datagram_get_room ((guint) self->spec->values[KEY_MTU].number);
  gint64 began_us = g_get_monotonic_time ();
  guint n_chosen, n_sent = 0;
  guint8 bytes[MAX_MTU];

  encode_set (self);
  n_chosen = fb_rotation_choose (self->rotation, self->entries, self->chosen);
  do
    {
      gsize size;

      self->head.n_entries = MIN (n_chosen - n_sent, room);
      self->head.has_more = n_chosen - n_sent > room;
      size = fb_datagram_write (bytes, &self->head, self->chosen + n_sent);
      if (g_socket_send_to (self->socket, G_SOCKET_ADDRESS (self->to), (const char *) bytes, size,
                            fb_link_port_get_cancellable (self->port), error) < 0)
        return FALSE;
      fb_link_port_note_traffic (self->port, FB_LINK_OUT, size);
      self->head.sequence++;
      n_sent += self->head.n_entries;
    }
  while (self->head.has_more);

  fb_link_port_count (self->port, COUNT_SETS, 1);
  fb_link_port_count (self->port, COUNT_VALUES, n_chosen);
  fb_link_port_note_latency (self->port, g_get_monotonic_time () - began_us);
  return TRUE;
}

static gboolean
send_until_stopped (FbLinkPort *port, const FbLinkSpec *spec, GSocket *socket, GInetSocketAddress *to,
                    GError **error)
{
  gint64 every_us = fb_link_value_get_us (spec->values[KEY_EVERY]), due_us = g_get_monotonic_time ();
  guint n_sets = MAX (fb_link_value_get_us (spec->values[KEY_COMPLETE]) / every_us, 1);
  g_autofree FbDatagramEntry *entries = g_new (FbDatagramEntry, spec->n_entries + 1);
  g_autofree FbDatagramEntry *chosen = g_new (FbDatagramEntry, spec->n_entries + 1);
  Sender sender = { port, spec, socket, to, NULL, entries, chosen, { .sender = g_random_int () } };
  g_autoptr (FbRotation) rotation = NULL;
  g_autoptr (GError) cause = NULL;

  sender.head.n_mapped = encode_set (&sender);
  sender.rotation = rotation = fb_rotation_new (sender.head.n_mapped, n_sets);
  while (fb_link_port_wait (port, NULL, 0, FB_LINK_WAKE_NONE, due_us))
    if (g_get_monotonic_time () >= due_us)
      {
        if (!send_set (&sender, &cause))
          return fb_link_port_is_stopped (port) || fb_refuse (error, "%s", cause->message);
        due_us = MAX (due_us + every_us, g_get_monotonic_time ());
      }
  return TRUE;
}

static gboolean
run (FbLinkPort *port, const FbLinkSpec *spec, GError **error)
{
  const FbLinkValue *values = spec->values;
  g_autoptr (GInetSocketAddress) to = fb_endpoint_resolve (values[KEY_TO].text, FB_BROADCAST_PORT,
                                                           fb_link_port_get_cancellable (port), error);
  g_autoptr (GSocket) socket = to != NULL ? fb_broadcast_open_sender (to, values[KEY_INTERFACE].text,
                                                                      (guint) values[KEY_HOPS].number, error)
                                          : NULL;
  g_autofree char *place = NULL;

  if (socket == NULL)
    return FALSE;
  place = fb_endpoint_print (to);
  fb_link_port_set_open (port, place);
  return send_until_stopped (port, spec, socket, to, error);
}

static gboolean
check (FbLinkSpec *spec, GError **error)
{
  if (spec->values[KEY_COMPLETE].number < spec->values[KEY_EVERY].number)
    return fb_refuse (
        error, _ ("No listener can be complete within %s if a set is sent every %s. Raise “complete”."),
        spec->values[KEY_COMPLETE].text, spec->values[KEY_EVERY].text);
  return fb_endpoint_check (spec->values[KEY_TO].text, FALSE, error);
}

const FbLinkKind fb_broadcast_kind = {
  .name = "broadcast",
  .title = N_ ("Broadcast"),
  .help = N_ ("Sends tags by UDP to any number of read-only displays"),
  .keys =
      (const FbLinkKey[]){
          [KEY_TO] = { "to", N_ ("Send To"),
                       N_ ("HOST:PORT: one computer, a multicast group or a broadcast address"),
                       FB_LINK_KEY_TEXT, .preset = FB_BROADCAST_ENDPOINT },
          [KEY_EVERY] = { "every", N_ ("Period"), N_ ("The time from one set of changes to the next"),
                          FB_LINK_KEY_DURATION, .preset = "200ms", .least = 0.001, .most = 3600 },
          [KEY_COMPLETE] = { "complete", N_ ("Complete Within"),
                             N_ ("Every value is sent within this time, changed or not"),
                             FB_LINK_KEY_DURATION, .preset = "2s", .least = 0.001, .most = 3600 },
          [KEY_MTU] = { "mtu", N_ ("MTU"), N_ ("The largest packet that the network carries, in bytes"),
                        FB_LINK_KEY_INTEGER, .preset = "1500", .least = 576, .most = MAX_MTU },
          [KEY_HOPS] = { "ttl", N_ ("Time to Live"), N_ ("For multicast: 1 keeps it on the local network"),
                         FB_LINK_KEY_INTEGER, .preset = "1", .most = 255 },
          [KEY_INTERFACE] = FB_BROADCAST_INTERFACE_KEY,
          { NULL },
      },
  .map_keys = (const FbLinkKey[]){ FB_BROADCAST_FORMAT_KEY, { NULL } },
  .counters = { [COUNT_SETS] = N_ ("Sets"), [COUNT_VALUES] = N_ ("Values") },
  .check = check,
  .run = run,
};
