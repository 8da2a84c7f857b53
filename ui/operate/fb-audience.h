/* Who a widget is for. A trainee sees no sign of the instructor's work but its effects. */
#pragma once

#include "engine/store/fb-event.h"

#include <gtk/gtk.h>

typedef enum
{
  FB_FOR_TRAINEE,
  FB_FOR_INSTRUCTOR, /* or the engineer */
} FbAudience;

/* It holds for all that is inside @widget. With none set, a widget is for the instructor. */
void fb_set_audience (GtkWidget *widget, FbAudience audience);
FbAudience fb_get_audience (GtkWidget *widget);

/* The kinds of event that @audience may see, as a sum of 1 << FbEventKind. */
guint fb_audience_get_event_kinds (FbAudience audience);
