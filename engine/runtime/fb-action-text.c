#include "engine/runtime/fb-action-text.h"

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

/* Its names may have changed since it was typed. A tag needs no escaping within quotes. */
static char *
rename_condition (const FbAction *self, const FbModel *model)
{
  g_autofree char *problem = NULL;
  FbExpression *expression = fb_expression_new (self->condition, &problem);
  GString *text = g_string_new (self->condition);

  for (int i = 0;
       expression != NULL && i < MIN (fb_expression_n_names (expression), (int) self->operands->len); i++)
    {
      const char *name = fb_expression_name (expression, i);
      g_autofree char *tag = fb_model_dup_tag (model, g_array_index (self->operands, FbRef, i));
      g_autofree char *escaped = g_regex_escape_string (name, -1);
      g_autofree char *pattern = g_strdup_printf ("'%s'|(?<![\\w'./-])%s(?![\\w'.(])", escaped, escaped);
      g_autofree char *quoted = g_strconcat ("'", tag, "'", NULL);
      FbRef named;

      if (tag != NULL && !fb_model_resolve (model, name, &named, NULL))
        {
          g_autoptr (GRegex) regex = g_regex_new (pattern, G_REGEX_CASELESS, 0, NULL);
          g_autofree char *renamed = g_regex_replace_literal (regex, text->str, -1, 0, quoted, 0, NULL);

          g_string_assign (text, renamed);
        }
    }
  g_clear_pointer (&expression, fb_expression_free);
  return g_string_free (text, FALSE);
}

char *
fb_action_dup_condition (const FbAction *self, const FbModel *model)
{
  return self->condition != NULL ? rename_condition (self, model) : NULL;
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
    g_string_append_printf (text, " %s", self->command);
  return g_string_free (text, FALSE);
}
