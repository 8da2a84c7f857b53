#include "engine/training/fb-lesson-draft.h"

#include "engine/commands/fb-quote.h"
#include "engine/commands/fb-script.h"
#include "engine/model/fb-rules.h"
#include "engine/sdk/fb-words.h"
#include "engine/store/fb-snapshot.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  const FbModel *model;
  const char *lesson;
  const GPtrArray *events;
  gint64 start_us, end_us;
  guint n_names;
  GString *text;
} Draft;

static gboolean
leads_here (const FbJournal *journal, const FbSnapshot *snapshot)
{
  g_autofree char *origin = g_strconcat ("restore ", snapshot->name, NULL);
  gint64 end_us = G_MAXINT64;

  for (const FbBranch *branch = journal->current; branch != NULL;
       end_us = branch->start_us, branch = fb_journal_get_branch (journal, branch->parent))
    if ((branch->id == snapshot->branch && snapshot->time_us < end_us) ||
        (fb_same_name (branch->origin, origin) && branch->start_us == snapshot->time_us))
      return TRUE;
  return FALSE;
}

static gboolean
find_initial (const FbJournal *journal, const GPtrArray *snapshots, gint64 now_us, const FbSnapshot **initial,
              GError **error)
{
  g_autoptr (GPtrArray) lineage = fb_journal_list_lineage (journal, journal->current);
  gboolean is_cold = ((const FbBranch *) g_ptr_array_index (lineage, 0))->start_us == 0;

  *initial = NULL;
  for (guint i = 0; i < snapshots->len; i++)
    {
      const FbSnapshot *snapshot = g_ptr_array_index (snapshots, i);

      is_cold &= !snapshot->is_opening;
      if (snapshot->time_us < now_us && (*initial == NULL || snapshot->time_us > (*initial)->time_us) &&
          leads_here (journal, snapshot))
        *initial = snapshot;
    }
  return *initial != NULL || (is_cold && now_us > 0) ||
         fb_refuse (error, _ ("There is nothing to record. Take or restore a snapshot, and run from there."));
}

static void
begin_line (Draft *self, const char *verb, const FbEvent *event)
{
  g_autofree char *name = NULL;

  do
    {
      g_free (name);
      name = g_strdup_printf ("%s-%s-%u", self->lesson, verb, ++self->n_names);
    }
  while (fb_model_find (self->model, name) != NULL);
  g_string_append_printf (self->text, "%s %s lesson=%s", verb, name, self->lesson);
  fb_append_duration (self->text, "at", event->time_us - self->start_us);
}

/* What it names may have been renamed since. */
static void
append_command (Draft *self, const FbEvent *event, FbCommand command)
{
  const FbItem *item = fb_model_get (self->model, event->item);
  g_autofree const char **args = g_memdup2 (command.args, sizeof (char *) * (gsize) command.n_args);
  g_autoptr (GString) line = g_string_new (NULL);
  g_autofree char *tag = NULL;

  if (item != NULL && command.n_args > 0)
    args[0] = tag =
        g_strconcat (item->name, item->kind == FB_ITEM_MODULE ? strchr (args[0], '.') : NULL, NULL);
  command.args = args;
  fb_command_print (&command, line);
  fb_append_text (self->text, "do", line->str);
}

/* A button is down until the next that is done to it. */
static gint64
measure_press (const Draft *self, guint index)
{
  const FbEvent *press = g_ptr_array_index (self->events, index);

  for (guint i = index + 1; i < self->events->len; i++)
    {
      const FbEvent *event = g_ptr_array_index (self->events, i);

      if (event->kind == FB_EVENT_WRITE && event->item == press->item)
        return event->time_us - press->time_us;
    }
  return self->end_us - press->time_us;
}

/* A trigger is left out, since what it did has an event of its own. */
static void
add_event (Draft *self, guint index)
{
  const FbEvent *event = g_ptr_array_index (self->events, index);
  gboolean is_answer = event->kind == FB_EVENT_WRITE;
  int line;
  g_autoptr (FbScript) script =
      is_answer || event->kind == FB_EVENT_INSTRUCT ? fb_script_parse (event->text, -1, &line, NULL) : NULL;
  FbVerb verb = script != NULL && script->n_commands == 1 ? script->commands->verb : FB_N_VERBS;

  if (verb < FB_VERB_WRITE || verb > FB_VERB_INJECT || (is_answer && verb == FB_VERB_LIFT) ||
      event->time_us < self->start_us || event->time_us >= self->end_us)
    return;
  begin_line (self, is_answer ? "answer" : "event", event);
  append_command (self, event, script->commands[0]);
  if (is_answer && verb == FB_VERB_PRESS)
    fb_append_duration (self->text, "for", measure_press (self, index));
  g_string_append_c (self->text, '\n');
}

/* An operation at the last moment, such as one that ended a lesson, needs a frame after it. */
static gint64
find_end (const GPtrArray *events, gint64 now_us)
{
  for (guint i = 0; i < events->len; i++)
    {
      const FbEvent *event = g_ptr_array_index (events, i);

      if (event->kind == FB_EVENT_WRITE && event->time_us == now_us)
        return now_us + 1;
    }
  return now_us;
}

char *
fb_lesson_draft (const FbJournal *journal, const FbModel *model, const GPtrArray *snapshots, gint64 now_us,
                 const char *name, GError **error)
{
  g_autoptr (GPtrArray) events = fb_journal_list_events (journal, journal->current);
  Draft self = { model, name, events, 0, find_end (events, now_us) };
  const FbSnapshot *initial;

  if (!fb_check_name (model, 0, name, error) || !find_initial (journal, snapshots, now_us, &initial, error))
    return NULL;
  self.start_us = initial != NULL ? initial->time_us : 0;
  self.text = g_string_new ("lesson ");
  fb_append_word (self.text, name);
  if (initial != NULL)
    fb_append_text (self.text, "initial", initial->name);
  fb_append_duration (self.text, "limit",
                      (self.end_us - self.start_us + G_USEC_PER_SEC - 1) / G_USEC_PER_SEC * G_USEC_PER_SEC);
  g_string_append_c (self.text, '\n');
  for (guint i = 0; i < events->len; i++)
    add_event (&self, i);
  return g_string_free (self.text, FALSE);
}
