#include "canvas/diagram/fb-note-editor.h"

#include <glib/gi18n-lib.h>

#define WIDTH 300
#define HEIGHT 72
#define INSET 6

struct _FbNoteEditor
{
  GtkPopover parent_instance;

  GtkWidget *title, *view;
  GtkTextBuffer *buffer;
  gboolean is_over;
};

G_DEFINE_FINAL_TYPE (FbNoteEditor, fb_note_editor, GTK_TYPE_POPOVER)

FbNoteEditor *
fb_note_editor_new (const char *title, const char *text)
{
  FbNoteEditor *self = g_object_new (FB_TYPE_NOTE_EDITOR, NULL);
  GtkTextIter start, end;

  gtk_label_set_text (GTK_LABEL (self->title), title);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->view), GTK_ACCESSIBLE_PROPERTY_LABEL, title, -1);
  gtk_text_buffer_set_text (self->buffer, text, -1);
  gtk_text_buffer_get_bounds (self->buffer, &start, &end);
  gtk_text_buffer_select_range (self->buffer, &end, &start);
  return self;
}

static void
on_closed (FbNoteEditor *self)
{
  g_autofree char *text = NULL;

  if (self->is_over)
    return;
  self->is_over = TRUE;
  g_object_get (self->buffer, "text", &text, NULL);
  if (*g_strstrip (text) != '\0')
    g_signal_emit_by_name (self, "written", text);
}

static gboolean
on_key_pressed (FbNoteEditor *self, guint key, guint code, GdkModifierType state, GtkEventController *keys)
{
  gboolean ends = (key == GDK_KEY_Return || key == GDK_KEY_KP_Enter) && !(state & GDK_SHIFT_MASK);

  if (!ends && key != GDK_KEY_Escape)
    return GDK_EVENT_PROPAGATE;

  /* While an input method is composing, these keys are its own. */
  if (!gtk_text_view_im_context_filter_keypress (GTK_TEXT_VIEW (self->view),
                                                 gtk_event_controller_get_current_event (keys)))
    {
      self->is_over = !ends;
      gtk_popover_popdown (GTK_POPOVER (self));
    }
  return GDK_EVENT_STOP;
}

static void
fb_note_editor_class_init (FbNoteEditorClass *klass)
{
  g_signal_new ("written", FB_TYPE_NOTE_EDITOR, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                G_TYPE_STRING);
}

static void
fb_note_editor_init (FbNoteEditor *self)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, INSET);
  GtkWidget *hint = gtk_label_new (_ ("Enter adds it. Shift+Enter starts a new line."));
  GtkEventController *keys = gtk_event_controller_key_new ();

  self->title = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, NULL);
  self->view =
      g_object_new (GTK_TYPE_TEXT_VIEW, "wrap-mode", GTK_WRAP_WORD_CHAR, "accepts-tab", FALSE, "left-margin",
                    INSET, "right-margin", INSET, "top-margin", INSET, "bottom-margin", INSET, NULL);
  self->buffer = gtk_text_view_get_buffer (GTK_TEXT_VIEW (self->view));
  gtk_widget_add_css_class (self->title, "heading");
  gtk_widget_add_css_class (hint, "dim-label");
  gtk_widget_add_css_class (hint, "caption");
  gtk_widget_set_halign (hint, GTK_ALIGN_START);
  gtk_box_append (GTK_BOX (box), self->title);
  gtk_box_append (GTK_BOX (box),
                  g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", self->view, "has-frame", TRUE, "focusable",
                                FALSE, "width-request", WIDTH, "height-request", HEIGHT, NULL));
  gtk_box_append (GTK_BOX (box), hint);
  gtk_popover_set_child (GTK_POPOVER (self), box);

  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  gtk_widget_add_controller (box, keys);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key_pressed), self);
  g_signal_connect (self, "closed", G_CALLBACK (on_closed), NULL);
}
