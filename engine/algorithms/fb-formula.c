/* The Expression algorithm: one formula, whose names are its inputs. */
#include "engine/algorithms/fb-program.h"

#include <stdlib.h>

/* `describe` adds an input for each name, after the output. */
enum
{
  OUT,
  FIRST_INPUT
};
enum
{
  TEXT
};

static const FbPort expression_ports[] = {
  [OUT] = { FB_OUTPUT, "out", N_ ("Value of the formula") },
};

static FbExpression *
parse (FbSetup *setup)
{
  const char *text = fb_setup_option (setup, TEXT);
  char *problem;
  FbTextRange where;
  FbExpression *expression = fb_expression_new_located (text, &problem, &where);

  if (expression == NULL)
    {
      fb_setup_point_at (setup, TEXT, where);
      fb_setup_refuse (setup, N_ ("In “%s”: %s"), "text", problem);
      free (problem);
    }
  return expression;
}

static bool
expression_describe (FbSetup *setup)
{
  FbExpression *expression = parse (setup);
  bool described = expression != NULL;

  for (int i = 0; described && i < fb_expression_n_names (expression); i++)
    {
      FbPort port = { FB_INPUT, fb_expression_name (expression, i), N_ ("Input of the formula") };

      /* A capital T is meant as a temperature, so it is left to be refused for its clash with the time. */
      if (strcmp (port.name, "t") == 0)
        continue;
      fb_setup_point_at (setup, TEXT, fb_expression_name_range (expression, i));
      described = fb_program_check_name (setup, port.name, "text", true) && fb_setup_add_port (setup, &port);
    }
  fb_expression_free (expression);
  return described;
}

static void
expression_free (void *config)
{
  fb_expression_free (config);
}

/* Each input reads the slot with its port's index, and the time that of the output. */
static bool
expression_configure (FbSetup *setup)
{
  FbExpression *expression = parse (setup);
  int port = FIRST_INPUT;

  if (expression == NULL)
    return false;
  fb_setup_keep (setup, expression, expression_free);
  for (int i = 0; i < fb_expression_n_names (expression); i++)
    {
      bool is_time = strcmp (fb_expression_name (expression, i), "t") == 0;

      fb_expression_bind (expression, i, is_time ? OUT : port++);
      if (is_time)
        fb_setup_read_clock (setup);
    }
  return true;
}

FB_INLINE void
expression_output (FbCall call)
{
  double values[FB_MAX_PORTS];

  values[OUT] = fb_time_s (call);
  for (int p = FIRST_INPUT; p < fb_n_ports (call); p++)
    values[p] = fb_get (call, p);
  fb_put (call, OUT, fb_expression_evaluate (fb_config (call), values));
}

FB_DEFINE_FUNCTION (expression, .name = "Expression", .group = N_ ("Arithmetic"),
                    .summary = N_ ("One-line formula"),
                    .help = N_ ("Evaluates one formula. Each name in it becomes an input, except t, which is "
                                "the time. For states or several outputs, use Equations."),
                    .equation = "out = f(a, b, …, t)",
                    .example = "module HEAT Expression text=\"4.19*flow*(hot - cold)\" flow=2 hot=80 cold=20",
                    .glyph_text = "f(x)",
                    .options = { [TEXT] = { "text", N_ ("The formula, such as “k*sqrt(dp)”"), "a + b" } },
                    .shares_config = true, .describe = expression_describe,
                    .configure = expression_configure);
