/* The driver of `rfm-node`. */
#include "engine/links/rfm/fb-rfm-channel.h"

#include "engine/model/fb-error.h"

#include <glib/gi18n-lib.h>

static void
serve_command (FbRfmReceiver *receiver, FbRfmChannel *channel)
{
  FbRfmRecord record;

  if (fb_rfm_receiver_poll (receiver, &record))
    {
      FbLinkControl control = { record.command, 0, MIN (record.count, FB_MAX_CONTROL_PARAMETERS) };

      fb_link_port_count (channel->port, FB_RFM_COUNT_RECEIVED, 1);
      if (control.code == FB_CONTROL_LOAD)
        fb_rfm_channel_hand_in (channel, FB_RFM_AREA_PARAMETER, &record);
      memcpy (control.parameters, record.values, control.n_parameters * sizeof (double));
      fb_link_port_obey (channel->port, &control);
    }
  if (receiver->garbled > 0)
    {
      fb_link_port_count (channel->port, FB_RFM_COUNT_GARBLED, receiver->garbled);
      fb_link_port_complain (channel->port, _ ("A command was garbled, and was not obeyed"));
      receiver->garbled = 0;
    }
}

static gboolean
serve (FbRfmReceiver *receiver, FbRfmChannel *channel, GError **error)
{
  FbLinkPort *port = channel->port;
  FbRfmWait wait = fb_rfm_spec_get_wait (channel->spec);
  FbRfmTimes times;

  fb_rfm_times_init (&times, channel->spec);
  while (!fb_link_port_is_stopped (port))
    {
      gint64 now_us = g_get_monotonic_time (), tick_us = now_us + FB_RFM_TICK_NS / 1000, deadline_us;
      FbRfmError found = fb_rfm_times_take_check (&times, now_us)
                             ? fb_rfm_layout_verify (&receiver->layout, receiver->memory)
                             : FB_RFM_OK;
      const FbLinkSet *set;

      /* The manager mends a damaged header. To open again would have it reset this plant. */
      if (found != FB_RFM_OK && found != FB_RFM_ERROR_DAMAGED)
        return fb_rfm_fail (channel->spec, found, error);
      serve_command (receiver, channel);
      if (fb_rfm_times_take_read (&times, now_us))
        fb_rfm_channel_receive (channel);
      set = fb_rfm_times_take_write (&times, port, now_us);
      if (set != NULL)
        fb_rfm_channel_send (channel, set);

      /* A wait for the bell cannot see a new frame, so then the frames are looked for at each tick. */
      deadline_us = fb_rfm_times_get_deadline (&times);
      if (wait != FB_RFM_WAIT_INTERRUPT || times.write_us == 0)
        deadline_us = MIN (deadline_us, tick_us);
      if (wait == FB_RFM_WAIT_INTERRUPT || wait == FB_RFM_WAIT_SPIN)
        fb_rfm_receiver_rest (receiver, wait, (deadline_us - g_get_monotonic_time ()) * 1000);
      else
        fb_link_port_wait (port, NULL, 0, fb_rfm_times_get_wake (&times), deadline_us);
    }
  return TRUE;
}

static gboolean
check_fit (const FbLinkSpec *spec, const FbRfmLayout *layout, GError **error)
{
  for (guint i = 0; i < spec->n_entries; i++)
    if (spec->entries[i].values[FB_RFM_MAP_POSITION].number >= layout->values)
      return fb_refuse (error, _ ("%s is past the end of a slot, since the manager has values=%u"),
                        spec->entries[i].tag, layout->values);
  return TRUE;
}

gboolean
fb_rfm_node_run (FbLinkPort *port, const FbLinkSpec *spec, GError **error)
{
  const char *name = spec->values[FB_RFM_KEY_MEMORY].text;
  guint node = spec->values[FB_RFM_KEY_NODE].number;
  FbRfmMemory *memory;
  FbRfmLayout layout;
  FbRfmError cause = fb_rfm_map_for_node (name, node, &layout, &memory);
  gboolean was_stopped = FALSE;

  if (cause != FB_RFM_OK)
    return fb_rfm_fail (spec, cause, error);
  if (check_fit (spec, &layout, error))
    {
      FbRfmReceiver receiver;
      FbRfmChannel channel;

      fb_rfm_receiver_open (&receiver, memory, &layout, node, FB_RFM_NEW);
      fb_rfm_channel_init (&channel, port, spec, memory, &layout, 0, node, FB_RFM_TO_MANAGER);
      fb_link_port_set_open (port, name);
      was_stopped = serve (&receiver, &channel, error);
      fb_rfm_channel_clear (&channel);
    }
  memory->close (memory);
  return was_stopped;
}
