/* Pans a sheet of 2,000 running blocks at several zooms, and reports what a frame costs the interface thread:
 * all of GTK's update, layout and paint, with the Cairo renderer. Then it opens and edits a sheet of 100,000.
 * It needs a display. */
#include "canvas/diagram/fb-diagram-view-private.h"
#include "canvas/fb-surface-private.h"
#include "tests/canvas/fb-bench.h"

#include <adwaita.h>

/* A little more than the diagram has in a window of 1920 by 1080. */
#define WIDTH 1400
#define HEIGHT 800
#define N_FRAMES 240
#define PIXELS_A_FRAME 12
#define TARGET_MS 16

typedef struct
{
  FbSession *session;
  GtkWidget *window;
  FbSurface *view;
  double frame_start_ms;
  GArray *frames_ms;
} Bench;

static void
on_frame_start (Bench *self)
{
  self->frame_start_ms = fb_read_thread_ms ();
}

static void
on_frame_end (Bench *self)
{
  g_array_append_vals (self->frames_ms, &(double){ fb_read_thread_ms () - self->frame_start_ms }, 1);
}

static void
draw_frame (Bench *self)
{
  guint before = self->frames_ms->len;

  gtk_widget_queue_draw (GTK_WIDGET (self->view));
  while (self->frames_ms->len == before)
    g_main_context_iteration (NULL, TRUE);
}

static guint
count_unstored (Bench *self)
{
  g_autoptr (GPtrArray) blocks = fb_scene_list_unstored (FB_DIAGRAM_VIEW (self->view)->scene);

  return blocks->len;
}

/* Loops of five blocks that follow a sine, so that every value changes in every frame of the plant. */
static void
open_loops (Bench *self, int n_loops)
{
  g_autoptr (GString) text = g_string_new ("option step=50ms\n");
  double start_ms, longest_ms = 0;

  self->session = fb_bench_open ();
  for (int i = 0; i < n_loops; i++)
    g_string_append_printf (
        text,
        "module SP%d Sine amplitude=%d period=9\nmodule C%d PID sp=SP%d.out pv=T%d.out kp=2 ti=5\n"
        "module V%d Limit in=C%d.out low=-9999 high=9999\nmodule P%d Lag in=V%d.out tau=3\n"
        "module T%d Lag in=P%d.out tau=0.5\n",
        i, 1 + i % 997, i, i, i, i, i, i, i, i, i);
  fb_submit (self->session, text->str);

  start_ms = fb_read_thread_ms ();
  fb_diagram_view_set_session (FB_DIAGRAM_VIEW (self->view), self->session);
  draw_frame (self);
  g_print ("%d blocks: laid out and shown in %.0f ms", 5 * n_loops, fb_read_thread_ms () - start_ms);
  while (count_unstored (self) > 0)
    {
      start_ms = fb_read_thread_ms ();
      g_main_context_iteration (NULL, TRUE);
      longest_ms = MAX (longest_ms, fb_read_thread_ms () - start_ms);
    }
  g_print ("; the longest stall while their places were stored was %.0f ms\n", longest_ms);
  fb_submit (self->session, "run");
}

static void
close_loops (Bench *self)
{
  fb_diagram_view_set_session (FB_DIAGRAM_VIEW (self->view), NULL);
  fb_bench_close (self->session);
}

/* Goes out from the top left and turns back at the sheet's edges. Returns whether 95 % of frames were in
 * time. */
static gboolean
pan (Bench *self, double zoom)
{
  FbViewport *viewport = &fb_surface_get_private (self->view)->viewport;
  FbRect extent = FB_SURFACE_GET_CLASS (self->view)->get_extent (self->view);
  FbPoint way = { PIXELS_A_FRAME, PIXELS_A_FRAME / 2.0 };

  *viewport = (FbViewport){ zoom, { 0, 0 }, viewport->width, viewport->height };
  draw_frame (self);
  g_array_set_size (self->frames_ms, 0);
  for (int i = 0; i < N_FRAMES; i++)
    {
      fb_viewport_pan (viewport, way.x, way.y);
      if (viewport->scroll.x <= 0 || viewport->scroll.x + viewport->width > extent.width * zoom)
        way.x = viewport->scroll.x <= 0 ? fabs (way.x) : -fabs (way.x);
      if (viewport->scroll.y <= 0 || viewport->scroll.y + viewport->height > extent.height * zoom)
        way.y = viewport->scroll.y <= 0 ? fabs (way.y) : -fabs (way.y);
      draw_frame (self);
    }

  g_print ("  pan at %3.0f %%: median %.1f ms, 95th percentile %.1f ms, longest %.1f ms\n", 100 * zoom,
           fb_bench_get_percentile (self->frames_ms, 50), fb_bench_get_percentile (self->frames_ms, 95),
           fb_bench_get_percentile (self->frames_ms, 100));
  return fb_bench_get_percentile (self->frames_ms, 95) < TARGET_MS;
}

static void
nudge (Bench *self)
{
  const int n_nudges = 10;
  double start_ms;

  fb_submit (self->session, "freeze");
  fb_diagram_view_reveal (FB_DIAGRAM_VIEW (self->view),
                          fb_model_find (fb_session_get_model (self->session), "V200")->id);
  for (int i = 0; i < N_FRAMES / 4; i++)
    draw_frame (self);

  start_ms = fb_read_thread_ms ();
  for (int i = 0; i < n_nudges; i++)
    {
      fb_surface_nudge (self->view, (FbPoint){ 0, i % 2 ? FB_GRID_STEP : -FB_GRID_STEP });
      fb_submit (self->session, "freeze");
      draw_frame (self);
    }
  g_print ("  a nudge, with its frames: %.1f ms\n", (fb_read_thread_ms () - start_ms) / n_nudges);
}

int
main (void)
{
  static const double ZOOMS[] = { 1, 0.5, 0.35, 0.2, 0.1 };
  g_autoptr (GArray) frames_ms = g_array_new (FALSE, FALSE, sizeof (double));
  Bench bench = { .frames_ms = frames_ms };
  gboolean in_time = TRUE;

  adw_init ();
  bench.view = g_object_new (FB_TYPE_DIAGRAM_VIEW, NULL);
  bench.window = g_object_new (GTK_TYPE_WINDOW, "child", bench.view, "decorated", FALSE, "default-width",
                               WIDTH, "default-height", HEIGHT, NULL);
  gtk_window_present (GTK_WINDOW (bench.window));
  g_signal_connect_swapped (gtk_widget_get_frame_clock (bench.window), "before-paint",
                            G_CALLBACK (on_frame_start), &bench);
  g_signal_connect_swapped (gtk_widget_get_frame_clock (bench.window), "after-paint",
                            G_CALLBACK (on_frame_end), &bench);
  draw_frame (&bench);

  open_loops (&bench, 400);
  for (guint i = 0; i < G_N_ELEMENTS (ZOOMS); i++)
    in_time &= pan (&bench, ZOOMS[i]);
  nudge (&bench);
  close_loops (&bench);

  open_loops (&bench, 20000);
  nudge (&bench);
  close_loops (&bench);

  gtk_window_destroy (GTK_WINDOW (bench.window));
  return in_time ? 0 : 1;
}
