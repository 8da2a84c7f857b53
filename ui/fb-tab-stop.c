#include "ui/fb-tab-stop.h"

struct _FbTabStop
{
  AdwBin parent_instance;
};

G_DEFINE_FINAL_TYPE (FbTabStop, fb_tab_stop, ADW_TYPE_BIN)

static gboolean
fb_tab_stop_focus (GtkWidget *widget, GtkDirectionType direction)
{
  if (gtk_widget_get_focus_child (widget) &&
      (direction == GTK_DIR_TAB_FORWARD || direction == GTK_DIR_TAB_BACKWARD))
    return FALSE;
  return GTK_WIDGET_CLASS (fb_tab_stop_parent_class)->focus (widget, direction);
}

static void
fb_tab_stop_class_init (FbTabStopClass *klass)
{
  GTK_WIDGET_CLASS (klass)->focus = fb_tab_stop_focus;
}

static void
fb_tab_stop_init (FbTabStop *self)
{
}
