#include "canvas/fb-drag.h"

typedef char FbTagDrag;
typedef char FbBlockDrag;

static char *
copy_text (const char *text)
{
  return g_strdup (text);
}

static void
free_text (char *text)
{
  g_free (text);
}

G_DEFINE_BOXED_TYPE (FbTagDrag, fb_tag_drag, copy_text, free_text)
G_DEFINE_BOXED_TYPE (FbBlockDrag, fb_block_drag, copy_text, free_text)

typedef struct
{
  GType type;
  char *(*dup_text) (GtkWidget *widget);
  char *text; /* of the last drag */
} Source;

static void
source_free (gpointer data)
{
  Source *source = data;

  g_free (source->text);
  g_free (source);
}

static GdkContentProvider *
prepare (GtkDragSource *controller, double x, double y, Source *source)
{
  g_free (source->text);
  source->text = source->dup_text (gtk_event_controller_get_widget (GTK_EVENT_CONTROLLER (controller)));

  return source->text ? gdk_content_provider_new_typed (source->type, source->text) : NULL;
}

static void
show_icon (GtkDragSource *controller, GdkDrag *drag, Source *source)
{
  GtkWidget *label = gtk_label_new (source->text);
  GtkWidget *card = gtk_frame_new (NULL);

  g_object_set (label, "margin-start", 10, "margin-end", 10, "margin-top", 4, "margin-bottom", 4, NULL);
  gtk_frame_set_child (GTK_FRAME (card), label);
  gtk_widget_add_css_class (card, "view");
  gtk_drag_icon_set_child (GTK_DRAG_ICON (gtk_drag_icon_get_for_drag (drag)), card);

  /* Clear of the pointer, so that it does not hide the port that is aimed at. */
  gdk_drag_set_hotspot (drag, -12, -12);
}

void
fb_drag_source_attach (GtkWidget *widget, GType type, char *(*dup_text) (GtkWidget *widget))
{
  GtkDragSource *controller = gtk_drag_source_new ();
  Source *source = g_new (Source, 1);

  *source = (Source){ type, dup_text };
  g_object_set_data_full (G_OBJECT (controller), "fb-source", source, source_free);
  g_signal_connect (controller, "prepare", G_CALLBACK (prepare), source);
  g_signal_connect (controller, "drag-begin", G_CALLBACK (show_icon), source);
  gtk_widget_add_controller (widget, GTK_EVENT_CONTROLLER (controller));
}

void
fb_drop_target_attach (GtkWidget *widget, GCallback motion, GCallback leave, GCallback drop)
{
  GType types[] = { FB_TYPE_BLOCK_DRAG, FB_TYPE_TAG_DRAG };
  GtkDropTarget *target = gtk_drop_target_new (G_TYPE_INVALID, GDK_ACTION_COPY);

  gtk_drop_target_set_gtypes (target, types, G_N_ELEMENTS (types));
  gtk_drop_target_set_preload (target, TRUE);
  g_signal_connect_swapped (target, "motion", motion, widget);
  g_signal_connect_swapped (target, "leave", leave, widget);
  g_signal_connect_swapped (target, "drop", drop, widget);
  gtk_widget_add_controller (widget, GTK_EVENT_CONTROLLER (target));
}

static GtkDropTarget *
find_own_target (GtkWidget *widget, GType type)
{
  g_autoptr (GListModel) controllers = gtk_widget_observe_controllers (widget);

  for (guint i = 0; i < g_list_model_get_n_items (controllers); i++)
    {
      g_autoptr (GObject) controller = g_list_model_get_item (controllers, i);

      if (GTK_IS_DROP_TARGET (controller) &&
          gdk_content_formats_contain_gtype (gtk_drop_target_get_formats (GTK_DROP_TARGET (controller)),
                                             type))
        return GTK_DROP_TARGET (controller);
    }
  return NULL;
}

GtkDropTarget *
fb_drag_find_target (GtkWidget *widget, double x, double y, GType type)
{
  GtkWidget *root = GTK_WIDGET (gtk_widget_get_root (widget));
  GtkDropTarget *target = NULL;

  if (gtk_widget_contains (widget, x, y) || !gtk_widget_translate_coordinates (widget, root, x, y, &x, &y))
    return NULL;
  for (GtkWidget *other = gtk_widget_pick (root, x, y, GTK_PICK_DEFAULT); other && !target;
       other = gtk_widget_get_parent (other))
    target = find_own_target (other, type);
  return target;
}

void
fb_drag_deliver (GtkWidget *widget, double x, double y, GType type, const char *text)
{
  GtkDropTarget *target = fb_drag_find_target (widget, x, y, type);
  g_auto (GValue) value = G_VALUE_INIT;
  gboolean taken;

  if (!target)
    return;
  g_value_set_boxed (g_value_init (&value, type), text);
  gtk_widget_translate_coordinates (widget, gtk_event_controller_get_widget (GTK_EVENT_CONTROLLER (target)),
                                    x, y, &x, &y);
  g_signal_emit_by_name (target, "drop", &value, x, y, &taken);
}
