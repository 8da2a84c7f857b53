/* Malfunctions for a crew's plant, or with FB_CLASS_ALL for every one. The dialogs are those of one plant. */
#pragma once

#include "ui/class/fb-class-watch.h"

/* It leaves the triggers, since a lesson would not come to its point without them. */
#define FB_CLEAR_FAULTS "clear\nrelease"

/* The catalogue, for class.inject, and an item for class.fail. Returns: (transfer full). */
GMenu *fb_class_faults_create_menu (FbClassWatch *watch, guint plant);

/* Appends to @box a button with that menu. */
GtkWidget *fb_add_faults_button (GtkWidget *box, FbClassWatch *watch, guint plant);

/* Asks how and when to give @name, a malfunction or a tag, and gives it. */
gboolean fb_class_faults_give (GtkWindow *parent, FbClassWatch *watch, guint plant, const char *name,
                               GError **error);

/* The same, after asking for the name. */
void fb_class_faults_choose (GtkWindow *parent, FbClassWatch *watch, guint plant);
