#include "engine/history/fb-history.h"

#include "engine/history/fb-archive.h"
#include "engine/history/fb-coverage.h"
#include "engine/history/fb-history-file.h"

#include <glib/gi18n-lib.h>

#define COMMIT_AFTER_US G_USEC_PER_SEC
#define GIVE_WAY_US 1000
#define MAX_WAITING_JOBS 256

/* Gaps that come closer than this on the wall clock are the same trouble, and get no new notice. */
#define SAME_TROUBLE_US (60 * (gint64) G_USEC_PER_SEC)

typedef enum
{
  COLLECT,
  COVER,
  SWITCH,
  WRITE,
  READ,
  QUIT,
} JobKind;

/* Each is done once the entries before it are in the archive. */
typedef struct
{
  JobKind kind;
  FbProgress progress;
  GArray *covered;

  FbPast *past;
  FbRef *variables;
  FbPastQuery query;
  GCancellable *cancellable;
  FbPastFunc func;
  gpointer user_data;

  guint branch, parent;
  GArray *records;
  gboolean is_resting; /* so the clock says nothing of the recorded branch */
} Job;

struct FbHistory
{
  FbScribe *scribe;
  GAsyncQueue *jobs, *notices;
  GThread *thread;
  FbArchive *archive; /* the thread's */
  int has_lost_records;
  sem_t *bell;

  /* The control thread's. */
  FbHistoryLimits limits;
  const FbModel *model;
  FbRuntime *runtime;
  FbProgress sent;
  guint branch, last_branch;
  gboolean is_resting;
  GArray *records;
  gint64 troubled_until_us;
};

/* ---- The history's thread ---- */

static void
pass_notice (FbHistory *self)
{
  char *notice = fb_archive_take_notice (self->archive);
  sem_t *bell;

  if (fb_archive_take_loss (self->archive))
    g_atomic_int_set (&self->has_lost_records, TRUE);
  if (notice == NULL)
    return;
  g_async_queue_push (self->notices, notice);
  bell = g_atomic_pointer_get (&self->bell);
  if (bell != NULL)
    sem_post (bell);
}

static void
do_job (FbHistory *self, const Job *job)
{
  for (guint n = 1; n > 0; fb_scribe_release (self->scribe, n))
    {
      const FbEntry *entries = fb_scribe_peek (self->scribe, job->progress.n_entries, &n);

      fb_archive_add (self->archive, entries, n);
    }
  if (job->kind == SWITCH)
    fb_archive_switch (self->archive, job->branch, job->parent, job->progress.time_us);
  if (job->kind == SWITCH && job->progress.is_in_gap)
    fb_archive_add (self->archive, &(FbEntry){ FB_ENTRY_GAP, .time_us = job->progress.time_us }, 1);
  if (!job->is_resting)
    fb_archive_reach (self->archive, job->progress.time_us);
  if (job->kind == WRITE)
    {
      fb_archive_write_records (self->archive, job->records);
      g_array_unref (job->records);
    }
  if (job->kind == COVER)
    {
      fb_archive_cover (self->archive, job->covered);
      g_array_unref (job->covered);
    }
  if (job->kind == READ && !g_cancellable_is_cancelled (job->cancellable))
    fb_archive_read (self->archive, job->variables, &job->query, job->past);
  pass_notice (self);
  if (job->kind == READ)
    job->func (job->past, job->user_data);
  g_free (job->variables);
}

static gpointer
run_thread (gpointer data)
{
  FbHistory *self = data;
  gint64 commit_due_us = 0; /* 0 if there is nothing to commit */

  for (gboolean has_quit = FALSE; !has_quit;)
    {
      gint64 wait_us = MAX (commit_due_us - g_get_monotonic_time (), 0);
      g_autofree Job *job = commit_due_us == 0 ? g_async_queue_pop (self->jobs)
                                               : g_async_queue_timeout_pop (self->jobs, (guint64) wait_us);

      if (job != NULL && commit_due_us == 0)
        commit_due_us = g_get_monotonic_time () + COMMIT_AFTER_US;
      if (job != NULL)
        do_job (self, job);
      has_quit = job != NULL && job->kind == QUIT;
      if (!has_quit && g_get_monotonic_time () >= commit_due_us)
        {
          fb_archive_commit (self->archive);
          pass_notice (self);
          fb_archive_return (self->archive, FALSE);
          pass_notice (self);
          commit_due_us = fb_archive_is_away (self->archive) ? g_get_monotonic_time () + COMMIT_AFTER_US : 0;
        }
    }
  fb_archive_return (self->archive, TRUE);
  fb_archive_free (self->archive);
  return NULL;
}

/* ---- The control thread ---- */

static void
send_job (FbHistory *self, Job job)
{
  if (job.progress.n_gaps > self->sent.n_gaps)
    {
      if (g_get_monotonic_time () >= self->troubled_until_us)
        g_async_queue_push (
            self->notices,
            g_strdup (_ ("The history cannot keep up with the plant, so trends will have gaps. "
                         "Run more slowly, or use advance, which waits for it.")));
      self->troubled_until_us = g_get_monotonic_time () + SAME_TROUBLE_US;
    }
  self->sent = job.progress;
  job.is_resting = self->is_resting;
  g_async_queue_push (self->jobs, g_memdup2 (&job, sizeof job));
}

/* With no @edit, the model is as it runs. */
static void
cover (FbHistory *self, const FbEdit *edit)
{
  GArray *covered = fb_coverage_choose (self->model, self->limits.n_variables, self->limits.n_waiting / 4);
  g_autoptr (GArray) variables = g_array_sized_new (FALSE, FALSE, sizeof (FbRef), covered->len);

  for (guint i = 0; i < covered->len; i++)
    g_array_append_val (variables, g_array_index (covered, FbCovered, i).variable);
  if (edit != NULL)
    fb_runtime_apply_recording (self->runtime, edit, variables);
  else
    fb_runtime_set_scribe (self->runtime, self->scribe, variables);
  send_job (self, (Job){ COVER, self->scribe->swapped, covered });
}

FbHistory *
fb_history_open (const char *project_path, int identity, FbHistoryLimits limits, const FbModel *model,
                 FbRuntime *runtime)
{
  g_autofree char *path = fb_history_file_dup_path (project_path);
  FbHistory *self = g_new0 (FbHistory, 1);

  self->limits = limits;
  self->model = model;
  self->runtime = runtime;
  self->scribe = fb_scribe_new (limits.n_waiting);
  self->jobs = g_async_queue_new ();
  self->notices = g_async_queue_new_full (g_free);
  self->archive = fb_archive_open (path, identity, limits.n_bytes, fb_runtime_get_time_us (runtime, NULL));
  self->records = fb_archive_read_records (self->archive);
  self->last_branch = fb_archive_get_last_branch (self->archive);
  self->is_resting = TRUE;
  pass_notice (self);
  cover (self, NULL);
  self->thread = g_thread_new ("history", run_thread, self);
  return self;
}

void
fb_history_free (FbHistory *self)
{
  fb_runtime_set_scribe (self->runtime, NULL, NULL);
  send_job (self, (Job){ QUIT, fb_scribe_get_progress (self->scribe,
                                                       fb_runtime_get_time_us (self->runtime, NULL)) });
  g_thread_join (self->thread);
  fb_scribe_free (self->scribe);
  g_clear_pointer (&self->records, g_array_unref);
  g_async_queue_unref (self->jobs);
  g_async_queue_unref (self->notices);
  g_free (self);
}

void
fb_history_remove (const char *project_path)
{
  g_autofree char *path = fb_history_file_dup_path (project_path);

  fb_history_file_remove (path);
}

void
fb_history_apply (FbHistory *self, const FbEdit *edit)
{
  if (fb_coverage_is_touched (fb_edit_get_changes (edit)))
    cover (self, edit);
  else
    fb_runtime_apply (self->runtime, edit);
}

void
fb_history_collect (FbHistory *self)
{
  FbProgress progress = self->scribe->collected;

  if (!self->is_resting && progress.time_us > self->sent.time_us)
    send_job (self, (Job){ COLLECT, progress });
}

void
fb_history_record (FbHistory *self, guint id, guint parent)
{
  /* So that the next frame notes every variable. */
  fb_runtime_set_scribe (self->runtime, self->scribe, self->scribe->probes.variables);
  self->branch = id;
  self->is_resting = FALSE;
  send_job (self, (Job){ SWITCH, self->scribe->swapped, .branch = id, .parent = parent });
}

void
fb_history_rest (FbHistory *self, guint id)
{
  self->branch = id;
  self->is_resting = TRUE;
}

guint
fb_history_get_last_branch (const FbHistory *self)
{
  return self->last_branch;
}

GArray *
fb_history_take_records (FbHistory *self)
{
  return g_steal_pointer (&self->records);
}

void
fb_history_write_records (FbHistory *self, GArray *records)
{
  send_job (self, (Job){ WRITE, self->sent, .records = records });
}

gboolean
fb_history_take_loss (FbHistory *self)
{
  return g_atomic_int_compare_and_exchange (&self->has_lost_records, TRUE, FALSE);
}

void
fb_history_give_way (FbHistory *self)
{
  if (!fb_scribe_has_room (self->scribe) || g_async_queue_length (self->jobs) > MAX_WAITING_JOBS)
    g_usleep (GIVE_WAY_US);
}

void
fb_history_tell (FbHistory *self, const char *notice)
{
  g_async_queue_push (self->notices, g_strdup (notice));
}

void
fb_history_set_bell (FbHistory *self, sem_t *bell)
{
  g_atomic_pointer_set (&self->bell, bell);
}

gboolean
fb_history_has_notice (FbHistory *self)
{
  return g_async_queue_length (self->notices) > 0;
}

char *
fb_history_take_notice (FbHistory *self)
{
  return g_async_queue_try_pop (self->notices);
}

void
fb_history_read (FbHistory *self, FbPast *past, const FbPastQuery *query, GCancellable *cancellable,
                 FbPastFunc func, gpointer user_data)
{
  FbRef *variables = g_new (FbRef, past->n_traces);
  FbPastQuery asked = *query;

  if (asked.branch == 0)
    asked.branch = self->branch;
  for (guint i = 0; i < past->n_traces; i++)
    variables[i] = fb_coverage_resolve (self->model, past->traces[i].variable);
  send_job (self, (Job){ READ, self->sent, NULL, past, variables, asked, cancellable, func, user_data });
}
