#include "ui/links/fb-links-page.h"

#include "canvas/fb-access.h"
#include "engine/session/fb-ask-links.h"
#include "engine/session/fb-session-questions.h"
#include "ui/common/fb-windows.h"
#include "ui/fb-outline.h"
#include "ui/fb-test-hook.h"
#include "ui/links/fb-link-dialogs.h"
#include "ui/links/fb-link-sign.h"
#include "ui/links/fb-link-view.h"
#include "ui/operate/fb-parts.h"

#include <glib/gi18n-lib.h>

struct _FbLinksPage
{
  AdwWindow parent_instance;

  AdwToastOverlay *toasts;
  GtkStack *pages;
  GtkGrid *kinds;
  GtkListBox *list;
  AdwBin *holder;

  FbLinkMonitor *monitor;
  FbSession *session; /* the monitor's */
  AdwToast *toast;    /* weak */
  FbId shown;         /* or 0 */
  gboolean is_filling;
};

G_DEFINE_FINAL_TYPE (FbLinksPage, fb_links_page, ADW_TYPE_WINDOW)

static const FbItem *
get_item (FbLinksPage *self, FbId id)
{
  return fb_model_get (fb_session_get_model (self->session), id);
}

static FbLinkView *
get_view (FbLinksPage *self)
{
  return FB_LINK_VIEW (adw_bin_get_child (self->holder));
}

static void
flush (FbLinksPage *self)
{
  if (get_view (self))
    fb_link_view_flush (get_view (self));
}

static void
toast (FbLinksPage *self, const char *text)
{
  if (!gtk_widget_get_visible (GTK_WIDGET (self)))
    return;
  if (self->toast)
    adw_toast_dismiss (self->toast);
  g_set_weak_pointer (&self->toast, fb_toast_new (text));
  if (fb_test_hook_is_wanted ())
    adw_toast_set_timeout (self->toast, 0);
  adw_toast_overlay_add_toast (self->toasts, self->toast);
}

static void
update_actions (FbLinksPage *self)
{
  GtkWidget *widget = GTK_WIDGET (self);
  const FbStatus *status = fb_session_get_status (self->session);
  gboolean may_act = fb_station_can_act (self->session, FB_ENGINEER);

  gtk_widget_action_set_enabled (widget, "links.undo", may_act && status->can_undo);
  gtk_widget_action_set_enabled (widget, "links.redo", may_act && status->can_redo);
  gtk_widget_action_set_enabled (widget, "links.new", may_act);
  gtk_widget_action_set_enabled (widget, "links.delete", may_act && self->shown);
  gtk_widget_action_set_enabled (widget, "links.start", may_act && self->shown);
  gtk_widget_action_set_enabled (widget, "links.stop", may_act && self->shown);
  gtk_widget_action_set_enabled (widget, "links.start-all",
                                 may_act && fb_link_monitor_count (self->monitor, FB_LINK_STOPPED) > 0);
  gtk_widget_action_set_enabled (widget, "links.stop-all",
                                 may_act && fb_link_monitor_count_started (self->monitor) > 0);
}

/* ---- The list ---- */

static void
show_link (FbLinksPage *self, const FbItem *link)
{
  FbLinkView *old = get_view (self), *view;

  self->shown = link ? link->id : 0;
  if (link && old && fb_link_view_fits (old, link))
    return;
  flush (self);
  view = link ? fb_link_view_new (self->monitor, link) : NULL;
  if (view && old)
    fb_link_view_show_tab (view, fb_link_view_get_tab (old));
  if (gtk_widget_get_focus_child (GTK_WIDGET (self->holder)))
    gtk_window_set_focus (GTK_WINDOW (self), NULL);
  adw_bin_set_child (self->holder, GTK_WIDGET (view));
  update_actions (self);
}

static FbId
get_row_id (gpointer row)
{
  return GPOINTER_TO_UINT (g_object_get_data (row, "id"));
}

static void
on_row_selected (FbLinksPage *self, GtkListBoxRow *row)
{
  if (row && !self->is_filling)
    show_link (self, get_item (self, get_row_id (row)));
}

static void
show_states (FbLinksPage *self)
{
  GtkListBoxRow *row;

  for (int i = 0; (row = gtk_list_box_get_row_at_index (self->list, i)); i++)
    fb_phase_pill_show (g_object_get_data (G_OBJECT (row), "phase"),
                        fb_link_monitor_find (self->monitor, get_row_id (row)));
  update_actions (self);
}

/* Rows are used again, since a click on one may be under way when leaving a field makes an edit. */
static GObject *
ensure_row (FbLinksPage *self, int index)
{
  GObject *row = G_OBJECT (gtk_list_box_get_row_at_index (self->list, index));
  GtkWidget *lines, *first, *name;

  if (row)
    return row;
  lines = fb_add_box (NULL, GTK_ORIENTATION_VERTICAL, 0, NULL);
  first = fb_add_box (lines, GTK_ORIENTATION_HORIZONTAL, 6, NULL);
  name = fb_add_label (first, NULL, NULL);
  gtk_widget_set_hexpand (name, TRUE);
  row = g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", lines, NULL);
  g_object_set_data (row, "title", name);
  g_object_set_data (row, "phase", fb_add_phase_pill (first));
  g_object_set_data (row, "kind", fb_add_label (lines, NULL, "dim-label caption"));
  gtk_list_box_append (self->list, GTK_WIDGET (row));
  return row;
}

static void
fill (FbLinksPage *self)
{
  g_autoptr (GPtrArray) links = fb_outline_list_kind (fb_session_get_model (self->session), FB_ITEM_LINK);
  const FbItem *shown = get_item (self, self->shown);

  show_link (self, shown ? shown : links->len > 0 ? links->pdata[0] : NULL);
  self->is_filling = TRUE;
  for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index (self->list, (int) links->len));)
    gtk_list_box_remove (self->list, GTK_WIDGET (row));
  for (guint i = 0; i < links->len; i++)
    {
      const FbItem *link = links->pdata[i];
      const FbLinkKind *kind = fb_link_kind_of (link);
      GObject *row = ensure_row (self, (int) i);

      g_object_set_data (row, "id", GUINT_TO_POINTER (link->id));
      fb_name_control (row, link->name);
      fb_show_text (g_object_get_data (row, "title"), link->name);
      fb_show_text (g_object_get_data (row, "kind"), kind ? _ (kind->title) : _ ("Unknown kind"));
      if (link->id == self->shown)
        gtk_list_box_select_row (self->list, GTK_LIST_BOX_ROW (row));
    }
  self->is_filling = FALSE;
  gtk_stack_set_visible_child_name (self->pages, links->len > 0 ? "links" : "empty");
  show_states (self);
}

static void
reveal (FbLinksPage *self, const FbItem *item)
{
  if (!item)
    return;
  show_link (self, item->kind == FB_ITEM_MAP ? get_item (self, item->parent) : item);
  fill (self);
  if (item->kind == FB_ITEM_MAP)
    fb_link_view_reveal_map (get_view (self), item->id);
}

/* ---- Actions ---- */

static void
on_link_added (FbLinksPage *self, FbQuestion *dialog)
{
  reveal (self, fb_model_find (fb_session_get_model (self->session), fb_link_dialog_get_name (dialog)));
  if (get_view (self))
    fb_link_view_show_tab (get_view (self), "maps");
}

static void
activate_new (GtkWidget *widget, const char *action, GVariant *kind)
{
  FbLinksPage *self = FB_LINKS_PAGE (widget);

  g_signal_connect_object (
      fb_link_dialog_present (GTK_WINDOW (self), self->session, g_variant_get_uint32 (kind)), "submitted",
      G_CALLBACK (on_link_added), self, G_CONNECT_SWAPPED);
}

static void
on_switched (GObject *session, GAsyncResult *result, gpointer data)
{
  g_autoptr (FbLinksPage) self = data;
  g_autoptr (GError) error = NULL;
  g_autoptr (GVariant) answer = fb_session_ask_finish (FB_SESSION (session), result, &error);

  if (!answer)
    toast (self, error->message);
}

static void
activate_switch (GtkWidget *widget, const char *action, GVariant *parameter)
{
  FbLinksPage *self = FB_LINKS_PAGE (widget);

  flush (self);
  fb_session_ask (self->session,
                  g_str_has_prefix (action, "links.start") ? FB_ASK_START_LINKS : FB_ASK_STOP_LINKS,
                  g_variant_new ("(u)", g_str_has_suffix (action, "-all") ? 0 : self->shown), NULL,
                  on_switched, g_object_ref (self));
  fb_link_monitor_renew (self->monitor);
}

typedef struct
{
  FbLinksPage *page;
  FbId link;
  char *report;
} Deletion;

static char *
build_deletion (const FbModel *model, gpointer data, GError **error)
{
  Deletion *deletion = data;
  const FbItem *link = fb_model_get (model, deletion->link);

  if (!link)
    return NULL;
  deletion->report = g_strdup_printf (_ ("%s was deleted, with its maps. Undo brings it back."), link->name);
  return g_strconcat ("delete ", link->name, NULL);
}

static void
on_deleted (GObject *session, GAsyncResult *result, gpointer data)
{
  g_autofree Deletion *deletion = data;
  g_autoptr (FbLinksPage) self = deletion->page;
  g_autofree char *report = deletion->report;
  g_autoptr (GError) error = NULL;

  fb_session_submit_finish (FB_SESSION (session), result, NULL, &error);
  if (error || report)
    toast (self, error ? error->message : report);
}

static void
activate_delete (GtkWidget *widget, const char *action, GVariant *parameter)
{
  FbLinksPage *self = FB_LINKS_PAGE (widget);
  Deletion deletion = { g_object_ref (self), self->shown };

  fb_session_submit_built (self->session, build_deletion, FB_SUBMIT_NONE, on_deleted,
                           g_memdup2 (&deletion, sizeof deletion));
}

static void
activate_toast (GtkWidget *widget, const char *action, GVariant *text)
{
  toast (FB_LINKS_PAGE (widget), g_variant_get_string (text, NULL));
}

static void
activate_undo (GtkWidget *widget, const char *action, GVariant *parameter)
{
  FbLinksPage *self = FB_LINKS_PAGE (widget);

  if (self->toast)
    adw_toast_dismiss (self->toast);
  flush (self);
  fb_submit_from (self, self->session, strchr (action, '.') + 1);
}

/* ---- The object ---- */

static gboolean
fb_links_page_close_request (GtkWindow *window)
{
  flush (FB_LINKS_PAGE (window));
  return GTK_WINDOW_CLASS (fb_links_page_parent_class)->close_request (window);
}

static void
fb_links_page_dispose (GObject *object)
{
  FbLinksPage *self = FB_LINKS_PAGE (object);

  self->is_filling = TRUE;
  g_signal_handlers_disconnect_by_data (self->session, self);
  g_signal_handlers_disconnect_by_data (self->monitor, self);
  g_clear_weak_pointer (&self->toast);
  gtk_widget_insert_action_group (GTK_WIDGET (self), "win", NULL);
  gtk_widget_dispose_template (GTK_WIDGET (self), FB_TYPE_LINKS_PAGE);
  G_OBJECT_CLASS (fb_links_page_parent_class)->dispose (object);
}

static void
fb_links_page_finalize (GObject *object)
{
  g_object_unref (FB_LINKS_PAGE (object)->monitor);
  G_OBJECT_CLASS (fb_links_page_parent_class)->finalize (object);
}

static void
fb_links_page_class_init (FbLinksPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = fb_links_page_dispose;
  G_OBJECT_CLASS (klass)->finalize = fb_links_page_finalize;
  GTK_WINDOW_CLASS (klass)->close_request = fb_links_page_close_request;
  gtk_widget_class_install_action (widget_class, "links.new", "u", activate_new);
  gtk_widget_class_install_action (widget_class, "links.delete", NULL, activate_delete);
  gtk_widget_class_install_action (widget_class, "links.start", NULL, activate_switch);
  gtk_widget_class_install_action (widget_class, "links.stop", NULL, activate_switch);
  gtk_widget_class_install_action (widget_class, "links.start-all", NULL, activate_switch);
  gtk_widget_class_install_action (widget_class, "links.stop-all", NULL, activate_switch);
  gtk_widget_class_install_action (widget_class, "links.undo", NULL, activate_undo);
  gtk_widget_class_install_action (widget_class, "links.redo", NULL, activate_undo);

  /* Forms and tables use these. The others of `win` are the parent's. */
  gtk_widget_class_install_action (widget_class, "win.toast", "s", activate_toast);
  gtk_widget_class_install_action (widget_class, "win.undo", NULL, activate_undo);
  gtk_widget_class_install_action (widget_class, "win.redo", NULL, activate_undo);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_n, GDK_CONTROL_MASK, "links.new", "u", 0);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_z, GDK_CONTROL_MASK, "links.undo", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_z, GDK_CONTROL_MASK | GDK_SHIFT_MASK,
                                       "links.redo", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/flyball/Flyball/ui/links/fb-links-page.ui");
  gtk_widget_class_bind_template_child (widget_class, FbLinksPage, toasts);
  gtk_widget_class_bind_template_child (widget_class, FbLinksPage, pages);
  gtk_widget_class_bind_template_child (widget_class, FbLinksPage, kinds);
  gtk_widget_class_bind_template_child (widget_class, FbLinksPage, list);
  gtk_widget_class_bind_template_child (widget_class, FbLinksPage, holder);
  gtk_widget_class_bind_template_callback (widget_class, on_row_selected);
}

/* With no links, the page offers each kind. */
static void
fb_links_page_init (FbLinksPage *self)
{
  const FbLinkKind *const *kinds = fb_link_kinds_list ();

  gtk_widget_init_template (GTK_WIDGET (self));
  for (int i = 0; kinds[i]; i++)
    {
      GtkWidget *lines = fb_add_box (NULL, GTK_ORIENTATION_VERTICAL, 2, NULL);
      GtkWidget *card = g_object_new (GTK_TYPE_BUTTON, "name", kinds[i]->name, "child", lines, NULL);

      fb_add_label (lines, _ (kinds[i]->title), "heading");
      fb_show_remark (fb_add_wrapping_label (lines, "dim-label caption"), _ (kinds[i]->help));
      fb_name_control (card, _ (kinds[i]->title));
      gtk_widget_add_css_class (card, "card");
      gtk_actionable_set_action_target (GTK_ACTIONABLE (card), "u", i);
      gtk_actionable_set_action_name (GTK_ACTIONABLE (card), "links.new");
      gtk_grid_attach (self->kinds, card, i % 2, i / 2, 1, 1);
    }
}

void
fb_links_page_present (GtkApplicationWindow *parent, FbSession *session, FbId item)
{
  FbLinksPage *self = fb_find_transient (GTK_WINDOW (parent), FB_TYPE_LINKS_PAGE);

  if (!self)
    {
      self = g_object_new (FB_TYPE_LINKS_PAGE, "transient-for", parent, NULL);
      self->monitor = fb_link_monitor_ref_for (session);
      self->session = session;
      gtk_widget_insert_action_group (GTK_WIDGET (self), "win", G_ACTION_GROUP (parent));
      g_signal_connect_swapped (session, "model-changed", G_CALLBACK (fill), self);
      g_signal_connect_swapped (session, "status-changed", G_CALLBACK (update_actions), self);
      g_signal_connect_swapped (self->monitor, "changed", G_CALLBACK (show_states), self);
      fill (self);
      gtk_widget_grab_focus (self->shown ? GTK_WIDGET (gtk_list_box_get_selected_row (self->list))
                                         : gtk_grid_get_child_at (self->kinds, 0, 0));
    }
  fb_link_monitor_renew (self->monitor);
  gtk_window_present (GTK_WINDOW (self));
  reveal (self, get_item (self, item));
}
