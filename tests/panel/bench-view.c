/* Runs a panel of 500 instruments whose values all change, and reports what a frame costs the interface
 * thread: taking the values in, and all of GTK's update, layout and paint with the Cairo renderer. Then it
 * freezes the plant and counts the frames. It needs a display. */
#include "canvas/panel/fb-panel-view.h"
#include "tests/canvas/fb-bench.h"

#include <adwaita.h>

#define WIDTH 1600
#define HEIGHT 1000
#define N_INSTRUMENTS 500
#define N_COLUMNS 25
#define N_FRAMES 150
#define TARGET_MS 16

typedef struct
{
  FbSession *session;
  double last_ms;
  GArray *frames_ms;
} Bench;

static void
on_frame_end (Bench *self)
{
  double now_ms = fb_read_thread_ms ();

  g_array_append_vals (self->frames_ms, &(double){ now_ms - self->last_ms }, 1);
  self->last_ms = now_ms;
}

static void
build_panel (Bench *self)
{
  static const char *const TYPES[] = { "RoundMeter", "EdgewiseMeter", "BarIndicator", "Readout",
                                       "AnalogueIndicator" };
  const int width = WIDTH / N_COLUMNS, height = HEIGHT * N_COLUMNS / N_INSTRUMENTS;
  g_autoptr (GString) text = g_string_new ("option step=50ms\n");

  g_string_append_printf (text, "panel P style=hard size=%d,%d\n", WIDTH, HEIGHT);
  for (int i = 0; i < N_INSTRUMENTS; i++)
    g_string_append_printf (text,
                            "module S%d Sine amplitude=50 offset=50 period=%d\n"
                            "instrument I%d %s panel=P pos=%d,%d size=%d,%d value=@S%d.out\n",
                            i, 5 + i % 13, i, TYPES[i % G_N_ELEMENTS (TYPES)], i % N_COLUMNS * width,
                            i / N_COLUMNS * height, width - 4, height - 4, i);
  fb_submit (self->session, text->str);
}

static void
still_all_but_one (Bench *self)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (int i = 1; i < N_INSTRUMENTS; i++)
    g_string_append_printf (text, "set S%d.amplitude 0\n", i);
  fb_submit (self->session, text->str);
}

static void
draw_frames (Bench *self, guint n_frames)
{
  g_array_set_size (self->frames_ms, 0);
  while (self->frames_ms->len < n_frames)
    g_main_context_iteration (NULL, TRUE);
}

/* Returns the median. */
static double
measure (Bench *self, const char *what)
{
  draw_frames (self, 5);
  draw_frames (self, N_FRAMES);
  g_print ("%s: median %.1f ms, 95th percentile %.1f ms\n", what,
           fb_bench_get_percentile (self->frames_ms, 50), fb_bench_get_percentile (self->frames_ms, 95));
  return fb_bench_get_percentile (self->frames_ms, 50);
}

static void
set_flag (gpointer flag)
{
  *(gboolean *) flag = TRUE;
}

static guint
count_frames_of_a_second (Bench *self)
{
  gboolean is_over = FALSE;

  g_array_set_size (self->frames_ms, 0);
  g_timeout_add_once (1000, set_flag, &is_over);
  while (!is_over)
    g_main_context_iteration (NULL, TRUE);
  return self->frames_ms->len;
}

int
main (void)
{
  g_autoptr (GArray) frames_ms = g_array_new (FALSE, FALSE, sizeof (double));
  Bench bench = { .frames_ms = frames_ms };
  FbPanelView *view;
  GtkWidget *window;
  double median_ms;
  guint n_frozen;

  adw_init ();
  bench.session = fb_bench_open ();
  build_panel (&bench);

  view = g_object_new (FB_TYPE_PANEL_VIEW, NULL);
  fb_panel_view_set_mode (view, FB_PANEL_OPERATE);
  fb_panel_view_set_panel (view, fb_model_find (fb_session_get_model (bench.session), "P")->id);
  fb_panel_view_set_session (view, bench.session);
  window = g_object_new (GTK_TYPE_WINDOW, "child", view, "decorated", FALSE, "default-width", WIDTH,
                         "default-height", HEIGHT, NULL);
  gtk_window_present (GTK_WINDOW (window));
  g_signal_connect_swapped (gtk_widget_get_frame_clock (window), "after-paint", G_CALLBACK (on_frame_end),
                            &bench);

  fb_submit (bench.session, "run");
  median_ms = measure (&bench, "500 change");
  still_all_but_one (&bench);
  measure (&bench, "1 of 500 changes");

  fb_submit (bench.session, "freeze");
  count_frames_of_a_second (&bench);
  n_frozen = count_frames_of_a_second (&bench);
  g_print ("frozen: %u frames in a second\n", n_frozen);

  gtk_window_destroy (GTK_WINDOW (window));
  fb_bench_close (bench.session);
  return median_ms < TARGET_MS && n_frozen == 0 ? 0 : 1;
}
