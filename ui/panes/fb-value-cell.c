#include "ui/panes/fb-value-cell.h"

#include "engine/commands/fb-quote.h"
#include "widgets-lib/fb-format.h"

#include <glib/gi18n-lib.h>

struct _FbValueCell
{
  GtkBox parent_instance;

  GtkWidget *pencil;
  GtkInscription *reading;
  GtkWidget *entry; /* only while editing, since a table has hundreds of cells */

  FbSession *session;
  FbRef variable;
  gboolean touched; /* the entry has been typed in */
  char *sent;       /* the entry's text, while the engine considers it */
};

G_DEFINE_FINAL_TYPE (FbValueCell, fb_value_cell, GTK_TYPE_BOX)

static guint refusal_changed;

static gboolean
describe_writable (FbValueCell *self, FbVariableInfo *info)
{
  return fb_model_describe (fb_session_get_model (self->session), self->variable, info) &&
         info->writer.id == 0;
}

void
fb_value_cell_update (FbValueCell *self)
{
  FbVariableInfo info = { 0 };
  gboolean writable = describe_writable (self, &info);
  FbReading reading = fb_session_read (self->session, self->variable);
  g_autofree char *text = fb_format_reading (reading, info.type, NULL);

  gtk_inscription_set_text (self->reading, text);
  gtk_widget_set_visible (self->pencil, writable && self->entry == NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->reading), self->entry == NULL);
  if (reading.quality & FB_QUALITY_HELD)
    gtk_widget_add_css_class (GTK_WIDGET (self->reading), "held");
  else
    gtk_widget_remove_css_class (GTK_WIDGET (self->reading), "held");
}

static void
set_refusal (FbValueCell *self, const char *reason)
{
  if (reason != NULL)
    gtk_widget_add_css_class (self->entry, "error");
  else if (gtk_widget_has_css_class (self->entry, "error"))
    gtk_widget_remove_css_class (self->entry, "error");
  else
    return;

  g_signal_emit (self, refusal_changed, 0, reason);
}

static void
stop_editing (FbValueCell *self)
{
  GtkWidget *entry = self->entry;

  if (entry == NULL)
    return;

  set_refusal (self, NULL);
  self->entry = NULL;
  g_clear_pointer (&self->sent, g_free);

  /* Hand the focus to the row, so that the arrow keys go on from here. */
  if (gtk_widget_get_focus_child (GTK_WIDGET (self)) == entry)
    for (GtkWidget *above = gtk_widget_get_parent (GTK_WIDGET (self)); above != NULL;
         above = gtk_widget_get_parent (above))
      if (g_str_equal (gtk_widget_get_css_name (above), "row"))
        {
          gtk_root_set_focus (gtk_widget_get_root (above), above);
          break;
        }

  gtk_box_remove (GTK_BOX (self), entry);
  fb_value_cell_update (self);
}

static void
on_submitted (GObject *session, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (FbValueCell) self = user_data;
  g_autoptr (GError) error = NULL;
  gboolean accepted = fb_session_submit_finish (FB_SESSION (session), result, NULL, &error);
  gboolean unchanged =
      self->entry != NULL && g_strcmp0 (self->sent, gtk_editable_get_text (GTK_EDITABLE (self->entry))) == 0;

  if (unchanged && accepted)
    stop_editing (self);
  else if (unchanged)
    set_refusal (self, error->message);
  else if (!accepted)
    gtk_widget_activate_action (GTK_WIDGET (self), "win.toast", "s", error->message);
}

static void
on_activate (FbValueCell *self)
{
  const FbModel *model = fb_session_get_model (self->session);
  const char *typed = gtk_editable_get_text (GTK_EDITABLE (self->entry));
  g_autoptr (GError) error = NULL;
  g_autofree char *word = fb_entry_to_word (typed, &error);
  g_autofree char *tag = fb_model_dup_tag (model, self->variable);
  g_autoptr (GString) command = g_string_new (NULL);
  FbVariableInfo info;

  if (!fb_model_describe (model, self->variable, &info))
    return;
  if (word == NULL)
    {
      set_refusal (self, error->message);
      return;
    }

  g_string_printf (command, "%s %s ", info.flags != 0 ? "write" : "set", tag);
  fb_append_word (command, word);
  g_free (self->sent);
  self->sent = g_strdup (typed);
  fb_session_submit (self->session, command->str, FB_SUBMIT_NONE, on_submitted, g_object_ref (self));
}

static void
on_typed (FbValueCell *self)
{
  self->touched = TRUE;
}

static gboolean
on_escape (GtkWidget *widget, GVariant *arguments, gpointer user_data)
{
  gboolean editing = FB_VALUE_CELL (widget)->entry != NULL;

  stop_editing (FB_VALUE_CELL (widget));

  return editing;
}

static void
close_if_abandoned (gpointer user_data)
{
  g_autoptr (FbValueCell) self = user_data;

  if (!self->touched && gtk_widget_get_focus_child (GTK_WIDGET (self)) == NULL)
    stop_editing (self);
}

/* Leaving the field neither operates the plant nor loses what was typed. The entry cannot go while GTK is
 * still moving the focus out of it. */
static void
on_focus_left (FbValueCell *self)
{
  if (self->entry != NULL)
    g_idle_add_once (close_if_abandoned, g_object_ref (self));
}

gboolean
fb_value_cell_start_editing (FbValueCell *self)
{
  FbReading reading = fb_session_read (self->session, self->variable);
  g_autofree char *text = NULL;
  FbVariableInfo info;
  double value;

  if (!describe_writable (self, &info))
    return FALSE;

  if (self->entry == NULL)
    {
      value = reading.quality & FB_QUALITY_UNKNOWN ? info.value : reading.value;
      text = info.type == FB_BOOL ? g_strdup (value != 0 ? "true" : "false") : fb_format_entry (value);
      self->touched = FALSE;
      self->entry =
          g_object_new (GTK_TYPE_ENTRY, "text", text, "xalign", 1.0, "hexpand", TRUE, "width-chars", 3, NULL);
      gtk_accessible_update_property (GTK_ACCESSIBLE (self->entry), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                      _ ("New Value"), -1);
      g_signal_connect_swapped (self->entry, "activate", G_CALLBACK (on_activate), self);
      g_signal_connect_swapped (self->entry, "changed", G_CALLBACK (on_typed), self);
      gtk_box_append (GTK_BOX (self), self->entry);
      fb_value_cell_update (self);
    }
  gtk_widget_grab_focus (self->entry);

  return TRUE;
}

static void
on_released (FbValueCell *self, int n_press, double x, double y, GtkGesture *gesture)
{
  if (self->entry == NULL && fb_value_cell_start_editing (self))
    gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);
}

void
fb_value_cell_set_variable (FbValueCell *self, FbRef variable)
{
  stop_editing (self);
  self->variable = variable;
  fb_value_cell_update (self);
}

GtkWidget *
fb_value_cell_new (FbSession *session)
{
  FbValueCell *self = g_object_new (FB_TYPE_VALUE_CELL, NULL);

  self->session = g_object_ref (session);

  return GTK_WIDGET (self);
}

static void
fb_value_cell_dispose (GObject *object)
{
  FbValueCell *self = FB_VALUE_CELL (object);

  self->entry = NULL;
  g_clear_pointer (&self->sent, g_free);
  g_clear_object (&self->session);
  gtk_widget_dispose_template (GTK_WIDGET (self), FB_TYPE_VALUE_CELL);
  G_OBJECT_CLASS (fb_value_cell_parent_class)->dispose (object);
}

static void
fb_value_cell_class_init (FbValueCellClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = fb_value_cell_dispose;
  refusal_changed = g_signal_new ("refusal-changed", FB_TYPE_VALUE_CELL, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
  gtk_widget_class_add_binding (widget_class, GDK_KEY_Escape, 0, on_escape, NULL);
  gtk_widget_class_set_template_from_resource (widget_class, "/flyball/panes/fb-value-cell.ui");
  gtk_widget_class_bind_template_child (widget_class, FbValueCell, pencil);
  gtk_widget_class_bind_template_child (widget_class, FbValueCell, reading);
  gtk_widget_class_bind_template_callback (widget_class, on_released);
  gtk_widget_class_bind_template_callback (widget_class, on_focus_left);
}

static void
fb_value_cell_init (FbValueCell *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
