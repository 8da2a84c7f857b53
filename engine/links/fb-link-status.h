/* How a link is doing, as plain data. */
#pragma once

#include "engine/links/fb-link-kind.h"

typedef enum
{
  FB_LINK_STOPPED,
  FB_LINK_OPENING,
  FB_LINK_WAITING,   /* it is open, and no peer has been heard yet */
  FB_LINK_LIVE,      /* it is open, and no peer is silent */
  FB_LINK_SILENT,    /* a peer is */
  FB_LINK_FAILED,    /* see `error`; it keeps trying */
  FB_LINK_SUSPENDED, /* while the plant shows its past */
  FB_N_LINK_PHASES
} FbLinkPhase;

typedef enum
{
  FB_PEER_AWAITED,
  FB_PEER_HEARD,
  FB_PEER_SILENT,
} FbPeerPhase;

typedef struct
{
  char *name;
  FbPeerPhase phase;
  gint64 age_us; /* since it was last heard, or -1 */
} FbLinkPeerStatus;

/* Rates and latencies are those of the last second or so. */
typedef struct
{
  FbId id;
  char *name;
  FbLinkPhase phase;
  char *place, *error; /* each may be empty; `error` is the last, and may be over */
  gint64 error_age_us; /* or -1 */

  double in_per_s, out_per_s; /* messages */
  double in_bytes_per_s, out_bytes_per_s;
  guint64 n_in, n_out;                  /* messages since it was started */
  gint64 latency_us, worst_latency_us;  /* -1 if none was measured */
  guint64 counts[FB_MAX_LINK_COUNTERS]; /* by the kind's `counters` */

  GArray *peers; /* of FbLinkPeerStatus */
  GArray *stale; /* of FbId: the maps whose values are stale */
} FbLinkStatus;

#define FB_LINK_STATUS_TYPE "(usussxddddttxxata(sux)au)"

/* Translated, such as "Live". */
const char *fb_link_phase_get_label (FbLinkPhase phase);

/* That of a stopped link. */
FbLinkStatus *fb_link_status_new (FbId id, const char *name);
void fb_link_status_free (FbLinkStatus *self);

/* Returns: (transfer floating). */
GVariant *fb_link_status_pack (const FbLinkStatus *self);

/* Returns: (transfer full): of FbLinkStatus, from an array of FB_LINK_STATUS_TYPE. */
GPtrArray *fb_link_statuses_unpack (GVariant *answer);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FbLinkStatus, fb_link_status_free)
