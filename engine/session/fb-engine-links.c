#include "engine/model/fb-composite.h"
#include "engine/sdk/fb-words.h"
#include "engine/session/fb-engine-links-private.h"
#include "engine/session/fb-message.h"

#include <glib/gi18n-lib.h>

#define MAX_MAP_PROBLEMS 100

/* ---- What the hub does to the plant ---- */

static void
on_write (FbInput *inputs, guint n_inputs, gpointer data)
{
  FbEngine *self = data;
  gint64 time_us = fb_runtime_write_all (self->runtime, inputs, n_inputs);

  for (guint i = 0; i < n_inputs; i++)
    if (inputs[i].has_changed)
      {
        g_autoptr (FbAction) action =
            fb_action_new (&(FbAction){ FB_ACTION_WRITE, inputs[i].variable, inputs[i].value });

        fb_journal_add_input (self->journal, time_us, action);
        self->links->news = MAX (self->links->news, FB_LINK_NEWS_VALUES);
      }
}

static void
on_log (FbId link, gboolean is_trouble, const char *text, gpointer data)
{
  FbEngine *self = data;

  fb_engine_log (self, fb_event_new (is_trouble ? FB_EVENT_FAULT : FB_EVENT_RUN,
                                     fb_runtime_get_time_us (self->runtime, NULL), link, "", text));
}

char *
fb_link_control_print (const FbLinkControl *control)
{
  GString *text = g_string_new (NULL);
  char number[FB_NUMBER_SIZE];

  g_string_append_printf (text, "%u", control->code);
  for (guint i = 0; i < MIN (control->n_parameters, FB_MAX_CONTROL_PARAMETERS); i++)
    g_string_append_printf (text, "%s%s", i == 0 ? " (" : ", ",
                            fb_format_number (number, control->parameters[i]));
  return g_string_free (g_string_append (text, control->n_parameters > 0 ? ")" : ""), FALSE);
}

/* The log names the link as the one who did it. */
static void
on_obey (FbId link, const FbLinkControl *control, gpointer data)
{
  FbEngine *self = data;
  const char *name = fb_model_get (self->model, link)->name;
  gboolean runs = control->code == FB_CONTROL_START || control->code == FB_CONTROL_RESUME;
  FbCommand command = { control->code == FB_CONTROL_INITIALISE ? FB_VERB_RESET
                        : runs                                 ? FB_VERB_RUN
                                                               : FB_VERB_FREEZE };
  g_autoptr (FbUser) served = fb_user_ref (self->user), peer = fb_user_new (name, FB_INSTRUCTOR, NULL);
  guint64 seen_revision = self->seen_revision;
  int line;

  if (control->code >= FB_CONTROL_FIRST_OWN)
    {
      g_autofree char *words = fb_link_control_print (control);
      g_autofree char *text = g_strdup_printf (_ ("The link %s got the command %s."), name, words);

      on_log (link, FALSE, text, self);
      return;
    }
  if (control->code == FB_CONTROL_LOAD ||
      (command.verb != FB_VERB_RESET && runs == fb_engine_get_status (self).running))
    return;
  fb_engine_serve (self, peer, FB_SEEN_ALL);
  fb_engine_execute (self, &(FbScript){ 1, &command }, FB_SUBMIT_NONE, &line, NULL);
  fb_engine_serve (self, served, seen_revision);
  self->links->news = FB_LINK_NEWS_RUN;
}

/* ---- Life ---- */

static void
list_links (FbEngine *self)
{
  g_array_set_size (self->links->ids, 0);
  for (const FbItem *item = NULL; (item = fb_model_next_of (self->model, FB_ITEM_LINK, item));)
    g_array_append_val (self->links->ids, item->id);
}

void
fb_engine_allow_links (FbEngine *self, sem_t *bell)
{
  self->links = g_new0 (FbEngineLinks, 1);
  self->links->hub = fb_link_hub_new (self->model, self->runtime, bell,
                                      &(FbLinkHubHooks){ on_write, on_obey, on_log, self });
  self->links->ids = g_array_new (FALSE, FALSE, sizeof (FbId));
  list_links (self);
}

void
fb_engine_close_links (FbEngine *self)
{
  if (self->links == NULL)
    return;
  fb_link_hub_free (self->links->hub);
  g_array_unref (self->links->ids);
  g_clear_pointer (&self->links->problems, g_array_unref);
  g_clear_pointer (&self->links, g_free);
}

/* The command of a trigger or of a peer is part of something that has not ended. */
gint64
fb_engine_tend_links (FbEngine *self, gboolean is_advancing)
{
  FbEngineLinks *links = self->links;
  FbLinkScene scene = { FALSE, self->cues != NULL, is_advancing, self->journal->current->id };
  gint64 due_us;

  if (links == NULL || links->is_tending || self->trigger != NULL)
    return FB_NEVER;
  links->is_advancing = is_advancing;
  if (fb_link_hub_is_idle (links->hub))
    return FB_NEVER;
  scene.running = fb_engine_get_status (self).running;
  links->is_tending = TRUE;
  due_us = fb_link_hub_tend (links->hub, &scene);
  links->is_tending = FALSE;
  return due_us;
}

FbLinkNews
fb_engine_take_link_news (FbEngine *self)
{
  FbEngineLinks *links = self->links;
  FbLinkNews news = links->news;

  if (links->n_changes != fb_link_hub_count_changes (links->hub))
    news = MAX (news, FB_LINK_NEWS_VALUES);
  links->n_changes = fb_link_hub_count_changes (links->hub);
  links->news = FB_LINK_NEWS_NONE;
  return news;
}

gint64
fb_engine_read (FbEngine *self, const GArray *variables, FbReading *readings)
{
  gint64 time_us = fb_runtime_read (self->runtime, variables, readings);

  for (guint i = 0; self->links != NULL && !fb_link_hub_is_idle (self->links->hub) && i < variables->len; i++)
    if (fb_link_hub_is_stale (self->links->hub,
                              fb_model_follow (self->model, g_array_index (variables, FbRef, i)).id))
      readings[i].quality |= FB_QUALITY_STALE;
  return time_us;
}

/* ---- Edits ---- */

/* What comes with its ID was stored, and its tag may have lost its flag since. */
gboolean
fb_engine_check_links (FbEngine *self, const FbEdit *edit, const FbCommand *commands, guint n_commands,
                       int *line, GError **error)
{
  gboolean is_stored = FALSE;

  for (guint i = 0; i < n_commands; i++)
    is_stored |= commands[i].verb == FB_VERB_MAP && fb_command_get (&commands[i], "id") != NULL;
  return self->is_opening || fb_link_specs_check_edit (edit, !is_stored, line, error);
}

/* So that tuning and drawing cost nothing, however many maps there are. */
static gboolean
may_concern_links (const FbChange *change)
{
  return change->before == NULL || change->after == NULL || change->after->kind == FB_ITEM_LINK ||
         change->after->kind == FB_ITEM_MAP || !g_str_equal (change->before->name, change->after->name) ||
         !fb_item_runs_alike (change->before, change->after);
}

void
fb_engine_note_links (FbEngine *self, const FbEdit *edit)
{
  const GArray *changes = fb_edit_get_changes (edit)->items;
  gboolean has_link = FALSE, may_concern = FALSE;

  if (self->links == NULL)
    return;
  for (guint i = 0; i < changes->len; i++)
    {
      const FbChange *change = &g_array_index (changes, FbChange, i);

      may_concern |= may_concern_links (change);
      has_link |= (change->before != NULL && change->before->kind == FB_ITEM_LINK) ||
                  (change->after != NULL && change->after->kind == FB_ITEM_LINK);
    }
  if (has_link)
    list_links (self);
  if (!may_concern)
    return;
  fb_link_hub_note_edit (self->links->hub);
  g_clear_pointer (&self->links->problems, g_array_unref);
}

static void
add_problem (FbId item, const char *text, gpointer problems)
{
  g_array_append_vals (problems, &(FbProblem){ item, g_strdup (text) }, 1);
}

static void
add_map_problems (FbEngine *self, FbId link, GArray *problems)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (FbLinkSpec) spec =
      fb_link_spec_new (self->model, fb_model_get (self->model, link), NULL, &error);

  if (spec == NULL)
    add_problem (link, error->message, problems);
  for (guint i = 0; spec != NULL && i < spec->n_entries && problems->len < MAX_MAP_PROBLEMS; i++)
    {
      const FbLinkEntry *entry = &spec->entries[i];
      FbProblem problem = { entry->id };

      if (entry->variable.id == 0)
        problem.text = g_strdup_printf (_ ("The link %s maps “%s”, which is gone. Change or delete %s."),
                                        spec->name, entry->tag, fb_model_get (self->model, entry->id)->name);
      else if (entry->direction == FB_LINK_IN && !entry->is_writable)
        problem.text = g_strdup_printf (_ ("The link %s cannot write “%s”. Give it a station flag."),
                                        spec->name, entry->tag);
      if (problem.text != NULL)
        g_array_append_val (problems, problem);
    }
}

void
fb_engine_add_link_problems (FbEngine *self, GArray *problems)
{
  FbEngineLinks *links = self->links;

  if (links == NULL)
    return;
  if (links->problems == NULL)
    {
      links->problems = fb_problems_new ();
      for (guint i = 0; i < links->ids->len; i++)
        add_map_problems (self, g_array_index (links->ids, FbId, i), links->problems);
    }
  for (guint i = 0; i < links->problems->len; i++)
    add_problem (g_array_index (links->problems, FbProblem, i).item,
                 g_array_index (links->problems, FbProblem, i).text, problems);
  fb_link_hub_list_troubles (links->hub, add_problem, problems);
}
