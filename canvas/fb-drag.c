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
