#include "engine/sdk/fb-decimal.h"

#include <math.h>

#ifdef __SIZEOF_INT128__

#define MOST_DIGITS 19 /* that fit in 64 bits */

__extension__ typedef unsigned __int128 Wide;

static Wide
power_of_ten (int exponent)
{
  Wide power = 1;

  for (; exponent >= 4; exponent -= 4)
    power *= 10000;
  for (; exponent > 0; exponent--)
    power *= 10;
  return power;
}

gboolean
fb_decimal_read (const char *word, const char *end, double *value)
{
  const char *point = NULL;
  guint64 digits = 0;
  int n_digits = 0, n_decimals, shift;
  Wide scaled, divisor;

  for (const char *at = word + (*word == '+' || *word == '-'); at < end; at++)
    if (*at == '.')
      point = at;
    else if (*at > '9' || (n_digits += digits != 0 || *at != '0') > MOST_DIGITS)
      return FALSE;
    else
      digits = digits * 10 + (guint64) (*at - '0');
  n_decimals = point != NULL ? (int) (end - point - 1) : 0;
  if (n_decimals > MOST_DIGITS)
    return FALSE;

  /* The quotient has ten bits to spare, and the last says whether it is whole. So it rounds rightly. */
  shift = 63 + __builtin_clzll (digits | 1);
  scaled = (Wide) digits << shift;
  divisor = power_of_ten (n_decimals);
  *value = ldexp ((double) (scaled / divisor | (scaled % divisor != 0)), -shift);
  *value = *word == '-' ? -*value : *value;
  return TRUE;
}

static void
print_fixed (char *text, guint64 digits, int n_decimals)
{
  char backwards[MOST_DIGITS + 4];
  int n = 0;

  for (; n_decimals > 0 && digits % 10 == 0; n_decimals--)
    digits /= 10;
  for (int place = 0; digits > 0 || place <= n_decimals; place++, digits /= 10)
    {
      if (place == n_decimals && place > 0)
        backwards[n++] = '.';
      backwards[n++] = (char) ('0' + digits % 10);
    }
  while (n > 0)
    *text++ = backwards[--n];
  *text = '\0';
}

/* Rounds @mantissa / 2^@shift to @n_decimals. Returns whether that is nearer to it than to any other double.
 */
static gboolean
round_to (guint64 mantissa, int shift, int n_decimals, guint64 *digits)
{
  Wide spacing = power_of_ten (n_decimals), exact = mantissa * spacing, half = (Wide) 1 << (shift - 1);
  Wide rest = exact & (2 * half - 1), miss;
  gboolean goes_up;

  *digits = (guint64) (exact >> shift);
  goes_up = rest > half || (rest == half && *digits % 2 == 1);
  *digits += goes_up ? 1 : 0;

  /* Below a power of two, doubles are twice as close. */
  miss = goes_up ? 2 * (2 * half - rest) : mantissa == (guint64) 1 << 52 ? 4 * rest : 2 * rest;
  return miss < spacing || (miss == spacing && mantissa % 2 == 0);
}

gboolean
fb_decimal_print (char *text, double value)
{
  static const double powers[] = { 1e-3, 1e-2, 1e-1, 1e0,  1e1,  1e2,  1e3,  1e4,  1e5, 1e6,
                                   1e7,  1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15 };
  double size = fabs (value);
  int exponent, n_decimals = 18, most_decimals;
  guint64 mantissa, digits;

  if (size != 0 && !(size >= 1e-4 && size < 1e15))
    return FALSE;
  for (const double *power = powers; size >= *power; power++)
    n_decimals--;
  mantissa = (guint64) (frexp (size, &exponent) * 0x1p53);
  most_decimals = n_decimals + 2;
  while (!round_to (mantissa, 53 - exponent, n_decimals, &digits) && n_decimals < most_decimals)
    n_decimals++;
  if (signbit (value))
    *text++ = '-';
  print_fixed (text, digits, n_decimals);
  return TRUE;
}

#else

gboolean
fb_decimal_read (const char *word, const char *end, double *value)
{
  return FALSE;
}

gboolean
fb_decimal_print (char *text, double value)
{
  return FALSE;
}

#endif
