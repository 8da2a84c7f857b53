#include "engine/links/fb-link-status.h"

#include <glib/gi18n-lib.h>

const char *
fb_link_phase_get_label (FbLinkPhase phase)
{
  static const char *const labels[FB_N_LINK_PHASES] = {
    NC_ ("link", "Stopped"), NC_ ("link", "Opening"), NC_ ("link", "Waiting"),   NC_ ("link", "Live"),
    NC_ ("link", "Silent"),  NC_ ("link", "Failed"),  NC_ ("link", "Suspended"),
  };

  return g_dpgettext2 (GETTEXT_PACKAGE, "link", labels[phase]);
}

static void
clear_peer (gpointer peer)
{
  g_free (((FbLinkPeerStatus *) peer)->name);
}

FbLinkStatus *
fb_link_status_new (FbId id, const char *name)
{
  FbLinkStatus *self = g_new (FbLinkStatus, 1);

  *self = (FbLinkStatus){ .id = id,
                          .name = g_strdup (name),
                          .place = g_strdup (""),
                          .error = g_strdup (""),
                          .error_age_us = -1,
                          .latency_us = -1,
                          .worst_latency_us = -1,
                          .peers = g_array_new (FALSE, FALSE, sizeof (FbLinkPeerStatus)),
                          .stale = g_array_new (FALSE, FALSE, sizeof (FbId)) };
  g_array_set_clear_func (self->peers, clear_peer);
  return self;
}

void
fb_link_status_free (FbLinkStatus *self)
{
  g_free (self->name);
  g_free (self->place);
  g_free (self->error);
  g_array_unref (self->peers);
  g_array_unref (self->stale);
  g_free (self);
}

GVariant *
fb_link_status_pack (const FbLinkStatus *self)
{
  GVariantBuilder peers = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a(sux)"));

  for (guint i = 0; i < self->peers->len; i++)
    {
      const FbLinkPeerStatus *peer = &g_array_index (self->peers, FbLinkPeerStatus, i);

      g_variant_builder_add (&peers, "(sux)", peer->name, (guint) peer->phase, peer->age_us);
    }
  return g_variant_new (
      "(usussxddddttxx@ata(sux)@au)", self->id, self->name, (guint) self->phase, self->place, self->error,
      self->error_age_us, self->in_per_s, self->out_per_s, self->in_bytes_per_s, self->out_bytes_per_s,
      self->n_in, self->n_out, self->latency_us, self->worst_latency_us,
      g_variant_new_fixed_array (G_VARIANT_TYPE_UINT64, self->counts, FB_MAX_LINK_COUNTERS, sizeof (guint64)),
      &peers,
      g_variant_new_fixed_array (G_VARIANT_TYPE_UINT32, self->stale->data, self->stale->len, sizeof (FbId)));
}

static FbLinkStatus *
unpack (GVariant *packed)
{
  FbLinkStatus *self = fb_link_status_new (0, NULL);
  g_autoptr (GVariantIter) counts = NULL;
  g_autoptr (GVariantIter) peers = NULL;
  g_autoptr (GVariantIter) stale = NULL;
  FbLinkPeerStatus peer;
  guint phase;
  FbId id;

  g_free (self->place);
  g_free (self->error);
  g_variant_get (packed, FB_LINK_STATUS_TYPE, &self->id, &self->name, &phase, &self->place, &self->error,
                 &self->error_age_us, &self->in_per_s, &self->out_per_s, &self->in_bytes_per_s,
                 &self->out_bytes_per_s, &self->n_in, &self->n_out, &self->latency_us,
                 &self->worst_latency_us, &counts, &peers, &stale);
  self->phase = phase < FB_N_LINK_PHASES ? phase : FB_LINK_FAILED;
  for (guint i = 0; i < FB_MAX_LINK_COUNTERS; i++)
    g_variant_iter_next (counts, "t", &self->counts[i]);
  while (g_variant_iter_next (peers, "(sux)", &peer.name, &phase, &peer.age_us))
    {
      peer.phase = MIN (phase, FB_PEER_SILENT);
      g_array_append_val (self->peers, peer);
    }
  while (g_variant_iter_next (stale, "u", &id))
    g_array_append_val (self->stale, id);
  return self;
}

GPtrArray *
fb_link_statuses_unpack (GVariant *answer)
{
  GPtrArray *statuses = g_ptr_array_new_with_free_func ((GDestroyNotify) fb_link_status_free);
  gboolean is_sound = g_variant_is_of_type (answer, G_VARIANT_TYPE ("a" FB_LINK_STATUS_TYPE));

  for (gsize i = 0; is_sound && i < g_variant_n_children (answer); i++)
    {
      g_autoptr (GVariant) packed = g_variant_get_child_value (answer, i);

      g_ptr_array_add (statuses, unpack (packed));
    }
  return statuses;
}
