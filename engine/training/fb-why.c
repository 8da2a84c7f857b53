/* Following a chain back, link by link. */
#include "engine/model/fb-alarm.h"
#include "engine/training/fb-why-private.h"

#include <glib/gi18n-lib.h>

#define FIRST_FRAMES 64
#define CONDITION_FRAMES 6000 /* how far back the change of a mere condition is looked for */

static gboolean follow (FbWhySearch *self, FbShift shift, guint depth);

static FbWhyLink *
add (FbWhySearch *self, FbWhyKind kind, guint depth, FbShift shift)
{
  return fb_why_add_link (self->why->links, kind, depth, kind < FB_WHY_ACTION ? self->tape : NULL, shift);
}

static gboolean
is_active (double alarm_state)
{
  return !isnan (alarm_state) && ((int) alarm_state & FB_ALARM_ACTIVE) != 0;
}

/* Moves @shift back to the last change of its variable, or the last coming of an alarm, not before @since_us.
 * If there is none, it is moved to where the search ended, with the value that it has had since. */
static gboolean
find_change (FbWhySearch *self, FbShift *shift, gint64 since_us, gboolean is_alarm)
{
  gint64 from_us = shift->time_us + 1, to_us = shift->time_us;
  gint64 span_us = FIRST_FRAMES * fb_why_get_step_us (fb_tape_get_model (self->tape, to_us), shift->variable);

  for (since_us = MAX (since_us, fb_tape_get_start_us (self->tape)); from_us > since_us; span_us *= 2)
    {
      g_autoptr (FbTapeTrace) trace =
          fb_tape_trace (self->tape, &shift->variable, 1, MAX (from_us - span_us, since_us), to_us);

      if (trace == NULL)
        break;
      for (const FbTapeValue *at = fb_tape_trace_find (trace, 0, to_us); at->time_us >= trace->from_us; at--)
        if (!is_alarm || (is_active (at->value) && !is_active (at[-1].value)))
          {
            *shift = (FbShift){ shift->variable, at->time_us, at[-1].value, at->value };
            return TRUE;
          }
      shift->after = fb_tape_trace_find (trace, 0, to_us)->value;
      shift->time_us = trace->from_us;
      from_us = trace->from_us;
      to_us = MIN (to_us, trace->first_us);
    }
  return FALSE;
}

/* Of equipment, or a real value that was already on the move. */
static gboolean
is_continuous (FbWhySearch *self, FbShift shift)
{
  const FbModel *model = fb_tape_get_model (self->tape, shift.time_us);
  const FbItem *writer = fb_why_find_writer (model, shift.variable, NULL);
  g_autoptr (FbTapeTrace) trace = NULL;
  FbVariableInfo info;

  if (writer == NULL || !fb_model_describe (model, shift.variable, &info) || info.type == FB_BOOL ||
      info.type == FB_INT || (shift.before == 0 && shift.after == 1) ||
      (shift.before == 1 && shift.after == 0))
    return FALSE;
  if (writer->module.shape->algorithm->law != NULL)
    return TRUE;
  trace = fb_tape_trace (self->tape, &shift.variable, 1, shift.time_us - writer->module.step_us,
                         shift.time_us - 1);
  return trace != NULL && fb_tape_trace_find (trace, 0, shift.time_us - 1)->time_us >= trace->from_us;
}

/* ---- Links ---- */

static void
seed (FbWhySearch *self, FbRef variable, gint64 time_us)
{
  g_array_append_vals (self->seeds, &(FbShift){ variable, time_us }, 1);
}

static void
follow_condition (FbWhySearch *self, FbShift shift, guint depth)
{
  gint64 time_us = shift.time_us;
  gint64 step_us = fb_why_get_step_us (fb_tape_get_model (self->tape, time_us), shift.variable);

  if (find_change (self, &shift,
                   time_us - CONDITION_FRAMES * MIN (step_us, FB_MAX_TIME_US / CONDITION_FRAMES), FALSE))
    follow (self, shift, depth);
  else
    {
      add (self, FB_WHY_STEADY, depth, shift);
      if (!fb_why_blame_upset (self, (FbShift){ shift.variable, time_us }, depth + 1))
        seed (self, shift.variable, shift.time_us);
    }
}

/* A port also changes when it is set or rewired, and its source has no part in that. */
static gboolean
blame_port_edit (FbWhySearch *self, const FbItem *module, const FbCulprit *culprit, guint depth)
{
  gint64 time_us = culprit->shift.time_us, earlier_us = time_us - module->module.step_us;
  const FbItem *earlier = fb_model_get (fb_tape_get_model (self->tape, earlier_us), module->id);

  return (earlier == NULL || earlier->module.shape != module->module.shape ||
          !fb_ref_equal (earlier->bindings[culprit->port].to, module->bindings[culprit->port].to)) &&
         fb_why_blame_edit (self, module->id, earlier_us, time_us, depth);
}

/* Whether the name of a port says no more than that it is an input. */
static gboolean
is_named_by_kind (const FbItem *module, int port)
{
  const char *name = module->module.shape->ports[port].name;

  return g_str_has_prefix (name, "in") && name[2 + strspn (name + 2, "0123456789")] == '\0';
}

/* Returns whether all the causes only lead back round a loop. Such ones are left out if there is another. */
static gboolean
follow_culprits (FbWhySearch *self, const FbItem *module, FbShift shift, const FbBlame *blame, guint depth)
{
  GArray *links = self->why->links;
  guint starts[G_N_ELEMENTS (blame->culprits) + 1];
  gboolean is_circular[G_N_ELEMENTS (blame->culprits)] = { 0 }, has_way_out = FALSE;

  starts[0] = links->len;
  for (guint i = 0; i < blame->n_culprits; starts[++i] = links->len)
    {
      const FbCulprit *culprit = &blame->culprits[i];
      FbWhyLink *link;

      if (culprit->is_condition)
        follow_condition (self, culprit->shift, depth);
      else if (!blame_port_edit (self, module, culprit, depth))
        is_circular[i] = follow (self, culprit->shift, depth);
      has_way_out |= !culprit->is_condition && !is_circular[i];
      link = &g_array_index (links, FbWhyLink, starts[i]);
      link->is_condition = culprit->is_condition;
      if (fb_why_link_is_signal (link) && !is_named_by_kind (module, culprit->port))
        fb_why_set_text (&link->label, module->module.shape->ports[culprit->port].name);
      if (link->kind == FB_WHY_PROCESS)
        seed (self, shift.variable, shift.time_us); /* so that a limit which was moved is a candidate too */
    }
  for (guint i = blame->n_culprits; has_way_out && i-- > 0;)
    if (is_circular[i])
      g_array_remove_range (links, starts[i], starts[i + 1] - starts[i]);
  if (blame->n_untried > 0)
    add (self, FB_WHY_MORE, depth, (FbShift){ .time_us = shift.time_us, .after = blame->n_untried });
  return !has_way_out && blame->n_culprits > 0;
}

static gboolean
follow_module (FbWhySearch *self, const FbItem *module, int output, FbShift shift, guint depth)
{
  gint64 earlier_us = shift.time_us - module->module.step_us;
  FbBlame blame = { FB_BLAME_OUTSIDE, shift.time_us };

  if (module->module.shape->algorithm->law != NULL)
    {
      seed (self, shift.variable, shift.time_us);
      return FALSE;
    }
  if (!isnan (shift.before))
    blame = fb_why_blame (self->tape, module, output, shift);
  if (blame.verdict == FB_BLAME_INPUTS)
    return follow_culprits (self, module, shift, &blame, depth);
  if (blame.verdict == FB_BLAME_UNKNOWN)
    add (self, FB_WHY_CUT, depth, shift);
  else if (!fb_why_blame_edit (self, module->id,
                               blame.verdict == FB_BLAME_ITSELF ? earlier_us
                                                                : MIN (blame.since_us - 1, earlier_us),
                               shift.time_us, depth))
    add (self,
         shift.time_us == 0                 ? FB_WHY_START
         : blame.verdict == FB_BLAME_ITSELF ? FB_WHY_ITSELF
                                            : FB_WHY_UNKNOWN,
         depth, shift);
  return FALSE;
}

static gboolean
follow_alarm (FbWhySearch *self, const FbItem *alarm, FbShift shift, guint depth)
{
  const FbModel *model = fb_tape_get_model (self->tape, shift.time_us);
  gint64 step_us = fb_model_get_settings (model)->step_us, crossed_us;
  g_autoptr (FbTapeTrace) trace = NULL;
  guint n_links = self->why->links->len, n_sources;
  FbRef sources[2];
  FbAlarmSpec spec;

  fb_alarm_read (alarm, &spec, NULL);
  crossed_us = shift.time_us - spec.delay_us;
  if (fb_why_blame_edit (self, alarm->id, crossed_us - step_us, shift.time_us, depth))
    return FALSE;
  n_sources = spec.kind == FB_ALARM_DEVIATION ? 2 : 1;
  sources[0] = fb_why_find_holder (model, fb_model_resolve_mention (model, spec.tag));
  sources[1] = fb_why_find_holder (model, fb_model_resolve_mention (model, spec.reference));
  trace = fb_tape_trace (self->tape, sources, n_sources, crossed_us - 2 * step_us, crossed_us);
  for (guint i = 0; trace != NULL && spec.kind != FB_ALARM_BAD && i < n_sources; i++)
    {
      const FbTapeValue *at = fb_tape_trace_find (trace, i, crossed_us);

      if (at->time_us >= trace->from_us && at->time_us > crossed_us - step_us)
        follow (self, (FbShift){ sources[i], at->time_us, at[-1].value, at->value }, depth);
    }
  if (trace == NULL)
    add (self, FB_WHY_CUT, depth, shift);
  else if (self->why->links->len == n_links && sources[0].id != 0)
    {
      add (self, FB_WHY_PROCESS, depth,
           (FbShift){ sources[0], MAX (crossed_us, trace->from_us), NAN,
                      fb_tape_trace_find (trace, 0, crossed_us)->value });
      seed (self, sources[0], crossed_us);
    }
  return FALSE;
}

static gboolean
is_on_path (const FbWhySearch *self, FbShift shift, guint depth)
{
  for (guint i = 0; i < depth; i++)
    if (fb_ref_equal (self->path[i].variable, shift.variable) && self->path[i].after == shift.after)
      return TRUE;
  return FALSE;
}

static gboolean
is_seen (const FbWhySearch *self, FbShift shift)
{
  for (guint i = 0; i < self->seen->len; i++)
    if (fb_ref_equal (g_array_index (self->seen, FbShift, i).variable, shift.variable) &&
        g_array_index (self->seen, FbShift, i).time_us == shift.time_us)
      return TRUE;
  return FALSE;
}

static gboolean
follow_causes (FbWhySearch *self, FbShift shift, guint depth)
{
  const FbModel *model = fb_tape_get_model (self->tape, shift.time_us);
  const FbItem *item = fb_model_get (model, shift.variable.id);
  FbVariableInfo info;
  int output;
  const FbItem *writer = fb_why_find_writer (model, shift.variable, &output);

  if (item != NULL && item->kind == FB_ITEM_ALARM)
    return is_active (shift.after) && !is_active (shift.before) && follow_alarm (self, item, shift, depth);
  if (fb_why_blame_upset (self, shift, depth) || fb_why_blame_end_of_upset (self, shift, depth))
    return FALSE;
  if (writer != NULL)
    return follow_module (self, writer, output, shift, depth);

  /* An edit leaves the stored value. Any other was set by a process. */
  if (!fb_why_blame_write (self, shift, depth) &&
      (!fb_model_describe (model, shift.variable, &info) || info.value == shift.after))
    fb_why_blame_edit (self, shift.variable.id, -1, shift.time_us, depth);
  return FALSE;
}

/* Adds the link of @shift, and its causes. Returns whether they only lead back to a link above it. */
static gboolean
follow (FbWhySearch *self, FbShift shift, guint depth)
{
  gboolean is_circular = is_on_path (self, shift, depth);
  guint n_seen = self->seen->len;

  if (is_continuous (self, shift))
    {
      add (self, FB_WHY_PROCESS, depth, shift);
      fb_why_blame_upset (self, shift, depth + 1);
      seed (self, shift.variable, shift.time_us);
      return FALSE;
    }
  if (is_circular || is_seen (self, shift))
    {
      add (self, FB_WHY_REPEAT, depth, shift);
      return is_circular;
    }
  add (self, FB_WHY_CHANGE, depth, shift);
  if (depth == FB_WHY_MAX_DEPTH || self->seen->len == FB_WHY_MAX_SIGNALS)
    {
      add (self, FB_WHY_CUT, depth + 1, shift);
      return FALSE;
    }
  self->path[depth] = shift;
  g_array_append_val (self->seen, shift);
  is_circular = follow_causes (self, shift, depth + 1);

  /* These links may be left out, and then nothing can refer to them. */
  for (guint i = n_seen; is_circular && i < self->seen->len; i++)
    g_array_index (self->seen, FbShift, i).time_us = -1;
  return is_circular;
}

static void
explain (FbWhySearch *self, FbRef subject, gboolean is_alarm)
{
  gint64 now_us = self->why->now_us;
  FbShift shift = { subject, now_us, NAN, NAN };
  g_autoptr (FbTapeTrace) present = fb_tape_trace (self->tape, &subject, 1, now_us, now_us);
  gboolean has_changed = find_change (self, &shift, 0, is_alarm);
  FbWhyLink *link;

  if (has_changed)
    follow (self, shift, 0);
  else
    {
      add (self, FB_WHY_STEADY, 0, shift);
      if (shift.time_us > fb_tape_get_start_us (self->tape))
        add (self, FB_WHY_CUT, 1, shift);
      fb_why_blame_upset (self, (FbShift){ subject, now_us }, 1);
    }
  link = &g_array_index (self->why->links, FbWhyLink, 0);
  if (is_alarm)
    {
      link->kind = has_changed ? FB_WHY_ALARM : FB_WHY_STEADY;
      link->type = FB_BOOL;
      link->after = present != NULL && is_active (fb_tape_trace_find (present, 0, now_us)->value);
    }
}

FbWhy *
fb_why_explain (FbTape *tape, FbRef subject, GError **error)
{
  g_autoptr (FbWhy) why = fb_why_new (fb_tape_get_now_us (tape));
  g_autoptr (GArray) seen = g_array_new (FALSE, FALSE, sizeof (FbShift));
  g_autoptr (GArray) seeds = g_array_new (FALSE, FALSE, sizeof (FbShift));
  const FbModel *model = fb_tape_get_model (tape, why->now_us);
  FbRef holder = fb_why_find_holder (model, subject);
  const FbItem *item = fb_model_get (model, holder.id);
  g_autoptr (GError) cancellation = NULL;
  FbVariableInfo info;

  if (item == NULL || item->scope == FB_SCOPE_MEMBER || !fb_model_describe (model, holder, &info))
    {
      fb_refuse (error,
                 _ ("That has no value at this time of the run. Ask about a tag, an output or an alarm; "
                    "in a composite, open one of its instances first."));
      return NULL;
    }
  explain (&(FbWhySearch){ tape, why, seen, seeds }, holder, item->kind == FB_ITEM_ALARM);
  fb_why_list_candidates (why, tape, seeds);
  fb_tape_is_spent (tape, &cancellation);
  if (cancellation == NULL)
    return g_steal_pointer (&why);
  g_propagate_error (error, g_steal_pointer (&cancellation));
  return NULL;
}
