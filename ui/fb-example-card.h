/* A button with an example's diagram, title and description. It activates win.open-example. */
#pragma once

#include <gtk/gtk.h>

#define FB_TYPE_EXAMPLE_CARD (fb_example_card_get_type ())
G_DECLARE_FINAL_TYPE (FbExampleCard, fb_example_card, FB, EXAMPLE_CARD, GtkButton)

/* @name is an example's file name, without the suffix. */
GtkWidget *fb_example_card_new (const char *name);

/* Both: (transfer full). */
GFile *fb_example_dup_script (const char *name);
char *fb_example_dup_title (const char *name);
