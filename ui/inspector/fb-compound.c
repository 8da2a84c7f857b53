#include "ui/inspector/fb-compound.h"

#include "engine/sdk/fb-words.h"
#include "ui/inspector/fb-editor.h"
#include "widgets-lib/fb-format.h"

typedef struct
{
  gboolean is_being_set;
} FbCompoundPrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (FbCompound, fb_compound, GTK_TYPE_BOX)

static guint changed_signal, activate_signal;

static gboolean
is_being_set (FbCompound *self)
{
  return ((FbCompoundPrivate *) fb_compound_get_instance_private (self))->is_being_set;
}

static void
arrange (FbCompound *self)
{
  if (FB_COMPOUND_GET_CLASS (self)->arrange)
    FB_COMPOUND_GET_CLASS (self)->arrange (self);
}

static void
on_typed (FbCompound *self)
{
  if (is_being_set (self))
    return;
  arrange (self);
  g_signal_emit (self, changed_signal, 0);
}

static void
on_entered (FbCompound *self)
{
  g_signal_emit (self, activate_signal, 0);
}

static void
on_chosen (FbCompound *self)
{
  g_autofree char *text = NULL;

  if (is_being_set (self))
    return;
  on_typed (self);
  text = fb_compound_dup_text (self, NULL);
  if (text && *text)
    on_entered (self);
}

static gboolean
fb_compound_grab_focus (GtkWidget *widget)
{
  return gtk_widget_child_focus (widget, GTK_DIR_TAB_FORWARD);
}

static void
fb_compound_class_init (FbCompoundClass *klass)
{
  GTK_WIDGET_CLASS (klass)->grab_focus = fb_compound_grab_focus;
  changed_signal =
      g_signal_new ("changed", FB_TYPE_COMPOUND, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  activate_signal =
      g_signal_new ("activate", FB_TYPE_COMPOUND, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
fb_compound_init (FbCompound *self)
{
  gtk_box_set_spacing (GTK_BOX (self), 6);
}

char *
fb_compound_dup_text (FbCompound *self, GError **error)
{
  return FB_COMPOUND_GET_CLASS (self)->dup_text (self, error);
}

void
fb_compound_set_text (FbCompound *self, const char *text)
{
  FbCompoundPrivate *priv = fb_compound_get_instance_private (self);
  g_autofree char *shown = fb_compound_dup_text (self, NULL);

  priv->is_being_set = TRUE;
  if (g_strcmp0 (shown, text) != 0)
    FB_COMPOUND_GET_CLASS (self)->set_text (self, text);
  arrange (self);
  priv->is_being_set = FALSE;
}

GtkWidget *
fb_compound_add (FbCompound *self, GtkWidget *box, GtkWidget *control, const char *name, const char *label)
{
  gtk_widget_set_name (control, name);
  gtk_accessible_update_property (GTK_ACCESSIBLE (control), GTK_ACCESSIBLE_PROPERTY_LABEL, label, -1);
  if (box)
    gtk_box_append (GTK_BOX (box), control);

  if (GTK_IS_ENTRY (control))
    {
      g_signal_connect_object (control, "changed", G_CALLBACK (on_typed), self, G_CONNECT_SWAPPED);
      g_signal_connect_object (control, "activate", G_CALLBACK (on_entered), self, G_CONNECT_SWAPPED);
    }
  else
    g_signal_connect_object (control, GTK_IS_DROP_DOWN (control) ? "notify::selected" : "toggled",
                             G_CALLBACK (on_chosen), self, G_CONNECT_SWAPPED);
  return control;
}

GtkWidget *
fb_compound_add_entry (FbCompound *self, GtkWidget *box, const char *name, const char *label, int chars)
{
  return fb_compound_add (self, box,
                          g_object_new (GTK_TYPE_ENTRY, "width-chars", chars, "max-width-chars", chars,
                                        "truncate-multiline", TRUE, NULL),
                          name, label);
}

char *
fb_compound_dup_word (GtkWidget *entry, GError **error)
{
  g_autofree char *typed = g_strstrip (fb_editor_dup_text (entry));

  return *typed ? fb_entry_to_word (typed, error) : g_strdup ("");
}

void
fb_compound_show_word (GtkWidget *entry, const char *word)
{
  char *rest;
  double number = g_ascii_strtod (word ? word : "", &rest);
  g_autofree char *digits = word && rest != word ? fb_format_entry (number) : NULL;
  g_autofree char *shown = g_strconcat (digits ? digits : "", rest, NULL);

  fb_editor_set_text (entry, digits && !fb_is_name (word) ? shown : word ? word : "");
}
