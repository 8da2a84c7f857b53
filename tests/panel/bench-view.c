/* Runs a panel of 500 instruments whose values all change, and reports what a frame costs the interface
 * thread: taking the values in, and all of GTK's update, layout and paint with the Cairo renderer. Then it
 * freezes the plant and counts the frames. It needs a display. */
#include "canvas/panel/fb-panel-view.h"
#include "engine/session/fb-local-session.h"

#include <adwaita.h>
#include <glib/gstdio.h>
#include <time.h>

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

/* The processor time of this thread, which other programs on the machine do not add to. */
static double
read_clock_ms (void)
{
  struct timespec now;

  clock_gettime (CLOCK_THREAD_CPUTIME_ID, &now);
  return (double) now.tv_sec * 1e3 + (double) now.tv_nsec / 1e6;
}

static void
keep_result (GObject *source, GAsyncResult *result, gpointer place)
{
  *(GAsyncResult **) place = g_object_ref (result);
}

static void
wait_for (GAsyncResult **result)
{
  while (!*result)
    g_main_context_iteration (NULL, TRUE);
}

static void
submit (Bench *self, const char *text)
{
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (GError) error = NULL;

  fb_session_submit (self->session, text, FB_SUBMIT_NONE, keep_result, &result);
  wait_for (&result);
  fb_session_submit_finish (self->session, result, NULL, &error);
  g_assert_no_error (error);
}

static void
on_frame_end (Bench *self)
{
  double now_ms = read_clock_ms ();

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
  submit (self, text->str);
}

static void
still_all_but_one (Bench *self)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (int i = 1; i < N_INSTRUMENTS; i++)
    g_string_append_printf (text, "set S%d.amplitude 0\n", i);
  submit (self, text->str);
}

static int
compare_times (gconstpointer a, gconstpointer b)
{
  return (*(const double *) a > *(const double *) b) - (*(const double *) a < *(const double *) b);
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
  const double *times;

  draw_frames (self, 5);
  draw_frames (self, N_FRAMES);
  g_array_sort (self->frames_ms, compare_times);
  times = (double *) self->frames_ms->data;
  g_print ("%s: median %.1f ms, 95th percentile %.1f ms\n", what, times[N_FRAMES / 2],
           times[N_FRAMES * 95 / 100]);
  return times[N_FRAMES / 2];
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

static void
remove_folder (const char *folder)
{
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);

  for (const char *name; (name = g_dir_read_name (dir));)
    {
      g_autofree char *path = g_build_filename (folder, name, NULL);

      g_remove (path);
    }
  g_rmdir (folder);
}

int
main (void)
{
  g_autofree char *folder = g_dir_make_tmp ("flyball-bench-XXXXXX", NULL);
  g_autoptr (GFile) file = g_file_new_build_filename (folder, "panel.flyball", NULL);
  g_autoptr (GArray) frames_ms = g_array_new (FALSE, FALSE, sizeof (double));
  g_autoptr (GAsyncResult) opened = NULL;
  g_autoptr (GAsyncResult) closed = NULL;
  Bench bench = { .frames_ms = frames_ms };
  FbPanelView *view;
  GtkWidget *window;
  double median_ms;
  guint n_frozen;

  adw_init ();
  fb_local_session_create (file, NULL, NULL, keep_result, &opened);
  wait_for (&opened);
  bench.session = fb_local_session_open_finish (opened, NULL);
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

  submit (&bench, "run");
  median_ms = measure (&bench, "500 change");
  still_all_but_one (&bench);
  measure (&bench, "1 of 500 changes");

  submit (&bench, "freeze");
  count_frames_of_a_second (&bench);
  n_frozen = count_frames_of_a_second (&bench);
  g_print ("frozen: %u frames in a second\n", n_frozen);

  gtk_window_destroy (GTK_WINDOW (window));
  fb_session_close (bench.session, keep_result, &closed);
  wait_for (&closed);
  g_object_unref (bench.session);
  remove_folder (folder);
  return median_ms < TARGET_MS && n_frozen == 0 ? 0 : 1;
}
