#include "engine/model/fb-alarm.h"

#include "engine/sdk/fb-words.h"

#include <glib/gi18n-lib.h>

const char *const *
fb_alarm_get_kind_words (void)
{
  static const char *const words[FB_N_ALARM_KINDS + 1] = { "high",      "high-high", "low",      "low-low",
                                                           "deviation", "rate",      "discrete", "bad" };

  return words;
}

const char *
fb_alarm_kind_get_label (FbAlarmKind kind)
{
  static const char *const labels[FB_N_ALARM_KINDS] = {
    NC_ ("alarm", "High"),     NC_ ("alarm", "High high"),   NC_ ("alarm", "Low"),
    NC_ ("alarm", "Low low"),  NC_ ("alarm", "Deviation"),   NC_ ("alarm", "Rate"),
    NC_ ("alarm", "Discrete"), NC_ ("alarm", "Bad quality"),
  };

  return g_dpgettext2 (GETTEXT_PACKAGE, "alarm", labels[kind]);
}

static double
get_number (const FbItem *alarm, const char *key, double preset)
{
  const char *word = fb_item_get_property (alarm, key);
  double value;

  return word != NULL && fb_parse_duration (word, &value) ? value : preset;
}

gboolean
fb_alarm_read (const FbItem *alarm, FbAlarmSpec *spec, GError **error)
{
  const char *word = fb_item_get_property (alarm, "kind");
  FbAlarmKind kind = 0;

  while (kind < FB_ALARM_BAD &&
         g_strcmp0 (word != NULL ? word : "discrete", fb_alarm_get_kind_words ()[kind]) != 0)
    kind++;
  *spec = (FbAlarmSpec){
    .kind = kind,
    .priority =
        (int) get_number (alarm, "priority", kind == FB_ALARM_HIGH_HIGH || kind == FB_ALARM_LOW_LOW ? 1 : 3),
    .limit = get_number (alarm, "limit", kind >= FB_ALARM_DISCRETE ? 1 : NAN),
    .band = get_number (alarm, "band", 0),
    .delay_us = llround (get_number (alarm, "delay", 0) * 1e6),
    .group = fb_item_get_property (alarm, "group"),
    .tag = fb_item_get_property (alarm, FB_TAG_KEY),
    .reference = fb_item_get_property (alarm, "reference"),
    .suppress = fb_item_get_property (alarm, "suppress"),
  };

  if (spec->tag == NULL)
    return fb_refuse (error, _ ("%s has no “tag”. Name the variable that it watches."), alarm->name);
  if (isnan (spec->limit))
    return fb_refuse (error, _ ("%s has no “limit”. Give the value at which it comes."), alarm->name);
  if (kind == FB_ALARM_DEVIATION && spec->reference == NULL)
    return fb_refuse (error,
                      _ ("%s has no “reference”. Name the tag that it must stay near, such as a set point."),
                      alarm->name);
  if ((kind == FB_ALARM_DEVIATION || kind == FB_ALARM_RATE) && spec->limit <= spec->band)
    return fb_refuse (error, _ ("%s could never clear. Give a “limit” above 0 and above its “band”."),
                      alarm->name);
  return TRUE;
}

const char *
fb_alarm_get_message (const FbModel *model, const FbItem *alarm)
{
  const char *tag = fb_item_get_property (alarm, FB_TAG_KEY);
  FbVariableInfo info;

  if (alarm->desc != NULL)
    return alarm->desc;
  return fb_model_describe (model, fb_model_resolve_mention (model, tag), &info) && info.desc != NULL
             ? info.desc
             : tag + 1;
}
