/* What the descriptors of `rfm-manager` and `rfm-node` share with their drivers. */
#pragma once

#include "engine/links/fb-link-port.h"
#include "engine/links/rfm/protocol/fb-rfm.h"

/* Indexes of a link's values. */
enum
{
  FB_RFM_KEY_MEMORY,
  FB_RFM_KEY_NODE, /* a node's number, or how many a manager has */
  FB_RFM_KEY_WAIT,
  FB_RFM_KEY_WRITE,
  FB_RFM_KEY_READ,
  FB_RFM_KEY_TIMEOUT,
  /* Only a manager has these. */
  FB_RFM_KEY_REPLY,
  FB_RFM_KEY_SLOTS,
  FB_RFM_KEY_VALUES,
};

/* Indexes of an entry's values. */
enum
{
  FB_RFM_MAP_AREA,
  FB_RFM_MAP_POSITION,
  FB_RFM_MAP_SAFE,
  FB_RFM_MAP_NODE, /* only at a manager */
};

typedef enum
{
  FB_RFM_AREA_OUT,
  FB_RFM_AREA_IN,
  FB_RFM_AREA_PARAMETER,
  FB_RFM_N_AREAS
} FbRfmArea;

enum
{
  FB_RFM_COUNT_FULL,
  FB_RFM_COUNT_DAMAGED,
  FB_RFM_COUNT_GAPS,
  FB_RFM_COUNT_REFUSED,
  FB_RFM_COUNT_RECEIVED,
  FB_RFM_COUNT_GARBLED,
  /* Only a manager has these. */
  FB_RFM_COUNT_LOST,
  FB_RFM_COUNT_LATE,
};

static inline FbRfmWait
fb_rfm_spec_get_wait (const FbLinkSpec *spec)
{
  return FB_RFM_WAIT_INTERRUPT + (int) spec->values[FB_RFM_KEY_WAIT].number;
}

/* Returns FALSE. */
gboolean fb_rfm_fail (const FbLinkSpec *spec, FbRfmError cause, GError **error);

gboolean fb_rfm_manager_run (FbLinkPort *port, const FbLinkSpec *spec, GError **error);
gboolean fb_rfm_node_run (FbLinkPort *port, const FbLinkSpec *spec, GError **error);
