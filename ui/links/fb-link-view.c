#include "ui/links/fb-link-view.h"

#include "ui/inspector/fb-column-scroller.h"
#include "ui/inspector/fb-form.h"
#include "ui/links/fb-link-activity.h"
#include "ui/links/fb-link-fields.h"
#include "ui/links/fb-link-sign.h"
#include "ui/links/fb-map-table.h"
#include "ui/operate/fb-parts.h"

#include <glib/gi18n-lib.h>

struct _FbLinkView
{
  GtkBox parent_instance;

  GtkWidget *title, *subtitle, *phase, *toggle, *error, *figures, *details, *form;
  GtkStack *tabs;
  FbTablePane *table;

  FbLinkMonitor *monitor;
  FbId link;
  const FbLinkKind *kind;
};

G_DEFINE_FINAL_TYPE (FbLinkView, fb_link_view, GTK_TYPE_BOX)

gboolean
fb_link_view_fits (FbLinkView *self, const FbItem *link)
{
  return link->id == self->link && fb_link_kind_of (link) == self->kind;
}

void
fb_link_view_show_tab (FbLinkView *self, const char *name)
{
  if (gtk_stack_get_child_by_name (self->tabs, name))
    gtk_stack_set_visible_child_name (self->tabs, name);
}

const char *
fb_link_view_get_tab (FbLinkView *self)
{
  return gtk_stack_get_visible_child_name (self->tabs);
}

void
fb_link_view_reveal_map (FbLinkView *self, FbId map)
{
  fb_link_view_show_tab (self, "maps");
  if (self->table)
    fb_table_pane_reveal (self->table, (FbRef){ map });
}

void
fb_link_view_flush (FbLinkView *self)
{
  fb_form_flush (FB_FORM (self->form));
}

/* ---- The state ---- */

/* The error of a link that works is over, and says how old it is. */
static void
show_error (FbLinkView *self, const FbLinkStatus *status)
{
  gboolean has_error = status && *status->error && status->phase != FB_LINK_STOPPED;
  gboolean stands = has_error && status->phase == FB_LINK_FAILED;
  g_autofree char *age = has_error ? fb_link_dup_age (status->error_age_us) : NULL;
  g_autofree char *text = has_error ? g_strdup_printf (_ ("Last error, %s: %s"), age, status->error) : NULL;

  fb_show_remark (self->error, stands ? status->error : text);
  fb_set_style (self->error, "stands", stands);
}

static void
show_toggle (FbLinkView *self, gboolean is_started)
{
  const char *action = is_started ? "links.stop" : "links.start";

  if (g_strcmp0 (action, gtk_actionable_get_action_name (GTK_ACTIONABLE (self->toggle))) == 0)
    return;
  g_object_set (self->toggle, "label", is_started ? _ ("_Stop") : _ ("_Start"), "action-name", action, NULL);
  fb_name_control (self->toggle, is_started ? _ ("Stop the Link") : _ ("Start the Link"));
  fb_set_style (self->toggle, "suggested-action", !is_started);
}

static void
show (FbLinkView *self)
{
  const FbItem *link =
      fb_model_get (fb_session_get_model (fb_link_monitor_get_session (self->monitor)), self->link);
  const FbLinkStatus *status = fb_link_monitor_find (self->monitor, self->link);
  g_autoptr (GString) subtitle = g_string_new (self->kind ? _ (self->kind->title) : _ ("Unknown kind"));

  if (!link)
    return;
  if (status && *status->place)
    g_string_append_printf (subtitle, " · %s", status->place);
  if (link->desc)
    g_string_append_printf (subtitle, " · %s", link->desc);
  fb_show_text (self->title, link->name);
  fb_show_text (self->subtitle, subtitle->str);
  fb_phase_pill_show (self->phase, status);
  show_toggle (self, status && status->phase != FB_LINK_STOPPED);
  show_error (self, status);
  fb_link_figures_show (self->figures, status);
  if (self->details)
    fb_link_details_show (self->details, status);
}

/* ---- The object ---- */

static void
fb_link_view_finalize (GObject *object)
{
  g_object_unref (FB_LINK_VIEW (object)->monitor);
  G_OBJECT_CLASS (fb_link_view_parent_class)->finalize (object);
}

static void
fb_link_view_class_init (FbLinkViewClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = fb_link_view_finalize;
}

static void
fb_link_view_init (FbLinkView *self)
{
  GtkWidget *head = fb_add_box (GTK_WIDGET (self), GTK_ORIENTATION_VERTICAL, 10, "head");
  GtkWidget *line = fb_add_box (head, GTK_ORIENTATION_HORIZONTAL, 12, NULL);
  GtkWidget *names = fb_add_box (line, GTK_ORIENTATION_VERTICAL, 0, NULL);
  GtkWidget *first = fb_add_box (names, GTK_ORIENTATION_HORIZONTAL, 10, NULL);

  self->tabs = g_object_new (GTK_TYPE_STACK, "vexpand", TRUE, "hhomogeneous", FALSE, NULL);
  gtk_widget_set_hexpand (names, TRUE);
  self->title = fb_add_label (first, NULL, "title-3");
  self->phase = fb_add_phase_pill (first);
  self->subtitle = fb_add_label (names, NULL, "dim-label");
  gtk_box_append (GTK_BOX (line), g_object_new (GTK_TYPE_STACK_SWITCHER, "name", "tabs", "stack", self->tabs,
                                                "valign", GTK_ALIGN_CENTER, NULL));
  self->toggle = fb_add_button (line, "toggle", "", NULL, NULL);
  gtk_button_set_use_underline (GTK_BUTTON (self->toggle), TRUE);

  self->figures = fb_link_figures_new ();
  gtk_box_append (GTK_BOX (head), self->figures);
  self->error = fb_add_wrapping_label (head, "last-error");
  gtk_widget_set_name (self->error, "error");
  gtk_box_append (GTK_BOX (self), gtk_separator_new (GTK_ORIENTATION_HORIZONTAL));
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->tabs));
}

/* Returns its column. */
static GtkWidget *
add_tab (FbLinkView *self, const char *name, const char *title)
{
  GtkWidget *column = fb_add_box (NULL, GTK_ORIENTATION_VERTICAL, 18, "column");

  gtk_stack_add_titled (self->tabs, fb_column_scroller_new (column), name, title);
  return column;
}

/* Tables take their look from `panes`. */
static void
add_maps (FbLinkView *self, const FbItem *link)
{
  GtkWidget *holder = g_object_new (ADW_TYPE_BIN, "css-name", "panes", NULL);

  self->table = fb_map_table_new (fb_link_monitor_get_session (self->monitor), link);
  adw_bin_set_child (ADW_BIN (holder), GTK_WIDGET (self->table));
  gtk_widget_add_css_class (holder, "view");
  gtk_stack_add_titled (self->tabs, holder, "maps", _ ("Maps"));
}

static void
add_activity (FbLinkView *self)
{
  GtkWidget *column = add_tab (self, "activity", _ ("Activity"));

  if (self->kind->sends_controls)
    gtk_box_append (GTK_BOX (column), fb_link_sender_new (self->monitor, self->link));
  self->details = fb_link_details_new (self->kind);
  gtk_box_append (GTK_BOX (column), self->details);
}

FbLinkView *
fb_link_view_new (FbLinkMonitor *monitor, const FbItem *link)
{
  FbLinkView *self = g_object_new (FB_TYPE_LINK_VIEW, "orientation", GTK_ORIENTATION_VERTICAL, NULL);
  FbSession *session = fb_link_monitor_get_session (monitor);

  self->monitor = g_object_ref (monitor);
  self->link = link->id;
  self->kind = fb_link_kind_of (link);
  if (self->kind)
    add_maps (self, link);
  self->form = fb_link_form_new (session, link->id);
  gtk_box_append (GTK_BOX (add_tab (self, "settings", _ ("Settings"))),
                  g_object_new (ADW_TYPE_CLAMP, "maximum-size", 680, "tightening-threshold", 680, "child",
                                self->form, NULL));
  if (self->kind)
    add_activity (self);

  g_signal_connect_object (monitor, "changed", G_CALLBACK (show), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (session, "model-changed", G_CALLBACK (show), self, G_CONNECT_SWAPPED);
  show (self);
  return self;
}
