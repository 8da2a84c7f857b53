/* Sending a surface's edits. */
#include "canvas/fb-surface-private.h"

typedef struct
{
  FbSurface *self;
  FbId container;
  GArray *ids;
  FbDraftFunc write;
  gpointer data;
  GDestroyNotify free_data;
  gboolean amends;
  gboolean is_overtaken; /* it was to amend, but another edit came between */
  GStrv names;
} Request;

static gboolean
is_current (const Request *request, const FbModel *model)
{
  FbSurfacePrivate *priv = fb_surface_get_private (request->self);

  return priv->session && fb_session_get_model (priv->session) == model &&
         priv->container == request->container;
}

static char *
build (const FbModel *model, gpointer user_data, GError **error)
{
  Request *request = user_data;
  FbId *ids = (FbId *) request->ids->data;
  FbDraft draft = { model, ids };
  FbPlacement placement;

  if (!is_current (request, model))
    return NULL;
  request->is_overtaken = request->amends && fb_model_get_revision (model) !=
                                                 fb_surface_get_private (request->self)->edited_revision;
  if (request->is_overtaken)
    return NULL;

  for (guint i = 0; i < request->ids->len; i++)
    if (fb_surface_measure (request->self, ids[i], &placement))
      ids[draft.n_ids++] = ids[i];

  draft.text = g_string_new (NULL);
  request->write (request->self, &draft, request->data);
  request->names = draft.names;
  if (draft.error)
    g_propagate_error (error, draft.error);
  return g_string_free (draft.text, draft.error || draft.text->len == 0);
}

static void
select_named (FbSurface *self, const FbModel *model, GStrv names)
{
  g_autoptr (GArray) ids = g_array_new (FALSE, FALSE, sizeof (FbId));
  FbPoint corner;

  for (int i = 0; names[i]; i++)
    if (fb_model_find (model, names[i]))
      g_array_append_val (ids, fb_model_find (model, names[i])->id);
  fb_surface_select (self, (FbId *) ids->data, ids->len);

  fb_surface_reveal (self, fb_surface_measure_all (self, (FbId *) ids->data, ids->len, &corner));
}

void
fb_surface_release_if_idle (FbSurface *self)
{
  FbSurfacePrivate *priv = fb_surface_get_private (self);

  if (!priv->session || priv->edits_in_flight > 0 || (priv->gesture != FB_GESTURE_NONE && priv->dragged))
    return;
  FB_SURFACE_GET_CLASS (self)->release (self);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
on_answered (GObject *source, GAsyncResult *result, gpointer user_data)
{
  FbSession *session = FB_SESSION (source);
  const FbModel *model = fb_session_get_model (session);
  Request *request = user_data;
  FbSurfacePrivate *priv = fb_surface_get_private (request->self);
  g_autoptr (GError) error = NULL;

  fb_session_submit_finish (session, result, NULL, &error);
  if (request->is_overtaken)
    {
      request->amends = request->is_overtaken = FALSE;
      fb_session_submit_built (session, build, FB_SUBMIT_NONE, on_answered, request);
      return;
    }

  priv->edits_in_flight--;
  priv->edited_revision = error ? 0 : fb_model_get_revision (model);
  fb_surface_release_if_idle (request->self);
  if (error && is_current (request, model))
    g_signal_emit_by_name (request->self, "refused", error->message);
  else if (request->names && is_current (request, model))
    select_named (request->self, model, request->names);

  if (request->free_data)
    request->free_data (request->data);
  g_strfreev (request->names);
  g_array_unref (request->ids);
  g_object_unref (request->self);
  g_free (request);
}

static void
ask (FbSurface *self, FbDraftFunc write, gpointer data, GDestroyNotify free_data, gboolean is_nudge)
{
  FbSurfacePrivate *priv = fb_surface_get_private (self);
  Request *request;

  if (!priv->session)
    {
      if (free_data)
        free_data (data);
      return;
    }

  request = g_new (Request, 1);
  *request =
      (Request){ g_object_ref (self), priv->container,         fb_surface_dup_selection (self), write, data,
                 free_data,           is_nudge && priv->nudged };
  priv->nudged = is_nudge;
  priv->edits_in_flight++;
  fb_session_submit_built (priv->session, build, request->amends ? FB_SUBMIT_AMEND : FB_SUBMIT_NONE,
                           on_answered, request);
}

void
fb_surface_edit (FbSurface *self, FbDraftFunc write, gpointer data, GDestroyNotify free_data)
{
  ask (self, write, data, free_data, FALSE);
}

void
fb_surface_edit_as_nudge (FbSurface *self, FbDraftFunc write, gpointer data, GDestroyNotify free_data)
{
  ask (self, write, data, free_data, TRUE);
}

static void
write_as_is (FbSurface *self, FbDraft *draft, gconstpointer text)
{
  g_string_append (draft->text, text);
}

void
fb_surface_submit (FbSurface *self, const char *text)
{
  fb_surface_edit (self, write_as_is, g_strdup (text), g_free);
}
