#include "engine/commands/fb-print.h"

#include "engine/commands/fb-quote.h"

typedef struct
{
  const FbModel *model;
  const FbEdit *undone; /* if not NULL, names are those from before this edit */
  gint64 implied_step_us;
  gboolean with_ids;
  GString *text;
} Printer;

static char *
dup_tag (const Printer *self, FbRef variable)
{
  return fb_item_dup_tag (self->undone != NULL ? fb_edit_get_old (self->undone, variable.id)
                                               : fb_model_get (self->model, variable.id),
                          variable);
}

static void
append_value (GString *text, const char *key, FbType type, double value)
{
  if (type == FB_BOOL)
    fb_append_text (text, key, value != 0 ? "true" : "false");
  else
    fb_append_number (text, key, value);
}

static void
print_variable (const Printer *self, const FbItem *item)
{
  g_autofree char *flags = fb_flags_to_string (item->variable.flags);

  g_string_append_printf (self->text, "var %s", item->name);
  if (item->variable.type != FB_REAL)
    fb_append_text (self->text, "type", fb_type_name (item->variable.type));
  if (item->variable.value != 0)
    append_value (self->text, "value", item->variable.type, item->variable.value);
  if (item->variable.unit != NULL)
    fb_append_text (self->text, "unit", item->variable.unit);
  if (!isnan (item->variable.low))
    fb_append_number (self->text, "low", item->variable.low);
  if (!isnan (item->variable.high))
    fb_append_number (self->text, "high", item->variable.high);
  if (*flags != '\0')
    fb_append_text (self->text, "flags", flags);
}

static void
print_module (const Printer *self, const FbItem *item)
{
  const FbShape *shape = item->module.shape;

  g_string_append_printf (self->text, "module %s %s", item->name, shape->algorithm->name);
  if (shape->count > 2)
    fb_append_number (self->text, "count", shape->count);
  for (int p = 0; p < shape->n_ports; p++)
    if (item->bindings[p].to.id != 0)
      {
        g_autofree char *tag = dup_tag (self, item->bindings[p].to);

        fb_append_text (self->text, shape->ports[p].name, tag);
      }
    else if (item->bindings[p].value != shape->ports[p].preset)
      append_value (self->text, shape->ports[p].name, shape->ports[p].type, item->bindings[p].value);
  for (int i = 0; item->module.options != NULL && i < FB_MAX_OPTIONS; i++)
    if (item->module.options[i] != NULL)
      fb_append_text (self->text, shape->algorithm->options[i].name, item->module.options[i]);

  if (item->module.step_us != self->implied_step_us)
    fb_append_duration (self->text, "step", item->module.step_us);
  if (item->module.disabled)
    fb_append_text (self->text, "disabled", "true");
  if (item->module.stream != NULL && self->with_ids)
    fb_append_text (self->text, "stream", item->module.stream);
}

static void
print_trend (const Printer *self, const FbItem *item)
{
  g_string_append_printf (self->text, "trend %s", item->name);
  for (int i = 0; i < item->n_bindings; i++)
    {
      g_autofree char *tag = dup_tag (self, item->bindings[i].to);

      g_string_append_printf (self->text, " %s", tag);
    }
  fb_append_duration (self->text, "span", item->trend.span_us);
}

static void
print_item (const Printer *self, const FbItem *item)
{
  if (item->kind == FB_ITEM_VARIABLE)
    print_variable (self, item);
  else if (item->kind == FB_ITEM_MODULE)
    print_module (self, item);
  else if (item->kind == FB_ITEM_TREND)
    print_trend (self, item);
  else
    {
      g_string_append_printf (self->text, "note %s", item->name);
      fb_append_number (self->text, "width", item->note.width);
    }

  if (item->system != NULL)
    fb_append_text (self->text, "system", item->system);
  if (item->desc != NULL)
    fb_append_text (self->text, item->kind == FB_ITEM_NOTE ? "text" : "desc", item->desc);
  fb_append_position (self->text, item->x, item->y);
  if (self->with_ids)
    g_string_append_printf (self->text, " id=%u", item->id);
  g_string_append_c (self->text, '\n');
}

static void
print_settings (const FbSettings *settings, GString *text)
{
  g_string_append (text, "option");
  fb_append_duration (text, "step", settings->step_us);
  g_string_append_printf (text, " order=%s rounds=%d seed=%u\n", settings->listed ? "listed" : "flow",
                          settings->rounds, settings->seed);
}

char *
fb_print_model (const FbModel *model)
{
  const FbSettings *settings = fb_model_get_settings (model);
  Printer self = { model, NULL, settings->step_us, TRUE, g_string_new (NULL) };
  FbId last_id = fb_model_get_next_id (model) - 1;

  print_settings (settings, self.text);
  for (FbItemKind kind = FB_ITEM_VARIABLE; kind <= FB_ITEM_TREND; kind++)
    for (const FbItem *item = NULL; (item = fb_model_next (model, item));)
      if (item->kind == kind)
        print_item (&self, item);
  if (last_id > 0 && fb_model_get (model, last_id) == NULL)
    g_string_append_printf (self.text, "option last-id=%u\n", last_id);
  return g_string_free (self.text, FALSE);
}

void
fb_print_item (const FbModel *model, const FbItem *item, GString *text)
{
  print_item (&(Printer){ .model = model, .text = text }, item);
}

static char *
print_changes (const FbEdit *edit, gboolean inverse)
{
  const FbChanges *changes = fb_edit_get_changes (edit);
  const FbChange *items = (const FbChange *) (gpointer) changes->items->data;
  Printer self = { fb_edit_get_model (edit), inverse ? edit : NULL, 0, TRUE, g_string_new (NULL) };

  if (changes->settings_changed)
    print_settings (inverse ? fb_edit_get_old_settings (edit) : fb_model_get_settings (self.model),
                    self.text);
  for (guint i = 0; i < changes->items->len; i++)
    if ((inverse ? items[i].after : items[i].before) != NULL)
      g_string_append_printf (self.text, "drop %u\n", items[i].id);
  for (guint i = 0; i < changes->items->len; i++)
    {
      const FbItem *item = inverse ? items[i].before : items[i].after;

      if (item != NULL)
        print_item (&self, item);
    }
  return g_string_free (self.text, FALSE);
}

char *
fb_print_edit (const FbEdit *edit)
{
  return print_changes (edit, FALSE);
}

char *
fb_print_inverse (const FbEdit *edit)
{
  return print_changes (edit, TRUE);
}
