#include "ui/instruct/fb-upset-sketch.h"

#include "canvas/fb-badge.h"
#include "widgets-lib/fb-palette.h"

#include <glib/gi18n-lib.h>

#define N_POINTS 240
#define INSET 10
#define KEY_HEIGHT 18

/* With v the true value, and v0 that when it began @elapsed_s ago. */
static double
distort (const FbAction *upset, double v, double v0, double elapsed_s, GRand *noise)
{
  double p = upset->ramp_us > 0 ? MIN (1, elapsed_s * G_USEC_PER_SEC / (double) upset->ramp_us) : 1;

  switch (upset->kind == FB_ACTION_OVERRIDE ? FB_FAIL_TO : upset->fail)
    {
    case FB_FAIL_STUCK:
      return v0;
    case FB_FAIL_TO:
      return v + p * (upset->value - v);
    case FB_FAIL_BIAS:
      return v + p * upset->value;
    case FB_FAIL_GAIN:
      return v * (1 + p * (upset->value - 1));
    case FB_FAIL_DRIFT:
      return v + elapsed_s * upset->value;
    default:
      return v + p * upset->value * g_rand_double_range (noise, -sqrt (3), sqrt (3));
    }
}

static double
get_example (double part, double now, double range, gboolean is_bool)
{
  return is_bool ? (now != 0) != ((int) (part * 5.5) % 2) : now + 0.05 * range * sin (part * 3.6 * G_PI);
}

static void
set_pen (cairo_t *cr, const FbTheme *theme, gboolean is_truth)
{
  fb_set_colour (cr, is_truth ? theme->faint_ink : fb_get_upset_colour (theme == fb_theme_get (TRUE)));
  cairo_set_line_width (cr, is_truth ? 1.5 : 2);
  cairo_set_dash (cr, (double[]){ 4, 3 }, is_truth ? 2 : 0, 0);
}

static void
draw_key (cairo_t *cr, const FbTheme *theme, double y)
{
  const char *names[] = { _ ("What is seen"), _ ("A true value, for example") };
  const FbFont font = { 11.5 };
  double x = INSET;

  for (int i = 0; i < 2; i++)
    {
      double width = fb_text_estimate (names[i], font);

      set_pen (cr, theme, i);
      cairo_move_to (cr, x, y + KEY_HEIGHT / 2.0);
      cairo_rel_line_to (cr, 18, 0);
      cairo_stroke (cr);
      fb_set_colour (cr, theme->faint_ink);
      fb_text_draw (cr, names[i], font, (FbRect){ x + 24, y, width, KEY_HEIGHT }, FB_ALIGN_LEFT);
      x += width + 36;
    }
}

void
fb_upset_sketch_draw (cairo_t *cr, int width, int height, gboolean dark, const FbAction *upset, double now,
                      double range, gboolean is_bool)
{
  const FbTheme *theme = fb_theme_get (dark);
  FbRect plot = { INSET, INSET, width - 2 * INSET, height - 2 * INSET - KEY_HEIGHT };
  double delay_s = (double) upset->delay_us / G_USEC_PER_SEC;
  double on_s = upset->for_us > 0    ? (double) upset->for_us / G_USEC_PER_SEC
                : upset->ramp_us > 0 ? 2.0 * (double) upset->ramp_us / G_USEC_PER_SEC
                                     : MAX (60, delay_s);
  double start_s = delay_s + 0.2 * (delay_s + on_s);
  double whole_s = (start_s + on_s) * (upset->for_us > 0 ? 1.2 : 1);
  double lines[2][N_POINTS], low = INFINITY, high = -INFINITY;
  g_autoptr (GRand) noise = g_rand_new_with_seed (1);

  for (int i = 0; i < N_POINTS; i++)
    {
      double part = (double) i / N_POINTS, elapsed_s = part * whole_s - start_s;
      double v = get_example (part, now, range, is_bool);
      double seen =
          elapsed_s < 0 || elapsed_s >= on_s
              ? v
              : distort (upset, v, get_example (start_s / whole_s, now, range, is_bool), elapsed_s, noise);

      lines[0][i] = isfinite (seen) ? seen : v;
      lines[1][i] = v;
      low = MIN (low, MIN (v, lines[0][i]));
      high = MAX (high, MAX (v, lines[0][i]));
    }

  fb_set_colour (cr, fb_colour_fade (fb_get_upset_colour (dark), 0.09));
  cairo_rectangle (cr, plot.x + plot.width * start_s / whole_s, 0, plot.width * on_s / whole_s,
                   plot.height + 1.5 * INSET);
  cairo_fill (cr);
  cairo_set_line_join (cr, CAIRO_LINE_JOIN_ROUND);
  for (int line = 2; line-- > 0 && high > low && isfinite (high - low);)
    {
      for (int i = 0; i < N_POINTS; i++)
        cairo_line_to (cr, plot.x + plot.width * i / (N_POINTS - 1),
                       plot.y + plot.height * ((high - lines[line][i]) / (high - low)));
      set_pen (cr, theme, line);
      cairo_stroke (cr);
    }
  draw_key (cr, theme, height - KEY_HEIGHT - 3);
}
