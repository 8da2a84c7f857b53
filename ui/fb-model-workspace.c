#include "ui/fb-model-workspace.h"

#include "canvas/diagram/fb-diagram-view.h"
#include "canvas/fb-drag.h"
#include "engine/algorithms/fb-registry.h"
#include "ui/fb-block-palette.h"
#include "ui/inspector/fb-inspector.h"

/* How much of the window's height the diagram has, until the user moves the divider. */
#define DIAGRAM_SHARE 0.6

struct _FbModelWorkspace
{
  AdwBin parent_instance;

  FbBlockPalette *palette;
  FbDiagramView *diagram;
  FbInspector *inspector;
  FbPanes *panes;
  GtkPaned *divider;
};

G_DEFINE_FINAL_TYPE (FbModelWorkspace, fb_model_workspace, ADW_TYPE_BIN)

static void
on_selection_changed (FbModelWorkspace *self)
{
  g_autoptr (GArray) selection = fb_diagram_view_dup_selection (self->diagram);

  fb_inspector_show (self->inspector, (FbId *) selection->data, selection->len);
}

static void
on_item_activated (FbModelWorkspace *self, FbId id)
{
  fb_inspector_show (self->inspector, &id, 1);
  fb_inspector_edit (self->inspector);
}

static void
on_refused (FbModelWorkspace *self, const char *reason)
{
  gtk_widget_activate_action (GTK_WIDGET (self), "win.toast", "s", reason);
}

static void
on_block_chosen (FbModelWorkspace *self, const char *block)
{
  if (g_str_equal (block, FB_DRAG_VARIABLE))
    fb_diagram_view_add_variable (self->diagram);
  else if (g_str_equal (block, FB_DRAG_NOTE))
    gtk_widget_activate_action (GTK_WIDGET (self->diagram), "diagram.add-note", NULL);
  else
    fb_diagram_view_add_module (self->diagram, fb_registry_find (block));
  gtk_widget_grab_focus (GTK_WIDGET (self->diagram));
}

/* The buttons are not inside the diagram, so they cannot name its actions. Their IDs do. */
static void
on_zoom_clicked (FbModelWorkspace *self, GtkBuildable *button)
{
  g_autofree char *action = g_strconcat ("diagram.", gtk_buildable_get_buildable_id (button), NULL);

  gtk_widget_activate_action (GTK_WIDGET (self->diagram), action, NULL);
}

static gboolean
fb_model_workspace_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (GTK_WIDGET (FB_MODEL_WORKSPACE (widget)->diagram));
}

static void
fb_model_workspace_map (GtkWidget *widget)
{
  FbModelWorkspace *self = FB_MODEL_WORKSPACE (widget);
  int width, height = gtk_widget_get_height (GTK_WIDGET (gtk_widget_get_root (widget)));
  gboolean placed;

  g_object_get (self->divider, "position-set", &placed, NULL);
  if (height == 0)
    gtk_window_get_default_size (GTK_WINDOW (gtk_widget_get_root (widget)), &width, &height);
  if (!placed)
    gtk_paned_set_position (self->divider, (int) (height * DIAGRAM_SHARE));
  GTK_WIDGET_CLASS (fb_model_workspace_parent_class)->map (widget);
}

static void
fb_model_workspace_dispose (GObject *object)
{
  FbModelWorkspace *self = FB_MODEL_WORKSPACE (object);

  if (self->diagram)
    g_signal_handlers_disconnect_by_data (self->diagram, self);
  gtk_widget_dispose_template (GTK_WIDGET (self), FB_TYPE_MODEL_WORKSPACE);
  G_OBJECT_CLASS (fb_model_workspace_parent_class)->dispose (object);
}

static void
fb_model_workspace_class_init (FbModelWorkspaceClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = fb_model_workspace_dispose;
  widget_class->grab_focus = fb_model_workspace_grab_focus;
  widget_class->map = fb_model_workspace_map;

  g_type_ensure (FB_TYPE_DIAGRAM_VIEW);
  g_type_ensure (FB_TYPE_INSPECTOR);
  g_type_ensure (FB_TYPE_BLOCK_PALETTE);
  g_type_ensure (FB_TYPE_PANES);
  gtk_widget_class_set_template_from_resource (widget_class, "/org/flyball/Flyball/ui/fb-model-workspace.ui");
  gtk_widget_class_bind_template_child (widget_class, FbModelWorkspace, palette);
  gtk_widget_class_bind_template_child (widget_class, FbModelWorkspace, diagram);
  gtk_widget_class_bind_template_child (widget_class, FbModelWorkspace, inspector);
  gtk_widget_class_bind_template_child (widget_class, FbModelWorkspace, panes);
  gtk_widget_class_bind_template_child (widget_class, FbModelWorkspace, divider);
  gtk_widget_class_bind_template_callback (widget_class, on_selection_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_item_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_refused);
  gtk_widget_class_bind_template_callback (widget_class, on_block_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_zoom_clicked);
}

static void
fb_model_workspace_init (FbModelWorkspace *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
fb_model_workspace_set_session (FbModelWorkspace *self, FbSession *session)
{
  fb_inspector_set_session (self->inspector, session);
  fb_diagram_view_set_session (self->diagram, session);
  fb_panes_set_session (self->panes, session);
}

void
fb_model_workspace_show_item (FbModelWorkspace *self, FbId id)
{
  fb_diagram_view_reveal (self->diagram, id);
  fb_inspector_show (self->inspector, &id, 1);
}

void
fb_model_workspace_search (FbModelWorkspace *self)
{
  fb_block_palette_search (self->palette);
}

FbPanes *
fb_model_workspace_get_panes (FbModelWorkspace *self)
{
  return self->panes;
}
