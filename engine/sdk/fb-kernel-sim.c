/* Time, the random stream, the log, errors and statistics. */
#include "engine/sdk/fb-scheduler.h"

#include <stdio.h>

#define MAX_LINES_A_SECOND 20
#define N_FIRST_ERRORS 3

int64_t
fb_sim_time_get (FbProcessTurn *turn)
{
  return fb_turn_enter (turn)->scheduler->now_us;
}

int64_t
fb_sim_time_after (FbProcessTurn *turn, double seconds)
{
  int64_t now_us = fb_sim_time_get (turn);
  double delay_us = seconds * 1e6;

  if (!(delay_us >= 0))
    return -1;
  return delay_us < (double) (FB_LAST_TIME_US - now_us) ? now_us + llrint (delay_us) : FB_LAST_TIME_US;
}

/* SplitMix64, whose state is the key plus a multiple of the count. */
uint64_t
fb_sim_stream_draw (FbProcessTurn *turn)
{
  const FbActor *actor = fb_turn_enter (turn);
  uint64_t count = (uint64_t) (int64_t) ++actor->summary->n_draws;
  uint64_t bits = actor->arena->stream + count * UINT64_C (0x9e3779b97f4a7c15);

  bits = (bits ^ (bits >> 30)) * UINT64_C (0xbf58476d1ce4e5b9);
  bits = (bits ^ (bits >> 27)) * UINT64_C (0x94d049bb133111eb);
  return bits ^ (bits >> 31);
}

/* ---- The log ---- */

void
fb_sim_log_write (FbProcessTurn *turn, FbLogLevel level, const char *format, ...)
{
  FbActor *actor = fb_turn_enter (turn);
  gint64 second = actor->scheduler->now_us / G_USEC_PER_SEC;
  FbRemark *remark;
  va_list arguments;

  if (second != actor->log_second)
    actor->n_lines = 0;
  actor->log_second = second;
  if (actor->n_lines > MAX_LINES_A_SECOND)
    return;
  remark = fb_actor_remark (actor, ++actor->n_lines > MAX_LINES_A_SECOND ? FB_REMARK_TOO_MANY_LINES
                                   : level == FB_LOG_NOTE                ? FB_REMARK_NOTE
                                                                         : FB_REMARK_FAULT);
  if (remark == NULL)
    return;
  va_start (arguments, format);
  g_vsnprintf (remark->text, sizeof remark->text, format, arguments);
  va_end (arguments);
}

/* The first few, and then the 10th, the 100th... */
static gboolean
is_worth_telling (guint64 count)
{
  if (count <= N_FIRST_ERRORS)
    return TRUE;
  while (count % 10 == 0)
    count /= 10;
  return count == 1;
}

bool
fb_sim_error_report (FbProcessTurn *turn, FbKernelError error, const char *procedure, const char *detail)
{
  FbActor *actor = fb_turn_enter (turn);
  FbRemark *remark;

  turn->error = error > FB_OK && error < FB_N_KERNEL_ERRORS ? error : FB_BAD_ARGUMENT;
  remark =
      is_worth_telling (++actor->n_errors[turn->error]) ? fb_actor_remark (actor, FB_REMARK_ERROR) : NULL;
  if (remark == NULL)
    return false;
  remark->error = (int) turn->error;
  remark->count = actor->n_errors[turn->error];
  (void) snprintf (remark->text, sizeof remark->text, "%.60s (%.130s)", procedure != NULL ? procedure : "",
                   detail != NULL ? detail : "");
  return false;
}

/* ---- Statistics ---- */

bool
fb_stat_value_write (FbProcessTurn *turn, FbStatistic *statistic, double value)
{
  double now_us = (double) fb_sim_time_get (turn), change = value - statistic->mean;
  FbStatistic next = *statistic;

  if (next.count == 0)
    next = (FbStatistic){ .least = value, .most = value, .first_us = now_us, .last_us = now_us };

  /* Welford's method. */
  next.count++;
  next.mean += change / next.count;
  next.squares += change * (value - next.mean);
  next.area += next.last * (now_us - next.last_us);
  next.least = MIN (next.least, value);
  next.most = MAX (next.most, value);
  next.last = value;
  next.last_us = now_us;
  if (!isfinite (next.mean) || !isfinite (next.squares) || !isfinite (next.area))
    return fb_sim_error_report (turn, FB_BAD_ARGUMENT, __func__, "value");
  *statistic = next;
  return true;
}

double
fb_stat_summary_get (FbCall call, const FbStatistic *statistic, FbStatSummary summary)
{
  double now_us = (double) fb_time_us (call);

  switch (summary)
    {
    case FB_STAT_COUNT:
      return statistic->count;
    case FB_STAT_SUM:
      return statistic->mean * statistic->count;
    case FB_STAT_MEAN:
      return statistic->mean;
    case FB_STAT_DEVIATION:
      return statistic->count > 1 ? sqrt (statistic->squares / (statistic->count - 1)) : 0;
    case FB_STAT_LEAST:
      return statistic->least;
    case FB_STAT_MOST:
      return statistic->most;
    case FB_STAT_TIME_MEAN:
      return now_us > statistic->first_us
                 ? (statistic->area + statistic->last * (now_us - statistic->last_us)) /
                       (now_us - statistic->first_us)
                 : statistic->last;
    default:
      return statistic->last;
    }
}
