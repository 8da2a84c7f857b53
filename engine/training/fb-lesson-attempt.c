#include "engine/training/fb-lesson-attempt.h"

#include "engine/commands/fb-names.h"
#include "engine/training/fb-event-words.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  FbNoteKind kind;
  gint64 number;
  const char *text;
} Note;

void
fb_attempt_note (FbJournal *journal, gint64 time_us, FbId item, FbNoteKind kind, gint64 number,
                 const char *text)
{
  g_autofree char *line = g_strdup_printf ("%d %" G_GINT64_FORMAT " %s", kind, number, text);
  g_autoptr (FbEvent) event = fb_event_new (FB_EVENT_MARK, time_us, item, "", line);

  fb_journal_add_event (journal, event);
}

static Note
read_note (const FbEvent *event)
{
  char *end;
  Note note = { (FbNoteKind) g_ascii_strtoull (event->text, &end, 10) };

  note.number = g_ascii_strtoll (end, &end, 10);
  note.text = end + (*end == ' ');
  return note;
}

static void
clear_progress (gpointer data)
{
  g_free (((FbStanding *) data)->reason);
}

FbStanding *
fb_attempt_get_progress (const FbAttempt *self, FbId objective)
{
  for (guint i = 0; i < self->progress->len; i++)
    if (g_array_index (self->progress, FbStanding, i).item->id == objective)
      return &g_array_index (self->progress, FbStanding, i);
  return NULL;
}

static void
follow_objective (FbStanding *progress, Note note)
{
  progress->is_open |= note.kind == FB_NOTE_OPENED;
  progress->n_steps += note.kind == FB_NOTE_STEPPED;
  if (note.kind == FB_NOTE_STEPPED)
    progress->stepped_us = note.number;
  if (note.kind == FB_NOTE_LEFT)
    progress->spent_us += note.number - progress->since_us;
  if (note.kind == FB_NOTE_ENTERED || note.kind == FB_NOTE_LEFT)
    progress->since_us = note.kind == FB_NOTE_ENTERED ? note.number : -1;
  if (note.kind >= FB_NOTE_MET && progress->reason == NULL)
    {
      progress->verdict = note.kind == FB_NOTE_MET ? FB_VERDICT_MET : FB_VERDICT_FAILED;
      progress->verdict_us = note.number;
      progress->reason = g_strdup (note.text);
    }
}

static void
follow (FbAttempt *self, const FbModel *model, const FbEvent *event)
{
  const FbItem *item = fb_model_get (model, event->item);
  FbStanding *progress = fb_attempt_get_progress (self, event->item);
  Note note = read_note (event);

  if (note.kind == FB_NOTE_ENDED || note.kind == FB_NOTE_LOST)
    {
      self->ending = g_strdup (note.text);
      self->is_lost = note.kind == FB_NOTE_LOST;
      self->end_us = event->time_us;
    }
  else if (note.kind == FB_NOTE_SET && item != NULL && item->kind == FB_ITEM_OBJECTIVE)
    g_array_append_vals (self->progress,
                         &(FbStanding){ item, .since_us = -1, .stepped_us = -1, .verdict_us = -1 }, 1);
  else if (progress != NULL)
    follow_objective (progress, note);
}

/* Opening the project again begins a branch too, but goes back to nothing. */
static gboolean
is_rewound (const FbJournal *journal, const FbBranch *tip, const FbAttempt *self)
{
  for (; tip != NULL && tip->id > self->first_branch; tip = fb_journal_get_branch (journal, tip->parent))
    if (!g_str_equal (tip->origin, "resume") && (self->ending == NULL || tip->start_us <= self->end_us))
      return TRUE;
  return FALSE;
}

FbAttempt *
fb_attempt_find (const FbJournal *journal, const FbBranch *tip, const FbModel *model, gint64 now_us)
{
  g_autoptr (GPtrArray) events = fb_journal_list_events (journal, tip);
  const FbEvent *start = NULL;
  const FbItem *lesson;
  guint first = 0, end = 0;
  FbAttempt *self;
  Note note;

  for (; end < events->len && ((const FbEvent *) g_ptr_array_index (events, end))->time_us <= now_us; end++)
    {
      const FbEvent *event = g_ptr_array_index (events, end);

      if (event->kind == FB_EVENT_MARK && read_note (event).kind <= FB_NOTE_SHOWN)
        start = g_ptr_array_index (events, first = end);
    }
  lesson = start != NULL ? fb_model_get (model, start->item) : NULL;
  if (lesson == NULL || lesson->kind != FB_ITEM_LESSON)
    return NULL;

  note = read_note (start);
  self = g_new (FbAttempt, 1);
  *self = (FbAttempt){ journal,
                       model,
                       lesson,
                       g_strdup (note.text),
                       start->wall_us,
                       start->time_us,
                       now_us,
                       (guint) note.number,
                       tip->id,
                       .is_answer = note.kind == FB_NOTE_SHOWN,
                       .progress = g_array_new (FALSE, FALSE, sizeof (FbStanding)),
                       .events = g_ptr_array_new () };
  g_array_set_clear_func (self->progress, clear_progress);
  for (guint i = first + 1; i < end && self->ending == NULL; i++)
    if (((const FbEvent *) g_ptr_array_index (events, i))->kind == FB_EVENT_MARK)
      follow (self, model, g_ptr_array_index (events, i));
    else
      g_ptr_array_add (self->events, g_ptr_array_index (events, i));
  self->is_rewound = is_rewound (journal, tip, self);
  return self;
}

void
fb_attempt_free (FbAttempt *self)
{
  g_free (self->trainee);
  g_free (self->ending);
  g_array_unref (self->progress);
  g_ptr_array_unref (self->events);
  g_free (self);
}

/* ---- The score ---- */

static char *
describe_pending (const FbAttempt *self, const FbStanding *progress)
{
  const FbItem *item = progress->item;
  const char *key = fb_objective_get_deadline_key (item);
  const char *conditions[FB_MAX_STEPS], *labels[FB_MAX_STEPS];
  gint64 end_us = key != NULL ? fb_training_get_us (item, key) : -1;
  g_autofree char *from = fb_lesson_format_time (fb_training_get_us (item, "from"));
  g_autofree char *end =
      fb_lesson_format_time (end_us >= 0 ? end_us : fb_training_get_us (self->lesson, "limit"));
  g_autofree char *since = fb_lesson_format_time (progress->since_us - self->start_us);
  gboolean has_entered = progress->since_us >= 0;
  int n_steps = fb_objective_list_steps (item, conditions, labels);

  if (!progress->is_open)
    return g_strdup_printf (_ ("It counts from %s."), from);
  switch (fb_training_get_kind (item))
    {
    case FB_OBJECTIVE_KEEP:
      return has_entered ? g_strdup_printf (_ ("Outside the band since %s."), since)
                         : g_strdup_printf (_ ("To be kept until %s."), end);
    case FB_OBJECTIVE_REACH:
      return has_entered ? g_strdup_printf (_ ("Reached at %s, and to be held."), since)
                         : g_strdup_printf (_ ("To be reached by %s."), end);
    case FB_OBJECTIVE_RESPOND:
      return has_entered ? g_strdup_printf (_ ("The alarm came at %s."), since)
                         : g_strdup (_ ("The alarm has not come."));
    case FB_OBJECTIVE_STEPS:
      return g_strdup_printf (_ ("Steps done: %d of %d. All are due by %s."), progress->n_steps, n_steps,
                              end);
    default:
      return g_strdup_printf (_ ("To be avoided until %s."), end);
    }
}

static gint64
find_deadline_us (const FbAttempt *self, const FbStanding *progress)
{
  const char *key = fb_objective_get_deadline_key (progress->item);
  gint64 base_us = key != NULL ? self->start_us : progress->since_us;
  gint64 span_us = fb_training_get_us (progress->item, key != NULL ? key : "within");

  return base_us >= 0 && span_us >= 0 ? base_us + span_us : -1;
}

static FbObjectiveScore
score_objective (const FbAttempt *self, const FbStanding *progress)
{
  const FbItem *item = progress->item;
  FbObjectiveKind kind = (FbObjectiveKind) fb_training_get_kind (item);
  double weight = fb_training_get_number (item, "weight");
  gboolean is_hinted = progress->is_open && progress->verdict != FB_VERDICT_MET &&
                       (kind != FB_OBJECTIVE_RESPOND || progress->since_us >= 0);

  return (FbObjectiveScore){
    .name = g_strdup (item->name),
    .title = g_strdup (fb_training_get_title (item)),
    .kind = kind,
    .verdict = progress->verdict,
    .is_critical = fb_item_get_property (item, "critical") != NULL,
    .weight = weight,
    .points = progress->verdict == FB_VERDICT_MET ? weight : 0,
    .time_us = progress->verdict_us,
    .from_us = self->start_us + fb_training_get_us (item, "from"),
    .deadline_us = find_deadline_us (self, progress),
    .reason = progress->reason != NULL ? g_strdup (progress->reason) : describe_pending (self, progress),
    .hint = g_strdup (is_hinted ? fb_training_get_text (item, "hint") : ""),
    .tags = fb_item_list_names (item),
    .low = kind == FB_OBJECTIVE_KEEP ? fb_training_get_number (item, "low") : NAN,
    .high = kind == FB_OBJECTIVE_KEEP ? fb_training_get_number (item, "high") : NAN,
  };
}

static char *
describe_outcome (const FbAttempt *self, const FbScore *score, const char *critical)
{
  if (self->ending == NULL || self->is_lost)
    return g_strdup (self->ending != NULL ? self->ending : "");
  if (critical != NULL)
    return g_strdup_printf (_ ("%s The critical objective “%s” failed."), self->ending, critical);
  return g_strdup_printf (score->is_passed ? _ ("%s The score reaches the pass mark.")
                                           : _ ("%s The score is below the pass mark."),
                          self->ending);
}

static void
tell_event (const FbAttempt *self, const FbEvent *event, GPtrArray *events)
{
  g_autofree char *line = NULL, *detail = NULL, *text = NULL;
  FbEvent told = *event;

  if (event->kind == FB_EVENT_WRITE && !fb_event_is_action (event))
    return;
  line = fb_event_tell (event, self->journal, fb_journal_get_branch (self->journal, self->branch),
                        self->model, &detail);
  told.text = text = g_strjoin ("\n", line, *detail != '\0' ? detail : NULL, NULL);
  g_ptr_array_add (events, fb_event_copy (&told));
}

FbScore *
fb_attempt_score (const FbAttempt *self, gboolean with_events)
{
  FbScore *score = fb_score_new ();
  const char *critical = NULL;
  double total = 0, met = 0, possible = 0;

  for (guint i = 0; i < self->progress->len; i++)
    {
      FbObjectiveScore one = score_objective (self, &g_array_index (self->progress, FbStanding, i));

      total += one.weight;
      met += one.points;
      possible += one.verdict != FB_VERDICT_FAILED ? one.weight : 0;
      if (one.is_critical && one.verdict == FB_VERDICT_FAILED && critical == NULL)
        critical = one.title;
      g_array_append_val (score->objectives, one);
    }
  for (guint i = 0; with_events && i < self->events->len; i++)
    tell_event (self, g_ptr_array_index (self->events, i), score->events);

  score->lesson = g_strdup (self->lesson->name);
  score->title = g_strdup (fb_training_get_title (self->lesson));
  score->briefing = g_strdup (fb_training_get_text (self->lesson, "briefing"));
  score->trainee = g_strdup (self->trainee);
  score->note = g_strdup ("");
  score->wall_us = self->wall_us;
  score->branch = self->branch;
  score->start_us = self->start_us;
  score->end_us = self->end_us;
  score->limit_us = fb_training_get_us (self->lesson, "limit");
  score->is_over = self->ending != NULL;
  score->is_rewound = self->is_rewound;
  score->is_answer = self->is_answer;
  score->percent = total > 0 ? 100 * met / total : 100;
  score->reachable = total > 0 ? 100 * possible / total : 100;
  score->pass_mark = fb_training_get_number (self->lesson, "pass");

  /* Weights such as 0.1 and 0.7 do not add up exactly. */
  score->is_passed =
      score->is_over && !self->is_lost && critical == NULL && score->percent >= score->pass_mark - 1e-9;
  score->outcome = describe_outcome (self, score, critical);
  return score;
}
