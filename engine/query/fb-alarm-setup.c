#include "engine/query/fb-alarm-setup.h"

#include "engine/commands/fb-quote.h"
#include "engine/model/fb-rules.h"
#include "engine/sdk/fb-words.h"

#include <glib/gi18n-lib.h>

static const struct
{
  const char *suffix;
  double share; /* of the range */
} KINDS[FB_N_ALARM_KINDS] = {
  [FB_ALARM_HIGH] = { "HI", 0.8 },       [FB_ALARM_HIGH_HIGH] = { "HH", 0.9 },
  [FB_ALARM_LOW] = { "LO", 0.2 },        [FB_ALARM_LOW_LOW] = { "LL", 0.1 },
  [FB_ALARM_DEVIATION] = { "DEV", 0.1 }, [FB_ALARM_RATE] = { "RATE", 0.05 },
  [FB_ALARM_DISCRETE] = { "ALARM" },     [FB_ALARM_BAD] = { "BAD" },
};

#define BAND_SHARE 0.01

typedef struct
{
  double low, span;
} Range;

static Range
get_range (const FbModel *model, FbRef variable, double value)
{
  FbVariableInfo info;

  if (fb_model_describe (model, variable, &info) && info.high > info.low && isfinite (info.high - info.low))
    return (Range){ info.low, info.high - info.low };
  return fabs (value) > 1e-9 && fabs (value) < 1e15 ? (Range){ value - fabs (value), 2 * fabs (value) }
                                                    : (Range){ 0, 100 };
}

/* To the third digit of the span, so that it reads well. */
static double
tidy (double value, Range range)
{
  double digits = 2 - floor (log10 (range.span)), scale = pow (10, fabs (digits));

  return digits >= 0 ? round (value * scale) / scale : round (value / scale) * scale;
}

static gboolean
is_level (FbAlarmKind kind)
{
  return kind < FB_ALARM_DEVIATION;
}

static double
suggest_limit (FbAlarmKind kind, Range range)
{
  return tidy ((is_level (kind) ? range.low : 0) + KINDS[kind].share * range.span, range);
}

static void
append_limits (GString *text, FbAlarmKind kind, Range range)
{
  fb_append_number (text, "limit", suggest_limit (kind, range));
  fb_append_number (text, "band", tidy (BAND_SHARE * range.span, range));
}

/* Returns: (transfer full): it may be taken. */
static char *
dup_name (const char *tag, FbAlarmKind kind)
{
  char *name = g_strdelimit (g_strjoin ("-", tag, KINDS[kind].suffix, NULL), "./", '-');

  if (fb_is_name (name))
    return name;
  g_free (name);
  return g_strdup (KINDS[kind].suffix);
}

static FbAlarmKind
find_missing_kind (const FbModel *model, FbRef variable)
{
  static const FbAlarmKind order[] = { FB_ALARM_HIGH, FB_ALARM_LOW, FB_ALARM_HIGH_HIGH, FB_ALARM_LOW_LOW };
  gboolean has[FB_N_ALARM_KINDS] = { FALSE };
  FbVariableInfo info;
  FbAlarmSpec spec;

  if (fb_model_describe (model, variable, &info) && info.type == FB_BOOL)
    return FB_ALARM_DISCRETE;
  for (const FbItem *item = NULL; (item = fb_model_next_of (model, FB_ITEM_ALARM, item));)
    if (fb_alarm_read (item, &spec, NULL) &&
        fb_ref_equal (fb_model_resolve_mention (model, spec.tag), variable))
      has[spec.kind] = TRUE;
  for (guint i = 0; i < G_N_ELEMENTS (order); i++)
    if (!has[order[i]])
      return order[i];
  return FB_ALARM_RATE;
}

char *
fb_alarm_append_new (GString *text, const FbModel *model, FbRef variable, double value)
{
  FbAlarmKind kind = find_missing_kind (model, variable);
  g_autofree char *tag = fb_model_dup_tag (model, variable);
  g_autofree char *base = dup_name (tag, kind);
  char *name = fb_model_make_name (model, base);

  g_string_append_printf (text, "alarm %s %s kind=%s", name, tag, fb_alarm_get_kind_words ()[kind]);
  if (kind != FB_ALARM_DISCRETE)
    append_limits (text, kind, get_range (model, variable, value));
  g_string_append_c (text, '\n');
  return name;
}

/* The set point of a controller that has @variable as its process value; or else @variable. */
static FbRef
find_set_point (const FbModel *model, FbRef variable)
{
  const FbItem *item = fb_model_get (model, variable.id);

  for (guint i = 0; item && i < item->n_users; i++)
    {
      const FbItem *user = fb_model_get (model, item->users[i]);
      int pv = fb_item_computes (user) ? fb_shape_find (user->module.shape, "pv") : -1;
      int sp = pv >= 0 ? fb_shape_find (user->module.shape, "sp") : -1;

      if (sp >= 0 && fb_ref_equal (fb_module_get_variable (user, pv), variable))
        return fb_module_get_variable (user, sp);
    }
  return variable;
}

static void
append_rename (GString *text, const FbModel *model, const FbItem *alarm, const FbAlarmSpec *old,
               FbAlarmKind kind)
{
  g_autofree char *suggested = dup_name (old->tag + 1, old->kind);
  g_autofree char *base = dup_name (old->tag + 1, kind);
  g_autofree char *name = fb_model_make_name (model, base);

  if (g_str_equal (alarm->name, suggested))
    g_string_append_printf (text, "\nrename %s %s", alarm->name, name);
}

void
fb_alarm_append_kind (GString *text, const FbModel *model, const FbItem *alarm, FbAlarmKind kind)
{
  g_autofree char *set_point = NULL;
  FbAlarmSpec old;
  FbRef variable;
  Range range;

  if (!fb_alarm_read (alarm, &old, NULL) || old.kind == kind)
    return;
  variable = fb_model_resolve_mention (model, old.tag);
  range = get_range (model, variable, is_level (old.kind) ? old.limit : (double) NAN);

  g_string_append_printf (text, "edit %s kind=%s", alarm->name, fb_alarm_get_kind_words ()[kind]);
  if (kind >= FB_ALARM_DISCRETE)
    g_string_append (text, " limit=\"\" band=\"\"");
  else if (!is_level (kind) || !is_level (old.kind) || old.limit == suggest_limit (old.kind, range))
    append_limits (text, kind, range);

  if (kind != FB_ALARM_DEVIATION)
    fb_append_text (text, "reference", "");
  else if (!old.reference && (set_point = fb_model_dup_tag (model, find_set_point (model, variable))))
    fb_append_text (text, "reference", set_point);
  append_rename (text, model, alarm, &old, kind);
}

static void
check_mention (const FbModel *model, const char *key, const char *mention, GStrvBuilder *problems)
{
  g_autoptr (GError) error = NULL;
  FbRef variable;

  if (!mention || (fb_model_resolve (model, mention + 1, &variable, &error) &&
                   fb_check_is_live (fb_model_get (model, variable.id), &error)))
    return;
  g_prefix_error (&error, "%s: ", key);
  g_strv_builder_add (problems, error->message);
}

GStrv
fb_alarm_list_problems (const FbModel *model, const FbItem *alarm)
{
  g_autoptr (GStrvBuilder) problems = g_strv_builder_new ();
  FbAlarmSpec spec;

  fb_alarm_read (alarm, &spec, NULL);
  check_mention (model, FB_TAG_KEY, spec.tag, problems);
  check_mention (model, "reference", spec.reference, problems);
  check_mention (model, "suppress", spec.suppress, problems);
  if (spec.kind == FB_ALARM_DEVIATION && fb_same_name (spec.tag, spec.reference))
    g_strv_builder_add (problems, _ ("Its reference is its own tag, so it never comes. Name the tag that it "
                                     "must stay near."));
  return g_strv_builder_end (problems);
}
