/* A table's filter: words, and a menu of choices.
 *
 * Signals:
 *   changed ()
 *   fill-menu ()  the menu is about to open; answer with fb_filter_bar_offer()
 */
#pragma once

#include <gtk/gtk.h>

typedef enum
{
  FB_CHOICE_SYSTEM,
  FB_CHOICE_FLAG,
  FB_CHOICE_KIND, /* a type, an algorithm or a kind of problem */
  FB_N_CHOICES
} FbChoice;

#define FB_TYPE_FILTER_BAR (fb_filter_bar_get_type ())
G_DECLARE_FINAL_TYPE (FbFilterBar, fb_filter_bar, FB, FILTER_BAR, GtkBox)

FbFilterBar *fb_filter_bar_new (const char *label);

const char *fb_filter_bar_get_text (FbFilterBar *self);

/* NULL for any. */
const char *fb_filter_bar_get_choice (FbFilterBar *self, FbChoice choice);

/* Makes this the whole filter. With a @value of NULL, there is none. */
void fb_filter_bar_reset (FbFilterBar *self, FbChoice choice, const char *value);

void fb_filter_bar_offer (FbFilterBar *self, FbChoice choice, const char *title, const char *const *values);

/* A line for the top of the table, which is seen while a choice hides rows. Returns: (transfer none). */
GtkWidget *fb_filter_bar_get_notice (FbFilterBar *self);
void fb_filter_bar_show_count (FbFilterBar *self, guint n_shown, guint n_all);
