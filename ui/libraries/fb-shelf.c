#include "ui/libraries/fb-shelf.h"

#include "engine/model/fb-offer.h"

typedef struct
{
  GSource source;
  GtkWidget *widget;
  FbSession *session;
  FbShelfFunc func;
} Follower;

static const FbLibrary *
find_in (const FbLibrarySet *set, const FbLibrary *wanted)
{
  for (guint i = 0; i < set->libraries->len; i++)
    {
      const FbLibrary *library = set->libraries->pdata[i];

      if (g_str_equal (library->path, wanted->path) && library->loaded_us == wanted->loaded_us &&
          library->state == wanted->state)
        return library;
    }
  return NULL;
}

GPtrArray *
fb_shelf_list (FbSession *session, guint *n_of_plant)
{
  const FbLibrarySet *plant = fb_model_get_libraries (session ? fb_session_get_model (session) : NULL);
  const FbLibrarySet *here = fb_libraries_get ();
  GPtrArray *all = g_ptr_array_new ();

  g_ptr_array_extend (all, plant->libraries, NULL, NULL);
  if (n_of_plant)
    *n_of_plant = all->len;
  for (guint i = 0; i < here->libraries->len; i++)
    if (!find_in (plant, here->libraries->pdata[i]))
      g_ptr_array_add (all, here->libraries->pdata[i]);
  return all;
}

const FbLibrary *
fb_shelf_find_here (const FbLibrary *library)
{
  return find_in (fb_libraries_get (), library);
}

/* [any] */
static void
wake (gpointer source)
{
  g_source_set_ready_time (source, 0);
}

static gboolean
dispatch (GSource *source, GSourceFunc callback, gpointer unused)
{
  Follower *self = (Follower *) source;

  g_source_set_ready_time (source, -1);
  self->func (self->widget, self->session);
  return G_SOURCE_CONTINUE;
}

static void
stop (Follower *self)
{
  fb_libraries_unlisten (wake, self);
  if (self->session)
    g_signal_handlers_disconnect_by_data (self->session, self);
  g_signal_handlers_disconnect_by_data (self->widget, self);
  g_clear_object (&self->session);
  g_source_destroy (&self->source);
  g_source_unref (&self->source);
}

void
fb_shelf_follow (GtkWidget *widget, FbSession *session, FbShelfFunc func)
{
  static GSourceFuncs funcs = { .dispatch = dispatch };
  Follower *self = (Follower *) g_source_new (&funcs, sizeof (Follower));

  self->widget = widget;
  self->func = func;
  g_set_object (&self->session, session);
  g_source_attach (&self->source, NULL);
  fb_libraries_listen (wake, self);
  if (session)
    g_signal_connect_swapped (session, "libraries-changed", G_CALLBACK (wake), self);
  g_signal_connect_swapped (widget, "destroy", G_CALLBACK (stop), self);
  func (widget, session);
}
