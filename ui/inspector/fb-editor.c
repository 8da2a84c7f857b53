#include "ui/inspector/fb-editor.h"

#include "ui/inspector/fb-code-view.h"
#include "ui/inspector/fb-compound.h"

#define MOST_CHOICES_WITHOUT_SEARCH 12

/* The text of a compound control that has none yet. No value is like it. */
#define INCOMPLETE "\n"

static void
on_bind_choice (GtkListItemFactory *factory, GtkListItem *item)
{
  gtk_list_item_set_child (item, g_object_new (GTK_TYPE_LABEL, "label",
                                               gtk_string_object_get_string (gtk_list_item_get_item (item)),
                                               "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_END, NULL));
}

static GtkWidget *
choice_new (const char *const *choices)
{
  GtkWidget *editor =
      gtk_drop_down_new (G_LIST_MODEL (gtk_string_list_new (choices)),
                         gtk_property_expression_new (GTK_TYPE_STRING_OBJECT, NULL, "string"));
  g_autoptr (GtkListItemFactory) shown = gtk_signal_list_item_factory_new ();
  g_autoptr (GtkListItemFactory) listed = g_object_ref (gtk_drop_down_get_factory (GTK_DROP_DOWN (editor)));

  /* A long name must not widen the inspector. */
  g_signal_connect (shown, "bind", G_CALLBACK (on_bind_choice), NULL);
  gtk_drop_down_set_factory (GTK_DROP_DOWN (editor), shown);
  gtk_drop_down_set_list_factory (GTK_DROP_DOWN (editor), listed);
  gtk_drop_down_set_enable_search (GTK_DROP_DOWN (editor),
                                   g_strv_length ((char **) choices) > MOST_CHOICES_WITHOUT_SEARCH);
  return editor;
}

static void
on_pressed (GtkWidget *button, GtkWidget *editor)
{
  g_object_set_data (G_OBJECT (editor), "pressed", (gpointer) gtk_widget_get_name (button));
}

static GtkWidget *
buttons_new (const char *const *choices, const char *const *labels, GCallback changed, GObject *user_data)
{
  GtkWidget *editor = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0);

  gtk_widget_add_css_class (editor, "linked");
  for (int i = 0; choices[i]; i++)
    {
      GtkWidget *button =
          g_object_new (GTK_TYPE_BUTTON, "name", choices[i], "label", labels[i], "hexpand", TRUE, NULL);

      g_signal_connect (button, "clicked", G_CALLBACK (on_pressed), editor);
      g_signal_connect_object (button, "clicked", changed, user_data, G_CONNECT_SWAPPED);
      gtk_box_append (GTK_BOX (editor), button);
    }
  return editor;
}

static void
on_preedit_changed (GObject *editor, const char *preedit)
{
  g_object_set_data (editor, "composing", *preedit ? editor : NULL);
}

static GtkWidget *
watch_text_view (GtkWidget *editor, GCallback changed, GObject *user_data)
{
  g_signal_connect_swapped (editor, "preedit-changed", G_CALLBACK (on_preedit_changed), editor);
  g_signal_connect_object (gtk_text_view_get_buffer (GTK_TEXT_VIEW (editor)), "changed", changed, user_data,
                           G_CONNECT_SWAPPED);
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
fb_editor_new (FbEditorKind kind, const char *const *choices, const char *const *labels, GCallback changed,
               GObject *user_data)
{
  GtkWidget *editor;

  switch (kind)
    {
    case FB_EDITOR_LINE:
      editor = g_object_new (GTK_TYPE_ENTRY, "width-chars", 4, "max-width-chars", 4, "truncate-multiline",
                             TRUE, NULL);
      g_signal_connect_swapped (gtk_editable_get_delegate (GTK_EDITABLE (editor)), "preedit-changed",
                                G_CALLBACK (on_preedit_changed), editor);
      g_signal_connect_object (editor, "changed", changed, user_data, G_CONNECT_SWAPPED);
      return editor;

    case FB_EDITOR_PARAGRAPH:
    case FB_EDITOR_LINES:
      editor = g_object_new (GTK_TYPE_TEXT_VIEW, "wrap-mode", GTK_WRAP_WORD_CHAR, "accepts-tab", FALSE,
                             "left-margin", 7, "right-margin", 7, "top-margin", 4, "bottom-margin", 4,
                             "vadjustment", gtk_adjustment_new (0, 0, 0, 0, 0, 0), NULL);
      g_signal_connect_object (gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (editor)), "changed",
                               G_CALLBACK (on_text_height_changed), editor, G_CONNECT_SWAPPED);
      return watch_text_view (editor, changed, user_data);

    case FB_EDITOR_CODE:
      return watch_text_view (g_object_new (FB_TYPE_CODE_VIEW, NULL), changed, user_data);

    case FB_EDITOR_BUTTONS:
      return buttons_new (choices, labels, changed, user_data);

    case FB_EDITOR_SWITCH:
      editor = g_object_new (GTK_TYPE_SWITCH, "halign", GTK_ALIGN_START, "valign", GTK_ALIGN_CENTER, NULL);
      g_signal_connect_object (editor, "notify::active", changed, user_data, G_CONNECT_SWAPPED);
      return editor;

    case FB_EDITOR_CHOICE:
      editor = choice_new (labels ? labels : choices);
      g_object_set_data_full (G_OBJECT (editor), "choices", g_strdupv ((char **) choices),
                              (GDestroyNotify) g_strfreev);
      g_signal_connect_object (editor, "notify::selected", changed, user_data, G_CONNECT_SWAPPED);
      return editor;

    case FB_EDITOR_READOUT:
    default:
      editor = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
      gtk_widget_add_css_class (editor, "numeric");
      return editor;
    }
}

gboolean
fb_editor_is_composing (GtkWidget *editor)
{
  return g_object_get_data (G_OBJECT (editor), "composing") != NULL;
}

void
fb_editor_mark (GtkWidget *editor, int start, int end)
{
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();

  if (start >= 0)
    {
      PangoAttribute *underline = pango_attr_underline_new (PANGO_UNDERLINE_ERROR);

      underline->start_index = (guint) start;
      underline->end_index = (guint) end;
      pango_attr_list_insert (attributes, underline);
    }
  if (FB_IS_CODE_VIEW (editor))
    fb_code_view_mark (FB_CODE_VIEW (editor), start, end);
  else if (GTK_IS_ENTRY (editor))
    gtk_entry_set_attributes (GTK_ENTRY (editor), attributes);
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
      char **choices = g_object_get_data (G_OBJECT (editor), "choices");
      guint selected = gtk_drop_down_get_selected (GTK_DROP_DOWN (editor));

      return g_strdup (selected != GTK_INVALID_LIST_POSITION ? choices[selected] : "");
    }
  if (FB_IS_COMPOUND (editor))
    return (text = fb_compound_dup_text (FB_COMPOUND (editor), NULL)) ? text : g_strdup (INCOMPLETE);
  if (GTK_IS_BOX (editor))
    return g_strconcat ("", g_object_get_data (G_OBJECT (editor), "pressed"), NULL);
  g_object_get (gtk_text_view_get_buffer (GTK_TEXT_VIEW (editor)), "text", &text, NULL);
  return text;
}

static void
choose (GtkDropDown *editor, const char *text)
{
  char **choices = g_object_get_data (G_OBJECT (editor), "choices");

  for (guint i = 0; choices[i]; i++)
    if (g_ascii_strcasecmp (choices[i], text) == 0)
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
  else if (FB_IS_COMPOUND (editor))
    fb_compound_set_text (FB_COMPOUND (editor), text);
  else if (GTK_IS_BOX (editor))
    g_object_set_data (G_OBJECT (editor), "pressed", NULL);
  else
    gtk_text_buffer_set_text (gtk_text_view_get_buffer (GTK_TEXT_VIEW (editor)), text, -1);
}
