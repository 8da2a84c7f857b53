/* A live value that an operator can type over. What is being typed is never overwritten, and a refused entry
 * stays. Escape, or leaving it, brings the live value back.
 *
 * Signals:
 *   entered (double value)         Enter, with a number; answer with one of the last two functions
 *   refused (const char *reason)   NULL once the refusal is over
 */
#pragma once

#include "engine/session/fb-session.h"

#include <gtk/gtk.h>

#define FB_TYPE_VALUE_ENTRY (fb_value_entry_get_type ())
G_DECLARE_FINAL_TYPE (FbValueEntry, fb_value_entry, FB, VALUE_ENTRY, GtkEntry)

FbValueEntry *fb_value_entry_new (const char *name, const char *label);
void fb_value_entry_show (FbValueEntry *self, const char *live);

/* Refuses @value if it is outside the limits, which may be infinite or NAN. @unit may be NULL. */
gboolean fb_value_entry_check (FbValueEntry *self, double value, double low, double high, const char *unit);

void fb_value_entry_refuse (FbValueEntry *self, const char *reason);

/* Sends @command, and then shows the live value again, or the engine's refusal. */
void fb_value_entry_submit (FbValueEntry *self, FbSession *session, const char *command);
