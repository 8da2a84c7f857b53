#include "canvas/fb-truths.h"

#include "canvas/fb-access.h"
#include "engine/model/fb-composite.h"
#include "engine/runtime/fb-action.h"
#include "engine/session/fb-ask-upsets.h"
#include "engine/session/fb-session-questions.h"
#include "widgets-lib/fb-format.h"

#define MOST_FILTERS 3

struct FbTruths
{
  FbSession *session;
  GtkWidget *widget;
  FbTruthsFunc changed;

  FbInquiry *inquiry;
  GHashTable *upsets; /* from the FbRef that holds a value to its FbTruth */
  FbWatch *watch;
  GArray *measured; /* of FbRef: what is watched */
};

static void
on_answer (GVariant *answer, gpointer data)
{
  FbTruths *self = data;
  const FbModel *model = fb_session_get_model (self->session);
  GVariantIter rows;
  const char *tag;
  gboolean is_on;
  double value;
  guint kind;

  g_hash_table_remove_all (self->upsets);
  g_variant_iter_init (&rows, answer);
  while (g_variant_iter_next (&rows, "(uu&sssxxbdd)", NULL, &kind, &tag, NULL, NULL, NULL, NULL, &is_on,
                              &value, NULL))
    {
      FbTruth truth = { kind == FB_ACTION_OVERRIDE ? FB_TRUTH_OVERRIDDEN : FB_TRUTH_FAILED, { value } };
      FbRef variable;

      if (!is_on || !fb_model_resolve (model, tag, &variable, NULL))
        continue;
      variable = fb_model_follow (model, variable);
      if (kind == FB_ACTION_OVERRIDE || !g_hash_table_contains (self->upsets, &variable))
        g_hash_table_insert (self->upsets, g_memdup2 (&variable, sizeof variable),
                             g_memdup2 (&truth, sizeof truth));
    }
  if (!fb_truths_has_any (self) && self->measured->len > 0)
    fb_watch_set_variables (self->watch, NULL, g_array_set_size (self->measured, 0)->len);
  self->changed (self->widget);
}

static void
on_measured (gpointer data)
{
  FbTruths *self = data;

  self->changed (self->widget);
}

static void
follow (FbTruths *self)
{
  g_clear_pointer (&self->inquiry, fb_inquiry_free);
  g_hash_table_remove_all (self->upsets);
  fb_watch_set_variables (self->watch, NULL, g_array_set_size (self->measured, 0)->len);
  if (gtk_widget_get_mapped (self->widget) && fb_station_has_role (self->session, FB_INSTRUCTOR))
    self->inquiry = fb_inquiry_new (self->session, FB_ASK_UPSETS, NULL, on_answer, self);
}

FbTruths *
fb_truths_new (FbSession *session, GtkWidget *widget, FbTruthsFunc changed)
{
  FbTruths *self = g_new0 (FbTruths, 1);

  *self = (FbTruths){ session, widget, changed };
  self->upsets = g_hash_table_new_full (fb_ref_hash, fb_ref_key_equal, g_free, g_free);
  self->measured = g_array_new (FALSE, FALSE, sizeof (FbRef));
  self->watch = fb_session_watch (session, on_measured, NULL, self);
  g_signal_connect_data (widget, "map", G_CALLBACK (follow), self, NULL, G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  g_signal_connect_data (widget, "unmap", G_CALLBACK (follow), self, NULL,
                         G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  follow (self);
  return self;
}

void
fb_truths_free (FbTruths *self)
{
  g_signal_handlers_disconnect_by_data (self->widget, self);
  g_clear_pointer (&self->inquiry, fb_inquiry_free);
  fb_watch_free (self->watch);
  g_hash_table_unref (self->upsets);
  g_array_unref (self->measured);
  g_free (self);
}

gboolean
fb_truths_has_any (const FbTruths *self)
{
  return self && g_hash_table_size (self->upsets) > 0;
}

static const FbTruth *
look_up (FbTruths *self, FbRef variable)
{
  FbRef holder = fb_model_follow (fb_session_get_model (self->session), variable);

  return g_hash_table_lookup (self->upsets, &holder);
}

static FbReading
read_measured (FbTruths *self, FbRef variable)
{
  const FbTruth *upset = look_up (self, variable);

  if (upset)
    return upset->reading;
  for (guint i = 0; i < self->measured->len; i++)
    if (fb_ref_equal (g_array_index (self->measured, FbRef, i), variable))
      return fb_session_read (self->session, variable);
  g_array_append_val (self->measured, variable);
  fb_watch_set_variables (self->watch, (FbRef *) self->measured->data, self->measured->len);
  return fb_session_read (self->session, variable);
}

/* The module whose first output @variable is, or NULL. */
static const FbItem *
find_source (const FbModel *model, FbRef variable)
{
  FbVariableInfo info;
  const FbItem *module;

  if (!fb_model_describe (model, fb_model_follow (model, variable), &info))
    return NULL;
  module = fb_model_get (model, info.writer.id);
  return module && fb_item_computes (module) &&
                 fb_ref_equal (info.writer, fb_module_get_port (module, fb_module_get_first_output (module)))
             ? module
             : NULL;
}

/* Looks upstream only through blocks whose output is the same quantity as their input. */
static gboolean
find_misreading (FbTruths *self, FbRef variable, int depth, FbTruth *truth)
{
  static const char *const filters[] = { "Median", "Lag", "MovingAverage", NULL };
  const FbItem *module = find_source (fb_session_get_model (self->session), variable);
  const char *algorithm = module ? module->module.shape->algorithm->name : "";
  gboolean is_transmitter = g_str_equal (algorithm, "Transmitter");

  if (!is_transmitter && (depth == 0 || !g_strv_contains (filters, algorithm)))
    return FALSE;
  for (int p = 0; p < module->n_bindings; p++)
    {
      const FbPort *port = &module->module.shape->ports[p];
      FbRef bound = fb_module_get_variable (module, p);

      if (is_transmitter && look_up (self, bound))
        {
          *truth = (FbTruth){ FB_TRUTH_MISREAD, read_measured (self, fb_module_get_variable (module, 0)),
                              module->id };
          return TRUE;
        }
      if (!is_transmitter && port->role == FB_INPUT && port->type == FB_REAL &&
          find_misreading (self, bound, depth - 1, truth))
        return TRUE;
    }
  return FALSE;
}

gboolean
fb_truths_find (FbTruths *self, FbRef variable, FbTruth *truth)
{
  const FbTruth *upset;

  if (!fb_truths_has_any (self) || !fb_model_get (fb_session_get_model (self->session), variable.id))
    return FALSE;
  if (!(upset = look_up (self, variable)))
    return find_misreading (self, variable, MOST_FILTERS, truth);
  *truth = *upset;
  return TRUE;
}

char *
fb_truths_format (FbTruths *self, FbRef variable, const FbTruth *truth)
{
  FbVariableInfo info;

  fb_model_describe (fb_session_get_model (self->session), variable, &info);
  return fb_format_in_range (truth->reading, &info);
}

char *
fb_format_in_range (FbReading reading, const FbVariableInfo *info)
{
  if (info->type == FB_REAL && fabs (reading.value) < 1e-5 * (info->high - info->low))
    reading.value = 0;
  return fb_format_reading (reading, info->type, info->unit);
}
