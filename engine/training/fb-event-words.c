#include "engine/training/fb-event-words.h"

#include "engine/commands/fb-read.h"
#include "engine/commands/fb-script.h"
#include "engine/model/fb-alarm.h"

#include <glib/gi18n-lib.h>

gboolean
fb_event_is_action (const FbEvent *event)
{
  return event->kind == FB_EVENT_WRITE && !g_str_has_prefix (event->text, "lift ");
}

/* ---- The value that a write replaced ---- */

static const FbDeed *
get_deed (const FbBranch *branch, guint index)
{
  return &g_array_index (branch->deeds, FbDeed, index);
}

static gboolean
writes (const FbDeed *deed, FbId variable)
{
  return deed->action->kind <= FB_ACTION_PRESS && deed->action->variable.id == variable;
}

/* Returns the number of deeds if there is none. */
static guint
find_write (const FbBranch *branch, const FbEvent *event, double value)
{
  guint low = 0, high = branch->deeds->len;

  while (low < high)
    if (get_deed (branch, (low + high) / 2)->time_us < event->time_us)
      low = (low + high) / 2 + 1;
    else
      high = (low + high) / 2;
  for (; low < branch->deeds->len && get_deed (branch, low)->time_us == event->time_us; low++)
    if (writes (get_deed (branch, low), event->item) && get_deed (branch, low)->action->value == value)
      return low;
  return branch->deeds->len;
}

/* It is that of the last write since the last checkpoint, or else the checkpoint's, which at a cold start is
 * the
 * @stored one. NAN if it is not known. */
static double
find_old_value (const FbJournal *journal, const FbBranch *branch, const FbEvent *event, double value,
                double stored)
{
  const FbCheckpoint *checkpoint;
  guint deed, index;
  FbPlace place;

  while (event->time_us < branch->start_us && fb_journal_get_branch (journal, branch->parent) != NULL)
    branch = fb_journal_get_branch (journal, branch->parent);
  deed = find_write (branch, event, value);
  if (deed == branch->deeds->len)
    return NAN;

  for (index = branch->checkpoints->len - 1; index > 0; index--)
    if (fb_branch_get_checkpoint (branch, index)->n_deeds <= deed)
      break;
  checkpoint = fb_branch_get_checkpoint (branch, index);
  while (deed-- > checkpoint->n_deeds)
    if (writes (get_deed (branch, deed), event->item))
      return get_deed (branch, deed)->action->value;

  if (fb_checkpoint_get_state (checkpoint) == NULL)
    return checkpoint->time_us == 0 && checkpoint->revision == fb_journal_get_revision (journal) ? stored
                                                                                                 : NAN;
  place = fb_state_find (fb_checkpoint_get_state (checkpoint), event->item);
  return place.block != NULL && place.block->algorithm == NULL ? place.block->saved[place.lane] : NAN;
}

/* ---- Words ---- */

static char *
tell_write (const char *tag, const FbVariableInfo *info, double old_value, double value)
{
  const char *space = info->unit != NULL ? " " : "", *unit = info->unit != NULL ? info->unit : "";

  if (info->type == FB_BOOL)
    return g_strdup_printf (value != 0 ? _ ("%s switched on") : _ ("%s switched off"), tag);
  if (isnan (old_value) || old_value == value)
    return g_strdup_printf (_ ("%s set to %g%s%s"), tag, value, space, unit);
  return g_strdup_printf (_ ("%s: %g → %g%s%s"), tag, old_value, value, space, unit);
}

/* The buttons of all instances have the same description, so a part's needs the name of its instance. */
static char *
tell_press (const char *tag, const char *desc)
{
  const char *slash = strrchr (tag, '/');

  if (desc == NULL)
    return g_strdup_printf (_ ("%s pressed"), tag);
  return slash != NULL ? g_strdup_printf ("%.*s: %s", (int) (slash - tag), tag, desc) : g_strdup (desc);
}

static char *
tell_answer (const FbCommand *command, const char *name)
{
  if (command->verb == FB_VERB_SHELVE)
    return g_strdup_printf (_ ("%s shelved for %s"), name, command->args[command->n_args - 1]);
  return g_strdup_printf (command->verb == FB_VERB_ACK ? _ ("%s acknowledged") : _ ("%s unshelved"), name);
}

char *
fb_event_tell (const FbEvent *event, const FbJournal *journal, const FbBranch *tip, const FbModel *model,
               char **detail)
{
  const FbItem *item = fb_model_get (model, event->item);
  int line;
  g_autoptr (FbScript) script =
      event->kind == FB_EVENT_WRITE ? fb_script_parse (event->text, -1, &line, NULL) : NULL;
  const FbCommand *command = script != NULL && script->n_commands == 1 ? script->commands : NULL;
  FbVariableInfo info = { .type = FB_REAL, .value = NAN };
  const char *tag;
  double value;

  if (item != NULL && item->kind == FB_ITEM_VARIABLE)
    fb_model_describe (model, (FbRef){ item->id }, &info);
  if (item != NULL && item->kind == FB_ITEM_ALARM && event->kind != FB_EVENT_ALARM)
    info.desc = fb_alarm_get_message (model, item);
  tag = item != NULL ? item->name : command != NULL && command->n_args > 0 ? command->args[0] : NULL;
  *detail = g_strdup (info.desc == NULL                                   ? ""
                      : command != NULL && command->verb == FB_VERB_PRESS ? tag
                                                                          : info.desc);
  if (command == NULL)
    return g_strdup (event->kind == FB_EVENT_BOOKMARK && *event->text == '\0' ? _ ("Bookmark") : event->text);
  if (tag == NULL)
    return g_strdup (command->verb == FB_VERB_ACK ? _ ("All alarms acknowledged") : event->text);
  if (command->verb == FB_VERB_PRESS)
    return tell_press (tag, info.desc);
  if (command->verb == FB_VERB_ACK || command->verb == FB_VERB_SHELVE || command->verb == FB_VERB_UNSHELVE)
    return tell_answer (command, tag);
  if (command->verb == FB_VERB_WRITE && fb_read_number (tag, command->args[1], TRUE, &value, NULL))
    return tell_write (tag, &info, find_old_value (journal, tip, event, value, info.value), value);
  return g_strdup (event->text);
}
