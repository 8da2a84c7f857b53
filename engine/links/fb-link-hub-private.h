#pragma once

#include "engine/links/fb-link-hub.h"
#include "engine/links/fb-link-port-private.h"

/* A started link. */
typedef struct
{
  FbId id;
  char *address; /* with which it was started */
  FbLinkPhase phase;
  FbLinkPort *port;    /* NULL while it is suspended, or unfit to start */
  gboolean is_current; /* it has followed the model */
  char *refusal;       /* why it is unfit, or NULL */
  gboolean has_told_failure;

  /* These begin again with each port. */
  gint64 begun_us;
  FbPortSigns signs;
  FbPeerPhase peers[FB_MAX_LINK_PEERS];
  gboolean has_told_silence[FB_MAX_LINK_PEERS];
  guint8 *was_written; /* for each entry */
  guint branch;

  /* What its nodes have been told. */
  guint n_runs;
  gboolean is_initialised, has_started, is_running;
} FbLiveLink;

struct FbLinkHub
{
  const FbModel *model;
  FbRuntime *runtime;
  sem_t *bell;
  FbLinkHubHooks hooks;

  GPtrArray *links;  /* of FbLiveLink */
  GHashTable *stale; /* the IDs of variables */
  guint n_changes, stale_at;
};

/* ---- fb-link-peers.c ---- */

/* Judges the link and its peers by their signs, logs what has changed, and writes the safe values. With
 * @has_gone_back, it writes those of the peers that were silent already too. Returns when it is next due. */
gint64 fb_link_hub_judge (FbLinkHub *self, FbLiveLink *link, gboolean has_gone_back);

gboolean fb_live_link_is_stale (const FbLiveLink *self, guint entry);

/* As its variable can hold it. */
FbInput fb_link_entry_make_input (const FbLinkEntry *self, double value);
