/* The results of lessons, `remark`, and the questions of fb-ask-lesson.h. */
#include "engine/commands/fb-read.h"
#include "engine/sdk/fb-words.h"
#include "engine/session/fb-ask-lesson.h"
#include "engine/session/fb-engine-lesson.h"
#include "engine/training/fb-lesson-draft.h"

#include <glib/gi18n-lib.h>

#define MAX_REMARK_LENGTH 10000

/* They are read when they are first needed. One that is damaged is left out. */
GPtrArray *
fb_engine_get_results (FbEngine *self, GError **error)
{
  g_autoptr (GPtrArray) stored = NULL;

  if (self->results != NULL)
    return self->results;
  if (self->store != NULL && (stored = fb_store_read_results (self->store, error)) == NULL)
    return NULL;
  self->results = g_ptr_array_new_with_free_func ((GDestroyNotify) fb_score_free);
  for (guint i = 0; stored != NULL && i < stored->len; i++)
    {
      FbScore *score = fb_score_from_variant (g_ptr_array_index (stored, i));

      if (score != NULL)
        g_ptr_array_add (self->results, score);
    }
  return self->results;
}

gboolean
fb_engine_store_result (FbEngine *self, const FbScore *score, GError **error)
{
  return self->store == NULL ||
         fb_store_write_result (self->store, score->number, score->trainee, score->lesson, score->percent,
                                fb_score_to_variant (score), error);
}

void
fb_engine_keep_result (FbEngine *self, FbScore *score)
{
  g_autoptr (GError) error = NULL;
  GPtrArray *results = fb_engine_get_results (self, &error);
  g_autofree char *text = NULL;

  if (results == NULL)
    fb_score_free (score);
  else
    {
      score->number = results->len > 0
                          ? ((const FbScore *) g_ptr_array_index (results, results->len - 1))->number + 1
                          : 1;
      g_ptr_array_add (results, score);
      if (!fb_engine_store_result (self, score, &error))
        fb_engine_owe_result (self, score->number, error);
      return;
    }
  text = g_strdup_printf (_ ("The result of the lesson was not stored. %s"), error->message);
  fb_engine_log (self, fb_engine_make_event (self, FB_EVENT_FAULT, 0, text));
}

static GVariant *
encode_briefly (const FbScore *score)
{
  g_autoptr (GPtrArray) none = g_ptr_array_new ();
  FbScore brief = *score;

  brief.events = none;
  return fb_score_to_variant (&brief);
}

void
fb_engine_copy_results (FbEngine *self, FbEngine *original)
{
  const GPtrArray *results = fb_engine_get_results (original, NULL);

  for (guint i = 0; results != NULL && i < results->len; i++)
    {
      g_autoptr (GVariant) brief = g_variant_ref_sink (encode_briefly (g_ptr_array_index (results, i)));

      g_ptr_array_add (fb_engine_get_results (self, NULL), fb_score_from_variant (brief));
    }
}

guint
fb_engine_find_last_scored_branch (FbEngine *self)
{
  const GPtrArray *results = fb_engine_get_results (self, NULL);
  guint last = 0;

  for (guint i = 0; results != NULL && i < results->len; i++)
    {
      guint branch = ((const FbScore *) g_ptr_array_index (results, i))->branch;

      /* Only a damaged result names a higher one, and the next IDs would wrap round. */
      if (branch < FB_MAX_BRANCH / 2)
        last = MAX (last, branch);
    }
  return last;
}

static FbScore *
find_result (FbEngine *self, guint number, GError **error)
{
  const GPtrArray *results = fb_engine_get_results (self, error);

  for (guint i = 0; results != NULL && i < results->len; i++)
    if (((const FbScore *) g_ptr_array_index (results, i))->number == number)
      return g_ptr_array_index (results, i);
  if (results != NULL)
    fb_refuse (error, _ ("There is no result %u. Give the number of one that is listed."), number);
  return NULL;
}

gboolean
fb_engine_remark (FbEngine *self, const FbCommand *command, GError **error)
{
  FbScore *score, changed;
  gint64 number;

  if (!fb_read_integer ("remark", command->args[0], 1, G_MAXINT, &number, error) ||
      (score = find_result (self, (guint) number, error)) == NULL)
    return FALSE;
  if (g_utf8_strlen (command->args[1], -1) > MAX_REMARK_LENGTH)
    return fb_refuse (error, _ ("This “remark” is too long. Keep it to %d characters."), MAX_REMARK_LENGTH);
  changed = *score;
  changed.note = (char *) command->args[1];
  if (!fb_engine_store_result (self, &changed, error))
    return FALSE;
  g_free (score->note);
  score->note = g_strdup (command->args[1]);
  return TRUE;
}

/* ---- Questions ---- */

/* A name or a tag may be the diagnosis, and a lesson that the instructor has started has no hints. */
static void
keep_secrets (FbScore *score)
{
  *score->lesson = '\0';
  for (guint i = 0; i < score->objectives->len; i++)
    {
      FbObjectiveScore *objective = &g_array_index (score->objectives, FbObjectiveScore, i);

      *objective->name = *objective->hint = '\0';
      if (objective->verdict == FB_VERDICT_PENDING)
        *objective->reason = '\0';
      g_strfreev (objective->tags);
      objective->tags = g_new0 (char *, 1);
      objective->from_us = score->start_us;
      objective->deadline_us = -1;
      objective->low = objective->high = NAN;
    }
}

static GVariant *
answer_present (FbEngine *self, gboolean with_events)
{
  g_autoptr (FbAttempt) attempt = fb_engine_find_attempt (self);
  g_autoptr (FbScore) score = attempt != NULL ? fb_attempt_score (attempt, with_events) : NULL;

  if (score != NULL && !fb_user_role_sees_training (self->user->role))
    keep_secrets (score);
  return score != NULL ? fb_score_to_variant (score) : g_variant_new ("()");
}

GVariant *
fb_engine_answer_score (FbEngine *self, GVariant *request, GError **error)
{
  return answer_present (self, FALSE);
}

GVariant *
fb_engine_answer_report (FbEngine *self, GVariant *request, GError **error)
{
  const FbScore *score;
  guint number;

  g_variant_get (request, "(u)", &number);
  if (number == 0)
    return answer_present (self, TRUE);
  score = find_result (self, number, error);
  return score != NULL ? fb_score_to_variant (score) : NULL;
}

static int
compare_trainees (gconstpointer a, gconstpointer b)
{
  g_autofree char *name_a = fb_fold ((*(const FbScore *const *) a)->trainee);
  g_autofree char *name_b = fb_fold ((*(const FbScore *const *) b)->trainee);

  return g_utf8_collate (name_a, name_b);
}

GVariant *
fb_engine_answer_results (FbEngine *self, GVariant *request, GError **error)
{
  GVariantBuilder answer = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("av"));
  g_autoptr (GPtrArray) sorted = g_ptr_array_new ();

  if (fb_engine_get_results (self, error) == NULL)
    return NULL;
  g_ptr_array_extend (sorted, self->results, NULL, NULL);
  g_ptr_array_sort (sorted, compare_trainees);
  for (guint i = 0; i < sorted->len; i++)
    g_variant_builder_add (&answer, "v", encode_briefly (g_ptr_array_index (sorted, i)));
  return g_variant_builder_end (&answer);
}

GVariant *
fb_engine_answer_lesson_draft (FbEngine *self, GVariant *request, GError **error)
{
  g_autofree char *made = fb_model_make_name (self->model, "Lesson");
  g_autofree char *text = NULL;
  const char *name;

  g_variant_get (request, "(&s)", &name);
  name = *name != '\0' ? name : made;
  text = fb_lesson_draft (fb_engine_get_journal (self), self->model, self->snapshots,
                          fb_runtime_get_time_us (self->runtime, NULL), name, error);
  return text != NULL ? g_variant_new ("(ss)", name, text) : NULL;
}
