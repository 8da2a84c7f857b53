#include "engine/session/fb-worker.h"

#include "engine/commands/fb-apply.h"
#include "engine/commands/fb-print.h"
#include "engine/session/fb-engine.h"
#include "engine/session/fb-outbox.h"
#include "engine/session/fb-session-private.h"
#include "engine/session/fb-studies.h"

#include <glib/gi18n-lib.h>

#define PUBLISH_EVERY_US 50000

/* So that after a kill the plant resumes close to where it was. */
#define CHECKPOINT_AFTER_US (30 * (gint64) G_USEC_PER_SEC)

#define MAX_OUTPUT_BYTES (1 << 20)
#define MAX_WAITING_ROWS 32768

typedef enum
{
  SUBMIT,
  SAVE_COPY,
  SUBSCRIBE,
  READ_PAST,
  FIND_EVENTS,
  STUDY,
  QUESTION,
  CLOSE,
  QUIT,
} RequestKind;

typedef struct
{
  RequestKind kind;
  GTask *task;
  char *text;
  FbSubmitFlags flags;
  GArray *watched, *sampled;
  gboolean interrupts; /* it stops an `advance` that is before it */
  FbPast *past;
  FbPastQuery query;
  FbEventFilter *filter;
  guint limit;
  GVariant *variant;
} Request;

struct FbWorker
{
  GThread *thread;
  GAsyncQueue *requests;
  sem_t bell; /* for each request, and from the frame thread, which may take no lock */
  int n_interrupts;
  FbOutbox *outbox;

  /* Until they are handed to the session. */
  FbModel *replica;
  GPtrArray *events;

  /* The control thread's. */
  FbEngine *engine; /* NULL once closed */
  GString *output;
  GPtrArray *snapshots; /* as last sent */
  GQueue studies;
  GArray *watched, *sampled, *row_times, *rows;
  gboolean is_running;
  gint64 published_us;
  gint64 checkpoint_due_us; /* 0 if the stored state is the present one */
};

/* ---- What the engine says ---- */

static void
publish (FbWorker *self, gint64 target_us)
{
  FbStatus status = fb_engine_get_status (self->engine);
  FbValues values = {
    .watched = g_array_ref (self->watched),
    .readings = g_array_set_size (g_array_new (FALSE, FALSE, sizeof (FbReading)), self->watched->len),
    .sampled = g_array_ref (self->sampled),
    .row_times = self->row_times,
    .rows = self->rows,
  };

  if (!fb_snapshots_equal (self->snapshots, fb_engine_get_snapshots (self->engine)))
    {
      g_ptr_array_unref (self->snapshots);
      self->snapshots = fb_snapshots_list (fb_engine_get_snapshots (self->engine));
      fb_outbox_send_snapshots (self->outbox, g_ptr_array_ref (self->snapshots));
    }
  status.target_us = target_us;
  fb_runtime_read (fb_engine_get_runtime (self->engine), self->watched,
                   (FbReading *) (gpointer) values.readings->data);
  fb_outbox_send_state (self->outbox, &status, fb_engine_list_problems (self->engine),
                        fb_runtime_list_alarms (fb_engine_get_runtime (self->engine)), &values);
  self->row_times = g_array_new (FALSE, FALSE, sizeof (gint64));
  self->rows = g_array_new (FALSE, FALSE, sizeof (FbReading));
  self->is_running = status.running;
  self->published_us = g_get_monotonic_time ();
}

static void
on_logged (const FbEvent *event, gpointer data)
{
  FbWorker *self = data;

  if (self->outbox != NULL)
    fb_outbox_send_event (self->outbox, event);
}

static void
on_edited (const FbEdit *done, gpointer data)
{
  FbWorker *self = data;
  g_autofree char *resolved = fb_print_edit (done);

  if (self->outbox != NULL)
    fb_outbox_send_edit (self->outbox, resolved);
  else
    {
      /* The project is being opened, and the replica is still this thread's. */
      g_autoptr (FbEdit) edit = fb_apply_text (self->replica, resolved, NULL);

      g_return_if_fail (edit != NULL);
      fb_edit_keep (edit);
    }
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

  if (self->row_times->len == MAX_WAITING_ROWS)
    {
      g_array_remove_range (self->row_times, 0, MAX_WAITING_ROWS / 2);
      g_array_remove_range (self->rows, 0, MAX_WAITING_ROWS / 2 * self->sampled->len);
    }
  g_array_append_val (self->row_times, time_us);
  g_array_append_vals (self->rows, readings, self->sampled->len);
}

static gboolean
on_advancing (gint64 end_us, gpointer data)
{
  FbWorker *self = data;

  if (g_get_monotonic_time () - self->published_us >= PUBLISH_EVERY_US &&
      !fb_outbox_is_backed_up (self->outbox))
    publish (self, end_us);
  return g_atomic_int_get (&self->n_interrupts) == 0;
}

/* ---- The control thread ---- */

static void
submit (FbWorker *self, const Request *request, GError **error)
{
  int line;
  g_autoptr (FbScript) script = fb_script_parse (request->text, -1, &line, error);

  if (script != NULL)
    fb_engine_execute (self->engine, script, request->flags, &line, error);
  if (*error != NULL && (script != NULL ? script->n_commands > 1 : line > 1))
    g_prefix_error (error, _ ("Line %d: "), line);
  fb_engine_stop_recording (self->engine);
  if (self->checkpoint_due_us == 0)
    self->checkpoint_due_us = g_get_monotonic_time () + CHECKPOINT_AFTER_US;
}

static gboolean
is_same_list (const GArray *a, const GArray *b)
{
  return a->len == b->len && (a->len == 0 || memcmp (a->data, b->data, a->len * sizeof (FbRef)) == 0);
}

static void
subscribe (FbWorker *self, const Request *request)
{
  g_array_unref (self->watched);
  self->watched = g_array_ref (request->watched);
  if (is_same_list (self->sampled, request->sampled))
    return;

  /* The rows so far have the old columns. */
  fb_engine_set_sampled (self->engine, g_array_ref (request->sampled));
  publish (self, -1);
  g_array_unref (self->sampled);
  self->sampled = g_array_ref (request->sampled);
}

static void
on_past_read (FbPast *past, gpointer task)
{
  fb_outbox_send_answer (g_task_get_task_data (task), task, past, (GDestroyNotify) fb_past_free, NULL);
}

static void
read_past (FbWorker *self, Request *request)
{
  GTask *task = g_steal_pointer (&request->task);

  fb_engine_collect (self->engine);
  g_task_set_task_data (task, self->outbox, NULL);
  fb_history_read (fb_engine_get_history (self->engine), g_steal_pointer (&request->past), &request->query,
                   g_task_get_cancellable (task), on_past_read, task);
}

static void
find_events (FbWorker *self, Request *request)
{
  GError *error = NULL;
  GPtrArray *events = !g_cancellable_set_error_if_cancelled (g_task_get_cancellable (request->task), &error)
                          ? fb_engine_find_events (self->engine, request->filter, request->limit, &error)
                          : NULL;

  fb_outbox_send_answer (self->outbox, g_steal_pointer (&request->task), events,
                         (GDestroyNotify) g_ptr_array_unref, error);
}

static void
answer_question (FbWorker *self, Request *request)
{
  GError *error = NULL;
  GVariant *answer;

  fb_engine_collect (self->engine);
  answer = fb_engine_ask (self->engine, request->text, request->variant, &error);
  fb_outbox_send_answer (self->outbox, g_steal_pointer (&request->task), answer,
                         (GDestroyNotify) g_variant_unref, error);
}

static void
close_project (FbWorker *self, GError **error)
{
  fb_studies_stop (&self->studies);
  fb_runtime_set_running (fb_engine_get_runtime (self->engine), FALSE);
  fb_engine_collect (self->engine);
  publish (self, -1);
  if (self->checkpoint_due_us != 0)
    fb_engine_checkpoint (self->engine, error);
  self->checkpoint_due_us = 0;
  g_clear_pointer (&self->engine, fb_engine_free);
}

static void
serve (FbWorker *self, Request *request)
{
  g_autoptr (GError) error = NULL;

  if (request->interrupts)
    g_atomic_int_add (&self->n_interrupts, -1);
  if (self->engine == NULL && request->kind != CLOSE)
    fb_refuse (&error, _ ("The project is closed."));
  else if (request->kind == SUBMIT)
    submit (self, request, &error);
  else if (request->kind == SAVE_COPY)
    fb_engine_save_copy (self->engine, request->text, &error);
  else if (request->kind == SUBSCRIBE)
    subscribe (self, request);
  else if (request->kind == READ_PAST)
    read_past (self, request);
  else if (request->kind == FIND_EVENTS)
    find_events (self, request);
  else if (request->kind == QUESTION)
    answer_question (self, request);
  else if (request->kind == STUDY)
    fb_studies_start (&self->studies, fb_engine_make_study (self->engine, request->text, request->variant),
                      g_steal_pointer (&request->task), self->outbox);
  else if (self->engine != NULL)
    close_project (self, &error);

  if (self->engine != NULL)
    {
      fb_engine_collect (self->engine);
      publish (self, -1);
    }
  if (request->task != NULL)
    fb_outbox_send_answer (self->outbox, request->task,
                           self->output->len > 0 ? g_strdup (self->output->str) : NULL, g_free,
                           g_steal_pointer (&error));
  g_string_truncate (self->output, 0);
}

/* Does what is due, and returns how long there is until more will be, or -1. */
static gint64
keep_house (FbWorker *self)
{
  gint64 now_us = g_get_monotonic_time ();

  if (self->is_running && !fb_engine_tend (self->engine))
    publish (self, -1);
  if (self->is_running && now_us - self->published_us >= PUBLISH_EVERY_US)
    {
      fb_engine_collect (self->engine);
      if (!fb_outbox_is_backed_up (self->outbox))
        publish (self, -1);
      self->published_us = now_us;
    }
  if (self->checkpoint_due_us != 0 && now_us >= self->checkpoint_due_us)
    {
      gboolean is_stored = fb_engine_checkpoint (self->engine, NULL);

      self->checkpoint_due_us = self->is_running || !is_stored ? now_us + CHECKPOINT_AFTER_US : 0;
    }

  if (self->is_running)
    return MAX (self->published_us + PUBLISH_EVERY_US - g_get_monotonic_time (), 0);
  return self->checkpoint_due_us != 0 ? self->checkpoint_due_us - now_us : -1;
}

/* Returns NULL if it was woken, or timed out, with none. */
static Request *
take_request (FbWorker *self, gint64 wait_us)
{
  gint64 wake_us = g_get_monotonic_time () + wait_us;

  if (wait_us < 0)
    sem_wait (&self->bell);
  else
    sem_clockwait (&self->bell, CLOCK_MONOTONIC,
                   &(struct timespec){ wake_us / G_USEC_PER_SEC, wake_us % G_USEC_PER_SEC * 1000 });
  return g_async_queue_try_pop (self->requests);
}

static gpointer
run_thread (gpointer data)
{
  FbWorker *self = data;

  /* The history may have something to say of its file. */
  fb_engine_collect (self->engine);
  for (gboolean has_quit = FALSE; !has_quit;)
    {
      gint64 wait_us = keep_house (self);
      g_autofree Request *request = take_request (self, wait_us);

      if (request == NULL)
        continue;
      serve (self, request);
      has_quit = request->kind == QUIT;
      g_free (request->text);
      g_clear_pointer (&request->variant, g_variant_unref);
      g_clear_pointer (&request->past, fb_past_free);
      g_clear_pointer (&request->filter, fb_event_filter_free);
      g_clear_pointer (&request->watched, g_array_unref);
      g_clear_pointer (&request->sampled, g_array_unref);
    }
  return NULL;
}

/* ---- The session's thread ---- */

FbWorker *
fb_worker_open (const char *path, GError **error)
{
  FbWorker *self = g_new0 (FbWorker, 1);
  FbEngineHooks hooks = { on_logged, on_edited, on_recorded, on_sampled, on_advancing, self };

  self->requests = g_async_queue_new ();
  sem_init (&self->bell, 0, 0);
  self->replica = fb_model_new ();
  self->engine = fb_engine_new (&hooks);
  fb_engine_keep_checkpoints (self->engine, FB_JOURNAL_BYTES);
  self->output = g_string_new (NULL);
  self->watched = g_array_new (FALSE, FALSE, sizeof (FbRef));
  self->sampled = g_array_ref (self->watched);
  self->row_times = g_array_new (FALSE, FALSE, sizeof (gint64));
  self->rows = g_array_new (FALSE, FALSE, sizeof (FbReading));
  if (fb_engine_open (self->engine, path, &self->events, error))
    fb_engine_keep_history (self->engine, path, FB_HISTORY_LIMITS);
  else
    g_clear_pointer (&self, fb_worker_free);
  return self;
}

static void
ask (FbWorker *self, Request request)
{
  if (request.interrupts)
    g_atomic_int_inc (&self->n_interrupts);
  g_async_queue_push (self->requests, g_memdup2 (&request, sizeof request));
  sem_post (&self->bell);
}

void
fb_worker_start (FbWorker *self, FbSession *session, const char *title, const char *place)
{
  FbStatus status = fb_engine_get_status (self->engine);

  self->snapshots = fb_snapshots_list (fb_engine_get_snapshots (self->engine));
  fb_session_begin (session, title, place, g_steal_pointer (&self->replica), g_steal_pointer (&self->events),
                    g_ptr_array_ref (self->snapshots), &status);
  self->outbox = fb_outbox_new (session);
  publish (self, -1);
  fb_runtime_set_bell (fb_engine_get_runtime (self->engine), &self->bell);
  fb_runtime_start_thread (fb_engine_get_runtime (self->engine));
  self->thread = g_thread_new ("control", run_thread, self);
}

void
fb_worker_free (FbWorker *self)
{
  if (self->thread != NULL)
    {
      ask (self, (Request){ .kind = QUIT, .interrupts = TRUE });
      g_thread_join (self->thread);
    }
  g_clear_pointer (&self->outbox, fb_outbox_free);
  g_clear_pointer (&self->engine, fb_engine_free);
  g_clear_pointer (&self->replica, fb_model_free);
  g_clear_pointer (&self->events, g_ptr_array_unref);
  g_clear_pointer (&self->snapshots, g_ptr_array_unref);
  g_async_queue_unref (self->requests);
  sem_destroy (&self->bell);
  g_string_free (self->output, TRUE);
  g_array_unref (self->watched);
  g_array_unref (self->sampled);
  g_array_unref (self->row_times);
  g_array_unref (self->rows);
  g_free (self);
}

void
fb_worker_submit (FbWorker *self, const char *text, FbSubmitFlags flags, GTask *task)
{
  ask (self, (Request){ SUBMIT, task, g_strdup (text), flags, .interrupts = fb_text_interrupts (text) });
}

void
fb_worker_save_copy (FbWorker *self, const char *path, GTask *task)
{
  ask (self, (Request){ SAVE_COPY, task, g_strdup (path) });
}

void
fb_worker_close (FbWorker *self, GTask *task)
{
  ask (self, (Request){ CLOSE, task, .interrupts = TRUE });
}

void
fb_worker_subscribe (FbWorker *self, GArray *watched, GArray *sampled)
{
  ask (self, (Request){ SUBSCRIBE, .watched = watched, .sampled = sampled });
}

void
fb_worker_read_past (FbWorker *self, FbPast *past, const FbPastQuery *query, GTask *task)
{
  ask (self, (Request){ READ_PAST, task, .past = past, .query = *query });
}

void
fb_worker_find_events (FbWorker *self, FbEventFilter *filter, guint limit, GTask *task)
{
  ask (self, (Request){ FIND_EVENTS, task, .filter = filter, .limit = limit });
}

void
fb_worker_study (FbWorker *self, const char *kind, GVariant *request, GTask *task)
{
  ask (self, (Request){ STUDY, task, g_strdup (kind), .variant = request });
}

void
fb_worker_ask (FbWorker *self, const char *kind, GVariant *request, GTask *task)
{
  ask (self, (Request){ QUESTION, task, g_strdup (kind), .variant = request });
}
