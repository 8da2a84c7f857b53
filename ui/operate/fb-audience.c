#include "ui/operate/fb-audience.h"

void
fb_set_audience (GtkWidget *widget, FbAudience audience)
{
  g_object_set_data (G_OBJECT (widget), "fb-for-trainee", GINT_TO_POINTER (audience == FB_FOR_TRAINEE));
}

FbAudience
fb_get_audience (GtkWidget *widget)
{
  for (; widget; widget = gtk_widget_get_parent (widget))
    if (g_object_get_data (G_OBJECT (widget), "fb-for-trainee"))
      return FB_FOR_TRAINEE;
  return FB_FOR_INSTRUCTOR;
}

/* An edit can be a malfunction, and a fault can name one. */
guint
fb_audience_get_event_kinds (FbAudience audience)
{
  /* Run control names lessons and initial conditions, and such a name may be the diagnosis. */
  return audience == FB_FOR_TRAINEE ? 1U << FB_EVENT_WRITE | 1U << FB_EVENT_ALARM : G_MAXUINT;
}
