/* The project's named snapshots. */
#include "engine/commands/fb-read.h"
#include "engine/runtime/fb-state-text.h"
#include "engine/sdk/fb-words.h"
#include "engine/session/fb-engine-private.h"

#include <glib/gi18n-lib.h>

#define MAX_NAMED_MODULES 50
#define MAX_SNAPSHOTS 1000

const GPtrArray *
fb_engine_get_snapshots (const FbEngine *self)
{
  return self->snapshots;
}

FbSnapshot *
fb_engine_find_snapshot (FbEngine *self, const char *name)
{
  for (guint i = 0; i < self->snapshots->len; i++)
    if (fb_same_name (((FbSnapshot *) g_ptr_array_index (self->snapshots, i))->name, name))
      return g_ptr_array_index (self->snapshots, i);
  return NULL;
}

FbSnapshot *
fb_engine_get_opening (FbEngine *self)
{
  for (guint i = 0; i < self->snapshots->len; i++)
    if (((FbSnapshot *) g_ptr_array_index (self->snapshots, i))->is_opening)
      return g_ptr_array_index (self->snapshots, i);
  return NULL;
}

static FbSnapshot *
require (FbEngine *self, const char *name, GError **error)
{
  FbSnapshot *snapshot = fb_engine_find_snapshot (self, name);
  FbNearest nearest = { name };

  if (snapshot != NULL)
    return snapshot;
  for (guint i = 0; i < self->snapshots->len; i++)
    fb_nearest_offer (&nearest, ((FbSnapshot *) g_ptr_array_index (self->snapshots, i))->name);
  fb_refuse_suggesting (error, nearest.best, _ ("There is no snapshot “%s”. Take one with snapshot."), name);
  return NULL;
}

void
fb_engine_put_snapshot (FbEngine *self, FbSnapshot *snapshot)
{
  FbSnapshot *opening = fb_engine_get_opening (self);
  guint place = 0;

  if (opening != NULL && snapshot->is_opening)
    opening->is_opening = FALSE;
  g_ptr_array_remove (self->snapshots, fb_engine_find_snapshot (self, snapshot->name));
  while (place < self->snapshots->len &&
         g_ascii_strcasecmp (((FbSnapshot *) g_ptr_array_index (self->snapshots, place))->name,
                             snapshot->name) < 0)
    place++;
  g_ptr_array_insert (self->snapshots, (gint) place, snapshot);
}

static gboolean
store (FbEngine *self, const char *old_name, const FbSnapshot *snapshot, GError **error)
{
  return self->store == NULL || fb_store_write_snapshot (self->store, old_name, snapshot, error);
}

/* Fills in @heading from @command, which may have @keys. It borrows its text. What the command does not give
 * stays as it is in the snapshot of that name. */
static gboolean
read_heading (FbEngine *self, const FbCommand *command, const char *const *keys, FbSnapshot *heading,
              GError **error)
{
  static const char *const truths[] = { "false", "true", "0", "1", NULL };
  const FbSnapshot *old = fb_engine_find_snapshot (self, command->args[0]);
  const char *name = fb_command_get (command, "name"), *desc = fb_command_get (command, "desc");
  const char *opening = fb_command_get (command, "opening");
  int truth = old != NULL && old->is_opening;

  if (!fb_check_keys (command, keys, error))
    return FALSE;
  if (opening != NULL && (truth = fb_read_choice ("opening", opening, truths, error)) < 0)
    return FALSE;
  if (name == NULL)
    name = old != NULL && command->verb == FB_VERB_REVISE ? old->name : command->args[0];
  if (desc == NULL)
    desc = old != NULL ? old->desc : "";
  *heading = (FbSnapshot){ (char *) name, (char *) desc, .is_opening = truth % 2 };
  if (old == NULL && self->snapshots->len >= MAX_SNAPSHOTS)
    return fb_refuse (error, _ ("A project has %d snapshots at most. Forget one first."), MAX_SNAPSHOTS);
  if (*name == '\0')
    return fb_refuse (error, _ ("A snapshot needs a name. Write: snapshot NAME"));
  if (g_utf8_strlen (name, -1) > FB_MAX_NAME_LENGTH)
    return fb_refuse (error, _ ("This snapshot’s name is too long. Keep it to %d characters."),
                      FB_MAX_NAME_LENGTH);
  return TRUE;
}

/* Takes @state. Returns the new snapshot. */
static FbSnapshot *
add (FbEngine *self, const FbSnapshot *heading, FbState *state, GError **error)
{
  g_autoptr (FbSnapshot) snapshot =
      fb_snapshot_new (heading->name, heading->desc, heading->is_opening, state);

  snapshot->branch = heading->branch;
  if (!store (self, NULL, snapshot, error))
    return NULL;
  fb_engine_put_snapshot (self, snapshot);
  return g_steal_pointer (&snapshot);
}

static gboolean
revise (FbEngine *self, FbSnapshot *old, const FbCommand *command, GError **error)
{
  static const char *const keys[] = { "name", "desc", "opening", NULL };
  const FbSnapshot *namesake;
  FbSnapshot heading, *revised;

  if (!read_heading (self, command, keys, &heading, error))
    return FALSE;
  namesake = fb_engine_find_snapshot (self, heading.name);
  if (namesake != NULL && namesake != old)
    return fb_refuse (error, _ ("There is a snapshot “%s” already. Choose another name."), namesake->name);
  heading.time_us = old->time_us;
  heading.state = old->state;
  heading.branch = old->branch;
  if (!store (self, old->name, &heading, error))
    return FALSE;

  revised = fb_snapshot_new (heading.name, heading.desc, heading.is_opening, g_steal_pointer (&old->state));
  revised->was_text = old->was_text;
  revised->branch = old->branch;
  g_ptr_array_remove (self->snapshots, old);
  fb_engine_put_snapshot (self, revised);
  return fb_engine_follow_initial (self, command->args[0], revised->name, error);
}

gboolean
fb_engine_use_snapshot (FbEngine *self, const FbCommand *command, GError **error)
{
  static const char *const keys[] = { "desc", "opening", NULL };
  FbSnapshot heading, *snapshot;

  if (command->verb == FB_VERB_SNAPSHOT)
    {
      if (!read_heading (self, command, keys, &heading, error))
        return FALSE;
      heading.branch = fb_engine_find_branch (self);
      return add (self, &heading, fb_engine_take_snapshot (self), error) != NULL;
    }
  snapshot = require (self, command->args[0], error);
  if (snapshot == NULL)
    return FALSE;
  if (command->verb == FB_VERB_REVISE)
    return revise (self, snapshot, command, error);
  if (command->verb == FB_VERB_FORGET)
    return store (self, snapshot->name, NULL, error) && g_ptr_array_remove (self->snapshots, snapshot);
  fb_engine_go_back (self, snapshot);
  return TRUE;
}

/* The log will give the name, so only an engineer may state another's. */
static void
claim_triggers (FbScenario *scenario, const FbUser *user)
{
  for (guint i = 0; user->role < FB_ENGINEER && i < scenario->n_upsets; i++)
    {
      g_autoptr (FbAction) stated = scenario->upsets[i].action;
      FbAction own = *stated;

      own.user = user->name;
      scenario->upsets[i].action = fb_action_new (&own);
    }
}

gboolean
fb_engine_declare_snapshot (FbEngine *self, const FbCommand *commands, guint n_commands, int *line,
                            GError **error)
{
  static const char *const keys[] = { "time", "desc", "opening", NULL };
  const char *time = fb_command_get (commands, "time");
  g_autoptr (GString) text = g_string_new (NULL);
  FbSnapshot heading, *snapshot;
  FbState *state;

  if (!read_heading (self, commands, keys, &heading, error) ||
      (time != NULL && !fb_read_duration ("time", time, 0, &heading.time_us, error)))
    return FALSE;
  state = fb_state_read (self->model, commands + 1, n_commands - 1, line, error);
  if (state == NULL)
    return FALSE;
  state->time_us = heading.time_us;
  claim_triggers (&state->scenario, self->user);
  snapshot = add (self, &heading, state, error);
  if (snapshot == NULL)
    return FALSE;
  snapshot->was_text = TRUE;

  fb_command_print (commands, text);
  fb_engine_log (self, fb_engine_make_event (self, FB_EVENT_RUN, 0, text->str));
  if (snapshot->is_opening && self->is_reading_file && fb_runtime_get_time_us (self->runtime, NULL) == 0)
    fb_engine_go_back (self, snapshot);
  return TRUE;
}

static gboolean
is_fresh (FbPlace place)
{
  return place.block != NULL && (place.block->marks[place.lane] & FB_MARK_FRESH) != 0;
}

void
fb_engine_report_afresh (FbEngine *self, const FbSnapshot *snapshot)
{
  g_autoptr (FbState) live = fb_runtime_snapshot (self->runtime);
  g_autoptr (GString) names = g_string_new (NULL);
  g_autofree char *text = NULL;
  FbId first = 0;
  guint n = 0;

  for (const FbItem *item = NULL; (item = fb_model_next (self->model, item));)
    if (fb_item_computes (item) && is_fresh (fb_state_find (live, item->id)) &&
        !is_fresh (fb_state_find (snapshot->state, item->id)) && n++ < MAX_NAMED_MODULES)
      {
        g_string_append_printf (names, "%s%s", first != 0 ? ", " : "", item->name);
        first = first != 0 ? first : item->id;
      }
  if (n == 0)
    return;
  if (n > MAX_NAMED_MODULES)
    g_string_append_printf (names, _ (" and %u more"), n - MAX_NAMED_MODULES);
  text = g_strdup_printf (g_dngettext (GETTEXT_PACKAGE,
                                       "The snapshot “%s” has no state that fits %s, which starts afresh.",
                                       "The snapshot “%s” has no state that fits %s, which start afresh.", n),
                          snapshot->name, names->str);
  fb_engine_log (self, fb_engine_make_event (self, FB_EVENT_FAULT, first, text));
}
