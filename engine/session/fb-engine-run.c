/* The commands that drive a run. */
#include "engine/commands/fb-read.h"
#include "engine/model/fb-rules.h"
#include "engine/sdk/fb-words.h"
#include "engine/session/fb-engine-private.h"

#include <glib/gi18n-lib.h>

#define LEAST_SPEED 0.1
#define MOST_SPEED 1e6

gboolean
fb_engine_tend (FbEngine *self)
{
  if (self->cues != NULL)
    return fb_engine_follow_cues (self);
  fb_engine_take_checkpoint (self);
  return fb_engine_fire_triggers (self);
}

/* The log has what was done. */
static void
cut_short (FbEngine *self, gint64 start_us, FbEvent *event, char done[FB_NUMBER_SIZE])
{
  fb_format_duration (done, fb_runtime_get_time_us (self->runtime, NULL) - start_us);
  g_free (event->text);
  event->text = g_strconcat ("advance ", done, NULL);
}

gboolean
fb_read_advance (const char *word, gint64 now_us, gint64 *duration_us, GError **error)
{
  return fb_read_duration ("advance", word, 0, duration_us, error) &&
         (now_us + *duration_us <= FB_MAX_TIME_US ||
          fb_refuse (error, _ ("“%s” would take the clock past 285 years. Reset it first."), word));
}

static gboolean
advance (FbEngine *self, const char *word, FbEvent *event, GError **error)
{
  char done[FB_NUMBER_SIZE];
  gint64 duration_us, start_us, end_us;
  gboolean is_done;
  FbPace pace;

  if (!fb_read_advance (word, fb_runtime_get_time_us (self->runtime, &pace), &duration_us, error))
    return FALSE;

  fb_runtime_set_running (self->runtime, FALSE);
  start_us = fb_runtime_get_time_us (self->runtime, NULL);
  end_us = MIN (start_us + duration_us, FB_MAX_TIME_US);
  do
    {
      gint64 stop_us, checkpoint_us;

      /* What is due at the very end comes after the commands that are given then. */
      if (fb_runtime_get_time_us (self->runtime, NULL) < end_us && !fb_engine_tend (self))
        {
          cut_short (self, start_us, event, done);
          return TRUE;
        }
      stop_us = fb_engine_lift_buttons (self);
      checkpoint_us = fb_engine_take_checkpoint (self);
      stop_us = MIN (stop_us, checkpoint_us);
      is_done = fb_runtime_advance (self->runtime, MIN (stop_us, end_us)) && stop_us >= end_us;
      fb_engine_collect (self);
      if (self->history != NULL)
        fb_history_give_way (self->history);
    }
  while (!is_done &&
         (self->hooks.advancing == NULL || self->hooks.advancing (end_us, self->hooks.user_data)));
  fb_runtime_set_running (self->runtime, pace.running);
  if (is_done)
    return TRUE;

  /* The commands that counted on the rest are not carried out. */
  cut_short (self, start_us, event, done);
  fb_engine_log (self, fb_event_copy (event));
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED, _ ("“advance %s” was stopped after %s."), word, done);
  return FALSE;
}

/* An input is recorded as the port itself, so that its column follows a new wire. */
static gboolean
resolve_recorded (FbEngine *self, const char *tag, FbRef *variable, GError **error)
{
  const char *dot = strchr (tag, '.');
  g_autofree char *name = dot != NULL ? g_strndup (tag, (gsize) (dot - tag)) : NULL;
  const FbItem *module = name != NULL ? fb_model_find (self->model, name) : NULL;
  int port;

  if (!fb_model_resolve (self->model, tag, variable, error) ||
      !fb_check_is_live (fb_model_get (self->model, variable->id), error))
    return FALSE;
  port =
      module != NULL && module->kind == FB_ITEM_MODULE ? fb_shape_find (module->module.shape, dot + 1) : -1;
  if (port >= 0 && module->module.shape->ports[port].role != FB_OUTPUT)
    *variable = fb_module_get_port (module, port);
  return TRUE;
}

static gboolean
record (FbEngine *self, const FbCommand *command, GError **error)
{
  static const char *const keys[] = { "every", NULL };
  g_autoptr (GArray) variables = g_array_new (FALSE, TRUE, sizeof (FbRef));
  g_autoptr (GString) header = g_string_new ("time");
  gint64 every_us = fb_model_get_settings (self->model)->step_us;

  g_array_set_size (variables, (guint) command->n_args);
  for (int i = 0; i < command->n_args; i++)
    {
      if (!resolve_recorded (self, command->args[i], &g_array_index (variables, FbRef, i), error))
        return FALSE;
      g_string_append_printf (header, ",%s", command->args[i]);
    }
  for (int i = 0; i < command->n_pairs; i++)
    if (fb_read_choice ("record", command->pairs[i].key, keys, error) < 0 ||
        !fb_read_duration ("every", command->pairs[i].value, 1, &every_us, error))
      return FALSE;

  fb_engine_stop_recording (self);
  if (self->hooks.recorded != NULL)
    {
      self->hooks.recorded (g_string_append_c (header, '\n')->str, self->hooks.user_data);
      fb_runtime_set_tap (self->runtime, FB_TAP_RECORDING, fb_tap_new (variables, every_us));
    }
  return TRUE;
}

void
fb_engine_stop_recording (FbEngine *self)
{
  if (fb_runtime_get_tap (self->runtime, FB_TAP_RECORDING) == NULL)
    return;
  fb_engine_collect (self);
  fb_runtime_set_tap (self->runtime, FB_TAP_RECORDING, NULL);
}

static gboolean
reset (FbEngine *self, const FbCommand *command, GError **error)
{
  static const char *const kinds[] = { "cold", NULL };

  if (command->n_args > 0 && fb_read_choice ("reset", command->args[0], kinds, error) < 0)
    return FALSE;
  fb_runtime_set_running (self->runtime, FALSE);
  fb_engine_go_back (self, command->n_args > 0 ? NULL : fb_engine_get_opening (self));
  return TRUE;
}

static gboolean
set_speed (FbEngine *self, const char *word, GError **error)
{
  double speed = INFINITY;

  if (g_ascii_strcasecmp (word, "max") != 0 &&
      !(fb_parse_number (word, &speed) && speed >= LEAST_SPEED && speed <= MOST_SPEED))
    return fb_refuse (error, _ ("“%s” is not a speed. Give a number from 0.1 to 1000000, or max."), word);
  fb_runtime_set_speed (self->runtime, speed);
  return TRUE;
}

static gboolean
carry_out (FbEngine *self, const FbCommand *command, FbEvent *event, GError **error)
{
  switch (command->verb)
    {
    case FB_VERB_ADVANCE:
      return advance (self, command->args[0], event, error);
    case FB_VERB_RECORD:
      return record (self, command, error);
    case FB_VERB_WRITE:
    case FB_VERB_PRESS:
    case FB_VERB_LIFT:
    case FB_VERB_ACK:
    case FB_VERB_SHELVE:
    case FB_VERB_UNSHELVE:
      return fb_engine_operate (self, command, event, error);
    case FB_VERB_OVERRIDE:
    case FB_VERB_RELEASE:
    case FB_VERB_FAIL:
    case FB_VERB_CLEAR:
    case FB_VERB_INJECT:
      return fb_engine_is_of_catalogue (self, command) ? fb_engine_inject (self, command, event, error)
                                                       : fb_engine_upset (self, command, event, error);
    case FB_VERB_START:
      return fb_engine_start_lesson (self, command, error);
    case FB_VERB_STOP:
      return fb_engine_stop_lesson (self, error);
    case FB_VERB_REMARK:
      /* Trainees read the log. */
      g_free (event->text);
      event->text = g_strconcat ("remark ", command->args[0], NULL);
      return fb_engine_remark (self, command, error);
    case FB_VERB_AT:
    case FB_VERB_WHEN:
      return fb_engine_arm (self, command, event, error);
    case FB_VERB_DISARM:
      return fb_engine_disarm (self, command, event, error);
    case FB_VERB_BOOKMARK:
      event->kind = FB_EVENT_BOOKMARK;
      g_free (event->text);
      event->text = g_strdup (command->n_args > 0 ? command->args[0] : "");
      return TRUE;
    case FB_VERB_BACKTRACK:
    case FB_VERB_SEEK:
      return fb_engine_travel (self, command, error);
    case FB_VERB_TAKEOVER:
      fb_engine_take_over (self);
      return TRUE;
    case FB_VERB_SNAPSHOT:
    case FB_VERB_RESTORE:
    case FB_VERB_REVISE:
    case FB_VERB_FORGET:
      return fb_engine_use_snapshot (self, command, error);
    case FB_VERB_STATE:
      return fb_refuse (
          error,
          _ ("“state” is a line of a snapshot. Put it right after “saved NAME” or another such line."));
    case FB_VERB_SPEED:
      return set_speed (self, command->args[0], error);
    case FB_VERB_RUN:
      if (!fb_runtime_has_thread (self->runtime) && !self->has_original_clock)
        return fb_refuse (error, _ ("“run” needs a clock, and a script has none. Write: advance 10s"));
      fb_runtime_set_running (self->runtime, TRUE);
      return TRUE;
    case FB_VERB_FREEZE:
      fb_runtime_set_running (self->runtime, FALSE);
      return TRUE;
    case FB_VERB_STEP:
      fb_runtime_set_running (self->runtime, FALSE);
      while (!fb_runtime_step (self->runtime) && fb_engine_tend (self))
        continue;
      return TRUE;
    case FB_VERB_RESET:
      return reset (self, command, error);
    default:
      g_return_val_if_reached (FALSE);
    }
}

gboolean
fb_engine_drive (FbEngine *self, const FbCommand *command, GError **error)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (FbEvent) event = NULL;

  if (command->verb == FB_VERB_UNDO || command->verb == FB_VERB_REDO)
    return fb_engine_undo (self, command->verb == FB_VERB_REDO, error);
  if (command->verb == FB_VERB_JUDGE)
    return fb_engine_judge (self, command, error);

  /* Made first, so that it has the time at which the command was given. */
  fb_command_print (command, text);
  event = fb_engine_make_event (self, FB_EVENT_RUN, 0, text->str);
  if (!carry_out (self, command, event, error))
    return FALSE;

  /* Dragging along the timeline would flood the log, and changes nothing that was done. */
  if (command->verb != FB_VERB_SEEK)
    fb_engine_log (self, g_steal_pointer (&event));
  return TRUE;
}
