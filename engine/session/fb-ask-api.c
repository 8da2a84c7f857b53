#include "engine/session/fb-ask-api.h"

#include "engine/commands/fb-print.h"
#include "engine/session/fb-engine-links.h"
#include "engine/session/fb-engine-private.h"

#include <glib/gi18n-lib.h>

GVariant *
fb_engine_answer_model (FbEngine *self, GVariant *request, GError **error)
{
  return g_variant_new_take_string (
      fb_print_model_for (self->model, fb_user_role_sees_training (self->user->role)));
}

/* The usual refusal offers the nearest name, which could be that of a malfunction. */
static gboolean
resolve (FbEngine *self, const char *tag, FbRef *variable, GError **error)
{
  g_autoptr (GError) cause = NULL;
  gboolean is_told_why = fb_user_role_sees_training (self->user->role);
  FbVariableInfo info;

  if (fb_model_resolve (self->model, tag, variable, is_told_why ? &cause : NULL) &&
      fb_model_describe (self->model, *variable, &info))
    return TRUE;
  if (cause == NULL)
    return fb_refuse (error, _ ("There is no tag “%s”."), tag);
  return strstr (cause->message, tag) != NULL ? fb_refuse (error, "%s", cause->message)
                                              : fb_refuse (error, "“%s”: %s", tag, cause->message);
}

GVariant *
fb_engine_answer_values (FbEngine *self, GVariant *request, GError **error)
{
  g_autoptr (GVariant) tags = g_variant_get_child_value (request, 0);
  g_autoptr (GArray) variables = g_array_new (FALSE, FALSE, sizeof (FbRef));
  g_autofree FbReading *readings = NULL;
  GVariantBuilder values = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a(usdu)"));
  GVariantIter iter;
  gint64 time_us;

  if (g_variant_iter_init (&iter, tags) > FB_MAX_ASKED_VALUES)
    {
      fb_refuse (error, _ ("Ask for at most %d tags at once."), FB_MAX_ASKED_VALUES);
      return NULL;
    }
  for (const char *tag; g_variant_iter_next (&iter, "&s", &tag);)
    {
      FbRef variable;

      if (!resolve (self, tag, &variable, error))
        return NULL;
      g_array_append_val (variables, variable);
    }

  readings = g_new (FbReading, variables->len);
  time_us = fb_engine_read (self, variables, readings);
  for (guint i = 0; i < variables->len; i++)
    {
      FbRef variable = g_array_index (variables, FbRef, i);

      g_variant_builder_add (&values, "(usdu)", variable.id,
                             variable.port != 0 ? g_quark_to_string (variable.port) : "", readings[i].value,
                             (guint) readings[i].quality);
    }
  return g_variant_new (FB_VALUES_TYPE, time_us, &values);
}

GVariant *
fb_engine_answer_log (FbEngine *self, GVariant *request, GError **error)
{
  GVariantBuilder entries = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a(xsxxsss)"));
  g_autoptr (GArray) numbers = g_array_new (FALSE, FALSE, sizeof (gint64));
  g_autoptr (GPtrArray) events = NULL;
  gint64 after;
  guint limit;

  g_variant_get (request, "(xu)", &after, &limit);
  limit = MIN (limit, FB_MAX_ASKED_EVENTS);
  if (self->store == NULL)
    fb_refuse (error, _ ("This plant has no project file, so it has no log."));
  else
    events = fb_store_read_events_after (self->store, after, fb_user_role_get_event_kinds (self->user->role),
                                         limit + 1, numbers, error);
  if (events == NULL)
    return NULL;

  for (guint i = 0; i < MIN (events->len, limit); i++)
    {
      const FbEvent *event = g_ptr_array_index (events, i);
      const FbItem *item = fb_model_get (self->model, event->item);

      g_variant_builder_add (&entries, "(xsxxsss)", g_array_index (numbers, gint64, i),
                             fb_store_name_event_kind (event->kind), event->time_us, event->wall_us,
                             event->user, item != NULL ? item->name : "", event->text);
    }
  return g_variant_new (FB_LOG_TYPE, events->len > limit, &entries);
}
