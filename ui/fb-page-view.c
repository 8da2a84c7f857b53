#include "ui/fb-page-view.h"

#include "canvas/fb-access.h"
#include "canvas/fb-drag.h"
#include "canvas/panel/fb-panel-types.h"
#include "engine/model/fb-composite.h"
#include "engine/model/fb-offer.h"
#include "ui/builder/fb-panel-bar.h"
#include "ui/builder/fb-session-panels.h"
#include "ui/fb-glyph-icon.h"
#include "ui/fb-outline.h"

#include <glib/gi18n-lib.h>

struct _FbPageView
{
  AdwBin parent_instance;

  GtkWidget *path_bar, *go_up;
  GtkBox *path;
  GtkLabel *reach;
  GtkOverlay *overlay;
  FbSurface *surface;
  FbPanelBar *panel_bar; /* NULL for a diagram */
  FbGlyphIcon *drawing;  /* the same; it covers the surface of a symbol that is an SVG */

  FbPage page;
};

G_DEFINE_FINAL_TYPE (FbPageView, fb_page_view, ADW_TYPE_BIN)

static GtkWidget *
step_label_new (const char *text)
{
  return g_object_new (GTK_TYPE_LABEL, "label", text, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, "width-chars",
                       (int) MIN (g_utf8_strlen (text, -1), 4), NULL);
}

/* Each step leads to the page that has the next one as a block. */
static void
show_path (FbPageView *self, const FbModel *model)
{
  GtkWidget *last = step_label_new (fb_name_get_local (fb_page_get_name (model, self->page)));

  for (GtkWidget *child; (child = gtk_widget_get_first_child (GTK_WIDGET (self->path)));)
    gtk_box_remove (self->path, child);
  gtk_widget_add_css_class (last, "heading");
  gtk_box_append (self->path, last);

  for (const FbItem *item = fb_model_get (model, self->page.instance); item && item->kind == FB_ITEM_MODULE;
       item = fb_model_get (model, item->parent))
    {
      const char *above = fb_name_get_local (fb_page_get_name (model, (FbPage){ item->parent }));
      GtkWidget *button =
          g_object_new (GTK_TYPE_BUTTON, "child", step_label_new (above), "has-frame", FALSE, "action-target",
                        g_variant_new_uint32 (item->id), "action-name", "win.show-item", NULL);

      gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL, above, -1);
      gtk_box_prepend (self->path, g_object_new (GTK_TYPE_IMAGE, "icon-name", "pan-end-symbolic",
                                                 "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL));
      gtk_box_prepend (self->path, button);
    }
}

static void
show_reach (FbPageView *self, const FbModel *model, const FbItem *composite)
{
  const char *name = composite->name;
  g_autofree char *reach = NULL, *text = NULL;
  guint n = 0;

  for (const FbItem *item = NULL; (item = fb_model_next (model, item));)
    n += item->scope != FB_SCOPE_MEMBER && fb_item_is_instance (item) &&
         g_str_equal (item->module.shape->algorithm->name, name);

  if (n == 0)
    reach = g_strdup (_ ("It has no instance yet"));
  else if (n == 1)
    reach = g_strdup_printf (_ ("Edits change “%s”, which has one instance"), name);
  else
    reach = g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "Edits reach all %u instance of “%s”",
                                          "Edits reach all %u instances of “%s”", n),
                             n, name);
  text = self->page.instance != 0 ? g_strdup (reach) : g_strjoin (" · ", _ ("No live values"), reach, NULL);
  g_object_set (self->reach, "label", text, "tooltip-text", text, NULL);
}

/* @item is NULL if there is no session. */
static void
show_drawing (FbPageView *self, FbSession *session, const FbItem *item)
{
  gboolean is_svg = item && item->kind == FB_ITEM_SYMBOL && fb_item_get_property (item, "svg");

  fb_glyph_icon_set_instrument (
      self->drawing, is_svg ? fb_panel_types_get (fb_session_get_panel_types (session), item, NULL) : NULL);
  gtk_widget_set_visible (gtk_widget_get_parent (GTK_WIDGET (self->drawing)), is_svg);
  gtk_widget_set_sensitive (GTK_WIDGET (self->surface), !is_svg);
}

void
fb_page_view_refresh (FbPageView *self)
{
  FbSession *session = fb_surface_get_session (self->surface);
  const FbModel *model = session ? fb_session_get_model (session) : NULL;
  const FbItem *item = model ? fb_model_get (model, self->page.sheet) : NULL;

  if (self->panel_bar)
    show_drawing (self, session, item);
  if (item && self->panel_bar)
    fb_panel_bar_refresh (self->panel_bar, model, item);
  if (!item || item->kind != FB_ITEM_COMPOSITE)
    return;
  gtk_widget_set_visible (self->path_bar, TRUE);
  gtk_widget_set_visible (self->go_up, self->page.instance != 0);
  show_path (self, model);
  show_reach (self, model, item);
}

/* The buttons are not inside the surface, so they cannot name its actions. Their IDs do. */
static void
on_zoom_clicked (FbPageView *self, GtkBuildable *button)
{
  fb_page_view_activate (self, gtk_buildable_get_buildable_id (button));
}

static void
on_refused (FbPageView *self, const char *reason)
{
  gtk_widget_activate_action (GTK_WIDGET (self), "win.toast", "s", reason);
}

static gboolean
fb_page_view_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (GTK_WIDGET (FB_PAGE_VIEW (widget)->surface));
}

static void
fb_page_view_dispose (GObject *object)
{
  gtk_widget_dispose_template (GTK_WIDGET (object), FB_TYPE_PAGE_VIEW);
  G_OBJECT_CLASS (fb_page_view_parent_class)->dispose (object);
}

static void
fb_page_view_class_init (FbPageViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = fb_page_view_dispose;
  widget_class->grab_focus = fb_page_view_grab_focus;

  gtk_widget_class_set_template_from_resource (widget_class, "/org/flyball/Flyball/ui/fb-page-view.ui");
  gtk_widget_class_bind_template_child (widget_class, FbPageView, path_bar);
  gtk_widget_class_bind_template_child (widget_class, FbPageView, go_up);
  gtk_widget_class_bind_template_child (widget_class, FbPageView, path);
  gtk_widget_class_bind_template_child (widget_class, FbPageView, reach);
  gtk_widget_class_bind_template_child (widget_class, FbPageView, overlay);
  gtk_widget_class_bind_template_callback (widget_class, on_zoom_clicked);
}

static void
fb_page_view_init (FbPageView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

/* An instrument that is dragged here is meant to be added, which Try would not allow. */
static void
on_drag_entered (FbPageView *self, double x, double y, GtkDropControllerMotion *motion)
{
  GdkDrop *drop = gtk_drop_controller_motion_get_drop (motion);

  if (gdk_content_formats_contain_gtype (gdk_drop_get_formats (drop), FB_TYPE_BLOCK_DRAG))
    fb_panel_bar_edit (self->panel_bar);
}

static void
watch_drags (FbPageView *self)
{
  GtkEventController *motion = gtk_drop_controller_motion_new ();

  g_signal_connect_swapped (motion, "enter", G_CALLBACK (on_drag_entered), self);
  gtk_widget_add_controller (GTK_WIDGET (self), motion);
}

static void
add_drawing (FbPageView *self)
{
  GtkWidget *cover;

  self->drawing = g_object_new (FB_TYPE_GLYPH_ICON, NULL);
  cover = g_object_new (ADW_TYPE_BIN, "name", "drawing", "child", self->drawing, "visible", FALSE, NULL);
  gtk_widget_add_css_class (cover, "symbol-drawing");
  gtk_overlay_add_overlay (self->overlay, cover);
}

FbPageView *
fb_page_view_new (const FbModel *model, FbPage page)
{
  FbPageView *self = g_object_new (FB_TYPE_PAGE_VIEW, NULL);

  self->page = page;
  if (fb_page_is_panel (model, page))
    {
      self->surface = g_object_new (FB_TYPE_PANEL_VIEW, "name", "panel", NULL);
      self->panel_bar = FB_PANEL_BAR (fb_panel_bar_new (FB_PANEL_VIEW (self->surface)));
      gtk_box_prepend (GTK_BOX (adw_bin_get_child (ADW_BIN (self))), GTK_WIDGET (self->panel_bar));
      add_drawing (self);
      watch_drags (self);
    }
  else
    self->surface = g_object_new (FB_TYPE_DIAGRAM_VIEW, "name", "diagram", NULL);
  gtk_overlay_set_child (self->overlay, GTK_WIDGET (self->surface));
  g_signal_connect_object (self->surface, "refused", G_CALLBACK (on_refused), self, G_CONNECT_SWAPPED);
  return self;
}

void
fb_page_view_set_session (FbPageView *self, FbSession *session)
{
  if (session == fb_surface_get_session (self->surface))
    return;
  if (self->panel_bar)
    {
      fb_panel_view_set_session (FB_PANEL_VIEW (self->surface), session);
      fb_panel_view_set_panel (FB_PANEL_VIEW (self->surface), session ? self->page.sheet : 0);
      if (session && !fb_station_has_role (session, FB_ENGINEER))
        fb_panel_bar_lock (self->panel_bar);
    }
  else
    {
      if (session)
        fb_diagram_view_set_page (FB_DIAGRAM_VIEW (self->surface), self->page);
      fb_diagram_view_set_session (FB_DIAGRAM_VIEW (self->surface), session);
    }
  fb_page_view_refresh (self);
}

FbPage
fb_page_view_get_page (FbPageView *self)
{
  return self->page;
}

FbSurface *
fb_page_view_get_surface (FbPageView *self)
{
  return self->surface;
}

GArray *
fb_page_view_dup_selection (FbPageView *self)
{
  return self->panel_bar ? fb_panel_view_dup_selection (FB_PANEL_VIEW (self->surface))
                         : fb_diagram_view_dup_selection (FB_DIAGRAM_VIEW (self->surface));
}

void
fb_page_view_reveal (FbPageView *self, FbId id)
{
  if (self->panel_bar)
    fb_panel_view_reveal (FB_PANEL_VIEW (self->surface), id);
  else
    fb_diagram_view_reveal (FB_DIAGRAM_VIEW (self->surface), id);
}

static void
add_block (FbDiagramView *diagram, const char *block)
{
  const FbModel *model = fb_session_get_model (fb_surface_get_session (FB_SURFACE (diagram)));
  const FbItem *item = fb_model_find (model, block);
  const FbAlgorithm *algorithm = item && item->kind == FB_ITEM_COMPOSITE
                                     ? fb_composite_describe (model, item, NULL)
                                     : fb_model_find_algorithm (model, block);

  if (algorithm)
    fb_diagram_view_add_module (diagram, algorithm);
  else if (g_str_equal (block, FB_DRAG_VARIABLE))
    fb_diagram_view_add_variable (diagram);
  else if (g_str_equal (block, FB_DRAG_NOTE))
    gtk_widget_activate_action (GTK_WIDGET (diagram), "diagram.add-note", NULL);
}

void
fb_page_view_add (FbPageView *self, const char *block)
{
  if (!gtk_widget_get_sensitive (GTK_WIDGET (self->surface)))
    on_refused (self, _ ("A drawing holds no instruments. Open a panel first."));
  else if (self->panel_bar)
    {
      fb_panel_bar_edit (self->panel_bar);
      fb_panel_view_add (FB_PANEL_VIEW (self->surface), block);
    }
  else
    add_block (FB_DIAGRAM_VIEW (self->surface), block);
  gtk_widget_grab_focus (GTK_WIDGET (self));
}

void
fb_page_view_activate (FbPageView *self, const char *name)
{
  g_autofree char *action = g_strconcat (self->panel_bar ? "panel." : "diagram.", name, NULL);

  gtk_widget_activate_action (GTK_WIDGET (self->surface), action, NULL);
}
