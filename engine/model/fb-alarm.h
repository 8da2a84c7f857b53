/* What an alarm item says, and the states that it can be in. Informed by ISA-18.2. */
#pragma once

#include "engine/model/fb-properties.h"

typedef enum
{
  FB_ALARM_HIGH,
  FB_ALARM_HIGH_HIGH,
  FB_ALARM_LOW,
  FB_ALARM_LOW_LOW,
  FB_ALARM_DEVIATION,
  FB_ALARM_RATE,
  FB_ALARM_DISCRETE,
  FB_ALARM_BAD,
  FB_N_ALARM_KINDS
} FbAlarmKind;

#define FB_LEAST_URGENT 4 /* priorities go from 1, the most urgent */

/* An alarm's live value is a sum of these. */
typedef enum
{
  FB_ALARM_ACTIVE = 1 << 0, /* its condition holds, whether or not it is muted */
  FB_ALARM_UNACKNOWLEDGED = 1 << 1,
  FB_ALARM_SHELVED = 1 << 2,
  FB_ALARM_SUPPRESSED = 1 << 3,
  FB_ALARM_FIRST_OUT = 1 << 4,

  FB_ALARM_MUTED = FB_ALARM_SHELVED | FB_ALARM_SUPPRESSED,
} FbAlarmBits;

typedef struct
{
  FbAlarmKind kind;
  int priority;
  double limit, band;
  gint64 delay_us;
  const char *group; /* for first-out, or NULL */

  /* Mentions. The last two may be NULL. */
  const char *tag, *reference, *suppress;
} FbAlarmSpec;

/* An alarm of a model is always accepted. The text is the item's own. */
gboolean fb_alarm_read (const FbItem *alarm, FbAlarmSpec *spec, GError **error);

/* The words of `kind=`, by FbAlarmKind. NULL-terminated. */
const char *const *fb_alarm_get_kind_words (void);

/* Translated, such as "High high". */
const char *fb_alarm_kind_get_label (FbAlarmKind kind);

/* Its description, or else that of its tag, or else the tag. Returns: (transfer none). */
const char *fb_alarm_get_message (const FbModel *model, const FbItem *alarm);

/* An alarm that is not in its normal state. */
typedef struct
{
  FbId id;
  FbAlarmBits state;
  gint64 since_us; /* when it last came */
  double value;    /* of its tag then */
  gint64 shelved_until_us;
} FbAlarmStatus;
