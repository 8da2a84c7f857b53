#include "engine/exchange/fb-stamp.h"

#include <string.h>

#define HOUR_NS (3600 * FB_SECOND_NS)
#define MINUTE_NS (60 * FB_SECOND_NS)
#define LONGEST_WORD 16
#define FIRST_SHORT_YEAR 70

/* How they begin in English, German, French, Spanish, Italian and Dutch. */
static const char *const months[12][6] = {
  { "jan", "jän", "ene", "gen" },
  { "feb", "fév" },
  { "mar", "mär", "mrz", "maa", "mrt" },
  { "apr", "avr", "abr" },
  { "may", "mai", "mag", "mei" },
  { "jun", "juin", "giu" },
  { "jul", "juil", "lug" },
  { "aug", "aoû", "ago" },
  { "sep", "set" },
  { "oct", "okt", "ott" },
  { "nov" },
  { "dec", "dez", "déc", "dic" },
};

static const char *const weekdays[] = { "mon", "tue", "wed", "thu", "fri", "sat", "sun", "星期", "周", NULL };
static const char *const fillers[] = { "t",  "st", "nd", "rd", "th", "at", "uhr",
                                       "年", "月", "日", "년", "월", "일", NULL };
static const char *const mornings[] = { "am", "a.m", "上午", "午前", "오전", NULL };
static const char *const afternoons[] = { "pm", "p.m", "下午", "午後", "오후", NULL };

/* Only differences count, so it is enough to know which zones are an hour ahead of their winter's. */
static const char *const winter_zones[] = { "z",   "utc", "gmt", "wet", "cet",  "eet", "mez", "est",
                                            "cst", "mst", "pst", "ist", "aest", "jst", NULL };
static const char *const summer_zones[] = { "bst", "west", "cest", "eest", "mesz", "edt",
                                            "cdt", "mdt",  "pdt",  "aedt", NULL };

typedef struct
{
  const char *at;
  FbStamp *stamp;
  gint64 parts[3];
  int n_parts, n_first_digits;
  int month; /* that was named, or 0 */
  enum
  {
    WHOLE_DAY,
    MORNING,
    AFTERNOON
  } half;
  gint64 offset_ns;
} Scanner;

/* Returns the count of digits. Those after the 15th are dropped. */
static int
read_digits (Scanner *self, gint64 *number)
{
  int count = 0;

  for (*number = 0; g_ascii_isdigit (*self->at); self->at++, count++)
    if (count < 15)
      *number = *number * 10 + (*self->at - '0');
  return count;
}

static gboolean
skip (Scanner *self, const char *text)
{
  if (*self->at != *text || !g_str_has_prefix (self->at, text))
    return FALSE;
  self->at += strlen (text);
  return TRUE;
}

static gboolean
skip_before_digit (Scanner *self, const char *marks)
{
  if (*self->at == '\0' || strchr (marks, *self->at) == NULL || !g_ascii_isdigit (self->at[1]))
    return FALSE;
  self->at++;
  return TRUE;
}

static gint64
read_fraction_ns (Scanner *self)
{
  gint64 fraction_ns = 0;

  for (gint64 digit_ns = FB_SECOND_NS / 10; g_ascii_isdigit (*self->at); digit_ns /= 10)
    fraction_ns += digit_ns * (*self->at++ - '0');
  return fraction_ns;
}

static gboolean
has_whole_date (const Scanner *self)
{
  return self->n_parts + (self->month != 0) == 3;
}

static gboolean
set_clock (Scanner *self, gint64 hours, gint64 minutes, gint64 seconds)
{
  if (self->stamp->has_clock || hours > 99999 || minutes > 59 || seconds > 60)
    return FALSE;
  self->stamp->has_clock = TRUE;
  self->stamp->clock_ns = hours * HOUR_NS + minutes * MINUTE_NS + seconds * FB_SECOND_NS;
  if (!self->stamp->lacks_seconds && skip_before_digit (self, ".,:"))
    self->stamp->clock_ns += read_fraction_ns (self);
  return TRUE;
}

/* From the minutes on. */
static gboolean
read_clock (Scanner *self, gint64 hours)
{
  gint64 minutes, seconds = 0;

  read_digits (self, &minutes);
  if (skip_before_digit (self, has_whole_date (self) ? ":.-" : ":") ||
      (skip (self, "分") && g_ascii_isdigit (*self->at)))
    {
      read_digits (self, &seconds);
      if (!set_clock (self, hours, minutes, seconds))
        return FALSE;
      skip (self, "秒");
      return TRUE;
    }
  self->stamp->lacks_hours =
      self->n_parts == 0 && (*self->at == '.' || *self->at == ',') && g_ascii_isdigit (self->at[1]);
  self->stamp->lacks_seconds = !self->stamp->lacks_hours;
  return self->stamp->lacks_hours ? set_clock (self, hours / 60, hours % 60, minutes)
                                  : set_clock (self, hours, minutes, 0);
}

static gboolean
set_packed_clock (Scanner *self, gint64 number)
{
  return set_clock (self, number / 10000, number / 100 % 100, number % 100);
}

static gboolean
read_number (Scanner *self)
{
  gint64 number;
  int n_digits = read_digits (self, &number);

  if (skip_before_digit (self, has_whole_date (self) ? ":.-" : ":") || skip (self, "时") || skip (self, "時"))
    return read_clock (self, number);
  if (has_whole_date (self))
    return n_digits == 6 && set_packed_clock (self, number);
  if (self->n_parts == 0 && self->month == 0 && (n_digits == 8 || n_digits == 12 || n_digits == 14))
    {
      gint64 whole = number * (n_digits == 8 ? 1000000 : n_digits == 12 ? 100 : 1), date = whole / 1000000;

      memcpy (self->parts, (gint64[]){ date / 10000, date / 100 % 100, date % 100 }, sizeof self->parts);
      self->n_parts = 3;
      self->n_first_digits = 4;
      return date / 1000000 >= 19 && date / 1000000 <= 20 &&
             (n_digits == 8 || set_packed_clock (self, whole % 1000000));
    }
  if (self->n_parts == 0)
    {
      self->n_first_digits = g_str_has_prefix (self->at, "年") ? 4 : n_digits;
      self->stamp->has_dots = *self->at == '.';
    }
  self->parts[self->n_parts++] = number;
  return n_digits <= 2 || n_digits == 4;
}

/* After its sign. */
static gboolean
read_offset (Scanner *self, int sign)
{
  gint64 hours, minutes = 0;

  if (read_digits (self, &hours) > 2)
    {
      minutes = hours % 100;
      hours /= 100;
    }
  else if (skip_before_digit (self, ":"))
    read_digits (self, &minutes);
  if (hours > 14 || minutes > 59)
    return FALSE;
  self->offset_ns = sign * (hours * HOUR_NS + minutes * MINUTE_NS);
  return TRUE;
}

static gboolean
begins_with_any (const char *word, const char *const *starts)
{
  for (; *starts != NULL; starts++)
    if (g_str_has_prefix (word, *starts))
      return TRUE;
  return FALSE;
}

static gboolean
read_word (Scanner *self)
{
  char word[LONGEST_WORD + 1] = { 0 };

  /* In Chinese, nothing parts this from the next word. */
  if (skip (self, "日"))
    return TRUE;
  for (int n = 0; g_ascii_isalpha (*self->at) || (guchar) *self->at >= 0x80 ||
                  (n == 1 && *self->at == '.' && g_ascii_tolower (self->at[1]) == 'm');
       n++)
    {
      if (n == LONGEST_WORD)
        return FALSE;
      word[n] = g_ascii_tolower (*self->at++);
    }
  if (g_strv_contains (fillers, word) || g_strv_contains (winter_zones, word))
    return TRUE;
  if (g_strv_contains (mornings, word) || g_strv_contains (afternoons, word))
    {
      self->half = g_strv_contains (mornings, word) ? MORNING : AFTERNOON;
      return TRUE;
    }
  for (int i = 0; i < 12 && self->month == 0 && self->n_parts < 3; i++)
    if (begins_with_any (word, months[i]))
      {
        self->month = i + 1;
        return TRUE;
      }
  if (!g_strv_contains (summer_zones, word))
    return begins_with_any (word, weekdays);
  self->offset_ns = HOUR_NS;
  return TRUE;
}

static gboolean
read_next (Scanner *self)
{
  if (g_ascii_isdigit (*self->at))
    return read_number (self);
  if (self->stamp->has_clock && (self->n_parts == 0 || has_whole_date (self)) &&
      skip_before_digit (self, "+-"))
    return read_offset (self, self->at[-1] == '-' ? -1 : 1);
  if (strchr (" -/.,_", *self->at) != NULL)
    {
      self->at++;
      return TRUE;
    }
  return skip (self, "\u00a0") || skip (self, "\u202f") ||
         ((g_ascii_isalpha (*self->at) || (guchar) *self->at >= 0x80) && read_word (self));
}

static gboolean
settle_date (const Scanner *self)
{
  FbStamp *stamp = self->stamp;
  gboolean has_year_first = self->n_first_digits == 4;

  stamp->has_date = TRUE;
  stamp->is_ordered = has_year_first || self->month != 0;
  for (int i = 0; i < 3; i++)
    stamp->date[i] = (guint16) self->parts[i];
  if (self->month != 0)
    {
      stamp->date[0] = (guint16) self->parts[has_year_first ? 0 : 1];
      stamp->date[1] = (guint16) self->month;
      stamp->date[2] = (guint16) self->parts[has_year_first ? 1 : 0];
    }
  for (FbDateOrder order = FB_DATE_ORDER_DMY; order <= FB_DATE_ORDER_YMD; order++)
    if (fb_stamp_get_day (stamp, order) != 0)
      return stamp->clock_ns <= FB_DAY_NS;
  return FALSE;
}

gboolean
fb_stamp_parse (const char *cell, FbStamp *stamp)
{
  Scanner self = { cell, stamp };

  *stamp = (FbStamp){ 0 };
  if (*cell == '-')
    return FALSE;
  while (*self.at != '\0')
    if (!read_next (&self))
      return FALSE;
  if (self.half != WHOLE_DAY && stamp->clock_ns < 13 * HOUR_NS)
    stamp->clock_ns = stamp->clock_ns % (12 * HOUR_NS) + (self.half == AFTERNOON ? 12 * HOUR_NS : 0);
  if (has_whole_date (&self) ? !settle_date (&self)
                             : self.n_parts > 0 || self.month != 0 || !stamp->has_clock)
    return FALSE;
  stamp->clock_ns -= self.offset_ns;
  return TRUE;
}

guint32
fb_stamp_get_day (const FbStamp *self, FbDateOrder order)
{
  static const int places[][3] = {
    [FB_DATE_ORDER_DMY] = { 2, 1, 0 },
    [FB_DATE_ORDER_MDY] = { 2, 0, 1 },
    [FB_DATE_ORDER_YMD] = { 0, 1, 2 },
  };
  const int *place = places[self->is_ordered ? FB_DATE_ORDER_YMD : order];
  guint year = self->date[place[0]], month = self->date[place[1]], day = self->date[place[2]];
  GDate date;

  if (year < 100)
    year += year < FIRST_SHORT_YEAR ? 2000 : 1900;
  if (day > 31 || month > 12 || !g_date_valid_dmy (day, month, year))
    return 0;
  g_date_clear (&date, 1);
  g_date_set_dmy (&date, day, month, year);
  return g_date_get_julian (&date);
}
