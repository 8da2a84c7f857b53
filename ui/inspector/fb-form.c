#include "engine/model/fb-composite.h"
#include "ui/inspector/fb-form-private.h"
#include "widgets-lib/fb-format.h"

#define TYPING_PAUSE_MS 200

G_DEFINE_FINAL_TYPE (FbForm, fb_form, GTK_TYPE_WIDGET)

static GtkWidget *
next_row (FbForm *self)
{
  return self->last_row ? gtk_widget_get_next_sibling (self->last_row)
                        : gtk_widget_get_first_child (GTK_WIDGET (self));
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

static const FbItem *
get_item (FbForm *self, guint index)
{
  return index < self->ids->len
             ? fb_model_get (fb_session_get_model (self->session), g_array_index (self->ids, FbId, index))
             : NULL;
}

void
fb_form_refresh (FbForm *self)
{
  const FbModel *model = fb_session_get_model (self->session);
  const FbItem *leader = get_item (self, 0);

  g_clear_handle_id (&self->typing_timeout, g_source_remove);
  for (guint i = 0; i < self->ids->len; i++)
    if (!get_item (self, i))
      return;

  g_hash_table_remove_all (self->tallies);
  memset (self->census, 0, sizeof self->census);
  for (guint i = 0; fb_form_is_shared (self) && i < self->ids->len; i++)
    {
      self->tallied = get_item (self, i);
      self->census[self->tallied->kind]++;
      self->declare (self, model, self->tallied);
      if (leader->kind != FB_ITEM_MODULE && self->tallied->kind <= FB_ITEM_MODULE)
        leader = self->tallied;
    }
  self->tallied = NULL;

  self->last_row = NULL;
  self->heading = NULL;
  g_array_set_size (self->read, 0);
  self->declare (self, model, leader);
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

static gboolean
on_typing_paused (gpointer self)
{
  fb_form_refresh (self);
  return G_SOURCE_REMOVE;
}

void
fb_form_refresh_soon (FbForm *self)
{
  g_clear_handle_id (&self->typing_timeout, g_source_remove);
  self->typing_timeout = g_timeout_add (TYPING_PAUSE_MS, on_typing_paused, self);
}

/* A word that is half typed is not yet a mistake, also while the plant runs. */
static void
on_values_changed (gpointer data)
{
  FbForm *self = data;

  if (!self->typing_timeout)
    fb_form_refresh (self);
}

static void
on_libraries_changed (FbForm *self)
{
  g_object_set_data (G_OBJECT (self->session), "fb-form-memory", NULL);
  fb_form_refresh (self);
}

static void
fb_form_dispose (GObject *object)
{
  FbForm *self = FB_FORM (object);

  self->last_row = NULL;
  remove_undeclared_rows (self);
  g_clear_handle_id (&self->typing_timeout, g_source_remove);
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
  g_array_unref (self->ids);
  g_hash_table_unref (self->tallies);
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
  self->ids = g_array_new (FALSE, FALSE, sizeof (FbId));
  self->tallies = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  self->rows = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  gtk_widget_set_layout_manager (GTK_WIDGET (self), gtk_box_layout_new (GTK_ORIENTATION_VERTICAL));
}

GtkWidget *
fb_form_new (FbSession *session, const FbId *ids, guint n_ids, FbId instance, FbFormFunc declare)
{
  FbForm *self = g_object_new (FB_TYPE_FORM, NULL);

  self->session = g_object_ref (session);
  g_array_append_vals (self->ids, ids, n_ids);
  self->instance = instance;
  self->watch = fb_session_watch (session, on_values_changed, NULL, self);
  g_signal_connect_swapped (session, "model-changed", G_CALLBACK (fb_form_refresh), self);
  g_signal_connect_swapped (session, "libraries-changed", G_CALLBACK (on_libraries_changed), self);
  fb_form_set_func (self, declare);
  return GTK_WIDGET (self);
}

void
fb_form_set_func (FbForm *self, FbFormFunc declare)
{
  self->declare = declare;
  fb_form_refresh (self);
}

FbSession *
fb_form_get_session (FbForm *self)
{
  return self->session;
}

gboolean
fb_form_is_shared (FbForm *self)
{
  return self->ids->len > 1;
}

FbRef
fb_form_get_live (FbForm *self, FbRef variable)
{
  const FbModel *model = fb_session_get_model (self->session);
  const FbItem *item = fb_model_get (model, variable.id);

  if (!item || fb_form_is_shared (self) || (item->scope == FB_SCOPE_MEMBER && !self->instance))
    return (FbRef){ 0 };
  return item->scope == FB_SCOPE_MEMBER ? fb_model_map_into (model, self->instance, variable) : variable;
}

FbReading
fb_form_read (FbForm *self, FbRef variable)
{
  FbRef live = fb_form_get_live (self, variable);

  if (!live.id)
    return (FbReading){ NAN, FB_QUALITY_UNKNOWN };
  g_array_append_val (self->read, live);
  return fb_session_read (self->session, live);
}

char *
fb_form_dup_reading (FbForm *self, FbRef variable)
{
  FbVariableInfo info;

  if (!fb_model_describe (fb_session_get_model (self->session), fb_form_get_live (self, variable), &info))
    return NULL;
  return fb_format_reading (fb_form_read (self, variable), info.type, info.unit);
}

typedef struct
{
  guint64 revision;
  GData *findings;
} Memory;

static void
memory_free (gpointer data)
{
  Memory *memory = data;

  g_datalist_clear (&memory->findings);
  g_free (memory);
}

static GData **
get_findings (FbForm *self)
{
  Memory *memory = g_object_get_data (G_OBJECT (self->session), "fb-form-memory");
  guint64 revision = fb_model_get_revision (fb_session_get_model (self->session));

  if (!memory || memory->revision != revision)
    {
      memory = g_new0 (Memory, 1);
      memory->revision = revision;
      g_object_set_data_full (G_OBJECT (self->session), "fb-form-memory", memory, memory_free);
    }
  return &memory->findings;
}

gpointer
fb_form_recall (FbForm *self, const char *key)
{
  return g_datalist_get_data (get_findings (self), key);
}

gpointer
fb_form_keep (FbForm *self, const char *key, gpointer data, GDestroyNotify destroy)
{
  g_datalist_set_data_full (get_findings (self), key, data, destroy);
  return data;
}
