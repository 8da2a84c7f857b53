#include "engine/exchange/fb-outside-tags.h"

#include "engine/commands/fb-apply.h"
#include "engine/model/fb-offer.h"
#include "engine/sdk/fb-words.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  GHashTable *own;       /* the names that the script makes or changes, with the command that declares each */
  GHashTable *stand_ins; /* the place of each among the commands, by tag */
  GHashTable *outside;
  GArray *commands; /* of FbCommand: first those that declare the stand-ins */
  GPtrArray *memory;
} Survey;

static gpointer
keep (Survey *self, gpointer memory)
{
  g_ptr_array_add (self->memory, memory);
  return memory;
}

/* The role and type of the port that @command, a line about a module, calls @key; else a role of 0. */
static FbPort
find_port (const Survey *self, const FbCommand *command, const char *key)
{
  const FbCommand *declaration =
      command->verb == FB_VERB_EDIT ? g_hash_table_lookup (self->own, command->args[0]) : command;
  const FbDatasheet *sheet;
  const FbAlgorithm *algorithm;
  char *options[FB_MAX_OPTIONS] = { NULL };
  const FbShape *shape;
  int port;

  if (declaration == NULL || (declaration->verb != FB_VERB_MODULE && declaration->verb != FB_VERB_REPLACE))
    return (FbPort){ 0 };
  sheet = fb_command_get (declaration, FB_DATASHEET_KEY) != NULL
              ? fb_datasheet_find (fb_command_get (declaration, FB_DATASHEET_KEY))
              : NULL;
  algorithm = sheet != NULL ? fb_datasheet_get_algorithm (sheet)
                            : fb_model_find_algorithm (NULL, declaration->args[1]);
  if (algorithm == NULL)
    {
      g_autofree char *name = g_strconcat (declaration->args[1], "/", key, NULL);
      const FbCommand *member = g_hash_table_lookup (self->own, name);
      const char *role = member != NULL ? fb_command_get (member, "port") : NULL;
      const char *type = member != NULL ? fb_command_get (member, "type") : NULL;

      return (FbPort){ role == NULL                                    ? 0
                       : fb_same_name (role, fb_role_name (FB_OUTPUT)) ? FB_OUTPUT
                                                                       : FB_INPUT,
                       .type = type != NULL && fb_same_name (type, fb_type_name (FB_FLUID)) ? FB_FLUID
                                                                                            : FB_REAL };
    }

  for (int i = 0; i < FB_MAX_OPTIONS && algorithm->options[i].name != NULL; i++)
    options[i] = (char *) fb_command_get (declaration, algorithm->options[i].name);
  shape = fb_shape_get (algorithm, fb_shape_count_for (algorithm, key), options, NULL);
  port = shape != NULL ? fb_shape_find (shape, key) : -1;
  return port >= 0 ? shape->ports[port] : (FbPort){ 0 };
}

static gboolean
binds_ports (const FbCommand *command)
{
  return (command->verb == FB_VERB_MODULE || command->verb == FB_VERB_REPLACE ||
          command->verb == FB_VERB_EDIT) &&
         strchr (command->args[0], '/') == NULL;
}

static void
note_name (Survey *self, const char *name, const FbCommand *declaration)
{
  if (declaration != NULL || !g_hash_table_contains (self->own, name))
    g_hash_table_insert (self->own, (gpointer) name, (gpointer) declaration);
}

/* A script may only read what is outside it, so what it changes counts as its own, and is missed. */
static void
note_names (Survey *self, const FbCommand *command)
{
  if (command->verb < FB_N_DECLARING_VERBS)
    note_name (self, command->args[0], command);
  else if (command->verb == FB_VERB_DATASHEET)
    fb_datasheet_read (command->args[0], command->args[1], NULL);
  else if (command->verb == FB_VERB_PIPE && fb_command_get (command, "node") != NULL)
    note_name (self, fb_command_get (command, "node"), NULL);
  else if (command->verb < FB_N_EDIT_VERBS && command->verb != FB_VERB_CONNECT &&
           command->verb != FB_VERB_PIPE)
    for (int i = 0; i < (command->verb == FB_VERB_SET ? 1 : command->n_args); i++)
      note_name (self, command->args[i], NULL);
}

static void
note_outputs (Survey *self, const FbCommand *command)
{
  for (int i = 0; binds_ports (command) && i < command->n_pairs; i++)
    if (fb_is_name (command->pairs[i].value) && !g_hash_table_contains (self->own, command->pairs[i].value) &&
        find_port (self, command, command->pairs[i].key).role == FB_OUTPUT)
      note_name (self, command->pairs[i].value, NULL);
}

static gboolean
is_outside (const Survey *self, const char *word)
{
  g_autofree char *name = g_strndup (word, strcspn (word, "./"));
  double number;

  return !fb_parse_duration (word, &number) && fb_is_name (name) && !g_hash_table_contains (self->own, name);
}

/* A stand-in is a bool, since that may feed any signal, unless a pipe leads to it. */
static const char *
stand_in_for (Survey *self, const char *tag, gboolean is_piped, int line)
{
  static const FbPair signal = { "type", "bool" }, fluid = { "type", "fluid" };
  gpointer place;
  FbCommand *declaration;

  if (!g_hash_table_lookup_extended (self->stand_ins, tag, NULL, &place))
    {
      FbCommand command = { FB_VERB_VAR, line, 1, 1, .pairs = &signal };
      char *name = fb_is_name (tag) ? g_strdup (tag) : g_strdup_printf ("_outside_%u_", self->commands->len);

      place = GUINT_TO_POINTER (self->commands->len);
      command.args = keep (self, g_memdup2 (&name, sizeof name));
      g_array_append_val (self->commands, command);
      g_hash_table_insert (self->stand_ins, (gpointer) tag, place);
      g_hash_table_insert (self->outside, name, g_strdup (tag));
    }
  declaration = &g_array_index (self->commands, FbCommand, GPOINTER_TO_UINT (place));
  if (is_piped)
    declaration->pairs = &fluid;
  return declaration->args[0];
}

static gboolean
is_about_pipe (const Survey *self, const FbCommand *command)
{
  const char *dot = command->verb == FB_VERB_CONNECT ? strchr (command->args[1], '.') : NULL;
  g_autofree char *name = dot != NULL ? g_strndup (command->args[1], (gsize) (dot - command->args[1])) : NULL;
  const FbCommand *declaration = name != NULL ? g_hash_table_lookup (self->own, name) : NULL;

  return command->verb == FB_VERB_PIPE ||
         (declaration != NULL && find_port (self, declaration, dot + 1).type == FB_FLUID);
}

/* An alarm or a map keeps the name as text, so it needs only that there is a variable of that name. */
static void
stand_in_for_mention (Survey *self, const char *word, int line)
{
  const char *tag = word != NULL ? word + strspn (word, "@") : "";

  if (fb_is_name (tag) && is_outside (self, tag))
    stand_in_for (self, tag, FALSE, line);
}

static FbCommand
redirect (Survey *self, const FbCommand *command)
{
  FbCommand copy = *command;
  gboolean is_list = command->verb == FB_VERB_TREND || command->verb == FB_VERB_WATCH;
  gboolean is_wire = (command->verb == FB_VERB_CONNECT ||
                      (command->verb == FB_VERB_PIPE && strchr (command->args[0], '/') == NULL)) &&
                     strchr (command->args[1], '/') == NULL;

  if (is_list || is_wire)
    {
      const char **args = keep (self, g_memdup2 (command->args, sizeof (char *) * (gsize) command->n_args));

      for (int i = is_list; i < (command->verb == FB_VERB_CONNECT ? 1 : command->n_args); i++)
        if (is_outside (self, args[i]))
          args[i] = stand_in_for (self, args[i], is_about_pipe (self, command), command->line);
      copy.args = args;
    }
  else if (command->verb == FB_VERB_ALARM)
    {
      stand_in_for_mention (self, command->args[1], command->line);
      stand_in_for_mention (self, fb_command_get (command, "reference"), command->line);
      stand_in_for_mention (self, fb_command_get (command, "suppress"), command->line);
    }
  else if (command->verb == FB_VERB_MAP)
    stand_in_for_mention (self, command->args[1], command->line);
  else if (binds_ports (command))
    {
      FbPair *pairs = keep (self, g_memdup2 (command->pairs, sizeof (FbPair) * (gsize) command->n_pairs));

      for (int i = 0; i < command->n_pairs; i++)
        if (is_outside (self, pairs[i].value) && find_port (self, command, pairs[i].key).role != 0)
          pairs[i].value = stand_in_for (
              self, pairs[i].value, find_port (self, command, pairs[i].key).type == FB_FLUID, command->line);
      copy.pairs = pairs;
    }
  return copy;
}

static FbModel *
build (const FbScript *script, int *line, GError **error)
{
  g_autoptr (FbModel) model = fb_model_new ();

  for (guint first = 0; first < script->n_commands; first++)
    {
      guint n = fb_script_measure_edit (script, first);
      g_autoptr (FbEdit) edit = fb_apply (model, script->commands + first, n, NULL, line, error);
      const FbCommand *next = first + n < script->n_commands ? &script->commands[first + n] : NULL;

      if (edit == NULL)
        return NULL;
      fb_edit_keep (edit);
      if (next != NULL && (next->verb == FB_VERB_UNDO || next->verb == FB_VERB_REDO))
        {
          *line = next->line;
          fb_refuse (error, _ ("A part is not run, so it cannot “%s”. Convert it to a project first."),
                     fb_verb_get_name (next->verb));
          return NULL;
        }
      first += n;
    }
  return g_steal_pointer (&model);
}

FbModel *
fb_model_new_with_stand_ins (const FbScript *script, GHashTable *outside, int *line, GError **error)
{
  g_autoptr (GHashTable) own = fb_name_table_new (NULL, NULL);
  g_autoptr (GHashTable) stand_ins = fb_name_table_new (NULL, NULL);
  g_autoptr (GArray) commands = g_array_new (FALSE, FALSE, sizeof (FbCommand));
  g_autoptr (GPtrArray) memory = g_ptr_array_new_with_free_func (g_free);
  g_autofree FbCommand *redirected = g_new (FbCommand, script->n_commands);
  Survey self = { own, stand_ins, outside, commands, memory };

  for (guint i = 0; i < script->n_commands; i++)
    note_names (&self, &script->commands[i]);
  for (guint i = 0; i < script->n_commands; i++)
    note_outputs (&self, &script->commands[i]);
  for (guint i = 0; i < script->n_commands; i++)
    redirected[i] = redirect (&self, &script->commands[i]);
  g_array_append_vals (commands, redirected, script->n_commands);
  return build (&(FbScript){ commands->len, (const FbCommand *) (gpointer) commands->data }, line, error);
}
