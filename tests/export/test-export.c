/* `flyball-cli export`. Poppler's tools read the PDF. */
#include "tests/engine/fb-scratch.h"

#include <cairo.h>
#include <gio/gio.h>

#define PLANT                                                                                                \
  "sheet S10 desc=\"给水 <b>& steam\" system=Water\nsheet S9\nsheet Under sheet=S9\n"                      \
  "module FEED-PUMP Lag sheet=S10\nmodule N Gain in=FEED-PUMP.out sheet=S9\ngroup I Skid N\n"

/* Returns: (transfer none): all that the program printed. */
static const char *
run (int status, const char *const *words)
{
  g_autoptr (GSubprocess) process =
      g_subprocess_newv (words, G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_MERGE, NULL);
  char *out = NULL;

  g_assert_nonnull (process);
  g_assert_true (g_subprocess_communicate_utf8 (process, NULL, NULL, &out, NULL, NULL));
  g_assert_cmpint (g_subprocess_get_exit_status (process), ==, status);
  g_test_queue_free (out);
  return out;
}

#define export(status, ...)                                                                                  \
  run (status, (const char *[]){ g_getenv ("FLYBALL_CLI"), "export", fb_scratch_write ("Unit 1.fbs", PLANT), \
                                 __VA_ARGS__, NULL })

static void
test_pdf (void)
{
  const char *path = fb_scratch_path ("all.PDF");
  g_auto (GStrv) pages = NULL;
  const char *const words[][5] = {
    { "S9", "Unit 1", "1/4", "FEED-PUMP.out" },
    { "Under", "2/4" },
    { "S10", "给水", "<b>& steam", "Water", "FEED-PUMP" },
    { "Skid", "Composite", "4/4" },
  };

  export(0, path);
  pages = g_strsplit (run (0, (const char *[]){ "pdftotext", "-enc", "UTF-8", "-layout", path, "-", NULL }),
                      "\f", -1);
  g_assert_cmpuint (g_strv_length (pages), ==, G_N_ELEMENTS (words) + 1);
  for (guint page = 0; page < G_N_ELEMENTS (words); page++)
    for (guint i = 0; i < G_N_ELEMENTS (words[0]) && words[page][i] != NULL; i++)
      if (strstr (pages[page], words[page][i]) == NULL)
        g_error ("Page %u lacks “%s”:\n%s", page + 1, words[page][i], pages[page]);
}

/* The pixels that are not white, inside the frame and above the title block. */
static int
count_ink (const char *path)
{
  cairo_surface_t *image = cairo_image_surface_create_from_png (path);
  int width = cairo_image_surface_get_width (image), height = cairo_image_surface_get_height (image), n = 0;
  const guint32 *pixels = (const guint32 *) (gpointer) cairo_image_surface_get_data (image);

  g_assert_cmpfloat_with_epsilon ((double) width / height, G_SQRT2, 0.01);
  for (int y = height / 10; y < height * 8 / 10; y++)
    for (int x = width / 10; x < width * 9 / 10; x++)
      n += (pixels[y * width + x] & 0xffffff) != 0xffffff;
  cairo_surface_destroy (image);
  return n;
}

static void
test_pictures (void)
{
  g_autoptr (GBytes) svg = NULL;

  export(0, fb_scratch_path ("u.png"));
  g_assert_cmpint (count_ink (fb_scratch_path ("u-S10.png")), >, 1000);
  g_assert_cmpint (count_ink (fb_scratch_path ("u-Under.png")), ==, 0);

  export(0, fb_scratch_path ("one.svg"), "--sheet", "s10");
  svg = fb_scratch_read (fb_scratch_path ("one.svg"));
  g_assert_nonnull (strstr (g_bytes_get_data (svg, NULL), "<path"));
  g_assert_null (strstr (g_bytes_get_data (svg, NULL), "<image"));
  g_assert_null (strstr (g_bytes_get_data (svg, NULL), "<b>"));
}

static void
test_refusals (void)
{
  g_assert_nonnull (strstr (export(2, fb_scratch_path ("a.jpg")), ".png"));
  g_assert_nonnull (strstr (export(1, fb_scratch_path ("a.pdf"), "--sheet", "Undre"), "Under"));
  g_assert_nonnull (strstr (export(1, fb_scratch_path ("a.pdf"), "--sheet", "I"), "no sheet “I”"));
  g_assert_true (
      g_regex_match_simple ("missing/a\\.pdf[^.]", export(1, fb_scratch_path ("missing/a.pdf")), 0, 0));
  g_assert_false (g_file_test (fb_scratch_path ("a.pdf"), G_FILE_TEST_EXISTS));
}

/* Sizes are those of ISO 216, in points. */
static void
test_paper_grows_and_titles_are_whole (void)
{
  const char *path = fb_scratch_path ("a.pdf");
  const char *plant = fb_scratch_write (
      "p.fbs",
      "sheet A desc=\"Feedwater control of the second unit, with the three pumps, their recirculation valves "
      "and the start-up bypass\" system=\"Condensate and feedwater of the second unit, lower floor\"\n"
      "module A1 Gain sheet=A\nsheet B\nmodule B1 Gain sheet=B pos=0,0\nmodule B2 Gain sheet=B pos=3600,0\n"
      "sheet C\nmodule C1 Gain sheet=C pos=0,0\nmodule C2 Gain sheet=C pos=0,2400\n");
  const char *said;

  run (0, (const char *[]){ g_getenv ("FLYBALL_CLI"), "export", plant, path, NULL });
  said = run (0, (const char *[]){ "pdfinfo", "-l", "3", path, NULL });
  g_assert_true (g_regex_match_simple (
      "1 size: +119\\d\\S* x 84\\d.*2 size: +238\\d\\S* x 168\\d.*3 size: +119\\d\\S* x 168\\d", said,
      G_REGEX_DOTALL, 0));
  said = run (0, (const char *[]){ "pdftotext", "-enc", "UTF-8", path, "-", NULL });
  g_assert_nonnull (strstr (said, "bypass"));
  g_assert_nonnull (strstr (said, "floor"));
  g_assert_null (strstr (said, "…"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/export/pdf", test_pdf);
  g_test_add_func ("/export/pictures", test_pictures);
  g_test_add_func ("/export/paper-grows-and-titles-are-whole", test_paper_grows_and_titles_are_whole);
  g_test_add_func ("/export/refusals", test_refusals);
  return g_test_run ();
}
