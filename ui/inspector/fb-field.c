#include "ui/inspector/fb-field.h"

#include "canvas/fb-drag.h"

struct _FbField
{
  GtkWidget parent_instance;

  GtkBox *line;
  GtkLabel *label, *suffix, *remark;
  GtkWidget *trend, *editor;

  FbEditorKind kind;
  FbCommandFunc command;
  gboolean together;
  char *key, *help, *tag;

  char *reported; /* by the engine */
  char *sent;     /* the entry that was last sent, while the field is edited */
  char *refusal;
  gboolean edited;
  gboolean showing; /* the control is being changed from here, not by the user */
};

G_DEFINE_FINAL_TYPE (FbField, fb_field, GTK_TYPE_WIDGET)

static guint commit_signal;

/* Returns whether it changed. */
static gboolean
replace_string (char **string, const char *text)
{
  if (g_strcmp0 (*string, text) == 0)
    return FALSE;
  g_free (*string);
  *string = g_strdup (text);
  return TRUE;
}

static gboolean
is_typed (FbField *self)
{
  return self->kind == FB_EDITOR_LINE || self->kind == FB_EDITOR_PARAGRAPH || self->kind == FB_EDITOR_LINES;
}

static void
show_reported (FbField *self)
{
  self->showing = TRUE;
  fb_editor_set_text (self->editor, self->reported);
  self->showing = FALSE;
}

static void
show_remark (FbField *self)
{
  const char *remark = self->refusal ? self->refusal : self->help;

  gtk_label_set_text (self->remark, remark ? remark : "");
  gtk_widget_set_visible (GTK_WIDGET (self->remark), remark != NULL);
  if (self->refusal)
    gtk_widget_add_css_class (GTK_WIDGET (self), "refused");
  else
    gtk_widget_remove_css_class (GTK_WIDGET (self), "refused");
  gtk_accessible_update_state (GTK_ACCESSIBLE (self->editor), GTK_ACCESSIBLE_STATE_INVALID,
                               self->refusal ? GTK_ACCESSIBLE_INVALID_TRUE : GTK_ACCESSIBLE_INVALID_FALSE,
                               -1);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->editor), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  remark ? remark : "", -1);
}

static void
revert (FbField *self)
{
  self->edited = FALSE;
  g_clear_pointer (&self->sent, g_free);
  g_clear_pointer (&self->refusal, g_free);
  show_reported (self);
  show_remark (self);
}

void
fb_field_flush (FbField *self)
{
  g_autofree char *text = self->edited ? fb_editor_dup_text (self->editor) : NULL;

  if (!text || g_strcmp0 (text, self->sent) == 0)
    return;
  if (g_str_equal (text, self->reported) && (!self->sent || self->refusal))
    revert (self);
  else
    g_signal_emit (self, commit_signal, 0);
}

static void
on_editor_changed (FbField *self)
{
  if (self->showing)
    return;
  self->edited = TRUE;
  if (!is_typed (self))
    fb_field_flush (self);
}

static gboolean
on_key_pressed (FbField *self, guint key, guint code, GdkModifierType state)
{
  gboolean control = (state & GDK_CONTROL_MASK) != 0;
  gboolean enter = key == GDK_KEY_Return || key == GDK_KEY_KP_Enter || key == GDK_KEY_ISO_Enter;

  if (!is_typed (self) || gtk_widget_has_focus (self->trend))
    return GDK_EVENT_PROPAGATE;

  if (key == GDK_KEY_Escape && self->edited)
    revert (self);
  else if (enter && (control || self->kind == FB_EDITOR_PARAGRAPH))
    fb_field_flush (self);
  else if (control && !self->edited && gdk_keyval_to_lower (key) == GDK_KEY_z)
    /* With nothing typed, the last change is the model's, whatever the control remembers. */
    gtk_widget_activate_action (GTK_WIDGET (self), state & GDK_SHIFT_MASK ? "win.redo" : "win.undo", NULL);
  else
    return GDK_EVENT_PROPAGATE;
  return GDK_EVENT_STOP;
}

/* Enter sends a refused entry again, since the model may have changed in its favour. */
static void
on_activate (FbField *self)
{
  if (self->refusal)
    g_clear_pointer (&self->sent, g_free);
  fb_field_flush (self);
}

static void
on_trend_clicked (FbField *self)
{
  gtk_widget_activate_action (GTK_WIDGET (self), "win.trend-tag", "s", self->tag);
}

static char *
dup_tag (GtkWidget *widget)
{
  return g_strdup (FB_FIELD (gtk_widget_get_ancestor (widget, FB_TYPE_FIELD))->tag);
}

static gboolean
on_tag_dropped (FbField *self, const GValue *value)
{
  fb_editor_set_text (self->editor, g_value_get_boxed (value));
  fb_field_flush (self);
  return TRUE;
}

static void
fb_field_dispose (GObject *object)
{
  FbField *self = FB_FIELD (object);

  self->edited = FALSE;
  gtk_widget_dispose_template (GTK_WIDGET (self), FB_TYPE_FIELD);
  G_OBJECT_CLASS (fb_field_parent_class)->dispose (object);
}

static void
fb_field_finalize (GObject *object)
{
  FbField *self = FB_FIELD (object);

  g_free (self->key);
  g_free (self->help);
  g_free (self->tag);
  g_free (self->reported);
  g_free (self->sent);
  g_free (self->refusal);
  G_OBJECT_CLASS (fb_field_parent_class)->finalize (object);
}

static gboolean
fb_field_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (FB_FIELD (widget)->editor);
}

static void
fb_field_class_init (FbFieldClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = fb_field_dispose;
  G_OBJECT_CLASS (klass)->finalize = fb_field_finalize;
  widget_class->grab_focus = fb_field_grab_focus;

  commit_signal =
      g_signal_new ("commit", FB_TYPE_FIELD, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);

  gtk_widget_class_set_css_name (widget_class, "field");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
  gtk_widget_class_set_template_from_resource (widget_class, "/org/flyball/Flyball/ui/inspector/fb-field.ui");
  gtk_widget_class_bind_template_child (widget_class, FbField, line);
  gtk_widget_class_bind_template_child (widget_class, FbField, label);
  gtk_widget_class_bind_template_child (widget_class, FbField, suffix);
  gtk_widget_class_bind_template_child (widget_class, FbField, remark);
  gtk_widget_class_bind_template_child (widget_class, FbField, trend);
  gtk_widget_class_bind_template_callback (widget_class, on_key_pressed);
  gtk_widget_class_bind_template_callback (widget_class, on_trend_clicked);
  gtk_widget_class_bind_template_callback (widget_class, fb_field_flush);
}

static void
fb_field_init (FbField *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
fb_field_new (const FbFieldSpec *spec)
{
  FbField *self = g_object_new (FB_TYPE_FIELD, NULL);

  self->kind = spec->kind;
  self->command = spec->command;
  self->together = spec->together;
  self->key = g_strdup (spec->key);
  self->editor = fb_editor_new (spec->kind, spec->choices, G_CALLBACK (on_editor_changed), G_OBJECT (self));

  gtk_label_set_text (self->label, spec->label);
  gtk_widget_set_hexpand (self->editor, spec->kind != FB_EDITOR_SWITCH);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->editor), GTK_ACCESSIBLE_PROPERTY_LABEL, spec->label,
                                  -1);
  gtk_box_insert_child_after (self->line, self->editor, GTK_WIDGET (self->label));
  if (spec->kind == FB_EDITOR_LINE)
    g_signal_connect_object (self->editor, "activate", G_CALLBACK (on_activate), self, G_CONNECT_SWAPPED);
  if (spec->kind == FB_EDITOR_LINES)
    {
      gtk_orientable_set_orientation (GTK_ORIENTABLE (self->line), GTK_ORIENTATION_VERTICAL);
      gtk_widget_add_css_class (GTK_WIDGET (self), "wide");
    }
  if (spec->monospace)
    gtk_widget_add_css_class (self->editor, "monospace");
  if (spec->has_trend)
    {
      gtk_widget_show (self->trend);
      gtk_widget_add_css_class (GTK_WIDGET (self), "trended");
    }
  if (spec->tag)
    {
      fb_drag_source_attach (GTK_WIDGET (self->label), FB_TYPE_TAG_DRAG, dup_tag);
      fb_drag_source_attach (GTK_WIDGET (self->suffix), FB_TYPE_TAG_DRAG, dup_tag);
      fb_drag_source_attach (spec->kind == FB_EDITOR_READOUT ? self->editor : GTK_WIDGET (self->remark),
                             FB_TYPE_TAG_DRAG, dup_tag);
      gtk_widget_set_cursor_from_name (GTK_WIDGET (self->label), "grab");
      gtk_widget_set_cursor_from_name (GTK_WIDGET (self->suffix), "grab");
    }
  if (spec->takes_tags)
    {
      GtkDropTarget *target = gtk_drop_target_new (FB_TYPE_TAG_DRAG, GDK_ACTION_COPY);

      g_signal_connect_swapped (target, "drop", G_CALLBACK (on_tag_dropped), self);
      gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (target));
    }

  fb_field_update (self, spec);
  show_remark (self);
  return GTK_WIDGET (self);
}

void
fb_field_update (FbField *self, const FbFieldSpec *spec)
{
  const char *suffix = spec->suffix ? spec->suffix : "";

  replace_string (&self->tag, spec->tag);
  if (replace_string (&self->reported, spec->value ? spec->value : "") && !self->edited)
    show_reported (self);
  if (replace_string (&self->help, spec->help))
    show_remark (self);

  gtk_widget_set_visible (GTK_WIDGET (self->suffix), spec->suffix != NULL);
  if (!g_str_equal (suffix, gtk_label_get_text (self->suffix)))
    gtk_label_set_text (self->suffix, suffix);
  if (self->kind == FB_EDITOR_LINE &&
      g_strcmp0 (spec->placeholder, gtk_entry_get_placeholder_text (GTK_ENTRY (self->editor))) != 0)
    gtk_entry_set_placeholder_text (GTK_ENTRY (self->editor), spec->placeholder);
}

gboolean
fb_field_waits_for_others (FbField *self)
{
  return self->together && self->edited;
}

gboolean
fb_field_send (FbField *self, GString *command, const FbModel *model, const FbItem *item, GError **error)
{
  g_autofree char *text = fb_editor_dup_text (self->editor);

  replace_string (&self->sent, text);
  if (self->kind == FB_EDITOR_LINE)
    g_strstrip (text);
  return self->command (command, &(FbEntry){ model, item, self->key, text }, error);
}

void
fb_field_settle (FbField *self, const char *refusal)
{
  g_autofree char *text = fb_editor_dup_text (self->editor);

  /* An Escape while the answer was on its way has withdrawn the entry. */
  if (!self->edited)
    return;

  /* What was typed since it was sent is a new entry, and stays. */
  if (!is_typed (self) || (!refusal && g_strcmp0 (text, self->sent) == 0))
    revert (self);
  else if (!refusal)
    g_clear_pointer (&self->sent, g_free);
  replace_string (&self->refusal, refusal);
  show_remark (self);
}
