#include "engine/runtime/fb-pacer.h"

#include "engine/libraries/fb-crash-note.h"

#include <semaphore.h>
#include <sys/prctl.h>
#include <time.h>

/* Frames that are closer than this run in bursts. */
#define BURST_US ((gint64) 1000)

/* When it is this far behind, the plant goes on from where it is instead of racing to catch up. */
#define MAX_BACKLOG_US G_USEC_PER_SEC

struct FbPacer
{
  FbCore *core;
  FbPace *pace;
  GThread *thread;

  sem_t asked, answered;
  FbFrameFunc func; /* NULL asks the thread to end */
  gpointer data;

  /* Deadlines count from this pair of times, so that errors do not add up. */
  gint64 anchor_us, anchor_wall_us;
  gint64 last_wake_us;

  /* The frames since `load` was last given. */
  gint64 counted_from_us, busy_us, longest_us, n_frames;
};

static void
begin_count (FbPacer *self, gint64 now_us)
{
  self->counted_from_us = now_us;
  self->busy_us = self->longest_us = self->n_frames = 0;
}

static void
count_frame (FbPacer *self, gint64 began_us, gint64 now_us)
{
  self->pace->last_frame_us = now_us - began_us;
  self->busy_us += now_us - began_us;
  self->longest_us = MAX (self->longest_us, now_us - began_us);
  self->n_frames++;
  if (now_us - self->counted_from_us < G_USEC_PER_SEC)
    return;
  self->pace->load =
      (FbLoad){ (double) self->busy_us / (double) (now_us - self->counted_from_us),
                (double) self->busy_us / (double) self->n_frames / 1e3, (double) self->longest_us / 1e3 };
  begin_count (self, now_us);
}

static void
drop_anchor (FbPacer *self)
{
  self->anchor_us = fb_core_get_time_us (self->core);
  self->anchor_wall_us = g_get_monotonic_time ();
}

static gint64
get_deadline (const FbPacer *self, gint64 time_us)
{
  return self->anchor_wall_us +
         (gint64) fmin ((double) (time_us - self->anchor_us) / self->pace->speed, 1e17);
}

static void
answer (FbPacer *self)
{
  FbPace before = *self->pace;
  gint64 time_us;

  if (before.running && isfinite (before.speed))
    fb_core_idle (self->core,
                  self->anchor_us +
                      (gint64) ((double) (g_get_monotonic_time () - self->anchor_wall_us) * before.speed));
  time_us = fb_core_get_time_us (self->core);
  self->func (self->core, self->pace, self->data);
  if (!before.running || before.speed != self->pace->speed || time_us != fb_core_get_time_us (self->core))
    drop_anchor (self);
  if (!before.running || before.speed != self->pace->speed)
    begin_count (self, self->anchor_wall_us);
  sem_post (&self->answered);
}

/* Returns TRUE if it was woken by a call. */
static gboolean
sleep_until (FbPacer *self, gint64 deadline_us)
{
  gint64 wake_us = MAX (deadline_us, self->last_wake_us + BURST_US);
  struct timespec wake = { wake_us / G_USEC_PER_SEC, wake_us % G_USEC_PER_SEC * 1000 };

  if (sem_clockwait (&self->asked, CLOCK_MONOTONIC, &wake) == 0)
    return TRUE;
  self->last_wake_us = wake_us;
  return FALSE;
}

static void
run_paced_frame (FbPacer *self, gint64 deadline_us)
{
  gint64 began_us = g_get_monotonic_time (), now_us, allowed_us, late_us;

  fb_core_run_next (self->core);
  now_us = g_get_monotonic_time ();
  count_frame (self, began_us, now_us);
  allowed_us = get_deadline (self, fb_core_get_next_us (self->core)) - deadline_us;
  late_us = now_us - deadline_us;
  if (late_us > (allowed_us < BURST_US ? 2 * BURST_US : allowed_us))
    {
      self->pace->overruns++;
      if (late_us > MAX_BACKLOG_US)
        drop_anchor (self);
    }
}

/* Control acts while the clock is held. The deadlines stand, so that the time is made up. */
static gboolean
hold (FbPacer *self, gint64 hold_us)
{
  if (isfinite (self->pace->speed) && get_deadline (self, hold_us) > g_get_monotonic_time ())
    return sleep_until (self, get_deadline (self, hold_us));
  fb_core_idle (self->core, hold_us);
  if (self->core->bell != NULL)
    sem_post (self->core->bell);
  return sem_wait (&self->asked) == 0;
}

/* Runs one frame, or sleeps. Returns TRUE if a call is waiting. */
static gboolean
take_turn (FbPacer *self)
{
  gint64 next_us = fb_core_get_next_us (self->core), hold_us = fb_core_get_hold_us (self->core);

  if (self->pace->running && hold_us <= next_us && hold_us != FB_NEVER)
    return hold (self, hold_us);
  if (next_us >= FB_MAX_TIME_US && next_us != FB_NEVER)
    self->pace->running = FALSE;
  if (!self->pace->running || next_us == FB_NEVER)
    return sem_wait (&self->asked) == 0;

  if (isinf (self->pace->speed))
    fb_core_run_next (self->core);
  else if (get_deadline (self, next_us) > g_get_monotonic_time ())
    return sleep_until (self, get_deadline (self, next_us));
  else
    run_paced_frame (self, get_deadline (self, next_us));
  return sem_trywait (&self->asked) == 0;
}

static gpointer
run_thread (gpointer data)
{
  FbPacer *self = data;

  prctl (PR_SET_TIMERSLACK, 1);
  fb_flush_denormals ();
  fb_crash_note_guard_thread ();
  for (;;)
    if (take_turn (self))
      {
        if (self->func == NULL)
          return NULL;
        answer (self);
      }
}

FbPacer *
fb_pacer_new (FbCore *core, FbPace *pace)
{
  FbPacer *self = g_new0 (FbPacer, 1);

  self->core = core;
  self->pace = pace;
  sem_init (&self->asked, 0, 0);
  sem_init (&self->answered, 0, 0);
  drop_anchor (self);
  self->thread = g_thread_new ("frame", run_thread, self);
  return self;
}

void
fb_pacer_free (FbPacer *self)
{
  self->func = NULL;
  sem_post (&self->asked);
  g_thread_join (self->thread);
  sem_destroy (&self->asked);
  sem_destroy (&self->answered);
  g_free (self);
}

void
fb_pacer_call (FbPacer *self, FbFrameFunc func, gpointer data)
{
  self->func = func;
  self->data = data;
  sem_post (&self->asked);
  while (sem_wait (&self->answered) != 0)
    continue; /* a signal */
}
