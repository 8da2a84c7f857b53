#include "ui/fb-page-view.h"

#include "engine/model/fb-composite.h"
#include "ui/fb-outline.h"

#include <glib/gi18n-lib.h>

struct _FbPageView
{
  AdwBin parent_instance;

  GtkWidget *path_bar, *go_up;
  GtkBox *path;
  GtkLabel *reach;
  FbDiagramView *diagram;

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

void
fb_page_view_refresh (FbPageView *self)
{
  FbSession *session = fb_surface_get_session (FB_SURFACE (self->diagram));
  const FbModel *model = session ? fb_session_get_model (session) : NULL;
  const FbItem *composite = model ? fb_model_get (model, self->page.sheet) : NULL;

  if (!composite || composite->kind != FB_ITEM_COMPOSITE)
    return;
  gtk_widget_set_visible (self->path_bar, TRUE);
  gtk_widget_set_visible (self->go_up, self->page.instance != 0);
  show_path (self, model);
  show_reach (self, model, composite);
}

/* The buttons are not inside the diagram, so they cannot name its actions. Their IDs do. */
static void
on_zoom_clicked (FbPageView *self, GtkBuildable *button)
{
  g_autofree char *action = g_strconcat ("diagram.", gtk_buildable_get_buildable_id (button), NULL);

  gtk_widget_activate_action (GTK_WIDGET (self->diagram), action, NULL);
}

static void
on_refused (FbPageView *self, const char *reason)
{
  gtk_widget_activate_action (GTK_WIDGET (self), "win.toast", "s", reason);
}

static gboolean
fb_page_view_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (GTK_WIDGET (FB_PAGE_VIEW (widget)->diagram));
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

  g_type_ensure (FB_TYPE_DIAGRAM_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class, "/org/flyball/Flyball/ui/fb-page-view.ui");
  gtk_widget_class_bind_template_child (widget_class, FbPageView, path_bar);
  gtk_widget_class_bind_template_child (widget_class, FbPageView, go_up);
  gtk_widget_class_bind_template_child (widget_class, FbPageView, path);
  gtk_widget_class_bind_template_child (widget_class, FbPageView, reach);
  gtk_widget_class_bind_template_child (widget_class, FbPageView, diagram);
  gtk_widget_class_bind_template_callback (widget_class, on_zoom_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_refused);
}

static void
fb_page_view_init (FbPageView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

FbPageView *
fb_page_view_new (FbPage page)
{
  FbPageView *self = g_object_new (FB_TYPE_PAGE_VIEW, NULL);

  self->page = page;
  return self;
}

void
fb_page_view_set_session (FbPageView *self, FbSession *session)
{
  if (session == fb_surface_get_session (FB_SURFACE (self->diagram)))
    return;
  if (session)
    fb_diagram_view_set_page (self->diagram, self->page);
  fb_diagram_view_set_session (self->diagram, session);
  fb_page_view_refresh (self);
}

FbPage
fb_page_view_get_page (FbPageView *self)
{
  return self->page;
}

FbDiagramView *
fb_page_view_get_diagram (FbPageView *self)
{
  return self->diagram;
}
