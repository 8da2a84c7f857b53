#include "ui/builder/fb-session-panels.h"

#include "canvas/panel/fb-panel-types.h"
#include "engine/libraries/fb-libraries.h"
#include "engine/query/fb-alarm-setup.h"

typedef struct
{
  FbSession *session;
  const FbModel *model;
  FbPanelTypes *types;
  GHashTable *sentences;     /* from the ID of each item that has been checked to its GStrv */
  GArray *problems;          /* NULL after an edit; it borrows the sentences */
  gconstpointer instruments; /* the list of them that the views have been told of */
  GSource *alarm;            /* is made ready when this process has loaded a library */
} Panels;

static void
on_loaded (gpointer alarm)
{
  g_source_set_ready_time (alarm, 0);
}

static gboolean
ring (GSource *alarm, GSourceFunc callback, gpointer user_data)
{
  g_source_set_ready_time (alarm, -1);
  return callback (user_data);
}

/* No item has changed, but what some of them mean has. */
static gboolean
take_instruments (gpointer data)
{
  Panels *self = data;
  g_autoptr (GArray) none = g_array_new (FALSE, FALSE, sizeof (FbChange));

  if (self->instruments != fb_panel_list_instruments ())
    {
      self->instruments = fb_panel_list_instruments ();
      g_clear_pointer (&self->problems, g_array_unref);
      g_hash_table_remove_all (self->sentences);
      g_signal_emit_by_name (self->session, "model-changed", &(FbChanges){ .items = none });
    }
  return G_SOURCE_CONTINUE;
}

static void
follow_libraries (Panels *self)
{
  static GSourceFuncs funcs = { .dispatch = ring };

  self->alarm = g_source_new (&funcs, sizeof (GSource));
  g_source_set_callback (self->alarm, take_instruments, self, NULL);
  g_source_attach (self->alarm, NULL);
  fb_libraries_listen (on_loaded, self->alarm);
  self->instruments = fb_panel_list_instruments ();
}

static void
panels_free (gpointer data)
{
  Panels *self = data;

  fb_libraries_unlisten (on_loaded, self->alarm);
  g_source_destroy (self->alarm);
  g_source_unref (self->alarm);
  g_clear_pointer (&self->problems, g_array_unref);
  g_hash_table_unref (self->sentences);
  fb_panel_types_free (self->types);
  g_free (self);
}

/* Whether it can break or mend another item. A check may have to decode an image, so few are repeated. */
static gboolean
reaches_others (const FbModel *model, const FbChange *change)
{
  const FbItem *before = change->before, *after = change->after;
  const FbItem *item = after ? after : before;
  const FbItem *parent = fb_model_get (model, item->parent);

  if (item->kind == FB_ITEM_INSTRUMENT)
    return (parent && parent->kind == FB_ITEM_SYMBOL) || (before && before->parent != item->parent);
  return !before || !after || item->kind == FB_ITEM_SYMBOL || !g_str_equal (before->name, after->name) ||
         (item->kind == FB_ITEM_MODULE && before->module.shape != after->module.shape);
}

static void
on_model_changed (Panels *self, const FbChanges *changes)
{
  g_clear_pointer (&self->problems, g_array_unref);
  for (guint i = 0; i < changes->items->len && g_hash_table_size (self->sentences) > 0; i++)
    {
      const FbChange *change = &g_array_index (changes->items, FbChange, i);

      if (reaches_others (self->model, change))
        g_hash_table_remove_all (self->sentences);
      else
        g_hash_table_remove (self->sentences, GUINT_TO_POINTER (change->id));
    }
}

static Panels *
get_panels (FbSession *session)
{
  Panels *self = g_object_get_data (G_OBJECT (session), "fb-panels");

  if (self)
    return self;
  self = g_new0 (Panels, 1);
  self->session = session;
  self->model = fb_session_get_model (session);
  self->types = fb_panel_types_new (self->model);
  self->sentences = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_strfreev);
  g_object_set_data_full (G_OBJECT (session), "fb-panels", self, panels_free);
  g_signal_connect_swapped (session, "model-changed", G_CALLBACK (on_model_changed), self);
  follow_libraries (self);
  return self;
}

FbPanelTypes *
fb_session_get_panel_types (FbSession *session)
{
  return get_panels (session)->types;
}

const char *const *
fb_session_get_item_problems (FbSession *session, const FbItem *item)
{
  Panels *self = get_panels (session);
  GStrv sentences = g_hash_table_lookup (self->sentences, GUINT_TO_POINTER (item->id));

  if (!sentences)
    {
      sentences = item->kind == FB_ITEM_ALARM ? fb_alarm_list_problems (self->model, item)
                                              : fb_panel_types_list_problems (self->types, item);
      g_hash_table_insert (self->sentences, GUINT_TO_POINTER (item->id), sentences);
    }
  return (const char *const *) sentences;
}

const GArray *
fb_session_get_panel_problems (FbSession *session)
{
  Panels *self = get_panels (session);

  if (self->problems)
    return self->problems;
  self->problems = g_array_new (FALSE, FALSE, sizeof (FbProblem));
  for (const FbItem *item = NULL; (item = fb_model_next (self->model, item));)
    if (item->n_properties > 0)
      for (const char *const *text = fb_session_get_item_problems (session, item); *text; text++)
        g_array_append_vals (self->problems, &(FbProblem){ item->id, (char *) *text }, 1);
  return self->problems;
}
