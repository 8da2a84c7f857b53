/* The forms of instruments, panels and symbols. */
#include "ui/inspector/fb-property-fields.h"

#include "canvas/fb-access.h"
#include "canvas/panel/fb-panel-symbols.h"
#include "engine/commands/fb-quote.h"
#include "engine/sdk/fb-words.h"
#include "ui/builder/fb-session-panels.h"

#include <glib/gi18n-lib.h>

/* How the key of an SVG element's first property ends. */
#define FIRST_OF_ELEMENT "_visible"

typedef struct
{
  FbForm *form;
  const FbModel *model;
  const FbItem *item;
  const FbInstrumentType *type; /* or NULL */
} Subject;

static Subject
begin (FbForm *form, const FbModel *model, const FbItem *item)
{
  gtk_widget_add_css_class (GTK_WIDGET (form), "described");
  return (Subject){ form, model, item, fb_item_get_instrument_type (fb_form_get_session (form), item) };
}

void
fb_declare_problems (FbForm *form, const FbItem *item)
{
  for (const char *const *text = fb_session_get_item_problems (fb_form_get_session (form), item); *text;
       text++)
    fb_form_text (form, "problem", *text);
}

/* A common property that the type has replaced with one of its own is left out. */
static void
declare_range (const Subject *self, int first, int end)
{
  for (int i = first, found; i < end; i++)
    if (fb_instrument_type_find_property (self->type, fb_instrument_type_get_property (self->type, i)->key,
                                          &found) &&
        found == i)
      fb_declare_property (self->form, self->model, self->item,
                           fb_instrument_type_get_property (self->type, i));
}

/* Its row names the tags that are bound in it. Several instruments have no folds. */
static gboolean
declare_fold (const Subject *self, const char *key, const char *title, int first, int end)
{
  g_autoptr (GString) bound = g_string_new (NULL);

  for (int i = first; i < end; i++)
    {
      const char *tag = fb_get_mention (
          fb_item_get_property (self->item, fb_instrument_type_get_property (self->type, i)->key));

      if (tag)
        g_string_append (g_string_append (bound, bound->len > 0 ? _ (", ") : ""), tag);
    }
  return fb_form_is_shared (self->form) || fb_form_disclosure (self->form, key, title, bound->str, FALSE);
}

/* Its properties are a copy of some common ones for each element, with keys that start with the element's ID.
 */
static void
declare_elements (const Subject *self)
{
  const FbInstrumentProperty *properties = self->type->properties;

  if (self->item->kind == FB_ITEM_INSTRUMENT)
    declare_range (self, FB_COMMON_COLOUR, FB_COMMON_ALARM);
  fb_form_heading (self->form, _ ("Elements"));
  if (self->type->n_properties == 0)
    fb_form_text (self->form, "hint", _ ("Give IDs to the drawing’s elements, and they can follow tags."));
  for (int first = 0, end = 1, common; first < self->type->n_properties; first = end++)
    {
      g_autofree char *id =
          g_strndup (properties[first].key, strlen (properties[first].key) - strlen (FIRST_OF_ELEMENT));

      while (end < self->type->n_properties && !g_str_has_suffix (properties[end].key, FIRST_OF_ELEMENT))
        end++;
      if (!declare_fold (self, properties[first].key, id, first, end))
        continue;
      for (int i = first; i < end; i++)
        {
          FbInstrumentProperty property = properties[i];

          if (!fb_form_is_shared (self->form) &&
              fb_instrument_type_find_property (self->type, property.key + strlen (id) + 1, &common))
            property.label = fb_instrument_type_get_property (self->type, common)->label;
          fb_declare_property (self->form, self->model, self->item, &property);
        }
    }
}

static void
declare_keys (const Subject *self, gboolean has_size)
{
  int n_keys;
  const FbInstrumentProperty *keys = fb_panel_list_keys (self->item->kind, &n_keys);

  if (has_size)
    fb_declare_size (self->form, fb_item_get_size (fb_form_get_session (self->form), self->item));
  for (int i = 0; i < n_keys; i++)
    if (!g_str_equal (keys[i].key, "size"))
      fb_declare_property (self->form, self->model, self->item, &keys[i]);
}

/* Keys that mean nothing have fields too, so that they can be emptied. */
static void
declare_strays (const Subject *self)
{
  int index;

  fb_form_heading (self->form, _ ("Without Effect"));
  for (int i = 0; i < self->item->n_properties && !fb_form_is_shared (self->form); i++)
    {
      const FbItemProperty *given = &self->item->properties[i];

      if (!fb_panel_is_own_key (self->item->kind, given->key) &&
          !(self->type && fb_instrument_type_find_property (self->type, given->key, &index)))
        fb_form_field (self->form, &(FbFieldSpec){ .section = "stray",
                                                   .key = given->key,
                                                   .label = given->key,
                                                   .value = strlen (given->value) < 1000 ? given->value : "…",
                                                   .command = fb_command_edit });
    }
}

/* ---- Instruments ---- */

/* What the new type has no use for goes, and it gets its own size. */
static gboolean
command_type (GString *command, const FbEntry *entry, GError **error)
{
  const FbInstrumentType *type =
      fb_panel_types_find (fb_session_get_panel_types (entry->session), entry->text, error);
  int index;

  if (!type || type == fb_item_get_instrument_type (entry->session, entry->item))
    return type != NULL;
  fb_command_edit (command, entry, error);
  for (int i = 0; i < entry->item->n_properties; i++)
    {
      const FbItemProperty *given = &entry->item->properties[i];

      if (fb_panel_is_own_key (FB_ITEM_INSTRUMENT, given->key)
              ? g_str_equal (given->key, "size")
              : !fb_instrument_type_find_property (type, given->key, &index) ||
                    !fb_instrument_property_check (fb_instrument_type_get_property (type, index),
                                                   given->value, NULL))
        fb_append_text (command, given->key, "");
    }
  return TRUE;
}

static void
declare_type (const Subject *self)
{
  g_autoptr (GPtrArray) choices = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  g_autoptr (GPtrArray) labels = g_ptr_array_new_null_terminated (1, NULL, TRUE);
  const char *word = fb_item_get_property (self->item, FB_TYPE_KEY);

  if (!self->type)
    {
      g_ptr_array_add (choices, g_strdup (word));
      g_ptr_array_add (labels, (gpointer) word);
    }
  for (const FbInstrumentType *const *type = fb_instrument_types_list (); *type; type++)
    {
      g_ptr_array_add (choices, g_strdup ((*type)->name));
      g_ptr_array_add (labels, (gpointer) _ ((*type)->title));
    }
  for (const char *const *name = fb_list_names (self->form, self->model, FB_ITEM_SYMBOL); *name; name++)
    {
      g_ptr_array_add (choices, g_strconcat ("@", *name, NULL));
      g_ptr_array_add (labels, (gpointer) *name);
    }
  fb_form_field (self->form, &(FbFieldSpec){ .kind = FB_EDITOR_CHOICE,
                                             .key = FB_TYPE_KEY,
                                             .label = _ ("Type"),
                                             .choices = (const char *const *) choices->pdata,
                                             .labels = (const char *const *) labels->pdata,
                                             .value = word,
                                             .command = command_type });
}

/* The way to its alarm; or, with none, to those of its first tag. */
static void
declare_alarm_links (const Subject *self)
{
  const FbItem *alarm = fb_model_find_mentioned (self->model, fb_item_get_property (self->item, "alarm"));
  const char *mention = NULL;
  g_autofree char *text = alarm ? g_strdup_printf (_ ("Settings of %s"), alarm->name) : NULL;

  for (int i = 0; !mention && i < self->type->n_properties; i++)
    if (self->type->properties[i].fill == FB_FILL_TAG)
      mention = fb_item_get_property (self->item, self->type->properties[i].key);
  if (alarm)
    fb_form_link (self->form, text, alarm->id);
  else if (fb_model_get (self->model, self->item->parent)->kind == FB_ITEM_PANEL)
    fb_declare_alarms_of (self->form, self->model, fb_model_resolve_mention (self->model, mention),
                          fb_get_mention (mention));
}

static gboolean
has_points (const FbInstrumentType *type)
{
  for (int i = 0; type && i < type->n_properties; i++)
    if (type->properties[i].kind == FB_TAKES_POINTS)
      return TRUE;
  return FALSE;
}

/* Those that follow a module's ports by themselves are seldom touched, so they are folded away. */
static void
declare_own (const Subject *self)
{
  int n_ports = 0;

  for (int i = 0; i < self->type->n_properties; i++)
    if (self->type->properties[i].port && self->type->properties[i].fill == FB_FILL_NOTHING)
      n_ports++;
    else
      declare_range (self, i, i + 1);
  declare_range (self, FB_COMMON_COLOUR, FB_COMMON_ALARM);
  if (n_ports == 0 || !fb_form_disclosure (self->form, "ports", _ ("Bindings to the Module"), NULL, FALSE))
    return;
  for (int i = 0; i < self->type->n_properties; i++)
    if (self->type->properties[i].port && self->type->properties[i].fill == FB_FILL_NOTHING)
      declare_range (self, i, i + 1);
}

static void
declare_properties (const Subject *self, const FbItem *symbol)
{
  declare_range (self, FB_COMMON_LABEL, FB_COMMON_COLOUR);
  if (symbol && fb_item_get_property (symbol, "svg"))
    declare_elements (self);
  else
    declare_own (self);

  fb_form_heading (self->form, _ ("For the Operator"));
  declare_range (self, FB_COMMON_ALARM, FB_COMMON_FACEPLATE);
  declare_alarm_links (self);
  declare_range (self, FB_COMMON_FACEPLATE, self->type->operate ? FB_COMMON_VISIBLE : FB_COMMON_CONFIRM);
}

void
fb_declare_instrument (FbForm *form, const FbModel *model, const FbItem *instrument)
{
  Subject self = begin (form, model, instrument);
  const FbItem *symbol = fb_model_find_mentioned (model, fb_item_get_property (instrument, FB_TYPE_KEY));

  fb_declare_problems (form, instrument);
  declare_type (&self);
  if (symbol)
    fb_form_link (form, _ ("Edit the Symbol"), symbol->id);
  if (self.type)
    declare_properties (&self, symbol);

  fb_form_heading (form, _ ("On the Panel"));
  fb_declare_name (form, instrument, _ ("Name"));
  declare_keys (&self, !has_points (self.type));
  if (!self.type)
    return;

  fb_form_heading (form, fb_form_is_shared (form) ? _ ("Follow a Variable") : NULL);
  if (declare_fold (&self, "follows", _ ("Follow a Variable"), FB_COMMON_VISIBLE, 0))
    declare_range (&self, FB_COMMON_VISIBLE, 0);
  declare_strays (&self);
  fb_form_heading (form, _ ("How It Works"));
  fb_form_text (form, "prose", self.type->help ? _ (self.type->help) : NULL);
}

/* ---- Panels and symbols ---- */

void
fb_declare_panel (FbForm *form, const FbModel *model, const FbItem *panel)
{
  Subject self = begin (form, model, panel);

  fb_declare_problems (form, panel);
  fb_declare_name (form, panel, _ ("Name"));
  fb_declare_text (form, "desc", _ ("Title"), panel->desc);
  fb_declare_subsystem (form, model, panel);
  declare_keys (&self, TRUE);
  if (fb_station_has_role (fb_form_get_session (form), FB_ENGINEER))
    fb_form_text (
        form, "hint",
        _ ("Drag instruments from the palette, or drop a tag from the Variables pane on the panel."));
  declare_strays (&self);
}

/* A tag or a module that the symbol's instruments are bound to needs no @. */
static gboolean
append_parameter (GString *command, const FbEntry *entry, const char *key, const char *text, GError **error)
{
  const GPtrArray *members =
      fb_panel_types_list_members (fb_session_get_panel_types (entry->session), entry->item->id);
  g_autofree char *mention = g_strconcat ("@", text + (*text == '@'), NULL);
  const char *value = *text ? NULL : "";

  for (guint m = 0; m < members->len && value != mention && *text; m++)
    {
      const FbItem *member = members->pdata[m];

      for (int p = 0; p < member->n_properties; p++)
        if (fb_parameter_match (mention, member->properties[p].value))
          value = mention;
        else if (!value && fb_parameter_match (text, member->properties[p].value))
          value = text;
    }
  if (!value)
    return fb_refuse (error, _ ("No instrument of the symbol has “%s”. Name a tag or a label that one has."),
                      text);
  return fb_command_edit (command, &(FbEntry){ entry->model, entry->item, key, value }, error);
}

static gboolean
command_parameter (GString *command, const FbEntry *entry, GError **error)
{
  return append_parameter (command, entry, entry->key, entry->text, error);
}

static gboolean
command_new_parameter (GString *command, const FbEntry *entry, GError **error)
{
  static const char *const taken[] = { "desc", "id", "panel", "pos", "system", NULL };
  g_auto (GStrv) sides = g_strsplit (entry->text, "=", 2);
  g_autofree char *key = sides[0] && sides[1] ? fb_fold (g_strstrip (sides[0])) : NULL;

  if (!key || !fb_is_name (key) || !*g_strstrip (sides[1]))
    return fb_refuse (error, _ ("Write a name and the tag that it stands for, such as level=LT-101."));
  if (fb_panel_is_own_key (FB_ITEM_SYMBOL, key) || fb_panel_is_own_key (FB_ITEM_INSTRUMENT, key) ||
      g_strv_contains (taken, key))
    return fb_refuse (error, _ ("“%s” has a meaning of its own. Choose another name."), key);
  return append_parameter (command, entry, key, sides[1], error);
}

static void
declare_parameters (FbForm *form, const FbItem *symbol)
{
  fb_form_heading (form, _ ("Parameters"));
  fb_form_text (form, "prose", _ ("Each use puts its own tag in the place of these."));
  for (const FbItemProperty *given = symbol->properties; given < symbol->properties + symbol->n_properties;
       given++)
    if (!fb_panel_is_own_key (FB_ITEM_SYMBOL, given->key))
      fb_form_field (form, &(FbFieldSpec){ .section = "parameter",
                                           .key = given->key,
                                           .label = given->key,
                                           .value = given->value + (*given->value == '@'),
                                           .takes_tags = TRUE,
                                           .command = command_parameter });
  fb_form_field (form, &(FbFieldSpec){ .key = "new-parameter",
                                       .label = _ ("Add"),
                                       .placeholder = _ ("Such as level=LT-101"),
                                       .help = _ ("To remove one, empty its field"),
                                       .command = command_new_parameter });
}

void
fb_declare_symbol (FbForm *form, const FbModel *model, const FbItem *symbol)
{
  Subject self = begin (form, model, symbol);
  gboolean is_svg = fb_item_get_property (symbol, "svg") != NULL;

  fb_declare_problems (form, symbol);
  fb_declare_name (form, symbol, _ ("Name"));
  fb_declare_description (form, symbol);
  declare_keys (&self, TRUE);
  if (!is_svg)
    declare_parameters (form, symbol);
  else if (self.type)
    {
      declare_elements (&self);
      fb_form_text (form, "prose", _ ("What is set here holds for each use that has no value of its own."));
      declare_strays (&self);
    }

  fb_form_heading (form, _ ("Files"));
  if (is_svg)
    {
      fb_form_button (form, _ ("Replace the SVG…"), "win.replace-svg", symbol->id);
      fb_form_button (form, _ ("Export the SVG…"), "win.export-svg", symbol->id);
    }
  fb_form_button (form, _ ("Export as a Library…"), "win.export-composite", symbol->id);
}
