/* The kind "mock", whose peers are the test. Its maps are `map LINK TAG in|out|both SLOT [peer=1|2]`, and two
 * may not share a slot. One such link runs at a time. */
#pragma once

#include "engine/links/fb-link-port.h"

/* [link] Returns FALSE to make the driver fail. */
typedef gboolean (*FbMockFunc) (FbLinkPort *port, gpointer data);

extern const FbLinkKind fb_mock_kind;

/* Has the driver call @func, and waits for that. */
void fb_mock_call (FbMockFunc func, gpointer data);

/* Hears peer 1, hands in the set, and waits until it is written. Returns whether it was taken. */
gboolean fb_mock_write_set (const FbLinkWrite *writes, guint n_writes);
gboolean fb_mock_write (guint entry, double value);

FbReading fb_mock_read (guint entry);
void fb_mock_hear (guint peer);
void fb_mock_lose (guint peer);
void fb_mock_obey (guint8 code);

/* The codes of the controls that wait, with spaces between. Good until the test ends. */
const char *fb_mock_take_controls (void);

/* While it refuses, the driver fails to open. */
void fb_mock_set_refusing (gboolean refuses);

/* How often the driver has been run, and whether it is open now. */
int fb_mock_count_runs (void);
gboolean fb_mock_is_open (void);
