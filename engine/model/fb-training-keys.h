/* What the items for training say: malfunctions with their effects, and lessons with their events, endings,
 * objectives and answers. All of it is text in their properties, and this is its one description. */
#pragma once

#include "engine/model/fb-properties.h"

#define FB_MAX_STEPS 10

typedef enum
{
  FB_KEY_TEXT,
  FB_KEY_NUMBER,
  FB_KEY_PERCENT, /* from 0 to 100 */
  FB_KEY_DURATION,
  FB_KEY_SWITCH,    /* "true", or absent */
  FB_KEY_CHOICE,    /* one of `choices` */
  FB_KEY_TAG,       /* kept as a mention */
  FB_KEY_ALARM,     /* the same */
  FB_KEY_CONDITION, /* an expression */
  FB_KEY_COMMAND,
} FbKeyType;

typedef enum
{
  FB_OBJECTIVE_KEEP,
  FB_OBJECTIVE_REACH,
  FB_OBJECTIVE_RESPOND,
  FB_OBJECTIVE_STEPS,
  FB_OBJECTIVE_NEVER,
} FbObjectiveKind;

typedef struct
{
  FbItemKind kind;
  const char *name;
  FbKeyType type;
  const char *preset;         /* or NULL */
  const char *const *choices; /* NULL-terminated */
} FbTrainingKey;

/* Returns NULL if items of @kind have no such property. */
const FbTrainingKey *fb_training_key_find (FbItemKind kind, const char *name);

/* Those of @kind, with `desc`, its holder's key and `id`. NULL-terminated. */
const char *const *fb_training_list_keys (FbItemKind kind);

/* These give the preset if the key is absent, and with none NULL, NAN or -1. */
const char *fb_training_get_text (const FbItem *item, const char *key);
double fb_training_get_number (const FbItem *item, const char *key);
gint64 fb_training_get_us (const FbItem *item, const char *key);

/* The index of an effect's or an objective's `kind`: an FbFailKind or an FbObjectiveKind. */
int fb_training_get_kind (const FbItem *item);

/* The conditions of `step1` and on, leaving out gaps, and their labels, which are the conditions if there
 * are none. Returns how many. */
int fb_objective_list_steps (const FbItem *item, const char *conditions[FB_MAX_STEPS],
                             const char *labels[FB_MAX_STEPS]);

/* "until" or "by"; NULL for an objective that responds, and for any other item. */
const char *fb_objective_get_deadline_key (const FbItem *item);

/* Its description, or else its name. */
const char *fb_training_get_title (const FbItem *item);
