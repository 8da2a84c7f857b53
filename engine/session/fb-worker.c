#include "engine/session/fb-worker.h"

#include "engine/session/fb-audience.h"
#include "engine/session/fb-engine-class.h"
#include "engine/session/fb-studies.h"
#include "engine/store/fb-store.h"

#include <glib/gi18n-lib.h>

/* While the plant runs, what it has gathered is collected this often, and for a station's turn if that is a
 * little later. */
#define COLLECT_EVERY_US 50000
#define COLLECT_AFTER_US (FB_LEAST_PERIOD_MS * (gint64) 1000)

/* So that after a kill the plant resumes close to where it was. */
#define CHECKPOINT_AFTER_US (30 * (gint64) G_USEC_PER_SEC)

#define MAX_OUTPUT_BYTES (1 << 20)

struct FbSeat
{
  FbWorker *worker;
  FbUser *user;
  FbVisitKind kind;
  FbOutbox *outbox;
  int is_gone, n_notices;

  /* The control thread's. */
  FbListener *listener; /* NULL for a brief visit */
  GHashTable *presses;  /* the tags of the buttons that a station holds down */
  guint n_deferred;     /* of its jobs, with the command under way */
};

typedef enum
{
  ARRIVE,
  ASK,
  LEAVE,
  QUIT,
} JobKind;

typedef struct
{
  JobKind kind;
  FbSeat *seat;
  FbRequest *request;
  gboolean interrupts; /* it stops an `advance` that is before it */
} Job;

struct FbWorker
{
  GThread *thread;
  GAsyncQueue *jobs;
  sem_t bell; /* for each job, and from the frame thread, which may take no lock */
  int n_interrupts;

  /* The control thread's. Both are NULL once the project is closed. */
  FbEngine *engine;
  FbAudience *audience;

  GQueue deferred;       /* the jobs that must wait for an `advance` */
  const Job *submitting; /* or NULL */
  GString *output;
  GQueue studies;
  gboolean is_running;
  gint64 collected_us;
  gint64 checkpoint_due_us; /* FB_NEVER if the stored state is the present one */
};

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

/* ---- Requests ---- */

static void
collect (FbWorker *self)
{
  fb_engine_collect (self->engine);
  self->collected_us = g_get_monotonic_time ();
}

static void
take_stock (FbWorker *self)
{
  self->is_running = fb_engine_get_status (self->engine).running;
  collect (self);
  fb_audience_stir (self->audience, -1);
}

static void
note_presses (FbSeat *seat, const FbScript *script, int refused_line)
{
  for (guint i = 0; i < script->n_commands && (refused_line == 0 || script->commands[i].line < refused_line);
       i++)
    if (script->commands[i].verb == FB_VERB_PRESS)
      g_hash_table_add (seat->presses, g_strdup (script->commands[i].args[0]));
    else if (script->commands[i].verb == FB_VERB_LIFT)
      g_hash_table_remove (seat->presses, script->commands[i].args[0]);
}

/* A station that is lost cannot do it, and a valve would go on opening. */
static void
lift_presses (FbWorker *self, FbSeat *seat)
{
  GHashTableIter iter;
  gpointer tag;

  fb_engine_serve (self->engine, seat->user, FB_SEEN_ALL);
  for (g_hash_table_iter_init (&iter, seat->presses); g_hash_table_iter_next (&iter, &tag, NULL);)
    {
      g_autofree char *text = g_strconcat ("lift ", tag, NULL);
      int line;
      g_autoptr (FbScript) script = fb_script_parse (text, -1, &line, NULL);

      if (script != NULL && !fb_engine_get_status (self->engine).is_replaying)
        fb_engine_execute (self->engine, script, FB_SUBMIT_NONE, &line, NULL);
      take_stock (self);
    }
}

static void
submit (FbWorker *self, const Job *job, FbMessage *answer)
{
  const FbRequest *request = job->request;
  g_autoptr (FbScript) script = NULL;

  if (request->seen.plant != 0 && request->seen.plant != fb_audience_get_plant (self->audience))
    {
      g_set_error (&answer->error, FB_ERROR, FB_ERROR_OVERTAKEN,
                   _ ("This station has come to another plant, so the command was not carried out."));
      return;
    }
  script = fb_script_parse (request->text, -1, &answer->line, &answer->error);
  self->submitting = job;
  job->seat->n_deferred++;
  if (script != NULL && fb_engine_check_unfixed (self->engine, script, &answer->line, &answer->error))
    fb_engine_execute (self->engine, script, request->flags, &answer->line, &answer->error);
  job->seat->n_deferred--;
  self->submitting = NULL;

  fb_engine_stop_recording (self->engine);
  if (answer->error == NULL)
    answer->line = 0;
  if (script != NULL && job->seat->listener != NULL)
    note_presses (job->seat, script, answer->line);
  answer->of_several = script != NULL ? script->n_commands > 1 : answer->line > 1;
  if (answer->error == NULL && self->output->len > 0)
    answer->text = g_ref_string_new (self->output->str);
  g_string_truncate (self->output, 0);
  self->checkpoint_due_us = MIN (self->checkpoint_due_us, g_get_monotonic_time () + CHECKPOINT_AFTER_US);
  take_stock (self);
}

typedef struct
{
  FbOutbox *outbox;
  FbRequest *request;
} Reading;

static void
on_past_read (FbPast *past, gpointer data)
{
  g_autofree Reading *reading = data;

  fb_outbox_answer (reading->outbox, reading->request->serial, (FbMessage){ .past = past });
  fb_outbox_unref (reading->outbox);
  fb_request_free (reading->request);
}

static void
read_past (FbWorker *self, Job *job)
{
  FbRequest *request = g_steal_pointer (&job->request);

  fb_history_read (fb_engine_get_history (self->engine),
                   fb_past_new ((const FbRef *) (gpointer) request->variables->data, request->variables->len),
                   &request->query, request->cancellable, on_past_read,
                   g_memdup2 (&(Reading){ fb_outbox_ref (job->seat->outbox), request }, sizeof (Reading)));
}

static GPtrArray *
find_events (FbWorker *self, const Job *job, GError **error)
{
  FbEventFilter *filter = job->request->filter;

  filter->kinds =
      (filter->kinds != 0 ? filter->kinds : G_MAXUINT) & fb_user_role_get_event_kinds (job->seat->user->role);
  return filter->kinds != 0 ? fb_engine_find_events (self->engine, filter, job->request->limit, error)
                            : fb_events_new ();
}

static void
close_project (FbWorker *self, GError **error)
{
  if (self->engine == NULL)
    return;
  fb_studies_stop (&self->studies);
  fb_runtime_set_running (fb_engine_get_runtime (self->engine), FALSE);
  take_stock (self);
  fb_audience_tell_all (self->audience);
  if (self->checkpoint_due_us != FB_NEVER)
    fb_engine_checkpoint (self->engine, error);
  g_clear_pointer (&self->audience, fb_audience_free);
  g_clear_pointer (&self->engine, fb_engine_free);
}

static gboolean
check_wanted (FbWorker *self, const Job *job, GError **error)
{
  if (self->engine == NULL)
    return fb_refuse (error, _ ("The project is closed."));
  if (g_atomic_int_get (&job->seat->is_gone))
    {
      g_set_error (error, FB_ERROR, FB_ERROR_OFFLINE,
                   _ ("The station had left this plant, so nothing was done."));
      return FALSE;
    }
  return job->request->kind == FB_REQUEST_SUBMIT ||
         !g_cancellable_set_error_if_cancelled (job->request->cancellable, error);
}

/* Returns FALSE if another thread will answer. */
static gboolean
work_out (FbWorker *self, Job *job, FbMessage *answer)
{
  const FbRequest *request = job->request;
  FbListener *listener = job->seat->listener;

  fb_engine_serve (self->engine, job->seat->user, request->seen.revision);
  if (request->kind == FB_REQUEST_SUBMIT)
    {
      submit (self, job, answer);
      fb_audience_tell (self->audience, listener);
      return TRUE;
    }

  collect (self);
  if (request->kind == FB_REQUEST_SAVE_COPY)
    fb_engine_save_copy (self->engine, request->text, &answer->error);
  else if (request->kind == FB_REQUEST_FIND_EVENTS)
    answer->events = find_events (self, job, &answer->error);
  else if (request->kind == FB_REQUEST_QUESTION)
    answer->variant = fb_engine_ask (self->engine, request->text, request->variant, &answer->error);
  else if (request->kind == FB_REQUEST_READ_PAST)
    {
      read_past (self, job);
      return FALSE;
    }
  else if (fb_studies_check_room (&self->studies, job->seat->outbox, &answer->error))
    {
      fb_studies_start (&self->studies, fb_engine_make_study (self->engine, request->text, request->variant),
                        request, job->seat->outbox);
      return FALSE;
    }
  if (listener != NULL)
    fb_listener_send_events (listener);
  return TRUE;
}

static void
take_notice (FbWorker *self, FbSeat *seat, const FbRequest *request)
{
  g_atomic_int_add (&seat->n_notices, -1);
  if (self->audience == NULL || seat->listener == NULL || g_atomic_int_get (&seat->is_gone))
    return;
  fb_audience_take_request (self->audience, seat->listener, request);
  if (request->kind == FB_REQUEST_SUBSCRIBE && !fb_outbox_is_backed_up (seat->outbox))
    fb_audience_tell (self->audience, seat->listener);
}

static void
serve (FbWorker *self, Job *job)
{
  FbMessage answer = { 0 };

  if (job->request->kind == FB_REQUEST_CLOSE)
    close_project (self, &answer.error);
  else if (check_wanted (self, job, &answer.error) && !work_out (self, job, &answer))
    return;
  fb_outbox_answer (job->seat->outbox, job->request->serial, answer);
}

static void
leave (FbWorker *self, FbSeat *seat)
{
  if (self->audience != NULL && seat->listener != NULL)
    {
      fb_audience_remove (self->audience, seat->listener);
      lift_presses (self, seat);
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
    close_project (self, NULL);
  else if (job->kind == LEAVE)
    leave (self, seat);
  else if (job->kind == ASK && fb_request_is_answered (job->request))
    serve (self, job);
  else if (job->kind == ASK)
    take_notice (self, seat, job->request);
  else if (self->audience != NULL && seat->kind == FB_VISIT_STATION && !g_atomic_int_get (&seat->is_gone))
    seat->listener = fb_audience_add (self->audience, seat->user, seat->outbox);
  g_clear_pointer (&job->request, fb_request_free);
  g_free (job);
}

/* ---- The control thread ---- */

/* Does what is due, and returns when more will be, or FB_NEVER. */
static gint64
keep_house (FbWorker *self)
{
  gint64 now_us = g_get_monotonic_time (), turn_us;

  if (self->is_running && (!fb_engine_tend (self->engine) || now_us >= self->collected_us + COLLECT_AFTER_US))
    take_stock (self);
  if (now_us >= self->checkpoint_due_us)
    {
      gboolean is_stored = fb_engine_checkpoint (self->engine, NULL);

      self->checkpoint_due_us = self->is_running || !is_stored ? now_us + CHECKPOINT_AFTER_US : FB_NEVER;
    }

  turn_us = fb_audience_tell (self->audience, NULL);
  if (self->is_running)
    {
      /* Those who have just been told will lack the state again by their next turn. */
      fb_audience_stir (self->audience, -1);
      turn_us = MIN (fb_audience_tell (self->audience, NULL), self->collected_us + COLLECT_EVERY_US);
    }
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

static gpointer
run_thread (gpointer data)
{
  FbWorker *self = data;

  /* The history may have something to say of its file. */
  collect (self);
  for (gboolean has_quit = FALSE; !has_quit;)
    {
      Job *job = take_job (self, self->engine != NULL ? keep_house (self) : FB_NEVER);

      has_quit = job != NULL && job->kind == QUIT;
      if (job != NULL)
        do_job (self, job);
    }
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

FbWorker *
fb_worker_open (const char *path, const char *title, FbHistoryLimits limits, GError **error)
{
  FbWorker *self = g_atomic_rc_box_new0 (FbWorker);
  g_autofree char *name = dup_project_name (path);
  g_autoptr (GPtrArray) events = NULL;

  self->jobs = g_async_queue_new ();
  sem_init (&self->bell, 0, 0);
  self->output = g_string_new (NULL);
  self->checkpoint_due_us = FB_NEVER;
  self->engine =
      fb_engine_new (&(FbEngineHooks){ on_logged, on_edited, on_recorded, on_sampled, on_advancing, self });
  fb_engine_keep_checkpoints (self->engine, FB_JOURNAL_BYTES);
  if (!fb_engine_open (self->engine, path, &events, error))
    {
      fb_worker_unref (self);
      return NULL;
    }
  fb_engine_keep_history (self->engine, path, limits);
  self->audience = fb_audience_new (self->engine, title != NULL ? title : name);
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
