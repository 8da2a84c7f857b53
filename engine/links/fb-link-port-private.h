/* The control thread's side of a port. */
#pragma once

#include "engine/links/fb-link-port.h"
#include "engine/links/fb-link-status.h"
#include "engine/runtime/fb-runtime-outside.h"

/* Of controls that wait, in each direction. */
#define FB_MAX_WAITING_CONTROLS 256

/* What has come in: values, of which the latest stands for each entry, and perhaps a control after them. */
typedef struct
{
  GArray *writes;        /* of FbLinkWrite */
  FbLinkControl control; /* its code is 0 if there is none */
  guint64 serial;        /* of the last fb_link_port_write() in it */
} FbLinkBatch;

typedef struct
{
  gint64 heard_us; /* or 0 for never */
  gboolean is_lost;
} FbPeerSigns;

typedef struct
{
  gint64 opened_us; /* or 0 while it is not open */
  gboolean has_failed;
  guint n_runs;
  FbPeerSigns peers[FB_MAX_LINK_PEERS];
} FbPortSigns;

typedef struct
{
  gint64 begun_us;
  guint64 n_messages[2], n_bytes[2]; /* out, in */
  guint64 n_latencies;
  gint64 latency_sum_us, worst_us;
} FbPortTally;

struct FbLinkPort
{
  FbLinkSpec *spec;
  FbRuntime *runtime;
  FbOutlet *outlet;
  GThread *thread;
  GCancellable *cancellable;
  sem_t *control_bell;
  int bell; /* an eventfd, which wakes the link's thread */

  /* The link thread's. */
  FbLinkSet set;
  GArray *fds;

  GMutex lock; /* for the rest. The frame thread never takes it */
  GCond settled;
  GQueue batches;
  guint *places; /* for each entry, where it is among the writes of the last batch, if it is there */
  guint64 handed_serial, settled_serial;
  GQueue controls;
  FbPortSigns signs;
  gboolean is_missed[FB_MAX_LINK_PEERS]; /* so hearing it is news */

  char *place, *error;
  gint64 error_us, latency_us, worst_latency_us;
  FbPortTally tally, last_tally;
  guint64 n_messages[2], counts[FB_MAX_LINK_COUNTERS];
};

/* Takes @spec, and starts the thread. @bell is posted when there is something for control to see to. */
FbLinkPort *fb_link_port_new (FbLinkSpec *spec, FbRuntime *runtime, sem_t *bell, GError **error);

/* The first does not wait for the driver, and the second does. */
void fb_link_port_stop (FbLinkPort *self);
void fb_link_port_free (FbLinkPort *self);

/* The oldest, or NULL. Without @may_obey, its control stays behind. Give it back when it is written. */
FbLinkBatch *fb_link_port_take_batch (FbLinkPort *self, gboolean may_obey);
void fb_link_port_finish_batch (FbLinkPort *self, FbLinkBatch *batch);

/* For the driver's run number @n_runs; an earlier one's are dropped. Returns FALSE if there is no room. */
gboolean fb_link_port_send_control (FbLinkPort *self, guint n_runs, const FbLinkControl *control);

/* It marks the peers that are lost or overdue at @now_us as missed. */
void fb_link_port_get_signs (FbLinkPort *self, gint64 now_us, FbPortSigns *signs);

/* ---- fb-link-port-report.c ---- */

/* Returns: (transfer full): the last error, or an empty text. */
char *fb_link_port_dup_error (FbLinkPort *self);

/* Fills in the place, the error, the rates and the counts. */
void fb_link_port_describe (FbLinkPort *self, FbLinkStatus *status);

static inline gboolean
fb_peer_is_missed (const FbPeerSigns *self, gint64 timeout_us, gint64 now_us)
{
  return self->heard_us == 0 || self->is_lost || (timeout_us > 0 && now_us >= self->heard_us + timeout_us);
}
