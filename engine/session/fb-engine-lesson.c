/* `start`, `stop` and `judge`: a lesson from its start to its end. */
#include "engine/session/fb-engine-lesson.h"

#include "engine/commands/fb-quote.h"
#include "engine/commands/fb-read.h"
#include "engine/sdk/fb-words.h"
#include "engine/session/fb-message.h"
#include "engine/training/fb-lesson.h"

#include <glib/gi18n-lib.h>

#define MAX_TRAINEE_LENGTH 200

static const char *const signs[] = { "open",  "enter",    "leave", "ready", "risen", "early",
                                     "spent", "deadline", "act",   "lift",  "wait",  NULL };

static gint64
get_now_us (FbEngine *self)
{
  return fb_runtime_get_time_us (self->runtime, NULL);
}

FbAttempt *
fb_engine_find_attempt (FbEngine *self)
{
  return fb_attempt_find (self->journal, self->journal->current, self->model, get_now_us (self));
}

void
fb_engine_note (FbEngine *self, const FbItem *item, FbNoteKind kind, gint64 number, const char *text)
{
  fb_attempt_note (self->journal, get_now_us (self), item->id, kind, number, text);
}

/* ---- Watchers ---- */

static void
report (FbEngine *self, const FbItem *item, const GError *error)
{
  g_autofree char *text = g_strdup_printf ("%s: %s", item->name, error->message);

  fb_engine_log (self, fb_engine_make_event (self, FB_EVENT_FAULT, item->id, text));
}

/* With no @condition, at @time_us. It is not logged. */
static void
arm (FbEngine *self, const FbItem *item, const char *label, const char *condition, gint64 time_us,
     const char *command)
{
  g_autofree char *time = g_strdup_printf ("%" G_GINT64_FORMAT "us", time_us);
  g_autoptr (FbEvent) event = fb_engine_make_event (self, FB_EVENT_INSTRUCT, 0, "");
  const char *args[] = { condition != NULL ? condition : time, command };
  g_autoptr (GError) error = NULL;
  char *outer = self->label;

  self->label = (char *) label;
  fb_engine_arm (self,
                 &(FbCommand){ condition != NULL ? FB_VERB_WHEN : FB_VERB_AT, .n_args = 2, .args = args },
                 event, &error);
  self->label = outer;
  if (error != NULL)
    report (self, item, error);
}

static void
arm_watcher (FbEngine *self, const FbItem *item, const char *condition, gint64 time_us, FbSign sign,
             int number)
{
  g_autofree char *label = g_strdup_printf (FB_WATCHER_PREFIX "%u", item->id);
  g_autofree char *command = g_strdup_printf ("judge %u %s %d", item->id, signs[sign], number);

  arm (self, item, label, condition, time_us, command);
}

void
fb_engine_watch (FbEngine *self, const FbItem *item, const char *condition, FbSign sign, int number)
{
  if (condition != NULL)
    arm_watcher (self, item, condition, 0, sign, number);
}

void
fb_engine_watch_clock (FbEngine *self, const FbItem *item, gint64 time_us, FbSign sign)
{
  arm_watcher (self, item, NULL, MIN (time_us, FB_MAX_TIME_US), FB_SIGN_WAIT, (int) sign);
}

void
fb_engine_watch_last (FbEngine *self, const FbItem *item, FbSign sign, int number)
{
  arm_watcher (self, item, NULL, get_now_us (self), sign, number);
}

void
fb_engine_unwatch (FbEngine *self, const FbItem *item)
{
  g_autofree char *own = item != NULL ? g_strdup_printf (FB_WATCHER_PREFIX "%u", item->id) : NULL;
  FbScenario scenario = { 0 };

  if (own != NULL)
    fb_engine_act (self, &(FbAction){ FB_ACTION_DISARM, .label = own });
  else
    fb_runtime_copy_scenario (self->runtime, &scenario);
  for (guint i = 0; i < scenario.n_upsets; i++)
    if (fb_action_is_watcher (scenario.upsets[i].action))
      fb_engine_act (self, &(FbAction){ FB_ACTION_DISARM, .label = scenario.upsets[i].action->label });
  fb_scenario_clear (&scenario);
}

/* ---- Starting ---- */

/* An event is a plain trigger, so that the instructor sees it coming, and can take it back. */
static void
arm_event (FbEngine *self, const FbItem *lesson, const FbItem *event, gint64 start_us)
{
  const char *condition = fb_item_get_property (event, "when"), *command = fb_item_get_property (event, "do");
  gint64 at_us = fb_training_get_us (event, "at");
  g_autoptr (GString) inner = g_string_new (NULL);

  if (condition != NULL && at_us > 0)
    {
      fb_append_word (g_string_append (inner, "when "), condition);
      g_string_append_c (inner, ' ');
    }
  g_string_append (inner, command);
  arm (self, event, lesson->name, at_us > 0 ? NULL : condition, start_us + at_us, inner->str);
}

static void
arm_lesson (FbEngine *self, const FbItem *lesson, const char *trainee, gboolean is_answer, guint first_branch)
{
  g_autoptr (FbAttempt) attempt = NULL;
  gint64 now_us = get_now_us (self);

  fb_engine_unwatch (self, NULL);
  fb_engine_act (self, &(FbAction){ FB_ACTION_DISARM, .label = lesson->name });
  fb_engine_note (self, lesson, is_answer ? FB_NOTE_SHOWN : FB_NOTE_STARTED, first_branch, trainee);
  for (const FbItem *item = NULL; (item = fb_model_next (self->model, item));)
    {
      if (item->parent != lesson->id || (item->kind == FB_ITEM_ANSWER && !is_answer))
        continue;
      if (item->kind == FB_ITEM_OBJECTIVE)
        fb_engine_note (self, item, FB_NOTE_SET, now_us, "");
      if (item->kind == FB_ITEM_EVENT)
        arm_event (self, lesson, item, now_us);
      else if (item->kind != FB_ITEM_OBJECTIVE || fb_training_get_us (item, "from") > 0)
        fb_engine_watch_clock (
            self, item, now_us + fb_training_get_us (item, item->kind == FB_ITEM_OBJECTIVE ? "from" : "at"),
            FB_SIGN_OPEN);
    }
  fb_engine_watch_clock (self, lesson, now_us + fb_training_get_us (lesson, "limit"), FB_SIGN_DEADLINE);

  /* These open at once, so that they see what is done before the first frame. */
  attempt = fb_engine_find_attempt (self);
  for (guint i = 0; attempt != NULL && i < attempt->progress->len; i++)
    if (fb_training_get_us (g_array_index (attempt->progress, FbStanding, i).item, "from") == 0)
      fb_engine_judge_objective (self, attempt, &g_array_index (attempt->progress, FbStanding, i),
                                 FB_SIGN_OPEN, 0);
}

static gboolean
check_initial (FbEngine *self, const FbItem *lesson, GError **error)
{
  const char *name = fb_item_get_property (lesson, "initial");

  return name == NULL || fb_engine_find_snapshot (self, name) != NULL ||
         fb_refuse (error, _ ("%s: There is no snapshot “%s”. Take one, or choose another to start from."),
                    lesson->name, name);
}

/* Problems are listed for each state that a station is sent, which is too often to go through the model. */
static const GArray *
get_lessons (FbEngine *self)
{
  if (self->lessons != NULL && self->lessons_revision == self->revision)
    return self->lessons;
  g_clear_pointer (&self->lessons, g_array_unref);
  self->lessons = g_array_new (FALSE, FALSE, sizeof (FbId));
  self->lessons_revision = self->revision;
  for (const FbItem *item = NULL; (item = fb_model_next_of (self->model, FB_ITEM_LESSON, item));)
    g_array_append_val (self->lessons, item->id);
  return self->lessons;
}

void
fb_engine_add_lesson_problems (FbEngine *self, GArray *problems)
{
  const GArray *lessons = get_lessons (self);

  for (guint i = 0; i < lessons->len; i++)
    {
      const FbItem *item = fb_model_get (self->model, g_array_index (lessons, FbId, i));
      g_autoptr (GError) error = NULL;

      if (!check_initial (self, item, &error))
        g_array_append_vals (problems, &(FbProblem){ item->id, g_strdup (error->message) }, 1);
    }
}

gboolean
fb_engine_follow_initial (FbEngine *self, const char *old_name, const char *name, GError **error)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (FbScript) script = NULL;
  guint64 seen_revision = self->seen_revision;
  gboolean is_done;
  int line;

  for (const FbItem *item = NULL; (item = fb_model_next (self->model, item));)
    {
      const char *initial = item->kind == FB_ITEM_LESSON ? fb_item_get_property (item, "initial") : NULL;

      if (initial == NULL || !fb_same_name (initial, old_name) || g_str_equal (initial, name))
        continue;
      g_string_append_printf (text, "\nedit %s", item->name);
      fb_append_text (text, "initial", name);
    }
  script = fb_script_parse (text->str, -1, &line, error);
  self->seen_revision = FB_SEEN_ALL;
  is_done = script != NULL && fb_engine_execute (self, script, FB_SUBMIT_NONE, &line, error);
  self->seen_revision = seen_revision;
  return is_done;
}

static gboolean
check_lesson (FbEngine *self, const FbItem *lesson, GError **error)
{
  if (lesson->kind != FB_ITEM_LESSON)
    return fb_refuse (error, _ ("“%s” is not a lesson. Name one that is."), lesson->name);
  if (!fb_training_check_whole (self->model, lesson, error) || !check_initial (self, lesson, error))
    return FALSE;
  for (const FbItem *item = NULL; (item = fb_model_next (self->model, item));)
    if (item->parent == lesson->id && fb_item_get_property (item, "do") != NULL &&
        !fb_engine_try_text (self, fb_item_get_property (item, "do"), error))
      {
        g_prefix_error (error, "%s: ", item->name);
        return FALSE;
      }
  return TRUE;
}

gboolean
fb_engine_start_lesson (FbEngine *self, const FbCommand *command, GError **error)
{
  static const char *const keys[] = { "trainee", "answer", NULL };
  const char *trainee = fb_command_get (command, "trainee"), *answer = fb_command_get (command, "answer");
  const FbItem *lesson = fb_model_require (self->model, command->args[0], error);
  gint64 is_answer = 0;
  const char *initial;

  if (lesson != NULL && !fb_check_keys (command, keys, error))
    return FALSE;
  if (lesson == NULL || (answer != NULL && !fb_read_integer ("answer", answer, 0, 1, &is_answer, error)) ||
      !check_lesson (self, lesson, error))
    return FALSE;
  if (trainee != NULL && g_utf8_strlen (trainee, -1) > MAX_TRAINEE_LENGTH)
    return fb_refuse (error, _ ("The name of the “trainee” is too long. Keep it to %d characters."),
                      MAX_TRAINEE_LENGTH);

  initial = fb_item_get_property (lesson, "initial");
  fb_runtime_set_running (self->runtime, FALSE);
  fb_engine_go_back (self, initial != NULL ? fb_engine_find_snapshot (self, initial)
                                           : fb_engine_get_opening (self));
  arm_lesson (self, lesson, trainee != NULL && *trainee != '\0' ? trainee : self->user->name, is_answer != 0,
              self->journal->current->id);
  return TRUE;
}

void
fb_engine_keep_lesson (FbEngine *self, guint left_branch)
{
  const FbBranch *left = fb_journal_get_branch (self->journal, left_branch);
  gint64 now_us = get_now_us (self);
  g_autoptr (FbAttempt) attempt =
      left != NULL ? fb_attempt_find (self->journal, left, self->model, now_us) : NULL;

  if (attempt != NULL && attempt->start_us == now_us && check_lesson (self, attempt->lesson, NULL))
    arm_lesson (self, attempt->lesson, attempt->trainee, attempt->is_answer, attempt->first_branch);
}

/* ---- Ending ---- */

static void
finish (FbEngine *self, const FbAttempt *attempt, gboolean is_lost, const char *reason)
{
  g_autoptr (FbAttempt) ended = NULL;
  g_autoptr (FbScore) score = NULL;

  fb_engine_unwatch (self, NULL);
  fb_engine_act (self, &(FbAction){ FB_ACTION_DISARM, .label = attempt->lesson->name });
  for (guint i = 0; i < attempt->progress->len; i++)
    if (g_array_index (attempt->progress, FbStanding, i).verdict == FB_VERDICT_PENDING)
      fb_engine_close_objective (self, attempt, &g_array_index (attempt->progress, FbStanding, i), is_lost);
  fb_engine_note (self, attempt->lesson, is_lost ? FB_NOTE_LOST : FB_NOTE_ENDED, 0, reason);
  self->n_endings++;
  ended = fb_engine_find_attempt (self);
  score = ended != NULL && !ended->is_answer ? fb_attempt_score (ended, TRUE) : NULL;
  if (score != NULL)
    fb_engine_keep_result (self, g_steal_pointer (&score));
}

/* By the time limit, or by an ending. Only a trigger's `freeze` also ends an `advance`. */
static void
end_by (FbEngine *self, const FbAttempt *attempt, const FbItem *cause)
{
  g_autofree char *time = fb_lesson_format_time (attempt->end_us - attempt->start_us);
  g_autofree char *reason =
      cause->kind == FB_ITEM_LESSON
          ? g_strdup_printf (_ ("The time ran out at %s."), time)
          : g_strdup_printf (_ ("It ended at %s on “%s”."), time,
                             cause->desc != NULL ? cause->desc : fb_item_get_property (cause, "when"));

  finish (self, attempt, fb_item_get_property (cause, "fails") != NULL, reason);
  arm (self, cause, FB_WATCHER_PREFIX, NULL, 0, "freeze");
}

static gboolean
is_under_way (const FbAttempt *attempt)
{
  return attempt != NULL && attempt->ending == NULL;
}

gboolean
fb_engine_stop_lesson (FbEngine *self, GError **error)
{
  g_autoptr (FbAttempt) seen = fb_engine_find_attempt (self);
  g_autoptr (FbAttempt) attempt = NULL;
  g_autofree char *time = NULL, *reason = NULL;

  if (is_under_way (seen))
    {
      fb_runtime_set_running (self->runtime, FALSE);
      fb_engine_take_over (self);
      fb_engine_collect (self);
      attempt = fb_engine_find_attempt (self);
    }
  if (!is_under_way (attempt))
    return fb_refuse (error, _ ("No lesson is under way. Begin one with start."));
  time = fb_lesson_format_time ((attempt->end_us - attempt->start_us) / G_USEC_PER_SEC * G_USEC_PER_SEC);
  reason = g_strdup_printf (_ ("It was broken off at %s."), time);
  finish (self, attempt, TRUE, reason);
  return TRUE;
}

/* ---- What watchers report ---- */

/* As the operator would, and not as a trigger. */
static void
give_answer (FbEngine *self, const FbItem *answer, FbSign sign)
{
  const char *text = fb_item_get_property (answer, "do");
  int line;
  g_autoptr (FbScript) script = text != NULL ? fb_script_parse (text, -1, &line, NULL) : NULL;
  const FbAction *trigger = self->trigger;
  g_autoptr (GError) error = NULL;
  char *label = self->label;
  FbCommand command;

  if (script == NULL || (sign == FB_SIGN_LIFT && script->commands->verb != FB_VERB_PRESS))
    return;
  command = script->commands[0];
  command.verb = sign == FB_SIGN_LIFT ? FB_VERB_LIFT : command.verb;
  self->trigger = NULL;
  self->label = NULL;
  if (!fb_engine_drive (self, &command, &error))
    report (self, answer, error);
  self->trigger = trigger;
  self->label = label;
  if (command.verb == FB_VERB_PRESS)
    fb_engine_watch_clock (self, answer, get_now_us (self) + fb_training_get_us (answer, "for"),
                           FB_SIGN_LIFT);
}

/* An answer or an ending: it opens, its condition holds, and it acts. */
static void
judge_cue (FbEngine *self, const FbAttempt *attempt, const FbItem *item, FbSign sign)
{
  const char *condition = fb_item_get_property (item, "when");

  if (sign == FB_SIGN_OPEN && condition != NULL)
    fb_engine_watch (self, item, condition, FB_SIGN_ENTER, 0);
  else if (sign <= FB_SIGN_ENTER && (condition != NULL || item->kind == FB_ITEM_ANSWER))
    fb_engine_watch_clock (self, item, attempt->end_us + MAX (fb_training_get_us (item, "delay"), 0),
                           FB_SIGN_ACT);
  else if (item->kind == FB_ITEM_ANSWER)
    give_answer (self, item, sign);
  else if (condition != NULL)
    end_by (self, attempt, item);
}

gboolean
fb_engine_judge (FbEngine *self, const FbCommand *command, GError **error)
{
  g_autoptr (FbAttempt) attempt = NULL;
  FbStanding *progress;
  const FbItem *item;
  gint64 id, number;
  int sign;

  if (self->trigger == NULL || !fb_action_is_watcher (self->trigger))
    return fb_refuse (error, _ ("“judge” is given only by a lesson. Begin one with start."));
  sign = fb_read_choice ("judge", command->args[1], signs, error);
  if (sign < 0 || !fb_read_integer ("judge", command->args[0], 1, FB_MAX_ID, &id, error) ||
      !fb_read_integer ("judge", command->args[2], 0, MAX (FB_SIGN_WAIT, FB_MAX_STEPS) - 1, &number, error))
    return FALSE;

  /* A snapshot may bring back the watchers of a lesson that is not in this lineage. */
  attempt = fb_engine_find_attempt (self);
  item = fb_model_get (self->model, (FbId) id);
  if (!is_under_way (attempt) || item == NULL ||
      (item != attempt->lesson && item->parent != attempt->lesson->id))
    return TRUE;
  progress = fb_attempt_get_progress (attempt, item->id);
  if (sign == FB_SIGN_WAIT)
    fb_engine_watch_last (self, item, (FbSign) number, 0);
  else if (item == attempt->lesson)
    end_by (self, attempt, item);
  else if (item->kind != FB_ITEM_OBJECTIVE)
    judge_cue (self, attempt, item, (FbSign) sign);
  else if (progress != NULL && progress->verdict == FB_VERDICT_PENDING)
    fb_engine_judge_objective (self, attempt, progress, (FbSign) sign, (int) number);
  return TRUE;
}
