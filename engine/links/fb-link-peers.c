/* Whether a link and its peers are well, and what is done and said when they are not. */
#include "engine/links/fb-link-hub-private.h"

#include <glib/gi18n-lib.h>

/* A link with no peer to hear has recovered when it has stayed open this long. */
#define STEADY_US (2 * (gint64) G_USEC_PER_SEC)

static const char *
get_name (FbLinkHub *self, const FbLiveLink *link)
{
  return fb_model_get (self->model, link->id)->name;
}

static void
tell (FbLinkHub *self, const FbLiveLink *link, gboolean is_trouble, char *text)
{
  self->hooks.log (link->id, is_trouble, text, self->hooks.user_data);
  g_free (text);
}

static char *
describe_failure (FbLinkHub *self, const FbLiveLink *link)
{
  g_autofree char *error =
      link->port != NULL ? fb_link_port_dup_error (link->port) : g_strdup (link->refusal);

  return g_strdup_printf (_ ("The link %s has failed. %s"), get_name (self, link), error);
}

static char *
describe_silence (FbLinkHub *self, const FbLiveLink *link, guint peer)
{
  return g_strdup_printf (_ ("The link %s hears nothing from %s. The values that come from there are stale."),
                          get_name (self, link), link->port->spec->peers[peer]);
}

/* ---- Values ---- */

FbInput
fb_link_entry_make_input (const FbLinkEntry *self, double value)
{
  return (FbInput){ self->variable, self->type == FB_BOOL  ? value != 0
                                    : self->type == FB_INT ? round (value)
                                                           : value };
}

/* A tag that goes both ways is the peer's only if the peer has written it, or it has a safe value. */
gboolean
fb_live_link_is_stale (const FbLiveLink *self, guint entry)
{
  const FbLinkEntry *of = &self->port->spec->entries[entry];

  return of->peer < self->port->spec->n_peers && self->peers[of->peer] == FB_PEER_SILENT &&
         (of->direction & FB_LINK_IN) && of->is_writable &&
         (of->direction == FB_LINK_IN || self->was_written[entry] || !isnan (of->safe));
}

static void
write_safe_values (FbLinkHub *self, const FbLiveLink *link, guint peer)
{
  const FbLinkSpec *spec = link->port->spec;
  g_autoptr (GArray) inputs = g_array_new (FALSE, FALSE, sizeof (FbInput));

  for (guint i = 0; i < spec->n_entries; i++)
    if (spec->entries[i].peer == peer && !isnan (spec->entries[i].safe) && fb_live_link_is_stale (link, i))
      {
        FbInput input = fb_link_entry_make_input (&spec->entries[i], spec->entries[i].safe);

        g_array_append_val (inputs, input);
      }
  if (inputs->len > 0)
    self->hooks.write ((FbInput *) (gpointer) inputs->data, inputs->len, self->hooks.user_data);
}

/* ---- Peers ---- */

static gboolean
is_needed (const FbLinkSpec *spec, guint peer)
{
  for (guint i = 0; i < spec->n_entries; i++)
    if (spec->entries[i].peer == peer && spec->entries[i].direction == FB_LINK_IN)
      return TRUE;
  return FALSE;
}

/* One that has never come is silent only if some value has no other source. Lowers @due_us. */
static FbPeerPhase
find_peer_phase (const FbLiveLink *link, guint peer, gint64 now_us, gint64 *due_us)
{
  const FbLinkSpec *spec = link->port->spec;
  const FbPeerSigns *signs = &link->signs.peers[peer];
  gint64 end_us = spec->timeout_us > 0 ? MAX (signs->heard_us, link->begun_us) + spec->timeout_us : FB_NEVER;

  if (now_us < end_us && !signs->is_lost)
    {
      *due_us = MIN (*due_us, end_us);
      return signs->heard_us != 0 ? FB_PEER_HEARD : FB_PEER_AWAITED;
    }
  return signs->heard_us != 0 || link->peers[peer] == FB_PEER_SILENT || is_needed (spec, peer)
             ? FB_PEER_SILENT
             : FB_PEER_AWAITED;
}

static void
set_peer_phase (FbLinkHub *self, FbLiveLink *link, guint peer, FbPeerPhase phase)
{
  link->peers[peer] = phase;
  self->n_changes++;
  if (phase == FB_PEER_SILENT)
    write_safe_values (self, link, peer);
  if (phase == FB_PEER_SILENT && !link->has_told_failure)
    tell (self, link, TRUE, describe_silence (self, link, peer));
  else if (phase == FB_PEER_HEARD && link->has_told_silence[peer])
    tell (self, link, FALSE,
          g_strdup_printf (_ ("The link %s hears from %s again."), get_name (self, link),
                           link->port->spec->peers[peer]));
  link->has_told_silence[peer] = phase == FB_PEER_SILENT && !link->has_told_failure;
}

static guint
count_peers (const FbLiveLink *link, FbPeerPhase phase)
{
  guint n = 0;

  for (guint i = 0; i < link->port->spec->n_peers; i++)
    n += link->peers[i] == phase;
  return n;
}

/* ---- The link ---- */

/* One trouble gets one event, whether it shows first as a failure or as silence. */
static void
judge_failure (FbLinkHub *self, FbLiveLink *link, gint64 now_us, gint64 *due_us)
{
  guint n_peers = link->port != NULL ? link->port->spec->n_peers : 0;
  gint64 steady_us = link->signs.opened_us + STEADY_US;
  gboolean is_heard = FALSE, is_told = n_peers > 0;

  for (guint i = 0; i < n_peers; i++)
    {
      is_heard |= link->signs.peers[i].heard_us >= link->signs.opened_us;
      is_told &= link->has_told_silence[i];
    }
  if (link->port == NULL || link->signs.has_failed)
    {
      if (!link->has_told_failure && !is_told)
        tell (self, link, TRUE, describe_failure (self, link));
      link->has_told_failure |= !is_told;
    }
  else if (link->has_told_failure && link->signs.opened_us != 0 &&
           (is_heard || (now_us >= steady_us && count_peers (link, FB_PEER_SILENT) == 0)))
    {
      link->has_told_failure = FALSE;
      tell (self, link, FALSE, g_strdup_printf (_ ("The link %s has recovered."), get_name (self, link)));
    }
  else if (link->has_told_failure && now_us < steady_us)
    *due_us = MIN (*due_us, steady_us);
}

static FbLinkPhase
find_phase (const FbLiveLink *link)
{
  if (link->port == NULL || link->signs.has_failed)
    return FB_LINK_FAILED;
  if (count_peers (link, FB_PEER_SILENT) > 0)
    return FB_LINK_SILENT;
  if (link->signs.opened_us == 0)
    return FB_LINK_OPENING;
  return link->port->spec->n_peers > 0 && count_peers (link, FB_PEER_HEARD) == 0 ? FB_LINK_WAITING
                                                                                 : FB_LINK_LIVE;
}

gint64
fb_link_hub_judge (FbLinkHub *self, FbLiveLink *link, gboolean has_gone_back)
{
  gint64 now_us = g_get_monotonic_time (), due_us = FB_NEVER;
  FbLinkPhase old_phase = link->phase;

  if (link->port != NULL)
    fb_link_port_get_signs (link->port, now_us, &link->signs);
  judge_failure (self, link, now_us, &due_us);
  for (guint i = 0; link->port != NULL && i < link->port->spec->n_peers; i++)
    {
      FbPeerPhase phase = find_peer_phase (link, i, now_us, &due_us);

      if (phase != link->peers[i])
        set_peer_phase (self, link, i, phase);
      else if (phase == FB_PEER_SILENT && has_gone_back)
        write_safe_values (self, link, i);
    }
  link->phase = find_phase (link);
  self->n_changes += link->phase != old_phase;
  return due_us;
}

void
fb_link_hub_list_troubles (FbLinkHub *self, FbTroubleFunc func, gpointer user_data)
{
  for (guint l = 0; l < self->links->len; l++)
    {
      const FbLiveLink *link = g_ptr_array_index (self->links, l);
      gboolean is_there = fb_model_get (self->model, link->id) != NULL;
      g_autofree char *failure =
          is_there && link->phase == FB_LINK_FAILED ? describe_failure (self, link) : NULL;

      if (failure != NULL)
        func (link->id, failure, user_data);
      for (guint i = 0; is_there && link->phase == FB_LINK_SILENT && i < link->port->spec->n_peers; i++)
        if (link->peers[i] == FB_PEER_SILENT)
          {
            g_autofree char *silence = describe_silence (self, link, i);

            func (link->id, silence, user_data);
          }
    }
}
