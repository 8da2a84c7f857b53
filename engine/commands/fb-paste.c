#include "engine/commands/fb-apply-private.h"
#include "engine/commands/fb-clip.h"
#include "engine/commands/fb-quote.h"
#include "engine/commands/fb-read.h"
#include "engine/model/fb-offer.h"
#include "engine/model/fb-pipes.h"
#include "engine/model/fb-properties.h"
#include "engine/sdk/fb-words.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  const FbModel *model;
  const FbPasting *pasting;
  const FbItem *into;    /* or NULL */
  GRegex *find;          /* or NULL */
  GHashTable *new_names; /* by the name in the clip */
  GHashTable *taken;
  GHashTable *joined; /* the names in the clip that stand for variables of the model */
  double dx, dy;
  GHashTable *symbols; /* that the clip declares */
  GHashTable *groups;  /* the new names, by those in the clip */
  GHashTable *taken_groups;
  GString *text;
} Paste;

static gboolean
is_in_composite (const Paste *self)
{
  return self->into != NULL && self->into->kind == FB_ITEM_COMPOSITE;
}

static gboolean
is_on_panel (const Paste *self)
{
  return self->into != NULL && (self->into->kind == FB_ITEM_PANEL || self->into->kind == FB_ITEM_SYMBOL);
}

/* The symbol that @command declares, or puts an instrument in; or NULL. */
static const char *
get_symbol (const Paste *self, const FbCommand *command)
{
  const char *name = command->verb == FB_VERB_SYMBOL       ? command->args[0]
                     : command->verb == FB_VERB_INSTRUMENT ? fb_command_get (command, "panel")
                                                           : NULL;

  return name != NULL && g_hash_table_contains (self->symbols, name) ? name : NULL;
}

static gboolean
is_definition (const Paste *self, const FbCommand *command)
{
  return command->verb == FB_VERB_COMPOSITE || strchr (command->args[0], '/') != NULL ||
         get_symbol (self, command) != NULL;
}

static gboolean
is_outgoing (const FbCommand *command)
{
  return command->verb == FB_VERB_CONNECT || command->verb == FB_VERB_PIPE;
}

static char *
replace (const Paste *self, const char *text)
{
  return self->find != NULL
             ? g_regex_replace_literal (self->find, text, -1, 0, self->pasting->replace, 0, NULL)
             : g_strdup (text);
}

/* What a name in the clip is where it is pasted, before any number is added. */
static char *
translate (const Paste *self, const char *name)
{
  g_autofree char *replaced = replace (self, name);

  return is_in_composite (self) ? g_strconcat (self->into->name, "/", replaced, NULL)
                                : g_steal_pointer (&replaced);
}

/* @wanted, which the clip has itself, or the next name that neither it nor the model has. */
static char *
make_name (const Paste *self, const char *wanted)
{
  char *name = fb_model_make_name (self->model, wanted);

  while (g_hash_table_contains (self->taken, name) && !fb_same_name (name, wanted))
    {
      g_autofree char *next = fb_name_count_up (name);

      g_free (name);
      name = fb_model_make_name (self->model, next);
    }
  g_hash_table_add (self->taken, g_strdup (name));
  return name;
}

static void
choose_name (Paste *self, const FbCommand *command, gboolean follows_module)
{
  g_autofree char *wanted = translate (self, command->args[0]);
  const FbItem *holder = fb_model_find (self->model, wanted);
  gboolean is_tag = command->verb == FB_VERB_VAR && fb_command_get (command, "pos") == NULL;
  char *name;

  if (is_tag && holder != NULL && holder->kind == FB_ITEM_VARIABLE &&
      (!follows_module || (holder->variable.writer.id == 0 && holder->variable.flags == 0 &&
                           holder->variable.role != FB_INPUT && holder->variable.role != FB_COEFFICIENT)))
    {
      g_hash_table_add (self->joined, (gpointer) command->args[0]);
      name = g_strdup (holder->name);
      g_hash_table_add (self->taken, g_strdup (name));
    }
  else
    name = make_name (self, wanted);
  g_hash_table_insert (self->new_names, (gpointer) command->args[0], name);
}

static gboolean
is_port (const Paste *self, const FbCommand *command, const char *key)
{
  const FbAlgorithm *algorithm =
      command->verb == FB_VERB_MODULE ? fb_model_find_algorithm (self->model, command->args[1]) : NULL;

  return command->verb == FB_VERB_MODULE && *key != '.' && !fb_is_module_key (key) &&
         (algorithm == NULL || fb_algorithm_find_option (algorithm, key) < 0);
}

static void
paste_wire (Paste *self, const FbPair *pair)
{
  size_t length = strcspn (pair->value, ".");
  g_autofree char *source = g_strndup (pair->value, length);
  g_autofree char *outside = translate (self, source);
  const char *renamed = g_hash_table_lookup (self->new_names, source);
  g_autofree char *tag = g_strconcat (renamed != NULL ? renamed : outside, pair->value + length, NULL);
  FbRef variable;

  if (renamed != NULL || fb_model_resolve_fluid (self->model, tag, &variable, NULL))
    fb_append_text (self->text, pair->key, tag);
}

static const char *
rename_group (Paste *self, const char *group)
{
  char *name = g_hash_table_lookup (self->groups, group);

  if (name != NULL)
    return name;
  for (name = g_strdup (group); g_hash_table_contains (self->taken_groups, name);)
    {
      g_autofree char *used = name;

      name = fb_name_count_up (used);
    }
  g_hash_table_add (self->taken_groups, name);
  g_hash_table_insert (self->groups, (gpointer) group, name);
  return name;
}

static void
paste_setting (Paste *self, const char *key, const char *value)
{
  const char *mention = fb_get_mention (value);
  g_autofree char *name = g_strndup (value, mention != NULL ? strcspn (value, ".") : strlen (value));
  g_autofree char *replaced = translate (self, name + (mention != NULL));
  g_autofree char *whole = g_strconcat (mention != NULL ? "@" : "", replaced, value + strlen (name), NULL);

  if (g_str_equal (key, "group") && *value != '\0')
    fb_append_text (self->text, key, rename_group (self, value));
  else if (!g_str_equal (key, "panel"))
    fb_append_text (self->text, key, mention != NULL || g_str_equal (key, "label") ? whole : value);
}

static void
paste_pair (Paste *self, const FbCommand *command, const FbPair *pair)
{
  g_autofree char *key = fb_fold (pair->key);
  double x, y;

  /* These mean something only where it came from. A member runs at its instance's step. */
  if (g_strv_contains ((const char *const[]){ "id", "sheet", "rank", "stream", NULL }, key) ||
      (is_in_composite (self) && command->verb == FB_VERB_MODULE && g_str_equal (key, "step") &&
       fb_parse_duration (pair->value, &x) &&
       llround (x * 1e6) == fb_model_get_settings (self->model)->step_us))
    return;
  if (g_str_equal (key, "pos") && fb_read_position (pair->value, &x, &y, NULL))
    fb_append_position (self->text, x + self->dx, y + self->dy);
  else if (command->verb == FB_VERB_INSTRUMENT)
    paste_setting (self, key, pair->value);
  else if (is_port (self, command, key) && !fb_parse_duration (pair->value, &x))
    paste_wire (self, pair);
  else
    {
      g_autofree char *words =
          g_str_equal (key, "desc") || (command->verb == FB_VERB_NOTE && g_str_equal (key, "text"))
              ? replace (self, pair->value)
              : NULL;

      fb_append_text (self->text, pair->key, words != NULL ? words : pair->value);
    }
}

static void
paste_outgoing_wire (Paste *self, const FbCommand *command)
{
  const char *tag = command->args[0], *target = command->args[1], *dot = strchr (target, '.');
  g_autofree char *source = g_strndup (tag, strcspn (tag, "."));
  g_autofree char *name = g_strndup (target, strcspn (target, "."));
  const char *renamed = g_hash_table_lookup (self->new_names, source);
  const FbItem *reader = fb_model_find (self->model, name);
  int port = reader != NULL && reader->kind == FB_ITEM_MODULE && dot != NULL
                 ? fb_shape_find (reader->module.shape, dot + 1)
                 : -1;

  if (port < 0 || renamed == NULL || !fb_same_name (fb_name_get_local (renamed), source) ||
      (reader->bindings[port].to.id != 0 &&
       (command->verb != FB_VERB_PIPE || fb_end_get_automatic_node (self->model, reader, port) == NULL)) ||
      (command->verb == FB_VERB_PIPE && !fb_port_is_end (&reader->module.shape->ports[port])) ||
      (is_in_composite (self) ? reader->parent != self->into->id : reader->scope != FB_SCOPE_PLANT))
    return;
  fb_command_print (command, self->text);
  g_string_append_c (self->text, '\n');
}

static void
paste_item (Paste *self, const FbCommand *command)
{
  g_string_append_printf (self->text, "%s ", fb_verb_get_name (command->verb));
  fb_append_word (self->text, g_hash_table_lookup (self->new_names, command->args[0]));
  if (command->verb == FB_VERB_MODULE || command->verb == FB_VERB_INSTRUMENT)
    fb_append_word (g_string_append_c (self->text, ' '), command->args[1]);
  for (int i = 0; i < command->n_pairs; i++)
    paste_pair (self, command, &command->pairs[i]);
  if (self->into != NULL && !is_in_composite (self))
    fb_append_text (self->text, is_on_panel (self) ? "panel" : "sheet", self->into->name);
  g_string_append_c (self->text, '\n');
}

static void
paste_symbol (Paste *self, const FbCommand *command)
{
  const FbItem *known = fb_model_find (self->model, get_symbol (self, command));
  g_autofree char *name = NULL;

  if (known != NULL && known->kind == FB_ITEM_SYMBOL)
    return;
  name = command->verb == FB_VERB_SYMBOL ? g_strdup (command->args[0]) : make_name (self, command->args[0]);
  g_string_append_printf (self->text, "%s ", fb_verb_get_name (command->verb));
  fb_append_word (self->text, name);
  if (command->verb == FB_VERB_INSTRUMENT)
    fb_append_word (g_string_append_c (self->text, ' '), command->args[1]);
  for (int i = 0; i < command->n_pairs; i++)
    if (!fb_same_name (command->pairs[i].key, "id"))
      fb_append_text (self->text, command->pairs[i].key, command->pairs[i].value);
  g_string_append_c (self->text, '\n');
}

static void
paste_definition (Paste *self, const FbCommand *command)
{
  g_autofree char *name = g_strndup (command->args[0], strcspn (command->args[0], "/"));
  const FbItem *known = fb_model_find (self->model, name);

  if (known != NULL && known->kind == FB_ITEM_COMPOSITE)
    return;
  fb_command_print (command, self->text);
  g_string_append_c (self->text, '\n');
}

/* Finds how far the clip moves, and the names that it wants. */
static gboolean
survey (Paste *self, const FbCommand *command, GError **error)
{
  const char *position = fb_command_get (command, "pos");
  double left, top;

  if (is_on_panel (self) && command->verb != FB_VERB_INSTRUMENT && command->verb != FB_VERB_SYMBOL)
    return fb_refuse (error,
                      _ ("“%s” cannot be pasted on a panel. Paste it on a diagram, or in the console."),
                      fb_verb_get_name (command->verb));
  if (!is_on_panel (self) && (command->verb == FB_VERB_INSTRUMENT || command->verb == FB_VERB_SYMBOL))
    return fb_refuse (error, _ ("“%s” cannot be pasted on a diagram. Paste it on a panel."),
                      fb_verb_get_name (command->verb));
  if (is_outgoing (command))
    return TRUE;
  if (command->verb == FB_VERB_SYMBOL)
    g_hash_table_add (self->symbols, (gpointer) command->args[0]);
  if (!is_on_panel (self) && command->verb > FB_VERB_NOTE && command->verb != FB_VERB_COMPOSITE)
    return fb_refuse (error, _ ("“%s” cannot be pasted on a diagram. Paste it in the console."),
                      fb_verb_get_name (command->verb));
  g_hash_table_add (self->taken, is_definition (self, command) ? g_strdup (command->args[0])
                                                               : translate (self, command->args[0]));
  if (!is_definition (self, command) && position != NULL && fb_read_position (position, &left, &top, NULL))
    {
      self->dx = fmax (self->dx, self->pasting->x - left);
      self->dy = fmax (self->dy, self->pasting->y - top);
    }
  return TRUE;
}

char *
fb_clip_paste (const FbModel *model, const char *clip, const FbPasting *pasting, GStrv *names, GError **error)
{
  int line;
  g_autoptr (FbScript) script = fb_script_parse (clip, -1, &line, error);
  g_autofree char *pattern =
      pasting->find != NULL && *pasting->find != '\0' ? g_regex_escape_string (pasting->find, -1) : NULL;
  g_autoptr (GRegex) find = pattern != NULL ? g_regex_new (pattern, G_REGEX_CASELESS, 0, NULL) : NULL;
  g_autoptr (GHashTable) new_names = fb_name_table_new (NULL, g_free);
  g_autoptr (GHashTable) taken = fb_name_table_new (g_free, NULL);
  g_autoptr (GHashTable) joined = fb_name_table_new (NULL, NULL);
  g_autoptr (GHashTable) symbols = fb_name_table_new (NULL, NULL);
  g_autoptr (GHashTable) groups = fb_name_table_new (NULL, NULL);
  g_autoptr (GHashTable) taken_groups = fb_name_table_new (g_free, NULL);
  g_autoptr (GStrvBuilder) made = g_strv_builder_new ();
  Paste self = { model,   pasting,   fb_model_get (model, pasting->into),
                 find,    new_names, taken,
                 joined,  -INFINITY, -INFINITY,
                 symbols, groups,    taken_groups };
  gboolean has_module = FALSE;

  if (script == NULL)
    return NULL;
  fb_script_drop_snapshots (script);
  for (guint i = 0; i < script->n_commands; i++)
    if (!survey (&self, &script->commands[i], error))
      return NULL;
  for (guint i = 0; i < script->n_commands; i++)
    if (!is_outgoing (&script->commands[i]) && !is_definition (&self, &script->commands[i]))
      {
        has_module |= script->commands[i].verb == FB_VERB_MODULE;
        choose_name (&self, &script->commands[i], has_module);
      }

  for (const FbItem *item = NULL; is_on_panel (&self) && (item = fb_model_next (model, item));)
    if (item->parent == pasting->into && fb_item_get_property (item, "group") != NULL)
      g_hash_table_add (taken_groups, g_strdup (fb_item_get_property (item, "group")));

  self.text = g_string_new (NULL);
  for (guint i = 0; i < script->n_commands; i++)
    {
      const FbCommand *command = &script->commands[i];

      if (is_outgoing (command))
        paste_outgoing_wire (&self, command);
      else if (get_symbol (&self, command) != NULL)
        paste_symbol (&self, command);
      else if (is_definition (&self, command))
        paste_definition (&self, command);
      else if (!g_hash_table_contains (joined, command->args[0]))
        {
          paste_item (&self, command);
          g_strv_builder_add (made, g_hash_table_lookup (new_names, command->args[0]));
        }
    }
  *names = g_strv_builder_end (made);
  return g_string_free (self.text, FALSE);
}
