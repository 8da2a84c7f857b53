#include "engine/commands/fb-names.h"

#include "engine/commands/fb-script.h"
#include "engine/model/fb-training-keys.h"

/* An expression gives only the first place of each name. So those are blanked, and it is read again. */
static gboolean
take_places (char *rest, int *ends)
{
  g_autofree char *problem = NULL;
  FbExpression *expression = fb_expression_new (rest, &problem);
  int n_names = expression != NULL ? fb_expression_n_names (expression) : 0;

  for (int i = 0; i < n_names; i++)
    {
      FbTextRange range = fb_expression_name_range (expression, i);

      ends[range.start] = range.end;
      memset (rest + range.start, ' ', (gsize) (range.end - range.start));
      rest[range.start] = '0';
    }
  g_clear_pointer (&expression, fb_expression_free);
  return n_names > 0;
}

char *
fb_condition_respell (const char *condition, FbRespellFunc func, gpointer user_data)
{
  g_autofree char *rest = g_strdup (condition);
  g_autofree int *ends = g_new0 (int, strlen (condition) + 1);
  GString *text = g_string_new (NULL);
  gboolean is_changed = FALSE;

  while (take_places (rest, ends))
    continue;
  for (int at = 0, end; condition[at] != '\0'; at = end)
    {
      int quote = condition[at] == '\'';
      g_autofree char *name =
          ends[at] != 0 ? g_strndup (condition + at + quote, (gsize) (ends[at] - at - 2 * quote)) : NULL;
      g_autofree char *other = name != NULL ? func (name, user_data) : NULL;

      end = MAX (ends[at], at + 1);
      is_changed |= other != NULL;
      if (other != NULL)
        g_string_append_printf (text, "'%s'", other);
      else
        g_string_append_len (text, condition + at, end - at);
    }
  return g_string_free (text, !is_changed);
}

static int
count_names (const FbCommand *command)
{
  if (command->verb >= FB_VERB_ACK && command->verb <= FB_VERB_UNSHELVE)
    return command->n_args - (command->verb == FB_VERB_SHELVE);
  return fb_verb_starts_with_tag (command->verb) && command->n_args > 0;
}

char *
fb_command_respell (const char *line, FbRespellFunc func, gpointer user_data)
{
  int number;
  g_autoptr (FbScript) script = fb_script_parse (line, -1, &number, NULL);
  g_autoptr (GPtrArray) args = g_ptr_array_new_with_free_func (g_free);
  gboolean is_changed = FALSE;
  FbCommand command;
  GString *text;

  if (script == NULL || script->n_commands != 1)
    return NULL;
  command = script->commands[0];
  for (int i = 0; i < command.n_args; i++)
    {
      char *other = i < count_names (&command) ? func (command.args[i], user_data) : NULL;

      is_changed |= other != NULL;
      g_ptr_array_add (args, other != NULL ? other : g_strdup (command.args[i]));
    }
  command.args = (const char *const *) args->pdata;
  text = g_string_new (NULL);
  fb_command_print (&command, text);
  return g_string_free (text, !is_changed);
}

char *
fb_property_respell (const FbItem *item, const FbItemProperty *property, FbRespellFunc func,
                     gpointer user_data)
{
  const FbTrainingKey *key = fb_training_key_find (item->kind, property->key);
  FbKeyType type = key != NULL ? key->type : FB_KEY_TAG;
  const char *mention = type == FB_KEY_TAG || type == FB_KEY_ALARM ? fb_get_mention (property->value) : NULL;
  g_autofree char *other = mention != NULL ? func (mention, user_data) : NULL;

  if (type == FB_KEY_CONDITION)
    return fb_condition_respell (property->value, func, user_data);
  if (type == FB_KEY_COMMAND)
    return fb_command_respell (property->value, func, user_data);
  return other != NULL ? g_strconcat ("@", other, NULL) : NULL;
}

static char *
add_name (const char *name, gpointer names)
{
  if (!g_ptr_array_find_with_equal_func (names, name, g_str_equal, NULL))
    g_ptr_array_add (names, g_strdup (name));
  return NULL;
}

GStrv
fb_item_list_names (const FbItem *item)
{
  GPtrArray *names = g_ptr_array_new ();

  for (int i = 0; i < item->n_properties; i++)
    g_free (fb_property_respell (item, &item->properties[i], add_name, names));
  g_ptr_array_add (names, NULL);
  return (GStrv) g_ptr_array_free (names, FALSE);
}

GArray *
fb_item_list_named_variables (const FbModel *model, const FbItem *item)
{
  g_auto (GStrv) names = item->n_properties > 0 ? fb_item_list_names (item) : NULL;
  GArray *variables = NULL;

  for (char **name = names; name != NULL && *name != NULL; name++)
    {
      g_autofree char *mention = g_strconcat ("@", *name, NULL);
      FbRef variable = fb_model_resolve_mention (model, mention);

      if (variable.id != 0 && variables == NULL)
        variables = g_array_new (FALSE, FALSE, sizeof (FbRef));
      if (variable.id != 0)
        g_array_append_val (variables, variable);
    }
  return variables;
}
