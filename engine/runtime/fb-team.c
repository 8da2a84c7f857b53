#include "engine/runtime/fb-team.h"

#include "engine/libraries/fb-crash-note.h"
#include "engine/runtime/fb-core.h"

#include <sched.h>
#include <stdatomic.h>

#define MAX_THREADS 64

/* More than this gain nothing, since a frame is bound by memory. */
#define USUAL_MOST_THREADS 8

struct FbTeam
{
  FbSchedule *schedule;
  FbSliceFunc func;
  gpointer data;

  GPtrArray *threads;
  sem_t bell;
  atomic_bool must_quit;

  /* The last slices of the frame. A thread touches the plan only while it holds one that it has taken. */
  atomic_uint n_untaken;
  atomic_bool *is_done;
};

guint
fb_team_get_most_threads (void)
{
  const char *text = g_getenv ("FLYBALL_THREADS");
  guint64 n;

  if (text != NULL && g_ascii_string_to_unsigned (text, 10, 1, MAX_THREADS, &n, NULL))
    return (guint) n;
  return MIN (g_get_num_processors (), USUAL_MOST_THREADS);
}

static void
await_slice (FbTeam *self, guint slice)
{
  while (!atomic_load (&self->is_done[slice]))
    sched_yield ();
}

/* They are taken in order, so all that one needs has been taken, and will be done. */
static void
take_slices (FbTeam *self)
{
  for (guint n = atomic_load (&self->n_untaken); n > 0;)
    if (atomic_compare_exchange_weak (&self->n_untaken, &n, n - 1))
      {
        guint taken = self->schedule->n_slices - n;
        FbSlice *slice = &self->schedule->slices[taken];

        for (guint i = 0; i < slice->needs->len; i++)
          await_slice (self, g_array_index (slice->needs, guint, i));
        self->func (slice, self->data);
        atomic_store (&self->is_done[taken], TRUE);
        n = atomic_load (&self->n_untaken);
      }
}

static gpointer
run_thread (gpointer data)
{
  FbTeam *self = data;

  fb_flush_denormals ();
  fb_crash_note_guard_thread ();
  while (!atomic_load (&self->must_quit))
    if (sem_wait (&self->bell) == 0)
      take_slices (self);
  return NULL;
}

FbTeam *
fb_team_new (FbSchedule *schedule, FbSliceFunc func, gpointer data)
{
  FbTeam *self = g_new (FbTeam, 1);

  *self = (FbTeam){ schedule, func, data, g_ptr_array_new () };
  self->is_done = g_new0 (atomic_bool, schedule->n_slices);
  sem_init (&self->bell, 0, 0);
  for (guint i = 1; i < schedule->n_threads; i++)
    g_ptr_array_add (self->threads, g_thread_new ("slices", run_thread, self));
  return self;
}

void
fb_team_free (FbTeam *self)
{
  atomic_store (&self->must_quit, TRUE);
  for (guint i = 0; i < self->threads->len; i++)
    sem_post (&self->bell);
  for (guint i = 0; i < self->threads->len; i++)
    g_thread_join (g_ptr_array_index (self->threads, i));
  g_ptr_array_unref (self->threads);
  sem_destroy (&self->bell);
  g_free (self->is_done);
  g_free (self);
}

void
fb_team_run (FbTeam *self)
{
  int n_rings;

  for (guint i = 0; i < self->schedule->n_slices; i++)
    atomic_store (&self->is_done[i], FALSE);
  atomic_store (&self->n_untaken, self->schedule->n_slices);
  for (sem_getvalue (&self->bell, &n_rings); n_rings < (int) self->threads->len; n_rings++)
    sem_post (&self->bell);
  take_slices (self);
  for (guint i = 0; i < self->schedule->n_slices; i++)
    await_slice (self, i);
}
