/* The driver of `rfm-manager`. One loop serves all the nodes, so that a dead one holds up no other, and data
 * goes on while a command waits for its reply. */
#include "engine/links/rfm/fb-rfm-channel.h"

#include <glib/gi18n-lib.h>

#define MAX_WAITING 256 /* commands for one node */

typedef struct
{
  FbRfmChannel channel;
  FbRfmSender sender;
  GArray *waiting;     /* of FbLinkControl */
  FbRfmRecord loaded;  /* the parameters that were last sent */
  gboolean has_orders; /* the plant has given the first controls */
  gboolean is_present; /* a slot has come since a command last failed */
  gboolean owes_initialise, owes_load, should_run;
} Node;

typedef struct
{
  FbLinkPort *port;
  const FbLinkSpec *spec;
  FbRfmMemory *memory;
  FbRfmLayout layout;
  Node *nodes;
} Manager;

static const char *
name_of (const Node *node)
{
  return node->channel.spec->peers[node->channel.peer];
}

/* ---- What to send ---- */

static void
enqueue (Node *node, const FbLinkControl *control)
{
  if (node->waiting->len < MAX_WAITING)
    {
      g_array_append_val (node->waiting, *control);
      return;
    }
  fb_link_port_count (node->channel.port, FB_RFM_COUNT_LOST, 1);
  fb_link_port_complain (node->channel.port, _ ("Too many commands wait for %s, so command %u was dropped"),
                         name_of (node), control->code);
}

/* A run control is not kept for an absent node, since catch_up() will work out what it needs. */
static void
take_control (Node *node, const FbLinkControl *control)
{
  guint code = control->code;

  node->owes_initialise |= code == FB_CONTROL_INITIALISE;
  node->owes_load |= code == FB_CONTROL_LOAD;
  node->has_orders |= code == FB_CONTROL_LOAD;
  if (code != FB_CONTROL_LOAD && code < FB_CONTROL_FIRST_OWN)
    node->should_run = code == FB_CONTROL_START || code == FB_CONTROL_RESUME;
  if (node->is_present || code >= FB_CONTROL_FIRST_OWN)
    enqueue (node, control);
}

static gboolean
have_parameters_changed (const Node *node)
{
  FbRfmRecord now;

  fb_rfm_channel_fill (&node->channel, FB_RFM_AREA_PARAMETER, fb_link_port_read (node->channel.port), &now);
  for (guint i = 0; i < now.count; i++)
    if (now.values[i] != node->loaded.values[i] && !(isnan (now.values[i]) && isnan (node->loaded.values[i])))
      return TRUE;
  return FALSE;
}

/* Brings a node that has just been heard to where the plant is. It may be new, or have missed a command. */
static void
catch_up (Node *node)
{
  FbRfmState state = fb_rfm_sender_get_state (&node->sender);
  gboolean is_back = !node->is_present;

  if (!node->has_orders)
    return;
  node->is_present = TRUE;
  if (!is_back && (node->waiting->len > 0 || node->sender.command != 0))
    return;

  if (node->owes_initialise || state == FB_RFM_NEW)
    {
      enqueue (node, &(FbLinkControl){ FB_CONTROL_INITIALISE });
      node->owes_load = TRUE;
      state = FB_RFM_READY;
    }
  if (node->owes_load || have_parameters_changed (node))
    enqueue (node, &(FbLinkControl){ FB_CONTROL_LOAD });
  if (node->should_run && state != FB_RFM_RUNNING && (state != FB_RFM_ABSENT || is_back))
    enqueue (node, &(FbLinkControl){ state == FB_RFM_PAUSED ? FB_CONTROL_RESUME : FB_CONTROL_START });
  if (!node->should_run && state == FB_RFM_RUNNING)
    enqueue (node, &(FbLinkControl){ FB_CONTROL_PAUSE });
}

/* ---- Sending ---- */

static void
post (Node *node, const FbLinkControl *control)
{
  const FbLinkSet *set = fb_link_port_read (node->channel.port);
  FbRfmRecord plain, *record = control->code == FB_CONTROL_LOAD ? &node->loaded : &plain;

  if (control->code == FB_CONTROL_LOAD)
    fb_rfm_channel_fill (&node->channel, FB_RFM_AREA_PARAMETER, set, record);
  else
    {
      record->time_us = set->time_us;
      record->count = control->n_parameters;
      memcpy (record->values, control->parameters, control->n_parameters * sizeof (double));
    }
  record->command = control->code;
  fb_rfm_sender_post (&node->sender, record);
}

/* The user's own are never sent twice, since a node that replied too late has still obeyed. */
static void
give_up (Node *node, guint code, FbRfmOutcome outcome)
{
  FbLinkPort *port = node->channel.port;

  fb_link_port_count (port, outcome == FB_RFM_LOST ? FB_RFM_COUNT_LOST : FB_RFM_COUNT_GARBLED, 1);
  fb_link_port_complain (
      port, outcome == FB_RFM_LOST ? _ ("Command %u to %s was lost") : _ ("Command %u to %s was garbled"),
      code, name_of (node));

  node->is_present = FALSE;
  node->owes_initialise |= code == FB_CONTROL_INITIALISE;
  node->owes_load |= code == FB_CONTROL_LOAD;
  for (guint i = node->waiting->len; i-- > 0;)
    {
      guint later = g_array_index (node->waiting, FbLinkControl, i).code;

      node->owes_initialise |= later == FB_CONTROL_INITIALISE;
      node->owes_load |= later == FB_CONTROL_LOAD;
      if (later < FB_CONTROL_FIRST_OWN)
        g_array_remove_index (node->waiting, i);
    }
}

/* Returns whether a command is under way. */
static gboolean
serve_commands (Node *node, gint64 limit_ns)
{
  FbLinkPort *port = node->channel.port;
  guint code = node->sender.command;
  FbRfmOutcome outcome = code != 0 ? fb_rfm_sender_poll (&node->sender, limit_ns) : FB_RFM_PENDING;

  if (outcome == FB_RFM_RECEIVED)
    {
      node->owes_initialise &= code != FB_CONTROL_INITIALISE;
      node->owes_load &= code != FB_CONTROL_LOAD;
      fb_link_port_count (port, FB_RFM_COUNT_RECEIVED, 1);
      fb_link_port_note_latency (port, (fb_rfm_now_ns () - node->sender.sent_ns) / 1000);
    }
  else if (outcome != FB_RFM_PENDING)
    give_up (node, code, outcome);

  if (node->sender.command == 0 && node->waiting->len > 0)
    {
      post (node, &g_array_index (node->waiting, FbLinkControl, 0));
      g_array_remove_index (node->waiting, 0);
    }
  if (node->sender.late > 0)
    fb_link_port_count (port, FB_RFM_COUNT_LATE, node->sender.late);
  node->sender.late = 0;
  return node->sender.command != 0;
}

/* ---- The loop ---- */

static gboolean
check_header (Manager *self, GError **error)
{
  FbRfmError found = fb_rfm_layout_verify (&self->layout, self->memory);

  if (found == FB_RFM_ERROR_GONE)
    return fb_rfm_fail (self->spec, found, error);
  if (found != FB_RFM_OK)
    {
      fb_rfm_layout_write (&self->layout, self->memory);
      fb_link_port_complain (self->port, _ ("The memory’s header was overwritten, and has been put back"));
    }
  return TRUE;
}

static gboolean
serve (Manager *self, GError **error)
{
  gint64 limit_ns = fb_link_value_get_us (self->spec->values[FB_RFM_KEY_REPLY]) * 1000;
  FbRfmWait wait = fb_rfm_spec_get_wait (self->spec);
  FbRfmTimes times;

  fb_rfm_times_init (&times, self->spec);
  while (!fb_link_port_is_stopped (self->port))
    {
      gint64 now_us = g_get_monotonic_time ();
      const FbLinkSet *set;
      gboolean reads = fb_rfm_times_take_read (&times, now_us), is_busy = FALSE;
      FbLinkControl control;

      if (fb_rfm_times_take_check (&times, now_us) && !check_header (self, error))
        return FALSE;
      while (fb_link_port_take_control (self->port, &control))
        for (guint i = 0; i < self->layout.nodes; i++)
          if (control.peer == i || control.peer == FB_ALL_PEERS)
            take_control (&self->nodes[i], &control);

      set = fb_rfm_times_take_write (&times, self->port, now_us);
      for (guint i = 0; set != NULL && i < self->layout.nodes; i++)
        fb_rfm_channel_send (&self->nodes[i].channel, set);
      for (guint i = 0; i < self->layout.nodes; i++)
        {
          if (reads && fb_rfm_channel_receive (&self->nodes[i].channel))
            catch_up (&self->nodes[i]);
          is_busy |= serve_commands (&self->nodes[i], limit_ns);
        }

      if (is_busy || (wait == FB_RFM_WAIT_SPIN && times.read_us == 0))
        fb_rfm_sender_rest (wait);
      else
        fb_link_port_wait (self->port, NULL, 0, FB_LINK_WAKE_CONTROL | fb_rfm_times_get_wake (&times),
                           fb_rfm_times_get_deadline (&times));
    }
  return TRUE;
}

gboolean
fb_rfm_manager_run (FbLinkPort *port, const FbLinkSpec *spec, GError **error)
{
  const FbLinkValue *values = spec->values;
  FbRfmLayout layout = { spec->n_peers, values[FB_RFM_KEY_SLOTS].number, values[FB_RFM_KEY_VALUES].number };
  Manager self = { port, spec, .layout = layout };
  FbRfmError cause = fb_rfm_map_for_manager (values[FB_RFM_KEY_MEMORY].text, &layout, &self.memory);
  gboolean was_stopped;

  if (cause != FB_RFM_OK)
    return fb_rfm_fail (spec, cause, error);
  self.nodes = g_new0 (Node, self.layout.nodes);
  for (guint i = 0; i < self.layout.nodes; i++)
    {
      fb_rfm_channel_init (&self.nodes[i].channel, port, spec, self.memory, &self.layout, i, i + 1,
                           FB_RFM_TO_NODE);
      fb_rfm_sender_open (&self.nodes[i].sender, self.memory, &self.layout, i + 1);
      self.nodes[i].waiting = g_array_new (FALSE, FALSE, sizeof (FbLinkControl));
    }
  fb_link_port_set_open (port, values[FB_RFM_KEY_MEMORY].text);

  was_stopped = serve (&self, error);

  for (guint i = 0; i < self.layout.nodes; i++)
    {
      /* It stays in the memory until the node takes it, so there is no need to wait. */
      if (was_stopped)
        post (&self.nodes[i], &(FbLinkControl){ FB_CONTROL_STOP });
      fb_rfm_channel_clear (&self.nodes[i].channel);
      g_array_unref (self.nodes[i].waiting);
    }
  g_free (self.nodes);
  self.memory->close (self.memory);
  return was_stopped;
}
