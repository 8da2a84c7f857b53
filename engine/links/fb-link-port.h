/* All that a driver knows of the plant. Every function is for the link's own thread. Times are those of
 * g_get_monotonic_time().
 *
 * A driver has no code for staleness, for opening again, for edits or for replays: it is stopped for the last
 * two, and run again. */
#pragma once

#include "engine/links/fb-link-spec.h"
#include "engine/runtime/fb-reading.h"

#include <gio/gio.h>

/* ---- Waiting ---- */

/* Cheap enough for a loop that spins. */
gboolean fb_link_port_is_stopped (FbLinkPort *self);

/* It is cancelled when the link is stopped. */
GCancellable *fb_link_port_get_cancellable (FbLinkPort *self);

typedef enum
{
  FB_LINK_WAKE_NONE = 0,
  FB_LINK_WAKE_SET = 1 << 0,     /* there is a newer set than the last that was read */
  FB_LINK_WAKE_CONTROL = 1 << 1, /* there is a control to take */
} FbLinkWake;

/* Sleeps until the link is stopped, one of @fds is ready, one of @wake holds, or @deadline_us, which is -1
 * for never. It may wake early. Returns FALSE if the link is stopped. */
gboolean fb_link_port_wait (FbLinkPort *self, GPollFD *fds, guint n_fds, FbLinkWake wake, gint64 deadline_us);

/* ---- Values ---- */

/* The plant at one moment. A new one comes with each frame, and with each change between frames. */
typedef struct
{
  guint64 serial;      /* it rises */
  gint64 time_us;      /* of the simulation */
  FbReading *readings; /* one for each entry, inward ones too */
  guint64 n_frames;    /* it rises only with a frame */
} FbLinkSet;

/* The latest. There always is one. It is good until the next call, and takes no lock. */
const FbLinkSet *fb_link_port_read (FbLinkPort *self);

typedef struct
{
  guint entry; /* an index of the spec's entries */
  double value;
} FbLinkWrite;

/* Hands in a set, which is written whole between two frames. It does not wait. If fb_link_entry_accepts()
 * refuses any of them, it takes none and returns FALSE. It does not count as hearing a peer. */
gboolean fb_link_port_write (FbLinkPort *self, const FbLinkWrite *writes, guint n_writes);

/* Waits, for a second at most, until fb_link_port_read() shows all that was handed in. Returns whether it
 * does.
 */
gboolean fb_link_port_settle (FbLinkPort *self);

/* ---- Peers ---- */

/* A peer that is not heard for the link's `timeout` is silent. Call it for every sign of life. */
void fb_link_port_hear (FbLinkPort *self, guint peer);

/* It is known to be gone. */
void fb_link_port_lose (FbLinkPort *self, guint peer);

/* ---- Run controls ---- */

typedef enum
{
  FB_CONTROL_INITIALISE = 1,
  FB_CONTROL_LOAD, /* load parameters */
  FB_CONTROL_START,
  FB_CONTROL_PAUSE,
  FB_CONTROL_RESUME,
  FB_CONTROL_STOP,
  FB_CONTROL_FIRST_OWN, /* from here to 255, they are the user's own */
} FbLinkControlCode;

#define FB_MAX_CONTROL_PARAMETERS 16
#define FB_ALL_PEERS G_MAXUINT

typedef struct
{
  guint8 code;
  guint peer; /* or FB_ALL_PEERS */
  guint n_parameters;
  double parameters[FB_MAX_CONTROL_PARAMETERS];
} FbLinkControl;

/* For a kind that `sends_controls`: the next, in order. Returns FALSE if there is none.
 *
 * - When the driver begins, or the plant is reset or put back: STOP if it had started, INITIALISE and LOAD.
 * - When the plant runs: START the first time, and then RESUME.
 * - When it is frozen: PAUSE.
 *
 * The driver itself sends STOP as it ends, and brings a peer that comes back to where the others are. */
gboolean fb_link_port_take_control (FbLinkPort *self, FbLinkControl *control);

/* For a node. INITIALISE resets the plant; START and RESUME run it; PAUSE and STOP freeze it. The user's own
 * are logged. They keep their order with fb_link_port_write(). It does not wait. */
void fb_link_port_obey (FbLinkPort *self, const FbLinkControl *control);

/* ---- Reporting ---- */

/* It has opened. @place is shown to the user, such as the address that it has in fact bound. */
void fb_link_port_set_open (FbLinkPort *self, const char *place);

/* One message, datagram or slot. */
void fb_link_port_note_traffic (FbLinkPort *self, FbLinkDirection direction, gsize n_bytes);
void fb_link_port_note_latency (FbLinkPort *self, gint64 latency_us);

/* Adds to one of the kind's `counters`. */
void fb_link_port_count (FbLinkPort *self, guint counter, guint64 n);

/* Something went wrong, and the driver goes on. It is shown as the last error, and is not logged. */
void fb_link_port_complain (FbLinkPort *self, const char *format, ...) G_GNUC_PRINTF (2, 3);
