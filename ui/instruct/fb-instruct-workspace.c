#include "ui/instruct/fb-instruct-workspace.h"

#include "ui/class/fb-class-page.h"
#include "ui/instruct/fb-catalogue-pane.h"
#include "ui/instruct/fb-upset-list.h"
#include "ui/lessons/fb-lesson-pane.h"
#include "ui/operate/fb-field-page.h"
#include "ui/operate/fb-parts.h"
#include "ui/snapshots/fb-snapshot-list.h"
#include "ui/timeline/fb-timeline.h"

struct _FbInstructWorkspace
{
  GtkBox parent_instance;

  FbOperateWorkspace *panels;
  GtkWidget *tabs;
  GtkStack *tools;
  GtkWidget *plant, *class_page; /* one of them is shown */
};

G_DEFINE_FINAL_TYPE (FbInstructWorkspace, fb_instruct_workspace, GTK_TYPE_BOX)

static void
on_tab_toggled (GtkToggleButton *tab, GtkWidget *tool)
{
  if (gtk_toggle_button_get_active (tab))
    gtk_stack_set_visible_child (GTK_STACK (gtk_widget_get_parent (tool)), tool);
}

/* Unlike a GtkStackSwitcher's, these tabs are each as wide as their title. */
static void
add_tool (FbInstructWorkspace *self, const char *name, const char *title, const char *tooltip,
          GtkWidget *tool)
{
  GtkWidget *first = gtk_widget_get_first_child (self->tabs);
  g_autofree char *id = g_strconcat ("tool:", name, NULL);
  GtkWidget *tab = g_object_new (GTK_TYPE_TOGGLE_BUTTON, "name", id, "label", title, "tooltip-text", tooltip,
                                 "hexpand", TRUE, "has-frame", FALSE, "group", first, "active", !first, NULL);

  gtk_stack_add_child (self->tools, tool);
  gtk_box_append (GTK_BOX (self->tabs), tab);
  g_signal_connect_object (tab, "toggled", G_CALLBACK (on_tab_toggled), tool, 0);
}

static void
find_steady (GtkWidget *list)
{
  gtk_widget_activate_action (list, "win.find-steady", NULL);
}

static void
add_side (FbInstructWorkspace *self, GtkWidget *box, FbSession *session)
{
  GtkWidget *side = fb_add_box (box, GTK_ORIENTATION_VERTICAL, 0, "side");
  GtkWidget *snapshots = fb_snapshot_list_new (session);

  gtk_widget_set_hexpand (side, FALSE);
  self->tabs = fb_add_box (side, GTK_ORIENTATION_HORIZONTAL, 0, "tabs");
  self->tools = g_object_new (GTK_TYPE_STACK, "vexpand", TRUE, "vhomogeneous", FALSE, NULL);
  gtk_box_append (GTK_BOX (side),
                  g_object_new (GTK_TYPE_PANED, "orientation", GTK_ORIENTATION_VERTICAL, "start-child",
                                self->tools, "end-child", fb_upset_list_new (session), "shrink-start-child",
                                FALSE, "shrink-end-child", FALSE, NULL));
  g_signal_connect (snapshots, "find-steady", G_CALLBACK (find_steady), NULL);
  add_tool (self, "start", C_ ("initial conditions", "Start"), _ ("Initial Conditions"), snapshots);
  add_tool (self, "malfunctions", _ ("Malfunctions"), _ ("The Catalogue of Malfunctions"),
            fb_catalogue_pane_new (session));
  add_tool (self, "field", _ ("Field"), _ ("Field Operations and Outside Conditions"),
            fb_field_page_new (session, FB_FLAG_LOCAL | FB_FLAG_EXTERNAL));
  add_tool (self, "lesson", _ ("Lesson"), _ ("Lessons, the Score and Results"), fb_lesson_pane_new (session));
  add_tool (self, "actions", _ ("Actions"), _ ("What the Trainee Has Done"), fb_action_list_new (session));
}

static void
show_page (FbInstructWorkspace *self, GtkWidget *page)
{
  gtk_widget_set_visible (self->plant, page == self->plant);
  gtk_widget_set_visible (self->class_page, page == self->class_page);
}

static void
on_class_left (FbInstructWorkspace *self)
{
  show_page (self, self->plant);
  gtk_widget_grab_focus (GTK_WIDGET (self));
}

GtkWidget *
fb_instruct_workspace_new (FbSession *session)
{
  FbInstructWorkspace *self =
      g_object_new (FB_TYPE_INSTRUCT_WORKSPACE, "orientation", GTK_ORIENTATION_VERTICAL, NULL);
  GtkWidget *box;

  self->plant = fb_add_box (GTK_WIDGET (self), GTK_ORIENTATION_VERTICAL, 0, NULL);
  box = fb_add_box (self->plant, GTK_ORIENTATION_HORIZONTAL, 0, NULL);
  self->panels = fb_operate_workspace_new (session, FB_FOR_INSTRUCTOR);
  gtk_box_append (GTK_BOX (box), GTK_WIDGET (self->panels));
  add_side (self, box, session);
  gtk_box_append (GTK_BOX (self->plant), fb_timeline_new (session));
  self->class_page = fb_class_page_new (session);
  show_page (self, self->plant);
  gtk_box_append (GTK_BOX (self), self->class_page);
  g_signal_connect_swapped (self->class_page, "left", G_CALLBACK (on_class_left), self);
  return GTK_WIDGET (self);
}

void
fb_instruct_workspace_show_class (FbInstructWorkspace *self)
{
  show_page (self, self->class_page);
  gtk_widget_grab_focus (GTK_WIDGET (self));
}

FbOperateWorkspace *
fb_instruct_workspace_get_panels (FbInstructWorkspace *self)
{
  show_page (self, self->plant);
  return self->panels;
}

static gboolean
fb_instruct_workspace_grab_focus (GtkWidget *widget)
{
  FbInstructWorkspace *self = FB_INSTRUCT_WORKSPACE (widget);

  return gtk_widget_get_visible (self->plant)
             ? gtk_widget_grab_focus (GTK_WIDGET (self->panels))
             : gtk_widget_child_focus (self->class_page, GTK_DIR_TAB_FORWARD);
}

/* The tools lead to the displays beside them. */
static void
pass_to_panels (GtkWidget *widget, const char *action, GVariant *parameter)
{
  gtk_widget_activate_action_variant (GTK_WIDGET (FB_INSTRUCT_WORKSPACE (widget)->panels), action, parameter);
}

static void
fb_instruct_workspace_class_init (FbInstructWorkspaceClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  widget_class->grab_focus = fb_instruct_workspace_grab_focus;
  gtk_widget_class_set_css_name (widget_class, "instruct");
  gtk_widget_class_install_action (widget_class, "win.show-item", "u", pass_to_panels);
  gtk_widget_class_install_action (widget_class, "win.trend-tag", "s", pass_to_panels);
}

static void
fb_instruct_workspace_init (FbInstructWorkspace *self)
{
}
