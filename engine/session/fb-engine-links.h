/* An engine's links. Only a worker's engine may have any that are started. */
#pragma once

#include "engine/session/fb-engine.h"

/* @bell is posted, from any thread, when they should be tended. */
void fb_engine_allow_links (FbEngine *self, sem_t *bell);

/* Stops them all, for good. */
void fb_engine_close_links (FbEngine *self);

/* Returns when it is next due, on the monotonic clock, or FB_NEVER. */
gint64 fb_engine_tend_links (FbEngine *self, gboolean is_advancing);

typedef enum
{
  FB_LINK_NEWS_NONE,
  FB_LINK_NEWS_VALUES, /* or states, which stations should be told */
  FB_LINK_NEWS_RUN,    /* a peer has run, frozen or reset the plant too */
} FbLinkNews;

/* What they have changed since the last call. */
FbLinkNews fb_engine_take_link_news (FbEngine *self);

/* As fb_runtime_read(), and marks the values that come from a silent peer as stale. */
gint64 fb_engine_read (FbEngine *self, const GArray *variables, FbReading *readings);

/* ---- For the rest of the engine ---- */

/* Refuses an edit that leaves a link unfit to start. */
gboolean fb_engine_check_links (FbEngine *self, const FbEdit *edit, const FbCommand *commands,
                                guint n_commands, int *line, GError **error);

/* Once an edit is live. */
void fb_engine_note_links (FbEngine *self, const FbEdit *edit);

void fb_engine_add_link_problems (FbEngine *self, GArray *problems);

GVariant *fb_engine_answer_links (FbEngine *self, GVariant *request, GError **error);
GVariant *fb_engine_answer_start_links (FbEngine *self, GVariant *request, GError **error);
GVariant *fb_engine_answer_stop_links (FbEngine *self, GVariant *request, GError **error);
GVariant *fb_engine_answer_link_control (FbEngine *self, GVariant *request, GError **error);
