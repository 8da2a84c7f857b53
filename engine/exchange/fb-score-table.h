/* The results of lessons, for a spreadsheet. Any thread. */
#pragma once

#include <glib.h>

/* @results is an answer to FB_ASK_RESULTS. Each gives a row of CSV, under a row of titles.
 * Returns: (transfer full). */
char *fb_score_table_print (GVariant *results);
