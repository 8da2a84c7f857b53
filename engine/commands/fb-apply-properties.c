/* The keys that are kept as text, and how mentions follow a name. */
#include "engine/commands/fb-apply-private.h"
#include "engine/commands/fb-names.h"
#include "engine/commands/fb-read.h"
#include "engine/model/fb-alarm.h"
#include "engine/model/fb-link-keys.h"
#include "engine/model/fb-rules.h"
#include "engine/model/fb-training-keys.h"
#include "engine/sdk/fb-words.h"

#include <glib/gi18n-lib.h>

static gboolean
set_choice (FbItem *item, const char *key, const char *word, const char *const *choices, GError **error)
{
  int index = *word != '\0' ? fb_read_choice (key, word, choices, error) : 0;

  if (index >= 0)
    fb_item_set_property (item, key, *word != '\0' ? choices[index] : "");
  return index >= 0;
}

static gboolean
check_alarm_number (const char *key, const char *word, GError **error)
{
  gint64 whole;
  double value;

  if (g_str_equal (key, "priority"))
    return fb_read_integer (key, word, 1, FB_LEAST_URGENT, &whole, error);
  if (g_str_equal (key, "delay"))
    return fb_read_duration (key, word, 0, &whole, error);
  if (!fb_read_number (key, word, FALSE, &value, error) || !fb_check_value (FB_REAL, key, value, error))
    return FALSE;
  return value >= 0 || g_str_equal (key, "limit") ||
         fb_refuse (error, _ ("“%s” cannot be %s. Give %s or more."), key, word, "0");
}

typedef struct
{
  FbId alarm;
  const char *key;
  int line;
} Claim;

static gboolean
set_alarm_property (FbApply *self, FbItem *item, const char *key, const char *word, GError **error)
{
  static const char *const mentions[] = { FB_TAG_KEY, "reference", "suppress", NULL };
  g_autofree char *mention = NULL;

  if (g_str_equal (key, "kind"))
    return set_choice (item, key, word, fb_alarm_get_kind_words (), error);
  if (*word != '\0' && g_strv_contains (mentions, key))
    {
      word = mention = g_strconcat ("@", word + strspn (word, "@"), NULL);

      /* One that comes back with its ID may have been broken when it was stored. */
      if (!self->has_id)
        g_array_append_vals (self->alarm_tags, &(Claim){ item->id, key, self->line }, 1);
    }
  else if (*word != '\0' && !g_str_equal (key, "group") && !check_alarm_number (key, word, error))
    return FALSE;
  fb_item_set_property (item, key, word);
  return TRUE;
}

static gboolean
check_condition (const char *text, GError **error)
{
  g_autofree char *problem = NULL;
  FbExpression *expression = fb_expression_new (text, &problem);

  if (expression == NULL)
    return fb_refuse (error, "%s", problem);
  fb_expression_free (expression);
  return TRUE;
}

/* Edits are left out, since they would outlast the lesson. */
static gboolean
check_command (const FbItem *item, const char *text, GError **error)
{
  int line;
  g_autoptr (FbScript) script = fb_script_parse (text, -1, &line, error);
  FbVerb verb = script != NULL && script->n_commands == 1 ? script->commands->verb : FB_N_VERBS;

  if (script == NULL)
    return FALSE;
  if (verb >= FB_VERB_WRITE && verb <= FB_VERB_UNSHELVE)
    return TRUE;
  if (item->kind == FB_ITEM_ANSWER)
    return fb_refuse (
        error, _ ("“%s” is not what an operator does. Give one write, press, ack, shelve or unshelve."),
        text);
  return (verb >= FB_VERB_OVERRIDE && verb <= FB_VERB_INJECT) || verb == FB_VERB_BOOKMARK ||
         verb == FB_VERB_FREEZE ||
         fb_refuse (error,
                    _ ("“%s” cannot be an event. Give one command, such as inject, fail, clear or write."),
                    text);
}

static gboolean
check_training_word (const FbItem *item, const FbTrainingKey *key, const char *word, GError **error)
{
  gint64 whole;
  double value;

  if (key->type == FB_KEY_CONDITION)
    return check_condition (word, error);
  if (key->type == FB_KEY_COMMAND)
    return check_command (item, word, error);
  if (key->type == FB_KEY_DURATION)
    return fb_read_duration (key->name, word, item->kind == FB_ITEM_LESSON, &whole, error);
  if (key->type != FB_KEY_NUMBER && key->type != FB_KEY_PERCENT)
    return TRUE;
  return fb_read_number (key->name, word, FALSE, &value, error) &&
         fb_check_value (FB_REAL, key->name, value, error) &&
         (key->type == FB_KEY_NUMBER || (value >= 0 && value <= 100) ||
          fb_refuse (error, _ ("“%s” cannot be %s. Give a number from 0 to 100."), key->name, word));
}

/* What it names may be missing, and what it needs may come later, so that a form can fill it in by parts. */
static gboolean
set_training_property (FbItem *item, const FbTrainingKey *key, const char *word, GError **error)
{
  g_autofree char *mention = NULL;
  gint64 is_on = 0;

  if (key->type == FB_KEY_CHOICE)
    return set_choice (item, key->name, word, key->choices, error);
  if (*word != '\0' && (key->type == FB_KEY_SWITCH ? !fb_read_integer (key->name, word, 0, 1, &is_on, error)
                                                   : !check_training_word (item, key, word, error)))
    return FALSE;
  if (*word != '\0' && (key->type == FB_KEY_TAG || key->type == FB_KEY_ALARM))
    word = mention = g_strconcat ("@", word + strspn (word, "@"), NULL);
  fb_item_set_property (item, key->name, key->type != FB_KEY_SWITCH ? word : is_on ? "true" : "");
  return TRUE;
}

gboolean
fb_apply_property (FbApply *self, FbItem *item, const char *key, const char *word, GError **error)
{
  static const char *const charts[] = { "trend", "bars", "xy", NULL };
  static const char *const axes[] = { "shared", "separate", "stacked", NULL };

  if (item->kind == FB_ITEM_ALARM)
    return set_alarm_property (self, item, key, word, error);
  if (item->kind == FB_ITEM_MAP && g_str_equal (key, FB_TAG_KEY))
    return set_alarm_property (self, item, FB_TAG_KEY, word, error);
  if (item->kind == FB_ITEM_MAP && g_str_equal (key, FB_MAP_NUMBER_KEY))
    return fb_apply_map_number (self, item, word, error);
  if (fb_item_is_for_training (item))
    return set_training_property (item, fb_training_key_find (item->kind, key), word, error);
  if (item->kind == FB_ITEM_TREND)
    return set_choice (item, key, word, g_str_equal (key, "chart") ? charts : axes, error);
  if (!fb_is_name (key))
    return fb_refuse (error, _ ("“%s” cannot be a name. Use letters, digits, _ and -."), key);
  fb_item_set_property (item, key, word);
  return TRUE;
}

GArray *
fb_alarm_tags_new (void)
{
  return g_array_new (FALSE, FALSE, sizeof (Claim));
}

gboolean
fb_apply_check_alarm_tags (FbApply *self, GError **error)
{
  for (guint i = 0; i < self->alarm_tags->len; i++)
    {
      const Claim *claim = &g_array_index (self->alarm_tags, Claim, i);
      const FbItem *alarm = fb_model_get (self->model, claim->alarm);
      const char *tag = alarm != NULL ? fb_get_mention (fb_item_get_property (alarm, claim->key)) : NULL;
      FbRef variable;

      fb_apply_blame (self, claim->line);
      if (tag != NULL && (!fb_model_resolve (self->model, tag, &variable, error) ||
                          !fb_check_is_live (fb_model_get (self->model, variable.id), error)))
        return FALSE;
    }
  return TRUE;
}

/* ---- Following names ---- */

typedef struct
{
  FbId holder;
  const char *key;
  FbRef named;
  FbId instance; /* that it is a part of, or 0 */
} Mention;

/* A walk along the names of one property. Each has a Mention, even if it names nothing. */
typedef struct
{
  const FbModel *model;
  GArray *mentions;
  Mention place;
  guint next;
  const char *heir;
} Walk;

static char *
take_mention (const char *tag, gpointer data)
{
  Walk *walk = data;
  const char *dot = strchr (tag, '.');
  g_autofree char *name = g_strndup (tag, strcspn (tag, "."));
  const FbItem *named = fb_model_find (walk->model, name);
  int port = dot != NULL && named != NULL && named->kind == FB_ITEM_MODULE
                 ? fb_shape_find (named->module.shape, dot + 1)
                 : -1;
  Mention mention = walk->place;

  if (named != NULL && (dot == NULL || port >= 0))
    {
      mention.named = port >= 0 ? fb_module_get_port (named, port) : (FbRef){ named->id };
      mention.instance = named->scope == FB_SCOPE_PART ? named->parent : 0;
    }
  g_array_append_val (walk->mentions, mention);
  return NULL;
}

GArray *
fb_mentions_take (FbApply *self)
{
  Walk walk = { self->model, g_array_new (FALSE, FALSE, sizeof (Mention)) };

  for (const FbItem *item = NULL; (item = fb_model_next (self->model, item));)
    for (int i = 0; i < item->n_properties; i++)
      {
        walk.place = (Mention){ item->id, item->properties[i].key };
        g_free (fb_property_respell (item, &item->properties[i], take_mention, &walk));
      }
  return walk.mentions;
}

/* What has lost its ID or its port has become @heir. Returns NULL if there is nothing to say. */
static char *
respell (const FbModel *model, const Mention *mention, const char *heir)
{
  const FbItem *named = fb_model_get (model, mention->named.id),
               *instance = fb_model_get (model, mention->instance);
  char *tag = named != NULL ? fb_item_dup_tag (named, mention->named) : NULL;

  if (tag != NULL || heir == NULL)
    return tag;
  if (named != NULL)
    return g_strconcat (named->name, ".", fb_name_get_local (heir), NULL);
  return instance != NULL ? g_strconcat (instance->name, "/", fb_name_get_local (heir), NULL)
                          : g_strdup (heir);
}

static char *
follow_mention (const char *tag, gpointer data)
{
  Walk *walk = data;
  const Mention *mention = &g_array_index (walk->mentions, Mention, walk->next++);
  g_autofree char *other = mention->named.id != 0 ? respell (walk->model, mention, walk->heir) : NULL;

  return other != NULL && !fb_same_name (other, tag) ? g_steal_pointer (&other) : NULL;
}

void
fb_mentions_follow (FbApply *self, const GArray *mentions, const char *heir)
{
  Walk walk = { self->model, (GArray *) mentions, .heir = heir };

  while (walk.next < mentions->len)
    {
      Mention first = g_array_index (mentions, Mention, walk.next);
      const FbItem *holder = fb_model_get (self->model, first.holder);
      FbItemProperty property = { first.key, (char *) fb_item_get_property (holder, first.key) };
      g_autofree char *value = fb_property_respell (holder, &property, follow_mention, &walk);

      if (value != NULL)
        fb_item_set_property (fb_edit_touch (self->edit, first.holder), first.key, value);
    }
}
