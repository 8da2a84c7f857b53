#include "engine/algorithms/fb-program.h"

#include <stdlib.h>

#define MAX_STATES 1000
#define MAX_SLOTS 4000
#define MAX_SUBSTEPS 10000
#define SPACES " \t\r"

/* On a module's line, these would be taken for an attribute or an option rather than a port. */
static const char *const line_keys[] = {
  "id",   "step", "system", "desc",   "count", "stream", "disabled", "pos",  "sheet",
  "flip", "rank", "route",  "inputs", "coefs", "states", "outputs",  "text", "substeps",
};

static char *
copy_text (const char *text)
{
  size_t size = strlen (text) + 1;

  return memcpy (fb_resize (NULL, size, 1), text, size);
}

static void
free_text (char **text)
{
  free (*text);
}

#define AUTO_TEXT __attribute__ ((cleanup (free_text)))

static char *
trim (char *text, const char *unwanted)
{
  char *start = text + strspn (text, unwanted);
  char *end = start + strlen (start);

  while (end > start && strchr (unwanted, end[-1]) != NULL)
    *--end = '\0';
  return start;
}

static bool
is_named (const char *word, const char *key)
{
  AUTO_TEXT char *folded = fb_name_fold (word);

  return folded != NULL && strcmp (folded, key) == 0;
}

/* The latest slot that is called @name, or -1. */
static int
find_slot (const FbProgram *self, const char *name)
{
  AUTO_TEXT char *key = fb_name_fold (name);

  for (int i = self->n_slots - 1; key != NULL && i >= 0; i--)
    if (self->slots[i].key != NULL && strcmp (self->slots[i].key, key) == 0)
      return i;
  return -1;
}

static bool
is_state (const FbProgram *self, int slot)
{
  return slot >= self->first_state && slot < self->first_state + self->n_states;
}

/* The one nearest to @word among the names in slots @first to @end - 1, or NULL. One letter is as near to
 * any other, so it gets none. */
static const char *
nearest_name (const FbProgram *self, const char *word, int first, int end)
{
  const char *names[MAX_SLOTS];
  int n_names = 0;

  for (int i = first; i < end; i++)
    if (self->slots[i].name != NULL)
      names[n_names++] = self->slots[i].name;
  return n_names > 0 && strlen (word) > 1 ? fb_name_nearest (word, names, n_names) : NULL;
}

static FbSlot *
add_slot (FbProgram *self, const char *name)
{
  FbSlot *slot;

  self->slots = fb_resize (self->slots, (size_t) self->n_slots + 1, sizeof (FbSlot));
  slot = &self->slots[self->n_slots++];
  *slot = name != NULL ? (FbSlot){ copy_text (name), fb_name_fold (name) } : (FbSlot){ 0 };
  return slot;
}

bool
fb_program_check_name (FbSetup *setup, const char *name, const char *where, bool is_port)
{
  AUTO_TEXT char *key = fb_name_fold (name);

  if (key == NULL)
    return fb_setup_refuse (setup, N_ ("In “%s”: “%s” is not a name. Use letters, digits and _."), where,
                            name);
  if (strcmp (key, "t") == 0)
    return fb_setup_refuse (setup, N_ ("In “%s”: “%s” clashes with t, the time. Choose another name."), where,
                            name);
  if (strcmp (key, "pi") == 0)
    return fb_setup_refuse (setup, N_ ("In “%s”: “%s” clashes with the constant pi. Choose another name."),
                            where, name);
  for (int i = 0; is_port && i < FB_COUNT (line_keys); i++)
    if (strcmp (key, line_keys[i]) == 0)
      return fb_setup_refuse (
          setup,
          N_ ("In “%s”: “%s” is a setting of the module, so it cannot name a port. Choose another name."),
          where, name);
  return true;
}

static bool
refuse_twin (FbSetup *setup, const char *name, const char *where, const char *other)
{
  if (strcmp (name, other) == 0)
    return fb_setup_refuse (setup, N_ ("In “%s”: “%s” is already declared. Choose another name."), where,
                            name);
  return fb_setup_refuse (setup, N_ ("In “%s”: “%s” and “%s” differ only in case. Rename one."), where, name,
                          other);
}

/* A list of NAME or NAME=NUMBER. */
static bool
parse_declarations (FbProgram *self, FbSetup *setup, int option, const char *where)
{
  FB_AUTO_WORDS FbWords words = fb_words_split (fb_setup_option (setup, option));
  bool are_ports = option != FB_PROGRAM_STATES;
  int most = are_ports ? FB_MAX_PORTS : MAX_STATES;

  fb_setup_point_at_option (setup, option);
  if (words.n > (size_t) most)
    return fb_setup_refuse (setup, N_ ("“%s” has more than %d names. Split the module."), where, most);

  for (size_t i = 0; i < words.n; i++)
    {
      char *name = words.at[i];
      char *equals = strchr (name, '=');
      double preset = 0;
      int twin;

      fb_setup_point_at_word (setup, option, i);
      if (equals != NULL && (!fb_parse_number (equals + 1, &preset) || !isfinite (preset)))
        return fb_setup_refuse (
            setup, N_ ("In “%s”: “%s” does not give a finite number. Write it like a=0.5, with no spaces."),
            where, name);
      if (equals != NULL)
        *equals = '\0';
      if (!fb_program_check_name (setup, name, where, are_ports))
        return false;

      twin = find_slot (self, name);
      if (twin >= 0)
        return refuse_twin (setup, name, where, self->slots[twin].name);
      add_slot (self, name)->preset = preset;
    }
  return true;
}

/* @range counts from byte @offset of the text. */
static void
point_at (FbSetup *setup, int offset, FbTextRange range)
{
  fb_setup_point_at (setup, FB_PROGRAM_TEXT, (FbTextRange){ offset + range.start, offset + range.end });
}

static bool
bind_names (const FbProgram *self, FbSetup *setup, FbExpression *expression, const char *statement,
            int offset)
{
  for (int i = 0; i < fb_expression_n_names (expression); i++)
    {
      const char *name = fb_expression_name (expression, i);
      int slot = find_slot (self, name);
      const char *nearest = slot < 0 ? nearest_name (self, name, 0, self->n_slots) : NULL;

      point_at (setup, offset, fb_expression_name_range (expression, i));
      if (nearest != NULL)
        return fb_setup_refuse (setup,
                                N_ ("In “%s”: “%s” is unknown. Did you mean “%s”? If not, add it to inputs, "
                                    "coefs or states, or assign it first."),
                                statement, name, nearest);
      if (slot < 0)
        return fb_setup_refuse (
            setup, N_ ("In “%s”: “%s” is unknown. Add it to inputs, coefs or states, or assign it first."),
            statement, name);
      fb_expression_bind (expression, i, slot);
      if (slot == self->time)
        fb_setup_read_clock (setup);
    }
  return true;
}

/* If @target is der(NAME), cuts out NAME and returns it. */
static char *
unwrap_derivative (char *target)
{
  char *open = strchr (target, '(');
  char *close = strchr (target, ')');

  if (open == NULL || close == NULL || close[1] != '\0')
    return NULL;
  *open = '\0';
  *close = '\0';
  return is_named (trim (target, SPACES), "der") ? trim (open + 1, SPACES "'") : NULL;
}

static bool
add_derivative (FbProgram *self, FbSetup *setup, const char *name, const char *statement)
{
  int state = find_slot (self, name);

  if (!is_state (self, state))
    {
      const char *nearest = nearest_name (self, name, self->first_state, self->time);

      if (nearest != NULL)
        return fb_setup_refuse (setup, N_ ("In “%s”: “%s” is not in states. Did you mean “%s”?"), statement,
                                name, nearest);
      return fb_setup_refuse (
          setup, N_ ("In “%s”: “%s” is not in states. Add it there, with its first value."), statement, name);
    }
  if (self->slots[state].derivative != 0)
    return fb_setup_refuse (setup, N_ ("In “%s”: “%s” already has a derivative. Remove one."), statement,
                            name);

  self->slots[state].derivative = self->n_slots;
  add_slot (self, NULL)->feeds_derivatives = true;
  return true;
}

static bool
add_assignment (FbProgram *self, FbSetup *setup, const char *name, const char *statement)
{
  int earlier = find_slot (self, name);

  if (!fb_program_check_name (setup, name, statement, false))
    return false;
  if (earlier >= 0 && strcmp (name, self->slots[earlier].name) != 0)
    return refuse_twin (setup, name, statement, self->slots[earlier].name);
  if (is_state (self, earlier))
    return fb_setup_refuse (
        setup, N_ ("In “%s”: “%s” is a state, so it cannot be assigned. Give its rate of change with der()."),
        statement, name);
  if (earlier >= 0 && earlier < self->first_state)
    return fb_setup_refuse (
        setup,
        N_ ("In “%s”: “%s” is an input or a coefficient, so it cannot be assigned. Choose another name."),
        statement, name);

  add_slot (self, name);
  return true;
}

static bool
refuse_form (FbSetup *setup, const char *statement)
{
  return fb_setup_refuse (setup, N_ ("“%s” is not a statement. Write NAME = … or der(STATE) = …."),
                          statement);
}

static bool
add_target (FbProgram *self, FbSetup *setup, char *target, const char *statement)
{
  const char *state;

  if (strchr (target, '(') == NULL)
    return add_assignment (self, setup, trim (target, "'"), statement);

  state = unwrap_derivative (target);
  return state != NULL ? add_derivative (self, setup, state, statement) : refuse_form (setup, statement);
}

static bool
parse_statement (FbProgram *self, FbSetup *setup, const char *statement, int offset)
{
  AUTO_TEXT char *target = copy_text (statement);
  AUTO_TEXT char *problem = NULL;
  char *equals = strchr (target, '=');
  FbExpression *expression;
  FbTextRange where;
  int right_side;
  bool bound;

  point_at (setup, offset, (FbTextRange){ 0, (int) strlen (statement) });
  if (equals == NULL || equals == target || equals[1] == '=')
    return refuse_form (setup, statement);
  if (self->n_slots == MAX_SLOTS)
    return fb_setup_refuse (setup, N_ ("There are more than %d names and statements. Split the module."),
                            MAX_SLOTS);

  *equals = '\0';
  right_side = offset + (int) (equals + 1 - target);
  expression = fb_expression_new_located (equals + 1, &problem, &where);
  if (expression == NULL)
    {
      if (where.end > where.start)
        point_at (setup, right_side, where);
      return fb_setup_refuse (setup, N_ ("In “%s”: %s"), statement, problem);
    }

  /* In this order, so that `a = a + 1` reads the earlier a. */
  bound = bind_names (self, setup, expression, statement, right_side);
  point_at (setup, offset, (FbTextRange){ 0, (int) strlen (trim (target, SPACES)) });
  if (!bound || !add_target (self, setup, target, statement))
    {
      fb_expression_free (expression);
      return false;
    }
  self->slots[self->n_slots - 1].expression = expression;
  return true;
}

static bool
parse_text (FbProgram *self, FbSetup *setup)
{
  AUTO_TEXT char *text = copy_text (fb_setup_option (setup, FB_PROGRAM_TEXT));

  for (char *comment = strchr (text, '#'); comment != NULL; comment = strchr (comment, '#'))
    memset (comment, ' ', strcspn (comment, "\n"));

  for (char *rest = text; rest != NULL;)
    {
      const char *statement = trim (strsep (&rest, ";\n"), SPACES);

      if (*statement != '\0' && !parse_statement (self, setup, statement, (int) (statement - text)))
        return false;
    }
  return true;
}

static bool
parse_outputs (FbProgram *self, FbSetup *setup)
{
  self->outputs = fb_words_split (fb_setup_option (setup, FB_PROGRAM_OUTPUTS));
  fb_setup_point_at_option (setup, FB_PROGRAM_OUTPUTS);
  if (self->outputs.n > FB_MAX_PORTS)
    return fb_setup_refuse (setup, N_ ("“%s” has more than %d names. Split the module."), "outputs",
                            FB_MAX_PORTS);

  for (size_t i = 0; i < self->outputs.n; i++)
    {
      const char *name = self->outputs.at[i];
      int slot = find_slot (self, name);

      fb_setup_point_at_word (setup, FB_PROGRAM_OUTPUTS, i);
      if (!fb_program_check_name (setup, name, "outputs", true))
        return false;
      if (slot < 0)
        return fb_setup_refuse (
            setup, N_ ("The output “%s” is never assigned. Add “%s = …” to text, or take it out of outputs."),
            name, name);
      if (slot < self->first_state || (is_state (self, slot) && strcmp (name, self->slots[slot].name) != 0))
        return refuse_twin (setup, name, "outputs", self->slots[slot].name);

      self->output_slots[i] = slot;
      self->slots[slot].feeds_outputs = true;
    }
  return true;
}

static bool
parse_substeps (FbProgram *self, FbSetup *setup)
{
  const char *text = fb_setup_option (setup, FB_PROGRAM_SUBSTEPS);
  double n;

  fb_setup_point_at_option (setup, FB_PROGRAM_SUBSTEPS);
  if (!fb_parse_number (text, &n) || n != floor (n) || n < 1 || n > MAX_SUBSTEPS)
    return fb_setup_refuse (setup, N_ ("“substeps” must be a whole number from 1 to %d, not “%s”."),
                            MAX_SUBSTEPS, text);
  self->n_substeps = (int) n;
  return true;
}

/* A statement reads only earlier slots, so one pass backwards reaches everything. */
static void
trace_dependencies (FbProgram *self)
{
  for (int i = self->n_slots - 1; i > self->time; i--)
    {
      const FbSlot *reader = &self->slots[i];

      for (int name = 0; name < fb_expression_n_names (reader->expression); name++)
        {
          FbSlot *source = &self->slots[fb_expression_slot (reader->expression, name)];

          source->feeds_outputs |= reader->feeds_outputs;
          source->feeds_derivatives |= reader->feeds_derivatives;
        }
    }
}

bool
fb_program_parse (FbProgram *self, FbSetup *setup)
{
  if (!parse_declarations (self, setup, FB_PROGRAM_INPUTS, "inputs"))
    return false;
  self->n_inputs = self->n_slots;
  if (!parse_declarations (self, setup, FB_PROGRAM_COEFS, "coefs"))
    return false;
  self->first_state = self->n_slots;
  if (!parse_declarations (self, setup, FB_PROGRAM_STATES, "states"))
    return false;
  self->n_states = self->n_slots - self->first_state;
  self->time = self->n_slots;
  add_slot (self, "t");

  if (!parse_text (self, setup) || !parse_outputs (self, setup) || !parse_substeps (self, setup))
    return false;
  trace_dependencies (self);
  return true;
}

void
fb_program_clear (FbProgram *self)
{
  for (int i = 0; i < self->n_slots; i++)
    {
      free (self->slots[i].name);
      free (self->slots[i].key);
      fb_expression_free (self->slots[i].expression);
    }
  free (self->slots);
  fb_words_clear (&self->outputs);
}
