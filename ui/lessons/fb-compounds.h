/* Controls for the fields of lessons and malfunctions. Each is an FbCompound. */
#pragma once

#include "engine/session/fb-session.h"

#include <gtk/gtk.h>

/* One name, which may be left empty. */
GtkWidget *fb_tag_editor_new (FbSession *session);
GtkWidget *fb_alarm_editor_new (FbSession *session);

/* A tag, a comparison and a value; or any expression. It may be left empty. */
GtkWidget *fb_condition_editor_new (FbSession *session);

/* One command: any that an event may give, or only what an operator does. */
GtkWidget *fb_command_editor_new (FbSession *session);
GtkWidget *fb_operation_editor_new (FbSession *session);

/* Puts it into words, if it is simple enough. Returns: (transfer full). */
char *fb_condition_describe (const char *condition);

/* For each of fb_fail_names, and then NULL. */
void fb_list_fail_labels (const char *labels[7]);
