#include "engine/tuning/fb-ranges.h"

#include "engine/commands/fb-apply.h"
#include "engine/commands/fb-read.h"
#include "engine/model/fb-composite.h"
#include "engine/model/fb-rules.h"
#include "engine/sdk/fb-words.h"

#include <glib/gi18n-lib.h>

#define SIZES 1e5 /* from the least that matters in a range that holds 0, to the greatest */

static void
range_clear (gpointer data)
{
  g_free (((FbRange *) data)->tag);
}

GArray *
fb_ranges_new (void)
{
  GArray *self = g_array_new (FALSE, TRUE, sizeof (FbRange));

  g_array_set_clear_func (self, range_clear);
  return self;
}

void
fb_ranges_add (GArray *self, const char *tag, double low, double high)
{
  FbRange range = { g_strdup (tag), low, high };

  g_array_append_val (self, range);
}

gboolean
fb_ranges_parse (GArray *self, const char *text, GError **error)
{
  g_autofree char *tag = g_utf8_make_valid (text, -1);
  char *low_word = strchr (tag, '=');
  char *high_word = low_word != NULL ? strchr (low_word, ':') : NULL;
  double low, high;

  if (high_word == NULL || low_word == tag)
    return fb_refuse (error, _ ("“%s” is not a range. Write TAG=LOW:HIGH, such as LIC.kp=0.1:50."), tag);
  *low_word++ = '\0';
  *high_word++ = '\0';
  if (!fb_read_number (tag, low_word, TRUE, &low, error) ||
      !fb_read_number (tag, high_word, TRUE, &high, error))
    return FALSE;
  fb_ranges_add (self, tag, low, high);
  return TRUE;
}

GVariant *
fb_ranges_encode (const GArray *self)
{
  GVariantBuilder builder;

  g_variant_builder_init (&builder, G_VARIANT_TYPE (FB_RANGES_TYPE));
  for (guint i = 0; i < self->len; i++)
    {
      const FbRange *range = &g_array_index (self, FbRange, i);

      g_variant_builder_add (&builder, "(sdd)", range->tag, range->low, range->high);
    }
  return g_variant_builder_end (&builder);
}

GArray *
fb_ranges_decode (GVariant *variant)
{
  GArray *self = fb_ranges_new ();
  GVariantIter iter;
  FbRange range;

  /* One too many is enough for the check to refuse. */
  g_variant_iter_init (&iter, variant);
  while (self->len <= FB_MAX_RANGES &&
         g_variant_iter_next (&iter, "(sdd)", &range.tag, &range.low, &range.high))
    g_array_append_val (self, range);
  return self;
}

static void
print_set (GString *text, const char *tag, double value)
{
  char number[FB_NUMBER_SIZE];

  g_string_append_printf (text, "set %s %s\n", tag, fb_format_number (number, value));
}

void
fb_ranges_print (const GArray *self, const double *values, GString *text)
{
  for (guint i = 0; i < self->len; i++)
    print_set (text, g_array_index (self, FbRange, i).tag, values[i]);
}

static gboolean
try_value (FbModel *model, const char *tag, double value, GError **error)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (FbEdit) edit = NULL;

  print_set (text, tag, value);
  edit = fb_apply_text (model, text->str, error);
  return edit != NULL;
}

static gboolean
check_range (const FbRange *range, FbModel *model, FbRef *variable, GError **error)
{
  FbVariableInfo info;

  if (!fb_model_resolve (model, range->tag, variable, error) ||
      !fb_check_is_live (fb_model_get (model, variable->id), error))
    return FALSE;
  if (!isfinite (range->high - range->low) || range->low >= range->high)
    return fb_refuse (error, _ ("Give “%s” two finite bounds, with the lower one first."), range->tag);
  if (fb_model_describe (model, *variable, &info) && info.type != FB_REAL)
    return fb_refuse (error, _ ("“%s” is not a real number, so it cannot be varied."), range->tag);
  return try_value (model, range->tag, range->low, error) &&
         try_value (model, range->tag, range->high, error);
}

gboolean
fb_ranges_check (const GArray *self, FbModel *model, GError **error)
{
  FbRef variables[FB_MAX_RANGES];

  if (self->len == 0 || self->len > FB_MAX_RANGES)
    return fb_refuse (error, _ ("Choose from 1 to %d coefficients to vary."), FB_MAX_RANGES);
  for (guint i = 0; i < self->len; i++)
    {
      const FbRange *range = &g_array_index (self, FbRange, i);

      if (!check_range (range, model, &variables[i], error))
        return FALSE;
      variables[i] = fb_model_follow (model, variables[i]);
      for (guint k = 0; k < i; k++)
        if (fb_ref_equal (variables[k], variables[i]))
          return fb_refuse (error, _ ("“%s” is varied twice. Give it one range."), range->tag);
    }
  return TRUE;
}

static gboolean
is_logarithmic (const FbRange *self)
{
  double ratio = self->high / self->low;

  return isnormal (ratio) && ratio > 0 && (ratio >= 10 || ratio <= 0.1);
}

double
fb_range_get_value (const FbRange *self, double fraction)
{
  double value = is_logarithmic (self) ? self->low * pow (self->high / self->low, fraction)
                                       : self->low + fraction * (self->high - self->low);

  return fraction >= 1 ? self->high : fmin (fmax (value, self->low), self->high);
}

double
fb_range_get_fraction (const FbRange *self, double value)
{
  double within = fmin (fmax (value, self->low), self->high);

  return is_logarithmic (self) ? log (within / self->low) / log (self->high / self->low)
                               : (within - self->low) / (self->high - self->low);
}

static gboolean
holds_zero (const FbRange *self)
{
  return self->low <= 0 && self->high >= 0;
}

/* It is like a logarithm, but goes through 0. */
static double
get_size (const FbRange *self, double value)
{
  return asinh (value / fmax (-self->low, self->high) * SIZES);
}

double
fb_range_unspread (const FbRange *self, double value)
{
  double fraction = fb_range_get_fraction (self, value), low, high;

  if (!holds_zero (self))
    return fraction;
  low = get_size (self, self->low);
  high = get_size (self, self->high);
  return (fraction + (fmin (fmax (get_size (self, value), low), high) - low) / (high - low)) / 2;
}

double
fb_range_spread (const FbRange *self, double fraction)
{
  double low = self->low, high = self->high;

  if (!holds_zero (self) || fraction <= 0 || fraction >= 1)
    return fb_range_get_value (self, fraction);
  if (fraction == fb_range_unspread (self, 0))
    return 0;
  for (int i = 0; i < DBL_MANT_DIG; i++)
    {
      double middle = low + (high - low) / 2;

      *(fb_range_unspread (self, middle) < fraction ? &low : &high) = middle;
    }
  return high;
}

double
fb_range_round (const FbRange *self, double value, int n_digits)
{
  char format[16], text[G_ASCII_DTOSTR_BUF_SIZE];

  g_snprintf (format, sizeof format, "%%.%dg", n_digits);
  value = g_ascii_strtod (g_ascii_formatd (text, sizeof text, format, value), NULL);
  return fmin (fmax (value, self->low), self->high);
}
