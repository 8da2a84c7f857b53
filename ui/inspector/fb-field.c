#include "ui/inspector/fb-field.h"

#include "canvas/fb-drag.h"
#include "ui/inspector/fb-code-view.h"
#include "ui/inspector/fb-compound.h"
#include "ui/inspector/fb-swatch.h"
#include "ui/panes/fb-tag-menu.h"

struct _FbField
{
  GtkWidget parent_instance;

  GtkBox *line;
  GtkLabel *label, *suffix, *remark;
  GtkWidget *trend, *editor, *tools, *revert_button, *apply_button, *expose_button;
  GtkWidget *scroller; /* round code */

  FbEditorKind kind;
  FbCommandFunc command, expose;
  FbId subject, tag_item;
  guint spared;
  gboolean together, operates, mixed;
  char *key, *help, *tag;
  char *fault; /* what is wrong with the entry, known before it is sent */

  char *reported; /* by the engine */
  char *sent;     /* the entry that was last sent, while the field is edited */
  char *refusal;
  gboolean edited;
  gboolean showing; /* the control is being changed from here, not by the user */
};

G_DEFINE_FINAL_TYPE (FbField, fb_field, GTK_TYPE_WIDGET)

static guint commit_signal, expose_signal, typed_signal;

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
  return self->kind <= FB_EDITOR_CODE;
}

static void
set_class (FbField *self, const char *name, gboolean on)
{
  (on ? gtk_widget_add_css_class : gtk_widget_remove_css_class) (GTK_WIDGET (self), name);
}

static void
set_edited (FbField *self, gboolean edited)
{
  self->edited = edited;
  gtk_widget_set_visible (self->revert_button, edited);
  gtk_widget_set_visible (self->apply_button, edited);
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
  const char *remark = self->fault ? self->fault : self->refusal ? self->refusal : self->help;
  const char *tooltip = gtk_widget_get_tooltip_text (GTK_WIDGET (self));
  gboolean refused = fb_field_is_refused (self);

  gtk_label_set_text (self->remark, remark ? remark : "");
  gtk_widget_set_visible (GTK_WIDGET (self->remark), remark != NULL);
  set_class (self, "refused", refused);
  gtk_accessible_update_state (GTK_ACCESSIBLE (self->editor), GTK_ACCESSIBLE_STATE_INVALID,
                               refused ? GTK_ACCESSIBLE_INVALID_TRUE : GTK_ACCESSIBLE_INVALID_FALSE, -1);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->editor), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  remark    ? remark
                                  : tooltip ? tooltip
                                            : "",
                                  -1);
}

static void
revert (FbField *self)
{
  set_edited (self, FALSE);
  g_clear_pointer (&self->sent, g_free);
  g_clear_pointer (&self->refusal, g_free);
  g_clear_pointer (&self->fault, g_free);
  fb_editor_mark (self->editor, -1, -1);
  show_reported (self);
  show_remark (self);
  g_signal_emit (self, typed_signal, 0);
}

static void
commit (FbField *self)
{
  g_autofree char *text = fb_field_dup_typed (self);
  g_autoptr (GError) error = NULL;

  if (text && FB_IS_COMPOUND (self->editor))
    g_free (fb_compound_dup_text (FB_COMPOUND (self->editor), &error));
  if (error)
    {
      g_clear_pointer (&self->sent, g_free);
      fb_field_settle (self, error->message);
      return;
    }
  if (!text || (g_strcmp0 (text, self->sent) == 0 && self->kind != FB_EDITOR_BUTTONS))
    return;
  if (g_str_equal (text, self->reported) && (!self->sent || self->refusal) &&
      !(self->mixed && is_typed (self)))
    revert (self);
  else
    g_signal_emit (self, commit_signal, 0);
}

/* Only Enter empties a field whose items differ: there, a slip that was rubbed out looks untouched. */
void
fb_field_flush (FbField *self)
{
  g_autofree char *text = fb_field_dup_typed (self);

  if (text && !self->sent && (self->operates || (self->mixed && !*text)))
    revert (self);
  else if (!self->operates)
    commit (self);
}

/* The focus also leaves when another window comes up, perhaps in the middle of a number. */
static void
on_leave (FbField *self)
{
  GtkRoot *root = gtk_widget_get_root (GTK_WIDGET (self));

  if (GTK_IS_WINDOW (root) && gtk_window_is_active (GTK_WINDOW (root)))
    fb_field_flush (self);
}

static void
on_editor_changed (FbField *self)
{
  if (self->showing)
    return;
  set_edited (self, TRUE);

  /* These are checked as they are typed, so the engine's last word is out of date. */
  if (self->together && self->refusal)
    {
      g_clear_pointer (&self->refusal, g_free);
      g_clear_pointer (&self->sent, g_free);
      show_remark (self);
    }
  if (is_typed (self))
    g_signal_emit (self, typed_signal, 0);
  else
    commit (self);
}

/* Enter sends a refused entry again, since the model may have changed in its favour. */
static void
on_activate (FbField *self)
{
  if (self->refusal)
    g_clear_pointer (&self->sent, g_free);
  commit (self);
}

static gboolean
on_key_pressed (FbField *self, guint key, guint code, GdkModifierType state)
{
  gboolean control = (state & GDK_CONTROL_MASK) != 0;
  gboolean enter = key == GDK_KEY_Return || key == GDK_KEY_KP_Enter || key == GDK_KEY_ISO_Enter;

  if (!is_typed (self) || fb_editor_is_composing (self->editor) ||
      !(gtk_widget_get_state_flags (self->editor) & GTK_STATE_FLAG_FOCUS_WITHIN))
    return GDK_EVENT_PROPAGATE;

  /* One key must not throw away a page of equations. */
  if (key == GDK_KEY_Escape && self->edited && self->kind != FB_EDITOR_CODE)
    revert (self);
  else if (enter && (control || self->kind == FB_EDITOR_PARAGRAPH))
    on_activate (self);
  else if (control && !self->edited && gdk_keyval_to_lower (key) == GDK_KEY_z)
    /* With nothing typed, the last change is the model's, whatever the control remembers. */
    gtk_widget_activate_action (GTK_WIDGET (self), state & GDK_SHIFT_MASK ? "win.redo" : "win.undo", NULL);
  else
    return GDK_EVENT_PROPAGATE;
  return GDK_EVENT_STOP;
}

static void
on_expose_clicked (FbField *self)
{
  fb_field_flush (self);
  g_signal_emit (self, expose_signal, 0);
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

static const char *
get_tag (GtkWidget *widget, FbId *item)
{
  *item = FB_FIELD (widget)->tag_item;
  return FB_FIELD (widget)->tag;
}

static gboolean
on_tag_dropped (FbField *self, const GValue *value)
{
  if (!gtk_widget_get_sensitive (self->editor))
    return FALSE;
  fb_editor_set_text (self->editor, g_value_get_boxed (value));
  fb_field_flush (self);
  return TRUE;
}

static void
fb_field_dispose (GObject *object)
{
  FbField *self = FB_FIELD (object);

  self->edited = FALSE;
  g_clear_pointer (&self->scroller, gtk_widget_unparent);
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
  g_free (self->fault);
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
  expose_signal =
      g_signal_new ("expose", FB_TYPE_FIELD, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  typed_signal =
      g_signal_new ("typed", FB_TYPE_FIELD, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);

  gtk_widget_class_set_css_name (widget_class, "field");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
  gtk_widget_class_set_template_from_resource (widget_class, "/org/flyball/Flyball/ui/inspector/fb-field.ui");
  gtk_widget_class_bind_template_child (widget_class, FbField, line);
  gtk_widget_class_bind_template_child (widget_class, FbField, label);
  gtk_widget_class_bind_template_child (widget_class, FbField, suffix);
  gtk_widget_class_bind_template_child (widget_class, FbField, remark);
  gtk_widget_class_bind_template_child (widget_class, FbField, trend);
  gtk_widget_class_bind_template_child (widget_class, FbField, tools);
  gtk_widget_class_bind_template_child (widget_class, FbField, revert_button);
  gtk_widget_class_bind_template_child (widget_class, FbField, apply_button);
  gtk_widget_class_bind_template_child (widget_class, FbField, expose_button);
  gtk_widget_class_bind_template_callback (widget_class, on_key_pressed);
  gtk_widget_class_bind_template_callback (widget_class, on_trend_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_leave);
  gtk_widget_class_bind_template_callback (widget_class, on_activate);
  gtk_widget_class_bind_template_callback (widget_class, on_expose_clicked);
  gtk_widget_class_bind_template_callback (widget_class, revert);
}

static void
fb_field_init (FbField *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

static void
add_code (FbField *self)
{
  self->scroller = fb_code_view_wrap (FB_CODE_VIEW (self->editor));
  gtk_widget_insert_after (self->scroller, GTK_WIDGET (self), GTK_WIDGET (self->line));
  gtk_widget_set_vexpand (GTK_WIDGET (self), TRUE);
  gtk_widget_show (self->tools);
}

GtkWidget *
fb_field_new (FbSession *session, const FbFieldSpec *spec)
{
  FbField *self = g_object_new (FB_TYPE_FIELD, NULL);

  self->kind = spec->kind;
  self->command = spec->command;
  self->subject = spec->subject;
  self->together = spec->together;
  self->operates = spec->operates && is_typed (self);
  self->key = g_strdup (spec->key);
  self->editor = spec->make_compound ? spec->make_compound (session)
                                     : fb_editor_new (spec->kind, spec->choices, spec->labels,
                                                      G_CALLBACK (on_editor_changed), G_OBJECT (self));
  if (spec->make_compound)
    g_signal_connect_object (self->editor, "changed", G_CALLBACK (on_editor_changed), self,
                             G_CONNECT_SWAPPED);

  gtk_label_set_text (self->label, spec->label);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self), spec->tooltip);
  gtk_widget_set_hexpand (self->editor, spec->kind != FB_EDITOR_SWITCH && !spec->is_short);
  if (spec->is_short)
    g_object_set (self->editor, "width-chars", 9, "max-width-chars", 9, NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->editor), GTK_ACCESSIBLE_PROPERTY_LABEL, spec->label,
                                  -1);
  if (spec->kind == FB_EDITOR_CODE)
    add_code (self);
  else
    gtk_box_insert_child_after (self->line, self->editor, GTK_WIDGET (self->label));
  if (spec->kind == FB_EDITOR_LINE)
    g_signal_connect_object (self->editor, "activate", G_CALLBACK (on_activate), self, G_CONNECT_SWAPPED);
  if (spec->kind == FB_EDITOR_LINES)
    {
      gtk_orientable_set_orientation (GTK_ORIENTABLE (self->line), GTK_ORIENTATION_VERTICAL);
      gtk_widget_add_css_class (GTK_WIDGET (self), "wide");
    }
  gtk_widget_set_visible (GTK_WIDGET (self->label), *spec->label != '\0');
  gtk_widget_set_visible (self->trend, spec->has_trend);
  set_class (self, "trended", spec->has_trend);
  if (spec->tag)
    {
      fb_drag_source_attach (GTK_WIDGET (self->label), FB_TYPE_TAG_DRAG, dup_tag);
      fb_drag_source_attach (GTK_WIDGET (self->suffix), FB_TYPE_TAG_DRAG, dup_tag);
      fb_drag_source_attach (spec->kind == FB_EDITOR_READOUT ? self->editor : GTK_WIDGET (self->remark),
                             FB_TYPE_TAG_DRAG, dup_tag);
      fb_tag_menu_attach (GTK_WIDGET (self), get_tag);
      gtk_widget_set_cursor_from_name (GTK_WIDGET (self->label), "grab");
      gtk_widget_set_cursor_from_name (GTK_WIDGET (self->suffix), "grab");
    }
  if (spec->takes_tags)
    {
      GtkDropTarget *target = gtk_drop_target_new (FB_TYPE_TAG_DRAG, GDK_ACTION_COPY);

      g_signal_connect_swapped (target, "drop", G_CALLBACK (on_tag_dropped), self);
      gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (target));
    }

  set_edited (self, FALSE);
  fb_field_update (self, spec);
  show_remark (self);
  if (spec->has_swatch)
    gtk_box_append (self->line, fb_swatch_new (GTK_ENTRY (self->editor)));
  return GTK_WIDGET (self);
}

static void
update_exposure (FbField *self, const FbFieldSpec *spec)
{
  if (self->expose == spec->expose)
    return;
  self->expose = spec->expose;
  set_class (self, "exposable", spec->expose != NULL);
  gtk_widget_set_visible (self->expose_button, spec->expose != NULL);
  gtk_widget_set_tooltip_text (self->expose_button, spec->expose_label);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->expose_button), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  spec->expose ? spec->expose_label : "", -1);
}

void
fb_field_update (FbField *self, const FbFieldSpec *spec)
{
  const char *suffix = spec->suffix ? spec->suffix : "";

  self->mixed = spec->mixed;
  self->spared = spec->spared;
  self->tag_item = spec->tag_item;
  replace_string (&self->tag, spec->tag);
  if (replace_string (&self->reported, spec->value ? spec->value : "") && !self->edited)
    show_reported (self);

  /* A text view has no placeholder. */
  if (replace_string (&self->help,
                      spec->mixed && GTK_IS_TEXT_VIEW (self->editor) ? spec->placeholder : spec->help))
    show_remark (self);

  if (spec->fault || self->fault)
    fb_editor_mark (self->editor, spec->fault ? spec->fault->start : -1, spec->fault ? spec->fault->end : -1);
  if (replace_string (&self->fault, spec->fault ? spec->fault->message : NULL))
    show_remark (self);
  if (self->kind == FB_EDITOR_CODE)
    fb_code_view_set_declarations (FB_CODE_VIEW (self->editor), spec->declarations);
  update_exposure (self, spec);

  gtk_widget_set_visible (GTK_WIDGET (self->suffix), spec->suffix != NULL);
  if (!g_str_equal (suffix, gtk_label_get_text (self->suffix)))
    gtk_label_set_text (self->suffix, suffix);
  if (GTK_IS_ENTRY (self->editor) &&
      g_strcmp0 (spec->placeholder, gtk_entry_get_placeholder_text (GTK_ENTRY (self->editor))) != 0)
    gtk_entry_set_placeholder_text (GTK_ENTRY (self->editor), spec->placeholder);
}

void
fb_field_set_locked (FbField *self, gboolean is_locked)
{
  gtk_widget_set_sensitive (self->editor, !is_locked || self->kind == FB_EDITOR_READOUT);
  gtk_widget_set_sensitive (self->expose_button, !is_locked);
  set_class (self, "locked", is_locked);
}

gboolean
fb_field_waits_for_others (FbField *self)
{
  return self->together && self->edited;
}

gboolean
fb_field_is_refused (FbField *self)
{
  return self->fault || self->refusal;
}

char *
fb_field_dup_typed (FbField *self)
{
  return self->edited ? fb_editor_dup_text (self->editor) : NULL;
}

void
fb_field_type (FbField *self, const char *text)
{
  fb_editor_set_text (self->editor, text);
}

FbFieldRequest
fb_field_send (FbField *self)
{
  char *text = fb_editor_dup_text (self->editor);

  replace_string (&self->sent, text);
  if (self->kind == FB_EDITOR_LINE)
    g_strstrip (text);
  return (FbFieldRequest){ self->command, self->subject, g_strdup (self->key), text, self->spared };
}

FbFieldRequest
fb_field_dup_exposure (FbField *self)
{
  return (FbFieldRequest){ self->expose, self->subject, g_strdup (self->key) };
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
