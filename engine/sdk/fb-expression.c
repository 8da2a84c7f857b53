/* Reads expressions.
 *
 * The text is checked and respelled before muparser sees it. That gives messages in the user's own
 * words, allows names in any script, and keeps out what muparser would misread: `a = b` assigns and
 * `1,5` is 5. Numbers are passed as variables, since muparser would otherwise rearrange the
 * arithmetic round them, and fold `0.5 && 1` to 0. */
#include "engine/sdk/fb-evaluator.h"
#include "engine/sdk/fb-steam-functions.h"
#include "engine/sdk/fb-words.h"

#include <glib/gi18n-lib.h>

#define ANY_NUMBER (-1)

typedef struct
{
  const char *name;
  int n_arguments;
} Function;

static const Function functions[] = {
  { "abs", 1 },          { "acos", 1 },         { "asin", 1 }, { "atan", 1 },  { "atan2", 2 }, { "ceil", 1 },
  { "cos", 1 },          { "cosh", 1 },         { "exp", 1 },  { "floor", 1 }, { "ln", 1 },    { "log10", 1 },
  { "max", ANY_NUMBER }, { "min", ANY_NUMBER }, { "not", 1 },  { "sign", 1 },  { "sin", 1 },   { "sinh", 1 },
  { "sqrt", 1 },         { "tan", 1 },          { "tanh", 1 },
};

/* Longest first. */
static const char *const operators[] = {
  "<=", ">=", "==", "!=", "&&", "||", "<", ">", "+", "-", "*", "/", "^"
};

typedef struct
{
  char *text;
  FbTextRange range;
  int slot;
} Name;

struct FbExpression
{
  FbEvaluator *evaluator;
  GArray *names;   /* of Name */
  GArray *numbers; /* of double */
};

/* The whole expression, or what is inside one pair of brackets. */
typedef struct
{
  Function function; /* with no name for plain brackets */
  const char *start;
  int n_commas;
  int n_questions;      /* those still waiting for a colon */
  const char *question; /* the first of them */
} Level;

typedef struct
{
  FbExpression *expression;
  const char *text;
  const char *token; /* the one that a complaint is about */
  const char *at;
  bool wants_value;
  GArray *levels;
  GString *spelling; /* for muparser */
  char *problem;
} Reader;

static bool complain (Reader *self, const char *format, ...) G_GNUC_PRINTF (2, 3);

static bool
complain (Reader *self, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  self->problem = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  return false;
}

static const char *
skip_spaces (const char *at)
{
  while (g_unichar_isspace (g_utf8_get_char (at)))
    at = g_utf8_next_char (at);
  return at;
}

/* The dot is for MODULE.port, and for numbers. */
static const char *
skip_word (const char *at)
{
  while (*at == '_' || *at == '.' || g_unichar_isalnum (g_utf8_get_char (at)) ||
         g_unichar_ismark (g_utf8_get_char (at)))
    at = g_utf8_next_char (at);
  return at;
}

/* The word or the single character at @at. */
static char *
dup_token (const char *at)
{
  const char *end = skip_word (at);

  return g_strndup (at, (end > at ? end : g_utf8_next_char (at)) - at);
}

static FbTextRange
token_range (const Reader *self)
{
  const char *quote = *self->token == '\'' ? strchr (self->token + 1, '\'') : NULL;
  const char *end = quote != NULL ? quote + 1 : skip_word (self->token);

  if (end == self->token && *end != '\0')
    end = g_utf8_next_char (end);
  return (FbTextRange){ (int) (self->token - self->text), (int) (end - self->text) };
}

static Level *
innermost (Reader *self)
{
  return &g_array_index (self->levels, Level, self->levels->len - 1);
}

static bool
open_level (Reader *self, Function function)
{
  Level level = { function, self->token };

  g_array_append_val (self->levels, level);
  g_string_append_printf (self->spelling, "%s(", function.name != NULL ? function.name : "");
  return true;
}

static bool
add_number (Reader *self, double value)
{
  g_string_append_printf (self->spelling, "c%u", self->expression->numbers->len);
  g_array_append_val (self->expression->numbers, value);
  self->wants_value = false;
  return true;
}

static bool
add_name (Reader *self, const char *text)
{
  GArray *names = self->expression->names;
  guint i = 0;

  while (i < names->len && !fb_same_name (g_array_index (names, Name, i).text, text))
    i++;
  if (i == names->len)
    {
      Name name = { g_strdup (text), token_range (self) };

      g_array_append_val (names, name);
    }
  g_string_append_printf (self->spelling, "v%u", i);
  self->wants_value = false;
  return true;
}

static bool
read_number (Reader *self)
{
  const char *end = skip_word (self->at);
  g_autofree char *word = NULL;
  double value;

  if (g_ascii_tolower (end[-1]) == 'e' && (*end == '+' || *end == '-'))
    end = skip_word (end + 1);
  word = g_strndup (self->at, end - self->at);
  self->at = end;

  if (!fb_parse_number (word, &value) || !isfinite (value))
    return complain (self,
                     _ ("“%s” is not a finite number. Write a product with *, and put a name that starts "
                        "with a digit in single quotes."),
                     word);
  return add_number (self, value);
}

static bool
read_quoted_name (Reader *self)
{
  const char *start = self->at + 1;
  const char *end = strchr (start, '\'');
  g_autofree char *name = NULL;

  if (end == NULL || end == start)
    return complain (self, _ ("“%s” is not a name between single quotes. Write it like 'LT-101'."), self->at);
  name = g_strndup (start, end - start);
  self->at = end + 1;
  return add_name (self, name);
}

static bool
read_call (Reader *self, const char *name)
{
  FbNearest nearest = { .word = name };

  for (guint i = 0; i < G_N_ELEMENTS (functions); i++)
    {
      if (g_ascii_strcasecmp (name, functions[i].name) == 0)
        return open_level (self, functions[i]);
      fb_nearest_offer (&nearest, functions[i].name);
    }
  for (const FbSteamFunction *function = fb_steam_functions; function->name != NULL; function++)
    {
      if (g_ascii_strcasecmp (name, function->name) == 0)
        return open_level (self, (Function){ function->name, function->of_one != NULL ? 1 : 2 });
      fb_nearest_offer (&nearest, function->name);
    }
  if (nearest.best != NULL)
    return complain (self, _ ("There is no function “%s”. Did you mean “%s”?"), name, nearest.best);
  return complain (self, _ ("There is no function “%s”. To multiply, write * before the bracket."), name);
}

static bool
read_word (Reader *self)
{
  g_autofree char *word = dup_token (self->at);

  self->at = skip_spaces (skip_word (self->at));
  if (*self->at == '(')
    {
      self->at++;
      return read_call (self, word);
    }
  if (g_ascii_strcasecmp (word, "pi") == 0)
    return add_number (self, G_PI);
  if (g_ascii_strcasecmp (word, "true") == 0)
    return add_number (self, 1);
  if (g_ascii_strcasecmp (word, "false") == 0)
    return add_number (self, 0);
  return add_name (self, word);
}

/* muparser takes one sign at most. */
static void
read_signs (Reader *self)
{
  bool negative = false;

  for (; *self->at == '-' || *self->at == '+'; self->at = skip_spaces (self->at + 1))
    negative ^= *self->at == '-';
  if (negative)
    g_string_append_c (self->spelling, '-');
}

static bool
read_value (Reader *self)
{
  g_autofree char *token = NULL;

  read_signs (self);
  if (*self->at == '\0')
    return complain (self, _ ("A value is missing at the end. Add a number or a name."));
  self->token = self->at;
  if (g_ascii_isdigit (*self->at) || *self->at == '.')
    return read_number (self);
  if (*self->at == '\'')
    return read_quoted_name (self);
  if (skip_word (self->at) > self->at)
    return read_word (self);
  if (*self->at == '(')
    {
      self->at++;
      return open_level (self, (Function){ 0 });
    }
  if (*self->at == '!')
    return complain (self, _ ("“!” is not an operator. Write not(…)."));

  token = dup_token (self->at);
  return complain (self, _ ("“%s” stands where a value should. Put a number or a name there."), token);
}

static bool
check_choices (Reader *self)
{
  if (innermost (self)->n_questions == 0)
    return true;

  self->token = innermost (self)->question;
  return complain (self, _ ("A “?” has no “:”. Write condition ? this : that."));
}

static bool
close_level (Reader *self)
{
  const Level *level = innermost (self);
  const Function *function = &level->function;

  if (self->levels->len == 1)
    return complain (self, _ ("A “)” has no “(”. Remove it, or open the bracket."));
  if (function->name != NULL && function->n_arguments != ANY_NUMBER &&
      function->n_arguments != level->n_commas + 1)
    {
      self->token = level->start;
      return complain (self, _ ("“%s” has the wrong number of arguments. Give it %d."), function->name,
                       function->n_arguments);
    }
  if (!check_choices (self))
    return false;

  g_array_set_size (self->levels, self->levels->len - 1);
  self->wants_value = false;
  return true;
}

static bool
read_punctuation (Reader *self)
{
  g_autofree char *token = dup_token (self->at);
  Level *level = innermost (self);

  g_string_append (self->spelling, token);
  self->at += strlen (token);
  switch (*token)
    {
    case ')':
      return close_level (self);
    case ',':
      level->n_commas++;
      if (level->function.name == NULL)
        return complain (
            self, _ ("“,” only separates a function's arguments. Write numbers with a decimal point."));
      return check_choices (self);
    case '?':
      if (level->n_questions++ == 0)
        level->question = self->token;
      return true;
    case ':':
      return level->n_questions-- > 0 ||
             complain (self, _ ("A “:” has no “?”. Write condition ? this : that."));
    case '=':
      return complain (self, _ ("“=” cannot stand inside an expression. Write == to compare."));
    default:
      return complain (self, _ ("“%s” stands where an operator should. Put one there, such as + or *."),
                       token);
    }
}

static bool
read_operator (Reader *self)
{
  self->token = self->at;
  self->wants_value = true;
  for (guint i = 0; i < G_N_ELEMENTS (operators); i++)
    if (g_str_has_prefix (self->at, operators[i]))
      {
        g_string_append (self->spelling, operators[i]);
        self->at += strlen (operators[i]);
        return true;
      }
  return read_punctuation (self);
}

static bool
read_all (Reader *self)
{
  if (!g_utf8_validate (self->at, -1, NULL))
    {
      self->token += strlen (self->token);
      return complain (self, _ ("The expression is not UTF-8 text."));
    }

  for (self->at = skip_spaces (self->at); self->wants_value || *self->at != '\0';
       self->at = skip_spaces (self->at))
    if (!(self->wants_value ? read_value (self) : read_operator (self)))
      return false;

  if (self->levels->len > 1)
    {
      self->token = innermost (self)->start;
      return complain (self, _ ("A “(” is never closed. Add “)”."));
    }
  return check_choices (self);
}

static bool
compile (FbExpression *self, const char *spelling)
{
  self->evaluator = fb_evaluator_new (spelling, self->names->len, self->numbers->len);
  for (guint i = 0; self->evaluator != NULL && i < self->numbers->len; i++)
    fb_evaluator_get_cells (self->evaluator)[self->names->len + i] = g_array_index (self->numbers, double, i);
  return self->evaluator != NULL;
}

FbExpression *
fb_expression_new (const char *text, char **problem)
{
  FbTextRange where;

  return fb_expression_new_located (text, problem, &where);
}

FbExpression *
fb_expression_new_located (const char *text, char **problem, FbTextRange *where)
{
  FbExpression *self = g_new0 (FbExpression, 1);
  g_autoptr (GArray) levels = g_array_new (FALSE, TRUE, sizeof (Level));
  g_autoptr (GString) spelling = g_string_new (NULL);
  Reader reader = { self, text, text, text, .wants_value = true, .levels = levels, .spelling = spelling };

  self->names = g_array_new (FALSE, FALSE, sizeof (Name));
  self->numbers = g_array_new (FALSE, FALSE, sizeof (double));
  g_array_set_size (levels, 1);

  /* Once the syntax has been checked, only muparser's limit on length is left. */
  *where = (FbTextRange){ 0, (int) strlen (text) };
  if (!read_all (&reader))
    *where = token_range (&reader);
  else if (!compile (self, spelling->str))
    complain (&reader, _ ("The expression is too long. Split it into parts."));

  *problem = reader.problem;
  if (*problem != NULL)
    g_clear_pointer (&self, fb_expression_free);
  return self;
}

void
fb_expression_free (FbExpression *self)
{
  if (self == NULL)
    return;

  for (guint i = 0; i < self->names->len; i++)
    g_free (g_array_index (self->names, Name, i).text);
  g_clear_pointer (&self->evaluator, fb_evaluator_free);
  g_array_unref (self->names);
  g_array_unref (self->numbers);
  g_free (self);
}

int
fb_expression_n_names (const FbExpression *self)
{
  return (int) self->names->len;
}

const char *
fb_expression_name (const FbExpression *self, int name)
{
  return g_array_index (self->names, Name, name).text;
}

FbTextRange
fb_expression_name_range (const FbExpression *self, int name)
{
  return g_array_index (self->names, Name, name).range;
}

void
fb_expression_bind (FbExpression *self, int name, int slot)
{
  g_array_index (self->names, Name, name).slot = slot;
}

int
fb_expression_slot (const FbExpression *self, int name)
{
  return g_array_index (self->names, Name, name).slot;
}

double
fb_expression_evaluate (FbExpression *self, const double *values)
{
  double *cells = fb_evaluator_get_cells (self->evaluator);

  for (guint i = 0; i < self->names->len; i++)
    cells[i] = values[g_array_index (self->names, Name, i).slot];
  return fb_evaluator_run (self->evaluator);
}
