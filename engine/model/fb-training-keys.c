#include "engine/model/fb-training-keys.h"

#include "engine/sdk/fb-words.h"

#define MAX_KEYS 48
#define STEP(n)                                                                                              \
  { FB_ITEM_OBJECTIVE, "step" #n, FB_KEY_CONDITION }, { FB_ITEM_OBJECTIVE, "label" #n, FB_KEY_TEXT }

static const char *const effects[] = { "stuck", "to", "bias", "gain", "drift", "noise", NULL };
static const char *const objectives[] = { "keep", "reach", "respond", "steps", "never", NULL };

static const FbTrainingKey keys[] = {
  { FB_ITEM_MALFUNCTION, "severity", FB_KEY_PERCENT, "100" },
  { FB_ITEM_MALFUNCTION, "ramp", FB_KEY_DURATION, "0" },

  { FB_ITEM_EFFECT, "tag", FB_KEY_TAG },
  { FB_ITEM_EFFECT, "kind", FB_KEY_CHOICE, "to", effects },
  { FB_ITEM_EFFECT, "value", FB_KEY_NUMBER },
  { FB_ITEM_EFFECT, "delay", FB_KEY_DURATION, "0" },

  { FB_ITEM_LESSON, "briefing", FB_KEY_TEXT, "" },
  { FB_ITEM_LESSON, "initial", FB_KEY_TEXT },
  { FB_ITEM_LESSON, "limit", FB_KEY_DURATION, "10min" },
  { FB_ITEM_LESSON, "pass", FB_KEY_PERCENT, "70" },

  { FB_ITEM_EVENT, "at", FB_KEY_DURATION, "0" },
  { FB_ITEM_EVENT, "when", FB_KEY_CONDITION },
  { FB_ITEM_EVENT, "do", FB_KEY_COMMAND },

  { FB_ITEM_ENDING, "at", FB_KEY_DURATION, "0" },
  { FB_ITEM_ENDING, "when", FB_KEY_CONDITION },
  { FB_ITEM_ENDING, "fails", FB_KEY_SWITCH },

  { FB_ITEM_OBJECTIVE, "kind", FB_KEY_CHOICE, "reach", objectives },
  { FB_ITEM_OBJECTIVE, "weight", FB_KEY_PERCENT, "1" },
  { FB_ITEM_OBJECTIVE, "critical", FB_KEY_SWITCH },
  { FB_ITEM_OBJECTIVE, "hint", FB_KEY_TEXT, "" },
  { FB_ITEM_OBJECTIVE, "from", FB_KEY_DURATION, "0" },
  { FB_ITEM_OBJECTIVE, "until", FB_KEY_DURATION },
  { FB_ITEM_OBJECTIVE, "tag", FB_KEY_TAG },
  { FB_ITEM_OBJECTIVE, "low", FB_KEY_NUMBER },
  { FB_ITEM_OBJECTIVE, "high", FB_KEY_NUMBER },
  { FB_ITEM_OBJECTIVE, "grace", FB_KEY_DURATION, "0" },
  { FB_ITEM_OBJECTIVE, "when", FB_KEY_CONDITION },
  { FB_ITEM_OBJECTIVE, "by", FB_KEY_DURATION },
  { FB_ITEM_OBJECTIVE, "hold", FB_KEY_DURATION, "0" },
  { FB_ITEM_OBJECTIVE, "alarm", FB_KEY_ALARM },
  { FB_ITEM_OBJECTIVE, "within", FB_KEY_DURATION, "30s" },
  STEP (1),
  STEP (2),
  STEP (3),
  STEP (4),
  STEP (5),
  STEP (6),
  STEP (7),
  STEP (8),
  STEP (9),
  STEP (10),

  { FB_ITEM_ANSWER, "at", FB_KEY_DURATION, "0" },
  { FB_ITEM_ANSWER, "when", FB_KEY_CONDITION },
  { FB_ITEM_ANSWER, "delay", FB_KEY_DURATION, "0" },
  { FB_ITEM_ANSWER, "do", FB_KEY_COMMAND },
  { FB_ITEM_ANSWER, "for", FB_KEY_DURATION, "0" },
};

const FbTrainingKey *
fb_training_key_find (FbItemKind kind, const char *name)
{
  for (guint i = 0; kind >= FB_ITEM_MALFUNCTION && i < G_N_ELEMENTS (keys); i++)
    if (keys[i].kind == kind && g_str_equal (keys[i].name, name))
      return &keys[i];
  return NULL;
}

static void
list_keys (FbItemKind kind, const char **names)
{
  for (guint i = 0; i < G_N_ELEMENTS (keys); i++)
    if (keys[i].kind == kind)
      *names++ = keys[i].name;
  *names++ = kind == FB_ITEM_MALFUNCTION || kind == FB_ITEM_LESSON ? "system" : fb_kind_get_parent_key (kind);
  *names++ = "desc";
  *names = "id";
}

const char *const *
fb_training_list_keys (FbItemKind kind)
{
  static const char *names[FB_N_ITEM_KINDS][MAX_KEYS];
  static gsize is_listed;

  if (g_once_init_enter (&is_listed))
    {
      for (FbItemKind each = FB_ITEM_MALFUNCTION; each < FB_N_ITEM_KINDS; each++)
        list_keys (each, names[each]);
      g_once_init_leave (&is_listed, TRUE);
    }
  return names[kind];
}

const char *
fb_training_get_text (const FbItem *item, const char *key)
{
  const char *text = fb_item_get_property (item, key);
  const FbTrainingKey *known = text == NULL ? fb_training_key_find (item->kind, key) : NULL;

  return known != NULL ? known->preset : text;
}

double
fb_training_get_number (const FbItem *item, const char *key)
{
  const char *text = fb_training_get_text (item, key);
  double value;

  return text != NULL && (fb_parse_number (text, &value) || fb_parse_duration (text, &value)) ? value : NAN;
}

gint64
fb_training_get_us (const FbItem *item, const char *key)
{
  double seconds = fb_training_get_number (item, key);

  return isnan (seconds) ? -1 : llround (seconds * 1e6);
}

int
fb_training_get_kind (const FbItem *item)
{
  const char *const *choices = item->kind == FB_ITEM_EFFECT ? effects : objectives;
  int index = 0;

  while (choices[index + 1] != NULL && g_strcmp0 (choices[index], fb_training_get_text (item, "kind")) != 0)
    index++;
  return index;
}

int
fb_objective_list_steps (const FbItem *item, const char *conditions[FB_MAX_STEPS],
                         const char *labels[FB_MAX_STEPS])
{
  int n = 0;

  for (int i = 1; i <= FB_MAX_STEPS; i++)
    {
      g_autofree char *step = g_strdup_printf ("step%d", i), *label = g_strdup_printf ("label%d", i);

      conditions[n] = fb_item_get_property (item, step);
      labels[n] = fb_item_get_property (item, label);
      if (labels[n] == NULL)
        labels[n] = conditions[n];
      n += conditions[n] != NULL;
    }
  return n;
}

const char *
fb_training_get_title (const FbItem *item)
{
  return item->desc != NULL ? item->desc : item->name;
}

const char *
fb_objective_get_deadline_key (const FbItem *item)
{
  static const char *const deadlines[] = { "until", "by", NULL, "by", "until" };

  return item->kind == FB_ITEM_OBJECTIVE ? deadlines[fb_training_get_kind (item)] : NULL;
}
