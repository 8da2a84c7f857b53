#include "engine/query/fb-advice.h"

#include "engine/commands/fb-names.h"
#include "engine/model/fb-composite.h"
#include "engine/model/fb-properties.h"
#include "engine/query/fb-pipe-advice.h"
#include "engine/training/fb-lesson.h"

#include <glib/gi18n-lib.h>

/* A switch that is preset to true, as a pump's `run` is, could be set to nothing else that makes sense. */
static gboolean
is_unwired (const FbItem *module, int p)
{
  const FbPort *port = &module->module.shape->ports[p];

  return port->role == FB_INPUT && port->type != FB_FLUID && !port->optional &&
         !(port->type == FB_BOOL && port->preset != 0) && module->bindings[p].to.id == 0 &&
         module->bindings[p].value == port->preset;
}

/* A panel or another program may be what reads a result. */
static gboolean
is_unused (const FbItem *variable)
{
  gboolean is_written = variable->variable.writer.id != 0;

  if (variable->variable.role == FB_OUTPUT || (is_written && variable->variable.flags != 0))
    return FALSE;
  return variable->n_users == (is_written ? 1 : 0);
}

static char *
dup_plain_unit (const char *unit)
{
  g_autofree char *normal = g_utf8_normalize (unit, -1, G_NORMALIZE_NFKC);
  GString *plain = g_string_new (normal);

  g_string_replace (plain, " ", "", 0);
  g_string_replace (plain, "^", "", 0);
  return g_string_free (plain, FALSE);
}

/* m³/s is m3/s, but mW is not MW. A port in "/s" is in some unknown unit a second. */
static gboolean
units_differ (const char *a, const char *b)
{
  g_autofree char *plain_a = NULL, *plain_b = NULL;

  if (a == NULL || b == NULL || *a == '/' || *b == '/' || g_str_equal (a, b))
    return FALSE;
  plain_a = dup_plain_unit (a);
  plain_b = dup_plain_unit (b);
  return !g_str_equal (plain_a, plain_b);
}

static const char *
get_wired_unit (const FbModel *model, const FbItem *module, int p)
{
  FbVariableInfo info;

  return fb_model_describe (model, module->bindings[p].to, &info) ? info.unit : NULL;
}

/* The port whose unit @p should have: itself if it states one, or the first of its like that has one wired
 * to it; or -1. */
static int
find_model_port (const FbModel *model, const FbItem *module, int p)
{
  const FbPort *ports = module->module.shape->ports;

  if (ports[p].unit != NULL)
    return p;
  for (int other = 0; ports[p].alike && other < p; other++)
    if (ports[other].alike && get_wired_unit (model, module, other) != NULL)
      return other;
  return -1;
}

static gboolean
has_wrong_unit (const FbModel *model, const FbItem *module, int p)
{
  int other = module->bindings[p].to.id != 0 ? find_model_port (model, module, p) : -1;

  return other >= 0 &&
         units_differ (get_wired_unit (model, module, p), other == p ? module->module.shape->ports[p].unit
                                                                     : get_wired_unit (model, module, other));
}

static void
advise (GArray *const *lists, FbAdvice advice)
{
  g_array_append_val (lists[advice.kind], advice);
}

/* Adds the variables that @item uses without being among their users: those that it mentions, and the
 * members whose parts it lists. */
static void
add_used_from_afar (GHashTable *used, const FbModel *model, const FbItem *item)
{
  int n_listed = fb_item_is_list (item) ? item->n_bindings : 0;
  g_autoptr (GArray) named = fb_item_list_named_variables (model, item);

  for (int i = 0; i < n_listed + (named != NULL ? (int) named->len : 0); i++)
    {
      FbRef variable = i < n_listed ? item->bindings[i].to : g_array_index (named, FbRef, i - n_listed);
      const FbItem *target = fb_model_get (model, variable.id);

      if (target != NULL)
        g_hash_table_add (used, GUINT_TO_POINTER (fb_model_get_member (model, target)->id));
    }
}

static void
leave_out_used (GArray *unused, GHashTable *used)
{
  guint n_kept = 0;

  for (guint i = 0; i < unused->len; i++)
    if (!g_hash_table_contains (used, GUINT_TO_POINTER (g_array_index (unused, FbAdvice, i).item)))
      g_array_index (unused, FbAdvice, n_kept++) = g_array_index (unused, FbAdvice, i);
  g_array_set_size (unused, n_kept);
}

GArray *
fb_model_list_advice (const FbModel *model)
{
  GArray *lists[FB_N_ADVICE_KINDS];
  g_autoptr (GHashTable) used = g_hash_table_new (NULL, NULL);

  for (int kind = 0; kind < FB_N_ADVICE_KINDS; kind++)
    lists[kind] = g_array_new (FALSE, FALSE, sizeof (FbAdvice));

  for (const FbItem *item = NULL; (item = fb_model_next (model, item));)
    {
      gboolean has_unwired = FALSE;

      if (item->scope == FB_SCOPE_PART)
        continue;
      if (item->kind == FB_ITEM_VARIABLE && is_unused (item))
        advise (lists, (FbAdvice){ FB_ADVICE_UNUSED, item->id });
      if (fb_item_is_for_training (item) && !fb_training_check_item (model, item, NULL))
        advise (lists, (FbAdvice){ FB_ADVICE_TRAINING, item->id });
      add_used_from_afar (used, model, item);
      for (int p = 0; item->kind == FB_ITEM_MODULE && p < item->n_bindings; p++)
        {
          has_unwired |= is_unwired (item, p);
          if (has_wrong_unit (model, item, p))
            advise (lists, (FbAdvice){ FB_ADVICE_UNITS, item->id, p });
        }
      if (has_unwired && !item->module.disabled)
        advise (lists, (FbAdvice){ FB_ADVICE_UNWIRED, item->id });
    }
  fb_model_add_pipe_advice (model, lists[FB_ADVICE_PIPES]);
  leave_out_used (lists[FB_ADVICE_UNUSED], used);

  for (int kind = 1; kind < FB_N_ADVICE_KINDS; kind++)
    {
      g_array_append_vals (lists[0], lists[kind]->data, lists[kind]->len);
      g_array_unref (lists[kind]);
    }
  return lists[0];
}

static char *
describe_units (const FbModel *model, const FbItem *module, int p)
{
  int other = find_model_port (model, module, p);
  g_autofree char *tag = fb_model_dup_tag (model, module->bindings[p].to);
  g_autofree char *other_tag = fb_model_dup_tag (model, module->bindings[other].to);
  const FbPort *port = &module->module.shape->ports[p];

  if (other == p)
    return g_strdup_printf (_ ("%s.%s is in %s, but is wired to %s in %s. Convert it, or mend the unit."),
                            module->name, port->name, port->unit, tag, get_wired_unit (model, module, p));
  return g_strdup_printf (_ ("%s takes %s in %s together with %s in %s. Convert one, or mend its unit."),
                          module->name, other_tag, get_wired_unit (model, module, other), tag,
                          get_wired_unit (model, module, p));
}

static char *
describe_unwired (const FbItem *module)
{
  g_autoptr (GString) names = g_string_new (NULL);
  guint count = 0;

  for (int p = 0; p < module->n_bindings; p++)
    if (is_unwired (module, p))
      g_string_append_printf (names, "%s%s", count++ > 0 ? ", " : "", module->module.shape->ports[p].name);
  return g_strdup_printf (
      g_dngettext (GETTEXT_PACKAGE,
                   "%s has no wire to its input “%s”. Wire it, or set a number other than the preset.",
                   "%s has no wires to its inputs “%s”. Wire them, or set numbers other than the presets.",
                   count),
      module->name, names->str);
}

char *
fb_advice_dup_text (const FbAdvice *self, const FbModel *model)
{
  const FbItem *item = fb_model_get (model, self->item);
  g_autoptr (GError) error = NULL;

  if (self->kind == FB_ADVICE_TRAINING && !fb_training_check_item (model, item, &error))
    return g_strdup (error->message);
  if (self->kind == FB_ADVICE_PIPES)
    return fb_pipe_advice_dup_text (self, model);
  if (self->kind == FB_ADVICE_UNITS)
    return describe_units (model, item, self->port);
  if (self->kind == FB_ADVICE_UNWIRED)
    return describe_unwired (item);
  return g_strdup_printf (item->variable.writer.id != 0
                              ? _ ("%s is written, but nothing reads it. Wire it, trend it or delete it.")
                              : _ ("%s is not used. Wire it or delete it."),
                          item->name);
}
