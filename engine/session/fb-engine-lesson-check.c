/* Taking a lesson with nobody at the controls. */
#include "engine/commands/fb-quote.h"
#include "engine/session/fb-engine-lesson.h"

#include <glib/gi18n-lib.h>

static gboolean
execute (FbEngine *self, const char *text, GError **error)
{
  int line;
  g_autoptr (FbScript) script = fb_script_parse (text, -1, &line, error);

  return script != NULL && fb_engine_execute (self, script, FB_SUBMIT_NONE, &line, error);
}

/* An event may freeze the plant before the end, so it is advanced until that comes. */
FbScore *
fb_engine_take_lesson (FbEngine *self, const char *name, gboolean with_answer, GError **error)
{
  g_autoptr (GString) text = g_string_new ("start ");

  fb_append_word (text, name);
  fb_append_number (text, "answer", with_answer);
  while (execute (self, text->str, error))
    {
      g_autoptr (FbAttempt) attempt = fb_engine_find_attempt (self);
      gint64 left_us = attempt != NULL ? attempt->start_us + fb_training_get_us (attempt->lesson, "limit") -
                                             attempt->end_us
                                       : -1;

      if (attempt != NULL && attempt->ending != NULL)
        return fb_attempt_score (attempt, FALSE);

      /* Its watchers may have found no room. */
      if (left_us < -(gint64) MIN (fb_plan_get_least_step_us (fb_runtime_get_plan (self->runtime)),
                                   FB_MAX_TIME_US) ||
          attempt == NULL)
        {
          fb_refuse (error, _ ("It does not end at its time limit. Give it fewer events."));
          return NULL;
        }
      g_string_printf (text, "advance %" G_GINT64_FORMAT "us", MAX (left_us, 0) + G_USEC_PER_SEC);
    }
  return NULL;
}

GVariant *
fb_engine_print_for_check (FbEngine *self)
{
  return g_variant_new_take_string (fb_engine_print (self));
}

static gboolean
on_advancing (gint64 end_us, gpointer study)
{
  return fb_study_check (study, NULL);
}

GVariant *
fb_engine_check_lesson (FbStudy *study, GVariant *request, GError **error)
{
  g_autoptr (FbEngine) engine =
      fb_engine_new (&(FbEngineHooks){ .advancing = on_advancing, .user_data = study });
  g_autoptr (FbScore) answered = NULL, idle = NULL;
  const char *name;

  g_variant_get (request, "(&s)", &name);
  if (!execute (engine, g_variant_get_string (fb_study_get_context (study), NULL), error) ||
      (answered = fb_engine_take_lesson (engine, name, TRUE, error)) == NULL ||
      (idle = fb_engine_take_lesson (engine, name, FALSE, error)) == NULL)
    return NULL;
  return g_variant_new ("(vv)", fb_score_to_variant (answered), fb_score_to_variant (idle));
}
