/* What comes out of a run: events, problems, and the rows of the recording and the trend. */
#include "engine/model/fb-composite.h"
#include "engine/sdk/fb-words.h"
#include "engine/session/fb-engine-links.h"
#include "engine/session/fb-engine-private.h"
#include "engine/session/fb-message.h"
#include "engine/training/fb-journal-file.h"

#include <glib/gi18n-lib.h>

#define MAX_NAMED_MODULES 12

/* A module that fails again within this time is still in the same trouble, and gets no new event. */
#define SAME_FAULT_US G_USEC_PER_SEC

FbEvent *
fb_engine_make_event (FbEngine *self, FbEventKind kind, FbId item, const char *text)
{
  return fb_event_new (kind, fb_runtime_get_time_us (self->runtime, NULL), item, self->user->name, text);
}

void
fb_engine_log_all (FbEngine *self, const GPtrArray *events)
{
  fb_engine_store_events (self, events);
  for (guint i = 0; i < events->len; i++)
    if (((const FbEvent *) g_ptr_array_index (events, i))->kind != FB_EVENT_RUN)
      fb_journal_add_event (self->journal, g_ptr_array_index (events, i));
  for (guint i = 0; self->hooks.logged != NULL && i < events->len; i++)
    self->hooks.logged (g_ptr_array_index (events, i), self->hooks.user_data);
  fb_engine_tell_arrears (self);
}

void
fb_engine_log (FbEngine *self, FbEvent *event)
{
  g_autoptr (GPtrArray) events = g_ptr_array_new_with_free_func ((GDestroyNotify) fb_event_free);

  g_ptr_array_add (events, event);
  fb_engine_log_all (self, events);
}

/* ---- Faults ---- */

static char *
describe_loop (FbEngine *self, const FbItem *module)
{
  gboolean is_too_large = FALSE;
  g_autoptr (GArray) ids = fb_plan_list_loop (fb_runtime_get_plan (self->runtime), module->id, &is_too_large);
  g_autoptr (GString) names = g_string_new (ids->len == 0 ? module->name : NULL);

  for (guint i = 0; i < MIN (ids->len, MAX_NAMED_MODULES); i++)
    g_string_append_printf (names, "%s%s", i > 0 ? ", " : "",
                            fb_model_get (self->model, g_array_index (ids, FbId, i))->name);
  if (ids->len > MAX_NAMED_MODULES)
    g_string_append_printf (names, _ (" and %u more"), ids->len - MAX_NAMED_MODULES);
  if (is_too_large)
    return g_strdup_printf (_ ("The loop of %s does not settle, and has too many unknowns for Newton’s "
                               "method, so it holds its values. Put a Lag or a UnitDelay in it."),
                            names->str);
  return g_strdup_printf (
      _ ("The loop of %s has no solution, and holds its values. Put a Lag or a UnitDelay in it."),
      names->str);
}

static char *
describe_fault (FbEngine *self, const FbItem *module, const FbFault *fault)
{
  g_autofree char *port = NULL;

  if (fault->mark & FB_MARK_UNBALANCED)
    return g_strdup_printf (
        _ ("The network has no solution at %s, and holds its last flows. Look there for a "
           "way with no resistance between two pressures, or a closed ring with no mass."),
        module->name);
  if (fault->mark & FB_MARK_UNSOLVED)
    return describe_loop (self, module);
  if (fault->mark & FB_MARK_BAD_STATE &&
      fb_place_has_processes (
          fb_state_find (fb_plan_get_state (fb_runtime_get_plan (self->runtime)), module->id)))
    return g_strdup_printf (
        _ ("%s was stopped, and the event log says why. Correct it, or disable and enable it."),
        module->name);
  if (fault->mark & FB_MARKS_BAD && module->module.shape->algorithm->law != NULL)
    return g_strdup_printf (_ ("%s is outside the range of its model. Check its fluid and temperature: water "
                               "is known from 0 to 800 °C."),
                            module->name);
  if (fault->mark & FB_MARKS_BAD)
    return g_strdup_printf (_ ("%s has no finite result, as after a division by zero or in a loop that has "
                               "run away, and holds its last value."),
                            module->name);
  port = fault->port != 0 ? fb_item_dup_tag (module, (FbRef){ module->id, fault->port }) : NULL;
  if (port != NULL)
    return g_strdup_printf (_ ("%s is wired to a value outside its range, and is clamped to the range."),
                            port);
  return g_strdup_printf (_ ("%s has a coefficient wired to a value outside its range."), module->name);
}

typedef struct
{
  gint64 time_us;
  FbMark mark;
} LastFault;

static gboolean
is_news (FbEngine *self, const FbFault *fault)
{
  const LastFault *last = g_hash_table_lookup (self->last_faults, GUINT_TO_POINTER (fault->module));
  gboolean is_same =
      last != NULL && last->mark == fault->mark && fault->time_us - last->time_us < SAME_FAULT_US;

  g_hash_table_insert (self->last_faults, GUINT_TO_POINTER (fault->module),
                       g_memdup2 (&(LastFault){ fault->time_us, fault->mark }, sizeof (LastFault)));
  return !is_same;
}

static void
log_faults (FbEngine *self, const FbFaults *faults)
{
  g_autoptr (GPtrArray) events = g_ptr_array_new_with_free_func ((GDestroyNotify) fb_event_free);

  for (guint i = 0; i < faults->n_faults; i++)
    {
      const FbFault *fault = &faults->faults[i];
      const FbItem *module = fb_model_get (self->model, fault->module);
      g_autofree char *text =
          module != NULL && is_news (self, fault) ? describe_fault (self, module, fault) : NULL;

      if (text != NULL)
        g_ptr_array_add (events, fb_event_new (FB_EVENT_FAULT, fault->time_us, fault->module, "", text));
    }
  if (faults->n_lost > 0 && events->len > 0)
    {
      g_autofree char *text =
          g_strdup_printf (_ ("More faults came than can be listed: %lu."), (gulong) faults->n_lost);

      g_ptr_array_add (
          events, fb_event_new (FB_EVENT_FAULT, faults->faults[faults->n_faults - 1].time_us, 0, "", text));
    }
  fb_engine_log_all (self, events);
}

static void
log_remarks (FbEngine *self, const FbRemarks *remarks)
{
  g_autoptr (GPtrArray) events = g_ptr_array_new_with_free_func ((GDestroyNotify) fb_event_free);

  for (guint i = 0; i < remarks->n; i++)
    {
      const FbRemark *remark = &remarks->at[i];
      const FbItem *module = fb_model_get (self->model, remark->module);
      g_autofree char *text = module != NULL ? fb_remark_describe (remark, module->name) : NULL;

      if (text != NULL)
        g_ptr_array_add (events, fb_event_new (remark->kind == FB_REMARK_NOTE ? FB_EVENT_RUN : FB_EVENT_FAULT,
                                               remark->time_us, remark->module, "", text));
    }
  if (remarks->n_lost > 0)
    {
      g_autofree char *text = g_strdup_printf (_ ("Modules logged more lines than can be listed: %lu."),
                                               (gulong) remarks->n_lost);

      g_ptr_array_add (events,
                       fb_event_new (FB_EVENT_FAULT, remarks->at[remarks->n - 1].time_us, 0, "", text));
    }
  fb_engine_log_all (self, events);
}

GArray *
fb_engine_list_problems (FbEngine *self)
{
  GArray *problems = fb_problems_new ();
  g_autoptr (GHashTable) said = g_hash_table_new (g_str_hash, g_str_equal);
  FbFaults marked;

  fb_runtime_list_marked (self->runtime, &marked);
  for (guint i = 0; i < marked.n_faults; i++)
    {
      const FbFault *fault = &marked.faults[i];
      FbProblem problem = { fault->module,
                            describe_fault (self, fb_model_get (self->model, fault->module), fault) };

      /* The modules of a loop have one problem between them. */
      if (g_hash_table_contains (said, problem.text))
        g_free (problem.text);
      else
        {
          g_hash_table_add (said, problem.text);
          g_array_append_val (problems, problem);
        }
    }
  fb_engine_add_storage_problem (self, problems);
  fb_engine_add_library_problems (self, problems);
  fb_engine_add_lesson_problems (self, problems);
  fb_engine_add_link_problems (self, problems);
  return problems;
}

/* ---- Alarms ---- */

static char *
describe_news (FbEngine *self, const FbItem *alarm, FbNewsKind kind, gboolean is_first_out, double value)
{
  const char *message = fb_alarm_get_message (self->model, alarm);
  char number[FB_NUMBER_SIZE];
  FbVariableInfo info = { 0 };
  g_autofree char *reading = NULL;
  FbAlarmSpec spec;

  fb_alarm_read (alarm, &spec, NULL);
  fb_model_describe (self->model, fb_model_resolve_mention (self->model, spec.tag), &info);
  reading = spec.kind >= FB_ALARM_DISCRETE
                ? g_strdup ("")
                : g_strconcat (" (", g_ascii_formatd (number, sizeof number, "%.5g", value),
                               info.unit != NULL ? " " : "", info.unit != NULL ? info.unit : "", ")", NULL);
  if (kind == FB_NEWS_CAME)
    return g_strdup_printf (is_first_out ? _ ("%s came first: %s%s") : _ ("%s came: %s%s"), alarm->name,
                            message, reading);
  if (kind == FB_NEWS_WENT)
    return g_strdup_printf (_ ("%s cleared: %s%s"), alarm->name, message, reading);
  return g_strdup_printf (kind == FB_NEWS_SUPPRESSED ? _ ("%s was suppressed: %s")
                                                     : _ ("%s is off the shelf: %s"),
                          alarm->name, message);
}

static void
log_news (FbEngine *self, const FbAlarmNews *news)
{
  g_autoptr (GPtrArray) events = g_ptr_array_new_with_free_func ((GDestroyNotify) fb_event_free);
  g_autofree char *lost =
      g_strdup_printf (_ ("More alarms changed than can be listed: %lu."), (gulong) news->n_lost);

  for (guint i = 0; i < news->n_items; i++)
    {
      const FbItem *alarm = fb_model_get (self->model, news->items[i].alarm);
      g_autofree char *text = alarm != NULL
                                  ? describe_news (self, alarm, news->items[i].kind,
                                                   news->items[i].is_first_out, news->items[i].value)
                                  : NULL;
      FbEvent *event;

      if (text == NULL)
        continue;
      event = fb_event_new (FB_EVENT_ALARM, news->items[i].time_us, alarm->id, "", text);
      event->is_onset = news->items[i].kind == FB_NEWS_CAME;
      g_ptr_array_add (events, event);
    }
  if (news->n_lost > 0)
    g_ptr_array_add (events,
                     fb_event_new (FB_EVENT_FAULT, news->items[news->n_items - 1].time_us, 0, "", lost));
  fb_engine_log_all (self, events);
}

/* ---- Rows ---- */

static void
record_row (gint64 time_us, const FbReading *readings, gpointer user_data)
{
  FbEngine *self = user_data;
  const FbTap *tap = fb_runtime_get_tap (self->runtime, FB_TAP_RECORDING);
  char number[FB_NUMBER_SIZE];
  g_autoptr (GString) line = g_string_new (fb_format_number (number, (double) time_us / 1e6));

  /* The cell of a variable that has been deleted is empty. Adding 0 turns -0 into 0. */
  for (guint i = 0; i < tap->variables->len; i++)
    {
      g_string_append_c (line, ',');
      if (!(readings[i].quality & FB_QUALITY_UNKNOWN))
        g_string_append (line, fb_format_number (number, readings[i].value + 0.0));
    }
  self->hooks.recorded (g_string_append_c (line, '\n')->str, self->hooks.user_data);
}

static void
collect_history (FbEngine *self)
{
  fb_history_collect (self->history);
  for (char *notice; (notice = fb_history_take_notice (self->history)); g_free (notice))
    fb_engine_log (
        self, fb_event_new (FB_EVENT_FAULT, fb_runtime_get_time_us (self->runtime, NULL), 0, "", notice));
}

void
fb_engine_collect (FbEngine *self)
{
  FbTap *recording = fb_runtime_get_tap (self->runtime, FB_TAP_RECORDING);
  FbTap *trend = fb_runtime_get_tap (self->runtime, FB_TAP_TREND);
  FbFaults faults;

  fb_runtime_collect (self->runtime, &faults);
  if (self->history != NULL)
    collect_history (self);
  if (recording != NULL && self->hooks.recorded != NULL)
    fb_tap_read_page (recording, record_row, self);
  else if (recording != NULL)
    fb_tap_read_page (recording, self->hooks.sampled, self->hooks.user_data);
  if (trend != NULL)
    fb_tap_read_page (trend, self->hooks.sampled, self->hooks.user_data);

  /* A replay's faults and alarms are in the log already. */
  if (self->cues == NULL)
    {
      if (faults.n_faults > 0)
        log_faults (self, &faults);
      if (faults.remarks.n > 0)
        log_remarks (self, &faults.remarks);
      if (fb_runtime_get_news (self->runtime)->n_items > 0)
        log_news (self, fb_runtime_get_news (self->runtime));
      fb_engine_lift_buttons (self);
    }
  if (self->history != NULL)
    fb_journal_save (fb_engine_reach (self), self->model, self->history);
}

static gint64
find_fastest_step (const FbModel *model, const GArray *variables)
{
  gint64 step_us = fb_model_get_settings (model)->step_us;

  for (guint i = 0; i < variables->len; i++)
    {
      FbVariableInfo info;
      gboolean is_known =
          fb_model_describe (model, fb_model_follow (model, g_array_index (variables, FbRef, i)), &info);
      const FbItem *writer = is_known ? fb_model_get (model, info.writer.id) : NULL;

      if (writer != NULL && fb_item_computes (writer))
        step_us = MIN (step_us, writer->module.step_us);
    }
  return step_us;
}

void
fb_engine_retime_samples (FbEngine *self)
{
  const FbTap *tap = fb_runtime_get_tap (self->runtime, FB_TAP_TREND);

  if (tap != NULL && tap->every_us != find_fastest_step (self->model, tap->variables))
    fb_engine_set_sampled (self, g_array_ref (tap->variables));
}

void
fb_engine_set_sampled (FbEngine *self, GArray *variables)
{
  fb_engine_collect (self);
  fb_runtime_set_tap (self->runtime, FB_TAP_TREND,
                      variables->len > 0 ? fb_tap_new (variables, find_fastest_step (self->model, variables))
                                         : NULL);
  g_array_unref (variables);
}

void
fb_engine_sample_all (FbEngine *self, GArray *variables)
{
  fb_runtime_set_tap (self->runtime, FB_TAP_RECORDING,
                      fb_tap_new (variables, find_fastest_step (self->model, variables)));
}
