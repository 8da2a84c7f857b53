/* Making links, and their form as a GVariant. */
#include "engine/model/fb-alarm.h"
#include "engine/model/fb-composite.h"
#include "engine/runtime/fb-action-text.h"
#include "engine/sdk/fb-words.h"
#include "engine/training/fb-why-private.h"

#define MOST_SETTINGS 3

static void
clear_link (gpointer data)
{
  FbWhyLink *self = data;

  g_free (self->tag);
  g_free (self->desc);
  g_free (self->unit);
  g_free (self->text);
  g_free (self->label);
}

FbWhy *
fb_why_new (gint64 now_us)
{
  FbWhy *self = g_new0 (FbWhy, 1);

  self->now_us = now_us;
  self->links = g_array_new (FALSE, FALSE, sizeof (FbWhyLink));
  self->candidates = g_array_new (FALSE, FALSE, sizeof (FbWhyLink));
  g_array_set_clear_func (self->links, clear_link);
  g_array_set_clear_func (self->candidates, clear_link);
  return self;
}

void
fb_why_free (FbWhy *self)
{
  g_array_unref (self->links);
  g_array_unref (self->candidates);
  g_free (self);
}

void
fb_why_set_text (char **field, const char *text)
{
  g_free (*field);
  *field = g_strdup (text != NULL ? text : "");
}

/* ---- Variables ---- */

FbRef
fb_why_find_holder (const FbModel *model, FbRef variable)
{
  FbRef holder = fb_model_follow (model, variable);
  const FbItem *item = fb_model_get (model, holder.id);
  int port =
      item != NULL && item->kind == FB_ITEM_MODULE ? fb_shape_find_key (item->module.shape, holder.port) : -1;

  return port >= 0 && item->bindings[port].to.id != 0 ? fb_why_find_holder (model, item->bindings[port].to)
                                                      : holder;
}

const FbItem *
fb_why_find_writer (const FbModel *model, FbRef variable, int *port)
{
  FbVariableInfo info;
  const FbItem *writer =
      fb_model_describe (model, variable, &info) ? fb_model_get (model, info.writer.id) : NULL;

  if (writer == NULL || !fb_item_computes (writer))
    return NULL;
  if (port != NULL)
    *port = fb_shape_find_key (writer->module.shape, info.writer.port);
  return writer;
}

gint64
fb_why_get_step_us (const FbModel *model, FbRef variable)
{
  const FbItem *writer = fb_why_find_writer (model, variable, NULL);

  return writer != NULL ? writer->module.step_us : fb_model_get_settings (model)->step_us;
}

/* The tag that the value has outside the instances that it comes from, which is the one that people know. */
static FbRef
find_outer_tag (const FbModel *model, FbRef variable)
{
  const FbItem *item = fb_model_get (model, variable.id), *instance;
  int port;

  if (item == NULL || item->kind != FB_ITEM_VARIABLE || item->scope != FB_SCOPE_PART ||
      item->variable.role != FB_OUTPUT)
    return variable;
  instance = fb_model_get (model, item->parent);
  port = fb_shape_find (instance->module.shape, fb_name_get_local (item->name));
  return port >= 0 ? find_outer_tag (model, fb_module_get_variable (instance, port)) : variable;
}

/* Such as "LSLL-101A · Below · level = -250". */
static char *
describe_module (const FbItem *module, const FbWhyLink *link)
{
  const FbShape *shape = module->module.shape;
  GString *text = g_string_new (module->name);
  char number[FB_NUMBER_SIZE];

  g_string_append_printf (text, " · %s", shape->algorithm->name);
  if (link->kind == FB_WHY_PROCESS)
    return g_string_free (text, FALSE);
  if (module->desc != NULL && g_strcmp0 (module->desc, link->desc) != 0)
    g_string_append_printf (text, " · %s", module->desc);
  for (int p = 0, n = 0; p < shape->n_ports && n < MOST_SETTINGS; p++)
    if (shape->ports[p].role != FB_OUTPUT && module->bindings[p].to.id == 0 &&
        module->bindings[p].value != shape->ports[p].preset)
      g_string_append_printf (text, "%s%s = %s%s%s", n++ == 0 ? " · " : ", ", shape->ports[p].name,
                              fb_format_number (number, module->bindings[p].value),
                              shape->ports[p].unit != NULL ? " " : "",
                              shape->ports[p].unit != NULL ? shape->ports[p].unit : "");
  return g_string_free (text, FALSE);
}

static char *
describe_alarm (const FbItem *alarm)
{
  char number[FB_NUMBER_SIZE];
  FbAlarmSpec spec;
  GString *text;

  fb_alarm_read (alarm, &spec, NULL);
  text = g_string_new (fb_alarm_kind_get_label (spec.kind));
  if (spec.kind < FB_ALARM_DISCRETE)
    g_string_append_printf (text, " · limit = %s", fb_format_number (number, spec.limit));
  if (spec.delay_us > 0)
    g_string_append_printf (text, " · delay = %s", fb_format_duration (number, spec.delay_us));
  return g_string_free (text, FALSE);
}

static void
name_link (FbWhyLink *link, FbTape *tape, FbRef variable)
{
  const FbModel *model = fb_tape_get_model (tape, link->time_us);
  const FbItem *item = fb_model_get (model, variable.id),
               *writer = fb_why_find_writer (model, variable, NULL);
  FbRef outer = find_outer_tag (model, variable);
  FbVariableInfo info = { 0 }, inner = { 0 };

  fb_model_describe (model, variable, &inner);
  fb_model_describe (model, outer, &info);
  link->block = writer != NULL ? writer->id : item->id;
  link->type = info.type == FB_FLUID ? FB_REAL : info.type;
  link->tag = fb_model_dup_tag (fb_tape_get_names (tape, outer, link->time_us), outer);
  link->unit = g_strdup (info.unit != NULL ? info.unit : inner.unit);
  link->desc = g_strdup (item->kind == FB_ITEM_ALARM ? fb_alarm_get_message (model, item)
                         : info.desc != NULL         ? info.desc
                         : writer != NULL            ? writer->desc
                                                     : item->desc);
  link->text = item->kind == FB_ITEM_ALARM ? describe_alarm (item)
               : writer != NULL            ? describe_module (writer, link)
                                           : NULL;
}

FbWhyLink *
fb_why_add_link (GArray *links, FbWhyKind kind, guint depth, FbTape *tape, FbShift shift)
{
  FbWhyLink link = { kind, depth, FALSE, shift.time_us, shift.before, shift.after };
  char **fields[] = { &link.tag, &link.desc, &link.unit, &link.text, &link.label };

  if (tape != NULL && fb_model_get (fb_tape_get_model (tape, shift.time_us), shift.variable.id) != NULL)
    name_link (&link, tape, shift.variable);
  for (guint i = 0; i < G_N_ELEMENTS (fields); i++)
    if (*fields[i] == NULL)
      *fields[i] = g_strdup ("");
  g_array_append_val (links, link);
  return &g_array_index (links, FbWhyLink, links->len - 1);
}

/* ---- What was done ---- */

gint64
fb_why_get_onset_us (const FbDeed *deed)
{
  return deed->time_us + (deed->action->kind == FB_ACTION_FAIL ? deed->action->delay_us : 0);
}

static char *
print_action (const FbAction *action, const FbModel *model)
{
  g_autofree char *tag = fb_model_dup_tag (model, action->variable);
  char number[FB_NUMBER_SIZE];

  if (action->kind == FB_ACTION_WRITE)
    return g_strjoin (" ", "write", tag, fb_format_number (number, action->value), NULL);
  return action->kind == FB_ACTION_PRESS ? g_strjoin (" ", "press", tag, NULL)
                                         : fb_action_print (action, model);
}

FbWhyLink *
fb_why_add_deed (GArray *links, guint depth, FbTape *tape, const FbDeed *deed)
{
  const FbAction *action = deed->action;
  const FbModel *model = fb_tape_get_model (tape, deed->time_us);
  FbShift shift = { fb_why_find_holder (model, action->variable), fb_why_get_onset_us (deed), NAN,
                    action->value };
  FbWhyLink *link = fb_why_add_link (links, action->kind <= FB_ACTION_PRESS ? FB_WHY_ACTION : FB_WHY_UPSET,
                                     depth, tape, shift);

  g_free (link->text);
  link->text = print_action (action, fb_tape_get_names (tape, action->variable, deed->time_us));
  fb_why_set_text (&link->label, action->label);
  return link;
}

FbWhyLink *
fb_why_add_edit (GArray *links, guint depth, FbTape *tape, const FbTapeEdit *edit)
{
  const FbItem *item = fb_model_get (fb_tape_get_model (tape, edit->time_us), edit->item);
  FbWhyLink *link = fb_why_add_link (links, FB_WHY_EDIT, depth, NULL, (FbShift){ .time_us = edit->time_us });

  link->block = edit->item;
  fb_why_set_text (&link->tag, item != NULL ? item->name : NULL);
  fb_why_set_text (&link->desc, item != NULL ? item->desc : NULL);
  fb_why_set_text (&link->text, edit->text);
  return link;
}

/* ---- As a GVariant ---- */

static GVariant *
encode_links (const GArray *links)
{
  GVariantBuilder builder = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a" FB_WHY_LINK_TYPE));

  for (guint i = 0; i < links->len; i++)
    {
      const FbWhyLink *link = &g_array_index (links, FbWhyLink, i);

      g_variant_builder_add (&builder, FB_WHY_LINK_TYPE, (guint) link->kind, link->depth, link->is_condition,
                             link->time_us, link->before, link->after, (guint) link->type, link->block,
                             link->tag, link->desc, link->unit, link->text, link->label);
    }
  return g_variant_builder_end (&builder);
}

GVariant *
fb_why_encode (const FbWhy *self)
{
  return g_variant_new ("(x@*@*u)", self->now_us, encode_links (self->links), encode_links (self->candidates),
                        self->n_more_candidates);
}

static void
decode_links (GVariantIter *iter, GArray *links)
{
  FbWhyLink link;
  guint kind, type;

  while (g_variant_iter_next (iter, FB_WHY_LINK_TYPE, &kind, &link.depth, &link.is_condition, &link.time_us,
                              &link.before, &link.after, &type, &link.block, &link.tag, &link.desc,
                              &link.unit, &link.text, &link.label))
    {
      link.kind = (FbWhyKind) MIN (kind, FB_WHY_CUT);
      link.type = (FbType) MIN (type, FB_BOOL);
      g_array_append_val (links, link);
    }
}

FbWhy *
fb_why_decode (GVariant *variant)
{
  g_autoptr (GVariantIter) links = NULL, candidates = NULL;
  FbWhy *self = fb_why_new (0);

  g_variant_get (variant, FB_WHY_TYPE, &self->now_us, &links, &candidates, &self->n_more_candidates);
  decode_links (links, self->links);
  decode_links (candidates, self->candidates);
  return self;
}
