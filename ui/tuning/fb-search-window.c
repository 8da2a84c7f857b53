#include "ui/tuning/fb-search-window.h"

#include "canvas/fb-access.h"
#include "engine/session/fb-session-study.h"
#include "ui/operate/fb-parts.h"

#include <glib/gi18n-lib.h>

#define PAUSE_MS 250

typedef struct
{
  FbSearchParts parts;
  GtkStack *outcome;
  AdwStatusPage *advice;
  GtkWidget *stop, *status, *progress, *edited;

  GCancellable *searching; /* NULL unless a search is under way */
  guint pause;
  gboolean has_offer, is_applying;
  gboolean is_outdated; /* the model has been edited since the search began */
} FbSearchWindowPrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (FbSearchWindow, fb_search_window, ADW_TYPE_WINDOW)

/* A search that was stopped may answer after the next has begun. */
typedef struct
{
  FbSearchWindow *window;
  GCancellable *cancellable;
} Search;

static FbSearchWindowPrivate *
get_private (gpointer self)
{
  return fb_search_window_get_instance_private (self);
}

const FbSearchParts *
fb_search_window_get_parts (gpointer self)
{
  return &get_private (self)->parts;
}

/* GTK would hand the focus of the hidden button to the top of the form, and forget the default. */
static void
swap_buttons (GtkWindow *window, GtkWidget *shown, GtkWidget *hidden)
{
  gtk_widget_show (shown);
  if (gtk_window_get_focus (window) == hidden)
    gtk_widget_grab_focus (shown);
  gtk_widget_hide (hidden);
  gtk_window_set_default_widget (window, shown == get_private (window)->parts.start ? shown : NULL);
}

static void
update (FbSearchWindow *self)
{
  FbSearchWindowPrivate *priv = get_private (self);
  gboolean can_act = fb_station_can_act (priv->parts.session, FB_ENGINEER);
  gboolean is_busy = priv->searching || priv->pause;

  gtk_widget_set_sensitive (priv->parts.start, can_act);
  swap_buttons (GTK_WINDOW (self), is_busy ? priv->stop : priv->parts.start,
                is_busy ? priv->parts.start : priv->stop);
  gtk_widget_set_visible (priv->progress, is_busy);
  gtk_widget_set_visible (priv->edited, priv->has_offer && priv->is_outdated && !priv->is_applying);
  gtk_widget_set_sensitive (priv->parts.apply, can_act && priv->has_offer && !priv->is_applying);
  fb_set_style (priv->parts.start, "suggested-action", !priv->has_offer);
  fb_set_style (priv->parts.apply, "suggested-action", priv->has_offer);
}

void
fb_search_window_report (gpointer self, const char *text, double fraction)
{
  FbSearchWindowPrivate *priv = get_private (self);

  fb_show_text (priv->status, text);
  fb_set_style (priv->status, "error", FALSE);
  gtk_progress_bar_set_fraction (GTK_PROGRESS_BAR (priv->progress), fraction);
}

void
fb_search_window_refuse (gpointer self, const char *reason)
{
  fb_search_window_report (self, reason, 0);
  fb_set_style (get_private (self)->status, "error", TRUE);
}

GtkWidget *
fb_search_window_reveal_result (gpointer self)
{
  FbSearchWindowPrivate *priv = get_private (self);

  gtk_stack_set_visible_child_name (priv->outcome, "result");
  fb_set_style (priv->parts.result, "withdrawn", FALSE);
  return priv->parts.result;
}

gboolean
fb_search_window_shows_result (gpointer self)
{
  return !gtk_widget_has_css_class (get_private (self)->parts.result, "withdrawn");
}

static void
withdraw (FbSearchWindow *self)
{
  FbSearchWindowPrivate *priv = get_private (self);

  g_cancellable_cancel (priv->searching);
  g_clear_object (&priv->searching);
  g_clear_handle_id (&priv->pause, g_source_remove);
  priv->has_offer = FALSE;
  fb_set_style (priv->parts.result, "withdrawn", TRUE);
  fb_search_window_report (self, NULL, 0);
}

static void
show_advice (FbSearchWindow *self, const char *title, const char *advice)
{
  FbSearchWindowPrivate *priv = get_private (self);
  g_autofree char *markup = g_markup_escape_text (advice, -1);

  adw_status_page_set_title (priv->advice, title);
  adw_status_page_set_description (priv->advice, markup);
  gtk_stack_set_visible_child_name (priv->outcome, "advice");
}

static gboolean
shows_advice (FbSearchWindow *self)
{
  return g_strcmp0 (gtk_stack_get_visible_child_name (get_private (self)->outcome), "advice") == 0;
}

void
fb_search_window_advise (gpointer self, const char *title, const char *advice)
{
  withdraw (self);
  show_advice (self, title, advice);
  update (self);
}

/* ---- Searching ---- */

static void
stop (FbSearchWindow *self)
{
  if (!get_private (self)->searching && !get_private (self)->pause)
    return;
  withdraw (self);
  if (shows_advice (self))
    show_advice (self, _ ("No Result"), "");
  fb_search_window_report (self, _ ("Stopped. Nothing was changed."), 0);
  update (self);
}

static void
on_progress (GVariant *progress, gpointer data)
{
  Search *search = data;

  if (!g_cancellable_is_cancelled (search->cancellable))
    FB_SEARCH_WINDOW_GET_CLASS (search->window)->show_progress (search->window, progress);
}

static void
on_searched (GObject *session, GAsyncResult *result, gpointer data)
{
  g_autofree Search *search = data;
  g_autoptr (FbSearchWindow) self = search->window;
  g_autoptr (GCancellable) cancellable = search->cancellable;
  g_autoptr (GError) error = NULL;
  g_autoptr (GVariant) answer = fb_session_study_finish (FB_SESSION (session), result, &error);

  if (g_cancellable_is_cancelled (cancellable))
    return;
  withdraw (self);
  if (answer)
    get_private (self)->has_offer = FB_SEARCH_WINDOW_GET_CLASS (self)->show_result (self, answer);
  else
    show_advice (self, _ ("The Search Could Not Be Made"), error->message);
  update (self);
}

void
fb_search_window_start (gpointer self)
{
  FbSearchWindowPrivate *priv = get_private (self);
  g_autoptr (GError) error = NULL;
  const char *kind = NULL;
  GVariant *request;
  Search *search;

  stop (self);
  request = FB_SEARCH_WINDOW_GET_CLASS (self)->make_request (self, &kind, &error);
  if (!request)
    {
      fb_search_window_refuse (self, error->message);
      return;
    }

  withdraw (self);
  priv->searching = g_cancellable_new ();
  priv->is_outdated = FALSE;
  search = g_new (Search, 1);
  *search = (Search){ g_object_ref (self), g_object_ref (priv->searching) };
  if (shows_advice (self))
    show_advice (self, _ ("Trying Copies of the Plant…"),
                 _ ("The plant itself is not disturbed, and you can go on working."));
  gtk_stack_set_visible_child_name (priv->parts.pages, "result");
  fb_search_window_report (self, _ ("Starting…"), 0);
  update (self);
  fb_session_study (priv->parts.session, kind, request, priv->searching, on_progress, on_searched, search);
}

static void
end_pause (gpointer self)
{
  get_private (self)->pause = 0;
  update (self);
  fb_search_window_start (self);
}

void
fb_search_window_start_soon (gpointer self)
{
  withdraw (self);
  get_private (self)->pause = g_timeout_add_once (PAUSE_MS, end_pause, self);
  update (self);
}

/* ---- Applying ---- */

static gboolean
alters_the_run (const FbChange *change)
{
  const FbItem *before = change->before, *after = change->after, *either = after ? after : before;

  if (either->kind != FB_ITEM_MODULE && either->kind != FB_ITEM_VARIABLE)
    return FALSE;
  if (!before || !after || !fb_item_runs_alike (before, after))
    return TRUE;
  for (int i = 0; i < MIN (before->n_bindings, after->n_bindings); i++)
    if (before->bindings[i].value != after->bindings[i].value)
      return TRUE;
  return after->kind == FB_ITEM_VARIABLE && before->variable.value != after->variable.value;
}

static void
on_model_changed (FbSearchWindow *self, const FbChanges *changes)
{
  FbSearchWindowPrivate *priv = get_private (self);

  for (guint i = 0; i < changes->items->len && !priv->is_outdated; i++)
    priv->is_outdated = alters_the_run (&g_array_index (changes->items, FbChange, i));
  update (self);
}

static char *
build_edit (const FbModel *model, gpointer self, GError **error)
{
  if (get_private (self)->has_offer)
    return FB_SEARCH_WINDOW_GET_CLASS (self)->print_edit (self, model);
  fb_refuse (error, _ ("Nothing was applied, since the result has been withdrawn."));
  return NULL;
}

static void
on_applied (GObject *session, GAsyncResult *result, gpointer data)
{
  g_autoptr (FbSearchWindow) self = data;
  g_autoptr (GError) error = NULL;
  GtkWindow *parent = gtk_window_get_transient_for (GTK_WINDOW (self));

  get_private (self)->is_applying = FALSE;
  if (fb_session_submit_finish (FB_SESSION (session), result, NULL, &error))
    {
      get_private (self)->has_offer = FALSE;
      fb_search_window_report (self, _ ("Applied."), 0);
    }
  else
    fb_search_window_refuse (self, error->message);
  update (self);
  if (error || !parent || !gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;

  gtk_window_close (GTK_WINDOW (self));
  gtk_widget_activate_action (GTK_WIDGET (parent), "win.toast", "s",
                              _ ("Applied as one edit, which Undo takes back"));
  if (FB_SEARCH_WINDOW_GET_CLASS (self)->applied)
    FB_SEARCH_WINDOW_GET_CLASS (self)->applied (self);
}

static void
apply (FbSearchWindow *self)
{
  get_private (self)->is_applying = TRUE;
  update (self);
  fb_session_submit_built (get_private (self)->parts.session, build_edit, FB_SUBMIT_WHOLE, on_applied,
                           g_object_ref (self));
}

/* ---- The window ---- */

/* A search holds a reference, so a window that has been closed is not yet disposed of. */
static void
fb_search_window_unmap (GtkWidget *widget)
{
  stop (FB_SEARCH_WINDOW (widget));
  GTK_WIDGET_CLASS (fb_search_window_parent_class)->unmap (widget);
}

static void
fb_search_window_dispose (GObject *object)
{
  FbSearchWindowPrivate *priv = get_private (object);

  g_clear_handle_id (&priv->pause, g_source_remove);
  g_signal_handlers_disconnect_by_data (priv->parts.session, object);
  G_OBJECT_CLASS (fb_search_window_parent_class)->dispose (object);
}

static void
fb_search_window_finalize (GObject *object)
{
  g_object_unref (get_private (object)->parts.session);
  G_OBJECT_CLASS (fb_search_window_parent_class)->finalize (object);
}

static void
fb_search_window_class_init (FbSearchWindowClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = fb_search_window_dispose;
  G_OBJECT_CLASS (klass)->finalize = fb_search_window_finalize;
  GTK_WIDGET_CLASS (klass)->unmap = fb_search_window_unmap;
  gtk_widget_class_add_binding_action (GTK_WIDGET_CLASS (klass), GDK_KEY_Escape, 0, "window.close", NULL);
}

static GtkWidget *
scroller_new (GtkWidget *child, gboolean expands)
{
  return g_object_new (GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER, "hexpand", expands,
                       "vexpand", TRUE, "child", child, NULL);
}

static GtkWidget *
add_button (FbSearchWindow *self, const char *name, const char *label, GCallback clicked)
{
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "name", name, "label", label, "use-underline", TRUE,
                                    "width-request", 84, NULL);

  g_signal_connect_swapped (button, "clicked", clicked, self);
  adw_header_bar_pack_end (get_private (self)->parts.header, button);
  return button;
}

static void
add_body (FbSearchWindowPrivate *priv, GtkWidget *column)
{
  FbSearchParts *parts = &priv->parts;
  GtkWidget *body = fb_add_box (column, GTK_ORIENTATION_HORIZONTAL, 0, NULL);

  parts->form = fb_add_box (NULL, GTK_ORIENTATION_VERTICAL, 16, "form");
  parts->side = scroller_new (parts->form, FALSE);
  gtk_widget_add_css_class (parts->side, "side");
  gtk_widget_set_visible (parts->side, FALSE);
  gtk_box_append (GTK_BOX (body), parts->side);

  parts->result = fb_add_box (NULL, GTK_ORIENTATION_VERTICAL, 12, "result");
  priv->advice = ADW_STATUS_PAGE (adw_status_page_new ());
  gtk_widget_add_css_class (GTK_WIDGET (priv->advice), "compact");
  priv->outcome = GTK_STACK (gtk_stack_new ());
  gtk_stack_add_named (priv->outcome, GTK_WIDGET (priv->advice), "advice");
  gtk_stack_add_named (priv->outcome, scroller_new (parts->result, TRUE), "result");
  parts->pages = GTK_STACK (gtk_stack_new ());
  gtk_stack_add_titled (parts->pages, GTK_WIDGET (priv->outcome), "result", C_ ("of a search", "Result"));
  gtk_box_append (GTK_BOX (body), GTK_WIDGET (parts->pages));
}

static void
add_foot (FbSearchWindowPrivate *priv, GtkWidget *column)
{
  GtkWidget *foot = fb_add_box (column, GTK_ORIENTATION_HORIZONTAL, 12, "foot");

  priv->status = fb_add_wrapping_label (foot, "numeric");
  g_object_set (priv->status, "name", "status", "visible", TRUE, "hexpand", TRUE, "lines", 3, "ellipsize",
                PANGO_ELLIPSIZE_END, NULL);
  priv->edited = fb_add_label (foot, _ ("The model has been edited since this search began."), "warning");
  gtk_widget_set_name (priv->edited, "edited");
  priv->progress = g_object_new (GTK_TYPE_PROGRESS_BAR, "name", "progress", "valign", GTK_ALIGN_CENTER,
                                 "width-request", 240, NULL);
  fb_name_control (priv->progress, _ ("Progress"));
  gtk_box_append (GTK_BOX (foot), priv->progress);
}

static void
fb_search_window_init (FbSearchWindow *self)
{
  FbSearchWindowPrivate *priv = get_private (self);
  FbSearchParts *parts = &priv->parts;
  GtkWidget *column = fb_add_box (NULL, GTK_ORIENTATION_VERTICAL, 0, "search-window");

  parts->title = ADW_WINDOW_TITLE (adw_window_title_new ("", ""));
  parts->header = g_object_new (ADW_TYPE_HEADER_BAR, "title-widget", parts->title, NULL);
  g_object_bind_property (self, "title", parts->title, "title", G_BINDING_DEFAULT);
  gtk_box_append (GTK_BOX (column), GTK_WIDGET (parts->header));
  parts->apply = add_button (self, "apply", _ ("_Apply"), G_CALLBACK (apply));
  parts->start = add_button (self, "start", "", G_CALLBACK (fb_search_window_start));
  priv->stop = add_button (self, "stop", _ ("_Cancel"), G_CALLBACK (stop));

  parts->top = fb_add_box (column, GTK_ORIENTATION_VERTICAL, 0, NULL);
  add_body (priv, column);
  add_foot (priv, column);
  adw_window_set_content (ADW_WINDOW (self), column);
}

gpointer
fb_search_window_new (GType type, GtkWindow *parent, FbSession *session, const char *title, const char *verb)
{
  FbSearchWindow *self = g_object_new (type, "transient-for", parent, "destroy-with-parent", TRUE,
                                       "default-width", 1180, "default-height", 660, NULL);

  get_private (self)->parts.session = g_object_ref (session);
  gtk_window_set_title (GTK_WINDOW (self), title);
  gtk_button_set_label (GTK_BUTTON (get_private (self)->parts.start), verb);
  g_signal_connect_swapped (session, "model-changed", G_CALLBACK (on_model_changed), self);
  g_signal_connect_swapped (session, "status-changed", G_CALLBACK (update), self);
  g_signal_connect_swapped (session, "rejoined", G_CALLBACK (update), self);
  update (self);
  return self;
}
