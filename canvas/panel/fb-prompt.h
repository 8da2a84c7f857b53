/* A popover that asks one question, with or without a field. It stays until it is dismissed or cancelled.
 *
 * Signals:
 *   answered (const char *typed): once, and not again until it asks anew or refuses */
#pragma once

#include <gtk/gtk.h>

#define FB_TYPE_PROMPT (fb_prompt_get_type ())
G_DECLARE_FINAL_TYPE (FbPrompt, fb_prompt, FB, PROMPT, GtkPopover)

FbPrompt *fb_prompt_new (const char *title);

/* Asks for text, which is at first @text, and has @unit after it. @unit may be NULL. */
void fb_prompt_ask (FbPrompt *self, const char *hint, const char *text, const char *unit, const char *verb);

/* Asks only for a yes, with the focus on Cancel. The answer is the text that was typed before, if any. */
void fb_prompt_confirm (FbPrompt *self, const char *question, const char *verb);

/* Shows @reason, and the field again if there was one. */
void fb_prompt_refuse (FbPrompt *self, const char *reason);

/* Whether what is asked now is only a yes. */
gboolean fb_prompt_is_confirming (FbPrompt *self);
