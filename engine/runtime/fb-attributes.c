#include "engine/runtime/fb-attributes.h"

#include "engine/model/fb-composite.h"
#include "engine/runtime/fb-runtime-private.h"

typedef struct
{
  const FbPlan *plan;
  const FbModel *model;
  FbDirectory *directory;
} Lister;

/* @port is NULL for a named variable. */
static void
find_cell (const Lister *self, FbRef named, const FbPort *port, gboolean is_wired, FbAttribute *attribute)
{
  FbRef holder = fb_model_follow (self->model, named);
  FbCell cell = fb_plan_find (self->plan, self->model, named);
  gboolean is_bounded = port != NULL && port->bounded;
  FbVariableInfo info;

  attribute->value = cell.value;
  if (cell.value == NULL || attribute->type == FB_FLUID)
    attribute->refusal = FB_WRONG_TYPE;
  else if (is_wired || !fb_model_describe (self->model, holder, &info) || info.writer.id != 0 ||
           (info.flags & FB_FLAG_EXTERNAL))
    attribute->refusal = FB_HAS_WRITER;
  else if (info.flags == 0 && fb_variable_configures (self->model, holder))
    attribute->refusal = FB_IS_FIXED;
  else
    attribute->settable = fb_directory_add_settable (
        self->directory, &(FbSettable){
                             .key = fb_settable_make_key (holder.id, g_quark_to_string (holder.port)),
                             .value = cell.value,
                             .is_tuned = &cell.block->tuned,
                             .type = attribute->type,
                             .least = is_bounded ? port->least : -G_MAXDOUBLE,
                             .most = is_bounded ? port->most : G_MAXDOUBLE,
                             .stored = info.value,
                             .is_station = info.flags != 0,
                         });
}

static void
add_variable (const Lister *self, const FbItem *variable)
{
  FbNamedObject *object = fb_directory_add (self->directory, variable->id, variable->name, 1);
  FbRef named = { variable->id };

  object->is_variable = TRUE;
  object->attributes[0] = (FbAttribute){ "value", variable->variable.type };
  find_cell (self, named, NULL, !fb_ref_equal (named, fb_model_follow (self->model, named)),
             object->attributes);
}

static void
add_module (const Lister *self, const FbItem *module)
{
  const FbShape *shape = module->module.shape;
  const FbOption *options = shape->algorithm->options;
  FbNamedObject *object;
  int n_options = 0;

  while (n_options < FB_MAX_OPTIONS && options[n_options].name != NULL)
    n_options++;
  object = fb_directory_add (self->directory, module->id, module->name, shape->n_ports + n_options);
  for (int p = 0; p < shape->n_ports; p++)
    {
      const FbPort *port = &shape->ports[p];

      object->attributes[p] = (FbAttribute){ port->name, port->type };
      find_cell (self, fb_module_get_variable (module, p), port,
                 port->role == FB_OUTPUT || module->bindings[p].to.id != 0, &object->attributes[p]);
    }
  for (int i = 0; i < n_options; i++)
    object->attributes[shape->n_ports + i] =
        (FbAttribute){ options[i].name, .text = g_strdup (fb_module_get_option (module, i)) };
}

FbDirectory *
fb_list_attributes (const FbPlan *plan, const FbModel *model)
{
  Lister self = { plan, model, fb_directory_new () };

  for (const FbItem *item = NULL; (item = fb_model_next (model, item));)
    if (item->scope != FB_SCOPE_MEMBER && item->kind == FB_ITEM_VARIABLE)
      add_variable (&self, item);
    else if (item->scope != FB_SCOPE_MEMBER && item->kind == FB_ITEM_MODULE)
      add_module (&self, item);
  return self.directory;
}
