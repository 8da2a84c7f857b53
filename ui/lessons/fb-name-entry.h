/* An entry for the name of something in the model, with a button that lists and searches what would suit. */
#pragma once

#include "engine/session/fb-session.h"

#include <gtk/gtk.h>

typedef enum
{
  FB_NAMES_TAGS = 1 << 0,
  FB_NAMES_CONTROLS = 1 << 1, /* the variables with a station flag */
  FB_NAMES_ALARMS = 1 << 2,
  FB_NAMES_MALFUNCTIONS = 1 << 3,
  FB_NAMES_COEFFICIENTS = 1 << 4, /* the reals with no writer */
} FbNames;

/* Appends the entry and its button to @box, and returns the entry. Picking a name changes its text, and moves
 * the focus on to the next entry of @box. Unless that is still empty, this one is then activated. */
GtkWidget *fb_add_name_entry (GtkWidget *box, FbSession *session, FbNames names);

void fb_name_entry_offer (GtkWidget *entry, FbNames names);

/* Shows or hides it with its button. */
void fb_name_entry_set_visible (GtkWidget *entry, gboolean visible);

/* Describes the variable that it names. Returns FALSE if there is none. */
gboolean fb_name_entry_describe (GtkWidget *entry, FbVariableInfo *info);
