#include "tests/history/fb-past-rig.h"

#include "tests/engine/fb-scratch.h"

FbRig *
fb_past_rig_new (const char *script, FbHistoryLimits limits)
{
  FbRig *self = fb_rig_new (script);

  fb_engine_keep_history (fb_rig_get_engine (self), fb_scratch_path ("a.flyball"), limits);
  return self;
}

const char *
fb_past_rig_get_path (void)
{
  return fb_scratch_path ("a.flyball-history");
}

static void
answer (FbPast *past, gpointer queue)
{
  g_async_queue_push (queue, past);
}

FbPast *
fb_past_rig_read (FbRig *self, const char *tags, FbPastQuery query)
{
  g_autoptr (GAsyncQueue) answers = g_async_queue_new ();
  g_auto (GStrv) words = g_strsplit (tags, " ", -1);
  g_autofree FbRef *variables = g_new (FbRef, g_strv_length (words));

  for (guint i = 0; words[i] != NULL; i++)
    g_assert_true (fb_model_resolve (fb_rig_get_model (self), words[i], &variables[i], NULL));
  fb_engine_collect (fb_rig_get_engine (self));
  fb_history_read (fb_engine_get_history (fb_rig_get_engine (self)),
                   fb_past_new (variables, g_strv_length (words)), &query, NULL, answer, answers);
  return g_async_queue_pop (answers);
}

void
fb_past_rig_assert (FbRig *self, const char *tag, const char *expected)
{
  fb_past_rig_assert_in (self, 0, tag, expected);
}

void
fb_past_rig_assert_in (FbRig *self, guint branch, const char *tag, const char *expected)
{
  g_autoptr (FbPast) past =
      fb_past_rig_read (self, tag, (FbPastQuery){ FB_PAST_SAMPLES, 0, G_MAXINT64, .branch = branch });
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < past->traces->samples->len; i++)
    {
      const FbSample *sample = &g_array_index (past->traces->samples, FbSample, i);

      g_string_append_printf (text, "%s%g=", i > 0 ? " " : "", (double) sample->time_us / 1e6);
      if (sample->reading.quality & (FB_QUALITY_UNKNOWN | FB_QUALITY_BAD))
        g_string_append (text, sample->reading.quality & FB_QUALITY_BAD ? "bad" : "gap");
      else
        g_string_append_printf (text, "%g%s", sample->reading.value,
                                sample->reading.quality & FB_QUALITY_HELD ? "held" : "");
    }
  g_assert_cmpstr (text->str, ==, expected);
}
