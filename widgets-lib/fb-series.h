/* The past of one variable, in bounded memory. Recent samples are kept one by one, and older ones in
 * ever longer runs that remember their extremes, so that no spike is lost. */
#pragma once

#include <glib.h>

/* Consecutive samples. A bad sample is NAN; if all are bad, `min` is above `max`. */
typedef struct
{
  gint64 first_us, last_us;
  double first, last;
  double min, max;
  gboolean has_bad;
} FbRun;

typedef struct FbSeries FbSeries;

FbSeries *fb_series_new (void);
void fb_series_free (FbSeries *self);

/* A value that is not finite is a bad sample. A time that does not rise truncates first. */
void fb_series_append (FbSeries *self, gint64 time_us, double value);

/* The same for samples of which only a summary is known. */
void fb_series_append_run (FbSeries *self, const FbRun *run);

/* Forgets the samples at and after @time_us. An old run that reaches that time goes whole. */
void fb_series_truncate (FbSeries *self, gint64 time_us);

/* All its samples as one run. Returns FALSE if there are none. */
gboolean fb_series_get_whole (const FbSeries *self, FbRun *whole);

/* The last sample at or before @time_us, as nearly as is still known; NAN if it is bad or there is none. */
double fb_series_get_value (const FbSeries *self, gint64 time_us);

/* Fills @runs with an FbRun for each column from @from_us to @to_us that has samples, and one for the
 * nearest sample on either side. Columns start at multiples of @column_us, so a picture that scrolls does
 * not shimmer. The cost follows the number of columns, not that of samples. */
void fb_series_summarise (const FbSeries *self, gint64 from_us, gint64 to_us, double column_us, GArray *runs);

/* The bytes that it holds: under 5 MB. */
gsize fb_series_get_size (const FbSeries *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FbSeries, fb_series_free)
