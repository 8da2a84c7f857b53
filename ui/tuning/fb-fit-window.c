#include "ui/tuning/fb-fit-window.h"

#include "engine/session/fb-session-history.h"
#include "engine/tuning/fb-fit-history.h"
#include "ui/common/fb-windows.h"
#include "ui/operate/fb-parts.h"
#include "ui/recordings/fb-recording-view.h"
#include "ui/tuning/fb-column-list.h"
#include "ui/tuning/fb-figures.h"
#include "ui/tuning/fb-fit-view.h"
#include "ui/tuning/fb-form-parts.h"
#include "ui/tuning/fb-range-list.h"
#include "ui/tuning/fb-stretch-dialog.h"

#include <glib/gi18n-lib.h>

#define USUAL_SEED 1

/* How the plant starts. The last is offered for a stretch of history. */
enum
{
  COLD,
  PRESENT,
  PAST,
};

struct _FbFitWindow
{
  FbSearchWindow parent_instance;

  FbModelWorkspace *workspace;
  FbRecordingView *data;
  GtkDropDown *order; /* of the model to make; 0 fits the plant */
  GtkDropDown *input, *output, *origin;
  GtkWidget *plant_form, *step_form, *drives, *matches, *ranges, *validation, *seed;

  FbColumns columns;
  const FbRecordingColumn *answering; /* the output of the last step test */
  GCancellable *reading;              /* the history */
  gint64 past_us;                     /* the time of its first row */
  FbFitResult *result;
  FbId first_made;
};

G_DEFINE_FINAL_TYPE (FbFitWindow, fb_fit_window, FB_TYPE_SEARCH_WINDOW)

/* ---- The search ---- */

static double
read_count (GtkWidget *spin)
{
  gtk_spin_button_update (GTK_SPIN_BUTTON (spin));
  return gtk_spin_button_get_value (GTK_SPIN_BUTTON (spin));
}

static GVariant *
make_step_request (FbFitWindow *self, const FbRecording *recording, GError **error)
{
  const FbRecordingColumn *input = fb_columns_get (&self->columns, self->input);
  const FbRecordingColumn *output = fb_columns_get (&self->columns, self->output);

  if (!input || !output || input == output)
    {
      fb_refuse (error, _ ("Choose one column as the input, and another as the output."));
      return NULL;
    }
  self->answering = output;
  return fb_step_fit_request_encode (
      &(FbStepFitRequest){ recording->n_rows, recording->times_s, input->values, output->values,
                           gtk_drop_down_get_selected (self->order), read_count (self->validation) / 100 });
}

static GVariant *
make_plant_request (FbFitWindow *self, const FbRecording *recording, GError **error)
{
  g_autoptr (GArray) drives = fb_column_list_read (self->drives, &self->columns);
  g_autoptr (GArray) matches = fb_column_list_read (self->matches, &self->columns);
  g_autoptr (GArray) ranges = NULL;

  if (matches->len == 0)
    fb_refuse (error, _ ("Choose a tag that must match a column."));
  else
    ranges = fb_range_list_read (self->ranges, error);
  if (!ranges)
    return NULL;
  return fb_fit_request_encode (&(FbFitRequest){
      .n_rows = recording->n_rows,
      .times_s = recording->times_s,
      .n_drives = drives->len,
      .n_matches = matches->len,
      .drives = (const FbFitColumn *) drives->data,
      .matches = (const FbFitColumn *) matches->data,
      .ranges = ranges,
      .validation = read_count (self->validation) / 100,
      .seed = (guint32) read_count (self->seed),
      .from_present = gtk_drop_down_get_selected (self->origin) == PRESENT,
      .past_us = gtk_drop_down_get_selected (self->origin) == PAST ? &self->past_us : NULL,
  });
}

static GVariant *
make_request (FbSearchWindow *window, const char **kind, GError **error)
{
  FbFitWindow *self = FB_FIT_WINDOW (window);
  const FbRecording *recording = fb_recording_view_get_recording (self->data);
  gboolean is_step_test = gtk_drop_down_get_selected (self->order) > 0;

  if (!recording)
    {
      gtk_stack_set_visible_child_name (fb_search_window_get_parts (self)->pages, "data");
      fb_refuse (error, _ ("Choose a recording or a stretch of history first."));
      return NULL;
    }
  *kind = is_step_test ? FB_STUDY_STEP_FIT : FB_STUDY_FIT;
  return (is_step_test ? make_step_request : make_plant_request) (self, recording, error);
}

static void
show_progress (FbSearchWindow *self, GVariant *progress)
{
  g_autofree char *least = NULL, *text = NULL;
  double fraction, rmse;
  guint n;

  g_variant_get (progress, FB_FIT_PROGRESS_TYPE, &fraction, &n, &rmse);
  least = isfinite (rmse) ? fb_format_rounded (rmse, 4) : g_strdup ("—");
  text = g_strdup_printf (
      g_dngettext (GETTEXT_PACKAGE, "%u trial · least RMSE %s", "%u trials · least RMSE %s", n), n, least);
  fb_search_window_report (self, text, fraction);
}

static gboolean
show_result (FbSearchWindow *window, GVariant *answer)
{
  FbFitWindow *self = FB_FIT_WINDOW (window);
  g_autofree char *text = NULL;

  g_clear_pointer (&self->result, fb_fit_result_free);
  self->result = fb_fit_result_decode (answer);
  if (!self->result)
    {
      fb_search_window_refuse (self, _ ("The engine’s answer was not understood."));
      return FALSE;
    }
  fb_show_fit (fb_search_window_reveal_result (self), self->result,
               fb_session_get_model (self->columns.session), self->answering ? self->answering->name : "",
               self->answering ? self->answering->unit : NULL);
  text = g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "The best of %u trial.", "The best of %u trials.",
                                       self->result->n_trials),
                          self->result->n_trials);
  fb_search_window_report (self, text, 1);
  return TRUE;
}

static char *
print_edit (FbSearchWindow *window, const FbModel *model)
{
  FbFitWindow *self = FB_FIT_WINDOW (window);
  FbPageView *view;

  self->first_made = 0;
  if (self->result->order == 0)
    return fb_fit_result_print (self->result);
  if (!gtk_widget_get_mapped (GTK_WIDGET (self)))
    return NULL; /* the workspace may have no project */
  view = fb_model_workspace_get_view (self->workspace);
  self->first_made = fb_model_get_next_id (model);
  return fb_fit_result_print_model (
      self->result, model,
      FB_IS_DIAGRAM_VIEW (fb_page_view_get_surface (view)) ? fb_page_view_get_page (view).sheet : 0, NAN,
      NAN);
}

static void
applied (FbSearchWindow *window)
{
  FbFitWindow *self = FB_FIT_WINDOW (window);
  const FbItem *made = fb_model_get (fb_session_get_model (self->columns.session), self->first_made);

  if (made)
    fb_model_workspace_show_item (self->workspace, made);
}

/* ---- The data ---- */

static void
start_afresh (FbFitWindow *self)
{
  gboolean is_step_test = gtk_drop_down_get_selected (self->order) > 0;

  gtk_widget_set_visible (self->step_form, is_step_test);
  gtk_widget_set_visible (self->plant_form, !is_step_test);
  gtk_widget_set_visible (gtk_widget_get_parent (self->seed), !is_step_test);
  gtk_widget_set_visible (gtk_widget_get_parent (GTK_WIDGET (self->origin)), !is_step_test);
  gtk_button_set_label (GTK_BUTTON (fb_search_window_get_parts (self)->apply),
                        is_step_test ? _ ("_Add to Sheet") : _ ("_Apply"));
  fb_search_window_advise (self, _ ("Nothing Fitted Yet"),
                           is_step_test
                               ? _ ("Say which column was stepped and which answered. Then click Fit.")
                               : _ ("Say which columns drive the model and which it must match, and choose "
                                    "what to vary. Then click Fit."));
  self->answering = NULL;
}

static void
offer_past (FbFitWindow *self, gboolean is_offered)
{
  GListModel *choices = gtk_drop_down_get_model (self->origin);

  if (gtk_drop_down_get_selected (self->origin) == PAST)
    gtk_drop_down_set_selected (self->origin, COLD);
  gtk_string_list_splice (GTK_STRING_LIST (choices), PAST, g_list_model_get_n_items (choices) - PAST,
                          (const char *[]){ is_offered ? _ ("As it was") : NULL, NULL });
  if (is_offered)
    gtk_drop_down_set_selected (self->origin, PAST);
}

static void
on_data_changed (FbFitWindow *self)
{
  FbRecording *recording = fb_recording_view_get_recording (self->data);
  const FbSearchParts *parts = fb_search_window_get_parts (self);

  g_cancellable_cancel (self->reading);
  offer_past (self, FALSE);
  start_afresh (self);
  gtk_stack_set_visible_child_name (parts->pages, "data");
  adw_window_title_set_subtitle (parts->title, recording && recording->title ? recording->title : "");
  if (!recording || !fb_columns_set_recording (&self->columns, recording))
    return;
  fb_column_list_propose (self->drives, &self->columns, TRUE);
  fb_column_list_propose (self->matches, &self->columns, FALSE);
  gtk_drop_down_set_selected (self->input,
                              gtk_drop_down_get_selected (fb_find_field (self->drives, "column")));
  gtk_drop_down_set_selected (self->output,
                              gtk_drop_down_get_selected (fb_find_field (self->matches, "column")));
}

typedef struct
{
  FbFitWindow *window;
  GCancellable *cancellable;
  FbPastQuery query;
} Reading;

static void
on_history_read (GObject *session, GAsyncResult *result, gpointer data)
{
  g_autofree Reading *reading = data;
  g_autoptr (FbFitWindow) self = reading->window;
  g_autoptr (GCancellable) cancellable = reading->cancellable;
  g_autoptr (GError) error = NULL;
  g_autoptr (FbPast) past = fb_session_read_past_finish (FB_SESSION (session), result, &error);
  g_autoptr (FbRecording) recording = NULL;

  if (g_cancellable_is_cancelled (cancellable))
    return;
  if (past)
    recording = fb_recording_new_from_past (past, fb_session_get_model (FB_SESSION (session)),
                                            reading->query.from_us, reading->query.to_us, &error);
  if (!recording)
    {
      fb_search_window_refuse (self, error->message);
      return;
    }
  fb_recording_view_set_recording (self->data, recording);
  self->past_us =
      fb_past_get_first_row_us (fb_session_get_model (FB_SESSION (session)), reading->query.from_us);
  offer_past (self, TRUE);
}

void
fb_fit_window_read_history (FbFitWindow *self, const FbRef *variables, guint n_variables, gint64 from_us,
                            gint64 to_us)
{
  Reading *reading = g_new (Reading, 1);

  g_cancellable_cancel (self->reading);
  g_clear_object (&self->reading);
  self->reading = g_cancellable_new ();
  *reading =
      (Reading){ g_object_ref (self), g_object_ref (self->reading), { FB_PAST_SAMPLES, from_us, to_us } };
  fb_search_window_report (self, _ ("Reading the history…"), 0);
  fb_session_read_past (self->columns.session, variables, n_variables, &reading->query, self->reading,
                        on_history_read, reading);
}

void
fb_fit_window_set_step_test (FbFitWindow *self, gboolean is_step_test)
{
  if (is_step_test != (gtk_drop_down_get_selected (self->order) > 0))
    gtk_drop_down_set_selected (self->order, is_step_test ? 1 : 0);
}

/* ---- The window ---- */

static void
add_form (FbFitWindow *self, GtkWidget *form)
{
  GtkWidget *line;

  self->order = fb_add_choice_field (form, "order", _ ("What to fit"),
                                     (const char *[]){ _ ("Coefficients of this model"),
                                                       _ ("New: first order with dead time"),
                                                       _ ("New: second order with dead time"), NULL });
  self->step_form = fb_add_box (form, GTK_ORIENTATION_VERTICAL, 12, NULL);
  self->input = fb_add_list_field (self->step_form, "input", _ ("Input"), self->columns.names);
  self->output = fb_add_list_field (self->step_form, "output", _ ("Output"), self->columns.names);

  self->plant_form = fb_add_box (form, GTK_ORIENTATION_VERTICAL, 8, NULL);
  self->drives = fb_add_column_list (self->plant_form, &self->columns, TRUE);
  self->matches = fb_add_column_list (self->plant_form, &self->columns, FALSE);
  self->ranges = fb_add_range_list (self->plant_form, self->columns.session);

  line = fb_add_box (form, GTK_ORIENTATION_HORIZONTAL, 6, NULL);
  self->validation =
      fb_add_count_field (line, "kept-out", _ ("Keep out, %"), 0, FB_MAX_FIT_VALIDATION * 100, 10);
  gtk_widget_set_tooltip_text (self->validation,
                               _ ("The end of the data is kept from the search, to validate the fit"));
  self->origin = fb_add_choice_field (line, "origin", _ ("Plant starts"),
                                      (const char *[]){ _ ("Cold"), _ ("As it is now"), NULL });
  self->seed = fb_add_count_field (line, "seed", _ ("Seed"), USUAL_SEED, G_MAXUINT32, 1);
  g_signal_connect_swapped (self->order, "notify::selected", G_CALLBACK (start_afresh), self);
}

static void
add_data_page (FbFitWindow *self, const FbSearchParts *parts)
{
  GtkWidget *page = fb_add_box (NULL, GTK_ORIENTATION_VERTICAL, 12, "result");
  GtkWidget *history = fb_add_button (NULL, "use-history", _ ("Use a Stretch of History…"), NULL, NULL);
  GtkWidget *result = g_object_ref (gtk_stack_get_child_by_name (parts->pages, "result"));

  self->data = FB_RECORDING_VIEW (fb_recording_view_new ());
  gtk_widget_set_halign (history, GTK_ALIGN_END);
  gtk_box_append (GTK_BOX (page), history);
  gtk_box_append (GTK_BOX (page), GTK_WIDGET (self->data));

  /* The data come first. */
  gtk_stack_remove (parts->pages, result);
  gtk_stack_add_titled (
      parts->pages,
      g_object_new (GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER, "child", page, NULL),
      "data", _ ("Data"));
  gtk_stack_add_titled (parts->pages, result, "result", C_ ("of a search", "Result"));
  g_object_unref (result);
  adw_header_bar_pack_start (parts->header,
                             g_object_new (GTK_TYPE_STACK_SWITCHER, "stack", parts->pages, NULL));
  g_signal_connect_swapped (history, "clicked", G_CALLBACK (fb_ask_stretch), self);
  g_signal_connect_swapped (self->data, "changed", G_CALLBACK (on_data_changed), self);
}

/* A file that is being read may keep its view alive. */
static void
fb_fit_window_unrealize (GtkWidget *widget)
{
  FbFitWindow *self = FB_FIT_WINDOW (widget);

  g_cancellable_cancel (self->reading);
  g_signal_handlers_disconnect_by_data (self->data, self);
  g_signal_handlers_disconnect_by_data (self->order, self);
  GTK_WIDGET_CLASS (fb_fit_window_parent_class)->unrealize (widget);
}

static void
fb_fit_window_finalize (GObject *object)
{
  FbFitWindow *self = FB_FIT_WINDOW (object);

  g_clear_pointer (&self->result, fb_fit_result_free);
  g_clear_pointer (&self->columns.recording, fb_recording_unref);
  g_object_unref (self->columns.names);
  g_clear_object (&self->reading);
  G_OBJECT_CLASS (fb_fit_window_parent_class)->finalize (object);
}

static void
fb_fit_window_class_init (FbFitWindowClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = fb_fit_window_finalize;
  GTK_WIDGET_CLASS (klass)->unrealize = fb_fit_window_unrealize;
  klass->parent_class.make_request = make_request;
  klass->parent_class.show_progress = show_progress;
  klass->parent_class.show_result = show_result;
  klass->parent_class.print_edit = print_edit;
  klass->parent_class.applied = applied;
}

static void
fb_fit_window_init (FbFitWindow *self)
{
  self->columns.names = gtk_string_list_new (NULL);
  gtk_window_set_hide_on_close (GTK_WINDOW (self), TRUE);
}

FbFitWindow *
fb_fit_window_get (GtkWindow *parent, FbSession *session, FbModelWorkspace *workspace)
{
  FbFitWindow *self = fb_find_transient (parent, FB_TYPE_FIT_WINDOW);
  const FbSearchParts *parts;

  if (self)
    return self;
  self = fb_search_window_new (FB_TYPE_FIT_WINDOW, parent, session, _ ("Fit"), _ ("_Fit"));
  parts = fb_search_window_get_parts (self);
  self->workspace = workspace;
  self->columns.session = session;
  add_form (self, parts->form);
  add_data_page (self, parts);
  gtk_widget_set_visible (parts->side, TRUE);
  on_data_changed (self);
  return self;
}
