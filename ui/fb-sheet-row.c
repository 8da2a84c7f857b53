#include "ui/fb-sheet-row.h"

#include "canvas/fb-drag.h"

#include <glib/gi18n-lib.h>

#define INDENT 14

struct _FbSheetRow
{
  AdwBin parent_instance;

  GtkWidget *expander, *words;
  GtkLabel *name, *title, *system;

  FbOutlineRow *row;
};

G_DEFINE_FINAL_TYPE (FbSheetRow, fb_sheet_row, ADW_TYPE_BIN)

/* A sheet's name. */
static GType
sheet_drag_get_type (void)
{
  static GType type;

  if (!type)
    type = g_boxed_type_register_static ("FbSheetDrag", (GBoxedCopyFunc) g_strdup, g_free);
  return type;
}

static char *
dup_dragged (GtkWidget *widget)
{
  const FbOutlineRow *row = FB_SHEET_ROW (widget)->row;

  return row->is_sheet ? g_strdup (row->name) : NULL;
}

static gboolean
on_drop (GtkWidget *widget, const GValue *name)
{
  const FbOutlineRow *row = FB_IS_SHEET_ROW (widget) ? FB_SHEET_ROW (widget)->row : NULL;

  if (row && row->id != 0 && (!row->is_sheet || g_str_equal (row->name, g_value_get_boxed (name))))
    return FALSE;
  return gtk_widget_activate_action (widget, "win.nest-sheet", "(su)", g_value_get_boxed (name),
                                     row ? row->id : 0);
}

void
fb_sheet_drop_attach (GtkWidget *widget)
{
  GtkDropTarget *target = gtk_drop_target_new (sheet_drag_get_type (), GDK_ACTION_COPY);

  g_signal_connect_swapped (target, "drop", G_CALLBACK (on_drop), widget);
  gtk_widget_add_controller (widget, GTK_EVENT_CONTROLLER (target));
}

static void
on_released (FbSheetRow *self, int n_presses, double x, double y)
{
  GtkWidget *widget = GTK_WIDGET (self);
  g_autoptr (FbOutlineRow) row = g_object_ref (self->row);

  if (row->has_children &&
      (row->is_heading || gtk_widget_pick (widget, x, y, GTK_PICK_DEFAULT) == self->expander))
    gtk_widget_activate_action (widget, "tree.toggle", "u", row->id);
  else
    gtk_widget_activate_action (widget, "win.open-page", "(uu)", row->page.sheet, row->page.instance);
}

static void
fb_sheet_row_dispose (GObject *object)
{
  g_clear_object (&FB_SHEET_ROW (object)->row);
  gtk_widget_dispose_template (GTK_WIDGET (object), FB_TYPE_SHEET_ROW);
  G_OBJECT_CLASS (fb_sheet_row_parent_class)->dispose (object);
}

static void
fb_sheet_row_class_init (FbSheetRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = fb_sheet_row_dispose;
  gtk_widget_class_set_template_from_resource (widget_class, "/org/flyball/Flyball/ui/fb-sheet-row.ui");
  gtk_widget_class_bind_template_child (widget_class, FbSheetRow, expander);
  gtk_widget_class_bind_template_child (widget_class, FbSheetRow, words);
  gtk_widget_class_bind_template_child (widget_class, FbSheetRow, name);
  gtk_widget_class_bind_template_child (widget_class, FbSheetRow, title);
  gtk_widget_class_bind_template_child (widget_class, FbSheetRow, system);
  gtk_widget_class_bind_template_callback (widget_class, on_released);
}

static void
fb_sheet_row_init (FbSheetRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  fb_drag_source_attach (GTK_WIDGET (self), sheet_drag_get_type (), dup_dragged);
  fb_sheet_drop_attach (GTK_WIDGET (self));
}

static void
show_text (GtkLabel *label, const char *text)
{
  gtk_label_set_text (label, text ? text : "");
  gtk_widget_set_visible (GTK_WIDGET (label), text != NULL);
}

void
fb_sheet_row_show (FbSheetRow *self, FbOutlineRow *row)
{
  g_autofree char *name = g_strconcat ("page:", row->name, NULL);
  g_autoptr (GString) tooltip = g_string_new (row->name);

  if (row->title)
    g_string_append_printf (tooltip, "\n%s", row->title);
  if (row->system)
    g_string_append_printf (g_string_append_c (tooltip, '\n'), _ ("Subsystem: %s"), row->system);
  if (row->is_disabled)
    g_string_append_printf (tooltip, "\n%s", _ ("Disabled"));

  g_set_object (&self->row, row);
  g_object_set (self, "name", name, "tooltip-text", tooltip->str, NULL);
  g_object_set (self->expander, "margin-start", row->depth * INDENT, "icon-name",
                !row->has_children ? NULL
                : row->is_expanded ? "pan-down-symbolic"
                                   : "pan-end-symbolic",
                NULL);
  show_text (self->name, row->name);
  show_text (self->title, row->title);
  show_text (self->system, row->is_disabled ? _ ("Disabled") : row->system);
  (row->is_disabled ? gtk_widget_add_css_class : gtk_widget_remove_css_class) (self->words, "dim-label");
}

FbOutlineRow *
fb_sheet_row_get_row (FbSheetRow *self)
{
  return self->row;
}
