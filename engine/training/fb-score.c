#include "engine/training/fb-score.h"

#include <glib/gi18n-lib.h>

#define HEAD "(usssssxuxxxbbbbddds)"
#define OBJECTIVE "(ssuubddxxxssasdd)"
#define OBJECTIVE_FORMAT "(ssuubddxxxss^asdd)"
#define EVENT "(uxxussb)"
#define SCORE "(" HEAD "a" OBJECTIVE "a" EVENT ")"

static void
clear_objective (gpointer data)
{
  FbObjectiveScore *self = data;

  g_free (self->name);
  g_free (self->title);
  g_free (self->reason);
  g_free (self->hint);
  g_strfreev (self->tags);
}

FbScore *
fb_score_new (void)
{
  FbScore *self = g_new0 (FbScore, 1);

  self->objectives = g_array_new (FALSE, TRUE, sizeof (FbObjectiveScore));
  g_array_set_clear_func (self->objectives, clear_objective);
  self->events = g_ptr_array_new_with_free_func ((GDestroyNotify) fb_event_free);
  return self;
}

void
fb_score_free (FbScore *self)
{
  g_free (self->lesson);
  g_free (self->title);
  g_free (self->briefing);
  g_free (self->trainee);
  g_free (self->note);
  g_free (self->outcome);
  g_array_unref (self->objectives);
  g_ptr_array_unref (self->events);
  g_free (self);
}

GVariant *
fb_score_to_variant (const FbScore *self)
{
  GVariantBuilder objectives = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a" OBJECTIVE));
  GVariantBuilder events = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a" EVENT));

  for (guint i = 0; i < self->objectives->len; i++)
    {
      const FbObjectiveScore *one = &g_array_index (self->objectives, FbObjectiveScore, i);

      g_variant_builder_add (&objectives, OBJECTIVE_FORMAT, one->name, one->title, (guint) one->kind,
                             (guint) one->verdict, one->is_critical, one->weight, one->points, one->time_us,
                             one->from_us, one->deadline_us, one->reason, one->hint, one->tags, one->low,
                             one->high);
    }
  for (guint i = 0; i < self->events->len; i++)
    {
      const FbEvent *event = g_ptr_array_index (self->events, i);

      g_variant_builder_add (&events, EVENT, (guint) event->kind, event->time_us, event->wall_us, event->item,
                             event->user, event->text, event->is_onset);
    }
  return g_variant_new ("(" HEAD "@a" OBJECTIVE "@a" EVENT ")", self->number, self->lesson, self->title,
                        self->briefing, self->trainee, self->note, self->wall_us, self->branch,
                        self->start_us, self->end_us, self->limit_us, self->is_over, self->is_passed,
                        self->is_rewound, self->is_answer, self->percent, self->reachable, self->pass_mark,
                        self->outcome, g_variant_builder_end (&objectives), g_variant_builder_end (&events));
}

/* A stored one may be damaged, so no number that indexes a table is trusted. */
FbScore *
fb_score_from_variant (GVariant *variant)
{
  g_autoptr (GVariantIter) objectives = NULL, events = NULL;
  FbObjectiveScore one;
  FbEvent event = { 0 };
  guint kind, verdict;
  FbScore *self;

  if (!g_variant_is_of_type (variant, G_VARIANT_TYPE (SCORE)))
    return NULL;
  self = fb_score_new ();
  g_variant_get (variant, SCORE, &self->number, &self->lesson, &self->title, &self->briefing, &self->trainee,
                 &self->note, &self->wall_us, &self->branch, &self->start_us, &self->end_us, &self->limit_us,
                 &self->is_over, &self->is_passed, &self->is_rewound, &self->is_answer, &self->percent,
                 &self->reachable, &self->pass_mark, &self->outcome, &objectives, &events);
  while (g_variant_iter_next (objectives, OBJECTIVE_FORMAT, &one.name, &one.title, &kind, &verdict,
                              &one.is_critical, &one.weight, &one.points, &one.time_us, &one.from_us,
                              &one.deadline_us, &one.reason, &one.hint, &one.tags, &one.low, &one.high))
    {
      one.kind = MIN (kind, FB_OBJECTIVE_NEVER);
      one.verdict = MIN (verdict, FB_VERDICT_FAILED);
      g_array_append_val (self->objectives, one);
    }
  while (g_variant_iter_next (events, "(uxxu&s&sb)", &kind, &event.time_us, &event.wall_us, &event.item,
                              &event.user, &event.text, &event.is_onset))
    {
      event.kind = MIN (kind, FB_EVENT_BOOKMARK);
      g_ptr_array_add (self->events, fb_event_copy (&event));
    }
  return self;
}

const char *
fb_verdict_get_label (FbVerdict verdict)
{
  static const char *const labels[] = { NC_ ("objective", "Pending"), NC_ ("objective", "Met"),
                                        NC_ ("objective", "Failed") };

  return g_dpgettext2 (GETTEXT_PACKAGE, "objective", labels[verdict]);
}

char *
fb_lesson_format_time (gint64 time_us)
{
  gint64 ms = MAX (time_us, 0) / 1000;
  GString *text = g_string_new (NULL);

  g_string_printf (text, "%" G_GINT64_FORMAT ":%02d.%03d", ms / 60000, (int) (ms / 1000 % 60),
                   (int) (ms % 1000));
  for (int i = 0; i < 3 && text->str[text->len - 1] == '0'; i++)
    g_string_truncate (text, text->len - 1);
  if (text->str[text->len - 1] == '.')
    g_string_truncate (text, text->len - 1);
  return g_string_free (text, FALSE);
}
