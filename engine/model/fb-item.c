#include "engine/model/fb-item.h"

#include "engine/model/fb-error.h"
#include "engine/sdk/fb-words.h"

#include <glib/gi18n-lib.h>

/* In the order of their bits. */
static const char *const flag_names[] = { "panel", "operator", "local", "external" };

guint
fb_ref_hash (gconstpointer ref)
{
  const FbRef *self = ref;

  return self->id * 2654435761U + self->port;
}

gboolean
fb_ref_key_equal (gconstpointer a, gconstpointer b)
{
  return fb_ref_equal (*(const FbRef *) a, *(const FbRef *) b);
}

const char *
fb_item_kind_name (FbItemKind kind)
{
  static const char *const names[FB_N_ITEM_KINDS] = { "var",        "module",      "note",      "trend",
                                                      "watch",      "sheet",       "composite", "panel",
                                                      "instrument", "symbol",      "alarm",     "link",
                                                      "map",        "malfunction", "effect",    "lesson",
                                                      "event",      "ending",      "objective", "answer" };

  return names[kind];
}

const char *
fb_kind_get_parent_key (FbItemKind kind)
{
  return fb_item_kind_name (kind == FB_ITEM_INSTRUMENT ? FB_ITEM_PANEL
                            : kind == FB_ITEM_MAP      ? FB_ITEM_LINK
                            : kind == FB_ITEM_EFFECT   ? FB_ITEM_MALFUNCTION
                            : kind > FB_ITEM_LESSON    ? FB_ITEM_LESSON
                                                       : FB_ITEM_SHEET);
}

const char *
fb_role_name (FbRole role)
{
  static const char *const names[] = {
    [FB_INPUT] = "input", [FB_COEFFICIENT] = "parameter", [FB_OUTPUT] = "output"
  };

  return names[role];
}

const char *
fb_name_get_local (const char *name)
{
  const char *slash = strrchr (name, '/');

  return slash != NULL ? slash + 1 : name;
}

FbItem *
fb_item_new (FbItemKind kind, FbId id, const char *name)
{
  FbItem *self = g_new0 (FbItem, 1);

  self->kind = kind;
  self->id = id;
  self->name = g_strdup (name);
  self->x = self->y = NAN;
  if (kind == FB_ITEM_VARIABLE)
    self->variable.low = self->variable.high = NAN;
  else if (kind == FB_ITEM_NOTE)
    self->note.width = FB_NOTE_WIDTH;
  else if (kind == FB_ITEM_TREND)
    self->trend.span_us = FB_TREND_SPAN_US;
  return self;
}

FbItem *
fb_item_copy (const FbItem *self)
{
  FbItem *copy = g_memdup2 (self, sizeof *self);

  copy->name = g_strdup (self->name);
  copy->desc = g_strdup (self->desc);
  copy->system = g_strdup (self->system);
  copy->route = g_strdup (self->route);
  copy->bindings = g_memdup2 (self->bindings, sizeof (FbBinding) * (gsize) self->n_bindings);
  copy->properties = g_memdup2 (self->properties, sizeof (FbItemProperty) * (gsize) self->n_properties);
  for (int i = 0; i < self->n_properties; i++)
    copy->properties[i].value = g_strdup (self->properties[i].value);
  copy->n_users = 0;
  copy->users = NULL;
  if (self->kind == FB_ITEM_VARIABLE)
    copy->variable.unit = g_strdup (self->variable.unit);
  if (self->kind == FB_ITEM_MODULE)
    {
      copy->module.stream = g_strdup (self->module.stream);
      copy->module.options = NULL;
      for (int i = 0; self->module.options != NULL && i < FB_MAX_OPTIONS; i++)
        fb_module_set_option (copy, i, self->module.options[i]);
    }
  return copy;
}

void
fb_item_free (FbItem *self)
{
  if (self == NULL)
    return;
  if (self->kind == FB_ITEM_VARIABLE)
    g_free (self->variable.unit);
  if (self->kind == FB_ITEM_MODULE)
    {
      fb_module_clear_options (self);
      g_free (self->module.stream);
    }
  g_free (self->name);
  g_free (self->desc);
  g_free (self->system);
  for (int i = 0; i < self->n_properties; i++)
    g_free (self->properties[i].value);
  g_free (self->properties);
  g_free (self->route);
  g_free (self->bindings);
  g_free (self->users);
  g_free (self);
}

static gboolean
same_or_both_absent (double a, double b)
{
  return a == b || (isnan (a) && isnan (b));
}

static gboolean
has_same_properties (const FbItem *a, const FbItem *b)
{
  for (int i = 0; a->n_properties == b->n_properties && i < a->n_properties; i++)
    if (a->properties[i].key != b->properties[i].key ||
        !g_str_equal (a->properties[i].value, b->properties[i].value))
      return FALSE;
  return a->n_properties == b->n_properties;
}

gboolean
fb_item_runs_alike (const FbItem *a, const FbItem *b)
{
  if (a->kind != b->kind || a->scope != b->scope || a->n_bindings != b->n_bindings)
    return FALSE;
  for (int i = 0; i < a->n_bindings; i++)
    if (!fb_ref_equal (a->bindings[i].to, b->bindings[i].to))
      return FALSE;
  if (a->kind == FB_ITEM_VARIABLE)
    return a->variable.type == b->variable.type && a->variable.flags == b->variable.flags &&
           a->variable.role == b->variable.role;
  if (a->kind != FB_ITEM_MODULE)
    return a->kind != FB_ITEM_ALARM || has_same_properties (a, b);

  if (a->module.shape != b->module.shape || a->module.step_us != b->module.step_us ||
      a->module.disabled != b->module.disabled || a->module.rank != b->module.rank ||
      strcmp (fb_module_get_stream (a), fb_module_get_stream (b)) != 0)
    return FALSE;
  for (int i = 0; i < FB_MAX_OPTIONS; i++)
    if (strcmp (fb_module_get_option (a, i), fb_module_get_option (b, i)) != 0)
      return FALSE;
  return TRUE;
}

gboolean
fb_item_equal (const FbItem *a, const FbItem *b)
{
  if (!fb_item_runs_alike (a, b) || !has_same_properties (a, b) || a->id != b->id ||
      g_strcmp0 (a->name, b->name) != 0 || g_strcmp0 (a->desc, b->desc) != 0 ||
      g_strcmp0 (a->system, b->system) != 0 || a->parent != b->parent || a->flipped != b->flipped ||
      g_strcmp0 (a->route, b->route) != 0 || !same_or_both_absent (a->x, b->x) ||
      !same_or_both_absent (a->y, b->y))
    return FALSE;
  for (int i = 0; i < a->n_bindings; i++)
    if (a->bindings[i].value != b->bindings[i].value || a->bindings[i].is_own != b->bindings[i].is_own)
      return FALSE;

  switch (a->kind)
    {
    case FB_ITEM_VARIABLE:
      return a->variable.value == b->variable.value && g_strcmp0 (a->variable.unit, b->variable.unit) == 0 &&
             same_or_both_absent (a->variable.low, b->variable.low) &&
             same_or_both_absent (a->variable.high, b->variable.high);
    case FB_ITEM_NOTE:
      return a->note.width == b->note.width && a->note.height == b->note.height;
    case FB_ITEM_TREND:
      return a->trend.span_us == b->trend.span_us;
    default:
      return TRUE;
    }
}

FbRef
fb_module_get_variable (const FbItem *module, int port)
{
  FbRef to = module->bindings[port].to;

  return to.id != 0 ? to : fb_module_get_port (module, port);
}

FbRef
fb_module_get_port (const FbItem *module, int port)
{
  return (FbRef){ module->id, module->module.shape->keys[port] };
}

static const char *
get_preset (const FbItem *module, int option)
{
  const char *preset = module->module.shape->algorithm->options[option].preset;

  return preset != NULL ? preset : "";
}

const char *
fb_module_get_option (const FbItem *module, int option)
{
  char **options = module->module.options;

  return options != NULL && options[option] != NULL ? options[option] : get_preset (module, option);
}

void
fb_module_set_option (FbItem *module, int option, const char *text)
{
  if (module->module.options == NULL)
    module->module.options = g_new0 (char *, FB_MAX_OPTIONS);
  g_free (module->module.options[option]);
  module->module.options[option] = g_strdup (text);
}

void
fb_module_clear_options (FbItem *module)
{
  for (int i = 0; module->module.options != NULL && i < FB_MAX_OPTIONS; i++)
    g_free (module->module.options[i]);
  g_clear_pointer (&module->module.options, g_free);
}

const char *
fb_module_get_stream (const FbItem *module)
{
  return module->module.stream != NULL ? module->module.stream : module->name;
}

char *
fb_flags_to_string (FbFlags flags)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < G_N_ELEMENTS (flag_names); i++)
    if (flags & (1U << i))
      g_string_append_printf (text, "%s%s", text->len > 0 ? "," : "", flag_names[i]);
  return g_string_free (text, FALSE);
}

gboolean
fb_flags_parse (const char *text, FbFlags *flags, GError **error)
{
  g_auto (GStrv) words = g_strsplit_set (text, ", ", -1);

  *flags = 0;
  for (char **word = words; *word != NULL; word++)
    {
      FbNearest nearest = { *word };
      FbFlags found = 0;

      for (guint i = 0; i < G_N_ELEMENTS (flag_names); i++)
        {
          found |= g_ascii_strcasecmp (*word, flag_names[i]) == 0 ? 1U << i : 0;
          fb_nearest_offer (&nearest, flag_names[i]);
        }
      if (found == 0 && **word != '\0')
        return fb_refuse_suggesting (
            error, nearest.best, _ ("“%s” is not a flag. The flags are panel, operator, local and external."),
            *word);
      *flags |= found;
    }
  return TRUE;
}
