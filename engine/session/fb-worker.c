/* A worker's thread, and the order in which it does its jobs. */
#include "engine/libraries/fb-libraries.h"
#include "engine/session/fb-engine-links.h"
#include "engine/session/fb-worker-private.h"
#include "engine/store/fb-store.h"

#include <glib/gi18n-lib.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

/* While the plant runs, what it has gathered is collected this often, and for a station's turn if that is a
 * little later. */
#define COLLECT_EVERY_US 50000
#define COLLECT_AFTER_US (FB_LEAST_PERIOD_MS * (gint64) 1000)

/* While the project cannot be written. */
#define RETRY_AFTER_US (2 * (gint64) G_USEC_PER_SEC)

#define MAX_OUTPUT_BYTES (1 << 20)

static void do_job (FbWorker *self, Job *job);

/* ---- What the engine says ---- */

static void
on_logged (const FbEvent *event, gpointer data)
{
  FbWorker *self = data;

  if (self->audience != NULL)
    fb_audience_take_event (self->audience, event);
}

static void
on_edited (const FbEdit *edit, gpointer data)
{
  FbWorker *self = data;

  if (self->audience != NULL)
    fb_audience_take_edit (self->audience, edit);
}

static void
on_recorded (const char *line, gpointer data)
{
  GString *output = ((FbWorker *) data)->output;

  if (output->len >= MAX_OUTPUT_BYTES)
    return;
  if (g_string_append (output, line)->len >= MAX_OUTPUT_BYTES)
    g_string_append (output, _ ("# The rest is left out. For a long recording, use flyball-cli run.\n"));
}

static void
on_sampled (gint64 time_us, const FbReading *readings, gpointer data)
{
  FbWorker *self = data;

  if (self->audience != NULL)
    fb_audience_take_row (self->audience, time_us, readings);
}

static gboolean
must_wait (const Job *job)
{
  return job->kind == QUIT || job->seat->n_deferred > 0 ||
         (job->kind == LEAVE && g_hash_table_size (job->seat->presses) > 0) ||
         (job->kind == ASK &&
          (job->request->kind == FB_REQUEST_SUBMIT || job->request->kind >= FB_REQUEST_SAVE_COPY));
}

static gboolean
is_abandoned (const FbWorker *self, const Job *job)
{
  if (job->kind == QUIT || job->seat == self->submitting->seat || !g_atomic_int_get (&job->seat->is_gone))
    return FALSE;
  if (job->kind == LEAVE)
    return job->seat->n_deferred == 1 && g_hash_table_size (job->seat->presses) == 0;
  return job->request->kind != FB_REQUEST_CLOSE;
}

/* Or stations that come and go during a long `advance` would fill the memory. */
static void
clear_abandoned (FbWorker *self)
{
  for (guint n = self->deferred.length; n > 0; n--)
    {
      Job *job = g_queue_pop_head (&self->deferred);

      if (!is_abandoned (self, job))
        g_queue_push_tail (&self->deferred, job);
      else
        {
          job->seat->n_deferred--;
          do_job (self, job);
        }
    }
}

static gboolean
on_advancing (gint64 end_us, gpointer data)
{
  FbWorker *self = data;
  const Job *submitting = self->submitting;

  fb_engine_tend_links (self->engine, TRUE);
  fb_audience_stir (self->audience, end_us);
  for (int n = g_async_queue_length (self->jobs); n > 0; n--)
    {
      Job *job = g_async_queue_pop (self->jobs);

      if (!must_wait (job))
        do_job (self, job);
      else
        {
          g_queue_push_tail (&self->deferred, job);
          if (job->seat != NULL)
            job->seat->n_deferred++;
        }
    }
  clear_abandoned (self);
  fb_audience_tell (self->audience, NULL);
  fb_engine_serve (self->engine, submitting->seat->user, submitting->request->seen.revision);
  return g_atomic_int_get (&self->n_interrupts) == 0 &&
         !g_cancellable_is_cancelled (submitting->request->cancellable);
}

/* ---- Jobs ---- */

static void
leave (FbWorker *self, FbSeat *seat)
{
  if (self->audience != NULL && seat->listener != NULL)
    {
      fb_audience_remove (self->audience, seat->listener);
      fb_worker_lift_presses (self, seat);
    }
  g_hash_table_unref (seat->presses);
  fb_outbox_unref (seat->outbox);
  fb_user_unref (seat->user);
  g_free (seat);
}

static void
do_job (FbWorker *self, Job *job)
{
  FbSeat *seat = job->seat;

  if (job->interrupts)
    g_atomic_int_add (&self->n_interrupts, -1);
  if (job->kind == QUIT)
    fb_worker_close_project (self, NULL);
  else if (job->kind == LEAVE)
    leave (self, seat);
  else if (job->kind == ASK && fb_request_is_answered (job->request))
    fb_worker_serve (self, job);
  else if (job->kind == ASK)
    fb_worker_take_notice (self, seat, job->request);
  else if (self->audience != NULL && seat->kind == FB_VISIT_STATION && !g_atomic_int_get (&seat->is_gone))
    seat->listener = fb_audience_add (self->audience, seat->user, seat->outbox);
  g_clear_pointer (&job->request, fb_request_free);
  g_free (job);
}

/* ---- The control thread ---- */

/* A peer may write much more often than is worth collecting. Returns when more is due, or FB_NEVER. */
static gint64
tend_links (FbWorker *self, gint64 now_us)
{
  gint64 due_us = fb_engine_tend_links (self->engine, FALSE);
  FbLinkNews news = fb_engine_take_link_news (self->engine);

  if (news != FB_LINK_NEWS_NONE)
    self->checkpoint_due_us = MIN (self->checkpoint_due_us, now_us + CHECKPOINT_AFTER_US);
  self->has_link_news |= news != FB_LINK_NEWS_NONE;
  if (news == FB_LINK_NEWS_RUN || (self->has_link_news && now_us >= self->collected_us + COLLECT_AFTER_US))
    {
      self->has_link_news = FALSE;
      fb_worker_take_stock (self);
    }
  else if (news != FB_LINK_NEWS_NONE)
    fb_audience_stir (self->audience, -1);
  return self->has_link_news ? MIN (due_us, self->collected_us + COLLECT_AFTER_US) : due_us;
}

/* Does what is due, and returns when more will be, or FB_NEVER. */
static gint64
keep_house (FbWorker *self)
{
  gint64 now_us = g_get_monotonic_time (), turn_us, links_us;

  fb_audience_tell_libraries (self->audience);
  if (fb_engine_follow_libraries (self->engine) ||
      fb_history_has_notice (fb_engine_get_history (self->engine)))
    fb_worker_take_stock (self);
  if (self->is_running && (!fb_engine_tend (self->engine) || now_us >= self->collected_us + COLLECT_AFTER_US))
    fb_worker_take_stock (self);
  links_us = tend_links (self, now_us);
  if (now_us >= self->checkpoint_due_us)
    {
      gboolean is_stored = fb_engine_checkpoint (self->engine, NULL);

      self->checkpoint_due_us = self->is_running || !is_stored ? now_us + CHECKPOINT_AFTER_US : FB_NEVER;
      fb_audience_stir (self->audience, -1);
    }
  if (fb_engine_is_behind (self->engine))
    self->checkpoint_due_us = MIN (self->checkpoint_due_us, g_get_monotonic_time () + RETRY_AFTER_US);

  turn_us = fb_audience_tell (self->audience, NULL);
  if (self->is_running)
    {
      /* Those who have just been told will lack the state again by their next turn. */
      fb_audience_stir (self->audience, -1);
      turn_us = MIN (fb_audience_tell (self->audience, NULL), self->collected_us + COLLECT_EVERY_US);
    }
  turn_us = MIN (turn_us, links_us);
  return MIN (turn_us, self->checkpoint_due_us);
}

/* Returns NULL if it was woken, or timed out, with none. */
static Job *
take_job (FbWorker *self, gint64 wake_us)
{
  Job *job = g_queue_pop_head (&self->deferred);

  if (job != NULL && job->seat != NULL)
    job->seat->n_deferred--;
  if (job != NULL)
    return job;
  if (wake_us == FB_NEVER)
    sem_wait (&self->bell);
  else
    sem_clockwait (&self->bell, CLOCK_MONOTONIC,
                   &(struct timespec){ wake_us / G_USEC_PER_SEC, wake_us % G_USEC_PER_SEC * 1000 });
  return g_async_queue_try_pop (self->jobs);
}

static void
ring (gpointer data)
{
  sem_post (&((FbWorker *) data)->bell);
}

static gpointer
run_thread (gpointer data)
{
  FbWorker *self = data;

  fb_crash_note_guard_thread ();
  fb_libraries_listen (ring, self);

  for (gboolean has_quit = FALSE; !has_quit;)
    {
      Job *job = take_job (self, self->engine != NULL ? keep_house (self) : FB_NEVER);

      has_quit = job != NULL && job->kind == QUIT;
      if (job != NULL)
        do_job (self, job);
    }
  fb_libraries_unlisten (ring, self);
  return NULL;
}

/* ---- For other threads ---- */

static void
add_job (FbWorker *self, Job job)
{
  if (job.interrupts)
    g_atomic_int_inc (&self->n_interrupts);
  g_async_queue_push (self->jobs, g_memdup2 (&job, sizeof job));
  sem_post (&self->bell);
}

static char *
dup_project_name (const char *path)
{
  char *name = g_filename_display_basename (path);

  if (fb_store_is_project (name))
    name[strlen (name) - strlen (FB_PROJECT_SUFFIX)] = '\0';
  return name;
}

/* What opening has freed is in this thread's arena, where the control thread would never use it. */
static void
return_free_memory (void)
{
#ifdef __GLIBC__
  malloc_trim (0);
#endif
}

FbWorker *
fb_worker_open (const char *path, const char *title, FbHistoryLimits limits, GError **error)
{
  FbWorker *self = g_atomic_rc_box_new0 (FbWorker);
  g_autofree char *name = dup_project_name (path);

  self->jobs = g_async_queue_new ();
  sem_init (&self->bell, 0, 0);
  self->output = g_string_new (NULL);
  self->checkpoint_due_us = FB_NEVER;
  self->engine =
      fb_engine_new (&(FbEngineHooks){ on_logged, on_edited, on_recorded, on_sampled, on_advancing, self });
  fb_engine_keep_checkpoints (self->engine, FB_JOURNAL_BYTES);
  if (!fb_engine_open (self->engine, path, error))
    {
      fb_worker_unref (self);
      return NULL;
    }
  fb_engine_keep_history (self->engine, path, limits);
  return_free_memory ();
  self->audience = fb_audience_new (self->engine, title != NULL ? title : name);
  fb_engine_allow_links (self->engine, &self->bell);
  fb_history_set_bell (fb_engine_get_history (self->engine), &self->bell);
  fb_runtime_set_bell (fb_engine_get_runtime (self->engine), &self->bell);
  fb_runtime_start_thread (fb_engine_get_runtime (self->engine));
  self->thread = g_thread_new ("control", run_thread, self);
  return self;
}

FbWorker *
fb_worker_ref (FbWorker *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_worker (gpointer data)
{
  FbWorker *self = data;

  if (self->thread != NULL)
    {
      add_job (self, (Job){ QUIT, .interrupts = TRUE });
      g_thread_join (self->thread);
    }
  g_clear_pointer (&self->engine, fb_engine_free);
  g_async_queue_unref (self->jobs);
  sem_destroy (&self->bell);
  g_string_free (self->output, TRUE);
}

void
fb_worker_unref (FbWorker *self)
{
  g_atomic_rc_box_release_full (self, clear_worker);
}

FbSeat *
fb_seat_new (FbWorker *worker, const FbUser *user, FbVisitKind kind, FbOutbox *outbox)
{
  FbSeat *self = g_new (FbSeat, 1);

  *self = (FbSeat){ fb_worker_ref (worker), fb_user_ref (user), kind, fb_outbox_ref (outbox) };
  self->presses = fb_name_table_new (g_free, NULL);
  add_job (worker, (Job){ ARRIVE, self });
  return self;
}

void
fb_seat_free (FbSeat *self)
{
  FbWorker *worker = self->worker;

  g_atomic_int_set (&self->is_gone, TRUE);
  add_job (worker, (Job){ LEAVE, self });
  fb_worker_unref (worker);
}

gboolean
fb_request_interrupts (const FbRequest *self, const FbUser *user)
{
  return self->kind == FB_REQUEST_CLOSE ||
         (self->kind == FB_REQUEST_SUBMIT && user->role >= FB_INSTRUCTOR && fb_text_interrupts (self->text));
}

void
fb_seat_ask (FbSeat *self, FbRequest *request)
{
  if (!fb_request_is_answered (request))
    g_atomic_int_inc (&self->n_notices);
  add_job (self->worker, (Job){ ASK, self, request, fb_request_interrupts (request, self->user) });
}

guint
fb_seat_count_notices (FbSeat *self)
{
  return (guint) g_atomic_int_get (&self->n_notices);
}
