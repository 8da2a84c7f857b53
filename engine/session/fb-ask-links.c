#include "engine/session/fb-ask-links.h"

#include "engine/session/fb-engine-links-private.h"

#include <glib/gi18n-lib.h>

GVariant *
fb_engine_answer_links (FbEngine *self, GVariant *request, GError **error)
{
  GVariantBuilder answer = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a" FB_LINK_STATUS_TYPE));

  if (self->links != NULL)
    fb_engine_tend_links (self, self->links->is_advancing);
  for (guint i = 0; self->links != NULL && i < self->links->ids->len; i++)
    {
      g_autoptr (FbLinkStatus) status =
          fb_link_hub_describe (self->links->hub, g_array_index (self->links->ids, FbId, i));

      g_variant_builder_add_value (&answer, fb_link_status_pack (status));
    }
  return g_variant_builder_end (&answer);
}

static gboolean
check_own (FbEngine *self, GError **error)
{
  if (self->links != NULL && !self->is_fixed)
    return TRUE;
  fb_refuse (error, _ ("This plant is a copy, and a copy starts no link."));
  return FALSE;
}

static gboolean
check_link (FbEngine *self, FbId id, GError **error)
{
  const FbItem *link = fb_model_get (self->model, id);

  return (link != NULL && link->kind == FB_ITEM_LINK) || fb_refuse (error, _ ("That link is gone."));
}

static GVariant *
switch_links (FbEngine *self, GVariant *request, gboolean starts, GError **error)
{
  FbId wanted;

  g_variant_get (request, "(u)", &wanted);
  if (!check_own (self, error) || (wanted != 0 && !check_link (self, wanted, error)))
    return NULL;
  for (guint i = 0; i < self->links->ids->len; i++)
    {
      const FbItem *link = fb_model_get (self->model, g_array_index (self->links->ids, FbId, i));
      g_autofree char *text = g_strdup_printf (
          starts ? _ ("The link %s was started.") : _ ("The link %s was stopped."), link->name);

      if ((wanted == 0 || wanted == link->id) &&
          (starts ? fb_link_hub_start : fb_link_hub_stop) (self->links->hub, link->id))
        fb_engine_log (self, fb_engine_make_event (self, FB_EVENT_RUN, link->id, text));
    }
  return fb_engine_answer_links (self, NULL, error);
}

GVariant *
fb_engine_answer_start_links (FbEngine *self, GVariant *request, GError **error)
{
  return switch_links (self, request, TRUE, error);
}

GVariant *
fb_engine_answer_stop_links (FbEngine *self, GVariant *request, GError **error)
{
  return switch_links (self, request, FALSE, error);
}

static gboolean
read_control (GVariant *request, FbId *link, FbLinkControl *control, GError **error)
{
  g_autoptr (GVariantIter) parameters = NULL;
  double value;
  guint code;

  g_variant_get (request, "(uuuad)", link, &control->peer, &code, &parameters);
  if (code < 1 || code > G_MAXUINT8)
    return fb_refuse (error, _ ("A command is a number from 1 to 255."));
  control->code = (guint8) code;
  while (g_variant_iter_next (parameters, "d", &value))
    {
      if (control->n_parameters == FB_MAX_CONTROL_PARAMETERS || !isfinite (value))
        return fb_refuse (error, _ ("A command takes %d parameters at most, each a finite number."),
                          FB_MAX_CONTROL_PARAMETERS);
      control->parameters[control->n_parameters++] = value;
    }
  return TRUE;
}

GVariant *
fb_engine_answer_link_control (FbEngine *self, GVariant *request, GError **error)
{
  FbLinkControl control = { 0 };
  g_autofree char *words = NULL, *text = NULL;
  FbId link;

  if (!check_own (self, error) || !read_control (request, &link, &control, error) ||
      !check_link (self, link, error) || !fb_link_hub_send (self->links->hub, link, &control, error))
    return NULL;
  words = fb_link_control_print (&control);
  text = g_strdup_printf (_ ("The command %s was sent on the link %s."), words,
                          fb_model_get (self->model, link)->name);
  fb_engine_log (self, fb_engine_make_event (self, FB_EVENT_RUN, link, text));
  return g_variant_new ("()");
}
