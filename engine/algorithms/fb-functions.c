/* Elementary functions of one signal. */
#include "engine/algorithms/fb-matrix.h"
#include "engine/algorithms/fb-pieces.h"

#include <stdlib.h>

enum
{
  IN,
  OUT
};

static const FbPort abs_ports[] = {
  [IN] = { FB_INPUT, "in", N_ ("Signal of either sign") },
  [OUT] = { FB_OUTPUT, "out", N_ ("Its size") },
};

FB_INLINE void
abs_output (FbCall call)
{
  fb_put (call, OUT, fabs (fb_get (call, IN)));
}

FB_DEFINE_FUNCTION (abs, .name = "Abs", .group = N_ ("Arithmetic"), .summary = N_ ("Absolute value"),
                    .help = N_ ("Drops the sign of a signal, as when only the size of a deviation matters."),
                    .equation = "out = |in|", .glyph_text = "|x|");

enum
{
  ROOT_K = OUT + 1,
  ROOT_CUTOFF
};

static const FbPort root_ports[] = {
  [IN] = { FB_INPUT, "in", N_ ("Signal, such as a differential pressure") },
  [OUT] = { FB_OUTPUT, "out", N_ ("Its square root") },
  [ROOT_K] = { FB_COEFFICIENT, "k", N_ ("Gain"), .preset = 1 },
  [ROOT_CUTOFF] = { FB_COEFFICIENT, "cutoff", N_ ("Input below which the output is 0"), FB_AT_LEAST (0) },
};

FB_INLINE void
root_output (FbCall call)
{
  double in = fb_get (call, IN);

  fb_put (call, OUT, fb_get (call, ROOT_K) * sqrt (in < fb_get (call, ROOT_CUTOFF) ? 0 : in));
}

FB_DEFINE_FUNCTION (root, .name = "Root", .group = N_ ("Arithmetic"), .summary = N_ ("Square root"),
                    .help = N_ ("Turns the pressure drop across an orifice into a flow. The cut-off keeps "
                                "noise near zero from reading as flow, and a negative input gives 0."),
                    .equation = "out = in < cutoff ? 0 : k·√in",
                    .glyph = "M 10 58 L 22 52 L 36 82 L 52 20 L 92 20 M 62 44 L 84 72 M 84 44 L 62 72");

enum
{
  POWER_EXPONENT = OUT + 1,
  POWER_K
};

static const FbPort power_ports[] = {
  [IN] = { FB_INPUT, "in", N_ ("Base") },
  [OUT] = { FB_OUTPUT, "out", N_ ("The power") },
  [POWER_EXPONENT] = { FB_COEFFICIENT, "exponent", N_ ("Exponent"), .preset = 2 },
  [POWER_K] = { FB_COEFFICIENT, "k", N_ ("Gain"), .preset = 1 },
};

FB_INLINE void
power_output (FbCall call)
{
  fb_put (call, OUT, fb_get (call, POWER_K) * pow (fb_get (call, IN), fb_get (call, POWER_EXPONENT)));
}

FB_DEFINE_FUNCTION (
    power, .name = "Power", .group = N_ ("Arithmetic"), .summary = N_ ("Raise to a power"),
    .help = N_ ("Raises a signal to a power, as in the fan laws. A negative input needs a whole exponent; "
                "with any other, the output keeps its last value and is marked bad."),
    .equation = "out = k·in^exponent", .glyph_text = "xⁿ");

enum
{
  EXP_RATE = OUT + 1,
  EXP_K
};

static const FbPort exp_ports[] = {
  [IN] = { FB_INPUT, "in", N_ ("Exponent") },
  [OUT] = { FB_OUTPUT, "out", N_ ("The exponential") },
  [EXP_RATE] = { FB_COEFFICIENT, "rate", N_ ("Factor on the input"), .preset = 1 },
  [EXP_K] = { FB_COEFFICIENT, "k", N_ ("Output for an input of 0"), .preset = 1 },
};

FB_INLINE void
exp_output (FbCall call)
{
  fb_put (call, OUT, fb_get (call, EXP_K) * exp (fb_get (call, EXP_RATE) * fb_get (call, IN)));
}

FB_DEFINE_FUNCTION (exp, .name = "Exp", .group = N_ ("Arithmetic"), .summary = N_ ("Exponential"),
                    .help = N_ ("Grows by the same factor for each equal change of its input, as the rate of "
                                "a reaction does with temperature."),
                    .equation = "out = k·exp(rate·in)", .glyph_text = "eˣ");

enum
{
  LOG_K = OUT + 1
};
enum
{
  BASE
};

static const char *const bases[] = { "e", "10", "2", NULL };

static const FbPort log_ports[] = {
  [IN] = { FB_INPUT, "in", N_ ("Signal above 0"), .preset = 1 },
  [OUT] = { FB_OUTPUT, "out", N_ ("Its logarithm") },
  [LOG_K] = { FB_COEFFICIENT, "k", N_ ("Gain"), .preset = 1 },
};

static bool
log_configure (FbSetup *setup)
{
  return fb_setup_keep_choice (setup, BASE, "base", bases);
}

FB_INLINE void
log_output (FbCall call)
{
  static double (*const functions[]) (double) = { log, log10, log2 };

  fb_put (call, OUT, fb_get (call, LOG_K) * functions[fb_choice (call)](fb_get (call, IN)));
}

FB_DEFINE_FUNCTION (log, .name = "Log", .group = N_ ("Arithmetic"), .summary = N_ ("Logarithm"),
                    .help = N_ ("Takes a logarithm; base 10 with k = −1 turns a concentration into pH. While "
                                "the input is 0 or less, the output keeps its last value and is marked bad."),
                    .equation = "out = k·ln(in)/ln(base)", .glyph_text = "log",
                    .options = { [BASE] = { "base", N_ ("Base of the logarithm"), "e", .choices = bases } },
                    .configure = log_configure);

enum
{
  TRIG_DEGREES = OUT + 1
};
enum
{
  FUNCTION
};

#define FIRST_INVERSE 3

static const char *const trig_names[] = { "sin", "cos", "tan", "asin", "acos", "atan", NULL };

static const FbPort trig_ports[] = {
  [IN] = { FB_INPUT, "in", N_ ("Angle, or for an inverse function a ratio") },
  [OUT] = { FB_OUTPUT, "out", N_ ("Value of the function") },
  [TRIG_DEGREES] = { FB_COEFFICIENT, "degrees", N_ ("Angles are in degrees, not radians"), FB_BOOL },
};

static bool
trig_configure (FbSetup *setup)
{
  return fb_setup_keep_choice (setup, FUNCTION, "function", trig_names);
}

FB_INLINE void
trig_output (FbCall call)
{
  static double (*const functions[]) (double) = { sin, cos, tan, asin, acos, atan };
  double radians = fb_get_bool (call, TRIG_DEGREES) ? M_PI / 180 : 1;
  double in = fb_get (call, IN);
  int choice = fb_choice (call);

  fb_put (call, OUT,
          choice < FIRST_INVERSE ? functions[choice](in * radians) : functions[choice](in) / radians);
}

FB_DEFINE_FUNCTION (
    trig, .name = "Trig", .group = N_ ("Arithmetic"), .summary = N_ ("Trigonometric function"),
    .help = N_ ("A sine, cosine or tangent, or the inverse of one, as for a load angle or a power factor. "
                "Outside an inverse's domain, the output keeps its last value and is marked bad."),
    .equation = "out = function(in)", .glyph = "M 10 80 L 88 80 L 88 20 Z M 44 80 C 44 72 42 66 37 59",
    .options = { [FUNCTION] = { "function", N_ ("Function to apply"), "sin", .choices = trig_names } },
    .configure = trig_configure);

enum
{
  COEFS
};

static const FbPort polynomial_ports[] = {
  [IN] = { FB_INPUT, "in", N_ ("The variable") },
  [OUT] = { FB_OUTPUT, "out", N_ ("Value of the polynomial") },
};

static void
polynomial_free (void *config)
{
  fb_matrix_clear (config);
  free (config);
}

static bool
polynomial_configure (FbSetup *setup)
{
  FbMatrix *coefs = fb_setup_keep_new (setup, sizeof *coefs, polynomial_free);

  if (!fb_matrix_parse (coefs, setup, COEFS, "coefs"))
    return false;
  return coefs->n_rows == 1 ||
         fb_setup_refuse (setup, N_ ("“coefs” must be one row of numbers. List them highest power first."));
}

FB_INLINE void
polynomial_output (FbCall call)
{
  const FbMatrix *coefs = fb_config (call);
  double sum = 0;

  for (int i = 0; i < coefs->n_columns; i++)
    sum = sum * fb_get (call, IN) + coefs->cells[i];
  fb_put (call, OUT, sum);
}

FB_DEFINE_FUNCTION (
    polynomial, .name = "Polynomial", .group = N_ ("Arithmetic"), .summary = N_ ("Polynomial in one signal"),
    .help = N_ (
        "Evaluates a fitted curve, such as a pump's head against its flow. For 2x² − 3, coefs is “2 0 -3”."),
    .equation = "out = cₙ·inⁿ + … + c₁·in + c₀", .glyph = "M 12 86 C 40 0 36 30 50 50 C 64 70 60 100 88 14",
    .glyph_axes = FB_CROSSED_AXES,
    .options = { [COEFS] = { "coefs", N_ ("Coefficients, highest power first"), "1 0" } },
    .configure = polynomial_configure);
