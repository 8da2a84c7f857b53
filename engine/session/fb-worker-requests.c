/* How a worker serves each kind of request. */
#include "engine/session/fb-engine-class.h"
#include "engine/session/fb-engine-links.h"
#include "engine/session/fb-studies.h"
#include "engine/session/fb-worker-private.h"

#include <glib/gi18n-lib.h>

void
fb_worker_collect (FbWorker *self)
{
  fb_engine_collect (self->engine);
  self->collected_us = g_get_monotonic_time ();
}

void
fb_worker_take_stock (FbWorker *self)
{
  self->is_running = fb_engine_get_status (self->engine).running;
  fb_worker_collect (self);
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
void
fb_worker_lift_presses (FbWorker *self, FbSeat *seat)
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
      fb_worker_take_stock (self);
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
  fb_worker_take_stock (self);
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

void
fb_worker_close_project (FbWorker *self, GError **error)
{
  if (self->engine == NULL)
    return;
  fb_studies_stop (&self->studies);
  fb_engine_close_links (self->engine);
  fb_runtime_set_running (fb_engine_get_runtime (self->engine), FALSE);
  fb_worker_take_stock (self);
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

  fb_worker_collect (self);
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

void
fb_worker_take_notice (FbWorker *self, FbSeat *seat, const FbRequest *request)
{
  g_atomic_int_add (&seat->n_notices, -1);
  if (self->audience == NULL || seat->listener == NULL || g_atomic_int_get (&seat->is_gone))
    return;
  fb_audience_take_request (self->audience, seat->listener, request);
  if (request->kind == FB_REQUEST_SUBSCRIBE && !fb_outbox_is_backed_up (seat->outbox))
    fb_audience_tell (self->audience, seat->listener);
}

void
fb_worker_serve (FbWorker *self, Job *job)
{
  FbMessage answer = { 0 };

  if (job->request->kind == FB_REQUEST_CLOSE)
    fb_worker_close_project (self, &answer.error);
  else if (check_wanted (self, job, &answer.error) && !work_out (self, job, &answer))
    return;
  fb_outbox_answer (job->seat->outbox, job->request->serial, answer);
}
