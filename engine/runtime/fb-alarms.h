/* The alarms of a plan. They are evaluated in each frame, after the outputs. Their state is in blocks, like
 * that of modules, so snapshots and edits carry it in the same way. */
#pragma once

#include "engine/model/fb-alarm.h"
#include "engine/runtime/fb-plan.h"

/* What happened between two collections. More are counted, and `advance` pauses before it comes to that. */
#define FB_MAX_ALARM_NEWS 16384

typedef enum
{
  FB_NEWS_CAME,
  FB_NEWS_WENT,
  FB_NEWS_SUPPRESSED, /* while it was in alarm */
  FB_NEWS_UNSHELVED,  /* by its expiry */
} FbNewsKind;

typedef struct
{
  guint n_items;
  guint64 n_lost;
  struct
  {
    FbId alarm;
    FbNewsKind kind;
    gboolean is_first_out;
    gint64 time_us;
    double value;
  } items[FB_MAX_ALARM_NEWS];
} FbAlarmNews;

typedef struct FbAlarms FbAlarms;

/* Stands for the algorithm of the alarms' blocks. */
extern const FbAlgorithm fb_alarm_algorithm;

/* [control] Adds the blocks to the state of @plan, which is otherwise complete. */
FbAlarms *fb_alarms_new (const FbModel *model, const FbPlan *plan);
void fb_alarms_free (FbAlarms *self);

guint fb_alarms_count (const FbAlarms *self);

/* [control] */
const FbAlarms *fb_plan_get_alarms (const FbPlan *self);

/* [frame] */
void fb_alarms_evaluate (const FbAlarms *self, gint64 time_us, FbAlarmNews *news);

/* [frame] With an @id of 0, all of them. */
void fb_alarms_acknowledge (const FbAlarms *self, FbId id);

/* [frame] With an @until_us of 0, it is unshelved. */
void fb_alarms_shelve (const FbAlarms *self, FbId id, gint64 until_us);

/* [frame] Fills @statuses, which has room for all. Returns how many are not normal. */
guint fb_alarms_list (const FbAlarms *self, FbAlarmStatus *statuses);

/* [control] An alarm's saved columns hold the ID of its source, which means nothing in another model. In
 * @block, of one lane, this puts @to for @from, and 0 for any other. */
void fb_alarm_renumber_source (FbBlock *block, FbId from, FbId to);
