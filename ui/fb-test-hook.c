#include "ui/fb-test-hook.h"

#include "canvas/diagram/fb-diagram-view.h"
#include "canvas/panel/fb-panel-view.h"
#include "engine/model/fb-properties.h"
#include "engine/session/fb-session-questions.h"
#include "ui/fb-window.h"
#include "ui/inspector/fb-editor.h"

#include <gio/gunixinputstream.h>
#ifdef GDK_WINDOWING_X11
#include <gdk/x11/gdkx.h>
#endif

static void
put_text (GString *answer, const char *text)
{
  g_string_append_uri_escaped (answer, text ? text : "", " :", TRUE);
  g_string_append_c (answer, '\t');
}

static void
put_number (GString *answer, double value)
{
  char buffer[G_ASCII_DTOSTR_BUF_SIZE];

  put_text (answer, g_ascii_dtostr (buffer, sizeof buffer, value));
}

/* @area is in @widget's coordinates. Ends the row. */
static void
put_place (GString *answer, GtkWidget *widget, graphene_rect_t area)
{
  GtkNative *native = gtk_widget_get_native (widget);
  GdkSurface *surface = gtk_native_get_surface (native);
  double x = 0, y = 0, left, top, window = 0;

  gtk_widget_translate_coordinates (widget, GTK_WIDGET (native), area.origin.x, area.origin.y, &x, &y);
  gtk_native_get_surface_transform (native, &left, &top);
#ifdef GDK_WINDOWING_X11
  if (GDK_IS_X11_SURFACE (surface))
    window = (double) gdk_x11_surface_get_xid (surface);
#endif
  put_number (answer, window);
  put_number (answer, (x + left) * gdk_surface_get_scale_factor (surface));
  put_number (answer, (y + top) * gdk_surface_get_scale_factor (surface));
  put_number (answer, (double) area.size.width * gdk_surface_get_scale_factor (surface));
  put_number (answer, (double) area.size.height * gdk_surface_get_scale_factor (surface));
  g_string_append_c (answer, '\n');
}

static char *
dup_text (GtkWidget *widget)
{
  if (GTK_IS_EDITABLE (widget))
    return g_strdup (gtk_editable_get_text (GTK_EDITABLE (widget)));
  if (GTK_IS_INSCRIPTION (widget))
    return g_strdup (gtk_inscription_get_text (GTK_INSCRIPTION (widget)));
  if (GTK_IS_LABEL (widget) || GTK_IS_TEXT_VIEW (widget) || GTK_IS_SWITCH (widget))
    return fb_editor_dup_text (widget);
  return NULL;
}

static void
put_widgets (GString *answer, GtkWidget *widget, int depth)
{
  const char *id = gtk_buildable_get_buildable_id (GTK_BUILDABLE (widget));
  const char *name = gtk_widget_get_name (widget);
  g_autofree char *text = NULL;
  g_autofree char *flags = NULL;

  if (!gtk_widget_get_mapped (widget))
    return;

  text = dup_text (widget);
  flags = g_strconcat (
      gtk_widget_is_sensitive (widget) ? "sensitive " : "", gtk_widget_has_focus (widget) ? "focused " : "",
      GTK_IS_WINDOW (widget) && gtk_window_is_active (GTK_WINDOW (widget)) ? "active " : "",
      GTK_IS_LABEL (widget) && pango_layout_is_ellipsized (gtk_label_get_layout (GTK_LABEL (widget))) ? "cut "
                                                                                                      : "",
      gtk_widget_has_css_class (widget, "refused") ? "refused " : "",
      gtk_widget_has_css_class (widget, "dim-label") ? "dim " : "",
      gtk_widget_get_state_flags (widget) & GTK_STATE_FLAG_SELECTED ? "selected " : "",
      gtk_widget_get_state_flags (widget) & GTK_STATE_FLAG_CHECKED ? "checked " : "",
      gtk_test_accessible_has_property (GTK_ACCESSIBLE (widget), GTK_ACCESSIBLE_PROPERTY_LABEL) ||
              gtk_test_accessible_has_relation (GTK_ACCESSIBLE (widget), GTK_ACCESSIBLE_RELATION_LABELLED_BY)
          ? "named "
          : "",
      NULL);
  put_number (answer, depth);
  put_text (answer, G_OBJECT_TYPE_NAME (widget));
  put_text (answer, g_str_equal (name, G_OBJECT_TYPE_NAME (widget)) ? id : name);
  put_text (answer, text);
  put_text (answer, flags);
  put_place (answer, widget,
             GRAPHENE_RECT_INIT (0, 0, gtk_widget_get_width (widget), gtk_widget_get_height (widget)));

  for (GtkWidget *child = gtk_widget_get_first_child (widget); child;
       child = gtk_widget_get_next_sibling (child))
    put_widgets (answer, child, depth + 1);
}

/* Adds the diagrams and panels that are in sight. */
static void
find_surfaces (GtkWidget *widget, GPtrArray *found)
{
  if (!gtk_widget_get_mapped (widget))
    return;
  if (FB_IS_SURFACE (widget) && fb_surface_get_session (FB_SURFACE (widget)))
    g_ptr_array_add (found, widget);
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child;
       child = gtk_widget_get_next_sibling (child))
    find_surfaces (child, found);
}

static void
put_items (GString *answer, const FbModel *model, gpointer surface)
{
  g_autoptr (GArray) selection = FB_IS_PANEL_VIEW (surface) ? fb_panel_view_dup_selection (surface)
                                                            : fb_diagram_view_dup_selection (surface);

  for (const FbItem *item = NULL; (item = fb_model_next (model, item));)
    {
      gboolean selected = FALSE;

      for (guint i = 0; i < selection->len; i++)
        selected |= g_array_index (selection, FbId, i) == item->id;
      put_text (answer, item->name);
      put_number (answer, item->x);
      put_number (answer, item->y);
      put_number (answer, selected);
      g_string_append_c (answer, '\n');
    }
}

static void
put_page (GString *answer, const FbModel *model, gpointer surface)
{
  FbPage page = FB_IS_PANEL_VIEW (surface) ? (FbPage){ fb_panel_view_get_panel (surface) }
                                           : fb_diagram_view_get_page (surface);

  put_text (answer, page.sheet != 0 ? fb_model_get (model, page.sheet)->name : NULL);
  put_text (answer, page.instance != 0 ? fb_model_get (model, page.instance)->name : NULL);
  g_string_append_c (answer, '\n');
}

static void
put_tag (GString *answer, FbSession *session, const char *tag)
{
  const FbModel *model = fb_session_get_model (session);
  g_autofree char *canonical = NULL;
  FbVariableInfo info;
  FbReading reading;
  FbRef variable;

  if (!fb_model_resolve (model, tag, &variable, NULL) || !fb_model_describe (model, variable, &info))
    return;
  canonical = fb_model_dup_tag (model, variable);
  reading = fb_session_read (session, variable);
  put_text (answer, canonical);
  put_number (answer, info.value);
  put_number (answer, reading.quality & FB_QUALITY_UNKNOWN ? NAN : reading.value);
  g_string_append_c (answer, '\n');
}

static void
put_properties (GString *answer, const FbItem *item)
{
  for (int i = 0; item && i < item->n_properties; i++)
    {
      put_text (answer, item->properties[i].key);
      put_text (answer, item->properties[i].value);
      g_string_append_c (answer, '\n');
    }
}

static void
put_location (GString *answer, GPtrArray *surfaces, const char *name, const char *port)
{
  graphene_rect_t area;

  for (guint i = 0; i < surfaces->len; i++)
    if (FB_IS_PANEL_VIEW (surfaces->pdata[i])
            ? fb_panel_view_locate (surfaces->pdata[i], name, &area)
            : fb_diagram_view_locate (surfaces->pdata[i], name, port, &area))
      put_place (answer, surfaces->pdata[i], area);
}

static void
answer_about_project (GString *answer, FbWindow *window, char **words)
{
  FbSession *session = fb_window_get_session (window);
  g_autoptr (GList) toplevels = gtk_window_list_toplevels ();
  g_autoptr (GPtrArray) surfaces = g_ptr_array_new ();
  gpointer surface;

  find_surfaces (GTK_WIDGET (window), surfaces);
  surface = surfaces->len > 0 ? surfaces->pdata[0] : NULL;
  for (GList *link = toplevels; link; link = link->next)
    if (link->data != window)
      find_surfaces (link->data, surfaces);

  if (g_str_equal (words[0], "status"))
    {
      put_number (answer, fb_session_get_status (session)->running);
      put_number (answer, fb_session_get_status (session)->speed);
      put_number (answer, (double) fb_session_get_status (session)->time_us);
      g_string_append_c (answer, '\n');
    }
  else if (g_str_equal (words[0], "tag") && words[1])
    put_tag (answer, session, words[1]);
  else if (g_str_equal (words[0], "properties") && words[1])
    put_properties (answer, fb_model_find (fb_session_get_model (session), words[1]));
  else if (g_str_equal (words[0], "locate") && words[1])
    put_location (answer, surfaces, words[1], words[2]);
  else if (!surface)
    return;
  else if (g_str_equal (words[0], "page"))
    put_page (answer, fb_session_get_model (session), surface);
  else if (g_str_equal (words[0], "refusal") && fb_surface_get_refusal (surface))
    {
      put_text (answer, fb_surface_get_refusal (surface));
      g_string_append_c (answer, '\n');
    }
  else if (g_str_equal (words[0], "items"))
    put_items (answer, fb_session_get_model (session), surface);
}

static gboolean
raise_flag (gpointer flag)
{
  *(gboolean *) flag = TRUE;
  return G_SOURCE_CONTINUE;
}

static gboolean
note_tick (GtkWidget *window, GdkFrameClock *clock, gpointer has_ticked)
{
  return raise_flag (has_ticked);
}

static void
wait_for_frame (GtkWidget *window)
{
  gboolean has_ticked = FALSE;
  guint tick = gtk_widget_add_tick_callback (window, note_tick, &has_ticked, NULL);

  while (!has_ticked && gtk_widget_get_mapped (window))
    g_main_context_iteration (NULL, TRUE);
  gtk_widget_remove_tick_callback (window, tick);
}

static void
wait_for_frames (void)
{
  GList *toplevels = gtk_window_list_toplevels ();

  g_list_foreach (toplevels, (GFunc) (GCallback) g_object_ref, NULL);
  for (GList *link = toplevels; link; link = link->next)
    if (gtk_widget_get_mapped (link->data))
      wait_for_frame (link->data);
  g_list_free_full (toplevels, g_object_unref);
}

static void
put_waits (GString *answer, GtkApplication *application)
{
  for (GList *link = gtk_application_get_windows (application); link; link = link->next)
    {
      FbSession *session = FB_IS_WINDOW (link->data) ? fb_window_get_session (link->data) : NULL;

      if (session && fb_session_is_waiting (session))
        {
          const FbStatus *status = fb_session_get_status (session);

          put_number (answer, (double) MAX (status->target_us - status->time_us, 0));
          g_string_append_c (answer, '\n');
        }
    }
}

static void
forget_clicks (GtkWidget *widget)
{
  g_autoptr (GListModel) controllers = gtk_widget_observe_controllers (widget);

  for (guint i = 0; i < g_list_model_get_n_items (controllers); i++)
    {
      g_autoptr (GObject) controller = g_list_model_get_item (controllers, i);

      if (controller && GTK_IS_GESTURE_CLICK (controller))
        gtk_event_controller_reset (GTK_EVENT_CONTROLLER (controller));
    }
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child;
       child = gtk_widget_get_next_sibling (child))
    if (gtk_widget_get_mapped (child))
      forget_clicks (child);
}

static void
give_answer (GtkApplication *application, char **words)
{
  g_autoptr (GList) toplevels = gtk_window_list_toplevels ();
  g_autoptr (GString) answer = g_string_new (NULL);
  GtkWindow *window = gtk_application_get_active_window (application);

  if (g_str_equal (words[0], "widgets"))
    for (GList *link = toplevels; link; link = link->next)
      put_widgets (answer, link->data, 0);
  else if (g_str_equal (words[0], "frame"))
    wait_for_frames ();
  else if (g_str_equal (words[0], "waits"))
    put_waits (answer, application);
  else if (g_str_equal (words[0], "forget-clicks"))
    for (GList *link = toplevels; link; link = link->next)
      forget_clicks (link->data);
  else if (FB_IS_WINDOW (window) && fb_window_get_session (FB_WINDOW (window)))
    answer_about_project (answer, FB_WINDOW (window), words);
  puts (answer->str);
  fflush (stdout);
}

/* So that an answer includes the effect of the input before it. A window that draws without a pause is never
 * idle, and is given a second. */
static void
catch_up (void)
{
  gboolean is_done = FALSE;
  guint idle = g_idle_add (raise_flag, &is_done);
  guint timer = g_timeout_add_full (G_PRIORITY_HIGH_IDLE, 1000, raise_flag, &is_done, NULL);

  gdk_display_sync (gdk_display_get_default ());
  while (!is_done)
    g_main_context_iteration (NULL, TRUE);
  g_source_remove (idle);
  g_source_remove (timer);
}

static void
on_question (GObject *input, GAsyncResult *result, gpointer application)
{
  g_autofree char *line =
      g_data_input_stream_read_line_finish (G_DATA_INPUT_STREAM (input), result, NULL, NULL);
  g_auto (GStrv) words = g_strsplit (line ? line : "", " ", 3);

  if (!words[0])
    return;
  catch_up ();
  give_answer (application, words);
  g_data_input_stream_read_line_async (G_DATA_INPUT_STREAM (input), G_PRIORITY_DEFAULT, NULL, on_question,
                                       application);
}

gboolean
fb_test_hook_is_wanted (void)
{
  return g_getenv ("FLYBALL_TEST_HOOK") != NULL;
}

void
fb_test_hook_start (GtkApplication *application)
{
  g_autoptr (GInputStream) input = g_unix_input_stream_new (STDIN_FILENO, FALSE);
  g_autoptr (GDataInputStream) lines = g_data_input_stream_new (input);

  g_data_input_stream_read_line_async (lines, G_PRIORITY_DEFAULT, NULL, on_question, application);
}
