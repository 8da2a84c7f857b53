#include "engine/runtime/fb-action-text.h"

#include "engine/commands/fb-names.h"
#include "engine/commands/fb-quote.h"
#include "engine/model/fb-rules.h"
#include "engine/sdk/fb-words.h"

GArray *
fb_condition_resolve (const char *condition, const FbModel *model, GError **error)
{
  g_autoptr (GArray) operands = g_array_new (FALSE, TRUE, sizeof (FbRef));
  g_autofree char *problem = NULL;
  FbExpression *expression = fb_expression_new (condition, &problem);
  gboolean is_read = expression != NULL || fb_refuse (error, "%s", problem);

  for (int i = 0; is_read && i < fb_expression_n_names (expression); i++)
    {
      FbRef variable;

      is_read = fb_model_resolve (model, fb_expression_name (expression, i), &variable, error) &&
                fb_check_is_live (fb_model_get (model, variable.id), error);
      g_array_append_val (operands, variable);
    }
  g_clear_pointer (&expression, fb_expression_free);
  return is_read ? g_steal_pointer (&operands) : NULL;
}

typedef struct
{
  const FbAction *action;
  const FbModel *model;
  FbExpression *expression;
} Spelling;

/* NULL if @name still means @variable, or if that is gone. */
static char *
follow_name (const FbModel *model, const char *name, FbRef variable)
{
  FbRef named;

  if (fb_model_resolve (model, name, &named, NULL) && fb_ref_equal (named, variable))
    return NULL;
  return fb_model_dup_tag (model, variable);
}

static char *
respell_operand (const char *name, gpointer data)
{
  const Spelling *self = data;
  const GArray *operands = self->action->operands;

  for (int i = 0; i < MIN (fb_expression_n_names (self->expression), (int) operands->len); i++)
    if (fb_same_name (name, fb_expression_name (self->expression, i)))
      return follow_name (self->model, name, g_array_index (operands, FbRef, i));
  return NULL;
}

char *
fb_action_dup_condition (const FbAction *self, const FbModel *model)
{
  g_autofree char *problem = NULL;
  Spelling spelling = { self, model,
                        self->condition != NULL ? fb_expression_new (self->condition, &problem) : NULL };
  char *text =
      spelling.expression != NULL ? fb_condition_respell (self->condition, respell_operand, &spelling) : NULL;

  g_clear_pointer (&spelling.expression, fb_expression_free);
  return text != NULL ? text : g_strdup (self->condition);
}

/* MODULE.port means whatever that port is bound to by then. */
static char *
respell_target (const char *name, gpointer data)
{
  const Spelling *self = data;
  FbRef named;

  if (strchr (name, '.') != NULL && fb_model_resolve (self->model, name, &named, NULL))
    return NULL;
  return follow_name (self->model, name, self->action->variable);
}

char *
fb_action_dup_command (const FbAction *self, const FbModel *model)
{
  char *text = self->command != NULL && self->variable.id != 0
                   ? fb_command_respell (self->command, respell_target, &(Spelling){ self, model })
                   : NULL;

  return text != NULL ? text : g_strdup (self->command);
}

static void
print_failure (const FbAction *self, const char *tag, GString *text)
{
  g_string_append_printf (text, "fail %s %s", tag, fb_fail_names[self->fail]);
  if (self->fail != FB_FAIL_STUCK)
    fb_append_number (text, "value", self->value);
  if (self->delay_us > 0)
    fb_append_duration (text, "delay", self->delay_us);
  if (self->ramp_us > 0)
    fb_append_duration (text, "ramp", self->ramp_us);
  if (self->for_us > 0)
    fb_append_duration (text, "for", self->for_us);
}

char *
fb_action_print (const FbAction *self, const FbModel *model)
{
  g_autofree char *tag = fb_model_dup_tag (model, self->variable);
  g_autofree char *condition = fb_action_dup_condition (self, model);
  g_autofree char *command = fb_action_dup_command (self, model);
  GString *text = g_string_new (NULL);
  char number[FB_NUMBER_SIZE];

  if (self->kind == FB_ACTION_OVERRIDE)
    g_string_printf (text, "override %s %s", tag, fb_format_number (number, self->value));
  else if (self->kind == FB_ACTION_FAIL)
    print_failure (self, tag, text);
  else if (condition != NULL)
    fb_append_word (g_string_append (text, "when "), condition);
  else
    g_string_printf (text, "at %s", fb_format_duration (number, self->at_us));
  if (self->kind == FB_ACTION_ARM)
    g_string_append_printf (text, " %s", command);
  return g_string_free (text, FALSE);
}
