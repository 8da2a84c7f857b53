#include "ui/fb-model-workspace.h"

#include "canvas/fb-access.h"
#include "engine/model/fb-composite.h"
#include "ui/fb-block-palette.h"
#include "ui/fb-sheet-tree.h"
#include "ui/inspector/fb-inspector.h"
#include "ui/operate/fb-audience.h"

/* How much of the height the diagram has, until the user moves the divider. */
#define DIAGRAM_SHARE 0.64

struct _FbModelWorkspace
{
  AdwBin parent_instance;

  FbSheetTree *sheet_tree;
  FbBlockPalette *palette;
  FbPageTabs *tabs;
  FbInspector *inspector;
  FbPanes *panes;
  GtkPaned *divider;

  FbSession *session; /* its parts keep it */
};

G_DEFINE_FINAL_TYPE (FbModelWorkspace, fb_model_workspace, ADW_TYPE_BIN)

static const FbModel *
get_model (FbModelWorkspace *self)
{
  return fb_session_get_model (
      fb_surface_get_session (fb_page_view_get_surface (fb_model_workspace_get_view (self))));
}

static void
on_selection_changed (FbModelWorkspace *self)
{
  g_autoptr (GArray) selection = fb_page_view_dup_selection (fb_model_workspace_get_view (self));

  fb_inspector_show (self->inspector, (FbId *) selection->data, selection->len);
  if (self->session)
    fb_session_share_selection (self->session, (FbId *) selection->data, selection->len);
}

static void
on_page_changed (FbModelWorkspace *self)
{
  FbPage page = fb_page_view_get_page (fb_model_workspace_get_view (self));

  fb_sheet_tree_set_page (self->sheet_tree, page);
  fb_block_palette_set_page (self->palette, page);
  fb_inspector_set_page (self->inspector, page);
  on_selection_changed (self);
}

static void
on_item_activated (FbModelWorkspace *self, FbId id)
{
  const FbItem *item = fb_model_get (get_model (self), id);

  if (item && fb_item_is_instance (item))
    fb_model_workspace_open_instance (self, item);
  else
    {
      fb_inspector_show (self->inspector, &id, 1);
      fb_inspector_edit (self->inspector);
    }
}

/* Only now is the height known: a window that opens maximised has not that of its default size. */
static void
on_divider_allocated (FbModelWorkspace *self)
{
  gboolean placed;

  g_object_get (self->divider, "position-set", &placed, NULL);
  if (!placed)
    gtk_paned_set_position (self->divider,
                            (int) (gtk_widget_get_height (GTK_WIDGET (self->divider)) * DIAGRAM_SHARE));
}

static gboolean
fb_model_workspace_grab_focus (GtkWidget *widget)
{
  FbPageView *view = fb_page_tabs_get_view (FB_MODEL_WORKSPACE (widget)->tabs);

  return view && gtk_widget_grab_focus (GTK_WIDGET (view));
}

static void
fb_model_workspace_dispose (GObject *object)
{
  gtk_widget_dispose_template (GTK_WIDGET (object), FB_TYPE_MODEL_WORKSPACE);
  G_OBJECT_CLASS (fb_model_workspace_parent_class)->dispose (object);
}

static void
fb_model_workspace_class_init (FbModelWorkspaceClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = fb_model_workspace_dispose;
  widget_class->grab_focus = fb_model_workspace_grab_focus;

  g_type_ensure (FB_TYPE_SHEET_TREE);
  g_type_ensure (FB_TYPE_PAGE_TABS);
  g_type_ensure (FB_TYPE_INSPECTOR);
  g_type_ensure (FB_TYPE_BLOCK_PALETTE);
  g_type_ensure (FB_TYPE_PANES);
  gtk_widget_class_set_template_from_resource (widget_class, "/org/flyball/Flyball/ui/fb-model-workspace.ui");
  gtk_widget_class_bind_template_child (widget_class, FbModelWorkspace, palette);
  gtk_widget_class_bind_template_child (widget_class, FbModelWorkspace, sheet_tree);
  gtk_widget_class_bind_template_child (widget_class, FbModelWorkspace, tabs);
  gtk_widget_class_bind_template_child (widget_class, FbModelWorkspace, inspector);
  gtk_widget_class_bind_template_child (widget_class, FbModelWorkspace, panes);
  gtk_widget_class_bind_template_child (widget_class, FbModelWorkspace, divider);
  gtk_widget_class_bind_template_callback (widget_class, on_selection_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_item_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_page_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_divider_allocated);
}

static void
fb_model_workspace_init (FbModelWorkspace *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
fb_model_workspace_set_session (FbModelWorkspace *self, FbSession *session, const char *pages)
{
  self->session = session;
  fb_set_audience (GTK_WIDGET (self), session && !fb_station_has_role (session, FB_INSTRUCTOR)
                                          ? FB_FOR_TRAINEE
                                          : FB_FOR_INSTRUCTOR);
  gtk_widget_set_visible (GTK_WIDGET (self->palette), !session || fb_station_has_role (session, FB_ENGINEER));
  fb_inspector_set_session (self->inspector, session);
  fb_sheet_tree_set_session (self->sheet_tree, session);
  fb_block_palette_set_session (self->palette, session);
  fb_page_tabs_set_session (self->tabs, session, pages);
  fb_panes_set_session (self->panes, session);
}

void
fb_model_workspace_open_page (FbModelWorkspace *self, FbPage page)
{
  fb_page_tabs_open (self->tabs, page);
  gtk_widget_grab_focus (GTK_WIDGET (self));
}

void
fb_model_workspace_open_instance (FbModelWorkspace *self, const FbItem *instance)
{
  const FbModel *model = get_model (self);
  FbPage current = fb_page_view_get_page (fb_model_workspace_get_view (self));
  FbPage page = { fb_model_get_composite (model, instance)->id, instance->id };

  if (instance->scope == FB_SCOPE_MEMBER)
    page.instance = current.instance != 0 && current.sheet == instance->parent
                        ? fb_model_map_into (model, current.instance, (FbRef){ instance->id }).id
                        : 0;
  fb_model_workspace_open_page (self, page);
}

void
fb_model_workspace_show_item (FbModelWorkspace *self, const FbItem *item)
{
  const FbModel *model = get_model (self);
  FbId shown = fb_model_get_member (model, item)->id, drawn;
  FbPage page = fb_model_locate (model, item, &drawn);
  FbPage current = fb_page_view_get_page (fb_model_workspace_get_view (self));

  if (fb_item_is_container (item))
    {
      fb_model_workspace_open_page (self, (FbPage){ item->id });
      fb_surface_select (fb_page_view_get_surface (fb_model_workspace_get_view (self)), NULL, 0);
      on_selection_changed (self);
      return;
    }

  /* A member is on every instance's page, so the one in front will do. */
  if (item->scope == FB_SCOPE_MEMBER && page.sheet == current.sheet)
    page = current;
  /* What is on no page takes the selection's place, so that a click on that shows it again. */
  if (fb_item_is_list (item) || item->kind == FB_ITEM_ALARM)
    fb_surface_select (fb_page_view_get_surface (fb_model_workspace_get_view (self)), NULL, 0);
  else
    {
      fb_page_tabs_open (self->tabs, page);
      fb_page_view_reveal (fb_model_workspace_get_view (self), drawn);
    }
  fb_inspector_show (self->inspector, &shown, 1);
}

void
fb_model_workspace_focus_palette (FbModelWorkspace *self)
{
  fb_block_palette_search (self->palette);
}

void
fb_model_workspace_focus_sheets (FbModelWorkspace *self)
{
  gtk_widget_grab_focus (GTK_WIDGET (self->sheet_tree));
}

FbPageView *
fb_model_workspace_get_view (FbModelWorkspace *self)
{
  return fb_page_tabs_get_view (self->tabs);
}

FbPageTabs *
fb_model_workspace_get_tabs (FbModelWorkspace *self)
{
  return self->tabs;
}

FbPanes *
fb_model_workspace_get_panes (FbModelWorkspace *self)
{
  return self->panes;
}
