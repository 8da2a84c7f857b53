/* Reports and results, through flyball-cli. Poppler reads the PDF, GMarkup the HTML and libcsv the table. */
#include "canvas/report/fb-document.h"
#include "canvas/report/fb-figure.h"
#include "engine/exchange/fb-csv.h"
#include "engine/history/fb-history-file.h"
#include "tests/engine/fb-calls.h"
#include "tests/engine/fb-scratch.h"

#include <glib/gstdio.h>

#define SECOND ((gint64) G_USEC_PER_SEC)

/* The level falls by 1/16 a second from 10 s. Left alone, it is out of its band from 15 s and the tank is
 * never refilled, so only Safe is met: 1 point of 8. */
#define PLANT                                                                                                \
  "option step=1s\nvar IN flags=operator\nvar LEAK\nvar 水位 unit=m desc=\"<i>Level</i>\"\n"               \
  "module NET Subtract a=IN b=LEAK\nmodule TANK Integrator in=NET.out initial=1 out=水位\n"                \
  "alarm LAL 水位 kind=low limit=0.7\n"                                                                    \
  "lesson L desc=\"Leak <b>&amp; %s\" briefing=\"</p><script>1</script>\" limit=1min\n"                      \
  "event E lesson=L at=10s do=\"override LEAK 0.0625\"\n"                                                    \
  "objective Keep lesson=L kind=keep tag=水位 low=0.75 high=1.25 grace=10s weight=3 desc=\"-Hold it\"\n"   \
  "objective Fill lesson=L when=\"IN > 0\" by=40s weight=4 desc=Refill\n"                                    \
  "objective Safe lesson=L kind=never when=\"'水位' > 1.5\" critical=true\n"

#define REFILL "advance 18s\nack LAL\nwrite IN 0.125\nadvance 8s\nwrite IN 0.0625\nadvance 1h\n"

/* Returns the path of a project in which @commands were carried out. */
static const char *
make_project (const char *commands)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (FbSession) session = fb_open_local ("Unit 1.flyball", PLANT, &error);

  g_assert_no_error (error);
  fb_submit (session, commands);
  fb_close (session);
  return fb_scratch_path ("Unit 1.flyball");
}

/* Returns: (transfer none): all that the program printed. */
static const char *
run (int status, const char *const *words)
{
  g_autoptr (GSubprocess) process =
      g_subprocess_newv (words, G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_MERGE, NULL);
  char *out = NULL;

  g_assert_nonnull (process);
  g_assert_true (g_subprocess_communicate_utf8 (process, NULL, NULL, &out, NULL, NULL));
  if (g_subprocess_get_exit_status (process) != status)
    g_error ("%s did not end with %d:\n%s", words[0], status, out);
  g_test_queue_free (out);
  return out;
}

#define lesson(status, ...)                                                                                  \
  run (status, (const char *[]){ g_getenv ("FLYBALL_CLI"), "lesson", __VA_ARGS__, NULL })

static const char *
read_pdf (const char *project, const char *number)
{
  const char *path = fb_scratch_path ("report.pdf");

  lesson (0, "report", project, number, path);
  return run (0, (const char *[]){ "pdftotext", "-enc", "UTF-8", "-layout", path, "-", NULL });
}

/* Each element becomes "[name]", and each ID and each link "[id ID]" and "[#ID]". */
static void
on_element (GMarkupParseContext *context, const char *name, const char **keys, const char **values,
            gpointer text, GError **error)
{
  g_string_append_printf (text, "[%s]", name);
  for (int i = 0; keys[i] != NULL; i++)
    if (g_str_equal (keys[i], "id"))
      {
        g_autofree char *id = g_strdup_printf ("[id %s]", values[i]);

        g_assert_null (strstr (((GString *) text)->str, id));
        g_string_append (text, id);
      }
    else if (g_str_has_suffix (keys[i], "href") || g_str_equal (keys[i], "src"))
      {
        g_autofree char *id = g_strdup_printf ("[id %s]", values[i] + 1);

        g_assert_nonnull (strstr (((GString *) text)->str, id));
      }
}

static void
on_text (GMarkupParseContext *context, const char *words, gsize length, gpointer text, GError **error)
{
  g_string_append_len (text, words, (gssize) length);
}

static const char *
read_html (const char *project, const char *number)
{
  static const GMarkupParser parser = { .start_element = on_element, .text = on_text };
  const char *path = fb_scratch_path ("report.html");
  GString *text = g_string_new (NULL);
  g_autoptr (GMarkupParseContext) context = g_markup_parse_context_new (&parser, 0, text, NULL);
  g_autoptr (GBytes) bytes = NULL;
  GError *error = NULL;

  lesson (0, "report", project, number, path);
  bytes = fb_scratch_read (path);
  g_markup_parse_context_parse (context, g_bytes_get_data (bytes, NULL), (gssize) g_bytes_get_size (bytes),
                                &error);
  g_assert_no_error (error);
  g_test_queue_free (text->str);
  return g_string_free (text, FALSE);
}

static guint
count (const char *text, const char *words)
{
  guint n = 0;

  for (; (text = strstr (text, words)) != NULL; text++)
    n++;
  return n;
}

static void
assert_in_order (const char *text, const char *const *words)
{
  for (const char *rest = text; *words != NULL; words++)
    if ((rest = strstr (rest, *words)) == NULL)
      g_error ("“%s” is missing, or out of order:\n%s", *words, text);
}

#define assert_says(text, ...) assert_in_order (text, (const char *[]){ __VA_ARGS__, NULL })

static void
test_content (void)
{
  const char *project =
      make_project ("start L trainee=\"王小明 <u>&\"\nadvance 1h\nremark 1 \"<!-- 再试 %n\"\n"
                    "start L trainee=B\nadvance 30s\nbacktrack 25s\nadvance 1h\n");

  for (int is_pdf = 0; is_pdf < 2; is_pdf++)
    {
      const char *first = (is_pdf ? read_pdf : read_html) (project, "1");
      const char *second = (is_pdf ? read_pdf : read_html) (project, "2");

      assert_says (first, "Leak <b>&amp; %s", "Trainee", "王小明 <u>&", "1:00 of 1:00", "Unit 1", "Briefing",
                   "</p><script>1</script>", "-Hold it", "Failed", "0 of 3", "Refill", "Failed", "0 of 4",
                   "Safe", "Met", "1 of 1", "Total", "1 of 8", "<!-- 再试 %n", "水位 · <i>Level</i> (m)",
                   "from 0.75 to 1.25", "due at 0:40", "Actions and alarms", "0:10.0", "Instructor",
                   "LEAK is held at 0.0625", "Alarm", "LAL");
      assert_says (first, "12.5 %");
      g_assert_null (strstr (first, "was rewound"));
      assert_says (second, "Rewound", "Yes", "This run was rewound.");
      if (is_pdf)
        assert_says (first, "No. 1 failed", "No. 2 due");
      else
        g_assert_cmpuint (count (first, "[svg]"), ==, 2);
      g_assert_cmpuint (count (first, "[script]") + count (first, "[u]") + count (first, "[i]"), ==, 0);
    }
  assert_says (run (0, (const char *[]){ "pdfinfo", fb_scratch_path ("report.pdf"), NULL }), "(A4)");
}

static void
test_upsets_in_words (void)
{
  const char *project =
      make_project ("malfunction Drip desc=\"A {span} %s leak\"\n"
                    "effect Drip-1 malfunction=Drip tag=LEAK kind=bias value=0.001\nstart L\n"
                    "at 2s fail 水位 bias value=-0.5 delay=3s ramp=2s for=90s\n"
                    "inject Drip severity=50 for=2min\nadvance 1s\ndisarm\nclear Drip\nstop\n");

  assert_says (read_html (project, "1"),
               "At 00:00:02: 水位 is off by −0.5 m over 2 s, for 1 min 30 s, after a delay of 3 s",
               "A {span} %s leak, at 50 %, for 2 min", "All triggers are disarmed",
               "A {span} %s leak is cleared");
}

/* The scale tells whose level is drawn: left alone, it falls to −2.1 m, and refilled it stays above 0.5 m. */
static void
test_history (void)
{
  const char *project = make_project ("start L\nadvance 1h\nstart L\n" REFILL "reset\nadvance 5s");
  g_autofree char *history = fb_history_file_dup_path (project);
  const char *text;

  assert_says (read_pdf (project, "1"), "Trends", "−2", "Actions and alarms");
  text = read_pdf (project, "2");
  assert_says (text, "Passed", "8 of 8", "Trends", "1.25", "0:18.0", "LAL acknowledged", "0:26.0",
               "0.125 → 0.0625");
  g_assert_null (strstr (text, "−"));

  g_assert_cmpint (g_remove (history), ==, 0);
  text = read_html (project, "2");
  assert_says (text, "Passed", "8 of 8", "There are no trends", "LAL acknowledged");
  g_assert_cmpuint (count (text, "[svg]"), ==, 0);
}

static void
test_pages (void)
{
  g_autoptr (GString) commands = g_string_new ("start L\n"), note = g_string_new (NULL);
  g_auto (GStrv) pages = NULL;
  const char *text;

  for (int i = 1; i <= 120; i++)
    g_string_append_printf (commands, "write IN -%d\n", i);
  for (int i = 0; i < 4000; i++)
    g_string_append (note, "炉");
  g_string_append_printf (commands, "advance 1h\nremark 1 \"%s\"", note->str);
  text = read_pdf (make_project (commands->str), "1");
  g_assert_cmpuint (count (text, "炉"), ==, 4000);
  g_assert_cmpuint (count (text, "Action "), ==, 120);

  pages = g_strsplit (text, "\f", -1);
  for (guint i = 0, n_pages = g_strv_length (pages) - 1; i < n_pages; i++)
    {
      g_autofree char *foot = g_strdup_printf ("Page %u of %u", i + 1, n_pages);

      assert_says (pages[i], foot);
      if (strstr (pages[i], "Action ") != NULL)
        assert_says (pages[i], "What happened", "Action ");
    }
}

static gboolean
add_row (char **cells, guint n_cells, guint line, gpointer text)
{
  for (guint i = 0; i < n_cells; i++)
    if (i != 2 && i != 13)
      g_string_append_printf (text, "%s|", cells[i]);
  g_string_append_c (text, '\n');
  return TRUE;
}

static void
test_table (void)
{
  const char *project =
      make_project ("start L trainee=\"@b, c\"\n" REFILL "start L trainee=\"=1+1\"\nadvance 1h\n"
                    "start L trainee=\"@b, c\"\nadvance 5s\nbacktrack 2s\nadvance 1h\n"
                    "remark 1 \"+\\\"好\\\"\\nagain\"");
  const char *path = fb_scratch_path ("results.csv");
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GString) rows = g_string_new (NULL);
  g_autofree char *table = NULL;

  lesson (0, "results", project, path);
  table = fb_csv_load (file, NULL, NULL, NULL);
  g_assert_cmpstr (lesson (0, "results", project), ==, table);
  g_assert_true (fb_csv_split (table, ',', 1, add_row, rows, NULL));
  g_assert_cmpstr (
      rows->str, ==,
      "trainee|result|lesson|title|score|pass_mark|passed|rewound|seconds|objectives|met|failed|note|\n"
      "'=1+1|2|L|Leak <b>&amp; %s|12.5|70|false|false|60|3|1|'-Hold it; Refill|\n"
      "'@b, c|1|L|Leak <b>&amp; %s|100|70|true|false|60|3|3||'+\"好\"\nagain|\n"
      "'@b, c|3|L|Leak <b>&amp; %s|12.5|70|false|true|60|3|1|'-Hold it; Refill|\n");
}

static void
test_refusals (void)
{
  const char *project = make_project ("start L\nadvance 1h"), *path = fb_scratch_path ("report.pdf");

  assert_says (lesson (1, "report", project, "7", path), "no result 7");
  assert_says (lesson (2, "report", project, "seven", path), "seven");
  assert_says (lesson (2, "report", project, "1", project), ".pdf or .html");
  assert_says (lesson (2, "results", project, project), ".csv");
  assert_says (lesson (1, "report", project, "1", fb_scratch_path ("missing/report.pdf")), "missing");
  lesson (1, "results", fb_scratch_path ("none.flyball"));
  g_assert_false (g_file_test (path, G_FILE_TEST_EXISTS));
}

/* A value that steps from the band's lower edge to its upper one must be drawn on those edges. */
static void
test_band (void)
{
  g_autoptr (GArray) columns =
      g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (FbPastColumn)),
                           &(FbPastColumn){ 150 * SECOND, 150 * SECOND, 7, 7, 7, 7 }, 1);
  FbTrace trace = { .start = { 0, { .value = 3 } }, .columns = columns };
  g_autoptr (FbFigure) figure = fb_figure_new (&trace, FB_REAL, 0, 100 * SECOND, 200 * SECOND);
  PangoContext *context = fb_document_get_context ();
  int height = fb_figure_get_height (figure);
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_RGB24, FB_FIGURE_WIDTH, height);
  cairo_t *cr = cairo_create (surface);

  fb_figure_add_band (figure, (FbFigureBand){ 0, G_MAXINT64, 3, 7 });
  cairo_set_source_rgb (cr, 1, 1, 1);
  cairo_paint (cr);
  fb_figure_draw (figure, cr, context);
  cairo_surface_flush (surface);
  for (int is_late = 0; is_late < 2; is_late++)
    {
      int first_green = -1, last_green = -1, blue = -1;

      for (int y = 0; y < height - 20; y++)
        {
          guint32 pixel;

          memcpy (&pixel,
                  cairo_image_surface_get_data (surface) +
                      (gsize) y * cairo_image_surface_get_stride (surface) +
                      sizeof pixel * (is_late ? 500 : 200),
                  sizeof pixel);
          if ((pixel & 0xff) > (pixel >> 8 & 0xff) + 30)
            blue = y;
          else if ((pixel >> 8 & 0xff) > (pixel >> 16 & 0xff) + 5)
            {
              first_green = first_green < 0 ? y : first_green;
              last_green = y;
            }
        }
      g_assert_cmpint (last_green - first_green, >, 30);
      g_assert_cmpint (abs (blue - (is_late ? first_green : last_green)), <=, 2);
    }
  cairo_destroy (cr);
  cairo_surface_destroy (surface);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/report/content", test_content);
  g_test_add_func ("/report/upsets-in-words", test_upsets_in_words);
  g_test_add_func ("/report/history", test_history);
  g_test_add_func ("/report/pages", test_pages);
  g_test_add_func ("/report/table", test_table);
  g_test_add_func ("/report/refusals", test_refusals);
  g_test_add_func ("/report/band", test_band);
  return g_test_run ();
}
