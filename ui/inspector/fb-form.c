#include "ui/inspector/fb-form.h"

#include "widgets-lib/fb-format.h"

struct _FbForm
{
  GtkWidget parent_instance;

  FbSession *session;
  FbId id;
  FbFormFunc declare;
  FbWatch *watch;
  GArray *watched;  /* of FbRef */
  GHashTable *rows; /* from identity to child */

  /* While the rows are being declared. */
  GtkWidget *last_row;
  GArray *read;
};

G_DEFINE_FINAL_TYPE (FbForm, fb_form, GTK_TYPE_WIDGET)

/* A command on its way. */
typedef struct
{
  GPtrArray *fields; /* the one that was committed comes first */
  GtkWidget *window; /* weak */
} Submission;

static void
settle (Submission *submission, const GError *error)
{
  GtkWidget *committed = submission->fields->pdata[0];

  for (guint i = 0; i < submission->fields->len; i++)
    if (i == 0 || !error)
      fb_field_settle (submission->fields->pdata[i], error ? error->message : NULL);

  /* A click on another block commits the entry and takes its field away. */
  if (error && submission->window && !gtk_widget_get_root (committed))
    gtk_widget_activate_action (submission->window, "win.toast", "s", error->message);

  g_clear_weak_pointer (&submission->window);
  g_ptr_array_unref (submission->fields);
  g_free (submission);
}

static void
on_answered (GObject *session, GAsyncResult *result, gpointer submission)
{
  g_autoptr (GError) error = NULL;

  fb_session_submit_finish (FB_SESSION (session), result, NULL, &error);
  settle (submission, error);
}

static void
on_commit (FbForm *self, FbField *field)
{
  const FbModel *model = fb_session_get_model (self->session);
  const FbItem *item = self->id ? fb_model_get (model, self->id) : NULL;
  g_autoptr (GString) command = g_string_new (NULL);
  g_autoptr (GError) error = NULL;
  Submission *submission;

  if (self->id && !item)
    return;

  submission = g_new0 (Submission, 1);
  submission->fields = g_ptr_array_new_with_free_func (g_object_unref);
  g_set_weak_pointer (&submission->window, (GtkWidget *) gtk_widget_get_root (GTK_WIDGET (self)));
  g_ptr_array_add (submission->fields, g_object_ref (field));

  if (fb_field_waits_for_others (field))
    for (GtkWidget *row = gtk_widget_get_first_child (GTK_WIDGET (self)); row;
         row = gtk_widget_get_next_sibling (row))
      if (FB_IS_FIELD (row) && FB_FIELD (row) != field && fb_field_waits_for_others (FB_FIELD (row)))
        g_ptr_array_add (submission->fields, g_object_ref (row));

  for (guint i = 0; i < submission->fields->len && !error; i++)
    fb_field_send (submission->fields->pdata[i], command, model, item, &error);

  if (error || command->len == 0)
    settle (submission, error);
  else
    fb_session_submit (self->session, command->str, FB_SUBMIT_NONE, on_answered, submission);
}

static GtkWidget *
next_row (FbForm *self)
{
  return self->last_row ? gtk_widget_get_next_sibling (self->last_row)
                        : gtk_widget_get_first_child (GTK_WIDGET (self));
}

/* Puts @row after those declared so far. Rows that are no longer declared collect at the end. */
static void
place_row (FbForm *self, const char *identity, GtkWidget *row)
{
  if (!gtk_widget_get_parent (row))
    g_hash_table_insert (self->rows, g_strdup (identity), row);
  if (row != next_row (self) && row != self->last_row)
    gtk_widget_insert_after (row, GTK_WIDGET (self), self->last_row);
  self->last_row = row;
}

static gboolean
is_row (gpointer identity, gpointer row, gpointer wanted)
{
  return row == wanted;
}

static void
remove_undeclared_rows (FbForm *self)
{
  for (GtkWidget *row; (row = next_row (self));)
    {
      g_signal_handlers_disconnect_by_data (row, self);
      g_hash_table_foreach_remove (self->rows, is_row, row);
      gtk_widget_unparent (row);
    }
}

static void
refresh (gpointer data)
{
  FbForm *self = data;
  const FbModel *model = fb_session_get_model (self->session);
  const FbItem *item = self->id ? fb_model_get (model, self->id) : NULL;

  if (self->id && !item)
    return;

  self->last_row = NULL;
  g_array_set_size (self->read, 0);
  self->declare (self, model, item);
  remove_undeclared_rows (self);

  if (self->read->len != self->watched->len ||
      (self->read->len &&
       memcmp (self->read->data, self->watched->data, self->read->len * sizeof (FbRef)) != 0))
    {
      g_array_set_size (self->watched, 0);
      g_array_append_vals (self->watched, self->read->data, self->read->len);
      fb_watch_set_variables (self->watch, (FbRef *) self->watched->data, self->watched->len);
    }
}

static void
fb_form_dispose (GObject *object)
{
  FbForm *self = FB_FORM (object);

  self->last_row = NULL;
  remove_undeclared_rows (self);
  g_clear_pointer (&self->watch, fb_watch_free);
  if (self->session)
    g_signal_handlers_disconnect_by_data (self->session, self);
  g_clear_object (&self->session);
  G_OBJECT_CLASS (fb_form_parent_class)->dispose (object);
}

static void
fb_form_finalize (GObject *object)
{
  FbForm *self = FB_FORM (object);

  g_array_unref (self->watched);
  g_array_unref (self->read);
  g_hash_table_unref (self->rows);
  G_OBJECT_CLASS (fb_form_parent_class)->finalize (object);
}

static void
fb_form_class_init (FbFormClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = fb_form_dispose;
  G_OBJECT_CLASS (klass)->finalize = fb_form_finalize;
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (klass), "form");
}

static void
fb_form_init (FbForm *self)
{
  self->watched = g_array_new (FALSE, FALSE, sizeof (FbRef));
  self->read = g_array_new (FALSE, FALSE, sizeof (FbRef));
  self->rows = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  gtk_widget_set_layout_manager (GTK_WIDGET (self), gtk_box_layout_new (GTK_ORIENTATION_VERTICAL));
}

GtkWidget *
fb_form_new (FbSession *session, FbId id, FbFormFunc declare)
{
  FbForm *self = g_object_new (FB_TYPE_FORM, NULL);

  self->session = g_object_ref (session);
  self->id = id;
  self->declare = declare;
  self->watch = fb_session_watch (session, refresh, NULL, self);
  g_signal_connect_swapped (session, "model-changed", G_CALLBACK (refresh), self);
  refresh (self);
  return GTK_WIDGET (self);
}

void
fb_form_flush (FbForm *self)
{
  for (GtkWidget *row = gtk_widget_get_first_child (GTK_WIDGET (self)); row;
       row = gtk_widget_get_next_sibling (row))
    if (FB_IS_FIELD (row))
      fb_field_flush (FB_FIELD (row));
}

void
fb_form_field (FbForm *self, const FbFieldSpec *spec)
{
  g_autofree char *name = g_strjoin (":", spec->section ? spec->section : "field", spec->key, NULL);
  g_autofree char *identity = g_strdup_printf ("%s %d %s", name, spec->kind, spec->label);
  GtkWidget *row = g_hash_table_lookup (self->rows, identity);

  if (row)
    fb_field_update (FB_FIELD (row), spec);
  else
    {
      row = fb_field_new (spec);
      gtk_widget_set_name (row, name);
      g_signal_connect_swapped (row, "commit", G_CALLBACK (on_commit), self);
    }
  place_row (self, identity, row);
}

void
fb_form_text (FbForm *self, const char *style, const char *text)
{
  g_autofree char *identity = g_strjoin (" ", style, text, NULL);
  GtkWidget *row = g_hash_table_lookup (self->rows, identity);

  if (!text)
    return;
  if (!row)
    {
      row = g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "wrap", TRUE, "wrap-mode",
                          PANGO_WRAP_WORD_CHAR, NULL);
      gtk_widget_add_css_class (row, style);
    }
  place_row (self, identity, row);
}

void
fb_form_heading (FbForm *self, const char *text)
{
  fb_form_text (self, "section", text);
}

void
fb_form_link (FbForm *self, const char *text, FbId id)
{
  g_autofree char *identity = g_strdup_printf ("link %u %s", id, text);
  GtkWidget *row = g_hash_table_lookup (self->rows, identity);

  if (!row)
    {
      GtkWidget *content = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);

      gtk_box_append (GTK_BOX (content),
                      g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "hexpand", TRUE,
                                    "ellipsize", PANGO_ELLIPSIZE_MIDDLE, NULL));
      gtk_box_append (GTK_BOX (content), gtk_image_new_from_icon_name ("go-next-symbolic"));
      row = g_object_new (GTK_TYPE_BUTTON, "child", content, "has-frame", FALSE, "action-target",
                          g_variant_new_uint32 (id), "action-name", "win.show-item", NULL);
      gtk_accessible_update_property (GTK_ACCESSIBLE (row), GTK_ACCESSIBLE_PROPERTY_LABEL, text, -1);
    }
  place_row (self, identity, row);
}

FbReading
fb_form_read (FbForm *self, FbRef variable)
{
  g_array_append_val (self->read, variable);
  return fb_session_read (self->session, variable);
}

char *
fb_form_dup_reading (FbForm *self, FbRef variable)
{
  FbVariableInfo info;

  if (!fb_model_describe (fb_session_get_model (self->session), variable, &info))
    return g_strdup ("");
  return fb_format_reading (fb_form_read (self, variable), info.type, info.unit);
}
