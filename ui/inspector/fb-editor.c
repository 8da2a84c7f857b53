#include "ui/inspector/fb-editor.h"

#define MOST_CHOICES_WITHOUT_SEARCH 12

static GtkWidget *
choice_new (const char *const *choices)
{
  GtkWidget *editor =
      gtk_drop_down_new (G_LIST_MODEL (gtk_string_list_new (choices)),
                         gtk_property_expression_new (GTK_TYPE_STRING_OBJECT, NULL, "string"));

  gtk_drop_down_set_enable_search (GTK_DROP_DOWN (editor),
                                   g_strv_length ((char **) choices) > MOST_CHOICES_WITHOUT_SEARCH);
  return editor;
}

static gboolean
ask_for_height (GtkWidget *editor, GdkFrameClock *clock, gpointer unused)
{
  gtk_widget_queue_resize (editor);
  return G_SOURCE_REMOVE;
}

/* A text view learns how its lines wrap only while it is given its size, too late to ask for more. */
static void
on_text_height_changed (GtkWidget *editor)
{
  gtk_widget_add_tick_callback (editor, ask_for_height, NULL, NULL);
}

GtkWidget *
fb_editor_new (FbEditorKind kind, const char *const *choices, GCallback changed, GObject *user_data)
{
  GtkWidget *editor;

  switch (kind)
    {
    case FB_EDITOR_LINE:
      editor = g_object_new (GTK_TYPE_ENTRY, "width-chars", 4, "max-width-chars", 4, "truncate-multiline",
                             TRUE, NULL);
      g_signal_connect_object (editor, "changed", changed, user_data, G_CONNECT_SWAPPED);
      return editor;

    case FB_EDITOR_PARAGRAPH:
    case FB_EDITOR_LINES:
      editor = g_object_new (GTK_TYPE_TEXT_VIEW, "wrap-mode", GTK_WRAP_WORD_CHAR, "accepts-tab", FALSE,
                             "left-margin", 7, "right-margin", 7, "top-margin", 4, "bottom-margin", 4,
                             "vadjustment", gtk_adjustment_new (0, 0, 0, 0, 0, 0), NULL);
      g_signal_connect_object (gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (editor)), "changed",
                               G_CALLBACK (on_text_height_changed), editor, G_CONNECT_SWAPPED);
      g_signal_connect_object (gtk_text_view_get_buffer (GTK_TEXT_VIEW (editor)), "changed", changed,
                               user_data, G_CONNECT_SWAPPED);
      return editor;

    case FB_EDITOR_SWITCH:
      editor = g_object_new (GTK_TYPE_SWITCH, "halign", GTK_ALIGN_START, "valign", GTK_ALIGN_CENTER, NULL);
      g_signal_connect_object (editor, "notify::active", changed, user_data, G_CONNECT_SWAPPED);
      return editor;

    case FB_EDITOR_CHOICE:
      editor = choice_new (choices);
      g_signal_connect_object (editor, "notify::selected", changed, user_data, G_CONNECT_SWAPPED);
      return editor;

    case FB_EDITOR_READOUT:
    default:
      editor = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
      gtk_widget_add_css_class (editor, "numeric");
      return editor;
    }
}

char *
fb_editor_dup_text (GtkWidget *editor)
{
  char *text;

  if (GTK_IS_ENTRY (editor))
    return g_strdup (gtk_editable_get_text (GTK_EDITABLE (editor)));
  if (GTK_IS_SWITCH (editor))
    return g_strdup (gtk_switch_get_active (GTK_SWITCH (editor)) ? "true" : "false");
  if (GTK_IS_LABEL (editor))
    return g_strdup (gtk_label_get_text (GTK_LABEL (editor)));
  if (GTK_IS_DROP_DOWN (editor))
    {
      GtkStringObject *choice = gtk_drop_down_get_selected_item (GTK_DROP_DOWN (editor));

      return g_strdup (choice ? gtk_string_object_get_string (choice) : "");
    }
  g_object_get (gtk_text_view_get_buffer (GTK_TEXT_VIEW (editor)), "text", &text, NULL);
  return text;
}

static void
choose (GtkDropDown *editor, const char *text)
{
  GListModel *choices = gtk_drop_down_get_model (editor);

  for (guint i = 0; i < g_list_model_get_n_items (choices); i++)
    if (g_str_equal (gtk_string_list_get_string (GTK_STRING_LIST (choices), i), text))
      gtk_drop_down_set_selected (editor, i);
}

void
fb_editor_set_text (GtkWidget *editor, const char *text)
{
  g_autofree char *shown = fb_editor_dup_text (editor);

  if (g_str_equal (shown, text))
    return;

  if (GTK_IS_ENTRY (editor))
    {
      /* Turning the history off empties it, so that Ctrl+Z undoes only what was typed. */
      gtk_editable_set_enable_undo (GTK_EDITABLE (editor), FALSE);
      gtk_editable_set_text (GTK_EDITABLE (editor), text);
      gtk_editable_set_enable_undo (GTK_EDITABLE (editor), TRUE);
      if (gtk_widget_get_focus_child (editor))
        gtk_editable_select_region (GTK_EDITABLE (editor), 0, -1);
    }
  else if (GTK_IS_SWITCH (editor))
    gtk_switch_set_active (GTK_SWITCH (editor), g_str_equal (text, "true"));
  else if (GTK_IS_LABEL (editor))
    gtk_label_set_text (GTK_LABEL (editor), text);
  else if (GTK_IS_DROP_DOWN (editor))
    choose (GTK_DROP_DOWN (editor), text);
  else
    gtk_text_buffer_set_text (gtk_text_view_get_buffer (GTK_TEXT_VIEW (editor)), text, -1);
}
