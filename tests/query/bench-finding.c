/* The real finder and tables on a running model of 150,000 variables. It needs a display; see
 * bench_finding.py. Each time is from the act to the end of the frame that shows it. */
#include "tests/engine/fb-calls.h"
#include "tests/engine/fb-timing.h"
#include "ui/find/fb-finder.h"
#include "ui/panes/fb-filter-bar.h"
#include "ui/panes/fb-panes.h"
#include "ui/panes/fb-table-pane.h"

#define N_LOOPS 50000 /* of three variables and two modules */
#define LOOPS_ON_A_SHEET 100

typedef struct
{
  double wall_ms, busy_ms; /* busy is the processor time of the interface's thread */
} Time;

static Time
now (void)
{
  return (Time){ (double) g_get_monotonic_time () / 1e3, fb_read_thread_ms () };
}

static FbSession *
open_plant (void)
{
  g_autoptr (GFile) script = g_file_new_for_path ("plant.fbs"),
                    project = g_file_new_for_path ("plant.flyball");
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (GError) error = NULL;
  FbSession *session;

  for (int i = 0; i < N_LOOPS; i++)
    {
      int sheet = i / LOOPS_ON_A_SHEET;

      if (i % LOOPS_ON_A_SHEET == 0)
        g_string_append_printf (text, "sheet S%d system=Unit%d\n", sheet, sheet % 20);
      g_string_append_printf (
          text,
          "var SP-%1$d value=%3$d unit=m flags=operator desc=\"Level wanted in drum %1$d\" sheet=S%2$d\n"
          "var LT-%1$d unit=m desc=\"%1$d号汽包水位\"\n"
          "module LIC-%1$d PID sp=SP-%1$d pv=LT-%1$d desc=\"Level controller\" sheet=S%2$d\n"
          "module DRUM-%1$d Lag in=LIC-%1$d.out tau=40 out=LT-%1$d sheet=S%2$d\n",
          i, sheet, i * 7919 % 1000);
    }
  g_assert_true (g_file_set_contents ("plant.fbs", text->str, -1, NULL));
  fb_local_session_create (project, script, NULL, fb_keep_result, &result);
  WAIT_UNTIL (result != NULL);
  session = fb_local_session_open_finish (result, &error);
  g_assert_no_error (error);
  return session;
}

static void
on_painted (gboolean *is_painted)
{
  *is_painted = TRUE;
}

static void
await_frame (GtkWidget *widget)
{
  GdkFrameClock *clock = gtk_widget_get_frame_clock (widget);
  gboolean is_painted = FALSE;
  gulong handler = g_signal_connect_swapped (clock, "after-paint", G_CALLBACK (on_painted), &is_painted);

  gdk_frame_clock_request_phase (clock, GDK_FRAME_CLOCK_PHASE_AFTER_PAINT);
  while (!is_painted)
    g_main_context_iteration (NULL, TRUE);
  g_signal_handler_disconnect (clock, handler);
}

static gpointer
find_shown (GtkWidget *widget, GType type)
{
  gpointer found = G_TYPE_CHECK_INSTANCE_TYPE (widget, type) ? widget : NULL;

  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL && found == NULL;
       child = gtk_widget_get_next_sibling (child))
    found = gtk_widget_get_child_visible (child) ? find_shown (child, type) : NULL;
  return found;
}

typedef struct
{
  Time start, total, worst;
  int count;
} Series;

static void
lap (Series *series, GtkWidget *widget)
{
  Time end;

  await_frame (widget);
  end = now ();
  series->total.wall_ms += end.wall_ms - series->start.wall_ms;
  series->total.busy_ms += end.busy_ms - series->start.busy_ms;
  series->worst.wall_ms = MAX (series->worst.wall_ms, end.wall_ms - series->start.wall_ms);
  series->worst.busy_ms = MAX (series->worst.busy_ms, end.busy_ms - series->start.busy_ms);
  series->count++;
  series->start = end;
}

static void
report (Series *series, const char *where, const char *what)
{
  g_print ("%-10s %-24s busy %6.1f ms, at worst %6.1f;  elapsed %6.1f ms, at worst %6.1f\n", where, what,
           series->total.busy_ms / series->count, series->worst.busy_ms,
           series->total.wall_ms / series->count, series->worst.wall_ms);
  *series = (Series){ now () };
}

static void
time_typing (GtkWidget *entry, const char *where)
{
  static const char *const phrases[] = { "lt-4711", "drum level 99", "汽包水位 12", "" };
  Series series = { now () };

  for (guint i = 0; i < G_N_ELEMENTS (phrases); i++)
    for (glong length = 1; length <= MAX (g_utf8_strlen (phrases[i], -1), 1); length++)
      {
        g_autofree char *typed =
            g_utf8_substring (phrases[i], 0, MIN (length, g_utf8_strlen (phrases[i], -1)));

        gtk_editable_set_text (GTK_EDITABLE (entry), typed);
        lap (&series, entry);
      }
  report (&series, where, "a key");
}

static void
time_edits (GtkWidget *panes, FbSession *session, const char *page)
{
  static const char *const edits[] = { "edit LT-7 desc=Changed", "rename SP-7 SP-X", "set LIC-7.kp 3",
                                       "edit LIC-7 pos=10,10",   "module NEW Gain",  "connect LT-8 NEW.in" };
  Series series = { now () };

  for (guint i = 0; i < 2 * G_N_ELEMENTS (edits); i++)
    {
      fb_submit (session, i < G_N_ELEMENTS (edits) ? edits[i] : "undo");
      lap (&series, panes);
    }
  report (&series, page, "an edit");
}

static void
time_table (GtkWidget *panes, FbSession *session, const char *page, int n_columns)
{
  Series series = { now () };
  GtkAdjustment *scroll;
  FbGrid *grid;

  fb_panes_show (FB_PANES (panes), page);
  lap (&series, panes);
  report (&series, page, "first shown");
  grid = fb_table_pane_get_grid (find_shown (panes, FB_TYPE_TABLE_PANE));
  scroll = gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (grid));

  for (int jumps = 0; n_columns > 0 && jumps < 2; jumps++)
    {
      for (int frame = 0; frame < 120; frame++)
        {
          gtk_adjustment_set_value (scroll, frame * (jumps ? gtk_adjustment_get_upper (scroll) / 120 : 40));
          lap (&series, panes);
        }
      report (&series, page, jumps ? "a frame, all rows new" : "a frame of scrolling");
    }
  time_typing (find_shown (find_shown (panes, FB_TYPE_FILTER_BAR), GTK_TYPE_SEARCH_ENTRY), page);

  series.start = now ();
  for (int column = n_columns - 1; column >= 0; column--)
    {
      g_signal_emit_by_name (grid, "title-clicked", column);
      fb_submit (session, "");
      lap (&series, panes);
    }
  if (n_columns > 0)
    report (&series, page, "a sort");
  time_edits (panes, session, page);
}

int
main (void)
{
  g_autoptr (FbSession) session = open_plant ();
  g_autoptr (GAsyncResult) closed = NULL;
  GtkWidget *window, *panes, *finder;
  Series series;

  adw_init ();
  panes = g_object_new (FB_TYPE_PANES, NULL);
  window = g_object_new (GTK_TYPE_APPLICATION_WINDOW, "child", panes, "default-width", 1280, "default-height",
                         400, NULL);
  gtk_window_present (GTK_WINDOW (window));
  await_frame (window);
  series = (Series){ now () };
  fb_panes_set_session (FB_PANES (panes), session);
  lap (&series, window);
  report (&series, "opening", "the catalog");

  fb_submit (session, "run");
  time_table (panes, session, "variables", 11);
  time_table (panes, session, "modules", 10);
  time_table (panes, session, "problems", 0);

  fb_finder_present (GTK_WINDOW (window), session, NULL);
  finder = g_list_model_get_item (gtk_window_get_toplevels (), 1);
  await_frame (finder);
  time_typing (find_shown (finder, GTK_TYPE_SEARCH_ENTRY), "finder");
  g_object_unref (finder);

  gtk_window_destroy (GTK_WINDOW (window));
  fb_session_close (session, fb_keep_result, &closed);
  WAIT_UNTIL (closed != NULL);
  return fb_session_close_finish (session, closed, NULL) ? 0 : 1;
}
