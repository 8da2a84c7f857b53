/* A line of the event log. */
#pragma once

#include "engine/model/fb-item.h"

typedef enum
{
  FB_EVENT_EDIT,
  FB_EVENT_RUN,
  FB_EVENT_WRITE, /* any operation, also on an alarm */
  FB_EVENT_FAULT,
  FB_EVENT_ALARM,
  FB_EVENT_INSTRUCT, /* an override, a malfunction, a trigger or its work: not for a trainee to see */
  FB_EVENT_BOOKMARK,
  FB_EVENT_MARK, /* a lesson's bookkeeping: only in the journal, and not for anyone to see */
} FbEventKind;

#define FB_LAST_EVENT_KIND FB_EVENT_MARK

typedef struct
{
  FbEventKind kind;
  gint64 time_us; /* on the simulation clock */
  gint64 wall_us; /* since 1970, UTC */
  FbId item;      /* what it is about, or 0 */
  char *user;     /* empty for a fault or an alarm */
  char *text;
  gboolean is_onset; /* an alarm came; the journal keeps this, and the log does not */
} FbEvent;

/* Stamps it with the present wall time. */
FbEvent *fb_event_new (FbEventKind kind, gint64 time_us, FbId item, const char *user, const char *text);
FbEvent *fb_event_copy (const FbEvent *self);
void fb_event_free (FbEvent *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FbEvent, fb_event_free)
