#include "engine/exchange/fb-score-table.h"

#include "engine/exchange/fb-csv.h"
#include "engine/training/fb-score.h"

static void
append_text (GString *table, const char *text)
{
  fb_csv_append_text (table, text);
  g_string_append_c (table, ',');
}

static void
append_number (GString *table, double value)
{
  char buffer[G_ASCII_DTOSTR_BUF_SIZE];

  g_string_append_printf (table, "%s,", g_ascii_formatd (buffer, sizeof buffer, "%.10g", value));
}

static void
append_row (GString *table, const FbScore *score)
{
  g_autoptr (GDateTime) time = g_date_time_new_from_unix_local (score->wall_us / G_USEC_PER_SEC);
  g_autofree char *date = time != NULL ? g_date_time_format (time, "%FT%T%:z") : NULL;
  g_autoptr (GString) failed = g_string_new (NULL);
  guint n_met = 0;

  for (guint i = 0; i < score->objectives->len; i++)
    {
      const FbObjectiveScore *one = &g_array_index (score->objectives, FbObjectiveScore, i);

      n_met += one->verdict == FB_VERDICT_MET;
      if (one->verdict == FB_VERDICT_FAILED)
        g_string_append_printf (failed, "%s%s", failed->len > 0 ? "; " : "", one->title);
    }
  append_text (table, score->trainee);
  append_number (table, score->number);
  append_text (table, date != NULL ? date : "");
  append_text (table, score->lesson);
  append_text (table, score->title);
  append_number (table, score->percent);
  append_number (table, score->pass_mark);
  append_text (table, score->is_passed ? "true" : "false");
  append_text (table, score->is_rewound ? "true" : "false");
  append_number (table, (double) (score->end_us - score->start_us) / G_USEC_PER_SEC);
  append_number (table, score->objectives->len);
  append_number (table, n_met);
  append_text (table, failed->str);
  append_text (table, score->outcome);
  fb_csv_append_text (table, score->note);
  g_string_append (table, "\r\n");
}

char *
fb_score_table_print (GVariant *results)
{
  GString *table = g_string_new ("trainee,result,started,lesson,title,score,pass_mark,passed,rewound,seconds,"
                                 "objectives,met,failed,outcome,note\r\n");

  for (gsize i = 0; i < g_variant_n_children (results); i++)
    {
      g_autoptr (GVariant) result = NULL;
      g_autoptr (FbScore) score = NULL;

      g_variant_get_child (results, i, "v", &result);
      score = fb_score_from_variant (result);
      if (score != NULL)
        append_row (table, score);
    }
  return g_string_free (table, FALSE);
}
