#include "engine/commands/fb-clip.h"

#include "engine/algorithms/fb-registry.h"
#include "engine/commands/fb-print.h"
#include "engine/commands/fb-quote.h"
#include "engine/commands/fb-read.h"
#include "engine/commands/fb-script.h"
#include "engine/sdk/fb-words.h"

#include <glib/gi18n-lib.h>

char *
fb_clip_copy (const FbModel *model, const FbId *ids, guint n_ids)
{
  g_autoptr (GHashTable) chosen = g_hash_table_new (NULL, NULL);
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < n_ids; i++)
    {
      const FbItem *item = fb_model_get (model, ids[i]);

      g_hash_table_add (chosen, GUINT_TO_POINTER (ids[i]));
      for (int p = 0; item != NULL && item->kind == FB_ITEM_MODULE && p < item->n_bindings; p++)
        if (item->module.shape->ports[p].role == FB_OUTPUT)
          g_hash_table_add (chosen, GUINT_TO_POINTER (item->bindings[p].to.id));
    }
  for (const FbItem *item = NULL; (item = fb_model_next (model, item));)
    if (item->kind != FB_ITEM_TREND && g_hash_table_contains (chosen, GUINT_TO_POINTER (item->id)))
      fb_print_item (model, item, text);
  return g_string_free (text, FALSE);
}

typedef struct
{
  const FbModel *model;
  GHashTable *new_names; /* by the name in the clip */
  GHashTable *taken;
  double dx, dy;
  GString *text;
} Paste;

static void
choose_name (Paste *self, const char *old_name)
{
  char *name = fb_model_make_name (self->model, old_name);

  while (g_hash_table_contains (self->taken, name) && !fb_same_name (name, old_name))
    {
      g_autofree char *next = fb_name_count_up (name);

      g_free (name);
      name = fb_model_make_name (self->model, next);
    }
  g_hash_table_add (self->taken, g_strdup (name));
  g_hash_table_insert (self->new_names, (gpointer) old_name, name);
}

static gboolean
is_port (const FbCommand *command, const char *key)
{
  static const char *const text_keys[] = { "desc", "system", "stream", NULL };
  const FbAlgorithm *algorithm = command->verb == FB_VERB_MODULE ? fb_registry_find (command->args[1]) : NULL;
  g_autofree char *folded = fb_fold (key);

  return algorithm != NULL && fb_algorithm_find_option (algorithm, key) < 0 &&
         !g_strv_contains (text_keys, folded);
}

static void
paste_pair (Paste *self, const FbCommand *command, const FbPair *pair)
{
  size_t length = strcspn (pair->value, ".");
  g_autofree char *source = g_strndup (pair->value, length);
  const char *renamed = g_hash_table_lookup (self->new_names, source);
  FbRef variable;
  double x, y;

  if (g_ascii_strcasecmp (pair->key, "id") == 0)
    return;
  if (g_ascii_strcasecmp (pair->key, "pos") == 0 && fb_read_position (pair->value, &x, &y, NULL))
    fb_append_position (self->text, x + self->dx, y + self->dy);
  else if (!is_port (command, pair->key) || fb_parse_duration (pair->value, &x))
    fb_append_text (self->text, pair->key, pair->value);
  else if (renamed != NULL)
    {
      g_autofree char *tag = g_strconcat (renamed, pair->value + length, NULL);

      fb_append_text (self->text, pair->key, tag);
    }
  else if (fb_model_resolve (self->model, pair->value, &variable, NULL))
    fb_append_text (self->text, pair->key, pair->value);
}

static void
paste_command (Paste *self, const FbCommand *command)
{
  g_string_append_printf (self->text, "%s ", fb_verb_get_name (command->verb));
  fb_append_word (self->text, g_hash_table_lookup (self->new_names, command->args[0]));
  if (command->verb == FB_VERB_MODULE)
    {
      g_string_append_c (self->text, ' ');
      fb_append_word (self->text, command->args[1]);
    }
  for (int i = 0; i < command->n_pairs; i++)
    paste_pair (self, command, &command->pairs[i]);
  g_string_append_c (self->text, '\n');
}

char *
fb_clip_paste (const FbModel *model, const char *clip, double x, double y, GStrv *names, GError **error)
{
  int line;
  g_autoptr (FbScript) script = fb_script_parse (clip, -1, &line, error);
  g_autoptr (GHashTable) new_names = fb_name_table_new (NULL, g_free);
  g_autoptr (GHashTable) taken = fb_name_table_new (g_free, NULL);
  g_autoptr (GStrvBuilder) made = g_strv_builder_new ();
  Paste self = { model, new_names, taken, -INFINITY, -INFINITY };

  if (script == NULL)
    return NULL;
  for (guint i = 0; i < script->n_commands; i++)
    {
      const FbCommand *command = &script->commands[i];
      const char *position = fb_command_get (command, "pos");
      double left, top;

      if (command->verb != FB_VERB_VAR && command->verb != FB_VERB_MODULE && command->verb != FB_VERB_NOTE)
        {
          fb_refuse (error, _ ("“%s” cannot be pasted on a diagram. Paste it in the console."),
                     fb_verb_get_name (command->verb));
          return NULL;
        }
      if (position != NULL && fb_read_position (position, &left, &top, NULL))
        {
          self.dx = fmax (self.dx, x - left);
          self.dy = fmax (self.dy, y - top);
        }
      g_hash_table_add (taken, g_strdup (command->args[0]));
    }

  for (guint i = 0; i < script->n_commands; i++)
    {
      choose_name (&self, script->commands[i].args[0]);
      g_strv_builder_add (made, g_hash_table_lookup (new_names, script->commands[i].args[0]));
    }
  self.text = g_string_new (NULL);
  for (guint i = 0; i < script->n_commands; i++)
    paste_command (&self, &script->commands[i]);
  *names = g_strv_builder_end (made);
  return g_string_free (self.text, FALSE);
}
