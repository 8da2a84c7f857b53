#include "engine/links/rfm/fb-rfm-channel.h"

#include <glib/gi18n-lib.h>

#define HEARTBEAT_US 100000 /* with no frames, a link that writes every frame still shows that it lives */
#define CHECK_US 50000
#define TICK_US (FB_RFM_TICK_NS / 1000)

void
fb_rfm_channel_init (FbRfmChannel *self, FbLinkPort *port, const FbLinkSpec *spec, FbRfmMemory *memory,
                     const FbRfmLayout *layout, guint peer, guint node, FbRfmDirection outward)
{
  *self = (FbRfmChannel){ port, spec, peer };
  for (guint area = 0; area < FB_RFM_N_AREAS; area++)
    self->entries[area] = g_array_new (FALSE, FALSE, sizeof (guint));
  for (guint i = 0; i < spec->n_entries; i++)
    if (spec->entries[i].peer == peer)
      g_array_append_val (self->entries[(guint) spec->entries[i].values[FB_RFM_MAP_AREA].number], i);
  fb_rfm_ring_open_writer (&self->out, memory, layout, node, outward);
  fb_rfm_ring_open_reader (&self->in, memory, layout, node,
                           outward == FB_RFM_TO_NODE ? FB_RFM_TO_MANAGER : FB_RFM_TO_NODE);
}

void
fb_rfm_channel_clear (FbRfmChannel *self)
{
  for (guint area = 0; area < FB_RFM_N_AREAS; area++)
    g_array_unref (self->entries[area]);
}

/* ---- Values ---- */

static gsize
size_of (const FbRfmRecord *record)
{
  return offsetof (FbRfmRecord, values) + record->count * sizeof (double);
}

void
fb_rfm_channel_fill (const FbRfmChannel *self, FbRfmArea area, const FbLinkSet *set, FbRfmRecord *record)
{
  record->time_us = set->time_us;
  record->count = 0;
  for (guint i = 0; i < self->entries[area]->len; i++)
    {
      guint index = g_array_index (self->entries[area], guint, i);
      guint position = self->spec->entries[index].values[FB_RFM_MAP_POSITION].number;
      FbReading reading = set->readings[index];

      while (record->count <= position)
        record->values[record->count++] = NAN;
      if (!(reading.quality & FB_QUALITY_UNKNOWN))
        record->values[position] = reading.value;
    }
}

gboolean
fb_rfm_channel_hand_in (FbRfmChannel *self, FbRfmArea area, const FbRfmRecord *record)
{
  FbLinkWrite writes[FB_RFM_MAX_VALUES];
  guint n_writes = 0;

  for (guint i = 0; i < self->entries[area]->len; i++)
    {
      guint index = g_array_index (self->entries[area], guint, i);
      const FbLinkEntry *entry = &self->spec->entries[index];
      guint position = entry->values[FB_RFM_MAP_POSITION].number;
      double value = position < record->count ? record->values[position] : NAN;

      if (!entry->is_writable)
        continue;
      if (!fb_link_entry_accepts (entry, value))
        {
          fb_link_port_count (self->port, FB_RFM_COUNT_REFUSED, 1);
          fb_link_port_complain (self->port,
                                 _ ("%s sent no fit value for %s, at position %u, so the set was refused"),
                                 self->spec->peers[self->peer], entry->tag, position);
          return FALSE;
        }
      writes[n_writes++] = (FbLinkWrite){ index, value };
    }
  return n_writes == 0 || fb_link_port_write (self->port, writes, n_writes);
}

/* ---- Rings ---- */

void
fb_rfm_channel_send (FbRfmChannel *self, const FbLinkSet *set)
{
  gboolean was_full = self->is_full;
  FbRfmRecord record;

  fb_rfm_channel_fill (self, FB_RFM_AREA_OUT, set, &record);
  self->is_full = !fb_rfm_ring_put (&self->out, &record);
  if (self->is_full)
    fb_link_port_count (self->port, FB_RFM_COUNT_FULL, 1);
  else
    fb_link_port_note_traffic (self->port, FB_LINK_OUT, size_of (&record));
  if (self->is_full && !was_full)
    fb_link_port_complain (self->port, _ ("The ring to %s is full"), self->spec->peers[self->peer]);
}

gboolean
fb_rfm_channel_receive (FbRfmChannel *self)
{
  FbRfmRecord record;
  guint n = 0;

  for (; n < self->in.layout.slots && fb_rfm_ring_take (&self->in, &record); n++)
    {
      fb_link_port_note_traffic (self->port, FB_LINK_IN, size_of (&record));
      /* A peer whose sets are all refused must not keep old values looking fresh. */
      if (fb_rfm_channel_hand_in (self, FB_RFM_AREA_IN, &record))
        fb_link_port_hear (self->port, self->peer);
    }
  if (self->in.damaged > 0)
    {
      fb_link_port_count (self->port, FB_RFM_COUNT_DAMAGED, self->in.damaged);
      fb_link_port_complain (self->port, _ ("A slot from %s was damaged"), self->spec->peers[self->peer]);
    }
  if (self->in.missed > 0)
    fb_link_port_count (self->port, FB_RFM_COUNT_GAPS, self->in.missed);
  self->in.damaged = self->in.missed = 0;
  return n > 0;
}

/* ---- Times ---- */

void
fb_rfm_times_init (FbRfmTimes *self, const FbLinkSpec *spec)
{
  *self = (FbRfmTimes){ .write_us = fb_link_value_get_us (spec->values[FB_RFM_KEY_WRITE]),
                        .read_us = fb_link_value_get_us (spec->values[FB_RFM_KEY_READ]) };
}

/* The period does not drift, and turns that were missed are not made up. */
static gboolean
take_turn (gint64 *next_us, gint64 period_us, gint64 now_us)
{
  if (now_us < *next_us)
    return FALSE;
  *next_us = *next_us + period_us > now_us ? *next_us + period_us : now_us + period_us;
  return TRUE;
}

const FbLinkSet *
fb_rfm_times_take_write (FbRfmTimes *self, FbLinkPort *port, gint64 now_us)
{
  const FbLinkSet *set;

  if (self->write_us > 0)
    return take_turn (&self->next_write_us, self->write_us, now_us) ? fb_link_port_read (port) : NULL;

  set = fb_link_port_read (port);
  if (set->n_frames == self->n_frames && now_us < self->next_write_us)
    return NULL;
  self->n_frames = set->n_frames;
  self->next_write_us = now_us + HEARTBEAT_US;
  return set;
}

gboolean
fb_rfm_times_take_read (FbRfmTimes *self, gint64 now_us)
{
  if (self->read_us > 0)
    return take_turn (&self->next_read_us, self->read_us, now_us);
  self->next_read_us = now_us + TICK_US;
  return TRUE;
}

gboolean
fb_rfm_times_take_check (FbRfmTimes *self, gint64 now_us)
{
  return take_turn (&self->next_check_us, CHECK_US, now_us);
}

gint64
fb_rfm_times_get_deadline (const FbRfmTimes *self)
{
  gint64 data_us = MIN (self->next_write_us, self->next_read_us);

  return MIN (data_us, self->next_check_us);
}

FbLinkWake
fb_rfm_times_get_wake (const FbRfmTimes *self)
{
  return self->write_us == 0 ? FB_LINK_WAKE_SET : FB_LINK_WAKE_NONE;
}
