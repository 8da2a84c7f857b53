/* A real plant, with its control and frame threads, whose links a test can start. Each wait fails the test
 * after two minutes. For commands and the like, see tests/sessions/fb-served.h. */
#pragma once

#include "engine/session/fb-ask-links.h"
#include "tests/sessions/fb-served.h"

#define FB_EVENTUALLY(condition)                                                                             \
  for (gint64 end_us = g_get_monotonic_time () + 2 * G_TIME_SPAN_MINUTE; !(condition); g_usleep (1000))      \
  g_assert_cmpint (g_get_monotonic_time (), <, end_us)

/* A session that closes its project when it goes out of scope. */
typedef FbSession FbLinkRig;

/* A new project in the scratch folder, frozen, with no link started. */
FbLinkRig *fb_link_rig_new (const char *format, ...) G_GNUC_PRINTF (1, 2);
void fb_link_rig_free (FbLinkRig *self);

/* With no @link, all. */
void fb_link_rig_start (FbLinkRig *self, const char *link);
void fb_link_rig_stop (FbLinkRig *self, const char *link);

/* Returns: (transfer full). */
FbLinkStatus *fb_link_rig_get_status (FbLinkRig *self, const char *link);
guint64 fb_link_rig_get_count (FbLinkRig *self, const char *link, guint counter);
void fb_link_rig_wait_phase (FbLinkRig *self, const char *link, FbLinkPhase phase);

/* Waits until it is open, and returns the number after the last colon of its place. */
guint16 fb_link_rig_wait_port (FbLinkRig *self, const char *link);

/* These ask the engine. */
FbReading fb_link_rig_read (FbLinkRig *self, const char *tag);
double fb_link_rig_get (FbLinkRig *self, const char *tag);
gboolean fb_link_rig_is_stale (FbLinkRig *self, const char *tag);

/* The events of @kind so far that have @text in them. */
guint fb_link_rig_count_events (FbLinkRig *self, FbEventKind kind, const char *text);

/* Fails the test unless @text is refused with a message that has @word in it. */
void fb_link_rig_assert_refused (FbLinkRig *self, const char *text, const char *word);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FbLinkRig, fb_link_rig_free)
