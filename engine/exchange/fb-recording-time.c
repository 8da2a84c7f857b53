/* From the cells of the time to seconds since the first row. */
#include "engine/exchange/fb-recording-private.h"
#include "engine/model/fb-error.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define DAY_S 86400.0
#define LONGEST_S 9e9

/* The years 1990 to 2070, as spreadsheets number their days. */
#define FIRST_SERIAL_DAY 32874
#define LAST_SERIAL_DAY 62094

static const struct
{
  double seconds;
  const char *form;
  const char *words[12];
} units[] = {
  { 1, N_ ("seconds"), { "s", "sec", "secs", "second", "seconds", "sek", "sekunden", "秒" } },
  { 1e-3, N_ ("milliseconds"), { "ms", "msec", "millis", "millisecond", "milliseconds", "毫秒" } },
  { 1e-6, N_ ("microseconds"), { "us", "µs", "μs", "usec", "micros", "microseconds", "微秒" } },
  { 1e-9, N_ ("nanoseconds"), { "ns", "nanoseconds" } },
  { 60, N_ ("minutes"), { "min", "mins", "minute", "minutes", "minuten", "分", "分钟" } },
  { 3600, N_ ("hours"), { "h", "hr", "hrs", "hour", "hours", "std", "stunden", "小时" } },
  { DAY_S, N_ ("days"), { "d", "day", "days", "tage", "天" } },
};

double
fb_time_unit_parse (const char *unit)
{
  g_autofree char *word = g_strchomp (g_strdelimit (g_ascii_strdown (unit, -1), ".", ' '));

  for (guint i = 0; i < G_N_ELEMENTS (units); i++)
    if (g_strv_contains (units[i].words, word))
      return units[i].seconds;
  return 0;
}

static void
add_note (FbRecording *self, char *note)
{
  g_ptr_array_add (self->notes, note);
}

static gboolean
check_times (FbRecording *self, const guint *lines, GError **error)
{
  guint n_repeats = 0, first_repeat = 0;

  for (guint i = 1; i < self->n_rows; i++)
    {
      if (self->times_s[i] < self->times_s[i - 1])
        {
          g_set_error (error, FB_RECORDING_ERROR, FB_RECORDING_ERROR_TIME,
                       _ ("At line %u, the time goes backwards: it is %g s before that of line %u. Sort the "
                          "rows from the oldest to the newest, or cut the file there."),
                       lines[i], self->times_s[i - 1] - self->times_s[i], lines[i - 1]);
          return FALSE;
        }
      if (!(self->times_s[i] <= LONGEST_S))
        {
          g_set_error (error, FB_RECORDING_ERROR, FB_RECORDING_ERROR_TIME,
                       _ ("At line %u, the time is centuries after the first. Correct it, or give its unit "
                          "in the heading, as in “time [ms]”."),
                       lines[i]);
          return FALSE;
        }
      if (self->times_s[i] == self->times_s[i - 1] && n_repeats++ == 0)
        first_repeat = lines[i];
    }
  if (n_repeats > 0)
    add_note (self,
              g_strdup_printf (
                  g_dngettext (GETTEXT_PACKAGE, "%u row has the same time as the one before it, at line %u.",
                               "%u rows have the same time as the one before them, the first at line %u.",
                               n_repeats),
                  n_repeats, first_repeat));
  return TRUE;
}

/* ---- Numbers ---- */

/* From "t [min]", "time_ms", "t/h" or "Minutes". Returns 0 if it has none. */
static double
find_unit (const FbRecordingColumn *column)
{
  const char *word = column->name;

  if (*column->unit != '\0')
    return fb_time_unit_parse (column->unit);
  for (const char *at = word; *at != '\0'; at++)
    if (strchr (" _/,-", *at) != NULL)
      word = at + 1;

  /* A lone letter names a quantity, and a "time of day" is not in days. */
  return (word == column->name && strlen (word) == 1) || g_ascii_strcasecmp (word, "day") == 0
             ? 0
             : fb_time_unit_parse (word);
}

/* A spreadsheet's dates come in small steps that are no round numbers. */
static gboolean
are_serial_days (const double *numbers, guint n_rows)
{
  if (numbers[0] < FIRST_SERIAL_DAY || numbers[n_rows - 1] > LAST_SERIAL_DAY ||
      numbers[n_rows - 1] - numbers[0] > 0.05 * (n_rows - 1))
    return FALSE;
  for (guint i = 1; i < n_rows; i++)
    if (fabs (remainder (numbers[i] - numbers[0], 1e-3)) > 1e-7)
      return TRUE;
  return FALSE;
}

/* Since 1970, this century has ten digits of seconds. */
static double
guess_unit (const double *numbers, guint n_rows)
{
  for (int i = 1; i <= 3; i++)
    if (numbers[0] * units[i].seconds > 9e8 && numbers[0] * units[i].seconds < 4e9)
      return units[i].seconds;
  return are_serial_days (numbers, n_rows) ? DAY_S : 1;
}

gboolean
fb_recording_time_by_numbers (FbRecording *self, const guint *lines, GError **error)
{
  FbRecordingColumn *column = &self->columns[self->time_column];
  double stated = find_unit (column), unit = stated > 0 ? stated : guess_unit (column->values, self->n_rows);
  double first = column->values[0];

  /* What is finer than this is the rounding of the numbers. */
  double ticks = stated == 0 && unit == DAY_S ? 1e3 : fabs (first * unit) > 1e5 ? 1e6 : 1e9;

  self->times_s = g_steal_pointer (&column->values);
  column->n_values = 0;
  for (guint i = 0; i < self->n_rows; i++)
    self->times_s[i] = rint ((self->times_s[i] - first) * unit * ticks) / ticks;
  for (guint i = 0; i < G_N_ELEMENTS (units); i++)
    if (units[i].seconds == unit)
      self->time_form = g_strdup (_ (units[i].form));
  if (stated == 0 && (unit != 1 || *column->unit != '\0'))
    add_note (self, g_strdup_printf (_ ("The time “%s” at line %u is taken to be in %s. If it is not, give "
                                        "its unit in the heading, as in “time [min]”."),
                                     self->first_time, lines[0], self->time_form));
  return check_times (self, lines, error);
}

/* ---- Clock times ---- */

static double
to_seconds (gint64 days, gint64 time_ns)
{
  return ABS (days) < 50000 ? (double) (days * FB_DAY_NS + time_ns) / 1e9
                            : (double) days * DAY_S + (double) time_ns / 1e9;
}

/* A clock that falls by half its round or more has gone round. One that then rises by nearly all of it has
 * gone back. */
static void
time_by_clock (FbRecording *self, const FbStamp *stamps)
{
  g_autofree char *heading = g_ascii_strdown (self->columns[self->time_column].heading, -1);
  const char *unit = self->columns[self->time_column].unit;
  gboolean says_minutes =
      stamps->lacks_seconds &&
      (strstr (heading, "m:s") != NULL || strstr (unit, "m:s") != NULL || strstr (unit, "min:s") != NULL) &&
      strstr (heading, "h:m") == NULL && strstr (unit, "h:m") == NULL;
  gint64 round_ns = stamps->lacks_hours ? FB_DAY_NS / 24 : says_minutes ? FB_DAY_NS / 24 * 60 : FB_DAY_NS;
  gint64 n_rounds = 0;

  for (guint i = 0; i < self->n_rows; i++)
    {
      n_rounds += i > 0 && stamps[i - 1].clock_ns <= round_ns &&
                  stamps[i - 1].clock_ns - stamps[i].clock_ns >= round_ns / 2;
      n_rounds -= n_rounds > 0 && stamps[i].clock_ns - stamps[i - 1].clock_ns > round_ns / 24 * 23;
      self->times_s[i] =
          ((double) n_rounds * (double) round_ns + (double) (stamps[i].clock_ns - stamps->clock_ns)) /
          (says_minutes ? 60e9 : 1e9);
    }
  self->time_form = g_strdup (stamps->lacks_hours || says_minutes ? _ ("minutes and seconds")
                              : stamps->lacks_seconds             ? _ ("hours and minutes")
                                                                  : _ ("clock time"));
}

/* ---- Dates ---- */

static const char *const order_forms[] = {
  [FB_DATE_ORDER_DMY] = N_ ("day, month, year"),
  [FB_DATE_ORDER_MDY] = N_ ("month, day, year"),
  [FB_DATE_ORDER_YMD] = N_ ("year, month, day"),
};

static gboolean
has_new_date (const FbStamp *stamps, guint row)
{
  return row == 0 || memcmp (stamps[row].date, stamps[row - 1].date, sizeof stamps->date) != 0;
}

static gint64
count_days (const FbStamp *stamps, guint row, FbDateOrder order)
{
  return (gint64) fb_stamp_get_day (&stamps[row], order) - fb_stamp_get_day (stamps, order);
}

/* The first row whose date does not exist in @order, or @n_rows. */
static guint
find_misfit (const FbStamp *stamps, guint n_rows, FbDateOrder order)
{
  guint row = 0;

  while (row < n_rows && (!has_new_date (stamps, row) || fb_stamp_get_day (&stamps[row], order) != 0))
    row++;
  return row;
}

/* The first row to which the two orders give different times, or @n_rows. */
static guint
find_difference (const FbStamp *stamps, guint n_rows, FbDateOrder a, FbDateOrder b)
{
  guint row = 0;

  while (row < n_rows &&
         (!has_new_date (stamps, row) || count_days (stamps, row, a) == count_days (stamps, row, b)))
    row++;
  return row;
}

static char *
spell_date (const FbStamp *stamp)
{
  return g_strdup_printf (stamp->has_dots ? "%02u.%02u.%02u" : "%02u/%02u/%02u", stamp->date[0],
                          stamp->date[1], stamp->date[2]);
}

static void
refuse_misfit (const FbStamp *stamp, guint line, FbDateOrder order, GError **error)
{
  g_autofree char *date = spell_date (stamp);

  g_set_error (
      error, FB_RECORDING_ERROR, FB_RECORDING_ERROR_DATE_ORDER,
      _ ("At line %u, %s is no date in the order %s. State the order of day and month, or correct the date."),
      line, date, _ (order_forms[order]));
}

/* Fills @orders with those that the dates allow. With none, it refuses. */
static guint
list_orders (const FbStamp *stamps, guint n_rows, const guint *lines, FbDateOrder orders[3], GError **error)
{
  FbDateOrder furthest = FB_DATE_ORDER_DMY;
  guint n_orders = 0, n_brief = 0, furthest_row = 0;

  for (FbDateOrder order = FB_DATE_ORDER_DMY; order <= FB_DATE_ORDER_YMD; order++)
    {
      guint row = find_misfit (stamps, n_rows, order);

      /* Those who write dots put the day before the month. */
      if (row == n_rows && !(order == FB_DATE_ORDER_MDY && n_orders > 0 && stamps->has_dots))
        orders[n_orders++] = order;
      if (row > furthest_row)
        {
          furthest = order;
          furthest_row = row;
        }
    }
  if (n_orders == 0)
    refuse_misfit (&stamps[furthest_row], lines[furthest_row], furthest, error);

  /* Where a short year is taken for the day, each midnight lasts a year. */
  for (guint i = 0; i < n_orders && stamps->date[2] < 100; i++)
    if (ABS (count_days (stamps, n_rows - 1, orders[i])) < 365)
      orders[n_brief++] = orders[i];
  return n_brief > 0 ? n_brief : n_orders;
}

/* Returns FB_DATE_ORDER_UNSTATED if it refuses. */
static FbDateOrder
find_order (FbRecording *self, const FbStamp *stamps, const guint *lines, GError **error)
{
  FbDateOrder orders[3] = { FB_DATE_ORDER_UNSTATED };
  guint n_orders = list_orders (stamps, self->n_rows, lines, orders, error);

  for (guint i = 1; i < n_orders; i++)
    {
      guint row = find_difference (stamps, self->n_rows, orders[0], orders[i]);
      g_autofree char *first = NULL;
      g_autofree char *date = NULL;

      if (row == self->n_rows)
        continue;
      first = spell_date (stamps);
      date = spell_date (&stamps[row]);
      g_set_error (error, FB_RECORDING_ERROR, FB_RECORDING_ERROR_DATE_ORDER,
                   _ ("At line %u, day and month are ambiguous: the days from %s to %s are %d in the order "
                      "“%s”, but %d in the order “%s”. State the order."),
                   lines[row], first, date, (int) count_days (stamps, row, orders[0]),
                   _ (order_forms[orders[0]]), (int) count_days (stamps, row, orders[i]),
                   _ (order_forms[orders[i]]));
      return FB_DATE_ORDER_UNSTATED;
    }
  if (n_orders > 1 && orders[1] == FB_DATE_ORDER_MDY && !stamps->is_ordered)
    add_note (self, g_strdup_printf (_ ("At line %u, day and month are ambiguous in “%s”. The times between "
                                        "the rows are the same either way."),
                                     lines[0], self->first_time));
  return orders[0];
}

gboolean
fb_recording_time_by_stamps (FbRecording *self, const FbStamp *stamps, FbDateOrder order, const guint *lines,
                             GError **error)
{
  gint64 days = 0;
  guint misfit;

  self->times_s = g_new (double, self->n_rows);
  if (!stamps->has_date)
    {
      time_by_clock (self, stamps);
      return check_times (self, lines, error);
    }

  if (order == FB_DATE_ORDER_UNSTATED)
    order = find_order (self, stamps, lines, error);
  if (order == FB_DATE_ORDER_UNSTATED)
    return FALSE;
  misfit = find_misfit (stamps, self->n_rows, order);
  if (misfit < self->n_rows)
    {
      refuse_misfit (&stamps[misfit], lines[misfit], order, error);
      return FALSE;
    }
  for (guint i = 0; i < self->n_rows; i++)
    {
      if (has_new_date (stamps, i))
        days = count_days (stamps, i, order);
      self->times_s[i] = to_seconds (days, stamps[i].clock_ns - stamps->clock_ns);
    }
  self->time_form = stamps->is_ordered ? g_strdup (_ ("date and time"))
                                       : g_strdup_printf (_ ("%s and time"), _ (order_forms[order]));
  return check_times (self, lines, error);
}
