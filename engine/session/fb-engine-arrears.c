/* What cannot be refused when the project cannot be written: events, results, and where the plant is. It
 * waits in memory, and is a problem until it is stored. */
#include "engine/session/fb-engine-lesson.h"
#include "engine/session/fb-message.h"

#include <glib/gi18n-lib.h>

struct FbArrears
{
  char *problem;
  GPtrArray *events; /* of FbEvent */
  GArray *results;   /* their numbers */
  gboolean has_checkpoint;
};

void
fb_arrears_free (FbArrears *self)
{
  g_free (self->problem);
  g_ptr_array_unref (self->events);
  g_array_unref (self->results);
  g_free (self);
}

static void
announce (FbEngine *self, FbEventKind kind, const char *text)
{
  fb_engine_log (self, fb_event_new (kind, fb_runtime_get_time_us (self->runtime, NULL), 0, "", text));
}

static void
add_events (FbArrears *self, const GPtrArray *events)
{
  for (guint i = 0; i < events->len; i++)
    g_ptr_array_add (self->events, fb_event_copy (g_ptr_array_index (events, i)));
  if (self->events->len > FB_MAX_STORED_EVENTS)
    g_ptr_array_remove_range (self->events, 0, self->events->len - FB_MAX_STORED_EVENTS);
}

static FbArrears *
fall_behind (FbEngine *self, const GError *failure)
{
  if (self->arrears != NULL)
    return self->arrears;
  self->arrears = g_new (FbArrears, 1);
  *self->arrears =
      (FbArrears){ g_strdup_printf (_ ("%s The plant runs on, and its events and results wait in memory."),
                                    failure->message),
                   fb_events_new (), g_array_new (FALSE, FALSE, sizeof (guint)) };
  return self->arrears;
}

void
fb_engine_tell_arrears (FbEngine *self)
{
  if (self->arrears != NULL && !self->has_told_arrears)
    {
      self->has_told_arrears = TRUE;
      announce (self, FB_EVENT_FAULT, self->arrears->problem);
    }
}

static gboolean
write_results (FbEngine *self, FbStore *store, GError **error)
{
  for (guint i = 0; i < self->arrears->results->len; i++)
    for (guint r = 0; r < self->results->len; r++)
      {
        const FbScore *score = g_ptr_array_index (self->results, r);

        if (score->number == g_array_index (self->arrears->results, guint, i) &&
            !fb_store_write_result (store, score->number, score->trainee, score->lesson, score->percent,
                                    fb_score_to_variant (score), error))
          return FALSE;
      }
  return TRUE;
}

static gboolean
write_checkpoint (FbEngine *self, FbStore *store, GError **error)
{
  g_autoptr (FbSnapshot) snapshot =
      fb_snapshot_new (FB_RESUME_SNAPSHOT, "", FALSE, fb_engine_take_snapshot (self));

  snapshot->branch = fb_engine_find_branch (self);
  return fb_store_write_snapshot (store, NULL, snapshot, error);
}

gboolean
fb_engine_catch_up (FbEngine *self, GError **error)
{
  FbArrears *arrears = self->arrears;

  if (arrears == NULL)
    return TRUE;
  if (!write_results (self, self->store, error))
    return FALSE;
  g_array_set_size (arrears->results, 0);
  if (arrears->events->len > 0 && !fb_store_write_events (self->store, arrears->events, error))
    return FALSE;
  g_ptr_array_set_size (arrears->events, 0);
  if (arrears->has_checkpoint)
    return TRUE;
  g_clear_pointer (&self->arrears, fb_arrears_free);
  self->has_told_arrears = FALSE;
  announce (self, FB_EVENT_RUN, _ ("The project can be written again, and all that waited is stored."));
  return TRUE;
}

gboolean
fb_engine_is_behind (const FbEngine *self)
{
  return self->arrears != NULL && (self->arrears->events->len > 0 || self->arrears->results->len > 0);
}

void
fb_engine_store_events (FbEngine *self, const GPtrArray *events)
{
  g_autoptr (GError) error = NULL;

  if (self->store == NULL || events->len == 0)
    return;
  if (fb_engine_is_behind (self) || !fb_store_write_events (self->store, events, &error))
    add_events (fall_behind (self, error), events);
}

GPtrArray *
fb_engine_find_events (FbEngine *self, const FbEventFilter *filter, guint limit, GError **error)
{
  GPtrArray *events = fb_store_read_events (self->store, filter, limit, error);

  if (events == NULL || self->arrears == NULL)
    return events;
  for (guint i = 0; i < self->arrears->events->len; i++)
    if (filter == NULL || fb_event_filter_matches (filter, g_ptr_array_index (self->arrears->events, i)))
      g_ptr_array_add (events, fb_event_copy (g_ptr_array_index (self->arrears->events, i)));
  return g_ptr_array_remove_range (events, 0, events->len - MIN (events->len, limit));
}

void
fb_engine_owe_result (FbEngine *self, guint number, const GError *failure)
{
  g_array_append_val (fall_behind (self, failure)->results, number);
  fb_engine_tell_arrears (self);
}

gboolean
fb_engine_checkpoint (FbEngine *self, GError **error)
{
  GError *failure = NULL;

  if (self->store == NULL)
    return TRUE;
  if (write_checkpoint (self, self->store, &failure))
    {
      if (self->arrears != NULL)
        self->arrears->has_checkpoint = FALSE;
      return fb_engine_catch_up (self, error);
    }
  fall_behind (self, failure)->has_checkpoint = TRUE;
  fb_engine_tell_arrears (self);
  fb_engine_catch_up (self, NULL);
  g_propagate_error (error, failure);
  return FALSE;
}

gboolean
fb_engine_complete_copy (FbEngine *self, const char *path, GError **error)
{
  g_autoptr (FbStore) copy = NULL;

  if (self->arrears == NULL)
    return TRUE;
  copy = fb_store_open (path, TRUE, error);
  return copy != NULL && write_results (self, copy, error) &&
         fb_store_write_events (copy, self->arrears->events, error) && write_checkpoint (self, copy, error);
}

void
fb_engine_add_storage_problem (FbEngine *self, GArray *problems)
{
  if (self->arrears != NULL)
    g_array_prepend_vals (problems, &(FbProblem){ 0, g_strdup (self->arrears->problem) }, 1);
}
