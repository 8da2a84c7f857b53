#include "ui/operate/fb-value-entry.h"

#include "engine/commands/fb-read.h"
#include "ui/operate/fb-parts.h"
#include "widgets-lib/fb-format.h"

struct _FbValueEntry
{
  GtkEntry parent_instance;

  char *label, *live;
  gboolean showing, typed;
};

G_DEFINE_FINAL_TYPE (FbValueEntry, fb_value_entry, GTK_TYPE_ENTRY)

/* All of it stays selected, so that the next key replaces it whenever it comes. */
static void
show_live (FbValueEntry *self)
{
  GtkEditable *editable = GTK_EDITABLE (self);

  if (self->typed || !self->live || g_str_equal (gtk_editable_get_text (editable), self->live))
    return;
  self->showing = TRUE;
  gtk_editable_set_text (editable, self->live);
  self->showing = FALSE;
  if (gtk_widget_is_focus (GTK_WIDGET (gtk_editable_get_delegate (editable))))
    gtk_editable_select_region (editable, 0, -1);
}

void
fb_value_entry_show (FbValueEntry *self, const char *live)
{
  g_free (self->live);
  self->live = g_strdup (live);
  show_live (self);
}

void
fb_value_entry_refuse (FbValueEntry *self, const char *reason)
{
  if (!reason && !gtk_widget_has_css_class (GTK_WIDGET (self), "refused"))
    return;
  fb_set_style (self, "refused", reason != NULL);
  fb_set_style (self, "error", reason != NULL);
  g_signal_emit_by_name (self, "refused", reason);
}

static void
give_up (FbValueEntry *self)
{
  self->typed = FALSE;
  fb_value_entry_refuse (self, NULL);
  show_live (self);
}

gboolean
fb_value_entry_check (FbValueEntry *self, double value, double low, double high, const char *unit)
{
  g_autofree char *least = fb_format_entry (low), *most = fb_format_entry (high);
  g_autofree char *limit = g_strjoin (" ", value < low ? least : most, unit, NULL);
  g_autofree char *reason = NULL;

  if (!(value < low || value > high))
    return TRUE;
  reason = g_strdup_printf (value < low ? _ ("%s is too low for %s. Enter at least %s.")
                                        : _ ("%s is too high for %s. Enter at most %s."),
                            gtk_editable_get_text (GTK_EDITABLE (self)), self->label, limit);
  fb_value_entry_refuse (self, reason);
  return FALSE;
}

static void
on_answered (GObject *session, GAsyncResult *result, gpointer data)
{
  g_autoptr (FbValueEntry) self = data;
  g_autoptr (GError) error = NULL;

  fb_session_submit_finish (FB_SESSION (session), result, NULL, &error);
  if (!gtk_widget_get_root (GTK_WIDGET (self)))
    return;
  self->typed |= error != NULL;
  fb_value_entry_refuse (self, error ? error->message : NULL);
  show_live (self);
}

void
fb_value_entry_submit (FbValueEntry *self, FbSession *session, const char *command)
{
  self->typed = FALSE;
  gtk_editable_select_region (GTK_EDITABLE (self), 0, -1);
  fb_session_submit (session, command, FB_SUBMIT_NONE, on_answered, g_object_ref (self));
}

/* Enter alone must not write the rounded value that is shown. */
static void
on_activate (FbValueEntry *self)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *word = fb_entry_to_word (gtk_editable_get_text (GTK_EDITABLE (self)), &error);
  double value = NAN;

  if (!self->typed)
    return;
  if (!word || !fb_read_number (self->label, word, FALSE, &value, NULL) || !isfinite (value))
    fb_value_entry_refuse (self,
                           error ? error->message : _ ("That is not a number. Type one, with no unit."));
  else
    g_signal_emit_by_name (self, "entered", value == 0 ? 0.0 : value);
}

static void
on_changed (FbValueEntry *self)
{
  self->typed |= !self->showing;
}

/* Another window may have the focus for a while, and what was typed waits for it. */
static void
on_left (FbValueEntry *self)
{
  GtkRoot *root = gtk_widget_get_root (GTK_WIDGET (self));

  if (!root || !gtk_window_is_active (GTK_WINDOW (root)))
    return;
  if (!gtk_widget_has_css_class (GTK_WIDGET (self), "refused"))
    give_up (self);
  gtk_editable_select_region (GTK_EDITABLE (self), 0, 0);
}

/* A click would only place the cursor, within a number that may be about to change. */
static void
on_pressed (GtkGesture *click, int n_presses, double x, double y, FbValueEntry *self)
{
  if (self->typed)
    return;
  gtk_widget_grab_focus (GTK_WIDGET (self));
  gtk_editable_select_region (GTK_EDITABLE (self), 0, -1);
  gtk_gesture_set_state (click, GTK_EVENT_SEQUENCE_CLAIMED);
}

static gboolean
on_escape (GtkWidget *widget, GVariant *arguments, gpointer unused)
{
  gboolean typed = FB_VALUE_ENTRY (widget)->typed;

  give_up (FB_VALUE_ENTRY (widget));
  return typed;
}

FbValueEntry *
fb_value_entry_new (const char *name, const char *label)
{
  FbValueEntry *self =
      g_object_new (FB_TYPE_VALUE_ENTRY, "name", name, "xalign", 1.0, "width-chars", 5, "max-width-chars", 8,
                    "valign", GTK_ALIGN_CENTER, "input-purpose", GTK_INPUT_PURPOSE_NUMBER, NULL);

  self->label = g_strdup (label);
  fb_name_control (self, label);
  return self;
}

static void
fb_value_entry_finalize (GObject *object)
{
  g_free (FB_VALUE_ENTRY (object)->label);
  g_free (FB_VALUE_ENTRY (object)->live);
  G_OBJECT_CLASS (fb_value_entry_parent_class)->finalize (object);
}

static void
fb_value_entry_class_init (FbValueEntryClass *klass)
{
  GType type = FB_TYPE_VALUE_ENTRY;

  G_OBJECT_CLASS (klass)->finalize = fb_value_entry_finalize;
  gtk_widget_class_add_binding (GTK_WIDGET_CLASS (klass), GDK_KEY_Escape, 0, on_escape, NULL);
  g_signal_new ("entered", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_DOUBLE);
  g_signal_new ("refused", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void
fb_value_entry_init (FbValueEntry *self)
{
  GtkEventController *focus = gtk_event_controller_focus_new ();
  GtkEventController *click = GTK_EVENT_CONTROLLER (gtk_gesture_click_new ());

  gtk_widget_add_css_class (GTK_WIDGET (self), "numeric");
  g_signal_connect (self, "activate", G_CALLBACK (on_activate), NULL);
  g_signal_connect (self, "changed", G_CALLBACK (on_changed), NULL);
  g_signal_connect_swapped (focus, "leave", G_CALLBACK (on_left), self);
  g_signal_connect (click, "pressed", G_CALLBACK (on_pressed), self);
  gtk_event_controller_set_propagation_phase (click, GTK_PHASE_CAPTURE);
  gtk_widget_add_controller (GTK_WIDGET (self), focus);
  gtk_widget_add_controller (GTK_WIDGET (self), click);
}
