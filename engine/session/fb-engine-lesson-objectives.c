/* The five kinds of objective: what each watches for, and its verdict. A watcher fires before the frame after
 * the one that it saw, so times are put back to that frame. */
#include "engine/model/fb-alarm.h"
#include "engine/runtime/fb-action-text.h"
#include "engine/sdk/fb-words.h"
#include "engine/session/fb-engine-lesson.h"

#include <glib/gi18n-lib.h>

#define MAX_SHOWN_VALUES 4

typedef struct
{
  FbEngine *engine;
  const FbAttempt *attempt;
  const FbItem *item;
  FbStanding progress;
  gint64 seen_us;
  GStringChunk *words; /* holds the parts of a reason */
} Judge;

static const char *
hold (const Judge *self, char *text)
{
  g_autofree char *owned = text;

  return g_string_chunk_insert (self->words, owned);
}

static const char *
get_text (const Judge *self, const char *key)
{
  const char *text = fb_training_get_text (self->item, key);

  return text != NULL ? text + (*text == '@') : "";
}

/* ---- Words ---- */

static const char *
say_time (const Judge *self, gint64 time_us)
{
  return hold (self, fb_lesson_format_time (time_us - self->attempt->start_us));
}

static const char *
say_span (const Judge *self, gint64 span_us)
{
  char number[FB_NUMBER_SIZE];

  return hold (self, g_strdup_printf (_ ("%s s"), fb_format_number (number, (double) span_us / 1e6)));
}

static const char *
say_value (const Judge *self, const char *tag)
{
  g_autoptr (GArray) variables = g_array_new (FALSE, TRUE, sizeof (FbRef));
  char number[FB_NUMBER_SIZE];
  FbVariableInfo info;
  FbReading reading;
  FbRef variable;

  if (!fb_model_resolve (self->engine->model, tag, &variable, NULL) ||
      !fb_model_describe (self->engine->model, variable, &info))
    return "?";
  fb_runtime_read (self->engine->runtime, g_array_append_val (variables, variable), &reading);
  return hold (self, g_strjoin (" ", g_ascii_formatd (number, sizeof number, "%.5g", reading.value + 0.0),
                                info.unit, NULL));
}

/* Such as "LT-101 = 0.5 m, XV-1 = 0", or with no names the condition itself. */
static const char *
say_values (const Judge *self, const char *condition)
{
  g_autofree char *problem = NULL;
  FbExpression *expression = fb_expression_new (condition, &problem);
  int n_names = expression != NULL ? fb_expression_n_names (expression) : 0;
  GString *text = g_string_new (n_names == 0 ? condition : NULL);

  for (int i = 0; i < MIN (n_names, MAX_SHOWN_VALUES); i++)
    g_string_append_printf (text, "%s%s = %s", i > 0 ? ", " : "", fb_expression_name (expression, i),
                            say_value (self, fb_expression_name (expression, i)));
  g_clear_pointer (&expression, fb_expression_free);
  return hold (self, g_string_free (text, FALSE));
}

static const char *
say_band (const Judge *self)
{
  const char *low = get_text (self, "low"), *high = get_text (self, "high");

  return hold (self, *low == '\0'    ? g_strdup_printf (_ ("%s or less"), high)
                     : *high == '\0' ? g_strdup_printf (_ ("%s or more"), low)
                                     : g_strdup_printf (_ ("%s to %s"), low, high));
}

static void decide (const Judge *self, gboolean is_met, const char *format, ...) G_GNUC_PRINTF (3, 4);

static void
decide (const Judge *self, gboolean is_met, const char *format, ...)
{
  g_autofree char *reason = NULL;
  va_list arguments;

  va_start (arguments, format);
  reason = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  fb_engine_unwatch (self->engine, self->item);
  fb_engine_note (self->engine, self->item, is_met ? FB_NOTE_MET : FB_NOTE_FAILED, self->seen_us, reason);
}

/* ---- Watching ---- */

static void
watch (const Judge *self, const char *condition, gboolean is_wanted, FbSign sign, int number)
{
  fb_engine_watch (self->engine, self->item,
                   is_wanted ? condition : hold (self, g_strdup_printf ("not(%s)", condition)), sign, number);
}

/* The frame at @time_us still counts. */
static void
watch_until (const Judge *self, gint64 time_us, FbSign sign)
{
  fb_engine_watch_clock (self->engine, self->item, time_us + 1, sign);
}

static const char *
get_outside (const Judge *self)
{
  char low[FB_NUMBER_SIZE], high[FB_NUMBER_SIZE];
  const char *tag = get_text (self, "tag");

  /* A side that is left out is NAN, which fmax() and fmin() pass over. */
  return hold (
      self,
      g_strdup_printf ("'%s' < %s || '%s' > %s", tag,
                       fb_format_number (low, fmax (fb_training_get_number (self->item, "low"), -1e300)), tag,
                       fb_format_number (high, fmin (fb_training_get_number (self->item, "high"), 1e300))));
}

static const char *
get_unacknowledged (const Judge *self)
{
  const char *alarm = get_text (self, "alarm");

  return hold (self, g_strdup_printf ("floor('%s' / %d) > 2 * floor('%s' / %d)", alarm,
                                      FB_ALARM_UNACKNOWLEDGED, alarm, 2 * FB_ALARM_UNACKNOWLEDGED));
}

static gboolean
holds_now (const Judge *self, const char *condition)
{
  g_autoptr (GArray) operands = fb_condition_resolve (condition, self->engine->model, NULL);
  guint n = operands != NULL ? operands->len : 0;
  g_autofree FbReading *readings = g_new (FbReading, n + 1);
  g_autofree double *values = g_new (double, n + 1);
  g_autofree char *problem = NULL;
  FbExpression *expression;
  double value;

  if (operands == NULL)
    return FALSE;
  fb_runtime_read (self->engine->runtime, operands, readings);
  expression = fb_expression_new (condition, &problem);
  for (guint i = 0; i < n; i++)
    {
      values[i] = readings[i].value;
      fb_expression_bind (expression, (int) i, (int) i);
    }
  value = fb_expression_evaluate (expression, values);
  fb_expression_free (expression);
  return fabs (value) > 0;
}

/* A later step may hold already, as "shut the vent" does before "open the vent". It is early only if it comes
 * true. Before the first frame of a cold start, no value can be trusted. */
static void
watch_steps (const Judge *self)
{
  const char *conditions[FB_MAX_STEPS], *labels[FB_MAX_STEPS];
  int n_steps = fb_objective_list_steps (self->item, conditions, labels);

  for (int i = self->progress.n_steps; i < n_steps; i++)
    if (i == self->progress.n_steps)
      watch (self, conditions[i], TRUE, FB_SIGN_ENTER, i);
    else if (self->attempt->end_us == 0 || holds_now (self, conditions[i]))
      watch (self, conditions[i], FALSE, FB_SIGN_READY, i);
    else
      watch (self, conditions[i], TRUE, FB_SIGN_RISEN, i);
}

/* Its watchers follow from its progress alone. */
static void
rewatch (const Judge *self)
{
  const FbItem *item = self->item;
  const char *key = fb_objective_get_deadline_key (item), *when = get_text (self, "when");
  gint64 since_us = self->progress.since_us;
  gboolean is_in = since_us >= 0;
  FbSign sign = is_in ? FB_SIGN_LEAVE : FB_SIGN_ENTER;
  gint64 allowed_us = 0;

  fb_engine_unwatch (self->engine, item);
  switch (fb_training_get_kind (item))
    {
    case FB_OBJECTIVE_KEEP:
      watch (self, get_outside (self), !is_in, sign, 0);
      allowed_us = fb_training_get_us (item, "grace") - self->progress.spent_us;
      break;
    case FB_OBJECTIVE_RESPOND:
      if (is_in && *when != '\0')
        watch (self, when, TRUE, sign, 0);
      else
        watch (self, get_unacknowledged (self), !is_in, sign, 0);
      allowed_us = fb_training_get_us (item, "within");
      break;
    case FB_OBJECTIVE_STEPS:
      watch_steps (self);
      break;
    default:
      watch (self, when, !is_in, sign, 0);
      allowed_us = fb_training_get_us (item, "hold");
    }
  if (is_in)
    watch_until (self, since_us + allowed_us, FB_SIGN_SPENT);
  if (key != NULL && fb_training_get_us (item, key) >= 0)
    watch_until (self, self->attempt->start_us + fb_training_get_us (item, key), FB_SIGN_DEADLINE);
}

/* ---- Verdicts ---- */

static void
judge_deadline (const Judge *self)
{
  const char *conditions[FB_MAX_STEPS], *labels[FB_MAX_STEPS];
  const FbStanding *progress = &self->progress;
  const char *now = say_time (self, self->seen_us);
  gint64 spent_us =
      progress->spent_us + (progress->since_us >= 0 ? self->attempt->end_us - progress->since_us : 0);
  int n_steps = fb_objective_list_steps (self->item, conditions, labels);
  int kind = fb_training_get_kind (self->item);

  if (kind == FB_OBJECTIVE_KEEP && spent_us == 0)
    decide (self, TRUE, _ ("%s stayed in its band, %s, until %s."), get_text (self, "tag"), say_band (self),
            now);
  else if (kind == FB_OBJECTIVE_KEEP)
    decide (self, TRUE, _ ("%s was outside its band, %s, for %s of the %s allowed."), get_text (self, "tag"),
            say_band (self), say_span (self, spent_us),
            say_span (self, fb_training_get_us (self->item, "grace")));
  else if (kind == FB_OBJECTIVE_REACH && progress->since_us >= 0)
    decide (self, FALSE, _ ("It was reached at %s, too late to be held for %s by %s."),
            say_time (self, progress->since_us), say_span (self, fb_training_get_us (self->item, "hold")),
            now);
  else if (kind == FB_OBJECTIVE_REACH)
    decide (self, FALSE, _ ("It was not reached by %s, when %s."), now,
            say_values (self, get_text (self, "when")));
  else if (kind == FB_OBJECTIVE_RESPOND && progress->since_us >= 0)
    decide (self, FALSE, _ ("%s came at %s, and had no response by the end."), get_text (self, "alarm"),
            say_time (self, progress->since_us));
  else if (kind == FB_OBJECTIVE_RESPOND)
    decide (self, TRUE, _ ("%s never came."), get_text (self, "alarm"));
  else if (kind == FB_OBJECTIVE_STEPS && progress->n_steps < n_steps)
    decide (self, FALSE, _ ("Step %d, “%s”, was not done by %s."), progress->n_steps + 1,
            labels[progress->n_steps], now);
  else
    decide (self, TRUE, _ ("It did not happen up to %s."), now);
}

static void
judge_spent (const Judge *self)
{
  const char *now = say_time (self, self->seen_us), *since = say_time (self, self->progress.since_us);
  const char *tag = get_text (self, "tag"), *when = get_text (self, "when");
  gint64 grace_us = fb_training_get_us (self->item, "grace"),
         hold_us = fb_training_get_us (self->item, "hold");
  int kind = fb_training_get_kind (self->item);

  if (kind == FB_OBJECTIVE_KEEP && grace_us == 0)
    decide (self, FALSE, _ ("%s left its band, %s, at %s, when it was %s."), tag, say_band (self), now,
            say_value (self, tag));
  else if (kind == FB_OBJECTIVE_KEEP)
    decide (self, FALSE, _ ("%s had been outside its band, %s, for more than %s at %s, when it was %s."), tag,
            say_band (self), say_span (self, grace_us), now, say_value (self, tag));
  else if (kind == FB_OBJECTIVE_RESPOND)
    decide (self, FALSE, _ ("%s came at %s, and had no response within %s."), get_text (self, "alarm"), since,
            say_span (self, fb_training_get_us (self->item, "within")));
  else if (kind == FB_OBJECTIVE_NEVER)
    decide (self, FALSE, _ ("It happened at %s, when %s."), now, say_values (self, when));
  else if (hold_us == 0)
    decide (self, TRUE, _ ("It was reached at %s, when %s."), now, say_values (self, when));
  else
    decide (self, TRUE, _ ("It was reached at %s, and held for %s."), since, say_span (self, hold_us));
}

static void
judge_step (Judge *self, FbSign sign, int step)
{
  const char *conditions[FB_MAX_STEPS], *labels[FB_MAX_STEPS];
  int n_steps = fb_objective_list_steps (self->item, conditions, labels), due = self->progress.n_steps;

  if (step >= n_steps || due >= n_steps || (sign != FB_SIGN_ENTER && step <= due))
    return;
  if (sign == FB_SIGN_READY)
    watch (self, conditions[step], TRUE, FB_SIGN_RISEN, step);
  else if (sign == FB_SIGN_RISEN)
    fb_engine_watch_last (self->engine, self->item, FB_SIGN_EARLY, step);
  else if (sign == FB_SIGN_EARLY && self->progress.stepped_us == self->seen_us)
    watch (self, conditions[step], FALSE, FB_SIGN_READY, step); /* it came with the step that was due */
  else if (sign == FB_SIGN_EARLY)
    decide (self, FALSE, _ ("Step %d, “%s”, was done at %s, before step %d, “%s”."), step + 1, labels[step],
            say_time (self, self->seen_us), due + 1, labels[due]);
  else if (++self->progress.n_steps == n_steps)
    decide (self, TRUE, _ ("The steps were done in order, the last at %s."), say_time (self, self->seen_us));
  else
    {
      fb_engine_note (self->engine, self->item, FB_NOTE_STEPPED, self->seen_us, "");
      watch (self, conditions[due + 1], TRUE, FB_SIGN_ENTER, due + 1);
    }
}

static void
judge_crossing (Judge *self, FbSign sign)
{
  FbStanding *progress = &self->progress;
  int kind = fb_training_get_kind (self->item);

  if (sign == FB_SIGN_LEAVE && kind == FB_OBJECTIVE_RESPOND)
    {
      decide (self, TRUE, _ ("%s came at %s, and had a response after %s of the %s allowed."),
              get_text (self, "alarm"), say_time (self, progress->since_us),
              say_span (self, self->seen_us - progress->since_us),
              say_span (self, fb_training_get_us (self->item, "within")));
      return;
    }
  fb_engine_note (self->engine, self->item, sign == FB_SIGN_ENTER ? FB_NOTE_ENTERED : FB_NOTE_LEFT,
                  self->seen_us, "");
  progress->spent_us += sign == FB_SIGN_LEAVE ? self->seen_us - progress->since_us : 0;
  progress->since_us = sign == FB_SIGN_ENTER ? self->seen_us : -1;

  /* What needs no more time is decided at once, before the lesson can end on the same frame. */
  if (sign == FB_SIGN_ENTER &&
      (kind == FB_OBJECTIVE_NEVER ||
       (kind == FB_OBJECTIVE_REACH && fb_training_get_us (self->item, "hold") == 0) ||
       (kind == FB_OBJECTIVE_KEEP && fb_training_get_us (self->item, "grace") <= progress->spent_us)))
    judge_spent (self);
  else
    rewatch (self);
}

void
fb_engine_judge_objective (FbEngine *self, const FbAttempt *attempt, FbStanding *progress, FbSign sign,
                           int number)
{
  g_autoptr (GStringChunk) words = g_string_chunk_new (256);
  gint64 step_us = fb_plan_get_least_step_us (fb_runtime_get_plan (self->runtime));
  Judge judge = {
    self, attempt, progress->item, *progress, (attempt->end_us - 1) / step_us * step_us, words
  };

  if (sign == FB_SIGN_OPEN)
    {
      fb_engine_note (self, judge.item, FB_NOTE_OPENED, attempt->end_us, "");
      rewatch (&judge);
    }
  else if (sign == FB_SIGN_DEADLINE)
    judge_deadline (&judge);
  else if (sign == FB_SIGN_SPENT)
    judge_spent (&judge);
  else if (fb_training_get_kind (judge.item) == FB_OBJECTIVE_STEPS)
    judge_step (&judge, sign, number);
  else
    judge_crossing (&judge, sign);
}

void
fb_engine_close_objective (FbEngine *self, const FbAttempt *attempt, const FbStanding *progress,
                           gboolean is_lost)
{
  g_autoptr (GStringChunk) words = g_string_chunk_new (256);
  Judge judge = { self, attempt, progress->item, *progress, attempt->end_us, words };

  if (is_lost)
    decide (&judge, FALSE, _ ("The lesson was over at %s, before this was achieved."),
            say_time (&judge, attempt->end_us));
  else
    judge_deadline (&judge);
}
