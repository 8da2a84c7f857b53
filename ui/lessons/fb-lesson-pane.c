#include "ui/lessons/fb-lesson-pane.h"

#include <adwaita.h>
#include <glib/gi18n-lib.h>

GtkWidget *
fb_lesson_pane_new (FbSession *session)
{
  return g_object_new (ADW_TYPE_STATUS_PAGE, "title", _ ("No Lessons"), NULL);
}

GtkWidget *
fb_trainee_lessons_new (FbSession *session)
{
  return g_object_new (GTK_TYPE_MENU_BUTTON, "label", _ ("Lessons"), "visible", FALSE, NULL);
}

void
fb_lesson_editor_present (GtkWidget *parent, FbSession *session, FbId id)
{
}

void
fb_malfunction_editor_present (GtkWidget *parent, FbSession *session, FbId id)
{
}
