/* Small things that the operator's views share. */
#pragma once

#include "engine/session/fb-session.h"
#include "widgets-lib/instruments/fb-face.h"

#include <adwaita.h>

/* Each of these appends what it makes to @box, which may be NULL. @style is CSS classes between spaces, or
 * NULL. A label starts at the left, and is cut if it does not fit. */
GtkWidget *fb_add_box (GtkWidget *box, GtkOrientation orientation, int spacing, const char *style);
GtkWidget *fb_add_label (GtkWidget *box, const char *text, const char *style);
GtkWidget *fb_add_wrapping_label (GtkWidget *box, const char *style);

/* With an @icon, @label is its tooltip and its accessible name. @action may be NULL. */
GtkWidget *fb_add_button (GtkWidget *box, const char *name, const char *label, const char *icon,
                          const char *action);

void fb_name_control (gpointer widget, const char *label);
void fb_set_style (gpointer widget, const char *css_class, gboolean wanted);

/* These cost no layout if the text is the same. The second hides the label while @text is NULL. */
void fb_show_text (GtkWidget *label, const char *text);
void fb_show_remark (GtkWidget *label, const char *text);

void fb_empty_box (GtkWidget *box);

/* The look of a mimic, for a widget that is being drawn. If it @blinks, it is drawn again for the other half
 * of the blink, in time with all others. */
FbPanelLook fb_get_look (GtkWidget *widget, gboolean blinks);

/* A drawing area that follows the light and dark styles. */
GtkWidget *fb_drawing_new (int width, int height, GtkDrawingAreaDrawFunc draw, gpointer user_data);

/* The sign of an alarm, as instruments draw it. It is blank for a normal one. */
GtkWidget *fb_add_marker (GtkWidget *box, int size);
void fb_marker_show (GtkWidget *marker, FbLiveAlarm alarm);

/* Sends @command, and gives a refusal to the win.toast of @widget. */
void fb_submit_from (gpointer widget, FbSession *session, const char *command);
