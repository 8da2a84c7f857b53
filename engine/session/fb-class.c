#include "engine/session/fb-class.h"

#include "engine/session/fb-class-folder.h"
#include "engine/session/fb-engine-class.h"
#include "engine/session/fb-errand.h"
#include "engine/store/fb-store.h"

#include <glib/gi18n-lib.h>

#define GLANCE_EVERY_MS 500

/* The usual room for these would be three quarters of a small plant's memory. */
#define MAX_WAITING_CHANGES (1 << 18)

typedef struct
{
  FbClass *owner;
  guint number;
  FbErrand *errand;
  guint n_glances; /* that are not answered yet */
  guint n_results; /* that have been passed to the project */
} Plant;

typedef struct Job Job;

struct Job
{
  void (*run) (FbClass *self, Job *job); /* takes the job */
  FbReply reply;
  FbUser *user;
  FbRoll *roll;

  /* Of commands that are given. */
  GVariant *request;
  guint n_waiting;
  char *refusals[FB_MAX_CLASS_PLANTS];
};

/* The commands of a job, at one plant. */
typedef struct
{
  Job *job;
  Plant *plant;
  FbErrand *errand;
} Order;

struct FbClass
{
  char *path, *folder;
  FbWorker *own;
  FbClassroom *room;
  GMainContext *context;
  GAsyncQueue *jobs;
  GThread *thread;

  /* The thread's. */
  gboolean has_quit;
  FbUser *owner;
  FbRoll *roll;     /* NULL with no class */
  FbErrand *keeper; /* at the project's own plant */
  guint n_plants;
  FbWorker *workers[FB_MAX_CLASS_PLANTS];
  Plant plants[FB_MAX_CLASS_PLANTS];
  GSource *timer;
};

/* Frees @job. It sinks @answer, which is floating or NULL, and takes @error. */
static void
finish (Job *job, GVariant *answer, GError *error)
{
  g_autoptr (GVariant) owned = g_variant_ref_sink (answer != NULL ? answer : g_variant_new ("()"));

  if (job->reply.outbox != NULL)
    {
      fb_outbox_answer (
          job->reply.outbox, job->reply.serial,
          (FbMessage){ .error = error, .variant = error == NULL ? g_variant_ref (owned) : NULL });
      fb_outbox_unref (job->reply.outbox);
    }
  else if (error != NULL)
    {
      g_message ("%s", error->message);
      g_error_free (error);
    }
  for (guint i = 0; i < FB_MAX_CLASS_PLANTS; i++)
    g_free (job->refusals[i]);
  g_clear_pointer (&job->user, fb_user_unref);
  g_clear_pointer (&job->roll, fb_roll_free);
  g_clear_pointer (&job->request, g_variant_unref);
  g_free (job);
}

/* ---- Watching the plants ---- */

/* A result that cannot be stored now is tried again at the end of the class, which reports it. */
static void
on_glance (GVariant *answer, const GError *error, gpointer data)
{
  Plant *plant = data;
  FbClass *self = plant->owner;
  g_autoptr (GVariant) state = NULL, results = NULL;
  guint n_results;

  plant->n_glances--;
  if (answer == NULL)
    return;
  g_variant_get (answer, "(@ru@av)", &state, &n_results, &results);
  fb_classroom_post (self->room, plant->number, state);
  if (n_results > plant->n_results)
    fb_errand_ask (self->keeper, FB_ASK_CLASS_KEEP,
                   g_variant_new ("(s@av)", self->roll->crews[plant->number - 1].name, results), NULL, NULL);
  plant->n_results = n_results;
}

static void
glance (Plant *plant, FbErrandFunc func, gpointer data)
{
  plant->n_glances++;
  fb_errand_ask (plant->errand, FB_ASK_CLASS_GLANCE, g_variant_new ("(u)", plant->n_results), func, data);
}

static gboolean
glance_at_all (gpointer data)
{
  FbClass *self = data;

  for (guint i = 0; i < self->n_plants; i++)
    if (self->plants[i].n_glances == 0)
      glance (&self->plants[i], on_glance, &self->plants[i]);
  return G_SOURCE_CONTINUE;
}

/* ---- Giving commands ---- */

static GVariant *
list_refusals (const FbClass *self, const Job *job)
{
  GVariantBuilder list = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a(uss)"));

  for (guint i = 0; i < self->roll->n_crews; i++)
    if (job->refusals[i] != NULL)
      g_variant_builder_add (&list, "(uss)", i + 1, self->roll->crews[i].name, job->refusals[i]);
  return g_variant_builder_end (&list);
}

static void
on_order_seen (GVariant *answer, const GError *error, gpointer data)
{
  g_autofree Order *order = data;

  on_glance (answer, error, order->plant);
  if (--order->job->n_waiting == 0)
    finish (order->job, list_refusals (order->plant->owner, order->job), NULL);
}

static void
on_order_done (GVariant *answer, const GError *error, gpointer data)
{
  Order *order = data;

  if (error != NULL)
    order->job->refusals[order->plant->number - 1] = g_strdup (error->message);
  g_clear_pointer (&order->errand, fb_errand_free);
  glance (order->plant, on_order_seen, order);
}

static void
give (FbClass *self, Job *job)
{
  GError *error = NULL;
  const char *text;
  guint number;

  g_variant_get (job->request, "(u&s)", &number, &text);
  if (self->n_plants == 0 || number > self->n_plants)
    {
      fb_classroom_refuse_plant (number, &error);
      finish (job, NULL, error);
      return;
    }
  for (guint i = 0; i < self->n_plants; i++)
    if (number == FB_CLASS_ALL || number == i + 1)
      {
        Order *order = g_new (Order, 1);

        *order = (Order){ job, &self->plants[i], fb_errand_new (self->workers[i], job->user) };
        job->n_waiting++;
        fb_errand_submit (order->errand, text, on_order_done, order);
      }
}

/* ---- Ending ---- */

static gboolean
keep_results (const char *crew, GVariant *results, gpointer keeper, GError **error)
{
  fb_errand_ask (keeper, FB_ASK_CLASS_KEEP, g_variant_new ("(s@av)", crew, results), NULL, NULL);
  return fb_errand_wait (keeper, error);
}

static gboolean
empty_folder (FbClass *self, GError **error)
{
  g_autoptr (FbErrand) keeper = fb_errand_new (self->own, self->owner);

  return fb_class_folder_empty (self->folder, keep_results, keeper, error);
}

static void
close_plants (FbClass *self)
{
  if (self->timer != NULL)
    g_source_destroy (self->timer);
  g_clear_pointer (&self->timer, g_source_unref);

  /* All stop together, however long each takes to close. This also ends every order that is under way. */
  for (guint i = 0; i < self->n_plants; i++)
    fb_errand_submit (self->plants[i].errand, "freeze", NULL, NULL);
  for (guint i = 0; i < self->n_plants; i++)
    fb_errand_wait (self->plants[i].errand, NULL);

  fb_classroom_dismiss (self->room);
  for (guint i = 0; i < self->n_plants; i++)
    {
      fb_errand_free (self->plants[i].errand);
      fb_worker_unref (self->workers[i]);
    }
  self->n_plants = 0;
  g_clear_pointer (&self->keeper, fb_errand_free);
  g_clear_pointer (&self->roll, fb_roll_free);
}

static gboolean
end_class (FbClass *self, GError **error)
{
  gboolean is_stored;

  close_plants (self);
  is_stored = empty_folder (self, error);
  fb_classroom_turn (self->room, FB_CLASS_ENDING, FB_CLASS_NONE, NULL);
  return is_stored;
}

static void
end (FbClass *self, Job *job)
{
  GError *error = NULL;

  if (self->roll != NULL)
    end_class (self, &error);
  finish (job, NULL, error);
}

static void
quit (FbClass *self, Job *job)
{
  end (self, job);
  self->has_quit = TRUE;
}

/* ---- Starting ---- */

static char *
make_title (const char *path, const char *crew)
{
  g_autofree char *name = g_filename_display_basename (path);

  if (fb_store_is_project (name))
    name[strlen (name) - strlen (FB_PROJECT_SUFFIX)] = '\0';
  return g_strdup_printf ("%s — %s", name, crew);
}

static gboolean
open_plant (FbClass *self, const FbUser *user, GError **error)
{
  guint i = self->n_plants;
  g_autofree char *path = fb_class_folder_locate_plant (self->folder, i + 1);
  g_autofree char *command = fb_roll_print_start (self->roll, i + 1);
  g_autofree char *title = make_title (self->path, self->roll->crews[i].name);
  g_autoptr (FbErrand) starter = NULL;
  FbHistoryLimits limits = FB_HISTORY_LIMITS;
  Plant *plant = &self->plants[i];

  limits.n_waiting = MAX_WAITING_CHANGES;
  self->workers[i] = fb_worker_open (path, title, limits, error);
  if (self->workers[i] == NULL)
    return FALSE;
  *plant = (Plant){ self, ++self->n_plants, fb_errand_new (self->workers[i], self->owner) };

  starter = fb_errand_new (self->workers[i], user);
  fb_errand_submit (starter, command, NULL, NULL);
  fb_errand_ask (starter, FB_ASK_CLASS_FIX, g_variant_new ("()"), NULL, NULL);
  if (!fb_errand_wait (starter, error))
    return FALSE;
  glance (plant, on_glance, plant);
  return fb_errand_wait (plant->errand, error);
}

static gboolean
open_plants (FbClass *self, const FbUser *user, GError **error)
{
  /* Once this is answered, the file has the edits that were made before the class was asked for. */
  fb_errand_ask (self->keeper, FB_ASK_CLASS_ECHO, g_variant_new ("()"), NULL, NULL);
  if (!fb_errand_wait (self->keeper, error) || !empty_folder (self, error) ||
      !fb_class_folder_fill (self->folder, self->path, self->roll, error))
    return FALSE;
  while (self->n_plants < self->roll->n_crews)
    if (!open_plant (self, user, error))
      return FALSE;
  return TRUE;
}

static void
start (FbClass *self, Job *job)
{
  GError *error = NULL;

  self->roll = g_steal_pointer (&job->roll);
  self->keeper = fb_errand_new (self->own, self->owner);
  if (open_plants (self, job->user, &error))
    {
      self->timer = g_timeout_source_new (GLANCE_EVERY_MS);
      g_source_set_callback (self->timer, glance_at_all, self, NULL);
      g_source_attach (self->timer, self->context);
      fb_classroom_admit (self->room, self->roll, self->workers);
    }
  else
    end_class (self, NULL);
  finish (job, NULL, error);
}

/* ---- The thread ---- */

/* A job waits by running the context, so jobs are no sources of it, and none begins within another. */
static gpointer
run_thread (gpointer data)
{
  FbClass *self = data;

  g_main_context_push_thread_default (self->context);
  while (!self->has_quit)
    {
      Job *job = g_async_queue_try_pop (self->jobs);

      if (job != NULL)
        job->run (self, job);
      else
        g_main_context_iteration (self->context, TRUE);
    }
  g_main_context_pop_thread_default (self->context);
  return NULL;
}

static void
add_job (FbClass *self, Job job)
{
  if (job.reply.outbox != NULL)
    fb_outbox_ref (job.reply.outbox);
  g_async_queue_push (self->jobs, g_memdup2 (&job, sizeof job));
  g_main_context_wakeup (self->context);
}

FbClass *
fb_class_new (const char *path, FbWorker *own, FbClassroom *room)
{
  FbClass *self = g_new0 (FbClass, 1);
  g_autoptr (GError) error = NULL;

  self->path = g_canonicalize_filename (path, NULL);
  self->folder = fb_class_folder_locate (path);
  self->own = own;
  self->room = room;
  self->owner = fb_user_new_owner ();
  self->context = g_main_context_new ();
  self->jobs = g_async_queue_new ();

  g_main_context_push_thread_default (self->context);
  if (fb_class_folder_exists (self->folder) && !empty_folder (self, &error))
    g_message ("%s", error->message);
  g_main_context_pop_thread_default (self->context);
  self->thread = g_thread_new ("class", run_thread, self);
  return self;
}

void
fb_class_free (FbClass *self)
{
  add_job (self, (Job){ quit });
  g_thread_join (self->thread);
  g_async_queue_unref (self->jobs);
  g_main_context_unref (self->context);
  fb_user_unref (self->owner);
  g_free (self->folder);
  g_free (self->path);
  g_free (self);
}

gboolean
fb_class_start (FbClass *self, const FbUser *user, GVariant *request, FbReply reply, GError **error)
{
  g_autoptr (FbRoll) roll = fb_roll_new (request, error);

  if (roll == NULL || !fb_classroom_turn (self->room, FB_CLASS_NONE, FB_CLASS_STARTING, error))
    return FALSE;
  add_job (self, (Job){ start, reply, fb_user_ref (user), g_steal_pointer (&roll) });
  return TRUE;
}

gboolean
fb_class_give (FbClass *self, const FbUser *user, GVariant *request, FbReply reply, GError **error)
{
  const char *text;

  g_variant_get (request, "(u&s)", NULL, &text);
  if (strlen (text) > FB_MAX_CLASS_TEXT_BYTES)
    return fb_refuse (error, _ ("This text is too long to give to a class. Keep it to %d bytes."),
                      FB_MAX_CLASS_TEXT_BYTES);
  if (!fb_classroom_turn (self->room, FB_CLASS_UNDER_WAY, FB_CLASS_UNDER_WAY, error))
    return FALSE;
  add_job (self, (Job){ give, reply, fb_classroom_cast_user (user), .request = g_variant_ref (request) });
  return TRUE;
}

gboolean
fb_class_end (FbClass *self, FbReply reply, GError **error)
{
  if (!fb_classroom_turn (self->room, FB_CLASS_UNDER_WAY, FB_CLASS_ENDING, error))
    return FALSE;
  add_job (self, (Job){ end, reply });
  return TRUE;
}

void
fb_class_close (FbClass *self, FbReply reply)
{
  add_job (self, (Job){ end, reply });
}
